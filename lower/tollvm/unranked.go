package tollvm

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// highestRank is the highest rank whose descriptor fits in room of a fixed size: what a loop uses again, or an element of a memref.
const highestRank = 64

// Stored returns the type that an element has in a memref's memory. An unranked memref is its rank and then its ranked
// descriptor, since nothing would own a descriptor that it only pointed to.
func (t *Types) Stored(elem mlir.Type) mlir.Type {
	if memref, ok := elem.(*mlir.MemRefType); ok && !memref.Ranked() && t.Of(elem) != nil {
		return llvm.NewStructType(t.ctx, t.Index(), t.largestDescriptor(memref))
	}
	return t.Of(elem)
}

func (t *Types) largestDescriptor(memref *mlir.MemRefType) mlir.Type {
	pointer, list := t.Pointer(memref), llvm.NewArrayType(t.ctx, highestRank, t.Index())
	return llvm.NewStructType(t.ctx, pointer, pointer, t.Index(), list, list)
}

// StoreUnranked builds the store of an unranked memref to an element that is as [Types.Stored] says.
func (t *Types) StoreUnranked(r *convert.Rewriter, memref *mlir.MemRefType, descriptor, element *mlir.Value) {
	size := t.RankedSize(r, memref, descriptor)
	t.checkRoom(r, memref, size)
	llvm.Store(r, llvm.ExtractValue(r, descriptor, RankField), element)
	llvm.Memcpy(r, llvm.GEP(r, t.Stored(memref), element, 0, 1), llvm.ExtractValue(r, descriptor, RankedField), size, false)
}

// LoadUnranked builds the load of what [Types.StoreUnranked] stored. The memref is a result of the op being converted.
func (t *Types) LoadUnranked(r *convert.Rewriter, memref, element *mlir.Value) *mlir.Value {
	unranked := memref.Type().(*mlir.MemRefType)
	// An element that was never written may be loaded, and has any rank.
	rank := llvm.Freeze(r, llvm.Load(r, t.Index(), element))
	rank = llvm.UMin(r, rank, t.ConstantIndex(r, highestRank))
	descriptor := llvm.InsertValue(r, llvm.Poison(r, t.Of(unranked)), rank, RankField)
	size := t.RankedSize(r, unranked, descriptor)
	room := t.RankedRoomOfSize(r, memref, size)
	llvm.Memcpy(r, room, llvm.GEP(r, t.Stored(unranked), element, 0, 1), size, false)
	return llvm.InsertValue(r, descriptor, room, RankedField)
}

// checkRoom builds a trap for a ranked descriptor of so many bytes, if its rank is above [highestRank].
// It calls a function because not every region can have branches.
func (t *Types) checkRoom(r *convert.Rewriter, memref *mlir.MemRefType, size *mlir.Value) {
	const name = "__check_rank_of_unranked_memref"
	if _, defined := t.lookUp(r, name); !defined {
		t.add(r, name, func(b *mlir.Builder) mlir.OpLike {
			fn := llvm.Func(b, name, llvm.NewFuncType(t.ctx, nil, []mlir.Type{mlir.I1}, false), llvm.LinkagePrivate)
			entry, fits, fails := r.AddBlock(fn.Body(), mlir.I1), r.AddBlock(fn.Body()), r.AddBlock(fn.Body())
			llvm.CondBr(r.At(mlir.AtEnd(entry)), entry.Arg(0), llvm.To(fits), llvm.To(fails))
			llvm.Return(r.At(mlir.AtEnd(fits)))
			llvm.Trap(r.At(mlir.AtEnd(fails)))
			llvm.Unreachable(r.At(mlir.AtEnd(fails)))
			return fn
		})
	}
	room, _ := t.layout.Of(t.largestDescriptor(memref))
	t.Call(r, name, nil, llvm.ICmp(r, size, t.ConstantIndex(r, room.Size()), llvm.IntULE))
}

// RankedSize builds the number of bytes in the descriptor that an unranked memref's own points to.
func (t *Types) RankedSize(b mlir.Creator, memref *mlir.MemRefType, descriptor *mlir.Value) *mlir.Value {
	pointer, _ := t.layout.Of(t.Pointer(memref))
	one, two, indexSize := t.ConstantIndex(b, 1), t.ConstantIndex(b, 2), t.ConstantIndex(b, int64(t.IndexWidth+7)/8)
	pointers := llvm.Mul(b, two, t.ConstantIndex(b, pointer.Size()))
	numbers := llvm.Add(b, llvm.Mul(b, two, llvm.ExtractValue(b, descriptor, RankField)), one)
	size := llvm.Add(b, pointers, llvm.Mul(b, numbers, indexSize))
	if int64(t.IndexWidth) < pointer.Bits { // The struct is padded to the alignment of its pointers.
		size = llvm.And(b, llvm.Add(b, size, t.ConstantIndex(b, pointer.Size()-1)), t.ConstantIndex(b, -pointer.Size()))
	}
	return size
}

// CopyUnranked builds an unranked memref whose ranked descriptor is a copy, in the room that allocate gives for a size in bytes.
// With free, it gives the old one back to the heap.
func (t *Types) CopyUnranked(r *convert.Rewriter, memref *mlir.MemRefType, descriptor *mlir.Value,
	allocate func(size *mlir.Value) *mlir.Value, free bool,
) *mlir.Value {
	size := t.RankedSize(r, memref, descriptor)
	room := allocate(size)
	source := llvm.ExtractValue(r, descriptor, RankedField)
	llvm.Memcpy(r, room, source, size, false)
	if free {
		t.Call(r, "free", nil, source)
	}
	copied := llvm.Poison(r, descriptor.Type())
	copied = llvm.InsertValue(r, copied, llvm.ExtractValue(r, descriptor, RankField), RankField)
	return llvm.InsertValue(r, copied, room, RankedField)
}

// UnrankedOnHeap builds an unranked memref that stays valid when the function returns.
func (t *Types) UnrankedOnHeap(r *convert.Rewriter, memref *mlir.MemRefType, descriptor *mlir.Value) *mlir.Value {
	malloc := func(size *mlir.Value) *mlir.Value { return t.Call(r, "malloc", llvm.Ptr(t.ctx), size) }
	return t.CopyUnranked(r, memref, descriptor, malloc, false)
}
