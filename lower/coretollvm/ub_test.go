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

func TestUBAsUpstream(t *testing.T) {
	const grammar irtest.Grammar = `@ = ub.poison : @`
	opt := tool.New("gomlir", coretollvm.UB, functollvm.Plugin)
	opt.Passes = append(opt.Passes, tollvm.Pass, coretollvm.UBPass)
	oracle.Same(t, opt, append(grammar.For("index", "vector<2x2xf32>", "tensor<f32>").Functions(3, 1), "func.func @f() { ub.unreachable }"),
		"--convert-to-llvm=allow-pattern-rollback=false")
}
