package autodiff

import (
	"maps"
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
)

// A value goes on the tape where its last use is behind it, so that the reverse sweep has it
// before its first. A value that an inner loop only reads is thus taped once, after that loop.

// A schedule says where a plan's values are taped and restored.
type schedule struct {
	*plan
	// users has, for each value, the blocks of its own region whose reverse needs it.
	users map[*mlir.Value][]*mlir.Block
	// pushes has the values that go on the tape at the end of each block, and recomputes
	// those that are computed at the start of its reverse.
	pushes, recomputes map[*mlir.Block][]*mlir.Value
	// stores has the values that the forward sweep puts straight into their cells.
	stores map[*mlir.Block][]*mlir.Value
	// travels holds the values that are restored in one block for use in another.
	travels map[*mlir.Value]bool
	// room is how many more copies of ops the reverse sweep may have.
	room int
}

// maxCopies bounds how often an op is computed again, on average over the function. Many ways out of a long
// chain of values could otherwise each get a copy of the chain.
const maxCopies = 16

func (p *plan) schedule() *schedule {
	s := &schedule{
		plan: p, room: maxCopies * len(p.order), users: map[*mlir.Value][]*mlir.Block{}, travels: map[*mlir.Value]bool{},
		pushes: map[*mlir.Block][]*mlir.Value{}, recomputes: map[*mlir.Block][]*mlir.Value{}, stores: map[*mlir.Block][]*mlir.Value{},
	}
	for _, use := range p.needs {
		s.use(p.canonical(use.Value()), p.segmentOf[use.User()].forward)
	}
	values := slices.SortedFunc(maps.Keys(p.ways), func(a, b *mlir.Value) int { return p.order[b] - p.order[a] })
	for _, v := range values {
		if len(s.users[v]) > 0 {
			s.place(v)
		}
		if s.room < 0 && !p.timid {
			p.timid = true
			p.cut()
			return p.schedule()
		}
	}
	for _, v := range values {
		if len(s.users[v]) > 0 {
			s.explainWay(v)
		}
	}
	return s
}

func (s *schedule) use(v *mlir.Value, b *mlir.Block) {
	s.p.poller.Poll()
	for b.Region() != v.Region() {
		b = b.Parent().Block()
	}
	if users := s.users[v]; len(users) == 0 || users[len(users)-1] != b {
		s.users[v] = append(users, b)
	}
}

func (s *schedule) place(v *mlir.Value) {
	s.p.poller.Poll()
	if r := s.replayIn[v.Block()]; r != nil && r.loop.Contains(v.Block()) && !r.isInner(v) {
		s.users[v] = append(s.users[v], r.ends...) // the first run has no other place for the tape
	}
	switch s.ways[v] {
	case saved:
		s.stores[v.Block()] = append(s.stores[v.Block()], v)
	case taped:
		for _, b := range s.lastUses(v) {
			s.travels[v] = s.travels[v] || s.usedElsewhere(v, b) || s.precedesReplay(v, b)
			if s.runsOnce(v, b) && s.mayWait(v, b) {
				s.stores[b] = append(s.stores[b], v)
			} else {
				s.pushes[b] = append(s.pushes[b], v)
				s.p.stackOf(v)
			}
		}
	case recomputed:
		s.placeRecipe(v)
	}
}

// maxCheapCopies is the number of blocks that may each compute a cheap value for themselves.
const maxCheapCopies = 3

func (s *schedule) placeRecipe(v *mlir.Value) {
	users := s.users[v]
	ops, inputs := s.recipe(v)
	inLoop := func(b *mlir.Block) bool { l := s.f.forest.Of(b); return l != nil && !l.Contains(v.Block()) }
	dear := len(users) > maxCheapCopies || slices.ContainsFunc(users, inLoop) || s.computeCost(ops[0]) > cheapOp
	hoisted := len(ops) > 1 || s.rebuilt[v] != nil || s.finals[v] != nil || len(inputs) > 0 && dear
	if hoisted {
		users = s.lastUses(v)
	}
	for _, b := range users {
		if list := s.recomputes[b]; len(list) > 0 && list[len(list)-1] == v {
			continue
		}
		s.recomputes[b] = append(s.recomputes[b], v)
		s.travels[v] = s.travels[v] || hoisted && s.usedElsewhere(v, b) || s.precedesReplay(v, b)
		s.room -= min(len(inputs), 1)
		for _, input := range inputs {
			s.use(input, b)
		}
	}
}

// precedesReplay reports whether the reverse of b starts with a replay, and has v before that.
func (s *schedule) precedesReplay(v *mlir.Value, b *mlir.Block) bool {
	r := s.replayIn[b]
	return r != nil && !r.isInner(v) && slices.Contains(r.ends, b)
}

