package mlir_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/mlir"
)

// samples returns types and attributes by their text. No two are equal.
func samples(c *mlir.Context) map[string]mlir.Attribute {
	pair := c.TensorType([]int64{2}, mlir.I8, nil)
	file := c.FileLoc("f", 1, 2)
	return map[string]mlir.Attribute{
		"i7":                           c.IntType(7),
		"ui7":                          c.IntTypeOf(7, mlir.Unsigned),
		"complex<f16>":                 c.ComplexType(mlir.F16),
		"tuple<>":                      c.TupleType(),
		"(i1) -> ()":                   c.FunctionType([]mlir.Type{mlir.I1}, nil),
		"() -> i1":                     c.FunctionType(nil, []mlir.Type{mlir.I1}),
		"vector<2x4xi8>":               c.VectorType([]int64{2, 4}, mlir.I8),
		"vector<2x[4]xi8>":             c.ScalableVectorType([]int64{2, 4}, []bool{false, true}, mlir.I8),
		"tensor<i8>":                   c.TensorType(nil, mlir.I8, nil),
		"tensor<*xi8>":                 c.UnrankedTensorType(mlir.I8),
		`tensor<?xi8, "e">`:            c.TensorType([]int64{mlir.Dynamic}, mlir.I8, c.StringAttr("e")),
		"memref<*xi8, 1>":              c.UnrankedMemRefType(mlir.I8, c.IntAttr(mlir.I64, 1)),
		"memref<2xi8>":                 c.MemRefType([]int64{2}, mlir.I8, nil, c.IntAttr(mlir.I64, 0)),
		"strided<[?], offset: 4>":      c.StridedAttr([]int64{mlir.Dynamic}, 4),
		"-1 : i8":                      c.IntAttr(mlir.I8, 255),
		"255 : ui8":                    c.IntAttr(c.IntTypeOf(8, mlir.Unsigned), 255),
		"-1 : i128":                    c.IntAttr(mlir.I128, -1),
		"true":                         c.IntAttr(mlir.I1, 1),
		"0.000000e+00 : f32":           c.FloatAttr(mlir.F32, 0),
		"-0.000000e+00 : f32":          c.FloatAttr(mlir.F32, math.Copysign(0, -1)),
		"0x7F800000 : f32":             c.FloatAttr(mlir.F32, math.Inf(1)),
		`"a\22\0A\FF"`:                 c.StringAttr("a\"\n\xff"),
		`@a::@"b c"`:                   c.SymbolRefAttr("a", "b c"),
		"[i1, unit]":                   c.ArrayAttr(mlir.I1, mlir.UnitValue),
		"array<i32: 1, -2>":            c.IntsAttr(mlir.I32, 1, -2),
		"dense<3> : tensor<2xi8>":      c.DenseInts(pair, 3, 3),
		"dense<[1, 2]> : tensor<2xi8>": c.DenseInts(pair, 1, 2),
		"{a, b = true}": c.DictAttr(
			mlir.NamedAttr{Name: "b", Value: mlir.False}, mlir.NamedAttr{Name: "a", Value: mlir.UnitValue}, mlir.NamedAttr{
				Name: "b", Value: mlir.True,
			}),
		`loc("f":1:2)`:                      c.FusedLoc(nil, file, mlir.Location{}, file),
		`loc("f":1:2 to 3:4)`:               c.RangeLoc("f", 1, 2, 3, 4),
		`loc(fused["f":1:2, "n"])`:          c.FusedLoc(nil, file, c.FusedLoc(nil, c.NameLoc("n", mlir.Location{}), file)),
		`loc(callsite("f":1:2 at unknown))`: c.CallSiteLoc(file, mlir.Location{}),
	}
}

func TestTextAndIdentity(t *testing.T) {
	ctx := mlir.NewContext()
	var rounds [4]map[string]mlir.Attribute
	var group sync.WaitGroup
	for i := range rounds {
		group.Go(func() { rounds[i] = samples(ctx) })
	}
	group.Wait()
	unchanged := ctx.Replacer(func(mlir.Attribute) mlir.Attribute { return nil })
	for text, a := range rounds[0] {
		assert.Equal(t, text, a.String())
		assert.NoError(t, mlir.VerifyAttr(a), text)
		assert.True(t, unchanged(a) == a, text)
		for _, round := range rounds[1:] {
			assert.True(t, round[text] == a, text)
		}
	}
}

