package scf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
)

// A ParallelUpdate may stand in scf.forall.in_parallel, where it puts a thread's part into a shared tensor.
type ParallelUpdate interface {
	mlir.OpLike
	// UpdatedDest returns the shared tensor.
	UpdatedDest() *mlir.Value
	// Sequential builds the ordinary op that returns the shared tensor with the same update.
	Sequential(b mlir.Creator) *mlir.Value
}

// Rank returns the number of dimensions.
func (op *ForallOp) Rank() int { return len(op.StaticStep()) }

// Shared returns the arguments of the body that stand for the shared tensors.
func (op *ForallOp) Shared() []*mlir.Value { return op.Body().Args()[op.Rank():] }

// InParallel returns the op that ends the body.
func (op *ForallOp) InParallel() *InParallelOp { return (*InParallelOp)(op.Body().Entry().Last()) }

// LoopRegions returns the body.
func (op *ForallOp) LoopRegions() []*mlir.Region { return op.Op().Regions() }

// Counters describes the induction variables.
func (op *ForallOp) Counters() []loops.Counter {
	lower, upper, steps := op.bounds(0), op.bounds(1), op.bounds(2)
	counters := make([]loops.Counter, op.Rank())
	for i := range counters {
		counters[i] = loops.Counter{Var: op.Body().Args()[i], Start: lower[i], End: upper[i], Step: steps[i]}
	}
	return counters
}

// bounds returns list i of the lower bounds, upper bounds and steps, which lead both the operands and the properties.
func (op *ForallOp) bounds(i int) []mlir.FoldResult {
	dynamic := op.Op().OperandGroup(i)
	var list []mlir.FoldResult
	for _, n := range mlir.IntsValue(op.Op().PropAt(i)) {
		if n == mlir.Dynamic {
			list, dynamic = append(list, dynamic[0]), dynamic[1:]
		} else {
			list = append(list, op.Op().Context().IntAttr(mlir.Index, n))
		}
	}
	return list
}

func splitBounds(bounds []mlir.FoldResult) (dynamic []*mlir.Value, static []int64) {
	for _, bound := range bounds {
		if v, ok := bound.(*mlir.Value); ok {
			dynamic, static = append(dynamic, v), append(static, mlir.Dynamic)
		} else {
			static = append(static, mlir.IntValue(bound.(mlir.Attribute)))
		}
	}
	return dynamic, static
}

func emptyForall(b mlir.Creator, lower, upper, steps []mlir.FoldResult, inits []*mlir.Value, options ...mlir.Option) *ForallOp {
	dynamicLower, staticLower := splitBounds(lower)
	dynamicUpper, staticUpper := splitBounds(upper)
	dynamicSteps, staticSteps := splitBounds(steps)
	return Forall(b, mlir.TypesOf(inits), dynamicLower, dynamicUpper, dynamicSteps, inits, staticLower, staticUpper, staticSteps, options...)
}

// RegionEdges leads into the body and out of the loop. No value is passed on unchanged.
func (op *ForallOp) RegionEdges(*mlir.Op, []mlir.Attribute) []mlir.RegionEdge {
	return []mlir.RegionEdge{{To: op.Body()}, {}}
}

// Verify checks the dimensions, their mapping, and the results and the body's arguments against the inits.
func (op *ForallOp) Verify() error {
	for i, noun := range []string{"lower bounds", "upper bounds", "steps"} {
		static := mlir.IntsValue(op.Op().PropAt(i))
		if len(static) != op.Rank() {
			return fmt.Errorf("has %d %s for %d dimensions", len(static), noun, op.Rank())
		}
		dynamic := len(slices.DeleteFunc(slices.Clone(static), func(n int64) bool { return n != mlir.Dynamic }))
		if given := len(op.Op().OperandGroup(i)); given != dynamic {
			return fmt.Errorf("has %d operands for %d dynamic %s", given, dynamic, noun)
		}
	}
	return cmp.Or(
		resultsMatchInits(op.Outputs(), op.Inits()),
		bodyTakes(op.Body(), append(indexTypes(op.Rank()), mlir.TypesOf(op.Inits())...)),
		op.verifyMapping())
}

func (op *ForallOp) verifyMapping() error {
	mapping, masks := op.Mapping().Elems(), 0
	if len(mapping) == 0 || slices.ContainsFunc(mapping, mlir.IsOpaque) {
		return nil
	}
	for _, a := range mapping {
		if _, ok := mlir.AttrAs[DeviceMask](a); ok {
			masks++
		}
	}
	switch {
	case len(mapping)-masks != op.Rank():
		return fmt.Errorf("maps %d of its %d dimensions", len(mapping)-masks, op.Rank())
	case masks > 1:
		return errors.New("can have only one mask in its mapping")
	}
	return nil
}

// VerifyRegions checks that the body holds only updates of the shared tensors.
func (op *InParallelOp) VerifyRegions() error {
	forall, ok := mlir.As[*ForallOp](op.Op().Parent())
	if !ok {
		return nil
	}
	for inner := range op.Body().Ops() {
		update, ok := mlir.As[ParallelUpdate](inner)
		if !ok && inner.Def() != nil {
			return op.Op().Errorf("can hold only parallel updates, not '%s'", inner.Name())
		}
		if ok && !slices.Contains(forall.Shared(), update.UpdatedDest()) {
			return inner.Errorf("can update only a shared tensor of scf.forall")
		}
	}
	return nil
}
