package asm

import (
	"sync"
	"sync/atomic"

	"github.com/gomlir/gomlir/mlir"
)

const (
	opsPerBatch      = 8
	batchesPerWorker = 16
)

// A batch is a run of the root's ops that one goroutine prints.
type batch struct {
	first, end *mlir.Op
	text       []byte
	done       bool
}

// inParallel writes the ops from first up to end on several goroutines, or reports
// false if that is not worth it.
func (p *Printer) inParallel(first, end *mlir.Op) bool {
	var batches []batch
	n := 0
	for op := first; op != end; op = op.Next() {
		if n%opsPerBatch == 0 {
			batches = append(batches, batch{first: op})
		}
		batches[len(batches)-1].end = op.Next()
		n++
	}
	if len(batches) < batchesPerWorker || first.Context().Workers() < 2 {
		return false
	}
	workers := make([]*Printer, first.Context().Workers())
	buffers := make([][]byte, batchesPerWorker*len(workers))
	for len(batches) > 0 {
		round := batches[:min(len(buffers), len(batches))]
		batches = batches[len(round):]
		var next atomic.Int64
		var group sync.WaitGroup
		for w := range workers {
			group.Go(func() {
				for i := int(next.Add(1)) - 1; i < len(round); i = int(next.Add(1)) - 1 {
					round[i].text = buffers[i][:0]
					workers[w] = p.printBatch(workers[w], &round[i])
					buffers[i] = round[i].text
				}
			})
		}
		group.Wait()
		for _, b := range round {
			if b.done {
				p.flush()
				p.write(b.text)
			} else {
				p.operations(b.first, b.end)
			}
		}
	}
	return true
}

// printBatch prints b with a worker, which it makes if it is nil, and returns one
// that is fit for the next batch. A batch that fails is left for p to do again.
func (p *Printer) printBatch(worker *Printer, b *batch) (fit *Printer) {
	defer func() { b.done = recover() == nil && !worker.ordered }()
	if worker == nil {
		worker = newPrinter(p.options, nil, p.aliases)
		worker.indent, worker.defaultDialect = p.indent, p.defaultDialect
	}
	worker.Buf, worker.names, worker.ordered = b.text, p.names.fork(), false
	worker.operations(b.first, b.end)
	b.text = worker.Buf
	return worker
}
