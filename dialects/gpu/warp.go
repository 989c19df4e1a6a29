package gpu

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// VerifyRegions checks that each operand and result is a lane's share of what the region has in its place.
func (op *WarpExecuteOp) VerifyRegions() error {
	body := op.WarpRegion().Entry()
	inside, outside := slices.Concat(body.Args(), body.Last().Operands()), slices.Concat(op.Args(), op.Results())
	if len(body.Args()) != len(op.Args()) || len(inside) != len(outside) {
		return fmt.Errorf("needs a region with %d arguments that yields %d values", len(op.Args()), len(op.Results()))
	}
	for i, whole := range inside {
		if share := outside[i].Type(); !isShare(share, whole.Type(), op.WarpSize()) {
			return fmt.Errorf("cannot spread %s over %d lanes as %s", mlir.Brief(whole.Type()), op.WarpSize(), mlir.Brief(share))
		}
	}
	return nil
}

func isShare(share, whole mlir.Type, lanes int64) bool {
	part, all := mlir.Cast[*mlir.VectorType](share), mlir.Cast[*mlir.VectorType](whole)
	if share == whole || part == nil || all == nil || part.Rank() != all.Rank() || part.Elem() != all.Elem() {
		return share == whole
	}
	shares := int64(1)
	for i, size := range part.Shape() {
		if all.Shape()[i]%size != 0 {
			return false
		}
		shares *= all.Shape()[i] / size
	}
	return shares == lanes
}

// Parse reads "(%lane)[size] args(%a : types) -> (types)", the region and the attributes.
func (*WarpExecuteOp) Parse(p *asm.Parser) {
	p.Expect("(")
	p.AddOperands(p.Resolve(p.Operand(), mlir.Index))
	p.Expect(")", "[")
	p.SetAttr("warp_size", p.Context().IntAttr(mlir.I64, p.Int()))
	p.Expect("]")
	if p.Accept("args") {
		p.AddOperands(p.ResolveEach(p.SuccessorArgs())...)
	}
	if p.Accept("->") {
		p.AddResults(p.ResultTypes()...)
	}
	p.AddRegion(p.EnsureTerminator(p.Region(), YieldDef))
	p.AttrDict()
}

// Print writes what Parse reads.
func (op *WarpExecuteOp) Print(p *asm.Printer) {
	p.Text("(")
	p.Value(op.Laneid())
	p.Text(")[")
	p.Int(op.WarpSize())
	p.Text("]")
	if len(op.Args()) > 0 {
		p.Text(" args")
		p.SuccessorArgs(op.Args())
	}
	style := asm.HideTerminators
	if len(op.Results()) > 0 {
		style = 0
		p.Text(" -> (")
		p.TypesOf(op.Results())
		p.Text(")")
	}
	p.Text(" ")
	p.Region(op.WarpRegion(), style)
	p.AttrDict("warp_size")
}
