package memreftollvm_test

import (
	"testing"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestAllocators(t *testing.T) {
	mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/allocators.mlir")
}

func TestScopeThatEndsItsBlock(t *testing.T) {
	mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/scope.mlir")
}

func TestAsUpstream(t *testing.T) {
	oracle.SameFile(t, standard.New("gomlir"), "testdata/ops.mlir", "--convert-to-llvm=allow-pattern-rollback=false")
}
