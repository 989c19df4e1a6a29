package checker

import (
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// sites are the ops that runs must reach to say anything about a change. Its methods do nothing on nil.
type sites struct {
	ops    []*mlir.Op
	states map[*mlir.Op]*siteState
	// visited has those that the current run has reached for the first time.
	visited []*siteState
}

type siteState struct{ visited, reached bool }

func (s *sites) add(op *mlir.Op) {
	if s.states == nil {
		s.states = map[*mlir.Op]*siteState{}
	}
	if s.states[op] == nil {
		s.ops, s.states[op] = append(s.ops, op), new(siteState)
	}
}

func (s *sites) probe(op *mlir.Op) interp.Step {
	state := s.states[op]
	if state == nil {
		return nil
	}
	return func(*interp.Frame) {
		if !state.visited && !state.reached {
			state.visited, s.visited = true, append(s.visited, state)
		}
	}
}

// begin starts a run.
func (s *sites) begin() {
	if s != nil {
		for _, state := range s.visited {
			state.visited = false
		}
		s.visited = s.visited[:0]
	}
}

// keep says that the last run counts.
func (s *sites) keep() {
	if s != nil {
		for _, state := range s.visited {
			state.reached = true
		}
	}
}

// forget says that no run so far counts.
func (s *sites) forget() {
	for _, state := range s.states {
		state.reached = false
	}
}

// missed returns an op that no run which counts has reached, or nil.
func (s *sites) missed() *mlir.Op {
	for _, op := range s.ops {
		if !s.states[op].reached {
			return op
		}
	}
	return nil
}
