package memreftollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
)

// inside is what an access within bounds promises about its address.
const inside = llvm.InBounds | llvm.GEPNUW

func accessOptions(op *mlir.Op) []mlir.Option {
	return []mlir.Option{mlir.With("alignment", op.Prop("alignment")), mlir.With("nontemporal", mlir.UnitIf(mlir.BoolValue(op.Prop("nontemporal"))))}
}

func lowerLoad(l lowering, op, in *memref.LoadOp) {
	address := l.types.Element(l, typeOf(op.Memref()), in.Memref(), in.Indices(), inside)
	l.Replace(op, llvm.Load(l, l.elem(op.Memref()), address, accessOptions(op.Op())...))
}

func lowerStore(l lowering, op, in *memref.StoreOp) {
	address := l.types.Element(l, typeOf(op.Memref()), in.Memref(), in.Indices(), inside)
	l.ReplaceWithOp(op, llvm.Store(l, in.Value(), address, accessOptions(op.Op())...))
}

func lowerPrefetch(l lowering, op, in *memref.PrefetchOp) {
	bit := map[bool]int64{true: 1}
	address := l.types.Element(l, typeOf(op.Memref()), in.Memref(), in.Indices(), llvm.GEPMayWrap)
	l.ReplaceWithOp(op, llvm.Prefetch(l, address, bit[op.IsWrite()], op.LocalityHint(), bit[op.IsDataCache()]))
}

var atomicKinds = map[arith.RMWKind]llvm.RMWKind{
	arith.RMWAssign: llvm.RMWXchg, arith.RMWAddI: llvm.RMWAdd, arith.RMWAddF: llvm.RMWFAdd,
	arith.RMWAndI: llvm.RMWAnd, arith.RMWOrI: llvm.RMWOr, arith.RMWXOrI: llvm.RMWXor,
	arith.RMWMaxS: llvm.RMWMax, arith.RMWMaxU: llvm.RMWUMax, arith.RMWMaxNumF: llvm.RMWFMax, arith.RMWMaximumF: llvm.RMWFMaximum,
	arith.RMWMinS: llvm.RMWMin, arith.RMWMinU: llvm.RMWUMin, arith.RMWMinNumF: llvm.RMWFMin, arith.RMWMinimumF: llvm.RMWFMinimum,
}

func lowerAtomicRMW(l lowering, op, in *memref.AtomicRMWOp) {
	kind, ok := atomicKinds[op.Kind()]
	if !ok {
		l.Decline("LLVM has no atomic " + op.Kind().String())
		return
	}
	address := l.types.Element(l, typeOf(op.Memref()), in.Memref(), in.Indices(), llvm.GEPMayWrap)
	l.Replace(op, llvm.AtomicRMW(l, address, in.Value(), kind, llvm.AcqRel))
}

// lowerGenericAtomicRMW repeats the body until no other thread has changed the element meanwhile.
func lowerGenericAtomicRMW(l lowering, op, in *memref.GenericAtomicRMWOp) {
	head, t := op.Op().Block(), l.elem(op.Memref())
	if !canSplit(head) {
		l.Decline("the enclosing region cannot have more blocks")
		return
	}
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
	address := l.types.Element(l, typeOf(op.Memref()), in.Memref(), in.Indices(), llvm.GEPMayWrap)
	llvm.Br(l, loop, llvm.Load(l, t, address))

	l.Point = mlir.AtEnd(loop)
	var copies mlir.Mapping
	body := op.Body().Entry()
	old := loop.Arg(0)
	if want := body.Arg(0).Type(); want != t {
		old = mlir.UnrealizedCast(l, []mlir.Type{want}, old).Outputs()[0]
	}
	copies.Set(body.Arg(0), old)
	for inner := body.First(); inner != body.Last(); inner = inner.Next() {
		l.Clone(inner, &copies)
	}
	updated, _ := l.Values(copies.Value(body.Last().Operand(0)))
	pair := llvm.CmpXchg(l, address, as(bits, loop.Arg(0)), as(bits, updated[0]), llvm.AcqRel, llvm.Monotonic)
	found := as(t, llvm.ExtractValue(l, pair, 0))
	llvm.CondBr(l, llvm.ExtractValue(l, pair, 1), llvm.To(rest), llvm.To(loop, found))
	l.Replace(op, found)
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
	if isContiguous(typeOf(op.Source())) && isContiguous(typeOf(op.Target())) {
		l.copyBytes(op, in)
	} else {
		l.copyElements(op, in)
	}
	l.Erase(op)
}

func (l lowering) copyBytes(op, in *memref.CopyOp) {
	from, to := tollvm.Descriptor{Value: in.Source()}, tollvm.Descriptor{Value: in.Target()}
	elem, count := l.elem(op.Source()), l.index(1)
	for i := range typeOf(op.Source()).Rank() {
		count = llvm.Mul(l, count, from.Size(l, i))
	}
	bytes := llvm.Mul(l, count, l.sizeOf(elem, 1))
	source := llvm.GEP(l, elem, from.Aligned(l), from.Offset(l))
	llvm.Memcpy(l, llvm.GEP(l, elem, to.Aligned(l), to.Offset(l)), source, bytes, false)
}

func (l lowering) copyElements(op, in *memref.CopyOp) {
	ctx := l.Context()
	stack, descriptors := llvm.StackSave(l, llvm.Ptr(ctx)), slices.Clone(in.Op().Operands())
	for i, v := range op.Op().Operands() {
		if t := typeOf(v); t.Ranked() {
			rank := llvm.Constant(l, l.types.Index(), ctx.IntAttr(l.types.Index(), int64(t.Rank())))
			descriptors[i] = l.types.Pack(l, ctx.UnrankedMemRefType(t.Elem(), t.Space()), []*mlir.Value{rank, l.spill(descriptors[i], l.index(1))})
		}
	}
	one := l.index(1)
	from, to := l.spill(descriptors[0], one), l.spill(descriptors[1], one)
	l.types.Call(l.Rewriter, "memrefCopy", nil, l.sizeOf(l.elem(op.Source()), 1), from, to)
	llvm.StackRestore(l, stack)
}
