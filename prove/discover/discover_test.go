package discover_test

import (
	"context"
	"log"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/arith/eval"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/discover"
)

func Example() {
	ctx := mlir.NewContext(eval.Plugin, checker.Dialect)
	search := discover.Config{Ops: []*mlir.OpInfo{ctx.OpInfo(arith.AndIDef)}, Size: 1}
	found, err := search.Laws(context.Background(), mlir.I8)
	if err == nil {
		err = discover.Write(os.Stdout, found)
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// version 1
	//
	// // only tested: there is no solver
	// andi: arith.andi(x: i8, x) => x
	// // only tested: there is no solver
	// andi-2: arith.andi(x: i8, 0) => 0
	// // only tested: there is no solver
	// andi-3: arith.andi(x: i8, -1) => x
}

func texts(found []discover.Rule) (list []string) {
	for _, r := range found {
		list = append(list, r.Text)
	}
	return list
}

func TestLawsLeaveOutWhatFollows(t *testing.T) {
	ctx := mlir.NewContext(eval.Plugin, checker.Dialect)
	found, err := discover.Config{Ops: []*mlir.OpInfo{ctx.OpInfo(arith.XOrIDef)}, Size: 3}.Laws(t.Context(), mlir.I8)
	require.NoError(t, err)
	assert.Equal(t, []string{
		"arith.xori(x: i8, x) => 0", "arith.xori(x: i8, 0) => x", "arith.xori(arith.xori(x: i8, y), z) => arith.xori(arith.xori(x, z), y)",
	}, texts(found))

	found, err = discover.Config{Ops: []*mlir.OpInfo{ctx.OpInfo(arith.DivUIDef)}, Size: 1}.Laws(t.Context(), mlir.I8)
	require.NoError(t, err)
	assert.Contains(t, texts(found), "arith.divui(x: i8, x) => 1")

	_, err = discover.Config{Ops: []*mlir.OpInfo{ctx.OpInfo(arith.AddFDef)}, Size: 1}.Laws(t.Context(), mlir.I8)
	assert.EqualError(t, err, "'arith.addf' is no single operation on i8")
}

func TestImproveListsTheMostFrequentFirst(t *testing.T) {
	module := irtest.ParseValid(t, `func.func @f(%x: i8, %y: i8) -> (i8, i1, i1, i8, i1) {
		%c3 = arith.constant 3 : i8
		%c7 = arith.constant 7 : i8
		%or = arith.ori %x, %y : i8
		%absorbed = arith.andi %or, %x : i8
		%a = arith.addi %x, %c3 overflow<nsw> : i8
		%p = arith.cmpi eq, %a, %c7 : i8
		%b = arith.addi %y, %c3 : i8
		%q = arith.cmpi eq, %b, %c7 : i8
		%m = arith.muli %x, %y : i8
		%fine = arith.addi %m, %c3 : i8
		%n = arith.addi %y, %c7 overflow<nsw> : i8
		%grows = arith.cmpi sgt, %n, %y : i8
		return %absorbed, %p, %q, %fine, %grows : i8, i1, i1, i8, i1
	}`, eval.Plugin, checker.Dialect)
	found, err := discover.Config{Size: 2}.Improve(t.Context(), module, 10)
	require.NoError(t, err)
	assert.Equal(t, []string{
		"arith.cmpi{predicate = eq}(arith.addi(x: i8, 3), 7) => arith.cmpi{predicate = eq}(x, 4)",
		"arith.andi(arith.ori(x: i8, y), x) => x",
		"arith.cmpi{predicate = sgt}(arith.addi{overflowFlags = nsw}(x: i8, 7), x) => true",
	}, texts(found))
	assert.Equal(t, 2, found[0].Count)
}

func TestRulesStateEachTypeThatTheyAreProvedFor(t *testing.T) {
	module := irtest.ParseValid(t, `func.func @f(%x: i8, %p: i1) -> i8 {
		%c1 = arith.constant 1 : i8
		%low = arith.andi %x, %c1 : i8
		%bit = arith.extui %p : i1 to i8
		%r = arith.andi %low, %bit : i8
		return %r : i8
	}`, eval.Plugin, checker.Dialect)
	found, err := discover.Config{Size: 3}.Improve(t.Context(), module, 10)
	require.NoError(t, err)
	// For a wider y it would be wrong.
	assert.Contains(t, texts(found), "arith.andi(arith.andi(x: i8, 1), arith.extui(y: i1) : i8) => arith.andi(arith.extui(y) : i8, x)")
}
