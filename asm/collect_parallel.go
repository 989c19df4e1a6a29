package asm

import (
	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
)

// A scout lists what a batch of ops uses, without looking inside. It gets its batches in order, so it
// leaves out what it has listed before.
type scout struct {
	uses   []aliasUse
	listed mlir.Table[attrID, bool]
}

// An aliasUse is of attr, or of loc if that is nil.
type aliasUse struct {
	attr     mlir.Attribute
	loc      mlir.Location
	deferred bool
}

type attrID mlir.ID

func (id attrID) ID() mlir.ID { return mlir.ID(id) }

func (s *scout) has(a mlir.Attribute) bool { return s.listed.Get(attrID(mlir.AttrID(a))) }

func (s *scout) note(a mlir.Attribute) {
	if listed := s.listed.At(attrID(mlir.AttrID(a))); !*listed {
		*listed, s.uses = true, push(s.uses, aliasUse{attr: a})
	}
}

func (s *scout) noteLoc(loc mlir.Location, deferred bool) {
	s.uses = push(s.uses, aliasUse{loc: loc, deferred: deferred})
}

// rootOps is [collector.ops] for the ops just inside the root. Scouts walk them on several goroutines.
func (c *collector) rootOps(first, end *mlir.Op) {
	starts, workers := batchStarts(first, end), c.root.Context().Workers()
	n := len(starts) - 1
	if n < minBatches || c.p.keeping != nil || workers < 2 {
		c.ops(first, end)
		return
	}
	// A batch takes over the list of the one that many before it, which is finished.
	ahead := batchesPerWorker * workers / 2
	lists, failed := make([][]aliasUse, ahead), make([]bool, n)
	scouts := make([]*collector, workers)
	parallel.InOrder(workers, n, ahead, func(w, i int) {
		if scouts[w] == nil {
			scouts[w] = newCollector(c.p.options)
			scouts[w].scout = new(scout)
		}
		defer func() {
			if recover() != nil {
				failed[i], scouts[w] = true, nil
			}
		}()
		worker := scouts[w]
		worker.scout.uses = lists[i%ahead][:0]
		worker.ops(starts[i], starts[i+1])
		lists[i%ahead] = worker.scout.uses
	}, func(i int) bool {
		if failed[i] {
			c.ops(starts[i], starts[i+1]) // to fail where it can be reported
		} else {
			c.visitAll(lists[i%ahead])
		}
		return true
	})
}

func (c *collector) visitAll(uses []aliasUse) {
	for _, use := range uses {
		c.deferred = use.deferred
		if use.attr != nil {
			c.visit(use.attr)
		} else {
			c.location(use.loc)
		}
	}
	c.deferred = false
}
