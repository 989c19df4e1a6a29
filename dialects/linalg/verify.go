package linalg

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// VerifyRegions checks that the operands, maps, loops and body go together.
func (s *structured) VerifyRegions() error {
	if err := shaped.CheckInits(s); err != nil {
		return err
	}
	if !OnTensors(s) && !OnMemRefs(s) {
		return errors.New("must work on tensors or on memrefs, not on both")
	}
	operands, maps, loops := s.Op().Operands(), s.Maps(), len(s.Iterators())
	if len(maps) != len(operands) {
		return fmt.Errorf("has %d indexing maps for %d operands", len(maps), len(operands))
	}
	for i, m := range maps {
		switch t, isShaped := operands[i].Type().(mlir.ShapedType); {
		case isShaped && !t.Ranked():
			return fmt.Errorf("operand #%d must have a rank", i)
		case m.Symbols > 0:
			return fmt.Errorf("indexing map #%d must have no symbols", i)
		case m.Dims != loops:
			return fmt.Errorf("indexing map #%d has %d dimensions for %d loops", i, m.Dims, loops)
		case len(m.Results) != Rank(operands[i]):
			return fmt.Errorf("indexing map #%d has %d results for an operand of rank %d", i, len(m.Results), Rank(operands[i]))
		}
	}
	if len(operands) == 0 && loops > 0 {
		return errors.New("has loops, but no operand to give their sizes")
	}
	if err := checkShapes(appendShapes(make([][]int64, 0, usualOperands), operands), maps); err != nil {
		return err
	}
	if !slices.EqualFunc(s.Body().Args(), operands, func(arg, v *mlir.Value) bool { return arg.Type() == ElemType(v) }) {
		return fmt.Errorf("body must take an element of each operand: (%s), not (%s)",
			mlir.TypeList(lists.Map(operands, ElemType)), mlir.TypeList(mlir.TypesOf(s.Body().Args())))
	}
	return nil
}

// Fit reports whether the verifier would accept operands of the given shapes under the maps.
func Fit(shapes [][]int64, maps []affinemap.Map) bool { return checkShapes(shapes, maps) == nil }

// checkShapes checks that each loop has a size and, if those are all static, that the subscripts fit the static dimensions.
func checkShapes(shapes [][]int64, maps []affinemap.Map) error {
	extents, sizes := extentsOf(shapes, maps)
	if loop := slices.Index(extents, Extent{Operand: -1}); loop >= 0 {
		return fmt.Errorf("has no size for loop d%d, which must be a whole subscript in some indexing map", loop)
	}
	if slices.Contains(sizes, mlir.Dynamic) {
		return nil
	}
	for i, m := range maps {
		if err := CheckSubscripts(m, sizes, shapes[i]); err != nil {
			return fmt.Errorf("operand #%d %w", i, err)
		}
	}
	return nil
}

// CheckSubscripts reports whether a shape has room for what m gives at the first and last points of loops of the given sizes.
// A dimension that a loop alone subscripts must have just that loop's size. The error goes after an operand's name.
func CheckSubscripts(m affinemap.Map, loopSizes, shape []int64) error {
	var first, last []int64
	for dim, subscript := range m.Results {
		size := shape[dim]
		loop, whole := subscript.AsDim()
		if size == mlir.Dynamic || whole && size == loopSizes[loop] || !whole && slices.Contains(loopSizes, 0) {
			continue
		}
		if whole {
			return fmt.Errorf("has size %d in dimension %d, but loop d%d has %d steps", size, dim, loop, loopSizes[loop])
		}
		for _, n := range loopSizes[len(last):] {
			first, last = append(first, 0), append(last, n-1)
		}
		for _, point := range [][]int64{first, last} {
			if at, ok := subscript.Eval(point, nil); !ok || at < 0 || at >= size {
				return fmt.Errorf("has size %d in dimension %d, but the subscript %s reaches %d", size, dim, subscript, at)
			}
		}
	}
	return nil
}

func verifyNamed(op *mlir.Op) error {
	s := (*structured)(op)
	if want := arity(op.Def(), op.Prop); len(s.Inputs()) != want || len(s.Inits()) != 1 {
		return fmt.Errorf("takes %d inputs and 1 output, not %d and %d", want, len(s.Inputs()), len(s.Inits()))
	}
	if op.Info().PropIndex(mapsProp.Name) < 0 {
		return nil
	}
	maps := s.Maps()
	if len(maps) != len(op.Operands()) {
		return fmt.Errorf("has %d indexing maps for %d operands", len(maps), len(op.Operands()))
	}
	if op.Def() == ElementwiseDef {
		return nil
	}
	for i, m := range maps {
		if !m.IsProjectedPermutation() || m.Dims != maps[0].Dims {
			return fmt.Errorf("indexing map #%d must list different loops of the same nest, not %s", i, m)
		}
	}
	if row := RowOf(op.Def()); row != nil {
		return checkRemapped(maps, row.IndexingMaps(nil, nil))
	}
	return checkContraction(maps)
}

