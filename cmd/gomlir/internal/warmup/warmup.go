// Package warmup builds the grammar of formats, which nearly every run needs, on a second core while the dialects
// are initialized. Go initializes packages in the order of their paths, as far as their imports allow, so this one
// comes before the dialects.
package warmup

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/cmd/gomlir/internal/earlyheap"
	"github.com/gomlir/gomlir/mlir"
)

func init() {
	go func() {
		earlyheap.GrowStack()
		_ = asm.Check(mlir.ModuleDef)
	}()
}
