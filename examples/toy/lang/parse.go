package lang

import (
	"errors"
	"slices"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// Parse reads a program. A function or struct must be defined before it is used, and main comes without parameters.
func Parse(ctx *mlir.Context, file, source string) (*mlir.Op, error) {
	t := &translator{Builder: mlir.NewBuilder(ctx), structs: map[string]*layout{}, functions: map[string]*signature{}}
	tree, err := grammar().ParseString(file, source)
	if syntax := participle.Error(nil); errors.As(err, &syntax) {
		return nil, mlir.Errorf(t.locate(syntax.Position()), "%s", syntax.Message())
	} else if err != nil {
		return nil, err
	}
	module := mlir.NewModule(t)
	for _, item := range tree.Items {
		t.Point = mlir.AtEnd(module.Body())
		if item.Struct != nil {
			t.declareStruct(item.Struct)
		} else {
			t.function(item.Function)
		}
	}
	if main := t.functions["main"]; main == nil || len(main.params) > 0 || main.returns {
		t.failf(lexer.Position{Filename: file, Line: 1, Column: 1}, "a program needs a function main, without parameters or a result")
	}
	if t.err != nil {
		return nil, t.err
	}
	return module.Op(), verify.Op(module)
}

// A layout is the fields of a struct. The nil layout stands for an array.
type layout struct {
	name   string
	names  []string
	fields []*layout
}

func (l *layout) String() string {
	if l == nil {
		return "an array"
	}
	return "a " + l.name
}

// A value is nil for a call that gives nothing, and after an error.
type value struct {
	*mlir.Value
	layout *layout
}

type signature struct {
	op      *funcs.FuncOp
	params  []*layout
	result  *layout
	returns bool
}

// A translator builds the ops for a syntax tree, and keeps the first error.
type translator struct {
	*mlir.Builder
	err       error
	structs   map[string]*layout
	functions map[string]*signature
	variables map[string]value
}

func (t *translator) locate(at lexer.Position) mlir.Location {
	return t.Context().FileLoc(at.Filename, at.Line, at.Column)
}

func (t *translator) failf(at lexer.Position, format string, args ...any) value {
	if t.err == nil {
		t.err = mlir.Errorf(t.locate(at), format, args...)
	}
	return value{}
}

func (t *translator) typeOf(l *layout) mlir.Type {
	if l == nil {
		return t.Context().UnrankedTensorType(mlir.F64)
	}
	return t.Context().TupleType(t.typesOf(l.fields)...)
}

func (t *translator) typesOf(layouts []*layout) (types []mlir.Type) {
	for _, l := range layouts {
		types = append(types, t.typeOf(l))
	}
	return types
}

func (t *translator) layoutsOf(variables ...variable) (layouts []*layout) {
	for _, v := range variables {
		if v.Type != "" && t.structs[v.Type] == nil {
			t.failf(v.Pos, "there is no struct %s", v.Type)
		}
		layouts = append(layouts, t.structs[v.Type])
	}
	return layouts
}

func (t *translator) declareStruct(s *structDecl) {
	l := &layout{name: s.Name, fields: t.layoutsOf(s.Fields...)}
	for _, field := range s.Fields {
		if slices.Contains(l.names, field.Name) {
			t.failf(field.Pos, "%s is declared twice", field.Name)
		}
		l.names = append(l.names, field.Name)
	}
	if t.structs[s.Name] != nil {
		t.failf(s.Pos, "%s is declared twice", s.Name)
	}
	t.structs[s.Name] = l
}

func (t *translator) bind(v variable, to value) {
	if _, taken := t.variables[v.Name]; taken {
		t.failf(v.Pos, "%s is declared twice", v.Name)
	}
	t.variables[v.Name] = to
}

func (t *translator) function(f *function) {
	if t.functions[f.Name] != nil || slices.Contains(builtins, f.Name) {
		t.failf(f.Pos, "%s is declared twice", f.Name)
	}
	s := &signature{params: t.layoutsOf(f.Params...)}
	t.Loc, t.variables = t.locate(f.Pos), map[string]value{}
	s.op = funcs.Define(t.Builder, f.Name, t.typesOf(s.params), func(b *mlir.Builder, args []*mlir.Value) []*mlir.Value {
		outer := t.Builder
		t.Builder = b
		defer func() { t.Builder = outer }()
		for i, param := range f.Params {
			t.bind(param, value{args[i], s.params[i]})
		}
		result := t.body(f.Body)
		s.result, s.returns = result.layout, result.Value != nil
		if f.Name == "main" { // That is the exit status.
			return []*mlir.Value{arith.ConstantInt(t, mlir.I32, 0)}
		}
		return mlir.Maybe(t.shapeless(result))
	})
	if f.Name != "main" {
		mlir.SetVisibility(s.op, mlir.Private)
	}
	t.functions[f.Name] = s
}

// body returns the function's result.
func (t *translator) body(statements []statement) (result value) {
	for i, s := range statements {
		switch {
		case s.Returns && i < len(statements)-1:
			t.failf(statements[i+1].Pos, "nothing may follow a return")
		case s.Result != nil:
			result = t.needed(s.Pos, t.sum(s.Result, nil))
		case s.Declare != nil:
			t.declare(s.Declare)
		case s.Do != nil:
			t.sum(s.Do, nil)
		}
	}
	return result
}

func (t *translator) declare(d *declaration) {
	at, want := d.Variable.Pos, t.layoutsOf(d.Variable)[0]
	v := t.needed(at, t.sum(&d.Value, want))
	if d.Variable.Type != "" || d.Shaped {
		v = t.expect(at, v, want)
	}
	switch {
	case !d.Shaped || v.Value == nil:
	case want != nil || slices.Contains(d.Shape, 0):
		t.failf(at, "only an array has a shape, of sizes above 0")
	default:
		t.Loc = t.locate(at)
		v.Value = Reshape(t, t.Context().TensorType(d.Shape, mlir.F64, nil), v.Value)
	}
	t.bind(d.Variable, v)
}
