package dependence

import (
	"math"
	"slices"
	"sync"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// NonNegative reports whether no result of a can be below 0, wherever its operands are defined.
func NonNegative(a Applied) bool {
	return !anyResult(a, func(p *problem, result form) { p.less(result, nil) })
}

// Fits reports whether no result of a can be beyond the range of an index of 32 bits or more, wherever its operands are defined.
func Fits(a Applied) bool {
	exceeds := func(sign int64) func(*problem, form) {
		return func(p *problem, result form) {
			greatest := p.unknown()
			least := p.sum(-1, greatest, -1, form{1})
			p.atMost(form{math.MaxInt32}, greatest)
			for _, index := range p.indices {
				p.atMost(least, index)
				p.atMost(index, greatest)
			}
			if sign > 0 {
				p.less(greatest, result)
			} else {
				p.less(result, least)
			}
		}
	}
	return !anyResult(a, exceeds(1)) && !anyResult(a, exceeds(-1))
}

// anyResult reports whether a result of a may meet the constraints that constrain adds.
func anyResult(a Applied, constrain func(*problem, form)) bool {
	return slices.ContainsFunc(a.Map.Results, func(e affinemap.Expr) bool {
		p := newProblem(nil)
		defer p.release()
		constrain(p, p.expr(e, a, 0))
		return p.solvable()
	})
}

// A problem states what is known of the values in two runs, numbered 0 and 1, within one run of a block.
type problem struct {
	system
	within *mlir.Block
	forms  map[instance]form
	// indices has the forms of all values that are no constants.
	indices []form
	// steps counts the expressions that have been looked at.
	steps int
}

type instance struct {
	value *mlir.Value
	run   int
}

// Beyond these numbers of values and of parts of expressions, the others are unknowns.
const (
	mostValues = 64
	mostSteps  = 1024
)

// Problems are small and many, so they share their memory.
var spareProblems = sync.Pool{New: func() any { return &problem{forms: map[instance]form{}} }}

func newProblem(within *mlir.Block) *problem {
	p := spareProblems.Get().(*problem)
	p.within = within
	return p
}

// release ends the use of p and of its forms.
func (p *problem) release() {
	clear(p.forms)
	*p = problem{forms: p.forms, indices: p.indices[:0], system: p.emptied()}
	spareProblems.Put(p)
}

func (p *problem) value(v *mlir.Value, run int) form {
	if n, ok := mlir.ConstantOf(v).(*mlir.IntegerAttr); ok && v.Type() == mlir.Type(mlir.Index) {
		return p.constant(n.Int64())
	}
	key := instance{v, run}
	if !varies(v, p.within) {
		key.run = 0
	}
	if known, ok := p.forms[key]; ok {
		return known
	}
	x := p.unknown()
	p.forms[key], p.indices = x, append(p.indices, x)
	if len(p.forms) > mostValues {
		return x
	}
	if formula, ok := mlir.As[Formula](v); ok {
		p.equal(x, p.results(formula.Formula(), run)[0])
	} else if r, ok := rangeOf(v); ok {
		p.bound(x, r, run)
	}
	return x
}

func (p *problem) bound(counter form, r Range, run int) {
	starts := p.results(r.Lower, run)
	for _, start := range starts {
		p.atMost(start, counter)
	}
	for _, end := range p.results(r.Upper, run) {
		p.less(counter, end)
	}
	if len(starts) == 1 && r.Step > 1 {
		p.equal(counter, p.sum(1, starts[0], r.Step, p.unknown()))
	}
}

// rangeOf returns the range of a counter. A step that is unknown is 1, which leaves out no value.
func rangeOf(v *mlir.Value) (Range, bool) {
	if !v.IsArg() || v.Type() != mlir.Type(mlir.Index) {
		return Range{}, false
	}
	owner := v.Block().Parent()
	if loop, ok := mlir.As[Bounded](owner); ok {
		if ranges := loop.Bounds(); v.Index() < len(ranges) {
			return ranges[v.Index()], true
		}
	} else if loop, ok := mlir.As[loops.Counted](owner); ok {
		for _, c := range loop.Counters() {
			if c.Var == v && !c.Unsigned {
				r := Range{Lower: boundOf(c.Start), Upper: boundOf(c.End), Step: 1}
				if step, ok := mlir.ConstInt(c.Step); ok {
					r.Step = step.Int64()
				}
				return r, true
			}
		}
	}
	return Range{}, false
}

func boundOf(bound mlir.FoldResult) (a Applied) {
	switch bound := bound.(type) {
	case *mlir.Value:
		a = Applied{affinemap.Identity(1), []*mlir.Value{bound}}
	case *mlir.IntegerAttr:
		a.Map.Results = []affinemap.Expr{affinemap.Const(bound.Int64())}
	}
	return a
}

func (p *problem) results(a Applied, run int) []form {
	forms := make([]form, len(a.Map.Results))
	for i, e := range a.Map.Results {
		forms[i] = p.expr(e, a, run)
	}
	return forms
}

func (p *problem) expr(e affinemap.Expr, a Applied, run int) form {
	p.steps++
	if p.steps > mostSteps {
		return p.unknown()
	}
	if n, ok := e.AsConst(); ok {
		return p.constant(n)
	}
	if i, ok := e.AsDim(); ok {
		return p.value(a.Operands[i], run)
	}
	if i, ok := e.AsSymbol(); ok {
		return p.value(a.Operands[a.Map.Dims+i], run)
	}
	x, y := p.expr(e.LHS(), a, run), p.expr(e.RHS(), a, run)
	switch kind := e.Kind(); {
	case kind == affinemap.KindAdd:
		return p.sum(1, x, 1, y)
	case kind == affinemap.KindMul && y.isConstant():
		return p.sum(y.at(0), x, 0, nil)
	case kind == affinemap.KindMul && x.isConstant():
		return p.sum(x.at(0), y, 0, nil)
	case kind != affinemap.KindMul && y.isConstant() && y.at(0) > 0:
		return p.divide(kind, x, y.at(0))
	}
	return p.unknown()
}

func (p *problem) divide(kind affinemap.Kind, x form, divisor int64) form {
	if kind == affinemap.KindCeilDiv {
		x = p.sum(1, x, 1, form{divisor - 1})
	}
	quotient := p.unknown()
	remainder := p.sum(1, x, -divisor, quotient)
	p.atMost(nil, remainder)
	p.less(remainder, form{divisor})
	if kind == affinemap.KindMod {
		return remainder
	}
	return quotient
}
