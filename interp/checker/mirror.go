package checker

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A mirror is a copy of the IR as it was when it was last checked. The copy of an op, block or value is its twin,
// and the live one is the twin's origin.
type mirror struct {
	live, root *mlir.Op
	builder    *mlir.Builder
	mapping    mlir.Mapping
	twins      mlir.Table[*mlir.Op, *mlir.Op]
	origins    mlir.Table[*mlir.Op, *mlir.Op]
	blocks     mlir.Table[*mlir.Block, *mlir.Block] // the origins
	// symbols serves both sides, until a symbol changes.
	symbols mlir.Symbols
}

func newMirror(live *mlir.Op) *mirror {
	m := &mirror{live: live, builder: mlir.NewBuilder(live.Context())}
	m.root = m.builder.Clone(live, &m.mapping)
	inStep(live, m.root, m.pair)
	return m
}

func top(op *mlir.Op) *mlir.Op {
	for op.Parent() != nil {
		op = op.Parent()
	}
	return op
}

// inStep visits each op in original with its counterpart in clone.
func inStep(original, clone *mlir.Op, visit func(original, clone *mlir.Op)) {
	visit(original, clone)
	for i, region := range original.Regions() {
		for a, b := region.Entry(), clone.Region(i).Entry(); a != nil; a, b = a.Next(), b.Next() {
			for x, y := a.First(), b.First(); x != nil; x, y = x.Next(), y.Next() {
				inStep(x, y, visit)
			}
		}
	}
}

func (m *mirror) pair(op, twin *mlir.Op) {
	m.twins.Set(op, twin)
	m.origins.Set(twin, op)
	for _, region := range op.Regions() {
		for b := range region.Blocks() {
			m.blocks.Set(m.mapping.Block(b), b)
		}
	}
}

// twin returns the twin of a live op, or nil.
func (m *mirror) twin(op *mlir.Op) *mlir.Op {
	if twin := m.twins.Get(op); twin != nil && !twin.Erased() {
		return twin
	}
	return nil
}

// twinBlock returns the twin of a live block, or nil.
func (m *mirror) twinBlock(b *mlir.Block) *mlir.Block {
	if twin := m.mapping.Block(b); twin != b && !twin.Erased() {
		return twin
	}
	return nil
}

// origin returns the op that a twin stands for, or nil if that has left the IR.
func (m *mirror) origin(twin *mlir.Op) *mlir.Op {
	if op := m.origins.Get(twin); m.isLive(op) {
		return op
	}
	return nil
}

// originBlock is [mirror.origin] for a block.
func (m *mirror) originBlock(twin *mlir.Block) *mlir.Block {
	if b := m.blocks.Get(twin); !b.Erased() && b.Region() != nil && m.isLive(b.Parent()) {
		return b
	}
	return nil
}

func (m *mirror) isTwin(op *mlir.Op) bool { return m.origins.Get(op) != nil }
func (m *mirror) isLive(op *mlir.Op) bool { return op != nil && !op.Erased() && top(op) == m.live }

// follow makes a change in the mirror too. It reports false if the change leaves out edits that it depends on, or is
// of the root. The mirror is then of no more use.
func (m *mirror) follow(c *change) bool {
	if c.inFresh[m.live] {
		return false
	}
	copies := m.copyFresh(c)
	for _, op := range slices.Concat(copies, c.rewired) {
		for i, v := range op.Operands() {
			if !m.mapping.Has(v) {
				m.root.DropReferences() // Some twins use live values.
				return false
			}
			m.twin(op).SetOperand(i, m.mapping.Value(v))
		}
	}
	for _, op := range c.relabeled {
		m.relabel(op)
	}
	for twin := range c.inStale {
		twin.DropReferences()
	}
	for twin := range c.inStale {
		if !m.handOver(twin) {
			return false
		}
	}
	for _, twin := range c.stale {
		twin.Erase()
	}
	for _, b := range c.deadBlocks {
		b.Erase()
	}
	if slices.ContainsFunc(c.stale, mlir.IsSymbol) {
		m.symbols = mlir.Symbols{}
	}
	return true
}

// copyFresh puts new twins of the fresh ops in their places, and returns all the ops that got one.
func (m *mirror) copyFresh(c *change) (copies []*mlir.Op) {
	placed := map[*mlir.Op]bool{}
	for _, last := range c.fresh {
		var run []*mlir.Op
		before := last
		for ; before != nil && c.inFresh[before] && !placed[before]; before = before.Prev() {
			run, placed[before] = append(run, before), true
		}
		block := m.twinBlock(last.Block())
		// The op before may have come here unannounced.
		for before != nil && (m.twin(before) == nil || m.twin(before).Block() != block || c.inStale[m.twin(before)]) {
			before = before.Prev()
		}
		m.builder.Point = mlir.AtStart(block)
		if before != nil {
			m.builder.Point = mlir.After(m.twin(before))
		}
		for _, op := range slices.Backward(run) {
			inStep(op, m.builder.Clone(op, &m.mapping), func(op, twin *mlir.Op) {
				m.pair(op, twin)
				copies = append(copies, op)
			})
		}
	}
	return copies
}

// handOver gives the remaining users of a stale twin to its successor, and reports whether none is left.
func (m *mirror) handOver(twin *mlir.Op) bool {
	if !twin.Unused() {
		op := m.origin(twin)
		if op == nil || m.twin(op) == twin {
			return false
		}
		for i, v := range twin.Results() {
			v.ReplaceUses(m.twin(op).Result(i))
		}
	}
	return true
}

func (m *mirror) relabel(op *mlir.Op) {
	twin := m.twin(op)
	for _, attr := range twin.Attrs().Entries() {
		twin.SetAttr(attr.Name, nil)
	}
	for _, attr := range op.Attrs().Entries() {
		twin.SetAttr(attr.Name, attr.Value)
	}
	for i, prop := range op.Props() {
		twin.SetPropAt(i, prop)
	}
}
