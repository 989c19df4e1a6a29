package memslot_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	memrefslots "github.com/gomlir/gomlir/dialects/memref/slots"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/memslot"
	"github.com/gomlir/gomlir/tool"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(funcs.Dialect, arith.Dialect, memrefslots.Plugin), "in.mlir", `
		func.func @f(%x: f32) -> f32 {
			%one = arith.constant 1 : index
			%pair = memref.alloca() : memref<2xf32>
			memref.store %x, %pair[%one] : memref<2xf32>
			%y = memref.load %pair[%one] : memref<2xf32>
			return %y : f32
		}`)
	if err := pass.Apply(module, memslot.SROA, memslot.Mem2Reg); err != nil {
		fmt.Println(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f(%arg0: f32) -> f32 {
	//     %c1 = arith.constant 1 : index
	//     return %arg0 : f32
	//   }
	// }
}

// randomFunction loads and stores a few slots all over a random graph of blocks.
func randomFunction(rng *rand.Rand) string {
	const slots = 3
	var text strings.Builder
	text.WriteString("func.func @f(%c: i1, %v0: i32) {\n")
	for i := range slots {
		fmt.Fprintf(&text, "%%s%d = memref.alloca() : memref<i32>\n", i)
	}
	blocks, values := 2+rng.IntN(8), 0
	for b := range blocks {
		latest := 0
		for range rng.IntN(5) {
			if rng.IntN(2) == 0 {
				fmt.Fprintf(&text, "memref.store %%v%d, %%s%d[] : memref<i32>\n", latest, rng.IntN(slots))
				continue
			}
			values++
			latest = values
			fmt.Fprintf(&text, "%%v%d = memref.load %%s%d[] : memref<i32>\n\"x.use\"(%%v%[1]d) : (i32) -> ()\n", latest, rng.IntN(slots))
		}
		next := b
		if rng.IntN(4) == 0 {
			next = rng.IntN(blocks) // which may leave block b unreachable
		}
		fmt.Fprintf(&text, "cf.cond_br %%c, ^b%d, ^b%d\n^b%d:\n", next, rng.IntN(blocks), b)
	}
	return text.String() + "return\n}\n"
}

func TestRandomFunctionsAsUpstream(t *testing.T) {
	commands := tool.New("opt", funcs.Dialect, cf.Dialect, memrefslots.Plugin)
	commands.Passes = append(commands.Passes, memslot.Mem2Reg)
	rng := rand.New(rand.NewPCG(7, 8))
	var modules []string
	for range 200 {
		modules = append(modules, randomFunction(rng))
	}
	oracle.Same(t, commands, modules, "--allow-unregistered-dialect", "--mem2reg")
}

func BenchmarkOneMerge(b *testing.B) {
	for _, slots := range []int{1000, 10_000} {
		var start, arm, end strings.Builder
		for i := range slots {
			fmt.Fprintf(&start, "%%s%d = memref.alloca() : memref<i32>\n", i)
			fmt.Fprintf(&arm, "memref.store %%x, %%s%d[] : memref<i32>\n", i)
			fmt.Fprintf(&end, "%%v%d = memref.load %%s%[1]d[] : memref<i32>\n", i)
		}
		benchmark(b, slots, fmt.Sprintf("%scf.cond_br %%c, ^arm, ^end\n^arm:\n%scf.br ^end\n^end:\n%s", &start, &arm, &end))
	}
}

// Each slot is live from the entry to its own block, yet the time must grow linearly.
func BenchmarkLongLiveRanges(b *testing.B) {
	for _, slots := range []int{1000, 10_000} {
		var start, rest strings.Builder
		for i := range slots {
			fmt.Fprintf(&start, "%%s%d = memref.alloca() : memref<i32>\n", i)
			fmt.Fprintf(&rest, "cf.cond_br %%c, ^arm%d, ^b%[1]d\n^arm%[1]d:\nmemref.store %%x, %%s%[1]d[] : memref<i32>\ncf.br ^b%[1]d\n", i)
			fmt.Fprintf(&rest, "^b%d:\n%%v%[1]d = memref.load %%s%[1]d[] : memref<i32>\n", i)
		}
		benchmark(b, slots, start.String()+rest.String())
	}
}

func benchmark(b *testing.B, slots int, body string) {
	b.Run(strconv.Itoa(slots), func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			module := irtest.Parse("func.func @f(%c: i1, %x: i32) {\n"+body+"return\n}", funcs.Dialect, cf.Dialect, memrefslots.Plugin).Root
			b.StartTimer()
			require.NoError(b, pass.Apply(module, memslot.Mem2Reg))
		}
	})
}
