// Package stablehlotolinalg says what the ops of stablehlo compute, once, as ops of linalg, tensor, scf, arith, math and complex.
//
// [Pass] writes that out. With [Plugin], the interpreter, differentiation and lower-to-llvm use the same rules by themselves.
package stablehlotolinalg

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// Pass is stablehlo-legalize-to-linalg.
var Pass = &pass.Pass{
	Name: "stablehlo-legalize-to-linalg",
	Doc:  "turns the ops of stablehlo into those of linalg, tensor and scf, and fails for one that has no meaning there.",
	On:   mlir.ModuleDef.Name,
	Run:  legalize,
}

// Plugin adds the dialects that [Pass] builds ops of, and lets stablehlo be run, differentiated and lowered to LLVM.
// The context also needs what those dialects have for each of these jobs.
var Plugin mlir.Plugin = mlir.Plugins{
	funcs.Dialect, math.Dialect, complex.Dialect, memref.Dialect, tensor.Dialect, scf.Dialect, linalg.Dialect,
	&mlir.Extension{Dialect: stablehlo.Dialect, Attach: attach}, &mlir.Extension{Dialect: chlo.Dialect, Attach: attach},
	pass.Prepare(stablehlo.Dialect, pass.Preparation{
		Pass:   Pass,
		If:     isOurs,
		Before: map[*mlir.Dialect]string{bufferization.Dialect: "it makes ops on tensors", complex.Dialect: "it makes complex arithmetic"},
	}),
}

func attach(r *mlir.Registry) {
	for entry := range r.Dialect().Defs.AllOps() {
		autodiff.DefineExpansion(r, expand, entry.Def)
		switch entry.Def {
		case stablehlo.ConstantDef, stablehlo.ReturnDef: // Their traits say all.
		case stablehlo.TupleDef, stablehlo.AfterAllDef, stablehlo.CreateTokenDef:
			interp.Define(r, tuple, entry.Def)
		case stablehlo.GetTupleElementDef:
			interp.Define(r, tupleElement)
		default:
			interp.Define(r, byLowering, entry.Def)
		}
	}
}

func legalize(run *pass.Run) error {
	if err := check(run.Op); err != nil {
		return err
	}
	r := run.Rewriter()
	flatten(r, run.Op, passesValuesOn)
	if err := removePlumbing(r, run.Op); err != nil {
		return err
	}
	l, counters := newLowering(r.Builder), map[*mlir.Op]string{}
	l.draws = func(rng *mlir.Op) *mlir.Value {
		table := mlir.NearestSymbolTable(rng)
		if counters[table] == "" {
			counters[table] = addCounter(l.Builder, table)
		}
		return countDraws(l.Builder, counters[table])
	}
	// An op that is kept is copied with its regions, and is left to the next round.
	for ops := outermost(run.Op); len(ops) > 0; ops = outermost(run.Op) {
		for _, op := range ops {
			run.Poll()
			if !l.replace(r, op) {
				return op.Errorf("cannot be lowered, as it ends a region of '%s'", op.Parent().Name())
			}
		}
	}
	for _, op := range slices.Backward(l.spare) {
		if op.Unused() {
			r.Erase(op)
		}
	}
	return nil
}

// outermost returns the ops of stablehlo within root that are in no other.
func outermost(root *mlir.Op) (ops []*mlir.Op) {
	for _, region := range root.Regions() {
		for op := range region.Ops() {
			if isOurs(op) {
				ops = append(ops, op)
			} else {
				ops = append(ops, outermost(op)...)
			}
		}
	}
	return ops
}

// replace puts what an op means in its place, and reports whether it could.
func (l *lowering) replace(r *rewrite.Rewriter, op *mlir.Op) bool {
	r.StandAt(op)
	switch {
	case op.Def() == stablehlo.ReturnDef && op.Parent().Def() == funcs.FuncDef:
		funcs.Return(r, op.Operands())
		r.Erase(op)
	case rules()[op.Def()] != nil:
		r.Replace(op, l.lower(op)...)
		clear(l.lowered)
	default:
		return false
	}
	return true
}

// expand leaves an op that it cannot lower, which is then an error only if it is active. Those within another go with that.
func expand(r *rewrite.Rewriter, op *mlir.Op) error {
	switch {
	case op.Def() == stablehlo.GetTupleElementDef:
		r.Fold(op)
	case op.Def() == stablehlo.RngDef: // Its state is a global, for which a derivative's private copy of a function has no place.
	case isControlFlow(op) && (hasPacked(op.Operands()) || hasPacked(op.Results())):
		flattenWithin(r, op)
	case !isOurs(op.Parent()) && (op.Def() == stablehlo.ReturnDef || obstacle(op) == ""):
		newLowering(r.Builder).replace(r, op)
	}
	return nil
}
