// Package tensortollvm keeps tensors of static shape in registers: each becomes a vector of its elements, row
// by row, on which the LLVM dialect works.
//
// That suits small tensors, such as the derivatives in several directions at once. Their elements must be
// integers, indices, floats or pointers.
package tensortollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// MaxElements is the size of the largest tensor that is converted.
const MaxElements = 1 << 16

// Plugin has lower-to-llvm run [Pass] on a module that has tensors.
var Plugin = pass.Prepare(tensor.Dialect, pass.Preparation{
	Pass: Pass,
	If:   tollvm.HasType(mlir.AnyTensor.Accepts),
	Before: map[*mlir.Dialect]string{
		arith.Dialect:  "casts of small floats are expanded on vectors, not on tensors",
		math.Dialect:   "math is lowered on vectors, not on tensors",
		vector.Dialect: "it makes vectors",
		scf.Dialect:    "loops that carry tensors are retyped as wholes",
	},
})

// Pass is convert-static-tensor-to-llvm.
var Pass = &pass.Pass{
	Name: "convert-static-tensor-to-llvm",
	Doc: "turns tensors of static shape into vectors: in tensor.empty, from_elements, splat, extract and insert, " +
		"and in constants, elementwise ops, functions and control flow.",
	Run: run,
}

func run(r *pass.Run) error {
	ctx := r.Op.Context()
	types := convert.TypeFunc(func(t mlir.Type) mlir.Type { return vectorFor(ctx, t) })
	return r.Convert(convert.Conversion{
		Types:     types,
		NoFolding: true,
		Patterns:  []*convert.Pattern{lowerEmpty, lowerFromElements, lowerSplat, lowerExtract, lowerInsert, lowerConstant, convert.Retype},
		Target: convert.Target{Check: func(op *mlir.Op) convert.Legality {
			return convert.LegalIf(convert.HasLegalTypes(types, op) || !converts(op))
		}},
	})
}

// vectorFor returns what a tensor becomes, also within a function's type, and any other type itself.
func vectorFor(ctx *mlir.Context, t mlir.Type) mlir.Type {
	if fn, ok := t.(*mlir.FunctionType); ok {
		return ctx.FunctionType(vectorsFor(ctx, fn.Inputs()), vectorsFor(ctx, fn.Results()))
	}
	from, ok := t.(*mlir.TensorType)
	if !ok || !from.Static() || from.Encoding() != nil || from.NumElements() == 0 || from.NumElements() > MaxElements {
		return t
	}
	elem := from.Elem()
	if mlir.Index.Accepts(elem) {
		elem = mlir.I64
	}
	if !mlir.AnyOf(mlir.AnySignlessInteger, mlir.AnyFloat, llvm.PtrDef).Accepts(elem) || !llvm.IsCompatible(elem) {
		return t
	}
	return ctx.VectorType([]int64{from.NumElements()}, elem)
}

func vectorsFor(ctx *mlir.Context, types []mlir.Type) []mlir.Type {
	converted := make([]mlir.Type, len(types))
	for i, t := range types {
		converted[i] = vectorFor(ctx, t)
	}
	return converted
}

// BecomesVector reports whether [Pass] converts the values of a type.
func BecomesVector(ctx *mlir.Context, t *mlir.TensorType) bool { return vectorFor(ctx, t) != t }

func becomesVector(v *mlir.Value) bool { return vectorFor(v.Context(), v.Type()) != v.Type() }

// converts reports whether op has a pattern of its own, or means the same for vectors as for tensors.
func converts(op *mlir.Op) bool {
	values := slices.Concat(op.Operands(), op.Results())
	switch op.Def() {
	case nil:
		return false
	case tensor.ExtractDef:
		return becomesVector(op.Operand(0))
	case tensor.EmptyDef, tensor.FromElementsDef, tensor.SplatDef, tensor.InsertDef:
		return becomesVector(op.Result(0))
	case funcs.ConstantDef:
		return true
	case arith.ConstantDef:
		return mlir.AnyDenseAttr.AcceptsAttr(op.Prop("value"))
	}
	if hasOpcode := op.Info().Semantics() != nil; op.Has(mlir.Elementwise) || hasOpcode && acceptsVectors(op) {
		return !slices.ContainsFunc(values, func(v *mlir.Value) bool {
			return mlir.AnyTensor.Accepts(v.Type()) && (mlir.Index.Accepts(mlir.ElemType(v.Type())) || !becomesVector(v))
		})
	}
	passesOn := mlir.Is[mlir.Function](op) || mlir.Is[mlir.Call](op) || mlir.Is[mlir.RegionBranch](op) || op.Has(mlir.Terminator)
	return passesOn && acceptsVectors(op)
}

func acceptsVectors(op *mlir.Op) bool {
	for i, field := range op.Def().Operands {
		for _, v := range op.OperandGroup(i) {
			if field.Is != nil && !field.Is.Accepts(vectorFor(op.Context(), v.Type())) {
				return false
			}
		}
	}
	return true
}
