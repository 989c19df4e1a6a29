package eval

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func isDeclaration(op *llvm.GlobalOp) bool {
	return op.Value() == nil && op.Initializer().Empty() && (op.Linkage() == llvm.LinkageExternal || op.Linkage() == llvm.LinkageExternWeak)
}

func global(c *interp.Compiler, op *llvm.GlobalOp) interp.Global {
	if isDeclaration(op) {
		c.Failf(interp.Unsupported, "is defined elsewhere, so the interpreter cannot use it")
	}
	codec := c.Codec(op.GlobalType())
	return interp.Global{
		Size: codec.Stride, Align: max(mlir.IntValue(op.Op().Prop("alignment")), codec.Align), ReadOnly: op.Constant(),
		PointerWidth: c.Width(llvm.NewPtrType(op.Op().Context(), op.AddrSpace())),
		Init: func(f *interp.Frame, address interp.Value) {
			if value := op.Value(); value != nil {
				codec.Store(f, address, f.Constant(value, op.GlobalType()))
			} else if !op.Initializer().Empty() {
				codec.Store(f, address, f.Evaluate(op.Initializer())[0])
			}
		},
	}
}

func addressOf(c *interp.Compiler, op *mlir.Op) interp.Step {
	name := mlir.StringValue(op.PropAt(0))
	symbol := c.Symbol(name)
	if alias, ok := mlir.As[*llvm.AliasOp](symbol); ok {
		target, result := c.Region(alias.Initializer()), []interp.Slot{c.Slot(op.Result(0))}
		return func(f *interp.Frame) { f.Move(result, target.Run(f)) }
	}
	if address, ok := linkedAddress(c, name, symbol); ok {
		return c.Fix(op.Result(0), address)
	}
	return c.Fix(op.Result(0), c.Address(symbol))
}

// linkedAddress does a linker's work: a library may define a global, and a weak symbol that nothing defines is null.
func linkedAddress(c *interp.Compiler, name string, symbol *mlir.Op) (address interp.Value, ok bool) {
	if fn, ok := mlir.As[*llvm.FuncOp](symbol); ok {
		return interp.Value{}, fn.Linkage() == llvm.LinkageExternWeak && !c.Machine().HasExternal(name)
	}
	variable, ok := mlir.As[*llvm.GlobalOp](symbol)
	if !ok || !isDeclaration(variable) {
		return interp.Value{}, false
	}
	address, ok = c.LibraryVariable(name, variable.GlobalType())
	return address, ok || variable.Linkage() == llvm.LinkageExternWeak
}

// byPriority returns the functions of a list, those of the lowest priority first.
func byPriority(f *interp.Frame, op mlir.OpLike, functions, priorities *mlir.ArrayAttr) (sorted []*interp.Function) {
	order := make([]int, functions.Len())
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Compare(mlir.IntValue(priorities.At(i)), mlir.IntValue(priorities.At(j)))
	})
	for _, i := range order {
		sorted = append(sorted, f.Callee(f.Constant(functions.At(i), llvm.Ptr(op.Op().Context()))))
	}
	return sorted
}

func constructors(f *interp.Frame, op *llvm.GlobalCtorsOp) {
	for _, fn := range byPriority(f, op, op.Ctors(), op.Priorities()) {
		f.Call(fn)
	}
}

func destructors(f *interp.Frame, op *llvm.GlobalDtorsOp) {
	f.AfterExitHandlers(func(f *interp.Frame) {
		for _, fn := range slices.Backward(byPriority(f, op, op.Dtors(), op.Priorities())) {
			f.Call(fn)
		}
	})
}
