package regionbranch

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// removeUnused removes unused inputs with the operands that feed them. Inputs that share an operand go together or not at all.
var removeUnused = onFlow("region-remove-unused", func(r *rewrite.Rewriter, op *mlir.Op, f *flow) {
	if !slices.ContainsFunc(f.inputs, func(in input) bool { return in.value.Unused() }) {
		return
	}
	dead := f.deadInputs()
	if len(dead) == 0 {
		return
	}
	uses := map[*mlir.Use]bool{}
	var users []*mlir.Op
	seen := map[*mlir.Op]bool{}
	for _, in := range f.inputs {
		f.poller.Poll()
		if !dead[in.value] {
			continue
		}
		for _, use := range in.sources {
			uses[use] = true
			if !seen[use.User()] {
				seen[use.User()], users = true, append(users, use.User())
			}
		}
	}
	for _, user := range users {
		r.Modify(user, func() { eraseOperands(user, uses) })
	}
	isDead := func(v *mlir.Value) bool { return dead[v] }
	for _, region := range op.Regions() {
		if !region.Empty() {
			r.EraseArgs(region.Entry(), isDead)
		}
	}
	if slices.ContainsFunc(op.Results(), isDead) {
		eraseResults(r, op, isDead)
	}
})

func (f *flow) deadInputs() map[*mlir.Value]bool {
	fed := map[*mlir.Use][]int{}
	dead := map[*mlir.Value]bool{}
	var live []int
	for i, in := range f.inputs {
		f.poller.Poll()
		for _, use := range in.sources {
			fed[use] = append(fed[use], i)
		}
		if in.value.Unused() {
			dead[in.value] = true
		} else {
			live = append(live, i)
		}
	}
	for next := 0; next < len(live); next++ {
		f.poller.Poll()
		for _, use := range f.inputs[live[next]].sources {
			for _, tied := range fed[use] {
				if v := f.inputs[tied].value; dead[v] {
					delete(dead, v)
					live = append(live, tied)
				}
			}
		}
	}
	return dead
}

func eraseOperands(op *mlir.Op, uses map[*mlir.Use]bool) {
	kept := make([][]*mlir.Value, len(op.Def().Operands))
	for field := range kept {
		start, end := op.OperandRange(field)
		for i := start; i < end; i++ {
			if !uses[op.Use(i)] {
				kept[field] = append(kept[field], op.Operand(i))
			}
		}
	}
	for field, values := range kept {
		if len(values) != len(op.OperandGroup(field)) {
			op.SetOperandGroup(field, values...)
		}
	}
}

func eraseResults(r *rewrite.Rewriter, op *mlir.Op, erase func(*mlir.Value) bool) {
	groups := make([][]mlir.Type, len(op.Def().Results))
	for field := range groups {
		groups[field] = mlir.TypesOf(slices.DeleteFunc(slices.Clone(op.ResultGroup(field)), erase))
	}
	narrowed := r.Create(op.Def(), mlir.Parts{
		Operands: op.Operands(), ResultGroups: groups, Props: slices.Clone(op.Props()), Attrs: op.Attrs(), NumRegions: len(op.Regions()),
	})
	for i, region := range op.Regions() {
		r.InlineRegion(region, narrowed.Region(i), nil)
	}
	values, rest := make([]*mlir.Value, len(op.Results())), narrowed.Results()
	for i, v := range op.Results() {
		if !erase(v) {
			values[i], rest = rest[0], rest[1:]
		}
	}
	r.Replace(op, values...)
}
