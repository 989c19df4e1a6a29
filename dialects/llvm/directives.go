package llvm

import (
	"math"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

func attachDirectives(r *mlir.Registry) {
	asm.DefineDirective(r, "Predicate", asm.Directive{Parse: parsePredicate, Print: printPredicate})
	asm.DefineDirective(r, "Flags", asm.Directive{Parse: parseFlags, Print: printFlags})
	asm.DefineDirective(r, "GEPIndices", asm.Directive{Parse: parseGEPIndices, Print: printGEPIndices})
	asm.DefineDirective(r, "PartType", asm.Directive{Parse: derivePartType, Print: printNothing})
	asm.DefineDirective(r, "ShuffleType", asm.Directive{Parse: deriveShuffleType, Print: printNothing})
	asm.DefineDirective(r, "OpBundles", asm.Directive{Parse: parseBundlesDirective, Print: printBundlesDirective})
}

func printNothing(*asm.Printer, []asm.Param) {}

func parsePredicate(p *asm.Parser, params []asm.Param) {
	if !p.AtString() {
		p.Expected("a predicate in quotes")
	}
	enum := p.OpInfo().Props()[0].Kind().Enum
	params[0].Attr = p.Context().EnumAttr(enum, p.Enum(enum))
}

func printPredicate(p *asm.Printer, params []asm.Param) {
	p.Quoted(p.Op().Def().Props[0].Kind().Enum.Text(mlir.EnumValue(params[0].Attr)))
}

// flagsOf returns the flags that custom<Flags> writes, without quotes: they are an op's last property.
func flagsOf(def *mlir.OpDef) mlir.AttrConstraint { return def.Props[len(def.Props)-1].Is }

func parseFlags(p *asm.Parser, params []asm.Param) {
	if !p.AtOperand() {
		params[0].Attr = p.AttrOf(flagsOf(p.OpInfo().Def()))
	}
}

func printFlags(p *asm.Printer, params []asm.Param) {
	p.Text(flagsOf(p.Op().Def()).Kind().Enum.Text(mlir.EnumValue(params[0].Attr)))
}

func parseGEPIndices(p *asm.Parser, params []asm.Param) {
	raw := make([]int64, 0, 8)
	for more := !p.At("]"); more; more = p.Accept(",") {
		if p.AtOperand() {
			raw, params[0].Operands = append(raw, DynamicIndex), append(params[0].Operands, p.Operand())
			continue
		}
		loc, n := p.Loc(), p.Int()
		if n <= DynamicIndex || n > math.MaxInt32 {
			p.FailAt(loc, "a constant index must fit in 32 bits")
		}
		raw = append(raw, n)
	}
	params[1].Attr = p.Context().IntsAttr(mlir.I32, raw...)
}

func printGEPIndices(p *asm.Printer, _ []asm.Param) {
	for i, index := range (*GEPOp)(p.Op()).Indices() {
		p.Comma(i)
		if index.Value != nil {
			p.Value(index.Value)
		} else {
			p.Int(index.Const)
		}
	}
}

func derivePartType(p *asm.Parser, params []asm.Param) {
	part, err := ElemAt(params[1].Types[0], mlir.IntsValue(params[2].Attr)...)
	if err != nil {
		p.FailAt(p.OpLoc(), "%v", err)
	}
	params[0].Types = []mlir.Type{part}
}

func deriveShuffleType(p *asm.Parser, params []asm.Param) {
	source, lanes := params[1].Types[0], len(mlir.IntsValue(params[2].Attr))
	if !isVector(source) || lanes == 0 {
		p.FailAt(p.OpLoc(), "a shuffle needs LLVM vectors, and a mask that is not empty")
	}
	params[0].Types = []mlir.Type{shuffledType(p.Context(), source, lanes)}
}
