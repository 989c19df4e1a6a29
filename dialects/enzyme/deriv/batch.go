package deriv

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// answerBatch calls a copy of the function that works on whole tensors if there can be one, and otherwise the function in a loop.
func (a *answerer) answerBatch(r *rewrite.Rewriter, op *mlir.Op) error {
	fn, shape := a.callee(op), (*enzyme.BatchOp)(op).BatchShape()
	if a.Target(fn) == nil {
		return errors.New("refers to a kind of function that cannot be called from here")
	}
	params, results := signatureOf(fn)
	if a.isElementwise(fn) && len(shape) > 0 {
		args := slices.Clone(op.Operands())
		for i, v := range args {
			if v.Type() == params[i] {
				args[i] = broadcast(r.Builder, v, shape)
			}
		}
		r.ReplaceWithOp(op, funcs.Call(r, mlir.TypesOf(op.Results()), args, a.batched(fn, shape)))
		return nil
	}
	r.Replace(op, tabulate(r.Builder, shape, mlir.TypesOf(op.Results()), func(b *mlir.Builder, at []*mlir.Value) []*mlir.Value {
		args := slices.Clone(op.Operands())
		for i, v := range args {
			if v.Type() != params[i] {
				args[i] = asType(b, entryOf(b, v, at), params[i])
			}
		}
		return a.Target(fn).Call(b, fn, args, results)
	})...)
	return nil
}

// isElementwise reports whether fn is straight code without effects, each op of which may as well take larger tensors.
func (a *answerer) isElementwise(fn *mlir.Op) bool {
	if known, ok := a.elementwise[fn]; ok {
		return known
	}
	a.elementwise[fn] = false // without a branch, a function that calls itself never returns
	if fn == nil || fn.Def() != funcs.FuncDef || !fn.Region(0).HasOneBlock() {
		return false
	}
	for op := range fn.Region(0).Ops() {
		values := slices.Concat(op.Operands(), op.Results())
		switch {
		case slices.ContainsFunc(slices.Concat(values, fn.Region(0).Args()), func(v *mlir.Value) bool { return !isPlainNumbers(v.Type()) }):
			return false
		case op.Def() == funcs.ReturnDef || op.Def() == arith.ConstantDef:
		case op.Def() == funcs.CallDef:
			if !a.isElementwise(a.Symbols.Lookup((*funcs.CallOp)(op).Callee())) {
				return false
			}
		case !op.Has(mlir.Elementwise) || !mlir.IsEffectFree(op) || len(op.Regions()) > 0 || !takesTensors(op, values):
			return false
		}
	}
	a.elementwise[fn] = true
	return true
}

// isPlainNumbers reports whether t is a number, or a tensor of them with a static shape and no encoding.
func isPlainNumbers(t mlir.Type) bool {
	if tensor, ok := t.(*mlir.TensorType); ok {
		return tensor.Static() && tensor.Encoding() == nil && isPlainNumbers(tensor.Elem())
	}
	return mlir.AnyFloat.Accepts(t) || mlir.AnyInteger.Accepts(t) || t == mlir.Index
}

// takesTensors reports whether the values of an op have one shape, and its definition allows tensors for all of them.
func takesTensors(op *mlir.Op, values []*mlir.Value) bool {
	fields := slices.Concat(op.Def().Operands, op.Def().Results)
	if len(fields) != len(values) {
		return false
	}
	shapeOf := func(v *mlir.Value) []int64 { return widened(v, []int64{1}).Shape() }
	for i, v := range values {
		if !slices.Equal(shapeOf(v), shapeOf(values[0])) || fields[i].Is != nil && !fields[i].Is.Accepts(widened(v, []int64{1})) {
			return false
		}
	}
	return true
}

// widened returns the type of v with leading dimensions.
func widened(v *mlir.Value, leading []int64) *mlir.TensorType {
	if t, ok := v.Type().(*mlir.TensorType); ok {
		return v.Context().TensorType(slices.Concat(leading, t.Shape()), t.Elem(), nil)
	}
	return v.Context().TensorType(leading, v.Type(), nil)
}

func allWidened(values []*mlir.Value, leading []int64) (types []mlir.Type) {
	for _, v := range values {
		types = append(types, widened(v, leading))
	}
	return types
}

// batched returns the name of the copy of an elementwise function for a shape.
func (a *answerer) batched(fn *mlir.Op, shape []int64) string {
	key := derivativeKey{fn, fmt.Sprint(shape)}
	if name, ok := a.batches[key]; ok {
		return name
	}
	body, b := fn.Region(0).Entry(), mlir.NewBuilder(fn.Context())
	b.Loc = fn.Loc()
	params := allWidened(body.Args(), shape)
	signature := b.Context().FunctionType(params, allWidened(body.Last().Operands(), shape))
	made := funcs.Func(b, "batched_"+(*funcs.FuncOp)(fn).SymName(), signature).Op()
	mlir.SetVisibility(made, mlir.Private)
	a.batches[key] = a.Symbols.Insert(made)

	var copies mlir.Mapping
	b.Point = mlir.AtEnd(b.AddBlock(made.Region(0), params...))
	copies.SetAll(body.Args(), made.Region(0).Args())
	for op := range body.Ops() {
		b.Loc = op.Loc()
		if op.Def() == arith.ConstantDef {
			copies.Set(op.Result(0), repeatedConstant(b, op, shape))
			continue
		}
		twin := b.Clone(op, &copies)
		for _, v := range twin.Results() {
			v.SetType(widened(v, shape))
		}
		if call, ok := mlir.As[*funcs.CallOp](twin); ok {
			call.SetCallee(a.batched(a.Symbols.Lookup(call.Callee()), shape))
		}
	}
	return a.batches[key]
}

func repeatedConstant(b *mlir.Builder, op *mlir.Op, shape []int64) *mlir.Value {
	value := mlir.ConstantOf(op.Result(0))
	if dense, ok := value.(*mlir.DenseAttr); ok && dense.IsSplat() {
		value = dense.At(b.Context(), 0)
	} else if mlir.AnyTensor.Accepts(op.Result(0).Type()) {
		return broadcast(b, b.Clone(op, nil).Result(0), shape)
	}
	return arith.Constant(b, b.Context().DenseAttr(widened(op.Result(0), shape), value))
}
