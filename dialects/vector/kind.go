package vector

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

// combiners has the op that each kind is on integers, and on floats.
var combiners = [...]struct{ onInts, onFloats *mlir.OpDef }{
	KindAdd: {arith.AddIDef, arith.AddFDef}, KindMul: {arith.MulIDef, arith.MulFDef},
	KindAnd: {onInts: arith.AndIDef}, KindOr: {onInts: arith.OrIDef}, KindXOr: {onInts: arith.XOrIDef},
	KindMinUI: {onInts: arith.MinUIDef}, KindMaxUI: {onInts: arith.MaxUIDef},
	KindMinSI: {onInts: arith.MinSIDef}, KindMaxSI: {onInts: arith.MaxSIDef},
	KindMinNumF: {onFloats: arith.MinNumFDef}, KindMaxNumF: {onFloats: arith.MaxNumFDef},
	KindMinimumF: {onFloats: arith.MinimumFDef}, KindMaximumF: {onFloats: arith.MaximumFDef},
}

func (k Kind) def(t mlir.Type) *mlir.OpDef {
	if mlir.AnyFloat.Accepts(mlir.ElemType(t)) {
		return combiners[k].onFloats
	}
	return combiners[k].onInts
}

// Code returns what k computes on the elements of t. It is empty if k does not suit them.
func (k Kind) Code(t mlir.Type) opcode.Code {
	if def := k.def(t); def != nil {
		return opcode.CodeOf(def)
	}
	return ""
}

// KindOf returns the kind that computes a code.
func KindOf(code opcode.Code) (Kind, bool) {
	for k := range Kind(len(combiners)) {
		if code != "" && (k.Code(mlir.I32) == code || k.Code(mlir.F32) == code) {
			return k, true
		}
	}
	return 0, false
}

// Builds reports whether arith has an op for k on the elements of t.
func (k Kind) Builds(t mlir.Type) bool {
	elem := mlir.ElemType(t)
	return k.def(t) != nil && (arith.IntLike.Accepts(elem) || mlir.AnyFloat.Accepts(elem))
}

// Combine builds the arith op for k, which [Kind.Builds] must allow.
func (k Kind) Combine(b mlir.Creator, x, y *mlir.Value, options ...mlir.Option) *mlir.Value {
	return b.Create(k.def(x.Type()), mlir.Parts{Operands: []*mlir.Value{x, y}, Results: []mlir.Type{x.Type()}}, options...).Result(0)
}

// Neutral returns the scalar of type t that changes nothing that k combines it with. An index has the given width.
func (k Kind) Neutral(ctx *mlir.Context, t mlir.Type, indexWidth int) mlir.Attribute {
	if float, ok := t.(*mlir.FloatType); ok {
		return ctx.ExactFloatAttr(k.Code(t).FloatIdentity(float.Format()))
	}
	if t == mlir.Index {
		return ctx.IntAttr(t, k.Code(t).IntIdentity(indexWidth).Int64())
	}
	return ctx.WideIntAttr(t, k.Code(t).IntIdentity(mlir.BitWidth(t)))
}
