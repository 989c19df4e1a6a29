// Package deriv has the derivatives of the scf dialect: its loops and choices run backwards as loops and choices.
package deriv

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the rules.
var Plugin mlir.Plugin = mlir.Plugins{enzyme.Dialect, memref.Dialect, &mlir.Extension{Dialect: scf.Dialect, Attach: attach}}

func attach(r *mlir.Registry) {
	autodiff.DefineFunc(r, func(_ *autodiff.Module, op *mlir.Op) autodiff.Rule {
		if mlir.BoolValue(op.Attr(enzyme.EnableCheckpointing)) {
			return autodiff.Control{Reverse: reverseWithCheckpoints, Opaque: true}
		}
		return autodiff.Control{Reverse: reverseFor}
	}, scf.ForDef)
	autodiff.Define(r, autodiff.Control{Reverse: reverseWhile}, scf.WhileDef)
	autodiff.Define(r, autodiff.Control{Reverse: reverseChoice}, scf.IfDef, scf.IndexSwitchDef)
	autodiff.DefineExpansion(r, inlineRegion)
	autodiff.DefineExpansion(r, serializeParallel)
	autodiff.DefineExpansion(r, serializeForall)
}

// yielded returns the operands of a region's terminator.
func yielded(r *mlir.Region) []*mlir.Value { return r.Entry().Last().Operands() }

// tripCount builds the number of a loop's iterations.
func tripCount(b *mlir.Builder, loop *scf.ForOp) *mlir.Value {
	less := arith.IntSLT
	if loop.UnsignedCmp() {
		less = arith.IntULT
	}
	lower, upper := loop.LowerBound(), loop.UpperBound()
	count := arith.CeilDivUI(b, arith.SubI(b, upper, lower), loop.Step())
	return arith.Select(b, arith.CmpI(b, lower, upper, less), count, arith.ConstantInt(b, lower.Type(), 0))
}

// counterAt builds the value of a loop's counter in iteration i.
func counterAt(b *mlir.Builder, lower, step, i *mlir.Value) *mlir.Value {
	return arith.AddI(b, lower, arith.MulI(b, i, step))
}

func reverseFor(s *autodiff.Sweep, op *mlir.Op) func() {
	loop := (*scf.ForOp)(op)
	s.Relay(loop.Carried(), loop.Outputs())
	return func() {
		t := loop.Step().Type()
		zero, one, count := arith.ConstantInt(s, t, 0), arith.ConstantInt(s, t, 1), tripCount(s.Builder, loop)
		s.Pass(loop.Outputs(), loop.Carried())
		scf.BuildFor(s.Builder, zero, count, one, nil, func(b *mlir.Builder, done *mlir.Value, _ []*mlir.Value) []*mlir.Value {
			defer s.MoveTo(b.Point)()
			s.Bind(loop.Counter(), counterAt(b, loop.LowerBound(), loop.Step(), arith.SubI(b, arith.SubI(b, count, one), done)))
			s.Pass(loop.Carried(), yielded(loop.Body()))
			s.Block(loop.Body().Entry())
			return nil
		}, mlir.With("unsignedCmp", mlir.UnitIf(t != mlir.Index)))
		s.Pass(loop.Carried(), loop.Inits())
	}
}

func reverseWhile(s *autodiff.Sweep, op *mlir.Op) func() {
	loop, target := (*scf.WhileOp)(op), s.Target()
	before, after, passed := loop.Before(), loop.After(), loop.Condition().Args()
	rounds := s.Cell(mlir.Index)
	target.Set(s.At(mlir.Before(op)), rounds, arith.ConstantIndex(s.At(mlir.Before(op)), 0))
	b := s.At(mlir.Before(after.Entry().Last()))
	target.Set(b, rounds, arith.AddI(b, target.Get(b, rounds, mlir.Index), arith.ConstantIndex(b, 1)))
	count := target.Get(s.Builder, rounds, mlir.Index)
	return func() {
		s.Pass(loop.Outputs(), passed)
		reversed := scf.While(s, []mlir.Type{mlir.Index}, []*mlir.Value{count})
		test, body := s.AddBlock(reversed.Before(), mlir.Index), s.AddBlock(reversed.After(), mlir.Index)
		// The body is built first, as it adds to adjoints that the test takes.
		back := s.MoveTo(mlir.AtEnd(body))
		s.Pass(before.Args(), yielded(after))
		s.Block(after.Entry())
		s.Pass(after.Args(), passed)
		scf.Yield(s, []*mlir.Value{arith.SubI(s, body.Arg(0), arith.ConstantIndex(s, 1))})
		s.Point = mlir.AtEnd(test)
		s.Block(before.Entry())
		scf.Condition(s, arith.CmpI(s, test.Arg(0), arith.ConstantIndex(s, 0), arith.IntNE), test.Args())
		back()
		s.Pass(before.Args(), loop.Inits())
	}
}

// reverseChoice makes the same choice again.
func reverseChoice(s *autodiff.Sweep, op *mlir.Op) func() {
	return func() {
		same := s.Build(op.Info(), &mlir.Parts{Operands: op.Operands(), Props: op.Props(), NumRegions: len(op.Regions())})
		for i, r := range op.Regions() {
			if !r.Empty() {
				s.Point = mlir.AtEnd(s.AddBlock(same.Region(i)))
				s.Pass(op.Results(), yielded(r))
				s.Block(r.Entry())
				scf.Yield(s, nil)
			}
		}
	}
}
