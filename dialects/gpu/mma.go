package gpu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// The roles of a matrix in A * B + C.
const (
	roleA = "AOp"
	roleB = "BOp"
	roleC = "COp"
)

// Verify checks the rank and the role.
func (t *MatrixType) Verify() error {
	if role := t.Role(); len(t.Shape()) != 2 || role != roleA && role != roleB && role != roleC {
		return errors.New(`!gpu.mma_matrix has two dimensions, and is "AOp", "BOp" or "COp"`)
	}
	return nil
}

// Parse reads <16x16xf16, "AOp">.
func (*MatrixType) Parse(p *asm.Parser) mlir.Attribute {
	p.Expect("<")
	loc, shape, elem := p.Loc(), p.Shape(), p.Type()
	if slices.Contains(shape, mlir.Dynamic) {
		p.FailAt(loc, "the shape of !gpu.mma_matrix must be static")
	}
	p.Expect(",")
	role := p.Quoted()
	p.Expect(">")
	return NewMatrixType(p.Context(), shape, elem, role)
}

// Print writes what Parse reads.
func (t *MatrixType) Print(p *asm.Printer) {
	p.Text("<")
	for _, size := range t.Shape() {
		p.Int(size)
		p.Text("x")
	}
	p.Type(t.Elem())
	p.Text(", ")
	p.Quoted(t.Role())
	p.Text(">")
}

func verifyRows(memref *mlir.Value) error {
	if strides, _, ok := memref.Type().(*mlir.MemRefType).Strides(); !ok || len(strides) > 0 && strides[len(strides)-1] != 1 {
		return errors.New("needs a memref whose last stride is 1")
	}
	return nil
}

// Verify checks that rows are contiguous.
func (op *MMALoadOp) Verify() error { return verifyRows(op.SrcMemref()) }

// Verify checks that rows are contiguous, and that the matrix is a result.
func (op *MMAStoreOp) Verify() error {
	if t, ok := op.Src().Type().(*MatrixType); ok && t.Role() != roleC {
		return errors.New(`can store only a "COp"`)
	}
	return verifyRows(op.DstMemref())
}

// Verify checks the roles, elements and shapes of the three matrices.
func (op *MMAComputeOp) Verify() error {
	a, b, c := mlir.Cast[*MatrixType](op.OpA().Type()), mlir.Cast[*MatrixType](op.OpB().Type()), mlir.Cast[*MatrixType](op.OpC().Type())
	switch {
	case a == nil || b == nil || c == nil:
		return nil
	case a.Role() != roleA || b.Role() != roleB || c.Role() != roleC:
		return errors.New(`needs an "AOp", a "BOp" and a "COp", in that order`)
	case a.Elem() == mlir.I32 || b.Elem() == mlir.I32 || signedByte.Accepts(c.Elem()):
		return errors.New("cannot multiply i32, or add to bytes")
	case a.Shape()[1] != b.Shape()[0] || a.Shape()[0] != c.Shape()[0] || b.Shape()[1] != c.Shape()[1]:
		return fmt.Errorf("cannot multiply %v by %v and add %v", a.Shape(), b.Shape(), c.Shape())
	}
	return nil
}
