package structured

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gomlir/gomlir/analysis/ranges"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower/scftocf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

var observeDef = &mlir.OpDef{Name: "test.observe", Operands: mlir.Fields{{Name: "value"}}}

// An observer holds the operand of each op that it has planted against the facts about it.
type observer struct {
	facts   map[*mlir.Op][]ranges.Fact
	fail    func(format string, args ...any)
	telling int
}

func (o *observer) step(c *interp.Compiler, op *mlir.Op) interp.Step {
	slot := c.Slot(op.Operand(0))
	return func(f *interp.Frame) {
		for _, fact := range o.facts[op] {
			if v := f.Get(slot); !v.IsPoison() && !fact.Contains(v.WideInt(fact.Width())) {
				o.fail("%s: %s is %s, but its fact is %s", op.Loc(), op.Operand(0), v.WideInt(fact.Width()), fact)
			}
			if _, isConstant := fact.Constant(); !isConstant && fact != ranges.Any(fact.Width()) {
				o.telling++
			}
		}
	}
}

func (o *observer) plant(module *mlir.Op) {
	whole, b := ranges.Analyze(module), mlir.NewBuilder(module.Context())
	o.facts = map[*mlir.Op][]ranges.Fact{}
	for _, op := range slices.Collect(module.Walk()) {
		for _, v := range op.Operands() {
			if mlir.AnyInteger.Accepts(v.Type()) || v.Type() == mlir.Index {
				b.Point, b.Loc = mlir.Before(op), op.Loc()
				o.facts[b.Create(observeDef, mlir.Parts{Operands: []*mlir.Value{v}})] = []ranges.Fact{whole.At(v, op), ranges.At(v, op)}
			}
		}
	}
}

func TestRangesHoldWhenProgramsRun(t *testing.T) {
	o := new(observer)
	ctx := mlir.NewContext(standard.Plugins(), &mlir.Dialect{
		Name:   "test",
		Defs:   &mlir.Definitions{Ops: []mlir.OpEntry{{Def: observeDef}}},
		Attach: func(r *mlir.Registry) { interp.Define(r, o.step, observeDef) },
	})
	rapid.Check(t, func(t *rapid.T) {
		below := drawing(t)
		g := &generator{below: below, templates: someStatements(below), mostStatements: 8, poisonOneIn: 60}
		text := g.module()
		// Some regions must stay one block.
		if lowered := parse(t, text); below(2) == 0 && pass.Apply(lowered, scftocf.Pass) == nil {
			text = lowered.String()
		}
		module, err := asm.Parse(ctx, "in.mlir", text)
		require.NoError(t, err)
		o.plant(module)
		o.fail = func(format string, args ...any) { t.Errorf(format+"\n%s", append(args, text)...) }
		for range runsOfEach {
			run(module, limits, g.arguments())
		}
	})
	assert.Greater(t, o.telling, 1000)
}
