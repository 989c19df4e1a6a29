package prove

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

type contract func(e *Encoder, c *Invocation) []Value

// DefineContract says what the attributes of a function or a call mean. Apply must call [Invocation.Run] once, and returns the
// results. Without it, each attribute of an argument or a result is an [Encoder.Promise].
func DefineContract(r *mlir.Registry, def *mlir.OpDef, apply func(e *Encoder, c *Invocation) []Value) {
	mlir.Attach(r, def, contract(apply))
}

// An Invocation is one run of a function, as that or its call sees it.
type Invocation struct {
	// Op is the function or the call. Callee is nil for a call through a pointer.
	Op     *mlir.Op
	Callee mlir.Function
	// Args may be changed before Run, and so may IsPure, which says that the callee returns and touches no memory.
	Args   []Value
	IsPure bool

	// Run sets the rest, which tells what the code may do on any path.
	// Calls is true if it makes an opaque call, which may do anything, and Recurses if a function calls itself.
	Calls, Recurses, Frees bool
	// These leave out its own allocations. It captures a pointer that it stores, passes on or makes a number, tests
	// one that it compares with null, and compares one with anything else.
	Reads, Writes, Captures, Tests, Compares, Returns Blocks

	e       *Encoder
	subject string
	run     func(*Invocation) []Value
}

// Blocks are the memory that some pointers may belong to.
type Blocks []*smt.Term

// Within reports whether the blocks are known to be among those of the pointers in some values.
func (b Blocks) Within(values ...Value) bool {
	var allowed Blocks
	for _, l := range slices.Concat(values...) {
		if l.Block != nil {
			allowed = append(allowed, possibleBlocks(l.Block)...)
		}
	}
	return !slices.ContainsFunc(b, func(block *smt.Term) bool { return !slices.Contains(allowed, block) })
}

// MayDeriveFrom reports false if none of the pointers was computed from that in v, unless that was captured first.
func (b Blocks) MayDeriveFrom(v Value) bool {
	return slices.ContainsFunc(b, func(block *smt.Term) bool { return Blocks{block}.Within(v) })
}

func (e *Encoder) invoke(c *Invocation, run func(*Invocation) []Value) []Value {
	c.e, c.run, c.Args = e, run, slices.Clone(c.Args)
	if apply, ok := mlir.Attached[contract](c.Op.Info()); ok {
		return apply(e, c)
	}
	for _, name := range []string{mlir.ArgAttrsProp, mlir.ResultAttrsProp} {
		if list, ok := c.Op.Attr(name).(*mlir.ArrayAttr); ok {
			for i := range list.Len() {
				for _, attr := range mlir.Cast[*mlir.DictAttr](list.At(i)).Entries() {
					e.PromiseOf(c.Claim(fmt.Sprintf("%s in %s #%d", attr.Name, name, i)), attr.Value, nil)
				}
			}
		}
	}
	return c.Run()
}

// Run returns the results of the callee, or nil if it cannot return.
func (c *Invocation) Run() []Value {
	e := c.e
	accesses, captured, tested, compared, freed := len(e.accesses), len(e.captured), len(e.tested), len(e.compared), len(e.freed)
	events, recursions := len(e.events), e.recursions
	ownPrivate, ownShared := firstPrivate+len(e.allocations), firstShared+len(e.shared)
	results := c.run(c)
	add := func(list *Blocks, block *smt.Term) {
		for _, t := range possibleBlocks(block) {
			n, known := blockNumber(t)
			isOwn := n >= ownPrivate || n >= ownShared && n < firstPrivate
			if (!known || n != 0 && !isOwn) && !slices.Contains(*list, t) {
				*list = append(*list, t)
			}
		}
	}
	for _, a := range e.accesses[accesses:] {
		if g := e.globals[a.block]; a.writes {
			add(&c.Writes, a.block)
		} else if g == nil || !g.ReadOnly {
			add(&c.Reads, a.block)
		}
	}
	for _, block := range e.captured[captured:] {
		add(&c.Captures, block)
	}
	for _, block := range e.tested[tested:] {
		add(&c.Tests, block)
	}
	for _, block := range e.compared[compared:] {
		add(&c.Compares, block)
	}
	for _, l := range slices.Concat(results...) {
		if l.Block != nil {
			add(&c.Returns, l.Block)
		}
	}
	c.Calls, c.Recurses, c.Frees = len(e.events) > events, e.recursions > recursions, len(e.freed) > freed
	return results
}

// Claim returns the text by which a promise of the function or the call is known in both modules.
func (c *Invocation) Claim(what string) string { return what + " of " + c.subject }

// SharesStack reports whether code outside the function may know of memory on its stack.
func (e *Encoder) SharesStack() bool {
	return slices.ContainsFunc(e.stack, func(a *allocation) bool { return e.escaping[a.op] })
}

