package verify

import (
	"maps"
	"slices"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/mlir"
)

// scopes is the stack of regions that a walker is in. It finds the op that stands
// for a use in the region of the definition, in time that does not grow with depth.
type scopes struct {
	open []scope
	// deep has the position of each open region that find does not scan for.
	deep    map[*mlir.Region]int
	barrier barrier
}

const scannedScopes = 8

type scope struct {
	region  *mlir.Region
	current *mlir.Op
	// tree is that of an earlier region until it is built.
	tree  *dominance.Tree
	built bool
}

// A barrier is the nearest isolated op, and the number of scopes outside it.
type barrier struct {
	op    *mlir.Op
	depth int
}

func (s *scopes) push(r *mlir.Region) {
	depth := len(s.open)
	if depth >= scannedScopes {
		if s.deep == nil {
			s.deep = map[*mlir.Region]int{}
		}
		s.deep[r] = depth
	}
	s.open = slices.Grow(s.open, 1)[:depth+1]
	s.open[depth] = scope{region: r, tree: s.open[depth].tree}
}

func (s *scopes) pop() {
	depth := len(s.open) - 1
	if depth >= scannedScopes {
		delete(s.deep, s.open[depth].region)
	}
	s.open = s.open[:depth]
}

// cloneScopes returns the scopes for another goroutine, which shares only the trees that are built.
func (s *scopes) cloneScopes() scopes {
	open := slices.Clone(s.open)
	for i := range open {
		if !open[i].built {
			open[i].tree = nil
		}
	}
	return scopes{open, maps.Clone(s.deep), s.barrier}
}

// find returns the scope of r if it is open and inside the barrier.
func (s *scopes) find(r *mlir.Region) *scope {
	for i := min(len(s.open), scannedScopes) - 1; i >= s.barrier.depth; i-- {
		if s.open[i].region == r {
			return &s.open[i]
		}
	}
	if i, ok := s.deep[r]; ok && i >= s.barrier.depth {
		return &s.open[i]
	}
	return nil
}

func (s *scope) dominators() *dominance.Tree {
	if s.tree == nil {
		s.tree = dominance.NewTree(s.region)
	} else if !s.built {
		s.tree.Rebuild(s.region)
	}
	s.built = true
	return s.tree
}

// sees reports whether v, which the given block of the scope's region defines,
// dominates the scope's current op.
func (s *scope) sees(v *mlir.Value, home *mlir.Block) bool {
	if here := s.current.Block(); here != home {
		return home.IsEntry() || s.dominators().Dominates(home, here)
	}
	return v.IsArg() || v.Op().IsBefore(s.current) || dominance.IsGraph(s.region)
}

// operands checks that op, the current op of the innermost scope, may use its operands.
func (w *walker) operands(op *mlir.Op) {
	for i, v := range op.Operands() {
		home := v.Block()
		if home == nil || home.Region() == nil && w.barrier.op != nil {
			w.report(op, op.Errorf("operand #%d is defined by something that was erased or never inserted", i).
				Notef(origin(v), "it is %s", v))
			continue
		}
		s := w.find(home.Region())
		if s != nil && s.sees(v, home) {
			continue
		}
		if d := w.misuse(op, i, s == nil); d != nil {
			w.report(op, d)
		}
	}
}

// misuse judges an operand that no open scope makes available.
func (w *walker) misuse(op *mlir.Op, i int, foreign bool) *mlir.Diagnostic {
	v, isolated := op.Operand(i), w.barrier.op
	if foreign && isolated != nil && !isolated.Contains(v.Block().Parent()) {
		return op.Errorf("operand #%d is defined outside '%s', which is isolated from above", i, isolated.Name()).
			Notef(isolated.Origin(), "the isolated op is here")
	}
	if foreign && isolated == nil && w.dominance.ValueDominates(v, op) {
		return nil
	}
	// Code that never runs may use values in any order.
	if b := op.Block(); !b.IsEntry() && !w.open[len(w.open)-1].dominators().Contains(b) {
		return nil
	}
	return op.Errorf("operand #%d is not defined on every path to this use", i).Notef(origin(v), "it is defined here")
}

// origin is [mlir.Op.Origin] for a value.
func origin(v *mlir.Value) mlir.Location {
	if v.IsArg() {
		return v.Loc()
	}
	return v.Op().Origin()
}
