package index

import (
	"strconv"

	"github.com/gomlir/gomlir/mlir"
)

func materialize(b *mlir.Builder, value mlir.Attribute, t mlir.Type) *mlir.Op {
	switch n, ok := value.(*mlir.IntegerAttr); {
	case !ok || n.Type() != t:
		return nil
	case t == mlir.I1:
		return BoolConstant(b, n == mlir.True).Op()
	case t == mlir.Index:
		return Constant(b, n.Int64()).Op()
	}
	return nil
}

// ResultName names a constant after its value, as in %idx42.
func (op *ConstantOp) ResultName(int) string { return "idx" + strconv.FormatInt(op.Value(), 10) }

// ResultName names a constant %true or %false.
func (op *BoolConstantOp) ResultName(int) string { return strconv.FormatBool(op.Value()) }
