package llvm

import "github.com/gomlir/gomlir/mlir"

var nonAggregate = mlir.TypeWhere("an LLVM type other than a struct or array", func(t mlir.Type) bool {
	return isOuterCompatible(t) && !isAggregate(t)
})

// The casts.
var (
	BitcastDef       = cast("bitcast", "reads the bits of a value as another type.", "f32 to i32", nonAggregate, nonAggregate)
	AddrSpaceCastDef = cast("addrspacecast", "moves a pointer to another address space.", "!llvm.ptr<3> to !llvm.ptr", ptrLike, ptrLike)
	PtrToIntDef      = cast("ptrtoint", "is the address in a pointer.", "!llvm.ptr to i64", ptrLike, intLike)
	IntToPtrDef      = withProp(cast("inttoptr", "makes a pointer from an address.", "i64 to !llvm.ptr", intLike, ptrLike),
		dereferenceableProp, dereferenceableFormat)
	SExtDef  = cast("sext", "widens an integer with copies of its sign.", "i8 to i32", intLike, intLike)
	ZExtDef  = withFlag(cast("zext", "widens an integer with zeros.", "i8 to i32", intLike, intLike), "nneg", "nonNeg")
	TruncDef = withProp(cast("trunc", "keeps the low bits of an integer.", "i32 to i8", intLike, intLike), overflowProp, overflowFormat)

	SIToFPDef  = cast("sitofp", "rounds a signed integer to a float.", "i32 to f32", intLike, floatLike)
	UIToFPDef  = withFlag(cast("uitofp", "rounds an unsigned integer to a float.", "i32 to f32", intLike, floatLike), "nneg", "nonNeg")
	FPToSIDef  = cast("fptosi", "rounds a float towards zero, to a signed integer.", "f32 to i32", floatLike, intLike)
	FPToUIDef  = cast("fptoui", "rounds a float towards zero, to an unsigned integer.", "f32 to i32", floatLike, intLike)
	FPExtDef   = cast("fpext", "converts a float to a wider format.", "f32 to f64", floatLike, floatLike)
	FPTruncDef = cast("fptrunc", "rounds a float to a narrower format.", "f64 to f32", floatLike, floatLike)
)

const castTypesFormat = " attr-dict `:` type($arg) `to` type($res)"

func cast(name, doc, example string, from, to mlir.TypeConstraint) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "llvm." + name,
		Doc:      doc,
		Example:  "%r = llvm." + name + " %a : " + example,
		Operands: mlir.Fields{{Name: "arg", Is: from}},
		Results:  mlir.Fields{{Name: "res", Is: to}},
		Traits:   mlir.Traits{mlir.Pure},
		Format:   "$arg" + castTypesFormat,
	}
}

// withProp gives a cast a property that is written after its operand.
func withProp(def *mlir.OpDef, prop mlir.Prop, format string) *mlir.OpDef {
	def.Props, def.Format = mlir.Props{prop}, "$arg "+format+castTypesFormat
	return def
}
