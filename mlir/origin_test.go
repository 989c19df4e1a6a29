package mlir_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

func thisLine() string {
	_, file, line, _ := runtime.Caller(1)
	return fmt.Sprintf("%s:%d:1: ", file, line)
}

func TestMistakeOfABuilderIsReportedAtItsLineOfGo(t *testing.T) {
	b := mlir.NewBuilder(mlir.NewContext(arith.Dialect, funcs.Dialect))
	var sum *mlir.Value
	var line string
	fn := funcs.Define(b, "f", []mlir.Type{mlir.I32, mlir.F32}, func(b *mlir.Builder, args []*mlir.Value) []*mlir.Value {
		sum, line = arith.AddI(b, args[0], args[1]), thisLine()
		return nil
	})
	require.ErrorContains(t, verify.Op(fn), line+"error: 'arith.addi' op")
	require.ErrorContains(t, verify.Op(b.Clone(fn.Op(), nil)), line, "a clone has the same origin")

	assert.Equal(t, mlir.Location{}, sum.Loc())
	assert.Equal(t, mlir.Location{}, sum.Op().Loc())
	assert.NotContains(t, asm.PrintOptions{Locations: true}.String(fn), ".go")

	sum.Op().SetLoc(b.Context().FileLoc("f.toy", 3, 4))
	require.ErrorContains(t, verify.Op(fn), "f.toy:3:4: error: ")
}

func TestOriginIsAboveTheHelpersOfADialect(t *testing.T) {
	b := mlir.NewBuilder(mlir.NewContext(funcs.Dialect))
	fn, line := funcs.Define(b, "f", nil, func(*mlir.Builder, []*mlir.Value) []*mlir.Value { return nil }), thisLine()
	require.ErrorContains(t, fn.Body().Entry().Last().Errorf("is here"), line)
}

func TestParsedOpWithoutALocationHasNoOrigin(t *testing.T) {
	module, err := asm.Parse(mlir.NewContext(), "in.mlir", "module {} loc(unknown)")
	require.NoError(t, err)
	assert.Equal(t, mlir.Location{}, module.Op().Origin())
}
