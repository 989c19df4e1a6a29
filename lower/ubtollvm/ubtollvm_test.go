package ubtollvm_test

import (
	"testing"

	"github.com/gomlir/gomlir/internal/parity"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/lower/ubtollvm"
	"github.com/gomlir/gomlir/tool"
)

func TestAsUpstream(t *testing.T) {
	const grammar parity.Grammar = `@ = ub.poison : @`
	opt := tool.New("gomlir", ubtollvm.Plugin, functollvm.Plugin)
	opt.Passes = append(opt.Passes, tollvm.Pass, ubtollvm.Pass)
	parity.Same(t, opt, append(grammar.For("index", "vector<2x2xf32>", "tensor<f32>").Functions(3, 1), "func.func @f() { ub.unreachable }"), "--convert-to-llvm=allow-pattern-rollback=false")
}
