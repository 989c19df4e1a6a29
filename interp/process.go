package interp

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A process is what a C program has beside its own functions and globals.
type process struct {
	libraryMemory map[string]Value
	atExit        []func(*Frame)
}

// LibraryMemory returns the memory that a library keeps under a name, such as C's errno. It starts
// as zeros, lives as long as the machine, and has an address that fits in 32 bits.
func (f *Frame) LibraryMemory(name string, size int64) Value {
	p := &f.machine.memory.process
	address, known := p.libraryMemory[name]
	if !known {
		if p.libraryMemory == nil {
			p.libraryMemory = map[string]Value{}
		}
		address = f.Allocate(Request{Storage: Static, Size: size, PointerWidth: 32})
		address.Allocation().Op, p.libraryMemory[name] = nil, address
	}
	return address
}

// variableKey keeps the variables of a library apart from its functions.
func variableKey(name string) string { return "&" + name }

// DefineVariable makes the library stand for a global that a module declares but does not define.
// Address returns its place, which is usually [Frame.LibraryMemory], for a declaration of the type t.
func (l Library) DefineVariable(name string, address func(f *Frame, t mlir.Type) Value) {
	l[variableKey(name)] = func(f *Frame, _ mlir.Function, args []Value) []Value {
		t, ok := Unbox[mlir.Type](append(args, Value{})[0])
		if !ok {
			f.Failf(Undefined, "calls a variable of the library")
		}
		return []Value{address(f, t)}
	}
}

// LibraryVariable returns the address of a global of the type t that a library defines, if one does.
func (c *Compiler) LibraryVariable(name string, t mlir.Type) (Value, bool) {
	address := c.Machine().externals[variableKey(name)]
	if address == nil {
		return Value{}, false
	}
	return address(&c.frame, nil, []Value{Box(t)})[0], true
}

// HasExternal reports whether a library has a function of that name, or one was registered.
func (m *Machine) HasExternal(name string) bool { return m.externals[name] != nil }

// AtExit adds to what [Frame.Exit] runs, which is also run when a call of main from Go returns. The last is run first.
func (f *Frame) AtExit(run func(*Frame)) {
	p := &f.machine.memory.process
	p.atExit = append(p.atExit, run)
}

// AfterExitHandlers is [Frame.AtExit] for what must run after all the rest, as a module's destructors do.
func (f *Frame) AfterExitHandlers(run func(*Frame)) {
	p := &f.machine.memory.process
	p.atExit = slices.Insert(p.atExit, 0, run)
}

func (f *Frame) runExitHandlers() {
	for p := &f.machine.memory.process; len(p.atExit) > 0; {
		last := len(p.atExit) - 1
		run := p.atExit[last]
		p.atExit = p.atExit[:last]
		run(f)
	}
}

// Exit runs what was given to [Frame.AtExit], and then stops the run as the program asked. It does not return.
func (f *Frame) Exit(status int) {
	f.runExitHandlers()
	f.ExitAtOnce(status)
}

// ExitAtOnce is [Frame.Exit] without the handlers.
func (f *Frame) ExitAtOnce(status int) {
	panic(stop{&Error{Exited, status, f.errorf("exits with status %d", status)}})
}
