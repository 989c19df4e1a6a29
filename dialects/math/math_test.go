package math_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

var opt = tool.New("gomlir", math.Dialect, funcs.Dialect)

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }

// The C library rounds the other functions the wrong way now and then. Package apmath tests them.
func TestFoldAsUpstream(t *testing.T) {
	const floats irtest.Grammar = `
		@ = arith.constant «0.0|-0.0|1.0|0.5|-0.5|2.0|-3.0|8.0|1.0e-30» : @
		@ = math.«absf|cbrt|ceil|floor|round|roundeven|trunc|rsqrt|sqrt» $@ : @
		@ = math.«exp|exp2|log|log2|sin|cos» $@ : @
		@ = math.copysign $@, $@ : @
		i1 = math.«isfinite|isinf|isnan|isnormal» $@ : @`
	const integers irtest.Grammar = `
		@ = arith.constant «0|1|-1|2|3|-3|12|127|-128» : @
		@ = math.«absi|ctlz|cttz|ctpop» $@ : @
		@ = math.ipowi $@, $@ : @`
	oracle.Same(t, opt, (floats.For("f16", "f32", "f64")+integers.For("i8", "i100")).Functions(400, 1), "--canonicalize")
}

func TestExamples(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, math.Dialect) }
