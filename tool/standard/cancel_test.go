package standard_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/regionbranch"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/gomlir/gomlir/verify"
)

var errEnough = errors.New("enough")

// A countdown is a context that is cancelled when it has been polled so often. Unlike a timer, that does not depend on
// the machine. Work that polls less often than that runs to its end, and work that goes on polls much more.
type countdown struct {
	context.Context
	cancel context.CancelCauseFunc
	left   atomic.Int64
}

func afterPolls(t *testing.T, n int64) *countdown {
	c := new(countdown)
	c.Context, c.cancel = context.WithCancelCause(t.Context())
	c.left.Store(n)
	return c
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		c.cancel(errEnough)
	}
	return c.Context.Err()
}

func (c *countdown) assertStopped(t *testing.T, err error, what string) {
	assert.ErrorIs(t, err, errEnough, what)
	assert.Greater(t, c.left.Load(), int64(-50), "%s goes on after it was cancelled", what)
}

const longOps = 2000

func longFunction() string {
	var text strings.Builder
	text.WriteString("func.func @main(%v0: f64) -> f64 {\n")
	for i := range longOps {
		fmt.Fprintf(&text, "%%v%d = arith.mulf %%v%d, %%v0 : f64\n", i+1, i)
	}
	fmt.Fprintf(&text, "return %%v%d : f64\n}\n", longOps)
	return text.String()
}

func parseLong(t *testing.T, ir *mlir.Context) *mlir.Op {
	module, err := asm.Parse(ir, "long.mlir", longFunction())
	require.NoError(t, err)
	return module
}

func TestTextAndVerifierCanBeCancelled(t *testing.T) {
	ir := mlir.NewContext(standard.Plugins())
	longList := "module attributes {a.b = dense<[" + strings.Repeat("1, ", 999) + "1]> : tensor<1000xi8>} {}"
	for _, text := range []string{longFunction(), longList} {
		ctx := afterPolls(t, 500)
		_, err := asm.ParseOptions{Context: ctx, NoVerify: true}.Parse(ir, "in.mlir", text)
		ctx.assertStopped(t, err, "parsing")
	}
	module, other := parseLong(t, ir), parseLong(t, ir)
	ctx := afterPolls(t, 500)
	ctx.assertStopped(t, verify.OpContext(ctx, module), "verifying")

	ctx = afterPolls(t, 500)
	release := ir.CancelOn(ctx, module)
	ctx.assertStopped(t, asm.PrintOptions{AssumeValid: true}.Print(io.Discard, module), "printing")
	assert.Equal(t, other.String(), module.String(), "String has no error to give, so it goes on")
	assert.NoError(t, verify.Op(other), "other IR of the context is not affected")
	release()
	assert.NoError(t, verify.Op(module))
}

func TestPassesCanBeCancelledInsideAFunction(t *testing.T) {
	nested := &pass.Pass{Name: "nested", Run: func(r *pass.Run) error { return rewrite.Canonicalize(r.Op) }}
	known, ir := append(standard.New("gomlir").Passes, nested), mlir.NewContext(standard.Plugins())
	for _, text := range []string{
		"canonicalize", "cse", "sccp", "symbol-dce", "strip-debuginfo", "loop-invariant-code-motion", "reconcile-unrealized-casts",
		"convert-to-llvm", "view-op-graph", "nested",
		"enzyme-wrap{infn=main outfn=df argTys=enzyme_active retTys=enzyme_active mode=ReverseModeCombined}",
	} {
		steps, err := known.Parse(text)
		require.NoError(t, err)
		ctx := afterPolls(t, 500)
		ctx.assertStopped(t, (&pass.Manager{NoVerify: true}).Run(ctx, parseLong(t, ir), steps), text)
	}
}

func TestCancelledAnalysisKnowsNothing(t *testing.T) {
	ir := mlir.NewContext(standard.Plugins())
	module, err := asm.Parse(ir, "in.mlir", "%0 = arith.constant 1 : i8")
	require.NoError(t, err)
	defer ir.CancelOn(afterPolls(t, 0), module)()
	body := module.Region(0).Entry()
	facts := dataflow.Constants(module)
	fact, computed := facts.Of(body.First().Result(0))
	assert.True(t, computed && facts.Reachable(body))
	assert.Nil(t, fact.Value)
}

