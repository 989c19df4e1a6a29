package mlirtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// CheckDialect is [Checker.Check] with further plugins for the examples, and nothing else set.
func CheckDialect(t *testing.T, dialect *mlir.Dialect, plugins ...mlir.Plugin) {
	t.Helper()
	Checker{Plugins: plugins}.Check(t, dialect)
}

// A Checker checks the definitions of a dialect.
type Checker struct {
	// Plugins are the other dialects that examples use. The func dialect is always there.
	Plugins mlir.Plugins
	// Surround, if set, returns an op's example with what it needs in order to be valid, such as a parent
	// or the symbols that it mentions.
	Surround func(op *mlir.OpDef) string
	// Upstream also compares what is printed for each example with what mlir-opt 22 prints. Where that is
	// not installed the comparison is skipped, unless the environment has CI=true.
	Upstream bool
}

// Check fails the test for each mistake in a definition or its format, and for each op without an example.
// An example must hold what it is an example of, be valid, and read back the same from its custom and its
// generic form. It also fails if the generated code is stale, which it asks the go command, and for each method
// that is named like a hook but would never be called, such as one with the wrong signature.
//
// An op's example that is no module as it stands is put in a function. Values that it does not define become
// arguments, missing blocks are added, and blocks get a return if they have no terminator.
func (c Checker) Check(t *testing.T, dialect *mlir.Dialect) {
	t.Helper()
	if dialect.Defs != nil {
		if err := checkGenerated(t, dialect.Defs); err != nil {
			t.Error(err) // Stale accessors read the wrong fields, so other faults would mislead.
			return
		}
	}
	samples, faults := c.check(dialect)
	for _, err := range faults {
		t.Error(err)
	}
	if c.Upstream {
		t.Run("upstream", func(t *testing.T) { compareWithUpstream(t, samples) })
	}
}

// A sample is an example as a whole module, in both forms.
type sample struct{ name, custom, generic string }

func (c Checker) check(dialect *mlir.Dialect) (samples []sample, faults []error) {
	newContext := func() *mlir.Context { return mlir.NewContext(dialect, funcs.Dialect, c.Plugins) }
	if faults = checkDefinitions(dialect.Defs); faults != nil {
		return nil, faults
	}
	ctx := newContext()
	try := func(name, example string, load func() (*mlir.Op, error)) {
		s, err := roundTrip(load, newContext)
		s.name = name
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w\nin the example\n%s", name, err, example))
		} else {
			samples = append(samples, s)
		}
	}
	for info := range ctx.Dialect(dialect.Name).Ops() {
		example := info.Def().Example
		if c.Surround != nil && example != "" {
			example = c.Surround(info.Def())
		}
		try(info.Name(), example, func() (*mlir.Op, error) { return opExample(newContext(), info.Def(), example) })
	}
	for info := range ctx.Dialect(dialect.Name).Attrs() {
		if example := exampleOf(info); example != "" {
			try(info.Name(), example, func() (*mlir.Op, error) { return attrExample(ctx, info, example) })
		}
	}
	return samples, faults
}

func checkDefinitions(defs *mlir.Definitions) (faults []error) {
	if defs == nil {
		return []error{errors.New("the dialect has no Defs")}
	}
	check := func(def mlir.Definition, err error) {
		if err == nil {
			err = asm.Check(def)
		}
		if err != nil {
			faults = append(faults, err)
		}
	}
	for e := range defs.AllOps() {
		check(e.Def, e.Def.Check())
	}
	for _, e := range defs.Types {
		check(e.Def, e.Def.Check())
	}
	for _, e := range defs.Attrs {
		check(e.Def, e.Def.Check())
	}
	return append(faults, checkHooks(defs)...)
}

func exampleOf(info *mlir.AttrInfo) string {
	if def := info.TypeDef(); def != nil {
		return def.Example
	}
	return info.AttrDef().Example
}

const exampleFile = "example"

func opExample(ctx *mlir.Context, def *mlir.OpDef, text string) (*mlir.Op, error) {
	if text == "" {
		return nil, errors.New("has no Example")
	}
	module, err := asm.Parse(ctx, exampleFile, text)
	if err != nil {
		if module, err = inFunction(ctx, text); err != nil {
			return nil, err
		}
	}
	for op := range module.Walk() {
		if op.Def() == def {
			return module, nil
		}
	}
	return nil, errors.New("the op does not occur")
}

// inFunction makes a module of a fragment: its symbols, and a function with the rest.
func inFunction(ctx *mlir.Context, text string) (*mlir.Op, error) {
	body, err := asm.ParseFragment(ctx, exampleFile, text)
	if err != nil {
		return nil, err
	}
	b := mlir.NewBuilder(ctx)
	module := mlir.NewModule(b)
	for _, op := range slices.Collect(body.Entry().Ops()) {
		if mlir.IsSymbol(op) {
			op.Detach()
			module.Body().Append(op)
		}
	}
	for block := range body.Blocks() {
		if block.Empty() || !block.Last().MightHave(mlir.Terminator) {
			funcs.Return(b.At(mlir.AtEnd(block)), nil)
		}
	}
	fn := funcs.Func(b.At(mlir.AtEnd(module.Body())), "example", ctx.FunctionType(mlir.TypesOf(body.Args()), nil))
	fn.Body().TakeBlocks(body, nil)
	return module.Op(), verify.Op(module)
}

func attrExample(ctx *mlir.Context, info *mlir.AttrInfo, text string) (*mlir.Op, error) {
	a, err := asm.ParseAttr(ctx, text)
	if err != nil {
		return nil, err
	}
	if d, ok := a.(mlir.Defined); !ok || d.Info() != info {
		return nil, errors.New("it is an instance of something else")
	}
	return mlir.NewModule(mlir.NewBuilder(ctx), mlir.With("sample.value", a)).Op(), nil
}

var generic = asm.PrintOptions{Generic: true}

func roundTrip(load func() (*mlir.Op, error), newContext func() *mlir.Context) (s sample, err error) {
	module, err := load()
	if err != nil {
		return s, err
	}
	s.custom, s.generic = asm.PrintOptions{}.String(module), generic.String(module)
	for _, text := range []string{s.custom, s.generic} {
		back, err := asm.Parse(newContext(), "printed", text)
		if err != nil {
			return s, fmt.Errorf("what is printed cannot be read: %w\n%s", err, text)
		}
		if got := generic.String(back); got != s.generic {
			return s, fmt.Errorf("it is printed as\n%s\nwhich reads back as\n%s\nand not as\n%s", text, got, s.generic)
		}
	}
	return s, nil
}

// compareWithUpstream has mlir-opt turn each form into the other.
func compareWithUpstream(t *testing.T, samples []sample) {
	var custom, generic []string
	for _, s := range samples {
		custom, generic = append(custom, s.custom), append(generic, s.generic)
	}
	compare := func(inputs, want []string, flags ...string) {
		got, messages := oracle.OptEach(t, inputs, append(flags, "--allow-unregistered-dialect")...)
		for i, s := range samples {
			if strings.TrimSpace(got[i]) != strings.TrimSpace(want[i]) {
				t.Errorf("%s: gomlir prints\n%s\nand mlir-opt\n%s", s.name, want[i], got[i])
			}
		}
		if messages != "" {
			t.Log(messages)
		}
	}
	compare(custom, generic, "--mlir-print-op-generic")
	compare(generic, custom)
}
