package small

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/gomlir/gomlir/verify"
)

var (
	every = flag.Bool("every", false, "take every function, and not a share")
	size  = flag.Int("ops", 3, "the most ops in a function")
	seed  = flag.Uint64("seed", 1, "chooses the share")
)

// maxRuns is the most inputs that a function is run on. Two integers need fewer.
const maxRuns = 160

func TestCanonicalizeRefines(t *testing.T) {
	for _, f := range families() {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			c := newChecker(t, f, rewrite.Canonicalize)
			var random *rand.Rand
			if !*every {
				random = rand.New(rand.NewPCG(*seed, 0))
			}
			f.enumerate(random, *size, func(fn function) bool {
				canonical, err := c.check(fn)
				require.NoError(t, err)
				return canonical
			})
			t.Logf("%d functions, of which %d changed", c.functions, c.changed)
			assert.Positive(t, c.changed)
		})
	}
}

func TestAPlantedFaultIsFound(t *testing.T) {
	addFlag := func(module mlir.OpLike) error {
		for op := range module.Op().Walk() {
			if add, ok := mlir.As[*arith.AddIOp](op); ok {
				add.SetOverflowFlags(arith.NSW)
			}
		}
		return nil
	}
	f := chains()
	c := newChecker(t, f, addFlag)
	var found error
	f.enumerate(nil, 1, func(fn function) bool {
		_, err := c.check(fn)
		found = errors.Join(found, err)
		return false
	})
	assert.ErrorContains(t, found, "gives [poison]")
}

type checker struct {
	family             *family
	ctx                *mlir.Context
	transform          func(mlir.OpLike) error
	inputs             map[string][]interp.Value
	random             *rand.Rand
	functions, changed int
}

func newChecker(t *testing.T, f *family, transform func(mlir.OpLike) error) *checker {
	c := &checker{family: f, ctx: mlir.NewContext(standard.Plugins()), transform: transform}
	c.inputs, c.random = map[string][]interp.Value{}, rand.New(rand.NewPCG(*seed, 1))
	for typ, values := range f.inputs {
		for _, value := range values {
			constant := "arith.constant " + value
			if strings.HasPrefix(typ, "complex") {
				constant = "complex.constant " + value + " : " + typ
			}
			module, err := c.parse(fmt.Sprintf("func.func @f() -> %s {\n%%c = %s\nreturn %%c : %[1]s\n}", typ, constant))
			require.NoError(t, err)
			results, err := interp.New(module).Call("f")
			require.NoError(t, err)
			c.inputs[typ] = append(c.inputs[typ], results[0].Value)
		}
		c.inputs[typ] = append(c.inputs[typ], interp.Poison)
	}
	return c
}

func (c *checker) parse(text string) (*mlir.Op, error) {
	return asm.Parse(c.ctx, "small.mlir", "module "+c.family.layout+" {\n"+text+"\n}")
}

// check tries fn with each set of its last results, since some patterns need one to be unused.
func (c *checker) check(fn function) (canonical bool, err error) {
	if len(fn[len(fn)-1].form.results) == 1 {
		return c.checkResults(fn, 0)
	}
	_, first := c.checkResults(fn, 0)
	_, second := c.checkResults(fn, 1)
	canonical, err = c.checkResults(fn, 0, 1)
	return canonical, errors.Join(first, second, err)
}

func (c *checker) checkResults(fn function, results ...int) (canonical bool, err error) {
	c.functions++
	text, args := fn.text(results)
	before, err := c.parse(text)
	if err != nil {
		return false, fmt.Errorf("%w\n%s", err, text)
	}
	after := mlir.NewBuilder(c.ctx).Clone(before, nil)
	if err := errors.Join(c.transform(after), verify.Op(after)); err != nil {
		return false, fmt.Errorf("%w\n%s", err, text)
	}
	if slices.Equal(computations(before), computations(after)) {
		return true, nil
	}
	c.changed++
	old, rewritten := interp.New(before), interp.New(after)
	for values := range c.runs(args) {
		want, err := old.Call("f", values...)
		if fault := new(interp.Error); errors.As(err, &fault) && fault.Fault == interp.Undefined {
			continue
		}
		got, newErr := rewritten.Call("f", values...)
		if err := errors.Join(err, newErr); err != nil {
			return false, fmt.Errorf("%s\nbecomes\n%s\nFor %s: %w", text, after, show(old, before, values), err)
		}
		if !slices.EqualFunc(got, want, interp.Typed.Refines) && !flagsAllow(fn, got, want) {
			return false, fmt.Errorf("%s\ngives %v for %s, but\n%s\ngives %v", text, want, show(old, before, values), after, got)
		}
	}
	return false, nil
}

// computations describes the ops of a module, in a way that merging and moving constants does not change.
func computations(module *mlir.Op) (parts []mlir.Attribute) {
	ctx := module.Context()
	places := map[*mlir.Op]int{}
	for op := range module.Walk() {
		if op.Has(mlir.ConstantLike) {
			continue
		}
		places[op] = len(places)
		parts = append(append(parts, ctx.StringAttr(op.Name())), op.Props()...)
		for _, v := range op.Operands() {
			parts = append(parts, mlir.ConstantOf(v), ctx.IntAttr(mlir.I32, int64(8*places[v.Op()]+v.Index())))
		}
	}
	return parts
}

// runs yields all inputs for arguments of some types, or maxRuns random ones if there are more.
func (c *checker) runs(types []string) func(yield func([]any) bool) {
	total := 1
	for _, t := range types {
		total *= len(c.inputs[t])
	}
	return func(yield func([]any) bool) {
		values := make([]any, len(types))
		for n := range min(total, maxRuns) {
			if total > maxRuns {
				n = c.random.IntN(total)
			}
			for i, t := range types {
				values[i], n = c.inputs[t][n%len(c.inputs[t])], n/len(c.inputs[t])
			}
			if !yield(values) {
				return
			}
		}
	}
}

func show(m *interp.Machine, module *mlir.Op, values []any) (shown []string) {
	for i, arg := range module.Region(0).Entry().First().Region(0).Entry().Args() {
		shown = append(shown, m.Typed(arg.Type(), values[i].(interp.Value)).String())
	}
	return shown
}

// flagsAllow reports whether the fast-math flags of fn let it give other values than without them.
func flagsAllow(fn function, got, want []interp.Typed) bool {
	count := func(steps function, flag string) (n int) {
		for _, s := range steps {
			if strings.Contains(s.form.text, flag) || strings.Contains(s.form.text, "<fast>") {
				n++
			}
		}
		return n
	}
	switch {
	case got[0].Value.IsPoison():
		return false
	case count(fn, "reassoc") > 1, count(fn, "contract") > 1:
		return true // Two ops may be computed as one.
	case count(fn[:len(fn)-1], "nsz") > 0:
		return true // The sign of a zero may decide any later value.
	}
	return count(fn, "nsz") > 0 && slices.EqualFunc(partsOf(got[0]), partsOf(want[0]), func(x, y float64) bool {
		return x == y || math.IsNaN(x) && math.IsNaN(y)
	})
}

func partsOf(number interp.Typed) []float64 {
	if mlir.AnyFloat.Accepts(number.Type) {
		return []float64{number.Float()}
	}
	return number.Floats()
}
