package gpu_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

var opt = tool.New("gomlir", gpu.Dialect, funcs.Dialect, memref.Dialect)

func TestExamples(t *testing.T) {
	mlirtest.Checker{Upstream: true, Plugins: mlir.Plugins{mlir.AllowUnregistered}}.Check(t, gpu.Dialect)
}

func TestAsUpstream(t *testing.T) {
	oracle.SameFile(t, opt, "testdata/syntax.mlir", "--allow-unregistered-dialect")
	oracle.SameFile(t, opt, "testdata/canonicalize.mlir", "--canonicalize")
}

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/*.mlir") }

func TestTables(t *testing.T) {
	for _, name := range []string{"verify", "print", "simplify"} {
		t.Run(name, func(t *testing.T) {
			oracle.Table(t, "testdata/"+name+".txt", gpu.Dialect, memref.Dialect, rocdl.Dialect)
		})
	}
}
