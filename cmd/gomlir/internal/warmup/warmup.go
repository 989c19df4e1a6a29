// Package warmup has a second core build the grammar of formats, which nearly every run needs, while the
// first initializes the dialects. Go initializes packages in the order of their paths, as far as their
// imports allow, so this one comes before those.
package warmup

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

func init() {
	go func() { _ = asm.Check(mlir.ModuleDef) }()
}
