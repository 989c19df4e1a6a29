package loops

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

var (
	programs = flag.Uint64("programs", 60, "the number of random programs")

	ir  = mlir.NewContext(standard.Plugins())
	opt = standard.Opt("opt")
)

// try returns what opt prints for the text, or its messages.
func try(t testing.TB, text string, flags ...string) (out string, ok bool) {
	var result, log strings.Builder
	if opt.Run(t.Context(), tool.Streams{Stdin: strings.NewReader(text), Stdout: &result, Stderr: &log}, flags...) != 0 {
		return log.String(), false
	}
	return result.String(), true
}

func optimize(t testing.TB, text string, flags ...string) string {
	out, ok := try(t, text, flags...)
	require.True(t, ok, "%s\nfrom %s of\n%s", out, flags, text)
	return out
}

// outcomes returns what @main gives for each pair of arguments, or "" where it is undefined. Parallel loops run backwards.
func outcomes(t testing.TB, text string, arguments [][2]int64) (all []string) {
	module, err := asm.Parse(ir, "in.mlir", text)
	require.NoError(t, err, text)
	backwards(module)
	for _, args := range arguments {
		m := interp.New(module)
		m.Limits = interp.Limits{Steps: 1 << 22, Depth: 100, Memory: 1 << 24}
		results, err := m.Call("main", args[0], args[1])
		if err != nil {
			all = append(all, "")
		} else {
			all = append(all, fmt.Sprint(results))
		}
	}
	return all
}

func requireSame(t testing.TB, want []string, before, after string, arguments [][2]int64) {
	for i, got := range outcomes(t, after, arguments) {
		if want[i] != "" {
			require.Equal(t, want[i], got, "for %d of\n%s\nwhich became\n%s", arguments[i], before, after)
		}
	}
}

// A trial is passes to prepare with, then the one that must change a share of the programs.
type trial struct {
	flags   string
	percent uint64
}

var trials = []trial{
	{"--affine-loop-fusion", 15},
	{"--affine-loop-fusion=mode=sibling", 10},
	{"--affine-scalrep", 40},
	{"--affine-loop-unroll=unroll-factor=2 --affine-scalrep", 50},
	{"--affine-loop-tile=tile-size=2", 80},
	{"--affine-loop-tile=tile-sizes=3,2 --affine-loop-normalize", 80},
	{"--affine-loop-tile=tile-size=3 --affine-loop-unroll=unroll-factor=2", 20},
	{"--affine-loop-unroll=unroll-factor=3", 50},
	{"--affine-loop-unroll=unroll-factor=-1 unroll-num-reps=2", 30},
	{"--affine-loop-unroll=unroll-factor=-1 unroll-full-threshold=3", 20},
	{"--affine-loop-unroll=cleanup-unroll", 60},
	{"--affine-loop-invariant-code-motion", 20},
	{"--affine-loop-normalize=promote-single-iter", 60},
	{"--affine-parallelize=parallel-reductions", 60},
	{"--affine-parallelize --affine-loop-normalize", 60},
	{"--lower-affine --scf-for-loop-peeling", 30},
	{"--lower-affine --scf-for-loop-peeling=peel-front skip-partial=false", 80},
}

func (tr trial) steps() []string {
	return strings.Split(strings.ReplaceAll(tr.flags, " --", "\n--"), "\n")
}

func TestRandomNestsKeepTheirMeaning(t *testing.T) {
	arguments := [][2]int64{{6, 0}, {5, -1}, {0, 3}}
	changed, defined := make([]uint64, len(trials)), 0
	for seed := range *programs {
		text := optimize(t, program(seed))
		want := outcomes(t, text, arguments)
		if want[0] != "" {
			defined++
		}
		for i, tr := range trials {
			before, after := text, text
			for _, step := range tr.steps() {
				before, after = after, optimize(t, after, step)
			}
			if after == before {
				continue
			}
			changed[i]++
			requireSame(t, want, tr.flags+"\n"+text, after, arguments)
		}
	}
	assert.EqualValues(t, *programs, defined)
	for i, tr := range trials {
		t.Logf("%s changes %d of %d", tr.flags, changed[i], *programs)
		assert.GreaterOrEqual(t, 100*changed[i], tr.percent**programs, tr.flags)
	}
}

// The bounds are so far out that sums and differences of them overflow.
func TestBoundsAtTheEndsOfTheRange(t *testing.T) {
	const template = `func.func @main(%n: index, %m: index) -> index {
  %zero = arith.constant 0 : index
  %three = arith.constant 3 : index
  %cell = memref.alloca() : memref<index>
  affine.store %zero, %cell[] : memref<index>
  affine.for %i = BOUNDS {
    %old = affine.load %cell[] : memref<index>
    %more = arith.muli %old, %three : index
    %new = arith.addi %more, %i : index
    affine.store %new, %cell[] : memref<index>
  }
  %sum = affine.load %cell[] : memref<index>
  return %sum : index
}`
	const least, most = math.MinInt64, math.MaxInt64
	arguments := [][2]int64{{most - 7, most}, {least, least + 7}, {most, least}, {most, -5}, {7, least}, {-3, 4}, {4, 4}}
	for _, bounds := range []string{
		"%n to %m", "%n to %m step 3", "%n to min affine_map<()[s] -> (s, 9223372036854775807)>()[%m] step 2",
		"9223372036854775800 to 9223372036854775807 step 2", "9223372036854775800 to -9223372036854775800", "9223372036854775801 to %m",
	} {
		text := strings.Replace(template, "BOUNDS", bounds, 1)
		want := outcomes(t, text, arguments)
		require.NotContains(t, want, "")
		for _, tr := range trials {
			requireSame(t, want, tr.flags+"\n"+text, optimize(t, text, tr.steps()...), arguments)
		}
	}
}

// backwards makes each affine.parallel of one counter run its rounds in the opposite order.
func backwards(module *mlir.Op) {
	for loop := range mlir.All[*affine.ParallelOp](module) {
		if len(loop.Ranges()) != 1 {
			continue
		}
		r, counter := loop.Ranges()[0], loop.Body().Args()[0]
		b := mlir.NewBuilder(ir).At(mlir.AtStart(loop.Body().Entry()))
		uses := slices.Collect(counter.Uses())
		// A counter that comes from affine.min is no dimension, so the result runs but does not verify.
		mirror := affine.Dims(affine.Max(b, r.Lower), affine.Min(b, r.Upper), counter)
		start, end, step := affinemap.Dim(0), affinemap.Dim(1), affinemap.Const(r.Step)
		last := start.Add(end.Sub(start).Sub(affinemap.Const(1)).FloorDiv(step).Mul(step))
		mirror.Map.Results = []affinemap.Expr{last.Sub(affinemap.Dim(2)).Add(start)}
		mirrored := affine.Apply(b, mirror)
		for _, use := range uses {
			use.Set(mirrored)
		}
	}
}
