package autodiff_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

// onBits puts ops that compute %c from %a and %b, the bits of %x and %y, into those of [checkScalar].
func onBits(ops string) string {
	return `%a = arith.bitcast %x : f64 to i64
		%b = arith.bitcast %y : f64 to i64
		%sign = arith.constant 0x8000000000000000 : i64
		%rest = arith.constant 0x7FFFFFFFFFFFFFFF : i64
		%fraction = arith.constant 0xFFFFFFFFFFFFF : i64
		%unit = arith.constant 0x10000000000000 : i64
		%one = arith.constant 0x3FF0000000000000 : i64
		` + strings.ReplaceAll(ops+"; ", "; ", " : i64\n") + `
		%w = arith.bitcast %c : i64 to f64
		%r = arith.mulf %w, %x : f64`
}

func TestBitTricksInArith(t *testing.T) {
	t.Parallel()
	ctx := mlir.NewContext(standard.Plugins())
	for _, ops := range []string{
		"%c = arith.xori %a, %sign",
		"%c = arith.addi %b, %unit",
		"%s = arith.andi %b, %sign; %m = arith.andi %a, %rest; %c = arith.ori %s, %m",
		"%m = arith.andi %a, %fraction; %c = arith.ori %m, %one",
		"%m = arith.andi %a, %rest; %n = arith.andi %b, %rest; %c = arith.maxui %m, %n",
		"%m = arith.subi %a, %one; %c = arith.addi %m, %b",
	} {
		checkScalar(t, ctx, "func", "", onBits(ops), "f64")
		checkScalar(t, ctx, "func", "", onBits(ops), "f64", lower.ToLLVM)
	}
}

func TestBitsThatLoseTheirDerivativeInArith(t *testing.T) {
	t.Parallel()
	ctx := mlir.NewContext(standard.Plugins())
	for ops, message := range map[string]string{
		"%c = arith.divui %a, %unit": "'arith.divui' works on the bits of an active float",
		`%m = memref.alloca() : memref<i64>
		memref.store %a, %m[] : memref<i64>
		%l = memref.load %m[] : memref<i64>
		%c = arith.xori %l, %sign`: "'memref.store' writes the bits of an active float",
	} {
		fn := functionIn(t, ctx, "func.func @f(%x: f64, %y: f64) -> f64 {\n"+onBits(ops)+"\nreturn %r : f64\n}", "f", nil)
		for _, mode := range everyMode {
			_, err := autodiff.Differentiate(fn, autodiff.Request{Mode: mode})
			assert.ErrorContains(t, err, message)
		}
	}
}
