package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A pendingCall stands for a call of a derivative whose signature is not known until the tape is.
type pendingCall struct {
	placeholder *mlir.Op
	callee      *function
	backward    bool
	// stacks is the tape that the callee gets, if it is not the caller's.
	stacks []*mlir.Value
}

// call replaces a call with one of the callee's derivative, or of its forward sweep.
func (s *Sweep) call(n *node) {
	callee := n.callee
	if !callee.active { // it never returns
		return
	}
	view, _ := mlir.As[mlir.Call](n.op)
	passed := slices.Clone(view.CallArgs())
	var args []*mlir.Value
	for i, v := range passed {
		args = append(args, v)
		for range s.Lanes() {
			if s.p.takesShadow(callee, i) {
				args = append(args, s.shadowLike(v, callee.args[i]))
			}
		}
	}
	var types []mlir.Type
	for _, v := range callee.results {
		types = append(types, v.Type())
		if s.p.hasShadow(v) {
			types = append(types, slices.Repeat([]mlir.Type{s.shadowType(v)}, s.p.Width)...)
		}
	}
	results := s.pendingCall(callee, false, args, types)
	var primal []*mlir.Value
	for i, v := range callee.results {
		primal, results = append(primal, results[0]), results[1:]
		for range s.Lanes() {
			if s.p.hasShadow(v) {
				s.SetShadow(n.op.Result(i), results[0])
				results = results[1:]
			}
		}
	}
	s.Replace(n.op, primal...)
	if s.p.Mode != Forward {
		s.later(func() { s.callBackward(n, passed) })
	}
}

func (s *Sweep) callBackward(n *node, passed []*mlir.Value) {
	callee := n.callee
	seeds := s.p.teamOf(n)
	var receivers []*mlir.Value
	var types []mlir.Type
	for i, v := range callee.results {
		for range s.Lanes() {
			if s.p.hasAdjoint(v) {
				seeds = append(seeds, s.Num(s.orZero(s.take(n.op.Result(i)), s.shadowType(v))).Convert(opcode.Bitcast, s.shadowType(v)).Value)
			}
		}
	}
	for i, v := range callee.args {
		if s.p.hasAdjoint(v) {
			receivers, types = append(receivers, passed[i]), append(types, slices.Repeat([]mlir.Type{s.shadowType(v)}, s.p.Width)...)
		}
	}
	adjoints := s.pendingCall(callee, true, seeds, types)
	for i, v := range receivers {
		for lane := range s.Lanes() {
			s.Accumulate(v, adjoints[i*s.p.Width+lane])
		}
	}
}

func (s *Sweep) pendingCall(callee *function, backward bool, args []*mlir.Value, results []mlir.Type) []*mlir.Value {
	op := s.placeholder(args, results)
	s.calls = append(s.calls, pendingCall{placeholder: op, callee: callee, backward: backward})
	return op.Results()
}