func (s *schedule) usedElsewhere(v *mlir.Value, b *mlir.Block) bool {
	return s.counted(v) != nil || slices.ContainsFunc(s.users[v], func(user *mlir.Block) bool { return user != b })
}

// counted returns the loop whose counter v is, or nil.
func (s *schedule) counted(v *mlir.Value) *loops.Loop {
	if l := s.f.forest.Of(v.Block()); l != nil && s.counters[l] == v {
		return l
	}
	return nil
}

// lastUses returns blocks of which exactly one runs after each run of v's definition that is followed by a use,
// and after all those uses.
func (s *schedule) lastUses(v *mlir.Value) (last []*mlir.Block) {
	home, users := v.Block(), s.users[v]
	var latch *mlir.Block
	if l := s.counted(v); l != nil { // the reverse sweep counts down by itself
		users, latch = slices.AppendSeq(slices.Clone(users), l.Blocks()), l.Latches[0]
		users = slices.DeleteFunc(users, func(b *mlir.Block) bool { return b.Region() != home.Region() })
	}
	live := map[*mlir.Block]bool{}
	for stack := slices.Clone(users); len(stack) > 0; {
		s.p.poller.Poll()
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if b != home && !live[b] {
			live[b], stack = true, slices.AppendSeq(stack, b.Predecessors())
		}
	}
	seen := map[*mlir.Block]bool{}
	for stack := slices.Clone(users); len(stack) > 0; {
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if seen[b] || b == latch {
			continue
		}
		seen[b] = true
		next := s.f.onward(b)
		if !slices.ContainsFunc(next, func(b *mlir.Block) bool { return live[b] }) {
			last = append(last, b)
			continue
		}
		for _, each := range next {
			if live[each] {
				stack = append(stack, each)
			} else {
				last = append(last, each)
			}
		}
	}
	return last
}

// taping is what the plans of a program's functions share.
type taping struct {
	tape []stack
	// released holds the memory that the reverse sweep frees.
	released   map[*mlir.Value]bool
	footprints map[*function]footprint
	// freed holds the classes of memory that the forward sweep may free.
	freed map[*object]bool
}

func newTaping() taping {
	return taping{released: map[*mlir.Value]bool{}, footprints: map[*function]footprint{}}
}

// A stack is one of the tape's. Memory that the reverse sweep frees has stacks of its own,
// so that a derivative of the derivative does not mistake it for the caller's.
type stack struct {
	elem     mlir.Type
	released bool
}

// stackOf returns the position of the stack that v goes on, which it adds if need be.
func (p *program) stackOf(v *mlir.Value) int {
	wanted := stack{v.Type(), p.released[v]}
	if !slices.Contains(p.tape, wanted) {
		p.tape = append(p.tape, wanted)
	}
	return slices.Index(p.tape, wanted)
}

func (p *program) tapeTypes() (types []mlir.Type) {
	for _, s := range p.tape {
		types = append(types, s.elem)
	}
	return types
}

func (s *schedule) explainWay(v *mlir.Value) {
	if s.p.Explain == nil || mlir.ConstantOf(v) != nil {
		return
	}
	what := "this argument of a block"
	if v.Op() != nil {
		what = "the result of " + describe(v.Op())
	}
	ops, _ := s.recipe(v)
	switch n := s.p.nodes[v.Op()]; {
	case s.ways[v] == recomputed && s.rebuilt[v] != nil:
		s.p.explain(v.Loc(), "the shadow of this memory is made only in the reverse sweep, as the forward sweep does not use it")
	case s.ways[v] == recomputed && s.counted(v) != nil:
		s.p.explain(v.Loc(), "the number of this loop's iterations is computed from its bounds")
	case s.ways[v] == recomputed:
		s.p.explain(v.Loc(), "%s is recomputed: that is cheaper than caching it", what)
	case s.ways[v] == carried:
		s.p.explain(v.Loc(), "%s is not cached: the next iteration starts with it", what)
	case s.ways[v] != taped:
	case s.replayOf(v) != nil:
		s.p.explain(v.Loc(), "%s is cached, but only while one iteration of the loop that runs again is reversed", what)
	case s.counted(v) != nil:
		s.p.explain(v.Loc(), "the number of this loop's iterations is cached")
	case ops != nil && s.p.NoMinCut:
		s.p.explain(v.Loc(), "%s is cached: the minimum cut is off", what)
	case ops != nil:
		s.p.explain(v.Loc(), "%s is cached: that is cheaper than recomputing it", what)
	case n != nil && isLoad(n) || s.twins[v.Op()] != nil:
		s.p.explain(v.Loc(), "%s is cached: its memory may be overwritten or freed", what)
	default:
		s.p.explain(v.Loc(), "%s is cached: it cannot be recomputed", what)
	}
}

func isLoad(n *node) bool {
	_, ok := n.rule.(Load)
	return ok
}
