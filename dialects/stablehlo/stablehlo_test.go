package stablehlo_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/mlirtest"
)

func TestDefinitions(t *testing.T) {
	mlirtest.CheckDialect(t, stablehlo.Dialect)
}
