package interp_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func TestShortcutsKeepEveryCheck(t *testing.T) { tooltest.Evaluate(t, "testdata/shortcuts.mlir") }

const countingLoops = `func.func @scf(%n: index, %one: index) {
  scf.for %i = %one to %n step %one {
    %x = arith.addi %i, %i : index
  }
  return
}
func.func @affine(%n: index, %one: index) {
  affine.for %i = 1 to %n {
    %x = arith.addi %i, %i : index
  }
  return
}
func.func @cf(%n: index, %one: index) {
  cf.br ^loop(%one : index)
^loop(%i: index):
  %next = arith.addi %i, %one : index
  %more = arith.cmpi slt, %next, %n : index
  cf.cond_br %more, ^loop(%next : index), ^end
^end:
  return
}`

func TestLoopsCountEachStep(t *testing.T) {
	const rounds = 3000
	for _, c := range []struct {
		name, at string
		steps    int64
	}{{"scf", "2:3", 2 + 2*rounds}, {"affine", "8:3", 2 + 3*rounds}, {"cf", "18:3", 2 + 3*rounds}} {
		m := load(t, countingLoops)
		m.Limits.Steps = c.steps
		_, err := m.Call(c.name, rounds+1, 1)
		require.NoError(t, err)
		assert.Equal(t, c.steps, m.Steps(), c.name)
		for _, limit := range []int64{1024, 1025, 1026, c.steps - 1} {
			m.Limits.Steps = limit
			assert.Regexp(t, fmt.Sprintf("^test.mlir:%s: .* the limit of %d steps$", c.at, limit), fault(t, m, c.name, rounds+1, 1).Error())
			assert.InDelta(t, limit+2, m.Steps(), 1, c.name)
		}
	}
}

func TestLoopsCanBeCancelled(t *testing.T) {
	for _, name := range []string{"scf", "affine", "cf"} {
		module := tooltest.Parse(t, countingLoops)
		ctx, cancel := context.WithCancel(t.Context())
		defer module.Context().CancelOn(ctx, module)()
		m := interp.New(module)
		m.Probe = func(op *mlir.Op) interp.Step {
			if op.Prev() != nil || op.Block() != op.Parent().Region(0).Entry() || !mlir.Is[mlir.Function](op.Parent()) {
				return nil
			}
			return func(*interp.Frame) { cancel() }
		}
		_, err := m.Call(name, 1<<40, 1)
		require.ErrorIs(t, err, context.Canceled)
		assert.Less(t, m.Steps(), int64(2000), name)
	}
}

var peekDef = &mlir.OpDef{
	Name:     "demo.peek",
	Operands: mlir.Fields{{Name: "buffer", Is: mlir.AnyMemRef}, {Name: "index", Is: mlir.AnyInteger}},
	Results:  mlir.Fields{{Name: "element", Is: mlir.AnyInteger}},
}

func peek(c *interp.Compiler, op *mlir.Op) interp.Step {
	buffer, index, result := op.Operand(0), op.Operand(1), op.Result(0)
	c.ShortcutLoad(result, buffer, interp.Sum{Terms: []interp.Term{{Value: index, Factor: 1}}})

	from, at, to, elem, width := c.Slot(buffer), c.Slot(index), c.Slot(result), c.Codec(result.Type()), c.Width(index.Type())
	return func(f *interp.Frame) {
		f.Set(to, elem.Load(f, f.MemRef(from).At(f, elem, []int64{f.Decide(at).Int(width)})))
	}
}

func TestShortcutOfAUsersOp(t *testing.T) {
	stepped := 0
	dialect := &mlir.Dialect{Name: "demo", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: peekDef}}}}
	counted := func(c *interp.Compiler, op *mlir.Op) interp.Step {
		step := peek(c, op)
		return func(f *interp.Frame) {
			stepped++
			step(f)
		}
	}
	m := load(t, `func.func @f(%m: memref<?xi32>, %i: i8) -> i32 {
		  %x = "demo.peek"(%m, %i) : (memref<?xi32>, i8) -> i32
		  return %x : i32
		}`, &mlir.Extension{Dialect: dialect, Attach: func(r *mlir.Registry) { interp.Define(r, counted, peekDef) }})
	numbers := make([]int32, 300)
	numbers[127] = 7
	results, err := m.Call("f", numbers, 127)
	require.NoError(t, err)
	assert.Equal(t, int64(7), results[0].Int())
	assert.Zero(t, stepped)
	assert.ErrorContains(t, fault(t, m, "f", numbers, -1), "is out of bounds: index -1 in dimension 0 of size 300")
}
