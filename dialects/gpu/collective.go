package gpu

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// check returns an error unless r can combine two values of type t.
func (r Reduction) check(t mlir.Type) error {
	onFloats := r == ReductionMinnumf || r == ReductionMaxnumf || r == ReductionMinimumf || r == ReductionMaximumf
	if r != ReductionAdd && r != ReductionMul && onFloats != mlir.AnyFloat.Accepts(mlir.ElemType(t)) {
		return fmt.Errorf("cannot combine values of type %s by '%s'", t, r)
	}
	return nil
}

// reductionDirective is the bare keyword of a reduction, or nothing.
var reductionDirective = asm.Directive{
	Parse: func(p *asm.Parser, params []asm.Param) {
		if p.AtKeyword() {
			params[0].Attr = Reduction(p.Enum(ReductionDef)).Attr(p.Context())
		}
	},
	Print: func(p *asm.Printer, params []asm.Param) {
		if params[0].Attr != nil {
			p.Text(" ")
			p.Enum(ReductionDef, mlir.EnumValue(params[0].Attr))
		}
	},
}

// VerifyRegions checks the named reduction, or that the region combines two values into one.
func (op *AllReduceOp) VerifyRegions() error {
	t, named := op.Result().Type(), op.Op().Prop("op")
	switch {
	case op.Body().Empty() == (named == nil):
		return errors.New("needs either a named reduction or a body")
	case named != nil:
		return Reduction(mlir.EnumValue(named)).check(t)
	case !mlir.HaveTypes(op.Body().Args(), []mlir.Type{t, t}):
		return fmt.Errorf("needs a body with two arguments of type %s", t)
	}
	yields := false
	for b := range op.Body().Blocks() {
		if yield, ok := mlir.As[*YieldOp](b.Last()); ok {
			yields = true
			if !mlir.HaveTypes(yield.Values(), []mlir.Type{t}) {
				return fmt.Errorf("needs its body to yield one %s", t)
			}
		}
	}
	if !yields {
		return errors.New("needs a 'gpu.yield' in its body")
	}
	return nil
}

// Verify checks the reduction and the clusters.
func (op *SubgroupReduceOp) Verify() error {
	if _, clustered := op.ClusterSize(); !clustered && op.ClusterStride() != 1 {
		return errors.New("has a cluster stride, so it needs a cluster size")
	}
	return Reduction(mlir.EnumValue(op.Op().Prop("op"))).check(op.Result().Type())
}

// Verify checks that the offset is less than the width.
func (op *RotateOp) Verify() error {
	if op.Offset() < 0 || op.Offset() >= op.Width() {
		return fmt.Errorf("needs an offset from 0 to %d, not %d", op.Width()-1, op.Offset())
	}
	return nil
}

// Verify checks that a lane is given just if a specific one is meant.
func (op *SubgroupBroadcastOp) Verify() error {
	if (op.Lane() != nil) != (op.BroadcastType() == BroadcastSpecificLane) {
		return errors.New("takes a lane just if it is 'specific_lane'")
	}
	return nil
}

// Fold drops the broadcast of what all lanes already share. In a later block they may not share it:
// lanes that leave a loop in different iterations keep the results of different broadcasts.
func (op *SubgroupBroadcastOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if earlier, ok := mlir.As[*SubgroupBroadcastOp](op.Src()); ok && earlier.Op().Block().Ancestor(op.Op()) != nil {
		return op.Src()
	}
	return nil
}
