package toy

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// Verify checks that the range is not empty.
func (a *RangeAttr) Verify() error {
	if a.Low() > a.High() {
		return fmt.Errorf("a range cannot go down from %d to %d", a.Low(), a.High())
	}
	return nil
}

// Fold knows the value of a counter that has just started.
func (op *ReadOp) Fold([]mlir.Attribute) mlir.FoldResult {
	counter, known := op.Counter().Type().(*CounterType)
	if known && mlir.Is[*StartOp](op.Counter()) {
		return op.Op().Context().IntAttr(mlir.I32, counter.Range().Low())
	}
	return nil
}
