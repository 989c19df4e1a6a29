package cleanup

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// StripDebugInfo makes the location of every op and block argument unknown.
var StripDebugInfo = &pass.Pass{
	Name: "strip-debuginfo",
	Doc:  "removes all locations.",
	Run:  runStripDebugInfo,
}

func runStripDebugInfo(r *pass.Run) error {
	for op := range r.Op.Walk() {
		r.Poll()
		op.SetLoc(mlir.Location{})
		for _, region := range op.Regions() {
			for b := range region.Blocks() {
				for _, arg := range b.Args() {
					arg.SetLoc(mlir.Location{})
				}
			}
		}
	}
	r.Preserve(pass.Dominance)
	return nil
}
