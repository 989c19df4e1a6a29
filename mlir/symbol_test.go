package mlir_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/mlir"
)

func (s *sketch) named(name string) mlir.Option {
	return mlir.With(mlir.SymbolNameProp, s.ctx.StringAttr(name))
}

func (s *sketch) global(name string) *mlir.Op {
	return s.Create(globalDef, mlir.Parts{}, s.named(name))
}

func (s *sketch) refer(root string, nested ...string) *mlir.Op {
	return s.foreign("x.use", mlir.Parts{}, mlir.With("to", s.ctx.ArrayAttr(s.ctx.SymbolRefAttr(root, nested...))))
}

func TestInsertMakesNamesUnique(t *testing.T) {
	s := newSketch()
	first := s.global("g")
	s.global("g_0")
	table := mlir.NewSymbolTable(s.module)
	s.Point = mlir.Point{}
	second := s.global("g")
	assert.Equal(t, "g_1", table.Insert(second))
	assert.Same(t, second, s.module.Body().Last())
	assert.Equal(t, "g", table.Insert(first))
	first.Erase()
	assert.Nil(t, table.Lookup("g"))
}

func TestLookupStopsAtTheNearestTable(t *testing.T) {
	s := newSketch()
	outer := s.global("outer")
	library := mlir.NewModule(s, s.named("lib"))
	var inner, hidden *mlir.Op
	s.inside(library.Body(), func() { inner = s.global("inner") })
	s.inside(s.AddBlock(s.foreign("x.holder", mlir.Parts{NumRegions: 1}).Region(0)), func() { hidden = s.refer("outer") })

	var symbols mlir.Symbols
	assert.Nil(t, symbols.Lookup(inner, "outer"))
	assert.Same(t, outer, symbols.Lookup(hidden, "outer"), "past an unregistered op")
	assert.Same(t, inner, symbols.Resolve(outer, s.ctx.SymbolRefAttr("lib", "inner")))
	assert.Nil(t, symbols.Resolve(outer, s.ctx.SymbolRefAttr("outer", "inner")))
}

func TestRenameUpdatesReferences(t *testing.T) {
	s := newSketch()
	library := mlir.NewModule(s, s.named("lib"))
	var symbol, near *mlir.Op
	s.inside(library.Body(), func() { symbol, near = s.global("g"), s.refer("g") })
	far, unrelated := s.refer("lib", "g"), s.refer("g")

	assert.Equal(t, "h", mlir.NewSymbolTable(library).Rename(symbol, "h"))
	for op, want := range map[*mlir.Op]string{near: "@h", far: "@lib::@h", unrelated: "@g"} {
		assert.Equal(t, want, slices.Collect(mlir.SymbolRefs(op))[0].String())
	}
}
