package asm

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A Directive is the code behind custom<Name>(...) in a format. Each function gets
// a [Param] for each thing in the parentheses. Print writes no space first. Neither may
// keep params after it returns.
//
// As the first element of an optional group, Parse must read nothing if the group is absent.
type Directive struct {
	Parse func(p *Parser, params []Param)
	Print func(p *Printer, params []Param)
}

// A Param is one parameter of a [Directive]. Parse fills the field that suits it,
// unless it is a ref(...), which comes filled. Print finds it filled.
type Param struct {
	// Attr is a property or a parameter. For attr-dict, Print finds all the op's
	// attributes here, and Parse calls [Parser.AttrDict].
	Attr mlir.Attribute
	// Operands is an operand field for Parse, and Values is one for Print.
	Operands []Operand
	Values   []*mlir.Value
	// Segments has the lengths of the lists, if the operand field is a list of lists.
	Segments []int64
	// Types is a type(...).
	Types      []mlir.Type
	Regions    []*mlir.Region
	Successors []*mlir.Block
	// Text is a string literal of the format.
	Text string
}

// A paramStack has the parameters of the directives that are running.
type paramStack []Param

func (s *paramStack) push(n int) []Param {
	base := len(*s)
	*s = append(*s, make([]Param, n)...)
	return (*s)[base : base+n : base+n]
}

func (s *paramStack) pop(n int) { *s = (*s)[:len(*s)-n] }

type namedDirective struct {
	Directive
	name string
}

// DefineDirective makes custom<name> available to the formats of the registry's dialect.
//
// One is always available: custom<DynamicIndexList>($values, $ints), which is
// [Parser.MixedList] in square brackets, or in those of a last parameter such as "()".
// Its name cannot be given to another.
func DefineDirective(r *mlir.Registry, name string, d Directive) {
	if name == indexListName {
		panic("asm: custom<" + name + "> is built in")
	}
	mlir.Attach(r, r.Dialect(), namedDirective{d, name})
}

// A directiveFinder returns the custom directive of a name.
type directiveFinder func(name string) (Directive, bool)

func directivesOf(dialect *mlir.DialectInfo) directiveFinder {
	return func(name string) (Directive, bool) {
		for d := range mlir.AllAttached[namedDirective](dialect) {
			if d.name == name {
				return d.Directive, true
			}
		}
		return Directive{}, false
	}
}

const indexListName = "DynamicIndexList"

var indexList = Directive{parseIndexList, printIndexList}

// suitIndexList reports whether args are a variadic operand field, a property, and perhaps brackets.
func suitIndexList(args []*element) bool {
	if len(args) == 3 && slices.Contains([]string{"()", "[]", "{}", "<>"}, args[2].textParam()) {
		args = args[:2]
	}
	return len(args) == 2 && args[0].kind == operandElem && args[0].variadic && args[1].kind == propElem
}

func indexListBrackets(params []Param) (open, closing string) {
	if brackets := params[len(params)-1].Text; len(brackets) == 2 {
		return brackets[:1], brackets[1:]
	}
	return "[", "]"
}

func parseIndexList(p *Parser, params []Param) {
	values, ints := p.MixedList(indexListBrackets(params))
	params[0].Operands, params[1].Attr = values, p.ctx.IntsAttr(mlir.I64, ints...)
}

func printIndexList(p *Printer, params []Param) {
	open, closing := indexListBrackets(params)
	p.MixedList(open, closing, params[0].Values, mlir.IntsValue(params[1].Attr))
}

// MixedList reads values and integers between two brackets, as in [%i, 4]. Ints
// has an entry for each, which is [mlir.Dynamic] for a value.
func (p *Parser) MixedList(open, closing string) (values []Operand, ints []int64) {
	p.List(open, closing, func() {
		if p.AtOperand() {
			values, ints = append(values, p.Operand()), append(ints, mlir.Dynamic)
		} else {
			ints = append(ints, p.Int())
		}
	})
	return values, ints
}

// MixedList writes what [Parser.MixedList] reads.
func (p *Printer) MixedList(open, closing string, values []*mlir.Value, ints []int64) {
	p.Text(open)
	for i, n := range ints {
		p.Comma(i)
		if n == mlir.Dynamic && len(values) > 0 {
			p.Value(values[0])
			values = values[1:]
		} else {
			p.Int(n)
		}
	}
	p.Text(closing)
}
