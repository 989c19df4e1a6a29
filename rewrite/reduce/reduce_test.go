package reduce_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/reduce"
	"github.com/gomlir/gomlir/verify"
)

// dividesAShift is the planted fault.
func dividesAShift(root *mlir.Op) bool {
	for op := range mlir.All[*arith.DivSIOp](root) {
		if mlir.Is[*arith.ShLIOp](op.RHS()) {
			return true
		}
	}
	return false
}

func Example() {
	module, err := asm.Parse(irtest.Context(), "in.mlir", `
		func.func @f(%x: i32, %y: i32, %c: i1) -> i32 {
		  %a = arith.addi %x, %y : i32
		  %r = scf.if %c -> i32 {
		    %s = arith.shli %a, %y : i32
		    %d = arith.divsi %a, %s : i32
		    scf.yield %d : i32
		  } else {
		    scf.yield %a : i32
		  }
		  return %r : i32
		}`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println((&reduce.Reducer{Test: dividesAShift}).Run(context.Background(), module))
	// Output:
	// module {
	//   func.func @f(%arg0: i32, %arg1: i32) {
	//     %0 = arith.shli %arg0, %arg1 : i32
	//     %1 = arith.divsi %arg0, %0 : i32
	//     return
	//   }
	// }
}

// haystack returns functions that call each other, each a loop of blocks that hold nested regions.
func haystack(functions, blocks int) string {
	var text strings.Builder
	for f := range functions {
		fmt.Fprintf(&text, "func.func @f%d(%%x: i32, %%n: index, %%m: memref<i32>) -> i32 {\ncf.br ^b0(%%x : i32)\n", f)
		for b := range blocks {
			shift := "muli"
			if f == functions/3 && b == blocks/2 {
				shift = "shli"
			}
			next, callee := fmt.Sprint((b+1)%blocks), fmt.Sprint((f+1)%functions)
			text.WriteString(strings.NewReplacer("#", fmt.Sprint(b), "NEXT", next, "CALLEE", callee, "SHIFT", shift).Replace(`
^b#(%a#: i32):
  %l# = memref.load %m[] : memref<i32>
  %k# = func.call @fCALLEE(%l#, %n, %m) : (i32, index, memref<i32>) -> i32
  %u# = "d.op"(%k#) {d.note} : (i32) -> f32
  %s# = arith.SHIFT %a#, %k# : i32
  %r# = scf.for %i = %n to %n step %n iter_args(%v = %s#) -> i32 {
    %w = arith.fptosi %u# : f32 to i32
    %d = arith.divsi %w, %s# : i32
    %e = arith.addi %d, %v : i32
    scf.yield %e : i32
  }
  %c# = arith.cmpi slt, %r#, %x : i32
  cf.cond_br %c#, ^exit(%r# : i32), ^bNEXT(%r# : i32)
`))
		}
		text.WriteString("^exit(%result: i32):\nreturn %result : i32\n}\n")
	}
	return text.String()
}

func count(root *mlir.Op) int { return len(slices.Collect(root.Walk())) }

func TestAFaultAmongTenThousandOps(t *testing.T) {
	root := irtest.ParseValid(t, haystack(20, 50))
	require.Greater(t, count(root), 10_000)
	before, tests := root.String(), 0
	best := (&reduce.Reducer{Test: func(candidate *mlir.Op) bool {
		tests++
		require.NoError(t, verify.Op(candidate))
		return dividesAShift(candidate)
	}}).Run(t.Context(), root)
	assert.True(t, dividesAShift(best))
	assert.Less(t, count(best), 8, best.String())
	assert.Less(t, tests, 300)
	assert.Equal(t, before, root.String())
}

func TestUnregisteredOpsShrink(t *testing.T) {
	root := irtest.ParseValid(t, `"d.func"() ({
^entry(%x: !d.thing):
  %a = "d.make"(%x) {size = 3} : (!d.thing) -> !d.other
  "d.loop"(%a) ({
    %b = "d.step"(%a) : (!d.other) -> i8
    "d.bad"(%b, %x) : (i8, !d.thing) -> ()
    "d.end"() : () -> ()
  }) : (!d.other) -> ()
  "d.jump"()[^next] : () -> ()
^next:
  "d.end"() : () -> ()
}) : () -> ()`)
	best := (&reduce.Reducer{Test: func(c *mlir.Op) bool { return strings.Contains(c.String(), "d.bad") }}).Run(t.Context(), root)
	irtest.Expect(t, best, `"d.bad"() : () -> ()`)
}

func TestCancellationKeepsTheBestSoFar(t *testing.T) {
	root := irtest.ParseValid(t, haystack(6, 4))
	ctx, cancel := context.WithCancel(t.Context())
	var first *mlir.Op
	best := (&reduce.Reducer{Test: dividesAShift, Improved: func(best *mlir.Op) {
		first = best
		cancel()
	}}).Run(ctx, root)
	assert.Same(t, first, best)
	assert.Less(t, count(best), count(root))
}
