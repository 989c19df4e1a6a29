package deriv

import (
	"github.com/gomlir/gomlir/dialects/internal/cabi"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// LocalTape is [NewTape] in the frame of the function that b is in, where an exception does not leak it.
func LocalTape(b *mlir.Builder, n int) *mlir.Value {
	tape := cabi.Temporary(b, llvm.NewArrayType(b.Context(), int64(n)*stackBytes, mlir.I8))
	clearBytes(b, tape, i64(b, int64(n)*stackBytes))
	return tape
}

// CopyTape gives one tape of n stacks those of another, whose elements they then share. It returns the first.
func CopyTape(b *mlir.Builder, to, from *mlir.Value, n int) *mlir.Value {
	llvm.Memcpy(b, to, from, i64(b, int64(n)*stackBytes), false)
	return to
}
