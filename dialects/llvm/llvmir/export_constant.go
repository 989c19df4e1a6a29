package llvmir

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// maxConstantParts bounds the numbers that one constant is written with. Zeros take no text.
const maxConstantParts = 1 << 28

// A constValue is a constant of LLVM IR. One of attr, expr and parts is set.
type constValue struct {
	typ mlir.Type
	// attr is a number, string, array, dense, zero, undef or poison attribute.
	attr mlir.Attribute
	// offset is where in a dense attribute the constant starts.
	offset int64
	expr   string
	parts  []constValue
	// owner is the first of a run of insertions that may write to parts in place.
	owner *mlir.Op
}

// constantOfAttr brings the forms of an attribute that are seldom seen to the dense one.
func (x *Exporter) constantOfAttr(t mlir.Type, a mlir.Attribute) constValue {
	switch a := a.(type) {
	case *mlir.SparseAttr:
		return x.constantOfAttr(t, x.densify(a))
	case *mlir.ResourceAttr:
		shape, data := a.Shaped(), a.Resource().Data
		if a.Resource().Align == 0 || int64(len(data)) != shape.NumElements()*int64(mlir.PackedSize(shape.Elem())) {
			x.failf("refers to the resource '%s', which is missing or has another size", a.Resource().Name())
		}
		return x.constantOfAttr(t, x.ctx.DenseBytes(shape, data))
	case *mlir.DenseAttr:
		if n := scalarCount(t); n != int64(a.Len()) && !a.IsSplat() {
			x.failf("has %d elements, but the type %s has %d", a.Len(), mlir.Brief(t), n)
		}
		if strings.Trim(a.Bytes(), "\x00") == "" {
			return constValue{typ: t, attr: llvm.NewZeroAttr(x.ctx)}
		}
	case *mlir.SymbolRefAttr:
		pointer, ok := t.(*llvm.PtrType)
		if !ok {
			x.failConstant(constValue{typ: t, attr: a})
		}
		return constValue{typ: t, expr: x.symbolIn(pointer.AddressSpace(), a.Leaf())}
	case *mlir.FloatAttr:
		if llvm.PPCFP128Def.Accepts(t) {
			return x.splitIntoDoubles(t, a.Value())
		}
	}
	return constValue{typ: t, attr: a}
}

func (x *Exporter) densify(a *mlir.SparseAttr) *mlir.DenseAttr {
	shape := a.Shaped()
	values, ok := a.Values().(*mlir.DenseAttr)
	if !ok || shape.NumElements() > maxConstantParts {
		x.failf("has sparse elements that are not numbers, or more than %d of them", maxConstantParts)
	}
	size, indices := mlir.PackedSize(shape.Elem()), a.Indices().Ints()
	data := make([]byte, int(shape.NumElements())*size)
	// Of two values for one place, the first counts.
	for i := values.Len() - 1; i >= 0; i-- {
		at := 0
		for dim, extent := range shape.Shape() {
			at = at*int(extent) + int(indices[i*shape.Rank()+dim])
		}
		copy(data[at*size:(at+1)*size], values.Bytes()[i*size%len(values.Bytes()):])
	}
	return x.ctx.DenseBytes(shape, string(data))
}

// partCount returns how many parts a type has. It reports false for a scalar or a scalable vector.
func partCount(t mlir.Type) (int64, bool) {
	switch t := t.(type) {
	case *llvm.ArrayType:
		return t.Len(), t.Len() >= 0
	case *llvm.StructType:
		return int64(len(t.Elems())), true
	case *mlir.VectorType:
		return t.NumElements(), !t.Scalable()
	}
	return 0, false
}

func partType(t mlir.Type, i int64) mlir.Type {
	switch t := t.(type) {
	case *llvm.ArrayType:
		return t.Elem()
	case *llvm.StructType:
		return t.Elems()[i]
	}
	return mlir.ElemType(t)
}

// scalarCount returns how many elements of a dense attribute fill t, or more than maxConstantParts.
func scalarCount(t mlir.Type) int64 {
	switch t := t.(type) {
	case *llvm.ArrayType:
		return min(int64(min(uint64(t.Len()), 1<<31))*scalarCount(t.Elem()), 1<<31)
	case *mlir.VectorType:
		return min(t.NumElements(), 1<<31)
	}
	return 1
}

// part returns part i of a constant that is no expression.
func (x *Exporter) part(c constValue, i int64) constValue {
	if c.parts != nil {
		return c.parts[i]
	}
	t := partType(c.typ, i)
	n, _ := partCount(c.typ)
	switch a := c.attr.(type) {
	case *llvm.ZeroAttr, *llvm.UndefAttr, *llvm.PoisonAttr:
		return constValue{typ: t, attr: a}
	case *mlir.StringAttr:
		if int64(len(a.Text())) == n {
			return constValue{typ: t, attr: x.ctx.IntAttr(mlir.I8, int64(a.Text()[i]))}
		}
	case *mlir.ArrayAttr:
		if int64(a.Len()) == n {
			return x.constantOfAttr(t, a.At(int(i)))
		}
	case *mlir.DenseAttr:
		if _, isComplex := c.typ.(*llvm.StructType); isComplex {
			return x.part(constValue{typ: c.typ, attr: a.At(x.ctx, int(c.offset))}, i)
		}
		if a.IsSplat() {
			return constValue{typ: t, attr: a}
		}
		return constValue{typ: t, attr: a, offset: c.offset + i*scalarCount(t)}
	}
	x.failConstant(c)
	return c
}

func (x *Exporter) failConstant(c constValue) {
	x.failf("cannot give %s the type %s", mlir.Brief(c.attr), mlir.Brief(c.typ))
}

