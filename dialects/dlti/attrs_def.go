package dlti

import "github.com/gomlir/gomlir/mlir"

// EntryDef defines [EntryAttr].
var EntryDef = &mlir.AttrDef{
	Name:    "dlti.dl_entry",
	Doc:     "pairs a key, which is a type or a string, with a value.",
	Example: `#dlti.dl_entry<"dlti.endianness", "little">`,
	Params:  mlir.Props{{Name: "key", Is: mlir.AnyAttrOf(mlir.AnyTypeAttr, mlir.String)}, {Name: "value"}},
}

var entries = mlir.Props{{Name: "entries", Is: mlir.ListOf(EntryDef), Optional: true}}

// SpecDef defines [SpecAttr].
var SpecDef = &mlir.AttrDef{
	Name:    "dlti.dl_spec",
	Doc:     "says how data is laid out inside the op that has it.",
	Example: `#dlti.dl_spec<index = 32 : i64, "dlti.endianness" = "big">`,
	Params:  entries,
}

// MapDef defines [MapAttr].
var MapDef = &mlir.AttrDef{
	Name:    "dlti.map",
	Doc:     "holds any facts about a target, by key.",
	Example: `#dlti.map<"cache" = #dlti.map<"line" = 64 : i32>>`,
	Params:  entries,
}

// DeviceDef defines [DeviceAttr].
var DeviceDef = &mlir.AttrDef{
	Name:    "dlti.target_device_spec",
	Doc:     "holds facts about one device, by name.",
	Example: `#dlti.target_device_spec<"max_vector_width" = 256 : i32>`,
	Params:  entries,
}

// SystemDef defines [SystemAttr].
var SystemDef = &mlir.AttrDef{
	Name:    "dlti.target_system_spec",
	Doc:     "lists the devices of a system, by name.",
	Example: `#dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cores" = 8 : i32>>`,
	Params:  entries,
}

// FunctionPointerAlignmentDef defines [FunctionPointerAlignmentAttr].
var FunctionPointerAlignmentDef = &mlir.AttrDef{
	Name:    "dlti.function_pointer_alignment",
	Doc:     "is the alignment of pointers to functions in bits, and whether it grows with that of the function.",
	Example: "#dlti.function_pointer_alignment<32, function_dependent = true>",
	Params:  mlir.Props{{Name: "alignment", Is: mlir.IntOf(mlir.UI64)}, {Name: "function_dependent", Is: mlir.Bool}},
	Format:  "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`",
}
