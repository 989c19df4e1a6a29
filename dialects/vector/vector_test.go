package vector_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

var opt = tool.New("gomlir", vector.Dialect, funcs.Dialect)

func TestExamples(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, vector.Dialect) }

func TestSyntaxAsUpstream(t *testing.T) { oracle.SameFile(t, opt, "testdata/syntax.mlir") }

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }

func TestTables(t *testing.T) {
	for _, name := range []string{"verify", "print", "simplify"} {
		t.Run(name, func(t *testing.T) { oracle.Table(t, "testdata/"+name+".txt", vector.Dialect) })
	}
}
