package linalg

import (
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// RowOf returns the row that defines an op, or nil.
func RowOf(def *mlir.OpDef) *Row {
	if def == nil || len(def.Traits) == 0 {
		return nil
	}
	row, _ := def.Traits[0].(*Row)
	return row
}

// IndexingMaps returns the maps of a row with Loops, for the given strides and dilations. Nil stands for all ones.
func (r *Row) IndexingMaps(strides, dilations []int64) (maps []affinemap.Map) {
	scaled := func(letter byte, factors []int64, i int) affinemap.Expr {
		loop := affinemap.Dim(strings.IndexByte(r.Loops, letter))
		if factors == nil {
			return loop
		}
		return loop.Mul(affinemap.Const(factors[i]))
	}
	sums := 0
	for _, subscripts := range r.subscripts() {
		m := affinemap.Map{Dims: len(r.Loops), Results: make([]affinemap.Expr, len(subscripts))}
		for i, subscript := range subscripts {
			if len(subscript) == 1 {
				m.Results[i] = scaled(subscript[0], nil, 0)
				continue
			}
			m.Results[i] = scaled(subscript[0], strides, sums).Add(scaled(subscript[2], dilations, sums))
			sums++
		}
		maps = append(maps, m)
	}
	return maps
}

// maps returns the maps of an op with the given properties. It takes one that is ill-formed as absent.
func (r *Row) maps(prop func(name string) mlir.Attribute) []affinemap.Map {
	factors := func(name string) []int64 {
		if !r.Strided {
			return nil
		}
		dense, ok := prop(name).(*mlir.DenseAttr)
		if !ok || dense.Shaped().Elem() != mlir.I64 || dense.Len() != strings.Count(r.Maps, "+") {
			return nil
		}
		return dense.Ints()
	}
	return r.IndexingMaps(factors("strides"), factors("dilations"))
}

// ElementwiseMaps returns the maps for a loop over each dimension of the last operand: the identity, or for an operand
// of rank 0 no subscripts.
func ElementwiseMaps(operands []*mlir.Value) []affinemap.Map {
	identity := affinemap.Identity(Rank(operands[len(operands)-1]))
	maps := make([]affinemap.Map, len(operands))
	for i, v := range operands {
		maps[i] = identity
		if Rank(v) == 0 {
			maps[i].Results = nil
		}
	}
	return maps
}

// without returns m less the results at the given positions.
func without(m affinemap.Map, positions []int64) affinemap.Map {
	return affinemap.Map{Dims: m.Dims, Results: lists.Pick(m.Results, lists.Others(len(m.Results), positions))}
}

// MapsAttr returns maps as the property indexing_maps holds them.
func MapsAttr(ctx *mlir.Context, maps []affinemap.Map) *mlir.ArrayAttr {
	return mlir.ListAttr(ctx, maps, func(m affinemap.Map) mlir.Attribute { return ctx.AffineMapAttr(m) })
}

func mapsOf(a mlir.Attribute) []affinemap.Map {
	return mlir.ListValue(a, func(each mlir.Attribute) affinemap.Map { return each.(*mlir.AffineMapAttr).Map() })
}

// A mapCache has the result of [mapsOf] for each attribute of a context. The ops of a model have few different ones.
type mapCache struct{ byAttr sync.Map }

func sharedMaps(ctx *mlir.Context, a mlir.Attribute) []affinemap.Map {
	cache, _ := mlir.Attached[*mapCache](ctx.Dialect("linalg"))
	maps, known := cache.byAttr.Load(a)
	if !known {
		maps, _ = cache.byAttr.LoadOrStore(a, slices.Clip(mapsOf(a)))
	}
	return maps.([]affinemap.Map)
}

// defaultMaps returns the maps that the custom form leaves out, of an op that has the property indexing_maps.
// It returns nil if they must be given.
func defaultMaps(ctx *mlir.Context, def *mlir.OpDef, operands []*mlir.Value) mlir.Attribute {
	if row := RowOf(def); row != nil {
		return MapsAttr(ctx, row.IndexingMaps(nil, nil))
	}
	if def == ElementwiseDef && len(operands) > 0 {
		return MapsAttr(ctx, slices.Repeat([]affinemap.Map{affinemap.Identity(Rank(operands[len(operands)-1]))}, len(operands)))
	}
	return nil
}

// IsMonotonic reports whether each subscript is a sum of loops and a constant, with factors that are not negative.
// It is then least at the first point of a nest, and greatest at the last.
func IsMonotonic(m affinemap.Map) bool {
	for _, subscript := range m.Results {
		for e := range subscript.Walk() {
			if n, _ := e.AsConst(); n < 0 || e.Kind() > affinemap.KindMul {
				return false
			}
		}
	}
	return m.IsPureAffine()
}
