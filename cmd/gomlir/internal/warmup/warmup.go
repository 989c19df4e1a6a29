// Package warmup shortens the initializing of the dialects, and what follows it. Go initializes packages
// in the order of their paths, as far as their imports allow, so this one comes before the dialects.
package warmup

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

func init() {
	copyVariables()
	// A second core builds the grammar of formats, which nearly every run needs.
	go func() { _ = asm.Check(mlir.ModuleDef) }()
}
