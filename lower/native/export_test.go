package native

import (
	"context"

	"github.com/gomlir/gomlir/mlir"
)

// Check returns the error that [Build] would give before it calls the compiler.
func Check(ctx context.Context, module *mlir.Op, name string) error {
	program, err := newProgram(module, []string{name})
	if err == nil {
		_, err = program.source(ctx)
	}
	return err
}
