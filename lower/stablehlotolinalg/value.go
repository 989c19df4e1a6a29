package stablehlotolinalg

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// A val is a scalar or a tensor of the lowered code. Its methods build ops wherever the lowering stands at the time.
type val struct {
	*mlir.Value
	l *lowering
	// elem is the element type as StableHLO has it. The value's own is signless.
	elem mlir.Type
}

func (l *lowering) val(v *mlir.Value) val { return val{v, l, mlir.ElemType(v.Type())} }

// with returns v as a value with the elements of x.
func (x val) with(v *mlir.Value) val { return val{v, x.l, x.elem} }

// like gives each value the elements of the model in its place.
func like(models []val, values []*mlir.Value) []val {
	list := make([]val, len(values))
	for i, v := range values {
		list[i] = models[i].with(v)
	}
	return list
}

func valuesOf(list []val) []*mlir.Value {
	return lists.Map(list, func(x val) *mlir.Value { return x.Value })
}

func (x val) is(kinds stablehlo.Kind) bool {
	if x.elem == mlir.Index {
		return kinds&stablehlo.Signed != 0
	}
	return stablehlo.KindOf(x.elem)&kinds != 0
}

func (x val) isTensor() bool { return mlir.AnyTensor.Accepts(x.Type()) }
func (x val) width() int     { return stablehlo.Width(x.elem) }
func (x val) shape() []int64 { return shaped.ShapeOf(x.Value) }

func (l *lowering) signless(elem mlir.Type) mlir.Type {
	if integer, ok := elem.(*mlir.IntegerType); ok {
		return l.Context().IntType(integer.Width())
	}
	return elem
}

// integer builds a scalar of any element type.
func (l *lowering) integer(elem mlir.Type, n int64) val {
	if mlir.AnyFloat.Accepts(elem) || mlir.AnyComplex.Accepts(elem) {
		return l.float(elem, float64(n))
	}
	return val{arith.ConstantInt(l, l.signless(elem), n), l, elem}
}

func (l *lowering) float(elem mlir.Type, c float64) val {
	if t, ok := elem.(*mlir.ComplexType); ok {
		return l.float(t.Elem(), c).join(l.float(t.Elem(), 0))
	}
	return l.val(arith.ConstantFloat(l, elem, c))
}

func (l *lowering) index(n int64) val { return l.integer(mlir.Index, n) }
func (x val) constant(n int64) val    { return x.l.integer(x.elem, n) }

// apply builds an op whose result has the type of x.
func (x val) apply(def *mlir.OpDef, others ...val) val {
	return x.cast(def, x.elem, others...)
}

func (x val) cast(def *mlir.OpDef, elem mlir.Type, others ...val) val {
	parts := mlir.Parts{Operands: append([]*mlir.Value{x.Value}, valuesOf(others)...), Results: []mlir.Type{x.l.signless(elem)}}
	return val{x.l.Create(def, parts).Result(0), x.l, elem}
}

// forms has the op that does one job for each kind of element. Unsigned integers go by the signed form unless they have their own.
type forms struct{ boolean, signed, unsigned, float, complex *mlir.OpDef }

func (x val) by(f forms, others ...val) val {
	def := f.signed
	switch {
	case x.is(stablehlo.Floating):
		def = f.float
	case x.is(stablehlo.ComplexNumber):
		def = f.complex
	case x.is(stablehlo.Boolean):
		def = f.boolean
	case x.is(stablehlo.Unsigned) && f.unsigned != nil:
		def = f.unsigned
	}
	return x.apply(def, others...)
}

func (x val) add(y val) val {
	return x.by(forms{boolean: arith.OrIDef, signed: arith.AddIDef, float: arith.AddFDef, complex: complex.AddDef}, y)
}

func (x val) sub(y val) val {
	return x.by(forms{signed: arith.SubIDef, float: arith.SubFDef, complex: complex.SubDef}, y)
}

func (x val) mul(y val) val {
	return x.by(forms{boolean: arith.AndIDef, signed: arith.MulIDef, float: arith.MulFDef, complex: complex.MulDef}, y)
}

// div and rem need an integer divisor that is safe.
func (x val) div(y val) val {
	return x.by(forms{signed: arith.DivSIDef, unsigned: arith.DivUIDef, float: arith.DivFDef, complex: complex.DivDef}, y)
}

