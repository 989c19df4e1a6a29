package interp_test

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/affine/lowering"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/scftocf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

const kernels = `
func.func @integers(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %r = scf.for %i = %zero to %n step %one iter_args(%h = %one) -> i64 : i64 {
    %a = arith.muli %h, %i : i64
    %b = arith.xori %a, %n : i64
    %c = arith.shrui %b, %one : i64
    %less = arith.cmpi ult, %c, %h : i64
    %d = arith.select %less, %b, %c : i64
    %e = arith.addi %d, %i : i64
    scf.yield %e : i64
  }
  return %r : i64
}

llvm.func @calls(%n: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %small = llvm.icmp "sle" %n, %one : i32
  llvm.cond_br %small, ^end(%n : i32), ^recurse
^recurse:
  %a = llvm.sub %n, %one overflow<nsw> : i32
  %b = llvm.sub %a, %one overflow<nsw> : i32
  %x = llvm.call @calls(%a) : (i32) -> i32
  %y = llvm.call @calls(%b) : (i32) -> i32
  %sum = llvm.add %x, %y overflow<nsw> : i32
  llvm.br ^end(%sum : i32)
^end(%r: i32):
  llvm.return %r : i32
}`

// loopForms names the ways in which the loops over memory are run.
var loopForms = []string{"affine", "scf", "cf", "llvm", "clang"}

// loopResults has what each loop gives for loopLength, in every form.
var loopResults = []struct{ name, result string }{
	{"dot", "10240.0"}, {"saxpy", "19.5"}, {"matmul", "435"}, {"stencil", "0.36"}, {"histogram", "160"},
}

const loopLength = 5120

func loops(t testing.TB, form string) *interp.Machine {
	t.Helper()
	if form == "clang" {
		text := oracle.Run(t, "clang", "", "-O1", "-S", "-emit-llvm", "-o", "-", "testdata/loops.c")
		module, err := llvmir.Import(mlir.NewContext(standard.Plugins()), "loops.ll", text)
		require.NoError(t, err)
		return interp.New(module, libc.Library())
	}
	text, err := os.ReadFile("testdata/loops.mlir")
	require.NoError(t, err)
	module := tooltest.Parse(t, string(text))
	steps := []pass.Step{lowering.Pass, scftocf.Pass, lower.ToLLVM}
	require.NoError(t, pass.Apply(module, steps[:slices.Index(loopForms, form)]...))
	return interp.New(module)
}

func TestLoopsAgreeInEveryForm(t *testing.T) {
	for _, form := range loopForms {
		t.Run(form, func(t *testing.T) {
			m := loops(t, form)
			for _, loop := range loopResults {
				results, err := m.Call(loop.name, loopLength)
				require.NoError(t, err)
				assert.Equal(t, loop.result, results[0].String(), loop.name)
			}
		})
	}
}

func BenchmarkRun(b *testing.B) {
	b.Run("integers", func(b *testing.B) { measure(b, load(b, kernels), "integers", 100_000) })
	b.Run("calls", func(b *testing.B) { measure(b, load(b, kernels), "calls", 22) })
	for _, form := range loopForms {
		for _, loop := range loopResults {
			b.Run(form+"/"+loop.name, func(b *testing.B) { measure(b, loops(b, form), loop.name, loopLength) })
		}
	}
}

func measure(b *testing.B, m *interp.Machine, name string, n int) {
	var ops int64
	for b.Loop() {
		_, err := m.Call(name, n)
		require.NoError(b, err)
		ops += m.Steps()
	}
	b.ReportMetric(float64(ops)/b.Elapsed().Seconds()/1e6, "Mops/s")
}
