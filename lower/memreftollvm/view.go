package memreftollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
)

func lowerCast(l lowering, op, in *memref.CastOp) {
	switch from, to := shaped.MemRefOf(op.Source()), shaped.MemRefOf(op.Result()); {
	case !to.Ranked():
		ranked := l.types.RankedRoom(l.Rewriter, op.Result(), in.Source().Type())
		llvm.Store(l, in.Source(), ranked)
		l.Replace(op, l.types.Pack(l, to, []*mlir.Value{l.index(int64(from.Rank())), ranked}))
	case !from.Ranked():
		l.Replace(op, llvm.Load(l, l.types.Of(to), l.stored(from, in.Source()).at))
	default:
		l.Replace(op, in.Source())
	}
}

func lowerMemorySpaceCast(l lowering, op, in *memref.MemorySpaceCastOp) {
	from, to := shaped.MemRefOf(op.Source()), shaped.MemRefOf(op.Result())
	pointer, fields := l.types.Pointer(to), l.types.Unpack(l, from, in.Source())
	if to.Ranked() {
		fields[0], fields[1] = l.inSpace(pointer, fields[0]), l.inSpace(pointer, fields[1])
		l.Replace(op, l.types.Pack(l, to, fields))
		return
	}
	source := stored{l, fields[tollvm.RankedField], l.types.Pointer(from)}
	result, room, size := l.newUnranked(op.Result(), fields[tollvm.RankField])
	allocated, aligned := source.load(tollvm.AllocatedField), source.load(tollvm.AlignedField)
	allocated, aligned = l.inSpace(pointer, allocated), l.inSpace(pointer, aligned)
	llvm.Store(l, allocated, room.field(tollvm.AllocatedField))
	llvm.Store(l, aligned, room.field(tollvm.AlignedField))
	numbers := source.field(tollvm.OffsetField)
	layout, _ := l.types.Layout().Of(pointer)
	llvm.Memcpy(l, room.field(tollvm.OffsetField), numbers, llvm.Sub(l, size, l.index(2*layout.Size())), false)
	l.Replace(op, result)
}

func (l lowering) value(i shaped.Index) *mlir.Value {
	if i.Value != nil {
		return i.Value
	}
	return l.index(i.N)
}

// alias starts the descriptor of a result that refers to the buffer of source.
func (l lowering) alias(result, source, descriptor *mlir.Value) *tollvm.Descriptor {
	d := l.types.NewDescriptor(l, shaped.MemRefOf(result))
	allocated, aligned := l.pointers(source, descriptor)
	d.SetAllocated(l, allocated)
	d.SetAligned(l, aligned)
	return d
}

func lowerReinterpretCast(l lowering, op, in *memref.ReinterpretCastOp) {
	d, slice := l.alias(op.Result(), op.Source(), in.Source()), in.Slice()
	d.SetOffset(l, l.value(slice.Offsets[0]))
	for i, size := range slice.Sizes {
		d.SetSize(l, i, l.value(size))
		d.SetStride(l, i, l.value(slice.Strides[i]))
	}
	l.Replace(op, d.Value)
}

// loadSize builds an element of the shape of a reshape, as an index.
func (l lowering) loadSize(shape, address *mlir.Value) *mlir.Value {
	size := llvm.Load(l, l.elem(shape), address)
	switch width := mlir.BitWidth(size.Type()); {
	case width < l.types.IndexWidth:
		return llvm.SExt(l, l.types.Index(), size)
	case width > l.types.IndexWidth:
		return llvm.Trunc(l, l.types.Index(), size)
	}
	return size
}

func lowerReshape(l lowering, op, in *memref.ReshapeOp) {
	t := shaped.MemRefOf(op.Result())
	if !t.Ranked() {
		l.reshapeUnranked(op, in)
		return
	}
	d := l.alias(op.Result(), op.Source(), in.Source())
	d.SetOffset(l, l.index(0))
	strides, _, _ := t.Strides()
	var stride *mlir.Value
	for i, static := range slices.Backward(t.Shape()) {
		if strides[i] != mlir.Dynamic {
			stride = l.index(strides[i])
		}
		var size *mlir.Value
		if static != mlir.Dynamic {
			size = l.index(static)
		} else {
			size = l.loadSize(op.Shape(), l.types.Element(l, shaped.MemRefOf(op.Shape()), in.Shape(), []*mlir.Value{l.index(int64(i))}, inside))
		}
		d.SetSize(l, i, size)
		d.SetStride(l, i, stride)
		stride = llvm.Mul(l, stride, size)
	}
	l.Replace(op, d.Value)
}

