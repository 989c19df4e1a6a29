package ranges

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// An Inferrer is an op that has no opcode, or knows better. Its view implements the interface, or [Define] adds it.
type Inferrer interface {
	// InferRange returns the fact about an integer v, which is a result of the op, or an argument of one of its
	// regions to which no value is passed. A fact of another width than v, such as the zero Fact, says nothing.
	InferRange(v *mlir.Value, known Known) Fact
}

// Known is what an [Inferrer] may ask.
type Known interface {
	// Of returns the fact about an operand of the op, or about a value that is defined before it.
	Of(v *mlir.Value) Fact
	// Width is [opcode.Width] for an integer, an index, or a vector or tensor of them, and otherwise 0.
	Width(v *mlir.Value) int
}

// Define makes the ops of some definitions an [Inferrer].
func Define(r *mlir.Registry, infer func(v *mlir.Value, known Known) Fact, defs ...*mlir.OpDef) {
	for _, def := range defs {
		mlir.Implement(r, def, func(*mlir.Op) Inferrer { return inferFunc(infer) })
	}
}

type inferFunc func(*mlir.Value, Known) Fact

func (f inferFunc) InferRange(v *mlir.Value, known Known) Fact { return f(v, known) }

// as returns f if it has the width, and otherwise knows nothing.
func (f Fact) as(width int) Fact {
	if f.Width() != width {
		return Any(width)
	}
	return f
}

// widthOf is given what tells the width of an index, since that takes time.
func widthOf(t mlir.Type, index func() int) int {
	switch t := t.(type) {
	case *mlir.IntegerType:
		return t.Width()
	case *mlir.IndexType:
		return index()
	case *mlir.VectorType, *mlir.TensorType:
		return widthOf(mlir.ElemType(t), index)
	}
	return 0
}

// Infer returns the fact about a value that is not passed on from another, given those about the operands of its op.
func Infer(v *mlir.Value, known Known) Fact {
	width, op := known.Width(v), v.Op()
	if v.IsArg() {
		op = v.Block().Parent()
	}
	if !Any(width).tracked() || op == nil || v.IsArg() && !v.Block().IsEntry() {
		return Any(width)
	}
	if view, ok := mlir.As[Inferrer](op); ok {
		return view.InferRange(v, known).as(width)
	}
	switch {
	case v.IsArg():
		return ofCounter(op, v, known)
	case op.Has(mlir.ConstantLike):
		return ofConstant(mlir.ConstantOf(v), width)
	case opcode.IsComposite(op):
		return ofExpansion(v, known).as(width)
	}
	o := opcode.Declared(op)
	var operands [3]Fact
	if o.Code == "" || len(op.Operands()) > len(operands) || len(op.Results()) != 1 {
		return Any(width)
	}
	for i, operand := range op.Operands() {
		operands[i] = known.Of(operand)
	}
	return Transfer(o, width, operands[:len(op.Operands())]...)
}

// maxElements bounds the elements of a constant that are read.
const maxElements = 1024

func ofConstant(value mlir.Attribute, width int) Fact {
	// An attribute may be wider than its value, as that of an index is. How a narrower one is extended is the op's business.
	exactly := func(n apint.Int) Fact { return Exactly(n.Trunc(min(width, n.Width()))).as(width) }
	if n, ok := mlir.ConstInt(value); ok {
		return exactly(n)
	}
	elems, ok := value.(*mlir.DenseAttr)
	if !ok || elems.Len() == 0 || elems.Len() > maxElements || widthOf(elems.Type(), func() int { return width }) == 0 {
		return Any(width)
	}
	f := Empty(width)
	for i := range elems.Len() {
		f = f.Join(exactly(elems.Int(i)))
	}
	return f
}

func ofExpansion(v *mlir.Value, known Known) Fact {
	op := v.Op()
	index, operands := mlir.Type(mlir.Index), make([]Fact, len(op.Operands()))
	for i, operand := range op.Operands() {
		operands[i] = known.Of(operand)
	}
	for _, each := range slices.Concat(op.Operands(), op.Results()) {
		if mlir.ElemType(each.Type()) == mlir.Index {
			index = op.Context().IntType(known.Width(each))
		}
	}
	formula, err := opcode.Expand(op, index)
	if err != nil {
		return Fact{}
	}
	return opcode.Run(formula, operands, func(t *opcode.Term, args []Fact) Fact {
		width := widthOf(t.Type, func() int { return mlir.BitWidth(index) })
		if t.Constant != nil {
			return ofConstant(t.Constant, width)
		}
		return Transfer(t.Operation, width, args...)
	})[v.Index()]
}

func ofCounter(op *mlir.Op, v *mlir.Value, known Known) Fact {
	width := known.Width(v)
	bound := func(x mlir.FoldResult) Fact {
		switch x := x.(type) {
		case *mlir.Value:
			return known.Of(x).as(width)
		case mlir.Attribute:
			return ofConstant(x, width)
		}
		return Any(width)
	}
	if loop, ok := mlir.As[loops.Counted](op); ok {
		for _, c := range loop.Counters() {
			if c.Var == v {
				return Counter(bound(c.Start), bound(c.End), bound(c.Step), c.Unsigned)
			}
		}
	}
	return Any(width)
}
