package asm_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// A generator makes random IR.
type generator struct {
	*rand.Rand
	ctx *mlir.Context
}

func some[T any](g generator, one func() T) (list []T) {
	for range g.IntN(4) {
		list = append(list, one())
	}
	return list
}

func (g generator) text() string {
	return "k" + string(some(g, func() byte { return byte(g.UintN(256)) }))
}

func (g generator) scalar() mlir.Type {
	formats := apfloat.Formats()
	if g.IntN(2) == 0 {
		return mlir.FloatTypeOf(formats[g.IntN(len(formats))])
	}
	return g.ctx.IntTypeOf(2+g.IntN(100), mlir.Signedness(g.IntN(3)))
}

func (g generator) number(t mlir.Type) mlir.Attribute {
	width := mlir.BitWidth(t)
	bits := apint.New(width, int64(g.Uint64())>>g.IntN(64))
	if float, ok := t.(*mlir.FloatType); ok {
		if width == 80 { // most of its bit patterns are not canonical
			return g.ctx.FloatAttr(float, g.NormFloat64())
		}
		return g.ctx.ExactFloatAttr(apfloat.FromBits(float.Format(), bits))
	}
	return g.ctx.WideIntAttr(t, bits)
}

func (g generator) typ() mlir.Type {
	shape := some(g, func() int64 { return []int64{mlir.Dynamic, 0, 1, 16}[g.IntN(4)] })
	switch g.IntN(12) {
	case 0:
		return g.ctx.TensorType(shape, g.scalar(), nil)
	case 1:
		return g.ctx.MemRefType(shape, g.scalar(), nil, g.ctx.StringAttr(g.text()))
	case 2:
		return g.ctx.FunctionType(some(g, g.typ), some(g, g.typ))
	case 3:
		return g.ctx.TupleType(some(g, g.typ)...)
	case 4:
		return g.ctx.DefinedType(boxDef, g.typ(), g.ctx.IntAttr(mlir.I32, g.Int64N(2)))
	}
	return g.scalar()
}

func (g generator) dict() *mlir.DictAttr {
	return g.ctx.DictAttr(some(g, func() mlir.NamedAttr { return mlir.NamedAttr{Name: g.text(), Value: g.attr()} })...)
}

func (g generator) attr() mlir.Attribute {
	switch g.IntN(10) {
	case 0:
		return g.ctx.ArrayAttr(some(g, g.attr)...)
	case 1:
		return g.dict()
	case 2:
		return g.ctx.SymbolRefAttr(g.text(), some(g, g.text)...)
	case 3:
		return g.typ()
	case 4:
		return g.ctx.DefinedAttr(tileDef, g.number(mlir.I64), g.ctx.StringAttr(g.text()))
	case 5:
		elem, elems := g.scalar(), make([]mlir.Attribute, []int{2, 120}[g.IntN(2)])
		for i := range elems {
			elems[i] = g.number(elem)
		}
		return g.ctx.DenseAttr(g.ctx.TensorType([]int64{2, int64(len(elems) / 2)}, elem, nil), elems...)
	case 6:
		return g.loc()
	}
	return g.number(g.scalar())
}

func (g generator) loc() mlir.Location {
	switch g.IntN(8) {
	case 0:
		return g.ctx.NameLoc(g.text(), g.loc())
	case 1:
		return g.ctx.CallSiteLoc(g.loc(), g.loc())
	case 2:
		return g.ctx.FusedLoc(nil, some(g, g.loc)...)
	}
	return g.ctx.RangeLoc(g.text(), 1, g.IntN(2), 1+g.IntN(2), g.IntN(2))
}

// fill gives an op's regions blocks of ops, which use the visible values.
func (g generator) fill(b *mlir.Builder, op *mlir.Op, visible []*mlir.Value, depth int) {
	for _, r := range op.Regions() {
		blocks := some(g, func() *mlir.Block { return b.AddBlock(r, some(g, g.typ)...) })
		for _, block := range blocks {
			values := append(visible[:len(visible):len(visible)], block.Args()...)
			for left := g.IntN(4); left >= 0; left-- {
				parts := &mlir.Parts{Results: some(g, g.typ), Attrs: g.dict(), Loc: g.loc(), NumRegions: g.IntN(depth + 1)}
				if len(values) > 0 {
					parts.Operands = some(g, func() *mlir.Value { return values[g.IntN(len(values))] })
				}
				if left == 0 && len(blocks) > 1 {
					parts.Successors = some(g, func() *mlir.Block { return blocks[1+g.IntN(len(blocks)-1)] })
				}
				inner := b.At(mlir.AtEnd(block)).Build(g.ctx.OpNamed("d.op"), parts)
				g.fill(b, inner, values, depth-1)
				values = append(values, inner.Results()...)
			}
		}
	}
}

func TestPrintThenParseGivesEqualIR(t *testing.T) {
	for seed := range uint64(150) {
		g := generator{rand.New(rand.NewPCG(seed, 0)), testContext()}
		b := mlir.NewBuilder(g.ctx)
		op := b.Build(g.ctx.OpNamed("d.root"), &mlir.Parts{NumRegions: 1})
		g.fill(b, op, nil, 2)
		options := asm.PrintOptions{Generic: seed%2 == 0, LocalScope: seed%3 == 0, Locations: true}
		text := options.String(op)
		again, err := asm.ParseOptions{NoImplicitModule: true}.Parse(g.ctx, "in.mlir", text)
		require.NoError(t, err, "seed %d", seed)
		require.Equal(t, text, options.String(again), "seed %d", seed)
		require.True(t, mlir.Equivalence{}.Equal(op, again), "seed %d", seed)
	}
}
