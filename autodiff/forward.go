package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

func (p *program) sweepAll() {
	for _, f := range p.functions {
		if !f.active || f.exit == nil {
			f.active = false
			continue
		}
		f.sweep = &Sweep{
			Builder: mlir.NewBuilder(p.ctx), p: p, f: f,
			shadows: map[laned]*mlir.Value{}, carried: map[laned]*mlir.Value{}, reversal: newReversal(),
		}
	}
	active := slices.DeleteFunc(slices.Clone(p.functions), func(f *function) bool { return !f.active })
	for _, f := range active {
		f.sweep.addParams()
	}
	for _, f := range active {
		f.sweep.forward()
	}
	// The root comes last, as it releases the values of the run that the others have asked for.
	for _, f := range slices.Backward(active) {
		if p.Mode != Forward {
			f.sweep.backward()
		} else if f == p.root() {
			f.sweep.Point = mlir.Before(f.sweep.result)
			f.sweep.releaseRunValues()
		}
	}
	for _, f := range active {
		f.sweep.passRunValues()
	}
}

// forward adds shadows to the function in place, and notes what the reverse sweep has to do for each op.
func (s *Sweep) forward() {
	f := s.f
	s.Loc = f.original.Loc()
	blocks := slices.DeleteFunc(slices.Clone(f.blocks), func(b *mlir.Block) bool { return !f.returns[b] })
	original := map[*mlir.Block][]*mlir.Value{}
	for _, b := range blocks[1:] {
		original[b] = slices.Clone(b.Args())
		for _, arg := range s.shadowed(original[b]) {
			for range s.Lanes() {
				s.SetShadow(arg, b.AddArg(s.shadowType(arg), arg.Loc()))
			}
		}
	}
	if f == s.p.root() {
		s.clearGlobals()
		s.guardArguments()
		s.mirrorArguments()
		if s.node = f.nodes[0]; s.p.Mode != Forward {
			s.later(s.releaseRunValues)
		}
	}
	for _, b := range blocks {
		s.forwardBlock(b)
		s.Point = mlir.Before(b.Last())
		if len(b.Successors()) == 1 {
			s.passShadows(b.Last(), original[b.Successors()[0]])
		}
	}
	s.collectOutputs()
}

func (s *Sweep) shadowed(values []*mlir.Value) []*mlir.Value {
	return slices.DeleteFunc(slices.Clone(values), func(v *mlir.Value) bool { return !s.p.hasShadow(v) })
}

// takesShadow reports whether f's derivative takes shadows for its argument i.
func (p *program) takesShadow(f *function, i int) bool {
	if f == p.root() {
		return p.Args[i].HasShadow()
	}
	return p.hasShadow(f.args[i])
}

func (s *Sweep) addParams() {
	entry := s.f.body().Entry()
	for i, arg := range s.f.args {
		s.params = append(s.params, Param{Type: arg.Type(), Of: i})
		for range s.Lanes() {
			if s.p.takesShadow(s.f, i) {
				shadow := entry.InsertArg(len(s.params), s.shadowType(arg), arg.Loc())
				s.SetShadow(arg, shadow)
				s.params = append(s.params, Param{Type: shadow.Type(), Of: i, Shadow: true})
			}
		}
	}
}

func (s *Sweep) passShadows(branch *mlir.Op, args []*mlir.Value) {
	passed, _ := branch.SuccessorArgs(0)
	passed = slices.Clone(passed)
	for i, arg := range args {
		for range s.Lanes() {
			if s.p.hasShadow(arg) {
				passed = append(passed, s.shadowLike(passed[i], arg))
			}
		}
	}
	if len(passed) > len(args) {
		branch.SetSuccessorArgs(0, passed...)
	}
}

func (s *Sweep) collectOutputs() {
	ret := s.f.exit.Last()
	s.Point, s.Loc = mlir.Before(ret), ret.Loc()
	var outputs []*mlir.Value
	for i, v := range s.f.results {
		needed, shadowed := true, s.p.hasShadow(v)
		if s.f == s.p.root() {
			needed, shadowed = s.p.Results[i].Needed(), s.p.Results[i].HasShadow()
		}
		if needed {
			outputs = append(outputs, v)
		}
		for range s.Lanes() {
			if shadowed {
				s.guardResult(v)
				outputs = append(outputs, s.Shadow(v))
			}
		}
	}
	s.result = s.placeholder(outputs, nil)
	ret.Erase()
}

