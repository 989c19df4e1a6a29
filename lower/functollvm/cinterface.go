package functollvm

import (
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// cInterfacePrefix starts the name of the function that cInterfaceAttr adds. That takes a pointer to
// the descriptor of each memref, and returns a struct through a pointer before its other arguments.
const cInterfacePrefix = "_mlir_ciface_"

// addCInterface makes the C interface call fn if that has a body, and otherwise fn call the C interface.
func addCInterface(r *convert.Rewriter, op *funcs.FuncOp, fn *llvm.FuncOp, signature tollvm.Signature) {
	types, ptr := tollvm.TypesOf(r), llvm.Ptr(r.Context())
	original, result := op.FunctionType().Inputs(), signature.Result
	var params []mlir.Type
	if _, ok := result.(*llvm.StructType); ok {
		params, result = append(params, ptr), nil
	}
	extra := make([]*mlir.DictAttr, len(params))
	for i, t := range original {
		if mlir.AnyMemRef.Accepts(t) {
			params = append(params, ptr)
		} else {
			params = append(params, signature.Args[i]...)
		}
	}
	wrapper := newFunc(r, op, cInterfacePrefix+op.SymName(), llvm.NewFuncType(r.Context(), result, params, false))
	wrapper.Op().SetAttr(mlir.ArgAttrsProp, argAttrs(types, op, make([][]mlir.Type, len(original)), extra...))
	if result != nil {
		wrapper.Op().SetAttr(mlir.ResultAttrsProp, op.Op().Prop(mlir.ResultAttrsProp))
	}
	if fn.Body().Empty() {
		fn.SetLinkage(llvm.LinkagePrivate)
		callC(types, enter(r, fn), original, signature, wrapper)
	} else {
		callFromC(types, enter(r, wrapper), original, fn)
	}
}

func enter(r *convert.Rewriter, fn *llvm.FuncOp) *mlir.Builder {
	return r.At(mlir.AtEnd(r.AddBlock(fn.Body(), fn.FunctionType().Inputs()...)))
}

func callFromC(types *tollvm.Types, b *mlir.Builder, original []mlir.Type, fn *llvm.FuncOp) {
	params := b.Point.Block.Args()
	out, params := mlir.First(params[:len(params)-len(original)]), params[len(params)-len(original):]
	var args []*mlir.Value
	for i, v := range params {
		if memref, ok := original[i].(*mlir.MemRefType); ok {
			args = append(args, types.Unpack(b, memref, llvm.Load(b, types.Of(memref), v))...)
		} else {
			args = append(args, v)
		}
	}
	results := llvm.Call(b, fn, args).Op().Results()
	if out != nil {
		llvm.Store(b, results[0], out)
		results = nil
	}
	llvm.Return(b, results...)
}

func callC(types *tollvm.Types, b *mlir.Builder, original []mlir.Type, signature tollvm.Signature, wrapper *llvm.FuncOp) {
	slot := func(t mlir.Type) *mlir.Value { return llvm.Alloca(b, t, types.ConstantIndex(b, 1)) }
	var out *mlir.Value
	if _, ok := signature.Result.(*llvm.StructType); ok {
		out = slot(signature.Result)
	}
	args, params := mlir.Maybe(out), b.Point.Block.Args()
	for i, t := range original {
		arg, n := params[0], len(signature.Args[i])
		if memref, ok := t.(*mlir.MemRefType); ok {
			descriptor := types.Pack(b, memref, params[:n])
			arg = slot(descriptor.Type())
			llvm.Store(b, descriptor, arg)
		}
		args, params = append(args, arg), params[n:]
	}
	results := llvm.Call(b, wrapper, args).Op().Results()
	if out != nil {
		results = []*mlir.Value{llvm.Load(b, signature.Result, out)}
	}
	llvm.Return(b, results...)
}
