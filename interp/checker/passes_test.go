package checker_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

var builtIn = standard.New("test").Passes

func audit(t *testing.T, config checker.Config, text string, steps ...pass.Step) (*checker.Watcher, error) {
	config.Libraries = []interp.Library{libc.Library()}
	w := &checker.Watcher{Config: config}
	return w, (&pass.Manager{Watcher: w}).Run(t.Context(), irtest.ParseValid(t, text, standard.Plugins(), checker.Dialect), steps...)
}

const sumOfQuotients = `func.func private @twice(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
func.func @f(%x: i32, %y: i32, %n: index, %m: memref<i32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  %start = memref.load %slot[] : memref<i32>
  %before = memref.load %m[] : memref<i32>
  memref.store %y, %m[] : memref<i32>
  %after = memref.load %m[] : memref<i32>
  %next = arith.addi %c1, %c1 : index
  %r = scf.for %i = %c0 to %n step %next iter_args(%sum = %start) -> i32 {
    %p = arith.muli %before, %after : i32
    %q = arith.muli %before, %after : i32
    %d = arith.divui %x, %y : i32
    %s = arith.subi %sum, %p : i32
    %t = arith.xori %s, %q : i32
    %u = arith.addi %t, %d : i32
    scf.yield %u : i32
  }
  %all = call @twice(%r) : (i32) -> i32
  return %all : i32
}`

func TestEditsOfBuiltInPassesAreSeenAndPass(t *testing.T) { passBuiltInEdits(t, checker.Config{}) }

func passBuiltInEdits(t *testing.T, config checker.Config) {
	for name, text := range map[string]string{
		"cse": sumOfQuotients, "loop-invariant-code-motion": sumOfQuotients, "inline": sumOfQuotients, "sccp": sumOfQuotients,
		"mem2reg": sumOfQuotients, "convert-scf-to-cf": sumOfQuotients, "convert-arith-to-llvm": sumOfQuotients,
		"symbol-dce": "func.func private @unused() { return }",
		// These are right only because the old code promises less than a run of it shows.
		"lower-to-llvm":               `func.func @f(%c: i1) { cf.assert %c, "no" return }`,
		"convert-math-to-llvm":        "func.func @f(%x: f32) -> f32 { %r = math.expm1 %x : f32 return %r : f32 }",
		"arith-expand":                "func.func @f(%x: f32, %y: f32) -> f32 { %r = arith.maxnumf %x, %y : f32 return %r : f32 }",
		"convert-complex-to-standard": "func.func @f(%x: complex<f32>) -> complex<f32> { %r = complex.exp %x : complex<f32> return %r : complex<f32> }",
		"convert-index-to-llvm": `module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
			func.func @f(%x: index, %y: index) -> index { %r = index.ceildivu %x, %y return %r : index } }`,
		"lower-affine": "func.func @f(%x: index, %y: index) -> index { %r = affine.apply affine_map<(a, b) -> (a * 2 + b)>(%x, %y) return %r : index }",
	} {
		w, err := audit(t, config, text, builtIn.Lookup(name))
		require.NoError(t, err, name)
		assert.Positive(t, w.Tally().Proved+w.Tally().Tested, name)
		assert.Empty(t, w.Unchecked(), name)
	}
	const unwritten = "func.func @f() -> i32 { %m = memref.alloca() : memref<i32> %v = memref.load %m[] : memref<i32> return %v : i32 }"
	w, err := audit(t, config, unwritten, builtIn.Lookup("mem2reg"))
	require.NoError(t, err)
	assert.Empty(t, w.Unchecked())
}

func TestLongChainsOfDuplicatesAreProved(t *testing.T) {
	const length = 40
	var text strings.Builder
	text.WriteString("func.func @f(%a0: i32) -> i32 {\n")
	for _, chain := range []string{"a", "b"} {
		fmt.Fprintf(&text, "%%%s1 = arith.muli %%a0, %%a0 : i32\n", chain)
		for i := 1; i < length; i++ {
			fmt.Fprintf(&text, "%%%s%d = arith.muli %%%[1]s%[3]d, %%a0 : i32\n", chain, i+1, i)
		}
	}
	fmt.Fprintf(&text, "%%r = arith.addi %%a%d, %%b%[1]d : i32\nreturn %%r : i32\n}", length)
	w, err := audit(t, checker.Config{}, text.String(), builtIn.Lookup("cse"))
	require.NoError(t, err)
	assert.Equal(t, checker.Tally{Proved: 1}, w.Tally())
}

// direct returns a pass that edits without a rewriter. It is given the ops by their names.
func direct(edit func(ops map[string][]*mlir.Op)) *pass.Pass {
	return &pass.Pass{Name: "mine", Run: func(r *pass.Run) error {
		ops := map[string][]*mlir.Op{}
		for op := range r.Op.Walk() {
			ops[op.Name()] = append(ops[op.Name()], op)
		}
		edit(ops)
		return nil
	}}
}

