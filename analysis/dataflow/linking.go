package dataflow

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// An Interposable function may be replaced by another when programs are linked, so that its body
// says nothing about what a call does. An attribute on a function may say so too.
type Interposable interface {
	Interposable() bool
}

// An Interposer is an op in a symbol table that lets the linker replace functions beside it.
type Interposer interface {
	Interposes(fn *mlir.Op) bool
}

// Linking tells which functions the linker may replace. The zero value is ready, and remembers
// the interposers of each symbol table.
type Linking struct {
	interposers map[*mlir.Op][]Interposer
}

// Interposable reports whether a call of fn may run another body than the one that fn has.
func (l *Linking) Interposable(fn *mlir.Op) bool {
	if view, ok := mlir.As[Interposable](fn); ok && view.Interposable() {
		return true
	}
	for _, entry := range fn.Attrs().Entries() {
		if attr, ok := mlir.AttrAs[Interposable](entry.Value); ok && attr.Interposable() {
			return true
		}
	}
	return slices.ContainsFunc(l.beside(fn), func(i Interposer) bool { return i.Interposes(fn) })
}

func (l *Linking) beside(fn *mlir.Op) []Interposer {
	table := fn.Parent()
	found, known := l.interposers[table]
	if known || table == nil {
		return found
	}
	for op := range fn.ParentRegion().Ops() {
		if interposer, ok := mlir.As[Interposer](op); ok {
			found = append(found, interposer)
		}
	}
	if l.interposers == nil {
		l.interposers = map[*mlir.Op][]Interposer{}
	}
	l.interposers[table] = found
	return found
}
