package rewrite

import "github.com/gomlir/gomlir/mlir"

// An Index narrows down a long list of patterns. It appends to a list the rising positions of all those that may apply
// to op, and may add others. Many goroutines may call it at once.
type Index func(positions []int, op *mlir.Op) []int

// Indexed returns patterns like the given ones, among which a [Driver] chooses by asking the index instead of trying each.
// That changes only the time that it takes. A driver with a watcher tries them all, so that each can say why it declined.
func Indexed(index Index, patterns []*Pattern) []*Pattern {
	indexed := make([]*Pattern, len(patterns))
	for i, p := range patterns {
		q := *p
		q.index, q.position = &index, i
		indexed[i] = &q
	}
	return indexed
}

// A batch is patterns that are tried one after another. With an index, each stands at its position, and gaps are nil.
type batch struct {
	index    *Index
	patterns []*Pattern
}

func batchesOf(patterns []*Pattern) (batches []batch) {
	for _, p := range patterns {
		n := len(batches)
		if n == 0 || batches[n-1].index != p.index || p.index != nil && p.position < len(batches[n-1].patterns) {
			batches = append(batches, batch{index: p.index})
		}
		last := &batches[len(batches)-1]
		for p.index != nil && len(last.patterns) < p.position {
			last.patterns = append(last.patterns, nil)
		}
		last.patterns = append(last.patterns, p)
	}
	return batches
}

// shortlist returns the patterns of a batch that are worth trying on op. The list is valid until the next call.
func (g *greedy) shortlist(b batch, op *mlir.Op) []*Pattern {
	if b.index == nil {
		return b.patterns
	}
	g.positions, g.chosen = (*b.index)(g.positions[:0], op), g.chosen[:0]
	for _, i := range g.positions {
		if i < len(b.patterns) && b.patterns[i] != nil {
			g.chosen = append(g.chosen, b.patterns[i])
		}
	}
	return g.chosen
}

func (g *greedy) batchesFor(info *mlir.OpInfo) []batch {
	batches, known := g.batches[info]
	switch {
	case known:
		return batches
	case g.Watcher != nil:
		batches = []batch{{patterns: g.patternsFor(info)}}
	default:
		batches = batchesOf(g.patternsFor(info))
	}
	g.batches[info] = batches
	return batches
}
