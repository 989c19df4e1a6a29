package mlirtest_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

func Example() {
	// The body of a test in a dialect's package.
	_ = func(t *testing.T) {
		mlirtest.CheckDialect(t, toy.Dialect)
		mlirtest.RunFiles(t, tool.New("toy-opt", toy.Dialect, funcs.Dialect), "testdata/*.mlir")
	}
}
