package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
)

// A reversal is the reverse sweep of one function. It is built as if every value of
// the forward sweep were at hand. The plan then caches or recomputes each that it uses.
type reversal struct {
	// steps has, for each block, what its ops left for the reverse sweep to do.
	steps map[*mlir.Block][]step
	// sums and cells hold adjoints: what the current block has added, and what others have.
	sums, cells map[laned]*mlir.Value
	relays      map[*mlir.Value]bool
	discardable map[fate]bool
	bound       map[*mlir.Value]*mlir.Value
	// adjointCells lists the cells for values outside the regions of ops, and clears holds the ops that put zero into a cell.
	adjointCells []adjointCell
	clears       map[*mlir.Op]bool

	// turn is the first block of the reverse sweep, and zeroing the place there to clear cells.
	turn    *mlir.Block
	zeroing *mlir.Op
	// gradient stands for the return at its end.
	gradient *mlir.Op
	mirrors  map[*mlir.Block]*mlir.Block

	segment   *segment
	segments  []*segment
	segmentOf map[*mlir.Op]*segment
	// segmentFor has the reverse of each block that has one, and owners the op of the program that each op of the forward sweep is for.
	segmentFor map[*mlir.Block]*segment
	owners     map[*mlir.Op]*node
	// counters has each loop's number of finished iterations.
	counters map[*loops.Loop]*mlir.Value
	// twins maps the loads of shadows to the loads that they follow.
	twins map[*mlir.Op]*node
	// rebuilt has the ops that make a shadow which the forward sweep may have no use for.
	rebuilt  map[*mlir.Value][]*mlir.Op
	undoable map[*node]*undoableStore
}

type step struct {
	node *node
	lane int
	run  func()
}

// A segment is the reverse of one block.
type segment struct {
	forward *mlir.Block
	parent  *segment
	// start marks the place where values of the forward sweep are restored.
	start *mlir.Op
	// replays is for the part that comes before a [replay], and so has none of its values.
	replays bool
}

func newReversal() reversal {
	return reversal{
		steps: map[*mlir.Block][]step{}, sums: map[laned]*mlir.Value{}, cells: map[laned]*mlir.Value{},
		relays: map[*mlir.Value]bool{}, discardable: map[fate]bool{}, clears: map[*mlir.Op]bool{},
		bound: map[*mlir.Value]*mlir.Value{}, mirrors: map[*mlir.Block]*mlir.Block{},
		segmentOf: map[*mlir.Op]*segment{}, counters: map[*loops.Loop]*mlir.Value{},
		segmentFor: map[*mlir.Block]*segment{}, owners: map[*mlir.Op]*node{},
		twins: map[*mlir.Op]*node{}, rebuilt: map[*mlir.Value][]*mlir.Op{}, undoable: map[*node]*undoableStore{},
	}
}

// later leaves something for the reverse sweep to do at the current op.
func (s *Sweep) later(run func()) {
	b := s.node.op.Block()
	s.steps[b] = append(s.steps[b], step{node: s.node, lane: s.lane, run: run})
}

func (s *Sweep) backward() {
	f := s.f
	s.Loc = f.original.Loc()
	s.turn = s.AddBlock(f.body())
	s.Point = mlir.AtEnd(s.turn)
	s.zeroing = s.placeholder(nil, nil)
	f.target.Branch(s.Builder, s.mirror(f.exit))
	s.OnInsert = func(op *mlir.Op) { s.segmentOf[op] = s.segment }
	skips := s.findSkips()
	for _, b := range slices.Backward(f.blocks) {
		if !f.returns[b] || skips.within[b] {
			continue
		}
		s.Point, s.Loc = mlir.AtEnd(s.mirror(b)), b.Last().Loc()
		s.reverseBlock(b, func() { s.enterBlock(b, skips) })
		s.segment, s.Loc = s.segmentOf[s.mirrors[b].First()], b.Last().Loc()
		if b.IsEntry() {
			s.returnGradient()
		} else {
			s.leaveBlock(b, skips)
		}
		s.segment = nil
	}
	s.OnInsert = nil
}

func (s *Sweep) mirror(b *mlir.Block) *mlir.Block {
	if s.mirrors[b] == nil {
		s.mirrors[b] = s.AddBlock(s.f.body())
	}
	return s.mirrors[b]
}

func (s *Sweep) reverseBlock(b *mlir.Block, first func()) {
	seg := &segment{forward: b, parent: s.segment}
	s.segment, s.segments, s.segmentFor[b] = seg, append(s.segments, seg), seg
	seg.start = s.placeholder(nil, nil)
	first()
	lane := s.lane
	for _, step := range slices.Backward(s.steps[b]) {
		s.p.poller.Poll()
		point := s.Point
		s.node, s.lane, s.Loc = step.node, step.lane, step.node.op.Loc()
		step.run()
		s.Point = point
	}
	s.lane = lane
	s.spill(b.Args())
	s.segment = seg.parent
}

// enterBlock gives adjoints to the values that b's terminator passes on.
func (s *Sweep) enterBlock(b *mlir.Block, skips skips) {
	if b == s.f.exit {
		s.seed()
	} else if len(b.Successors()) == 1 && !skips.within[b.Successors()[0]] {
		passed, _ := b.Last().SuccessorArgs(0)
		s.Pass(b.Successors()[0].Args()[:len(passed)], slices.Clone(passed))
	}
}

func (s *Sweep) seed() {
	entry := s.reverseEntry()
	for i, v := range s.f.results {
		for range s.Lanes() {
			if s.f != s.p.root() && s.p.hasAdjoint(v) || s.f == s.p.root() && s.p.Results[i].HasAdjoint() {
				s.Accumulate(v, entry.AddArg(s.shadowType(v), s.Loc))
			}
		}
	}
}

func (s *Sweep) returnGradient() {
	var adjoints []*mlir.Value
	for i, v := range s.f.args {
		for range s.Lanes() {
			if s.f != s.p.root() && s.p.hasAdjoint(v) || s.f == s.p.root() && s.p.Args[i].HasAdjoint() {
				adjoints = append(adjoints, s.Adjoint(v))
			}
		}
	}
	s.gradient = s.placeholder(adjoints, nil)
}
