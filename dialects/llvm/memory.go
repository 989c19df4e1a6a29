package llvm

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// Alloca builds the op llvm.alloca, for count elements in address space 0, and returns its result. See [AllocaOp].
func Alloca(b mlir.Creator, elem mlir.Type, count *mlir.Value, options ...mlir.Option) *mlir.Value {
	return AllocaIn(b, 0, elem, count, options...)
}

// AllocaIn is [Alloca] in any address space.
func AllocaIn(b mlir.Creator, addressSpace int64, elem mlir.Type, count *mlir.Value, options ...mlir.Option) *mlir.Value {
	return b.Create(AllocaDef, mlir.Parts{
		Operands: []*mlir.Value{count},
		Results:  []mlir.Type{NewPtrType(b.Context(), addressSpace)},
		Props:    []mlir.Attribute{elem},
	}, options...).Result(0)
}

// Verify checks that memory can hold the element type.
func (op *AllocaOp) Verify() error {
	if t, ok := op.ElemType().(*TargetType); ok && !t.InMemory() {
		return fmt.Errorf("cannot allocate the target type %s", mlir.Brief(t))
	}
	return nil
}

// Verify checks the rules for an atomic load, and that only a pointer is dereferenceable.
func (op *LoadOp) Verify() error {
	if err := verifyDereferenceable(op.Dereferenceable(), op.Res()); err != nil {
		return err
	}
	return verifyAccess(op.Op(), op.Res().Type(), op.Ordering(), Release)
}

// Verify checks the rules for an atomic store.
func (op *StoreOp) Verify() error {
	return verifyAccess(op.Op(), op.Value().Type(), op.Ordering(), Acquire)
}

func verifyAccess(op *mlir.Op, t mlir.Type, ordering, senseless Ordering) error {
	switch {
	case ordering == NotAtomic && op.Prop("syncscope") != nil:
		return errors.New("has a syncscope but is not atomic")
	case ordering == NotAtomic:
		return nil
	case ordering == senseless || ordering == AcqRel:
		return fmt.Errorf("cannot have the ordering '%s'", ordering)
	case op.Prop("alignment") == nil:
		return errors.New("needs an alignment to be atomic")
	}
	return verifyAtomicType(op, t)
}

func verifyDereferenceable(promise *DereferenceableAttr, result *mlir.Value) error {
	if promise != nil && !is[*PtrType](result.Type()) {
		return fmt.Errorf("is dereferenceable, so its result must be a pointer, not %s", mlir.Brief(result.Type()))
	}
	return nil
}

// AfterAllocas returns the point in a function's entry block after the leading constants and allocas of constant size.
func AfterAllocas(entry *mlir.Block) mlir.Point {
	at := mlir.AtStart(entry)
	for op := range entry.Ops() {
		if op.Def() == AllocaDef && mlir.ConstantOf(op.Operand(0)) != nil {
			at = mlir.After(op)
		} else if op.Def() == AllocaDef || len(op.Results()) != 1 || !madeOfConstants(op) {
			break
		}
	}
	return at
}

// madeOfConstants reports whether op, which follows only constants and allocas, is a constant or a step towards one.
func madeOfConstants(op *mlir.Op) bool {
	for _, v := range op.Operands() {
		if v.IsArg() || v.Op().Def() == AllocaDef {
			return false
		}
	}
	return len(op.Regions()) == 0 && mlir.IsEffectFree(op)
}
