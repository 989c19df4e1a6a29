package fromssa

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/derive/internal/source"
)

// A Speller writes types as the generated file can. In place of one that it cannot name stands a mirror: a type of the
// file's own with the same layout.
type Speller struct {
	program *source.Program
	// Decls has declarations that text may need, by their names.
	Decls map[string]string

	mirrors, floats, leafTypes typeutil.Map
}

// NewSpeller returns a speller for the root of a program.
func NewSpeller(p *source.Program) *Speller { return &Speller{program: p, Decls: map[string]string{}} }

// declare reserves a name for a declaration.
func (s *Speller) declare(hint string) string {
	name := "gomlir_" + identifier(hint)
	for i := 2; s.Decls[name] != ""; i++ {
		name = fmt.Sprint("gomlir_", identifier(hint), i)
	}
	s.Decls[name] = "\n"
	return name
}

// identifier keeps what a name of Go may have of some text.
func identifier(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
	}), "_")
}

// visible reports whether the generated file may select a field or a method.
func (s *Speller) visible(member types.Object) bool {
	return member.Exported() || member.Pkg() == nil || member.Pkg() == s.program.Root.Types
}

// qualified returns how the generated file names an object, or "" if it cannot.
func (s *Speller) qualified(object types.Object) string {
	switch pkg := object.Pkg(); {
	case pkg == nil:
		return object.Name()
	case pkg.Scope().Lookup(object.Name()) != object:
		return ""
	case pkg == s.program.Root.Types:
		return object.Name()
	case object.Exported() && s.program.MayImport(pkg):
		return "«" + pkg.Path() + "»." + object.Name()
	}
	return ""
}

// partsOf returns the types that the spelling of a type is made of.
func partsOf(t types.Type) (parts []types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return slices.Collect(t.TypeArgs().Types())
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case *types.Signature:
		return []types.Type{t.Params(), t.Results()}
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Type())
		}
	}
	return parts
}

// Nameable reports whether the generated file can name a type.
func (s *Speller) Nameable(t types.Type) bool {
	named := true
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		named = s.qualified(t.Obj()) != ""
	case *types.Struct:
		named = !slices.ContainsFunc(slices.Collect(t.Fields()), func(field *types.Var) bool { return !s.visible(field) })
	case *types.Interface:
		named = !slices.ContainsFunc(slices.Collect(t.Methods()), func(method *types.Func) bool { return !s.visible(method) })
	}
	return named && !slices.ContainsFunc(partsOf(t), func(part types.Type) bool { return !s.Nameable(part) })
}

func (s *Speller) spellAll(list []types.Type) string {
	var spellings []string
	for _, t := range list {
		spellings = append(spellings, s.Spell(t))
	}
	return strings.Join(spellings, ", ")
}

// Spell returns the Go for a type, or for one with the same layout.
func (s *Speller) Spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		if t.Kind() == types.UnsafePointer {
			return "«unsafe».Pointer"
		}
		return types.Typ[types.Default(t).(*types.Basic).Kind()].Name()
	case *types.Named:
		if !s.Nameable(t) {
			return s.mirror(t)
		} else if t.TypeArgs().Len() > 0 {
			return s.qualified(t.Obj()) + "[" + s.spellAll(partsOf(t)) + "]"
		}
		return s.qualified(t.Obj())
	case *types.Pointer:
		return "*" + s.Spell(t.Elem())
	case *types.Slice:
		return "[]" + s.Spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.Spell(t.Elem()))
	case *types.Map:
		return "map[" + s.Spell(t.Key()) + "]" + s.Spell(t.Elem())
	case *types.Chan:
		return [...]string{types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan"}[t.Dir()] + " (" + s.Spell(t.Elem()) + ")"
	case *types.Signature:
		return "func" + s.spellSignature(t, func(int) string { return "" })
	case *types.Struct:
		return s.spellStruct(t, s.Nameable(t))
	case *types.Interface:
		return s.spellInterface(t)
	}
	panic(refusal("the type " + t.String()))
}

func (s *Speller) spellSignature(t *types.Signature, name func(i int) string) string {
	var params []string
	for i, param := range partsOf(t.Params()) {
		spelling := s.Spell(param)
		if t.Variadic() && i == t.Params().Len()-1 {
			spelling = "..." + strings.TrimPrefix(spelling, "[]")
		}
		params = append(params, strings.TrimSpace(name(i)+" "+spelling))
	}
	return "(" + strings.Join(params, ", ") + ") (" + s.spellAll(partsOf(t.Results())) + ")"
}

