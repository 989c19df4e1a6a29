package eval

import (
	"math"

	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func defineMemory(r *mlir.Registry) {
	interp.Define(r, alloca)
	interp.Define(r, load)
	interp.Define(r, store)
	interp.Define(r, gep)
	interp.Define(r, atomicRMW)
	interp.Define(r, cmpXchg)
	interp.DefineGlobal(r, global)
	interp.Define(r, addressOf, llvm.AddressOfDef, llvm.DSOLocalEquivalentDef)
	interp.Define(r, copyBytes, llvm.MemcpyDef, llvm.MemcpyInlineDef, llvm.MemmoveDef)
	interp.Define(r, fillBytes, llvm.MemsetDef, llvm.MemsetInlineDef)
	interp.Define(r, numeric.Nothing, llvm.FenceDef, llvm.LifetimeStartDef, llvm.LifetimeEndDef,
		llvm.InvariantStartDef, llvm.InvariantEndDef, llvm.NoAliasScopeDeclDef, llvm.PrefetchDef)
	interp.Define(r, numeric.Same, llvm.LaunderInvariantGroupDef, llvm.StripInvariantGroupDef, llvm.ThreadLocalAddressDef)
	numeric.Table{llvm.StackSaveDef: stackSave, llvm.StackRestoreDef: stackRestore, llvm.PtrMaskDef: ptrMask}.Define(r)
}

func alloca(c *interp.Compiler, op *llvm.AllocaOp) interp.Step {
	count, width, result, elem := c.Slot(op.ArraySize()), c.Width(op.ArraySize().Type()), c.Slot(op.Res()), c.Codec(op.ElemType())
	align, pointerWidth := max(mlir.IntValue(op.Op().Prop("alignment")), elem.Align), c.Width(op.Res().Type())
	return func(f *interp.Frame) {
		size := f.Product(f.Decide(count).Int(min(width+1, 64)), elem.Stride)
		f.Set(result, f.Uninitialized(f.Allocate(interp.Request{Storage: interp.Stack, Size: size, Align: align, PointerWidth: pointerWidth})))
	}
}

func load(c *interp.Compiler, op *llvm.LoadOp) interp.Step {
	address, result, codec := c.Slot(op.Addr()), c.Slot(op.Res()), c.Codec(op.Res().Type())
	c.ShortcutLoad(op.Res(), op.Addr())
	return func(f *interp.Frame) { f.Set(result, codec.Load(f, f.Get(address))) }
}

func store(c *interp.Compiler, op *llvm.StoreOp) interp.Step {
	address, value, codec := c.Slot(op.Addr()), c.Slot(op.Value()), c.Codec(op.Value().Type())
	c.ShortcutStore(op.Value(), op.Addr())
	return func(f *interp.Frame) { codec.Store(f, f.Get(address), f.Get(value)) }
}

// gep ignores its flags: a pointer keeps its allocation, so going out of bounds is caught when memory is touched.
func gep(c *interp.Compiler, op *llvm.GEPOp) interp.Step {
	bytes, pointerWidth := distance(c, op), c.Width(op.Op().Result(0).Type())
	widths := make([]int, len(bytes.Terms))
	for i, t := range bytes.Terms {
		widths[i] = c.Width(t.Value.Type())
	}
	c.ShortcutOffset(op.Op().Result(0), op.Op().Operand(0), bytes)
	return c.Elementwise(op, func(_ *interp.Frame, args []interp.Value) interp.Value {
		if numeric.AnyPoison(args) {
			return interp.Poison
		}
		offset := bytes.Constant
		for i, t := range bytes.Terms {
			offset += args[1+i].Int(widths[i]) * t.Factor
		}
		return args[0].Offset(offset).Wrapped(pointerWidth)
	})
}

// distance returns the number of bytes that a getelementptr adds.
func distance(c *interp.Compiler, op *llvm.GEPOp) (bytes interp.Sum) {
	reached := op.ElemType()
	for i, position := range op.Indices() {
		if fields, ok := reached.(*llvm.StructType); ok && i > 0 {
			_, offset := c.Codec(fields).Part(int(position.Const))
			bytes.Constant += offset
			reached = fields.Elems()[position.Const]
			continue
		}
		if i > 0 {
			reached = reached.(interface{ Elem() mlir.Type }).Elem()
		}
		stride := c.Codec(reached).Stride
		if position.Value != nil {
			bytes.Terms = append(bytes.Terms, interp.Term{Value: position.Value, Factor: stride})
		} else {
			bytes.Constant += position.Const * stride
		}
	}
	return bytes
}

// length returns the function that gives the number of bytes of a memory intrinsic.
func length(c *interp.Compiler, op *mlir.Op) func(*interp.Frame) int64 {
	if fixed := op.Prop("len"); fixed != nil {
		return func(*interp.Frame) int64 { return mlir.IntValue(fixed) }
	}
	slot := c.Slot(op.Operand(2))
	return func(f *interp.Frame) int64 { return int64(f.Decide(slot).Bits()) }
}

func copyBytes(c *interp.Compiler, op *mlir.Op) interp.Step {
	to, from, n := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), length(c, op)
	return func(f *interp.Frame) { f.Copy(f.Get(to), f.Get(from), n(f)) }
}

func fillBytes(c *interp.Compiler, op *mlir.Op) interp.Step {
	to, value, n := c.Slot(op.Operand(0)), c.Slot(op.Operand(1)), length(c, op)
	return func(f *interp.Frame) { f.Fill(f.Get(to), f.Get(value), n(f)) }
}

func stackSave(c *interp.Compiler, op *mlir.Op) interp.Step {
	result := c.Slot(op.Result(0))
	return func(f *interp.Frame) { f.Set(result, interp.Bits(uint64(f.StackSize()))) }
}

func stackRestore(c *interp.Compiler, op *mlir.Op) interp.Step {
	saved := c.Slot(op.Operand(0))
	return func(f *interp.Frame) { f.ReleaseStack(int(min(f.Decide(saved).Bits(), math.MaxInt32))) }
}

// ptrMask keeps the bits of the address that are beyond those of the mask.
func ptrMask(c *interp.Compiler, op *mlir.Op) interp.Step {
	width := c.Width(op.Operand(1).Type())
	return c.Binary(op, func(p, mask interp.Value) interp.Value {
		return p.Offset(-int64(p.Wrapped(width).Bits() &^ mask.Bits()))
	})
}
