package vectorize

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

var isLane = mlir.AnyOf(mlir.AnySignlessInteger, mlir.AnyFloat, mlir.Index)

// CheckBody reports whether the elements of op's operands, and the ops of its body, can be those of vectors.
func CheckBody(op linalg.Structured) error {
	for _, v := range op.Op().Operands() {
		// Other elements lie closer together in a vector than in memory.
		t := linalg.ElemType(v)
		isWhole := t == mlir.Index || isLane.Accepts(t) && slices.Contains([]int{8, 16, 32, 64}, mlir.BitWidth(t))
		if !isWhole || mlir.AnyVector.Accepts(v.Type()) {
			return fmt.Errorf("elements of type %s cannot be moved as vectors", t)
		}
	}
	for inner := range op.Body().Ops() {
		if !widens(inner) {
			return fmt.Errorf("'%s' in the body has no form for vectors", inner.Name())
		}
	}
	return nil
}

func widens(op *mlir.Op) bool {
	if slices.ContainsFunc(mlir.TypesOf(slices.Concat(op.Operands(), op.Results())), mlir.Not(isLane).Accepts) {
		return false
	}
	switch view := op.View().(type) {
	case *linalg.YieldOp, *linalg.IndexOp:
		return true
	case *affine.ApplyOp:
		return isPolynomial(op, view.Applied(), view.Applied().Map.Results[0])
	}
	if op.Has(mlir.ConstantLike) {
		return true
	}
	if !op.Has(mlir.Elementwise) || len(op.Regions()) > 0 || !mlir.IsEffectFree(op) || !mlir.IsSpeculatable(op) && !divides(op) {
		return false
	}
	for i, field := range op.Def().Operands {
		for _, v := range op.OperandGroup(i) {
			if field.Is != nil && !field.Is.Accepts(op.Context().VectorType([]int64{2}, v.Type())) {
				return false
			}
		}
	}
	return true
}

func divides(op *mlir.Op) bool { return opcode.Of(op).Code.Divides() }

// varies reports whether an expression of an affine.apply uses a value of the body.
func varies(op *mlir.Op, a affine.Applied, e affinemap.Expr) bool {
	for part := range e.Walk() {
		if v := a.Operand(part); v != nil && v.Block() == op.Block() {
			return true
		}
	}
	return false
}

// isPolynomial reports whether an expression only adds and multiplies the values of the body.
func isPolynomial(op *mlir.Op, a affine.Applied, e affinemap.Expr) bool {
	if !e.Kind().IsBinary() || !varies(op, a, e) {
		return true
	}
	return e.Kind() <= affinemap.KindMul && isPolynomial(op, a, e.LHS()) && isPolynomial(op, a, e.RHS())
}

// Lanes runs the body of a structured op, which has passed [CheckBody], for many points at once.
// A value that is the same at all of them stays a scalar.
type Lanes struct {
	*mlir.Builder
	// Shape is that of the vectors.
	Shape []int64
	// Counter builds the counter of a loop.
	Counter func(loop int) *mlir.Value
	// mask, if set, builds the vector that is false for the points that do not exist.
	mask func() *mlir.Value

	values mlir.Mapping
}

// Run builds the ops of the body but for its end and the given ones, from an element of each operand that it uses.
func (l *Lanes) Run(op linalg.Structured, elements []*mlir.Value, except ...*mlir.Op) {
	for i, element := range elements {
		if element != nil {
			l.values.Set(op.Body().Arg(i), element)
		}
	}
	for inner := range op.Body().Ops() {
		if inner != op.Body().Last() && !slices.Contains(except, inner) {
			l.widen(inner)
		}
	}
}

// Vector returns the vector for a value that the body uses, after [Lanes.Run].
func (l *Lanes) Vector(v *mlir.Value) *mlir.Value { return l.spread(l.values.Value(v)) }

func isVector(v *mlir.Value) bool { return mlir.AnyVector.Accepts(v.Type()) }

func (l *Lanes) spread(v *mlir.Value) *mlir.Value {
	if isVector(v) || len(l.Shape) == 0 {
		return v
	}
	return vector.Broadcast(l, l.Context().VectorType(l.Shape, v.Type()), v)
}

func (l *Lanes) widen(op *mlir.Op) {
	operands, guards := l.values.Values(op.Operands()), l.mask != nil && divides(op)
	if index, ok := op.View().(*linalg.IndexOp); ok {
		l.values.Set(index.Result(), l.Counter(int(index.Dim())))
		return
	}
	if !guards && !slices.ContainsFunc(operands, isVector) {
		l.Clone(op, &l.values)
		return
	}
	if apply, ok := op.View().(*affine.ApplyOp); ok {
		l.values.Set(apply.Result(), l.polynomial(op, apply.Applied(), apply.Applied().Map.Results[0]))
		return
	}
	parts := mlir.Parts{Props: op.Props(), Attrs: op.Attrs(), Loc: op.Loc()}
	for _, v := range operands {
		parts.Operands = append(parts.Operands, l.spread(v))
	}
	for _, v := range op.Results() {
		parts.Results = append(parts.Results, l.Context().VectorType(l.Shape, v.Type()))
	}
	if guards {
		parts.Operands[1] = arith.Select(l, l.mask(), parts.Operands[1], l.spread(arith.ConstantInt(l, op.Operand(1).Type(), 1)))
	}
	l.values.SetAll(op.Results(), l.Build(op.Info(), &parts).Results())
}

func (l *Lanes) polynomial(op *mlir.Op, a affine.Applied, e affinemap.Expr) *mlir.Value {
	switch {
	case a.Operand(e) != nil:
		return l.Vector(a.Operand(e))
	case !varies(op, a, e):
		a.Map.Results = []affinemap.Expr{e}
		return l.spread(affine.Apply(l, a.Composed()))
	case e.Kind() == affinemap.KindAdd:
		return arith.AddI(l, l.polynomial(op, a, e.LHS()), l.polynomial(op, a, e.RHS()))
	}
	return arith.MulI(l, l.polynomial(op, a, e.LHS()), l.polynomial(op, a, e.RHS()))
}
