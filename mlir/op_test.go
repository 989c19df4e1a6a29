package mlir_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/mlir"
)

func TestWalkOrders(t *testing.T) {
	s := newSketch()
	var inner *mlir.Op
	scope := s.scope(func() { inner = s.constant(1).Op() })
	last, root := s.constant(2).Op(), s.module.Op()
	assert.Equal(t, []*mlir.Op{root, scope, inner, last}, slices.Collect(root.Walk()))
	assert.Equal(t, []*mlir.Op{inner, scope, last, root}, slices.Collect(root.WalkPost()))
	module, _ := mlir.Enclosing[*mlir.ModuleOp](inner)
	assert.Same(t, s.module, module)
}

func TestWalkSurvivesErasure(t *testing.T) {
	s := newSketch()
	scope := s.scope(func() { s.constant(1) })
	next, last := s.constant(2).Op(), s.constant(3).Op()
	var seen []*mlir.Op
	for op := range s.module.Body().Walk() {
		seen = append(seen, op)
		if op == scope {
			scope.Erase()
			next.Erase()
		}
	}
	assert.Equal(t, []*mlir.Op{scope, last}, seen)
}

func TestUsersSurviveChangesToTheCurrentUser(t *testing.T) {
	for name, change := range map[string]func(user *mlir.Op, other *mlir.Value){
		"erased":     func(user *mlir.Op, _ *mlir.Value) { user.Erase() },
		"redirected": func(user *mlir.Op, other *mlir.Value) { user.SetOperands(other, other) },
	} {
		s := newSketch()
		x, y := s.constant(1), s.constant(2)
		s.add(y, y)
		first, second := s.add(x, x).Op(), s.add(x, x).Op()
		var seen []*mlir.Op
		for user := range x.Users() {
			seen = append(seen, user)
			change(user, y)
		}
		assert.True(t, slices.Equal([]*mlir.Op{second, first}, seen), name)
		assert.True(t, x.Unused(), name)
	}
}

func TestMisuseNamesTheOp(t *testing.T) {
	s := newSketch()
	s.Loc = s.ctx.FileLoc("a.mlir", 3, 4)
	x := s.constant(1)
	sum := s.add(x, x).Op()
	assert.PanicsWithValue(t,
		`mlir: erasing 'demo.const' at loc("a.mlir":3:4), whose result is still used by 'demo.add' at loc("a.mlir":3:4)`, x.Op().Erase)
	sum.Erase()
	assert.PanicsWithError(t, `mlir: use of erased op 'demo.add' at loc("a.mlir":3:4)`, func() { sum.Operands() })
	assert.Equal(t, "<<erased op 'demo.add'>>", sum.String())
}

func TestOrderAfterManyInsertionsAtOnePoint(t *testing.T) {
	s := newSketch()
	last := s.constant(0).Op()
	s.Point = mlir.Before(last)
	previous := s.constant(0).Op()
	for range 500 {
		op := s.constant(1).Op()
		require.True(t, previous.IsBefore(op) && op.IsBefore(last) && !op.IsBefore(op))
		previous = op
	}
}

func TestSuccessorArgs(t *testing.T) {
	s := newSketch()
	a, b, c := s.constant(1), s.constant(2), s.constant(3)
	cases, sizes := mlir.Flatten(s.ctx, [][]*mlir.Value{{b}, {c, c}})
	to := s.ctx.NewBlock()
	op := s.Create(switchDef, mlir.Parts{
		OperandGroups: [][]*mlir.Value{{a}, {a}, cases}, Props: []mlir.Attribute{sizes}, Successors: []*mlir.Block{to, to, to},
	})
	op.SetSuccessorArgs(1, b, a, b)
	op.SetSuccessorArgs(0)
	for i, want := range [][]*mlir.Value{{}, {b, a, b}, {c, c}} {
		got, declared := op.SuccessorArgs(i)
		assert.True(t, declared && slices.Equal(want, got), "successor %d", i)
	}
	assert.Equal(t, []int64{1, 0, 5}, mlir.IntsValue(op.Prop(mlir.OperandSegmentSizes)))
	assert.Len(t, slices.Collect(to.Predecessors()), 3)
	assert.Nil(t, to.OnlyEdge())
}

func TestPropertiesAndAttributes(t *testing.T) {
	s := newSketch()
	memory := s.Create(allocDef, mlir.Parts{Results: []mlir.Type{s.ctx.MemRefType(nil, mlir.F16, nil, nil)}})
	load := s.op(loadDef, memory.Result(0))
	assert.Equal(t, mlir.F16, load.Result(0).Type(), "inferred by the relation")
	assert.EqualValues(t, 8, mlir.IntValue(load.Prop("align")))

	load.SetAttr("align", s.ctx.IntAttr(mlir.I64, 2))
	load.SetAttr("note", mlir.UnitValue)
	assert.Equal(t, `%0 = "demo.load"(%1) <{align = 2 : i64}> {note} : (memref<f16>) -> f16`, load.String())
	load.SetAttr("align", nil)
	load.SetAttr("note", nil)
	assert.EqualValues(t, 8, mlir.IntValue(load.Prop("align")))
	assert.Nil(t, load.Attrs())
	assert.Panics(t, func() { load.SetProp("missing", mlir.UnitValue) })
}

