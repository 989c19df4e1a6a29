package prove

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/internal/viewhook"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

type meaning func(e *Encoder, op *mlir.Op)

// Define gives a meaning to the ops of the view T, or to those of the given definitions, for which T may also be *mlir.Op
// or an interface. Encode is called each time that such an op may run, and must set its results.
//
// That of a terminator with successors calls [Encoder.Jump]; any other terminator leaves its region.
func Define[T any](r *mlir.Registry, encode func(e *Encoder, op T), defs ...*mlir.OpDef) {
	for _, def := range viewhook.Defs[T](defs) {
		mlir.Attach(r, def, meaning(func(e *Encoder, op *mlir.Op) { encode(e, viewhook.Of[T](op)) }))
	}
}

type surrounding func(e *Encoder, op *mlir.Op, encode func())

// DefineAround adds to the meaning of all ops of a dialect, as for an attribute that any may have. Around must call encode once.
func DefineAround(r *mlir.Registry, dialect *mlir.Dialect, around func(e *Encoder, op *mlir.Op, encode func())) {
	mlir.Attach(r, dialect, surrounding(around))
}

// An Encoder runs one function on terms, along all its paths at once. Its methods that fail do not return.
type Encoder struct {
	*world
	state
	isAfter  bool
	layout   *mlir.DataLayout
	symbols  mlir.Symbols
	literals *interp.Machine
	shapes   map[mlir.Type][]leaf
	plans    map[*mlir.Region]*plan
	frame    *frame
	op       *mlir.Op
	// jump sends control from op to a successor.
	jump func(successor int, when *smt.Term)

	// undefined says when the run has undefined behaviour, and subtle when it breaks a promise that the interpreter ignores.
	undefined, subtle *smt.Term
	// stopped says when it has ended in a call, and halted when it has done that or has met one of the limits.
	stopped, halted *smt.Term
	limits          []limit
	results         []Value

	choices  []choice
	choiceAt map[*smt.Term]int
	nans     map[*smt.Term]*smt.Term
	floatOps []floatOp

	promises       []promise
	promisesMemory bool
	conventions    []convention

	events, pureCalls []*event
	recursions        int
	followsCalls      bool
	// looksOutside says that the run depends on memory from outside or on an opaque result, and knowsUndef that it has ops to which
	// that may be undef. ownReading is its pick from the world's reading.
	looksOutside, knowsUndef bool
	ownReading               *smt.Term
	// inspected has both readings of each number that may hold undef where it must not.
	inspected []*smt.Term
	heap
}

// A state is what differs between the paths through a function.
type state struct {
	// reached says when control comes this way.
	reached *smt.Term
	// calls is the number of opaque calls so far.
	calls  *smt.Term
	memory memory
}

// A frame is one call in progress.
type frame struct {
	fn     *mlir.Op
	caller *frame
	depth  int
	values map[*mlir.Value]Value
}

func newEncoder(w *world, fn mlir.Function) *Encoder {
	never := w.terms.Bool(false)
	e := &Encoder{
		world: w, state: state{reached: never.Not(), calls: w.terms.Int(callBits, 0)},
		undefined: never, subtle: never, stopped: never, halted: never,
		layout: mlir.DataLayoutOf(fn), op: fn.Op(),
		shapes: map[mlir.Type][]leaf{}, plans: map[*mlir.Region]*plan{}, nans: map[*smt.Term]*smt.Term{},
	}
	e.allocations, e.uses, e.memory = map[*smt.Term]*allocation{}, map[*global]bool{}, e.memoryOnEntry()
	e.choiceAt = map[*smt.Term]int{}
	return e
}

// encodeFunction runs a function until it is known which of its allocations escape.
func encodeFunction(w *world, fn mlir.Function, args []argument, isAfter bool) *Encoder {
	escaping := map[*mlir.Op]bool{}
	for {
		e, known := newEncoder(w, fn), len(escaping)
		e.isAfter, e.escaping = isAfter, escaping
		values := make([]Value, len(args))
		for i, arg := range args {
			if !haveOneSort(arg.value, e.Zero(arg.t)) {
				giveUpf("the data layouts of the two modules differ")
			}
			values[i] = Select(arg.undef, e.Undef(arg.t), arg.value)
			if arg.isSet {
				values[i] = e.pickFrom(arg.value)
			}
		}
		call := &Invocation{Op: fn.Op(), Callee: fn, Args: values, subject: "the function"}
		e.results = e.invoke(call, func(c *Invocation) []Value { return e.enter(fn, c.Args) })
		e.captureAll(e.results)
		if len(escaping) == known {
			return e
		}
	}
}

// A limit is a way for a run to go where the prover does not follow.
type limit struct {
	when   *smt.Term
	reason string
}

// UnknownIf says when the current op does something that the prover cannot follow. The reason follows the op's name.
func (e *Encoder) UnknownIf(condition *smt.Term, reason string) {
	if !condition.IsFalse() {
		e.addLimit(condition, describe(e.op)+" "+reason)
	}
}

