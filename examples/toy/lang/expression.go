package lang

import (
	"slices"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
)

var builtins = []string{"print", "transpose", "cumsum"}

func (t *translator) needed(at lexer.Position, v value) value {
	if v.Value == nil {
		return t.failf(at, "a value is needed here, but the call gives none")
	}
	return v
}

func (t *translator) expect(at lexer.Position, v value, want *layout) value {
	if t.needed(at, v).layout != want {
		return t.failf(at, "%s is needed here, not %s", want, v.layout)
	}
	return v
}

// shapeless returns v with the type that parameters, results and fields have.
func (t *translator) shapeless(v value) *mlir.Value {
	if want := t.typeOf(v.layout); v.Value != nil && v.Type() != want {
		return Cast(t, want, v.Value)
	}
	return v.Value
}

// sum takes the struct that a literal in braces would be, or nil.
func (t *translator) sum(s *sum, want *layout) value {
	total := t.product(&s.First, want)
	for _, next := range s.Rest {
		def := AddDef
		if next.Sign == "-" {
			def = SubDef
		}
		total = t.combine(next.Pos, def, total, t.product(&next.Term, nil))
	}
	return total
}

func (t *translator) product(p *product, want *layout) value {
	total := t.factor(&p.Factors[0], want)
	for _, next := range p.Factors[1:] {
		total = t.combine(next.Pos, MulDef, total, t.factor(&next, nil))
	}
	return total
}

func (t *translator) combine(at lexer.Position, def *mlir.OpDef, x, y value) value {
	operands := []*mlir.Value{t.expect(at, x, nil).Value, t.expect(at, y, nil).Value}
	if t.err != nil {
		return value{}
	}
	return value{Value: t.Create(def, mlir.Parts{Operands: operands, Results: []mlir.Type{t.typeOf(nil)}}, t.locate(at)).Result(0)}
}

func (t *translator) factor(f *factor, want *layout) value {
	v := t.primary(f, want)
	for _, name := range f.Fields {
		if v.layout == nil || !slices.Contains(v.layout.names, name) {
			return t.failf(f.Pos, "%s has no field %s", v.layout, name)
		}
		i := slices.Index(v.layout.names, name)
		v = value{Field(t, t.typeOf(v.layout.fields[i]), v.Value, int64(i), t.locate(f.Pos)), v.layout.fields[i]}
	}
	return v
}

func (t *translator) primary(f *factor, want *layout) value {
	switch {
	case f.Literal != nil:
		shape, numbers := t.flatten(f.Literal)
		if t.err != nil {
			return value{}
		}
		return value{Value: Constant(t, t.Context().DenseFloats(t.Context().TensorType(shape, mlir.F64, nil), numbers...), t.locate(f.Pos))}
	case f.Group != nil:
		return t.sum(f.Group, want)
	case f.Calls:
		return t.call(f)
	case f.Struct != nil && want == nil:
		return t.failf(f.Pos, "braces make a struct only for a variable, field or parameter that is declared as one")
	case f.Struct != nil:
		if fields, ok := t.list(f, f.Struct, want.fields); ok {
			return value{Struct(t, t.typeOf(want), fields), want}
		}
		return value{}
	}
	v, ok := t.variables[f.Name]
	if !ok {
		return t.failf(f.Pos, "there is no variable %s", f.Name)
	}
	return v
}

func (t *translator) flatten(l *literal) (shape []int64, numbers []float64) {
	if l.Number != nil {
		return nil, []float64{*l.Number}
	}
	for i, item := range l.Items {
		inner, more := t.flatten(&item)
		if i > 0 && !slices.Equal(inner, shape) {
			t.failf(item.Pos, "this has the shape %v, but the item before it has %v", inner, shape)
		}
		shape, numbers = inner, append(numbers, more...)
	}
	return append([]int64{int64(len(l.Items))}, shape...), numbers
}

// list builds the arguments of a call, or the fields of a struct.
func (t *translator) list(f *factor, items []sum, want []*layout) (values []*mlir.Value, ok bool) {
	if len(items) != len(want) {
		t.failf(f.Pos, "this takes %d values, not %d", len(want), len(items))
		return nil, false
	}
	for i := range items {
		values = append(values, t.shapeless(t.expect(f.Pos, t.sum(&items[i], want[i]), want[i])))
	}
	t.Loc = t.locate(f.Pos)
	return values, t.err == nil
}

func (t *translator) call(f *factor) value {
	callee := t.functions[f.Name]
	if slices.Contains(builtins, f.Name) {
		callee = &signature{params: []*layout{nil}}
	} else if callee == nil {
		return t.failf(f.Pos, "no function %s is defined before this one", f.Name)
	}
	args, ok := t.list(f, f.Args, callee.params)
	switch {
	case !ok:
	case f.Name == "print":
		Print(t, args[0])
	case f.Name == "transpose":
		return value{Value: Transpose(t, t.typeOf(nil), args[0])}
	case f.Name == "cumsum":
		return value{Value: Cumsum(t, t.typeOf(nil), args[0], args[0]).Result()}
	case callee.returns:
		return value{funcs.CallFunc(t, callee.op, args...)[0], callee.result}
	default:
		funcs.CallFunc(t, callee.op, args...)
	}
	return value{}
}
