package mlir

import (
	"iter"
	"strconv"
	"unsafe"
)

// A Value is an SSA value: the result of an op or the argument of a block.
type Value struct {
	typ   Type
	first *Use
	op    *Op
	index int32 // for an argument, the complement of its position
	id    uint32
}

type argument struct {
	block    *Block
	loc      Location
	original uint32 // one more than the ID of the argument that this was cloned from
}

// An argValue is a block argument in one allocation.
type argValue struct {
	Value
	argument
}

// arg returns the rest of a value that is an argument.
func (v *Value) arg() *argument { return &(*argValue)(unsafe.Pointer(v)).argument }

func (*Value) foldResult() {}

// Type returns the value's type.
func (v *Value) Type() Type { return v.typ }

// SetType changes the value's type, and nothing else.
func (v *Value) SetType(t Type) { v.typ = t }

// Op returns the op that defines the value, or nil for a block argument or a nil value.
func (v *Value) Op() *Op {
	if v == nil {
		return nil
	}
	return v.op
}

// IsArg reports whether the value is a block argument.
func (v *Value) IsArg() bool { return v.index < 0 }

// Index returns the value's position among its op's results or its block's arguments.
func (v *Value) Index() int { return int(max(v.index, ^v.index)) }

// ID returns the value's key in a [Table].
func (v *Value) ID() ID { return ID(v.id) }

// Block returns the block in which the value is defined, or nil.
func (v *Value) Block() *Block {
	if v.IsArg() {
		return v.arg().block
	}
	return v.op.Block()
}

// Region returns the region in which the value is defined, or nil.
func (v *Value) Region() *Region {
	if b := v.Block(); b != nil {
		return b.region
	}
	return nil
}

// Context returns the context that the value belongs to.
func (v *Value) Context() *Context {
	if v.IsArg() {
		return v.arg().block.ctx
	}
	return v.op.info.ctx
}

// Loc returns the location of the argument, or of the defining op.
func (v *Value) Loc() Location {
	if v.IsArg() {
		return v.arg().loc
	}
	return v.op.Loc()
}

// SetLoc sets what [Value.Loc] returns.
func (v *Value) SetLoc(loc Location) {
	if v.IsArg() {
		v.arg().loc = loc
	} else {
		v.op.loc = loc
	}
}

// String describes the value for messages.
func (v *Value) String() string {
	if v.IsArg() {
		return "block argument #" + strconv.Itoa(v.Index()) + " of type " + v.typ.String()
	}
	return "result #" + strconv.Itoa(v.Index()) + " of '" + v.op.Name() + "' of type " + v.typ.String()
}

// Unused reports whether the value has no use.
func (v *Value) Unused() bool { return v.first == nil }

// OnlyUse returns the value's use if it has exactly one, and otherwise nil.
func (v *Value) OnlyUse() *Use {
	if v.first != nil && v.first.next == nil {
		return v.first
	}
	return nil
}

// Uses yields the value's uses, the latest first. The current one may be changed.
// If the next one is given another value too, the iteration starts over.
func (v *Value) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for u := v.first; u != nil; {
			next := u.next
			if !yield(u) {
				return
			}
			// Erasing a user drops all of its uses, which may include the next.
			for next != nil && next.prev == nil {
				next = next.next
			}
			if next != nil && next.Value() != v {
				next = v.first
			}
			u = next
		}
	}
}

// Users yields the op of each use, so an op that uses the value twice comes twice.
// The current op may be erased.
func (v *Value) Users() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for u := range v.Uses() {
			if !yield(u.op) {
				return
			}
		}
	}
}

// ReplaceUses makes every use of v a use of other.
func (v *Value) ReplaceUses(other *Value) {
	for v != other && v.first != nil {
		v.first.Set(other)
	}
}

// A Use is one operand of one op.
type Use struct {
	op    *Op
	next  *Use
	prev  **Use
	index int
}

// User returns the op that the operand belongs to.
func (u *Use) User() *Op { return u.op }

// Index returns the operand's position.
func (u *Use) Index() int { return u.index }

// Value returns the value that is used.
func (u *Use) Value() *Value { return u.op.values()[u.index] }

// Set makes the operand v.
func (u *Use) Set(v *Value) {
	u.unlink()
	u.op.values()[u.index] = v
	u.link(&v.first)
}

func (u *Use) link(head **Use) {
	u.next, u.prev = *head, head
	if u.next != nil {
		u.next.prev = &u.next
	}
	*head = u
}

// unlink keeps u.next, so that an iteration standing on u can go on.
func (u *Use) unlink() {
	if u.prev == nil {
		return
	}
	*u.prev = u.next
	if u.next != nil {
		u.next.prev = u.prev
	}
	u.prev = nil
}

// TypesOf returns the types of the values.
func TypesOf(values []*Value) []Type {
	types := make([]Type, len(values))
	for i, v := range values {
		types[i] = v.typ
	}
	return types
}

// HaveTypes reports whether the values have exactly the given types.
func HaveTypes(values []*Value, types []Type) bool {
	if len(values) != len(types) {
		return false
	}
	for i, v := range values {
		if v.typ != types[i] {
			return false
		}
	}
	return true
}

// First returns the first of the values, or nil if there are none.
func First(values []*Value) *Value {
	if len(values) == 0 {
		return nil
	}
	return values[0]
}

// Maybe returns a list of x alone, or an empty one if x is nil.
func Maybe[T comparable](x T) []T {
	var zero T
	if x == zero {
		return nil
	}
	return []T{x}
}
