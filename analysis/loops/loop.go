package loops

import (
	"iter"
	"slices"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/mlir"
)

// A Loop is a [Structured] op, or a natural loop: a cycle of blocks that is entered
// only through its header.
type Loop struct {
	// Op is nil for a cycle of blocks.
	Op Structured
	// Header is the block with which each iteration starts.
	Header *mlir.Block
	// Latches are the blocks of a cycle that branch back to its header.
	Latches []*mlir.Block
	// Parent is the loop around this one in the same function, or nil.
	Parent   *Loop
	Children []*Loop

	forest *Forest
	own    []*mlir.Block // those in no child
	// The loop and those in it are forest.all[first:end].
	first, end, depth int
}

// A Forest holds the loops nested in an op, as they were when it was made.
type Forest struct {
	all         []*Loop
	innermost   mlir.Table[*mlir.Block, *Loop]
	irreducible map[*mlir.Region]bool
	dominance   dominance.Info
}

// Find returns the loops in root, and root itself if it is one.
func Find(root mlir.OpLike) *Forest {
	f := &Forest{irreducible: map[*mlir.Region]bool{}}
	var top Loop
	f.findIn(root.Op(), &top, &top)
	for _, l := range top.Children {
		l.Parent = nil
		f.number(l, 1)
	}
	return f
}

func (f *Forest) findIn(op *mlir.Op, around, top *Loop) {
	if mlir.Is[mlir.Function](op) {
		around = top
	}
	var repeated []*mlir.Region
	var loop *Loop
	if view, ok := mlir.As[Structured](op); ok {
		if repeated = view.LoopRegions(); len(repeated) > 0 && !repeated[0].Empty() {
			loop = &Loop{Op: view, Header: repeated[0].Entry()}
			around.adopt(loop)
		}
	}
	for _, r := range op.Regions() {
		outer := around
		if loop != nil && slices.Contains(repeated, r) {
			outer = loop
		}
		f.findCycles(r, outer)
		for b := range r.Blocks() {
			home := f.Of(b)
			if home == nil {
				if home = outer; home != top {
					f.innermost.Set(b, home)
				}
			}
			home.own = append(home.own, b)
			for child := range b.Ops() {
				if len(child.Regions()) > 0 {
					f.findIn(child, home, top)
				}
			}
		}
	}
}

func (l *Loop) adopt(child *Loop) { child.Parent, l.Children = l, append(l.Children, child) }

func (f *Forest) number(l *Loop, depth int) {
	l.forest, l.first, l.depth = f, len(f.all), depth
	f.all = append(f.all, l)
	for _, child := range l.Children {
		f.number(child, depth+1)
	}
	l.end = len(f.all)
}

// All returns the loops, each before those in it. The slice belongs to the forest.
func (f *Forest) All() []*Loop { return slices.Clip(f.all) }

// Of returns the innermost loop that holds b, or nil.
func (f *Forest) Of(b *mlir.Block) *Loop { return f.innermost.Get(b) }

// Irreducible reports whether r has a cycle with several entries, which is no [Loop].
func (f *Forest) Irreducible(r *mlir.Region) bool { return f.irreducible[r] }

// Depth returns 1 for an outermost loop, 2 for one in that, and so on.
func (l *Loop) Depth() int { return l.depth }

// Contains reports whether b is in the loop, at any depth.
func (l *Loop) Contains(b *mlir.Block) bool {
	inner := l.forest.Of(b)
	return inner != nil && l.first <= inner.first && inner.first < l.end
}

// Invariant reports whether v is defined outside the loop.
func (l *Loop) Invariant(v *mlir.Value) bool { return !l.Contains(v.Block()) }

// Blocks yields the blocks that the loop contains.
func (l *Loop) Blocks() iter.Seq[*mlir.Block] {
	return func(yield func(*mlir.Block) bool) {
		for _, inner := range l.forest.all[l.first:l.end] {
			for _, b := range inner.own {
				if !yield(b) {
					return
				}
			}
		}
	}
}

// An Exit is a way out of a cycle of blocks: one successor of one branch.
type Exit struct {
	Branch    *mlir.Op
	Successor int
}

// Exits returns the ways out of a cycle of blocks.
func (l *Loop) Exits() (exits []Exit) {
	for b := range l.Blocks() {
		for i, to := range b.Successors() {
			if !l.Contains(to) {
				exits = append(exits, Exit{b.Last(), i})
			}
		}
	}
	return exits
}

// Preheader returns the block that goes nowhere but to the header of a cycle, and
// through which alone it is entered, or nil.
func (l *Loop) Preheader() (found *mlir.Block) {
	for pred := range l.Header.Predecessors() {
		if !l.Contains(pred) {
			if found != nil || len(pred.Successors()) != 1 {
				return nil
			}
			found = pred
		}
	}
	return found
}
