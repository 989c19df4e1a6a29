// Package optimize turns structured ops into loops on vectors, in the shape that the cost model finds cheapest.
//
// Only independent steps run side by side, and each element of a result is computed by the same ops in the same order
// as before. So the results have the same bits.
package optimize

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/cost/targets"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/lower/bufferize"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// Plugin has lower-to-llvm run [Pass] if it is asked to optimize.
var Plugin mlir.Plugin = mlir.Plugins{
	linalg.Dialect, scf.Dialect, vector.Dialect,
	pass.Prepare(bufferization.Dialect, pass.Preparation{
		Pass: Pass, Optimizes: true,
		If:     func(op *mlir.Op) bool { return mlir.Is[linalg.Structured](op) || hasTensors(op) },
		Before: map[*mlir.Dialect]string{bufferization.Dialect: "it fuses ops on tensors"},
	}),
}

// Pass is linalg-optimize.
var Pass = &pass.Pass{
	Name: "linalg-optimize",
	Doc:  "fuses structured ops, bufferizes as lower-to-llvm does, and turns them into tiled loops on vectors, by the costs of --target.",
	On:   mlir.ModuleDef.Name,
	Run:  run,
}

func run(r *pass.Run) error {
	m := cost.Model{Target: new(targets.X86V3())}
	if r.Cost() != nil {
		m.Target = r.Cost().Target
	}
	if usesTensors(r.Op) {
		if err := fuseAndBufferize(r, m); err != nil {
			return err
		}
	}
	rewriter := r.Rewriter()
	for _, op := range slices.Collect(mlir.All[linalg.Structured](r.Op)) {
		if !linalg.OnMemRefs(op) {
			continue
		}
		rewriter.Attempt("linalg-kernel", op.Op(), func() {
			guard, err := passes.GuardOf(op)
			if p, ok := cheapestPlan(m, op); ok && err == nil {
				guard.Build(rewriter)
				p.apply(rewriter, op)
			} else if op.Op().Attr(passes.ApartAttr) != nil {
				rewriter.SetAttr(op, passes.ApartAttr, nil)
			}
		})
	}
	return nil
}

// hasTensors reports whether op works on tensors. Bufferizing turns many such ops into structured ones.
func hasTensors(op *mlir.Op) bool { return tollvm.HasType(mlir.AnyRankedTensor.Accepts)(op) }

func usesTensors(module *mlir.Op) bool {
	for op := range module.Walk() {
		if hasTensors(op) {
			return true
		}
	}
	return false
}

var generalize = rewrite.On("linalg-generalize", func(r *rewrite.Rewriter, op linalg.Structured) {
	if op.Op().Def() != linalg.FillDef && linalg.OnTensors(op) {
		passes.ToGeneric(r, op)
	}
})

func fuseAndBufferize(r *pass.Run, m cost.Model) error {
	pays := func(consumer linalg.Structured, i int, producer linalg.Structured) bool {
		return fusionPays(m, consumer, i, producer)
	}
	patterns := append(passes.Fusion(r.Op.Context(), pays), generalize, passes.ElementwiseToGeneric, passes.ExpandSoftmax)
	if _, err := r.Rewrite(rewrite.Driver{Patterns: patterns, Parallel: true}); err != nil {
		return err
	}
	rewriter := r.Rewriter()
	for op := range mlir.All[linalg.Structured](r.Op) {
		if linalg.OnTensors(op) {
			rewriter.SetAttr(op, passes.ApartAttr, mlir.UnitValue)
		}
	}
	return r.Apply(bufferize.Pass.With(bufferize.Functions.Is(true), bufferize.Arguments.Is(bufferize.IdentityLayout)))
}

// fusionPays reports whether computing an element each time that it is read costs less than keeping it in memory.
// It also keeps a body that has no form for vectors out of one that has.
func fusionPays(m cost.Model, consumer linalg.Structured, i int, producer linalg.Structured) bool {
	if vectorizes(consumer) && !vectorizes(producer) {
		return false
	}
	work := bodyCost(m, producer, 1) + cost.Cost(len(producer.Inputs())-1)
	if work <= 0 || consumer.Maps()[i].IsPermutation() {
		return true
	}
	steps, elements := linalg.StaticLoopSizes(consumer), linalg.Shape(consumer.Inputs()[i])
	if slices.Contains(steps, mlir.Dynamic) || slices.Contains(elements, mlir.Dynamic) {
		return false
	}
	t := cost.TypeOf(linalg.ElemType(consumer.Inputs()[i]))
	return work*(product(steps)/product(elements)-1) <= m.Of(cost.Memory{Type: t})+m.Of(cost.Memory{Store: true, Type: t})
}
