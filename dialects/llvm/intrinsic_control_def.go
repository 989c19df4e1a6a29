package llvm

import "github.com/gomlir/gomlir/mlir"

var plainTrap = intrinsicShape{format: "attr-dict", example: "$op"}

// The intrinsics for traps and exceptions.
var (
	TrapDef      = plainTrap.op("trap", "stops the program.")
	DebugTrapDef = plainTrap.op("debugtrap", "calls the debugger.")
	UBSanTrapDef = intrinsicShape{
		props: mlir.Props{needs("failureKind", mlir.IntOf(mlir.I8))}, format: "prop-dict attr-dict", example: "$op <{failureKind = 1 : i8}>",
	}.op("ubsantrap", "stops the program, with a code for the kind of undefined behaviour.")
	EHTypeIDForDef = intrinsicShape{
		operands: operandsOf(PtrDef, "type_info"), result: AnyType, overloads: "type_info",
		format: functionalFormat, example: "%id = $op %info : (!llvm.ptr) -> i32",
	}.op("eh.typeid.for", "gives the number by which a landing pad reports an exception's type.")
)

// coroutineStep is the shape of an intrinsic whose text lists all its types.
func coroutineStep(result mlir.TypeConstraint, example string, operands ...mlir.Field) intrinsicShape {
	format := "$" + operands[0].Name
	for _, operand := range operands[1:] {
		format += " `,` $" + operand.Name
	}
	return intrinsicShape{
		operands: operands, result: result, format: format + " attr-dict `:` functional-type(operands, results)", example: "%r = $op " + example,
	}
}

var (
	coroHandle = mlir.Field{Name: "handle", Is: PtrDef}
	coroAlign  = mlir.Field{Name: "align", Is: mlir.I32}
	frameFact  = intrinsicShape{result: AnyType, overloads: "res", format: "attr-dict `:` type($res)", example: "%n = $op : i64"}
)

// The intrinsics for coroutines.
var (
	CoroIDDef = coroutineStep(AnyType, "%align, %promise, %null, %null : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token",
		append(mlir.Fields{coroAlign}, operandsOf(PtrDef, "promise coroaddr fnaddrs")...)...,
	).op("coro.id", "makes its function a coroutine.")
	CoroBeginDef = coroutineStep(AnyType, "%id, %mem : (!llvm.token, !llvm.ptr) -> !llvm.ptr",
		mlir.Field{Name: "token", Is: TokenDef}, mlir.Field{Name: "mem", Is: PtrDef},
	).op("coro.begin", "sets up a coroutine's frame in some memory, and gives its handle.")
	CoroSaveDef = coroutineStep(AnyType, "%handle : (!llvm.ptr) -> !llvm.token", coroHandle).
			op("coro.save", "prepares a coroutine to be resumed, before it suspends.")
	CoroEndDef = coroutineStep(AnyType, "%handle, %unwind, %none : (!llvm.ptr, i1, !llvm.token) -> !llvm.void",
		coroHandle, mlir.Field{Name: "unwind", Is: mlir.I1}, mlir.Field{Name: "retvals", Is: TokenDef},
	).op("coro.end", "marks where a resumed coroutine returns to its caller.")
	CoroFreeDef = coroutineStep(AnyType, "%id, %handle : (!llvm.token, !llvm.ptr) -> !llvm.ptr",
		mlir.Field{Name: "id", Is: TokenDef}, coroHandle,
	).op("coro.free", "gives the memory of a frame to be freed, or null if there is none.")
	CoroPromiseDef = coroutineStep(PtrDef, "%handle, %align, %from : (!llvm.ptr, i32, i1) -> !llvm.ptr",
		coroHandle, coroAlign, mlir.Field{Name: "from", Is: mlir.I1},
	).op("coro.promise", "goes from a coroutine's handle to its promise, or back.")
	CoroSizeDef    = frameFact.op("coro.size", "gives the size of the coroutine's frame.")
	CoroAlignDef   = frameFact.op("coro.align", "gives the alignment of the coroutine's frame.")
	CoroSuspendDef = intrinsicShape{
		operands: mlir.Fields{{Name: "save", Is: TokenDef}, {Name: "final", Is: mlir.I1}}, result: AnyType,
		format: "$save `,` $final attr-dict `:` type($res)", example: "%why = $op %save, %final : i8",
	}.op("coro.suspend", "suspends the coroutine. It gives -1 then, 0 when resumed and 1 when destroyed.")
	CoroResumeDef = intrinsicShape{
		operands: mlir.Fields{coroHandle}, format: "$handle attr-dict `:` qualified(type($handle))", example: "$op %handle : !llvm.ptr",
	}.op("coro.resume", "continues a suspended coroutine.")
)
