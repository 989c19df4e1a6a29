package shapeop

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// An op with a slice has its three lists as its last fields of operands and as its first properties.

// SliceFormat is the syntax of a slice.
const SliceFormat = "`` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, $static_sizes) " +
	"custom<DynamicIndexList>($strides, $static_strides)"

// SliceProps are the properties of an op with a slice.
var SliceProps = mlir.Props{
	{Name: "static_offsets", Is: mlir.I64Array},
	{Name: "static_sizes", Is: mlir.I64Array},
	{Name: "static_strides", Is: mlir.I64Array},
}

// SliceOperands returns the given fields followed by those of a slice.
func SliceOperands(first ...mlir.Field) mlir.Fields {
	return append(first, Indices("offsets"), Indices("sizes"), Indices("strides"))
}

func sliceList(op *mlir.Op, i int) ([]int64, []*mlir.Value) {
	return mlir.IntsValue(op.PropAt(i)), op.OperandGroup(len(op.Def().Operands) - len(SliceProps) + i)
}

// SliceOf returns the slice of op.
func SliceOf(op *mlir.Op) shaped.Slice {
	return shaped.Slice{
		Offsets: shaped.Join(sliceList(op, 0)),
		Sizes:   shaped.Join(sliceList(op, 1)),
		Strides: shaped.Join(sliceList(op, 2)),
	}
}

// SliceParts returns the parts of an op with the given operands and then a slice. The result may be nil.
func SliceParts(ctx *mlir.Context, result mlir.Type, s shaped.Slice, operands ...*mlir.Value) mlir.Parts {
	parts := mlir.Parts{Results: mlir.Maybe(result)}
	for _, v := range operands {
		parts.OperandGroups = append(parts.OperandGroups, []*mlir.Value{v})
	}
	for _, list := range []shaped.Indices{s.Offsets, s.Sizes, s.Strides} {
		parts.OperandGroups = append(parts.OperandGroups, list.Values())
		parts.Props = append(parts.Props, ctx.IntsAttr(mlir.I64, list.Static()...))
	}
	return parts
}

// CheckSlice checks that op has so many offsets, and sizes and strides for a rank.
func CheckSlice(op *mlir.Op, offsets, rank int) error {
	for i, what := range []string{"offsets", "sizes", "strides"} {
		static, values := sliceList(op, i)
		if err := CheckList(what, []int{offsets, rank, rank}[i], static, values); err != nil {
			return err
		}
		if at := slices.IndexFunc(static, IsNegative); at >= 0 && what != "strides" {
			return fmt.Errorf("cannot have %d among its %s", static[at], what)
		}
	}
	return nil
}

// CheckReduced checks that part has the given sizes, less some that are 1, and the elements of whole.
func CheckReduced(part, whole mlir.ShapedType, sizes []int64) error {
	if _, ok := shaped.Dropped(sizes, part.Shape()); !ok {
		return fmt.Errorf("has sizes that do not give %s, even with dimensions of size 1 dropped", mlir.Brief(part))
	}
	if part.Elem() != whole.Elem() {
		return fmt.Errorf("needs a slice with elements of %s, not %s", mlir.Brief(whole.Elem()), mlir.Brief(part.Elem()))
	}
	return nil
}

// FoldedSlice returns s with numbers for the constants in the first list that has any. It reports false
// if there is none, or if the numbers would show that s runs out of the shape.
func FoldedSlice(s shaped.Slice, shape []int64) (_ shaped.Slice, changed bool) {
	if s.Offsets, changed = s.Offsets.FoldedSizes(); !changed {
		if s.Sizes, changed = s.Sizes.FoldedSizes(); !changed {
			s.Strides, changed = s.Strides.Folded()
		}
	}
	return s, changed && s.CheckBounds(shape) == nil
}

// HasConstantOperand reports whether one of op's operands is a constant index.
func HasConstantOperand(op *mlir.Op) bool {
	return slices.ContainsFunc(op.Operands(), func(v *mlir.Value) bool {
		return v.Type() == mlir.Type(mlir.Index) && mlir.Cast[*mlir.IntegerAttr](mlir.ConstantOf(v)) != nil
	})
}
