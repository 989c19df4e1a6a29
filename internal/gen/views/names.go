package views

import (
	"go/token"
	"slices"
	"strings"
	"unicode"

	"github.com/gomlir/gomlir/mlir"
)

// viewName returns the name of the type made for a variable: AddOp for AddDef, PtrType for PtrDef or PtrTypeDef.
func viewName(variable string, def mlir.Definition) string {
	suffix := ""
	switch def.(type) {
	case *mlir.OpDef:
		suffix = "Op"
	case *mlir.TypeDef:
		suffix = "Type"
	case *mlir.AttrDef:
		suffix = "Attr"
	}
	return strings.TrimSuffix(strings.TrimSuffix(variable, "Def"), suffix) + suffix
}

// initialisms are written in capitals. Adding one would rename users' accessors.
var initialisms = []string{
	"abi", "api", "cpu", "dma", "dpp", "dso", "fp", "gpu", "id", "io", "ir", "lds", "lhs", "llvm", "rhs", "ssa", "tbaa", "url", "uuid",
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// words splits a name in snake or camel case.
func words(name string) []string {
	var spaced strings.Builder
	var previous rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !isAlphanumeric(r) })
}

func camel(words []string) (name string) {
	for _, word := range words {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		if slices.Contains(initialisms, strings.ToLower(word)) {
			name += strings.ToUpper(word)
		} else {
			name += string(letters)
		}
	}
	return name
}

// The methods that views have, or that gomlir calls as hooks.
var (
	opMethods      = []string{"Op", "Def", "String", "Verify", "Fold", "Parse", "Print"}
	definedMethods = []string{"Info", "Context", "Param", "Params", "Fields", "Bind", "Bound", "Alias", "String", "Verify", "Parse", "Print"}
)

// accessor returns the name of the method that reads a field. MLIR's text fixes the names of most fields,
// so one that clashes with a method of all views gives way, instead of being a mistake.
func (v *view) accessor(field string) string {
	name, reserved := camel(words(field)), definedMethods
	if _, isOp := v.def.(*mlir.OpDef); isOp {
		reserved = opMethods
	}
	if !token.IsExported(name) {
		v.mistake(v.Var, "%s: no Go name can be made from %q", v.text(), field)
	}
	if slices.Contains(reserved, name) {
		name += "Field"
	}
	return name
}

// A scope hands out the names of a function's parameters and variables.
type scope map[string]bool

// newScope reserves the names that generated functions mention.
func (f *file) newScope() scope {
	s := scope{}
	for name := range strings.FieldsSeq("mlir append len nil bool int int64 uint64 float64 string") {
		s[name] = true
	}
	for _, v := range f.Vars {
		s[v.Package] = true
	}
	return s
}

func (s scope) name(field string) string {
	name := "arg"
	if parts := words(field); len(parts) > 0 {
		name = strings.ToLower(parts[0]) + camel(parts[1:])
	}
	if name == "type" {
		name = "typ"
	}
	for s[name] || token.IsKeyword(name) {
		name += "Arg"
	}
	s[name] = true
	return name
}

// A parameter is one of a generated function's.
type parameter struct{ name, goType string }

func signature(params []parameter) string {
	texts := make([]string, len(params))
	for i, p := range params {
		texts[i] = p.name
		if i+1 == len(params) || params[i+1].goType != p.goType {
			texts[i] += " " + p.goType
		}
	}
	return "(" + strings.Join(texts, ", ") + ")"
}
