package index_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

var opt = tool.New("gomlir", index.Dialect, funcs.Dialect, arith.Dialect)

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }

func TestCanonicalizeAsUpstream(t *testing.T) {
	const grammar irtest.Grammar = `
		index = index.constant «0|0|1|-1|2|7|-7|31|32|2147483648|-2147483648|4294967296|8589934597»
		index = index.«add|sub|mul|and|or|xor|shl|shrs|shru» $index, $index
		index = index.«divs|divu|ceildivu|floordivs|rems|remu» $index, $index
		index = index.«maxs|maxu|mins|minu» $index, $index
		i1 = index.cmp «eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge»($index, $index)
		i64 = index.«casts|castu» $index : index to i64
		i8 = arith.constant «1|-1» : i8
		index = index.«casts|castu» $i8 : i8 to index`
	oracle.Same(t, opt, grammar.Functions(400, 2), "--canonicalize")
}

func TestExamples(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, index.Dialect) }
