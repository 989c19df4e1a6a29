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

func TestIndexAsUpstream(t *testing.T) {
	const grammar irtest.Grammar = `
		index = index.constant «0|5|-3»
		i1 = index.bool.constant «true|false»
		index = index.sizeof
		index = index.«add|sub|mul|and|or|xor|shl|shrs|shru» $index, $index
		index = index.«divs|divu|ceildivu|remu|maxs|maxu|mins|minu» $index, $index
		i1 = index.cmp «eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge»($index, $index)
		si32 = index.«casts|castu» $index : index to si32
		index = index.«casts|castu» $i8 : i8 to index`
	opt := tool.New("gomlir", coretollvm.Index, functollvm.Plugin)
	opt.Passes = append(opt.Passes, tollvm.Pass, coretollvm.IndexPass)
	oracle.Same(t, opt, grammar.Functions(120, 1), "--convert-to-llvm=allow-pattern-rollback=false")
}
