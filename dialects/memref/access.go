package memref

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Load builds the op memref.load and returns its result. See [LoadOp].
func Load(b mlir.Creator, memref *mlir.Value, indices ...*mlir.Value) *mlir.Value {
	return b.Create(LoadDef, mlir.Parts{Operands: append([]*mlir.Value{memref}, indices...)}).Result(0)
}

// Store builds the op memref.store. See [StoreOp].
func Store(b mlir.Creator, value, memref *mlir.Value, indices ...*mlir.Value) *StoreOp {
	return (*StoreOp)(b.Create(StoreDef, mlir.Parts{Operands: append([]*mlir.Value{value, memref}, indices...)}))
}

// Verify checks the number of indices.
func (op *LoadOp) Verify() error { return shapeop.CheckIndices(op.Memref(), op.Indices()) }

// Verify checks the number of indices.
func (op *StoreOp) Verify() error { return shapeop.CheckIndices(op.Memref(), op.Indices()) }

// Verify checks the number of indices.
func (op *PrefetchOp) Verify() error { return shapeop.CheckIndices(op.Memref(), op.Indices()) }

// Fold looks through a cast of the memref.
func (op *StoreOp) Fold([]mlir.Attribute) mlir.FoldResult {
	return shapeop.SkipMemRefCasts(op.Op(), op.Value())
}

// Fold looks through a cast of the memref.
func (op *AtomicRMWOp) Fold([]mlir.Attribute) mlir.FoldResult {
	return shapeop.SkipMemRefCasts(op.Op(), nil)
}

// Verify checks the number of indices, and that the kind suits the elements.
func (op *AtomicRMWOp) Verify() error {
	want := mlir.AnyType
	switch op.Kind() {
	case arith.RMWAddF, arith.RMWMulF, arith.RMWMaximumF, arith.RMWMinimumF:
		want = mlir.AnyFloat
	case arith.RMWAddI, arith.RMWMulI, arith.RMWAndI, arith.RMWOrI, arith.RMWXOrI, arith.RMWMaxS, arith.RMWMaxU, arith.RMWMinS, arith.RMWMinU:
		want = mlir.AnyInteger
	default:
	}
	if t := op.Value().Type(); !want.Accepts(t) {
		return fmt.Errorf("of kind %s needs %s, not %s", op.Kind(), want.Describe(), t)
	}
	return shapeop.CheckIndices(op.Memref(), op.Indices())
}

// Verify checks that the body takes the element.
func (op *GenericAtomicRMWOp) Verify() error {
	if t := op.Result().Type(); !mlir.HaveTypes(op.Body().Args(), []mlir.Type{t}) {
		return fmt.Errorf("needs a body with one argument, of type %s", t)
	}
	return nil
}

// VerifyRegions checks that the body can run again without harm.
func (op *GenericAtomicRMWOp) VerifyRegions() error {
	for inner := range op.Body().Walk() {
		if inner.Def() != nil && !inner.Has(mlir.RecursiveEffects) && !mlir.IsEffectFree(inner) {
			return inner.Errorf("may touch memory, which the body of 'memref.generic_atomic_rmw' must not")
		}
	}
	return nil
}

// Verify checks that the value is an element.
func (op *AtomicYieldOp) Verify() error {
	if want := mlir.TypesOf(op.Op().Parent().Results()); !mlir.HaveTypes(op.Op().Operands(), want) {
		return fmt.Errorf("must yield %s, not %s", mlir.TypeList(want), mlir.Brief(op.Value().Type()))
	}
	return nil
}

// Fold looks through casts that only forget.
func (op *CopyOp) Fold([]mlir.Attribute) mlir.FoldResult {
	for i, v := range op.Op().Operands() {
		if precise := BeforeCast(v); precise != nil && mlir.CompatibleShapes(precise.Type(), op.Op().Operand(1-i).Type()) {
			op.Op().SetOperand(i, precise)
			return mlir.InPlace
		}
	}
	return nil
}

var needlessCopy = rewrite.On("memref-needless-copy", func(r *rewrite.Rewriter, op *CopyOp) {
	if op.Source() == op.Target() || slices.Contains(typeOf(op.Source()).Shape(), 0) || slices.Contains(typeOf(op.Target()).Shape(), 0) {
		r.Erase(op)
	}
})

// A Place is an element of a memref.
type Place struct {
	Memref  *mlir.Value
	Indices []*mlir.Value
}

// A Transfer is what memref.dma_start copies. Stride and PerStride are both nil or both set.
type Transfer struct {
	From, To, Tag            Place
	Count, Stride, PerStride *mlir.Value
}

// DMAStart builds the op memref.dma_start. See [DMAStartOp].
func DMAStart(b mlir.Creator, t Transfer, options ...mlir.Option) *DMAStartOp {
	operands := slices.Concat(
		mlir.Maybe(t.From.Memref), t.From.Indices, mlir.Maybe(t.To.Memref), t.To.Indices, mlir.Maybe(t.Count),
		mlir.Maybe(t.Tag.Memref), t.Tag.Indices, mlir.Maybe(t.Stride), mlir.Maybe(t.PerStride))
	return (*DMAStartOp)(b.Create(DMAStartDef, mlir.Parts{Operands: operands}, options...))
}

// Transfer returns what a valid op copies.
func (op *DMAStartOp) Transfer() Transfer {
	t, _ := op.transfer()
	return t
}

// Verify checks that the operands make a [Transfer].
func (op *DMAStartOp) Verify() error {
	_, err := op.transfer()
	return err
}

func (op *DMAStartOp) transfer() (t Transfer, err error) {
	rest := op.Operands()
	take := func(what string, is mlir.TypeConstraint) (v *mlir.Value) {
		if len(rest) == 0 || !is.Accepts(rest[0].Type()) {
			err = cmp.Or(err, fmt.Errorf("needs %s as %s", is.Describe(), what))
			return nil
		}
		v, rest = rest[0], rest[1:]
		return v
	}
	place := func(what string) (p Place) {
		if p.Memref = take(what, mlir.AnyRankedMemRef); p.Memref != nil {
			for range typeOf(p.Memref).Rank() {
				p.Indices = append(p.Indices, take("each index of "+what, mlir.Index))
			}
		}
		return p
	}
	t.From, t.To, t.Count, t.Tag = place("the source"), place("the destination"), take("the count", mlir.Index), place("the tag")
	if len(rest) > 0 {
		t.Stride, t.PerStride = take("the stride", mlir.Index), take("the count per stride", mlir.Index)
	}
	if len(rest) > 0 {
		err = cmp.Or(err, errors.New("has too many operands"))
	}
	return t, err
}

// Verify checks the number of indices.
func (op *DMAWaitOp) Verify() error { return shapeop.CheckIndices(op.Tag(), op.Indices()) }
