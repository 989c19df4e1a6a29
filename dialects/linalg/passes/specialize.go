package passes

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// Specialize is linalg-specialize-generic-ops.
var Specialize = passOf("linalg-specialize-generic-ops", "turns linalg.generic into the named op that does the same.", specialize)

var specialize = rewrite.On("linalg-specialize", ToNamed)

// ToNamed replaces a linalg.generic, before which the rewriter must stand, with the named op that does the same, if there is one.
func ToNamed(r *rewrite.Rewriter, generic *linalg.GenericOp) {
	op := structuredOf(generic)
	if len(op.Inits()) != 1 || len(linalg.Indices(op)) > 0 || !reducesAsNamed(op) || rearranges(r, op) {
		return
	}
	loops := len(op.Iterators())
	for _, def := range linalg.NamedDefs() {
		row := linalg.RowOf(def)
		if row == nil || def == linalg.FillDef || row.Loops != "" && len(row.Loops) != loops {
			continue
		}
		if cast, ok := castFor(op, def); ok {
			if options, ok := layoutFor(op, def, row); ok {
				becomes(r, op, linalg.Named(r.Builder, def, op.Inputs(), op.Inits()[0], append(options, cast...)...))
				return
			}
		}
	}
}

// becomes replaces op by the op just before it, whose result is given.
func becomes(r *rewrite.Rewriter, op linalg.Structured, result *mlir.Value) {
	linalg.KeepAttrs(op.Op().Prev(), op.Op())
	r.Replace(op, mlir.Maybe(result)...)
}

// reducesAsNamed reports whether the reductions are just the loops that the output lacks.
func reducesAsNamed(op linalg.Structured) bool {
	output := op.Maps()[len(op.Inputs())]
	for loop, kind := range op.Iterators() {
		if output.UsesDim(loop) != (kind == linalg.IteratorParallel) {
			return false
		}
	}
	return output.IsProjectedPermutation()
}

// rearranges replaces an op that computes nothing by a fill, a transposition or a broadcast, and reports whether it did.
func rearranges(r *rewrite.Rewriter, op linalg.Structured) bool {
	f := formOf(op)
	yield, init := op.Body().First(), f.inits[0]
	if yield.Def() != linalg.YieldDef || !init.subscripts.IsPermutation() {
		return false
	}
	element := yield.Operand(0)
	if element.Block() != op.Body() {
		becomes(r, op, linalg.Fill(r.Builder, element, init.value))
		return true
	}
	input := f.operands()[element.Index()]
	if input.value.Type() == element.Type() {
		becomes(r, op, linalg.Fill(r.Builder, input.value, init.value))
		return true
	}
	var from, added []int64
	for dim, e := range init.subscripts.Results {
		switch at := slices.IndexFunc(input.subscripts.Results, e.Equal); {
		case at < 0:
			added = append(added, int64(dim))
		case linalg.Shape(init.value)[dim] != linalg.Shape(input.value)[at]:
			return false
		default:
			from = append(from, int64(at))
		}
	}
	switch {
	case len(from) != linalg.Rank(input.value) || slices.IsSorted(from) == (len(added) == 0):
		return false
	case len(added) == 0:
		becomes(r, op, linalg.Transpose(r.Builder, input.value, init.value, from))
	default:
		becomes(r, op, linalg.Broadcast(r.Builder, input.value, init.value, added))
	}
	return true
}

// castFor returns the options with which a named op has op's body.
func castFor(op linalg.Structured, def *mlir.OpDef) ([]mlir.Option, bool) {
	ctx := op.Op().Context()
	info := ctx.OpInfo(def)
	if linalg.BodyIsThatOf(op, info, func(string) mlir.Attribute { return nil }) {
		return nil, true
	}
	unsigned := func(string) mlir.Attribute { return linalg.TypeFnCastUnsigned.Attr(ctx) }
	return []mlir.Option{linalg.TypeFnCastUnsigned}, info.PropIndex("cast") >= 0 && linalg.BodyIsThatOf(op, info, unsigned)
}

