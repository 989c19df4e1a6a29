package stablehlotolinalg

import (
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func tupleElement(c *interp.Compiler, op *stablehlo.GetTupleElementOp) interp.Step {
	whole, result, i := c.Slot(op.Operand()), c.Slot(op.Result()), int(op.Index())
	return func(f *interp.Frame) { f.Set(result, f.Get(whole).Elem(i)) }
}

// tuple serves for tokens too, whose contents nothing asks for.
func tuple(c *interp.Compiler, op *mlir.Op) interp.Step {
	elems, result := c.Slots(op.Operands()), c.Slot(op.Result(0))
	return func(f *interp.Frame) { f.Set(result, interp.Aggregate(mapped(elems, f.Get)...)) }
}

// byLowering runs what an op lowers to. It builds that in a module of its own, so the program stays as it is.
func byLowering(c *interp.Compiler, op *mlir.Op) interp.Step {
	for inner := range op.Walk() {
		if !isOurs(inner) || isPlumbing(inner.Def()) {
			continue
		}
		if why := obstacle(inner); why != "" && inner == op {
			c.Failf(interp.Unsupported, "cannot be lowered or run: %s", why)
		} else if why != "" {
			c.Failf(interp.Unsupported, "holds '%s', which cannot be lowered or run: %s", inner.Name(), why)
		}
	}
	b := mlir.NewBuilder(op.Context())
	b.Loc = op.Loc()
	b.Point = mlir.AtEnd(mlir.NewModule(b).Body())
	holder := funcs.Func(b, "", b.Context().FunctionType(nil, nil)).Op()
	block := b.AddBlock(holder.Region(0))

	var inputs []interp.Slot
	l, args := newLowering(b.At(mlir.AtEnd(block)), holder), map[*mlir.Value]*mlir.Value{}
	l.outer = func(v *mlir.Value) *mlir.Value {
		if args[v] == nil {
			args[v], inputs = block.AddArg(v.Type(), v.Loc()), append(inputs, c.Slot(v))
		}
		return args[v]
	}
	funcs.Return(l, l.lower(op))

	body, results := c.Region(holder.Region(0)), c.Slots(op.Results())
	return func(f *interp.Frame) {
		for i, input := range inputs {
			f.Set(body.Args[i], f.Get(input))
		}
		for i, slot := range body.Run(f) {
			f.Set(results[i], f.Get(slot))
		}
	}
}
