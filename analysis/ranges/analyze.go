package ranges

import (
	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// The limits that keep the time linear: how often a fact may change, how many conditions on one value count
// at a use, and how many values are searched for a bound on what comes round a loop.
const (
	maxChanges    = 32
	maxGuards     = 8
	ceilingValues = 24
)

// A branch passes all its operands again when one changes. One with more than wideBranch gets only so many rounds.
const (
	wideBranch = 64
	wideRounds = 16
)

// Facts holds what is known of the values in an op, as they were. Many goroutines may read it.
type Facts struct {
	solved *dataflow.Facts[Fact]
	guards guardIndex
}

// Analyze finds a fact for each value in root, through loops, branches and the calls of private functions.
func Analyze(root mlir.OpLike) *Facts {
	a := &analysis{}
	a.guards = indexGuards(root.Op(), &a.dominance)
	solved := dataflow.Analysis[Fact]{
		Unknown:    func(v *mlir.Value) Fact { return Any(a.Width(v)) },
		Join:       Fact.Join,
		Transfer:   a.transfer,
		Constant:   truth,
		Pass:       a.pass,
		Enter:      a.enter,
		MaxChanges: maxChanges,
	}.Solve(root)
	return &Facts{solved, a.guards}
}

// Of returns the fact that holds of v wherever it is used. Nothing is known of a value that is new, or in code that never runs.
func (f *Facts) Of(v *mlir.Value) Fact {
	if fact, ok := f.solved.Of(v); ok {
		return fact
	}
	return ofConstant(mlir.ConstantOf(v), widthOf(v.Type(), func() int { return opcode.Width(v) }))
}

// At returns the fact about an operand of an op, given the conditions of the branches that lead there.
func (f *Facts) At(v *mlir.Value, op mlir.OpLike) Fact { return f.guards.in(v, op.Op().Block(), f.Of) }

func truth(f Fact) mlir.Attribute {
	if f.width != 1 || !f.isConstant() {
		return nil
	}
	return mlir.BoolAttr(f.ones != 0)
}

type analysis struct {
	step        *dataflow.Step[Fact]
	guards      guardIndex
	dominance   dominance.Info
	indexWidths mlir.Table[*mlir.Op, int32]
	// passed counts the values that each wide branch has passed.
	passed mlir.Table[*mlir.Op, int]
}

func (a *analysis) Width(v *mlir.Value) int {
	return widthOf(v.Type(), func() int {
		// Only an attribute states a data layout, so an op without any has that of its parent.
		scope := v.Block().Parent()
		for scope != nil && scope.Parent() != nil && scope.Attrs().Len() == 0 {
			scope = scope.Parent()
		}
		if scope == nil {
			return opcode.Width(v)
		}
		width := a.indexWidths.At(scope)
		if *width == 0 {
			*width = int32(opcode.Width(v))
		}
		return int(*width)
	})
}

func (a *analysis) Of(v *mlir.Value) Fact { return a.in(v, a.step.Op.Block()) }

func (a *analysis) in(v *mlir.Value, b *mlir.Block) Fact { return a.guards.in(v, b, a.anywhere) }

func (a *analysis) anywhere(v *mlir.Value) Fact {
	if f, ok := a.step.Of(v); ok {
		return f
	}
	return Any(a.Width(v))
}

func (a *analysis) transfer(s *dataflow.Step[Fact]) {
	for i, v := range s.Op.Results() {
		s.Set(i, a.enter(s, v))
	}
}

func (a *analysis) enter(s *dataflow.Step[Fact], v *mlir.Value) Fact {
	a.step = s
	return Infer(v, a)
}

func (a *analysis) pass(s *dataflow.Step[Fact], v, to *mlir.Value) Fact {
	a.step = s
	width := a.Width(to)
	if !Any(width).tracked() || a.isSpent(s.Op) {
		return Any(width)
	}
	f := passing(s.Op, to).narrow(v, a.Of(v), a.in).as(width)
	old, reached := s.SoFar(to)
	if !reached || old.Join(f) == old || !a.goesBack(s.Op, to) {
		return f
	}
	// What holds of v whatever came round before, such as the loop's own limit, need not be given up.
	ceiling := search{budget: ceilingValues}
	return old.Widen(f).Meet(ceiling.passed(s.Op, v, to))
}

func (a *analysis) isSpent(branch *mlir.Op) bool {
	n := len(branch.Operands())
	if n <= wideBranch {
		return false
	}
	passed := a.passed.At(branch)
	*passed++
	return *passed > wideRounds*n
}

// goesBack reports whether passing a value from an op to an argument closes a loop.
func (a *analysis) goesBack(from *mlir.Op, to *mlir.Value) bool {
	switch {
	case !to.IsArg():
		return false
	case to.Block().IsEntry():
		return from.Parent() == to.Block().Parent() && to.Region().Index() <= from.ParentRegion().Index()
	}
	return a.dominance.BlockDominates(to.Block(), from.Block())
}
