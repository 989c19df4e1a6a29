package rocdl

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// TargetDef defines [TargetAttr].
var TargetDef = &mlir.AttrDef{
	Name:    "rocdl.target",
	Doc:     "says for which chip, and how, a gpu.module is to be compiled.",
	Example: `#rocdl.target<O = 3, chip = "gfx90a", flags = {fast}>`,
	Params: mlir.Props{
		{Name: "O", Is: mlir.IntWhere(mlir.Int32, "0, 1, 2 or 3", func(level int64) bool { return 0 <= level && level <= 3 }), Default: "2"},
		{Name: "triple", Is: nonEmpty, Default: `"amdgcn-amd-amdhsa"`},
		{Name: "chip", Is: nonEmpty, Default: `"gfx900"`},
		{Name: "features", Is: mlir.String, Default: `""`},
		{Name: "abi", Is: abiVersion, Default: `"600"`},
		{Name: "flags", Is: mlir.AnyDictAttr, Optional: true},
		{Name: "link", Is: mlir.ArrayOf(mlir.String), Optional: true},
	},
	Format: "(`<` struct(params)^ `>`)?",
}

var (
	nonEmpty   = mlir.AttrWhere(mlir.String, "a string that is not empty", func(a mlir.Attribute) bool { return mlir.StringValue(a) != "" })
	abiVersion = mlir.AttrWhere(mlir.String, `"400", "500" or "600"`, func(a mlir.Attribute) bool {
		return slices.Contains([]string{"400", "500", "600"}, mlir.StringValue(a))
	})
)
