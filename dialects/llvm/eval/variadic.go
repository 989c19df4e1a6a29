package eval

import (
	"cmp"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Clang expands va_arg for its target, so a va_list must be laid out as there. The interpreter follows
// x86-64 System V, and says that the registers are used up, so that all arguments are in memory.
const (
	listSize   = 24
	areaOffset = 8
	// registersUsed is the list's two offsets into the saved registers, each at its end.
	registersUsed = 176<<32 | 48
)

func needSystemV(c *interp.Compiler, op *mlir.Op) {
	for ; op != nil; op = op.Parent() {
		triple := mlir.StringValue(op.Attr("llvm.target_triple"))
		if triple != "" && (!strings.HasPrefix(triple, "x86_64") || strings.Contains(triple, "windows")) {
			c.Failf(interp.Unsupported, "needs the va_list of %s, and the interpreter has only that of x86-64 System V", triple)
		}
	}
}

func slotStart(offset int64, codec *interp.Codec) int64 {
	align := max(codec.Align, 8)
	return (offset + align - 1) / align * align
}

// variadicCall passes a function of the module one extra argument: the memory that holds the others.
func variadicCall(c *interp.Compiler, op mlir.Call) interp.Step {
	named := len(op.Op().Prop("var_callee_type").(*llvm.FuncType).Inputs())
	var codecs []*interp.Codec
	var offsets []int64
	var size int64
	for i, arg := range op.CallArgs()[named:] {
		codec := c.Codec(cmp.Or(byValType(op, named+i), arg.Type()))
		codecs, offsets = append(codecs, codec), append(offsets, slotStart(size, codec))
		size = offsets[i] + (codec.Stride+7)/8*8
	}
	run := c.Call(op, func(f *interp.Frame, callee *interp.Function, args []interp.Value) []interp.Value {
		if callee.Op().Op().Region(0).Empty() {
			return args
		}
		area := f.Allocate(interp.Request{Storage: interp.Stack, Size: size, Align: 64})
		for i, codec := range codecs {
			if byValType(op, named+i) != nil {
				f.Copy(area.Offset(offsets[i]), args[named+i], codec.Size)
			} else {
				codec.Store(f, area.Offset(offsets[i]), args[named+i])
			}
		}
		return append(args, area)
	})
	return func(f *interp.Frame) {
		stack := f.StackSize()
		run(f)
		f.ReleaseStack(stack)
	}
}

func vaStart(c *interp.Compiler, op *mlir.Op) interp.Step {
	needSystemV(c, op)
	list, number, pointer := c.Slot(op.Operand(0)), c.Codec(mlir.I64), c.Codec(llvm.Ptr(op.Context()))
	return func(f *interp.Frame) {
		var area interp.Value
		if extra := f.ExtraArgs(); len(extra) > 0 {
			area = extra[len(extra)-1]
		}
		number.Store(f, f.Get(list), interp.Bits(registersUsed))
		pointer.Store(f, f.Get(list).Offset(areaOffset), area)
	}
}

func vaCopy(c *interp.Compiler, op *mlir.Op) interp.Step {
	needSystemV(c, op)
	to, from := c.Slot(op.Operand(0)), c.Slot(op.Operand(1))
	return func(f *interp.Frame) { f.Copy(f.Get(to), f.Get(from), listSize) }
}

func vaArg(c *interp.Compiler, op *mlir.Op) interp.Step {
	list, result := c.Slot(op.Operand(0)), c.Slot(op.Result(0))
	codec, pointer := c.Codec(op.Result(0).Type()), c.Codec(llvm.Ptr(op.Context()))
	return func(f *interp.Frame) {
		cursor := f.Get(list).Offset(areaOffset)
		next := pointer.Load(f, cursor)
		next = next.Offset(slotStart(int64(next.Bits()), codec) - int64(next.Bits()))
		f.Set(result, codec.Load(f, next))
		pointer.Store(f, cursor, next.Offset((codec.Stride+7)/8*8))
	}
}
