package tensor

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// BuildGenerate builds the op tensor.generate and returns its result. Element builds one element from its
// indices. See [GenerateOp].
func BuildGenerate(b *mlir.Builder, t *mlir.TensorType, sizes []*mlir.Value,
	element func(b *mlir.Builder, indices []*mlir.Value) *mlir.Value,
) *mlir.Value {
	return fillBody(b, Generate(b, t, sizes).Op(), element)
}

func fillBody(b *mlir.Builder, op *mlir.Op, element func(*mlir.Builder, []*mlir.Value) *mlir.Value) *mlir.Value {
	block := b.AddBlock(op.Region(0), indexTypes(op.Result(0))...)
	inside := b.At(mlir.AtEnd(block))
	Yield(inside, element(inside, block.Args()))
	return op.Result(0)
}

func indexTypes(tensor *mlir.Value) []mlir.Type {
	return slices.Repeat([]mlir.Type{mlir.Index}, typeOf(tensor).Rank())
}

func checkBody(op *mlir.Op) error {
	if want := indexTypes(op.Result(0)); !mlir.HaveTypes(op.Region(0).Args(), want) {
		return fmt.Errorf("needs a body with %d arguments of type index", len(want))
	}
	if got, want := op.Region(0).Entry().Last().Operand(0).Type(), typeOf(op.Result(0)).Elem(); got != want {
		return fmt.Errorf("needs a body that yields %s, not %s", mlir.Brief(want), mlir.Brief(got))
	}
	return nil
}

// Sizes returns the sizes of the result.
func (op *EmptyOp) Sizes() shaped.Indices {
	return shaped.Join(typeOf(op.Result()).Shape(), op.DynamicSizes())
}

// Sizes returns the sizes of the result.
func (op *GenerateOp) Sizes() shaped.Indices {
	return shaped.Join(typeOf(op.Result()).Shape(), op.DynamicSizes())
}

// Verify checks the number of sizes.
func (op *EmptyOp) Verify() error { return shapeop.CheckSizes(op.Result(), op.DynamicSizes()) }

// Verify checks the number of sizes.
func (op *SplatOp) Verify() error { return shapeop.CheckSizes(op.Result(), op.DynamicSizes()) }

// Verify checks the number of sizes.
func (op *GenerateOp) Verify() error { return shapeop.CheckSizes(op.Result(), op.DynamicSizes()) }

// VerifyRegions checks that the body takes indices and yields an element.
func (op *GenerateOp) VerifyRegions() error { return checkBody(op.Op()) }

// Verify checks the number of elements.
func (op *FromElementsOp) Verify() error {
	if t := typeOf(op.Result()); t.NumElements() != int64(len(op.Elements())) {
		return fmt.Errorf("needs %d elements for %s, not %d", t.NumElements(), mlir.Brief(t), len(op.Elements()))
	}
	return nil
}

// Fold gives the constant of constant elements.
func (op *FromElementsOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return dense(op.Result(), consts)
}

// Fold gives the constant of a constant number.
func (op *SplatOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if mlir.AnyComplex.Accepts(op.Input().Type()) {
		return nil
	}
	return dense(op.Result(), consts[:1])
}

// dense returns the constant with the type of v and the given elements, or nil if there is none.
func dense(v *mlir.Value, elems []mlir.Attribute) mlir.FoldResult {
	t := typeOf(v)
	number := mlir.AnyAttrOf(mlir.AnyIntegerAttr, mlir.AnyFloatAttr)
	if mlir.AnyComplex.Accepts(t.Elem()) {
		number = mlir.ArrayOf(number)
	}
	if !t.Static() || slices.ContainsFunc(elems, func(a mlir.Attribute) bool { return a == nil || !number.AcceptsAttr(a) }) {
		return nil
	}
	return v.Context().DenseAttr(t, elems...)
}

var staticEmpty = rewrite.On("tensor-static-empty", func(r *rewrite.Rewriter, op *EmptyOp) {
	if sizes, ok := op.Sizes().FoldedSizes(); ok {
		replaceCasting(r, op, Empty(r, withShape(op.Result(), sizes.Static()), sizes.Values()))
	}
})

var staticGenerate = rewrite.On("tensor-static-generate", func(r *rewrite.Rewriter, op *GenerateOp) {
	if sizes, ok := op.Sizes().FoldedSizes(); ok {
		static := Generate(r, withShape(op.Result(), sizes.Static()), sizes.Values())
		r.InlineRegion(op.Body(), static.Body(), nil)
		replaceCasting(r, op, static.Result())
	}
})

// joinedShape returns what the inputs say of the result's shape.
func (op *ConcatOp) joinedShape() ([]int64, error) {
	rank, dim := typeOf(op.Result()).Rank(), op.Dim()
	if len(op.Inputs()) == 0 {
		return nil, errors.New("needs at least one input")
	}
	if dim < 0 || dim >= int64(rank) {
		return nil, fmt.Errorf("cannot join along dimension %d of a result of rank %d", dim, rank)
	}
	shape, length := slices.Repeat([]int64{mlir.Dynamic}, rank), int64(0)
	for _, input := range op.Inputs() {
		t, ok := typeOf(input), false
		if t.Rank() == rank {
			shape[dim] = mlir.Dynamic
			shape, ok = merged(shape, t.Shape())
		}
		if !ok {
			return nil, fmt.Errorf("cannot join %s: it must have rank %d, and differ from the others only in dimension %d", mlir.Brief(t), rank, dim)
		}
		length = shapeop.Plus(length, shape[dim])
	}
	shape[dim] = length
	return shape, nil
}

// Verify checks that the shapes fit together.
func (op *ConcatOp) Verify() error {
	shape, err := op.joinedShape()
	if t := typeOf(op.Result()); err == nil && !slices.EqualFunc(shape, t.Shape(), shapeop.Agree) {
		return fmt.Errorf("gives %s, which cannot be %s", mlir.Brief(withShape(op.Result(), shape)), mlir.Brief(t))
	}
	return err
}

// Fold gives an input that is the only one.
func (op *ConcatOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if mlir.HaveTypes(op.Inputs(), []mlir.Type{op.Result().Type()}) {
		return op.Inputs()[0]
	}
	return nil
}

// concatOperands tells each input the sizes that the others show.
var concatOperands = rewrite.On("tensor-concat-operands", func(r *rewrite.Rewriter, op *ConcatOp) {
	if len(op.Inputs()) == 1 {
		replaceCasting(r, op, op.Inputs()[0])
		return
	}
	shape, _ := op.joinedShape()
	for i, input := range op.Inputs() {
		shape[op.Dim()] = typeOf(input).Shape()[op.Dim()]
		if !shapeop.Refines(typeOf(input).Shape(), shape) {
			r.SetOperand(op, i, Cast(r, withShape(input, shape), input))
		}
	}
})

var concatResult = rewrite.On("tensor-concat-result", func(r *rewrite.Rewriter, op *ConcatOp) {
	joined, _ := op.joinedShape()
	old := typeOf(op.Result()).Shape()
	if shape, ok := merged(joined, old); ok && !slices.Equal(shape, old) {
		replaceCasting(r, op, Concat(r, withShape(op.Result(), shape), op.Inputs(), op.Dim()))
	}
})
