package memreftollvm

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
)

// A buffer is the layout of a contiguous memref.
type buffer struct {
	t              *mlir.MemRefType
	sizes, strides []*mlir.Value
	count          *mlir.Value
}

// buffer builds the layout of v from its dynamic sizes. It declines and reports false if v has a layout of its own.
func (l lowering) buffer(v *mlir.Value, dynamic []*mlir.Value) (buffer, bool) {
	t := shaped.MemRefOf(v)
	if !t.IdentityLayout() {
		l.Decline("the memref has a layout")
		return buffer{}, false
	}
	if !l.fitsMemory(t) {
		l.Decline("index is too narrow for the number of bytes in the memref")
		return buffer{}, false
	}
	b := buffer{t: t, strides: make([]*mlir.Value, t.Rank())}
	for _, size := range t.Shape() {
		if size == mlir.Dynamic {
			b.sizes, dynamic = append(b.sizes, dynamic[0]), dynamic[1:]
		} else {
			b.sizes = append(b.sizes, l.index(size))
		}
	}
	b.count = l.index(1)
	known := int64(1)
	for i, size := range slices.Backward(t.Shape()) {
		b.strides[i] = b.count
		switch {
		case known == 1:
			b.count, known = b.sizes[i], size
		case known == mlir.Dynamic || size == mlir.Dynamic:
			b.count, known = llvm.Mul(l, b.count, b.sizes[i]), mlir.Dynamic
		default:
			known *= size
			b.count = l.index(known)
		}
	}
	return b, true
}

func (l lowering) fitsMemory(t *mlir.MemRefType) bool {
	elem, _ := l.types.Layout().Of(l.types.Stored(t.Elem()))
	size := big.NewInt(elem.Stride())
	for _, n := range t.Shape() {
		if n != mlir.Dynamic {
			size.Mul(size, big.NewInt(n))
		}
	}
	return size.BitLen() <= l.types.IndexWidth
}

// alignment returns the alignment that op asks for, or 0. Loads and stores count on that of the elements, so it is no less.
func (l lowering) alignment(op mlir.OpLike, t *mlir.MemRefType) int64 {
	wanted := mlir.IntValue(op.Op().Prop("alignment"))
	if wanted == 0 {
		return 0
	}
	_, row := tollvm.RowsOf(l.types.Stored(t.Elem()))
	layout, _ := l.types.Layout().Of(row)
	return max(wanted, layout.PreferredAlign)
}

// aligning is [lowering.alignment] as the option of an op.
func (l lowering) aligning(op mlir.OpLike, t *mlir.MemRefType) mlir.Option {
	if bytes := l.alignment(op, t); bytes != 0 {
		return llvm.Align(bytes)
	}
	return mlir.With("alignment", nil)
}

func (l lowering) describe(b buffer, allocated, aligned *mlir.Value) *mlir.Value {
	d := l.types.NewDescriptor(l, b.t)
	d.SetAllocated(l, allocated)
	d.SetAligned(l, aligned)
	d.SetOffset(l, l.index(0))
	for i, size := range b.sizes {
		d.SetSize(l, i, size)
	}
	for i, stride := range b.strides {
		d.SetStride(l, i, stride)
	}
	return d.Value
}

func (l lowering) roundUp(n, multiple *mlir.Value) *mlir.Value {
	bumped := llvm.Add(l, n, llvm.Sub(l, multiple, l.index(1)))
	return llvm.Sub(l, bumped, llvm.URem(l, bumped, multiple))
}

// A heap says which functions allocate and free.
type heap struct{ aligned, generic bool }

func (h heap) function(library, generic string) string {
	if h.generic {
		return "_mlir_memref_to_llvm_" + generic
	}
	return library
}

