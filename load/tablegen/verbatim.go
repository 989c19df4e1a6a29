package tablegen

import (
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// ReadVerbatim reads, without understanding it, the text in angle brackets that may follow the name of a
// type or attribute. Aliases in it are spelt out, and each run of blanks becomes one. The code of [Set.GoSource] calls it.
func ReadVerbatim(p *asm.Parser) *mlir.StringAttr {
	var text strings.Builder
	var end mlir.Position
	for depth := 0; depth > 0 || text.Len() == 0 && p.At("<"); {
		token, start := p.Peek(), p.Loc().End()
		if text.Len() > 0 && start != end {
			text.WriteByte(' ')
		}
		end = start
		end.Col += len(token)
		switch {
		case token == "":
			p.Expected("'>'")
		case token == "<":
			depth++
		case token == ">":
			depth--
		case (token[0] == '#' || token[0] == '!') && !strings.Contains(token, "."):
			text.WriteString(p.Attr().String())
			end = p.Loc().End()
			continue
		}
		p.Accept(token)
		text.WriteString(token)
	}
	return p.Context().StringAttr(text.String())
}

// A verbatimType is a type whose syntax is C++.
type verbatimType struct {
	mlir.DefinedType
	def *mlir.TypeDef
}

func (t *verbatimType) Print(p *asm.Printer) { p.Text(mlir.StringValue(t.Param(0))) }

// A verbatimAttr is an attribute whose syntax is C++.
type verbatimAttr struct {
	mlir.DefinedAttr
	def *mlir.AttrDef
}

func (a *verbatimAttr) Print(p *asm.Printer) { p.Text(mlir.StringValue(a.Param(0))) }

func (t *verbatimType) Parse(p *asm.Parser) mlir.Attribute {
	return p.Context().DefinedType(t.def, ReadVerbatim(p))
}

func (a *verbatimAttr) Parse(p *asm.Parser) mlir.Attribute {
	return p.Context().DefinedAttr(a.def, ReadVerbatim(p))
}

// verbatimSource is the same in a generated package. It takes the view, the definition, a receiver and the kind.
const verbatimSource = `// Parse keeps the text as it is. Give %[2]s its parameters and a Format, or read them here.
func (*%[1]s) Parse(p *asm.Parser) mlir.Attribute {
	return p.Context().Defined%[4]s(%[2]s, tablegen.ReadVerbatim(p))
}

// Print writes what Parse read.
func (%[3]s *%[1]s) Print(p *asm.Printer) { p.Text(%[3]s.Text()) }

`
