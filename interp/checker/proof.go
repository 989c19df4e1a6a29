package checker

import (
	"errors"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
)

// mostTimeouts is how often the prover may run out of time on questions that differ only in their constants and flags.
const mostTimeouts = 2

// prove asks the prover about a trial, and returns what runs have found if it does not know better.
func (j *judge) prove(t trial, ran finding) finding {
	// A run knows nothing of what attributes promise about the arguments.
	mayBeRuledOut := t.before.Op().Attr(mlir.ArgAttrsProp) != nil
	if j.Prover == nil || ran.status == proved || ran.status == refuted && !mayBeRuledOut {
		return ran
	}
	kinds := string(appendKinds(appendKinds(nil, t.before), t.after))
	if j.timeouts[kinds] >= mostTimeouts {
		return ran
	}
	switch v := j.Prover.Check(j.ctx, prove.Query{Name: nameOf(t.before.Op()), Before: t.before, After: t.after}); {
	case v.Outcome == prove.Proved:
		return finding{status: proved}
	case v.Outcome == prove.Wrong && ran.status != refuted && t.free == latitude{} && !j.excuses(t, v.Example):
		found := finding{status: refuted, why: errors.New(v.Example.String()), subtle: true}
		for _, arg := range v.Example.Args {
			found.numbers = append(found.numbers, mlir.Maybe(arg.Attr)...)
		}
		return found
	case v.TimedOut:
		j.timeouts[kinds]++
	}
	return ran
}

// excuses reports whether a counterexample rests on what the old code does not promise on a strict machine.
func (j *judge) excuses(t trial, example *prove.Counterexample) bool {
	if !example.Replayed || len(example.Given) > 0 {
		return false
	}
	var in input
	for _, arg := range example.Args {
		if arg.Attr == nil {
			return false
		}
		v, err := interp.New(t.before).Value(arg.Type, arg.Attr)
		if err != nil {
			return false
		}
		in.args = append(in.args, argument{value: v})
	}
	b := j.baselineOf(t.before)
	if err := b.record([]input{in}); err != nil {
		return false
	}
	b.fn = t.after
	found, err := b.compare(latitude{})
	return found == nil && err == nil
}

func appendKinds(key []byte, fn mlir.Function) []byte {
	for op := range fn.Op().Walk() {
		key = appendTypes(append(key, op.Name()...), op.Results())
	}
	return key
}
