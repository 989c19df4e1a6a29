package passes

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

var bySlices = pass.Bool("use-rank-reducing-slices", false, "drop dimensions by slices, and not by reshapes")

// FoldUnitDims is linalg-fold-unit-extent-dims.
var FoldUnitDims = &pass.Pass{
	Name:    "linalg-fold-unit-extent-dims",
	Doc:     "drops the loops of one step from linalg.generic, and the dimensions of size 1 from its operands.",
	Options: pass.Options{bySlices},
	Run: func(r *pass.Run) error {
		how := squeezing{bySlices.Get(r)}
		return apply(r, tidy(r.Op.Context(), rewrite.On("linalg-unit-dims", how.rewrite), initsAsInputs)...)
	},
}

// initsAsInputs makes an input of an init that is read once for each element, where fusion can then see it.
var initsAsInputs = rewrite.On("linalg-inits-as-inputs", func(r *rewrite.Rewriter, generic *linalg.GenericOp) {
	op := structuredOf(generic)
	f := formOf(op)
	if !linalg.OnTensors(op) || slices.Contains(f.iterators, linalg.IteratorReduction) {
		return
	}
	for i, init := range f.inits {
		if !init.element.Unused() && init.subscripts.IsPermutation() {
			f.inputs = append(f.inputs, init)
			f.inits[i].value = emptyAs(r, init.value.Type(), init.value)
			f.inits[i].element = r.AddArg(op.Body(), init.element.Type(), init.element.Loc())
		}
	}
	if len(f.inputs) > len(op.Inputs()) {
		f.replace(r, op)
	}
})

type squeezing struct{ bySlices bool }

// usesSlice reports whether to squeeze v by a slice, which cannot start in a dimension of size 0.
func (s squeezing) usesSlice(v *mlir.Value) bool {
	return s.bySlices && !slices.Contains(linalg.Shape(v), 0)
}

func (s squeezing) rewrite(r *rewrite.Rewriter, generic *linalg.GenericOp) {
	op := structuredOf(generic)
	f, loops := formOf(op), withoutUnitLoops(op)
	changed := loops.Dims < len(f.iterators)
	var iterators []linalg.Iterator
	for loop, e := range loops.Results {
		if isLoop(e) {
			iterators = append(iterators, f.iterators[loop])
		}
	}
	operands := f.operands()
	dropped := make([][]int, len(operands))
	for i := range operands {
		operands[i].subscripts, dropped[i] = s.squeezed(operands[i].value, operands[i].subscripts.Compose(loops))
		changed = changed || len(dropped[i]) > 0
	}
	if !changed {
		return
	}
	renumberLoops(r, op, loops)
	for i := range operands {
		operands[i].value = s.squeeze(r, operands[i].value, dropped[i])
	}
	inputs := len(f.inputs)
	smaller := form{operands[:inputs], operands[inputs:], iterators}.build(r, op)
	linalg.KeepAttrs(smaller, op.Op())
	results := slices.Clone(smaller.Results())
	for i, result := range results {
		results[i] = s.restore(r, result, f.inits[i].value, dropped[inputs+i])
	}
	r.Replace(op, results...)
}

// withoutUnitLoops returns the map from the loops that remain to the counters of all.
func withoutUnitLoops(op linalg.Structured) affinemap.Map {
	sizes := linalg.StaticLoopSizes(op)
	var m affinemap.Map
	for _, size := range sizes {
		if size == 1 {
			m.Results = append(m.Results, affinemap.Const(0))
		} else {
			m.Results, m.Dims = append(m.Results, affinemap.Dim(m.Dims)), m.Dims+1
		}
	}
	for i, subscripts := range op.Maps() {
		for dim, e := range subscripts.Compose(m).Results {
			// A subscript that becomes a bare loop would claim that the dimension has just that loop's size.
			size, loop := linalg.Shape(op.Op().Operand(i))[dim], slices.IndexFunc(m.Results, e.Equal)
			if isLoop(e) && !isLoop(subscripts.Results[dim]) && (size == mlir.Dynamic || size != sizes[loop]) {
				return affinemap.Identity(len(sizes))
			}
		}
	}
	return m
}

// squeezed returns the subscripts of v without those of the dimensions that can go, and those dimensions.
func (s squeezing) squeezed(v *mlir.Value, m affinemap.Map) (kept affinemap.Map, dropped []int) {
	switch t := v.Type().(type) {
	case *mlir.TensorType:
		if t.Encoding() != nil {
			return m, nil
		}
	case *mlir.MemRefType:
		if !t.IdentityLayout() {
			return m, nil
		}
	}
	kept.Dims = m.Dims
	for dim, e := range m.Results {
		if e.IsConst(0) && linalg.Shape(v)[dim] == 1 {
			dropped = append(dropped, dim)
		} else {
			kept.Results = append(kept.Results, e)
		}
	}
	return kept, dropped
}

func (s squeezing) squeeze(b mlir.Creator, v *mlir.Value, dropped []int) *mlir.Value {
	switch isTensor := mlir.AnyTensor.Accepts(v.Type()); {
	case len(dropped) == 0:
		return v
	case s.usesSlice(v) && isTensor:
		return tensor.ExtractSlice(b, v, wholeOf(b, v), dropped...)
	case s.usesSlice(v):
		return memref.SubView(b, v, wholeOf(b, v), dropped...)
	case isTensor:
		return tensor.CollapseShape(b, v, groupsWithout(linalg.Rank(v), dropped))
	}
	return memref.CollapseShape(b, v, groupsWithout(linalg.Rank(v), dropped))
}

// restore gives a result the type of the init that was squeezed for it.
func (s squeezing) restore(b mlir.Creator, result, init *mlir.Value, dropped []int) *mlir.Value {
	switch {
	case len(dropped) == 0:
		return result
	case s.usesSlice(init):
		return tensor.InsertSlice(b, result, init, wholeOf(b, init))
	}
	return tensor.ExpandShape(b, result, groupsWithout(linalg.Rank(init), dropped), linalg.Sizes(b, init))
}

func wholeOf(b mlir.Creator, v *mlir.Value) shaped.Slice {
	return shaped.Box(nil, linalg.Sizes(b, v))
}

// groupsWithout joins each dropped dimension to the one before it, and those at the start to the first that stays.
func groupsWithout(rank int, dropped []int) (groups shaped.Groups) {
	var leading []int
	for dim := range rank {
		switch {
		case !slices.Contains(dropped, dim):
			groups, leading = append(groups, append(leading, dim)), nil
		case len(groups) == 0:
			leading = append(leading, dim)
		default:
			groups[len(groups)-1] = append(groups[len(groups)-1], dim)
		}
	}
	return groups
}
