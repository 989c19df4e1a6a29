package interp

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// fits reports whether a code can make its result of such operands. An op's definition may allow more types than its code does.
// The elements of what computes on numbers are left to [Compiler.kernel], since a dialect's own type may stand for a number.
func (c *Compiler) fits(code opcode.Code, result mlir.Type, operands []mlir.Type) bool {
	first := operands[0]
	switch {
	case code == opcode.Bitcast:
		return c.canReinterpret(first, result)
	case code == opcode.Select && first == mlir.I1:
		return operands[1] == result && operands[2] == result
	case slices.ContainsFunc(operands, func(t mlir.Type) bool { return mlir.AnyShaped.Accepts(t) && !haveSameLanes(t, result) }):
		return false
	}
	switch code {
	case opcode.Select, opcode.Real, opcode.Imaginary, opcode.Complex:
		return code.Accepts(result, operands...)
	case opcode.IntToPtr:
		return c.isPointer(result) && code.Accepts(result, first)
	case opcode.PtrToInt:
		return c.isPointer(first)
	case opcode.AddrSpaceCast:
		return c.isPointer(first) && c.isPointer(result) && haveSameLanes(first, result)
	}
	return true
}

func (c *Compiler) isPointer(t mlir.Type) bool { return c.Codec(mlir.ElemType(t)).kind == pointerKind }

// haveSameLanes reports whether two types are scalars, or else vectors, tensors or memrefs that may have one shape.
func haveSameLanes(a, b mlir.Type) bool {
	return mlir.CompatibleShapes(a, b) && mlir.AnyVector.Accepts(a) == mlir.AnyVector.Accepts(b) &&
		mlir.AnyMemRef.Accepts(a) == mlir.AnyMemRef.Accepts(b)
}

// canReinterpret reports whether two types have equally many bits. Only vectors may part them differently.
func (c *Compiler) canReinterpret(from, to mlir.Type) bool {
	inMemory := func(t mlir.Type) bool { return mlir.AnyShaped.Accepts(t) && !mlir.AnyVector.Accepts(t) }
	if inMemory(from) || inMemory(to) {
		return haveSameLanes(from, to) && c.canReinterpret(mlir.ElemType(from), mlir.ElemType(to))
	}
	return from == to || c.bitsIn(from) == c.bitsIn(to)
}

func (c *Compiler) bitsIn(t mlir.Type) int64 {
	switch t := t.(type) {
	case *mlir.VectorType:
		return t.NumElements() * c.bitsIn(t.Elem())
	case *mlir.ComplexType:
		return 2 * c.bitsIn(t.Elem())
	}
	return int64(c.Width(t))
}
