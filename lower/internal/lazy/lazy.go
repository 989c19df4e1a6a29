// Package lazy makes the plugin and the pass of a lowering to LLVM from a table of patterns that is built
// only when it is used. Together, such tables would add a twentieth to the time that a short run takes.
package lazy

import (
	"cmp"
	"sync"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Extend is [tollvm.Extend] for a table.
func Extend(dialect *mlir.Dialect, table func() []*convert.Pattern) mlir.Plugin {
	return mlir.Plugins{
		llvm.Dialect, &mlir.Extension{Dialect: dialect, Attach: func(r *mlir.Registry) { convert.Define(r, tollvm.Goal, table()...) }},
	}
}

// Pass returns a pass that applies only the patterns of a table, and has the option [tollvm.IndexWidth].
func Pass(name, doc string, table func() []*convert.Pattern) *pass.Pass {
	patterns := sync.OnceValue(table)
	return &pass.Pass{Name: name, Doc: doc, Options: pass.Options{tollvm.IndexWidth}, Run: func(r *pass.Run) error {
		types := tollvm.NewTypes(r.Op)
		types.IndexWidth = cmp.Or(tollvm.IndexWidth.Get(r), types.IndexWidth)
		return types.Run(r, patterns()...)
	}}
}
