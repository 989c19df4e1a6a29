package llvmtogo

import (
	"cmp"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

func defineControl(r *mlir.Registry) {
	togo.Define(r, function)
	togo.Define(r, call, llvm.CallDef)
	togo.Define(r, func(p *togo.Printer, op *mlir.Op) { p.Return(op.Operands()...) }, llvm.ReturnDef)
	togo.Define(r, func(p *togo.Printer, op *llvm.CondBrOp) { p.Branch(p.Value(op.Condition())) })
	togo.Define(r, branchOnValue)
	togo.Define(r, func(p *togo.Printer, _ *mlir.Op) { p.Linef(`panic("is reached")`) }, llvm.UnreachableDef)
	togo.Define(r, func(p *togo.Printer, _ *mlir.Op) { p.Linef("%s()", p.Support("cAbort")) },
		llvm.TrapDef, llvm.DebugTrapDef, llvm.UBSanTrapDef)
	togo.Define(r, vaStart)
	togo.Define(r, vaArg)
	togo.Define(r, func(p *togo.Printer, op *llvm.VACopyOp) {
		p.Linef("%s(%s, %s, %d)", p.Support("cMemmove"), op.DestList(), op.SrcList(), listSize)
	})
}

func branchOnValue(p *togo.Printer, op *llvm.SwitchOp) {
	var cases []togo.Expr
	for i := range op.CaseDestinations() {
		cases = append(cases, p.Constant(op.CaseValues().At(p.Context(), i), op.Value().Type())[0])
	}
	p.Switch(op.Value(), cases)
}

func byValType(op mlir.OpLike, i int) mlir.Type {
	return mlir.TypeOfAttr(mlir.ArgAttrs(op, i).Get("llvm.byval"))
}

type extraKey struct{}

func function(p *togo.Printer, op *llvm.FuncOp) {
	p.Function(op, op.FunctionType().Variadic(), func(extra togo.Expr) {
		p.Shared(extraKey{}, func() togo.Expr { return extra })
		for i, arg := range op.Args() {
			if t := byValType(op, i); t != nil {
				layout := layoutOf(p, t)
				align := max(layout.Align, mlir.IntValue(mlir.ArgAttrs(op, i).Get("llvm.align")))
				p.Linef("%s = %s(%s.reserve(%d, %d), %[1]s, %[4]d)", arg, p.Support("cMemmove"), frame(p), layout.Stride(), align)
			}
		}
	})
}

func call(p *togo.Printer, op *llvm.CallOp) {
	t, args, saved := op.CalleeType(), op.CallArgs(), togo.Expr{}
	passed := make([]togo.Expr, len(t.Inputs()))
	for i := range passed {
		passed[i] = p.Value(args[i])
	}
	if t.Variadic() {
		saved = effect(p, "%s.save()", frame(p))
		passed = append(passed, extraArguments(p, op, len(passed)))
	}
	p.LetAll(op.Op().Results(), "%s(%s)", callee(p, op), passed)
	if t.Variadic() {
		p.Linef("%s.restore(%s)", frame(p), saved)
	}
}

func callee(p *togo.Printer, op *llvm.CallOp) string {
	var address togo.Expr
	switch target := op.CallTarget().(type) {
	case *mlir.Value:
		address = p.Value(target)
	case *mlir.SymbolRefAttr:
		if mlir.Is[mlir.Function](p.Resolve(target)) {
			return p.Callee(op)
		}
		address = addressOfSymbol(p, p.Resolve(target))
	}
	t := op.CalleeType()
	return p.Sprintf("(*%s(%s)).(%s)", p.Support("functionAt"), address, p.Signature(t.Inputs(), t.Results(), t.Variadic()))
}

// Clang expands va_arg for its target, so a va_list must be laid out as there. This follows x86-64 System V, as the
// interpreter does, and says that the registers are used up, so that all arguments are in memory.
const (
	listSize      = 24
	areaOffset    = 8
	registersUsed = 176<<32 | 48
)

// slot returns the alignment and size of an argument in memory.
func slot(p *togo.Printer, t mlir.Type) (align, size int64) {
	layout := layoutOf(p, t)
	return max(layout.Align, 8), (layout.Stride() + 7) &^ 7
}

func extraArguments(p *togo.Printer, op *llvm.CallOp, named int) togo.Expr {
	var offsets []int64
	var end int64
	for i, arg := range op.CallArgs()[named:] {
		align, size := slot(p, cmp.Or(byValType(op, named+i), arg.Type()))
		offsets = append(offsets, (end+align-1)&-align)
		end = offsets[i] + size
	}
	area := effect(p, "%s.reserve(%d, 64)", frame(p), end)
	for i, arg := range op.CallArgs()[named:] {
		if t := byValType(op, named+i); t != nil {
			p.Linef("%s(%s, %s, %d)", p.Support("cMemmove"), after(p, area, offsets[i]), arg, layoutOf(p, t).Size())
		} else {
			store(p, arg.Type(), after(p, area, offsets[i]), p.Parts(arg))
		}
	}
	return area
}

func vaStart(p *togo.Printer, op *llvm.VAStartOp) {
	triple := mlir.StringValue(p.Module().Attr("llvm.target_triple"))
	if triple != "" && (!strings.HasPrefix(triple, "x86_64") || strings.Contains(triple, "windows")) {
		p.Failf("it needs the va_list of %s, and there is only that of x86-64 System V", triple)
	}
	if fn, ok := mlir.Enclosing[*llvm.FuncOp](op); !ok || !fn.FunctionType().Variadic() {
		p.Failf("its function is not variadic")
	}
	list, extra := p.Value(op.ArgList()), p.Shared(extraKey{}, func() togo.Expr { return p.Int(pointer(p), 0) })
	store(p, mlir.I64, list, []togo.Expr{p.Int(mlir.I64, registersUsed)})
	store(p, pointer(p), after(p, list, areaOffset), []togo.Expr{extra})
}

func vaArg(p *togo.Printer, op *llvm.VAArgOp) {
	align, size := slot(p, op.Res().Type())
	cursor := after(p, p.Value(op.Arg()), areaOffset)
	next := p.Apply(opcode.And, pointer(p), after(p, load(p, pointer(p), cursor)[0], align-1), p.Int(pointer(p), -align))
	p.Bind(op.Res(), load(p, op.Res().Type(), next)...)
	store(p, pointer(p), cursor, []togo.Expr{after(p, next, size)})
}
