package vector

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// check returns an error unless k can combine two values of type t.
func (k Kind) check(t mlir.Type) error {
	isFloat, isInt := mlir.AnyFloat.Accepts(t), mlir.AnyInteger.Accepts(t) || t == mlir.Index
	suits := isInt
	switch k {
	case KindAdd, KindMul:
		suits = isInt || isFloat
	case KindMinNumF, KindMaxNumF, KindMinimumF, KindMaximumF:
		suits = isFloat
	}
	if !suits {
		return fmt.Errorf("cannot combine values of type %s by '%s'", mlir.Brief(t), k)
	}
	return nil
}

// Verify checks the rank and the kind.
func (op *ReductionOp) Verify() error {
	if rank := typeOf(op.Vector()).Rank(); rank > 1 {
		return fmt.Errorf("needs a vector of rank 0 or 1, not %d", rank)
	}
	return op.Kind().check(op.Dest().Type())
}

// Verify checks that the result has the dimensions that are left.
func (op *MultiReductionOp) Verify() error {
	dims := dimsOf(op.Source().Type())
	for _, i := range op.ReductionDims() {
		if i >= 0 && i < int64(len(dims)) {
			dims[i] = dim{}
		}
	}
	dims = slices.DeleteFunc(dims, func(d dim) bool { return d == dim{} })
	return wantType("its result", op.Dest(), vectorOrScalar(op.Op().Context(), dims, typeOf(op.Source()).Elem()))
}

// Verify checks that the initial value has the other dimensions.
func (op *ScanOp) Verify() error {
	source, along := typeOf(op.Source()), op.ReductionDim()
	if along < 0 || along >= int64(source.Rank()) {
		return fmt.Errorf("cannot scan dimension %d of %s", along, mlir.Brief(source))
	}
	if others := slices.Delete(slices.Clone(source.Shape()), int(along), int(along)+1); !slices.Equal(others,
		typeOf(op.InitialValue()).Shape()) {
		return fmt.Errorf("needs an initial value of shape %v", others)
	}
	return op.Kind().check(source.Elem())
}

// Verify checks that the result has a dimension for each operand that is a vector.
func (op *OuterProductOp) Verify() error {
	left, right := dimsOf(op.LHS().Type()), dimsOf(op.RHS().Type())
	shape := []int64{left[0].size}
	if typeOf(op.RHS()) != nil {
		if len(right) != 1 {
			return errors.New("needs a scalar or a vector of rank 1 on the right")
		}
		if left[0].scalable && !right[0].scalable {
			return errors.New("cannot have a scalable vector on the left only")
		}
		shape = append(shape, right[0].size)
	}
	if !slices.Equal(shape, typeOf(op.Result()).Shape()) {
		return fmt.Errorf("needs a result of shape %v", shape)
	}
	return op.Kind().check(typeOf(op.Result()).Elem())
}

// Verify checks that the maps fit the operands, and that all agree on the length of each loop.
func (op *ContractOp) Verify() error {
	elem := typeOf(op.LHS()).Elem()
	if elem != typeOf(op.RHS()).Elem() || mlir.AnyInteger.Accepts(elem) && !mlir.IsSignless(elem) {
		return errors.New("needs two vectors of one element type, and integers to be signless")
	}
	if err := op.verifyMaps(); err != nil {
		return err
	}
	maps, iterators, loops := op.IndexingMaps(), op.IteratorTypes(), op.loops()
	contracted, kept := 0, 0
	for i, iterator := range iterators {
		switch left, right := maps[0].Map().UsesDim(i), maps[1].Map().UsesDim(i); {
		case !left && !right:
			return fmt.Errorf("has loop %d in neither of its vectors", i)
		case left && right && iterator == IteratorReduction:
			contracted++
		default:
			kept++
		}
	}
	if contracted == 0 {
		return errors.New("needs a reduction loop over both of its vectors")
	}
	if isVector := typeOf(op.Acc()) != nil; isVector != (kept > 0) || !isVector && mlir.AnyShaped.Accepts(op.Acc().Type()) {
		return errors.New("needs a vector as its result just if some loop is not contracted")
	}
	for i, v := range op.Op().Operands() {
		for j, d := range dimsOf(v.Type()) {
			if loop, _ := maps[i].Map().Results[j].AsDim(); loops[loop].size != d.size {
				return fmt.Errorf("has both %d and %d as the length of loop %d", loops[loop].size, d.size, loop)
			}
		}
	}
	return op.Kind().check(mlir.ElemType(op.Result().Type()))
}

func (op *ContractOp) verifyMaps() error {
	maps, loops := op.IndexingMaps(), len(op.IteratorTypes())
	if len(maps) != len(op.Op().Operands()) {
		return errors.New("needs an indexing map for each of its three operands")
	}
	for i, attr := range maps {
		m, rank := attr.Map(), len(dimsOf(op.Op().Operand(i).Type()))
		if m.Symbols != 0 || m.Dims != loops || len(m.Results) != rank || !m.IsProjectedPermutation() {
			return fmt.Errorf("needs indexing map %d to pick %d different loops out of %d", i, rank, loops)
		}
	}
	return nil
}

// loops returns the length of each loop, as the first vector that has it says.
func (op *ContractOp) loops() []dim {
	loops, maps := make([]dim, len(op.IteratorTypes())), op.IndexingMaps()
	for _, i := range []int{1, 0} {
		for j, d := range dimsOf(op.Op().Operand(i).Type()) {
			loop, _ := maps[i].Map().Results[j].AsDim()
			loops[loop] = d
		}
	}
	return loops
}

// LoopsOf returns the loop of each dimension of operand i.
func (op *ContractOp) LoopsOf(i int) (loops []int64) {
	for _, e := range op.IndexingMaps()[i].Map().Results {
		loop, _ := e.AsDim()
		loops = append(loops, int64(loop))
	}
	return loops
}

// KeptDims returns the dimensions of the source that the result has.
func (op *MultiReductionOp) KeptDims() (kept []int64) {
	reduced := op.ReductionDims()
	for i := range int64(typeOf(op.Source()).Rank()) {
		if !slices.Contains(reduced, i) {
			kept = append(kept, i)
		}
	}
	return kept
}

// Fused reports whether the op adds products of floats to an accumulator, which rounds once.
func (op *OuterProductOp) Fused() bool {
	return op.Acc() != nil && op.Kind() == KindAdd && floatVector.Accepts(op.Result().Type())
}
