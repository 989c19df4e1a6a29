package prove

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// A replay runs both functions on the interpreter, with the inputs of a model.
type replay struct {
	*search
	// values has a constant for each term that wanted returns.
	values smt.Substitution
	// contents has the value of each cell of the world, and written the places that either function writes.
	contents []Lane
	written  []place
}

func newReplay(s *search) *replay {
	r := &replay{search: s, written: slices.Concat(s.before.writtenPlaces(s.before.accesses), s.after.writtenPlaces(s.after.accesses))}
	reader := newEncoder(s.world, s.query.Before)
	for _, c := range s.cells {
		leaf := reader.leaves(c.t)[0]
		data := make(Value, (leaf.width+7)/8)
		for i := range data {
			data[i] = s.outsideByte(c, int64(i))
		}
		r.contents = append(r.contents, reader.decode(data, leaf))
	}
	return r
}

func (r *replay) wanted() []*smt.Term {
	terms := []*smt.Term{r.stop, r.after.undefined, r.after.subtle}
	for _, arg := range r.args {
		terms = append(arg.value.appendTerms(terms), arg.undef)
	}
	for _, e := range []*Encoder{r.before, r.after} {
		terms = append(slices.Concat(e.results...).appendTerms(terms), e.running())
		for _, ev := range slices.Concat(e.events, e.pureCalls) {
			terms = slices.Concat(slices.Concat(ev.args, ev.results)...).appendTerms(terms)
			terms = append(append(terms, ev.happens), mlir.Maybe(ev.number)...)
		}
	}
	for _, block := range r.blocks {
		terms = append(terms, block, r.outsideSize(block))
	}
	for _, c := range r.cells {
		terms = append(terms, c.calls, c.block, c.offset)
	}
	for _, at := range r.written {
		terms = append(terms, at.block, at.offset)
	}
	return Value(r.contents).appendTerms(terms)
}

func (r *replay) number(t *smt.Term) int64 {
	n, _ := r.values[t].Value()
	return int64(n.Uint64())
}

// confirm returns the counterexample if the interpreter shows it, or cannot be expected to.
func (r *replay) confirm() *Counterexample {
	isFree := func(c choice) bool { return r.matters[c.v] && !c.isNaN }
	if r.guess != "" && slices.ContainsFunc(r.before.choices, isFree) {
		giveUpf("they may differ, but %s", r.guess)
	}
	example := &Counterexample{}
	var before *trial
	for _, garbage := range []byte{0, 0xff, 0x5a} {
		before = r.try(r.before, r.query.Before, garbage)
		after := r.try(r.after, r.query.After, garbage)
		for _, t := range []*trial{before, after} {
			if t.failure != nil && (t == before || t.failure.Fault != interp.Undefined) {
				giveUpf("they may differ, but the interpreter cannot confirm it: %s", t.failure.Diagnostic.Message)
			}
		}
		example.Args, example.Given = before.inputs, before.given
		example.Given = lists.AppendNew(example.Given, after.given...)
		example.Before, example.After, example.Replayed = difference(before, after)
		if example.Replayed {
			return example
		}
	}
	if reason := cmp.Or(r.guess, r.suspect); reason != "" {
		giveUpf("they may differ, but %s", reason)
	}
	if !r.values[r.after.subtle].IsTrue() && !slices.ContainsFunc(r.after.choices, isFree) || !r.predict(example, before) {
		giveUpf("they may differ, but the interpreter does not confirm it")
	}
	return example
}

// predict says from the model what the functions do, and reports whether that shows a difference.
func (r *replay) predict(example *Counterexample, t *trial) bool {
	example.Before, example.After = t.outcome(), undefinedBehaviour
	if r.values[r.after.undefined].IsTrue() {
		return true
	}
	if !r.values[r.before.running()].IsTrue() || !r.values[r.after.running()].IsTrue() {
		return false
	}
	_, types := r.query.Before.Signature()
	text := func(results []Value) string {
		var texts []string
		for i, v := range results {
			texts = append(texts, t.describe(types[i], v))
		}
		return tuple(texts)
	}
	example.Before, example.After = text(r.before.results), text(r.after.results)
	if example.Before == example.After && slices.Concat(r.after.results...).hasUndef() {
		example.After = "undef"
	}
	return example.Before != example.After
}

const undefinedBehaviour = "undefined behaviour"

