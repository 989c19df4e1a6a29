package watch_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/watch"
)

var double = rewrite.On("double", func(r *rewrite.Rewriter, op *arith.MulIOp) {
	if !mlir.IsInt(op.RHS(), 2) {
		r.Decline("the factor is not 2")
		return
	}
	r.Replace(op, arith.AddI(r, op.LHS(), op.LHS()))
})

const products = `func.func @f(%x: i8) -> i8 {
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  %a = arith.muli %x, %one : i8
  %b = arith.muli %a, %two : i8
  %c = arith.muli %b, %x : i8
  return %c : i8
}`

func run(w rewrite.Watcher, text string) *mlir.Op {
	root, err := asm.Parse(irtest.Context(), "in.mlir", text)
	if err == nil {
		_, err = (&rewrite.Driver{Canonical: true, Patterns: []*rewrite.Pattern{double}, Watcher: w}).Run(context.Background(), root)
	}
	if err != nil {
		log.Fatal(err)
	}
	return root
}

func Example() {
	run(&watch.Trace{Report: watch.Text(os.Stdout, false)}, products)
	// Output:
	// #1 fold on arith.muli at in.mlir:4:8
	//   - %0 = arith.muli %arg0, %c1_i8 : i8
	//   - %1 = arith.muli %0, %c2_i8 : i8
	//   + %1 = arith.muli %arg0, %c2_i8 : i8
	// #2 erase-dead-op on arith.constant at in.mlir:2:10
	//   - %c1_i8 = arith.constant 1 : i8
	// #3 double on arith.muli at in.mlir:5:8
	//   - %1 = arith.muli %arg0, %c2_i8 : i8
	//   - %2 = arith.muli %1, %arg0 : i8
	//   + %new0 = arith.addi %arg0, %arg0 : i8
	//   + %2 = arith.muli %new0, %arg0 : i8
	// #4 erase-dead-op on arith.constant at in.mlir:3:10
	//   - %c2_i8 = arith.constant 2 : i8
}

func ExampleWhyNot() {
	why := &watch.WhyNot{Pattern: "double"}
	run(why, products)
	fmt.Println(why.Remarks())
	// Output:
	// in.mlir:4:8: remark: 'double' did not apply to 'arith.muli': it was not tried, because 'fold' removed the op first
	// in.mlir:6:8: remark: 'double' did not apply to 'arith.muli': the factor is not 2
}

func TestJSONShowsBlocksAndEscapesText(t *testing.T) {
	var out strings.Builder
	run(&watch.Trace{Report: watch.JSON(&out)}, `func.func @f(%x: i8) {
  cf.br ^next(%x : i8)
^next(%y: i8):
  "d.use"(%y) ({}) {text = "a\"\0A"} : (i8) -> ()
  return
}`)
	var r watch.Rewrite
	require.NoError(t, json.Unmarshal([]byte(out.String()), &r))
	assert.Equal(t, "in.mlir:2:3", r.Loc)
	assert.Subset(t, r.Removed, []string{"cf.br ^bb1(%arg0 : i8)", "^bb1(%0: i8):"})
	assert.Equal(t, []string{`"d.use"(%arg0) ({...}) {text = "a\22\0A"} : (i8) -> ()`}, r.Added)
}

func TestLimitAllowsTheFirstRewrites(t *testing.T) {
	for limit, want := range []int{3, 2, 2, 1, 1} {
		l, stats := &watch.Limit{Max: limit}, new(watch.Stats)
		assert.Equal(t, want, strings.Count(run(rewrite.Watchers(l, stats), products).String(), "muli"))
		hits := 0
		for _, count := range stats.Counts() {
			hits += count.Hits
		}
		assert.Equal(t, limit, hits)
		if limit == 3 {
			assert.EqualError(t, l.Last(), "in.mlir:5:8: remark: rewrite #3, the last that is allowed, is 'double' on 'arith.muli'")
			assert.Contains(t, stats.Counts(), watch.Count{Rule: "double", Tries: 1, Hits: 1})
		}
	}
}
