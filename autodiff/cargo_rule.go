package autodiff

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff/internal/bitflow"
	"github.com/gomlir/gomlir/mlir"
)

func (c *cargo) giveRule(step *carriage) {
	n := step.node
	switch {
	case step.exit != nil:
		c.giveExitRule(n, step.exit)
	case step.edges == nil:
		c.findMoved(n)
	case isExtremum(n.op) && step.edges[0].to.floats != nil:
		c.setRule(n, n.op.Operands(), Linear{Apply: applyExtremum, Transpose: transposeExtremum})
	}
}

// setRule makes the derivative of an op's result that of some values, which need not be its operands.
func (c *cargo) setRule(n *node, from []*mlir.Value, rule Linear) {
	rule.Operands = []int{}
	n.rule = rule
	for _, v := range from {
		n.flows = append(n.flows, flow{from: c.of(v), to: c.of(n.op.Result(0)), moves: Real})
	}
}

func choseFirst(s *Sweep, op *mlir.Op) Num {
	return s.Num(op.Result(0)).Compare(opcode.Equal, s.Num(op.Operand(0)))
}

func applyExtremum(s *Sweep, op *mlir.Op) *mlir.Value {
	return chooseShadow(s, choseFirst(s, op), op.Operand(0), op.Operand(1), op.Result(0))
}

func transposeExtremum(s *Sweep, op *mlir.Op, d *mlir.Value) {
	first := choseFirst(s, op)
	s.Accumulate(op.Operand(0), s.Num(d).If(first).Value)
	s.Accumulate(op.Operand(1), s.Num(d).Unless(first).Value)
}

// converts reports whether an op takes all the bits of a float for a number, as a quick logarithm does.
func (c *cargo) converts(op *mlir.Op) bool {
	if code := opcode.Of(op).Code; code != opcode.SIToFP && code != opcode.UIToFP {
		return false
	}
	h := c.holder(op.Operand(0))
	return h.sure && !slices.ContainsFunc(h.floats, func(f bitflow.Float) bool {
		_, lane := bitflow.Lanes(h.value.Type())
		return f.Swapped || f.Type != floatOfWidth(lane) || f.Type.Width() != lane || f.Offset%lane != 0
	})
}

// giveConversionRule counts the units in the last place. In a union the bits may be a true integer, which looks like no normal float.
func (c *cargo) giveConversionRule(n *node) {
	if !c.converts(n.op) {
		return
	}
	bits, y := n.op.Operand(0), n.op.Result(0)
	t := c.of(bits).carries
	perUnit := func(s *Sweep, d Num) Num {
		x := s.Num(bits).Convert(opcode.Bitcast, t)
		size := x.abs()
		steps := d.Div(c.binade(x)).Scale(math.Ldexp(1, x.format().Precision()-1))
		return steps.If(size.Compare(opcode.Less, x.infinity())).If(size.Compare(opcode.Greater|opcode.Equal, smallestNormal(x)))
	}
	c.setRule(n, []*mlir.Value{bits}, Linear{
		Apply: func(s *Sweep, _ *mlir.Op) *mlir.Value {
			return perUnit(s, s.Num(s.Shadow(bits))).resize(y.Type()).Value
		},
		Transpose: func(s *Sweep, _ *mlir.Op, d *mlir.Value) { s.Accumulate(bits, perUnit(s, s.Num(d).resize(t)).Value) },
	})
}

// resize converts between float types.
func (x Num) resize(t mlir.Type) Num {
	from, to := mlir.BitWidth(mlir.ElemType(x.Value.Type())), mlir.BitWidth(mlir.ElemType(t))
	switch {
	case from < to:
		return x.Convert(opcode.FPExt, t)
	case from == to && x.Value.Type() != t:
		return x.resize(x.Sweep.Context().WithElem(t, mlir.F64)).resize(t)
	}
	return x.Convert(opcode.FPTrunc, t)
}

