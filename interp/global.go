package interp

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A Global describes the memory that a symbol stands for.
type Global struct {
	Size, Align int64
	// PointerWidth is the number of bits in the global's address. Zero means 64.
	PointerWidth int
	// ReadOnly makes it an error to write the global once Init has run.
	ReadOnly bool
	// Init, unless it is nil, fills in the memory, which starts as zeros.
	Init func(f *Frame, address Value)
}

type globalSemantics func(c *Compiler, op *mlir.Op) Global

// DefineGlobal makes the symbols of the view T stand for memory, which is set up when [Compiler.Address] first asks for it.
// Prepare must leave whatever may need the global's own address to Init, which can use [Frame.Evaluate].
func DefineGlobal[T mlir.View](r *mlir.Registry, prepare func(c *Compiler, op T) Global) {
	var none T
	mlir.Attach(r, none.Def(), globalSemantics(func(c *Compiler, op *mlir.Op) Global {
		view, _ := mlir.As[T](op)
		return prepare(c, view)
	}))
}

// Address returns the pointer to a function or a global.
func (c *Compiler) Address(symbol *mlir.Op) Value { return c.frame.address(symbol) }

// Address returns the pointer to a function or a global.
func (f *Frame) Address(symbol *mlir.Op) Value {
	address := f.address(symbol)
	f.initializeGlobals()
	return address
}

func (f *Frame) address(symbol *mlir.Op) Value {
	m := f.machine
	address, known := m.addresses[symbol]
	if known {
		return address
	}
	if fn, ok := mlir.As[mlir.Function](symbol); ok {
		address = f.Allocate(Request{Storage: Static, PointerWidth: 32})
		address.Allocation().function = m.function(fn)
	} else {
		address = f.allocateGlobal(symbol)
	}
	address.Allocation().Op, m.addresses[symbol] = symbol, address
	return address
}

func (f *Frame) allocateGlobal(symbol *mlir.Op) Value {
	prepare, ok := mlir.Attached[globalSemantics](symbol.Info())
	if !ok {
		f.Failf(Unsupported, "needs the address of a '%s', which has no semantics for the interpreter", symbol.Name())
	}
	c := newCompiler(f.machine, symbol)
	global := prepare(c, symbol)
	address := c.frame.Allocate(Request{Storage: Static, Size: global.Size, Align: global.Align, PointerWidth: global.PointerWidth})
	f.machine.uninitialized = append(f.machine.uninitialized, func(caller *Frame) {
		if global.Init != nil {
			frame := caller.push(c.code)
			global.Init(frame, address)
			caller.pop(frame)
		}
		address.Allocation().readOnly = global.ReadOnly
	})
	return address
}

// initializeGlobals works through a list, as globals may refer to each other in long chains.
func (f *Frame) initializeGlobals() {
	for m := f.machine; len(m.uninitialized) > 0; {
		initialize := m.uninitialized[0]
		m.uninitialized = m.uninitialized[1:]
		initialize(f)
	}
}

// Evaluate prepares and runs a region that has no arguments and uses no value from outside, such as
// a global's initializer, and returns the operands of its terminator. It may take the addresses of globals, but not read them.
func (f *Frame) Evaluate(region *mlir.Region) []Value {
	c := newCompiler(f.machine, region.Parent())
	body := c.Region(region)
	frame := f.push(c.code)
	frame.caller = f.caller
	results := slices.Clone(frame.Gather(body.Run(frame)))
	f.pop(frame)
	return results
}

type startup func(f *Frame, op *mlir.Op)

// DefineStartup makes ops of the view T that stand in the module do something before the first call from Go.
func DefineStartup[T mlir.View](r *mlir.Registry, run func(f *Frame, op T)) {
	var none T
	mlir.Attach(r, none.Def(), startup(func(f *Frame, op *mlir.Op) {
		view, _ := mlir.As[T](op)
		run(f, view)
	}))
}

func (f *Frame) start() {
	if f.machine.started {
		return
	}
	f.machine.started = true
	for _, region := range f.machine.root.Regions() {
		for op := range region.Ops() {
			if run, ok := mlir.Attached[startup](op.Info()); ok {
				run(f, op)
			}
		}
	}
}
