package schedule

import (
	"errors"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/dialects/linalg/tiling"
	"github.com/gomlir/gomlir/dialects/linalg/vectorize"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/vector/lowering"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

func formSteps() map[string]Action {
	return map[string]Action{
		"structured.generalize": structured(func(s *Step, op linalg.Structured) error {
			s.Give(0, passes.ToGeneric(s.Rewriter, op))
			return nil
		}),
		"structured.interchange": structured(func(s *Step, op linalg.Structured) error {
			generic, err := tiling.Interchange(s.Rewriter, op, s.numbers("iterator_interchange"))
			s.Give(0, generic)
			return err
		}),
		"structured.specialize":            structured(specialize),
		"structured.convert_to_loops":      structured(toLoops),
		"structured.decompose_interface":   each("linalg.softmax", decompose),
		"structured.insert_slice_to_copy":  eachOp(insertionToCopy),
		"structured.linalg_copy_to_memref": structured(copyToMemRef),
		"structured.vectorize": structured(func(s *Step, op linalg.Structured) error {
			shape, err := s.constants(op.Op(), "static_vector_sizes", 1)
			if err != nil {
				return err
			}
			return vectorize.Op(s.Rewriter, op, shape)
		}),
		"structured.vectorize_children_and_apply_patterns": vectorizeChildren,
	}
}

// replaceBy calls a function that may replace op with ops just before it, and returns the last of those, or nil if op stays.
func replaceBy(op *mlir.Op, replace func()) *mlir.Op {
	block, next := op.Block(), op.Next()
	replace()
	switch {
	case !op.Erased():
		return nil
	case next == nil:
		return block.Last()
	}
	return next.Prev()
}

func specialize(s *Step, op linalg.Structured) error {
	named := op.Op()
	if generic, ok := mlir.As[*linalg.GenericOp](op); ok {
		named = replaceBy(named, func() { passes.ToNamed(s.Rewriter, generic) })
	}
	if named == nil {
		return errors.New("no named op does the same")
	}
	s.Give(0, named)
	return nil
}

func toLoops(s *Step, op linalg.Structured) error {
	if !linalg.OnMemRefs(op) {
		return errors.New("it is not on memrefs")
	}
	depth := len(op.Iterators())
	loop := replaceBy(op.Op(), func() { passes.ToFors(s.Rewriter, op) })
	for range depth {
		s.Give(0, loop)
		loop = (*scf.ForOp)(loop).Body().Entry().Last().Prev()
	}
	return nil
}

func decompose(s *Step, op *linalg.SoftmaxOp) error {
	last := replaceBy(op.Op(), func() { passes.DecomposeSoftmax(s.Rewriter, op) })
	if last == nil {
		return errors.New("it is not on tensors of floats")
	}
	s.Give(0, last)
	return nil
}

func insertionToCopy(s *Step, op *mlir.Op) error {
	if op.Def() != tensor.InsertSliceDef && op.Def() != tensor.ParallelInsertSliceDef {
		return errors.New("it inserts no slice")
	}
	source := op.Operand(0)
	if source.IsArg() || source.Op().Def() != linalg.CopyDef {
		if op.Def() == tensor.ParallelInsertSliceDef {
			s.StandAt(op.Parent())
		}
		part := s.Create(tensor.ExtractSliceDef, shapeop.SliceParts(s.Context(), source.Type(), shapeop.SliceOf(op), op.Operand(1))).Result(0)
		source = linalg.Copy(s.Builder, source, part)
		s.SetOperand(op, 0, source)
	}
	s.Give(0, source.Op())
	return nil
}

func copyToMemRef(s *Step, op linalg.Structured) error {
	operands := op.Op().Operands()
	if op.Op().Def() != linalg.CopyDef || !linalg.HasOwnBody(op.Op()) ||
		!mlir.AnyMemRef.Accepts(operands[0].Type()) || !linalg.OnMemRefs(op) ||
		linalg.ElemType(operands[0]) != linalg.ElemType(operands[1]) || linalg.Rank(operands[0]) != linalg.Rank(operands[1]) {
		return errors.New("it is no plain copy between memrefs of one shape and element type")
	}
	guard, err := passes.GuardOf(op)
	if err != nil {
		return err
	}
	guard.Build(s.Rewriter)
	s.Give(0, memref.Copy(s, operands[0], operands[1]).Op())
	s.Erase(op)
	return nil
}

func vectorizeChildren(s *Step) error {
	d := rewrite.Driver{Patterns: []*rewrite.Pattern{rewrite.On("linalg-vectorize", func(r *rewrite.Rewriter, op linalg.Structured) {
		if err := vectorize.Op(r, op, nil); err != nil {
			r.Decline(err.Error())
		}
	})}}
	if !s.flag("disable_multi_reduction_to_contract_patterns") {
		d.Patterns = append(d.Patterns, lowering.ReductionToContract()...)
	}
	d.Patterns = append(d.Patterns, canonicalOf(s.Context(), "vector")...)
	s.Give(0, s.Ops(s.Op.Operand(0))...)
	return s.within(func(target *mlir.Op) error { return s.drive(target, d) })
}
