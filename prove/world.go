package prove

import (
	"context"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// MaxLanes is the most numbers that a value may have, and the most bytes that one op may copy.
const MaxLanes = 4096

// The other limits of one query.
const (
	maxTerms = 500_000
	maxSteps = 5_000_000
	maxWidth = 4096

	maxAllocations = 4096
	maxCalls       = 4096
	maxDepth       = 256
)

// A world is what the two functions of a query share.
type world struct {
	terms  *smt.Builder
	unroll int
	undefs undefModel
	// steps counts the work so far, and grown the terms, roughly.
	steps, grown int
	// cause returns why the work must end, if it must.
	cause func() error

	// facts is true of every input.
	facts *smt.Term
	// small is true of an input that can be replayed, and plain of one that is also easy to read.
	small, plain *smt.Term
	// stop is the number of the opaque call that never returns.
	stop *smt.Term

	oldPromises []promise
	// setOf has, for each pick from an input that is partly undef, the member that stands for the whole set.
	setOf map[*smt.Term]*smt.Term
	// reading, unless it is nil, is the member that stands for all ways to resolve the undef in memory and in the results of calls.
	reading *smt.Term

	globals     map[*smt.Term]*global
	globalNamed map[string]*global
	// blocks and cells are the memory from outside that the terms ask about.
	blocks   []*smt.Term
	cells    []cell
	hasBlock map[*smt.Term]bool
	hasCell  map[cell]bool

	// These give a reason to trust a model less.
	doubt   string // not at all
	suspect string // if the interpreter confirms it
	guess   string // the same, and only if the old function has no freedom but in the bits of NaNs
}

func newWorld(ctx context.Context, unroll int, undefs undefModel) *world {
	w := &world{terms: new(smt.Builder), unroll: unroll, undefs: undefs, cause: func() error { return context.Cause(ctx) }}
	w.setOf = map[*smt.Term]*smt.Term{}
	w.globals, w.globalNamed, w.hasBlock, w.hasCell = map[*smt.Term]*global{}, map[string]*global{}, map[*smt.Term]bool{}, map[cell]bool{}
	w.facts, w.small, w.plain = w.terms.Bool(true), w.terms.Bool(true), w.terms.Bool(true)
	w.stop = w.terms.Var(smt.Sort{Width: callBits}, "the call that never returns")
	w.terms.Grown = func(terms int) {
		w.grown = terms
		if terms > maxTerms {
			giveUpf("the query has over %d terms", maxTerms)
		}
		w.poll()
	}
	return w
}

func (w *world) poll() {
	if err := w.cause(); err != nil {
		panic(giveUp{err})
	}
}

// step counts work that may make no new term.
func (w *world) step() {
	w.steps++
	if w.steps > maxSteps {
		giveUpf("it takes over %d steps to follow", maxSteps)
	}
	if w.steps%1024 == 0 {
		w.poll()
	}
}

// An argument is a value of which nothing is known.
type argument struct {
	t     mlir.Type
	value Value
	// undef says whether it is undef instead, and isSet that it is only one of the values that a use may see.
	undef *smt.Term
	isSet bool
}

func (e *Encoder) arguments(q Query) (args []argument) {
	types, _ := q.Before.Signature()
	for i, t := range types {
		name, mayBePoison := fmt.Sprintf("%%arg%d", i), !slices.Contains(q.NeverPoison, i)
		arg := argument{t: t, undef: e.terms.Bool(false)}
		arg.value = e.input(t, mayBePoison, blockBits-2, func(part string, sort smt.Sort) *smt.Term { return e.terms.Var(sort, name+part) })
		args = append(args, arg)
	}
	return args
}

// unknowns gives the term for a named part of an input.
type unknowns func(part string, sort smt.Sort) *smt.Term

// prefer has a counterexample use the start of a block that is no global, if it can.
func (w *world) prefer(p Lane) {
	w.plain = w.plain.And(p.Bits.IsZero()).And(p.Block.Int(firstInput).AtMost(p.Block, unsigned))
}

// input returns a value that comes from outside. The numbers of its blocks fit in a width.
func (e *Encoder) input(t mlir.Type, mayBePoison bool, blockWidth int, fresh unknowns) Value {
	if memref, ok := t.(*mlir.MemRefType); ok {
		return e.inputMemRef(memref, fresh, blockWidth).Value()
	}
	leaves := e.leaves(t)
	v := make(Value, len(leaves))
	for i, leaf := range leaves {
		var part string
		if len(leaves) > 1 {
			part = fmt.Sprintf("[%d]", i)
		}
		v[i] = Plain(fresh(part, smt.Sort{Width: leaf.width}))
		if leaf.pointer {
			v[i].Block = fresh(part+" block", smt.Sort{Width: blockWidth}).ZExt(blockBits)
			e.prefer(v[i])
		}
		if mayBePoison {
			v[i].Poison = fresh(part+" is poison", smt.Sort{})
			e.plain = e.plain.And(v[i].Poison.Not())
		}
	}
	return v
}
