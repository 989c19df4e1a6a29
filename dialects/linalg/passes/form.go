package passes

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// An operand is a value that a structured op takes, with the way that it does.
type operand struct {
	value      *mlir.Value
	subscripts affinemap.Map
	// element is the argument of a body that stands for it.
	element *mlir.Value
}

// A form is a structured op taken apart, so that it can be changed and then built as a linalg.generic.
type form struct {
	inputs, inits []operand
	iterators     []linalg.Iterator
}

func formOf(op linalg.Structured) form {
	all := make([]operand, 0, len(op.Op().Operands()))
	for i, m := range op.Maps() {
		all = append(all, operand{op.Op().Operand(i), m, op.Body().Arg(i)})
	}
	n := len(op.Inputs())
	return form{all[:n:n], all[n:], op.Iterators()}
}

func structuredOf(op *linalg.GenericOp) linalg.Structured {
	s, _ := mlir.As[linalg.Structured](op)
	return s
}

func (f form) operands() []operand { return slices.Concat(f.inputs, f.inits) }

func split(operands []operand) (values []*mlir.Value, maps []affinemap.Map) {
	values, maps = make([]*mlir.Value, len(operands)), make([]affinemap.Map, len(operands))
	for i, o := range operands {
		values[i], maps[i] = o.value, o.subscripts
	}
	return values, maps
}

// fits reports whether each loop has a size, and the operands have room for it.
func (f form) fits() bool {
	values, maps := split(f.operands())
	return len(values) > 0 && linalg.Fit(linalg.Shapes(values), maps)
}

// build makes the linalg.generic, and moves the ops of old's body into it. Those may use no other arguments than the form's elements.
func (f form) build(r *rewrite.Rewriter, old linalg.Structured) *mlir.Op {
	operands := f.operands()
	values, maps := split(operands)
	op := linalg.Generic(r.Builder, values[:len(f.inputs)], values[len(f.inputs):], maps, f.iterators, nil).Op()
	body := r.AddBlock(op.Region(0))
	for _, o := range operands {
		r.ReplaceUses(o.element, body.AddArg(o.element.Type(), o.element.Loc()))
	}
	for inner := range old.Body().Ops() {
		r.Move(inner, mlir.AtEnd(body))
	}
	return op
}

// replace puts the form in the place of old.
func (f form) replace(r *rewrite.Rewriter, old linalg.Structured) *mlir.Op {
	op := f.build(r, old)
	linalg.KeepAttrs(op, old.Op())
	r.ReplaceWithOp(old, op)
	return op
}

// renumberLoops makes each linalg.index of op compute a result of m from the counters of the loops that op is about to get.
func renumberLoops(r *rewrite.Rewriter, op linalg.Structured, m affinemap.Map) {
	for _, index := range linalg.Indices(op) {
		b := r.At(mlir.Before(index))
		r.Replace(index, linalg.Subscript(b, m.Results[index.Dim()], func(loop int) *mlir.Value { return linalg.Index(b, int64(loop)) }))
	}
}

func isLoop(e affinemap.Expr) bool { return e.Kind() == affinemap.KindDim }
