package applyrules_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/arith/eval"
	"github.com/gomlir/gomlir/dialects/funcs"
	scfeval "github.com/gomlir/gomlir/dialects/scf/eval"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/rewrite/rules"
	"github.com/gomlir/gomlir/tool"
)

func TestFiles(t *testing.T) {
	isSmall := rules.Predicate("is_small", func(args ...rules.Binding) bool { return mlir.IntValue(args[0].Attr) < 16 })
	mlirtest.RunFiles(t, tool.New("gomlir", eval.Plugin, funcs.Dialect, scfeval.Plugin, rules.Plugin(isSmall)), "testdata/*.mlir")
}
