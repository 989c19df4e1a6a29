// Package uniformity finds the values that may differ between the lanes of a GPU,
// which run the same instructions together.
//
// A value is divergent if it is a source of divergence, is computed from a divergent
// value, merges values where lanes that branched apart meet again, or is read after
// a loop that lanes leave in different iterations.
package uniformity

import (
	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
)

// A Variance says what decides whether a value differs between lanes. Attached to a
// dialect, it holds for the ops that are no [Source].
type Variance uint8

// The variances.
const (
	Divergent Variance = iota // it may differ, whatever its operands
	Inherited                 // it is uniform if its operands are
	Uniform                   // it never differs
)

// A Source is an op that knows the variance of its results, and of its regions' arguments.
type Source interface {
	Variance(v *mlir.Value) Variance
}

// Define makes the ops of some definitions a [Source] from outside their dialect.
func Define(r *mlir.Registry, variance func(*mlir.Value) Variance, defs ...*mlir.OpDef) {
	for _, def := range defs {
		mlir.Implement(r, def, func(*mlir.Op) Source { return sourceFunc(variance) })
	}
}

type sourceFunc func(*mlir.Value) Variance

func (f sourceFunc) Variance(v *mlir.Value) Variance { return f(v) }

// Declared returns the variance that v's op or that op's dialect gives it. If neither
// says, v is divergent.
func Declared(v *mlir.Value) Variance {
	op := v.Op()
	if v.IsArg() {
		if !v.Block().IsEntry() {
			return Inherited
		}
		op = v.Block().Parent()
	}
	if source, ok := mlir.As[Source](op); ok {
		return source.Variance(v)
	}
	if op == nil || op.Def() == nil || len(op.Regions()) > 0 && !mlir.Is[mlir.RegionBranch](op) || mlir.Is[mlir.Call](op) {
		return Divergent
	}
	variance, _ := mlir.Attached[Variance](op.Info().Dialect())
	return variance
}

// An Info knows the divergent values and branches in an op.
type Info struct {
	values   mlir.Table[*mlir.Value, bool]
	branches mlir.Table[*mlir.Op, bool]
}

// Divergent reports whether v may differ between the lanes that compute it together.
func (in *Info) Divergent(v *mlir.Value) bool { return in.values.Get(v) }

// Diverges reports whether lanes may go different ways at a terminator or an [mlir.RegionBranch].
func (in *Info) Diverges(op *mlir.Op) bool { return in.branches.Get(op) }

// Analyze looks at all that is nested in root, which must be isolated from above.
// Variance is that of a target, or [Declared].
func Analyze(root mlir.OpLike, variance func(*mlir.Value) Variance) *Info {
	p := &propagator{Info: new(Info), variance: variance, loops: loops.Find(root), left: map[*loops.Loop]bool{}}
	for op := range root.Op().Walk() {
		p.seed(op.Results())
		for _, r := range op.Regions() {
			p.seed(r.Args())
		}
	}
	for len(p.todo) > 0 {
		v := p.todo[len(p.todo)-1]
		p.todo = p.todo[:len(p.todo)-1]
		for use := range v.Uses() {
			p.divergentUse(use)
		}
	}
	return p.Info
}

type propagator struct {
	*Info
	variance  func(*mlir.Value) Variance
	todo      []*mlir.Value
	dominance dominance.Info
	loops     *loops.Forest
	// left has the loops that lanes leave at different times.
	left map[*loops.Loop]bool
}

func (p *propagator) seed(values []*mlir.Value) {
	for _, v := range values {
		if p.variance(v) == Divergent {
			p.mark(v)
		}
	}
}

func (p *propagator) mark(values ...*mlir.Value) {
	for _, v := range values {
		if !p.Divergent(v) && p.variance(v) != Uniform {
			p.values.Set(v, true)
			p.todo = append(p.todo, v)
		}
	}
}

func (p *propagator) divergentUse(use *mlir.Use) {
	op := use.User()
	if targets := dataflow.Targets(use); len(targets) > 0 {
		p.mark(targets...)
		return
	}
	p.mark(op.Results()...)
	switch {
	case len(op.Successors()) > 0:
		if !p.Diverges(op) {
			p.branches.Set(op, true)
			p.split(op.Block())
		}
	case len(op.Regions()) > 0:
		p.branches.Set(op, true)
		p.markUnpassed(op, use.Value())
		if op.Has(mlir.Terminator) {
			p.mark(op.Parent().Results()...)
		}
	case op.MightHave(mlir.Terminator) && !mlir.Is[mlir.Function](op.Parent()):
		p.branches.Set(op, !op.Has(mlir.ReturnLike))
		p.mark(op.Parent().Results()...)
	}
}

// markUnpassed marks the arguments that an op makes up from a divergent operand. A
// counter does not depend on where it ends.
func (p *propagator) markUnpassed(op *mlir.Op, operand *mlir.Value) {
	independent := map[*mlir.Value]bool{}
	if loop, ok := mlir.As[loops.Counted](op); ok {
		for _, c := range loop.Counters() {
			independent[c.Var] = c.Start != nil && c.Step != nil && c.Start != mlir.FoldResult(operand) && c.Step != mlir.FoldResult(operand)
		}
	}
	for _, r := range op.Regions() {
		for _, arg := range r.Args() {
			if _, passed := dataflow.Sources(arg); !passed && !independent[arg] {
				p.mark(arg)
			}
		}
	}
}
