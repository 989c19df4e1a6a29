package amdgpu

import (
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/mlir"
)

// DPPPermDef defines [DPPPerm].
var DPPPermDef = &mlir.EnumDef{
	Doc:  "is a pattern in which values move between lanes. A row is 16 lanes.",
	Attr: "amdgpu.dpp_perm", Format: "$value", Type: mlir.I32,
	Cases: mlir.Numbered("quad_perm", "row_shl", "row_shr", "row_ror", "wave_shl", "wave_shr", "wave_ror", "wave_rol",
		"row_mirror", "row_half_mirror", "row_bcast_15", "row_bcast_31"),
}

var (
	number  = mlir.AnyOf(mlir.AnySignlessInteger, mlir.AnyFloat)
	numbers = mlir.TypeWhere("an integer, a float or a row of them", func(t mlir.Type) bool {
		return number.Accepts(t) || isRow(t) && number.Accepts(mlir.ElemType(t))
	})
	movesSource = mlir.Traits{gpu.Convergent, mlir.SameTypeOf("result", "src")}
)

// The ops that move values between the lanes of a wavefront.
var (
	DPPDef = &mlir.OpDef{
		Name: "amdgpu.dpp",
		Doc: "takes a value from another lane, in a fixed pattern. A lane that the masks leave out keeps the old " +
			"value, and so does one without a source, unless bound_ctrl gives it zero.",
		Example:  "%r = amdgpu.dpp %old %x row_shr(1 : i32) {bound_ctrl = true} : f32",
		Operands: mlir.Fields{{Name: "old"}, {Name: "src"}},
		Results:  mlir.Fields{{Name: "result"}},
		Props: mlir.Props{
			{Name: "kind", Is: DPPPermDef}, {Name: "permArgument", Is: mlir.AnyAttrOf(mlir.Int32, mlir.AnyArrayAttr, mlir.Unit), Optional: true},
			{Name: "row_mask", Is: mlir.Int32, Default: "15"}, {Name: "bank_mask", Is: mlir.Int32, Default: "15"},
			{Name: "bound_ctrl", Is: mlir.Bool, Default: "false"},
		},
		Traits: mlir.Traits{gpu.Convergent, mlir.SameTypes},
		Format: "$old $src $kind (`(` $permArgument^ `)`)? attr-dict `:` type($result)",
	}
	SwizzleBitModeDef = &mlir.OpDef{
		Name:     "amdgpu.swizzle_bitmode",
		Doc:      "takes a value from the lane ((self & and_mask) | or_mask) ^ xor_mask, within each group of 32.",
		Example:  "%r = amdgpu.swizzle_bitmode %x 31 0 1 : f32",
		Operands: mlir.Fields{{Name: "src", Is: numbers}},
		Results:  mlir.Fields{{Name: "result", Is: numbers}},
		Props:    mlir.Props{{Name: "and_mask", Is: mlir.Int32}, {Name: "or_mask", Is: mlir.Int32}, {Name: "xor_mask", Is: mlir.Int32}},
		Traits:   movesSource,
		Format:   "$src $and_mask $or_mask $xor_mask attr-dict `:` type($result)",
	}
	PermlaneSwapDef = &mlir.OpDef{
		Name:     "amdgpu.permlane_swap",
		Doc:      "swaps values between neighbouring rows of 16 or 32 lanes.",
		Example:  "%r = amdgpu.permlane_swap %x 16 : vector<4xf16>",
		Operands: mlir.Fields{{Name: "src", Is: numbers}},
		Results:  mlir.Fields{{Name: "result", Is: numbers}},
		Props: mlir.Props{
			among("row_length", 16, 32), {Name: "fetch_inactive", Is: mlir.Bool, Default: "false"}, {
				Name: "bound_ctrl", Is: mlir.Bool, Default: "false",
			},
		},
		Traits: movesSource,
		Format: "$src $row_length attr-dict `:` type($result)",
	}
)