// A promise is a claim of the code that the terms leave out. The new function may make only those that the old one does.
type promise struct {
	claim string
	// value is the text of the attribute that makes it.
	value string
	// about, unless it is nil, is the term that the claim is about.
	about *smt.Term
}

// Promise notes a claim of the code that the terms leave out, such as noalias. Nothing is proved if the new function makes one
// that the old one does not, or then touches other memory. If the old one makes any, no input is called a counterexample.
func (e *Encoder) Promise(claim string) { e.PromiseOf(claim, nil, nil) }

// PromiseOf is [Encoder.Promise] for a claim with a value, or one that holds only of a term, such as an address. Both may be nil.
func (e *Encoder) PromiseOf(claim string, value mlir.Attribute, about *smt.Term) {
	e.promises, e.promisesMemory = append(e.promises, promise{claim, fmt.Sprint(value), about}), true
	if !e.isAfter {
		e.addDoubt("the prover does not follow " + claim)
		e.oldPromises = e.promises
	}
}

// MayPromise reports whether a promise would be accepted: this is the old function, or that has made it.
func (e *Encoder) MayPromise(claim string, value mlir.Attribute) bool {
	return !e.isAfter || slices.Contains(e.oldPromises, promise{claim, fmt.Sprint(value), nil})
}

// PromiseOfCalls is [Encoder.Promise] for a claim that holds if each opaque call returns and frees nothing, such as nounwind.
func (e *Encoder) PromiseOfCalls(claim string) {
	e.promises = append(e.promises, promise{claim: claim})
	if !e.isAfter {
		e.small = e.small.And(e.neverStops())
	}
}

// A convention is how values get to and from a function.
type convention struct{ claim, text string }

// Convention notes how the values of an invocation are passed, which code outside relies on. If both functions note
// one for the same invocation, the new one must keep it.
func (c *Invocation) Convention(text string) {
	c.e.conventions = append(c.e.conventions, convention{c.Claim("the calling convention"), text})
}

func (s *search) checkConventions() {
	for _, c := range s.after.conventions {
		isAbout := func(old convention) bool { return old.claim == c.claim }
		if slices.ContainsFunc(s.before.conventions, isAbout) && !slices.Contains(s.before.conventions, c) {
			giveUpf("%s changes", c.claim)
		}
	}
}

// Subtle says when the current op breaks a promise that the terms show but the interpreter ignores, such as an alignment.
func (e *Encoder) Subtle(broken *smt.Term) *smt.Term {
	e.subtle = e.subtle.Or(e.running().And(broken))
	return broken
}

// addDoubt says that the code has more freedom than its terms show. A proof still holds, but a mismatch is no counterexample.
func (e *Encoder) addDoubt(reason string) { e.doubt = cmp.Or(e.doubt, reason) }

// Approximate says that the terms allow more inputs or outcomes than there are. A proof still holds, but a mismatch is
// a counterexample only if the interpreter shows it.
func (e *Encoder) Approximate(reason string) { e.guess = cmp.Or(e.guess, reason) }

// Disputed says when the current op has a result that passes do not count on. No counterexample goes that way in the old function.
func (e *Encoder) Disputed(condition *smt.Term) {
	if !e.isAfter {
		e.small = e.small.And(e.running().And(condition).Not())
	}
}

// checkPromises ends the query unless the old function makes each promise of the new one.
func (s *search) checkPromises() {
	made := map[promise]bool{}
	for _, p := range s.before.promises {
		if p.about != nil {
			p.about = s.instances[0].In(p.about)
		}
		made[p] = true
	}
	for _, p := range s.after.promises {
		if !made[p] {
			giveUpf("the prover cannot check %s, which is new", p.claim)
		}
	}
	if !s.after.promisesMemory {
		return
	}
	touched := map[access]bool{}
	for _, a := range s.before.accesses {
		a.block, a.offset = s.instances[0].In(a.block), s.instances[0].In(a.offset)
		touched[a] = true
	}
	for _, a := range s.after.accesses {
		isConstant := s.globals[a.block] != nil && s.globals[a.block].ReadOnly
		if !touched[a] && !isConstant && !isPrivate(a.block).IsTrue() {
			giveUpf("it touches other memory than before, and the prover does not follow %s", s.after.promises[0].claim)
		}
	}
}

// checkLooseFlags ends the query unless each loose flag of the new function is on the same operation in the old one, or on all of them.
func (s *search) checkLooseFlags() {
	everywhere, on := loose, map[*smt.Term]floatOp{}
	for _, f := range s.before.floatOps {
		value := s.instances[0].In(f.value)
		if same, ok := on[value]; ok {
			f.flags &= same.flags
		}
		everywhere, on[value] = everywhere&f.flags, f
	}
	for _, f := range s.after.floatOps {
		if f.flags&^on[f.value].flags != 0 && (len(on) == 0 || f.flags&^everywhere != 0) {
			giveUpf("the fast-math flags of %s allow other results", describe(f.op))
		}
	}
}
