package tensor_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

var opt = tool.New("gomlir", tensor.Dialect, funcs.Dialect, scf.Dialect)

func TestExamples(t *testing.T) {
	mlirtest.Checker{Plugins: mlir.Plugins{scf.Dialect}, Upstream: true}.Check(t, tensor.Dialect)
}

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }

func TestFilesAsUpstream(t *testing.T) {
	oracle.SameFile(t, opt, "testdata/canonicalize.mlir", "--canonicalize")
}
