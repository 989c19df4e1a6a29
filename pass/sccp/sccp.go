// Package sccp holds the pass of sparse conditional constant propagation.
package sccp

import (
	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// Pass replaces the values that [dataflow.Constants] finds constant, and erases the
// ops that this leaves without a purpose. It removes no blocks: canonicalize does.
var Pass = &pass.Pass{
	Name: "sccp",
	Doc:  "propagates constants through branches, regions and calls of private functions.",
	Run:  run,
}

func run(r *pass.Run) error {
	p := propagator{facts: dataflow.Constants(r.Op), rewriter: rewrite.NewRewriter(r.Op.Context())}
	p.rewriter.CancelOn(r.Context())
	p.regions(r.Op)
	r.Count("values replaced", p.replaced)
	r.Preserve(pass.Dominance)
	if p.replaced == 0 {
		r.Unchanged()
	}
	return nil
}

type propagator struct {
	facts     *dataflow.Facts[dataflow.Constant]
	rewriter  *rewrite.Rewriter
	constants rewrite.Constants
	replaced  int
}

func (p *propagator) regions(op *mlir.Op) {
	// The order decides that of the new constants, which is MLIR's: the last region first.
	for i := len(op.Regions()) - 1; i >= 0; i-- {
		for b := range op.Region(i).Blocks() {
			if p.facts.Reachable(b) {
				p.block(b)
			}
		}
	}
}

func (p *propagator) block(b *mlir.Block) {
	var nested []*mlir.Op
	for op := range b.Ops() {
		if p.replace(op.Results(), b) && mlir.IsRemovable(op) {
			op.Erase()
		} else if len(op.Regions()) > 0 {
			nested = append(nested, op)
		}
	}
	p.replace(b.Args(), b)
	for i := len(nested) - 1; i >= 0; i-- {
		p.regions(nested[i])
	}
}

// replace reports whether there are values, and all are constant.
func (p *propagator) replace(values []*mlir.Value, b *mlir.Block) bool {
	before := p.replaced
	for _, v := range values {
		if fact, _ := p.facts.Of(v); fact.Value != nil {
			if constant := p.constants.Get(p.rewriter, b, fact.From, fact.Value, v.Type()); constant != nil {
				v.ReplaceUses(constant)
				p.replaced++
			}
		}
	}
	return len(values) > 0 && p.replaced-before == len(values)
}
