package llvm

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A Bundle is a tagged list of operands that a call carries beside its arguments.
// As an option, it adds itself to a call, an invoke or an intrinsic that takes bundles.
type Bundle struct {
	Tag      string
	Operands []*mlir.Value
}

// WithBundle returns the bundle of the given tag and operands.
func WithBundle(tag string, operands ...*mlir.Value) Bundle { return Bundle{tag, operands} }

// Apply appends the bundle to those of the op being built.
func (b Bundle) Apply(p *mlir.Parts) {
	ctx, last := p.Context(), len(p.OperandGroups)-1
	sizes := slices.Concat(mlir.IntsValue(p.Prop("op_bundle_sizes")), []int64{int64(len(b.Operands))})
	tags := slices.Concat(mlir.Cast[*mlir.ArrayAttr](p.Prop("op_bundle_tags")).Elems(), []mlir.Attribute{ctx.StringAttr(b.Tag)})
	p.SetProp("op_bundle_sizes", ctx.IntsAttr(mlir.I32, sizes...))
	p.SetProp("op_bundle_tags", ctx.ArrayAttr(tags...))
	p.OperandGroups[last] = slices.Concat(p.OperandGroups[last], b.Operands)
}

// BundlesOf returns the operand bundles of a valid op.
func BundlesOf(op mlir.OpLike) []Bundle {
	tags, _ := op.Op().Prop("op_bundle_tags").(*mlir.ArrayAttr)
	if tags.Len() == 0 {
		return nil
	}
	bundles := make([]Bundle, tags.Len())
	for i, operands := range op.Op().OperandLists(len(op.Op().Def().Operands) - 1) {
		bundles[i] = Bundle{mlir.StringValue(tags.At(i)), operands}
	}
	return bundles
}

func verifyBundles(sizes []int64, tags *mlir.ArrayAttr) error {
	for _, tag := range tags.Elems() {
		if !is[*mlir.StringAttr](tag) {
			return fmt.Errorf("has the operand bundle tag %s, which is not a string", mlir.Brief(tag))
		}
	}
	if len(sizes) != tags.Len() {
		return fmt.Errorf("has %d operand bundles but %d tags", len(sizes), tags.Len())
	}
	return nil
}

// Verify checks the bundles.
func (op *AssumeOp) Verify() error { return verifyBundles(op.OpBundleSizes(), op.OpBundleTags()) }
