package prove

import (
	"fmt"
	"slices"
	"sync"

	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

const callBits = 16

// An event is an opaque call. The two functions must have the same ones, in the same order.
type event struct {
	name string
	// happens says when it is made, and number how many came before it.
	happens, number *smt.Term
	types           []mlir.Type
	args, results   []Value
	// memory is what the callee sees. It is zero for an abort.
	memory memory
	// accesses and freed are the lengths that the encoder's lists had.
	accesses, freed int
}

// Call returns the results of a call with the given arguments. It follows a callee that has a body. Any other
// is opaque: it may return anything or never, and do anything to the memory that it can know of.
func (e *Encoder) Call(call mlir.Call, args []Value) []Value {
	op := call.Op()
	target, indirect := call.CallTarget().(*mlir.Value)
	if indirect {
		e.Approximate(describe(op) + " calls through a pointer")
		return e.invoke(&Invocation{Op: op, Args: args, subject: "a call through a pointer"}, func(c *Invocation) []Value {
			types := append([]mlir.Type{target.Type()}, mlir.TypesOf(call.CallArgs())...)
			return e.opaque("a pointer", types, append([]Value{e.Settle(e.Get(target))}, c.Args...))
		})
	}
	ref, _ := call.CallTarget().(*mlir.SymbolRefAttr)
	callee, ok := mlir.As[mlir.Function](e.symbols.Resolve(op, ref))
	if !ok {
		e.Failf("calls %s, which is not a function", ref)
	}
	params, results := callee.Signature()
	if len(args) < len(params) || !mlir.HaveTypes(call.CallArgs()[:len(params)], params) || !mlir.HaveTypes(op.Results(), results) {
		e.Failf("calls %s, which has another type", ref)
	}
	name, _ := mlir.SymbolNameOf(callee)
	return e.invoke(&Invocation{Op: op, Args: args, Callee: callee, subject: "a call of @" + name}, func(outer *Invocation) []Value {
		inner := &Invocation{Op: callee.Op(), Args: outer.Args, Callee: callee, IsPure: outer.IsPure, subject: "@" + name}
		return e.invoke(inner, func(c *Invocation) []Value {
			switch types := mlir.TypesOf(call.CallArgs()); {
			case hasBody(callee):
				return e.enter(callee, c.Args[:len(params)])
			case c.IsPure && !slices.ContainsFunc(slices.Concat(types, results), e.holdsPointer):
				e.doubtLibrary(name)
				return e.uninterpreted("@"+name, types, c.Args, false)
			default:
				e.doubtLibrary(name)
				return e.opaque("@"+name, types, c.Args)
			}
		})
	})
}

var library = sync.OnceValue(libc.Library)

func (e *Encoder) doubtLibrary(name string) {
	if library()[name] != nil {
		e.addDoubt("the prover does not know what C's " + name + " does")
	}
}

func (e *Encoder) enter(fn mlir.Function, args []Value) []Value {
	depth := 0
	for f := e.frame; f != nil; f = f.caller {
		if f.fn == fn.Op() {
			depth++
		}
	}
	e.recursions += min(depth, 1)
	if depth > e.unroll {
		e.goBeyond(fmt.Sprintf("%s may recurse more than %d times", describe(e.op), e.unroll))
		return nil
	}
	if e.frame != nil && e.frame.depth >= maxDepth {
		e.Failf("is within over %d calls", maxDepth)
	}
	f := &frame{fn: fn.Op(), caller: e.frame, values: map[*mlir.Value]Value{}}
	if f.caller != nil {
		f.depth, e.followsCalls = f.caller.depth+1, true
	}
	e.frame, e.knowsUndef = f, e.knowsUndef || knowsUndef(fn)
	stack := len(e.stack)
	results := e.Run(fn.Op().Region(0), args...)
	e.releaseStack(stack)
	e.frame = f.caller
	if _, types := fn.Signature(); !e.reached.IsFalse() && len(results) != len(types) {
		e.Failf("gets %d results for %d", len(results), len(types))
	}
	return results
}

// Evaluate returns what a region yields that has no arguments and uses no value from outside, such as a global's initializer.
func (e *Encoder) Evaluate(region *mlir.Region) []Value {
	defer func(s state, f *frame) { e.state, e.frame = s, f }(e.state, e.frame)
	e.frame = &frame{values: map[*mlir.Value]Value{}}
	return e.Run(region)
}

func (e *Encoder) addEvent(name string, types []mlir.Type, args []Value) *event {
	if len(e.events) >= maxCalls {
		e.Failf("is one of over %d opaque calls", maxCalls)
	}
	ev := &event{name: name, happens: e.running(), number: e.calls, types: types, args: args, accesses: len(e.accesses), freed: len(e.freed)}
	e.events = append(e.events, ev)
	return ev
}

func (e *Encoder) opaque(name string, types []mlir.Type, args []Value) []Value {
	e.captureAll(args)
	ev := e.addEvent(name, types, args)
	ev.memory = e.memory
	stops := ev.happens.And(e.calls.Eq(e.stop))
	e.stopped, e.halted = e.stopped.Or(stops), e.halted.Or(stops)
	e.plain = e.plain.And(e.neverStops())
	e.calls = e.calls.Add(e.calls.Int(1))
	e.forgetMemory()
	for i, result := range e.op.Results() {
		ev.results = append(ev.results, e.input(result.Type(), true, blockBits-1, func(part string, sort smt.Sort) *smt.Term {
			return e.terms.Apply(fmt.Sprintf("result %d of a call: %s%s", i, result.Type(), part), sort, ev.number)
		}))
	}
	return e.resultsFromOutside(ev.results)
}

func (w *world) neverStops() *smt.Term { return w.stop.Eq(w.stop.Int(-1)) }

const abort = "an abort"

// AbortIf says when the current op ends the program.
func (e *Encoder) AbortIf(condition *smt.Term) {
	ev := e.addEvent(abort, nil, nil)
	ev.happens = ev.happens.And(condition)
	e.stopped, e.halted = e.stopped.Or(ev.happens), e.halted.Or(ev.happens)
}

// Trap says that the current op ends the program.
func (e *Encoder) Trap() {
	e.AbortIf(e.terms.Bool(true))
	e.follow(nil)
}

// uninterpreted returns results for the current op of which it is only known that they depend on nothing but the arguments.
func (e *Encoder) uninterpreted(name string, types []mlir.Type, args []Value, isTotal bool) []Value {
	resultTypes := mlir.TypesOf(e.op.Results())
	if slices.ContainsFunc(slices.Concat(types, resultTypes), e.holdsPointer) {
		e.Failf("has no meaning for the prover")
	}
	all := e.terms.Int(1, 0)
	for _, arg := range args {
		if !e.isAfter && !e.undefs.hasSets() {
			arg = e.fixUndef(arg, kept)
		}
		for _, l := range arg {
			all = all.Concat(l.Poison.AsBit()).Concat(l.Poison.Ite(l.Bits.Int(0), l.Bits))
		}
	}
	function := fmt.Sprintf("%s: %v -> %v", name, types, resultTypes)
	if !isTotal {
		undefined := e.terms.Apply(function+" is undefined", smt.Sort{}, all)
		e.UndefinedIf(undefined)
		e.small = e.small.And(undefined.Not())
	}
	ev := &event{name: name, happens: e.running(), types: types, args: args}
	for i, t := range resultTypes {
		ev.results = append(ev.results, e.input(t, true, 0, func(part string, sort smt.Sort) *smt.Term {
			return e.terms.Apply(fmt.Sprint(function, " result ", i, part), sort, all)
		}))
	}
	e.pureCalls = append(e.pureCalls, ev)
	return e.resultsFromOutside(ev.results)
}
