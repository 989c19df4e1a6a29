package pass_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func TestOrderOfPreparations(t *testing.T) {
	var ran []string
	prepare := func(name string) pass.Preparation {
		note := func(*pass.Run) error { ran = append(ran, name); return nil }
		return pass.Preparation{Pass: &pass.Pass{Name: name, Run: note}}
	}
	a, b, c := prepare("a"), prepare("b"), prepare("c")
	early, late, never, always := prepare("early"), prepare("late"), prepare("never"), prepare("always")
	early.Before = map[*mlir.Dialect]string{ub.Dialect: "it makes poison"}
	late.After = map[*mlir.Dialect]string{arith.Dialect: "it wants no constants"}
	never.If, always.If = func(*mlir.Op) bool { return false }, func(*mlir.Op) bool { return true }
	erases := pass.Preparation{Pass: &pass.Pass{Name: "erases", Run: func(r *pass.Run) error {
		r.Op.Region(0).Entry().First().Erase()
		return nil
	}}}
	run := func(except *pass.Pass, plugins ...mlir.Plugin) ([]string, error) {
		ran = nil
		module, err := asm.Parse(mlir.NewContext(arith.Dialect, mlir.Plugins(plugins)), "in.mlir", "arith.constant 1 : i8\nub.poison : i8")
		require.NoError(t, err)
		err = pass.Apply(module, &pass.Pass{Name: "lower", Run: func(r *pass.Run) error { return r.Prepare(except) }})
		return ran, err
	}
	for name, test := range map[string]struct {
		plugins mlir.Plugins
		except  *pass.Pass
		want    []string
	}{
		"later plugins first": {mlir.Plugins{pass.Prepare(arith.Dialect, a, b), pass.Prepare(ub.Dialect, c)}, nil, []string{"c", "a", "b"}},
		"before":              {mlir.Plugins{pass.Prepare(arith.Dialect, early), pass.Prepare(ub.Dialect, c)}, nil, []string{"early", "c"}},
		"after":               {mlir.Plugins{pass.Prepare(arith.Dialect, a), pass.Prepare(ub.Dialect, late)}, nil, []string{"a", "late"}},
		"only where needed":   {mlir.Plugins{pass.Prepare(arith.Dialect, never), pass.Prepare(cf.Dialect, a, always)}, nil, []string{"always"}},
		"asked in its turn":   {mlir.Plugins{pass.Prepare(arith.Dialect, a, erases, b)}, nil, []string{"a"}},
		"except":              {mlir.Plugins{pass.Prepare(arith.Dialect, a, b, c)}, b.Pass, []string{"a", "c"}},
	} {
		got, err := run(test.except, test.plugins)
		require.NoError(t, err, name)
		assert.Equal(t, test.want, got, name)
	}

	c.Before = map[*mlir.Dialect]string{arith.Dialect: "it makes sums"}
	got, err := run(nil, pass.Prepare(arith.Dialect, early), pass.Prepare(ub.Dialect, c))
	require.ErrorContains(t, err, "no order of preparations has 'c' before 'early' (it makes sums) and 'early' before 'c' (it makes poison)")
	assert.Empty(t, got)
}

func ExamplePrepare() {
	says := func(text string) *pass.Pass {
		return &pass.Pass{Name: text, Run: func(*pass.Run) error { fmt.Println(text); return nil }}
	}
	ctx := mlir.NewContext(
		pass.Prepare(arith.Dialect, pass.Preparation{
			Pass:   says("expand-arith"),
			Before: map[*mlir.Dialect]string{ub.Dialect: "a division by zero becomes poison"},
		}),
		pass.Prepare(ub.Dialect, pass.Preparation{Pass: says("expand-ub")}),
		pass.Prepare(cf.Dialect, pass.Preparation{Pass: says("expand-cf")}),
	)
	module, _ := asm.Parse(ctx, "in.mlir", "ub.poison : i8\narith.constant 1 : i8")
	err := pass.Apply(module, &pass.Pass{Name: "lower", Run: func(r *pass.Run) error { return r.Prepare() }})
	fmt.Println(err)
	// Output:
	// expand-arith
	// expand-ub
	// <nil>
}
