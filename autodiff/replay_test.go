package autodiff_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/autodiff/gradcheck"
	"github.com/gomlir/gomlir/autodiff/internal/randprog"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/inline"
	"github.com/gomlir/gomlir/tool/standard"
)

// onCopies calls a random program in a loop, on temporary copies of its buffers.
const onCopies = `
func.func @loop(%x: f64, %y: f64, %a: memref<3xf64>, %b: memref<3xf64>, %n: index) -> f64 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %last = scf.for %i = %zero to %n step %one iter_args(%z = %x) -> f64 {
    %c = memref.alloc() : memref<3xf64>
    %d = memref.alloca() : memref<3xf64>
    memref.copy %a, %c : memref<3xf64> to memref<3xf64>
    memref.copy %b, %d : memref<3xf64> to memref<3xf64>
    %r = func.call @f(%z, %y, %c, %d, %n) : (f64, f64, memref<3xf64>, memref<3xf64>, index) -> f64
    %left = memref.load %c[%i] : memref<3xf64>
    memref.dealloc %c : memref<3xf64>
    %sum = arith.addf %r, %left : f64
    %next = math.sin %sum : f64
    scf.yield %next : f64
  }
  return %last : f64
}`

// withoutGlobalWrites has a program work on copies of its global variables.
func withoutGlobalWrites(text string) string {
	use := regexp.MustCompile(`(%\w+) = memref.get_global (@state|@order) : (\S+)`)
	return use.ReplaceAllString(text,
		"${1}_global = memref.get_global $2 : $3\n$1 = memref.alloca() : $3\nmemref.copy ${1}_global, $1 : $3 to $3")
}

func TestRandomProgramsRunAgain(t *testing.T) {
	ctx, replayed := mlir.NewContext(standard.Plugins()), uint64(0)
	chosen := variantsNamed("plain", "wide", "by-one", "over-forward", "over-reverse")
	for seed := *firstSeed; seed < *firstSeed+*seedCount/3; seed++ {
		form, variant := forms[seed%3], chosen[seed/6%uint64(len(chosen))]
		t.Run(fmt.Sprintf("%d-%s-%s", seed, form.name, variant.name), func(t *testing.T) {
			text := withoutGlobalWrites(randprog.Program(seed))
			var passes pass.Pipeline
			if seed%2 == 1 {
				passes = pass.Pipeline{inline.Pass}
			}
			fn, args := functionIn(t, ctx, text+onCopies, "loop", append(passes, form.passes...)), randomArgs
			if form.name == "llvm" {
				args = described(args)
			}
			again := false
			variant.config.Explain = func(d *mlir.Diagnostic) { again = again || strings.Contains(d.Message, "this loop again") }
			if err := variant.check(fn, args); !errors.Is(err, gradcheck.ErrNotSmooth) {
				require.NoError(t, err)
			}
			if again {
				replayed++
			}
		})
	}
	assert.GreaterOrEqual(t, replayed, *seedCount/12, "too few loops run again")
}

// inLoops runs a random program in C, first on temporary copies, and then in place with checkpoints.
const inLoops = `
static double temporary(double *x, int n) {
  double total = 0;
  for (int round = 0; round < n / 4; round++) {
    double copy[N];
    for (int i = 0; i < n; i++) copy[i] = x[i] * x[round];
    total += sin(program(copy, n) + copy[round]);
  }
  return total;
}
static double checkpointed(double *x, int n) {
  double total = 0;
  for (int round = 0; round < n / 3; round++) {
    __enzyme_checkpoint(2);
    total += program(x, n);
    x[round] = sin(total);
  }
  return total * x[5];
}
int main(void) {
  CHECK(temporary);
  IF_KEPT(CHECK(checkpointed));
  puts("done");
}`

func TestRandomProgramsInCRunAgain(t *testing.T) {
	options, count := []string{"-O2", "-O0", "-O3 -fno-math-errno", "-O1 -g"}, max(*cSeedCount/3, 1)
	var refused atomic.Uint64
	t.Cleanup(func() { assert.LessOrEqual(t, refused.Load(), (count+1)/2, "too many loops cannot be checkpointed") })
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		flags := strings.Fields(options[seed%uint64(len(options))])
		t.Run(fmt.Sprintf("%d%s", seed, flags[0]), func(t *testing.T) {
			t.Parallel()
			declarations := "void __enzyme_checkpoint(long);\nstatic double program(double *, int) __attribute__((always_inline));\n"
			source := "#include \"differences.h\"\n" + randprog.CPrelude + declarations + randprog.C(seed, "program") + inLoops
			module, err := differentiateC(t, source, append(flags, "-DIF_KEPT(x)=x")...)
			if err != nil && strings.Contains(err.Error(), "cannot be checkpointed") {
				t.Log(err)
				refused.Add(1)
				module, err = differentiateC(t, source, append(flags, "-DIF_KEPT(x)=")...)
			}
			require.NoError(t, err)
			expectDone(t, linkNatively(t, module, "-O0"))
		})
	}
}
