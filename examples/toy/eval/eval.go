// Package eval lets the interpreter run the toy dialect.
package eval

import (
	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the semantics. Constants, toy.yield and ops with an opcode or an expansion need none.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: toy.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	interp.Define(r, square)
	interp.Define(r, start)
	interp.Define(r, next)
	interp.Define(r, read)
	interp.Define(r, repeat)
}

// Each function runs once for its op, and returns what runs each time.

func square(c *interp.Compiler, op *toy.SquareOp) interp.Step {
	if op.Input().Type() == mlir.F32 {
		return c.Unary(op, func(x interp.Value) interp.Value { return interp.Float32(x.Float32() * x.Float32()) })
	}
	return c.Unary(op, func(x interp.Value) interp.Value { return interp.Float64(x.Float64() * x.Float64()) })
}

// A counter is held as an i32.
func start(c *interp.Compiler, op *toy.StartOp) interp.Step {
	return c.Fix(op.Counter(), interp.Int(32, op.Counter().Type().(*toy.CounterType).Range().Low()))
}

func next(c *interp.Compiler, op *toy.NextOp) interp.Step {
	bounds := op.Counter().Type().(*toy.CounterType).Range()
	last, after := bounds.High(), bounds.Low()
	if op.Overflow() == toy.OverflowSaturate {
		after = last
	}
	return c.Unary(op, func(x interp.Value) interp.Value {
		if x.Int(32) == last {
			return interp.Int(32, after)
		}
		return interp.Int(32, x.Int(32)+1)
	})
}

func read(c *interp.Compiler, op *toy.ReadOp) interp.Step {
	return c.Unary(op, func(x interp.Value) interp.Value { return x })
}

func repeat(c *interp.Compiler, op *toy.RepeatOp) interp.Step {
	body, initial, result := c.Region(op.Body()), c.Slot(op.Initial()), c.Slot(op.Result())
	return func(f *interp.Frame) {
		v := f.Get(initial)
		for range op.Count() {
			f.Set(body.Args[0], v)
			v = f.Get(body.Run(f)[0])
		}
		f.Set(result, v)
	}
}
