package bufferization

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// Parse reads the sizes, and the tensor to copy and the size hint if they are there.
func (*AllocTensorOp) Parse(p *asm.Parser) {
	sizes := p.OperandsIn("(", ")")
	var source, hint []asm.Operand
	if p.Accept("copy") {
		p.Expect("(")
		source = append(source, p.Operand())
		p.Expect(")")
	}
	if p.Accept("size_hint") {
		p.Expect("=")
		hint = append(hint, p.Operand())
	}
	p.AttrDict()
	t := p.ColonType()
	p.AddOperands(p.ResolveAll(sizes, mlir.Index)...)
	p.AddOperands(p.ResolveAll(source, t)...)
	p.AddOperands(p.ResolveAll(hint, mlir.Index)...)
	p.AddResults(t)
}

// Print writes what Parse reads.
func (op *AllocTensorOp) Print(p *asm.Printer) {
	p.Text("(")
	p.Values(op.DynamicSizes())
	p.Text(")")
	if op.Copy() != nil {
		p.Text(" copy(")
		p.Value(op.Copy())
		p.Text(")")
	}
	if op.SizeHint() != nil {
		p.Text(" size_hint=")
		p.Value(op.SizeHint())
	}
	p.AttrDict()
	p.Text(" : ")
	p.Type(op.Result().Type())
}

// Verify checks that the sizes come either from operands or from the tensor to copy.
func (op *AllocTensorOp) Verify() error {
	switch {
	case op.Copy() == nil:
		return shapeop.CheckSizes(op.Result(), op.DynamicSizes())
	case len(op.DynamicSizes()) > 0:
		return errors.New("takes no sizes when it copies a tensor")
	case op.Copy().Type() != op.Result().Type():
		return errors.New("must have the type of the tensor that it copies")
	}
	return nil
}

// InitRange makes the op [shaped.DestinationPassing].
func (*MaterializeInDestinationOp) InitRange() (start, end int) { return 1, 2 }

// Effects has a write if the destination is a memref.
func (op *MaterializeInDestinationOp) Effects() []mlir.Effect {
	if op.Result() != nil {
		return nil
	}
	return []mlir.Effect{{Kind: mlir.Writes, Value: op.Dest()}}
}

// Verify checks the keywords, which are for memrefs, and the result, which is for tensors.
func (op *MaterializeInDestinationOp) Verify() error {
	switch toMemRef := mlir.AnyMemRef.Accepts(op.Dest().Type()); {
	case op.Writable() != toMemRef:
		return errors.New("must say 'writable' if its destination is a memref, and only then")
	case op.Restrict() && !toMemRef:
		return errors.New("may say 'restrict' only if its destination is a memref")
	case shapeop.TypeOf(op.Source()).Ranked() != shapeop.TypeOf(op.Dest()).Ranked():
		return errors.New("needs a rank for both its source and its destination, or for neither")
	}
	return shaped.CheckInits(op)
}

// Verify checks that each memref has a condition.
func (op *DeallocOp) Verify() error {
	if len(op.Memrefs()) != len(op.Conditions()) {
		return fmt.Errorf("has %d conditions for %d memrefs", len(op.Conditions()), len(op.Memrefs()))
	}
	return nil
}

// Fold undoes a to_buffer that comes just before, when nothing can have written to the buffer.
func (op *ToTensorOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if from, ok := mlir.As[*ToBufferOp](op.Buffer()); ok && from.Op().Next() == op.Op() && from.Tensor().Type() == op.Result().Type() {
		return from.Tensor()
	}
	return nil
}

// Fold gives the buffer that the tensor was made from.
func (op *ToBufferOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if buffer := op.original(); buffer != nil && buffer.Type() == op.Buffer().Type() {
		return buffer
	}
	return nil
}

// original returns the buffer that the tensor was made from, if no memory changes from there to the end of the function.
// It looks only a short way.
func (op *ToBufferOp) original() *mlir.Value {
	from, ok := mlir.As[*ToTensorOp](op.Tensor())
	if !ok || from.Op().Block() != op.Op().Block() {
		return nil
	}
	harmless := func(_ *mlir.Op, e mlir.Effect) bool { return e.Kind == mlir.Reads || e.Kind&mlir.Allocates != 0 }
	later := from.Op()
	for range 64 {
		if !mlir.AllEffects(later, harmless) {
			break
		}
		if later.Next() == nil && len(later.Successors()) == 0 && mlir.Is[mlir.Function](later.Parent()) {
			return from.Buffer()
		}
		later = cmp.Or(later.Next(), later)
	}
	return nil
}

// Fold looks through a cast.
func (op *CloneOp) Fold([]mlir.Attribute) mlir.FoldResult {
	return shapeop.SkipMemRefCasts(op.Op(), nil)
}
