package autodiff

import (
	"iter"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A Sweep is what a rule builds with. It stands where the rule's ops belong, and has the location of the op.
type Sweep struct {
	*mlir.Builder
	p *program
	f *function
	// node is the op whose rule is running, and lane the derivative, among Width, that it works on.
	node *node
	lane int

	shadows map[laned]*mlir.Value
	// carried has the cells through which shadows enter and leave regions.
	carried map[laned]*mlir.Value
	// replaced lists ops that go once the reverse sweep no longer refers to their results.
	replaced []replacement
	calls    []pendingCall
	// params describes the arguments of the entry block.
	params []Param
	// result stands for the return at the end of the forward sweep.
	result *mlir.Op
	reversal
}

// A laned value is one of the Width derivatives of a value.
type laned struct {
	*mlir.Value
	lane int
}

type replacement struct {
	op     *mlir.Op
	values []*mlir.Value
}

// Request returns what is being built. It has AtomicAdd wherever other threads may add to the same shadow.
func (s *Sweep) Request() Request {
	r := s.p.Request
	r.AtomicAdd = r.AtomicAdd || s.p.contended[s.node]
	return r
}

// Module returns the module that the derivative goes into.
func (s *Sweep) Module() *Module { return s.p.module }

// Target returns the target of the function.
func (s *Sweep) Target() Target { return s.f.target }

// Num returns v for arithmetic.
func (s *Sweep) Num(v *mlir.Value) Num { return Num{v, s} }

// Zero builds a zero of type t.
func (s *Sweep) Zero(t mlir.Type) *mlir.Value { return s.f.target.Constant(s.Builder, t, 0) }

// Errorf reports that the op cannot be differentiated. The rule may go on, or return.
func (s *Sweep) Errorf(format string, args ...any) { s.p.fail(s.f, s.Loc, format, args...) }

// Report is [Sweep.Errorf] for errors that have their own locations.
func (s *Sweep) Report(err error) {
	s.p.faults = append(s.p.faults, mlir.DiagnosticsOf(err, s.node.op)...)
}

// Lanes makes each of the request's Width derivatives the current one in turn, for a rule that is called only once.
func (s *Sweep) Lanes() iter.Seq[int] {
	return func(yield func(int) bool) {
		defer func(lane int) { s.lane = lane }(s.lane)
		for s.lane = 0; s.lane < s.p.Width && yield(s.lane); s.lane++ {
		}
	}
}

// Lane returns which of the request's Width derivatives is being built.
func (s *Sweep) Lane() int { return s.lane }

// Active reports whether v has a derivative, or refers to memory that has a shadow.
func (s *Sweep) Active(v *mlir.Value) bool { return s.p.matters(v) }

// MayBeConstant reports whether v may refer to memory without a shadow. Its shadow is then v itself.
func (s *Sweep) MayBeConstant(v *mlir.Value) bool {
	if s.p.RuntimeActivity && s.MayBeOutside(v) {
		return true
	}
	return !s.p.hasShadow(v) || slices.ContainsFunc(s.p.of(v).refs, func(r ref) bool { return !r.shadowed || r.aside })
}

// MayBeOutside reports whether v may refer to memory that comes from the caller.
func (s *Sweep) MayBeOutside(v *mlir.Value) bool {
	return slices.ContainsFunc(s.p.of(v).refs, func(r ref) bool { return r.origin != allocated })
}

// MayChange reports whether the memory that v refers to may be written or freed from the op on, before the reverse sweep.
func (s *Sweep) MayChange(v *mlir.Value) bool { return !s.p.unchanged(s.node, v) }

// MayOverlap reports whether two values may refer to the same memory.
func (s *Sweep) MayOverlap(a, b *mlir.Value) bool {
	return slices.ContainsFunc(s.p.of(a).refs, func(r ref) bool {
		return slices.ContainsFunc(s.p.of(b).refs, func(other ref) bool { return r.object == other.object })
	})
}

// Layout returns the pattern of the bytes that an untyped [Copy] writes.
func (s *Sweep) Layout() Layout { return s.node.layout }

// Shadow returns the shadow of v. Without one, that is zero for a number and v itself for a pointer.
func (s *Sweep) Shadow(v *mlir.Value) *mlir.Value { return s.shadowLike(v, v) }

// shadowLike returns the shadow of v as the type of the shadow of another value, which v becomes.
func (s *Sweep) shadowLike(v, like *mlir.Value) *mlir.Value {
	t, shadow := s.shadowType(like), s.shadows[laned{v, s.lane}]
	switch {
	case shadow != nil:
		return s.Num(shadow).Convert(opcode.Bitcast, t).Value
	case KindOf(t)&Real != 0 || KindOf(t) == 0 && (s.p.of(like).active() || s.p.of(like).carries != nil):
		return s.fitted(s.Zero(t), v)
	}
	return v
}

func (s *Sweep) shadowType(v *mlir.Value) mlir.Type {
	if f := s.p.values[v]; f != nil && f.active() && f.carries != nil {
		return f.carries
	}
	return v.Type()
}

// SetShadow gives v a shadow.
func (s *Sweep) SetShadow(v, shadow *mlir.Value) { s.shadows[laned{v, s.lane}] = shadow }

// Replace has values take the place of the results of op, which goes. Until the
// derivative is done, the old results stand for the new.
func (s *Sweep) Replace(op *mlir.Op, values ...*mlir.Value) {
	s.replaced = append(s.replaced, replacement{op, values})
}

func (s *Sweep) compute(op opcode.Operation, t mlir.Type, args ...*mlir.Value) *mlir.Value {
	s.p.poller.Poll()
	v := s.f.target.Compute(s.Builder, op, t, args...)
	if v == nil {
		s.Errorf("the derivative needs '%s' on %s, which '%s' has no way to compute", op.Code, mlir.Brief(t), s.f.op.Name())
		return mlir.UnrealizedCast(s, []mlir.Type{t}, args...).Outputs()[0]
	}
	return v
}

// Sum builds the sum of two derivatives.
func (s *Sweep) Sum(a, b *mlir.Value) *mlir.Value {
	if KindOf(a.Type()) == 0 { // part of a float, which is only ever added to zero
		s.checkParts(a, b)
		return s.Num(a).Apply(opcode.Or, s.Num(b)).Value
	}
	return s.Num(a).Add(s.Num(b)).Value
}

func (s *Sweep) count(n int) *mlir.Value { return s.f.target.Constant(s.Builder, mlir.I64, float64(n)) }

// atStart returns a builder at the start of a block.
func (s *Sweep) atStart(b *mlir.Block) *mlir.Builder {
	return s.f.builderAt(mlir.AtStart(b), s.f.original.Loc())
}

// scaled returns d times one of a scalar op's partial derivatives.
func (s *Sweep) scaled(op *mlir.Op, partial Partial, d *mlir.Value) *mlir.Value {
	x := make([]Num, len(op.Operands()))
	for i, v := range op.Operands() {
		x[i] = s.Num(v)
	}
	product := partial(s.Num(d), x, s.Num(op.Result(0)))
	if product.Value != d && (s.p.StrongZero || s.p.Mode != Forward && s.needsGuard(op)) {
		product = product.Unless(s.Num(d).isZero())
	}
	return product.Value
}

// needsGuard reports whether a zero adjoint may meet an infinite partial derivative of an op whose result does not matter.
func (s *Sweep) needsGuard(op *mlir.Op) bool {
	// The rest have no poles, and are so cheap that a guard would show.
	hasPoles := !slices.Contains([]opcode.Code{opcode.FAdd, opcode.FSub, opcode.FNeg, opcode.FMul, opcode.FMA}, opcode.Of(op).Code)
	return s.mayBeDiscarded(fate{op.Result(0), s.p.GuardDropped && hasPoles})
}

// A fate is a question about a value. If orDropped is set, the users count for which [mayDrop] holds.
type fate struct {
	v         *mlir.Value
	orDropped bool
}

// mayBeDiscarded reports whether a value may be computed only to be thrown away: in a lane of a vector, or on
// one side of a select. It may then be infinite or poison, which a zero adjoint must not be multiplied by.
func (s *Sweep) mayBeDiscarded(of fate) bool {
	v := of.v
	discarded, known := s.discardable[of]
	if known || mlir.AnyVector.Accepts(v.Type()) {
		return discarded || !known
	}
	discarded = true
	for user := range v.Users() {
		n := s.p.nodes[user]
		if n != nil && discarded && (len(user.Results()) == 0 || s.p.hasAdjoint(user.Result(0)) || !mlir.IsEffectFree(user)) {
			discarded = opcode.Of(user).Code == opcode.Select || of.orDropped && mayDrop(n, v) ||
				isScalar(n) && s.mayBeDiscarded(fate{user.Result(0), of.orDropped})
		}
	}
	discarded = discarded && !slices.Contains(s.f.results, v)
	s.discardable[of] = discarded
	return discarded
}

// mayDrop reports whether a user of v may not run, or may choose another value.
func mayDrop(user *node, v *mlir.Value) bool {
	switch opcode.Of(user.op).Code {
	case opcode.Maximum, opcode.Minimum, opcode.MaxNum, opcode.MinNum:
		return true
	case "": // such as the maximum of a library
		if isScalar(user) {
			return true
		}
	}
	return user.op.Block() != v.Op().Block() || len(user.op.Successors()) > 1
}

// placeholder builds an op that stands for something that is decided later.
func (s *Sweep) placeholder(operands []*mlir.Value, results []mlir.Type) *mlir.Op {
	return s.Build(s.Context().OpNamed("autodiff.placeholder"), &mlir.Parts{Operands: operands, Results: results})
}

// MoveTo moves the sweep to a point, and returns the function that moves it back.
func (s *Sweep) MoveTo(to mlir.Point) (back func()) {
	from := s.Point
	s.Point = to
	return func() { s.Point = from }
}
