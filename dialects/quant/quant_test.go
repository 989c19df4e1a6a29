package quant_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
)

func TestDefinitions(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, quant.Dialect) }

func TestTypesReadBack(t *testing.T) {
	for _, text := range []string{
		"!quant.uniform<u8:f32:1, {2.000000e+02:120,9.000000e-01}>", "!quant.any<i8<-8:7>>",
		"!quant.uniform<u4:bf16:{0:1, 1:2}, {{1.000000e+00:1, 2.000000e+00}, {3.000000e+00, 4.000000e+00:-2}}>",
	} {
		if got, err := asm.ParseType(mlir.NewContext(quant.Dialect), text); assert.NoError(t, err) {
			assert.Equal(t, text, got.String())
		}
	}
}

func TestBadTypesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"<i64:f32, 1.0>": "up to 32 bits", "<i8:f32, -1.0>": "positive and finite", "<i8<0:200>:f32, 1.0>": "within -128:127",
		"<i8:f32:0, 1.0>": "each index of one axis", "<i8:f32:0, {}>": "needs a scale", "<i8:f32:{0:1}, {{1.0}, 2.0}>": "another shape",
		"<i8:i8, 1.0>": "float", "<i8:f32:-1, {1.0}>": "axes from 0 on",
	} {
		_, err := asm.ParseType(mlir.NewContext(quant.Dialect), "!quant.uniform"+text)
		assert.ErrorContains(t, err, want, text)
	}
}

func Example() {
	t, err := asm.ParseType(mlir.NewContext(quant.Dialect), "!quant.uniform<u8:f32, 0.5:3>")
	if err != nil {
		panic(err)
	}
	fmt.Println(t.(*quant.UniformType).StorageMax(), t.(*quant.UniformType).ZeroPoints())
	// Output: 255 [3]
}
