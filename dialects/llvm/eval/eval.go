// Package eval gives package interp the semantics of the llvm dialect, beyond those that follow from opcodes.
//
// An undef is the machine's garbage, by default zero. Exceptions, inline assembly and target intrinsics have no semantics.
package eval

import (
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: llvm.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	defineTypes(r)
	numeric.Table{llvm.FreezeDef: freeze, llvm.NoneTokenDef: numeric.Nothing}.Define(r)
	defineAggregates(r)
	defineMemory(r)
	defineCalls(r)
	defineBlockAddresses(r)
	defineMath(r)
	defineIntegerIntrinsics(r)
	defineVectorIntrinsics(r)
	defineLaneIntrinsics(r)
}

func defineTypes(r *mlir.Registry) {
	interp.DefineType(r, llvm.PtrDef, func(*mlir.DataLayout, *llvm.PtrType) interp.Form { return interp.Form{Pointer: true} })
	interp.DefineType(r, llvm.ArrayDef, func(_ *mlir.DataLayout, t *llvm.ArrayType) interp.Form {
		return interp.Form{Elem: t.Elem(), Len: t.Len()}
	})
	interp.DefineType(r, llvm.StructDef, func(layout *mlir.DataLayout, t *llvm.StructType) interp.Form {
		offsets, _ := t.Offsets(layout)
		return interp.Form{Fields: t.Elems(), Offsets: offsets}
	})
	for def, value := range map[*mlir.AttrDef]interp.Value{llvm.ZeroAttrDef: {}, llvm.PoisonAttrDef: interp.Poison} {
		interp.DefineConstant(r, def, func(*interp.Frame, mlir.Attribute, mlir.Type) interp.Value { return value })
	}
	interp.DefineConstant(r, llvm.UndefAttrDef, func(f *interp.Frame, _ mlir.Attribute, t mlir.Type) interp.Value {
		return f.Guess(f.Codec(t))
	})
}

func freeze(c *interp.Compiler, op *mlir.Op) interp.Step {
	source, result, codec := c.Slot(op.Operand(0)), c.Slot(op.Result(0)), c.Codec(op.Result(0).Type())
	return func(f *interp.Frame) { f.Set(result, frozen(f, codec, f.Get(source))) }
}

func frozen(f *interp.Frame, codec *interp.Codec, v interp.Value) interp.Value {
	if v.IsPoison() {
		return f.Guess(codec)
	}
	if codec.Len() == 0 {
		return v
	}
	elems := f.NewElems(int64(codec.Len()))
	for i := range elems {
		part, _ := codec.Part(i)
		elems[i] = frozen(f, part, v.Elem(i))
	}
	return interp.Aggregate(elems...)
}
