package memreftollvm

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
)

// stored is the ranked descriptor in memory that an unranked one points to.
type stored struct {
	lowering
	at *mlir.Value
	// pointer is the type of its first two fields.
	pointer mlir.Type
}

func (l lowering) stored(t *mlir.MemRefType, unranked *mlir.Value) stored {
	return stored{l, llvm.ExtractValue(l, unranked, tollvm.RankedField), l.types.Pointer(t)}
}

// field builds the address of one of the two pointers, or of the offset.
func (s stored) field(i int64) *mlir.Value {
	if i == 0 {
		return s.at
	}
	return llvm.GEP(s, s.pointer, s.at, i)
}

func (s stored) load(i int64) *mlir.Value { return llvm.Load(s, s.pointer, s.field(i)) }

// structField builds the address of a field of the descriptor's start, which has so many indices.
func (s stored) structField(indices int) *mlir.Value {
	fields := []mlir.Type{s.pointer, s.pointer, s.types.Index(), s.types.Index()}[:2+indices]
	return llvm.GEP(s, llvm.NewStructType(s.Context(), fields...), s.at, 0, len(fields)-1)
}

// newUnranked builds the descriptor of an unranked memref that points to room on the stack, and the size of that room.
func (l lowering) newUnranked(memref, rank *mlir.Value) (descriptor *mlir.Value, room stored, size *mlir.Value) {
	t := shaped.MemRefOf(memref)
	descriptor = llvm.InsertValue(l, llvm.Poison(l, l.types.Of(t)), rank, tollvm.RankField)
	size = l.types.RankedSize(l, t, descriptor)
	room = stored{l, l.types.RankedRoomOfSize(l.Rewriter, memref, size), l.types.Pointer(t)}
	return llvm.InsertValue(l, descriptor, room.at, tollvm.RankedField), room, size
}

// pointers builds the allocated and aligned pointers of any memref, given what it became.
func (l lowering) pointers(memref, descriptor *mlir.Value) (allocated, aligned *mlir.Value) {
	if t := shaped.MemRefOf(memref); !t.Ranked() {
		s := l.stored(t, descriptor)
		return s.load(tollvm.AllocatedField), s.load(tollvm.AlignedField)
	}
	d := tollvm.Descriptor{Value: descriptor}
	return d.Allocated(l), d.Aligned(l)
}

// pointer builds one of those two.
func (l lowering) pointer(memref, descriptor *mlir.Value, field int64) *mlir.Value {
	if t := shaped.MemRefOf(memref); !t.Ranked() {
		return l.stored(t, descriptor).load(field)
	}
	return llvm.ExtractValue(l, descriptor, field)
}
