// Package affinemap provides MLIR's affine expressions, maps and integer sets
// as immutable values that need no context.
//
// An [Expr] is built from [Dim], [Symbol] and [Const] with its arithmetic
// methods, each of which applies the local simplifications that MLIR applies,
// so that an expression prints as it does there. [Expr.Simplify] goes further
// and collects terms across the whole expression.
//
// A [Map] or [Set] shares its slice with its copies and with whatever was
// derived from it. Treat the slice as read-only.
package affinemap

import (
	"iter"
	"math/bits"
)

// Kind tells the forms of expression apart.
type Kind uint8

// The kinds of expression. Those from KindAdd on have two operands.
const (
	KindConst Kind = iota
	KindDim
	KindSymbol
	KindAdd
	KindMul
	KindMod
	KindFloorDiv
	KindCeilDiv
)

var kindNames = [...]string{"const", "dim", "symbol", "+", "*", "mod", "floordiv", "ceildiv"}

// String returns the operator of a binary kind, or the name of another.
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return "invalid"
	}
	return kindNames[k]
}

// IsBinary reports whether expressions of this kind have two operands.
func (k Kind) IsBinary() bool { return k >= KindAdd }

// An Expr is an integer expression over dimensions and symbols.
// The zero Expr is the constant 0. Compare expressions with [Expr.Equal].
type Expr struct {
	_     [0]func() // == would compare identity, not structure
	kind  Kind
	value int64 // the constant, or the position of the dimension or symbol
	*operands
}

// operands holds the children of a binary expression, and the facts about it
// that would otherwise take a walk for every operator applied to it.
type operands struct {
	lhs, rhs Expr
	hash     uint64
	divisor  int64
	nesting  int32 // height of the tree, not counting sums
	count    int32 // of operators, which stops growing at maxCount
	symbolic bool
	pure     bool
}

const maxCount = 1 << 28

// Dim returns dimension i, written d0, d1 and so on.
func Dim(i int) Expr { return Expr{kind: KindDim, value: int64(i)} }

// Symbol returns symbol i, written s0, s1 and so on.
func Symbol(i int) Expr { return Expr{kind: KindSymbol, value: int64(i)} }

// Const returns the constant v.
func Const(v int64) Expr { return Expr{value: v} }

// node joins two operands without simplifying.
func node(kind Kind, lhs, rhs Expr) Expr {
	ops := &operands{
		lhs:      lhs,
		rhs:      rhs,
		hash:     mix(mix(uint64(kind), lhs.Hash()), rhs.Hash()),
		divisor:  knownDivisor(kind, lhs, rhs),
		nesting:  max(lhs.depth(), rhs.depth()),
		count:    int32(min(lhs.size()+rhs.size()+1, maxCount)),
		symbolic: lhs.IsSymbolic() && rhs.IsSymbolic(),
		pure:     lhs.IsPureAffine() && rhs.IsPureAffine(),
	}
	if kind != KindAdd {
		ops.nesting++
		ops.pure = ops.pure && (rhs.kind == KindConst || kind == KindMul && lhs.kind == KindConst)
	}
	return Expr{kind: kind, operands: ops}
}

func knownDivisor(kind Kind, lhs, rhs Expr) int64 {
	l, r := lhs.LargestKnownDivisor(), rhs.LargestKnownDivisor()
	switch kind {
	case KindMul:
		if product, ok := checkedMul(l, r); ok {
			return product
		}
		return max(l, r)
	case KindFloorDiv, KindCeilDiv:
		if rhs.kind == KindConst && r != 0 && l%r == 0 {
			return abs(l / r)
		}
		return 1
	}
	return gcd(l, r)
}

func (e Expr) depth() int32 {
	if e.operands == nil {
		return 0
	}
	return e.nesting
}

func (e Expr) size() int {
	if e.operands == nil {
		return 0
	}
	return int(e.count)
}

// Kind returns the form of e.
func (e Expr) Kind() Kind { return e.kind }

// AsConst returns the value of e, if it is a constant.
func (e Expr) AsConst() (v int64, ok bool) { return e.leaf(KindConst) }

// AsDim returns the position of e, if it is a dimension.
func (e Expr) AsDim() (i int, ok bool) {
	v, ok := e.leaf(KindDim)
	return int(v), ok
}

// AsSymbol returns the position of e, if it is a symbol.
func (e Expr) AsSymbol() (i int, ok bool) {
	v, ok := e.leaf(KindSymbol)
	return int(v), ok
}

func (e Expr) leaf(kind Kind) (int64, bool) {
	if e.kind != kind {
		return 0, false
	}
	return e.value, true
}

// IsConst reports whether e is the constant v.
func (e Expr) IsConst(v int64) bool { return e.kind == KindConst && e.value == v }

// LHS returns the left operand of e. It panics unless e's kind is binary.
func (e Expr) LHS() Expr { return e.binary().lhs }

// RHS returns the right operand of e. It panics unless e's kind is binary.
func (e Expr) RHS() Expr { return e.binary().rhs }

func (e Expr) binary() *operands {
	if e.operands == nil {
		panic("affinemap: " + e.String() + " has no operands")
	}
	return e.operands
}

// IsSymbolic reports whether e is made of symbols and constants alone.
func (e Expr) IsSymbolic() bool {
	if e.operands == nil {
		return e.kind != KindDim
	}
	return e.symbolic
}

// IsPureAffine reports whether e multiplies and divides by constants alone.
func (e Expr) IsPureAffine() bool { return e.operands == nil || e.pure }

// LargestKnownDivisor returns a number that divides every value of e: the
// largest that its structure shows. For the constant 0 that is 0.
func (e Expr) LargestKnownDivisor() int64 {
	switch e.kind {
	case KindConst:
		return abs(e.value)
	case KindDim, KindSymbol:
		return 1
	}
	return e.divisor
}

// Walk visits e and all its subexpressions, operands before their operator.
func (e Expr) Walk() iter.Seq[Expr] {
	return func(yield func(Expr) bool) { e.walk(yield) }
}

func (e Expr) walk(yield func(Expr) bool) bool {
	return (e.operands == nil || e.lhs.walk(yield) && e.rhs.walk(yield)) && yield(e)
}

// UsesDim reports whether dimension i occurs in e.
func (e Expr) UsesDim(i int) bool { return e.uses(Dim(i)) }

// UsesSymbol reports whether symbol i occurs in e.
func (e Expr) UsesSymbol(i int) bool { return e.uses(Symbol(i)) }

func (e Expr) uses(part Expr) bool {
	return !e.walk(func(sub Expr) bool { return !sub.Equal(part) })
}

// Equal reports whether e and other have the same structure.
func (e Expr) Equal(other Expr) bool {
	for e.kind == other.kind {
		if e.operands == other.operands {
			return e.value == other.value
		}
		if e.hash != other.hash || !e.rhs.Equal(other.rhs) {
			return false
		}
		e, other = e.lhs, other.lhs
	}
	return false
}

// Hash returns, in constant time, a hash on which equal expressions agree.
func (e Expr) Hash() uint64 {
	if e.operands == nil {
		return mix(uint64(e.kind), uint64(e.value))
	}
	return e.hash
}

func mix(h, v uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	h = (bits.RotateLeft64((h+1)*odd, 29) ^ v) * odd
	return h ^ h>>32
}