func smallestNormal(x Num) Num { return x.Const(math.Ldexp(1, x.format().MinExponent())) }

func (c *cargo) bitsOf(x Num) Num { return x.Convert(opcode.Bitcast, c.asIntegers(x.Value.Type())) }

func (c *cargo) fractionMask(x Num) Num {
	return c.bitsOf(x).Const(math.Ldexp(1, x.format().Precision()-1) - 1)
}

// binade returns the power of two, with the sign of x, that its units in the last place are a fixed part of. It is finite and not zero.
func (c *cargo) binade(x Num) Num {
	power := c.bitsOf(x).Apply(opcode.And, c.bitsOf(x.infinity())).Convert(opcode.Bitcast, x.Value.Type())
	power = power.isZero().Select(smallestNormal(x), power)
	power = power.Compare(opcode.Equal, x.infinity()).Select(x.Const(math.Ldexp(1, x.format().MaxExponent())), power)
	return power.Apply(opcode.CopySign, x)
}

// An exitRule differentiates an expression.
type exitRule struct {
	*cargo
	exit  *mlir.Value
	links []bitflow.Link
	// wide says that each link stands for all the lanes of its root, which it treats alike.
	wide bool
	// trials has those of the masked links, while one derivative is built.
	trials map[bitflow.Link]trial
}

func (c *cargo) giveExitRule(n *node, exit *holder) {
	r := exitRule{cargo: c, exit: exit.value, links: c.linksOf(exit, nil)}
	var roots []*mlir.Value
	for _, link := range r.links {
		if !slices.Contains(roots, link.Root) {
			roots = append(roots, link.Root)
		}
	}
	if roots == nil || c.isAddress(exit) {
		return
	}
	if first, ok := r.firstLanes(roots); ok {
		r.links, r.wide = first, true
	}
	c.setRule(n, roots, Linear{Apply: r.apply, Transpose: r.transpose})
}

// isAddress reports whether an expression computes an address, although floats may lie where its roots come from.
func (c *cargo) isAddress(exit *holder) bool {
	f := c.of(exit.value)
	read := slices.ContainsFunc(c.wantsOf(exit), func(w want) bool { return w.sure })
	return len(f.refs) > 0 && (f.uses&(fromPointer|toPointer) != 0 && !exit.sure || f.uses&toPointer != 0 && !read)
}

// firstLanes returns the link of each root's first lane, if every other lane has one just like it.
func (r exitRule) firstLanes(roots []*mlir.Value) (first []bitflow.Link, ok bool) {
	elem, width := r.links[0].To.Type, bitflow.Width(r.exit.Type())
	for _, root := range roots {
		i := slices.IndexFunc(r.links, func(l bitflow.Link) bool { return l.Root == root && l.To.Offset == 0 })
		if i < 0 || bitflow.Width(root.Type()) != width || r.links[i].From.Type != elem || r.links[i].To.Type != elem {
			return nil, false
		}
		for link, at := r.links[i], 0; at < width; at += elem.Width() {
			link.From.Offset, link.To.Offset = at, at
			if !slices.Contains(r.links, link) {
				return nil, false
			}
		}
		first = append(first, r.links[i])
	}
	return first, len(r.links)*elem.Width() == len(roots)*width
}

// inLanes reports whether a float is better reached as a lane of a value of type t than by shifting.
func inLanes(t mlir.Type, f bitflow.Float) bool {
	return mlir.AnyVector.Accepts(t) && f.Offset%f.Type.Width() == 0 && bitflow.Width(t)%f.Type.Width() == 0
}

