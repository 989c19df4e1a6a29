package eval

import (
	"math/bits"
	"slices"

	gpueval "github.com/gomlir/gomlir/dialects/gpu/eval"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// countLanesBelow is mbcnt, for a mask of the 32 lanes from the first one on.
func countLanesBelow(first int) intrinsic {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		return c.Elementwise(op, func(f *interp.Frame, args []interp.Value) interp.Value {
			if numeric.AnyPoison(args) {
				return interp.Poison
			}
			below := uint64(1)<<min(max(gpueval.Current(f).Lane()-first, 0), 32) - 1
			return interp.Int(32, int64(bits.OnesCount64(args[0].Bits()&below))+args[1].Int(32))
		})
	}
}

// fromLane returns the step that gives each lane a value as another one has it.
func fromLane(c *interp.Compiler, value, result *mlir.Value,
	source func(f *interp.Frame, lane int64, m *gpueval.Meeting) int64,
) interp.Step {
	from, to := c.Slot(value), c.Slot(result)
	return func(f *interp.Frame) {
		w := gpueval.Current(f)
		m := w.MeetSubgroup(f, f.Get(from))
		f.Set(to, m.At(source(f, int64(w.Lane()), m)))
	}
}

func bpermute(c *interp.Compiler, op *mlir.Op) interp.Step {
	address := c.Slot(op.Operand(0))
	return fromLane(c, op.Operand(1), op.Result(0), func(f *interp.Frame, _ int64, _ *gpueval.Meeting) int64 {
		return int64(f.Decide(address).Bits() / 4 % gpueval.SubgroupSize)
	})
}

func readLane(c *interp.Compiler, op *mlir.Op) interp.Step {
	lane := c.Slots(op.Operands()[1:])
	return fromLane(c, op.Operand(0), op.Result(0), func(f *interp.Frame, _ int64, m *gpueval.Meeting) int64 {
		if len(lane) == 0 {
			return int64(slices.Index(m.Active, true))
		}
		return int64(f.Decide(lane[0]).Bits() % gpueval.SubgroupSize)
	})
}

func swizzle(c *interp.Compiler, op *mlir.Op) interp.Step {
	pattern, ok := mlir.ConstInt(op.Operand(1))
	if !ok || pattern.BitLen() > 15 {
		c.Failf(interp.Unsupported, "has a pattern that is not three constant masks")
	}
	masks := pattern.Int64()
	return swizzleBy(c, op, masks&31, masks>>5&31, masks>>10)
}

func swizzleBy(c *interp.Compiler, op *mlir.Op, and, or, xor int64) interp.Step {
	return fromLane(c, op.Operand(0), op.Result(0), func(_ *interp.Frame, lane int64, _ *gpueval.Meeting) int64 {
		return lane&^31 | ((lane&and|or)^xor)&31
	})
}

func ballot(c *interp.Compiler, op *mlir.Op) interp.Step {
	condition, result, width := c.Slot(op.Operand(0)), c.Slot(op.Result(0)), min(c.Width(op.Result(0).Type()), 64)
	return func(f *interp.Frame) {
		var mask uint64
		for lane, vote := range gpueval.Current(f).MeetSubgroup(f, f.Decide(condition)).Values {
			mask |= vote.Bits() << lane
		}
		f.Set(result, interp.Int(width, int64(mask)))
	}
}
