package stablehlotolinalg

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// sumOfProducts builds a tensor in which each point adds the product of two elements at some subscripts.
func (l *lowering) sumOfProducts(n *nest, lhs, rhs access, at []subscript, elem mlir.Type) val {
	working := workingType(elem)
	if (lhs.elem == mlir.F64 || rhs.elem == mlir.F64) && mlir.AnyFloat.Accepts(elem) {
		working = mlir.F64
	}
	lhs.val, rhs.val = lhs.converted(working), rhs.converted(working)
	shape := lists.Map(at, func(e subscript) int64 {
		loop, _ := e.AsDim()
		return n.sizes[loop]
	})
	return l.run(n, []access{lhs, rhs}, []access{{l.zeros(shape, working), at}}, func(x []val) []val {
		return []val{x[2].add(x[0].mul(x[1]))}
	})[0].converted(elem)
}

// contract is stablehlo.dot_general. Batch and summed have the dimensions of each of the two factors.
func (l *lowering) contract(factors [2]val, batch, summed [2][]int64, elem mlir.Type) val {
	var n nest
	at := [2][]subscript{make([]subscript, len(factors[0].shape())), make([]subscript, len(factors[1].shape()))}
	pair := func(dims [2][]int64) {
		for i, dim := range dims[0] {
			at[0][dim] = n.loop(factors[0].shape()[dim])
			at[1][dims[1][i]] = at[0][dim]
		}
	}
	pair(batch)
	for side, x := range factors {
		for _, dim := range lists.Others(len(x.shape()), batch[side], summed[side]) {
			at[side][dim] = n.loop(x.shape()[dim])
		}
	}
	result := affinemap.Identity(len(n.sizes)).Results
	pair(summed)
	return l.sumOfProducts(&n, access{factors[0], at[0]}, access{factors[1], at[1]}, result, elem)
}

func dotGeneral(l *lowering, op *stablehlo.DotGeneralOp) val {
	dims := op.DotDimensionNumbers()
	return l.contract([2]val{l.operand(op.LHS()), l.operand(op.RHS())}, [2][]int64{dims.LHSBatchingDimensions(), dims.RHSBatchingDimensions()},
		[2][]int64{dims.LHSContractingDimensions(), dims.RHSContractingDimensions()}, shaped.ElemOf(op.Result()))
}

func dot(l *lowering, op *stablehlo.DotOp) val {
	last := int64(len(shaped.ShapeOf(op.LHS())) - 1)
	return l.contract([2]val{l.operand(op.LHS()), l.operand(op.RHS())}, [2][]int64{}, [2][]int64{{last}, {0}}, shaped.ElemOf(op.Result()))
}

// convolution gives the groups a dimension of their own in the result, before the features, and merges the two afterwards.
func convolution(l *lowering, op *stablehlo.ConvolutionOp) val {
	x, kernel, shape, windows := l.operand(op.LHS()), l.operand(op.RHS()), shaped.ShapeOf(op.Result()), op.Windows()
	inputDims, kernelDims, outputDims := op.DimensionNumbers().Layouts()
	groups := op.FeatureGroupCount() * op.BatchGroupCount()
	inputs, outputs := kernel.shape()[kernelDims[0]], shape[outputDims[1]]/groups

	var n nest
	var group subscript
	at := make([]subscript, len(shape))
	for dim, size := range shape {
		if int64(dim) == outputDims[1] {
			group, size = n.loopIfNeeded(groups), outputs
		}
		at[dim] = n.loop(size)
	}
	result := affinemap.Identity(len(n.sizes)).Results
	offsets, elements := n.slide(lists.Pick(at, outputDims[2:]), windows)
	feature := n.loop(inputs)

	xAt, kernelAt := make([]subscript, len(shape)), make([]subscript, len(shape))
	xAt[inputDims[0]], xAt[inputDims[1]] = at[outputDims[0]], scaled(group, inputs).Add(feature)
	if op.BatchGroupCount() > 1 {
		xAt[inputDims[0]], xAt[inputDims[1]] = scaled(group, shape[outputDims[0]]).Add(at[outputDims[0]]), feature
	}
	kernelAt[kernelDims[0]], kernelAt[kernelDims[1]] = feature, scaled(group, outputs).Add(at[outputDims[1]])
	padding := slices.Repeat([]stablehlo.Window{{BaseDilation: 1}}, len(shape))
	for i, w := range windows {
		if reversed := op.WindowReversal(); len(reversed) > 0 && reversed[i] != 0 {
			offsets[i] = mirrored(offsets[i], w.Size)
		}
		padding[inputDims[2+i]], xAt[inputDims[2+i]], kernelAt[kernelDims[2+i]] = w, elements[i], offsets[i]
	}
	x = x.padded(padding, x.constant(0))
	return l.sumOfProducts(&n, access{x, xAt}, access{kernel, kernelAt}, result, shaped.ElemOf(op.Result())).reshape(shape...)
}
