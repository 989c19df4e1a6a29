package mlirtest

import (
	"errors"
	"reflect"
	"testing"

	"github.com/gomlir/gomlir/internal/gen"
	"github.com/gomlir/gomlir/mlir"
)

// checkGenerated returns an error if the dialect's generated code no longer follows from its definitions.
func checkGenerated(t *testing.T, defs *mlir.Definitions) error {
	t.Helper()
	err := gen.Stale(t.Context(), ".", packageOf(defs))
	if errors.Is(err, gen.ErrNoPackages) {
		t.Log("the generated code is not checked:", err)
		return nil
	}
	return err
}

// packageOf returns the import path of a dialect's views. Without any, it is the package under test.
func packageOf(defs *mlir.Definitions) string {
	var view reflect.Type
	switch {
	case len(defs.Ops) > 0 && defs.Ops[0].View != nil:
		view = reflect.TypeOf(defs.Ops[0].View(nil))
	case len(defs.Types) > 0 && defs.Types[0].New != nil:
		view = reflect.TypeOf(defs.Types[0].New())
	case len(defs.Attrs) > 0 && defs.Attrs[0].New != nil:
		view = reflect.TypeOf(defs.Attrs[0].New())
	}
	if view == nil || view.Kind() != reflect.Pointer || view.Elem().PkgPath() == "main" {
		return "."
	}
	return view.Elem().PkgPath()
}