func (h heap) lowerAlloc(l lowering, op, in *memref.AllocOp) {
	b, ok := l.buffer(op.Result(), in.DynamicSizes())
	if !ok {
		return
	}
	elem, pointer := l.elem(op.Result()), l.types.Pointer(b.t)
	bytes := l.sizeOf(elem, b.count)
	wanted := l.alignment(op, b.t)
	if h.aligned || tollvm.NeedsAligning(op.Op()) && l.types.MeetsBarePointers(l.Rewriter) {
		memory := l.inSpace(pointer, h.allocAligned(l, b, bytes, wanted))
		l.Replace(op, l.describe(b, memory, memory))
		return
	}
	var alignment *mlir.Value
	if wanted != 0 {
		alignment = l.index(wanted)
	} else if tollvm.NeedsAligning(op.Op()) {
		alignment = l.sizeOf(elem, 1) // malloc suits scalars only.
	}
	if alignment != nil {
		bytes = llvm.Add(l, bytes, alignment)
	}
	allocated := l.inSpace(pointer, l.types.Call(l.Rewriter, h.function("malloc", "alloc"), llvm.Ptr(l.Context()), bytes))
	aligned := allocated
	if alignment != nil {
		aligned = l.alignUp(allocated, alignment)
	}
	l.Replace(op, l.describe(b, allocated, aligned))
}

func (l lowering) alignUp(pointer, alignment *mlir.Value) *mlir.Value {
	address := llvm.PtrToInt(l, l.types.Index(), pointer)
	if layout, _ := l.types.Layout().Of(pointer.Type()); layout.Bits > int64(l.types.IndexWidth) {
		// An index holds only the low bits of the address.
		return llvm.GEP(l, mlir.I8, pointer, llvm.Sub(l, l.roundUp(address, alignment), address))
	}
	return llvm.IntToPtr(l, pointer.Type(), l.roundUp(address, alignment))
}

// leastAlignment is what aligned_alloc is asked for when the op names none and its elements are small.
const leastAlignment = 16

// allocAligned rounds the size up to the alignment, as C requires.
func (h heap) allocAligned(l lowering, b buffer, bytes *mlir.Value, wanted int64) *mlir.Value {
	elem, _ := l.types.Layout().Of(l.types.Stored(b.t.Elem()))
	size := max(elem.Size(), 1)
	if wanted == 0 {
		wanted = max(leastAlignment, int64(1)<<bits.Len64(uint64(size-1)))
	}
	for _, n := range b.t.Shape() {
		if n != mlir.Dynamic {
			size *= n
		}
	}
	alignment := l.index(wanted)
	if size%wanted != 0 {
		bytes = l.roundUp(bytes, alignment)
	}
	return l.types.Call(l.Rewriter, h.function("aligned_alloc", "aligned_alloc"), llvm.Ptr(l.Context()), alignment, bytes)
}

func (h heap) lowerDealloc(l lowering, op, in *memref.DeallocOp) {
	allocated := l.pointer(op.Memref(), in.Memref(), tollvm.AllocatedField)
	l.types.Call(l.Rewriter, h.function("free", "free"), nil, l.inSpace(llvm.Ptr(l.Context()), allocated))
	l.Erase(op)
}

func lowerAlloca(l lowering, op, in *memref.AllocaOp) {
	if b, ok := l.buffer(op.Result(), in.DynamicSizes()); ok {
		memory := l.Create(llvm.AllocaDef, mlir.Parts{Results: []mlir.Type{l.types.Pointer(b.t)}, Operands: []*mlir.Value{b.count}},
			mlir.With("elem_type", l.elem(op.Result())), l.aligning(op, b.t)).Result(0)
		l.Replace(op, l.describe(b, memory, memory))
	}
}

func lowerAllocaScope(l lowering, op, _ *memref.AllocaScopeOp) {
	head, end := op.Op().Block(), op.Body().Last().Last()
	if !tollvm.CanSplit(l.Rewriter, op) {
		return
	}
	var results []*mlir.Value
	l.StandAt(end)
	for _, v := range end.Operands() {
		converted, _ := l.Values(v)
		results = append(results, converted...)
	}
	next := l.SplitBlock(mlir.Before(op))
	rest := next
	if len(results) > 0 {
		next = l.InsertBlock(head.Region(), rest, mlir.TypesOf(results)...)
		llvm.Br(l.At(mlir.AtEnd(next)), rest)
	}
	l.Point, l.Loc = mlir.AtEnd(head), op.Op().Loc()
	stack := llvm.StackSave(l, llvm.Ptr(l.Context()))
	llvm.Br(l, op.Body().Entry())
	l.InlineRegion(op.Body(), head.Region(), next)
	l.StandAt(end)
	llvm.StackRestore(l, stack)
	llvm.Br(l, next, results...)
	l.Erase(end)
	l.Replace(op, next.Args()...)
}
