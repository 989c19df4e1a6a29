package eval

import (
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

func defineIntegerIntrinsics(r *mlir.Registry) {
	for def, function := range map[*mlir.OpDef]func(x, y apint.Int) apint.Int{
		llvm.SMaxDef: apint.Int.SMax, llvm.SMinDef: apint.Int.SMin, llvm.UMaxDef: apint.Int.UMax, llvm.UMinDef: apint.Int.UMin,
		llvm.SAddSatDef: apint.Int.SAddSat, llvm.UAddSatDef: apint.Int.UAddSat,
		llvm.SSubSatDef: apint.Int.SSubSat, llvm.USubSatDef: apint.Int.USubSat,
	} {
		interp.Define(r, numeric.Int2(function), def)
	}
	for def, function := range map[*mlir.OpDef]func(x, y apint.Int) (apint.Int, bool){
		llvm.SAddWithOverflowDef: apint.Int.SAddOverflow, llvm.UAddWithOverflowDef: apint.Int.UAddOverflow,
		llvm.SSubWithOverflowDef: apint.Int.SSubOverflow, llvm.USubWithOverflowDef: apint.Int.USubOverflow,
		llvm.SMulWithOverflowDef: apint.Int.SMulOverflow, llvm.UMulWithOverflowDef: apint.Int.UMulOverflow,
	} {
		interp.Define(r, withOverflow(function), def)
	}
	numeric.Table{
		llvm.BitReverseDef: numeric.Int1(apint.Int.Reverse),
		llvm.ByteSwapDef:   byteSwap,
		llvm.CtPopDef:      numeric.Int1(numeric.Count(apint.Int.OnesCount)),
		llvm.AbsDef:        poisonAt(apint.Int.IsMinSigned, apint.Int.Abs),
		llvm.CtlzDef:       poisonAt(apint.Int.IsZero, numeric.Count(apint.Int.LeadingZeros)),
		llvm.CttzDef:       poisonAt(apint.Int.IsZero, numeric.Count(apint.Int.TrailingZeros)),
		llvm.SShlSatDef:    numeric.Shift(func(x apint.Int, n uint) (apint.Int, bool) { return x.SShlSat(n), true }),
		llvm.UShlSatDef:    numeric.Shift(func(x apint.Int, n uint) (apint.Int, bool) { return x.UShlSat(n), true }),
		llvm.SCmpDef:       threeWay(apint.Int.SCmp),
		llvm.UCmpDef:       threeWay(apint.Int.UCmp),
		llvm.FShlDef:       funnel(apint.Int.FunnelShl),
		llvm.FShrDef:       funnel(apint.Int.FunnelShr),
	}.Define(r)
}

func byteSwap(c *interp.Compiler, op *mlir.Op) interp.Step {
	if c.Width(op.Operand(0).Type())%8 != 0 {
		c.Failf(interp.Undefined, "works on an integer that is not whole bytes")
	}
	return numeric.Int1(apint.Int.ReverseBytes)(c, op)
}

// poisonAt is for an intrinsic whose one property says whether an edge case gives poison.
func poisonAt(isEdge func(apint.Int) bool, apply func(apint.Int) apint.Int) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		width, strict := c.Width(op.Operand(0).Type()), mlir.BoolValue(op.PropAt(0))
		return c.Unary(op, func(x interp.Value) interp.Value {
			if strict && isEdge(x.WideInt(width)) {
				return interp.Poison
			}
			return interp.WideInt(apply(x.WideInt(width)))
		})
	}
}

func threeWay(compare func(x, y apint.Int) int) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		width := c.Width(op.Result(0).Type())
		return numeric.Int2(func(x, y apint.Int) apint.Int { return apint.New(width, int64(compare(x, y))) })(c, op)
	}
}

func funnel(shift func(high, low apint.Int, n uint) apint.Int) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		width := c.Width(op.Result(0).Type())
		return c.Elementwise(op, func(_ *interp.Frame, args []interp.Value) interp.Value {
			if numeric.AnyPoison(args) {
				return interp.Poison
			}
			n := args[2].WideInt(width).URem(apint.New(width, int64(width)))
			return interp.WideInt(shift(args[0].WideInt(width), args[1].WideInt(width), uint(n.Uint64())))
		})
	}
}

func withOverflow(apply func(x, y apint.Int) (apint.Int, bool)) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		width := c.Width(op.Operand(0).Type())
		return pair(c, op, func(args []interp.Value) (interp.Value, interp.Value) {
			z, overflow := apply(args[0].WideInt(width), args[1].WideInt(width))
			return interp.WideInt(z), interp.Bool(overflow)
		})
	}
}
