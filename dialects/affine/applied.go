package affine

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// Applied is a map with its operands: a value for each dimension, then one for each symbol. It is how ops hold
// bounds and subscripts.
type Applied struct {
	Map      affinemap.Map
	Operands []*mlir.Value
}

// Const returns the map whose results are the given numbers.
func Const(numbers ...int64) (a Applied) {
	for _, n := range numbers {
		a.Map.Results = append(a.Map.Results, affinemap.Const(n))
	}
	return a
}

// Dims returns the map whose results are the given values, as dimensions.
func Dims(values ...*mlir.Value) Applied { return Applied{affinemap.Identity(len(values)), values} }

// Symbol returns the map whose one result is the given value, as a symbol.
func Symbol(v *mlir.Value) Applied {
	return Applied{affinemap.Map{Symbols: 1, Results: []affinemap.Expr{affinemap.Symbol(0)}}, []*mlir.Value{v}}
}

func applied(m mlir.Attribute, operands []*mlir.Value) Applied {
	return Applied{m.(*mlir.AffineMapAttr).Map(), operands}
}

// Operand returns the value of a dimension or symbol, and nil for any other expression.
func (a Applied) Operand(e affinemap.Expr) *mlir.Value {
	if i := a.position(e); i >= 0 {
		return a.Operands[i]
	}
	return nil
}

func (a Applied) position(e affinemap.Expr) int {
	if i, ok := e.AsDim(); ok {
		return i
	}
	if i, ok := e.AsSymbol(); ok {
		return a.Map.Dims + i
	}
	return -1
}

func (a Applied) dims() []*mlir.Value    { return a.Operands[:a.Map.Dims] }
func (a Applied) symbols() []*mlir.Value { return a.Operands[a.Map.Dims:] }

func (a Applied) equal(other Applied) bool {
	return a.Map.Equal(other.Map) && slices.Equal(a.Operands, other.Operands)
}

func (a Applied) withResults(results ...affinemap.Expr) Applied {
	a.Map.Results = results
	return a
}

func (a Applied) transformed(change func(affinemap.Expr) affinemap.Expr) Applied {
	return a.withResults(lists.Map(a.Map.Results, change)...)
}

// constant returns the one result, if it is a number.
func (a Applied) constant() (int64, bool) {
	if len(a.Map.Results) != 1 {
		return 0, false
	}
	return a.Map.Results[0].AsConst()
}

// evaluate returns the value of e, if all operands that it uses are constants.
func (a Applied) evaluate(e affinemap.Expr, consts []mlir.Attribute) (int64, bool) {
	inputs := make([]int64, len(consts))
	for part := range e.Walk() {
		if i := a.position(part); i >= 0 {
			n, ok := consts[i].(*mlir.IntegerAttr)
			if !ok {
				return 0, false
			}
			inputs[i] = n.Int64()
		}
	}
	return e.Eval(inputs[:a.Map.Dims], inputs[a.Map.Dims:])
}

func (a Applied) checkCount() error {
	if want := a.Map.Inputs(); want != len(a.Operands) {
		return fmt.Errorf("needs %d operands for its dimensions and symbols, not %d", want, len(a.Operands))
	}
	return nil
}

// inputs numbers the operands of a map that is being put together.
type inputs struct {
	dims, symbols []*mlir.Value
}

func (in *inputs) addDim(v *mlir.Value) affinemap.Expr {
	in.dims = append(in.dims, v)
	return affinemap.Dim(len(in.dims) - 1)
}

func (in *inputs) addSymbol(v *mlir.Value) affinemap.Expr {
	in.symbols = append(in.symbols, v)
	return affinemap.Symbol(len(in.symbols) - 1)
}

// add takes in the operands of a, and returns its results in the new numbering.
func (in *inputs) add(a Applied) []affinemap.Expr {
	return a.renumbered(func(i int, v *mlir.Value) affinemap.Expr {
		if i < a.Map.Dims {
			return in.addDim(v)
		}
		return in.addSymbol(v)
	})
}

func (in *inputs) apply(results []affinemap.Expr) Applied {
	return Applied{affinemap.Map{Dims: len(in.dims), Symbols: len(in.symbols), Results: results}, slices.Concat(in.dims, in.symbols)}
}

// renumbered returns the results with what to gives in place of each operand, which it is asked for in order.
func (a Applied) renumbered(to func(i int, v *mlir.Value) affinemap.Expr) []affinemap.Expr {
	exprs := make([]affinemap.Expr, len(a.Operands))
	for i, v := range a.Operands {
		exprs[i] = to(i, v)
	}
	return a.Map.Substitute(exprs[:a.Map.Dims], exprs[a.Map.Dims:], 0, 0).Results
}