const endless = `func.func @main(%x: f64) -> f64 {
  cf.br ^again(%x : f64)
^again(%y: f64):
  %same = arith.cmpf oeq, %y, %y : f64
  cf.cond_br %same, ^again(%y : f64), ^end
^end:
  return %y : f64
}`

func TestInterpreterCanBeCancelled(t *testing.T) {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "in.mlir", endless)
	require.NoError(t, err)
	ctx := afterPolls(t, 100)
	defer module.Context().CancelOn(ctx, module)()
	_, err = interp.New(module).Call("main", 1.0)
	ctx.assertStopped(t, err, "running")
	assert.ErrorAs(t, err, new(*interp.Error))
}

func TestCancelledCommandFailsAndKeepsItsOutput(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out")
	for args, input := range map[string]string{
		"run - 1": endless, "grad - 1": endless, "gradcheck - 1": endless,
		"opt -o " + out: longFunction(), "opt --keep-names --verify-diagnostics -o " + out: longFunction(), "fmt": longFunction(),
	} {
		require.NoError(t, os.WriteFile(out, []byte("old"), 0o600))
		var errs strings.Builder
		streams := tool.Streams{Stdin: strings.NewReader(input), Stderr: &errs}
		assert.Equal(t, 1, standard.New("gomlir").Run(afterPolls(t, 1000), streams, strings.Fields(args)...), args)
		assert.Contains(t, errs.String(), "error: enough", args)
		data, _ := os.ReadFile(out)
		assert.Equal(t, "old", string(data), args)
	}
}

func TestDiffAndCostPollAfterReading(t *testing.T) {
	name := filepath.Join(t.TempDir(), "long.mlir")
	require.NoError(t, os.WriteFile(name, []byte(longFunction()), 0o600))
	for _, args := range [][]string{{"diff", name, name}, {"cost", "--target=gfx90a", "--no-verify", name}} {
		const plenty = 1 << 30
		whole, reading := afterPolls(t, plenty), afterPolls(t, plenty)
		require.Zero(t, standard.New("gomlir").Run(whole, tool.Streams{}, args...))
		_, err := asm.ParseOptions{Context: reading, NoVerify: true}.Parse(mlir.NewContext(standard.Plugins()), name, longFunction())
		require.NoError(t, err)
		polls, inReading := plenty-whole.left.Load(), plenty-reading.left.Load()
		assert.Greater(t, polls, int64(strings.Count(strings.Join(args, " "), name))*inReading+longOps, args)

		var errs strings.Builder
		ctx := afterPolls(t, polls-longOps/2)
		assert.Equal(t, 1, standard.New("gomlir").Run(ctx, tool.Streams{Stderr: &errs}, args...), args)
		assert.Contains(t, errs.String(), "enough", args)
		assert.Greater(t, ctx.left.Load(), int64(-50), "%s goes on after it was cancelled", args)
	}
}

func TestPatternPollsForEachInputOfARegion(t *testing.T) {
	var args []string
	for i := range longOps {
		args = append(args, fmt.Sprintf("%%a%d = %%n", i))
	}
	types, yielded := strings.Repeat(", index", longOps)[2:], strings.Repeat(", %i", longOps)[2:]
	text := fmt.Sprintf("func.func @f(%%n: index) -> index { %%r:%d = scf.for %%i = %%n to %%n step %%n iter_args(%s) -> (%s) {"+
		"scf.yield %s : %[3]s } return %%r#0 : index }", longOps, strings.Join(args, ", "), types, yielded)
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "in.mlir", text)
	require.NoError(t, err)
	// The first pattern finds nothing to edit, and edits would poll by themselves.
	forward := pass.Patterns("forward", "", regionbranch.Patterns(scf.ForDef)[0])
	ctx := afterPolls(t, 500)
	ctx.assertStopped(t, (&pass.Manager{NoVerify: true}).Run(ctx, module, forward), "a pattern")
}
