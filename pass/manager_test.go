package pass_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/canonicalize"
	"github.com/gomlir/gomlir/pass/cse"
	"github.com/gomlir/gomlir/rewrite"
)

func functions(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "func.func @f%d(%%x: i8) -> i8 { %%a = arith.muli %%x, %%x : i8 %%b = arith.muli %%x, "+
			"%%x : i8 %%c = arith.addi %%a, %%b : i8 return %%c : i8 }\n", i)
	}
	return text.String()
}

func named(name string, run func(*pass.Run) error) *pass.Pass {
	return &pass.Pass{Name: name, Run: run}
}

func TestThreadsDoNotShowInTheOutput(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	chatty := named("chatty", func(r *pass.Run) error {
		name, _ := mlir.SymbolNameOf(r.Op)
		for range int(name[len(name)-1]) % 3 {
			runtime.Gosched()
		}
		r.Report(&mlir.Diagnostic{Severity: mlir.Remark, Loc: r.Op.Loc(), Message: name})
		fmt.Fprintln(r.Log(), "at", name)
		if strings.HasSuffix(name, "7") {
			return errors.New("unlucky")
		}
		return nil
	})
	run := func(plugins ...mlir.Plugin) string {
		var log strings.Builder
		root := irtest.ParseValid(t, functions(60), append(plugins, mlir.OnDiagnostic(func(d *mlir.Diagnostic) { fmt.Fprintln(&log, d) }))...)
		m := pass.Manager{Log: &log, Dump: pass.Dump{After: func(*pass.Pass) bool { return true }, OnlyChanged: true}, Profile: new(pass.Profile)}
		err := m.Run(t.Context(), root, pass.Nest("func.func", cse.Pass, chatty, canonicalize.Pass))
		require.Len(t, mlir.DiagnosticsOf(err, nil), 6)
		m.Profile.WriteStatistics(&log)
		return fmt.Sprintln(log.String(), err, root)
	}
	want := run(mlir.SingleThreaded)
	assert.Equal(t, 60, strings.Count(want, "IR Dump After cse"))
	assert.NotContains(t, want, "After canonicalize")
	assert.Contains(t, want, "(S) 60 ops merged")
	assert.Contains(t, want, "in.mlir:8:1: error: pass 'chatty' failed: unlucky")
	for range 5 {
		assert.Equal(t, want, run())
	}
}

func TestAnalysesLastUntilTheyAreInvalidated(t *testing.T) {
	var computed atomic.Int32
	counter := pass.NewAnalysis(func(*mlir.Op) int32 { return computed.Add(1) })
	var seen []int32
	ask := func(then func(*pass.Run)) *pass.Pass {
		return named("ask", func(r *pass.Run) error {
			seen = append(seen, counter.Get(r))
			then(r)
			return nil
		})
	}
	keep, change := ask((*pass.Run).Unchanged), ask(func(*pass.Run) {})
	preserve := ask(func(r *pass.Run) { r.Preserve(counter) })
	require.NoError(t, pass.Apply(irtest.ParseValid(t, functions(1)), keep, preserve, change, keep, mark, keep))
	assert.Equal(t, []int32{1, 1, 1, 2, 3}, seen)
}

func TestPanicsNameThePassAndTheOp(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	boom := rewrite.On("boom", func(*rewrite.Rewriter, *mlir.Op) { panic("no") }).ForName("arith.addi")
	inParallel := named("wild", func(r *pass.Run) error {
		_, err := r.Rewrite(rewrite.Driver{Patterns: []*rewrite.Pattern{boom}, Parallel: true})
		return err
	})
	err := pass.Apply(irtest.ParseValid(t, functions(9)), inParallel)
	assert.ErrorContains(t, err, "in.mlir:1:92: error: pass 'wild' panicked in 'boom' on 'arith.addi': no")
	assert.ErrorContains(t, err, "manager_test.go")
	err = pass.Apply(irtest.ParseValid(t, functions(1)),
		pass.Nest(pass.AnyOp, named("wild", func(r *pass.Run) error { return r.Op.Operand(3).Op().Errorf("") })))
	assert.ErrorContains(t, err, "in.mlir:1:1: error: pass 'wild' panicked on 'func.func': runtime error: index out of range")
}

