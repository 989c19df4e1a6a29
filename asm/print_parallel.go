package asm

import (
	"sync"

	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
)

const (
	opsPerBatch      = 8
	aliasesPerBatch  = 512
	batchesPerWorker = 16
	minBatches       = 16
)

// A batch is the text that one goroutine printed.
type batch struct {
	pages []*[]byte
	done  bool
}

var sparePages = sync.Pool{New: func() any { page := make([]byte, 0, flushSize+flushSize/8); return &page }}

func (b *batch) Write(text []byte) (int, error) {
	page := sparePages.Get().(*[]byte)
	*page, b.pages = append((*page)[:0], text...), append(b.pages, page)
	return len(text), nil
}

// rootOperations is [Printer.operations] for the ops just inside the root, which may be many and large.
func (p *Printer) rootOperations(first, end *mlir.Op) {
	starts := batchStarts(first, end)
	p.inBatches(len(starts)-1, func(p *Printer, i int) { p.operations(starts[i], starts[i+1]) })
}

// batchStarts returns the first op of each batch, and then end.
func batchStarts(first, end *mlir.Op) (starts []*mlir.Op) {
	for op, n := first, 0; op != end; op, n = op.Next(), n+1 {
		if n%opsPerBatch == 0 {
			starts = append(starts, op)
		}
	}
	return append(starts, end)
}

// inBatches writes what calling write for 0 to n-1 would, on several goroutines if that is worth it.
func (p *Printer) inBatches(n int, write func(p *Printer, i int)) {
	if n < minBatches || p.keeping != nil || p.root.Context().Workers() < 2 {
		for i := range n {
			write(p, i)
		}
		return
	}
	batches, workers := make([]batch, n), make([]*Printer, min(p.root.Context().Workers(), n))
	names, indent, defaultDialect := p.names, p.indent, p.defaultDialect
	defer func() { p.names = names }()
	parallel.InOrder(len(workers), n, batchesPerWorker*len(workers), func(w, i int) {
		if workers[w] == nil {
			workers[w] = newPrinter(p.options, nil, p.aliases) // made here, two printers share no cache line
		}
		worker := workers[w]
		worker.names, worker.indent, worker.defaultDialect = names.fork(worker.names), indent, defaultDialect
		if !worker.printBatch(&batches[i], func() { write(worker, i) }) {
			workers[w] = newPrinter(p.options, nil, p.aliases)
			workers[w].Buf = worker.Buf[:0]
		}
	}, func(i int) bool {
		if b := &batches[i]; b.done {
			p.writeBatch(b)
		} else {
			p.names = names.fork(nil)
			write(p, i)
		}
		for _, page := range batches[i].pages {
			sparePages.Put(page)
		}
		batches[i].pages = nil
		return true
	})
}

// printBatch reports false if it failed, or met text that depends on the batches before.
func (p *Printer) printBatch(b *batch, write func()) (done bool) {
	defer func() {
		done = recover() == nil && !p.ordered
		b.done = done
	}()
	p.out = b
	write()
	p.flush()
	return true
}

func (p *Printer) writeBatch(b *batch) {
	p.flush()
	for _, page := range b.pages {
		p.write(*page)
	}
}
