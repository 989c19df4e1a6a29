package inspect

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// Uniformity writes to the log, for each function, a line for each divergent value and branch.
// Without a target it assumes a GPU.
var Uniformity = &pass.Pass{
	Name: "print-uniformity",
	Doc:  "lists the values and branches that may differ between the lanes of a GPU.",
	Run:  runUniformity,
}

func runUniformity(r *pass.Run) error {
	variance := uniformity.Declared
	if model := r.Cost(); model != nil {
		variance = model.Target.Variance
	}
	for fn := range mlir.All[mlir.Function](r.Op) {
		if !fn.Op().Region(0).Empty() {
			list(r, fn.Op(), uniformity.Analyze(fn, variance))
		}
	}
	r.Unchanged()
	return nil
}

func list(r *pass.Run, fn *mlir.Op, info *uniformity.Info) {
	w := r.Log()
	name, _ := mlir.SymbolNameOf(fn)
	fmt.Fprintf(w, "divergent in %s:\n", fn.Context().SymbolRefAttr(name))
	line := func(loc mlir.Location, what string) {
		at, _ := loc.Position()
		fmt.Fprintf(w, "  %d:%d: %s\n", at.Line, at.Col, what)
	}
	values := func(list []*mlir.Value) {
		for _, v := range list {
			if info.Divergent(v) {
				line(v.Loc(), v.String())
			}
		}
	}
	for op := range fn.Region(0).Walk() {
		r.Poll()
		if op.Prev() == nil {
			values(op.Block().Args())
		}
		values(op.Results())
		if info.Diverges(op) {
			line(op.Loc(), "branch '"+op.Name()+"'")
		}
	}
}
