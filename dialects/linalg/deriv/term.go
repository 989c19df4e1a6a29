package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// An operand is a tensor or scalar, with the map from the loops to its elements.
type operand struct {
	value      *mlir.Value
	subscripts affinemap.Map
}

func (o operand) with(v *mlir.Value) operand { return operand{v, o.subscripts} }

// A nest is the loops of a structured op, which other ops can share.
type nest struct {
	op       linalg.Structured
	operands []operand
}

func nestOf(op linalg.Structured) nest {
	n := nest{op: op}
	for i, m := range op.Maps() {
		n.operands = append(n.operands, operand{op.Op().Operand(i), m})
	}
	return n
}

// whole makes an operand of a tensor that has an element for each point.
func (n nest) whole(v *mlir.Value) operand {
	return operand{v, affinemap.Identity(n.operands[0].subscripts.Dims)}
}

// empty builds a tensor that has an element for each point.
func (n nest) empty(b *mlir.Builder, elem mlir.Type) *mlir.Value {
	var sizes []*mlir.Value
	shape := linalg.StaticLoopSizes(n.op)
	for loop, size := range linalg.LoopSizes(b, n.op) {
		if shape[loop] == mlir.Dynamic {
			sizes = append(sizes, size.Value)
		}
	}
	return tensor.Empty(b, b.Context().TensorType(shape, elem, nil), sizes)
}

// spread returns the tensor of the elements that an operand has at each point.
func (n nest) spread(b *mlir.Builder, o operand) *mlir.Value {
	elem := linalg.ElemType(o.value)
	if o.subscripts.IsIdentity() && o.value.Type() == b.Context().TensorType(linalg.StaticLoopSizes(n.op), elem, nil) {
		return o.value
	}
	return n.build(b, "", n.whole(n.empty(b, elem)), o)
}

var combiners = opcode.In(arith.Dialect)

// build makes the op that combines the product of the factors at each point with the init, or without a combiner puts it there.
func (n nest) build(b *mlir.Builder, combiner opcode.Code, init operand, factors ...operand) *mlir.Value {
	var inputs []*mlir.Value
	var maps []affinemap.Map
	take := func(o operand) { inputs, maps = append(inputs, o.value), append(maps, o.subscripts) }
	for _, factor := range factors {
		take(factor)
	}
	iterators := linalg.Parallel(init.subscripts.Dims)
	for loop, extent := range linalg.Extents(n.op) {
		has := func(m affinemap.Map) bool { return slices.ContainsFunc(m.Results, affinemap.Dim(loop).Equal) }
		if has(init.subscripts) {
			continue
		}
		iterators[loop] = linalg.IteratorReduction
		if !slices.ContainsFunc(maps, has) {
			take(n.operands[extent.Operand]) // It only gives the loop its size.
		}
	}
	return linalg.Generic(b, inputs, mlir.Maybe(init.value), append(maps, init.subscripts), iterators,
		func(b *mlir.Builder, elements []*mlir.Value) []*mlir.Value {
			v, old := elements[0], elements[len(inputs)]
			if len(factors) == 2 {
				v = arith.MulF(b, v, elements[1])
			}
			if combiner == "" {
				return []*mlir.Value{v}
			}
			return b.Create(combiners.Def(combiner, v.Type(), v.Type()), mlir.Parts{Operands: []*mlir.Value{old, v}}).Results()
		}).Results()[0]
}

// emptyLike builds a tensor.empty of the type and sizes of v, or of rank 0 for a scalar.
func emptyLike(b mlir.Creator, v *mlir.Value) *mlir.Value {
	if !mlir.AnyTensor.Accepts(v.Type()) {
		return linalg.Empty(b, nil, v.Type())
	}
	return tensor.Empty(b, v.Type(), linalg.Sizes(b, v).Values())
}

// A term is an op on floats that [nest.build] might have made. Only a sum has two factors.
type term struct {
	nest
	combiner opcode.Code
	factors  []operand
	init     operand
}

// termOf returns nil for any other op.
func termOf(op linalg.Structured) *term {
	if len(op.Op().Results()) != 1 || !mlir.AnyFloat.Accepts(linalg.ElemType(op.Inits()[0])) || !mlir.IsEffectFree(op.Op()) {
		return nil
	}
	t := &term{nest: nestOf(op)}
	t.init = t.operands[len(op.Inputs())]
	v := op.Body().Last().Operand(0)
	if combiner, part := reductionOf(op, 0); part != nil {
		t.combiner, v = combiner, part
	} else if !t.init.subscripts.IsPermutation() {
		return nil
	}
	elements := []*mlir.Value{v}
	if product, ok := mlir.As[*arith.MulFOp](v); ok && t.combiner == opcode.FAdd {
		elements = product.Op().Operands()
	}
	for _, element := range elements {
		if !element.IsArg() || element.Block() != op.Body() || element.Index() >= len(op.Inputs()) {
			return nil
		}
		t.factors = append(t.factors, t.operands[element.Index()])
	}
	return t
}

// reductionOf returns how init i is combined at each point, and with what. That is nil unless the body does no more with the init.
func reductionOf(op linalg.Structured, i int) (opcode.Code, *mlir.Value) {
	sofar, next := op.Body().Arg(len(op.Inputs())+i), op.Body().Last().Operand(i)
	use := sofar.OnlyUse()
	if use == nil || use.User() != next.Op() || next.OnlyUse() == nil {
		return "", nil
	}
	code := opcode.Of(next.Op()).Code
	if !slices.Contains([]opcode.Code{opcode.FAdd, opcode.Maximum, opcode.Minimum, opcode.MaxNum, opcode.MinNum}, code) {
		return "", nil
	}
	return code, next.Op().Operand(1 - use.Index())
}
