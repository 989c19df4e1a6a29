package asm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
)

// A compiler turns the tree of a format into elements.
type compiler struct {
	*format
	op         *mlir.OpDef // empty for a type or attribute
	props      mlir.Props
	defined    bool
	typeParam  string
	directives directiveFinder
	seen       map[fieldKey]bool
	inRef      bool
}

type fieldKey struct {
	kind  elemKind
	index int
}

// sequence compiles nodes. Group, unless it is nil, takes the anchor among them.
func (c *compiler) sequence(nodes []*elemNode, group *element) (elems []*element) {
	for _, node := range nodes {
		e := c.element(node)
		if e.kind == textElem {
			c.fail(node, "a string may only be a parameter of custom; a literal has backquotes")
		}
		if anchored(node) {
			if group == nil || group.anchors != nil || e.kind == literalElem {
				c.fail(node, "only one variable of an optional group may have '^'")
			}
			group.anchors = []*element{e}
			e.require()
		}
		elems = append(elems, e)
	}
	return elems
}

// require makes a property mandatory, because the text before it has announced it.
func (e *element) require() { e.optional = e.optional && e.kind != propElem }

func anchored(node *elemNode) bool {
	return node.Anchor || node.Call != nil && node.Call.Name != "oilist" && slices.ContainsFunc(node.Call.Args, func(arg *formatNode) bool {
		return slices.ContainsFunc(arg.Elems, anchored)
	})
}

func (c *compiler) element(node *elemNode) *element {
	switch {
	case node.Literal != "":
		return c.literal(node)
	case node.Variable != "":
		return c.variable(node)
	case node.Group != nil:
		return c.group(node)
	case node.Call != nil:
		return c.call(node)
	case node.Word != "":
		return c.word(node)
	}
	text, err := strconv.Unquote(node.Text) // the grammar's strings are Go's, not those of IR
	if err != nil {
		c.fail(node, "the string %s has a bad escape", node.Text)
	}
	return &element{kind: textElem, text: text}
}

func (c *compiler) literal(node *elemNode) *element {
	switch text := strings.Trim(node.Literal, "`"); {
	case text == "" || text == " ":
		return &element{kind: spaceElem, text: text}
	case text == "\n" || text == `\n`:
		return &element{kind: newlineElem}
	case text == "->" || text == "..." || len(text) == 1 && lex.Mark.Has(text[0]),
		lex.StartsKeyword.Has(text[0]) && lex.InKeyword.RunEnd(text, 0) == len(text):
		return &element{kind: literalElem, text: text}
	}
	c.fail(node, "the literal %s is not one keyword or one punctuation mark", node.Literal)
	return nil
}

// use notes that the format has a place for e's field.
func (c *compiler) use(node *elemNode, e *element) *element {
	switch key := (fieldKey{e.kind, e.index}); {
	case c.inRef && !c.seen[key]:
		c.fail(node, "ref needs '%s' to come earlier", e.text)
	case !c.inRef && c.seen[key]:
		c.fail(node, "'%s' comes twice", e.text)
	default:
		c.seen[key] = true
	}
	if e.kind == propElem {
		c.shown[e.index] = true
	} else if e.kind == operandElem && e.segments >= 0 {
		c.shown[e.segments] = true
	}
	return e
}

func (c *compiler) propNamed(name string) int {
	return slices.IndexFunc(c.props, func(p mlir.Prop) bool { return p.Name == name })
}

func (c *compiler) prop(i int) *element {
	prop := &c.props[i]
	return &element{kind: propElem, text: prop.Name, index: i, storage: prop.Kind(), optional: !prop.Required()}
}

// field returns the element for the operand or result of that name, or for its type.
func (c *compiler) field(kind elemKind, fields mlir.Fields, name string) *element {
	for i, f := range fields {
		if f.Name == name {
			e := &element{kind: kind, text: name, index: i, optional: f.Optional, variadic: f.Variadic, segments: c.propNamed(f.Segments)}
			if def, ok := f.Is.(*mlir.TypeDef); ok && !f.Variable() {
				e.stripped = def.Name
			}
			return e
		}
	}
	return nil
}

func allFields(kind elemKind, name string, n int) *element {
	return &element{kind: kind, text: name, index: n, variadic: true, segments: -1}
}

func (c *compiler) variable(node *elemNode) *element {
	name := node.Variable
	if e := c.field(operandElem, c.op.Operands, name); e != nil {
		return c.use(node, e)
	}
	if i := c.propNamed(name); i >= 0 {
		return c.use(node, c.prop(i))
	}
	var names []string
	for i, r := range c.op.Regions {
		if names = append(names, r.Name); r.Name == name {
			return c.use(node, &element{kind: regionElem, text: name, index: i, variadic: r.Variadic})
		}
	}
	for i, s := range c.op.Successors {
		if names = append(names, s.Name); s.Name == name {
			return c.use(node, &element{kind: successorElem, text: name, index: i, variadic: s.Variadic})
		}
	}
	if c.field(resultTypeElem, c.op.Results, name) != nil {
		c.fail(node, "the result '%s' may only stand in type(...)", name)
	}
	for _, f := range c.op.Operands {
		names = append(names, f.Name)
	}
	for _, p := range c.props {
		names = append(names, p.Name)
	}
	c.fail(node, "nothing is named '%s'%s", name, suggest.Hint(name, slices.Values(names)))
	return nil
}