// spellStruct gives the very type if exact is set, and else one in which each field has its own name.
func (s *Speller) spellStruct(t *types.Struct, exact bool) string {
	var fields []string
	for i := range t.NumFields() {
		field := s.Spell(t.Field(i).Type())
		if !exact || !t.Field(i).Embedded() {
			field = t.Field(i).Name() + " " + field
		}
		if exact && t.Tag(i) != "" {
			field += " " + golang.Quote(t.Tag(i))
		}
		fields = append(fields, field)
	}
	return "struct{" + strings.Join(fields, "; ") + "}"
}

func (s *Speller) spellInterface(t *types.Interface) string {
	if t.NumMethods() == 0 {
		return golang.Any
	} else if !s.Nameable(t) {
		return "interface{ gomlirUnknown() }"
	}
	var methods []string
	for method := range t.Methods() {
		methods = append(methods, method.Name()+strings.TrimPrefix(s.Spell(method.Type()), "func"))
	}
	return "interface{" + strings.Join(methods, "; ") + "}"
}

// mirror returns the name of a type with the layout of t, all of whose fields can be selected.
func (s *Speller) mirror(t types.Type) string {
	if name, ok := s.mirrors.At(t).(string); ok {
		return name
	}
	hint := "struct"
	if named, ok := types.Unalias(t).(*types.Named); ok {
		hint = named.Obj().Name()
	}
	name := s.declare(hint)
	s.mirrors.Set(t, name)
	underlying := ""
	if fields, ok := t.Underlying().(*types.Struct); ok {
		underlying = s.spellStruct(fields, false)
	} else {
		underlying = s.Spell(t.Underlying())
	}
	s.Decls[name] += fmt.Sprintf("type %s %s\n", name, underlying)
	if s.Nameable(t) {
		s.Decls[name] += fmt.Sprintf("\n// This fails to compile if %s has changed. Run gomlir derive again.\n"+
			"var _ [«unsafe».Sizeof(*new(%[1]s))]byte = [«unsafe».Sizeof(*new(%s))]byte{}\n", s.Spell(t), name)
	}
	return name
}

func basicInfo(t types.Type) types.BasicInfo {
	if basic, ok := t.Underlying().(*types.Basic); ok {
		return basic.Info()
	}
	return 0
}

// IsFloat reports whether t is a float.
func IsFloat(t types.Type) bool    { return basicInfo(t)&types.IsFloat != 0 }
func isComplex(t types.Type) bool  { return basicInfo(t)&types.IsComplex != 0 }
func isInteger(t types.Type) bool  { return basicInfo(t)&types.IsInteger != 0 }
func isUnsigned(t types.Type) bool { return basicInfo(t)&types.IsUnsigned != 0 }
func isString(t types.Type) bool   { return basicInfo(t)&types.IsString != 0 }

func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

func isUnsafePointer(t types.Type) bool { return t.Underlying() == types.Typ[types.UnsafePointer] }

// isAggregate reports whether a value of type t is taken apart, and so is passed by its address between Go and IR.
func isAggregate(t types.Type) bool {
	return is[*types.Struct](t) || is[*types.Array](t) || isComplex(t)
}

func elemOf(t types.Type) types.Type { return t.Underlying().(interface{ Elem() types.Type }).Elem() }

// partOf returns the type of the two parts of a complex number.
func partOf(t types.Type) types.Type {
	if t.Underlying() == types.Typ[types.Complex64] {
		return types.Typ[types.Float32]
	}
	return types.Typ[types.Float64]
}

// reachable calls visit for t and each type that a value of it holds or refers to, unless seen has that.
func reachable(t types.Type, seen *typeutil.Map, visit func(types.Type)) {
	if seen.Set(t, true) != nil {
		return
	}
	visit(t)
	if !is[*types.Signature](t) && !is[*types.Interface](t) {
		for _, part := range partsOf(t.Underlying()) {
			reachable(part, seen, visit)
		}
	}
}

// HasFloats reports whether floats may be reached from a value of type t.
func (s *Speller) HasFloats(t types.Type) bool {
	switch t.(type) {
	case *types.Basic, *types.Named, *types.Alias, *types.Pointer, *types.Slice, *types.Array, *types.Map, *types.Chan,
		*types.Struct, *types.Signature, *types.Interface:
	default: // tuples are looked at where they are taken apart, and iterators where they are made
		return false
	}
	has, known := s.floats.At(t).(bool)
	if !known {
		reachable(t, new(typeutil.Map), func(t types.Type) {
			has = has || IsFloat(t) || isComplex(t) || is[*types.Signature](t) || is[*types.Interface](t) || isUnsafePointer(t)
		})
		s.floats.Set(t, has)
	}
	return has
}

