package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
)

// A span has the number of an op in the order of the text, and that of the last op in it.
type span struct{ first, last int }

// A reading is a use that needs the elements of a tensor.
type reading struct {
	op      *mlir.Op
	operand int
}

// survey numbers the ops, lists the readings of each tensor in that order, and refuses what cannot be done.
func (s *State) survey(op *mlir.Op) error {
	s.run.Poll()
	s.count++
	first := s.count
	if err := s.surveyOperands(op); err != nil {
		return err
	}
	if mayWrite(op) {
		s.writes = append(s.writes, first)
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if err := s.declare(op, block.Args()); err != nil {
				return err
			}
			for inner := range block.Ops() {
				if err := s.survey(inner); err != nil {
					return err
				}
			}
		}
	}
	s.spans.Set(op, span{first, s.count})
	return s.declare(op, op.Results())
}

func (s *State) surveyOperands(op *mlir.Op) error {
	for i, v := range op.Operands() {
		if !shaped.IsTensor(v) {
			continue
		}
		t, rule := s.tensors.Get(v), s.ruleFor(op)
		if t == nil || v.Block().Ancestor(op) == nil && !lastsThroughout(v) {
			return op.Errorf("uses a tensor of a later op, or of another block: that needs bufferize-function-boundaries and the branches of cf")
		}
		if err := s.checkKnown(op); err != nil {
			return err
		}
		if rule == nil || !rule.Ignores(op, i) {
			t.readings = append(t.readings, reading{op, i})
		}
	}
	return nil
}

func (s *State) declare(op *mlir.Op, values []*mlir.Value) error {
	for _, v := range values {
		t, ok := v.Type().(*mlir.TensorType)
		if !ok {
			continue
		}
		if lacksMemRef(s.Context())(t) && !s.needsNoRank(v) {
			return op.Errorf("has a value of type %s, for which there is no memref", mlir.Brief(t))
		}
		if err := s.checkKnown(op); err != nil {
			return err
		}
		s.tensors.Set(v, &tensorValue{typ: t})
	}
	return nil
}

// needsNoRank reports whether v is an argument or a cast without a rank that is only passed to calls, asked for its shape, or cast.
func (s *State) needsNoRank(v *mlir.Value) bool {
	isOther := func(user *mlir.Op) bool {
		return !slices.Contains([]*mlir.OpDef{funcs.CallDef, tensor.CastDef, tensor.RankDef, tensor.DimDef}, user.Def())
	}
	isArgument := v.IsArg() && lastsThroughout(v) && Functions.Get(s.run)
	return (isArgument || mlir.Is[*tensor.CastOp](v)) && !mlir.AnyRankedTensor.Accepts(v.Type()) &&
		!slices.ContainsFunc(slices.Collect(v.Users()), isOther)
}

func (s *State) checkKnown(op *mlir.Op) error {
	isBoundary := op.Def() != nil && op.Info().Dialect().Def() == funcs.Dialect && !Functions.Get(s.run)
	if s.ruleFor(op) == nil && !isBoundary && !allowUnknown.Get(s.run) {
		return op.Errorf("has no rule for bufferization: give it one with bufferize.Define, or set allow-unknown-ops")
	}
	return nil
}

// mayWrite reports whether op itself may change memory that was there before it.
func mayWrite(op *mlir.Op) bool {
	effects, known := mlir.AppendEffects(nil, op)
	changes := func(e mlir.Effect) bool { return e.Kind&(mlir.Writes|mlir.Frees) != 0 && e.Kind&mlir.Allocates == 0 }
	return !known || slices.ContainsFunc(effects, changes)
}

// isLeftAlone reports whether no memory changes from the current op to the end of the block that has it.
func (s *State) isLeftAlone() bool {
	next, _ := slices.BinarySearch(s.writes, s.spans.Get(s.scope.op).first)
	return next == len(s.writes) || s.writes[next] > s.spans.Get(s.scope.block.Last()).last
}
