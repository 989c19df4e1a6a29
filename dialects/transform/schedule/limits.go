package schedule

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// The limits on a schedule. A few lines that repeat each other could otherwise take any time and memory.
const (
	// maxDepth bounds how deeply sequences include each other.
	maxDepth = 256
	// maxWork bounds the steps that run, and apart from that the ops that they make and the size of a handle.
	// It grows by 64 for each op of the program.
	maxWork = 1 << 20
)

const (
	// visitsPerWork times the limit bounds how often steps look at an op, or at an entry of a handle.
	visitsPerWork = 32
	// visitsToStart stands for the time that a pass or a message takes, however few its ops.
	visitsToStart = 512
	// maxNesting bounds the ops around the target of a step. Each tiling adds some, and then takes longer.
	maxNesting = 1024
)

// afford reports whether the step may make so many more ops.
func (s *Step) afford(ops int64) error {
	if ops > int64(s.in.limit-s.in.made) {
		return final(s.Op.Errorf("exceeds the limit of about a million new ops in a schedule"))
	}
	return nil
}

// visit reports whether the step may look at so many more ops.
func (s *Step) visit(ops int) error {
	if s.in.visits += int64(ops); s.in.visits > visitsPerWork*int64(s.in.limit) {
		return final(s.Op.Errorf("exceeds the limit of about 32 million visits to ops in a schedule"))
	}
	return nil
}

// reach reports whether the step may edit an op that lies as deep as target.
func (s *Step) reach(target *mlir.Op) error {
	depth := 0
	for op := target.Parent(); op != nil; op = op.Parent() {
		depth++
	}
	if depth > maxNesting {
		return final(s.Op.Errorf("exceeds the limit of %d ops around the target of a step", maxNesting))
	}
	return nil
}

// sizeOf counts op and those in it.
func sizeOf(op *mlir.Op) (n int) {
	for range op.Walk() {
		n++
	}
	return n
}

// A meter tracks a driver's edits, and stops it once its step has made too many ops.
type meter struct{ *Step }

func (m meter) Allow(rewrite.Event) error { return m.afford(0) }

func (m meter) Hear(e rewrite.Event) { m.in.hear(e) }
