package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A Logic builds the ops in which a [Supposition] states what a rule computes.
type Logic interface {
	// Constant builds a number.
	Constant(b *mlir.Builder, a mlir.Attribute) *mlir.Value
	// Compute builds an operation with a result of type t.
	Compute(b *mlir.Builder, o opcode.Operation, t mlir.Type, args ...*mlir.Value) *mlir.Value
	// IsPoison builds an i1 that tells whether a scalar is poison.
	IsPoison(b *mlir.Builder, scalar *mlir.Value) *mlir.Value
	// Elements builds the elements of a vector or tensor, and Splat one of type t whose elements are all the same.
	Elements(b *mlir.Builder, shaped *mlir.Value) []*mlir.Value
	Splat(b *mlir.Builder, scalar *mlir.Value, t mlir.Type) *mlir.Value
}

// A Supposition applies a rule to the ops of a [Sample] as if they stood anywhere in any program, so that the rule can be
// checked. Conditions that the ops alone do not decide, such as facts about values, become ops that compute whether
// they can hold. So does all arithmetic on unknown constants.
type Supposition struct {
	Logic Logic
	// Unknown has the values that stand for any constant. They must not be poison.
	Unknown []*mlir.Value
	// A number that is shifted far to the left by an unknown amount is too wide to state, and is taken to be anything.
	// Narrow leaves such constants out instead: that is no good for a proof, but all counterexamples are real.
	Narrow bool
}

// Condition builds, after op, an i1 that is true for all values for which the rule can apply. It returns nil if the rule
// always applies. The error says why it never does, or is an [errors.ErrUnsupported] if its meaning cannot be stated.
func (h Supposition) Condition(r *Rule, op *mlir.Op) (*mlir.Value, error) { return h.try(r, op, false) }

// Apply is [Supposition.Condition], and also replaces op.
func (h Supposition) Apply(r *Rule, op *mlir.Op) (*mlir.Value, error) { return h.try(r, op, true) }

func (h Supposition) try(r *Rule, op *mlir.Op, replace bool) (*mlir.Value, error) {
	s := r.newState(rewrite.NewRewriter(r.ctx), op, nil)
	b := mlir.NewBuilder(r.ctx)
	w := &writer{
		Supposition: h, state: s, replace: replace, constants: map[mlir.Attribute]*mlir.Value{},
		before: b.At(mlir.Before(op)), after: b.At(mlir.Before(op.Next())),
	}
	s.writer, w.builder = w, w.before
	w.yes, w.no = w.constant(mlir.True), w.constant(mlir.False)
	w.applies = w.yes
	switch ok := s.run(0); {
	case w.unsupported != nil:
		return nil, w.unsupported
	case !ok:
		return nil, errors.New(s.reason)
	case w.applies == w.yes:
		return nil, nil
	}
	return w.applies, nil
}

// A writer states in ops what one attempt of a rule cannot compute.
type writer struct {
	Supposition
	state   *state
	replace bool
	// Conditions go after the matched op, whose result they may ask about, and new constants before it.
	builder, before, after *mlir.Builder
	constants              map[mlir.Attribute]*mlir.Value
	yes, no, applies       *mlir.Value
	unsupported            error
}

type unsupportedError string

func (e unsupportedError) Error() string { return string(e) }
func (unsupportedError) Unwrap() error   { return errors.ErrUnsupported }

func (w *writer) giveUp(format string, args ...any) {
	if w.unsupported == nil {
		w.unsupported = unsupportedError(fmt.Sprintf(format, args...))
	}
}

// isOpen reports whether the value of t depends on unknown constants, or on the program round the matched ops.
func (s *state) isOpen(t *Term) bool {
	switch {
	case s.writer == nil:
		return false
	case t.Form == Constant && t.kind == constantKind:
		return s.regs[t.variable.register].attr == nil
	case t.Form != Call || t.function.reads == onlyTypes:
		return false
	}
	return readsProgram(t) || slices.ContainsFunc(t.Args, s.isOpen)
}

func comparesValues(t *Term) bool {
	return (t.Name == "==" || t.Name == "!=") && (t.Args[0].kind == valueKind || t.Args[1].kind == valueKind)
}

// assume narrows the inputs on which the rule applies, and reports whether any may be left.
func (w *writer) assume(condition *mlir.Value) bool {
	if condition == w.no {
		return false
	}
	w.builder = w.after
	w.applies = w.and(w.applies, condition)
	return true
}

// require assumes an open condition of the rule.
func (w *writer) require(t *Term) bool {
	w.builder = w.after
	return w.assume(w.truth(t).yes) || w.state.refuse("is false")
}

// requireLiteral assumes that an unknown constant is what a literal matches. Only nan matches more than one.
func (w *writer) requireLiteral(literal *Term, v *mlir.Value) bool {
	if !literal.isNaN() {
		w.giveUp("'%s' meets an unknown constant", literal)
	}
	w.builder = w.after
	x := w.unknownConstant(v)
	return w.assume(w.comparison(opcode.Unordered, x, x).yes) || w.state.refuse("does not match")
}