func TestClearingTheLastPropertyOfAnUnregisteredOp(t *testing.T) {
	s := newSketch()
	op, plain := s.foreign("x.op", mlir.Parts{}), s.foreign("x.op", mlir.Parts{})
	op.SetProp("p", mlir.True)
	assert.Equal(t, mlir.True, op.Attr("p"))
	op.SetAttr("p", nil)
	assert.True(t, op.SameHead(plain))
}

func TestEffects(t *testing.T) {
	s := newSketch()
	memory := s.Create(allocDef, mlir.Parts{Results: []mlir.Type{mlir.I32}}).Result(0)
	for name, c := range map[string]struct {
		op                            *mlir.Op
		free, removable, speculatable bool
	}{
		"pure":          {s.constant(1).Op(), true, true, true},
		"allocation":    {memory.Op(), false, true, false},
		"read":          {s.op(loadDef, memory), false, true, false},
		"write":         {s.op(clearDef, memory), false, false, false},
		"unregistered":  {s.foreign("x.op", mlir.Parts{}), false, false, false},
		"pure scope":    {s.scope(func() { s.constant(1) }), true, true, true},
		"writing scope": {s.scope(func() { s.op(clearDef, memory) }), false, false, false},
	} {
		assert.Equal(t, []bool{c.free, c.removable, c.speculatable},
			[]bool{mlir.IsEffectFree(c.op), mlir.IsRemovable(c.op), mlir.IsSpeculatable(c.op)}, name)
	}
}

func TestTraitsFold(t *testing.T) {
	s := newSketch()
	x, one := s.ctx.NewBlock(mlir.I32).Arg(0), s.constant(1)
	twice := s.op(negDef, s.op(negDef, x).Result(0))
	assert.Same(t, x, mlir.Fold(twice, []mlir.Attribute{nil}))

	sum := s.add(one, x).Op()
	assert.Equal(t, mlir.InPlace, mlir.Fold(sum, []mlir.Attribute{mlir.ConstantOf(one), nil}))
	assert.True(t, sum.Operand(0) == x && mlir.IsInt(sum.Operand(1), 1))
	assert.Nil(t, mlir.Fold(sum, []mlir.Attribute{nil, mlir.ConstantOf(one)}))
}

type firstOperand struct{ op *mlir.Op }

func (f firstOperand) Op() *mlir.Op            { return f.op }
func (f firstOperand) ViewSource() *mlir.Value { return f.op.Operand(0) }

func TestInterfacesAttachPerContext(t *testing.T) {
	views := &mlir.Extension{Dialect: demo, Attach: func(r *mlir.Registry) {
		mlir.Implement(r, negDef, func(op *mlir.Op) mlir.ViewLike { return firstOperand{op} })
	}}
	with, without := newSketch(views), newSketch()
	x := with.constant(1)
	view, ok := mlir.As[mlir.ViewLike](with.op(negDef, x))
	require.True(t, ok)
	assert.Same(t, x, view.ViewSource())
	assert.False(t, mlir.Is[mlir.ViewLike](without.op(negDef, without.constant(1))))
}

func TestDefinitionMistakesNameTheirPlace(t *testing.T) {
	def := &mlir.OpDef{
		Name:     "demo.bad",
		Operands: mlir.Fields{{Name: "x"}, {Name: "x"}},
		Traits:   mlir.Traits{mlir.Pure, mlir.SameTypeOf("x", "y")},
	}
	assert.EqualError(t, def.Check(), `demo.bad: Operands[1]: the name "x" is used twice
demo.bad: Traits[1]: "y" is no operand, result or property`)
	assert.NoError(t, switchDef.Check())
}

func TestTableAgreesWithAMap(t *testing.T) {
	s := newSketch()
	var table mlir.Table[*mlir.Value, int]
	want := map[*mlir.Value]int{}
	first := s.constant(0)
	entry := table.At(first)
	for i := range 5000 {
		v := s.constant(0)
		want[v] = 0
		if i%7 == 0 {
			want[v] = i
			table.Set(v, i)
		}
	}
	*entry, want[first] = -1, -1
	for v, n := range want {
		require.Equal(t, n, table.Get(v))
	}
}

func TestTableClear(t *testing.T) {
	ctx := mlir.NewContext()
	var table mlir.Table[*mlir.Block, int]
	for _, size := range []int{3, 200, 20_000, 5} {
		blocks := make([]*mlir.Block, size)
		for i := range blocks {
			blocks[i] = ctx.NewBlock()
			require.Zero(t, *table.At(blocks[i]))
			table.Set(blocks[i], i+1)
		}
		assert.Equal(t, size, table.Get(blocks[size-1]))
		table.Clear()
		assert.Zero(t, table.Get(blocks[size-1]))
	}
}
