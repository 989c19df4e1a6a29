package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// What the engine cannot see is not taken to be inactive. Memory that comes from outside without a shadow may overlap
// other such memory and some globals, and a call without a body or a rule may pass derivatives through all that it sees.

// A Sight says what an op without a rule may read and write, besides what its operands refer to.
type Sight uint8

// The sights.
const (
	// SeesProgram is for code that may use the globals that are not [Private], and the memory behind them.
	SeesProgram Sight = iota
	// SeesAll is for code of the module itself, which may use private globals too.
	SeesAll
	// SeesHidden is for a library with a state of its own, such as files.
	SeesHidden
	// SeesOperands is for a call that touches nothing else.
	SeesOperands
	// Guessed is for a call that is not expected to run. If it could pass a derivative, it stops the program.
	Guessed
	// ReturnsTwice is for the likes of setjmp, which no derivative can follow.
	ReturnsTwice
	// JumpsToAddress is for a branch to a block's address, which would lead out of a derivative into the original.
	JumpsToAddress
)

// A Linker is a [Target] that knows more of calls than their operands.
type Linker interface {
	// Sight is asked about each op that has effects or branches on an address, and has no rule and no callee that is differentiated.
	Sight(op *mlir.Op) Sight
	// Separate reports whether a call is worth a copy of its callee, so that its memory is not taken for that of other calls.
	Separate(call mlir.Call, fn *mlir.Op) bool
}

// A pool stands for objects that may overlap. What is written to one can be read from all.
type pool struct{ read, written activity }

// outside is the part of the graph of activity that belongs to no one object.
type outside struct {
	// given is the memory of constant arguments, and found all other memory of unknown origin.
	given, found pool
	// hidden is the state of libraries: files, streams and text.
	hidden activity
	// named and private stand for the globals that other code can name, and for the rest.
	named, private pool
}

func (o *outside) isActive() bool {
	return (o.named.read.varied || o.found.read.varied) && (o.named.written.useful || o.found.written.useful)
}

// poolOf returns the pool of an object that has no vertex of its own, or nil. Without tables, constant
// arguments have their own, and so must not overlap where one of them is written.
func (p *program) poolOf(o *object) *pool {
	switch {
	case o.origin == unknown:
		return &p.outside.found
	case o.origin == constant && !o.restricted && p.hasTables():
		return &p.outside.given
	}
	return nil
}

func (p *program) hasTables() bool {
	tables, ok := p.root().target.(Tables)
	return ok && tables.HasTables()
}

func (p *program) readOf(o *object) *activity {
	if pool := p.poolOf(o); pool != nil {
		return &pool.read
	}
	return &o.activity
}

func (p *program) writeOf(o *object) *activity {
	if pool := p.poolOf(o); pool != nil {
		return &pool.written
	}
	return &o.activity
}

// overlapping returns the pools that may overlap a global.
func (p *program) overlapping(o *object) []*pool {
	switch rule := o.node.rule.(Global); {
	case !o.holdsDerivatives() || !o.isForeign():
		return nil
	case rule.Exposure == Linked:
		return []*pool{&p.outside.found}
	}
	return []*pool{&p.outside.found, &p.outside.given}
}

func (p *program) linkOutside() {
	out := &p.outside
	for _, from := range []*pool{&out.given, &out.found} {
		link(&from.written, &out.given.read)
		link(&from.written, &out.found.read)
	}
	roots := map[*pool][]ref{&out.named: {{object: p.object(site{origin: unknown}, nil)}}}
	for _, o := range p.objects {
		if o.origin != global || !o.holdsDerivatives() {
			continue
		}
		seenBy := &out.named
		if o.node.rule.(Global).Exposure == Private {
			seenBy = &out.private
		}
		for _, pool := range append(p.overlapping(o), seenBy) {
			link(&o.activity, &pool.read)
			link(&pool.written, &o.activity)
		}
		roots[seenBy] = append(roots[seenBy], ref{object: o})
	}
	// Code that can read a pointer can also follow it.
	for _, seenBy := range []*pool{&out.named, &out.private} {
		for _, o := range p.reachFrom(roots[seenBy]) {
			if p.poolOf(o) == nil && o.holdsDerivatives() {
				link(&o.activity, &seenBy.read)
				link(&seenBy.written, &o.activity)
			}
		}
	}
}

// settleOutside gives objects the activity of their pools.
func (p *program) settleOutside() {
	for _, o := range p.objects {
		if pool := p.poolOf(o); pool != nil {
			o.varied, o.useful = pool.read.varied, pool.written.useful
		}
	}
}

