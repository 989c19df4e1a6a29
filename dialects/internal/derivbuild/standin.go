package derivbuild

import "github.com/gomlir/gomlir/mlir"

// standIn marks an op that shows the engine a write which another op does already.
const standIn = "autodiff.stand_in"

// StandIn is the option that makes an op a stand-in.
func StandIn() mlir.Option { return mlir.With(standIn, mlir.UnitValue) }

// IsStandIn reports whether op was built with [StandIn].
func IsStandIn(op *mlir.Op) bool { return op != nil && op.Attr(standIn) != nil }

// DropStandIns erases the stand-ins in a finished derivative.
func DropStandIns(fn *mlir.Op) {
	for op := range fn.Walk() {
		if IsStandIn(op) {
			op.Erase()
		}
	}
}
