package shapeop

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

type resultName string

func (name resultName) ResultName(int) string { return string(name) }

// NameResults makes the result of each of these ops print with a name.
func NameResults(r *mlir.Registry, names map[*mlir.OpDef]string) {
	for def, name := range names {
		var namer asm.ResultNamer = resultName(name)
		mlir.Implement(r, def, func(*mlir.Op) asm.ResultNamer { return namer })
	}
}

// ParseMemRefType reads a type that must be a ranked memref.
func ParseMemRefType(p *asm.Parser) mlir.Type {
	loc, t := p.Loc(), p.Type()
	if !mlir.AnyRankedMemRef.Accepts(t) {
		p.FailAt(loc, "expected a ranked memref, not %s", mlir.Brief(t))
	}
	return t
}

// PrintTypes writes a colon and the types of the values.
func PrintTypes(p *asm.Printer, values ...*mlir.Value) {
	p.Text(" : ")
	p.TypesOf(values)
}

// PrintMore writes a comma before each value that is not nil.
func PrintMore(p *asm.Printer, values ...*mlir.Value) {
	for _, v := range values {
		if v != nil {
			p.Text(", ")
			p.Value(v)
		}
	}
}
