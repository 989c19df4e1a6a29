package autodiff

import "github.com/gomlir/gomlir/mlir"

// An Unwrapper is a [Target] that inlines the small functions across which a trick on the bits of floats may be spread.
type Unwrapper interface {
	// InlineWrappers changes a private copy of a function. It keeps the calls that have a rule.
	InlineWrappers(fn *mlir.Op, hasRule func(call mlir.Call, name string) bool)
}

func (p *program) inlineWrappers(f *function) {
	if target, ok := f.target.(Unwrapper); ok {
		target.InlineWrappers(f.op, func(call mlir.Call, name string) bool {
			return p.Calls[name] != nil || f.target.Callee(call, name) != nil
		})
	}
}
