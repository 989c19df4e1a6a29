package stablehlotolinalg

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// isPacked reports whether t is a tuple or a token, which counts as an empty one.
func isPacked(t mlir.Type) bool {
	_, isTuple := t.(*mlir.TupleType)
	return isTuple || stablehlo.TokenDef.Accepts(t)
}

// leaves returns types with the contents of each tuple in its place.
func leaves(types ...mlir.Type) (flat []mlir.Type) {
	for _, t := range types {
		if tuple, ok := t.(*mlir.TupleType); ok {
			flat = append(flat, leaves(tuple.Elems()...)...)
		} else if !isPacked(t) {
			flat = append(flat, t)
		}
	}
	return flat
}

func unpack(r *rewrite.Rewriter, values ...*mlir.Value) (flat []*mlir.Value) {
	for _, v := range values {
		if tuple, ok := v.Type().(*mlir.TupleType); ok {
			for i := range tuple.Elems() {
				flat = append(flat, unpack(r, stablehlo.GetTupleElement(r, v, int64(i)))...)
			}
		} else if !isPacked(v.Type()) {
			flat = append(flat, v)
		}
	}
	return flat
}

// pack makes values of some types from the first of the leaves, and returns the others too.
func pack(r *rewrite.Rewriter, types []mlir.Type, flat []*mlir.Value) (values, rest []*mlir.Value) {
	for _, t := range types {
		switch tuple, ok := t.(*mlir.TupleType); {
		case ok:
			var elems []*mlir.Value
			elems, flat = pack(r, tuple.Elems(), flat)
			values = append(values, stablehlo.Tuple(r, elems))
		case isPacked(t):
			values = append(values, stablehlo.CreateToken(r))
		default:
			values, flat = append(values, flat[0]), flat[1:]
		}
	}
	return values, flat
}

func hasPacked(values []*mlir.Value) bool {
	return slices.ContainsFunc(values, func(v *mlir.Value) bool { return isPacked(v.Type()) })
}

// isControlFlow reports whether an op passes values on within a function.
func isControlFlow(op *mlir.Op) bool {
	switch op.Def() {
	case stablehlo.ReturnDef:
		return isControlFlow(op.Parent())
	case stablehlo.WhileDef, stablehlo.IfDef, stablehlo.CaseDef, stablehlo.OptimizationBarrierDef:
		return true
	}
	return false
}

// passesValuesOn reports whether an op does so within a function or between two.
func passesValuesOn(op *mlir.Op) bool {
	return isControlFlow(op) ||
		slices.Contains([]*mlir.OpDef{funcs.FuncDef, funcs.CallDef, funcs.ReturnDef, stablehlo.ReturnDef, stablehlo.CompositeDef}, op.Def())
}

// flattenWithin takes the tuples out of the control flow of the function that an op is in, and leaves its type as it is.
func flattenWithin(r *rewrite.Rewriter, op *mlir.Op) {
	for !mlir.Is[mlir.Function](op) {
		op = op.Parent()
	}
	flatten(r, op, isControlFlow)
	for _, element := range slices.Collect(mlir.All[*stablehlo.GetTupleElementOp](op)) {
		r.Fold(element.Op())
	}
}

// flatten lets the chosen ops in root pass the contents of tuples in their place, and no tokens.
func flatten(r *rewrite.Rewriter, root *mlir.Op, chosen func(*mlir.Op) bool) {
	for _, op := range slices.Collect(root.Walk()) {
		if !chosen(op) {
			continue
		}
		if fn, ok := mlir.As[*funcs.FuncOp](op); ok {
			flattenSignature(r, fn)
		}
		r.StandAt(op)
		for _, region := range op.Regions() {
			if hasPacked(region.Args()) {
				flattenArgs(r, region.Entry())
			}
		}
		if hasPacked(op.Operands()) || hasPacked(op.Results()) {
			r.StandAt(op)
			operands, results := mlir.TypesOf(op.Operands()), mlir.TypesOf(op.Results())
			flat := r.Build(op.Info(), &mlir.Parts{
				Operands: unpack(r, op.Operands()...), Results: leaves(results...),
				Props: op.Props(), Attrs: op.Attrs(), Regions: op.Regions(), Exact: true,
			})
			flattenAttrs(flat, operands, results)
			packed, _ := pack(r, results, flat.Results())
			r.Replace(op, packed...)
		}
	}
}

func flattenSignature(r *rewrite.Rewriter, fn *funcs.FuncOp) {
	params, results := fn.Signature()
	if slices.ContainsFunc(params, isPacked) || slices.ContainsFunc(results, isPacked) {
		r.Modify(fn, func() {
			flattenAttrs(fn.Op(), params, results)
			fn.SetFunctionType(r.Context().FunctionType(leaves(params...), leaves(results...)))
		})
	}
}

// flattenAttrs gives each leaf the attributes of the argument or result that it is in.
func flattenAttrs(op *mlir.Op, params, results []mlir.Type) {
	for prop, types := range map[string][]mlir.Type{mlir.ArgAttrsProp: params, mlir.ResultAttrsProp: results} {
		if op.Info().PropIndex(prop) < 0 || op.Prop(prop) == nil {
			continue
		}
		var dicts []*mlir.DictAttr
		for i, dict := range mlir.ListValue(op.Prop(prop), mlir.Cast[*mlir.DictAttr]) {
			dicts = append(dicts, slices.Repeat([]*mlir.DictAttr{dict}, len(leaves(types[i])))...)
		}
		op.SetProp(prop, op.Context().DictsAttr(dicts))
	}
}

func flattenArgs(r *rewrite.Rewriter, block *mlir.Block) {
	old := slices.Clone(block.Args())
	for _, arg := range old {
		for _, t := range leaves(arg.Type()) {
			r.AddArg(block, t, arg.Loc())
		}
	}
	r.Point = mlir.AtStart(block)
	packed, _ := pack(r, mlir.TypesOf(old), block.Args()[len(old):])
	r.ReplaceUsesOfEach(old, packed)
	r.EraseArgs(block, func(arg *mlir.Value) bool { return slices.Contains(old, arg) })
}

// removePlumbing erases the tuples and tokens that flatten has left unneeded, and fails if others remain.
func removePlumbing(r *rewrite.Rewriter, root *mlir.Op) error {
	var ops []*mlir.Op
	for op := range root.Walk() {
		if isPlumbing(op.Def()) && op.Def() != stablehlo.ReturnDef {
			ops = append(ops, op)
		}
	}
	for _, op := range ops {
		r.Fold(op)
	}
	for _, op := range slices.Backward(ops) {
		if op.Erased() {
			continue
		}
		for user := range op.Result(0).Users() {
			return user.Errorf("uses %s, which only functions, calls and the ops of stablehlo may pass on", mlir.Brief(op.Result(0).Type()))
		}
		r.Erase(op)
	}
	return nil
}
