package linalg

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// Parallel returns the iterators of n loops whose steps are independent.
func Parallel(n int) []Iterator { return make([]Iterator, n) }

// A BodyFunc builds the body of a structured op from an element of each operand, and returns the new element of each init.
type BodyFunc func(b *mlir.Builder, elements []*mlir.Value) []*mlir.Value

func structuredParts(inputs, inits []*mlir.Value, props ...mlir.Attribute) mlir.Parts {
	return mlir.Parts{OperandGroups: [][]*mlir.Value{inputs, inits}, Results: shaped.ResultTypes(inits...), Props: props, NumRegions: 1}
}

func withBody(b *mlir.Builder, op *mlir.Op, body BodyFunc) *mlir.Op {
	if body != nil {
		block := b.AddBlock(op.Region(0), lists.Map(op.Operands(), ElemType)...)
		inside := b.At(mlir.AtEnd(block))
		Yield(inside, body(inside, block.Args()))
	}
	return op
}

// Generic builds a linalg.generic. If body is nil, its region is left empty for the caller to fill.
func Generic(b *mlir.Builder, inputs, inits []*mlir.Value, maps []affinemap.Map, iterators []Iterator, body BodyFunc,
	options ...mlir.Option,
) *GenericOp {
	ctx := b.Context()
	kinds := mlir.ListAttr(ctx, iterators, func(i Iterator) mlir.Attribute { return ctx.EnumAttr(IteratorDef, uint64(i)) })
	return (*GenericOp)(withBody(b, b.Create(GenericDef, structuredParts(inputs, inits, MapsAttr(ctx, maps), kinds), options...), body))
}

// Map builds a linalg.map, and returns its result. Like the builders that follow, it returns nil for memrefs.
func Map(b *mlir.Builder, inputs []*mlir.Value, init *mlir.Value, body BodyFunc, options ...mlir.Option) *mlir.Value {
	return mlir.First(withBody(b, b.Create(MapDef, structuredParts(inputs, mlir.Maybe(init)), options...), body).Results())
}

// Reduce builds a linalg.reduce, and returns its results.
func Reduce(b *mlir.Builder, inputs, inits []*mlir.Value, dimensions []int64, body BodyFunc, options ...mlir.Option) []*mlir.Value {
	parts := structuredParts(inputs, inits, b.Context().IntsAttr(mlir.I64, dimensions...))
	return withBody(b, b.Create(ReduceDef, parts, options...), body).Results()
}

// Named builds an op whose body follows from its definition, which [Def] finds by name, and returns its result.
// Options give its properties, as mlir.With("strides", ...) and [TypeFnCastUnsigned] do.
func Named(b *mlir.Builder, def *mlir.OpDef, inputs []*mlir.Value, init *mlir.Value, options ...mlir.Option) *mlir.Value {
	op := b.Create(def, structuredParts(inputs, mlir.Maybe(init)), options...)
	if implied := impliedMaps(op.Info(), op.Prop, op.Operands()); implied.Name == mapsProp.Name {
		op.SetProp(implied.Name, implied.Value)
	} else if implied.Value != nil {
		op.SetAttr(implied.Name, implied.Value)
	}
	// After an error the region is empty, which the verifier reports.
	region, _ := ownRegion(b, op.Info(), op.Prop, op.Operands())
	op.Region(0).TakeBlocks(region, nil)
	return mlir.First(op.Results())
}

// Fill builds a linalg.fill, and returns its result.
func Fill(b *mlir.Builder, value, init *mlir.Value, options ...mlir.Option) *mlir.Value {
	return Named(b, FillDef, mlir.Maybe(value), init, options...)
}

// Copy builds a linalg.copy, and returns its result.
func Copy(b *mlir.Builder, input, init *mlir.Value, options ...mlir.Option) *mlir.Value {
	return Named(b, CopyDef, mlir.Maybe(input), init, options...)
}

// Matmul builds a linalg.matmul, and returns its result.
func Matmul(b *mlir.Builder, lhs, rhs, init *mlir.Value, options ...mlir.Option) *mlir.Value {
	return Named(b, MatmulDef, []*mlir.Value{lhs, rhs}, init, options...)
}

// Contract builds a linalg.contract, and returns its result.
func Contract(b *mlir.Builder, lhs, rhs, init *mlir.Value, maps []affinemap.Map, options ...mlir.Option) *mlir.Value {
	return Named(b, ContractDef, []*mlir.Value{lhs, rhs}, init, preceded(options, mapsProp.Name, MapsAttr(b.Context(), maps))...)
}

// Elementwise builds a linalg.elementwise, and returns its result.
func Elementwise(b *mlir.Builder, kind Kind, inputs []*mlir.Value, init *mlir.Value, options ...mlir.Option) *mlir.Value {
	return Named(b, ElementwiseDef, inputs, init, preceded(options, "kind", b.Context().EnumAttr(KindDef, uint64(kind)))...)
}

// Transpose builds a linalg.transpose, and returns its result.
func Transpose(b *mlir.Builder, input, init *mlir.Value, permutation []int64, options ...mlir.Option) *mlir.Value {
	return Named(b, TransposeDef, mlir.Maybe(input), init, preceded(options, "permutation", b.Context().IntsAttr(mlir.I64, permutation...))...)
}

// Broadcast builds a linalg.broadcast, and returns its result.
func Broadcast(b *mlir.Builder, input, init *mlir.Value, dimensions []int64, options ...mlir.Option) *mlir.Value {
	return Named(b, BroadcastDef, mlir.Maybe(input), init, preceded(options, "dimensions", b.Context().IntsAttr(mlir.I64, dimensions...))...)
}

func preceded(options []mlir.Option, prop string, value mlir.Attribute) []mlir.Option {
	return append([]mlir.Option{mlir.With(prop, value)}, options...)
}

// KeepAttrs gives an op the attributes of the one that it replaces, but for this dialect's.
func KeepAttrs(op, old *mlir.Op) {
	for _, attr := range old.Attrs().Entries() {
		if !strings.HasPrefix(attr.Name, "linalg.") {
			op.SetAttr(attr.Name, attr.Value)
		}
	}
}
