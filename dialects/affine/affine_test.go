package affine_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

var opt = tool.New("gomlir", affine.Dialect, funcs.Dialect)

func TestExamples(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, affine.Dialect) }

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }

func TestFilesAsUpstream(t *testing.T) {
	oracle.SameFile(t, opt, "testdata/canonicalize.mlir", "--canonicalize")
}

const indices irtest.Grammar = `
	index = arith.constant «0|1|3|8|-5» : index
	index = affine.apply affine_map<(d0) -> («d0|d0 + 1|d0 * 4|d0 floordiv 4|d0 mod 8|d0 ceildiv 3|7 - d0»)>($index)
	index = affine.apply affine_map<(d0)[s0] -> («d0 + s0|d0 * 2 - s0|(d0 + s0 * 4) mod 4»)>($index)[$index]
	index = affine.«min|max» affine_map<(d0, d1) -> («d0|d0 + 2|16», «d1|d0 - d1|4»)>($index, $index)`

func TestRandomIndicesAsUpstream(t *testing.T) {
	oracle.Same(t, opt, indices.Functions(200, 3), "--canonicalize")
}