// get returns a float in v.
func (r exitRule) get(v Num, f bitflow.Float) Num {
	s, t := v.Sweep, v.Value.Type()
	switch {
	case r.wide || bitflow.Width(t) == f.Type.Width():
		return r.reshape(v, f)
	case inLanes(t, f):
		lanes := v.Convert(opcode.Bitcast, r.asLanesOf(t, f.Type))
		return lanes.compute(opcode.Operation{Code: opcode.ExtractLane}, f.Type, s.Num(s.count(f.Offset/f.Type.Width())))
	}
	all := v.Convert(opcode.Bitcast, r.ctx.IntType(bitflow.Width(t)))
	shifted := all.Apply(opcode.LShr, all.Const(float64(f.Offset)))
	return shifted.Convert(opcode.Trunc, r.ctx.IntType(f.Type.Width())).Convert(opcode.Bitcast, f.Type)
}

// reshape returns all of v as floats like f, in a shape that is the same for all values of that width.
func (r exitRule) reshape(v Num, f bitflow.Float) Num {
	if r.wide {
		return v.Convert(opcode.Bitcast, r.asLanesOf(r.exit.Type(), f.Type))
	}
	return v.Convert(opcode.Bitcast, f.Type)
}

// put returns a value of type t that has x for its float f, and is otherwise zero.
func (r exitRule) put(x Num, f bitflow.Float, t mlir.Type) Num {
	s := x.Sweep
	switch {
	case r.wide || bitflow.Width(t) == f.Type.Width():
	case inLanes(t, f):
		zero := s.Num(s.Zero(r.asLanesOf(t, f.Type)))
		x = zero.compute(opcode.Operation{Code: opcode.InsertLane}, zero.Value.Type(), x, s.Num(s.count(f.Offset/f.Type.Width())))
	default:
		x = r.bitsOf(x).Convert(opcode.ZExt, r.ctx.IntType(bitflow.Width(t)))
		x = x.Apply(opcode.Shl, x.Const(float64(f.Offset)))
	}
	return x.Convert(opcode.Bitcast, t)
}

func (r exitRule) apply(s *Sweep, _ *mlir.Op) *mlir.Value {
	var sum *mlir.Value
	r.trials = map[bitflow.Link]trial{}
	for _, link := range r.links {
		if s.p.of(link.Root).active() {
			term := r.scaled(link, r.get(s.Num(s.Shadow(link.Root)), link.From), link.To.Type)
			sum = s.sumOrFirst(sum, r.put(term, link.To, s.shadowType(r.exit)).Value)
		}
	}
	return s.orZero(sum, s.shadowType(r.exit))
}

func (r exitRule) transpose(s *Sweep, _ *mlir.Op, d *mlir.Value) {
	r.trials = map[bitflow.Link]trial{}
	for _, link := range r.links {
		if s.p.hasAdjoint(link.Root) {
			term := r.scaled(link, r.get(s.Num(d), link.To), link.From.Type)
			s.Accumulate(link.Root, r.put(term, link.From, s.shadowType(link.Root)).Value)
		}
	}
}

// scaled returns d times the derivative of a link, as floats of a type.
func (r exitRule) scaled(link bitflow.Link, d Num, elem mlir.Type) Num {
	s := d.Sweep
	switch {
	case link.Change == bitflow.Unchanged && link.Slope < 0:
		return d.Neg()
	case link.Change == bitflow.Unchanged:
		return d
	}
	x, y := r.get(s.Num(link.Root), link.From), r.get(s.Num(r.exit), link.To)
	switch link.Change {
	case bitflow.Resigned:
		return d.Mul(x.sign().Mul(y.sign()))
	case bitflow.Masked:
		return r.masked(link, d, x, y)
	}
	wider := x.Value.Type()
	if link.To.Type.Width() > link.From.Type.Width() {
		wider = y.Value.Type()
	}
	ratio := r.binade(y).resize(wider).Div(r.binade(x).resize(wider))
	if factor := math.Ldexp(link.Slope, link.From.Fraction()-link.To.Fraction()); factor != 1 {
		ratio = ratio.Scale(factor)
	}
	return d.resize(wider).Mul(ratio).Unless(d.isZero()).resize(r.ctx.WithElem(wider, elem))
}