func TestWrongEditsWithoutARewriterAreFound(t *testing.T) {
	for name, edit := range map[string]func(ops map[string][]*mlir.Op){
		"hoisting a division": func(ops map[string][]*mlir.Op) { ops["arith.divui"][0].Move(mlir.Before(ops["scf.for"][0])) },
		"merging loads across a store": func(ops map[string][]*mlir.Op) {
			ops["memref.load"][2].Result(0).ReplaceUses(ops["memref.load"][1].Result(0))
		},
		"moving a store":   func(ops map[string][]*mlir.Op) { ops["memref.store"][1].Move(mlir.Before(ops["scf.for"][0])) },
		"dropping a store": func(ops map[string][]*mlir.Op) { ops["memref.store"][1].Erase() },
		"swapping operands": func(ops map[string][]*mlir.Op) {
			op := ops["arith.subi"][0]
			x, y := op.Operand(0), op.Operand(1)
			op.SetOperand(0, y)
			op.SetOperand(1, x)
		},
		"adding a flag": func(ops map[string][]*mlir.Op) { (*arith.SubIOp)(ops["arith.subi"][0]).SetOverflowFlags(arith.NUW) },
		"changing a constant": func(ops map[string][]*mlir.Op) {
			op := ops["arith.constant"][0]
			op.SetProp("value", op.Context().IntAttr(mlir.Index, 1))
		},
		"changing a callee": func(ops map[string][]*mlir.Op) {
			ops["func.return"][0].SetOperand(0, ops["arith.addi"][0].Operand(0))
		},
	} {
		w, err := audit(t, checker.Config{}, sumOfQuotients, direct(edit))
		assert.ErrorContains(t, err, "pass 'mine' changes what @f does", name)
		assert.Equal(t, checker.Tally{Wrong: 1}, w.Tally(), name)
	}
}

func TestEditsOfSymbolsThatOthersMaySeeAreUnchecked(t *testing.T) {
	const text = `func.func private @log(i32)
memref.global @g : memref<i8> = dense<0>
func.func @f() { return }`
	for want, edit := range map[string]func(ops map[string][]*mlir.Op){
		"it was removed, although it is public": func(ops map[string][]*mlir.Op) { ops["func.func"][1].Erase() },
		"its declaration has changed": func(ops map[string][]*mlir.Op) {
			op := ops["func.func"][0]
			op.SetAttr("llvm.readnone", mlir.UnitValue)
		},
		"they are outside any function": func(ops map[string][]*mlir.Op) {
			op := ops["memref.global"][0]
			op.SetProp("initial_value", mlir.UnitValue)
		},
	} {
		w, err := audit(t, checker.Config{}, text, direct(edit))
		require.NoError(t, err)
		assert.Equal(t, checker.Tally{Unchecked: 1}, w.Tally(), want)
		assert.ErrorContains(t, w.Unchecked(), want)
	}
}

func TestAnInexactFunctionAllowsOnlyOtherLastDigits(t *testing.T) {
	const text = "func.func @f(%x: f32) -> f32 { %a = math.log %x : f32 %b = math.exp %a : f32 return %b : f32 }"
	cancel := direct(func(ops map[string][]*mlir.Op) { ops["func.return"][0].SetOperand(0, ops["math.log"][0].Operand(0)) })
	_, err := audit(t, checker.Config{}, text, cancel)
	assert.ErrorContains(t, err, "the result is nan before")
}

func TestANewPromiseOfAFunctionIsNotProved(t *testing.T) {
	w, err := audit(t, checker.Config{}, "llvm.func @f() { llvm.return }", direct(func(ops map[string][]*mlir.Op) {
		fn := ops["llvm.func"][0]
		fn.SetAttr("passthrough", fn.Context().ArrayAttr(fn.Context().StringAttr("noreturn")))
	}))
	require.NoError(t, err)
	assert.Zero(t, w.Tally().Proved)
}

func TestWhatOnlyAKernelCanRunIsUnchecked(t *testing.T) {
	const text = `func.func @f(%c: i1) -> index {
  %zero = arith.constant 0 : index
  %r = scf.if %c -> index {
    %id = gpu.thread_id x
    scf.yield %id : index
  } else {
    scf.yield %zero : index
  }
  return %r : index
}`
	w, err := audit(t, checker.Config{}, text, direct(func(ops map[string][]*mlir.Op) {
		ops["gpu.thread_id"][0].Result(0).ReplaceUses(ops["arith.constant"][0].Result(0))
		ops["gpu.thread_id"][0].Erase()
	}))
	require.NoError(t, err)
	assert.Equal(t, checker.Tally{Unchecked: 1}, w.Tally())
}
