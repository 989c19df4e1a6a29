package autodiff

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// A Stopper is a [Target] whose derivatives can end the program.
type Stopper interface {
	// StopIf builds ops that end the program with a message if a condition of type i1 holds. It adds no block.
	StopIf(b *mlir.Builder, condition *mlir.Value, message string)
}

// StopIf guards against what only a run can tell: if the condition holds, the derivative ends the
// program with the message and the op's location. For a target that is no [Stopper] it is [Sweep.Errorf].
func (s *Sweep) StopIf(condition *mlir.Value, message string) {
	stopper, ok := s.f.target.(Stopper)
	if !ok {
		s.Errorf("%s", message)
		return
	}
	stopper.StopIf(s.Builder, condition, StopMessage(s.Loc, message))
}

// StopMessage returns what a derivative prints when it stops at a location.
func StopMessage(loc mlir.Location, message string) string {
	if at, ok := loc.Position(); ok {
		return fmt.Sprintf("%s:%d:%d: error in a derivative: %s", at.File, at.Line, at.Col, message)
	}
	return "error in a derivative: " + message
}

func (s *Sweep) stopBefore(op *mlir.Op, message string) {
	defer s.MoveTo(mlir.Before(op))()
	s.StopIf(s.f.target.Constant(s.Builder, mlir.I1, 1), message)
}
