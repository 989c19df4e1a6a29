package rules

import (
	"github.com/gomlir/gomlir/mlir"
)

// An Option adds to what [Parse] knows.
type Option struct{ apply func(*loader) }

// Predicate is the option that lets conditions call a Go function by name. Its arguments may be values, constants, types,
// attributes and computed numbers, which it gets as constants. It must not change the IR, and many goroutines may call it at once.
// It cannot take the place of a function that all rules have.
func Predicate(name string, holds func(args ...Binding) bool) Option {
	return Option{func(l *loader) { l.predicates[name] = holds }}
}

// ReadFile is the option that says how included files are read. The default is [os.ReadFile].
func ReadFile(read func(name string) ([]byte, error)) Option {
	return Option{func(l *loader) { l.read = read }}
}

// Plugin gives options to every [Parse] in a context, and so to the passes and commands of a tool that read rules.
func Plugin(options ...Option) mlir.Plugin {
	return &mlir.Extension{Dialect: mlir.Builtin, Attach: func(r *mlir.Registry) {
		for _, option := range options {
			mlir.Attach(r, mlir.Builtin, option)
		}
	}}
}

// predicateCall compiles the call of a Go function.
func (c *compiler) predicateCall(t *node, holds func(...Binding) bool) *Term {
	f := &function{result: boolKind, apply: func(s *state, data []datum) (datum, error) {
		args := make([]Binding, len(data))
		for i, d := range data {
			args[i] = Binding{Value: d.value, Attr: d.toProperty(s.ctx, mlir.AnyAttr)}
		}
		return truth(holds(args...)), nil
	}}
	call := &Term{Form: Call, Name: t.Name, kind: boolKind, function: f}
	for _, arg := range nodes(t.Args) {
		term := c.compute(arg, valueKind, numberKind, boolKind, typeKind)
		if term.kind == valueKind {
			f.reads = theProgram
		}
		call.Args = append(call.Args, term)
	}
	return call
}
