package lowering_test

import (
	"testing"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestRefusals(t *testing.T) {
	mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/refused*.mlir")
}

func TestAsUpstream(t *testing.T) {
	oracle.SameFile(t, standard.New("gomlir"), "testdata/ops.mlir", "--lower-affine")
}
