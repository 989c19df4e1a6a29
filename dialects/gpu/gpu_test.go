package gpu_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/internal/parity"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

var opt = tool.New("gomlir", gpu.Dialect, funcs.Dialect)

func TestExamples(t *testing.T) {
	mlirtest.Checker{Upstream: true, Plugins: mlir.Plugins{mlir.AllowUnregistered}}.Check(t, gpu.Dialect)
}

func TestSyntaxAsUpstream(t *testing.T) {
	parity.SameFile(t, opt, "testdata/syntax.mlir", "--allow-unregistered-dialect")
}

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }
