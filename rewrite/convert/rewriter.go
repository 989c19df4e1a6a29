package convert

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A Rewriter is a [rewrite.Rewriter] whose replacements may have other types than what they replace.
type Rewriter struct {
	*rewrite.Rewriter
	// Types is the conversion's. If it is nil, every type stays as it is.
	Types Types

	casts    casts
	adaptor  adaptor
	operands [][]*mlir.Value
	// body is nil unless other goroutines convert other functions.
	body *body
	// retyped has the blocks whose arguments ConvertArgs has changed.
	retyped []retyping
}

// A retyping has the types that each argument of a block became.
type retyping struct {
	block *mlir.Block
	lists [][]mlir.Type
}

// Convert is [Types.Convert], and declines if there is no rule.
func (r *Rewriter) Convert(types ...mlir.Type) ([]mlir.Type, bool) {
	if r.Types == nil {
		return types, true
	}
	var all []mlir.Type
	for _, t := range types {
		to, ok := r.Types.Convert(t)
		if !ok {
			r.Decline(noRule(t))
			return nil, false
		}
		if len(types) == 1 {
			return slices.Clip(to), true
		}
		all = append(all, to...)
	}
	return all, true
}

func noRule(t mlir.Type) string { return "no rule converts the type " + mlir.Brief(t) }

// Type returns the one type that t converts to. Otherwise it declines and returns nil.
func (r *Rewriter) Type(t mlir.Type) mlir.Type {
	to, ok := r.Convert(t)
	if len(to) == 1 {
		return to[0]
	}
	if ok {
		r.Decline(fmt.Sprintf("the type %s converts to %d types, not to one", mlir.Brief(t), len(to)))
	}
	return nil
}

// Operands returns, for each operand of the op being converted, the values that stand for it. The lists are valid
// until the pattern returns.
func (r *Rewriter) Operands() [][]*mlir.Value { return r.operands }

// Values returns what stands for any value in converted IR. It declines and reports false if the value's
// type has no rule.
func (r *Rewriter) Values(v *mlir.Value) ([]*mlir.Value, bool) { return r.valuesFor([]*mlir.Value{v}) }

// valuesFor is [Rewriter.Values] for a list of one value, which it may return.
func (r *Rewriter) valuesFor(one []*mlir.Value) ([]*mlir.Value, bool) {
	if r.Types == nil {
		return r.casts.latestFor(one), true
	}
	types, ok := r.Types.Convert(one[0].Type())
	if !ok {
		r.Decline(noRule(one[0].Type()))
	}
	if !ok || len(types) == 0 {
		return nil, ok
	}
	return r.casts.converted(one, types), true
}

// Replace is [rewrite.Rewriter.Replace] with values of any types.
func (r *Rewriter) Replace(op mlir.OpLike, values ...*mlir.Value) {
	lists := make([][]*mlir.Value, 0, 2)
	for i, v := range values {
		if lists = append(lists, nil); v != nil {
			lists[i] = values[i : i+1 : i+1]
		}
	}
	r.ReplaceWithLists(op, lists...)
}

// ReplaceWithLists is [Rewriter.Replace] with any number of values for each result.
func (r *Rewriter) ReplaceWithLists(op mlir.OpLike, lists ...[]*mlir.Value) {
	results := op.Op().Results()
	values := append(make([]*mlir.Value, 0, 2), make([]*mlir.Value, len(lists))...)
	for i := range min(len(lists), len(results)) {
		values[i] = r.casts.standIn(results[i], lists[i])
	}
	r.Rewriter.Replace(op, values...)
}

// ReplaceWithOp is [Rewriter.Replace] with the results of another op.
func (r *Rewriter) ReplaceWithOp(op, with mlir.OpLike) { r.Replace(op, with.Op().Results()...) }

// Erase removes op. Ops that still use its results get casts from nothing, and should go too.
func (r *Rewriter) Erase(op mlir.OpLike) {
	r.ReplaceWithLists(op, make([][]*mlir.Value, len(op.Op().Results()))...)
}

// ReplaceUses makes the users of from use what the values, of any types, stand for.
func (r *Rewriter) ReplaceUses(from *mlir.Value, to ...*mlir.Value) {
	if v := r.casts.standIn(from, to); v != nil {
		r.Rewriter.ReplaceUses(from, v)
	}
}

// ReplaceUsesOfEach is [Rewriter.ReplaceUses] for each pair of values.
func (r *Rewriter) ReplaceUsesOfEach(from, to []*mlir.Value) {
	for i, v := range slices.Clone(to) {
		r.ReplaceUses(from[i], v)
	}
}

// ReplaceUsesIf is [Rewriter.ReplaceUses] for one value, and for the uses that pass test.
func (r *Rewriter) ReplaceUsesIf(from, to *mlir.Value, test func(*mlir.Use) bool) {
	if v := r.casts.standIn(from, []*mlir.Value{to}); v != nil {
		r.Rewriter.ReplaceUsesIf(from, v, test)
	}
}

// InlineBlock is [rewrite.Rewriter.InlineBlock] with arguments of any types.
func (r *Rewriter) InlineBlock(b *mlir.Block, to mlir.Point, args ...*mlir.Value) {
	if len(args) == len(b.Args()) {
		r.ReplaceUsesOfEach(b.Args(), args)
	}
	r.Rewriter.InlineBlock(b, to, args...)
}

// MergeBlocks is [Rewriter.InlineBlock] at the end of another block.
func (r *Rewriter) MergeBlocks(b, into *mlir.Block, args ...*mlir.Value) {
	// Casts of the arguments go to the end of that block too, and so before the ops of b.
	r.InlineBlock(b, mlir.AtEnd(into), args...)
}

// SetArgTypes replaces each argument of b by new ones of the types at its position in lists. Branches to
// b are left as they are.
func (r *Rewriter) SetArgTypes(b *mlir.Block, lists [][]mlir.Type) {
	old := b.Args()
	if keepTypes(old, lists) {
		return
	}
	for i, arg := range old {
		fresh := make([]*mlir.Value, 0, len(lists[i]))
		for _, t := range lists[i] {
			fresh = append(fresh, r.AddArg(b, t, arg.Loc()))
		}
		r.ReplaceUses(arg, fresh...)
	}
	r.EraseArgs(b, func(arg *mlir.Value) bool { return arg.Index() < len(old) })
}

// ConvertArgs converts the types of the arguments of the blocks. If a type has no rule it declines,
// changes nothing, and reports false. Branches to them that stay unconverted get casts in the end.
func (r *Rewriter) ConvertArgs(blocks ...*mlir.Block) bool {
	if r.Types == nil || !slices.ContainsFunc(blocks, r.hasIllegalArg) {
		return true
	}
	all := make([][][]mlir.Type, len(blocks))
	for i, b := range blocks {
		var ok bool
		if all[i], ok = r.convertEach(mlir.TypesOf(b.Args())); !ok {
			return false
		}
	}
	for i, b := range blocks {
		if !keepTypes(b.Args(), all[i]) {
			r.retyped = append(r.retyped, retyping{b, all[i]})
			r.SetArgTypes(b, all[i])
		}
	}
	return true
}

func (r *Rewriter) hasIllegalArg(b *mlir.Block) bool {
	return slices.ContainsFunc(b.Args(), func(arg *mlir.Value) bool { return !IsLegal(r.Types, arg.Type()) })
}

func keepTypes(values []*mlir.Value, lists [][]mlir.Type) bool {
	return slices.EqualFunc(values, lists, func(v *mlir.Value, to []mlir.Type) bool { return len(to) == 1 && to[0] == v.Type() })
}

// mendBranches casts what a branch that was not converted passes to a block that was.
func (r *Rewriter) mendBranches() {
	for _, each := range r.retyped {
		for edge := range each.block.Edges() {
			args, known := edge.Branch().SuccessorArgs(edge.Index())
			fits := slices.EqualFunc(args, each.block.Args(), func(x, y *mlir.Value) bool { return x.Type() == y.Type() })
			if !known || fits || len(args) != len(each.lists) {
				continue
			}
			var values []*mlir.Value
			for i, types := range each.lists {
				if len(types) > 0 {
					values = append(values, r.casts.converted(args[i:i+1], types)...)
				}
			}
			edge.Branch().SetSuccessorArgs(edge.Index(), values...)
		}
	}
}

func (r *Rewriter) convertEach(types []mlir.Type) ([][]mlir.Type, bool) {
	lists := make([][]mlir.Type, len(types))
	for i, t := range types {
		var ok bool
		if lists[i], ok = r.Convert(t); !ok {
			return nil, false
		}
	}
	return lists, true
}
