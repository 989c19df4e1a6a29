package autodiff

import (
	"iter"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff/internal/bitflow"
	"github.com/gomlir/gomlir/mlir"
)

// The places in memory are known only roughly: an index into an array in a struct has no bounds, and so covers the struct's
// other fields too. Whether an integer that is loaded holds a float is judged by how well the places agree, by its declared type,
// and by what is done with it.

// A sighting is a float that an access may touch.
type sighting struct {
	bitflow.Float
	form
	// aligned says that the access and the float repeat in step, as they do if they are the same field or element.
	aligned bool
	in      *object
}

func (s sighting) isSure() bool { return s.aligned && !s.doubtful }

// floatsAt yields the floats that are known where a load or a store touches untyped memory.
func (c *cargo) floatsAt(n *node) iter.Seq[sighting] {
	return func(yield func(sighting) bool) {
		bytes, refs, v := c.access(n)
		size := int64(bitflow.Width(v.Type())+7) / 8
		if bytes == nil || size > bitflow.MaxWidth/8 {
			return
		}
		for _, r := range refs {
			for _, fact := range r.types {
				elem, isFloat := fact.typ.(*mlir.FloatType)
				if !isFloat || !fact.at.overlaps(fact.size, r.at, size) {
					continue
				}
				aligned := fact.at.Stride == r.at.Stride || r.at.Stride != 0 && fact.at.Stride == fact.size && r.at.Stride%fact.size == 0
				if size < fact.size && r.isRecord() && !c.hasFloatTrick(v) { // most likely another field
					aligned = false
				}
				for _, offset := range offsetsOf(fact.at.from(r.at), fact.size, size) {
					float := bitflow.Float{Offset: int(8 * offset), Type: elem, Swapped: fact.swapped}
					if !yield(sighting{float, fact.form, aligned, r.object}) {
						return
					}
				}
			}
		}
	}
}

// offsetsOf returns where in an access of some size the floats at a relative place start.
func offsetsOf(at Place, floatSize, size int64) (offsets []int64) {
	switch {
	case at.Stride == 0:
		return []int64{at.Offset}
	case at.Stride < floatSize: // nothing tells, so they are taken to be aligned
		at = Place{Stride: floatSize}
	}
	for offset := at.Offset - at.Stride; offset < size; offset += at.Stride {
		if offset > -floatSize {
			offsets = append(offsets, offset)
		}
	}
	return offsets
}

// declaredKind returns the kind of the type that the source program gave to an access, if it gave one.
func (c *cargo) declaredKind(n *node) (kind Kind, declared bool) {
	if bytes, _, _ := c.access(n); bytes != nil && bytes.Declared(n.op) != nil {
		return KindOf(bytes.Declared(n.op)), true
	}
	return 0, false
}

// visibleAt is floatsAt without the floats that an access's declared type rules out.
func (c *cargo) visibleAt(n *node) (seen []sighting) {
	_, _, v := c.access(n)
	kind, declared := c.declaredKind(n)
	for s := range c.floatsAt(n) {
		if !declared || kind == Real || kind == 0 && (s.punned || s.aligned && c.defiesType(v, s)) {
			s.aligned = s.aligned || kind == Real
			seen = append(seen, s)
		}
	}
	return seen
}

// defiesType reports whether v seems to hold a float although it is declared an integer. C forbids that, but programs do it.
func (c *cargo) defiesType(v *mlir.Value, s sighting) bool {
	return c.hasFloatTrick(v) || s.isSure() && c.tracer.IsWhole(s.Float, v.Type()) && !c.isCounted(v) && !s.in.isRecord()
}

// isFloatTrick reports whether an op changes only the top bit of each lane, or adds to what would be a double's exponent.
func (c *cargo) isFloatTrick(op *mlir.Op) bool {
	if op == nil || len(op.Operands()) != 2 {
		return false
	}
	n, constant := mlir.ConstInt(op.Operand(1))
	if !constant || n.Width() != 32 && n.Width() != 64 {
		return false
	}
	switch opcode.Of(op).Code {
	case opcode.Xor, opcode.Or:
		return n.IsMinSigned()
	case opcode.And:
		return n.IsMaxSigned()
	case opcode.Add, opcode.Sub:
		return !n.IsZero() && n.TrailingZeros() >= floatOfWidth(n.Width()).Format().Precision()-1
	}
	return false
}

