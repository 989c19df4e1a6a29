package complextollvm_test

import (
	"testing"

	"github.com/gomlir/gomlir/internal/parity"
	"github.com/gomlir/gomlir/lower/complextollvm"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/tool"
)

func TestAsUpstream(t *testing.T) {
	const grammar parity.Grammar = `
		@ = complex.constant [1.0 : f32, 2.0 : f32] : @
		@ = complex.create $f32, $f32 : @
		@ = complex.«add|sub» $@, $@ «|fastmath<contract>» : @
		f32 = complex.«re|im» $@ : @`
	opt := tool.New("gomlir", complextollvm.Plugin, functollvm.Plugin)
	opt.Passes = append(opt.Passes, tollvm.Pass, complextollvm.Pass)
	parity.Same(t, opt, grammar.For("complex<f32>").Functions(60, 2), "--convert-to-llvm=allow-pattern-rollback=false")
}
