// Package dataflow propagates facts about values to a fixed point, along branches,
// into and out of regions, and through calls.
//
// The solver is sparse and optimistic. It looks only at code that it has found
// reachable, and at an op again only when a fact that the op depends on changes.
// It takes the earliest such op first, so a loop settles before the code after it starts.
package dataflow

import (
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// An Analysis describes a lattice of facts of type F, which must be of finite height unless MaxChanges is set.
type Analysis[F comparable] struct {
	// Unknown returns the fact that holds of a value whatever it is.
	Unknown func(*mlir.Value) F
	// Join returns a fact that holds where old or other does. It must return old
	// if that is such a fact.
	Join func(old, other F) F
	// Transfer gives facts to the results of an op that is no [mlir.RegionBranch]
	// and no call of a function that the solver can see.
	Transfer func(*Step[F])
	// Constant, if set, returns the constant that a fact stands for, or nil.
	// Branches that constants rule out are then unreachable.
	Constant func(F) mlir.Attribute
	// Pass, if set, returns the fact that an argument or result gets when the step's op, such as a
	// branch or a call, passes v to it. Otherwise that is the fact about v.
	Pass func(s *Step[F], v, to *mlir.Value) F
	// Enter, if set, returns the fact about a region's argument to which nothing is passed, such as a
	// loop's counter. The step's op is the one with the region. Otherwise the argument is unknown.
	Enter func(s *Step[F], arg *mlir.Value) F
	// MaxChanges, unless it is 0, is how often the fact about a value may change before it becomes unknown.
	MaxChanges int
}

// A Step is one visit to an op. A result that is not set is unknown.
type Step[F comparable] struct {
	Op *mlir.Op
	// Operands has the fact about each operand, in a step that Transfer gets.
	Operands []F

	solver *solver[F]
	set    []bool
}

// Set says that a fact holds of result i.
func (s *Step[F]) Set(i int, fact F) {
	s.set[i] = true
	s.solver.join(s.Op.Result(i), fact)
}

// Of returns the fact so far about v, which need not be an operand, and reports false if there is none yet.
// The op is visited again when it changes.
func (s *Step[F]) Of(v *mlir.Value) (F, bool) {
	s.solver.watch(v, s.Op)
	return s.solver.Of(v)
}

// SoFar is like [Step.Of], but a change leads to no new visit.
func (s *Step[F]) SoFar(v *mlir.Value) (F, bool) { return s.solver.Of(v) }

// Forward says that result i is the value v, which need not be an operand.
func (s *Step[F]) Forward(i int, v *mlir.Value) {
	s.set[i] = true
	s.solver.watch(v, s.Op)
	s.solver.flow(v, s.Op.Result(i))
}

// Facts is the fixed point of an analysis.
type Facts[F comparable] struct {
	values    mlir.Table[*mlir.Value, entry[F]]
	reachable mlir.Table[*mlir.Block, bool]
	// unknown is set if the solver was cancelled, and then gives every fact.
	unknown func(*mlir.Value) F
}

type entry[F any] struct {
	fact    F
	reached bool
	changes int32
}

// Of returns the fact about v. It reports false if v is never computed.
func (f *Facts[F]) Of(v *mlir.Value) (F, bool) {
	if f.unknown != nil {
		return f.unknown(v), true
	}
	e := f.values.Get(v)
	return e.fact, e.reached
}

// Reachable reports whether b may run.
func (f *Facts[F]) Reachable(b *mlir.Block) bool { return f.unknown != nil || f.reachable.Get(b) }

// Solve analyses all that is nested in root. Values from outside it are unknown,
// and so are the arguments of functions that may be called from outside it.
// If the work on root is cancelled, as [mlir.Context.CancelOn] arranges, everything is unknown and reachable.
func (a Analysis[F]) Solve(root mlir.OpLike) *Facts[F] {
	s := &solver[F]{Analysis: a, Facts: new(Facts[F]), root: root.Op(), poller: cancel.Of(root.Op())}
	s.step.solver = s
	s.work.list(s.root)
	s.findCalls()
	s.assumeOuterValues()
	s.enterAll(s.root)
	s.run()
	if s.poller.Cancelled() {
		return &Facts[F]{unknown: a.Unknown}
	}
	return s.Facts
}
