package coretollvm_test

import (
	"testing"

	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestMathAsUpstream(t *testing.T) {
	const grammar irtest.Grammar = `
		@ = math.«absf|ceil|floor|trunc|round|roundeven|exp|exp2|log|log2|log10|sqrt» $@ «|fastmath<fast>» : @
		@ = math.«sin|cos|tan|asin|acos|atan|sinh|cosh|tanh|erf|cbrt» $@ : @
		@ = math.rsqrt $@ «|fastmath<afn>» : @
		@ = math.«expm1|log1p» $@ fastmath<afn> : @
		@ = math.«copysign|powf|atan2» $@, $@ : @
		@ = math.fma $@, $@, $@ : @
		f32 & f32 = math.sincos $f32 : f32
		f32 = math.fpowi $f32, $i32 fastmath<afn> : f32, i32
		i1 = math.«isnan|isfinite|isinf» $f32 : f32
		i32 = math.«absi|ctlz|cttz|ctpop» $i32 : i32`
	opt := tool.New("gomlir", coretollvm.Math, functollvm.Plugin)
	opt.Passes = append(opt.Passes, tollvm.Pass, coretollvm.MathPass)
	oracle.Same(t, opt, grammar.For("f32", "vector<4xf64>", "vector<2x2xf16>").Functions(120, 1),
		"--convert-to-llvm=allow-pattern-rollback=false")
}

func TestLibmAsUpstream(t *testing.T) {
	const grammar irtest.Grammar = `
		@ = math.«absf|ceil|floor|trunc|round|roundeven|exp|exp2|expm1|log|log2|log10|log1p|sqrt|cbrt» $@ «|fastmath<fast>» : @
		@ = math.«sin|cos|tan|asin|acos|atan|sinh|cosh|tanh|asinh|acosh|atanh|erf|erfc» $@ : @
		@ = math.«powf|atan2» $@, $@ : @
		f32 = math.fma $f32, $f32, $f32 : f32`
	functions := grammar.For("f32", "f64", "bf16", "vector<2xf64>", "vector<2x2xf16>", "vector<f32>").Functions(120, 2)
	oracle.Same(t, standard.New("gomlir"), functions, "--convert-math-to-libm")
}
