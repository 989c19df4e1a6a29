// Package interp runs IR, and reports undefined behaviour where it happens.
//
// A [Machine] holds a module's memory, and calls its functions with Go numbers and slices:
//
//	m := interp.New(module, libc.Library())
//	results, err := m.Call("dot", []float64{1, 2}, []float64{3, 4})
//
// The package knows no dialect. An op runs by the semantics that [Define] attached to it, as the
// packages dialects/*/eval do. Constants, calls and terminators that return need none.
//
// Each function is prepared once: a [Compiler] gives each value a [Slot] in a [Frame], and each op
// becomes a [Step] that reads and writes slots.
package interp
