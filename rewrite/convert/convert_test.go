package convert_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// flatten takes tuples apart, makes index i64, and has no rule for bf16.
var flatten = convert.TypesFunc(func(t mlir.Type) ([]mlir.Type, bool) {
	if tuple, ok := t.(*mlir.TupleType); ok {
		return tuple.Elems(), true
	}
	if t == mlir.Index {
		t = mlir.I64
	}
	return []mlir.Type{t}, t != mlir.BF16
})

// retyping converts the types of all registered ops.
func retyping(types convert.Types) *convert.Conversion {
	return &convert.Conversion{Types: types, Patterns: []*convert.Pattern{convert.Retype},
		Target: convert.Target{Check: func(op *mlir.Op) convert.Legality {
			return convert.LegalIf(op.Def() == nil || convert.HasLegalTypes(types, op))
		}}}
}

func TestOneTypeBecomesManyOrNone(t *testing.T) {
	root := irtest.ParseValid(t, `
func.func private @g(tuple<i8, f32> {d.mark}, tuple<>) -> tuple<i8, f32>
func.func @f(%p: tuple<i8, f32>, %e: tuple<>, %c: i1, %n: i32) -> tuple<i8, f32> {
  %q = call @g(%p, %e) : (tuple<i8, f32>, tuple<>) -> tuple<i8, f32>
  cf.cond_br %c, ^a(%q : tuple<i8, f32>), ^b(%e, %p : tuple<>, tuple<i8, f32>)
^a(%x: tuple<i8, f32>):
  cf.switch %n : i32, [default: ^a(%x : tuple<i8, f32>), 1: ^b(%e, %x : tuple<>, tuple<i8, f32>)]
^b(%y: tuple<>, %z: tuple<i8, f32>):
  "d.use"(%y, %z) : (tuple<>, tuple<i8, f32>) -> ()
  return %z : tuple<i8, f32>
}`)
	require.NoError(t, retyping(flatten).Run(t.Context(), root))
	irtest.Expect(t, root, `
func.func private @g(i8 {d.mark}, f32 {d.mark}) -> (i8, f32)
func.func @f(%p0: i8, %p1: f32, %c: i1, %n: i32) -> (i8, f32) {
  %q:2 = call @g(%p0, %p1) : (i8, f32) -> (i8, f32)
  cf.cond_br %c, ^a(%q#0, %q#1 : i8, f32), ^b(%p0, %p1 : i8, f32)
^a(%x0: i8, %x1: f32):
  cf.switch %n : i32, [default: ^a(%x0, %x1 : i8, f32), 1: ^b(%x0, %x1 : i8, f32)]
^b(%z0: i8, %z1: f32):
  %z = builtin.unrealized_conversion_cast %z0, %z1 : i8, f32 to tuple<i8, f32>
  %y = builtin.unrealized_conversion_cast to tuple<>
  "d.use"(%y, %z) : (tuple<>, tuple<i8, f32>) -> ()
  return %z0, %z1 : i8, f32
}`)
}

type indexCasts struct{ convert.Types }

func (indexCasts) Materialize(b *mlir.Builder, cast convert.Cast) []*mlir.Value {
	if cast.Source {
		return nil
	}
	return []*mlir.Value{arith.IndexCast(b, cast.Types[0], cast.Inputs[0])}
}

func TestMaterializerBuildsTheCastsThatRemain(t *testing.T) {
	root := irtest.ParseValid(t, `
%a = "d.def"() : () -> index
%b = arith.muli %a, %a : index
%c = arith.xori %b, %a : index
"d.use"(%c) : (index) -> ()`)
	require.NoError(t, retyping(indexCasts{flatten}).Run(t.Context(), root))
	irtest.Expect(t, root, `
%a = "d.def"() : () -> index
%a2 = arith.index_cast %a : index to i64
%a1 = arith.index_cast %a : index to i64
%a0 = arith.index_cast %a : index to i64
%b = arith.muli %a0, %a1 : i64
%c = arith.xori %b, %a2 : i64
%old = builtin.unrealized_conversion_cast %c : i64 to index
"d.use"(%old) : (index) -> ()`)
}

func TestSharedCasts(t *testing.T) {
	root := irtest.ParseValid(t, `
%a = "d.def"() : () -> index
%b = arith.muli %a, %a : index
%c = arith.xori %b, %a : index`)
	conversion := retyping(flatten)
	conversion.ShareCasts = true
	require.NoError(t, conversion.Run(t.Context(), root))
	irtest.Expect(t, root, `
%a = "d.def"() : () -> index
%a0 = builtin.unrealized_conversion_cast %a : index to i64
%b = arith.muli %a0, %a0 : i64
%c = arith.xori %b, %a0 : i64`)
}

func TestChosenUsesGetACast(t *testing.T) {
	root := irtest.ParseValid(t, `
%a = "d.def"() : () -> index
%b = arith.index_cast %a : index to i64
%c = arith.muli %a, %a : index
"d.first"(%c) : (index) -> ()
"d.second"(%c) : (index) -> ()`)
	split := convert.On("split", func(r *convert.Rewriter, op, _ *arith.MulIOp) {
		r.ReplaceUsesIf(op.Result(), op.Op().Prev().Result(0), func(use *mlir.Use) bool { return use.User().Name() == "d.first" })
		r.Replace(op, op.LHS())
	})
	require.NoError(t, (&convert.Conversion{Patterns: []*convert.Pattern{split}}).Run(t.Context(), root))
	irtest.Expect(t, root, `
%a = "d.def"() : () -> index
%b = arith.index_cast %a : index to i64
%c = builtin.unrealized_conversion_cast %b : i64 to index
"d.first"(%c) : (index) -> ()
"d.second"(%a) : (index) -> ()`)
}

func TestUnreachableBlocksAreConverted(t *testing.T) {
	root := irtest.ParseValid(t, "func.func @f(%x: index) -> index {\nreturn %x : index\n^dead:\nreturn %x : index\n}")
	require.NoError(t, retyping(flatten).Run(t.Context(), root))
	irtest.Expect(t, root, "func.func @f(%x: i64) -> i64 {\nreturn %x : i64\n^dead:\nreturn %x : i64\n}")
}

func rename(from, to string) *convert.Pattern {
	return convert.On(from+"-to-"+to, func(r *convert.Rewriter, op, _ *mlir.Op) {
		r.ReplaceWithOp(op, r.Build(r.Context().OpNamed("d."+to), &mlir.Parts{}))
	}).ForName("d." + from)
}

func only(legality convert.Legality, names ...string) convert.Target {
	return convert.Target{Legal: []mlir.Definition{mlir.Builtin}, Check: func(op *mlir.Op) convert.Legality {
		if slices.Contains(names, op.Name()) {
			return legality
		}
		return convert.Unknown
	}}
}

func TestFailuresSayWhatWasTried(t *testing.T) {
	const lone = `"d.a"() : () -> ()`
	picky := convert.On("picky", func(r *convert.Rewriter, _, _ *mlir.Op) { r.Decline("not today") }).ForName("d.b")
	idle := convert.Plain(rewrite.On("idle", func(r *rewrite.Rewriter, op *mlir.Op) { r.Modify(op, func() {}) }))
	for _, c := range []struct {
		conversion *convert.Conversion
		text, want string
	}{
		{&convert.Conversion{Target: only(convert.Illegal, "d.a")}, lone, "in.mlir:1:1: error: cannot convert 'd.a': no pattern is for this op"},
		{&convert.Conversion{Target: only(convert.Legal), Full: true}, lone, "cannot convert 'd.a'"},
		{
			&convert.Conversion{Target: only(convert.Illegal, "d.b"), Patterns: []*convert.Pattern{rename("a", "b"), picky}}, lone,
			"cannot convert 'd.b'\nin.mlir:1:1: note: pattern 'picky' did not apply: not today\nin.mlir:1:1: note: it comes from 'a-to-b' on 'd.a'",
		},
		{&convert.Conversion{Target: only(convert.Legal), Patterns: []*convert.Pattern{rename("a", "b"), rename("b", "a")}},
			lone, "not legal: a-to-b, b-to-a"},
		{&convert.Conversion{Target: only(convert.Illegal, "d.a"), Patterns: idle}, lone, "without making it legal"},
		{retyping(flatten), "func.func private @f(bf16)", "pattern 'retype' did not apply: no rule converts the type bf16"},
	} {
		assert.ErrorContains(t, c.conversion.Run(t.Context(), irtest.ParseValid(t, c.text)), c.want)
	}
}

func TestPartialConversionLeavesUnknownAndOpaqueOps(t *testing.T) {
	const inside = `"d.box"() ({ "d.a"() : () -> () }) : () -> ()` + "\n" + `"d.other"() : () -> ()` + "\n"
	root := irtest.ParseValid(t, inside+`"d.a"() : () -> ()`)
	c := convert.Conversion{Target: only(convert.Opaque, "d.box"), Patterns: []*convert.Pattern{rename("a", "b")}}
	require.NoError(t, c.Run(t.Context(), root))
	irtest.Expect(t, root, inside+`"d.b"() : () -> ()`)
}

func TestAttachedPatternsServeTheirGoalOnly(t *testing.T) {
	erase := convert.On("erase", func(r *convert.Rewriter, op, _ *arith.ConstantOp) { r.Erase(op) })
	extension := &mlir.Extension{Dialect: arith.Dialect, Attach: func(r *mlir.Registry) { convert.Define(r, "nothing", erase) }}
	for goal, converted := range map[convert.Goal]bool{"nothing": true, "other": false} {
		root := irtest.ParseValid(t, "%0 = arith.constant 1 : i8", extension)
		err := (&convert.Conversion{Goal: goal, Target: convert.Target{Illegal: []mlir.Definition{arith.Dialect}}}).Run(t.Context(), root)
		assert.Equal(t, converted, err == nil)
		assert.Equal(t, converted, root.Region(0).Entry().Empty())
	}
}

type wrongMaterializer struct{ convert.Types }

func (wrongMaterializer) Materialize(*mlir.Builder, convert.Cast) *mlir.Value { return nil }

type pointerMaterializer struct{ convert.Types }

func (*pointerMaterializer) Materialize(*mlir.Builder, convert.Cast) []*mlir.Value { return nil }

func TestIgnoredMaterializerIsReported(t *testing.T) {
	root := irtest.ParseValid(t, "module {}")
	assert.ErrorContains(t, retyping(wrongMaterializer{flatten}).Run(t.Context(), root), "must be Materialize(")
	assert.ErrorContains(t, retyping(pointerMaterializer{flatten}).Run(t.Context(), root), "must be a pointer")
	assert.NoError(t, retyping(&pointerMaterializer{flatten}).Run(t.Context(), root))
}

func TestPatternsSeeReplacementsWithoutAConverter(t *testing.T) {
	root := irtest.ParseValid(t, `
func.func @f() {
  %t = "d.make"() : () -> tensor<2xf32>
  "d.print"(%t) : (tensor<2xf32>) -> ()
  return
}`)
	ctx := root.Op().Context()
	bufferize := convert.On("bufferize", func(r *convert.Rewriter, op, in *mlir.Op) {
		parts := mlir.Parts{Operands: in.Operands()}
		if op.Name() == "d.make" {
			parts.Results = []mlir.Type{ctx.MemRefType([]int64{2}, mlir.F32, nil, nil)}
		}
		r.ReplaceWithOp(op, r.Build(ctx.OpNamed("buffer"+op.Name()), &parts))
	})
	conversion := convert.Conversion{Patterns: []*convert.Pattern{bufferize.ForName("d.make", "d.print")}}
	require.NoError(t, conversion.Run(t.Context(), root))
	irtest.Expect(t, root, `
func.func @f() {
  %m = "bufferd.make"() : () -> memref<2xf32>
  "bufferd.print"(%m) : (memref<2xf32>) -> ()
  return
}`)
}

func TestTypeRuleIsGivenTheContext(t *testing.T) {
	toBuffers := convert.TypeRule(func(ctx *mlir.Context, t mlir.Type) mlir.Type {
		if tensor, ok := t.(*mlir.TensorType); ok {
			return ctx.MemRefType(tensor.Shape(), tensor.Elem(), nil, nil)
		}
		return t
	})
	conversion := convert.Conversion{
		TypeRule: toBuffers, Patterns: []*convert.Pattern{convert.Retype}, Target: convert.Target{Check: toBuffers.Check},
	}
	for range 2 { // Each round has a context of its own.
		root := irtest.ParseValid(t, "func.func @f(%t: tensor<2xf32>) -> tensor<2xf32> { return %t : tensor<2xf32> }")
		require.NoError(t, conversion.Run(t.Context(), root))
		irtest.Expect(t, root, "func.func @f(%t: memref<2xf32>) -> memref<2xf32> { return %t : memref<2xf32> }")
	}
}
