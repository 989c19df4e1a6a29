package tollvm

import (
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// An llvm.alloca takes more stack each time that it runs. So a lowering allocates at the start of the function, and uses that room again.

// StackBuilder returns the builder for an allocation that only the op being converted uses, at a point that no loop repeats.
func StackBuilder(r *convert.Rewriter) mlir.Creator { return stackBuilder(r, nil) }

// stackBuilder stands in the first block of the innermost allocation scope around the op and the values. It returns r if that is there.
func stackBuilder(r *convert.Rewriter, values []*mlir.Value) mlir.Creator {
	region := r.Point.Block.Region()
	for ; region.Parent().Parent() != nil && !region.Parent().Has(mlir.IsolatedFromAbove); region = region.Parent().ParentRegion() {
		scope := region.Parent()
		outlives := func(v *mlir.Value) bool { return !scope.Contains(v.Block().Parent()) }
		if scope.MightHave(mlir.AllocationScope) && !slices.ContainsFunc(values, outlives) {
			break
		}
	}
	if region.Entry() == r.Point.Block {
		return r
	}
	return r.At(mlir.AtStart(region.Entry()))
}

// RankedRoom builds room for the ranked descriptor, of the given type, that an unranked memref will point to.
// The memref is a result of the op being converted.
func (t *Types) RankedRoom(r *convert.Rewriter, memref *mlir.Value, ranked mlir.Type) *mlir.Value {
	holders := t.holders(memref)
	b := stackBuilder(r, holders)
	return unusedRoom(r, holders, func() *mlir.Value { return llvm.Alloca(b, ranked, t.ConstantIndex(b, 1)) })
}

// RankedRoomOfSize is [Types.RankedRoom] for a rank that is known only at run time, and so is the size in bytes.
func (t *Types) RankedRoomOfSize(r *convert.Rewriter, memref, size *mlir.Value) *mlir.Value {
	unranked := memref.Type().(*mlir.MemRefType)
	pointer, _ := t.layout.Of(t.Pointer(unranked))
	index := int64(t.IndexWidth+7) / 8
	aligned := llvm.Align(max(pointer.Align, int64(1)<<bits.Len64(uint64(index-1))))
	holders := t.holders(memref)
	b := stackBuilder(r, holders)
	if b == r {
		return llvm.Alloca(r, mlir.I8, size, aligned)
	}
	t.checkRoom(r, unranked, size)
	return unusedRoom(r, holders, func() *mlir.Value {
		return llvm.Alloca(b, t.largestDescriptor(unranked), t.ConstantIndex(b, 1), aligned)
	})
}

// unusedRoom builds a pointer to room that holds no descriptor from an earlier round of a loop that is still in use. Only
// the block arguments in sight can have such a descriptor, so one of that many pieces and one more is always free.
func unusedRoom(r *convert.Rewriter, holders []*mlir.Value, allocate func() *mlir.Value) *mlir.Value {
	var taken []*mlir.Value
	var dominators dominance.Info
	for _, v := range holders {
		if v.IsArg() && dominators.ValueDominates(v, holders[0].Op()) {
			converted, _ := r.Values(v)
			taken = append(taken, llvm.Freeze(r, llvm.ExtractValue(r, converted[0], RankedField)))
		}
	}
	room := allocate()
	for range taken {
		other := allocate()
		free := llvm.ICmp(r, other, taken[0], llvm.IntNE)
		for _, pointer := range taken[1:] {
			free = llvm.And(r, free, llvm.ICmp(r, other, pointer, llvm.IntNE))
		}
		room = llvm.Select(r, free, other, room)
	}
	return room
}

// holders returns an unranked memref, and then the values that it may be passed on to, converted or not.
func (t *Types) holders(memref *mlir.Value) []*mlir.Value {
	all, seen := []*mlir.Value{memref}, map[*mlir.Value]bool{memref: true}
	add := func(values []*mlir.Value) {
		for _, v := range values {
			if !seen[v] && t.Of(v.Type()) == t.Of(memref.Type()) {
				all, seen[v] = append(all, v), true
			}
		}
	}
	for i := 0; i < len(all); i++ {
		for use := range all[i].Uses() {
			user := use.User()
			for _, block := range user.Successors() {
				add(block.Args())
			}
			if user.Has(mlir.Terminator) && len(user.Successors()) == 0 && !user.Parent().Has(mlir.IsolatedFromAbove) {
				user = user.Parent()
			}
			add(user.Results())
			for _, region := range user.Regions() {
				add(region.Args())
			}
		}
	}
	return all
}
