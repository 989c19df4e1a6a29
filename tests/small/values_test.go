package small

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/canonicalize"
	"github.com/gomlir/gomlir/pass/licm"
	"github.com/gomlir/gomlir/pass/sccp"
	"github.com/gomlir/gomlir/tool/standard"
)

const narrowIndex = "attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>}"

// TestValuesThatMLIRChanges holds the right answers of rewrites that are easy to get wrong.
func TestValuesThatMLIRChanges(t *testing.T) {
	for name, c := range map[string]struct {
		layout, from, to, body string
		x                      float64
		want                   string
	}{
		"offsets with nuw": {from: "i8", to: "i8", x: 9, want: "7", body: `
			%five = arith.constant 5 : i8
			%three = arith.constant 3 : i8
			%a = arith.subi %x, %five overflow<nuw> : i8
			%r = arith.addi %a, %three overflow<nuw> : i8`},
		"offsets with nsw": {from: "i8", to: "i8", x: -100, want: "40", body: `
			%k = arith.constant 70 : i8
			%a = arith.addi %x, %k overflow<nsw> : i8
			%r = arith.addi %a, %k overflow<nsw> : i8`},
		"factors with nsw": {from: "i8", to: "i8", x: -1, want: "-128", body: `
			%m = arith.constant 16 : i8
			%n = arith.constant 8 : i8
			%a = arith.muli %x, %m overflow<nsw> : i8
			%r = arith.muli %a, %n overflow<nsw> : i8`},
		"the high half of a negative number": {from: "i16", to: "i8", x: -512, want: "-2", body: `
			%n = arith.constant 8 : i16
			%a = arith.shrsi %x, %n : i16
			%r = arith.trunci %a overflow<nsw> : i16 to i8`},
		"rounding twice": {from: "i16", to: "f8E5M2", x: 4609, want: "4096.0", body: `
			%a = arith.sitofp %x : i16 to f16
			%r = arith.truncf %a : f16 to f8E5M2`},
		"a zero without a sign": {from: "f4E2M1FN", to: "f4E2M1FN", x: math.Copysign(0, -1), want: "0.0", body: `
			%a = arith.extf %x : f4E2M1FN to f8E4M3FNUZ
			%r = arith.truncf %a : f8E4M3FNUZ to f4E2M1FN`},
		"a difference that wraps": {from: "index", to: "i1", x: math.MinInt64, want: "true", body: `
			%zero = index.constant 0
			%one = index.constant 1
			%a = index.sub %x, %one
			%r = index.cmp sgt(%a, %zero)`},
		"a shift of a narrow index": {layout: narrowIndex, from: "i8", to: "index", want: "2147483647", body: `
			%all = arith.constant -1 : index
			%one = arith.constant 1 : index
			%r = arith.shrui %all, %one : index`},
		"a cast through a narrow index": {layout: narrowIndex, from: "i64", to: "i64", x: 1<<32 + 5, want: "5", body: `
			%a = arith.index_cast %x : i64 to index
			%r = arith.index_cast %a : index to i64`},
		"an affine maximum of a narrow index": {layout: narrowIndex, from: "i8", to: "index", want: "5", body: `
			%all = arith.constant -1 : i32
			%a = arith.index_castui %all : i32 to index
			%r = affine.max affine_map<()[a] -> (a, 5)>()[%a]`},
		"a loop from a narrow index": {layout: narrowIndex, from: "i8", to: "i8", x: 3, want: "12", body: `
			%one = arith.constant 1 : index
			%minusOne = arith.constant 0xFFFFFFFF : index
			%r = scf.for %i = %minusOne to %one step %one iter_args(%a = %x) -> i8 {
			  %b = arith.addi %a, %a : i8
			  scf.yield %b : i8
			}`},
		"a switch on a narrow index": {layout: narrowIndex, from: "i8", to: "i8", x: 3, want: "3", body: `
			%half = arith.constant 0x10000 : index
			%zero = arith.muli %half, %half : index
			%other = arith.constant 9 : i8
			%r = scf.index_switch %zero -> i8 case 0 { scf.yield %x : i8 } default { scf.yield %other : i8 }`},
		"a constant that is written with another type": {from: "i8", to: "i8", want: "127", body: `
			%all = llvm.mlir.constant(-1 : index) : i8
			%one = llvm.mlir.constant(1 : index) : i8
			%r = arith.shrui %all, %one : i8`},
		"a complex sum that cancels": {from: "f64", to: "f64", x: 1, want: "0.0", body: `
			%z = complex.create %x, %x : complex<f64>
			%big = complex.constant [1.0e30, 0.0] : complex<f64>
			%a = complex.add %z, %big : complex<f64>
			%b = complex.sub %a, %big : complex<f64>
			%r = complex.re %b : complex<f64>`},
		"a complex zero": {from: "f64", to: "f64", x: math.Copysign(0, -1), want: "0.0", body: `
			%z = complex.create %x, %x : complex<f64>
			%zero = complex.constant [0.0, 0.0] : complex<f64>
			%a = complex.add %z, %zero : complex<f64>
			%r = complex.im %a : complex<f64>`},
		"the principal logarithm": {from: "f32", to: "i8", x: 4, want: "-2", body: `
			%z = complex.create %x, %x : complex<f32>
			%a = complex.exp %z fastmath<fast> : complex<f32>
			%b = complex.log %a fastmath<fast> : complex<f32>
			%angle = complex.im %b : complex<f32>
			%r = arith.fptosi %angle : f32 to i8`},
	} {
		text := fmt.Sprintf("module %s { func.func @f(%%x: %s) -> %s { %s\nreturn %%r : %[3]s } }", c.layout, c.from, c.to, c.body)
		for _, p := range []*pass.Pass{canonicalize.Pass, sccp.Pass} {
			module := parse(t, text)
			var x any = int64(c.x)
			if c.from[0] == 'f' {
				x = c.x
			}
			assert.Equal(t, c.want, run(t, module, x), name)
			require.NoError(t, pass.Apply(module, p))
			assert.Equal(t, c.want, run(t, module, x), "%s, after %s", name, p.Name)
		}
	}
}

