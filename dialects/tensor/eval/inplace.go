package eval

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
)

// loopStart returns the value that the tensor v starts as, if loops carry it from one tensor.insert to the next and let nothing
// else see it. Whenever v is not that value any more, it is a copy that may be changed in place. Otherwise the result is nil.
func loopStart(v *mlir.Value) (start *mlir.Value) {
	var carried []*mlir.Value
	for v.IsArg() && v.Block().Parent().Def() == scf.ForDef && isHandedOn(v) {
		loop, i := (*scf.ForOp)(v.Block().Parent()), v.Index()-1
		carried = append(carried, v, loop.Outputs()[i])
		if !isPrivate(v.Block().Last().Operand(i), carried) {
			break
		}
		v = loop.Inits()[i]
		start = v
	}
	return start
}

// isPrivate reports whether v is the sole holder of one of the carried tensors or of a new one.
func isPrivate(v *mlir.Value, carried []*mlir.Value) bool {
	if mlir.Is[*scf.IfOp](v) {
		isShared := func(r *mlir.Region) bool { return !isPrivate(r.Entry().Last().Operand(v.Index()), carried) }
		return isHandedOn(v) && !slices.ContainsFunc(v.Op().Regions(), isShared)
	}
	return (mlir.Is[*tensor.InsertOp](v) || slices.Contains(carried, v)) && isHandedOn(v)
}

// isHandedOn reports whether v has only single elements read from it, until one last use.
func isHandedOn(v *mlir.Value) bool { return endsInOneUse(slices.Collect(v.Uses()), v.Block()) }

func endsInOneUse(uses []*mlir.Use, block *mlir.Block) bool {
	within := map[*mlir.Op][]*mlir.Use{}
	for _, use := range uses {
		if op := block.Ancestor(use.User()); op != nil {
			within[op] = append(within[op], use)
		} else {
			return false
		}
	}
	last := block.Last()
	for last != nil && within[last] == nil {
		last = last.Prev()
	}
	for _, use := range uses {
		if use.User().Def() != tensor.ExtractDef && !last.Contains(use.User()) {
			return false
		}
	}
	if last == nil || len(within[last]) == 1 && within[last][0].User() == last {
		return true
	}
	return last.Def() == scf.IfDef && !slices.ContainsFunc(last.Regions(), func(r *mlir.Region) bool {
		isElsewhere := func(use *mlir.Use) bool { return r.Ancestor(use.User()) == nil }
		return !r.Empty() && !endsInOneUse(slices.DeleteFunc(slices.Clone(within[last]), isElsewhere), r.Entry())
	})
}
