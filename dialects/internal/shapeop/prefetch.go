package shapeop

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// PrefetchProps are the hints of an op that prefetches.
var PrefetchProps = mlir.Props{
	{Name: "isWrite", Is: mlir.Bool},
	{Name: "localityHint", Is: mlir.IntWhere(mlir.Int32, "an i32 from 0 to 3", func(n int64) bool { return n >= 0 && n <= 3 })},
	{Name: "isDataCache", Is: mlir.Bool},
}

// ParseHints reads ", read, locality<3>, data".
func ParseHints(p *asm.Parser) {
	choose := func(name, yes, no string) {
		p.Expect(",")
		if !p.At(yes) && !p.At(no) {
			p.Expected("'" + yes + "' or '" + no + "'")
		}
		p.SetAttr(name, mlir.BoolAttr(p.Keyword() == yes))
	}
	choose("isWrite", "write", "read")
	p.Expect(",", "locality", "<")
	p.SetAttr("localityHint", p.TypedAttr(mlir.I32))
	p.Expect(">")
	choose("isDataCache", "data", "instr")
}

// PrintHints writes what [ParseHints] reads, and then the attributes other than the hints and those to omit.
func PrintHints(p *asm.Printer, omit ...string) {
	choose := func(name, yes, no string) {
		if !mlir.BoolValue(p.Op().Prop(name)) {
			yes = no
		}
		p.Text(yes)
	}
	choose("isWrite", ", write, locality<", ", read, locality<")
	p.Int(mlir.IntValue(p.Op().Prop("localityHint")))
	choose("isDataCache", ">, data", ">, instr")
	p.AttrDict(append(omit, "isWrite", "localityHint", "isDataCache")...)
}
