package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// An Approximator is a [Target] with quicker forms of some functions of the maths library, which round differently.
// A derivative uses them only for values that its caller never sees, and on which no decision depends.
type Approximator interface {
	// Approximate builds a function of x to within a few units in the last place, or returns nil.
	Approximate(b *mlir.Builder, code opcode.Code, x *mlir.Value) *mlir.Value
}

var (
	// gentle has the operations that do not blow up the error of an operand, and continuous the others that make no jumps.
	gentle     = []opcode.Code{opcode.FAdd, opcode.FSub, opcode.FMul, opcode.FNeg, opcode.FMA, opcode.FMulAdd, opcode.Exp, opcode.Tanh}
	continuous = []opcode.Code{opcode.FDiv, opcode.Sqrt, opcode.Log, opcode.Sin, opcode.Cos, opcode.Select, opcode.FPExt, opcode.FPTrunc}
)

// approximate builds the quicker form of op for the operand x, or returns nil.
func (p *plan) approximate(op *mlir.Op, x *mlir.Value) *mlir.Value {
	target, ok := p.f.target.(Approximator)
	if !ok {
		return nil
	}
	return target.Approximate(p.Builder, p.codeOf(op), x)
}

func (p *plan) mayApproximate(op *mlir.Op) bool {
	return len(op.Operands()) == 1 && slices.Contains(rebuiltCalls, p.codeOf(op)) && p.tolerant(op.Result(0))
}

// tolerant reports whether v may have another rounding: no comparison, division or the like depends on it.
// What passes through memory or a branch does not count, as the reverse sweep has that as the forward sweep left it.
func (p *plan) tolerant(v *mlir.Value) bool {
	if answer, known := p.tolerance[v]; known {
		return answer
	}
	answer := true
	for user := range v.Users() {
		p.p.poller.Poll()
		if n := p.p.nodes[user]; n != nil && answer && !user.Has(mlir.Terminator) {
			_, stores := n.rule.(Store)
			answer = stores || slices.Contains(gentle, p.codeOf(user)) && p.tolerant(user.Result(0))
		}
	}
	p.tolerance[v] = answer
	return answer
}

// hidesValues reports whether the floats that the program computes reach nothing but the derivatives, and decide nothing.
func (p *program) hidesValues() bool {
	if p.Mode != Reverse || len(p.root().sweep.result.Operands()) > 0 {
		return false
	}
	for _, f := range p.functions {
		for _, n := range f.nodes {
			if !n.op.Erased() && p.revealsValues(n) {
				return false
			}
		}
	}
	return true
}

func (p *program) revealsValues(n *node) bool {
	switch n.rule.(type) {
	case Allocate, Free:
		return false
	case Load, Store, Copy:
		f := p.footprintOf(n)
		return f.opaque || slices.ContainsFunc(f.writes, func(o *object) bool { return !o.isPrivate() })
	}
	if n.callee != nil {
		return p.involvesThreads(n)
	}
	if p.footprintOf(n).opaque {
		return true
	}
	takesFloats := slices.ContainsFunc(n.op.Operands(), func(v *mlir.Value) bool { return KindOf(v.Type())&Real != 0 })
	code := p.codeOf(n.in, n.op)
	return takesFloats && !isControl(n.op) && !slices.Contains(gentle, code) && !slices.Contains(continuous, code)
}

// approximateForward uses the quicker forms in the forward sweep too, which only [program.hidesValues] allows.
func (p *plan) approximateForward() {
	ops := slices.DeleteFunc(p.forwardOps(), func(op *mlir.Op) bool { return !p.mayApproximate(op) })
	for _, op := range ops {
		p.Point, p.Loc = mlir.Before(op), op.Loc()
		if v := p.approximate(op, op.Operand(0)); v != nil {
			p.Replace(op, v)
		}
	}
}