func TestReproducerRepeatsAFailure(t *testing.T) {
	text := pass.String("text", "", "")
	fail := &pass.Pass{
		Name: "fail", Options: pass.Options{text}, Run: func(r *pass.Run) error { return fmt.Errorf("%s: %w", text.Get(r), fs.ErrExist) },
	}
	m := pass.Manager{Reproducer: filepath.Join(t.TempDir(), "again.mlir")}
	err := m.Run(t.Context(), irtest.ParseValid(t, functions(1)), cse.Pass, pass.Nest("func.func", fail.With(text.Is(`a\b "é"`))))
	require.ErrorIs(t, err, fs.ErrExist)

	saved, err := os.ReadFile(m.Reproducer)
	require.NoError(t, err)
	assert.Equal(t, 2, strings.Count(string(saved), "arith.muli"))
	root := irtest.ParseValid(t, string(saved))
	pipeline, _ := pass.ReproducerPipeline(root)
	steps, err := pass.Set{cse.Pass, fail}.ParseAnchored(pipeline)
	require.NoError(t, err)
	assert.ErrorContains(t, pass.Apply(root, steps), `pass 'fail' failed: a\b "é"`)
}

func TestVerificationFindsTheGuiltyPass(t *testing.T) {
	const text = "func.func @f() { call @f() : () -> () return }"
	misname := named("misname", func(r *pass.Run) error {
		r.Op.Region(0).Entry().First().SetProp("callee", r.Op.Context().SymbolRefAttr("g"))
		return nil
	})
	assert.ErrorContains(t, pass.Apply(irtest.ParseValid(t, text), pass.Nest("func.func", misname)), "became invalid in 'func.func(misname)'")
	assert.NoError(t, (&pass.Manager{NoVerify: true}).Run(t.Context(), irtest.ParseValid(t, text), pass.Nest("func.func", misname)))
}

func TestCancellationStopsThePipeline(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	root := irtest.ParseValid(t, functions(3))
	err := new(pass.Manager).Run(ctx, root, named("cancel", func(*pass.Run) error { cancel(); return nil }), mark)
	assert.ErrorIs(t, err, context.Canceled)
	assert.NotContains(t, root.String(), "demo.level")
}

func TestNesting(t *testing.T) {
	root := irtest.ParseValid(t, "func.func private @f()\nmodule { func.func private @g() }\n\"d.op\"() : () -> ()")
	both := &pass.Pass{Name: "both", Steps: pass.Pipeline{mark, pass.Nest("builtin.module", mark.With(level.Is(2)))}}
	require.NoError(t, pass.Apply(root, both))
	assert.Regexp(t, `(?s)@f\(\) attributes \{demo.level = 1 .*@g\(\) attributes \{demo.level = 2 `, root.String())
	assert.ErrorContains(t, pass.Apply(root, pass.Nest("d.op")), "not known to be isolated")
	steps, err := pass.Set{mark}.ParseAnchored("func.func(mark)")
	require.NoError(t, err)
	assert.ErrorContains(t, pass.Apply(root, steps), "did you mean 'builtin.module(func.func(mark))'?")
}

func TestDividedWorkIsVerifiedWhereItChanged(t *testing.T) {
	var computed int
	counter := pass.NewAnalysis(func(*mlir.Op) int { computed++; return computed })
	divide := func(work func(*pass.Run) error) *pass.Pass {
		return named("divided", func(r *pass.Run) error {
			counter.Get(r)
			r.Unchanged()
			return r.Divide(slices.Collect(r.Op.Region(0).Ops()), work)
		})
	}
	idle := divide(func(part *pass.Run) error { part.Unchanged(); return nil })
	busy := divide(func(*pass.Run) error { return nil })
	require.NoError(t, pass.Apply(irtest.ParseValid(t, functions(3)), idle, busy, idle))
	assert.Equal(t, 2, computed, "only a part that changed drops the analyses")

	err := pass.Apply(irtest.ParseValid(t, functions(3)), divide(func(part *pass.Run) error {
		if name, _ := mlir.SymbolNameOf(part.Op); name == "f1" {
			part.Op.Region(0).Entry().Last().Erase()
		}
		return nil
	}))
	require.Len(t, mlir.DiagnosticsOf(err, nil), 1)
	assert.ErrorContains(t, err, "in.mlir:2:1: note: the IR became invalid in pass 'divided'")
}
