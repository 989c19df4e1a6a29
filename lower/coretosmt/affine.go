package coretosmt

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
)

// Affine gives the affine dialect its meaning.
var Affine mlir.Plugin = &mlir.Extension{Dialect: affine.Dialect, Attach: func(r *mlir.Registry) {
	prove.Define(r, pick(opcode.SMin), affine.ApplyDef, affine.MinDef)
	prove.Define(r, pick(opcode.SMax), affine.MaxDef)
	prove.Define(r, affineLoad, affine.LoadDef)
	prove.Define(r, affineStore, affine.StoreDef)
	prove.Define(r, affineFor)
	prove.Define(r, affineIf)
	prove.Define(r, linearize)
	prove.Define(r, delinearize)
	prove.Define(r, prove.Nothing, affine.YieldDef)
}}

// mostBits bounds an exact number. The interpreter gives up on those that are wider.
const mostBits = 1024

var divisions = map[affinemap.Kind]opcode.Code{
	affinemap.KindFloorDiv: opcode.SFloorDiv, affinemap.KindCeilDiv: opcode.SCeilDiv, affinemap.KindMod: opcode.SRemWrap,
}

// exact computes an expression in as many bits as it needs. Only a result or an operand of a division must fit in an index.
func exact(e *prove.Encoder, a affine.Applied, expr affinemap.Expr) prove.Lane {
	if n, ok := expr.AsConst(); ok {
		return prove.Plain(e.Terms().Int(apint.New(64, n).SignedBitLen(), n))
	}
	if v := a.Operand(expr); v != nil {
		return e.Get(v)[0]
	}
	return combine(e, expr.Kind(), exact(e, a, expr.LHS()), exact(e, a, expr.RHS()))
}

func combine(e *prove.Encoder, kind affinemap.Kind, x, y prove.Lane) prove.Lane {
	if code, divides := divisions[kind]; divides {
		x, y = asIndex(e, x), asIndex(e, y)
		z := e.Compute(opcode.Operation{Code: code}, mlir.Index, []mlir.Type{mlir.Index, mlir.Index}, prove.Value{x}, prove.Value{y})[0]
		if code == opcode.SRemWrap {
			e.UndefinedIf(y.Bits.IsNegative())
			z.Bits = z.Bits.IsNegative().Ite(z.Bits.Add(y.Bits), z.Bits)
		}
		return z
	}
	width, apply := max(x.Bits.Width(), y.Bits.Width())+1, (*smt.Term).Add
	if kind == affinemap.KindMul {
		width, apply = x.Bits.Width()+y.Bits.Width(), (*smt.Term).Mul
	}
	if width > mostBits {
		e.Failf("computes with numbers of over %d bits", mostBits)
	}
	z := prove.Plain(apply(x.Bits.SExt(width), y.Bits.SExt(width)))
	e.Disputed(asIndex(e, z).Poison)
	return z.PoisonIf(x.Poison.Or(y.Poison))
}

func asIndex(e *prove.Encoder, x prove.Lane) prove.Lane {
	index := x.Bits.SExt(e.Width(mlir.Index))
	return prove.Lane{Bits: index, Poison: x.Poison.Or(index.SExt(x.Bits.Width()).Ne(x.Bits))}
}

func results(e *prove.Encoder, a affine.Applied) (v prove.Value) {
	for _, expr := range a.Map.Results {
		v = append(v, asIndex(e, exact(e, a, expr)))
	}
	return v
}

func extreme(e *prove.Encoder, code opcode.Code, a affine.Applied) prove.Value {
	if len(a.Map.Results) == 0 {
		e.Failf("has a map without results")
	}
	return prove.Reduce(e, opcode.Operation{Code: code}, mlir.Index, results(e, a))
}

func decided(e *prove.Encoder, v prove.Value) (numbers []*smt.Term) {
	for _, l := range e.Settle(v) {
		numbers = append(numbers, l.Bits)
	}
	return numbers
}

type applying interface {
	mlir.OpLike
	Applied() affine.Applied
}

func pick(code opcode.Code) func(*prove.Encoder, applying) {
	return func(e *prove.Encoder, op applying) { e.Set(op.Op().Result(0), extreme(e, code, op.Applied())) }
}

func affineElement(e *prove.Encoder, place affine.Place) prove.Lane {
	return e.At(memory(e, place.Memref), mlir.ElemType(place.Memref.Type()), decided(e, results(e, place.Indices)))
}

func affineLoad(e *prove.Encoder, op affine.Access) {
	e.Set(op.Op().Result(0), e.Load(affineElement(e, op.Place()), op.Op().Result(0).Type()))
}

func affineStore(e *prove.Encoder, op affine.Access) {
	e.Store(affineElement(e, op.Place()), e.Get(op.Op().Operand(0)), op.Op().Operand(0).Type())
}

func affineFor(e *prove.Encoder, op *affine.ForOp) {
	start, end := decided(e, extreme(e, opcode.SMax, op.Lower())), decided(e, extreme(e, opcode.SMin, op.Upper()))
	countUp(e, op.Op(), start[0], end[0], e.Index(op.Step()), true, op.Inits())
}

func affineIf(e *prove.Encoder, op *affine.IfOp) {
	holds := e.Terms().Bool(true)
	for i, n := range decided(e, results(e, op.Constrained())) {
		if op.Condition().Set().Constraints[i].IsEquality {
			holds = holds.And(n.IsZero())
		} else {
			holds = holds.And(n.IsNegative().Not())
		}
	}
	choose(e, op.Op(), holds)
}
