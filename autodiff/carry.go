package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
)

// What an iteration passes on is what the next starts with. If that is on the tape, the reverse
// of the next iteration has it already, and the step that led to it need not be computed again.

// chooseCarried finds such values, and reports whether there are any. It leaves out inner loops, as the last value of each run is cached.
func (p *plan) chooseCarried() bool {
	for _, l := range p.f.forest.All() {
		if p.counters[l] == nil || p.replayIn[l.Header] != nil || p.timid || l.Parent != nil {
			continue
		}
		exit := p.onlyExit(l)
		if exit == nil || p.replayIn[exit] != nil {
			continue
		}
		cached := map[*mlir.Value]bool{}
		for _, v := range p.cachedIn[l.Header] {
			cached[v] = true
		}
		passed, _ := l.Latches[0].Last().SuccessorArgs(0)
		for i, v := range passed {
			everyTime := l.Contains(v.Block()) && v.Region() == p.f.body() && p.f.dominators.Dominates(v.Block(), exit)
			if cached[l.Header.Arg(i)] && KindOf(v.Type()) == Real && p.ways[v] == recomputed && p.handedOn[v] == nil && everyTime {
				p.carry(v, l.Header.Arg(i), l, exit)
			}
		}
	}
	return len(p.handedOn) > 0
}

// onlyExit returns the one block outside l to which that goes on the way to the return, if the reverse sweep passes it.
func (p *plan) onlyExit(l *loops.Loop) *mlir.Block {
	exits := slices.DeleteFunc(l.Exits(), func(e loops.Exit) bool { return !p.f.returns[e.Branch.Successor(e.Successor)] })
	if len(exits) != 1 || p.f.forest.Irreducible(p.f.body()) {
		return nil
	}
	if b := exits[0].Branch.Successor(exits[0].Successor); p.segmentFor[b] != nil {
		return b
	}
	return nil
}

// carry has the reverse sweep find v in a cell, which it fills with the header's argument, or at the exit with v's last value.
func (p *plan) carry(v, arg *mlir.Value, l *loops.Loop, exit *mlir.Block) {
	p.Point, p.Loc = mlir.AtStart(exit), v.Loc()
	later := slices.DeleteFunc(slices.Collect(v.Uses()), func(use *mlir.Use) bool {
		b := p.blockOf(use)
		return l.Contains(b) || !p.f.returnsFrom(b.Last())
	})
	last := p.standIn(v)
	for _, use := range later {
		use.Set(last)
	}
	p.handedOn[v] = p.reverseCell(v.Type())
	p.atEndOf(p.segmentFor[exit], func() { p.f.target.Set(p.Builder, p.handedOn[v], last) })
	p.atEndOf(p.segmentFor[l.Header], func() { p.f.target.Set(p.Builder, p.handedOn[v], arg) })
}

// atEndOf builds ops of the reverse sweep after the steps of a segment.
func (p *plan) atEndOf(seg *segment, build func()) {
	p.Point, p.OnInsert = mlir.Before(seg.start.Block().Last()), func(op *mlir.Op) { p.segmentOf[op] = seg }
	build()
	p.OnInsert = nil
}
