package schedule

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/dialects/affine"
	affinepasses "github.com/gomlir/gomlir/dialects/affine/passes"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/scf/peel"
	"github.com/gomlir/gomlir/mlir"
)

func loopSteps() map[string]Action {
	return map[string]Action{
		"loop.unroll": eachOp(unroll),
		"loop.peel":   each("scf.for", peelLoop),
		"loop.promote_if_one_iteration": each("scf.for", func(s *Step, loop *scf.ForOp) error {
			peel.Promote(s.Rewriter, loop)
			return nil
		}),
		"loop.forall_to_for": each("scf.forall", func(s *Step, loop *scf.ForallOp) error {
			return s.giveNest(loop.Rank(), func() []*mlir.Op { return peel.Forall(s.Rewriter, loop) })
		}),
		"loop.parallel_for_to_nested_fors": each("scf.parallel", func(s *Step, loop *scf.ParallelOp) error {
			return s.giveNest(len(loop.Steps()), func() []*mlir.Op { return peel.Parallel(s.Rewriter, loop) })
		}),
	}
}

// giveNest gives each of the loops that build makes a result of its own, or all of them the only one.
func (s *Step) giveNest(depth int, build func() []*mlir.Op) error {
	results := len(s.Op.Results())
	if results != depth && results != 1 {
		return fmt.Errorf("it has %d dimensions, and the step has %d results", depth, results)
	}
	for i, loop := range build() {
		s.Give(i%results, loop)
	}
	return nil
}

func unroll(s *Step, op *mlir.Op) error {
	factor, size := min(s.number("factor"), 1<<32), int64(sizeOf(op))
	switch loop := op.View().(type) {
	case *affine.ForOp:
		return final(affinepasses.UnrollBy(s.Rewriter, loop, factor))
	case *scf.ForOp:
		if rounds, known := loop.Counters()[0].TripCount(); known {
			factor = int64(min(uint64(factor), max(rounds, 1)))
		}
		if err := s.afford(size * factor); err != nil {
			return err
		}
		return peel.Unroll(s.Rewriter, loop, factor)
	}
	return errors.New("it is no scf.for or affine.for")
}

func peelLoop(s *Step, loop *scf.ForOp) error {
	split := peel.Last
	if s.flag("peel_front") {
		split = peel.First
	}
	other := split(s.Rewriter, loop)
	if other == nil && s.flag("fail_if_already_divisible") {
		return errors.New("it has no round to peel")
	}
	s.Give(0, loop.Op())
	s.Give(1, other.Op())
	return nil
}
