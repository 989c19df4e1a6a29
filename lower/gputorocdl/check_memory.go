package gputorocdl

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/mlir"
)

// shortConstantSpace is constant memory by pointers of 32 bits.
const shortConstantSpace = 6

var (
	writableSpaces = []int64{rocdl.FlatSpace, rocdl.GlobalSpace, rocdl.SharedSpace, rocdl.PrivateSpace, rocdl.FatRawSpace}
	readableSpaces = append([]int64{rocdl.ConstantSpace, shortConstantSpace}, writableSpaces...)
	// globalSpaces are the names of the one memory that all work-items share.
	globalSpaces = []int64{rocdl.FlatSpace, rocdl.GlobalSpace, rocdl.ConstantSpace, shortConstantSpace}
)

// accesses gives the operands through which an op reads and writes, or -1.
var accesses = map[*mlir.OpDef]struct{ read, written int }{
	llvm.LoadDef: {0, -1}, llvm.MaskedLoadDef: {0, -1}, llvm.MaskedGatherDef: {0, -1}, llvm.MaskedExpandLoadDef: {0, -1},
	llvm.StoreDef: {-1, 1}, llvm.MaskedStoreDef: {-1, 1}, llvm.MaskedScatterDef: {-1, 1}, llvm.MaskedCompressStoreDef: {-1, 1},
	llvm.AtomicRMWDef: {-1, 0}, llvm.CmpXchgDef: {-1, 0}, llvm.MemsetDef: {-1, 0}, llvm.MemsetInlineDef: {-1, 0},
	llvm.MemcpyDef: {1, 0}, llvm.MemcpyInlineDef: {1, 0}, llvm.MemmoveDef: {1, 0},
}

// spaceOf returns the address space of a pointer or of a vector of them, and -1 for any other value.
func spaceOf(v *mlir.Value) int64 {
	if pointer, ok := mlir.ElemType(v.Type()).(*llvm.PtrType); ok {
		return pointer.AddressSpace()
	}
	return -1
}

func (c *checker) memory(op *mlir.Op) error {
	switch op.Def() {
	case llvm.AllocaDef:
		if spaceOf(op.Result(0)) != rocdl.PrivateSpace {
			return errors.New("the stack is private memory; declare shared memory as a workgroup buffer of the kernel")
		}
		if mlir.ConstantOf(op.Operand(0)) == nil {
			return c.chip.Require(chipset.DynamicStack, "stack of a size that is not constant")
		}
	case llvm.PtrToIntDef:
		if spaceOf(op.Operand(0)) == rocdl.FatStructuredSpace {
			return errors.New("a pointer into a structured buffer is no number")
		}
	case llvm.GlobalDef:
		return checkGlobal((*llvm.GlobalOp)(op))
	case llvm.AddrSpaceCastDef:
		return c.cast(op.Operand(0), spaceOf(op.Result(0)))
	}
	access, ok := accesses[op.Def()]
	if !ok {
		return nil
	}
	if access.read >= 0 {
		if err := c.reach(op.Operand(access.read), readableSpaces, "read"); err != nil {
			return err
		}
	}
	if access.written >= 0 {
		if err := c.reach(op.Operand(access.written), writableSpaces, "write"); err != nil {
			return err
		}
	}
	if spaceOf(op.Operand(max(access.read, access.written))) == rocdl.FatRawSpace {
		if err := checkFatAccess(op); err != nil {
			return err
		}
	}
	if op.Def() == llvm.AtomicRMWDef || op.Def() == llvm.CmpXchgDef {
		return c.atomic(op)
	}
	return nil
}

func (c *checker) reach(pointer *mlir.Value, spaces []int64, verb string) error {
	if !slices.Contains(spaces, spaceOf(pointer)) {
		return fmt.Errorf("it cannot %s address space %d", verb, spaceOf(pointer))
	}
	if spaceOf(pointer) == rocdl.FlatSpace {
		return c.flatPointers()
	}
	return nil
}