// linkOpaque lets every output of an op that is not understood depend on every input.
func (p *program) linkOpaque(n *node) {
	all := &n.through
	// Whoever gets a pointer from the op may write through it.
	writes := p.mayWrite(n) || slices.ContainsFunc(n.op.Results(), isPointer)
	touch := func(read, written *activity) {
		link(read, all)
		if writes {
			link(all, written)
		}
	}
	if custom, _ := n.rule.(Custom); custom.Carries != nil {
		p.linkCarried(n, custom)
	} else {
		for _, o := range p.reach(n.operands) {
			if pool := p.poolOf(o); pool != nil {
				touch(&pool.read, &pool.written)
			} else if o.holdsDerivatives() {
				touch(&o.activity, &o.activity)
			}
		}
	}
	for _, v := range n.operands {
		if KindOf(v.Type())&Real != 0 {
			link(&p.of(v).activity, all)
		}
	}
	for _, v := range n.op.Results() {
		if KindOf(v.Type())&Real != 0 {
			link(all, &p.of(v).activity)
		}
	}
	out := &p.outside
	if n.rule == nil && p.handsOutPointers(n) {
		link(all, &out.found.read)
		link(&out.found.written, all)
	}
	switch n.sight {
	case SeesAll:
		touch(&out.private.read, &out.private.written)
		fallthrough
	case SeesProgram:
		touch(&out.named.read, &out.named.written)
		touch(&out.found.read, &out.found.read)
		fallthrough
	case SeesHidden:
		touch(&out.hidden, &out.hidden)
	}
}

// handsOutPointers reports whether the program may get a pointer from an op, which may then be another way to all that the op sees.
func (p *program) handsOutPointers(n *node) bool {
	if p.typed != nil {
		leads := func(v *mlir.Value) bool { return isPointer(v) && p.mayLeadToFloats(v) }
		return slices.ContainsFunc(n.op.Results(), leads) || p.mayWrite(n) && slices.ContainsFunc(n.operands, leads)
	}
	return slices.ContainsFunc(n.op.Results(), func(v *mlir.Value) bool { return isPointer(v) && p.isFollowed(v) }) ||
		p.mayWrite(n) && slices.ContainsFunc(p.reach(n.operands), func(o *object) bool {
			return o.origin == allocated && slices.ContainsFunc(o.types, typeFact.isPointer)
		})
}

// isFollowed reports whether floats may be read or written through a pointer that an op returns.
func (p *program) isFollowed(v *mlir.Value) bool {
	if memref, ok := v.Type().(*mlir.MemRefType); ok {
		return KindOf(memref.Elem()) != 0
	}
	return slices.ContainsFunc(p.of(v).refs, func(r ref) bool { return len(r.types) > 0 })
}

// linkCarried links an op with the memory that its rule says it takes derivatives from, or gives them to.
func (p *program) linkCarried(n *node, rule Custom) {
	seen := map[*mlir.Value]bool{}
	for _, v := range n.operands {
		if seen[v] || !isPointer(v) {
			continue
		}
		seen[v] = true
		kinds := rule.Carries(n.op, v)
		for _, o := range p.reach([]*mlir.Value{v}) {
			if kinds&mlir.Reads != 0 {
				p.read(&n.through, []ref{{object: o}})
			}
			if kinds&mlir.Writes != 0 {
				p.write([]ref{{object: o}}, &n.through)
			}
		}
	}
}

// sightOf returns what an op without a rule or a callee may touch.
func (p *program) sightOf(n *node) Sight {
	if n.rule != nil || n.callee != nil {
		return SeesOperands
	}
	if linker, ok := n.in.target.(Linker); ok {
		return linker.Sight(n.op)
	}
	call, ok := mlir.As[mlir.Call](n.op)
	if !ok {
		return SeesOperands
	}
	if _, direct := call.CallTarget().(*mlir.SymbolRefAttr); !direct {
		return SeesAll
	}
	return SeesProgram
}

// onlyBranches reports whether op is a terminator that does no more with floats and pointers than pass them on.
func onlyBranches(op *mlir.Op) bool {
	if !op.Has(mlir.Terminator) || mlir.Is[mlir.Call](op) || len(op.Results()) > 0 {
		return false
	}
	own := slices.Clone(op.Operands())
	for i := range op.Successors() {
		start, end, _ := op.SuccessorArgRange(i)
		clear(own[start:end])
	}
	return len(op.Successors()) == 0 || !slices.ContainsFunc(own, func(v *mlir.Value) bool { return v != nil && KindOf(v.Type()) != 0 })
}
