package amdgpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

var boundsCheckProp = mlir.Prop{Name: "boundsCheck", Is: mlir.Bool, Default: "true"}

// FatRawBufferCastDef defines [FatRawBufferCastOp].
var FatRawBufferCastDef = &mlir.OpDef{
	Name: "amdgpu.fat_raw_buffer_cast",
	Doc: "views a memref as a buffer, so that plain loads and stores have their bounds checked. " +
		"With resetOffset, the buffer starts at the memref's first element.",
	Example: "%b = amdgpu.fat_raw_buffer_cast %m validBytes(%n) : memref<8xi32> to memref<8xi32, #amdgpu.address_space<fat_raw_buffer>>",
	Operands: mlir.Fields{
		{Name: "source", Is: mlir.AnyRankedMemRef}, {Name: "validBytes", Is: mlir.I64, Optional: true},
		{Name: "cacheSwizzleStride", Is: strideType, Optional: true},
	},
	Results: mlir.Fields{{Name: "result", Is: mlir.AnyRankedMemRef}},
	Props:   append(mlir.Props{boundsCheckProp}, flags("resetOffset")...),
	Traits:  mlir.Traits{mlir.Pure, mlir.InferredBy(inferFatBuffer)},
	Format: "$source oilist(`validBytes` `(` $validBytes `)` | `cacheSwizzleStride` `(` $cacheSwizzleStride `)` | " +
		"`boundsCheck` `(` $boundsCheck `)` | `resetOffset` $resetOffset) attr-dict `:` type($source) `to` type($result)",
}

var strideType = mlir.Implied(mlir.TypeWhere("i14", func(t mlir.Type) bool { return mlir.IsSignless(t) && mlir.BitWidth(t) == 14 }),
	func(ctx *mlir.Context) mlir.Type { return ctx.IntType(14) })

func inferFatBuffer(p *mlir.Parts) ([]mlir.Type, error) {
	source, ok := p.Operands[0].Type().(*mlir.MemRefType)
	if !ok || !source.Ranked() {
		return nil, errors.New("needs a ranked memref")
	}
	t, err := fatBufferType(p.Context(), source, p.Prop("resetOffset") != nil)
	return []mlir.Type{t}, err
}

func fatBufferType(ctx *mlir.Context, source *mlir.MemRefType, resetOffset bool) (mlir.Type, error) {
	layout := source.Layout()
	if resetOffset && !source.IdentityLayout() {
		strided, ok := layout.(*mlir.StridedAttr)
		if !ok {
			return nil, errors.New("can reset the offset only of a strided layout")
		}
		layout = ctx.StridedAttr(strided.Strides(), 0)
		packed, _, _ := ctx.MemRefType(source.Shape(), source.Elem(), nil, nil).Strides()
		if (source.Static() || source.Rank() <= 1) && slices.Equal(packed, strided.Strides()) {
			layout = nil
		}
	}
	return ctx.MemRefType(source.Shape(), source.Elem(), layout, ctx.EnumAttr(AddressSpaceDef, 0)), nil
}

const (
	addressFormat = "$memref `[` $indices `]` (`sgprOffset` $sgprOffset^)? `:` "
	updateFormat  = addressFormat + "type($value) `->` type($memref) `,` type($indices)"
	updates       = mlir.Reads | mlir.Writes
)

var anyValue = mlir.Fields{{Name: "value"}}

// The ops on a memref as a buffer. The element is found from the indices, plus
// indexOffset, plus sgprOffset, which is the same for all lanes and is added after
// the bounds check. Outside the memref, a load gives zero and a store does nothing.
var (
	RawBufferLoadDef = bufferOp("load", "reads an element or a vector of them from a buffer.",
		"%v = $op %m[%i] sgprOffset %s : memref<64xf32>, i32 -> vector<4xf32>", nil, mlir.Reads, anyValue,
		addressFormat+"type($memref) (`,` type($indices)^)? `->` type($value)", sameElems)
	RawBufferStoreDef = bufferOp("store", "writes an element or a vector of them to a buffer.",
		"$op {indexOffset = 1 : i32} %v -> %m[%i] : f16 -> memref<?xf16>, i32", anyValue, mlir.Writes, nil,
		"$value `->` "+addressFormat+"type($value) `->` type($memref) (`,` type($indices)^)?", sameElems)
	RawBufferAtomicCmpSwapDef = bufferOp("atomic_cmpswap", "writes src to a buffer if that holds cmp, and is what it held.",
		"%old = $op %new, %expected -> %m[%i] : i64 -> memref<64xi64>, i32", mlir.Fields{{Name: "src"}, {Name: "cmp"}}, updates, anyValue,
		"$src `,` $cmp `->` "+updateFormat, sameElems, mlir.SameTypeOf("src", "cmp", "value"))
	RawBufferAtomicFAddDef = bufferAtomic("fadd", "adds a float, or a pair of 16-bit ones, to a buffer atomically.",
		"f32", mlir.AnyOf(mlir.F32, vectorOf(halves, 2)), sameElems)
	RawBufferAtomicFMaxDef = bufferAtomic("fmax", "raises a float in a buffer to at least a value, atomically.",
		"f32", mlir.AnyOf(mlir.F32, mlir.F64), sameElems)
	RawBufferAtomicSMaxDef = bufferAtomic("smax", "raises a signed integer in a buffer to at least a value, atomically.", "i32", mlir.I32)
	RawBufferAtomicUMinDef = bufferAtomic("umin", "lowers an unsigned integer in a buffer to at most a value, atomically.", "i32", mlir.I32)
)

var sameElems = mlir.NewTrait("SameValueAndBufferElemTypes", func(op *mlir.Op) error {
	value := cmp.Or(mlir.First(op.Results()), op.Operand(0))
	if got, want := mlir.ElemType(value.Type()), mlir.ElemType(op.OperandGroup(memrefField(op))[0].Type()); got != want {
		return fmt.Errorf("accesses %s in a buffer of %s", mlir.Brief(got), mlir.Brief(want))
	}
	return nil
})

// memrefField returns the position of the field that starts a buffer op's address.
func memrefField(op *mlir.Op) int { return len(op.Def().Operands) - 3 }

func bufferOp(name, doc, example string, data mlir.Fields, effects mlir.EffectKind, results mlir.Fields,
	format string, traits ...mlir.Trait,
) *mlir.OpDef {
	name = "amdgpu.raw_buffer_" + name
	return &mlir.OpDef{
		Name:    name,
		Doc:     doc,
		Example: strings.Replace(example, "$op", name, 1),
		Operands: slices.Concat(data, mlir.Fields{
			{Name: "memref", Is: mlir.AnyRankedMemRef, Effects: effects},
			{Name: "indices", Is: mlir.I32, Variadic: true}, {Name: "sgprOffset", Is: mlir.I32, Optional: true},
		}),
		Results: results,
		Props:   mlir.Props{boundsCheckProp, {Name: "indexOffset", Is: mlir.Int32, Optional: true}},
		Traits:  traits,
		Format:  "attr-dict " + format,
	}
}

func bufferAtomic(name, doc, exampleType string, value mlir.TypeConstraint, traits ...mlir.Trait) *mlir.OpDef {
	return bufferOp("atomic_"+name, doc, "$op %v -> %m[%i] : "+exampleType+" -> memref<64x"+exampleType+">, i32",
		mlir.Fields{{Name: "value", Is: value}}, updates, nil, "$value `->` "+updateFormat, traits...)
}
