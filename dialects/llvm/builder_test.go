package llvm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// startFunc returns a builder in a new function of a new module.
func startFunc(inputs ...mlir.Type) (*mlir.Builder, *llvm.FuncOp) {
	b := mlir.NewBuilder(mlir.NewContext(llvm.Dialect))
	b = b.At(mlir.AtEnd(mlir.NewModule(b).Body()))
	ctx := b.Context()
	fn := llvm.Func(b, "f", llvm.NewFuncType(ctx, nil, append([]mlir.Type{llvm.Ptr(ctx)}, inputs...), true), llvm.CConvFast)
	return fn.Define(b), fn
}

func TestGEPIndices(t *testing.T) {
	b, fn := startFunc(mlir.I64)
	ctx, base, row := b.Context(), fn.Args()[0], fn.Args()[1]
	elem, one := llvm.NewStructType(ctx, mlir.I8, llvm.NewArrayType(ctx, 4, mlir.F32)), llvm.ConstantInt(b, mlir.I32, 1)

	gep, _ := mlir.As[*llvm.GEPOp](llvm.GEP(b, elem, base, row, one, one))
	assert.Equal(t, []int64{llvm.DynamicIndex, 1, llvm.DynamicIndex}, gep.RawConstantIndices())
	assert.Same(t, mlir.F32, gep.ResultElemType())

	far, _ := mlir.As[*llvm.GEPOp](llvm.GEP(b, elem, base, int64(1)<<40))
	assert.True(t, mlir.IsInt(far.DynamicIndices()[0], 1<<40))

	lanes := llvm.GEP(b, elem, base, llvm.ConstantInt(b, ctx.VectorType([]int64{2}, mlir.I32), 3))
	assert.Equal(t, "vector<2x!llvm.ptr>", lanes.Type().String())

	llvm.Return(b)
	require.NoError(t, verify.Op(fn))
	assert.Panics(t, func() { llvm.GEP(b, elem, base, "1") })
}

func TestCallBuilders(t *testing.T) {
	b, fn := startFunc()
	args, t0 := fn.Args(), fn.FunctionType()
	fn.SetPersonality("f")
	done, caught := b.AddBlock(fn.Body()), b.AddBlock(fn.Body())
	call := llvm.Call(b, fn, args, llvm.Tail, llvm.WithBundle("a", args[0]), llvm.WithBundle("b"))
	indirect := llvm.CallIndirect(b, t0, args[0], args)
	intrinsic := llvm.CallIntrinsic(b, nil, "llvm.donothing", nil, llvm.WithBundle("c", args[0]))
	invoke := llvm.Invoke(b, t0, args[0], args, llvm.To(done), llvm.To(caught))
	llvm.Return(b.At(mlir.AtEnd(done)))
	b = b.At(mlir.AtEnd(caught))
	llvm.Resume(b, llvm.Landingpad(b, mlir.I32, nil, mlir.With("cleanup", mlir.UnitValue)))

	require.NoError(t, verify.Op(fn.Op().Parent()))
	assert.Equal(t, `llvm.call fastcc tail @f(%arg0) vararg(!llvm.func<void (ptr, ...)>) ["a"(%arg0 : !llvm.ptr), "b"()] : (!llvm.ptr) -> ()`,
		call.Op().String())
	assert.Equal(t, []llvm.Bundle{{Tag: "c", Operands: args}}, llvm.BundlesOf(intrinsic))
	for _, site := range []mlir.Call{indirect, invoke} {
		assert.Same(t, args[0], site.CallTarget())
		assert.Equal(t, args, site.CallArgs())
	}
}

func TestFoldUsesTheWidthOfTheResult(t *testing.T) {
	b, _ := startFunc()
	narrow := llvm.Constant(b, mlir.I32, b.Context().IntAttr(mlir.Index, -2))
	or := llvm.Or(b, narrow, llvm.ConstantInt(b, mlir.I32, 1)).Op()
	assert.Same(t, b.Context().IntAttr(mlir.I32, -1), mlir.Fold(or, []mlir.Attribute{mlir.ConstantOf(narrow), mlir.ConstantOf(or.Operand(1))}))
}
