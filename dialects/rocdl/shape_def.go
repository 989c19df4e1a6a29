package rocdl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// An arg is an argument of an intrinsic: an operand, or an immediate that is a property.
type arg struct {
	mlir.Field
	immediate *mlir.IntegerType
	optional  bool // an immediate that is 0 by default
}

func operand(name string, is mlir.TypeConstraint) arg {
	return arg{Field: mlir.Field{Name: name, Is: is}}
}

func accessed(name string, is mlir.TypeConstraint, effects mlir.EffectKind) arg {
	return arg{Field: mlir.Field{Name: name, Is: is, Effects: effects}}
}

func immediate(name string, t *mlir.IntegerType) arg {
	return arg{Field: mlir.Field{Name: name}, immediate: t}
}

func modifier(name string, t *mlir.IntegerType) arg {
	return arg{Field: mlir.Field{Name: name}, immediate: t, optional: true}
}

// A shape is what the ops of a family have in common.
type shape struct {
	args    []arg
	result  mlir.TypeConstraint // nil if there is none
	props   mlir.Props          // those that are no arguments
	traits  mlir.Traits
	format  string
	example string // what follows the op's name
	prelude string // the lines before the op in its example

	overloads, discards string // as in llvm.Intrinsic
}

// op describes rocdl.name, which calls llvm.amdgcn.name.
func (s shape) op(name, doc string) *mlir.OpDef { return s.ops("*", name, doc)[0] }

// ops describes an op for each word of names, which takes the place of "*" in the pattern.
// They share their fields.
func (s shape) ops(pattern, names, doc string) (defs []*mlir.OpDef) {
	common, call := s.common(doc)
	assign := ""
	if s.result != nil {
		assign = "%r = "
	}
	for word := range strings.FieldsSeq(names) {
		name := strings.Replace(pattern, "*", word, 1)
		def, call := common, call
		def.Name, call.Name = "rocdl."+name, "llvm.amdgcn."+strings.ReplaceAll(name, "_", ".")
		def.Traits = slices.Concat(mlir.Traits{&call}, s.traits)
		def.Example = strings.TrimSpace(s.prelude + assign + def.Name + " " + s.example)
		defs = append(defs, &def)
	}
	return defs
}

// common returns what does not depend on an op's name.
func (s shape) common(doc string) (mlir.OpDef, llvm.Intrinsic) {
	def := mlir.OpDef{Doc: doc, Format: s.format}
	call := llvm.Intrinsic{Args: make([]string, len(s.args)), Overloads: strings.Fields(s.overloads), Discards: s.discards}
	for i, a := range s.args {
		call.Args[i] = a.Name
		if a.immediate == nil {
			def.Operands = append(def.Operands, a.Field)
		} else {
			def.Props = append(def.Props, a.prop())
		}
	}
	def.Operands, def.Props = slices.Clip(def.Operands), slices.Clip(append(def.Props, s.props...))
	if s.result != nil {
		def.Results = mlir.Fields{{Name: "res", Is: s.result}}
	}
	return def, call
}

var immediateKinds = map[*mlir.IntegerType]mlir.AttrConstraint{mlir.I1: mlir.Bool, mlir.I16: mlir.IntOf(mlir.I16), mlir.I32: mlir.Int32}

func (a arg) prop() mlir.Prop {
	prop := mlir.Prop{Name: a.Name, Is: immediateKinds[a.immediate]}
	if a.optional && a.immediate == mlir.I1 {
		prop.Default = "false"
	} else if a.optional {
		prop.Default = "0"
	}
	return prop
}

// A fixedType is a type that formats leave out, with its text for examples.
type fixedType struct {
	mlir.TypeConstraint
	text string
}

func scalar(t interface {
	mlir.Type
	mlir.TypeConstraint
}) fixedType {
	return fixedType{t, t.String()}
}

func lanes(n int64, elem mlir.Type) fixedType {
	text := "vector<" + strconv.FormatInt(n, 10) + "x" + elem.String() + ">"
	exactly := mlir.TypeWhere(text, func(t mlir.Type) bool {
		v, ok := t.(*mlir.VectorType)
		return ok && v.Elem() == elem && v.NumElements() == n && !v.Scalable()
	})
	return fixedType{mlir.Implied(exactly, func(ctx *mlir.Context) mlir.Type { return ctx.VectorType([]int64{n}, elem) }), text}
}

const (
	zeroPrelude    = "%zero = llvm.mlir.constant(0 : i32) : i32\n"
	resultFormat   = " attr-dict `:` type($res)"
	functionFormat = " attr-dict `:` functional-type(operands, $res)"
)

var (
	pure = mlir.Traits{mlir.Pure}

	globalPtr = llvm.PtrIn(1)
	sharedPtr = llvm.PtrIn(3)

	aliasProps = mlir.Props{
		{Name: "alias_scopes", Is: mlir.ArrayOf(llvm.AliasScopeDef), Optional: true},
		{Name: "noalias_scopes", Is: mlir.ArrayOf(llvm.AliasScopeDef), Optional: true},
		{Name: "tbaa", Is: mlir.ArrayOf(llvm.TBAATagDef), Optional: true},
	}
)
