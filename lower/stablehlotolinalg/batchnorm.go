package stablehlotolinalg

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
)

// A batch is the operands of an op that normalizes, in the working type. Those with a value for each feature have the first one's rank.
type batch struct {
	*lowering
	op       *mlir.Op
	inputs   []val
	elem     mlir.Type
	features int64
}

func (l *lowering) batchOf(op *mlir.Op) batch {
	b := batch{lowering: l, op: op, elem: workingType(shaped.ElemOf(op.Operand(0))), features: mlir.IntValue(op.Prop("feature_index"))}
	whole := shaped.ShapeOf(op.Operand(0))
	shape := slices.Repeat([]int64{1}, len(whole))
	shape[b.features] = whole[b.features]
	for _, x := range l.operands(op.Operands()) {
		if len(x.shape()) == 1 {
			x = x.reshape(shape...)
		}
		b.inputs = append(b.inputs, x.converted(b.elem))
	}
	return b
}

// results gives tensors the types of the op's results.
func (b batch) results(tensors ...val) []val {
	for i, x := range tensors {
		tensors[i] = x.converted(shaped.ElemOf(b.op.Result(i))).reshape(shaped.ShapeOf(b.op.Result(i))...)
	}
	return tensors
}

// averaged divides by the number of elements that each feature has.
func (b batch) averaged(sum val) val {
	shape := b.inputs[0].shape()
	return sum.div(sum.constant(rowmajor.Count(shape[:b.features]) * rowmajor.Count(shape[b.features+1:])))
}

func (b batch) mean(x val) val { return x.sumAllBut(b.features).each(b.elem, b.averaged) }

func (b batch) deviation(variance val) val {
	return variance.each(b.elem, func(x val) val {
		return x.add(b.float(b.elem, mlir.FloatValue(b.op.Prop("epsilon")))).apply(math.SqrtDef)
	})
}

func (b batch) standardized(mean, deviation val) val {
	return b.zip(b.elem, func(x []val) val { return x[0].sub(x[1]).div(x[2]) }, b.inputs[0], mean, deviation)
}

func (b batch) normalized(mean, variance val) val {
	scale, offset := b.inputs[1], b.inputs[2]
	return b.zip(b.elem, func(x []val) val { return x[0].mul(x[1]).add(x[2]) }, b.standardized(mean, b.deviation(variance)), scale, offset)
}

func batchNormInference(l *lowering, op *mlir.Op) []val {
	b := l.batchOf(op)
	return b.results(b.normalized(b.inputs[3], b.inputs[4]))
}

func batchNormTraining(l *lowering, op *mlir.Op) []val {
	b := l.batchOf(op)
	mean := b.mean(b.inputs[0])
	variance := b.mean(b.zip(b.elem, func(x []val) val {
		distance := x[0].sub(x[1])
		return distance.mul(distance)
	}, b.inputs[0], mean))
	return b.results(b.normalized(mean, variance), mean, variance)
}

func batchNormGrad(l *lowering, op *mlir.Op) []val {
	b := l.batchOf(op)
	scale, deviation, seed := b.inputs[1], b.deviation(b.inputs[3]), b.inputs[4]
	standard := b.standardized(b.inputs[2], deviation)
	byScale := b.zip(b.elem, func(x []val) val { return x[0].mul(x[1]) }, seed, standard).sumAllBut(b.features)
	byOffset := seed.sumAllBut(b.features)
	return b.results(b.zip(b.elem, func(x []val) val {
		seed, standard, byScale, byOffset, scale, deviation := x[0], x[1], x[2], x[3], x[4], x[5]
		return seed.sub(b.averaged(byOffset.add(standard.mul(byScale)))).mul(scale).div(deviation)
	}, seed, standard, byScale, byOffset, scale, deviation), byScale, byOffset)
}
