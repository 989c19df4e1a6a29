package derivbuild

import (
	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
)

// A PrivateStack is one stack of a kernel's tape.
type PrivateStack struct {
	// Size is the bytes of one value.
	Size int64
	// Pushes are the ops in the derivative that put one value on the stack, or that call a function which may put any number.
	Pushes, Calls []*mlir.Op
}

// ShareTape returns how many values each stack of a derivative has room for, in that many bytes. A stack
// whose loops have constant trip counts gets what it needs, if that is no more than its share.
func ShareTape(fn *mlir.Op, stacks []PrivateStack, bytes int) (room []int64) {
	forest, left, hungry := loops.Find(fn), int64(bytes), int64(0)
	for _, s := range stacks {
		need := s.need(forest, left/int64(len(stacks))/s.Size)
		room, left = append(room, need), left-need*s.Size
		if need == 0 {
			hungry += s.Size
		}
	}
	for i := range room {
		if room[i] == 0 {
			room[i] = max(left/hungry, 1)
		}
	}
	return room
}

// need returns the most values that the stack holds, or 0 if that is unknown or above the limit.
func (s PrivateStack) need(forest *loops.Forest, limit int64) (sum int64) {
	if len(s.Calls) > 0 {
		return 0
	}
	for _, push := range s.Pushes {
		runs := int64(1)
		for l := forest.Of(push.Block()); l != nil; l = l.Parent {
			trips, known := l.TripCount()
			if !known || trips >= uint64(limit) || runs > limit {
				return 0
			}
			runs *= int64(trips) + 1 // a loop's test runs once more than its body
		}
		fn, _ := mlir.Enclosing[mlir.Function](push)
		sum += runs
		if sum > limit || forest.Irreducible(fn.Op().Region(0)) {
			return 0
		}
	}
	return max(sum, 1)
}

// TapeIsFull is what a kernel says when it stops for want of tape.
const TapeIsFull = "the tape of this work-item is full: give --enzyme a larger kernel-tape"
