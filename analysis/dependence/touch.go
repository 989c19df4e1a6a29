package dependence

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/mlir"
)

// A Touch is an op's use of memory. To free is to write, and to allocate is no touch.
type Touch struct {
	Op *mlir.Op
	// Ref refers to the memory. If it is nil, the op may touch any, and may not return.
	Ref    *mlir.Value
	Writes bool
}

// Touches returns the touches of op and of the ops in it, in the order of the text.
func Touches(op mlir.OpLike) (touches []Touch) {
	var effects []mlir.Effect
	for inner := range op.Op().Walk() {
		var known bool
		if effects, known = mlir.AppendEffects(effects[:0], inner); !known {
			touches = append(touches, Touch{Op: inner, Writes: true})
			continue
		}
		for _, e := range effects {
			if e.Kind != mlir.Allocates {
				touches = append(touches, Touch{inner, e.Value, e.Kind&(mlir.Writes|mlir.Frees) != 0})
			}
		}
	}
	return touches
}

// Opaque reports whether one of the touches does not say which memory it is of.
func Opaque(touches []Touch) bool {
	return slices.ContainsFunc(touches, func(t Touch) bool { return t.Ref == nil })
}

// A Set holds touches by the memory that they are of.
type Set struct {
	info *Info
	all  []Touch
	// groups has the touches of each allocation, and under nil those that may be of anything.
	groups map[*mlir.Value]group
	whole  group
}

type group struct{ reads, writes []Touch }

func (g group) with(t Touch) group {
	if t.Writes {
		g.writes = append(g.writes, t)
	} else {
		g.reads = append(g.reads, t)
	}
	return g
}

// Set returns a set of touches.
func (in *Info) Set(touches []Touch) *Set {
	s := &Set{info: in, groups: map[*mlir.Value]group{}}
	s.Add(touches)
	return s
}

// Add adds touches to s.
func (s *Set) Add(touches []Touch) {
	s.all = append(s.all, touches...)
	for _, t := range touches {
		key := s.allocationOf(t)
		s.groups[key], s.whole = s.groups[key].with(t), s.whole.with(t)
	}
}

func (s *Set) allocationOf(t Touch) *mlir.Value {
	if t.Ref == nil {
		return nil
	}
	if objects := s.info.alias.Underlying(t.Ref); len(objects) == 1 && alias.IsAllocation(objects[0]) {
		return objects[0]
	}
	return nil
}

// mostRivals bounds the touches that one is compared with, which keeps time linear.
const mostRivals = 256

// Any reports whether test holds for a touch in s that may be of the same memory as t, where one of the two writes.
// If there are more than 256 to try, it reports true.
func (s *Set) Any(t Touch, test func(Touch) bool) bool {
	near, far := s.whole, group{}
	if key := s.allocationOf(t); key != nil {
		near, far = s.groups[key], s.groups[nil]
	}
	if !t.Writes {
		near.reads, far.reads = nil, nil
	}
	return len(near.reads)+len(near.writes)+len(far.reads)+len(far.writes) > mostRivals ||
		slices.ContainsFunc(slices.Concat(near.writes, near.reads, far.writes, far.reads), test)
}

// Depends reports whether [Info.Depends] may hold for a touch in s and one of the others.
func (s *Set) Depends(others []Touch, within *mlir.Block, orders ...Order) bool {
	return slices.ContainsFunc(others, func(b Touch) bool {
		return s.Any(b, func(a Touch) bool { return s.info.Depends(a, b, within, orders...) })
	})
}
