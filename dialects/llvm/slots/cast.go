package slots

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/rewrite"
)

// bitsOf returns the width of a type whose values can be cast to an integer, or 0.
func bitsOf(dl *mlir.DataLayout, t mlir.Type) int64 {
	layout, ok := dl.Of(t)
	switch t := t.(type) {
	case *mlir.IntegerType, *mlir.FloatType, *llvm.PtrType, *llvm.PPCFP128Type:
	case *mlir.VectorType:
		layout.Bits = t.NumElements() * int64(mlir.BitWidth(t.Elem()))
	default:
		return 0
	}
	if !ok || layout.Scalable || layout.Bits > mlir.MaxIntWidth {
		return 0
	}
	return layout.Bits
}

// convertible reports whether a value of type part can stand for the first bytes of a slot of type whole.
func convertible(dl *mlir.DataLayout, part, whole mlir.Type) bool {
	small, large := bitsOf(dl, part), bitsOf(dl, whole)
	if is[*llvm.PtrType](part) && is[*llvm.PtrType](whole) || bigEndian(dl) && (small|large)%8 != 0 {
		return small == large
	}
	return 0 < small && small <= large
}

func bigEndian(dl *mlir.DataLayout) bool {
	return mlir.StringValue(dl.Named("dlti.endianness")) == "big"
}

// A caster moves bits between types, as a store and a load would.
type caster struct {
	*rewrite.Rewriter
	layout *mlir.DataLayout
}

func newCaster(b *mlir.Builder, dl *mlir.DataLayout) caster {
	return caster{&rewrite.Rewriter{Builder: b}, dl}
}

func (c caster) integer(t mlir.Type) mlir.Type { return c.Context().IntType(int(bitsOf(c.layout, t))) }

// cast converts between types of one width.
func (c caster) cast(v *mlir.Value, to mlir.Type) *mlir.Value {
	switch from := v.Type(); {
	case from == to:
		return v
	case is[*llvm.PtrType](from) && is[*llvm.PtrType](to):
		return c.Folded(llvm.AddrSpaceCast(c, to, v))
	case is[*llvm.PtrType](from):
		return c.cast(llvm.PtrToInt(c, c.integer(from), v), to)
	case is[*llvm.PtrType](to):
		return llvm.IntToPtr(c, to, c.cast(v, c.integer(to)))
	}
	return c.Folded(llvm.Bitcast(c, to, v))
}

// extract returns the first bytes of whole as a value of type t.
func (c caster) extract(whole *mlir.Value, t mlir.Type) *mlir.Value {
	rest := bitsOf(c.layout, whole.Type()) - bitsOf(c.layout, t)
	if rest == 0 {
		return c.cast(whole, t)
	}
	bits := c.cast(whole, c.integer(whole.Type()))
	if bigEndian(c.layout) {
		bits = llvm.LShr(c, bits, llvm.ConstantInt(c, bits.Type(), rest))
	}
	return c.cast(llvm.Trunc(c, c.integer(t), bits), t)
}

// insert returns whole with v in place of its first bytes.
func (c caster) insert(v, whole *mlir.Value) *mlir.Value {
	width, wholeWidth := bitsOf(c.layout, v.Type()), bitsOf(c.layout, whole.Type())
	if width == wholeWidth {
		return c.cast(v, whole.Type())
	}
	wide := c.integer(whole.Type())
	old := c.cast(whole, wide)
	bits, kept := c.Folded(llvm.ZExt(c, wide, c.cast(v, c.integer(v.Type())))), apint.MaxUnsigned(int(wholeWidth))
	if bigEndian(c.layout) {
		bits, kept = c.Folded(llvm.Shl(c, bits, llvm.ConstantInt(c, wide, wholeWidth-width))), kept.LShr(uint(width))
	} else {
		kept = kept.Shl(uint(width))
	}
	old = llvm.And(c, old, llvm.Constant(c, wide, c.Context().WideIntAttr(wide, kept)))
	return c.cast(c.Folded(llvm.Or(c, old, bits)), whole.Type())
}
