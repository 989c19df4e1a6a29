package memslot

import (
	"slices"
	"sync"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/mlir"
)

// A Promotable op allocates a slot, to which its one result refers, that a value could replace.
type Promotable interface {
	// SlotType returns the type of that value, or nil if this op's memory must stay.
	SlotType() mlir.Type
	// Initial builds what the slot holds before it is first written.
	Initial(b *mlir.Builder) *mlir.Value
}

// An Access is an op that reads or writes a slot.
type Access interface {
	// Accesses returns [mlir.Reads] or [mlir.Writes], or both, or 0 if the op could not
	// work on a value instead. A write of part of the slot reads the rest.
	Accesses(s Slot) mlir.EffectKind
	// Promote replaces the op's results, given what the slot holds, and returns what it
	// holds afterwards. The builder stands before the op, which is then erased.
	Promote(b *mlir.Builder, s Slot, current *mlir.Value) *mlir.Value
}

// An Observer is a [Marker], such as debug information, that follows what a slot holds.
type Observer interface {
	// Observe is called at each point where the slot gets a new value.
	Observe(b *mlir.Builder, value *mlir.Value)
}

type access struct {
	op   *mlir.Op
	view Access // nil for a [Carrier]
	kind mlir.EffectKind
}

// A promoter replaces the slots of one scope, one at a time.
type promoter struct {
	*scope
	edges   pendingArgs
	carried pendingCarries
	*blockTables
	mapped map[*mlir.Region]bool

	slot     Slot
	tree     *dominance.Tree // nil in a region of one block
	accesses []access
	// sites has the blocks that access the slot, and later those that merge its values
	// and their predecessors.
	sites []*mlir.Block
	round int32
	leftovers

	promoted, newArgs int
}

// blockTables go from one function to the next, for their memory.
type blockTables struct {
	// frontiers has the dominance frontier of each block of the regions that are mapped.
	frontiers mlir.Table[*mlir.Block, []*mlir.Block]
	facts     mlir.Table[*mlir.Block, blockFacts]
}

var spareTables = sync.Pool{New: func() any { return new(blockTables) }}

func (t *blockTables) release() {
	t.frontiers.Clear()
	t.facts.Clear()
	spareTables.Put(t)
}

type blockFacts struct {
	accesses     []access
	exitValue    *mlir.Value
	round        int32 // the facts are about the slot of this round
	site, writes bool
	// Different values meet in a block that joins. It merges if one of them may be read.
	joins, merges bool
}

func (p *promoter) about(b *mlir.Block) *blockFacts {
	facts := p.facts.At(b)
	if facts.round != p.round {
		*facts = blockFacts{round: p.round}
	}
	return facts
}

func promoteAll(s *scope) bool {
	p := &promoter{scope: s, blockTables: spareTables.Get().(*blockTables), mapped: map[*mlir.Region]bool{}}
	defer p.release()
	changed := s.settle(func(op *mlir.Op, left []*mlir.Op) []*mlir.Op {
		if allocation, ok := mlir.As[Promotable](op); ok && !p.promote(op, allocation) {
			left = append(left, op)
		}
		return left
	}, func() {
		p.edges.flush()
		p.carried.flush(s)
	})
	s.Count("slots promoted", p.promoted)
	s.Count("block arguments added", p.newArgs)
	return changed
}

func (p *promoter) promote(op *mlir.Op, allocation Promotable) bool {
	p.slot = Slot{Ref: op.Result(0), Type: allocation.SlotType(), Layout: p.layout}
	if p.slot.Type == nil || op.Unused() || !p.findAccesses() {
		return false
	}
	merges, ok := p.findMerges()
	if !ok {
		return false
	}
	initial := allocation.Initial(p.standAt(mlir.AtStart(op.Block()), op.Loc()))
	p.slot.Unread = !slices.ContainsFunc(p.accesses, func(a access) bool {
		return a.view != nil && (a.kind == mlir.Reads || len(a.op.Results()) > 0)
	})
	p.rename(initial)
	if p.cancelled() {
		return false
	}
	for _, b := range merges {
		for edge := range b.Edges() {
			p.edges.add(p.scope, edge, p.about(edge.From()).exitValue)
		}
	}
	p.remove(p.scope)
	op.Erase()
	if made := initial.Op(); made != nil && made.Unused() {
		made.Erase()
	}
	p.promoted++
	p.newArgs += len(merges)
	return true
}