func TestConstructorsCopyTheirSlices(t *testing.T) {
	ctx := mlir.NewContext()
	shape, elems := []int64{2}, []mlir.Attribute{mlir.True}
	vector, array := ctx.VectorType(shape, mlir.I8), ctx.ArrayAttr(elems...)
	shape[0], elems[0] = 3, mlir.False
	assert.Equal(t, "vector<2xi8> [true]", vector.String()+" "+array.String())
}

func TestInvalidTypes(t *testing.T) {
	ctx := mlir.NewContext(demo)
	for want, a := range map[string]mlir.Attribute{
		"positive constants":        ctx.VectorType([]int64{0}, mlir.I8),
		"element of a tensor":       ctx.TensorType(nil, mlir.None, nil),
		"layout has rank 2":         ctx.MemRefType([]int64{2}, mlir.I8, ctx.StridedAttr([]int64{1, 1}, 0), nil),
		"parts of a complex":        ctx.ComplexType(mlir.Index),
		"'elem' is missing":         ctx.DefinedType(boxDef),
		"tensor cannot be negative": ctx.TensorType([]int64{-1}, mlir.I8, nil),
		"memref cannot be negative": ctx.MemRefType([]int64{-1}, mlir.I8, nil, nil),
	} {
		assert.ErrorContains(t, mlir.VerifyAttr(a), want)
	}
}

func TestDenseElements(t *testing.T) {
	ctx := mlir.NewContext()
	bits := ctx.DenseInts(ctx.VectorType([]int64{3}, mlir.I1), 1, 0, 1)
	assert.Equal(t, []int64{1, 0, 1}, bits.Ints())
	assert.Equal(t, mlir.False, bits.At(ctx, 1))

	number := ctx.ArrayAttr(ctx.FloatAttr(mlir.F32, 1), ctx.FloatAttr(mlir.F32, 2))
	splat := ctx.DenseAttr(ctx.TensorType([]int64{5}, ctx.ComplexType(mlir.F32), nil), number)
	assert.True(t, splat.IsSplat())
	assert.Same(t, number, splat.At(ctx, 4))
	assert.Panics(t, func() { ctx.DenseInts(bits.Shaped(), 1, 0) })
}

func TestShapes(t *testing.T) {
	ctx := mlir.NewContext()
	strides, offset, ok := ctx.MemRefType([]int64{2, mlir.Dynamic, 3}, mlir.I8, nil, nil).Strides()
	assert.Equal(t, []any{[]int64{mlir.Dynamic, 3, 1}, int64(0), true}, []any{strides, offset, ok})
	assert.EqualValues(t, math.MaxInt64, ctx.TensorType([]int64{1 << 40, 1 << 40}, mlir.I8, nil).NumElements())

	tensor := func(shape ...int64) mlir.Type { return ctx.TensorType(shape, mlir.I8, nil) }
	assert.True(t, mlir.CompatibleShapes(tensor(2, mlir.Dynamic), tensor(2, 5)))
	assert.False(t, mlir.CompatibleShapes(tensor(2, mlir.Dynamic), tensor(3, 5)))
	assert.False(t, mlir.CompatibleShapes(tensor(), mlir.I8))
}

func TestDefinedTypesTakeDefaultsAndShareParts(t *testing.T) {
	ctx := mlir.NewContext(demo)
	box := ctx.DefinedType(boxDef, mlir.I8)
	assert.True(t, box == ctx.DefinedType(boxDef, mlir.I8, ctx.IntAttr(mlir.I64, 1)))
	assert.True(t, box != ctx.DefinedType(boxDef, mlir.I8, ctx.IntAttr(mlir.I64, 2)))

	for range 60 {
		box = ctx.TupleType(box, box)
	}
	assert.Len(t, slices.Collect(mlir.WalkAttr(box)), 63, "each shared part is entered once")
}
