package views

import (
	"cmp"
	"fmt"
	"go/token"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

func (v *view) writeEnum(def *mlir.EnumDef) {
	if v.claim(v.name, "the type") {
		v.comment(v.name+" "+sentence(def.Doc, "is a value of ["+v.Name+"]"), "")
		v.printf("type %s uint64\n", v.name)
	}
	constants, number := "", "%d"
	if def.Flags {
		number = "%#x"
	}
	for _, c := range def.Cases {
		name := cmp.Or(c.GoName, v.name+camel(words(strings.TrimPrefix(c.Name, def.TrimPrefix))))
		switch {
		case c.ReadOnly && c.GoName == "":
		case name == v.name || !token.IsIdentifier(name):
			v.mistake(v.Var, "the case %q needs a GoName that is a Go identifier", c.Name)
		case v.claim(name, fmt.Sprintf("the case %q", c.Name)):
			constants += fmt.Sprintf("%s %s = "+number+"\n", name, v.name, c.Value)
		}
	}
	if constants != "" {
		v.comment("The cases of ["+v.name+"].", "")
		v.printf("const (\n%s)\n", constants)
	}
	v.receiver = "e " + v.name
	v.method("String", "the method", "returns e as MLIR text writes it.", "() string", "return "+v.Name+".Text(uint64(e))")
	v.method("Attr", "the method", "returns the attribute that stores e.", "(ctx *mlir.Context) mlir.Attribute",
		"return ctx.EnumAttr("+v.Name+", uint64(e))")
	v.method("Apply", "the method", "makes e the [mlir.Option] that sets an op's property of this enum.",
		"(p *mlir.Parts)", "p.SetEnum("+v.Name+", uint64(e))")
	if def.Flags {
		v.method("Has", "the method", "reports whether e includes all the given flags.", "(flags "+v.name+") bool", "return e&flags == flags")
	}
}
