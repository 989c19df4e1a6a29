package vector_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/parity"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

var opt = tool.New("gomlir", vector.Dialect, funcs.Dialect)

func TestExamples(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, vector.Dialect) }

func TestSyntaxAsUpstream(t *testing.T) { parity.SameFile(t, opt, "testdata/syntax.mlir") }

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }
