package stablehlo_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/verify"
)

func newContext() *mlir.Context { return mlir.NewContext(stablehlo.Dialect, funcs.Dialect) }

func TestDefinitions(t *testing.T) { mlirtest.CheckDialect(t, stablehlo.Dialect) }

func TestOtherSpellingsRead(t *testing.T) {
	want := tooltest.Read(t, "testdata/printed.mlir")
	for _, path := range []string{"testdata/written.mlir", "testdata/printed.mlir"} {
		module, err := asm.Parse(newContext(), path, tooltest.Read(t, path))
		require.NoError(t, err)
		assert.Equal(t, strings.TrimSpace(want), strings.TrimSpace(module.String()))
	}
}

// verifyExample verifies the ops of an example, each by itself.
func verifyExample(ctx *mlir.Context, text string) error {
	ops, err := asm.ParseFragment(ctx, "example", text)
	if err != nil {
		return err
	}
	for op := range ops.Ops() {
		if err := verify.Op(op); err != nil {
			return err
		}
		_ = op.String()
	}
	return nil
}

// Each line of the file has an op, a part of its example, what replaces that, and a part of the error.
func TestConstraints(t *testing.T) {
	ctx := newContext()
	for line := range strings.Lines(tooltest.Read(t, "testdata/constraints.txt")) {
		fields := strings.Split(strings.TrimSpace(line), " | ")
		example := ctx.OpNamed("stablehlo." + fields[0]).Def().Example
		assert.Contains(t, example, fields[1])
		assert.ErrorContains(t, verifyExample(ctx, strings.ReplaceAll(example, fields[1], fields[2])), fields[3], line)
	}
}

func TestDamagedExamplesDoNotPanic(t *testing.T) {
	ctx := newContext()
	part := regexp.MustCompile(`tensor<[^ ]*>|\[[\d, ]*\]|array<[^>]*>|\b\d+\b|%\w+, `)
	others := map[byte][]string{
		't': {"tensor<f32>", "tensor<?x0x?xi1>", "tensor<*xf32>", "tuple<>"}, '[': {"[]", "[9, -1]"}, 'a': {"array<i64>", "array<i64: 0, -1>"},
		'%': {""},
	}
	for info := range ctx.Dialect("stablehlo").Ops() {
		example := info.Def().Example
		for _, at := range part.FindAllStringIndex(example, -1) {
			choices := others[example[at[0]]]
			if choices == nil {
				choices = []string{"-1", "0", "3", "9223372036854775807"}
			}
			for _, other := range choices {
				text := example[:at[0]] + other + example[at[1]:]
				assert.NotPanics(t, func() { _ = verifyExample(ctx, text) }, text)
			}
		}
	}
}

func TestBuildersInferTypes(t *testing.T) {
	ctx := newContext()
	b := mlir.NewBuilder(ctx)
	module := mlir.NewModule(b)
	funcs.Define(b.At(mlir.AtEnd(module.Body())), "f", nil, func(b *mlir.Builder, _ []*mlir.Value) []*mlir.Value {
		list := func(values ...*mlir.Value) []*mlir.Value { return values }
		x, zero := stablehlo.Full(b, mlir.F32, 1, 2, 6), stablehlo.Full(b, mlir.F32, 0)
		ids, add := stablehlo.Full(b, mlir.I32, 0, 5, 1), stablehlo.Applying(stablehlo.Add)
		less, first := stablehlo.Comparing(stablehlo.DirectionLT), []int64{0}
		same := func(*mlir.Builder, []*mlir.Value) []*mlir.Value { return list(x) }
		rows := stablehlo.Gather(b, x, ids, stablehlo.NewGatherDimsAttr(ctx, stablehlo.GatherDimsAttrParams{
			OffsetDims: []int64{1}, CollapsedSliceDims: first, StartIndexMap: first, IndexVectorDim: 1,
		}), []int64{1, 4})
		pooled := stablehlo.ReduceWindow(b, list(x), list(zero), []int64{1, 2}, add, stablehlo.Ints("window_strides", 1, 2))[0]
		for _, c := range []struct {
			v    *mlir.Value
			want string
		}{
			{rows, "5x4xf32"}, {pooled, "2x3xf32"},
			{stablehlo.Splat(b, stablehlo.Complex(b, x, x), 1), "2x6xcomplex<f32>"},
			{stablehlo.BitcastConvert(b, stablehlo.BitcastConvert(b, x, mlir.I8), mlir.I32), "2x6xi32"},
			{stablehlo.BroadcastInDim(b, stablehlo.Reshape(b, x, []int64{12}), []int64{12, 2}, first), "12x2xf32"},
			{stablehlo.DotGeneral(b, x, x, stablehlo.NewDotDimsAttr(ctx, nil, nil, first, first), stablehlo.ResultElem(mlir.F64)), "6x6xf64"},
			{stablehlo.SelectAndScatter(b, x, pooled, zero, []int64{1, 2}, less, add, stablehlo.Ints("window_strides", 1, 2)), "2x6xf32"},
			{stablehlo.Scatter(b, list(x), ids, list(rows), stablehlo.NewScatterDimsAttr(ctx, stablehlo.ScatterDimsAttrParams{
				UpdateWindowDims: []int64{1}, InsertedWindowDims: first, ScatterDimsToOperandDims: first, IndexVectorDim: 1,
			}), add)[0], "2x6xf32"},
			{stablehlo.Sort(b, list(x, stablehlo.Convert(b, x, mlir.I8)), 1, less)[1], "2x6xi8"},
			{stablehlo.Map(b, list(x, x), less), "2x6xi1"},
			{stablehlo.While(b, list(zero, zero), less, func(_ *mlir.Builder, args []*mlir.Value) []*mlir.Value { return args })[1], "f32"},
			{stablehlo.If(b, stablehlo.Full(b, mlir.I1, 1), same, same)[0], "2x6xf32"},
			{stablehlo.Case(b, stablehlo.Full(b, mlir.I32, 1), same)[0], "2x6xf32"},
		} {
			assert.Equal(t, "tensor<"+c.want+">", c.v.Type().String())
		}
		return nil
	})
	assert.NoError(t, verify.Op(module))
}

func TestAMistakeInBuildingIsReportedWithItsCause(t *testing.T) {
	b := mlir.NewBuilder(newContext())
	module := mlir.NewModule(b)
	b.Point = mlir.AtEnd(module.Body())
	x := stablehlo.Full(b, mlir.F32, 1, 2, 3)
	stablehlo.Tanh(b, stablehlo.Dot(b, x, x))
	assert.Regexp(t, `^\S*stablehlo_test.go:\d+.*needs contracting dimensions of the same sizes`, verify.Op(module).Error())
}

func Example() {
	b := mlir.NewBuilder(mlir.NewContext(stablehlo.Dialect))
	image, kernel := stablehlo.Full(b, mlir.F32, 1, 8, 28, 28, 3), stablehlo.Full(b, mlir.F32, 1, 5, 5, 3, 16)
	layouts := stablehlo.ConvLayouts(b.Context(), "b01f", "01io", "b01f")
	features := stablehlo.Convolution(b, image, kernel, layouts, 1, 1,
		stablehlo.Ints("window_strides", 2, 2), stablehlo.Padding([2]int64{2, 2}, [2]int64{2, 2}))
	fmt.Println(features.Type())
	// Output: tensor<8x14x14x16xf32>
}