func (s *Sweep) forwardBlock(b *mlir.Block) {
	unwatched := b.Args()
	for _, op := range slices.Collect(b.Ops()) {
		s.p.poller.Poll()
		n := s.p.nodes[op]
		if n == nil {
			continue
		}
		s.Point = mlir.Before(op)
		s.watch(unwatched)
		unwatched = op.Results()
		s.node, s.Point, s.Loc = n, mlir.After(op), op.Loc()
		before, after := op.Prev(), op.Next()
		switch {
		case op.Has(mlir.Terminator):
			if op.Parent() != s.f.op {
				s.sendShadows(op)
			}
		case hasPlainRegions(op):
			s.forwardRegions(n)
		case s.p.isActive(n):
			s.forwardOp(n)
		case s.p.sealed[n]:
			s.seal(n)
		}
		s.forwardThreads(n)
		if s.p.Mode != Forward {
			s.keepOrUndo(n)
			s.noteMade(n, before, after)
		}
	}
}

func (s *Sweep) forwardOp(n *node) {
	if n.callee != nil {
		s.call(n)
		return
	}
	op := n.op
	s.guardText(n)
	for range s.Lanes() {
		switch rule := n.rule.(type) {
		case Scalar:
			s.scalar(op, rule)
		case Linear:
			s.linear(op, rule)
		case nil:
			if n.sight == Guessed {
				s.stopBefore(op, "this call goes to a function that is not in the module, and may use active memory")
			} else {
				s.addressArithmetic(op)
			}
		case Custom:
			s.custom(op, rule)
		case Copy:
			s.custom(op, rule.Custom)
		case Load:
			s.load(n, rule)
		case Store:
			s.store(n, rule)
		case Allocate:
			s.allocate(op, rule)
		case Free:
			s.free(op, rule)
		case Global:
			s.global(op, rule)
		}
	}
}

func (s *Sweep) scalar(op *mlir.Op, rule Scalar) {
	y := op.Result(0)
	if s.p.Mode != Forward {
		s.later(func() {
			d := s.take(y)
			for i, partial := range rule {
				if d != nil && partial != nil && s.p.hasAdjoint(op.Operand(i)) {
					s.Accumulate(op.Operand(i), s.conjugate(s.scaled(op, partial, s.conjugate(d))))
				}
			}
		})
		return
	}
	var sum *mlir.Value
	for i, partial := range rule {
		if partial != nil && s.p.hasShadow(op.Operand(i)) {
			sum = s.sumOrFirst(sum, s.scaled(op, partial, s.Shadow(op.Operand(i))))
		}
	}
	s.SetShadow(y, sum)
}

// conjugate makes the transpose of a complex factor out of the factor.
func (s *Sweep) conjugate(v *mlir.Value) *mlir.Value {
	if _, ok := mlir.ElemType(v.Type()).(*mlir.ComplexType); ok {
		return s.compute(opcode.Operation{Code: Conjugate}, v.Type(), v)
	}
	return v
}

func (s *Sweep) sumOrFirst(sum, term *mlir.Value) *mlir.Value {
	if sum == nil {
		return term
	}
	return s.Sum(sum, term)
}

func (s *Sweep) linear(op *mlir.Op, rule Linear) {
	if s.p.hasAdjoint(op.Result(0)) {
		s.later(func() {
			if d := s.take(op.Result(0)); d != nil {
				rule.Transpose(s, op, s.Num(d).Convert(opcode.Bitcast, op.Result(0).Type()).Value)
			}
		})
	}
	switch {
	case !slices.ContainsFunc(op.Results(), s.p.hasShadow):
	case rule.Apply != nil:
		s.SetShadow(op.Result(0), rule.Apply(s, op))
	default:
		operands := slices.Clone(op.Operands())
		for _, i := range rule.data(op) {
			switch v, y := operands[i], op.Result(0); {
			case isIntegral(v.Type()) && opcode.Of(op).Code == opcode.IntToPtr:
				operands[i] = s.address(v)
			case isIntegral(v.Type()) && !s.Active(v) && (s.p.of(y).active() || s.p.of(y).carries != nil && isIntegral(y.Type())):
				operands[i] = s.Zero(v.Type())
			default:
				operands[i] = s.Num(s.Shadow(v)).Convert(opcode.Bitcast, v.Type()).Value
			}
		}
		twin := s.Clone(op, nil)
		twin.SetOperands(operands...)
		for i, v := range op.Results() {
			s.SetShadow(v, twin.Result(i))
		}
	}
}

func (s *Sweep) custom(op *mlir.Op, rule Custom) {
	if s.p.Mode == Forward {
		rule.Forward(s, op)
	} else if backward := rule.Reverse(s, op); backward != nil {
		s.later(backward)
	}
}
