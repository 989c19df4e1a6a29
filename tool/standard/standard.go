// Package standard lists every dialect, pass and command that gomlir has, for a program to extend:
//
//	func main() { standard.Opt("toy-opt", toy.Dialect).Main() }
package standard

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
)

// New returns the gomlir command under the given name, with further dialects, extensions and [tool.Passes].
func New(name string, plugins ...mlir.Plugin) *tool.Tool {
	t := tool.New(name, Plugins(), mlir.Plugins(plugins))
	t.Commands = slices.Insert(t.Commands, 1, commands()...) // after opt
	return t
}

// Opt is like [New], but the tool runs opt unless it is given another command, so it is used as mlir-opt is.
func Opt(name string, plugins ...mlir.Plugin) *tool.Tool {
	t := New(name, plugins...)
	t.Default = "opt"
	return t
}
