package eval

import (
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

func defineIntegerIntrinsics(r *mlir.Registry) {
	for def, function := range map[*mlir.OpDef]func(x, y apint.Int) (apint.Int, bool){
		llvm.SAddWithOverflowDef: apint.Int.SAddOverflow, llvm.UAddWithOverflowDef: apint.Int.UAddOverflow,
		llvm.SSubWithOverflowDef: apint.Int.SSubOverflow, llvm.USubWithOverflowDef: apint.Int.USubOverflow,
		llvm.SMulWithOverflowDef: apint.Int.SMulOverflow, llvm.UMulWithOverflowDef: apint.Int.UMulOverflow,
	} {
		interp.Define(r, withOverflow(function), def)
	}
	numeric.Table{
		llvm.SShlSatDef: saturatingShift(apint.Int.SShlSat), llvm.UShlSatDef: saturatingShift(apint.Int.UShlSat),
		llvm.SCmpDef: threeWay(apint.Int.SCmp), llvm.UCmpDef: threeWay(apint.Int.UCmp),
	}.Define(r)
}

func saturatingShift(shift func(x apint.Int, n uint) apint.Int) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		width := c.Width(op.Result(0).Type())
		return c.Binary(op, func(x, y interp.Value) interp.Value {
			if n := y.WideInt(width); n.IsUint64() && n.Uint64() < uint64(width) {
				return interp.WideInt(shift(x.WideInt(width), uint(n.Uint64())))
			}
			return interp.Poison
		})
	}
}

func threeWay(compare func(x, y apint.Int) int) numeric.Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		from, to := c.Width(op.Operand(0).Type()), c.Width(op.Result(0).Type())
		return c.Binary(op, func(x, y interp.Value) interp.Value {
			return interp.WideInt(apint.New(to, int64(compare(x.WideInt(from), y.WideInt(from)))))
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
