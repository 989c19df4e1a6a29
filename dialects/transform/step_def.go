package transform

import (
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

const (
	functional = " attr-dict `:` functional-type(operands, results)"
	ofTarget   = " attr-dict `:` type($target)"
)

// A row describes a step whose first operand is the handle called target.
type row struct {
	name, doc string
	// example is what follows the name in a use. In it, and in those of other ops, "!op" stands for !transform.any_op.
	example string
	format  string
	// results has the names of the results, which are handles to ops. One that ends in "..." is variadic.
	results  string
	operands mlir.Fields
	props    mlir.Props
	consumes bool
}

func (r row) def() *mlir.OpDef {
	def := &mlir.OpDef{
		Name: "transform." + r.name, Doc: r.doc, Example: spelledOut("transform." + r.name + " " + r.example), Format: r.format,
		Operands: append(mlir.Fields{{Name: "target", Is: Handle}}, r.operands...), Props: r.props,
	}
	for name := range strings.FieldsSeq(r.results) {
		name, variadic := strings.CutSuffix(name, "...")
		def.Results = append(def.Results, mlir.Field{Name: name, Is: Handle, Variadic: variadic})
	}
	if r.consumes {
		def.Traits = append(def.Traits, Consumes)
	}
	if len(def.Results) > 1 {
		def.Traits = append(def.Traits, mlir.NamedResults)
	}
	return def
}

func defsOf(rows ...row) (defs []*mlir.OpDef) {
	for _, r := range rows {
		defs = append(defs, r.def())
	}
	return defs
}

func spelledOut(example string) string {
	return strings.ReplaceAll(example, "!op", "!transform.any_op")
}

func flag(name string) mlir.Prop { return mlir.Prop{Name: name, Is: mlir.Unit} }

func optional(name string, is mlir.AttrConstraint) mlir.Prop {
	return mlir.Prop{Name: name, Is: is, Optional: true}
}

func boolean(name, fallback string) mlir.Prop {
	return mlir.Prop{Name: name, Is: mlir.Bool, Default: fallback}
}

func integer(name, fallback string) mlir.Prop {
	return mlir.Prop{Name: name, Is: mlir.Int64, Default: fallback}
}

// dense is a dense array of integers, which is empty if it is absent.
func dense(name string) mlir.Prop {
	return mlir.Prop{Name: name, Is: mlir.I64Array, Optional: true, Default: "[]"}
}

// list is an array, which is empty unless it is given.
func list(name string, elem mlir.AttrConstraint) mlir.Prop {
	return mlir.Prop{Name: name, Is: mlir.ArrayOf(elem), MakeDefault: func(ctx *mlir.Context) mlir.Attribute { return ctx.ArrayAttr() }}
}

func handles(name string) mlir.Field { return mlir.Field{Name: name, Is: AnyHandle, Variadic: true} }

func choice(doc string, words ...string) *mlir.EnumDef {
	return &mlir.EnumDef{Doc: doc, Type: mlir.I32, Cases: mlir.Numbered(words...)}
}

func positive() mlir.AttrConstraint {
	return mlir.IntWhere(mlir.Int64, "a positive number", func(n int64) bool { return n > 0 })
}
