package dataflow

import (
	"slices"

	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

type solver[F comparable] struct {
	Analysis[F]
	*Facts[F]
	callGraph
	root   *mlir.Op
	poller cancel.Poller

	work worklist
	// followed marks the ops whose regions are entered and left by their edges.
	followed mlir.Table[*mlir.Op, bool]
	// watchers has the ops that depend on a value without using it.
	watchers map[*mlir.Value][]*mlir.Op
	watching map[watch]bool

	step   Step[F]
	consts []mlir.Attribute
}

type watch struct {
	value *mlir.Value
	by    *mlir.Op
}

func (s *solver[F]) run() {
	for op := s.work.take(); op != nil && !s.poller.Cancelled(); op = s.work.take() {
		s.visit(op)
	}
}

func (s *solver[F]) enqueue(op *mlir.Op) {
	if b := op.Block(); b != nil && s.Reachable(b) {
		s.work.add(op)
	}
}

func (s *solver[F]) reach(b *mlir.Block) {
	if !s.Reachable(b) {
		s.reachable.Set(b, true)
		for op := b.First(); op != nil; op = op.Next() {
			s.enqueue(op)
		}
	}
}

func (s *solver[F]) join(v *mlir.Value, fact F) {
	e := s.values.At(v)
	if e.reached {
		fact = s.Join(e.fact, fact)
		if fact == e.fact {
			return
		}
		e.changes++
		if s.MaxChanges > 0 && int(e.changes) > s.MaxChanges {
			fact = s.Join(fact, s.Unknown(v))
		}
	}
	e.fact, e.reached = fact, true
	for user := range v.Users() {
		s.enqueue(user)
	}
	for _, op := range s.watchers[v] {
		s.enqueue(op)
	}
}

func (s *solver[F]) watch(v *mlir.Value, op *mlir.Op) {
	const few = 8 // More operands take longer to search than a needless entry takes to add.
	if len(op.Operands()) <= few && slices.Contains(op.Operands(), v) || s.watching[watch{v, op}] {
		return
	}
	if s.watchers == nil {
		s.watchers, s.watching = map[*mlir.Value][]*mlir.Op{}, map[watch]bool{}
	}
	s.watchers[v], s.watching[watch{v, op}] = append(s.watchers[v], op), true
}

func (s *solver[F]) flow(from, to *mlir.Value) {
	if fact, ok := s.Of(from); ok {
		s.join(to, fact)
	}
}

// pass hands the operands of an op on to inputs, which are some or all of the receivers.
func (s *solver[F]) pass(from *mlir.Op, values, inputs, receivers []*mlir.Value) {
	if len(values) != len(inputs) {
		s.giveUp(receivers)
		return
	}
	for i, v := range values {
		if s.Pass == nil {
			s.flow(v, inputs[i])
		} else if _, reached := s.Of(v); reached {
			s.step.Op = from
			s.join(inputs[i], s.Pass(&s.step, v, inputs[i]))
		}
	}
	if len(inputs) < len(receivers) {
		for _, v := range receivers {
			if positionIn(inputs, v) < 0 {
				s.enter(v)
			}
		}
	}
}

// enter gives a fact to a value to which nothing is passed.
func (s *solver[F]) enter(v *mlir.Value) {
	if s.Enter == nil || !v.IsArg() {
		s.join(v, s.Unknown(v))
		return
	}
	s.step.Op = v.Block().Parent()
	s.join(v, s.Enter(&s.step, v))
}

func (s *solver[F]) giveUp(values []*mlir.Value) {
	for _, v := range values {
		s.join(v, s.Unknown(v))
	}
}

func (s *solver[F]) assumeOuterValues() {
	if s.root.Block() == nil || s.root.Has(mlir.IsolatedFromAbove) {
		return
	}
	var inside mlir.Table[*mlir.Op, bool]
	for op := range s.root.Walk() {
		inside.Set(op, true)
		for _, v := range op.Operands() {
			if owner := v.Block().Parent(); owner == nil || !inside.Get(owner) {
				s.values.Set(v, entry[F]{fact: s.Unknown(v), reached: true})
			}
		}
	}
}

func (s *solver[F]) enterAll(op *mlir.Op) {
	for _, r := range op.Regions() {
		if !r.Empty() {
			for _, arg := range r.Args() {
				s.enter(arg)
			}
			s.reach(r.Entry())
		}
	}
}

func (s *solver[F]) visit(op *mlir.Op) {
	if len(op.Successors()) > 0 {
		s.branch(op)
	} else if op.Next() == nil && op.MightHave(mlir.Terminator) {
		s.leave(op)
	}
	if len(op.Regions()) > 0 {
		if branch, ok := transparent(op); ok {
			s.followed.Set(op, true)
			s.followEdges(branch, op)
			return
		}
		if fn := s.functions[op]; fn == nil || fn.open {
			s.enterAll(op)
		}
	}
	if fn := s.callees[op]; fn != nil {
		s.call(op, fn)
	} else if len(op.Results()) > 0 {
		s.transfer(op)
	}
}

func (s *solver[F]) transfer(op *mlir.Op) {
	step := &s.step
	step.Op, step.Operands = op, step.Operands[:0]
	for _, v := range op.Operands() {
		fact, ok := s.Of(v)
		if !ok {
			if op.Parent().MightHave(mlir.GraphRegions) && v.Block() == op.Block() && !v.IsArg() && !v.Op().IsBefore(op) {
				// This may close a cycle, in which each op would wait for the one before.
				s.giveUp(op.Results())
			}
			return
		}
		step.Operands = append(step.Operands, fact)
	}
	step.set = append(step.set[:0], make([]bool, len(op.Results()))...)
	s.Transfer(step)
	for i, v := range op.Results() {
		if !step.set[i] {
			s.join(v, s.Unknown(v))
		}
	}
}

// constants reports false while an operand has no fact yet.
func (s *solver[F]) constants(op *mlir.Op) ([]mlir.Attribute, bool) {
	s.consts = s.consts[:0]
	for _, v := range op.Operands() {
		fact, ok := s.Of(v)
		if !ok {
			return nil, false
		}
		var value mlir.Attribute
		if s.Constant != nil {
			value = s.Constant(fact)
		}
		s.consts = append(s.consts, value)
	}
	return s.consts, true
}

func (s *solver[F]) branch(op *mlir.Op) {
	consts, ok := s.constants(op)
	if !ok {
		return
	}
	taken := -1
	if folder, ok := mlir.As[mlir.BranchFolder](op); ok {
		taken = folder.SuccessorFor(consts)
	}
	for i, to := range op.Successors() {
		if taken < 0 || taken == i {
			values, _ := op.SuccessorArgs(i)
			s.pass(op, values, to.Args(), to.Args())
			s.reach(to)
		}
	}
}

func (s *solver[F]) leave(end *mlir.Op) {
	parent := end.Parent()
	if fn := s.functions[parent]; fn != nil {
		s.returnFrom(fn, end)
	} else if s.followed.Get(parent) && handsBack(end) {
		branch, _ := mlir.As[mlir.RegionBranch](parent)
		s.followEdges(branch, end)
	}
}

func (s *solver[F]) followEdges(branch mlir.RegionBranch, from *mlir.Op) {
	consts, ok := s.constants(from)
	if !ok {
		return
	}
	for _, edge := range branch.RegionEdges(from, consts) {
		values := from.Operands()[edge.Start:edge.End]
		if edge.To == nil {
			s.pass(from, values, edge.Inputs, branch.Op().Results())
		} else if !edge.To.Empty() {
			s.pass(from, values, edge.Inputs, edge.To.Args())
			s.reach(edge.To.Entry())
		}
	}
}