// findAccesses sorts the accesses by block, and reports whether all other uses can go.
func (p *promoter) findAccesses() bool {
	region := p.slot.Ref.Region()
	p.accesses, p.sites, p.leftovers, p.tree = p.accesses[:0], p.sites[:0], leftovers{}, nil
	for use := range p.slot.Ref.Uses() {
		op := use.User()
		if view, ok := mlir.As[Access](op); ok {
			kind := view.Accesses(p.slot)
			if kind == 0 || p.cancelled() {
				return false
			}
			p.accesses = append(p.accesses, access{op, view, kind})
		} else if !p.add(use) {
			return false
		}
	}
	if !p.findCarriers() {
		return false
	}
	if !region.HasOneBlock() {
		p.tree = p.dominance.Tree(region)
	}
	slices.Reverse(p.accesses)
	slices.SortFunc(p.accesses, func(a, b access) int {
		if x, y := a.op.Block(), b.op.Block(); x != y {
			return int(x.ID()) - int(y.ID())
		} else if a.op.IsBefore(b.op) {
			return -1
		} else if a.op == b.op {
			return 0
		}
		return 1
	})
	p.accesses = slices.CompactFunc(p.accesses, func(a, b access) bool { return a.op == b.op })
	p.round++
	for i, a := range p.accesses {
		facts := p.about(a.op.Block())
		if a.op.ParentRegion() == region {
			p.visit(a.op.Block())
		}
		facts.accesses, facts.writes = p.accesses[i-len(facts.accesses):i+1], facts.writes || a.kind&mlir.Writes != 0
	}
	return true
}

func (p *promoter) visit(b *mlir.Block) *blockFacts {
	facts := p.about(b)
	if !facts.site {
		facts.site, p.sites = true, append(p.sites, b)
	}
	return facts
}

// rename replaces the accesses, going down the dominator tree.
func (p *promoter) rename(initial *mlir.Value) {
	if p.tree != nil {
		slices.SortFunc(p.sites, p.tree.Compare)
	}
	var above []*mlir.Block
	for _, b := range p.sites {
		facts, current := p.about(b), initial
		reachable := p.tree == nil || p.tree.Contains(b)
		if reachable {
			for len(above) > 0 && !p.tree.Dominates(above[len(above)-1], b) {
				above = above[:len(above)-1]
			}
			if len(above) > 0 {
				current = p.about(above[len(above)-1]).exitValue
			}
			above = append(above, b)
		}
		if facts.merges {
			current = p.builder.AddArg(b, p.slot.Type, p.slot.Ref.Loc())
			p.observe(mlir.AtStart(b), current)
		}
		facts.exitValue = p.replace(facts.accesses, current, reachable)
	}
}

// replace replaces the accesses of a block, and returns what the slot holds after them.
func (p *promoter) replace(accesses []access, current *mlir.Value, reachable bool) *mlir.Value {
	for _, a := range accesses {
		if p.cancelled() {
			break
		}
		var next *mlir.Value
		if a.view == nil {
			next = p.carry(a, current)
		} else {
			next = a.view.Promote(p.standAt(mlir.Before(a.op), a.op.Loc()), p.slot, current)
		}
		if reachable && a.kind&mlir.Writes != 0 {
			current = next
			p.observe(mlir.After(a.op), current)
		}
		if a.view != nil {
			a.op.Erase()
		}
	}
	return current
}

func (p *promoter) observe(at mlir.Point, value *mlir.Value) {
	for _, op := range p.markers {
		if observer, ok := mlir.As[Observer](op); ok {
			observer.Observe(p.standAt(at, op.Loc()), value)
		}
	}
}

// pendingArgs collects what branches must pass on, so that each is rebuilt once and not
// once for each slot. Meanwhile a detached cast holds each value, and follows it if it is replaced.
type pendingArgs struct {
	edges   []*mlir.Edge
	holders map[*mlir.Edge][]*mlir.Op
}

func (p *pendingArgs) add(s *scope, edge *mlir.Edge, v *mlir.Value) {
	if p.holders == nil {
		p.holders = map[*mlir.Edge][]*mlir.Op{}
	}
	held := p.holders[edge]
	if held == nil {
		p.edges = append(p.edges, edge)
	}
	p.holders[edge] = append(held, mlir.UnrealizedCast(s.standAt(mlir.Point{}, mlir.Location{}), nil, v).Op())
}

func (p *pendingArgs) flush() {
	for _, edge := range p.edges {
		args, _ := edge.Branch().SuccessorArgs(edge.Index())
		for _, holder := range p.holders[edge] {
			args = append(args, holder.Operand(0))
			holder.Erase()
		}
		edge.Branch().SetSuccessorArgs(edge.Index(), args...)
	}
	*p = pendingArgs{}
}
