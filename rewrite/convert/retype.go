package convert

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Retype is the pattern that keeps an op and converts its types: those of its operands, results and block
// arguments, and its signature if it is a function. Narrow it with [Pattern.For] to ops that only pass
// values on, such as functions, calls, branches and loops, and make them legal by [HasLegalTypes].
var Retype = On("retype", retype)

func retype(r *Rewriter, op, _ *mlir.Op) {
	results, ok := r.convertEach(mlir.TypesOf(op.Results()))
	if !ok || op.Block() == nil {
		return
	}
	parts := mlir.Parts{
		Operands: slices.Concat(r.operands...), Results: slices.Concat(results...), Props: slices.Clone(storedProps(op)),
		Attrs: op.Attrs(), Successors: op.Successors(), Regions: make([]*mlir.Region, len(op.Regions())), Exact: true,
	}
	var blocks []*mlir.Block
	for _, region := range op.Regions() {
		blocks = slices.AppendSeq(blocks, region.Blocks())
	}
	var args, returns [][]mlir.Type
	fn, isFunction := mlir.As[mlir.Function](op)
	if isFunction {
		oldArgs, oldReturns := fn.Signature()
		if args, ok = r.convertEach(oldArgs); ok {
			returns, ok = r.convertEach(oldReturns)
		}
	}
	if !ok || !r.resizeFields(op, &parts, results) || !r.ConvertArgs(blocks...) {
		return
	}
	fresh := r.Build(op.Info(), &parts)
	for i, region := range op.Regions() {
		r.InlineRegion(region, fresh.Region(i), nil)
	}
	if isFunction {
		fn, _ = mlir.As[mlir.Function](fresh)
		fn.SetSignature(slices.Concat(args...), slices.Concat(returns...))
		repeatDicts(op, fresh, mlir.ArgAttrsProp, mlir.ArgAttrs, args)
		repeatDicts(op, fresh, mlir.ResultAttrsProp, mlir.ResultAttrs, returns)
	}
	lists, values := make([][]*mlir.Value, len(results)), fresh.Results()
	for i, types := range results {
		lists[i], values = values[:len(types)], values[len(types):]
	}
	r.ReplaceWithLists(op, lists...)
}

// resizeFields updates the properties that count operands and results. It declines if a field of one value
// would get another number.
func (r *Rewriter) resizeFields(op *mlir.Op, parts *mlir.Parts, results [][]mlir.Type) bool {
	if op.Def() == nil {
		return true
	}
	return resize(r, op, parts, op.Def().Operands, op.OperandGroup, r.operands, mlir.OperandSegmentSizes) &&
		resize(r, op, parts, op.Def().Results, op.ResultGroup, results, mlir.ResultSegmentSizes)
}

func resize[T any](r *Rewriter, op *mlir.Op, parts *mlir.Parts, fields mlir.Fields,
	group func(int) []*mlir.Value, lists [][]T, sizesProp string,
) bool {
	record := func(prop string, sizes []int64) {
		if i := op.Info().PropIndex(prop); i >= 0 {
			parts.Props[i] = op.Context().IntsAttr(mlir.I32, sizes...)
		}
	}
	sizes := make([]int64, len(fields))
	for i, field := range fields {
		own := lists[:len(group(i))]
		lists = lists[len(own):]
		if sizes[i] = int64(len(slices.Concat(own...))); !field.Variadic && sizes[i] != int64(len(own)) {
			r.Decline("'" + field.Name + "' must stay one value")
			return false
		}
		if field.Segments != "" {
			segments := slices.Clone(mlir.IntsValue(op.Prop(field.Segments)))
			for j, n := range segments {
				segments[j], own = int64(len(slices.Concat(own[:n]...))), own[n:]
			}
			record(field.Segments, segments)
		}
	}
	record(sizesProp, sizes)
	return true
}

// repeatDicts gives each new argument or result the attributes of the old one that it comes from.
func repeatDicts(old, fresh *mlir.Op, prop string, dict func(mlir.OpLike, int) *mlir.DictAttr, lists [][]mlir.Type) {
	var dicts []*mlir.DictAttr
	for i, types := range lists {
		dicts = append(dicts, slices.Repeat([]*mlir.DictAttr{dict(old, i)}, len(types))...)
	}
	fresh.SetAttr(prop, old.Context().DictsAttr(dicts))
}
