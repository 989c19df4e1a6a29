package functollvm

import (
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
	} else if t := r.Type(fn); t != nil {
		address := llvm.AddressOf(r, t, op.Value())
		address.Op().SetAttrs(op.Op().Attrs())
		r.Replace(op, address)
	}
})

var lowerCall = convert.On("func-call-to-llvm", func(r *convert.Rewriter, op, in *funcs.CallOp) {
	bare := tollvm.TypesOf(r).UsesBarePointers(r, op.Callee())
	replaceCall(r, op, in, bare, func(t *llvm.FuncType, args []*mlir.Value) *llvm.CallOp {
		return llvm.CallSymbol(r, t, op.Callee(), args, mlir.With("no_inline", mlir.UnitIf(op.NoInline())))
	})
})

var lowerCallIndirect = convert.On("func-call-indirect-to-llvm", func(r *convert.Rewriter, op, in *funcs.CallIndirectOp) {
	replaceCall(r, op, in, tollvm.TypesOf(r).BarePointers, func(t *llvm.FuncType, args []*mlir.Value) *llvm.CallOp {
		return llvm.CallIndirect(r, t, in.Callee(), args)
	})
})

func replaceCall(r *convert.Rewriter, op, in mlir.Call, bare bool, build func(*llvm.FuncType, []*mlir.Value) *llvm.CallOp) {
	types := tollvm.TypesOf(r)
	argTypes, resultTypes := mlir.TypesOf(op.CallArgs()), mlir.TypesOf(op.Op().Results())
	signature, ok := types.Signature(argTypes, resultTypes, bare)
	if !ok {
		r.Decline("an argument or result cannot be passed in the LLVM dialect")
		return
	}
	call := build(signature.FuncType(r.Context(), false), types.Args(r, argTypes, in.CallArgs(), bare)).Op()
	for _, attr := range op.Op().Attrs().Entries() {
		call.SetAttr(attr.Name, attr.Value)
	}
	results := make([]*mlir.Value, len(resultTypes))
	for i := range results {
		if results[i] = call.Result(0); len(results) > 1 {
			results[i] = llvm.ExtractValue(r, call.Result(0), int64(i))
		}
	}
	for i, t := range resultTypes {
		switch memref, ok := t.(*mlir.MemRefType); {
		case ok && bare:
			results[i] = types.StaticDescriptor(r, memref, results[i], results[i]).Value
		case ok && !memref.Ranked():
			results[i] = copyUnranked(r, memref, results[i], toStack)
		}
	}
	r.Replace(op, results...)
}

// An unranked memref points to a descriptor on the stack. To return one, the callee
// copies that to the heap, and the caller copies it to its own stack and frees it.
type destination bool

const (
	toHeap  destination = true
	toStack destination = false
)

func copyUnranked(r *convert.Rewriter, memref *mlir.MemRefType, descriptor *mlir.Value, to destination) *mlir.Value {
	types := tollvm.TypesOf(r)
	size := types.RankedSize(r, memref, descriptor)
	var memory *mlir.Value
	if to == toHeap {
		memory = types.Call(r, "malloc", llvm.Ptr(r.Context()), size)
	} else {
		memory = llvm.Alloca(r, mlir.I8, size)
	}
	source := llvm.ExtractValue(r, descriptor, tollvm.RankedField)
	llvm.Memcpy(r, memory, source, size, false)
	if to == toStack {
		types.Call(r, "free", nil, source)
	}
	copied := llvm.Poison(r, descriptor.Type())
	copied = llvm.InsertValue(r, copied, llvm.ExtractValue(r, descriptor, tollvm.RankField), tollvm.RankField)
	return llvm.InsertValue(r, copied, memory, tollvm.RankedField)
}
