package memreftollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
)

// inside is what an access within bounds promises about its address.
const inside = llvm.InBounds | llvm.GEPNUW

func accessOptions(op *mlir.Op) []mlir.Option {
	return []mlir.Option{
		mlir.With("alignment", op.Prop("alignment")), mlir.With("nontemporal", mlir.UnitIf(mlir.BoolValue(op.Prop("nontemporal")))),
	}
}

func lowerLoad(l lowering, op, in *memref.LoadOp) {
	address := l.types.Element(l, shaped.MemRefOf(op.Memref()), in.Memref(), in.Indices(), inside)
	if result := op.Op().Result(0); isUnranked(result) {
		l.Replace(op, l.types.LoadUnranked(l.Rewriter, result, address))
		return
	}
	l.Replace(op, llvm.Load(l, l.elem(op.Memref()), address, accessOptions(op.Op())...))
}

func lowerStore(l lowering, op, in *memref.StoreOp) {
	address := l.types.Element(l, shaped.MemRefOf(op.Memref()), in.Memref(), in.Indices(), inside)
	if isUnranked(op.Value()) {
		l.types.StoreUnranked(l.Rewriter, shaped.MemRefOf(op.Value()), in.Value(), address)
		l.Erase(op)
		return
	}
	l.ReplaceWithOp(op, llvm.Store(l, in.Value(), address, accessOptions(op.Op())...))
}

func isUnranked(v *mlir.Value) bool {
	t, ok := v.Type().(*mlir.MemRefType)
	return ok && !t.Ranked()
}

func lowerPrefetch(l lowering, op, in *memref.PrefetchOp) {
	bit := map[bool]int64{true: 1}
	address := l.types.Element(l, shaped.MemRefOf(op.Memref()), in.Memref(), in.Indices(), llvm.GEPMayWrap)
	l.ReplaceWithOp(op, llvm.Prefetch(l, address, bit[op.IsWrite()], op.LocalityHint(), bit[op.IsDataCache()]))
}

func isContiguous(t *mlir.MemRefType) bool {
	if !t.Ranked() || t.IdentityLayout() {
		return t.Ranked()
	}
	strides, _, _ := t.Strides()
	want := int64(1)
	for i, size := range slices.Backward(t.Shape()) {
		if size == 0 || size == mlir.Dynamic && i > 0 || size != 1 && strides[i] != want {
			return false
		}
		want *= size
	}
	return true
}

func lowerCopy(l lowering, op, in *memref.CopyOp) {
	switch {
	case CopiesBytes(op):
		l.copyBytes(op, in)
	case l.types.IndexWidth == 64:
		l.copyElements(op, in)
	default:
		l.Decline("memrefCopy reads indices of 64 bits")
		return
	}
	l.Erase(op)
}

// CopiesBytes reports whether a copy becomes one memmove. Any other calls memrefCopy, from MLIR's runtime library.
func CopiesBytes(op *memref.CopyOp) bool {
	return isContiguous(shaped.MemRefOf(op.Source())) && isContiguous(shaped.MemRefOf(op.Target()))
}

func (l lowering) copyBytes(op, in *memref.CopyOp) {
	from, to := tollvm.Descriptor{Value: in.Source()}, tollvm.Descriptor{Value: in.Target()}
	elem, count := l.elem(op.Source()), l.index(1)
	for i := range shaped.MemRefOf(op.Source()).Rank() {
		count = llvm.Mul(l, count, from.Size(l, i))
	}
	bytes := llvm.Mul(l, count, l.sizeOf(elem, 1))
	source := llvm.GEP(l, elem, from.Aligned(l), from.Offset(l))
	target := llvm.GEP(l, elem, to.Aligned(l), to.Offset(l))
	if isBufferPointer(source) || isBufferPointer(target) {
		llvm.Memcpy(l, target, source, bytes, false)
	} else {
		llvm.Memmove(l, target, source, bytes, false)
	}
}

// isBufferPointer tells the fat pointers of AMD GPUs, for which LLVM has no memmove.
func isBufferPointer(p *mlir.Value) bool {
	const fatRawSpace = 7
	return p.Type().(*llvm.PtrType).AddressSpace() == fatRawSpace
}

func (l lowering) copyElements(op, in *memref.CopyOp) {
	ctx := l.Context()
	stack, descriptors := llvm.StackSave(l, llvm.Ptr(ctx)), slices.Clone(in.Op().Operands())
	for i, v := range op.Op().Operands() {
		if t := shaped.MemRefOf(v); t.Ranked() {
			rank := llvm.Constant(l, l.types.Index(), ctx.IntAttr(l.types.Index(), int64(t.Rank())))
			descriptors[i] = l.types.Pack(l, ctx.UnrankedMemRefType(t.Elem(), t.Space()), []*mlir.Value{rank, l.spill(descriptors[i], l.index(1))})
		}
	}
	one := l.index(1)
	from, to := l.spill(descriptors[0], one), l.spill(descriptors[1], one)
	l.types.Call(l.Rewriter, "memrefCopy", nil, l.sizeOf(l.elem(op.Source()), 1), from, to)
	llvm.StackRestore(l, stack)
}
