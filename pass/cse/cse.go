// Package cse holds the pass that eliminates common subexpressions.
package cse

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// Pass replaces an op that has no effects by an equal one that dominates it, and an op that only reads
// memory by an equal one in its block if nothing writes in between. It also erases unused ops.
var Pass = &pass.Pass{
	Name: "cse",
	Doc:  "merges ops that compute the same, and erases unused ones.",
	Run:  run,
}

func run(r *pass.Run) error {
	e := &eliminator{run: r, dominance: pass.Dominance.Get(r), known: spareTables.Get().(*table)}
	for _, region := range r.Op.Regions() {
		e.region(region)
	}
	spareTables.Put(e.known)
	// Before anything is erased, as these may lie in a dead op.
	err := r.Divide(e.symbols, run)
	for _, op := range e.doomed {
		op.Erase()
	}
	if e.merged+e.dead == 0 {
		r.Unchanged()
	}
	r.Preserve(pass.Dominance)
	r.Count("ops merged", e.merged)
	r.Count("dead ops erased", e.dead)
	return err
}

type eliminator struct {
	run       *pass.Run
	dominance *dominance.Info
	known     *table
	// doomed ops are erased last, as in MLIR, where they keep their operands alive until then.
	doomed []*mlir.Op
	// symbols are isolated ops that nothing is merged with, and that can so be left to other goroutines.
	symbols      []*mlir.Op
	merged, dead int
}

func (e *eliminator) region(region *mlir.Region) {
	if region.Empty() {
		return
	}
	scopes := []int{e.known.len()}
	if region.HasOneBlock() {
		e.block(region.Entry(), dominance.IsGraph(region))
	} else {
		tree := e.dominance.Tree(region)
		for _, b := range tree.Preorder() {
			scopes = scopes[:tree.Depth(b)+1]
			e.known.truncate(scopes[len(scopes)-1])
			e.block(b, false)
			scopes = append(scopes, e.known.len())
		}
	}
	e.known.truncate(scopes[0])
}

func (e *eliminator) block(b *mlir.Block, graph bool) {
	writes := 0
	for op := b.First(); op != nil; op = op.Next() {
		e.run.Poll()
		if len(op.Regions()) > 0 {
			if op.Has(mlir.IsolatedFromAbove) && op.Has(mlir.Symbol) {
				e.symbols = append(e.symbols, op)
				writes++
				continue
			}
			e.regionsOf(op)
		}
		effects := effectsOf(op)
		if effects&mlir.Writes != 0 {
			writes++
		}
		switch {
		case op.Has(mlir.Terminator):
		case mlir.IsDead(op):
			e.doomed = append(e.doomed, op)
			e.dead++
		case slices.ContainsFunc(op.Regions(), func(r *mlir.Region) bool { return r.Entry() != r.Last() }):
		case effects == 0:
			e.merge(op, anytime, graph)
		case effects == mlir.Reads && !op.Has(mlir.RecursiveEffects):
			e.merge(op, writes, graph)
		}
	}
}

func (e *eliminator) regionsOf(op *mlir.Op) {
	floor := e.known.floor
	if op.MightHave(mlir.IsolatedFromAbove) {
		e.known.floor = e.known.len()
	}
	for _, region := range op.Regions() {
		e.region(region)
	}
	e.known.floor = floor
}

func effectsOf(op *mlir.Op) (kinds mlir.EffectKind) {
	known := mlir.AllEffects(op, func(_ *mlir.Op, e mlir.Effect) bool {
		kinds |= e.Kind
		return kinds&mlir.Writes == 0
	})
	if !known {
		return mlir.Reads | mlir.Writes
	}
	return kinds
}

// anytime stands for the number of writes before an op whose result does not depend on memory.
const anytime = -1

func (e *eliminator) merge(op *mlir.Op, writes int, graph bool) {
	hash := equivalence.Hash(op)
	found := e.known.find(op, hash)
	if found == nil || writes != anytime && (found.writes != writes || found.op.Block() != op.Block()) {
		e.known.add(entry{op: op, hash: hash, writes: writes})
		return
	}
	kept := found.op
	for i, v := range op.Results() {
		for use := range v.Uses() {
			// In a graph, a user may be in the table already, under a hash of its operands.
			if !graph || e.known.find(use.User(), equivalence.Hash(use.User())) == nil {
				use.Set(kept.Result(i))
			}
		}
	}
	if op.Unused() {
		e.doomed = append(e.doomed, op)
	}
	if kept.Loc() == (mlir.Location{}) {
		kept.SetLoc(op.Loc())
	}
	e.merged++
}