func TestAWideIndexIsNotFoldedAt64Bits(t *testing.T) {
	module := parse(t, `module { module attributes {dlti.dl_spec = #dlti.dl_spec<index = 128>} {
		func.func @f() -> index {
		  %half = arith.constant 0x100000000 : index
		  %r = arith.muli %half, %half : index
		  return %r : index
		}
	}}`)
	require.NoError(t, pass.Apply(module, sccp.Pass))
	assert.Contains(t, module.String(), "arith.muli")
	assert.ErrorContains(t, pass.Apply(module, canonicalize.Pass), "an index has 128 bits")
}

func TestDivisionsLeaveALoopOnlyIfTheyAreDefined(t *testing.T) {
	const (
		unsigned = "«arith.divui|arith.ceildivui|arith.remui|llvm.udiv|llvm.urem»"
		signed   = "«arith.divsi|arith.ceildivsi|arith.floordivsi|arith.remsi|llvm.sdiv|llvm.srem»"
		byIndex  = "index.«divs|divu|ceildivs|ceildivu|floordivs|rems|remu»"
	)
	for ops, hoisted := range map[string]bool{
		unsigned + " %lowest, «%unknown|%zero» : i8":    false,
		signed + " %lowest, «%unknown|%zero» : i8":      false,
		signed + " «%lowest|%unknown», %minusOne : i8":  false,
		signed + " %three, %minusOne : i8":              true,
		signed + " %unknown, %three : i8":               true,
		unsigned + " %unknown, «%three|%minusOne» : i8": true,
		"arith.remui %odd, %lanes : vector<2xi8>":       false,
		"arith.remui %lanes, %odd : vector<2xi8>":       true,
		byIndex + " %rounds, «%rounds|%wrapsToZero»":    false,
		byIndex + " %rounds, %step":                     true,
		"math.ipowi «%unknown|%zero», %minusOne : i8":   false,
		"math.ipowi %unknown, %three : i8":              true,
	} {
		for _, op := range spellings(ops) {
			module := parse(t, `module `+narrowIndex+` { func.func @f(%unknown: i8, %rounds: index) -> i8 {
				%zero = arith.constant 0 : i8
				%three = arith.constant 3 : i8
				%minusOne = arith.constant -1 : i8
				%lowest = arith.constant -128 : i8
				%lanes = arith.constant dense<[1, 0]> : vector<2xi8>
				%odd = arith.constant dense<[1, 3]> : vector<2xi8>
				%wrapsToZero = index.constant 4294967296
				%start = index.constant 0
				%step = index.constant 1
				scf.for %i = %start to %rounds step %step {
					%r = `+op+`
				}
				return %three : i8
			} }`)
			require.NoError(t, pass.Apply(module, licm.Pass))
			assert.Equal(t, "3", run(t, module, 0, 0), op)
			text := module.String()
			assert.Equal(t, hoisted, strings.Index(text, strings.Fields(op)[0]) < strings.Index(text, "scf.for"), op)
		}
	}
}

func TestStackMemoryMayLieAtNull(t *testing.T) {
	for _, c := range []struct {
		ptr, attributes string
		folds           bool
	}{
		{"!llvm.ptr", "", true},
		{"!llvm.ptr<5>", "", false},
		{"!llvm.ptr", `attributes {passthrough = ["null_pointer_is_valid"]}`, false},
	} {
		module := parse(t, fmt.Sprintf(`llvm.func @f(%%n: i32) -> i1 %s {
			%%slot = llvm.alloca %%n x i8 : (i32) -> %s
			%%null = llvm.mlir.zero : %[2]s
			%%r = llvm.icmp "eq" %%slot, %%null : %[2]s
			llvm.return %%r : i1
		}`, c.attributes, c.ptr))
		require.NoError(t, pass.Apply(module, canonicalize.Pass))
		assert.Equal(t, c.folds, !strings.Contains(module.String(), "llvm.icmp"), c)
	}
}

func parse(t *testing.T, text string) *mlir.Op {
	t.Helper()
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "values.mlir", text)
	require.NoError(t, err)
	return module
}

func run(t *testing.T, module *mlir.Op, args ...any) string {
	t.Helper()
	results, err := interp.New(module).Call("f", args...)
	require.NoError(t, err, module)
	return results[0].String()
}
