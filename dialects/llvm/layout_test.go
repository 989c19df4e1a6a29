package llvm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

func TestLayouts(t *testing.T) {
	const x86 = "e-m:e-p270:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128"
	for _, test := range []struct {
		layout, text string
		size, align  int64
	}{
		{"", "!llvm.struct<(i8, i64)>", 12, 4},
		{x86, "!llvm.struct<(i8, i64)>", 16, 8},
		{x86, "!llvm.struct<packed (i8, i64)>", 9, 1},
		{x86, "!llvm.array<3 x f80>", 48, 16},
		{x86, "!llvm.array<3 x struct<(i16, i8)>>", 12, 2},
		{x86, "!llvm.ptr<270>", 4, 4},
		{"", "!llvm.struct<(vector<8xi1>, i8)>", 2, 1},
		{"", "!llvm.array<2 x vector<3xi32>>", 32, 16},
		{"v96:32", "!llvm.array<2 x vector<3xi32>>", 24, 4},
		{"v128:64", "!llvm.struct<(i8, vector<2xf64>)>", 24, 8},
		{"a:32", "!llvm.array<2 x struct<(i8)>>", 8, 4},
		{"p:32:16", "!llvm.struct<(i8, ptr<5>)>", 6, 2},
	} {
		ctx := mlir.NewContext(llvm.Dialect)
		module := mlir.NewModule(mlir.NewBuilder(ctx), mlir.With(llvm.DataLayoutAttrName, ctx.StringAttr(test.layout)))
		typ, err := asm.ParseType(ctx, test.text)
		require.NoError(t, err)
		layout, ok := llvm.DataLayoutOf(module).Of(typ)
		assert.True(t, ok)
		assert.Equal(t, []int64{test.size, test.align}, []int64{layout.Size(), layout.Align}, "%s in %q", test.text, test.layout)
	}
}

func TestLayoutOfATriple(t *testing.T) {
	ctx := mlir.NewContext(llvm.Dialect)
	module := mlir.NewModule(mlir.NewBuilder(ctx), mlir.With(llvm.TargetTripleAttrName, ctx.StringAttr("x86_64-unknown-linux-gnu")))
	offsets, _ := llvm.NewStructType(ctx, mlir.I8, mlir.I64).Offsets(mlir.DataLayoutOf(module))
	assert.Equal(t, []int64{0, 8}, offsets)
}

func TestTypesWithoutSize(t *testing.T) {
	for _, text := range []string{
		`!llvm.struct<"a", opaque>`, `!llvm.struct<"a", (struct<"b", (array<1 x struct<"a">>)>)>`,
		"!llvm.array<4611686018427387904 x i64>", "!llvm.void",
	} {
		typ, err := asm.ParseType(mlir.NewContext(llvm.Dialect), text)
		require.NoError(t, err)
		_, ok := mlir.NewDataLayout().Of(typ)
		assert.False(t, ok, text)
	}
}

func TestOffsets(t *testing.T) {
	offsets, ok := llvm.NewStructType(mlir.NewContext(llvm.Dialect), mlir.I8, mlir.F64, mlir.I1, mlir.I16).Offsets(mlir.NewDataLayout())
	assert.True(t, ok)
	assert.Equal(t, []int64{0, 8, 16, 18}, offsets)
}
