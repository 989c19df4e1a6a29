package deriv

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// stopName is the function that prints a message and aborts.
const stopName = "__autodiff_stop"

// hosted reports whether derivatives may call the C library, which a GPU does not have.
func (t *target) hosted() bool {
	triple := t.triple()
	return !strings.HasPrefix(triple, "amdgcn") && !strings.HasPrefix(triple, "nvptx") && t.symbols.Op().Name() != "gpu.module"
}

func (t *target) StopIf(b *mlir.Builder, condition *mlir.Value, message string) {
	llvm.Call(b, t.helper(stopName+"_if_"+digest(message), []mlir.Type{mlir.I1}, nil, func(b *mlir.Builder, args []*mlir.Value) {
		stop, rest := b.AddBlock(b.Point.Block.Region()), b.AddBlock(b.Point.Block.Region())
		llvm.CondBr(b, args[0], llvm.To(stop), llvm.To(rest))
		t.stop(b.At(mlir.AtEnd(stop)), message)
		llvm.Return(b.At(mlir.AtEnd(rest)))
	}), []*mlir.Value{condition})
}

// IsOwnShadow leaves out the first page, where null lies, and the pointers of Rust's empty vectors.
func (t *target) IsOwnShadow(b *mlir.Builder, pointer, shadow *mlir.Value) *mlir.Value {
	const firstPage = 4096
	if pointer.Type() != t.ptr {
		return nil
	}
	return llvm.And(b, same(b, pointer, shadow), llvm.ICmp(b, addressOf(b, pointer), i64(b, firstPage), llvm.IntUGT))
}

// stop ends a block, and the program, with a message on standard error.
func (t *target) stop(b *mlir.Builder, message string) {
	const standardError = 2
	if t.hosted() {
		text, name := message+"\n", stopName+"_text_"+digest(message)
		if t.symbols.Lookup(name) == nil {
			bytes := llvm.NewArrayType(t.ctx, int64(len(text)), mlir.I8)
			t.symbols.Insert(llvm.Global(mlir.NewBuilder(t.ctx), name, bytes, llvm.LinkagePrivate,
				llvm.Initial(t.ctx.StringAttr(text)), mlir.With("constant", mlir.UnitValue)))
		}
		t.callNamed(b, "write", mlir.I64, llvm.ConstantInt(b, mlir.I32, standardError), llvm.AddressOf(b, t.ptr, name), i64(b, int64(len(text))))
		t.callNamed(b, "abort", nil)
	} else {
		llvm.Trap(b)
	}
	llvm.Unreachable(b)
}
