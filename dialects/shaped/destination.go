package shaped

import (
	"fmt"

	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// A DestinationPassing op writes to operands that are called its inits. It updates an init that is a memref in place.
// For each init that is a tensor it has a result of the same type, in order: that tensor after the update.
//
// A view joins by having the method, and any other op through [mlir.Implement].
type DestinationPassing interface {
	mlir.OpLike
	// InitRange returns the positions of the first init and of the operand after the last.
	InitRange() (start, end int)
}

// Inits returns the operands that op writes to.
func Inits(op DestinationPassing) []*mlir.Value {
	start, end := op.InitRange()
	return op.Op().Operands()[start:end:end]
}

// InitOf returns the init of which v is the updated value, or nil if v is no result of a [DestinationPassing] op.
func InitOf(v *mlir.Value) *mlir.Value {
	op, ok := mlir.As[DestinationPassing](v)
	if !ok {
		return nil
	}
	if inits := tensorsAmong(Inits(op)); v.Index() < len(inits) {
		return inits[v.Index()]
	}
	return nil
}

// ResultTypes returns the types of the results that an op with the given inits has.
func ResultTypes(inits ...*mlir.Value) []mlir.Type { return mlir.TypesOf(tensorsAmong(inits)) }

func tensorsAmong(values []*mlir.Value) []*mlir.Value {
	if lists.All(values, IsTensor) {
		return values
	}
	return lists.Filter(values, IsTensor)
}

// CheckInits reports whether the inits and results of op go together. It is for the op's verifier to call.
func CheckInits(op DestinationPassing) error {
	for i, v := range Inits(op) {
		if !mlir.AnyTensor.Accepts(v.Type()) && !mlir.AnyMemRef.Accepts(v.Type()) {
			return fmt.Errorf("output #%d must be a tensor or a memref, not %s", i, mlir.Brief(v.Type()))
		}
	}
	want, results := ResultTypes(Inits(op)...), op.Op().Results()
	if !mlir.HaveTypes(results, want) {
		return fmt.Errorf("must have a result for each output that is a tensor: (%s), not (%s)",
			mlir.TypeList(want), mlir.TypeList(mlir.TypesOf(results)))
	}
	return nil
}
