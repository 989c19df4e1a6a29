package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// The ops that go by a tensor of indices.
var (
	GatherDef = &mlir.OpDef{
		Name: "stablehlo.gather", Doc: "takes a slice at each of many starts, which are moved as far as it takes for the slice to fit.",
		Example: `%rows = "stablehlo.gather"(%table, %ids) <{dimension_numbers = ` + GatherDimsDef.Example +
			`, slice_sizes = array<i64: 1, 4>}> : (tensor<9x4xf32>, tensor<2x1xi32>) -> tensor<2x4xf32>`,
		Operands: mlir.Fields{{Name: "operand", Is: anyTensor}, {Name: "start_indices", Is: tensorOf(integer)}},
		Props:    mlir.Props{{Name: "dimension_numbers", Is: GatherDimsDef}, list("slice_sizes"), flag("indices_are_sorted")},
		Results:  oneResult,
		Traits:   pure(func(s *site) mlir.Type { return s.gathered(s.sliceSizes()) }),
	}
	ScatterDef = &mlir.OpDef{
		Name: "stablehlo.scatter", Doc: "combines each update with the element that its indices lead to, if there is one.",
		Example: `%r = "stablehlo.scatter"(%x, %ids, %new) <{scatter_dimension_numbers = ` + ScatterDimsDef.Example + `}> (` + sumRegion +
			`) : (tensor<9xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<9xf32>`,
		Operands: mlir.Fields{many(anyTensor, "inputs"), {Name: "scatter_indices", Is: tensorOf(integer)}, many(anyTensor, "updates")},
		Props:    mlir.Props{{Name: "scatter_dimension_numbers", Is: ScatterDimsDef}, flag("indices_are_sorted"), flag("unique_indices")},
		Results:  manyResults, Regions: bodies("update_computation"),
		Traits: mlir.Traits{mlir.RecursiveEffects, mlir.EqualVariadics, inferred(scatteredTypes)},
	}
)

// An Indexing is what the dimension numbers of a gather and of a scatter both say. Each relates a whole tensor, a tensor
// of indices, and a tensor of windows, which is the result of a gather and the updates of a scatter.
type Indexing struct {
	// Within has the dimensions of the windows that run within one window. The others choose an index vector.
	Within []int64
	// Collapsed has the dimensions of the whole in which a window is one element thick, and has no dimension.
	Collapsed []int64
	// Batch has more of those. A window lies there where its index vector lies in the dimensions IndexBatch.
	Batch, IndexBatch []int64
	// Starts has the dimension of the whole for each entry of an index vector.
	Starts []int64
	// VectorDim is the dimension of the indices that the vectors run along. If it is their rank, each has one entry.
	VectorDim int64
}

// IndexingOf reads a #stablehlo.gather or a #stablehlo.scatter.
func IndexingOf(numbers mlir.Defined) Indexing {
	dims := func(i int) []int64 { return mlir.IntsValue(numbers.Param(i)) }
	return Indexing{dims(0), dims(1), dims(2), dims(3), dims(4), mlir.IntValue(numbers.Param(5))}
}

// indexing checks dimension numbers, and returns the shape of windows that have the given sizes in the whole.
func (s *site) indexing(prop string, whole, indices, sizes []int64) (Indexing, []int64) {
	numbers := s.attr(prop)
	x := IndexingOf(numbers)
	name := func(i int) string { return "'" + numbers.Info().Params()[i].Name + "'" }
	for i, dims := range [][]int64{x.Within, x.Collapsed, x.Batch} {
		s.need(slices.IsSorted(dims), "%s in ascending order", name(i))
	}
	s.need(len(x.Within)+len(x.Collapsed)+len(x.Batch) == len(whole),
		"%d dimensions in %s, %s and %s together", len(whole), name(0), name(1), name(2))
	s.distinct(name(1)+" and "+name(2), len(whole), x.Collapsed, x.Batch)
	s.distinct(name(4)+" and "+name(2), len(whole), x.Starts, x.Batch)
	s.need(x.VectorDim >= 0 && x.VectorDim <= int64(len(indices)), "'index_vector_dim' from 0 to %d, not %d", len(indices), x.VectorDim)
	entries := append(slices.Clip(indices), 1)[x.VectorDim]
	s.need(shapeop.Agree(entries, int64(len(x.Starts))), "%d dimensions in %s, one for each entry of an index vector", entries, name(4))
	s.distinct(name(3), len(indices), x.IndexBatch)
	s.need(!slices.Contains(x.IndexBatch, x.VectorDim), "%s without 'index_vector_dim'", name(3))
	s.need(compatibleShapes(lists.Pick(whole, x.Batch), lists.Pick(indices, x.IndexBatch)), "the same sizes in %s as in %s", name(2), name(3))

	outer := lists.Pick(indices, lists.Others(len(indices), []int64{x.VectorDim}))
	shape := make([]int64, len(outer)+len(x.Within))
	s.distinct(name(0), len(shape), x.Within)
	for i, dim := range lists.Others(len(shape), x.Within) {
		shape[dim] = outer[i]
	}
	for i, dim := range lists.Others(len(whole), x.Collapsed, x.Batch) {
		shape[x.Within[i]] = sizes[dim]
	}
	return x, shape
}

func (s *site) attr(name string) mlir.Defined {
	a, ok := s.props.Prop(name).(mlir.Defined)
	s.need(ok, "'%s'", name)
	return a
}

func (s *site) gathered(sizes []int64) mlir.Type {
	x, shape := s.indexing("dimension_numbers", s.shape(0), s.shape(1), sizes)
	for _, dim := range slices.Concat(x.Collapsed, x.Batch) {
		s.need(sizes[dim] <= 1, "a slice size of at most 1 in the collapsed or batching dimension %d, not %d", dim, sizes[dim])
	}
	return s.typed(shape, s.elem(0))
}

func scatteredTypes(s *site) []mlir.Type {
	n := len(s.operands) / 2
	s.need(len(s.operands)%2 == 1, "as many updates as inputs")
	inputs, updates := s.operands[:n], s.operands[n+1:]
	whole, got := s.sameShapes(inputs...), s.sameShapes(updates...)
	for i := range inputs {
		s.sameElems(inputs[i], updates[i])
	}
	x, greatest := s.indexing("scatter_dimension_numbers", whole, s.shape(n), whole)
	s.need(len(got) == len(greatest), "updates of rank %d, not %d", len(greatest), len(got))
	for dim, size := range got {
		if slices.Contains(x.Within, int64(dim)) {
			s.need(fits(size, greatest[dim]), "updates of a size up to %d in dimension %d, not %d", greatest[dim], dim, size)
		} else {
			s.need(shapeop.Agree(size, greatest[dim]), "updates of the size %d in dimension %d, not %d", greatest[dim], dim, size)
		}
	}
	return s.withElems(whole, s.combiner(0, inputs))
}
