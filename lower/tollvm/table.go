package tollvm

import (
	"cmp"
	"sync"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// ExtendLocally is [Extend] for patterns that change nothing outside their function but through [Types], as [convert.DefineLocal] asks.
// If all of a context's are such, functions are converted in parallel. The table is built only when it is used.
func ExtendLocally(dialect *mlir.Dialect, table func() []*convert.Pattern) mlir.Plugin {
	define := func(r *mlir.Registry) { convert.DefineLocal(r, Goal, table()...) }
	return mlir.Plugins{llvm.Dialect, &mlir.Extension{Dialect: dialect, Attach: define}}
}

// NewPass returns a pass that applies only the patterns of a table, and has the option [IndexWidth].
func NewPass(name, doc string, table func() []*convert.Pattern) *pass.Pass {
	patterns := sync.OnceValue(table)
	return &pass.Pass{Name: name, Doc: doc, Options: pass.Options{IndexWidth}, Run: func(r *pass.Run) error {
		types := NewTypes(r.Op)
		types.IndexWidth = cmp.Or(IndexWidth.Get(r), types.IndexWidth)
		return types.Run(r, patterns()...)
	}}
}
