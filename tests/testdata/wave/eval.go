package wave

import (
	"slices"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

var semantics = &mlir.Extension{Dialect: Dialect, Attach: func(r *mlir.Registry) {
	interp.Define(r, func(c *interp.Compiler, op *MixOp) interp.Step {
		return c.Elementwise(op, func(_ *interp.Frame, args []interp.Value) interp.Value {
			if slices.ContainsFunc(args, interp.Value.IsPoison) {
				return interp.Poison
			}
			from, to, share := args[0].Float64(), args[1].Float64(), args[2].Float64()
			return interp.Float64(from + share*(to-from))
		})
	})
	interp.Define(r, func(c *interp.Compiler, op *GainOp) interp.Step {
		factor := float64(op.Factor())
		return c.Unary(op, func(x interp.Value) interp.Value { return interp.Float64(x.Float64() * factor) })
	})
	interp.Define(r, func(c *interp.Compiler, op *RecordOp) interp.Step {
		scale := scaleOf(op.Sample())
		return c.Unary(op, func(x interp.Value) interp.Value { return interp.Box(int64(x.Float64() * scale)) })
	})
	interp.Define(r, func(c *interp.Compiler, op *PlayOp) interp.Step {
		scale := scaleOf(op.Sample())
		return c.Unary(op, func(x interp.Value) interp.Value {
			parts, _ := interp.Unbox[int64](x)
			return interp.Float64(float64(parts) / scale)
		})
	})
	interp.Define(r, func(c *interp.Compiler, op *EchoOp) interp.Step {
		input, result, body, times := c.Slot(op.Input()), c.Slot(op.Result()), c.Region(op.Body()), op.Times()
		return func(f *interp.Frame) {
			signal := f.Get(input)
			for range times {
				f.Set(body.Args[0], signal)
				signal = f.Get(body.Run(f)[0])
			}
			f.Set(result, signal)
		}
	})
}}

func scaleOf(sample *mlir.Value) float64 { return float64(sample.Type().(*SampleType).Scale()) }
