package convert

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Reconcile short-circuits those of the unrealized casts that lead back to the types of earlier values,
// and erases those that only others among them use. It returns the rest.
func Reconcile(casts []*mlir.Op) (remaining []*mlir.Op) {
	return reconcile(casts, new(mlir.Table[*mlir.Op, bool]))
}

func reconcile(casts []*mlir.Op, unneeded *mlir.Table[*mlir.Op, bool]) (remaining []*mlir.Op) {
	unneeded.Clear()
	for _, op := range slices.Backward(casts) {
		unneeded.Set(op, true)
		for i, v := range origin(op) {
			op.Result(i).ReplaceUses(v)
		}
	}
	var needed []*mlir.Op
	for _, op := range casts {
		if slices.ContainsFunc(op.Results(), func(v *mlir.Value) bool { return usedOutside(v, unneeded) }) {
			needed = append(needed, op)
		}
	}
	for i := 0; i < len(needed); i++ {
		if op := needed[i]; op != nil && unneeded.Get(op) {
			unneeded.Set(op, false)
			for _, v := range op.Operands() {
				needed = append(needed, v.Op())
			}
		}
	}
	for _, op := range casts {
		if unneeded.Get(op) {
			op.DropReferences()
		}
	}
	for _, op := range casts {
		if unneeded.Get(op) {
			op.Erase()
		} else {
			remaining = append(remaining, op)
		}
	}
	return remaining
}

func usedOutside(v *mlir.Value, ops *mlir.Table[*mlir.Op, bool]) bool {
	for user := range v.Users() {
		if !ops.Get(user) {
			return true
		}
	}
	return false
}

// origin returns the nearest values with the types of cast's results in the chain of casts that ends in it.
func origin(cast *mlir.Op) []*mlir.Value {
	// In a graph region a chain may be a ring.
	const maxChain = 256
	op, sameType := cast, func(a, b *mlir.Value) bool { return a.Type() == b.Type() }
	for range maxChain {
		inputs := op.Operands()
		if slices.EqualFunc(inputs, cast.Results(), sameType) {
			if slices.ContainsFunc(inputs, func(v *mlir.Value) bool { return v.Op() == cast }) {
				break
			}
			return slices.Clone(inputs)
		}
		if op = mlir.First(inputs).Op(); op == nil || op.Def() != mlir.UnrealizedCastDef || !slices.Equal(op.Results(), inputs) {
			break
		}
	}
	return nil
}
