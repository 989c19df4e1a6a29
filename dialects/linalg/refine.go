package linalg

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// knownSizes puts into the types of an op's operands the sizes that casts hide, or that other operands have.
var knownSizes = rewrite.On("linalg-known-sizes", func(r *rewrite.Rewriter, op Structured) {
	if !OnTensors(op) || areStatic(op.Op().Operands()) {
		return
	}
	sources, shapes := uncast(op)
	if maps := op.Maps(); shareSizes(shapes, maps) && Fit(shapes, maps) {
		retype(r, op, sources, shapes)
	}
})

// uncast returns the operands without the casts that hide sizes, and their shapes with what casts of the results promise.
func uncast(op shaped.DestinationPassing) (sources []*mlir.Value, shapes [][]int64) {
	for _, v := range op.Op().Operands() {
		sources = append(sources, cmp.Or(tensor.BeforeCast(v), v))
	}
	shapes = Shapes(sources)
	start, _ := op.InitRange()
	for i, result := range op.Op().Results() {
		for user := range result.Users() {
			cast, ok := user.View().(*tensor.CastOp)
			if ok && anyArray.Accepts(cast.Result().Type()) && shapeop.Refines(Shape(cast.Result()), shapes[start+i]) && follows(user, op.Op()) {
				shapes[start+i] = slices.Clone(Shape(cast.Result()))
			}
		}
	}
	return sources, shapes
}

// follows reports whether later is sure to run once first has. It looks only a short way.
func follows(later, first *mlir.Op) bool {
	op := first.Next()
	for range 32 {
		if op == nil || op == later || !mlir.IsEffectFree(op) {
			break
		}
		op = op.Next()
	}
	return op == later
}

// shareSizes gives each dimension that a loop subscripts the static size of any other. It reports false if two differ.
func shareSizes(shapes [][]int64, maps []affinemap.Map) bool {
	if slices.ContainsFunc(maps, func(m affinemap.Map) bool { return !m.IsProjectedPermutation() }) {
		return true
	}
	_, sizes := extentsOf(shapes, maps)
	for i, m := range maps {
		for dim, subscript := range m.Results {
			loop, _ := subscript.AsDim()
			if !shapeop.Agree(shapes[i][dim], sizes[loop]) {
				return false
			}
			shapes[i][dim] = sizes[loop]
		}
	}
	return true
}

// retype gives op the sources as its operands, cast to the shapes, if any of those is new. Its users see the old types.
func retype(r *rewrite.Rewriter, op shaped.DestinationPassing, sources []*mlir.Value, shapes [][]int64) {
	if slices.EqualFunc(shapes, Shapes(op.Op().Operands()), slices.Equal) {
		return
	}
	for i, v := range sources {
		if t, ok := v.Type().(*mlir.TensorType); ok {
			r.SetOperand(op, i, tensor.CastTo(r, r.Context().TensorType(shapes[i], t.Elem(), t.Encoding()), v))
		}
	}
	r.Point = mlir.After(op)
	for i, result := range op.Op().Results() {
		if old, t := result.Type(), shaped.Inits(op)[i].Type(); old != t {
			r.Modify(op, func() { result.SetType(t) })
			vague := tensor.Cast(r, old, result)
			r.ReplaceUsesIf(result, vague, func(use *mlir.Use) bool { return use.User() != vague.Op() })
		}
	}
}

// Fold looks through the casts of memrefs that only hide something, if the op stays valid.
func (s *structured) Fold([]mlir.Attribute) mlir.FoldResult {
	operands := s.Op().Operands()
	if !slices.ContainsFunc(operands, func(v *mlir.Value) bool { return mlir.Is[*memref.CastOp](v) }) {
		return nil
	}
	sources := make([]*mlir.Value, len(operands))
	for i, v := range operands {
		sources[i] = cmp.Or(memref.BeforeCast(v), v)
	}
	shapes := Shapes(sources)
	if slices.Equal(sources, operands) || !Fit(shapes, s.Maps()) ||
		s.needsEqualSizes() && !slices.EqualFunc(shapes, Shapes(operands), slices.Equal) {
		return nil
	}
	for i, source := range sources {
		s.Op().SetOperand(i, source)
	}
	return mlir.InPlace
}

// needsEqualSizes reports whether the verifier tells a dynamic size from a static one.
func (s *structured) needsEqualSizes() bool {
	return slices.Contains([]*mlir.OpDef{MapDef, ReduceDef, TransposeDef, BroadcastDef}, s.Op().Def())
}
