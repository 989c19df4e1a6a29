// Package blockargs makes the values that one block uses of another pass through its arguments.
package blockargs

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Values lists the arguments of a region's blocks and the results of their ops.
func Values(region *mlir.Region) (values []*mlir.Value) {
	for block := range region.Blocks() {
		values = append(values, block.Args()...)
		for op := range block.Ops() {
			values = append(values, op.Results()...)
		}
	}
	return values
}

// PassOn gives an argument for v to each block on the way from its own to one that uses it.
// Each branch in its region must declare the arguments of its successors.
func PassOn(v *mlir.Value) {
	var reached []*mlir.Block
	names := map[*mlir.Block]*mlir.Value{v.Block(): v}
	nameIn := func(block *mlir.Block) *mlir.Value {
		if names[block] == nil {
			reached, names[block] = append(reached, block), block.AddArg(v.Type(), v.Loc())
		}
		return names[block]
	}
	for _, use := range slices.Collect(v.Uses()) {
		use.User().SetOperand(use.Index(), nameIn(v.Region().Ancestor(use.User()).Block()))
	}
	for i := 0; i < len(reached); i++ {
		for _, edge := range slices.Collect(reached[i].Edges()) {
			args, _ := edge.Branch().SuccessorArgs(edge.Index())
			edge.Branch().SetSuccessorArgs(edge.Index(), append(slices.Clone(args), nameIn(edge.From()))...)
		}
	}
}

// Precedes reports whether v is defined before op, in its block or in one around that, and so needs no passing on.
func Precedes(v *mlir.Value, op *mlir.Op) bool {
	at := v.Block().Ancestor(op)
	return at != nil && (v.IsArg() || v.Op().IsBefore(at))
}
