package tests

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/tool/standard"
)

// parseLines parses a function whose body has a line for each number below count. The line formats that number and the next.
func parseLines(t *testing.T, head, line string, count int, tail string) *mlir.Op {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, line+"\n", i, i+1)
	}
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "in.mlir",
		"func.func @f(%v0: f64, %n: index, %c: i1) -> f64 {\n"+head+"\n"+text.String()+tail+"\n}")
	require.NoError(t, err)
	return module
}

func TestWideOpIsNotVisitedForEachChangeInIt(t *testing.T) {
	module := parseLines(t, "%r = scf.index_switch %n -> f64",
		"case %d { %%k = arith.constant %d.5 : f64 %%m = arith.mulf %%k, %%v0 : f64 scf.yield %%m : f64 }", 200,
		"default { scf.yield %v0 : f64 } return %r : f64")
	visits := 0
	require.NoError(t, rewrite.Apply(module, rewrite.On("count", func(*rewrite.Rewriter, *scf.IndexSwitchOp) { visits++ })))
	assert.LessOrEqual(t, visits, 4)
}

func TestHashSeesWhatRegionsUse(t *testing.T) {
	const choice = "scf.if %%c -> f64 { %%m = arith.negf %%v%[1]d : f64 scf.yield %%m : f64 } else { scf.yield %%v0 : f64 }"
	module := parseLines(t, "", "%%v%[2]d = "+choice+" %%twin%[2]d = "+choice, 100, "return %v100 : f64")
	hashes := map[uint64]bool{}
	for op := range mlir.All[*scf.IfOp](module) {
		hashes[mlir.Equivalence{IgnoreLocations: true}.Hash(op.Op())] = true
	}
	assert.Len(t, hashes, 100)
}

func TestLoopsShareTheirConstants(t *testing.T) {
	const fill = "linalg.fill ins(%x : f32) outs(%m : memref<8x8xf32>)\n"
	_, output := gomlir(t, "func.func @f(%x: f32, %m: memref<8x8xf32>) {\n"+fill+fill+"return\n}", "opt", "--convert-linalg-to-loops")
	assert.Equal(t, 3, strings.Count(output, "arith.constant"), output)
}