// irType returns the type in IR of a value that is no aggregate.
func (s *Speller) irType(t types.Type) mlir.Type {
	ctx := s.program.IR
	switch info := basicInfo(t); {
	case info&types.IsBoolean != 0:
		return mlir.I1
	case info&types.IsFloat != 0:
		return map[int64]mlir.Type{4: mlir.F32, 8: mlir.F64}[sizeOf(t)]
	case info&types.IsInteger != 0:
		return map[int64]mlir.Type{1: mlir.I8, 2: mlir.I16, 4: mlir.I32, 8: mlir.I64}[sizeOf(t)]
	case info&types.IsString != 0 || is[*types.Chan](t):
		return golang.NewValueType(ctx, s.Spell(t.Underlying()))
	case is[*types.Interface](t):
		return golang.NewRefType(ctx, golang.Any, true)
	}
	return golang.NewRefType(ctx, s.Spell(t.Underlying()), s.HasFloats(t))
}

func sizeOf(t types.Type) int64 { return source.Sizes.Sizeof(types.Default(t)) }

func (s *Speller) pointerTo(t types.Type) mlir.Type { return s.irType(types.NewPointer(t)) }

// maxLeaves bounds the values that an array is taken apart into, and maxFields those of a struct, which has no other way.
const (
	maxLeaves = 16
	maxFields = 4096
)

// isLarge reports whether t is an array whose one leaf points to a copy that never changes.
func (s *Speller) isLarge(t types.Type) bool {
	array, ok := t.Underlying().(*types.Array)
	return ok && (array.Len() > maxLeaves || array.Len()*int64(len(s.leaves(array.Elem()))) > maxLeaves)
}

// members returns the types of the parts that an aggregate or a tuple is taken apart into.
func members(t types.Type) []types.Type {
	if array, ok := t.Underlying().(*types.Array); ok {
		return slices.Repeat([]types.Type{array.Elem()}, int(array.Len()))
	} else if isComplex(t) {
		return []types.Type{partOf(t), partOf(t)}
	}
	parts := partsOf(t.Underlying())
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for i := range parts {
			if fields.Field(i).Name() == "_" {
				parts[i] = types.NewStruct(nil, nil)
			}
		}
	}
	return parts
}

// leaves returns the types of the values in IR that stand for one of type t.
func (s *Speller) leaves(t types.Type) (leaves []mlir.Type) {
	if known, ok := s.leafTypes.At(t).([]mlir.Type); ok {
		return known
	}
	switch {
	case t == types.Typ[types.Invalid]: // what a range loop does not use
	case s.isLarge(t):
		leaves = []mlir.Type{s.pointerTo(t.Underlying())}
	case isAggregate(t) || is[*types.Tuple](t):
		for _, member := range members(t) {
			leaves = append(leaves, s.leaves(member)...)
		}
		if len(leaves) > maxFields {
			panic(refusal(fmt.Sprintf("a value of %s, which has more than %d fields in all: pass a pointer to it", t, maxFields)))
		}
	default:
		leaves = []mlir.Type{s.irType(t)}
	}
	s.leafTypes.Set(t, slices.Clip(leaves))
	return slices.Clip(leaves)
}

// boundary returns the type in IR of a value that passes between Go and IR as a whole.
func (s *Speller) boundary(t types.Type) mlir.Type {
	if isAggregate(t) {
		return s.pointerTo(t)
	}
	return s.irType(t)
}

// needsCast reports whether the spelling of t's underlying type is another type, to which Go does not convert.
func (s *Speller) needsCast(t types.Type) bool {
	return s.Nameable(t) && !is[*types.Interface](t) && !is[*types.Struct](t) && !s.Nameable(t.Underlying())
}

// ToIR returns the Go that passes an expression of type t to a function in IR.
func (s *Speller) ToIR(t types.Type, expression string) string {
	switch {
	case isAggregate(t):
		return "gomlirRef(" + expression + ")"
	case s.needsCast(t):
		return "gomlirCast[" + s.Spell(t.Underlying()) + "](" + expression + ")"
	}
	return golang.Convert(expression, s.Spell(t), golang.Spell(s.irType(t)))
}

// FromIR is the inverse of [Speller.ToIR].
func (s *Speller) FromIR(t types.Type, expression string) string {
	switch {
	case isAggregate(t):
		return "(*" + expression + ")"
	case s.needsCast(t):
		return "gomlirCast[" + s.Spell(t) + "](" + expression + ")"
	}
	return golang.Convert(expression, golang.Spell(s.irType(t)), s.Spell(t))
}
