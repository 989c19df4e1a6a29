package autodiff

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// Costs are in halves of the cost model's unit, so that what it calls free still counts.
const (
	cheapOp = 4
	// undoCost is for the load and the store that undoing adds.
	undoCost = 4
	// libraryCall is for a function of the maths library, which the model prices as a bare call.
	libraryCall = 100
	// division is the least that a division or a root costs.
	division = 16
	// lastingByte is the price of a byte on the tape. It is so high that time only decides between plans of about the same memory.
	lastingByte = 1024
	// timedByte is that with [Options.TimeFirst]. A float then costs less than a library call, and more than much arithmetic.
	timedByte = 8
	// passingByte is that for the tape of one iteration of a replay, which is soon free again.
	passingByte = 2
)

// frequencyAt guesses how often code runs that is in the given number of loops.
func frequencyAt(depth int) int64 {
	const iterations, deepest = 10, 8
	frequency := int64(1)
	for range min(depth, deepest) {
		frequency *= iterations
	}
	return frequency
}

func (p *plan) keepCost(v *mlir.Value) int64 {
	if p.replayOf(v) != nil {
		return tapeCost(v.Type(), passingByte)
	}
	return tapeCost(v.Type(), p.lastingPrice())
}

// lastingPrice returns the price of a byte that stays on the tape until the reverse sweep.
func (p *plan) lastingPrice() int64 {
	if p.p.TimeFirst {
		return timedByte
	}
	return lastingByte
}

func tapeCost(t mlir.Type, perByte int64) int64 {
	const pointer, descriptor = 8, 40
	size := int64(pointer)
	if _, ok := t.(*mlir.MemRefType); ok {
		size = descriptor
	} else if layout, ok := mlir.NewDataLayout().Of(t); ok {
		size = (layout.Bits + 7) / 8
	}
	return cheapOp + perByte*min(size, 1<<10)
}

func (p *plan) computeCost(op *mlir.Op) int64 {
	if len(op.Operands()) == 0 {
		return 0
	}
	floor := int64(1)
	switch opcode.Of(op).Code {
	case opcode.FDiv, opcode.Sqrt, opcode.SDiv, opcode.UDiv, opcode.SRem, opcode.SRemWrap, opcode.URem:
		floor = division
	case opcode.Exp, opcode.Exp2, opcode.Exp10, opcode.Log, opcode.Log2, opcode.Log10, opcode.Pow, opcode.FRem, opcode.Sin, opcode.Cos,
		opcode.Tan, opcode.Asin, opcode.Acos, opcode.Atan, opcode.Atan2, opcode.Sinh, opcode.Cosh, opcode.Tanh, opcode.Ldexp,
		opcode.Asinh, opcode.Acosh, opcode.Atanh, opcode.Expm1, opcode.Log1p, opcode.Erf, opcode.Erfc, opcode.Cbrt, opcode.Rsqrt:
		floor = libraryCall
	case "":
		if n := p.p.nodes[op]; n != nil && isScalar(n) {
			floor = libraryCall
		}
	}
	if p.p.Machine == nil {
		machine := cost.Default()
		p.p.Machine = &machine
	}
	if c := (cost.Model{Target: p.p.Machine}).Op(op); c.Known() {
		return max(floor, int64(2*min(c, 1<<16)))
	}
	return max(floor, 2)
}

func isScalar(n *node) bool {
	_, ok := n.rule.(Scalar)
	return ok
}
