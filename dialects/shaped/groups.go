package shaped

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Groups relates an expanded shape to a collapsed one. For each collapsed dimension it lists the run of
// expanded dimensions that it stands for, as in [[0, 1], [2]]. MLIR calls this a reassociation.
type Groups [][]int

// GroupsOf reads groups from an array of arrays of integers.
func GroupsOf(a mlir.Attribute) Groups {
	return mlir.ListValue(a, func(group mlir.Attribute) []int {
		return mlir.ListValue(group, func(dim mlir.Attribute) int { return int(mlir.IntValue(dim)) })
	})
}

// Attr returns the attribute that stores g.
func (g Groups) Attr(ctx *mlir.Context) *mlir.ArrayAttr {
	return mlir.ListAttr(ctx, g, func(group []int) mlir.Attribute {
		return mlir.ListAttr(ctx, group, func(dim int) mlir.Attribute { return ctx.IntAttr(mlir.I64, int64(dim)) })
	})
}

// Equal reports whether g and other have the same groups.
func (g Groups) Equal(other Groups) bool { return slices.EqualFunc(g, other, slices.Equal) }

// Collapse returns the shape that an expanded one collapses to. The groups must fit it.
func (g Groups) Collapse(expanded []int64) []int64 {
	collapsed := make([]int64, len(g))
	for i, group := range g {
		collapsed[i] = 1
		for _, dim := range group {
			if expanded[dim] == mlir.Dynamic {
				collapsed[i] = mlir.Dynamic
				break
			}
			collapsed[i] *= expanded[dim]
		}
	}
	return collapsed
}

// Check returns an error unless g takes the expanded shape to the collapsed one.
func (g Groups) Check(expanded, collapsed []int64) error {
	if len(g) != len(collapsed) {
		return fmt.Errorf("needs %d groups of dimensions, one for each that is collapsed, not %d", len(collapsed), len(g))
	}
	next := 0
	for i, group := range g {
		if len(group) == 0 {
			return fmt.Errorf("group %d has no dimensions", i)
		}
		for _, dim := range group {
			if dim != next {
				return fmt.Errorf("must list the dimensions in order, but group %d has %d in place of %d", i, dim, next)
			}
			next++
		}
	}
	if len(g) == 0 && slices.ContainsFunc(expanded, func(size int64) bool { return size != 1 && size != mlir.Dynamic }) {
		return fmt.Errorf("can relate rank 0 only to a shape whose %d sizes are all 1", len(expanded))
	}
	if len(g) > 0 && next != len(expanded) {
		return fmt.Errorf("groups %d dimensions, but the expanded shape has %d", next, len(expanded))
	}
	for i, want := range g.Collapse(expanded) {
		if collapsed[i] != want {
			return fmt.Errorf("collapsed dimension %d must have size %s, not %s", i, sizeText(want), sizeText(collapsed[i]))
		}
	}
	return nil
}

func sizeText(n int64) string {
	if n == mlir.Dynamic {
		return "?"
	}
	return fmt.Sprint(n)
}