func tuple(texts []string) string {
	switch len(texts) {
	case 0:
		return "a return"
	case 1:
		return texts[0]
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

// A sight is something that code outside can see of a run. Sights of one kind can be compared number by number.
// One without a text stands for memory that cannot be seen.
type sight struct {
	kind, text string
	numbers    []string
}

// difference returns the first sights of which the new one does not refine the old one.
func difference(before, after *trial) (was, is string, differs bool) {
	for i, x := range before.sights {
		if i >= len(after.sights) {
			return x.text, undefinedBehaviour, true
		}
		y := after.sights[i]
		if x.text == "" || y.text == "" {
			continue
		}
		refines := func(was, is string) bool { return was == is || was == "poison" }
		if x.kind != y.kind || !slices.EqualFunc(x.numbers, y.numbers, refines) && !slices.Equal(x.numbers, []string{"poison"}) {
			return x.text, y.text, true
		}
	}
	return "", "", false
}

// A trial is one run on the interpreter.
type trial struct {
	*replay
	e       *Encoder
	machine *interp.Machine
	frame   *interp.Frame
	// pointers has the start of each block by its number, and names what it is called.
	pointers map[int64]interp.Value
	names    map[*interp.Allocation]string
	calls    int64

	inputs []Input
	given  []string
	sights []sight
	// ending is the position of the sight that says how the run ended, and failure is set if there is none.
	ending  int
	failure *interp.Error
}

func (t *trial) outcome() string { return t.sights[t.ending].text }

func (r *replay) try(e *Encoder, fn mlir.Function, garbage byte) *trial {
	t := &trial{replay: r, e: e, pointers: map[int64]interp.Value{}, names: map[*interp.Allocation]string{}}
	stubs := interp.Library{}
	for _, ev := range slices.Concat(e.events, e.pureCalls) {
		stubs[strings.TrimPrefix(ev.name, "@")] = t.answer
	}
	t.machine = interp.New(moduleOf(fn.Op()), stubs)
	t.machine.Garbage, t.machine.Strict = garbage, !e.isAfter
	t.machine.Limits = interp.Limits{Steps: 4 * maxSteps, Depth: 2 * maxDepth, Memory: 1 << 28}
	err := t.machine.Do(func(f *interp.Frame) { t.run(f, fn) })
	t.failure, _ = errors.AsType[*interp.Error](err)
	switch {
	case t.failure == nil:
	case t.failure.Fault == interp.Aborted:
		t.end(sight{kind: abort, text: abort})
	case t.failure.Fault == interp.Exited:
		t.end(sight{kind: "a stop", text: "no return"})
	}
	return t
}

func (t *trial) end(s sight) {
	t.ending, t.sights, t.failure = len(t.sights), append(t.sights, s), nil
}

func (t *trial) run(f *interp.Frame, fn mlir.Function) {
	t.frame = f
	args := make([]interp.Value, len(t.args))
	for i, arg := range t.args {
		args[i] = t.valueOf(arg.t, arg.value)
		t.inputs = append(t.inputs, t.input(arg))
		if t.values[arg.undef].IsTrue() {
			args[i] = f.Guess(f.Codec(arg.t))
		}
	}
	// Both runs must give the blocks the same names.
	for _, block := range t.blocks {
		t.start(t.number(block))
	}
	t.fillMemory()
	_, types := fn.Signature()
	texts, numbers := t.lookAtAll(types, f.Call(f.Callee(f.Address(fn.Op())), args...))
	t.end(sight{"a return", tuple(texts), numbers})
	t.lookAtMemory("")
}

// answer stands for an opaque callee, and does what the model says.
func (t *trial) answer(f *interp.Frame, declared mlir.Function, args []interp.Value) []interp.Value {
	symbol, _ := mlir.SymbolNameOf(declared)
	call, _ := mlir.As[mlir.Call](f.Op())
	texts, numbers := t.lookAtAll(mlir.TypesOf(call.CallArgs()), args)
	name := "@" + symbol
	text := name + "(" + strings.Join(texts, ", ") + ")"
	for _, ev := range t.e.pureCalls {
		hasArgs := len(texts) == len(ev.args)
		for i := 0; hasArgs && i < len(texts); i++ {
			hasArgs = texts[i] == t.describe(ev.types[i], ev.args[i])
		}
		if ev.name == name && hasArgs {
			return t.resultsOf(ev, declared, text)
		}
	}
	number := t.calls
	t.learnBlocks(args)
	t.sights = append(t.sights, sight{name, "a call of " + text, numbers})
	t.lookAtMemory(" at the call of " + name)
	t.calls++
	if number == t.number(t.stop) {
		t.given = append(t.given, text+" never returns")
		f.ExitAtOnce(0)
	}
	t.fillMemory()
	ev := t.eventOf(t.e, number)
	if ev == nil || ev.name != name {
		f.Failf(interp.Unsupported, "calls %s, which the solver did not expect", text)
	}
	return t.resultsOf(ev, declared, text)
}

// eventOf returns the opaque call of a number that a function makes in the model, or nil.
func (r *replay) eventOf(e *Encoder, number int64) *event {
	for _, ev := range e.events {
		if r.values[ev.happens].IsTrue() && r.number(ev.number) == number {
			return ev
		}
	}
	return nil
}

// learnBlocks finds the function's own allocations among the arguments of a call, where both functions pass the same.
func (t *trial) learnBlocks(args []interp.Value) {
	x, y := t.eventOf(t.before, t.calls), t.eventOf(t.after, t.calls)
	if x == nil || y == nil || len(x.args) != len(args) || !slices.Equal(x.types, y.types) {
		return
	}
	for i, p := range args {
		if m, ok := interp.Unbox[*interp.MemRef](p); ok {
			p = m.Base
		}
		if p.Allocation() == nil || x.args[i][0].Block == nil {
			continue
		}
		if block := t.number(x.args[i][0].Block); block >= firstShared && block == t.number(y.args[i][0].Block) {
			t.pointers[block] = p.Allocation().Pointer()
		}
	}
}

func (t *trial) resultsOf(ev *event, declared mlir.Function, call string) (results []interp.Value) {
	_, types := declared.Signature()
	var texts []string
	for i, v := range ev.results {
		results, texts = append(results, t.valueOf(types[i], v)), append(texts, t.describe(types[i], v))
	}
	if texts != nil {
		t.given = append(t.given, call+" = "+tuple(texts))
	}
	return results
}
