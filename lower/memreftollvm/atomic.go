package memreftollvm

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
)

var atomicKinds = map[arith.RMWKind]llvm.RMWKind{
	arith.RMWAssign: llvm.RMWXchg, arith.RMWAddI: llvm.RMWAdd, arith.RMWAddF: llvm.RMWFAdd,
	arith.RMWAndI: llvm.RMWAnd, arith.RMWOrI: llvm.RMWOr, arith.RMWXOrI: llvm.RMWXor,
	arith.RMWMaxS: llvm.RMWMax, arith.RMWMaxU: llvm.RMWUMax, arith.RMWMaxNumF: llvm.RMWFMax, arith.RMWMaximumF: llvm.RMWFMaximum,
	arith.RMWMinS: llvm.RMWMin, arith.RMWMinU: llvm.RMWUMin, arith.RMWMinNumF: llvm.RMWFMin, arith.RMWMinimumF: llvm.RMWFMinimum,
}

// canUpdate reports whether LLVM can update an element of the memref atomically, and declines if not.
func (l lowering) canUpdate(buffer *mlir.Value) bool {
	if width := mlir.BitWidth(l.elem(buffer)); width < 8 || width&(width-1) != 0 {
		l.Decline("LLVM has atomic updates only of numbers whose size in bytes is a power of two")
		return false
	}
	return true
}

func lowerAtomicRMW(l lowering, op, in *memref.AtomicRMWOp) {
	if !l.canUpdate(op.Memref()) || op.Kind() != arith.RMWAssign && !tollvm.KeepsFloats(l.Rewriter, op) {
		return
	}
	if kind, ok := atomicKinds[op.Kind()]; ok {
		address := l.types.Element(l, shaped.MemRefOf(op.Memref()), in.Memref(), in.Indices(), llvm.GEPMayWrap)
		l.Replace(op, llvm.AtomicRMW(l, address, in.Value(), kind, llvm.AcqRel))
		return
	}
	l.update(op, op.Memref(), in.Memref(), in.Indices(), func(old *mlir.Value) *mlir.Value {
		if op.Kind() == arith.RMWMulF {
			return llvm.FMul(l, old, in.Value())
		}
		return llvm.Mul(l, old, in.Value())
	})
}

func lowerGenericAtomicRMW(l lowering, op, in *memref.GenericAtomicRMWOp) {
	if !l.canUpdate(op.Memref()) {
		return
	}
	l.update(op, op.Memref(), in.Memref(), in.Indices(), func(old *mlir.Value) *mlir.Value {
		var copies mlir.Mapping
		body := op.Body().Entry()
		if want := body.Arg(0).Type(); want != old.Type() {
			old = mlir.UnrealizedCast(l, []mlir.Type{want}, old).Outputs()[0]
		}
		copies.Set(body.Arg(0), old)
		for inner := body.First(); inner != body.Last(); inner = inner.Next() {
			l.Clone(inner, &copies)
		}
		updated, _ := l.Values(copies.Value(body.Last().Operand(0)))
		return updated[0]
	})
}

// update replaces op with a loop that computes an element's new value until no other thread has changed the element meanwhile.
func (l lowering) update(op mlir.OpLike, buffer, descriptor *mlir.Value, indices []*mlir.Value, compute func(old *mlir.Value) *mlir.Value) {
	if !tollvm.CanSplit(l.Rewriter, op) {
		return
	}
	head, t := op.Op().Block(), l.elem(buffer)
	// LLVM compares and exchanges only integers.
	bits := l.Context().IntType(mlir.BitWidth(t))
	as := func(t mlir.Type, v *mlir.Value) *mlir.Value {
		if v.Type() == t {
			return v
		}
		return llvm.Bitcast(l, t, v)
	}
	rest := l.SplitBlock(mlir.Before(op))
	loop := l.InsertBlock(head.Region(), rest, t)
	l.Point = mlir.AtEnd(head)
	address := l.types.Element(l, shaped.MemRefOf(buffer), descriptor, indices, llvm.GEPMayWrap)
	llvm.Br(l, loop, llvm.Load(l, t, address))

	l.Point = mlir.AtEnd(loop)
	updated := compute(loop.Arg(0))
	pair := llvm.CmpXchg(l, address, as(bits, loop.Arg(0)), as(bits, updated), llvm.AcqRel, llvm.Monotonic)
	found := as(t, llvm.ExtractValue(l, pair, 0))
	llvm.CondBr(l, llvm.ExtractValue(l, pair, 1), llvm.To(rest), llvm.To(loop, found))
	l.Replace(op, found)
}
