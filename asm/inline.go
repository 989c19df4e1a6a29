package asm

import "github.com/gomlir/gomlir/mlir"

// InlineOp writes an op that stands directly in a region of the op being printed,
// without its results' names and its location.
func (p *Printer) InlineOp(op *mlir.Op) {
	if p.collector != nil {
		p.collector.op(op)
		return
	}
	scope := p.names.enter(op.ParentRegion())
	p.opBody(op)
	p.names.leave(scope)
}
