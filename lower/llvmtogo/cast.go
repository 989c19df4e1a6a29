package llvmtogo

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

// cast prints a cast between a type and the aggregate that it is lowered to. They remain where only some ops are lowered.
func cast(p *togo.Printer, from *mlir.Value, to mlir.Type) ([]togo.Expr, bool) {
	types := tollvm.NewTypes(p.Module())
	if types.Of(from.Type()) != to && types.Of(to) != from.Type() {
		return nil, false
	}
	if t, ok := from.Type().(*mlir.MemRefType); ok && t.Ranked() {
		return descriptor(p, t, p.MemRef(from)), true
	}
	if t, ok := to.(*mlir.MemRefType); ok && t.Ranked() {
		return p.MemRefParts(t, described(p, t, p.Parts(from))), true
	}
	if mlir.AnyMemRef.Accepts(from.Type()) || mlir.AnyMemRef.Accepts(to) {
		return nil, false
	}
	parts := p.Parts(from)
	if !mlir.AnyComplex.Accepts(from.Type()) && !mlir.AnyComplex.Accepts(to) {
		parts = p.Reinterpret(parts, scalarTypes(p, from.Type())[0], scalarTypes(p, to)[0])
	}
	return parts, true
}

func descriptor(p *togo.Printer, t *mlir.MemRefType, m togo.MemRef) []togo.Expr {
	p.NeedPlainMemory(t.Elem())
	base := p.Pure("%s(%s)", p.Support("pin"), m.Data)
	numbers := slices.Concat([]togo.Expr{m.Offset}, m.Sizes, m.Strides)
	return append([]togo.Expr{base, base}, p.Reinterpret(numbers, mlir.Index, mlir.I64)...)
}

// described returns the memref of a descriptor, with a slice that ends at its last element.
func described(p *togo.Printer, t *mlir.MemRefType, parts []togo.Expr) togo.MemRef {
	p.NeedPlainMemory(t.Elem())
	numbers := p.Reinterpret(parts[2:], mlir.I64, mlir.Index)
	m := togo.MemRef{Offset: numbers[0], Sizes: numbers[1 : 1+t.Rank()], Strides: numbers[1+t.Rank():]}
	length := p.Plus(m.Offset, p.Index(1))
	for i, size := range m.Sizes {
		length = p.Plus(length, p.Apply(opcode.SMax, mlir.Index, p.Times(p.Plus(size, p.Index(-1)), m.Strides[i]), p.Index(0)))
	}
	m.Data = p.Pure("%s[%s](%s, %s)", p.Support("sliceAt"), t.Elem(), parts[1], length)
	return m
}
