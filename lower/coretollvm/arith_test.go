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

func TestArithAsUpstream(t *testing.T) {
	const integers irtest.Grammar = `
		@ = arith.«addi|subi|muli|shli» $@, $@ «|overflow<nsw>|overflow<nuw>|{note}» : @
		@ = arith.«divui|divsi|shrui|shrsi» $@, $@ «|exact» : @
		@ = arith.«remui|andi|ori|xori|maxsi|maxui|minsi|minui» $@, $@ : @
		@ = arith.«ceildivui|ceildivsi|floordivsi» $@, $@ : @
		@ = arith.select $i1, $@, $@ : @`
	const floats irtest.Grammar = `
		@ = arith.«addf|subf|mulf|divf|remf» $@, $@ «|fastmath<fast>|fastmath<reassoc,nsz>» : @
		@ = arith.«maximumf|minimumf|maxnumf|minnumf» $@, $@ «|fastmath<nnan,afn>» : @
		@ = arith.negf $@ : @`
	const others irtest.Grammar = `
		i32 = arith.constant «0|7» : i32
		index = arith.constant 3 : index
		f8E5M2 = arith.constant 1.5 : f8E5M2
		vector<2x3xi8> = arith.constant dense<2> : vector<2x3xi8>
		i1 = arith.cmpi «eq|slt|uge», $index, $index : index
		i1 = arith.cmpf «oeq|ult|uno», $f32, $f32 «|fastmath<ninf>» : f32
		vector<2x3xi1> = arith.cmpi sgt, $vector<2x3xi8>, $vector<2x3xi8> : vector<2x3xi8>
		vector<2x3xi8> = arith.select $vector<2x3xi1>, $vector<2x3xi8>, $vector<2x3xi8> : vector<2x3xi1>, vector<2x3xi8>
		i32 & i1 = arith.addui_extended $i32, $i32 : i32, i1
		i32 & i32 = arith.«mulsi|mului»_extended $i32, $i32 : i32
		i64 = arith.«extsi|extui» $i32 : i32 to i64
		i32 = arith.trunci $i64 «|overflow<nsw>» : i64 to i32
		index = arith.«index_cast|index_castui» $i32 : i32 to index
		i64 = arith.index_cast $index : index to i64
		vector<2x3xi8> = arith.index_castui $vector<2x3xindex> : vector<2x3xindex> to vector<2x3xi8>
		f32 = arith.«sitofp|uitofp|bitcast» $i32 : i32 to f32
		i32 = arith.«fptosi|fptoui» $f32 : f32 to i32
		i8 = arith.bitcast $f8E5M2 : f8E5M2 to i8
		f64 = arith.extf $f32 «|fastmath<fast>» : f32 to f64
		f32 = arith.truncf $f64 : f64 to f32`
	grammar := integers.For("i32", "index", "vector<2x3xi8>", "vector<i8>") +
		floats.For("f32", "vector<[4]xf16>", "f8E5M2", "tensor<2xf32>") + others
	opt := tool.New("gomlir", coretollvm.Arith, functollvm.Plugin)
	opt.Passes = append(opt.Passes, tollvm.Pass, coretollvm.ArithPass)
	oracle.Same(t, opt, grammar.Functions(250, 1), "--convert-to-llvm=allow-pattern-rollback=false")
	oracle.Same(t, opt, irtest.Grammar("index = arith.«index_cast|index_castui» $@ : @ to index").For("i8", "i32", "i64").Functions(9, 1),
		"--convert-arith-to-llvm=index-bitwidth=32")
}

func TestExpandAsUpstream(t *testing.T) {
	const grammar irtest.Grammar = `
		@ = arith.«ceildivui|ceildivsi|floordivsi|maxsi|maxui|minsi|minui|addi» $@, $@ : @
		f32 = arith.«maxnumf|minnumf» $f32, $f32 : f32
		f32 = arith.«maximumf|minimumf» $f32, $f32 fastmath<nsz> : f32
		f32 = arith.extf $bf16 : bf16 to f32
		vector<2xbf16> = arith.truncf $vector<2xf32> : vector<2xf32> to vector<2xbf16>
		f32 = arith.scaling_extf $f4E2M1FN, $f8E8M0FNU : f4E2M1FN, f8E8M0FNU to f32
		f4E2M1FN = arith.scaling_truncf $f32, $f8E8M0FNU : f32, f8E8M0FNU to f4E2M1FN`
	opt := tool.New("gomlir", coretollvm.Arith, functollvm.Plugin)
	opt.Passes = append(opt.Passes, coretollvm.ExpandArith)
	oracle.Same(t, opt, grammar.For("i32", "index", "tensor<2xi8>").Functions(120, 1), "--arith-expand=include-bf16")
}
