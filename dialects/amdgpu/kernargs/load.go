package kernargs

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

const (
	constantSpace = 4
	// minSegmentAlign is the alignment that every segment has.
	minSegmentAlign = 16
)

func segmentPointer(b mlir.Creator, segment Segment) *mlir.Value {
	ctx := b.Context()
	facts := ctx.DictAttr(
		mlir.NamedAttr{Name: "llvm.align", Value: ctx.IntAttr(mlir.I64, segment.Align)},
		mlir.NamedAttr{Name: "llvm.dereferenceable", Value: ctx.IntAttr(mlir.I64, segment.Size)},
		mlir.NamedAttr{Name: "llvm.nonnull", Value: mlir.UnitValue},
	)
	return llvm.CallIntrinsic(b, llvm.NewPtrType(ctx, constantSpace), "llvm.amdgcn.kernarg.segment.ptr", nil,
		mlir.With(mlir.ResultAttrsProp, ctx.ArrayAttr(facts))).Op().Result(0)
}

// read builds the value of the argument that lies at an offset in the segment.
func read(b mlir.Creator, segment, arg *mlir.Value, offset int64) *mlir.Value {
	t, attrs := arg.Type(), attrsOf(arg)
	if attrs.Get("llvm.byref") != nil {
		address := addressAt(b, segment, offset)
		if address.Type() != t {
			address = llvm.AddrSpaceCast(b, t, address)
		}
		return address
	}
	if bits, ok := packedBits(t); ok && bits < 32 {
		return readFromWord(b, segment, t, int(bits), offset)
	}
	if vector, ok := t.(*mlir.VectorType); ok && vector.NumElements() == 3 {
		four := load(b, segment, b.Context().VectorType([]int64{4}, vector.Elem()), offset)
		return llvm.ShuffleVector(b, four, llvm.Poison(b, four.Type()), 0, 1, 2)
	}
	return load(b, segment, t, offset, factsAbout(b.Context(), attrs)...)
}

// readFromWord takes a narrow value out of its word, since scalar loads read no less.
func readFromWord(b mlir.Creator, segment *mlir.Value, t mlir.Type, bits int, offset int64) *mlir.Value {
	value := load(b, segment, mlir.I32, offset&^3)
	if skipped := offset % 4; skipped != 0 {
		value = llvm.LShr(b, value, llvm.ConstantInt(b, mlir.I32, 8*skipped))
	}
	if value = llvm.Trunc(b, b.Context().IntType(bits), value); value.Type() != t {
		value = llvm.Bitcast(b, t, value)
	}
	return value
}

func addressAt(b mlir.Creator, segment *mlir.Value, offset int64) *mlir.Value {
	return llvm.GEP(b, mlir.I8, segment, offset, llvm.InBounds)
}

func load(b mlir.Creator, segment *mlir.Value, t mlir.Type, offset int64, facts ...mlir.Option) *mlir.Value {
	multiples := offset | minSegmentAlign
	return llvm.Load(b, t, addressAt(b, segment, offset), append(facts, llvm.Invariant, llvm.Align(multiples&-multiples))...)
}

// factsAbout returns the options that give a load what an argument's attributes say of its value.
func factsAbout(ctx *mlir.Context, attrs *mlir.DictAttr) []mlir.Option {
	var facts []mlir.Option
	for _, name := range []string{"llvm.noundef", "llvm.nonnull", "llvm.align", "llvm.range"} {
		facts = append(facts, mlir.With(name, attrs.Get(name)))
	}
	for _, name := range []string{"llvm.dereferenceable", "llvm.dereferenceable_or_null"} {
		if bytes := mlir.IntValue(attrs.Get(name)); bytes > 0 {
			return append(facts, mlir.With("dereferenceable", llvm.NewDereferenceableAttr(ctx, bytes, name != "llvm.dereferenceable")))
		}
	}
	return facts
}