// bits returns the bits of a constant that is an integer or a float.
func (c constValue) bits() (apint.Int, bool) {
	width := mlir.BitWidth(c.typ)
	if width == 0 {
		return apint.Int{}, false
	}
	var n apint.Int
	var own mlir.Type
	switch a := c.attr.(type) {
	case *llvm.ZeroAttr:
		return apint.New(width, 0), true
	case *mlir.IntegerAttr:
		return llvm.IntValue(a, width), mlir.IsSignless(c.typ)
	case *mlir.FloatAttr:
		n, own = a.Value().Bits(), a.Type()
	case *mlir.DenseAttr:
		if own = a.Shaped().Elem(); mlir.BitWidth(own) == 0 {
			return n, false
		}
		n = a.Int(int(c.offset))
	default:
		return n, false
	}
	switch {
	case mlir.AnyFloat.Accepts(own):
		return n, own == c.typ || mlir.IsSignless(c.typ) && n.Width() == width
	case width < n.Width():
		n = n.Trunc(width)
	case n.Width() == 1:
		n = n.ZExt(width)
	default:
		n = n.SExt(width)
	}
	return n, mlir.IsSignless(c.typ)
}

func (x *Exporter) putTypedConstant(c constValue) {
	x.put(x.Type(c.typ), " ")
	x.putConstant(c)
}

func (x *Exporter) putConstant(c constValue) {
	if n, ok := c.bits(); ok {
		x.out = appendNumber(x.out, c.typ, n)
		return
	}
	switch c.attr.(type) {
	case *llvm.ZeroAttr:
		x.put(zeroText(c.typ))
	case *llvm.UndefAttr:
		x.put("undef")
	case *llvm.PoisonAttr:
		x.put("poison")
	default:
		x.put(c.expr)
		if c.expr == "" {
			x.putAggregate(c)
		}
	}
}

func zeroText(t mlir.Type) string {
	switch t.(type) {
	case *llvm.PtrType:
		return "null"
	case *llvm.TokenType:
		return "none"
	}
	return "zeroinitializer"
}

func (x *Exporter) putAggregate(c constValue) {
	dense, _ := c.attr.(*mlir.DenseAttr)
	if lanes, ok := c.typ.(*mlir.VectorType); ok && (dense != nil && dense.IsSplat() || mlir.BitWidth(mlir.TypeOfAttr(c.attr)) > 0) {
		x.put("splat (")
		x.putTypedConstant(constValue{typ: lanes.Elem(), attr: c.attr})
		x.put(")")
		return
	}
	n, ok := partCount(c.typ)
	if !ok {
		x.failConstant(c)
	}
	if scalarCount(c.typ) > maxConstantParts {
		x.failf("has a constant of more than %d elements", maxConstantParts)
	}
	if array, ok := c.typ.(*llvm.ArrayType); ok && array.Elem() == mlir.I8 {
		if text, ok := c.attr.(*mlir.StringAttr); ok && int64(len(text.Text())) == n {
			x.out = appendQuoted(append(x.out, 'c'), text.Text())
			return
		}
		if dense != nil && !dense.IsSplat() && dense.Shaped().Elem() == mlir.I8 {
			x.out = appendQuoted(append(x.out, 'c'), dense.Bytes()[c.offset:c.offset+n])
			return
		}
	}
	open, closing := bracketsOf(c.typ)
	x.put(open)
	for i := range n {
		x.poller.Poll()
		x.comma(int(i))
		x.putTypedConstant(x.part(c, i))
	}
	x.put(closing)
}

// immediate returns the text of a number with its type.
func (x *Exporter) immediate(a mlir.Attribute) string {
	t := mlir.TypeOfAttr(a)
	if !mlir.AnyFloat.Accepts(t) {
		t = x.ctx.IntType(mlir.BitWidth(t))
	}
	return x.capture(func() { x.putTypedConstant(constValue{typ: t, attr: a}) })
}

func appendNumber(buf []byte, t mlir.Type, n apint.Int) []byte {
	switch t {
	case mlir.I1:
		return strconv.AppendBool(buf, !n.IsZero())
	case mlir.F16:
		return fmt.Appendf(buf, "0xH%04X", n.Uint64())
	case mlir.BF16:
		return fmt.Appendf(buf, "0xR%04X", n.Uint64())
	case mlir.F32:
		return appendDouble(buf, widenFloat(uint32(n.Uint64())))
	case mlir.F64:
		return appendDouble(buf, n.Uint64())
	case mlir.F80:
		return fmt.Appendf(buf, "0xK%04X%016X", n.LShr(64).Uint64(), n.Trunc(64).Uint64())
	case mlir.F128:
		return fmt.Appendf(buf, "0xL%016X%016X", n.Trunc(64).Uint64(), n.LShr(64).Uint64())
	}
	return n.AppendDecimal(buf, true)
}

// widenFloat gives the double that LLVM writes for a float. A conversion would quieten a NaN.
func widenFloat(single uint32) uint64 {
	f := float64(math.Float32frombits(single))
	if !math.IsNaN(f) {
		return math.Float64bits(f)
	}
	return uint64(single>>31)<<63 | 0x7ff<<52 | uint64(single&(1<<23-1))<<29
}

func appendDouble(buf []byte, double uint64) []byte {
	f := math.Float64frombits(double)
	short := strconv.FormatFloat(f, 'e', 6, 64)
	if back, _ := strconv.ParseFloat(short, 64); back == f && !math.IsInf(f, 0) {
		return append(buf, short...)
	}
	return fmt.Appendf(buf, "0x%016X", double)
}
