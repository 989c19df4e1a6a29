package shapeop

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// The properties and syntax of the ops that collapse and expand shapes.
var (
	CollapseProps = mlir.Props{{Name: "reassociation", Is: mlir.ArrayOf(mlir.ArrayOf(mlir.Int64))}}
	ExpandProps   = mlir.Props{CollapseProps[0], {Name: "static_output_shape", Is: mlir.I64Array}}

	CollapseFormat = "$src $reassociation attr-dict `:` type($src) `into` type($result)"
	ExpandFormat   = "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) " +
		"attr-dict `:` type($src) `into` type($result)"
)

// A Reshape is a view of an op that collapses or expands a shape.
type Reshape mlir.Op

// Op returns the op that this is a view of.
func (op *Reshape) Op() *mlir.Op { return (*mlir.Op)(op) }

// Source returns what is reshaped.
func (op *Reshape) Source() *mlir.Value { return op.Op().Operand(0) }

// From returns the type of the source.
func (op *Reshape) From() mlir.ShapedType { return TypeOf(op.Source()) }

// To returns the type of the result.
func (op *Reshape) To() mlir.ShapedType { return TypeOf(op.Op().Result(0)) }

// Groups returns the groups of dimensions.
func (op *Reshape) Groups() shaped.Groups { return shaped.GroupsOf(op.Op().PropAt(0)) }

// Sizes returns the sizes that an expansion gives.
func (op *Reshape) Sizes() shaped.Indices {
	return shaped.Join(mlir.IntsValue(op.Op().PropAt(1)), op.Op().Operands()[1:])
}

// CheckExpansion checks the groups and sizes of an expansion.
func (op *Reshape) CheckExpansion() error {
	sizes := mlir.IntsValue(op.Op().PropAt(1))
	if err := CheckList("output sizes", op.To().Rank(), sizes, op.Op().Operands()[1:]); err != nil {
		return err
	}
	return op.Groups().Check(op.To().Shape(), op.From().Shape())
}

// CheckType checks that the result has the type that the rest of the op implies.
func (op *Reshape) CheckType(want mlir.Type) error {
	if got := op.To(); got != want {
		return fmt.Errorf("must give %s, not %s", mlir.Brief(want), mlir.Brief(got))
	}
	return nil
}

// Reshapes names a dialect's ops that change shapes.
type Reshapes struct {
	Collapse, Expand, Cast *mlir.OpDef
}

// BuildCollapse builds the op that collapses source to type t.
func (d Reshapes) BuildCollapse(b mlir.Creator, t mlir.Type, source *mlir.Value, groups shaped.Groups, options ...mlir.Option) *mlir.Value {
	return b.Create(d.Collapse, mlir.Parts{
		Results:  []mlir.Type{t},
		Operands: []*mlir.Value{source},
		Props:    []mlir.Attribute{groups.Attr(b.Context())},
	}, options...).Result(0)
}

// BuildExpand builds the op that expands source to type t.
func (d Reshapes) BuildExpand(b mlir.Creator, t mlir.Type, source *mlir.Value, groups shaped.Groups,
	sizes shaped.Indices, options ...mlir.Option,
) *mlir.Value {
	return b.Create(d.Expand, mlir.Parts{
		Results:  []mlir.Type{t},
		Operands: append([]*mlir.Value{source}, sizes.Values()...),
		Props:    []mlir.Attribute{groups.Attr(b.Context()), b.Context().IntsAttr(mlir.I64, sizes.Static()...)},
	}, options...).Result(0)
}

// after returns the op of the given definition that gives op's source, or nil.
func (op *Reshape) after(def *mlir.OpDef) *Reshape {
	if inner := op.Source().Op(); inner != nil && inner.Def() == def {
		return (*Reshape)(inner)
	}
	return nil
}

// Fold folds a reshape that changes nothing, or that undoes one of the inverse definition.
func (op *Reshape) Fold(inverse *mlir.OpDef) mlir.FoldResult {
	if op.From() == op.To() {
		return op.Source()
	}
	inner := op.after(inverse)
	if inner == nil || inner.From() != op.To() {
		return nil
	}
	// With two unknown sizes in play, or one beside a size of 0, equal types may still stand for different shapes.
	shape, groups := op.To().Shape(), op.Groups()
	ambiguous := func(group []int) bool { return !countDecides(sizesOf(group, shape)) }
	if countDecides(shape) ||
		groups.Equal(inner.Groups()) && (len(shape) < op.From().Rank() || !slices.ContainsFunc(groups, ambiguous)) {
		return inner.Source()
	}
	return nil
}

// countDecides reports whether the number of elements tells all the sizes of a shape.
func countDecides(shape []int64) bool {
	dynamic := CountDynamic(shape)
	return dynamic == 0 || dynamic == 1 && !slices.Contains(shape, 0)
}

func sizesOf(group []int, shape []int64) []int64 { return shape[group[0]:][:len(group)] }
