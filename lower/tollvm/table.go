package tollvm

import (
	"cmp"
	"sync"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// ExtendLazily is [Extend] for a table of patterns that is built only when it is used. Together, the
// built-in tables would add a twentieth to the time that a short run takes.
func ExtendLazily(dialect *mlir.Dialect, table func() []*convert.Pattern) mlir.Plugin {
	define := func(r *mlir.Registry) { convert.Define(r, Goal, table()...) }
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
