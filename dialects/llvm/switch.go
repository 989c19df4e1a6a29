package llvm

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// A Case is where a switch goes for one value.
type Case struct {
	Value int64
	Target
}

// Switch builds the op llvm.switch. See [SwitchOp]. For values beyond an int64,
// give the option mlir.With("case_values", ...).
func Switch(b mlir.Creator, value *mlir.Value, otherwise Target, cases []Case, options ...mlir.Option) *SwitchOp {
	ctx, successors := b.Context(), []*mlir.Block{otherwise.Block}
	numbers, args := make([]int64, len(cases)), make([][]*mlir.Value, len(cases))
	for i, c := range cases {
		numbers[i], args[i], successors = c.Value, c.Args, append(successors, c.Block)
	}
	var values mlir.Attribute
	if len(cases) > 0 && mlir.IsSignless(value.Type()) {
		values = ctx.DenseInts(ctx.VectorType([]int64{int64(len(cases))}, value.Type()), numbers...)
	}
	flat, sizes := mlir.Flatten(ctx, args)
	return (*SwitchOp)(b.Create(SwitchDef, mlir.Parts{
		OperandGroups: [][]*mlir.Value{{value}, otherwise.Args, flat},
		Props:         []mlir.Attribute{values, sizes},
		Successors:    successors,
	}, options...))
}

// Verify checks that there is a value of the right type for each case, and a weight for each successor.
func (op *SwitchOp) Verify() error {
	values, numValues := op.CaseValues(), 0
	if values != nil {
		numValues = values.Len()
		if t := values.Shaped().Elem(); t != op.Value().Type() {
			return fmt.Errorf("has case values of type %s for a value of type %s", t, op.Value().Type())
		}
	}
	if n := len(op.CaseDestinations()); n != numValues {
		return fmt.Errorf("has %d case values for %d case destinations", numValues, n)
	}
	return verifyWeights(op.Op(), op.BranchWeights())
}
