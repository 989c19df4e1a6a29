package ubtollvm_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/parity"
	"github.com/gomlir/gomlir/lower/ubtollvm"
	"github.com/gomlir/gomlir/tool"
)

func TestAsUpstream(t *testing.T) {
	const grammar parity.Grammar = `@ = ub.poison : @`
	opt := tool.New("gomlir", ubtollvm.Plugin, funcs.Dialect)
	opt.Passes = append(opt.Passes, ubtollvm.Pass)
	parity.Same(t, opt, append(grammar.For("index", "vector<2x2xf32>", "tensor<f32>").Functions(3, 1), "func.func @f() { ub.unreachable }"), "--convert-ub-to-llvm")
}
