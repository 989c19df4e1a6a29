package inline

import (
	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
)

// FrameOf returns the entry block of the function, or other isolated op, in whose stack frame op runs. Memory that
// is allocated there can serve op each time. It returns nil if several threads may run op on behalf of one frame,
// as in a parallel loop. Once reports that op is known to run at most once in the frame.
func FrameOf(op mlir.OpLike) (entry *mlir.Block, once bool) {
	once = true
	for inner := op.Op(); inner.Parent() != nil; inner = inner.Parent() {
		parent := inner.Parent()
		once = once && inner.Block().IsEntry()
		if mlir.Is[mlir.Function](parent) || parent.Has(mlir.IsolatedFromAbove) {
			return inner.ParentRegion().Entry(), once
		}
		if !isSerial(parent) {
			break
		}
		once = once && !mlir.Is[loops.Structured](parent)
	}
	return nil, false
}

func isSerial(op *mlir.Op) bool {
	if !op.Has(mlir.AllocationScope) {
		return mlir.Is[mlir.RegionBranch](op)
	}
	rules := rulesOf(op)
	return rules != nil && rules.Serial != nil && rules.Serial(op)
}

// A callee gives its stack memory back when it returns, but an inlined body holds it until the caller does. These
// are the most bytes that a frame gains in a run, and that one gains of which recursion may stack up any number.
const (
	maxFrameGain     = 64 << 10
	maxRecursiveGain = 256
)

// stack returns the bytes that the caller's frame would gain, or some number above maxFrameGain.
func (s *Site) stack() (bytes int64) {
	for _, rules := range s.involved {
		if rules.Stack != nil {
			bytes += min(rules.Stack(s), maxFrameGain+1)
		}
	}
	return bytes
}
