// Package scftocf lowers structured control flow to branches.
package scftocf

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// WideSwitch is an option of [Pass] that changes nothing: every bit of the flag of scf.index_switch counts.
var WideSwitch = pass.Bool("wide-index-switch", false, "accepted and ignored: a switch compares the whole index")

// partial is the option of [Pass] that leaves an op in a region of one block alone, in place of failing.
var partial = pass.Bool("partial", false, "leave alone what stands in a region that must be a single block")

// Pass is convert-scf-to-cf.
var Pass = &pass.Pass{
	Name:    "convert-scf-to-cf",
	Doc:     "converts loops and choices to branches between blocks.",
	Options: pass.Options{pass.AllowPatternRollback, WideSwitch, partial},
	Run:     lower,
}

// Plugin has lower-to-llvm run [Pass].
var Plugin = pass.Prepare(scf.Dialect, pass.Preparation{Pass: Pass.With(partial.Is(true))})

var patterns = []*rewrite.Pattern{lowerFor, lowerWhile, lowerParallel, lowerForall, lowerIf, lowerIndexSwitch, lowerExecuteRegion}

// lower lowers an op before those in it, whose regions must still be single blocks, and before those
// that precede it, so that splitting their block moves each op only once.
func lower(run *pass.Run) error {
	r := run.Rewriter()
	var work, functions []*mlir.Op
	add := func(op *mlir.Op) {
		switch {
		case len(op.Regions()) == 0:
		case op.Parent() == run.Op && op.Has(mlir.Symbol) && op.Has(mlir.IsolatedFromAbove):
			functions = append(functions, op)
		default:
			work = append(work, op)
		}
	}
	changed := false
	addNested := func(op *mlir.Op) {
		for _, region := range op.Regions() {
			for inner := range region.Ops() {
				add(inner)
			}
		}
	}
	var replacement *mlir.Op
	announce := r.OnInsert
	r.OnInsert = func(op *mlir.Op) {
		announce(op)
		if replacement == nil && len(op.Regions()) > 0 {
			replacement = op
		}
	}
	for addNested(run.Op); len(work) > 0; {
		op := work[len(work)-1]
		work = work[:len(work)-1]
		if err := cmp.Or(run.Context().Err(), checkLowerable(op)); err != nil {
			return err
		}
		outer := len(work)
		addNested(op)
		if i := slices.IndexFunc(patterns, func(p *rewrite.Pattern) bool { return p.AppliesTo(op.Info()) }); i >= 0 {
			if needsOneBlock(op.ParentRegion()) {
				if partial.Get(run) {
					continue
				}
				return op.Errorf("cannot become branches inside '%s', whose region must be a single block", op.Parent().Name())
			}
			changed = true
			r.Fold(op)
			if err := checkStack(op); err != nil {
				return err
			}
			replacement = nil
			if r.Try(patterns[i], op) && replacement != nil {
				work = append(work[:outer], replacement) // It holds all that op held.
			}
		}
	}
	if !changed {
		run.Unchanged()
	}
	return run.Divide(functions, lower)
}

func needsOneBlock(region *mlir.Region) bool {
	parent := region.Parent()
	if parent.Def() == nil {
		return false
	}
	fields := parent.Def().Regions
	blocks := fields[min(region.Index(), len(fields)-1)].Blocks
	_, implicit := mlir.TraitOf[mlir.ImplicitTerminator](parent)
	return implicit || blocks == mlir.OneBlock || blocks == mlir.AtMostOneBlock
}

func checkLowerable(op *mlir.Op) error {
	if forall, ok := mlir.As[*scf.ForallOp](op); ok && (len(forall.Inits()) > 0 || !forall.InParallel().Body().Entry().Empty()) {
		return op.Errorf("cannot be lowered while it has shared tensors")
	}
	return nil
}

// branchFromEnd replaces the terminator of a region's last block with a branch that passes on its operands.
func branchFromEnd(r *rewrite.Rewriter, region *mlir.Region, to *mlir.Block, first ...*mlir.Value) *cf.BrOp {
	end := region.Last().Last()
	br := cf.Br(r.At(mlir.Before(end)), to, append(first, end.Operands()...)...)
	r.Erase(end)
	return br
}