// checkRemapped lets the inputs of a matmul transpose or leave out the loops that they usually have, but for the summed one.
func checkRemapped(maps, usual []affinemap.Map) error {
	summed := usual[0].Dims - 1
	for i, m := range maps {
		for _, e := range m.Results {
			if m.Dims != usual[i].Dims || !slices.ContainsFunc(usual[i].Results, e.Equal) {
				return fmt.Errorf("indexing map #%d may only reorder or leave out the results of %s", i, usual[i])
			}
		}
		if i < 2 && !m.UsesDim(summed) {
			return fmt.Errorf("indexing map #%d must use loop d%d, which is summed over", i, summed)
		}
	}
	if len(maps[2].Results) != len(usual[2].Results) {
		return fmt.Errorf("indexing map #2 must have %d results", len(usual[2].Results))
	}
	return nil
}

func checkContraction(maps []affinemap.Map) error {
	summed := false
	for loop := range maps[0].Dims {
		lhs, rhs, output := maps[0].UsesDim(loop), maps[1].UsesDim(loop), maps[2].UsesDim(loop)
		if !output && (!lhs || !rhs) {
			return fmt.Errorf("must use loop d%d in both inputs, or in the output", loop)
		}
		summed = summed || !output
	}
	if !summed {
		return errors.New("must sum over some loop, which the output's map lacks")
	}
	return nil
}

// Verify checks that the value is an element of the output.
func (op *FillOp) Verify() error {
	if operands := op.Op().Operands(); len(operands) == 2 && operands[0].Type() != ElemType(operands[1]) {
		return fmt.Errorf("cannot fill %s with a value of type %s", mlir.Brief(operands[1].Type()), mlir.Brief(operands[0].Type()))
	}
	return nil
}

// Verify checks that all operands have one shape.
func (op *MapOp) Verify() error { return checkSameShapes("operands", op.Op().Operands()) }

func checkSameShapes(what string, values []*mlir.Value) error {
	for _, v := range values {
		if !slices.Equal(Shape(v), Shape(values[0])) {
			return fmt.Errorf("%s must have one shape, unlike %s and %s", what, mlir.Brief(values[0].Type()), mlir.Brief(v.Type()))
		}
	}
	return nil
}

// Verify checks that the inits are shaped as the inputs are without the dimensions.
func (op *ReduceOp) Verify() error {
	switch {
	case len(op.Inputs()) == 0:
		return errors.New("needs an input")
	case !slices.IsSorted(op.Dimensions()):
		return errors.New("dimensions must be in ascending order")
	}
	return cmp.Or(checkSameShapes("inputs", op.Inputs()), checkSameShapes("inits", op.Inits()),
		checkDropped(op.Inputs()[0], op.Inits()[0], op.Dimensions()))
}

// Verify checks that the input is shaped as the init is without the dimensions.
func (op *BroadcastOp) Verify() error { return checkDropped(op.Init(), op.Input(), op.Dimensions()) }

func checkDropped(whole, part *mlir.Value, dims []int64) error {
	if err := checkDims("dimensions", dims, Rank(whole)); err != nil {
		return err
	}
	var want []int64
	for dim, size := range Shape(whole) {
		if !slices.Contains(dims, int64(dim)) {
			want = append(want, size)
		}
	}
	if !slices.Equal(Shape(part), want) {
		return fmt.Errorf("needs %s to be shaped as %s is without the dimensions %v", mlir.Brief(part.Type()), mlir.Brief(whole.Type()), dims)
	}
	return nil
}

// checkDims checks that a property lists different dimensions of an operand of the given rank.
func checkDims(prop string, dims []int64, rank int) error {
	seen := make([]bool, rank)
	for _, dim := range dims {
		if dim < 0 || dim >= int64(rank) || seen[dim] {
			return fmt.Errorf("%s must list different dimensions below %d, not %v", prop, rank, dims)
		}
		seen[dim] = true
	}
	return nil
}

// Verify checks that the permutation takes the input's shape to the init's.
func (op *TransposeOp) Verify() error {
	order, from := op.Permutation(), Shape(op.Input())
	if err := checkDims("permutation", order, len(from)); err != nil {
		return err
	}
	if len(order) != len(from) || !slices.Equal(lists.Pick(from, order), Shape(op.Init())) {
		return fmt.Errorf("permutation %v does not take %s to %s", order, mlir.Brief(op.Input().Type()), mlir.Brief(op.Init().Type()))
	}
	return nil
}

// Verify checks that there is an element for each init of the op around.
func (op *YieldOp) Verify() error {
	parent, err := structuredParent(op.Op())
	if parent == nil {
		return err
	}
	if want := lists.Map(parent.Inits(), ElemType); !mlir.HaveTypes(op.Values(), want) {
		return fmt.Errorf("must give an element for each output: (%s), not (%s)", mlir.TypeList(want), mlir.TypeList(mlir.TypesOf(op.Values())))
	}
	return nil
}

// Verify checks that the op around has the loop.
func (op *IndexOp) Verify() error {
	parent, err := structuredParent(op.Op())
	if parent == nil {
		return err
	}
	if loops := len(parent.Iterators()); op.Dim() >= int64(loops) {
		return fmt.Errorf("asks for loop %d of an op that has %d", op.Dim(), loops)
	}
	return nil
}

// structuredParent returns nil and no error for a parent that is unregistered.
func structuredParent(op *mlir.Op) (Structured, error) {
	if parent := op.Parent(); parent != nil {
		if s, ok := mlir.As[Structured](parent); ok || parent.Def() == nil {
			return s, nil
		}
	}
	return nil, errors.New("must be directly in a structured op, such as linalg.generic")
}