func (c *compiler) word(node *elemNode) *element {
	if c.defined != (node.Word == "params") {
		c.fail(node, "'%s' has no meaning here; a literal has backquotes, and a variable has '$'", node.Word)
	}
	switch node.Word {
	case "attr-dict":
		c.hasAttrDict = true
		return &element{kind: attrDictElem}
	case "attr-dict-with-keyword":
		c.hasAttrDict = true
		return &element{kind: attrDictElem, text: " attributes"}
	case "prop-dict":
		c.hasPropDict = true
		return &element{kind: propDictElem}
	case "operands":
		return c.use(node, allFields(operandElem, node.Word, len(c.op.Operands)))
	case "regions":
		return c.use(node, allFields(regionElem, node.Word, len(c.op.Regions)))
	case "successors":
		return c.use(node, allFields(successorElem, node.Word, len(c.op.Successors)))
	case "params":
		e := &element{kind: paramsElem}
		for i := range c.props {
			if c.props[i].Name != c.typeParam {
				e.elems = append(e.elems, c.use(node, c.prop(i)))
			}
		}
		return e
	}
	c.fail(node, "'%s' is no directive; a literal has backquotes, and a variable has '$'", node.Word)
	return nil
}

func (c *compiler) group(node *elemNode) *element {
	e := &element{kind: groupElem}
	e.elems = c.sequence(node.Group.Then, e)
	e.inverted = e.anchors == nil
	e.otherwise = c.sequence(node.Group.Else, e)
	if e.anchors == nil {
		c.fail(node, "an optional group needs an anchor: a variable with '^' after it")
	}
	if firstVisible(e.elems) == nil {
		c.fail(node, "an optional group needs something to read")
	}
	return e
}

func (c *compiler) call(node *elemNode) *element {
	call := node.Call
	if call.Name == "oilist" {
		return c.oilist(node)
	}
	var args []*elemNode
	for _, arg := range call.Args {
		if len(arg.Elems) != 1 {
			c.fail(node, "each argument of %s must be one thing", call.Name)
		}
		args = append(args, arg.Elems[0])
	}
	if want := map[string]int{"type": 1, "qualified": 1, "ref": 1, "functional-type": 2}[call.Name]; want > 0 && len(args) != want {
		c.fail(node, "%s takes %d arguments", call.Name, want)
	}
	switch call.Name {
	case "type":
		return c.typeOf(args[0])
	case "functional-type":
		return &element{kind: functionalElem, elems: []*element{c.typeOf(args[0]), c.typeOf(args[1])}}
	case "qualified":
		e := c.element(args[0])
		e.qualified, e.stripped = true, ""
		return e
	case "ref":
		c.inRef = true
		e := c.element(args[0])
		e.ref, c.inRef = true, false
		return e
	case "struct":
		return c.structOf(args)
	}
	return c.custom(node, args)
}

func (c *compiler) typeOf(node *elemNode) *element {
	e := c.field(operandTypeElem, c.op.Operands, node.Variable)
	switch {
	case node.Word == "operands":
		e = allFields(operandTypeElem, node.Word, len(c.op.Operands))
	case node.Word == "results":
		e = allFields(resultTypeElem, node.Word, len(c.op.Results))
	case e == nil:
		e = c.field(resultTypeElem, c.op.Results, node.Variable)
	}
	if e == nil {
		c.fail(node, "only an operand or a result has a type")
	}
	return c.use(node, e)
}

func (c *compiler) structOf(args []*elemNode) *element {
	e := &element{kind: structElem}
	for _, arg := range args {
		switch each := c.element(arg); {
		case each.kind == paramsElem:
			e.elems = append(e.elems, each.elems...)
		case each.kind == propElem && c.defined:
			e.elems = append(e.elems, each)
		case each.kind == customElem && len(each.elems) == 1:
			each.text, each.optional = each.elems[0].text, each.elems[0].optional
			e.elems = append(e.elems, each)
		default:
			c.fail(arg, "a struct holds parameters of a type or attribute, or custom directives with one")
		}
	}
	return e
}

func (c *compiler) custom(node *elemNode, args []*elemNode) *element {
	directive, ok := c.directives(node.Call.Custom)
	builtIn := node.Call.Custom == indexListName
	if builtIn {
		directive = indexList
	} else if !ok || node.Call.Custom == "" {
		c.fail(node, "custom<%s> is unknown; pass it to asm.DefineDirective in the dialect's Attach", node.Call.Custom)
	}
	e := &element{kind: customElem, directive: directive}
	for _, arg := range args {
		e.elems = append(e.elems, c.element(arg))
	}
	if builtIn && !suitIndexList(e.elems) {
		c.fail(node, "custom<%s> takes a variadic operand field and then a property, and perhaps a pair of brackets", indexListName)
	}
	return e
}

func (c *compiler) oilist(node *elemNode) *element {
	e := &element{kind: oilistElem}
	for _, arg := range node.Call.Args {
		clause := &element{kind: groupElem, elems: c.sequence(arg.Elems, nil)}
		if len(clause.elems) == 0 || clause.elems[0].kind != literalElem {
			c.fail(node, "each clause of an oilist must start with a literal")
		}
		clause.anchors = clause.elems
		for _, each := range clause.elems {
			each.require()
		}
		e.elems = append(e.elems, clause)
	}
	return e
}
