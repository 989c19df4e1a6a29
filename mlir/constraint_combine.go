package mlir

import "strings"

// AllOf accepts the types that each of the constraints accepts.
func AllOf(constraints ...TypeConstraint) TypeConstraint { return typeMeet(constraints) }

type typeMeet []TypeConstraint

func (c typeMeet) Describe() string {
	names := make([]string, len(c))
	for i, each := range c {
		names[i] = each.Describe()
	}
	return strings.Join(names, " and ")
}

func (c typeMeet) Accepts(t Type) bool {
	for _, each := range c {
		if !each.Accepts(t) {
			return false
		}
	}
	return true
}

// Not accepts the types that c refuses.
func Not(c TypeConstraint) TypeConstraint {
	return TypeWhere("not "+c.Describe(), func(t Type) bool { return !c.Accepts(t) })
}

// ShapeWhere accepts the ranked vectors, tensors and memrefs for whose shape test is true.
func ShapeWhere(summary string, test func(shape []int64) bool) TypeConstraint {
	return TypeWhere(summary, func(t Type) bool {
		shaped, ok := t.(ShapedType)
		return ok && shaped.Ranked() && test(shaped.Shape())
	})
}
