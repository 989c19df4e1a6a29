package other

import "github.com/gomlir/gomlir/mlir"

// Definitions that package sample uses.
var (
	ModeDef = &mlir.EnumDef{Doc: "is a set of flags", Attr: "other.mode", Flags: true, Cases: mlir.Bits("none", "read", "write")}
	TagDef  = &mlir.AttrDef{Name: "other.tag", Params: mlir.Props{{Name: "id", Is: mlir.Int32}}, Format: "`<` $id `>`"}
)
