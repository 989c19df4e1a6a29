package inline_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/arith"
	aritheval "github.com/gomlir/gomlir/dialects/arith/eval"
	cfeval "github.com/gomlir/gomlir/dialects/cf/eval"
	"github.com/gomlir/gomlir/dialects/funcs/facts"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/inline"
)

var plugins = mlir.Plugins{facts.Plugin, inline.Rules{}.For(arith.Dialect), aritheval.Plugin, cfeval.Plugin}

func TestManyBranchingCallsInALoop(t *testing.T) {
	const calls = 400
	var text strings.Builder
	text.WriteString(`func.func private @step(%x: i32, %c: i1) -> i32 {
  cf.cond_br %c, ^up, ^same
^up:
  %one = arith.constant 1 : i32
  %y = arith.addi %x, %one : i32
  return %y : i32
^same:
  return %x : i32
}
func.func @f(%x: i32, %limit: i32, %c: i1) -> i32 {
  cf.br ^loop(%x : i32)
^loop(%v0: i32):
`)
	for i := range calls {
		fmt.Fprintf(&text, "%%v%d = call @step(%%v%d, %%c) : (i32, i1) -> i32\n", i+1, i)
	}
	fmt.Fprintf(&text, "%%more = arith.cmpi slt, %%v0, %%limit : i32\ncf.cond_br %%more, ^loop(%%v%d : i32), ^end\n"+
		"^end:\nreturn %%v%[1]d : i32\n}", calls)
	root := irtest.ParseValid(t, text.String(), plugins)
	require.NoError(t, pass.Apply(root, inline.Pass.With(inline.DefaultPipeline.Is(nil))))
	assert.NotContains(t, root.String(), "@step")
	results, err := interp.New(root).Call("f", 0, calls+1, true)
	require.NoError(t, err)
	assert.EqualValues(t, 3*calls, results[0].Int())
}

func TestALongChainKeepsTheEndsOfItsStack(t *testing.T) {
	const length = 250
	var text strings.Builder
	for i := range length {
		fmt.Fprintf(&text, "func.func @f%d() { call @f%d() : () -> () loc(\"c\":%[1]d:1) return }\n", i, i+1)
	}
	fmt.Fprintf(&text, "func.func private @f%d()", length)
	root := irtest.ParseValid(t, text.String(), plugins)
	require.NoError(t, pass.Apply(root, inline.Pass))
	stack := root.Region(0).Entry().First().Region(0).Entry().First().Loc().String()
	assert.Regexp(t, `^loc\(callsite\("c":249:1 at .*"c":1:1 at "c":0:1\)+$`, stack)
	assert.Less(t, strings.Count(stack, "callsite"), 100)
}

func TestAPolicyChoosesCalls(t *testing.T) {
	const text = "func.func @a() { return }\nfunc.func @b() { return }\nfunc.func @f() { call @a() : () -> () call @b() : () -> () return }"
	root := irtest.ParseValid(t, text, plugins)
	require.NoError(t, pass.Apply(root, &pass.Pass{Name: "picky", Run: func(r *pass.Run) error {
		return inline.Run(r, func(_ mlir.Call, callee mlir.Function) bool {
			name, _ := mlir.SymbolNameOf(callee)
			return name == "a"
		})
	}}))
	irtest.Expect(t, root, strings.Replace(text, "call @a() : () -> ()", "", 1))
}
