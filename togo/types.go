package togo

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/gomlir/gomlir/mlir"
)

// A Type is what a type of the IR is in Go.
//
// Inside a function a value may be held in several variables, its parts, since Go keeps no array in registers.
// It is joined into a whole only where it is passed or stored.
type Type struct {
	// Name is the Go type of a whole value, as in a signature.
	Name string
	// Parts has the Go type of each part, Join makes a whole of parts, and Split does the reverse.
	// If Join is nil, the one part is the whole.
	Parts []string
	Join  func(parts []Expr) Expr
	Split func(whole Expr) []Expr
	// Suffixes, if set, has what the name of each part adds to that of its value.
	Suffixes []string
}

func (t Type) parts() []string {
	if t.Join == nil {
		return []string{t.Name}
	}
	return t.Parts
}

// maxParts is the most parts that a value may have, and so the most elements of a vector.
const maxParts = 4096

// Type returns what t is in Go.
func (p *Printer) Type(t mlir.Type) Type {
	known, ok := p.types[t]
	if !ok {
		known = p.newType(t)
		p.types[t] = known
	}
	return known
}

func (p *Printer) newType(t mlir.Type) Type {
	switch t := t.(type) {
	case *mlir.IndexType, *mlir.IntegerType:
		return Type{Name: p.integerOf(t).name}
	case *mlir.FloatType:
		return Type{Name: p.floatName(t)}
	case *mlir.ComplexType:
		return p.complexType(t)
	case *mlir.VectorType:
		if t.Scalable() {
			p.Failf("%s has no fixed size", mlir.Brief(t))
		}
		return p.ArrayType(t.Elem(), t.NumElements())
	case *mlir.MemRefType:
		return p.memRefType(t)
	case *mlir.FunctionType:
		return Type{Name: p.Signature(t.Inputs(), t.Results(), false)}
	case mlir.Defined:
		if hook, ok := mlir.Attached[typeHook](t.Info()); ok {
			return hook(p, t.(mlir.Type))
		}
		if other := p.substitute(t.(mlir.Type)); other != t.(mlir.Type) {
			return p.Type(other)
		}
	}
	p.Failf("Go has no counterpart of %s", mlir.Brief(t))
	return Type{}
}

// substitute returns the type that stands for t, which is mostly t.
func (p *Printer) substitute(t mlir.Type) mlir.Type {
	defined, ok := t.(mlir.Defined)
	if !ok || p.options.Substitute == nil {
		return t
	}
	if _, hasHook := mlir.Attached[typeHook](defined.Info()); hasHook {
		return t
	}
	return cmp.Or(p.options.Substitute(t), t)
}

// Join returns the whole of a value's parts.
func (p *Printer) Join(t mlir.Type, parts []Expr) Expr {
	if join := p.Type(t).Join; join != nil {
		return join(parts)
	}
	return parts[0]
}

// Split returns the parts of a whole value, which it reads at once.
func (p *Printer) Split(t mlir.Type, whole Expr) []Expr {
	if split := p.Type(t).Split; split != nil {
		return split(whole)
	}
	return []Expr{whole}
}

// Zero returns the parts of Go's zero value for t.
func (p *Printer) Zero(t mlir.Type) (parts []Expr) {
	if mlir.AnyInteger.Accepts(t) || mlir.AnyFloat.Accepts(t) || t == mlir.Index {
		return []Expr{p.zero(t)}
	}
	for _, name := range p.Type(t).parts() {
		parts = append(parts, Expr{Text: "(*new(" + name + "))"})
	}
	return parts
}

// ArrayType returns the array of n elements, with the parts of them all.
func (p *Printer) ArrayType(elem mlir.Type, n int64) Type {
	if n < 0 || n > maxParts {
		p.Failf("a value has %d elements, and the most is %d", n, maxParts)
	}
	fields := make([]mlir.Type, n)
	for i := range fields {
		fields[i] = elem
	}
	return p.Aggregate(p.Sprintf("[%d]%s", n, elem), fields, func(i int) string { return "[" + strconv.Itoa(i) + "]" })
}

