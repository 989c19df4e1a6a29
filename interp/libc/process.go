package libc

import (
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

var processFunctions = map[string]function{
	"exit":         {1, exit},
	"_Exit":        {1, exitAtOnce},
	"_exit":        {1, exitAtOnce},
	"atexit":       {1, func(c call) interp.Value { return atExit(c) }},
	"__cxa_atexit": {2, func(c call) interp.Value { return atExit(c, c.args[1]) }},
	"abort": {0, func(c call) interp.Value {
		c.Failf(interp.Aborted, "calls abort")
		return interp.Value{}
	}},
	"__assert_fail": {3, func(c call) interp.Value {
		c.Failf(interp.Aborted, "reports that the assertion %q failed at %s:%d", c.text(0), c.text(1), c.args[2].Bits())
		return interp.Value{}
	}},
	"__errno_location": {0, call.errno},
}

func exit(c call) interp.Value {
	c.Exit(int(c.args[0].Int(32)))
	return interp.Value{}
}

func exitAtOnce(c call) interp.Value {
	c.ExitAtOnce(int(c.args[0].Int(32)))
	return interp.Value{}
}

func atExit(c call, args ...interp.Value) interp.Value {
	handler := c.Callee(c.args[0])
	// A handler that never runs would otherwise take memory beyond the machine's limit.
	c.Allocate(interp.Request{Storage: interp.Static})
	c.AtExit(func(f *interp.Frame) { f.Call(handler, args...) })
	return interp.Value{}
}

// The values of errno, as on Linux.
const (
	invalidArgument = 22
	domainError     = 33
	rangeError      = 34
	illegalSequence = 84
)

func (c call) errno() interp.Value   { return c.LibraryMemory("errno", 4) }
func (c call) setErrno(number int64) { c.storeInt(c.errno(), number) }

// A stream's variable points to itself, which stands for its FILE.
func stream(f *interp.Frame, name string) interp.Value { return f.LibraryMemory(name, 8) }

func defineVariables(library interp.Library) {
	library.DefineVariable("signgam", func(f *interp.Frame, _ mlir.Type) interp.Value { return f.LibraryMemory("signgam", 4) })
	library.DefineVariable("__dso_handle", func(f *interp.Frame, _ mlir.Type) interp.Value { return f.LibraryMemory("__dso_handle", 8) })
	for _, name := range []string{"stdout", "stderr"} {
		library.DefineVariable(name, func(f *interp.Frame, t mlir.Type) interp.Value {
			self := stream(f, name)
			f.Codec(t).Store(f, self, self)
			return self
		})
	}
}