func checkFatAccess(op *mlir.Op) error {
	update, atomic := mlir.As[*llvm.AtomicRMWOp](op)
	switch {
	case op.Def() == llvm.MaskedExpandLoadDef || op.Def() == llvm.MaskedCompressStoreDef:
		return errors.New("LLVM cannot expand from or compress into a buffer")
	case atomic && update.BinOp() == llvm.RMWXchg && update.Val().Type() == mlir.F64:
		return errors.New("LLVM cannot exchange an f64 in a buffer; exchange an i64")
	case slices.ContainsFunc(mlir.TypesOf(slices.Concat(op.Operands(), op.Results())), isLongFloat):
		return errors.New("LLVM cannot move floats of over 64 bits through a buffer")
	}
	return nil
}

func (c *checker) flatPointers() error {
	return c.chip.Require(chipset.FlatPointers, "flat pointers, so give the memory an address space")
}

func (c *checker) atomic(op *mlir.Op) error {
	t := op.Operand(1).Type()
	if bits := mlir.BitWidth(t); bits > 0 && !slices.Contains([]int{8, 16, 32, 64}, bits) {
		return fmt.Errorf("it has no atomic updates of %s", t)
	}
	if c.chip.Has(chipset.GlobalStack) && t != mlir.I32 && t != mlir.I64 && isPrivate(op.Operand(0)) {
		return fmt.Errorf("LLVM has no atomic updates of %s in its private memory, which needs none", t)
	}
	return nil
}

// isPrivate reports whether a pointer is seen to come from private memory, through offsets, casts and descriptors.
func isPrivate(pointer *mlir.Value) bool {
	var field mlir.Attribute
	for spaceOf(pointer) != rocdl.PrivateSpace && !pointer.IsArg() {
		switch op := pointer.Op(); {
		case op.Def() == llvm.ExtractValueDef:
			pointer, field = op.Operand(0), op.Prop("position")
		case op.Def() == llvm.InsertValueDef && op.Prop("position") == field:
			pointer = op.Operand(1)
		case op.Def() == llvm.InsertValueDef, op.Def() == llvm.GEPDef, op.Def() == llvm.AddrSpaceCastDef:
			pointer = op.Operand(0)
		default:
			return false
		}
	}
	return spaceOf(pointer) == rocdl.PrivateSpace
}

func (c *checker) cast(pointer *mlir.Value, to int64) error {
	from := spaceOf(pointer)
	isWindow := func(space int64) bool { return space == rocdl.SharedSpace || space == rocdl.PrivateSpace }
	switch {
	case isWindow(to) && isFromHeap(pointer):
		return errors.New("the heap is global memory; declare shared or private memory as a buffer of the kernel")
	case from == to, slices.Contains(globalSpaces, from) && slices.Contains(globalSpaces, to):
	case from == rocdl.FlatSpace && isWindow(to), isWindow(from) && to == rocdl.FlatSpace:
		return c.flatPointers()
	case from == rocdl.BufferResourceSpace && to == rocdl.FatRawSpace:
	default:
		return fmt.Errorf("no address in space %d is one in space %d", from, to)
	}
	return nil
}

func isFromHeap(pointer *mlir.Value) bool {
	call, ok := mlir.As[*llvm.CallOp](pointer)
	if !ok {
		return false
	}
	callee, _ := call.Callee()
	return callee == "malloc" || callee == "aligned_alloc"
}

func checkGlobal(global *llvm.GlobalOp) error {
	switch space := global.AddrSpace(); {
	case space == rocdl.SharedSpace && isInitialized(global):
		return errors.New("shared memory has no initial value")
	case space != rocdl.SharedSpace && !slices.Contains(globalSpaces, space):
		return fmt.Errorf("it has no globals in address space %d", space)
	}
	return nil
}

func isInitialized(global *llvm.GlobalOp) bool {
	if global.Initializer().Empty() {
		return global.Value() != nil && !llvm.UndefAttrDef.AcceptsAttr(global.Value()) && !llvm.PoisonAttrDef.AcceptsAttr(global.Value())
	}
	maker := global.Initializer().Entry().Last().Operand(0).Op()
	return maker.Def() != llvm.UndefDef && maker.Def() != llvm.PoisonDef
}