// reshapeUnranked fills in the sizes and strides in a loop, from the last dimension to the first.
func (l lowering) reshapeUnranked(op, in *memref.ReshapeOp) {
	head, index := op.Op().Block(), l.types.Index()
	if !shaped.MemRefOf(op.Shape()).IdentityLayout() {
		l.Decline("the shape has a layout")
		return
	}
	if !tollvm.CanSplit(l.Rewriter, op) {
		return
	}
	shape := tollvm.Descriptor{Value: in.Shape()}
	rank := shape.Size(l, 0)
	result, room, _ := l.newUnranked(op.Result(), rank)
	for i, v := range l.start(op.Source(), in.Source()) {
		llvm.Store(l, v, room.field(int64(i)))
	}
	sizes := room.structField(2)
	strides, given, one := llvm.GEP(l, index, sizes, rank), shape.Aligned(l), l.index(1)
	last := llvm.Sub(l, rank, one)

	rest := l.SplitBlock(mlir.Before(op))
	test := l.InsertBlock(head.Region(), rest, index, index)
	body := l.InsertBlock(head.Region(), rest)
	dim, stride := test.Arg(0), test.Arg(1)
	llvm.Br(l.At(mlir.AtEnd(head)), test, last, one)
	l.Point = mlir.AtEnd(test)
	llvm.CondBr(l, llvm.ICmp(l, dim, l.index(0), llvm.IntSGE), llvm.To(body), llvm.To(rest))
	l.Point = mlir.AtEnd(body)
	size := l.loadSize(op.Shape(), llvm.GEP(l, l.elem(op.Shape()), given, dim))
	llvm.Store(l, size, llvm.GEP(l, index, sizes, dim))
	llvm.Store(l, stride, llvm.GEP(l, index, strides, dim))
	outer := llvm.Mul(l, stride, size)
	llvm.Br(l, test, llvm.Sub(l, dim, one), outer)
	l.Replace(op, result)
}

// start builds the two pointers and the offset of any memref.
func (l lowering) start(memref, descriptor *mlir.Value) []*mlir.Value {
	if t := shaped.MemRefOf(memref); !t.Ranked() {
		s := l.stored(t, descriptor)
		return []*mlir.Value{
			s.load(tollvm.AllocatedField), s.load(tollvm.AlignedField), llvm.Load(l, l.types.Index(), s.field(tollvm.OffsetField)),
		}
	}
	d := tollvm.Descriptor{Value: descriptor}
	return []*mlir.Value{d.Allocated(l), d.Aligned(l), d.Offset(l)}
}

func lowerTranspose(l lowering, op, in *memref.TransposeOp) {
	if op.Permutation().Map().IsIdentity() {
		l.Replace(op, in.Source())
		return
	}
	from, d := tollvm.Descriptor{Value: in.Source()}, l.types.NewDescriptor(l, shaped.MemRefOf(op.Result()))
	d.SetAllocated(l, from.Allocated(l))
	d.SetAligned(l, from.Aligned(l))
	d.SetOffset(l, from.Offset(l))
	for i, dim := range op.Order() {
		d.SetSize(l, i, from.Size(l, dim))
		d.SetStride(l, i, from.Stride(l, dim))
	}
	l.Replace(op, d.Value)
}

func lowerView(l lowering, op, in *memref.ViewOp) {
	t := shaped.MemRefOf(op.Result())
	from, d := tollvm.Descriptor{Value: in.Source()}, l.types.NewDescriptor(l, t)
	d.SetAllocated(l, from.Allocated(l))
	d.SetAligned(l, llvm.GEP(l, mlir.I8, from.Aligned(l), in.ByteShift()))
	d.SetOffset(l, l.index(0))
	strides, _, _ := t.Strides()
	var stride, inner *mlir.Value
	for i, each := range slices.Backward(shaped.Join(t.Shape(), in.Sizes())) {
		size := l.value(each)
		d.SetSize(l, i, size)
		if strides[i] != mlir.Dynamic {
			stride = l.index(strides[i])
		} else {
			stride = llvm.Mul(l, stride, inner)
		}
		d.SetStride(l, i, stride)
		inner = size
	}
	l.Replace(op, d.Value)
}
