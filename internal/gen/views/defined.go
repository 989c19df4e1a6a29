package views

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// maxPositional is the most parameters that a constructor takes one by one. With more, it takes a struct.
const maxPositional = 4

// writeDefined writes the view of a type or attribute. The kind is "Type" or "Attr".
func (v *view) writeDefined(kind, doc, example string, params mlir.Props) {
	if v.claim(v.name, "the view") {
		v.comment(v.name+" "+sentence(doc, "is "+v.text()), example)
		v.printf("type %s struct{ mlir.Defined%s }\n", v.name, kind)
	}
	self := strings.ToLower(kind[:1])
	v.receiver = self + " *" + v.name
	outputs, inputs := make([]conversion, len(params)), make([]conversion, len(params))
	for i := range params {
		outputs[i] = v.convert(params[i].Kind(), fmt.Sprintf("%s.Params[%d].Is", v.Name, i))
		switch inputs[i] = outputs[i]; {
		case !mayBeAbsent(&params[i]):
			inputs[i].present = ""
		case inputs[i].scalar && inputs[i].present == "":
			inputs[i] = asAttribute // which can be nil
		}
	}
	if len(params) > maxPositional {
		v.writeParamsStruct(self, params, inputs)
	}
	v.writeConstructor(kind, params, inputs)
	for i := range params {
		v.writeGetter(&params[i], outputs[i], "parameter", fmt.Sprintf("%s.Param(%d)", self, i))
	}
}

func (v *view) writeParamsStruct(self string, params mlir.Props, inputs []conversion) {
	name, fields, values := v.name+"Params", "", ""
	for i, p := range params {
		fields += v.accessor(p.Name) + " " + inputs[i].goType + "\n"
		values += v.accessor(p.Name) + ": " + inputs[i].unboxed(fmt.Sprintf("%s.Param(%d)", self, i)) + ",\n"
	}
	if v.claim(name, "the parameters") {
		v.comment(name+" holds the parameters of a ["+v.name+"]. An optional one is absent if it is nil or empty.", "")
		v.printf("type %s struct {\n%s}\n", name, fields)
	}
	v.method("Fields", "the method", "returns the parameters, to change and give to [New"+v.name+"].",
		"() "+name, "return "+name+"{\n"+values+"}")
}

func (v *view) writeConstructor(kind string, params mlir.Props, inputs []conversion) {
	if !v.claim("New"+v.name, "the constructor") {
		return
	}
	scope := v.newScope()
	declared := []parameter{{scope.name("ctx"), "*mlir.Context"}}
	if len(params) > maxPositional {
		declared = append(declared, parameter{scope.name("p"), v.name + "Params"})
	}
	statements, attrs := "", []string{v.Name}
	for i, c := range inputs {
		value := "p." + v.accessor(params[i].Name)
		if len(params) <= maxPositional {
			value = scope.name(params[i].Name)
			declared = append(declared, parameter{value, c.goType})
		}
		attr := c.boxed("ctx", value)
		if c.present != "" {
			variable := scope.name(params[i].Name + "_attr")
			statements += fmt.Sprintf("var %s mlir.Attribute\nif %s {\n%[1]s = %[3]s\n}\n", variable,
				strings.ReplaceAll(c.present, "$v", value), attr)
			attr = variable
		}
		attrs = append(attrs, attr)
	}
	args, doc := strings.Join(attrs, ", "), "."
	if len(params) > maxPositional {
		args = strings.Join(attrs, ",\n") + ",\n"
	}
	if len(params) > 0 {
		doc = " with the given parameters."
	}
	v.comment("New"+v.name+" returns the "+v.text()+doc, "")
	v.printf("func New%s%s *%[1]s {\n%[3]sreturn ctx.Defined%s(%s).(*%[1]s)\n}\n", v.name, signature(declared), statements, kind, args)
}
