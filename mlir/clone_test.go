package mlir_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/mlir"
)

func TestCloneMapsInnerValuesAndKeepsOuterOnes(t *testing.T) {
	s := newSketch()
	outer, other := s.constant(1), s.constant(2)
	var early, late *mlir.Value
	scope := s.scope(func() {
		early = s.add(outer, outer)
		late = s.add(outer, other)
		early.Op().SetOperand(1, late)
	})
	var m mlir.Mapping
	m.Set(other, outer)
	var inserted []*mlir.Op
	s.OnInsert = func(op *mlir.Op) { inserted = append(inserted, op) }
	clone := s.Clone(scope, &m)

	assert.True(t, slices.Equal([]*mlir.Value{outer, m.Value(late)}, m.Value(early).Op().Operands()), "a use before its definition")
	assert.True(t, slices.Equal([]*mlir.Value{outer, outer}, m.Value(late).Op().Operands()))
	assert.True(t, slices.Equal(slices.Collect(clone.Walk()), inserted))
	assert.Len(t, users(late), 1)
}

func TestCloneRegionDropsMappedArguments(t *testing.T) {
	s := newSketch()
	x := s.constant(1)
	var from, to mlir.Region
	entry := s.AddBlock(&from, mlir.I32, mlir.I64)
	s.inside(entry, func() { s.add(entry.Arg(0), entry.Arg(0)) })
	var m mlir.Mapping
	m.Set(entry.Arg(0), x)
	for range 2 {
		s.CloneRegion(&from, &to, nil, &m)
		assert.Equal(t, []mlir.Type{mlir.I64}, mlir.TypesOf(to.Last().Args()))
		assert.Same(t, x, to.Last().First().Operand(0))
	}
}

func TestEquivalence(t *testing.T) {
	s := newSketch()
	x, y := s.constant(1), s.constant(2)
	sum, swapped := s.add(x, y).Op(), s.add(y, x).Op()
	commuting := mlir.Equivalence{Commute: true}
	assert.False(t, mlir.Equivalence{}.Equal(sum, swapped))
	assert.True(t, commuting.Equal(sum, swapped))
	assert.Equal(t, commuting.Hash(sum), commuting.Hash(swapped))
	assert.False(t, commuting.Equal(x.Op(), y.Op()))

	swapped.SetLoc(s.ctx.FileLoc("a", 1, 1))
	assert.False(t, commuting.Equal(sum, swapped))
	assert.True(t, mlir.Equivalence{Commute: true, IgnoreLocations: true}.Equal(sum, swapped))

	body := func(second bool) *mlir.Op {
		return s.scope(func() {
			used := s.constant(1)
			other := s.constant(1)
			if second {
				used = other
			}
			s.add(used, x)
		})
	}
	assert.True(t, mlir.Equivalence{}.Equal(body(false), body(false)))
	assert.False(t, mlir.Equivalence{}.Equal(body(false), body(true)))
}
