package llvm

import (
	"strconv"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// parseParams reads a list between brackets, with each element as the list parameter of def says.
func parseParams(p *asm.Parser, open, closing string, list *mlir.Prop) []mlir.Attribute {
	var elems []mlir.Attribute
	p.List(open, closing, func() { elems = append(elems, p.AttrOf(list.Kind().Elem)) })
	return elems
}

func printParams(p *asm.Printer, open, closing string, list mlir.Attribute) {
	p.Text(open)
	for i, elem := range mlir.Cast[*mlir.ArrayAttr](list).Elems() {
		p.Comma(i)
		p.Stripped(elem)
	}
	p.Text(closing)
}

func withOptionalList(p *asm.Parser, def *mlir.AttrDef, elems []mlir.Attribute) mlir.Attribute {
	if len(elems) == 0 {
		return p.Context().DefinedAttr(def)
	}
	return p.Context().DefinedAttr(def, p.Context().ArrayAttr(elems...))
}

// Parse reads <> or <[step, ...]>.
func (*DIExpressionAttr) Parse(p *asm.Parser) mlir.Attribute {
	var steps []mlir.Attribute
	p.Expect("<")
	if p.At("[") {
		steps = parseParams(p, "[", "]", &DIExpressionDef.Params[0])
	}
	p.Expect(">")
	return withOptionalList(p, DIExpressionDef, steps)
}

// Print writes what Parse reads.
func (a *DIExpressionAttr) Print(p *asm.Printer) {
	if a.Param(0) == nil {
		p.Text("<>")
		return
	}
	p.Text("<[")
	for i, step := range a.Operations() {
		p.Comma(i)
		step.printStep(p)
	}
	p.Text("]>")
}

// Parse reads an opcode and any arguments in parentheses. The second of a conversion may be an encoding's name.
func (*DIExpressionElemAttr) Parse(p *asm.Parser) mlir.Attribute {
	opcode := DwarfOp(p.Enum(DwarfOpDef))
	var args []int64
	if p.At("(") {
		p.List("(", ")", func() {
			if opcode == DwarfOpLLVMConvert && len(args) > 0 && p.AtKeyword() {
				args = append(args, int64(p.Enum(DwarfEncodingDef)))
			} else {
				args = append(args, p.WideInt(mlir.I64).Int64())
			}
		})
	}
	return NewDIExpressionElemAttr(p.Context(), opcode, args)
}

// Print writes what Parse reads.
func (a *DIExpressionElemAttr) Print(p *asm.Printer) {
	p.Text(" ")
	a.printStep(p)
}

func (a *DIExpressionElemAttr) printStep(p *asm.Printer) {
	p.Text(a.Opcode().String())
	args := a.Arguments()
	if len(args) == 0 {
		return
	}
	p.Text("(")
	for i, arg := range args {
		p.Comma(i)
		if a.Opcode() == DwarfOpLLVMConvert && i > 0 && arg != 0 {
			p.Text(DwarfEncoding(arg).String())
		} else {
			p.Buf = strconv.AppendUint(p.Buf, uint64(arg), 10)
		}
	}
	p.Text(")")
}

// Parse reads <id = "name", members = {member, ...}>, with the two in either order.
func (*TBAATypeDescAttr) Parse(p *asm.Parser) mlir.Attribute {
	var id, members mlir.Attribute
	p.List("<", ">", func() {
		switch {
		case id == nil && p.Accept("id"):
			p.Expect("=")
			id = p.Context().StringAttr(p.Quoted())
		case members == nil && p.Accept("members"):
			p.Expect("=")
			members = p.Context().ArrayAttr(parseParams(p, "{", "}", &TBAATypeDescDef.Params[1])...)
		default:
			p.Expected("'id' and 'members', once each")
		}
	})
	return p.Context().DefinedAttr(TBAATypeDescDef, id, members)
}

// Print writes what Parse reads.
func (a *TBAATypeDescAttr) Print(p *asm.Printer) {
	p.Text("<id = ")
	p.Quoted(a.ID())
	printParams(p, ", members = {", "}>", a.Param(1))
}

// Parse reads <["+feature", ...]>.
func (*TargetFeaturesAttr) Parse(p *asm.Parser) mlir.Attribute {
	p.Expect("<")
	features := parseParams(p, "[", "]", &TargetFeaturesDef.Params[0])
	p.Expect(">")
	return withOptionalList(p, TargetFeaturesDef, features)
}

// Print writes what Parse reads.
func (a *TargetFeaturesAttr) Print(p *asm.Printer) { printParams(p, "<[", "]>", a.Param(0)) }
