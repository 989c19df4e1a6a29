package arith_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

var opt = tool.New("gomlir", arith.Dialect, funcs.Dialect)

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }

const (
	intConstants irtest.Grammar = `@ = arith.constant «0|1|-1|2|3|4|7|-7|127|-128» : @`
	intSplats    irtest.Grammar = `@ = arith.constant dense<«0|1|-1|2|127|-128|[3, 0]|[5, 2]»> : @`
	bools        irtest.Grammar = `
		i1 = arith.constant «true|false»
		vector<2xi1> = arith.constant dense<«true|false|[true, false]»> : vector<2xi1>`
	poison irtest.Grammar = `@ = ub.poison : @`

	sums    irtest.Grammar = `@ = arith.«addi|subi|muli» $@, $@ «||overflow<nsw>|overflow<nsw, nuw>» : @`
	bitwise irtest.Grammar = `@ = arith.«andi|ori|xori|xori» $@, $@ : @`
	others  irtest.Grammar = `
		@ = arith.«divui|divsi|ceildivui|ceildivsi|floordivsi|remui|remsi» $@, $@ : @
		@ = arith.«shli|shrui|shrsi|maxsi|maxui|minsi|minui» $@, $@ : @
		@ & @ = arith.«mulsi|mului»_extended $@, $@ : @`
	choices irtest.Grammar = `
		i1 = arith.cmpi «eq|ne|eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge», $@, $@ : @
		@ = arith.select $i1, $@, $@ : @`
	vectorChoices irtest.Grammar = `
		vector<2xi1> = arith.cmpi «eq|ne|slt|uge», $vector<2xi8>, $vector<2xi8> : vector<2xi8>
		vector<2xi1> = arith.xori $vector<2xi1>, $vector<2xi1> : vector<2xi1>
		vector<2xi8> = arith.select $vector<2xi1>, $vector<2xi8>, $vector<2xi8> : vector<2xi1>, vector<2xi8>
		vector<2xi8> = arith.extui $vector<2xi1> : vector<2xi1> to vector<2xi8>
		vector<2xi8> & vector<2xi1> = arith.addui_extended $vector<2xi8>, $vector<2xi8> : vector<2xi8>, vector<2xi1>`
	resizes irtest.Grammar = `
		i8 = arith.«extui|extsi» $i1 : i1 to i8
		i16 = arith.«extui|extsi» $i8 : i8 to i16
		i32 = arith.«extui|extsi» $i8 : i8 to i32
		i32 = arith.«extui|extsi» $i16 : i16 to i32
		i8 = arith.trunci $i16 : i16 to i8
		i8 = arith.trunci $i32 : i32 to i8
		i16 = arith.trunci $i32 «|overflow<nsw>» : i32 to i16
		i32 = arith.shrsi $i32, $i32 «|exact» : i32
		i32 = arith.constant «16|24» : i32
		index = arith.«index_cast|index_castui» $i32 : i32 to index
		i64 = arith.«index_cast|index_castui» $index : index to i64
		index = arith.«index_cast|index_castui» $i64 : i64 to index`

	floatConstants irtest.Grammar = `@ = arith.constant «0.0|-0.0|1.0|-1.0|0.1|2.5|-2.5|127.0|255.5|-129.0|4096.0|1.0e10|-1.0e10» : @`
	floatSpecials  irtest.Grammar = `f32 = arith.constant «0x7F800000|0xFF800000|0x7FC00000» : f32`
	floatOps       irtest.Grammar = `
		@ = arith.«addf|subf|mulf|divf|remf» $@, $@ «|fastmath<fast>» : @
		@ = arith.«maximumf|minimumf|maxnumf|minnumf» $@, $@ : @
		@ = arith.negf $@ : @`
	floatCasts irtest.Grammar = `
		f32 = arith.extf $f16 «|fastmath<contract>» : f16 to f32
		f64 = arith.extf $f32 «|fastmath<contract>» : f32 to f64
		f16 = arith.truncf $f32 «|downward|fastmath<contract>» : f32 to f16
		f16 = arith.truncf $f64 : f64 to f16
		f32 = arith.truncf $f64 «|fastmath<contract>» : f64 to f32
		i32 = arith.«fptosi|fptoui|bitcast» $f32 : f32 to i32
		f32 = arith.«sitofp|uitofp|bitcast» $i32 : i32 to f32`
	floatTests irtest.Grammar = `
		i1 = arith.cmpf «oeq|ogt|oge|olt|ole|one|ord|ueq|ugt|uge|ult|ule|une|uno», $@, $@ : @
		@ = arith.«sitofp|uitofp» $i8 : i8 to @
		@ = arith.«sitofp|uitofp» $i32 : i32 to @`
)

func TestCanonicalizeAsUpstream(t *testing.T) {
	for name, grammar := range map[string]irtest.Grammar{
		"sums":     (intConstants + "\n" + sums).For("i8", "index"),
		"bitwise":  bools + "\n" + intConstants.For("i8") + (bitwise+choices).For("i1", "i8"),
		"integers": (intConstants + "\n" + poison + "\n" + sums + others).For("i8", "i128"),
		"vectors":  bools + vectorChoices + "\n" + (intSplats + "\n" + sums + "\n" + bitwise + others).For("vector<2xi8>"),
		"resizes":  resizes + "\n" + intConstants.For("i8", "index") + bitwise.For("i16") + choices.For("i8", "i16"),
		"floats":   floatSpecials + "\n" + (floatConstants+floatOps).For("f32", "bf16"),
		"casts":    floatSpecials + floatCasts + "\n" + floatConstants.For("f16", "f32", "f64") + intConstants.For("i32"),
		"tests":    floatSpecials + "\n" + (floatConstants+floatTests).For("f16", "f32"),
	} {
		t.Run(name, func(t *testing.T) { oracle.Same(t, opt, grammar.Functions(150, 3), "--canonicalize") })
	}
}

func TestExamples(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, arith.Dialect) }
