package main

import (
	"testing"

	"github.com/gomlir/gomlir/mlirtest"
)

func TestFiles(t *testing.T) {
	mlirtest.RunFiles(t, newTool(), "../../testdata/*.mlir")
}
