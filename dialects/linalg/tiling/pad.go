package tiling

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Padding says how [Pad] lengthens the loops of an op.
type Padding struct {
	// Sizes has, for each loop, a number that its steps become a multiple of. A loop without one, or with 0, stays as it is.
	Sizes shaped.Indices
	// Static first lengthens each of those loops to its [Bound], which it must have.
	Static bool
	// AtLeast makes Sizes the least steps in place of a factor of them.
	AtLeast bool
	// Values has the number that each operand is padded with. It is 0 where there is none.
	Values []mlir.Attribute
	// Keep marks the operands that get a tensor.pad that is never folded, and so are always copied.
	Keep []bool
}

// Padded is what [Pad] gives.
type Padded struct {
	// Op works on what Pads give.
	Op   *mlir.Op
	Pads []*mlir.Op
	// Results, which are slices of Op's, have replaced those of the old op.
	Results []*mlir.Value
}

// Pad replaces op with one on padded tensors. If the padding might change a reduction, then the new op is a
// linalg.generic that passes over it. Where zeros are added to a sum of floats, it makes them -0.0, which changes nothing.
func Pad(r *rewrite.Rewriter, op linalg.Structured, p Padding) (padded Padded, err error) {
	factors, longer, err := perLoop(op, p.Sizes)
	if err != nil {
		return padded, err
	}
	values, err := paddingValues(op, p.Values)
	if err != nil {
		return padded, err
	}
	if err := checkPadding(op, longer); err != nil {
		return padded, err
	}
	negateZeros(op, longer, values)
	sizes := make(shaped.Indices, len(longer))
	for loop := range sizes {
		n, ok := Bound(op, loop)
		if p.Static && longer[loop] && !ok {
			return padded, fmt.Errorf("no bound on the size of loop %d is known: tile it first", loop)
		}
		sizes[loop] = number(n)
	}
	r.StandAt(op)
	v := variantOf(op)
	for loop := range sizes {
		end := loopSize(r, op, loop)
		if !p.Static || !longer[loop] {
			sizes[loop] = end
		}
		if !longer[loop] {
			continue
		}
		if factor := greatest(r, factors[loop], number(1)); p.AtLeast {
			sizes[loop] = greatest(r, atMost(op, loop, sizes[loop], factor), factor)
		} else {
			sizes[loop] = affine.Product(r, ceilDiv(r, sizes[loop], factor), factor)
		}
		if longer[loop] = !sizes[loop].Equal(end); longer[loop] && !ignoresPadding(op, loop, values) {
			v.ends[loop] = arith.IndexValue(r, end)
		}
	}
	for i := range v.operands {
		if pad := padOperand(r.Builder, op, i, sizes, longer, values[i], i < len(p.Keep) && p.Keep[i]); pad != nil {
			padded.Pads = append(padded.Pads, pad.Op())
			v.operands[i] = pad
		}
	}
	if len(v.ends) > 0 {
		padded.Op = v.build(r.Builder)
	} else {
		padded.Op = cloneOn(r, r.Builder, op, v.operands)
	}
	for i, init := range op.Inits() {
		padded.Results = append(padded.Results, tensor.ExtractSlice(r, padded.Op.Result(i), shaped.Box(nil, sizesOf(r, init))))
	}
	r.Replace(op, padded.Results...)
	return padded, nil
}

// atMost returns limit if a loop is known not to exceed it, and otherwise the loop's size.
func atMost(op Tileable, loop int, size, limit shaped.Index) shaped.Index {
	if n, ok := Bound(op, loop); ok && n <= limit.Static() {
		return limit
	}
	return size
}

var isNumber = mlir.AnyOf(mlir.AnySignlessInteger, mlir.AnyFloat, mlir.Index)

func paddingValues(op linalg.Structured, given []mlir.Attribute) ([]mlir.Attribute, error) {
	values := make([]mlir.Attribute, len(op.Op().Operands()))
	copy(values, given)
	for i, v := range op.Op().Operands() {
		switch t := linalg.ElemType(v); {
		case !shaped.IsTensor(v):
		case !isNumber.Accepts(t):
			return nil, fmt.Errorf("elements of type %s cannot be padded", t)
		case values[i] == nil:
			values[i] = linalg.Zero(v.Context(), t)
		case mlir.TypeOfAttr(values[i]) != t:
			return nil, fmt.Errorf("operand %d needs a padding value of type %s, not %s", i, t, mlir.Brief(values[i]))
		}
	}
	return values, nil
}

// checkPadding reports whether the marked loops can run further, on made-up elements.
func checkPadding(op linalg.Structured, longer []bool) error {
	if !linalg.OnTensors(op) {
		return errors.New("the op is not on tensors")
	}
	for inner := range op.Body().Ops() {
		if slices.Contains(longer, true) && (!mlir.IsSpeculatable(inner) || !mlir.IsEffectFree(inner)) {
			return fmt.Errorf("'%s' in the body may fail on the padding", inner.Name())
		}
	}
	return checkCuts(op, longer)
}

// padOperand builds operand i with room for loops of the given sizes. It returns nil if it has that.
func padOperand(b *mlir.Builder, op linalg.Structured, i int, sizes shaped.Indices, longer []bool, value mlir.Attribute,
	keep bool,
) *mlir.Value {
	v, subscripts := op.Op().Operand(i), op.Maps()[i].Results
	grows := (&box{cut: longer}).cuts
	if !shaped.IsTensor(v) || !keep && !slices.ContainsFunc(subscripts, grows) {
		return nil
	}
	after, shape := make(shaped.Indices, len(subscripts)), slices.Clone(linalg.Shape(v))
	for dim, e := range subscripts {
		if grows(e) {
			has, needs := sizeOf(b, v, dim), reach(b, e, sizes)
			if _, isLoop := e.AsDim(); !isLoop {
				needs = greatest(b, needs, has)
			}
			after[dim], shape[dim] = minus(b, needs, has), needs.Static()
		}
	}
	pad := tensor.Pad(b, v, make(shaped.Indices, len(after)), after, arith.Constant(b, value))
	pad.SetType(b.Context().TensorType(shape, linalg.ElemType(v), nil))
	(*tensor.PadOp)(pad.Op()).SetNofold(keep)
	return pad
}