func floatOfWidth(width int) *mlir.FloatType {
	if width == 32 {
		return mlir.F32
	}
	return mlir.F64
}

func (c *cargo) hasFloatTrick(v *mlir.Value) bool {
	return slices.ContainsFunc(slices.Collect(v.Users()), c.isFloatTrick)
}

// isCounted reports whether v is used as only numbers are: in a product, an address, or a sum that is no trick on a float.
func (c *cargo) isCounted(v *mlir.Value) bool {
	const smallBits = 20
	for use := range v.Uses() {
		user := use.User()
		switch opcode.Of(user).Code {
		case opcode.Mul, opcode.SDiv, opcode.UDiv, opcode.SRem, opcode.SRemWrap, opcode.URem:
			return true
		case opcode.ZExt, opcode.SExt:
			if c.isCounted(user.Result(0)) {
				return true
			}
		case opcode.Add, opcode.Sub:
			other := user.Operand(1 - use.Index())
			n, constant := mlir.ConstInt(other)
			if constant && n.SignedBitLen() <= smallBits || !constant && c.tracer.ZerosBelow(other) < smallBits {
				return true
			}
		case "":
			if len(user.Results()) == 1 && KindOf(user.Result(0).Type()) == Pointer && mlir.IsEffectFree(user) {
				return true
			}
		}
	}
	return false
}

func isCallers(r ref) bool { return r.origin == duplicated }

func (c *cargo) addFloatFact(n *node, r ref, f bitflow.Float, sure bool) {
	bytes, _, _ := c.access(n)
	at := r.at.Plus(Place{Offset: int64(f.Offset / 8)})
	c.addType(r.object, typeFact{at, bytes.Layout(f.Type).Size, f.Type, form{punned: true, swapped: f.Swapped, doubtful: !sure}})
}

// moveWantsThroughMemory finds the floats in the caller's memory that the program reads only as integers.
func (c *cargo) moveWantsThroughMemory(n *node) {
	bytes, refs, v := c.access(n)
	if bytes == nil || usesStack(n) {
		return
	}
	h := c.holder(v)
	kind, declared := c.declaredKind(n)
	if _, loads := n.rule.(Load); loads {
		for _, w := range h.wants {
			for _, r := range refs {
				if w.sure || isCallers(r) && !declared && !c.isCounted(v) {
					c.addFloatFact(n, r, w.Float, w.sure)
				}
			}
		}
		return
	}
	for _, s := range c.visibleAt(n) {
		if s.isSure() && !s.Swapped && c.tracer.IsWhole(s.Float, v.Type()) {
			c.addWants(h, kind == Real, s.Float)
		}
	}
	if !declared && c.isFloatTrick(v.Op()) && slices.ContainsFunc(refs, isCallers) {
		c.addWants(h, false, bitflow.FloatsOf(c.asLanesOf(v.Type(), floatOfWidth(mlir.BitWidth(mlir.ElemType(v.Type())))))...)
	}
}

func (c *cargo) moveFloatsThroughMemory(n *node) {
	bytes, refs, v := c.access(n)
	if bytes == nil || usesStack(n) {
		return
	}
	h := c.holder(v)
	if store, stores := n.rule.(Store); stores {
		for _, f := range h.floats {
			for _, r := range refs {
				if !store.Adds && c.tracer.IsWhole(f, v.Type()) && !c.isBlindCopy(v) {
					c.addFloatFact(n, r, f, h.sure)
				}
			}
		}
		return
	}
	seen := c.visibleAt(n)
	if len(seen) == 0 {
		return
	}
	kind, _ := c.declaredKind(n)
	evident := kind == Real || isFloats(v) || slices.ContainsFunc(h.wants, func(w want) bool { return w.sure })
	counted := !evident && c.isCounted(v)
	for _, s := range seen {
		if !counted || s.isSure() {
			c.addFloats(h, evident || s.isSure() && !counted, s.Float)
		}
	}
}

// findMoved notes the derivative that a load or a store of bits moves. A store without floats still overwrites some.
func (c *cargo) findMoved(n *node) {
	bytes, _, v := c.access(n)
	store, stores := n.rule.(Store)
	if bytes == nil || usesStack(n) || store.Adds {
		return
	}
	floats := c.holder(v).floats
	if stores && floats == nil {
		for _, s := range c.visibleAt(n) {
			floats = append(floats, s.Float)
		}
	}
	if floats != nil {
		c.moved[n] = c.derivativeType(v.Type(), floats)
	}
}
