package libc

import (
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// A kind is what a format takes an argument to be.
type kind uint8

const (
	unusedKind kind = iota
	intKind
	longKind
	pointerKind
	doubleKind
	longDoubleKind
)

// An argument is a value for a format to print. Only a float has a format.
type argument struct {
	interp.Value
	format *apfloat.Format
}

// An arguments gives argument i, and is asked for each in turn.
type arguments func(i int, k kind) argument

// passed returns the call's own arguments from the first on.
func (c call) passed(first int) arguments {
	return func(i int, k kind) argument {
		i += first
		if i >= len(c.args) {
			c.Failf(interp.Undefined, "passes too few arguments for its format")
		}
		if k != longDoubleKind {
			return argument{c.args[i], apfloat.F64}
		}
		// Targets differ in what a long double is.
		if op, ok := mlir.As[mlir.Call](c.Op()); ok && i < len(op.CallArgs()) {
			if t, ok := op.CallArgs()[i].Type().(*mlir.FloatType); ok {
				return argument{c.args[i], t.Format()}
			}
		}
		c.Failf(interp.Undefined, "passes something other than a float for a long double")
		return argument{}
	}
}

// listed returns the values in the va_list that is argument i. It is that of x86-64 System V, as the
// llvm dialect's va_start leaves it: all values are in memory, each at a multiple of 8 bytes or of its size.
func (c call) listed(i int) arguments {
	const areaOffset = 8
	pointer, cursor := c.Codec(c.paramType(i)), c.args[i].Offset(areaOffset)
	return func(_ int, k kind) argument {
		codec, format, size := pointer, apfloat.F64, int64(8)
		switch k {
		case intKind:
			codec = c.Codec(mlir.I32)
		case longKind, doubleKind:
			codec = c.Codec(mlir.I64)
		case longDoubleKind:
			codec, format, size = c.Codec(mlir.F80), apfloat.F80, 16
		}
		next := pointer.Load(c.Frame, cursor)
		next = next.Offset(-int64(next.Bits()) & (size - 1))
		value := codec.Load(c.Frame, next)
		c.refusePoison(value)
		pointer.Store(c.Frame, cursor, next.Offset(size))
		return argument{value, format}
	}
}
