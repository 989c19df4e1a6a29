package coretosmt

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
)

// MemRef gives the memref dialect its meaning.
var MemRef mlir.Plugin = &mlir.Extension{Dialect: memref.Dialect, Attach: func(r *mlir.Registry) {
	prove.Define(r, allocate(interp.Heap), memref.AllocDef)
	prove.Define(r, allocate(interp.Stack), memref.AllocaDef)
	prove.Define(r, func(e *prove.Encoder, op *memref.DeallocOp) { e.Free(memory(e, op.Memref()).Base) })
	prove.Define(r, runInline, memref.AllocaScopeDef)
	prove.Define(r, getGlobal)
	prove.Define(r, load)
	prove.Define(r, store)
	prove.Define(r, copyElements)

	prove.Define(r, memrefDim, memref.DimDef)
	prove.Define(r, cast, memref.CastDef)
	prove.Define(r, subView)
	prove.Define(r, transpose)
	prove.Define(r, reinterpretCast)
	prove.Define(r, byteView)
	prove.Define(r, collapseShape)
	prove.Define(r, expandShape)
	prove.Define(r, rank, memref.RankDef)
	prove.Define(r, stridedMetadata, memref.ExtractStridedMetadataDef)
}}

func allocate(storage interp.Storage) func(*prove.Encoder, *mlir.Op) {
	return func(e *prove.Encoder, op *mlir.Op) {
		t := shaped.MemRefOf(op.Result(0))
		sizes := indexTerms(e, shaped.Join(t.Shape(), op.OperandGroup(0)))
		e.Set(op.Result(0), e.NewMemRef(t, sizes, storage, mlir.IntValue(op.Prop("alignment"))).Value())
	}
}

func getGlobal(e *prove.Encoder, op *memref.GetGlobalOp) {
	result := op.Op().Result(0)
	t := shaped.MemRefOf(result)
	symbol, ok := mlir.As[*memref.GlobalOp](e.Symbol(op.Name()))
	if !ok || !t.IdentityLayout() || t.NumElements() >= 1<<40 {
		e.Failf("has no meaning for a global with a layout, or of such a size")
	}
	g := prove.Global{Size: t.NumElements() * e.Stride(t.Elem()), ReadOnly: symbol.Constant()}
	g.Private, g.Definition = mlir.VisibilityOf(symbol) == mlir.Private, fmt.Sprint(t, symbol.InitialValue())
	if value, ok := symbol.InitialValue().(*mlir.DenseAttr); ok && t.NumElements() <= prove.MaxLanes {
		g.Type, g.Contents = t.Elem(), func() prove.Value { return e.Constant(value, value.Type()) }
	} else if _, ok := symbol.InitialValue().(mlir.ElementsAttr); ok && g.ReadOnly && value == nil {
		e.Failf("has no meaning for a constant whose elements are not dense")
	}
	e.Set(result, e.RowMajor(e.Global(op.Name(), g), indexTerms(e, shaped.Consts(t.Shape()...))).Value())
}

func element(e *prove.Encoder, buffer *mlir.Value, indices []*mlir.Value) prove.Lane {
	return e.At(memory(e, buffer), shaped.MemRefOf(buffer).Elem(), indexTerms(e, shaped.Values(indices...)))
}

func aligned(e *prove.Encoder, op *mlir.Op, p prove.Lane) prove.Lane {
	if align := op.Prop("alignment"); align != nil {
		e.PromiseOf("the alignment of '"+op.Name()+"'", align, p.Bits)
	}
	return p
}

func load(e *prove.Encoder, op *memref.LoadOp) {
	e.Set(op.Op().Result(0), e.Load(aligned(e, op.Op(), element(e, op.Memref(), op.Indices())), shaped.MemRefOf(op.Memref()).Elem()))
}

func store(e *prove.Encoder, op *memref.StoreOp) {
	e.Store(aligned(e, op.Op(), element(e, op.Memref(), op.Indices())), e.Get(op.Value()), op.Value().Type())
}

// copyElements reads all before it writes, as the interpreter does.
func copyElements(e *prove.Encoder, op *memref.CopyOp) {
	t, from, to := shaped.MemRefOf(op.Source()), memory(e, op.Source()), memory(e, op.Target())
	if !t.Static() {
		t = shaped.MemRefOf(op.Target())
	}
	if !t.Static() || t.NumElements() > prove.MaxLanes {
		e.Failf("copies a number of elements that is not known, or over %d", prove.MaxLanes)
	}
	for i, size := range from.Sizes {
		e.UndefinedIf(size.Ne(to.Sizes[i]))
	}
	var sources, targets []prove.Lane
	var elems []prove.Value
	for at := range rowmajor.Positions(t.Shape()) {
		indices := indexTerms(e, shaped.Consts(at...))
		source := e.At(from, t.Elem(), indices)
		sources, targets = append(sources, source), append(targets, e.At(to, t.Elem(), indices))
		elems = append(elems, e.Load(source, t.Elem()))
	}
	forbidOverlap(e, sources, targets, e.Stride(t.Elem()))
	for i, target := range targets {
		e.Store(target, elems[i], t.Elem())
	}
}

// forbidOverlap makes a copy undefined if it writes to a source element other than with that element itself.
func forbidOverlap(e *prove.Encoder, sources, targets []prove.Lane, size int64) {
	const mostElements = 32
	if len(sources) == 0 || sources[0].Block.Eq(targets[0].Block).IsFalse() {
		return
	}
	if len(sources) > mostElements {
		e.Failf("copies over %d elements between buffers that may overlap", mostElements)
	}
	for i, source := range sources {
		for k, target := range targets {
			gap := source.Bits.Sub(target.Bits)
			overlaps := gap.Add(gap.Int(size-1)).Less(gap.Int(2*size-1), false)
			if i == k {
				overlaps = overlaps.And(gap.Ne(gap.Int(0)))
			}
			e.UndefinedIf(source.Block.Eq(target.Block).And(overlaps))
		}
	}
}