// Aggregate returns a Go array or struct whose parts are those of its fields. Selector gives the likes of "[2]" or ".X".
func (p *Printer) Aggregate(name string, fields []mlir.Type, selector func(i int) string) Type {
	t := Type{Name: name}
	for _, field := range fields {
		t.Parts = append(t.Parts, p.Type(field).parts()...)
		if len(t.Parts) > maxParts {
			p.Failf("a value has more than %d elements", maxParts)
		}
	}
	t.Join = func(parts []Expr) Expr {
		wholes := make([]Expr, len(fields))
		for i, field := range fields {
			n := p.NumParts(field)
			wholes[i], parts = p.Join(field, parts[:n]), parts[n:]
		}
		return p.Exprf("%s{%s}", name, wholes)
	}
	t.Split = func(whole Expr) (parts []Expr) {
		for i, field := range fields {
			parts = append(parts, p.Split(field, p.Pure("%s%s", whole, selector(i)))...)
		}
		return parts
	}
	return t
}

// NumParts returns the number of parts that a value of type t has.
func (p *Printer) NumParts(t mlir.Type) int { return len(p.Type(t).parts()) }

func (p *Printer) complexType(t *mlir.ComplexType) Type {
	if t.Elem() != mlir.F32 && t.Elem() != mlir.F64 {
		return p.ArrayType(t.Elem(), 2)
	}
	part := p.Type(t.Elem()).Name
	return Type{
		Name: fmt.Sprint("complex", 2*mlir.BitWidth(t.Elem())), Parts: []string{part, part}, Suffixes: []string{"Re", "Im"},
		Join:  func(parts []Expr) Expr { return p.Exprf("complex(%s)", parts) },
		Split: func(z Expr) []Expr { return []Expr{p.Pure("real(%s)", z), p.Pure("imag(%s)", z)} },
	}
}

// A Caster is attached to the definition of a type to print the unrealized casts from and to it, which conversions leave.
// It returns the parts of the result, or false.
type Caster func(p *Printer, from *mlir.Value, to mlir.Type) ([]Expr, bool)

// unrealizedCast prints a cast between types that differ only in name, or that a [Caster] knows.
func (p *Printer) unrealizedCast(op *mlir.Op) {
	if len(op.Operands()) != 1 || len(op.Results()) != 1 {
		p.Failf("it is not of one value")
	}
	from, to := op.Operand(0), op.Result(0).Type()
	if p.substitute(from.Type()) == p.substitute(to) {
		p.Bind(op.Result(0), p.Parts(from)...)
		return
	}
	for _, t := range []mlir.Type{from.Type(), to} {
		if defined, ok := t.(mlir.Defined); ok {
			if cast, ok := mlir.Attached[Caster](defined.Info()); ok {
				if parts, ok := cast(p, from, to); ok {
					p.Bind(op.Result(0), parts...)
					return
				}
			}
		}
	}
	source, target := mlir.ElemType(from.Type()), mlir.ElemType(to)
	if !isNumber(source) || !isNumber(target) || mlir.AnyMemRef.Accepts(to) || mlir.AnyMemRef.Accepts(from.Type()) ||
		p.Width(source) != p.Width(target) || p.NumParts(from.Type()) != p.NumParts(to) {
		p.Failf("no value of %s is one of %s", mlir.Brief(from.Type()), mlir.Brief(to))
	}
	p.Bind(op.Result(0), p.Reinterpret(p.Parts(from), source, target)...)
}

func isNumber(t mlir.Type) bool {
	return t == mlir.Index || mlir.AnyInteger.Accepts(t) || mlir.AnyFloat.Accepts(t)
}

// Width returns the number of bits in a scalar.
func (p *Printer) Width(t mlir.Type) int {
	if t != mlir.Index && isNumber(t) {
		return mlir.BitWidth(t)
	}
	layout, ok := p.layout.Of(t)
	if !ok {
		p.Failf("%s has no size", mlir.Brief(t))
	}
	return int(layout.Bits)
}
