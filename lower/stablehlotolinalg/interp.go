package stablehlotolinalg

import (
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/lists"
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
	return func(f *interp.Frame) { f.Set(result, interp.Aggregate(lists.Map(elems, f.Get)...)) }
}

// byLowering runs what an op lowers to. It builds that in a module of its own, so the program stays as it is.
func byLowering(c *interp.Compiler, op *mlir.Op) interp.Step {
	if why := obstacle(op); why != "" {
		c.Failf(interp.Unsupported, "cannot be lowered or run: %s", why)
	}
	b := mlir.NewBuilder(op.Context())
	b.Loc = op.Loc()
	b.Point = mlir.AtEnd(mlir.NewModule(b).Body())
	holder := funcs.Func(b, "", b.Context().FunctionType(nil, nil)).Op()
	block := b.AddBlock(holder.Region(0))

	var inputs []interp.Slot
	var params []*mlir.Value
	l, args := newLowering(b.At(mlir.AtEnd(block))), map[*mlir.Value]*mlir.Value{}
	l.outer = func(v *mlir.Value) *mlir.Value {
		if args[v] == nil {
			args[v] = block.AddArg(v.Type(), v.Loc())
			inputs, params = append(inputs, c.Slot(v)), append(params, args[v])
		}
		return args[v]
	}
	var draws *mlir.Value
	l.draws = func(*mlir.Op) *mlir.Value {
		draws = block.AddArg(mlir.I64, op.Loc())
		return draws
	}
	funcs.Return(l, l.lower(op))

	body, results := c.Region(holder.Region(0)), c.Slots(op.Results())
	return func(f *interp.Frame) {
		for i, input := range inputs {
			f.Set(body.Args[params[i].Index()], f.Get(input))
		}
		if draws != nil {
			f.Set(body.Args[draws.Index()], nextDraw(f))
		}
		for i, slot := range body.Run(f) {
			f.Set(results[i], f.Get(slot))
		}
	}
}

// nextDraw is countDraws for the interpreter, which keeps the count with the machine.
func nextDraw(f *interp.Frame) interp.Value {
	cell, number := f.LibraryMemory(stablehlo.RngDef.Name, 8), f.Codec(mlir.I64)
	draws := number.Load(f, cell)
	number.Store(f, cell, interp.Bits(draws.Bits()+1))
	return draws
}
