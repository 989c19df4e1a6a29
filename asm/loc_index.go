package asm

import (
	"hash/maphash"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A locIndex finds the alias of a location. A file may have one for each op, and a map of them
// would take more than twice the memory.
type locIndex struct {
	slots []locSlot
	used  int
}

type locSlot struct {
	sum   uint64
	entry *aliasEntry
}

var locSeed = maphash.MakeSeed()

func (x *locIndex) find(loc mlir.Location) *aliasEntry {
	if x.used == 0 {
		return nil
	}
	sum := maphash.Comparable(locSeed, loc)
	for i := sum; ; i++ {
		if slot := x.at(i); slot.entry == nil || slot.sum == sum && slot.entry.value.(mlir.Location) == loc {
			return slot.entry
		}
	}
}

func (x *locIndex) add(loc mlir.Location, e *aliasEntry) {
	x.used++
	if 4*x.used > 3*len(x.slots) {
		old := x.slots
		x.slots = make([]locSlot, max(8, 2*len(old)))
		for _, slot := range old {
			if slot.entry != nil {
				x.place(slot)
			}
		}
	}
	x.place(locSlot{maphash.Comparable(locSeed, loc), e})
}

func (x *locIndex) place(slot locSlot) {
	i := slot.sum
	for x.at(i).entry != nil {
		i++
	}
	*x.at(i) = slot
}

func (x *locIndex) at(i uint64) *locSlot { return &x.slots[i&uint64(len(x.slots)-1)] }

// push is append for a list that may get long, which append would copy far more often.
func push[T any](list []T, x T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list))
	}
	return append(list, x)
}
