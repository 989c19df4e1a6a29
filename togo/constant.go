package togo

import (
	"math"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// Constant returns the parts of a constant of type t. Poison is zero.
func (p *Printer) Constant(a mlir.Attribute, t mlir.Type) (parts []Expr) {
	elem := mlir.ElemType(t)
	if z, ok := t.(*mlir.ComplexType); ok {
		elem = z.Elem()
	}
	switch a := a.(type) {
	case *mlir.IntegerAttr:
		if isNumber(t) {
			return []Expr{p.integerConstant(a, t)}
		}
	case *mlir.FloatAttr:
		if float, ok := t.(*mlir.FloatType); ok {
			x, _ := a.Value().Convert(float.Format(), apfloat.NearestEven)
			if a.Type() != t {
				return []Expr{p.Bits(t, x.Bits())}
			}
		}
		if isNumber(t) && p.Width(t) == a.Value().Format().Width() {
			return []Expr{p.Bits(t, a.Value().Bits())}
		}
	case *mlir.ArrayAttr:
		if elem != t && a.Len() == p.NumParts(t) {
			for _, each := range a.Elems() {
				parts = append(parts, p.Constant(each, elem)...)
			}
			return parts
		}
	case *mlir.SymbolRefAttr:
		return []Expr{{Text: p.Symbol(p.Resolve(a))}}
	case mlir.ElementsAttr:
		dense := p.Dense(a)
		for i := range p.NumParts(t) {
			parts = append(parts, p.Constant(dense.At(p.Context(), i), mlir.ElemType(t))...)
		}
		return parts
	}
	if !constfold.IsPoison(a) {
		p.Failf("Go has no constant %s of type %s", mlir.Brief(a), mlir.Brief(t))
	}
	return p.Zero(t)
}

// integerConstant also serves where the attribute has another type than the value, as in the llvm dialect.
func (p *Printer) integerConstant(a *mlir.IntegerAttr, t mlir.Type) Expr {
	n := a.Value()
	declared, ok := a.Type().(*mlir.IntegerType)
	isSigned := n.Width() > 1 && (!ok || declared.Signedness() != mlir.Unsigned)
	switch float, isFloat := t.(*mlir.FloatType); {
	case isFloat:
		x, _ := apfloat.FromInt(float.Format(), n, isSigned, apfloat.NearestEven)
		return p.Bits(t, x.Bits())
	case isSigned:
		return p.Bits(t, n.SExt(p.Width(t)))
	}
	return p.Bits(t, n.ZExt(p.Width(t)))
}

// Dense returns all the elements of a constant.
func (p *Printer) Dense(a mlir.ElementsAttr) *mlir.DenseAttr {
	t := a.Shaped()
	size := int64(mlir.PackedSize(t.Elem()))
	switch a := a.(type) {
	case *mlir.DenseAttr:
		return a
	case *mlir.ResourceAttr:
		if data := a.Resource().Data; int64(len(data)) == t.NumElements()*size {
			return p.Context().DenseBytes(t, data)
		}
	case *mlir.SparseAttr:
		if t.NumElements()*size <= MaxData {
			return p.Context().DenseBytes(t, scattered(a, p.Dense(a.Values()), size))
		}
	}
	p.Failf("its constant does not list numbers, or has more than %d bytes", MaxData)
	return nil
}

// MaxData is the most bytes that a constant may have, unless all its elements are equal.
const MaxData = 1 << 28

func scattered(a *mlir.SparseAttr, values *mlir.DenseAttr, size int64) string {
	t := a.Shaped()
	data, indices, strides := make([]byte, t.NumElements()*size), a.Indices().Ints(), rowmajor.Strides(t.Shape())
	for i := range int64(values.Len()) {
		at := int64(0)
		for dim, stride := range strides {
			at += stride * indices[int(i)*len(strides)+dim]
		}
		copy(data[at*size:], values.Bytes()[i*size%int64(len(values.Bytes())):][:size])
	}
	return string(data)
}

// Int returns a constant of an integer type.
func (p *Printer) Int(t mlir.Type, n int64) Expr { return p.Bits(t, apint.New(p.Width(t), n)) }

// Identity returns the constant that leaves any other as it is, for a code that a reduction may have.
func (p *Printer) Identity(code opcode.Code, t mlir.Type) Expr {
	if float, ok := t.(*mlir.FloatType); ok {
		return p.Bits(t, code.FloatIdentity(float.Format()).Bits())
	}
	return p.Bits(t, code.IntIdentity(p.Width(t)))
}

func (p *Printer) zero(t mlir.Type) Expr { return p.Int(t, 0) }

// Bits returns the integer or float of type t that has the given bits.
func (p *Printer) Bits(t mlir.Type, bits apint.Int) Expr {
	if t, ok := t.(*mlir.FloatType); ok {
		x := apfloat.FromBits(t.Format(), bits)
		return Expr{p.floatText(t, x), p.Context().ExactFloatAttr(x)}
	}
	n := p.integerOf(t)
	e := Expr{Const: p.Context().WideIntAttr(p.Context().IntType(n.width), bits)}
	switch digits := string(bits.AppendDecimal(nil, !n.unsigned)); {
	case n.isBool():
		e.Text = strconv.FormatBool(!bits.IsZero())
	case n.isWide():
		e.Text = p.Once(bits.String(), "wide", func(name string) string {
			return p.Sprintf("var %s = %s(%q)", name, p.Support("parseWide"), bits.AppendDecimal(nil, true))
		})
	case n.name == "int":
		e.Text = signed(digits)
	default:
		e.Text = n.name + "(" + digits + ")"
	}
	return e
}

func signed(literal string) string {
	if literal[0] == '-' {
		return "(" + literal + ")"
	}
	return literal
}

func (p *Printer) floatText(t *mlir.FloatType, x apfloat.Float) string {
	if t != mlir.F32 && t != mlir.F64 {
		return p.Sprintf("%s(%#x)", t, x.Bits().Uint64())
	}
	var text string
	switch value := x.Float64(); {
	case x.IsNaN() || x.IsZero() && x.IsNegative():
		return p.Sprintf("%s.Float%dfrombits(%#x)", p.Import("math"), t.Width(), x.Bits().Uint64())
	case x.IsInf():
		text = p.Sprintf("%s.Inf(%g)", p.Import("math"), math.Copysign(1, value))
	default:
		text = strconv.FormatFloat(value, 'g', -1, t.Width())
		if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
	}
	if t == mlir.F32 {
		return "float32(" + text + ")"
	}
	return signed(text)
}

// Bits returns the bits of a constant.
func (e Expr) Bits() (apint.Int, bool) {
	switch a := e.Const.(type) {
	case *mlir.IntegerAttr:
		return a.Value(), true
	case *mlir.FloatAttr:
		return a.Value().Bits(), true
	}
	return apint.Int{}, false
}