// newConstant returns the value of an open term as a constant of a type, which may be nil if the term implies one.
func (w *writer) newConstant(t *Term, typ mlir.Type) (*mlir.Value, bool) {
	w.builder = w.before
	if t.kind == constantKind && w.state.regs[t.variable.register].value.Type() == typ {
		return w.state.regs[t.variable.register].value, true
	}
	x := w.number(t)
	if typ == nil {
		typ = x.like
	}
	if x.free || t.kind == boolKind && t.contains(readsProgram) {
		w.giveUp("the constant '%s' depends on the rest of the program", t)
	}
	if typ == nil || w.unsupported != nil {
		return nil, w.state.refuseUntyped(t)
	}
	if x.toConstant(w.state.ctx, typ) == nil {
		return nil, w.state.refuse("'%s' cannot be a constant of type %s", t, typ)
	}
	var scalar, vague *mlir.Value
	if elem, isFloat := mlir.ElemType(typ).(*mlir.FloatType); isFloat {
		scalar, vague = w.float(x, elem.Format()), w.inexact(x)
	} else {
		scalar, vague = w.cast(x.low(widthOf(typ)), mlir.ElemType(typ)), w.inexactIn(x, widthOf(typ))
	}
	defined := x.defined
	if w.Narrow {
		defined = w.and(defined, w.not(vague))
	} else if vague != w.no {
		scalar = w.choose(vague, w.poison(scalar.Type()), scalar)
	}
	v := scalar
	if typ != scalar.Type() {
		v = w.Logic.Splat(w.builder, scalar, typ)
	}
	return v, w.assume(defined) || w.state.refuse("'%s' has no value", t)
}

func readsProgram(t *Term) bool {
	return t.Form == Call && (t.function.reads == theProgram || comparesValues(t))
}

func (w *writer) constant(a mlir.Attribute) *mlir.Value {
	if w.constants[a] == nil {
		w.constants[a] = w.Logic.Constant(w.before, a)
	}
	return w.constants[a]
}

func (w *writer) compute(code opcode.Code, t mlir.Type, args ...*mlir.Value) *mlir.Value {
	return w.Logic.Compute(w.builder, opcode.Operation{Code: code}, t, args...)
}

func (w *writer) test(code opcode.Code, p opcode.Predicate, x, y *mlir.Value) *mlir.Value {
	return w.Logic.Compute(w.builder, opcode.Operation{Code: code, Predicate: p}, mlir.I1, x, y)
}

// cast reads the bits of a scalar as another type of the same width.
func (w *writer) cast(v *mlir.Value, t mlir.Type) *mlir.Value {
	if v.Type() == t {
		return v
	}
	return w.compute(opcode.Bitcast, t, v)
}

// bits returns a scalar as a signless integer.
func (w *writer) bits(v *mlir.Value) *mlir.Value {
	return w.cast(v, w.state.ctx.IntType(widthOf(v.Type())))
}

// poison shifts a number by more than its width.
func (w *writer) poison(t mlir.Type) *mlir.Value {
	ones := w.lift(integer(-1)).low(widthOf(t))
	return w.cast(w.compute(opcode.Shl, ones.Type(), ones, ones), t)
}

func (w *writer) choose(condition, then, otherwise *mlir.Value) *mlir.Value {
	switch {
	case condition == w.yes, then == otherwise:
		return then
	case condition == w.no:
		return otherwise
	}
	return w.compute(opcode.Select, then.Type(), condition, then, otherwise)
}

func (w *writer) and(x, y *mlir.Value) *mlir.Value {
	if y == w.yes {
		return x
	}
	return w.choose(x, y, w.no)
}

func (w *writer) or(x, y *mlir.Value) *mlir.Value {
	if y == w.no {
		return x
	}
	return w.choose(x, w.yes, y)
}

func (w *writer) not(x *mlir.Value) *mlir.Value { return w.choose(x, w.no, w.yes) }

// hasLanes reports whether t is a number, or a vector or tensor of a few.
func hasLanes(t mlir.Type) bool {
	const most = 64
	switch t := t.(type) {
	case *mlir.VectorType:
		return widthOf(t) > 0 && !t.Scalable() && t.NumElements() <= most
	case *mlir.TensorType:
		return widthOf(t) > 0 && t.Static() && 0 < t.NumElements() && t.NumElements() <= most
	case *mlir.IntegerType, *mlir.IndexType, *mlir.FloatType:
		return widthOf(t) > 0
	}
	return false
}

func (w *writer) lanes(v *mlir.Value) []*mlir.Value {
	switch {
	case !hasLanes(v.Type()):
		w.giveUp("it computes with the elements of %s", v.Type())
		return nil
	case mlir.ElemType(v.Type()) == v.Type():
		return []*mlir.Value{v}
	}
	return w.Logic.Elements(w.builder, v)
}

func (w *writer) sameBits(x, y *mlir.Value) *mlir.Value {
	return w.test(opcode.ICmp, opcode.Equal, w.bits(x), w.bits(y))
}