// layoutFor returns the options with which a named op has op's maps.
func layoutFor(op linalg.Structured, def *mlir.OpDef, row *linalg.Row) ([]mlir.Option, bool) {
	ctx, maps := op.Op().Context(), op.Maps()
	if row.Loops == "" {
		output := maps[len(maps)-1]
		return nil, output.IsPermutation() && !slices.ContainsFunc(maps, func(m affinemap.Map) bool { return !m.Equal(output) })
	}
	usual := row.IndexingMaps(nil, nil)
	if m := matchMaps(usual, maps); m != nil && row.Strided {
		t := ctx.TensorType([]int64{int64(len(m.strides))}, mlir.I64, nil)
		return []mlir.Option{mlir.With("strides", ctx.DenseInts(t, m.strides...)), mlir.With("dilations", ctx.DenseInts(t, m.dilations...))}, true
	} else if m != nil {
		return nil, !slices.ContainsFunc(slices.Concat(m.strides, m.dilations), func(n int64) bool { return n != 1 })
	}
	if ctx.OpInfo(def).PropIndex("indexing_maps") < 0 {
		return nil, false
	}
	for _, inputs := range [][]int{{0}, {1}, {0, 1}} {
		turned := row.IndexingMaps(nil, nil)
		for _, i := range inputs {
			slices.Reverse(turned[i].Results[len(turned[i].Results)-2:])
		}
		if matchMaps(turned, maps) != nil {
			return []mlir.Option{mlir.With("indexing_maps", linalg.MapsAttr(ctx, turned))}, true
		}
	}
	return nil, false
}

// A match says which loop of an op each loop of a row is, and by what its sums are scaled.
type match struct {
	loops              []int
	strides, dilations []int64
}

// matchMaps returns nil unless maps are those of a row but for the names of loops, with the reductions in the same order.
func matchMaps(row, maps []affinemap.Map) *match {
	sameRank := func(a, b affinemap.Map) bool { return a.Dims == b.Dims && len(a.Results) == len(b.Results) }
	if !slices.EqualFunc(row, maps, sameRank) {
		return nil
	}
	m := &match{loops: slices.Repeat([]int{-1}, row[0].Dims)}
	// The output and the window come first, since they tell the two terms of a sum apart.
	for i := range slices.Backward(row) {
		if !slices.EqualFunc(row[i].Results, maps[i].Results, m.subscript) {
			return nil
		}
	}
	var reductions []int
	for loop, actual := range m.loops {
		if !row[len(row)-1].UsesDim(loop) {
			reductions = append(reductions, actual)
		}
	}
	if !slices.IsSorted(reductions) {
		return nil
	}
	return m
}

func (m *match) subscript(want, got affinemap.Expr) bool {
	if loop, ok := want.AsDim(); ok {
		actual, ok := got.AsDim()
		if ok && m.loops[loop] < 0 && !slices.Contains(m.loops, actual) {
			m.loops[loop] = actual
		}
		return ok && m.loops[loop] == actual
	}
	if got.Kind() != affinemap.KindAdd {
		return false
	}
	stride, dilation := m.factor(want.LHS(), got), m.factor(want.RHS(), got)
	m.strides, m.dilations = append(m.strides, stride), append(m.dilations, dilation)
	return stride > 0 && dilation > 0
}

// factor returns what one of the two terms of a sum multiplies a loop of the row by, or 0.
func (m *match) factor(loop, sum affinemap.Expr) int64 {
	i, _ := loop.AsDim()
	for _, term := range []affinemap.Expr{sum.LHS(), sum.RHS()} {
		factor := int64(1)
		if term.Kind() == affinemap.KindMul {
			factor, _ = term.RHS().AsConst()
			term = term.LHS()
		}
		if actual, ok := term.AsDim(); ok && actual == m.loops[i] {
			return factor
		}
	}
	return 0
}
