package eval

import (
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func defineCalls(r *mlir.Registry) {
	interp.Define(r, enterFunction)
	interp.Define(r, call, llvm.CallDef)
	interp.Define(r, invoke, llvm.InvokeDef)
	interp.DefineStartup(r, constructors)
	interp.DefineStartup(r, destructors)
	interp.Define(r, numeric.Nothing, llvm.DbgDeclareDef, llvm.DbgValueDef, llvm.DbgLabelDef, llvm.VarAnnotationDef,
		llvm.VAEndDef, llvm.BlockTagDef)
	interp.Define(r, numeric.Same, llvm.ExpectDef, llvm.ExpectWithProbabilityDef, llvm.SSACopyDef, llvm.AnnotationDef, llvm.PtrAnnotationDef)
	interp.Define(r, trap, llvm.TrapDef, llvm.DebugTrapDef, llvm.UBSanTrapDef)
	numeric.Table{
		llvm.BrDef: numeric.Br, llvm.CondBrDef: numeric.CondBr, llvm.SwitchDef: numeric.Switch, llvm.UnreachableDef: numeric.Unreachable,
		llvm.AssumeDef: assume, llvm.VAStartDef: vaStart, llvm.VACopyDef: vaCopy, llvm.VAArgDef: vaArg,
		llvm.IsConstantDef: func(c *interp.Compiler, op *mlir.Op) interp.Step { return c.Fix(op.Result(0), interp.Bool(false)) },
	}.Define(r)
}

func byValType(op mlir.OpLike, i int) mlir.Type {
	return mlir.TypeOfAttr(mlir.ArgAttrs(op, i).Get("llvm.byval"))
}

// enterFunction gives the function its own copy of each argument that is passed by value.
func enterFunction(c *interp.Compiler, op *llvm.FuncOp) interp.Step {
	var slots []interp.Slot
	var requests []interp.Request
	for i, arg := range op.Body().Args() {
		if t := byValType(op, i); t != nil {
			align := max(c.Codec(t).Align, mlir.IntValue(mlir.ArgAttrs(op, i).Get("llvm.align")))
			slots = append(slots, c.Slot(arg))
			requests = append(requests,
				interp.Request{Storage: interp.Stack, Size: c.Codec(t).Stride, Align: align, PointerWidth: c.Width(arg.Type())})
		}
	}
	if slots == nil {
		return nil
	}
	return func(f *interp.Frame) {
		for i, slot := range slots {
			own := f.Allocate(requests[i])
			f.Copy(own, f.Get(slot), requests[i].Size)
			f.Set(slot, own)
		}
	}
}

func call(c *interp.Compiler, op mlir.Call) interp.Step {
	if op.Op().Prop("var_callee_type") != nil {
		return variadicCall(c, op)
	}
	if ref, direct := op.CallTarget().(*mlir.SymbolRefAttr); direct {
		if alias, ok := mlir.As[*llvm.AliasOp](c.Symbol(ref.Root())); ok {
			return callThrough(c, op, c.Region(alias.Initializer()))
		}
	}
	return c.Call(op, nil)
}

func callThrough(c *interp.Compiler, op mlir.Call, alias *interp.Region) interp.Step {
	args, results := c.Slots(op.CallArgs()), c.Slots(op.Op().Results())
	return func(f *interp.Frame) {
		callee := f.Callee(f.Get(alias.Run(f)[0]))
		if params, returned := callee.Op().Signature(); !mlir.HaveTypes(op.CallArgs(), params) || !mlir.HaveTypes(op.Op().Results(), returned) {
			f.Failf(interp.Undefined, "calls an alias of a function of another type")
		}
		f.Scatter(results, f.Call(callee, f.Gather(args)...))
	}
}

// invoke always goes on normally, since nothing can throw.
func invoke(c *interp.Compiler, op mlir.Call) interp.Step {
	run, normal := call(c, op), c.Edge(op, 0)
	return func(f *interp.Frame) {
		run(f)
		f.Jump(normal)
	}
}

func trap(*interp.Compiler, *mlir.Op) interp.Step {
	return func(f *interp.Frame) { f.Failf(interp.Aborted, "was reached") }
}

func assume(c *interp.Compiler, op *mlir.Op) interp.Step {
	condition := c.Slot(op.Operand(0))
	return func(f *interp.Frame) {
		if f.Decide(condition).Bits() == 0 {
			f.Failf(interp.Undefined, "assumes what is false")
		}
	}
}
