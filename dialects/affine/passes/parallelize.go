package passes

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/dependence"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

var (
	maxNested          = count("max-nested", math.MaxInt32, 0, "the most parallel loops that may be nested")
	parallelReductions = pass.Bool("parallel-reductions", false, "also convert loops that carry reductions whose order does not matter")
)

// Parallelize is the pass that turns each affine.for whose rounds are independent into affine.parallel.
var Parallelize = &pass.Pass{
	Name:    "affine-parallelize",
	Doc:     "turns affine loops whose rounds are independent into affine.parallel.",
	Options: pass.Options{maxNested, parallelReductions},
	Run: func(run *pass.Run) error {
		r := run.Rewriter()
		var info dependence.Info
		for _, loop := range loopsIn(run.Op) {
			if loop.Step() <= 0 || parallelDepth(loop) >= maxNested.Get(run) || len(loop.Results()) > 0 && !parallelReductions.Get(run) {
				continue
			}
			r.Attempt("affine-parallelize", loop.Op(), func() { parallelize(r, &info, loop) })
		}
		return nil
	},
}

func parallelDepth(loop *affine.ForOp) (depth int) {
	for op := loop.Op().Parent(); op != nil && !op.Has(mlir.AffineScope); op = op.Parent() {
		if op.Def() == affine.ParallelDef {
			depth++
		}
	}
	return depth
}

func parallelize(r *rewrite.Rewriter, info *dependence.Info, loop *affine.ForOp) {
	var kinds []arith.RMWKind
	var combiners []*mlir.Op
	for i := range loop.Results() {
		combiner, kind, ok := reductionOf(loop, i)
		if !ok {
			r.Decline("it carries a value whose order of combining matters")
			return
		}
		kinds, combiners = append(kinds, kind), append(combiners, combiner)
	}
	if touches := dependence.Touches(loop); dependence.Opaque(touches) || info.Set(touches).Carries(loop.Counter()) {
		r.Decline("its rounds may depend on each other")
		return
	}
	var defs []*mlir.OpDef
	for i, combiner := range combiners {
		defs = append(defs, combiner.Def())
		r.Replace(combiner, combiner.Operand(1-loop.Carried()[i].OnlyUse().Index()))
	}
	r.StandAt(loop)
	whole := affine.Range{Lower: loop.Lower(), Upper: loop.Upper(), Step: loop.Step()}
	results := slices.Clone(parallelFrom(r, bodyOf(loop), []affine.Range{whole}, kinds, mlir.TypesOf(loop.Results())).Results())
	for i, init := range loop.Inits() {
		// Flags such as nsw held only for the old order.
		results[i] = r.Create(defs[i], mlir.Parts{Operands: []*mlir.Value{init, results[i]}, Results: []mlir.Type{init.Type()}}).Result(0)
	}
	r.Replace(loop, results...)
}

// parallelFrom builds an affine.parallel that takes over the ops of body, whose first arguments are the counters.
func parallelFrom(r *rewrite.Rewriter, body *mlir.Block, ranges []affine.Range, kinds []arith.RMWKind,
	results []mlir.Type,
) *affine.ParallelOp {
	loop := affine.BuildParallel(r.Builder, ranges, kinds, results, func(*mlir.Builder, []*mlir.Value) []*mlir.Value {
		return body.Last().Operands()
	})
	loop.Op().SetAttrs(body.Parent().Attrs())
	moveBody(r, body, mlir.Before(loop.Body().Entry().Last()))
	r.ReplaceUsesOfEach(body.Args()[:len(ranges)], loop.Body().Args())
	return loop
}

var reductions = map[*mlir.OpDef]arith.RMWKind{
	arith.AddIDef: arith.RMWAddI, arith.MulIDef: arith.RMWMulI, arith.AndIDef: arith.RMWAndI, arith.OrIDef: arith.RMWOrI,
	arith.AddFDef: arith.RMWAddF, arith.MulFDef: arith.RMWMulF, arith.MaximumFDef: arith.RMWMaximumF, arith.MinimumFDef: arith.RMWMinimumF,
}

// neededFlags has the flags without which the order of a reduction matters. A parallel sum starts at +0, not at -0.
var neededFlags = map[arith.RMWKind]opcode.Flags{
	arith.RMWAddF: opcode.Reassociate | opcode.NoSignedZeros, arith.RMWMulF: opcode.Reassociate,
}

// reductionOf returns the op that makes the next of the loop's carried values number i, if nothing else sees that value.
func reductionOf(loop *affine.ForOp, i int) (combiner *mlir.Op, kind arith.RMWKind, ok bool) {
	next, use := bodyOf(loop).Last().Operand(i), loop.Carried()[i].OnlyUse()
	if use == nil || use.User() != next.Op() || next.OnlyUse() == nil || !mlir.IsSignless(next.Type()) && !mlir.AnyFloat.Accepts(next.Type()) {
		return nil, kind, false
	}
	kind, ok = reductions[next.Op().Def()]
	return next.Op(), kind, ok && opcode.Of(next).Flags&neededFlags[kind] == neededFlags[kind]
}
