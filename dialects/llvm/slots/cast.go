package slots

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/pass/memslot"
	"github.com/gomlir/gomlir/rewrite"
)

// bitsOf returns the width of a type whose values can be cast to an integer, or 0.
func bitsOf(dl *mlir.DataLayout, t mlir.Type) int64 {
	layout, ok := dl.Of(t)
	switch t := t.(type) {
	case *mlir.IntegerType, *mlir.FloatType:
	case *llvm.PtrType:
		// In another space, a pointer need not be the same after a cast to an integer and back.
		ok = ok && t.AddressSpace() == 0
	case *mlir.VectorType:
		// Targets differ in where they put lanes that are not whole bytes.
		ok = ok && laneBits(t)%8 == 0
		layout.Bits = t.NumElements() * int64(laneBits(t))
	default:
		return 0
	}
	if !ok || layout.Scalable || layout.Bits > mlir.MaxIntWidth {
		return 0
	}
	return layout.Bits
}

// laneBits returns the width of the pieces of a value that are poison each on its own, or 0 for pointers.
func laneBits(t mlir.Type) int { return mlir.BitWidth(mlir.ElemType(t)) }

// convertible reports whether a value of type part can stand for the first bytes of a slot of type whole.
func convertible(dl *mlir.DataLayout, part, whole mlir.Type) bool {
	small, large := bitsOf(dl, part), bitsOf(dl, whole)
	if bigEndian(dl) && (small|large)%8 != 0 {
		return false
	}
	return 0 < small && small <= large
}

func bigEndian(dl *mlir.DataLayout) bool {
	return mlir.StringValue(dl.Named("dlti.endianness")) == "big"
}

// A caster moves bits between types, as a store and a load would. In memory each byte is poison on its own, but
// a cast spreads poison over a whole integer or lane. So the caster freezes what it joins to other bytes.
type caster struct {
	*rewrite.Rewriter
	layout *mlir.DataLayout
	unread bool
}

func newCaster(b *mlir.Builder, s memslot.Slot) caster {
	return caster{&rewrite.Rewriter{Builder: b}, s.Layout, s.Unread}
}

// frozen returns v with some value in place of any poison.
func (c caster) frozen(v *mlir.Value) *mlir.Value {
	switch mlir.ConstantOf(v).(type) {
	case *mlir.IntegerAttr, *mlir.FloatAttr, *mlir.DenseAttr:
		return v
	}
	if c.unread || mlir.Is[*llvm.UndefOp](v) || mlir.Is[*llvm.FreezeOp](v) {
		return v
	}
	return llvm.Freeze(c, v)
}

func (c caster) integer(t mlir.Type) mlir.Type { return c.Context().IntType(int(bitsOf(c.layout, t))) }

// cast converts between types of one width.
func (c caster) cast(v *mlir.Value, to mlir.Type) *mlir.Value {
	switch from := v.Type(); {
	case from == to:
		return v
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
	if is[*mlir.VectorType](whole.Type()) {
		whole = c.frozen(whole)
	}
	bits := c.cast(whole, c.integer(whole.Type()))
	if bigEndian(c.layout) {
		bits = llvm.LShr(c, bits, llvm.ConstantInt(c, bits.Type(), rest))
	}
	return c.cast(llvm.Trunc(c, c.integer(t), bits), t)
}

// joinsLanes reports whether a cast puts bits of several lanes of a vector into one.
func joinsLanes(from, to mlir.Type) bool {
	return is[*mlir.VectorType](from) && (laneBits(to) == 0 || laneBits(from)%laneBits(to) != 0)
}

// insert returns whole with v in place of its first bytes.
func (c caster) insert(v, whole *mlir.Value) *mlir.Value {
	width, wholeWidth := bitsOf(c.layout, v.Type()), bitsOf(c.layout, whole.Type())
	if width == wholeWidth {
		if joinsLanes(v.Type(), whole.Type()) {
			v = c.frozen(v)
		}
		return c.cast(v, whole.Type())
	}
	v, whole = c.frozen(v), c.frozen(whole)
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
