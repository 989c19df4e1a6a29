package gpu

import "github.com/gomlir/gomlir/mlir"

// A Target is an attribute that names a device to compile for, such as #rocdl.target.
type Target interface {
	// GPUTarget marks the attribute.
	GPUTarget()
}

// An OffloadingHandler is an attribute that says how a binary is embedded and launched.
type OffloadingHandler interface {
	// HandlesOffloading marks the attribute.
	HandlesOffloading()
}

// BinaryDef defines gpu.binary.
var BinaryDef = &mlir.OpDef{
	Name:    "gpu.binary",
	Doc:     "holds a gpu.module compiled for one or more targets.",
	Example: `gpu.binary @kernels [#gpu.object<#rocdl.target, "code">]`,
	Props: mlir.Props{symbolName, offloadingHandler,
		{Name: "objects", Is: mlir.AttrWhere(mlir.ArrayOf(ObjectDef), "an array of one or more #gpu.object", notEmpty)}},
	Traits: mlir.Traits{mlir.Symbol},
	Format: "$sym_name custom<OffloadingHandler>($offloadingHandler) attr-dict $objects",
}

// ObjectFormatDef defines the forms of compiled code.
var ObjectFormatDef = &mlir.EnumDef{
	Doc:   "says how far code has been compiled.",
	Cases: mlir.EnumCases{{Name: "offload", Value: 1}, {Name: "assembly", Value: 2}, {Name: "bin", Value: 3}, {Name: "fatbin", Value: 4}},
	Type:  mlir.I32,
}

// ObjectDef defines #gpu.object.
var ObjectDef = &mlir.AttrDef{
	Name:    "gpu.object",
	Doc:     "is code compiled for one target.",
	Example: `#gpu.object<#rocdl.target, assembly = "code">`,
	Params: mlir.Props{
		{Name: "target", Is: anyTarget},
		{Name: "format", Is: ObjectFormatDef},
		{Name: "object", Is: mlir.String},
		{Name: "properties", Is: mlir.AnyDictAttr, Optional: true},
		{Name: "kernels", Is: KernelTableDef, Optional: true},
	},
	Format: "`<` $target `,` (`properties` `=` $properties^ `,`)? (`kernels` `=` $kernels^ `,`)? custom<Object>($format, $object) `>`",
}

// SelectObjectDef defines #gpu.select_object.
var SelectObjectDef = &mlir.AttrDef{
	Name:    "gpu.select_object",
	Doc:     "embeds one object of a binary: the first, the one at a position, or the one for a target.",
	Example: "#gpu.select_object<1 : i64>",
	Params: mlir.Props{{Name: "target", Optional: true,
		Is: mlir.AnyAttrOf(mlir.IntWhere(mlir.AnyIntegerAttr, "a position", func(n int64) bool { return n >= 0 }), anyTarget)}},
	Format: "(`<` $target^ `>`)?",
}

// KernelMetadataDef defines #gpu.kernel_metadata.
var KernelMetadataDef = &mlir.AttrDef{
	Name:    "gpu.kernel_metadata",
	Doc:     "describes a compiled kernel.",
	Example: `#gpu.kernel_metadata<"kernel", (i32) -> (), metadata = {sgpr_count = 8 : i64}>`,
	Params: mlir.Props{
		{Name: "name", Is: mlir.AttrWhere(mlir.String, "a name", func(a mlir.Attribute) bool { return mlir.StringValue(a) != "" })},
		{Name: "function_type", Is: mlir.AnyTypeAttr},
		dicts("arg_attrs"),
		{Name: "metadata", Is: mlir.AnyDictAttr, Optional: true},
	},
	Format: "`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`",
}

// KernelTableDef defines #gpu.kernel_table.
var KernelTableDef = &mlir.AttrDef{
	Name:    "gpu.kernel_table",
	Doc:     "lists the kernels of an object, in order of their names.",
	Example: `#gpu.kernel_table<[#gpu.kernel_metadata<"kernel", () -> ()>]>`,
	Params:  mlir.Props{{Name: "kernels", Is: mlir.ListOf(KernelMetadataDef)}},
}

var (
	anyTarget         = implementing[Target]("a target")
	offloadingHandler = mlir.Prop{Name: "offloadingHandler", Is: implementing[OffloadingHandler]("an offloading handler"), Optional: true}
)

func implementing[I any](summary string) mlir.AttrConstraint {
	return mlir.AttrWhere(mlir.AnyAttr, summary, func(a mlir.Attribute) bool {
		_, ok := mlir.AttrAs[I](a)
		return ok || mlir.IsOpaque(a)
	})
}
