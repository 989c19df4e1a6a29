package asm_test

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

var (
	modeDef  = &mlir.EnumDef{Cases: mlir.Numbered("up", "down", "half-even")}
	flagsDef = &mlir.EnumDef{Attr: "t.flags", Flags: true, Separator: ", ", Cases: mlir.Bits("none", "a", "b")}
	boxDef   = &mlir.TypeDef{
		Name:   "t.box",
		Params: mlir.Props{{Name: "elem", Is: mlir.AnyTypeAttr}, {Name: "space", Is: mlir.Int32, Default: "0"}},
		Format: "`<` $elem (`,` $space^)? `>`",
	}
	tileDef = &mlir.AttrDef{
		Name: "t.tile",
		Params: mlir.Props{
			{Name: "size", Is: mlir.Int64}, {Name: "name", Is: mlir.String, Optional: true}, {Name: "flags", Is: flagsDef, Optional: true},
		},
		Format: "`<` struct(params) `>`",
		Alias:  "tile",
	}
	yieldDef = &mlir.OpDef{Name: "t.yield", Traits: mlir.Traits{mlir.Terminator}, Format: "attr-dict"}
)

// formatOps use each feature of formats. Their examples are as the printer writes them.
var formatOps = []*mlir.OpDef{
	yieldDef,
	{
		Name: "t.same", Example: "%0 = t.same %arg0, %arg1 flags<a, b> {x} : i32",
		Operands: mlir.Fields{{Name: "a"}, {Name: "b"}}, Results: mlir.Fields{{Name: "r"}},
		Props:  mlir.Props{{Name: "flags", Is: flagsDef, Default: "none"}},
		Traits: mlir.Traits{mlir.SameTypes},
		Format: "$a `,` $b (`flags` `` $flags^)? attr-dict `:` type($r)",
	},
	{
		Name: "t.segments", Example: "t.segments %arg0[%arg1, %arg1] fast \"half-even\" : i1",
		Operands: mlir.Fields{{Name: "a", Optional: true}, {Name: "b", Variadic: true, Is: mlir.Index}},
		Props:    mlir.Props{{Name: "fast", Is: mlir.Unit}, {Name: "mode", Is: modeDef}},
		Format:   "$a `[` $b `]` (`fast` $fast^)? $mode attr-dict (`:` type($a)^)?",
	},
	{
		Name: "t.call", Example: "%0:2 = t.call @f(%arg0) <{note = \"x\"}> {y = 1 : i8} : (i1) -> (i8, i8)",
		Operands: mlir.Fields{{Name: "args", Variadic: true}}, Results: mlir.Fields{{Name: "rs", Variadic: true}},
		Props:  mlir.Props{{Name: "callee", Is: mlir.FlatSymbolRef}, {Name: "note", Is: mlir.String}},
		Format: "$callee `(` operands `)` prop-dict attr-dict `:` functional-type(operands, results)",
	},
	{
		Name: "t.clauses", Example: "t.clauses when(%arg0) nowait size = [1, 2]",
		Operands: mlir.Fields{{Name: "c", Optional: true, Is: mlir.I1}},
		Props:    mlir.Props{{Name: "nowait", Is: mlir.Unit}, {Name: "size", Is: mlir.I64Array, Optional: true}},
		Format:   "oilist(`when` `(` $c `)` | `nowait` $nowait | `size` `=` $size) attr-dict",
	},
	{
		Name: "t.boxes", Example: "%0 = t.boxes %arg0 : <f32, 3> -> !t.box<i1>",
		Operands: mlir.Fields{{Name: "a", Is: boxDef}}, Results: mlir.Fields{{Name: "r", Is: boxDef}},
		Format: "$a attr-dict `:` type($a) `->` qualified(type($r))",
	},
	{
		Name: "t.slice", Example: "t.slice [%arg0, 4] strict",
		Operands: mlir.Fields{{Name: "values", Variadic: true, Is: mlir.Index}},
		Props:    mlir.Props{{Name: "ints", Is: mlir.I64Array}, {Name: "loose", Is: mlir.Unit}},
		Format:   "custom<DynamicIndexList>($values, $ints) (`loose` $loose^) : (`strict`)? attr-dict",
	},
	{
		Name: "t.lists", Example: "t.lists (%arg0, %arg0), () : (i1, i1), ()",
		Operands: mlir.Fields{{Name: "lists", Variadic: true, Segments: "lengths"}},
		Props:    mlir.Props{{Name: "lengths", Is: mlir.I32Array}},
		Format:   "$lists attr-dict `:` type($lists)",
	},
	{
		Name: "t.scope", Example: "t.scope {\n} else {\n  t.yield {kept}\n}",
		Regions: mlir.Regions{{Name: "then"}, {Name: "else"}},
		Traits:  mlir.Traits{mlir.ImplicitTerminator{Def: yieldDef}},
		Format:  "$then (`else` $else^)? attr-dict",
	},
	{
		Name: "t.named", Example: "%low, %high = t.named #t.tile<size = 4, flags = <b>> : i8",
		Results: mlir.Fields{{Name: "low"}, {Name: "high"}},
		Props:   mlir.Props{{Name: "tile", Is: tileDef}},
		Traits:  mlir.Traits{mlir.SameTypes, mlir.NamedResults},
		Format:  "qualified($tile) attr-dict `:` type($low)",
	},
}

func testContext(plugins ...mlir.Plugin) *mlir.Context {
	defs := &mlir.Definitions{
		Types: []mlir.TypeEntry{{Def: boxDef}}, Attrs: []mlir.AttrEntry{{Def: tileDef}},
		Enums: []*mlir.EnumDef{modeDef, flagsDef}, Syntax: asm.Syntax,
	}
	for _, def := range formatOps {
		defs.Ops = append(defs.Ops, mlir.OpEntry{Def: def})
	}
	return mlir.NewContext(&mlir.Dialect{Name: "t", Defs: defs}, mlir.AllowUnregistered, mlir.Plugins(plugins))
}
