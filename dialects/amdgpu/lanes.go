package amdgpu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Verify checks the width of the value, and that the argument suits the pattern.
func (op *DPPOp) Verify() error {
	if t := op.Src().Type(); mlir.BitWidth(t) > 64 {
		return fmt.Errorf("can move at most 64 bits, not %s", t)
	}
	within := func(a mlir.Attribute, low, high int64) bool {
		return mlir.AnyIntegerAttr.AcceptsAttr(a) && low <= mlir.IntValue(a) && mlir.IntValue(a) <= high
	}
	argument := op.PermArgument()
	switch op.Kind() {
	case DPPPermQuadPerm:
		lanes, _ := argument.(*mlir.ArrayAttr)
		if lanes.Len() != 4 || slices.ContainsFunc(lanes.Elems(), func(lane mlir.Attribute) bool { return !within(lane, 0, 3) }) {
			return errors.New("needs four lanes from 0 to 3 for 'quad_perm'")
		}
	case DPPPermRowShl, DPPPermRowShr, DPPPermRowRor:
		if argument == nil || !within(argument, 1, 15) {
			return fmt.Errorf("needs a distance from 1 to 15 for '%s'", op.Kind())
		}
	default:
		if argument != nil && argument != mlir.UnitValue {
			return fmt.Errorf("takes no argument for '%s'", op.Kind())
		}
	}
	return nil
}
