package views

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// longestList is the length beyond which a literal gets a line for each element.
const longestList = 70

// A builder collects the pieces of the function that makes an op.
type builder struct {
	*view
	op         *mlir.OpDef
	scope      scope
	creator    string
	params     []parameter
	statements []string
	parts      []string          // the fields of the mlir.Parts literal
	segments   map[string]string // the variables that hold segment sizes, by property
}

func (v *view) writeBuilder(def *mlir.OpDef) {
	name := strings.TrimSuffix(v.name, "Op")
	if name == "" || !v.claim(name, "the builder") {
		return
	}
	b := &builder{view: v, op: def, scope: v.newScope(), creator: "b", segments: map[string]string{}}
	if slices.ContainsFunc(def.Operands, func(f mlir.Field) bool { return f.Name == "b" }) {
		b.creator = "builder"
	}
	b.param(b.creator, "mlir.Creator")
	b.addResults()
	b.addOperands()
	b.addProps()
	b.addSuccessors()
	b.addRegions()
	options := b.param("options", "...mlir.Option")

	parts := strings.Join(b.parts, ", ")
	if len(b.parts) > 1 {
		parts = "\n" + strings.Join(b.parts, ",\n") + ",\n"
	}
	create := fmt.Sprintf("%s.Create(%s, mlir.Parts{%s}, %s...)", b.creator, v.Name, parts, options)
	doc, result, value := ".", "*"+v.name, "(*"+v.name+")("+create+")"
	if len(def.Results) == 1 && !def.Results[0].Variable() && len(def.Regions) == 0 {
		doc, result, value = " and returns its result.", "*mlir.Value", create+".Result(0)"
	}
	v.comment(name+" builds the op "+def.Name+doc+" See ["+v.name+"].", "")
	v.printf("func %s%s %s {\n%s\n}\n", name, signature(b.params), result, strings.Join(append(b.statements, "return "+value), "\n"))
}

func (b *builder) param(field, goType string) string {
	name := b.scope.name(field)
	b.params = append(b.params, parameter{name, goType})
	return name
}

func (b *builder) part(field, goType string, elems []string) {
	text := strings.Join(elems, ", ")
	if len(text) > longestList {
		text = "\n" + strings.Join(elems, ",\n") + ",\n"
	}
	if text != "" {
		b.parts = append(b.parts, field+": "+goType+"{"+text+"}")
	}
}

// group declares the parameter for a field, and returns the element of a [][]elem that holds it.
func (b *builder) group(f mlir.Field, name, elem string) string {
	switch {
	case f.Variadic:
		return b.param(name, "[]"+elem)
	case f.Optional:
		return "mlir.Maybe(" + b.param(name, elem) + ")"
	}
	return "{" + b.param(name, elem) + "}"
}

// addGroups gives a flat list if every group has one element, which spares the builder some work.
func (b *builder) addGroups(noun, elem string, groups []string) {
	if slices.ContainsFunc(groups, func(group string) bool { return group[0] != '{' }) {
		b.part(noun+"Groups", "[][]"+elem, groups)
		return
	}
	for i, group := range groups {
		groups[i] = strings.Trim(group, "{}")
	}
	b.part(noun+"s", "[]"+elem, groups)
}

func (b *builder) addResults() {
	var groups []string
	for i, f := range b.op.Results {
		switch {
		case b.op.Infers(i):
			groups = append(groups, "nil")
		case f.Variadic:
			groups = append(groups, b.group(f, strings.Replace(f.Name, "results", "result", 1)+"_types", "mlir.Type"))
		default:
			groups = append(groups, b.group(f, f.Name+"_type", "mlir.Type"))
		}
	}
	if slices.ContainsFunc(groups, func(group string) bool { return group != "nil" }) {
		b.addGroups("Result", "mlir.Type", groups)
	}
}

func (b *builder) addOperands() {
	var groups []string
	for _, f := range b.op.Operands {
		if f.Segments == "" {
			groups = append(groups, b.group(f, f.Name, "*mlir.Value"))
			continue
		}
		lists, flat, sizes := b.param(f.Name, "[][]*mlir.Value"), b.scope.name("flat_"+f.Name), b.scope.name(f.Segments)
		b.statements = append(b.statements, fmt.Sprintf("%s, %s := mlir.Flatten(%s.Context(), %s)", flat, sizes, b.creator, lists))
		groups, b.segments[f.Segments] = append(groups, flat), sizes
	}
	b.addGroups("Operand", "*mlir.Value", groups)
}

func (b *builder) addProps() {
	var elems []string
	for i, p := range b.op.Props {
		value := b.segments[p.Name]
		if value == "" && p.Required() {
			c := b.convertProp(b.op, i)
			value = c.boxed(b.creator+".Context()", b.param(p.Name, c.goType))
		}
		if value != "" && i != len(elems) {
			value = fmt.Sprintf("%d: %s", i, value)
		}
		if value != "" {
			elems = append(elems, value)
		}
	}
	b.part("Props", "[]mlir.Attribute", elems)
}

func (b *builder) addSuccessors() {
	var fixed []string
	for _, s := range b.op.Successors {
		if s.Variadic {
			rest := b.param(s.Name, "[]*mlir.Block")
			b.parts = append(b.parts, "Successors: append([]*mlir.Block{"+strings.Join(fixed, ", ")+"}, "+rest+"...)")
			return
		}
		fixed = append(fixed, b.param(s.Name, "*mlir.Block"))
	}
	b.part("Successors", "[]*mlir.Block", fixed)
}

func (b *builder) addRegions() {
	for i, r := range b.op.Regions {
		if r.Variadic {
			count := b.param("num_"+r.Name, "int")
			b.parts = append(b.parts, "NumRegions: "+strings.TrimPrefix(fmt.Sprintf("%d + %s", i, count), "0 + "))
		}
	}
}
