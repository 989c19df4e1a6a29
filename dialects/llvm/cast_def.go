package llvm

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

var nonAggregate = mlir.TypeWhere("an LLVM type other than a struct or array", func(t mlir.Type) bool {
	return isOuterCompatible(t) && !isAggregate(t)
})

// The casts.
var (
	BitcastDef       = cast("bitcast", opcode.Bitcast, "reads the bits of a value as another type.", "f32 to i32", nonAggregate, nonAggregate)
	AddrSpaceCastDef = cast("addrspacecast", opcode.AddrSpaceCast, "moves a pointer to another address space.",
		"!llvm.ptr<3> to !llvm.ptr", ptrLike, ptrLike)
	PtrToIntDef = cast("ptrtoint", opcode.PtrToInt, "is the address in a pointer.", "!llvm.ptr to i64", ptrLike, intLike)
	IntToPtrDef = withProp(cast("inttoptr", opcode.IntToPtr, "makes a pointer from an address.", "i64 to !llvm.ptr", intLike, ptrLike),
		dereferenceableProp, dereferenceableFormat)
	SExtDef  = cast("sext", opcode.SExt, "widens an integer with copies of its sign.", "i8 to i32", intLike, intLike)
	ZExtDef  = withFlag(cast("zext", opcode.ZExt, "widens an integer with zeros.", "i8 to i32", intLike, intLike), "nneg", "nonNeg")
	TruncDef = withProp(cast("trunc", opcode.Trunc, "keeps the low bits of an integer.",
		"i32 to i8", intLike, intLike), overflowProp, overflowFormat)

	SIToFPDef = cast("sitofp", opcode.SIToFP, "rounds a signed integer to a float.", "i32 to f32", intLike, floatLike)
	UIToFPDef = withFlag(cast("uitofp", opcode.UIToFP, "rounds an unsigned integer to a float.",
		"i32 to f32", intLike, floatLike), "nneg", "nonNeg")
	FPToSIDef  = cast("fptosi", opcode.FPToSI, "rounds a float towards zero, to a signed integer.", "f32 to i32", floatLike, intLike)
	FPToUIDef  = cast("fptoui", opcode.FPToUI, "rounds a float towards zero, to an unsigned integer.", "f32 to i32", floatLike, intLike)
	FPExtDef   = cast("fpext", opcode.FPExt, "converts a float to a wider format.", "f32 to f64", floatLike, floatLike)
	FPTruncDef = cast("fptrunc", opcode.FPTrunc, "rounds a float to a narrower format.", "f64 to f32", floatLike, floatLike)
)

const castTypesFormat = " attr-dict `:` type($arg) `to` type($res)"

func cast(name string, code opcode.Code, doc, example string, from, to mlir.TypeConstraint) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "llvm." + name,
		Doc:      doc,
		Example:  "%r = llvm." + name + " %a : " + example,
		Operands: mlir.Fields{{Name: "arg", Is: from}},
		Results:  mlir.Fields{{Name: "res", Is: to}},
		Traits:   mlir.Traits{mlir.Pure, code},
		Format:   "$arg" + castTypesFormat,
	}
}

// withProp gives a cast a property that is written after its operand.
func withProp(def *mlir.OpDef, prop mlir.Prop, format string) *mlir.OpDef {
	def.Props, def.Format = mlir.Props{prop}, "$arg "+format+castTypesFormat
	return def
}
