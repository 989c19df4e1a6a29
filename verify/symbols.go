package verify

import (
	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
)

func (w *walker) uniqueSymbols(table *mlir.Op) {
	count := 0
	for range table.Region(0).Ops() {
		count++
	}
	seen := make(map[string]*mlir.Op, count)
	for op := range table.Region(0).Ops() {
		name, ok := mlir.SymbolNameOf(op)
		if !ok {
			continue
		}
		if first := seen[name]; first != nil {
			w.report(op, op.Errorf("defines the symbol '%s' a second time", name).Notef(first.Origin(), "the first definition is here"))
		} else {
			seen[name] = op
		}
	}
}

// symbolUses runs the hooks that look at other symbols, now that it is known which are invalid.
func (w *walker) symbolUses() {
	if len(w.symbolUsers) == 0 {
		return
	}
	var symbols mlir.Symbols
	var broken mlir.Table[*mlir.Op, bool]
	for _, f := range w.faults {
		broken.Set(f.op, true)
	}
	suspect := len(w.faults) > 0
	const perJob = 512
	jobs := make([]walker, (len(w.symbolUsers)+perJob-1)/perJob)
	parallel.Each(w.workers, len(jobs), func(_, i int) {
		for _, op := range w.symbolUsers[i*perJob : min((i+1)*perJob, len(w.symbolUsers))] {
			if w.poller.Cancelled() {
				return
			}
			if !suspect || !refersToBroken(op, &symbols, &broken) {
				jobs[i].guard(op, func() error { return as[mlir.SymbolVerifier](op).VerifySymbols(&symbols) })
			}
		}
	})
	for i := range jobs {
		w.faults = append(w.faults, jobs[i].faults...)
	}
}

func refersToBroken(op *mlir.Op, symbols *mlir.Symbols, broken *mlir.Table[*mlir.Op, bool]) bool {
	for ref := range mlir.SymbolRefs(op) {
		if target := symbols.Resolve(op, ref); target != nil && broken.Get(target) {
			return true
		}
	}
	return false
}
