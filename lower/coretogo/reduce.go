package coretogo

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

func defineReductions(r *mlir.Registry) {
	togo.Define(r, reduction)
	togo.Define(r, multiReduction)
	togo.Define(r, outerProduct)
	togo.Define(r, contract)
	togo.Define(r, scan)
}

// maxTerms bounds the statements of one contraction.
const maxTerms = 1 << 16

func combine(p *togo.Printer, kind vector.Kind, t mlir.Type, x, y togo.Expr) togo.Expr {
	return p.Apply(kind.Code(t), t, x, y)
}

// combineIf is combine where a lane of a mask is set, or there is no mask, and elsewhere x.
func combineIf(p *togo.Printer, mask []togo.Expr, lane int, kind vector.Kind, t mlir.Type, x, y togo.Expr) togo.Expr {
	combined := combine(p, kind, t, x, y)
	if mask == nil {
		return combined
	}
	return p.Choose(mask[lane], []togo.Expr{combined}, []togo.Expr{x})[0]
}

func reduction(p *togo.Printer, op *vector.ReductionOp) {
	t, mask, lanes := op.Dest().Type(), outerMask(p, op), p.Parts(op.Vector())
	var total togo.Expr
	switch {
	case op.Acc() != nil:
		total = p.Value(op.Acc())
	case mask != nil:
		total = p.Identity(op.Kind().Code(t), t)
	default:
		total, lanes = lanes[0], lanes[1:]
	}
	for i, lane := range lanes {
		total = combineIf(p, mask, i, op.Kind(), t, total, lane)
	}
	p.Bind(op.Dest(), total)
}

// laneAt returns the lane that a vector has at a position of some loops, given the loop of each of its dimensions.
func laneAt(loops, dims, position []int64) int64 {
	return rowmajor.Offset(lists.Pick(position, dims), lists.Pick(loops, dims))
}

// accumulate combines a term for each position of some loops with a lane of the accumulator.
func accumulate(p *togo.Printer, op mlir.OpLike, acc *mlir.Value, kind vector.Kind, loops, dims []int64,
	term func(round int, position []int64) togo.Expr,
) {
	lanes, mask, round := p.Parts(acc), outerMask(p, op), 0
	for position := range rowmajor.Positions(loops) {
		if round == maxTerms {
			p.Failf("it has more than %d terms", maxTerms)
		}
		i := laneAt(loops, dims, position)
		lanes[i] = combineIf(p, mask, round, kind, shaped.ElemOf(acc), lanes[i], term(round, position))
		round++
	}
	p.Bind(op.Op().Result(0), lanes...)
}

func multiReduction(p *togo.Printer, op *vector.MultiReductionOp) {
	loops, source := shapeOf(p, op.Source()), p.Parts(op.Source())
	kept := lists.Others(len(loops), op.ReductionDims())
	accumulate(p, op, op.Acc(), op.Kind(), loops, kept, func(round int, _ []int64) togo.Expr { return source[round] })
}

func outerProduct(p *togo.Printer, op *vector.OuterProductOp) {
	t, lhs, rhs, lanes := shaped.ElemOf(op.Result()), p.Parts(op.LHS()), p.Parts(op.RHS()), p.Zero(op.Result().Type())
	acc, mask := p.Parts(mlir.Maybe(op.Acc())...), outerMask(p, op)
	for i := range lanes {
		lanes[i] = combine(p, vector.KindMul, t, lhs[i/len(rhs)], rhs[i%len(rhs)])
		if acc != nil {
			lanes[i] = combineIf(p, mask, i, op.Kind(), t, acc[i], lanes[i])
		}
	}
	p.Bind(op.Result(), lanes...)
}

func contract(p *togo.Printer, op *vector.ContractOp) {
	dims := [...][]int64{op.LoopsOf(0), op.LoopsOf(1), op.LoopsOf(2)}
	t, loops := shaped.ElemOf(op.Result()), op.MaskType().Shape()
	widened := func(v *mlir.Value) []togo.Expr {
		if mlir.AnyFloat.Accepts(shaped.ElemOf(v)) != mlir.AnyFloat.Accepts(t) {
			p.Failf("it mixes integers and floats")
		}
		lanes := p.Parts(v)
		for i := range lanes {
			lanes[i] = p.Convert(extension(shaped.ElemOf(v)), lanes[i], shaped.ElemOf(v), t)
		}
		return lanes
	}
	lhs, rhs := widened(op.LHS()), widened(op.RHS())
	accumulate(p, op, op.Acc(), op.Kind(), loops, dims[2], func(_ int, position []int64) togo.Expr {
		return combine(p, vector.KindMul, t, lhs[laneAt(loops, dims[0], position)], rhs[laneAt(loops, dims[1], position)])
	})
}

func scan(p *togo.Printer, op *vector.ScanOp) {
	shape, source, totals := shapeOf(p, op.Source()), p.Parts(op.Source()), p.Parts(op.InitialValue())
	length, stride := int(shape[op.ReductionDim()]), int(rowmajor.Strides(shape)[op.ReductionDim()])
	lanes := slices.Clone(source)
	for i := range lanes {
		total := &totals[i/(stride*length)*stride+i%stride]
		switch isFirst := i/stride%length == 0; {
		case isFirst && op.Inclusive():
			*total = source[i]
		case op.Inclusive():
			*total = combine(p, op.Kind(), shaped.ElemOf(op.Dest()), *total, source[i])
		case !isFirst:
			*total = combine(p, op.Kind(), shaped.ElemOf(op.Dest()), *total, source[i-stride])
		}
		lanes[i] = *total
	}
	p.Bind(op.Dest(), lanes...)
	p.Bind(op.AccumulatedValue(), totals...)
}
