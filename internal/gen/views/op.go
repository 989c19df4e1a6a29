package views

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

func (v *view) writeOp(def *mlir.OpDef) {
	if v.claim(v.name, "the view") {
		v.comment(v.name+" "+sentence(def.Doc, "is the op "+def.Name), def.Example)
		v.printf("type %s mlir.Op\n", v.name)
	}
	v.writeBuilder(def)
	v.receiver = "op *" + v.name
	v.method("Op", "the method", "returns the op that this is a view of.", "() *mlir.Op", "return (*mlir.Op)(op)")
	v.method("Def", "the method", "returns ["+v.Name+"].", "() *mlir.OpDef", "return "+v.Name)
	v.writeValues("Operand", "operand", def.Operands)
	v.writeValues("Result", "result", def.Results)
	for i := range def.Props {
		p := &def.Props[i]
		c, what := v.convertProp(def, i), "the property "+p.Name
		v.writeGetter(p, c, "property", fmt.Sprintf("op.Op().PropAt(%d)", i))
		v.method("Set"+v.accessor(p.Name), "the setter of "+what, "sets "+what+".", "(value "+c.goType+")",
			fmt.Sprintf("op.Op().SetPropAt(%d, %s)", i, c.boxed("op.Op().Context()", "value")))
	}
	for i, r := range def.Regions {
		v.writeTrailing("Region", "region", "*mlir.Region", r.Name, i, r.Variadic)
	}
	for i, s := range def.Successors {
		v.writeTrailing("Successor", "successor", "*mlir.Block", s.Name, i, s.Variadic)
	}
}

func (v *view) convertProp(def *mlir.OpDef, i int) conversion {
	return v.convert(def.Props[i].Kind(), fmt.Sprintf("%s.Props[%d].Is", v.Name, i))
}

// writeValues writes the accessors of operands or results, through the methods of mlir.Op that start with getter.
func (v *view) writeValues(getter, noun string, fields mlir.Fields) {
	afterVariable := false
	for i, f := range fields {
		group := fmt.Sprintf("op.Op().%sGroup(%d)", getter, i)
		what := "the " + noun + " " + f.Name
		doc, goType, value := what, "*mlir.Value", fmt.Sprintf("op.Op().%s(%d)", getter, i)
		switch {
		case f.Segments != "":
			doc, goType, value = "the lists of "+noun+"s "+f.Name, "[][]*mlir.Value", fmt.Sprintf("op.Op().OperandLists(%d)", i)
		case f.Variadic:
			doc, goType, value = "the variadic "+noun+" "+f.Name, "[]*mlir.Value", group
		case f.Optional:
			doc, value = what+", or nil if it is absent", "mlir.First("+group+")"
		case afterVariable:
			value = group + "[0]"
		}
		v.method(v.accessor(f.Name), what, "returns "+doc+".", "() "+goType, "return "+value)
		afterVariable = afterVariable || f.Variable()
	}
}

// writeTrailing writes the accessor of a region or successor, of which only the last can be variadic.
func (v *view) writeTrailing(getter, noun, goType, field string, i int, variadic bool) {
	value := fmt.Sprintf("op.Op().%s(%d)", getter, i)
	if variadic {
		noun, goType, value = noun+"s", "[]"+goType, fmt.Sprintf("op.Op().%ss()[%d:]", getter, i)
	}
	what := "the " + noun + " " + field
	v.method(v.accessor(field), what, "returns "+what+".", "() "+goType, "return "+value)
}
