package functollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

var lowerConstant = convert.On("func-constant-to-llvm", func(r *convert.Rewriter, op, _ *funcs.ConstantOp) {
	types := tollvm.TypesOf(r)
	fn, _ := op.F().Type().(*mlir.FunctionType)
	if fn == nil {
		return
	}
	if _, ok := types.Signature(fn.Inputs(), fn.Results(), types.UsesBarePointers(r, op.Value())); !ok {
		r.Decline("its function stays, since a type of its signature cannot be passed in the LLVM dialect")
	} else if types.UsesBarePointers(r, op.Value()) != types.BarePointers && passesMemRefs(fn) {
		r.Decline("its function takes bare pointers, and an indirect call would pass descriptors")
	} else if t := r.Type(fn); t != nil {
		address := llvm.AddressOf(r, t, op.Value())
		address.Op().SetAttrs(op.Op().Attrs())
		r.Replace(op, address)
	}
})

func passesMemRefs(fn *mlir.FunctionType) bool {
	return slices.ContainsFunc(slices.Concat(fn.Inputs(), fn.Results()), mlir.AnyMemRef.Accepts)
}

var lowerCall = convert.On("func-call-to-llvm", func(r *convert.Rewriter, op, in *funcs.CallOp) {
	bare := tollvm.TypesOf(r).UsesBarePointers(r, op.Callee())
	replaceCall(r, op, in, bare, func(result mlir.Type, args []*mlir.Value) *llvm.CallOp {
		return tollvm.TypesOf(r).CallNamed(r, op.Callee(), result, args, mlir.With("no_inline", mlir.UnitIf(op.NoInline())))
	})
})

var lowerCallIndirect = convert.On("func-call-indirect-to-llvm", func(r *convert.Rewriter, op, in *funcs.CallIndirectOp) {
	replaceCall(r, op, in, tollvm.TypesOf(r).BarePointers, func(result mlir.Type, args []*mlir.Value) *llvm.CallOp {
		return llvm.CallIndirect(r, llvm.NewFuncType(r.Context(), result, mlir.TypesOf(args), false), in.Callee(), args)
	})
})

func replaceCall(r *convert.Rewriter, op, in mlir.Call, bare bool, build func(result mlir.Type, args []*mlir.Value) *llvm.CallOp) {
	types := tollvm.TypesOf(r)
	argTypes, resultTypes := mlir.TypesOf(op.CallArgs()), mlir.TypesOf(op.Op().Results())
	signature, ok := types.Signature(argTypes, resultTypes, bare)
	if !ok {
		r.Decline("an argument or result cannot be passed in the LLVM dialect")
		return
	}
	call := build(signature.Result, types.Args(r, argTypes, in.CallArgs(), bare)).Op()
	if op.Op().Prop(mlir.ArgAttrsProp) != nil {
		call.SetAttr(mlir.ArgAttrsProp, argAttrs(types, op, signature.Args))
	}
	if len(resultTypes) == 1 {
		call.SetAttr(mlir.ResultAttrsProp, op.Op().Prop(mlir.ResultAttrsProp))
	}
	for _, attr := range op.Op().Attrs().Entries() {
		call.SetAttr(attr.Name, attr.Value)
	}
	results := make([]*mlir.Value, len(resultTypes))
	for i := range results {
		results[i] = call.Result(0)
		if len(results) > 1 {
			results[i] = llvm.ExtractValue(r, call.Result(0), int64(i))
		}
	}
	for i, t := range resultTypes {
		switch memref, ok := t.(*mlir.MemRefType); {
		case ok && bare:
			results[i] = types.StaticDescriptor(r, memref, results[i], results[i]).Value
		case ok && !memref.Ranked():
			// The callee has put the ranked descriptor on the heap.
			onStack := func(size *mlir.Value) *mlir.Value { return types.RankedRoomOfSize(r, op.Op().Result(i), size) }
			results[i] = types.CopyUnranked(r, memref, results[i], onStack, true)
		}
	}
	r.Replace(op, results...)
}
