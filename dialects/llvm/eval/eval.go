// Package eval gives the llvm dialect its semantics for package interp.
//
// An undef is zero. Exceptions, inline assembly and target intrinsics have no semantics.
package eval

import (
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: llvm.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	defineTypes(r)
	defineArithmetic(r)
	defineAggregates(r)
	defineMemory(r)
	defineCalls(r)
	defineBlockAddresses(r)
	defineMath(r)
	defineIntegerIntrinsics(r)
	defineVectorIntrinsics(r)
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
	for def, value := range map[*mlir.AttrDef]interp.Value{llvm.ZeroAttrDef: {}, llvm.UndefAttrDef: {}, llvm.PoisonAttrDef: interp.Poison} {
		interp.DefineConstant(r, def, func(*interp.Frame, mlir.Attribute, mlir.Type) interp.Value { return value })
	}
}

func defineArithmetic(r *mlir.Registry) {
	numeric.Table{
		llvm.AddDef: numeric.Add, llvm.SubDef: numeric.Sub, llvm.MulDef: numeric.Mul,
		llvm.AndDef: numeric.And, llvm.OrDef: numeric.Or, llvm.XorDef: numeric.Xor,
		llvm.ShlDef: numeric.Shl, llvm.AShrDef: numeric.AShr, llvm.LShrDef: numeric.LShr,
		llvm.FAddDef: numeric.FAdd, llvm.FSubDef: numeric.FSub, llvm.FMulDef: numeric.FMul,
		llvm.FDivDef: numeric.FDiv, llvm.FRemDef: numeric.FRem,
		llvm.ICmpDef: numeric.Compare, llvm.FCmpDef: numeric.FCompare, llvm.SelectDef: numeric.Select,
		llvm.SExtDef: numeric.SExt, llvm.ZExtDef: numeric.ZExt, llvm.TruncDef: numeric.ZExt, llvm.PtrToIntDef: numeric.ZExt,

		llvm.SDivDef:    numeric.Division(apint.Int.SDiv, true),
		llvm.UDivDef:    numeric.Division(apint.Int.UDiv, false),
		llvm.SRemDef:    numeric.Division(apint.Int.SRem, true),
		llvm.URemDef:    numeric.Division(apint.Int.URem, false),
		llvm.FNegDef:    numeric.Float1(apfloat.Float.Neg),
		llvm.SIToFPDef:  numeric.IntToFloat(true),
		llvm.UIToFPDef:  numeric.IntToFloat(false),
		llvm.FPToSIDef:  numeric.FloatToInt(true, apfloat.TowardZero),
		llvm.FPToUIDef:  numeric.FloatToInt(false, apfloat.TowardZero),
		llvm.FPExtDef:   numeric.ConvertFloat(apfloat.NearestEven),
		llvm.FPTruncDef: numeric.ConvertFloat(apfloat.NearestEven),

		llvm.BitcastDef: bitcast, llvm.IntToPtrDef: intToPtr, llvm.AddrSpaceCastDef: numeric.Same, llvm.FreezeDef: freeze,
		llvm.NoneTokenDef: numeric.Nothing,
	}.Define(r)
}

func bitcast(c *interp.Compiler, op *mlir.Op) interp.Step {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if !mlir.AnyVector.Accepts(from) && !mlir.AnyVector.Accepts(to) {
		return numeric.Same(c, op)
	}
	return numeric.Reinterpret(c, op)
}

func intToPtr(c *interp.Compiler, op *mlir.Op) interp.Step {
	machine, width := c.Machine(), c.Width(op.Result(0).Type())
	return c.Unary(op, func(x interp.Value) interp.Value { return machine.PointerAt(interp.Int(width, int64(x.Bits())).Bits()) })
}

func freeze(c *interp.Compiler, op *mlir.Op) interp.Step {
	source, result, codec := c.Slot(op.Operand(0)), c.Slot(op.Result(0)), c.Codec(op.Result(0).Type())
	return func(f *interp.Frame) { f.Set(result, frozen(f, codec, f.Get(source))) }
}

func frozen(f *interp.Frame, codec *interp.Codec, v interp.Value) interp.Value {
	if v.IsPoison() {
		return interp.Value{}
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