func (x val) rem(y val) val {
	return x.by(forms{signed: arith.RemSIDef, unsigned: arith.RemUIDef, float: arith.RemFDef}, y)
}

func (x val) max(y val) val {
	if x.is(stablehlo.ComplexNumber) {
		return x.compare(stablehlo.DirectionGT, y).choose(x, y)
	}
	return x.by(forms{boolean: arith.OrIDef, signed: arith.MaxSIDef, unsigned: arith.MaxUIDef, float: arith.MaximumFDef}, y)
}

func (x val) min(y val) val {
	if x.is(stablehlo.ComplexNumber) {
		return x.less(y).choose(x, y)
	}
	return x.by(forms{boolean: arith.AndIDef, signed: arith.MinSIDef, unsigned: arith.MinUIDef, float: arith.MinimumFDef}, y)
}

func (x val) neg() val {
	if x.is(stablehlo.Signed | stablehlo.Unsigned) {
		return x.constant(0).sub(x)
	}
	return x.by(forms{float: arith.NegFDef, complex: complex.NegDef})
}

func (x val) and(y val) val { return x.apply(arith.AndIDef, y) }
func (x val) or(y val) val  { return x.apply(arith.OrIDef, y) }
func (x val) xor(y val) val { return x.apply(arith.XOrIDef, y) }
func (x val) not() val      { return x.xor(x.constant(-1)) }

// shl and shr need a count below the width.
func (x val) shl(count val) val { return x.apply(arith.ShLIDef, count) }
func (x val) shr(count val) val { return x.apply(arith.ShRUIDef, count) }

func (x val) choose(then, otherwise val) val {
	return then.with(arith.Select(x.l, x.Value, then.Value, otherwise.Value))
}

func (x val) re() val {
	if !x.is(stablehlo.ComplexNumber) {
		return x
	}
	return x.l.val(complex.Re(x.l, x.Value))
}

func (x val) im() val {
	if !x.is(stablehlo.ComplexNumber) {
		return x.constant(0)
	}
	return x.l.val(complex.Im(x.l, x.Value))
}

func (x val) conj() val {
	if !x.is(stablehlo.ComplexNumber) {
		return x
	}
	return x.apply(complex.ConjDef)
}

// join makes a complex number with the real part x.
func (x val) join(im val) val { return x.l.val(complex.Create(x.l, x.Value, im.Value)) }

var predicates = [...]struct {
	signed, unsigned arith.IntPredicate
	float            arith.FloatPredicate
}{
	stablehlo.DirectionEQ: {arith.IntEQ, arith.IntEQ, arith.FloatOEQ},
	stablehlo.DirectionNE: {arith.IntNE, arith.IntNE, arith.FloatUNE},
	stablehlo.DirectionGE: {arith.IntSGE, arith.IntUGE, arith.FloatOGE},
	stablehlo.DirectionGT: {arith.IntSGT, arith.IntUGT, arith.FloatOGT},
	stablehlo.DirectionLE: {arith.IntSLE, arith.IntULE, arith.FloatOLE},
	stablehlo.DirectionLT: {arith.IntSLT, arith.IntULT, arith.FloatOLT},
}

func (x val) compare(direction stablehlo.Direction, y val) val {
	switch p := predicates[direction]; {
	case x.is(stablehlo.ComplexNumber):
		a, b := x.re(), y.re()
		return a.equal(b).choose(x.im().compare(direction, y.im()), a.compare(direction, b))
	case x.is(stablehlo.Floating):
		return x.l.val(arith.CmpF(x.l, x.Value, y.Value, p.float))
	case x.is(stablehlo.Signed):
		return x.l.val(arith.CmpI(x.l, x.Value, y.Value, p.signed))
	default:
		return x.l.val(arith.CmpI(x.l, x.Value, y.Value, p.unsigned))
	}
}

func (x val) equal(y val) val   { return x.compare(stablehlo.DirectionEQ, y) }
func (x val) differs(y val) val { return x.compare(stablehlo.DirectionNE, y) }
func (x val) less(y val) val    { return x.compare(stablehlo.DirectionLT, y) }

// below reports whether an integer lies from 0 up to a limit.
func (x val) below(limit int64) val {
	return x.l.val(arith.CmpI(x.l, x.Value, x.constant(limit).Value, arith.IntULT))
}
