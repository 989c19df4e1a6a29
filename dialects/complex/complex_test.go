package complex_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

var opt = tool.New("gomlir", complex.Dialect, funcs.Dialect)

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }

func TestCanonicalizeAsUpstream(t *testing.T) {
	// Without the flags MLIR folds what it must not, and so it does log(exp(x)) with them.
	const arithmetic irtest.Grammar = `
		@ = complex.constant [«0.0|-0.0|1.0|2.0|0x7FC00000» : f32, «0.0|-0.0|1.0» : f32] : @
		@ = complex.«add|sub|mul|div» $@, $@ fastmath<fast> : @
		@ = complex.«neg|neg|conj|exp» $@ : @
		@ = complex.create $f32, $f32 : @
		f32 = complex.«re|im» $@ : @`
	const casts irtest.Grammar = `
		i64 = complex.bitcast $@ : @ to i64
		@ = complex.bitcast $f64 : f64 to @
		@ = complex.bitcast $i64 : i64 to @
		f64 = arith.bitcast $i64 : i64 to f64`
	oracle.Same(t, opt, arithmetic.For("complex<f32>").Functions(300, 3), "--canonicalize")
	oracle.Same(t, opt, casts.For("complex<f32>").Functions(40, 3), "--canonicalize")
}

func TestExamples(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, complex.Dialect) }
