package llvm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

func TestEffects(t *testing.T) {
	const anything, reads, nothing, pure = "writes any memory", "only reads", "has no effects", "may be hoisted"
	const toFloat = "%r = llvm.intr.experimental.constrained.sitofp %i "
	for _, test := range []struct{ text, want string }{
		{`%r = llvm.inline_asm "", "=r,r,~{flags}" %i : (i32) -> i32`, nothing},
		{`%r = llvm.inline_asm "", "={xmm0},{xmm1}" %i : (i32) -> i32`, nothing},
		{`%r = llvm.inline_asm {llvm.passthrough = [["memory", "0"]]} "", "=r,r" %p : (!llvm.ptr) -> i32`, nothing},
		{`%r = llvm.inline_asm "", "=r,r" %p : (!llvm.ptr) -> i32`, anything},
		{`%r = llvm.inline_asm "", "=r,*m" %p : (!llvm.ptr) -> i32`, anything},
		{`%r = llvm.inline_asm "", "=r,~{memory}" : () -> i32`, anything},
		{`%r = llvm.inline_asm {llvm.passthrough = ["convergent"]} "", "=r" : () -> i32`, anything},
		{`llvm.inline_asm "", "=*Q" %p : (!llvm.ptr) -> ()`, anything},
		{`"llvm.intr.memcpy"(%p, %p, %i) <{isVolatile = true}> : (!llvm.ptr, !llvm.ptr, i32) -> ()`, anything},
		{`%r = "llvm.intr.threadlocal.address"(%p) : (!llvm.ptr) -> !llvm.ptr`, anything},
		{toFloat + "tonearest strict : i32 to f32", anything},
		{toFloat + "dynamic ignore : i32 to f32", reads},
		{toFloat + "upward ignore : i32 to f32", nothing},
		{`%r = "llvm.intr.vp.sdiv"(%v, %v, %v, %i) : (vector<4xi1>, vector<4xi1>, vector<4xi1>, i32) -> vector<4xi1>`, nothing},
		{"%r = llvm.inttoptr %i dereferenceable<bytes = 4> : i32 to !llvm.ptr", nothing},
		{"%r = llvm.inttoptr %i : i32 to !llvm.ptr", pure},
	} {
		text, want := test.text, test.want
		module, err := asm.Parse(mlir.NewContext(llvm.Dialect), "in.mlir",
			`llvm.func @f(%i: i32, %p: !llvm.ptr, %v: vector<4xi1>) attributes {passthrough = ["presplitcoroutine"]} {`+
				text+"\nllvm.return }")
		require.NoError(t, err)
		op := module.Region(0).Entry().First().Region(0).Entry().First()
		got := pure
		switch {
		case !mlir.AllEffects(op, func(_ *mlir.Op, e mlir.Effect) bool { return e.Value != nil || e.Kind == mlir.Reads }):
			got = anything
		case !mlir.IsEffectFree(op):
			got = reads
		case !mlir.IsSpeculatable(op):
			got = nothing
		}
		assert.Equal(t, want, got, text)
	}
}
