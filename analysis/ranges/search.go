package ranges

import (
	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// The limits of a search: the values that it looks at, how far back they lie, the blocks on the way to a use
// whose conditions count, and its tries to find what a loop keeps true.
const (
	maxValues = 200
	maxDepth  = 12
	maxBlocks = 16
	maxRounds = 5
)

// Of returns a fact that holds of v wherever it is used. It looks at up to 200 values that v depends on,
// as the IR is now. Many goroutines may call it on IR that none edits.
func Of(v *mlir.Value) Fact {
	s := search{budget: maxValues, rounds: maxRounds}
	return s.value(v)
}

// At is like [Of], but adds the conditions of the branches that lead to an op. The fact holds only there.
func At(v *mlir.Value, op mlir.OpLike) Fact {
	s := search{budget: maxValues, rounds: maxRounds}
	return s.in(v, op.Op().Block())
}

// A search goes back from a value to those that it depends on.
type search struct {
	budget, depth, rounds int
	// block is that of the op whose operands are asked for.
	block *mlir.Block
	// assumed has the values whose sources are being searched.
	assumed []assumption
	// indexWidth is 0 until it is needed.
	indexWidth int
}

type assumption struct {
	value *mlir.Value
	fact  Fact
	used  bool
}

func (s *search) Of(v *mlir.Value) Fact { return s.in(v, s.block) }

func (s *search) Width(v *mlir.Value) int {
	return widthOf(v.Type(), func() int {
		if s.indexWidth == 0 {
			s.indexWidth = opcode.Width(v)
		}
		return s.indexWidth
	})
}

func (s *search) in(v *mlir.Value, b *mlir.Block) Fact {
	f := s.value(v)
	s.depth++
	for range maxBlocks {
		if b == nil || b == v.Block() || !f.tracked() || f.isConstant() || s.exhausted() {
			break
		}
		f = entering(b).narrow(v, f, s.in)
		b = before(b)
	}
	s.depth--
	return f
}

// before returns a block that lies on every path to b, if that can be told without a dominator tree.
func before(b *mlir.Block) *mlir.Block {
	if edge := b.OnlyEdge(); edge != nil {
		return edge.From()
	}
	if parent := b.Parent(); parent != nil && b.IsEntry() {
		return parent.Block()
	}
	if b.Region() != nil && !b.IsEntry() {
		return b.Region().Entry()
	}
	return nil
}

func (s *search) exhausted() bool { return s.budget <= 0 || s.depth > maxDepth }

func (s *search) value(v *mlir.Value) Fact {
	for i := range s.assumed {
		if a := &s.assumed[i]; a.value == v {
			a.used = true
			return a.fact
		}
	}
	all := Any(s.Width(v))
	if !all.tracked() || s.exhausted() {
		return ofConstant(mlir.ConstantOf(v), all.Width())
	}
	outer := s.block
	s.budget--
	s.depth++
	defer func() { s.depth, s.block = s.depth-1, outer }()
	if hasManySources(v) {
		return all
	}
	if sources, ok := dataflow.Sources(v); ok && len(sources) > 0 {
		return s.merged(v, sources)
	}
	s.block = v.Block()
	if v.IsArg() {
		s.block = nil
		if parent := v.Block().Parent(); parent != nil {
			s.block = parent.Block()
		}
	}
	return Infer(v, s)
}

// merged returns the fact about a value that others are passed to. If those depend on it, it looks for a
// fact that holds of them provided that it held of the value.
func (s *search) merged(v *mlir.Value, sources []*mlir.Use) Fact {
	all := Any(s.Width(v))
	if len(sources) > s.budget {
		return all
	}
	ceiling, cyclic := s.assuming(v, all, sources)
	if !cyclic {
		return ceiling
	}
	guess := Empty(all.Width())
	for range s.rounds {
		next, _ := s.assuming(v, guess, sources)
		next = next.Meet(ceiling)
		if guess.Join(next) == guess {
			return next
		}
		guess = guess.Join(guess.Widen(next).Meet(ceiling))
	}
	return ceiling
}

func (s *search) assuming(v *mlir.Value, fact Fact, sources []*mlir.Use) (joined Fact, used bool) {
	last := len(s.assumed)
	s.assumed = append(s.assumed, assumption{value: v, fact: fact})
	joined = Empty(fact.Width())
	for _, use := range sources {
		joined = joined.Join(s.passed(use.User(), use.Value(), v))
	}
	used = s.assumed[last].used
	s.assumed = s.assumed[:last]
	return joined, used
}

func (s *search) passed(by *mlir.Op, v, to *mlir.Value) Fact {
	return passing(by, to).narrow(v, s.in(v, by.Block()), s.in).as(s.Width(to))
}

// hasManySources tells in bounded time whether listing the sources of v may take longer than a search should.
func hasManySources(v *mlir.Value) bool {
	switch {
	case !v.IsArg():
		return hasManyBlocks(v.Op())
	case v.Block().IsEntry():
		return hasManyBlocks(v.Block().Parent())
	}
	edges := 0
	for range v.Block().Edges() {
		edges++
		if edges > maxValues {
			return true
		}
	}
	return false
}

func hasManyBlocks(op *mlir.Op) bool {
	if op == nil || len(op.Regions()) == 0 || !mlir.Is[mlir.RegionBranch](op) {
		return false
	}
	blocks := len(op.Regions())
	for _, r := range op.Regions() {
		for range r.Blocks() {
			blocks++
			if blocks > maxValues {
				return true
			}
		}
	}
	return false
}
