package llvm

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// FuncDef defines [FuncOp].
var FuncDef = &mlir.OpDef{
	Name: "llvm.func",
	Doc: "is a function, or without a body the declaration of one. " +
		"Attributes of LLVM that have no property are listed in passthrough.",
	Example: "llvm.func internal @twice(%x: i32 {llvm.noundef}) -> i32 {\n  %r = llvm.add %x, %x : i32\n  llvm.return %r : i32\n}",
	Props: slices.Concat(mlir.Props{
		symbolNameProp,
		{Name: "function_type", Is: mlir.TypeAttrOf(FuncTypeDef)},
		{Name: mlir.SymbolVisibilityProp, Is: mlir.String, Optional: true},
		{Name: "linkage", Is: LinkageDef, Default: "external"},
		{Name: "visibility_", Is: VisibilityDef, MakeDefault: zeroEnum},
		cconvProp, unnamedProp, comdatProp, sectionProp, alignmentProp, memoryEffectsProp,
		{Name: "personality", Is: mlir.FlatSymbolRef, Optional: true},
		{Name: "passthrough", Is: mlir.AnyArrayAttr, Optional: true},
		{Name: "function_entry_count", Is: mlir.Int64, Optional: true},
		{Name: "vscale_range", Is: VScaleRangeDef, Optional: true},
		{Name: "frame_pointer", Is: FramePointerDef, Optional: true},
		{Name: "uwtable_kind", Is: UWTableDef, Optional: true},
		{Name: "target_features", Is: TargetFeaturesDef, Optional: true},
		{Name: "vec_type_hint", Is: VecTypeHintDef, Optional: true},
		{Name: "intel_reqd_sub_group_size", Is: mlir.Int32, Optional: true},
	},
		argAttrProps,
		optionalProps(mlir.I32Array, "work_group_size_hint", "reqd_work_group_size"),
		optionalProps(mlir.Bool, "no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math"),
		optionalProps(mlir.String, "garbageCollector", "target_cpu", "tune_cpu", "reciprocal_estimates", "prefer_vector_width",
			"denormal_fp_math", "denormal_fp_math_f32", "fp_contract", "instrument_function_entry", "instrument_function_exit"),
		unitProps("dso_local", "convergent", "no_inline", "always_inline", "inline_hint", "no_unwind", "will_return", "optimize_none",
			"arm_streaming", "arm_locally_streaming", "arm_streaming_compatible",
			"arm_new_za", "arm_in_za", "arm_out_za", "arm_inout_za", "arm_preserves_za"),
	),
	Regions: mlir.Regions{{Name: "body"}},
	Traits:  mlir.Traits{mlir.Symbol, mlir.IsolatedFromAbove, mlir.AllocationScope, mlir.AffineScope},
}
