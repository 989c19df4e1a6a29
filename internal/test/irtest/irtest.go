// Package irtest lets tests read IR from text and point at places in it, and writes random and spoilt texts for them.
package irtest

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// IR is a parsed module.
type IR struct {
	Root *mlir.Op
}

// Parse reads a module, in which unregistered ops are allowed. It panics on an error.
func Parse(text string, plugins ...mlir.Plugin) IR {
	root, err := asm.Parse(mlir.NewContext(mlir.AllowUnregistered, mlir.Plugins(plugins)), "test.mlir", text)
	if err != nil {
		panic(err)
	}
	return IR{root}
}

// Op returns the op that has the attribute {t.name}.
func (ir IR) Op(name string) *mlir.Op {
	for op := range ir.Root.Walk() {
		if op.Attr("t."+name) != nil {
			return op
		}
	}
	panic("no op has the attribute t." + name)
}

// Value returns the first result of [IR.Op].
func (ir IR) Value(name string) *mlir.Value { return ir.Op(name).Result(0) }
