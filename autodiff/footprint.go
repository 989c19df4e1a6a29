package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Lifetimes is a [Target] whose programs tell when stack memory is in use. That lets the reverse sweep rebuild it.
type Lifetimes interface {
	// Lifetime reports whether op only marks where the use of stack memory starts or ends.
	// If the memory has no contents after op, fresh refers to it.
	Lifetime(op *mlir.Op) (fresh *mlir.Value, marks bool)
}

func (f *function) lifetime(op *mlir.Op) (fresh *mlir.Value, marks bool) {
	if lifetimes, ok := f.target.(Lifetimes); ok {
		return lifetimes.Lifetime(op)
	}
	return nil, false
}

// A footprint is what decides whether an op, or a call of a function, can run again in the reverse sweep.
type footprint struct {
	// reads leaves out the memory that is the same in the reverse sweep.
	reads, writes []*object
	// opaque says that more happens, such as input or output.
	opaque bool
	// allocates says that a callee has active memory of its own, and frees that some of the writes may free.
	allocates, frees bool
}

// maxFootprint bounds the objects in a function's footprint, which its callers inherit.
const maxFootprint = 64

func (p *program) footprintOf(n *node) (f footprint) {
	p.poller.Poll()
	objects := func(operand int) (found []*object) {
		for _, r := range p.refs(n.op, operand) {
			found = append(found, r.object)
		}
		f.opaque = f.opaque || len(found) == 0
		return found
	}
	changed := func(operand int) []*object {
		return slices.DeleteFunc(objects(operand), func(o *object) bool { return !p.mayChange(n, o) })
	}
	switch rule := n.rule.(type) {
	case Load:
		f.opaque = !n.isPlainLoad()
		f.reads = changed(rule.Ref)
	case Store:
		f.opaque = rule.Volatile || rule.Pushes
		f.writes = objects(rule.Ref)
		if rule.Adds || len(n.op.Results()) > 0 {
			f.reads = f.writes
		}
	case Copy:
		f.writes = objects(rule.To)
		if rule.From >= 0 {
			f.reads = changed(rule.From)
		}
	case Free:
		f.writes, f.frees = objects(rule.Ref), true
	case Allocate:
		o := p.of(n.op.Result(0)).refs[0].object
		f.writes, f.opaque = []*object{o}, o.kept
	default:
		if p.involvesThreads(n) {
			return footprint{opaque: true}
		}
		if n.callee != nil {
			return p.footprintOfCall(n.callee)
		}
		_, custom := n.rule.(Custom)
		_, marks := n.in.lifetime(n.op)
		control := hasPlainRegions(n.op) || n.op.Has(mlir.Terminator) && !mlir.Is[mlir.Call](n.op)
		f.opaque = custom || !marks && !control && !n.isArithmetic() && !mlir.IsEffectFree(n.op)
	}
	return f
}

// involvesThreads reports whether an op is a [Fork] or a [Sync].
func (p *program) involvesThreads(n *node) bool {
	_, forks := p.forks[n.callee]
	_, syncs := p.syncs[n]
	return forks || syncs
}

// footprintOfCall leaves out the memory that a call allocates, and that nothing refers to afterwards.
func (p *program) footprintOfCall(callee *function) footprint {
	if known, ok := p.footprints[callee]; ok {
		return known
	}
	p.footprints[callee] = footprint{opaque: true} // for a recursive call
	var all footprint
	outside := p.setOf(slices.Concat(callee.args, callee.results))
	add := func(list []*object, more []*object) []*object {
		for _, o := range more {
			switch {
			case o.isPrivate() && !outside[o]:
				all.allocates = all.allocates || o.shadowed
			case len(list) == maxFootprint:
				all.opaque = true
			case !slices.Contains(list, o):
				list = append(list, o)
			}
		}
		return list
	}
	all.opaque = callee.exit == nil || len(callee.checkpoints) > 0
	for _, n := range callee.nodes {
		if !all.opaque && !n.op.Erased() && callee.returnsFrom(n.op) {
			f := p.footprintOf(n)
			all.opaque, all.allocates = f.opaque, all.allocates || f.allocates
			all.frees = all.frees || f.frees && slices.ContainsFunc(f.writes, func(o *object) bool { return outside[o] })
			all.reads, all.writes = add(all.reads, f.reads), add(all.writes, f.writes)
		}
	}
	p.footprints[callee] = all
	return all
}

// isPrivate reports whether nothing knows of o and its shadow but the pointers that the analysis follows.
func (o *object) isPrivate() bool {
	return o.origin == allocated && !o.escapes && !o.lent && !o.aside && !o.freedAlike
}

// setOf returns the objects that values reach.
func (p *program) setOf(values []*mlir.Value) map[*object]bool {
	set := map[*object]bool{}
	for _, o := range p.reach(values) {
		set[o] = true
	}
	return set
}