func (e *Encoder) addLimit(condition *smt.Term, reason string) {
	when := e.running().And(condition)
	e.limits, e.halted = append(e.limits, limit{when, reason}), e.halted.Or(when)
}

// beyond says when the run meets a limit.
func (e *Encoder) beyond() *smt.Term {
	when := e.terms.Bool(false)
	for _, l := range e.limits {
		when = when.Or(l.when)
	}
	return when
}

// Terms returns what makes the terms.
func (e *Encoder) Terms() *smt.Builder { return e.terms }

// Symbol returns the op that a name means at the current op, or nil.
func (e *Encoder) Symbol(name string) *mlir.Op {
	return e.symbols.Resolve(e.op, e.op.Context().SymbolRefAttr(name))
}

// Layout returns the function's data layout.
func (e *Encoder) Layout() *mlir.DataLayout { return e.layout }

// Failf ends the query as [Unknown], with a reason that follows the name of the current op.
func (e *Encoder) Failf(format string, args ...any) {
	giveUpf("%s %s", describe(e.op), fmt.Sprintf(format, args...))
}

func describe(op *mlir.Op) string {
	if at, ok := op.Loc().Position(); ok {
		return fmt.Sprintf("'%s' at %s:%d:%d", op.Name(), at.File, at.Line, at.Col)
	}
	return "'" + op.Name() + "'"
}

// Get returns a value for one use of it. An undef in it may differ from that in any other use.
func (e *Encoder) Get(v *mlir.Value) Value {
	value, ok := e.frame.values[v]
	if !ok {
		e.Failf("uses a value that is not defined before it in the function")
	}
	return e.anew(value)
}

// GetAll is [Encoder.Get] for each value.
func (e *Encoder) GetAll(values []*mlir.Value) []Value {
	return lists.Map(values, e.Get)
}

// Set defines a result or an argument of a block.
func (e *Encoder) Set(v *mlir.Value, value Value) {
	if len(value) != e.Lanes(v.Type()) {
		e.Failf("has %d lanes for a value of type %s", len(value), v.Type())
	}
	e.frame.values[v] = value
}

// SetAll is [Encoder.Set] for each value. It does nothing where control cannot be.
func (e *Encoder) SetAll(values []*mlir.Value, to []Value) {
	if e.reached.IsFalse() {
		return
	}
	if len(values) != len(to) {
		e.Failf("gets %d values for %d", len(to), len(values))
	}
	for i, v := range values {
		e.Set(v, to[i])
	}
}

// running says when the current op runs.
func (e *Encoder) running() *smt.Term { return e.reached.And(e.halted.Not()) }

// UndefinedIf says when the current op has undefined behaviour, if it runs.
func (e *Encoder) UndefinedIf(condition *smt.Term) {
	e.undefined = e.undefined.Or(e.running().And(condition))
}

// Decide returns the bits of a scalar that control flow or an address depends on. Poison and undef are undefined behaviour there.
func (e *Encoder) Decide(v *mlir.Value) *smt.Term { return e.Settle(e.Get(v))[0].Bits }

func (e *Encoder) encode(op *mlir.Op) {
	e.step()
	e.op = op
	if dialect := op.Info().Dialect(); dialect != nil {
		if around, ok := mlir.Attached[surrounding](dialect); ok {
			around(e, op, func() { e.encodeMeaning(op) })
			return
		}
	}
	e.encodeMeaning(op)
}

func (e *Encoder) encodeMeaning(op *mlir.Op) {
	if encode, ok := mlir.Attached[meaning](op.Info()); ok {
		encode(e, op)
		return
	}
	_, isTwoWay := mlir.Attached[opcode.TwoWay](op.Info())
	switch call, isCall := mlir.As[mlir.Call](op); {
	case op.Has(mlir.ConstantLike):
		e.Set(op.Result(0), e.Constant(mlir.ConstantOf(op.Result(0)), op.Result(0).Type()))
	case opcode.IsComposite(op):
		e.Expand(op)
	case opcode.Declared(op).Code != "":
		e.ComputeOp(op, opcode.Declared(op))
	case opcode.KeepsBits(op):
		e.Set(op.Result(0), e.Get(op.Operand(0)))
	case isTwoWay:
		e.Branch(op)
	case len(op.Successors()) == 1 && opcode.Successor(op, make([]mlir.Attribute, len(op.Operands()))) == 0:
		e.Jump(0, e.terms.Bool(true))
	case op.Has(mlir.ReturnLike):
	case isCall && len(op.Successors()) == 0:
		e.SetAll(op.Results(), e.Call(call, e.GetAll(call.CallArgs())))
	case mlir.IsEffectFree(op) && len(op.Regions()) == 0 && len(op.Results()) > 0 && !op.MightHave(mlir.Terminator):
		name := fmt.Sprintf("%s %v %v", op.Name(), op.AppendProps(nil), op.Attrs().Entries())
		e.Approximate(describe(op) + " has no meaning for the prover")
		e.SetAll(op.Results(), e.uninterpreted(name, mlir.TypesOf(op.Operands()), e.GetAll(op.Operands()), mlir.IsSpeculatable(op)))
	default:
		e.Failf("has no meaning for the prover")
	}
}
