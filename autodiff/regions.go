package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// forwardRegions sweeps an op's regions. Shadows enter and leave them through cells, so that the op stays as it is.
func (s *Sweep) forwardRegions(n *node) {
	op := n.op
	rule, _ := n.rule.(Control)
	opaque := rule.Opaque && s.p.Mode != Forward
	busy := slices.ContainsFunc(op.Results(), s.p.hasAdjoint)
	if !opaque {
		s.sendShadows(op)
		for _, r := range op.Regions() {
			if b := r.Entry(); b != nil {
				s.receiveShadows(mlir.AtStart(b), b.Args())
				s.forwardBlock(b)
				busy = busy || len(s.steps[b]) > 0
			}
		}
		s.receiveShadows(mlir.After(op), op.Results())
	}
	for inner := range op.Walk() {
		busy = busy || opaque && s.p.nodes[inner] != nil && s.p.isActive(s.p.nodes[inner])
	}
	s.node, s.Point, s.Loc = n, mlir.After(op), op.Loc()
	switch {
	case s.p.Mode == Forward || !busy && (!s.p.CountInactive || rule.Reverse == nil || opaque):
	case rule.Reverse == nil:
		s.p.lacksRule(n)
	default:
		if backward := rule.Reverse(s, op); backward != nil {
			s.later(func() {
				s.spill(op.Results())
				backward()
			})
		}
	}
}

func (s *Sweep) carrier(v *mlir.Value) *mlir.Value {
	key := laned{v, s.lane}
	if s.carried[key] == nil {
		s.carried[key] = s.Cell(s.shadowType(v))
	}
	return s.carried[key]
}

// sendShadows stores the shadows of what an op or a terminator passes on, for every way that control may go.
func (s *Sweep) sendShadows(op *mlir.Op) {
	s.Point = mlir.Before(op)
	for _, e := range regionEdges(op) {
		for i, input := range e.Inputs {
			for range s.Lanes() {
				if s.p.hasShadow(input) {
					s.f.target.Set(s.Builder, s.carrier(input), s.shadowLike(op.Operand(e.Start+i), input))
				}
			}
		}
	}
}

func (s *Sweep) receiveShadows(at mlir.Point, inputs []*mlir.Value) {
	s.Point = at
	for _, v := range s.shadowed(inputs) {
		for range s.Lanes() {
			s.SetShadow(v, s.f.target.Get(s.Builder, s.carrier(v), s.shadowType(v)))
		}
	}
}

// Block builds the reverse of a block of the op's regions, at the sweep's point. It may be called once for each block.
func (s *Sweep) Block(b *mlir.Block) {
	node, loc := s.node, s.Loc
	s.reverseBlock(b, func() {})
	s.node, s.Loc = node, loc
}

// Pass moves the adjoints of some values to those that they were copies of, for
// all derivatives at once: from a block's arguments to what a terminator passed, say.
func (s *Sweep) Pass(from, to []*mlir.Value) {
	for range s.Lanes() {
		adjoints := make([]*mlir.Value, len(from))
		for i, v := range from {
			if s.p.hasAdjoint(v) || s.relays[v] {
				s.cell(v)
				adjoints[i] = s.takeSum(v)
			}
		}
		for i, d := range adjoints {
			if d != nil {
				s.Accumulate(to[i], d)
			}
		}
	}
}

// Relay gives adjoints to values that may not be active themselves, so that [Sweep.Pass]
// can move those of others through them. A loop's results pass through its arguments.
func (s *Sweep) Relay(through, of []*mlir.Value) {
	for i, v := range through {
		s.relays[v] = s.relays[v] || s.p.hasAdjoint(of[i])
	}
}

// Bind says that the reverse sweep has its own value for one of the forward sweep, such as a loop's counter.
func (s *Sweep) Bind(forward, reverse *mlir.Value) { s.bound[forward] = reverse }

// Cell builds a cell for the forward sweep, at the start of the function. See [Target].
func (s *Sweep) Cell(t mlir.Type) *mlir.Value {
	return s.f.target.Cell(s.atStart(s.f.body().Entry()), t)
}

// Stack builds a stack for the reverse sweep's own use, at the start of its function. See [Target].
func (s *Sweep) Stack(t mlir.Type) *mlir.Value {
	return s.f.target.Stack(s.atStart(s.reverseEntry()), t)
}
