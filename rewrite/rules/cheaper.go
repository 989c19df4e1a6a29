package rules

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/mlir"
)

// isCheaper reports whether the ops that were made cost less than those that the rule will erase.
func (s *state) isCheaper(values []*mlir.Value) bool {
	var before, after cost.Cost
	for _, op := range s.made {
		after += s.model.Op(op)
	}
	for _, op := range s.doomed(values) {
		before += s.model.Total(op)
	}
	return after < before || s.refuse("it is not cheaper: the cost would go from %s to %s", before, after)
}

// doomed returns the matched op and then those that only it needs, each after its users.
func (s *state) doomed(values []*mlir.Value) []*mlir.Op {
	ops, isDoomed := []*mlir.Op{s.op}, map[*mlir.Op]bool{s.op: true}
	needed := func(v *mlir.Value) bool {
		for user := range v.Users() {
			if !isDoomed[user] {
				return true
			}
		}
		return slices.Contains(values, v) && !s.op.Unused()
	}
	for i := 0; i < len(ops); i++ {
		for _, v := range ops[i].Operands() {
			if op := v.Op(); op != nil && !isDoomed[op] && s.removable(op) && !slices.ContainsFunc(op.Results(), needed) {
				ops, isDoomed[op] = append(ops, op), true
			}
		}
	}
	return ops
}

func (s *state) removable(op *mlir.Op) bool {
	return mlir.IsRemovable(op) || s.file.DeclaresPure(op.Name())
}
