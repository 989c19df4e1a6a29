package memreftollvm

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
)

func lowerAssumeAlignment(l lowering, op, in *memref.AssumeAlignmentOp) {
	first := l.types.FirstElement(l, shaped.MemRefOf(op.Memref()), in.Memref())
	llvm.Assume(l, llvm.Constant(l, mlir.I1, mlir.True), nil, llvm.WithBundle("align", first, l.index(op.Alignment())))
	l.Replace(op, in.Memref())
}

func lowerDistinctObjects(l lowering, op, in *memref.DistinctObjectsOp) {
	if len(op.Memrefs()) > 1 {
		var pointers []*mlir.Value
		for i, v := range op.Memrefs() {
			pointers = append(pointers, l.types.FirstElement(l, shaped.MemRefOf(v), in.Memrefs()[i]))
		}
		always := llvm.Constant(l, mlir.I1, mlir.True)
		for i, first := range pointers {
			for _, second := range pointers[i+1:] {
				llvm.Assume(l, always, nil, llvm.WithBundle("separate_storage", first, second))
			}
		}
	}
	l.Replace(op, in.Memrefs()...)
}

func lowerDim(l lowering, op, in *memref.DimOp) {
	t, index := shaped.MemRefOf(op.Source()), l.types.Index()
	if !t.Ranked() {
		offset := l.stored(t, in.Source()).structField(1)
		l.Replace(op, llvm.Load(l, index, llvm.GEP(l, index, offset, llvm.Add(l, l.index(1), in.Index()))))
		return
	}
	switch dim, ok := mlir.ConstantOf(op.Index()).(*mlir.IntegerAttr); {
	case t.Rank() == 0:
		l.Replace(op, llvm.Poison(l, index))
	case !ok || dim.Int64() < 0 || dim.Int64() >= int64(t.Rank()):
		stack := tollvm.StackBuilder(l.Rewriter)
		one := l.types.ConstantIndex(stack, 1)
		sizes := llvm.ExtractValue(l, in.Source(), tollvm.SizesField)
		slot := llvm.Alloca(stack, sizes.Type(), one)
		llvm.Store(l, sizes, slot)
		l.Replace(op, llvm.Load(l, index, llvm.GEP(l, sizes.Type(), slot, 0, in.Index())))
	case t.Shape()[dim.Int64()] == mlir.Dynamic:
		l.Replace(op, llvm.ExtractValue(l, in.Source(), tollvm.SizesField, dim.Int64()))
	default:
		l.Replace(op, l.index(t.Shape()[dim.Int64()]))
	}
}

func lowerRank(l lowering, op, in *memref.RankOp) {
	if t := shaped.MemRefOf(op.Memref()); t.Ranked() {
		l.Replace(op, l.index(int64(t.Rank())))
	} else {
		l.Replace(op, llvm.ExtractValue(l, in.Memref(), tollvm.RankField))
	}
}

func lowerAlignedPointer(l lowering, op, in *memref.ExtractAlignedPointerAsIndexOp) {
	l.Replace(op, llvm.PtrToInt(l, l.types.Index(), l.pointer(op.Source(), in.Source(), tollvm.AlignedField)))
}

func lowerMetadata(l lowering, op, in *memref.ExtractStridedMetadataOp) {
	d := tollvm.Descriptor{Value: in.Source()}
	results := []*mlir.Value{l.types.StaticDescriptor(l, shaped.MemRefOf(op.BaseBuffer()), d.Allocated(l), d.Aligned(l)).Value, d.Offset(l)}
	for i := range op.Sizes() {
		results = append(results, d.Size(l, i))
	}
	for i := range op.Strides() {
		results = append(results, d.Stride(l, i))
	}
	l.Replace(op, results...)
}
