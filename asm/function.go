package asm

import "github.com/gomlir/gomlir/mlir"

// A Signature is the arguments and results of a function or a call.
type Signature struct {
	// Args names the arguments, for [Parser.Body]. It is nil if only their types are written.
	Args            []Arg
	Inputs, Results []mlir.Type
	// Variadic says that "..." follows the arguments.
	Variadic bool
}

// Signature reads "(%a: i32 {attrs}, ...) -> (i32 {attrs})", where the names and
// the arrow may be missing. It sets the op's [mlir.ArgAttrsProp] and
// [mlir.ResultAttrsProp]. It reads "..." only if variadic is set.
func (p *Parser) Signature(variadic bool) (s Signature) {
	// Most lists are short, and are then allocated only once their length is known.
	args, inputs, attrs := make([]Arg, 0, 8), make([]mlir.Type, 0, 8), make([]*mlir.DictAttr, 0, 8)
	p.List("(", ")", func() {
		switch named := p.AtOperand(); {
		case s.Variadic:
			p.Failf("'...' must come after all arguments")
		case variadic && p.Accept("..."):
			s.Variadic = true
		case len(inputs) > 0 && named != (len(args) > 0):
			p.Failf("either all arguments have names, or none has")
		case named:
			arg := Arg{Name: p.valueName(), Type: p.ColonType(), Attrs: p.OptionalDict()}
			arg.loc = p.trailingLoc()
			args, inputs, attrs = append(args, arg), append(inputs, arg.Type), append(attrs, arg.Attrs)
		default:
			inputs, attrs = append(inputs, p.Type()), append(attrs, p.OptionalDict())
			p.trailingLoc()
		}
	})
	s.Args, s.Inputs = append(s.Args, args...), append(s.Inputs, inputs...)
	p.SetAttr(mlir.ArgAttrsProp, p.ctx.DictsAttr(attrs))
	if !p.Accept("->") {
		return s
	}
	if !p.At("(") {
		s.Results = []mlir.Type{p.Type()}
		return s
	}
	attrs = attrs[:0]
	p.List("(", ")", func() { s.Results, attrs = append(s.Results, p.Type()), append(attrs, p.OptionalDict()) })
	p.SetAttr(mlir.ResultAttrsProp, p.ctx.DictsAttr(attrs))
	return s
}

// Body reads a function's body, if it has one, and adds it to the op.
func (p *Parser) Body(args []Arg) {
	var body *mlir.Region
	loc := p.Loc()
	if p.At("{") {
		if body = p.Region(args...); body.Empty() {
			p.FailAt(loc, "a function's body may not be empty")
		}
	}
	p.AddRegion(body)
}

// Signature writes what [Parser.Signature] reads, for the function being printed.
// The arguments have names if its first region has a block.
func (p *Printer) Signature(inputs, results []mlir.Type, variadic bool) {
	p.signatureInputs(inputs, p.op.Region(0).Args(), variadic)
	if len(results) > 0 {
		p.signatureResults(results)
	}
}

// CallSignature is [Printer.Signature] for a call: without names, and always with an arrow.
func (p *Printer) CallSignature(inputs, results []mlir.Type) {
	p.signatureInputs(inputs, nil, false)
	p.signatureResults(results)
}

func (p *Printer) signatureInputs(inputs []mlir.Type, args []*mlir.Value, variadic bool) {
	p.Text("(")
	for i, t := range inputs {
		p.Comma(i)
		attrs := mlir.ArgAttrs(p.op, i)
		if i < len(args) {
			p.argWithAttrs(args[i], attrs)
		} else {
			p.Type(t)
			p.OptionalDict(attrs)
		}
	}
	if variadic {
		p.Comma(len(inputs))
		p.Text("...")
	}
	p.Text(")")
}

func (p *Printer) signatureResults(results []mlir.Type) {
	p.Text(" -> ")
	if len(results) == 1 && mlir.ResultAttrs(p.op, 0).Len() == 0 {
		p.ResultTypes(results)
		return
	}
	p.Text("(")
	for i, t := range results {
		p.Comma(i)
		p.Type(t)
		p.OptionalDict(mlir.ResultAttrs(p.op, i))
	}
	p.Text(")")
}

// Body writes a space and the body of the function being printed, if it has one.
func (p *Printer) Body() {
	if body := p.op.Region(0); !body.Empty() {
		p.Text(" ")
		p.Region(body, HideArgs)
	}
}

// parseFunction reads the syntax of func.func, which an op of [mlir.FunctionDef] has unless it is given another.
func parseFunction(p *Parser) {
	if p.At("public") || p.At("private") || p.At("nested") {
		p.SetAttr(mlir.SymbolVisibilityProp, p.ctx.StringAttr(p.Keyword()))
	}
	p.SetAttr(mlir.SymbolNameProp, p.ctx.StringAttr(p.Symbol()))
	s := p.Signature(false)
	p.SetAttr(mlir.FunctionTypeProp, p.ctx.FunctionType(s.Inputs, s.Results))
	p.AttrDictWithKeyword()
	p.Body(s.Args)
}

func printFunction(p *Printer, op *mlir.Op) {
	p.Text(" ")
	if visibility := op.Attr(mlir.SymbolVisibilityProp); visibility != nil {
		p.Text(mlir.StringValue(visibility))
		p.Text(" ")
	}
	p.Symbol(mlir.StringValue(op.Attr(mlir.SymbolNameProp)))
	t := op.Attr(mlir.FunctionTypeProp).(*mlir.FunctionType)
	p.Signature(t.Inputs(), t.Results(), false)
	p.AttrDictWithKeyword(mlir.SymbolNameProp, mlir.SymbolVisibilityProp, mlir.FunctionTypeProp, mlir.ArgAttrsProp, mlir.ResultAttrsProp)
	p.Body()
}
