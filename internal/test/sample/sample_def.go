package sample

import (
	"sync"

	"github.com/gomlir/gomlir/internal/test/sample/other"
	"github.com/gomlir/gomlir/mlir"
)

// The ops.
var (
	AddDef = &mlir.OpDef{
		Name:     "sample.add",
		Doc:      "adds two integers.\n\nA second paragraph */ stays a comment.",
		Example:  "%sum = sample.add %a, %b : i32",
		Operands: mlir.Fields{{Name: "lhs"}, {Name: "b"}},
		Results:  mlir.Fields{{Name: "sum"}},
		Props:    mlir.Props{{Name: "mode", Is: other.ModeDef, Default: "none"}},
		Traits:   mlir.Traits{mlir.SameTypes},
	}
	GroupsDef = &mlir.OpDef{
		Name: "sample.groups",
		Operands: mlir.Fields{
			{Name: "mask", Optional: true}, {Name: "args", Variadic: true}, {Name: "range"},
			{Name: "case_args", Variadic: true, Segments: "case_sizes"},
		},
		Results:    mlir.Fields{{Name: "results", Variadic: true}, {Name: "ok", Is: mlir.I1}, {Name: "token", Optional: true}},
		Props:      mlir.Props{{Name: "weak", Is: mlir.Unit}, {Name: "case_sizes", Is: mlir.I32Array}},
		Regions:    mlir.Regions{{Name: "body"}, {Name: "handlers", Variadic: true}},
		Successors: mlir.Successors{{Name: "default"}, {Name: "cases", Variadic: true}},
	}
	PropsDef = &mlir.OpDef{
		Name: "sample.props",
		Props: mlir.Props{
			{Name: "op"},
			{Name: "type", Is: mlir.TypeAttrOf(mlir.AnyFunction)},
			{Name: "flag", Is: mlir.Bool},
			{Name: "width", Is: mlir.Int32, Optional: true},
			{Name: "scale", Is: mlir.FloatOf(mlir.BF16)},
			{Name: "callee", Is: mlir.FlatSymbolRef},
			{Name: "tag", Is: other.TagDef, Optional: true},
			{Name: "sides", Is: mlir.ListOf(SideDef)},
			{Name: "extra", Is: mlir.AnyDictAttr, Optional: true},
		},
	}
	plainDefs = []*mlir.OpDef{AddDef, {Name: "sample.plain"}}
	lateDefs  = sync.OnceValue(func() []*mlir.OpDef { return []*mlir.OpDef{{Name: "sample.late"}} })
)

// The enums, types and attributes.
var (
	SideDef = &mlir.EnumDef{Cases: mlir.Numbered("lhs", "far_rhs", "2d")}
	PtrDef  = &mlir.TypeDef{
		Name:   "sample.ptr",
		Params: mlir.Props{{Name: "elem", Is: mlir.AnyTypeAttr}, {Name: "name", Is: mlir.String, Optional: true}},
	}
	RecordAttrDef = &mlir.AttrDef{
		Name: "sample.record",
		Params: mlir.Props{
			{Name: "name", Is: mlir.String},
			{Name: "line", Is: mlir.Int64, Optional: true},
			{Name: "params", Is: mlir.ListOf(mlir.AnyTypeAttr), Optional: true},
			{Name: "tags", Is: mlir.ListOf(other.TagDef)},
			{Name: "ptr", Is: mlir.TypeAttrOf(PtrDef), Optional: true},
		},
	}
)
