package coretollvm_test

import (
	"testing"

	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/tool"
)

func TestComplexAsUpstream(t *testing.T) {
	const grammar irtest.Grammar = `
		@ = complex.constant [1.0 : f32, 2.0 : f32] : @
		@ = complex.create $f32, $f32 : @
		@ = complex.«add|sub» $@, $@ «|fastmath<contract>» : @
		f32 = complex.«re|im» $@ : @`
	opt := tool.New("gomlir", coretollvm.Complex, functollvm.Plugin)
	opt.Passes = append(opt.Passes, tollvm.Pass, coretollvm.ComplexPass)
	oracle.Same(t, opt, grammar.For("complex<f32>").Functions(60, 2), "--convert-to-llvm=allow-pattern-rollback=false")
}
