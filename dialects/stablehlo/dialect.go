// Package stablehlo is the dialect in which JAX, PyTorch, TensorFlow and GoMLX export models: pure ops on whole tensors.
//
// One rule for each op both verifies it and gives its builder the result types, so a model is built with no types to spell out and
// no errors to check. The package lower/stablehlotolinalg says what the ops compute.
package stablehlo

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the stablehlo dialect.
var Dialect = &mlir.Dialect{
	Name:        "stablehlo",
	Doc:         "has the tensor ops that machine-learning frameworks export.",
	Defs:        definitions,
	Partial:     true,
	Requires:    []*mlir.Dialect{quant.Dialect},
	Materialize: materialize,
	Attach:      attachSyntax,
}

func materialize(b *mlir.Builder, value mlir.Attribute, t mlir.Type) *mlir.Op {
	if _, ok := value.(mlir.ElementsAttr); !ok || !anyTensor.Accepts(t) {
		return nil
	}
	return b.Create(ConstantDef, mlir.Parts{Props: []mlir.Attribute{value}, Results: []mlir.Type{t}})
}

// Verify checks the values against the results of a function that the op ends.
func (op *ReturnOp) Verify() error {
	if fn, ok := mlir.As[mlir.Function](op.Op().Parent()); ok {
		if _, want := fn.Signature(); !mlir.HaveTypes(op.Values(), want) {
			return fmt.Errorf("returns (%s), but its function returns (%s)", mlir.TypeList(mlir.TypesOf(op.Values())), mlir.TypeList(want))
		}
	}
	return nil
}

// VerifySymbols checks that the name has a namespace, and that the decomposition has the op's types.
func (op *CompositeOp) VerifySymbols(symbols *mlir.Symbols) error {
	if space, name, _ := strings.Cut(op.Name(), "."); space == "" || name == "" {
		return errors.New("needs a name with a namespace, such as \"my.op\"")
	}
	fn, ok := mlir.As[mlir.Function](symbols.Lookup(op, op.Decomposition()))
	if !ok {
		return fmt.Errorf("needs a function @%s as its decomposition", op.Decomposition())
	}
	if params, results := fn.Signature(); !mlir.HaveTypes(op.Inputs(), params) || !mlir.HaveTypes(op.Outputs(), results) {
		return fmt.Errorf("needs the types of @%s, (%s) -> (%s)", op.Decomposition(), mlir.TypeList(params), mlir.TypeList(results))
	}
	return nil
}

// Fold looks into a tuple that is made in sight.
func (op *GetTupleElementOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if tuple, ok := mlir.As[*TupleOp](op.Operand()); ok && tuple.Val()[op.Index()].Type() == op.Result().Type() {
		return tuple.Val()[op.Index()]
	}
	return nil
}

// Layouts returns the dimensions of the input (batch, feature), the kernel (input feature, output feature) and the
// result (batch, feature) of a convolution, each followed by the spatial ones.
func (a *ConvDimsAttr) Layouts() (input, kernel, output []int64) {
	return layoutOf(a, 0), layoutOf(a, 1), layoutOf(a, 2)
}

// Windows returns the window in each spatial dimension. The op must be valid.
func (op *ConvolutionOp) Windows() []Window {
	s := siteOf(op.Op())
	return s.windows(lists.Pick(s.shape(1), op.DimensionNumbers().KernelSpatialDimensions()), "lhs_dilation", "rhs_dilation")
}

// Windows returns the window in each dimension. The op must be valid.
func (op *ReduceWindowOp) Windows() []Window {
	return siteOf(op.Op()).windows(op.WindowDimensions(), "base_dilations", "window_dilations")
}

// Windows returns the window in each dimension. The op must be valid.
func (op *SelectAndScatterOp) Windows() []Window {
	return siteOf(op.Op()).windows(op.WindowDimensions(), "", "")
}
