package llvm

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

var (
	copiedTo   = mlir.Field{Name: "dst", Is: PtrDef, Effects: mlir.Writes}
	copiedFrom = mlir.Field{Name: "src", Is: PtrDef, Effects: mlir.Reads}
	filledWith = mlir.Field{Name: "val", Is: mlir.I8}
)

// blockWrite is the shape of memcpy and memset. The length of an inline one is a property.
func blockWrite(source mlir.Field, inline bool) intrinsicShape {
	s := intrinsicShape{
		operands:  mlir.Fields{copiedTo, source},
		props:     slices.Concat(mlir.Props{needs("isVolatile", mlir.Bool)}, accessMetadataProps, argAttrProps),
		overloads: "dst src len",
	}
	sourceType := "!llvm.ptr"
	if source.Name != "src" {
		s.overloads, sourceType = "dst len", "i8"
	}
	if inline {
		s.props = slices.Insert(s.props, 0, needs("len", mlir.AnyIntegerAttr))
		s.example = `"$op"(%dst, %` + source.Name + `) <{isVolatile = false, len = 16 : i64}> : (!llvm.ptr, ` + sourceType + `) -> ()`
	} else {
		s.operands = append(s.operands, mlir.Field{Name: "len", Is: mlir.AnySignlessInteger})
		s.example = `"$op"(%dst, %` + source.Name + `, %len) <{isVolatile = false}> : (!llvm.ptr, ` + sourceType + `, i64) -> ()`
	}
	return s
}

// onPointer is the shape of an intrinsic that takes one pointer and gives nothing.
func onPointer(name string) intrinsicShape {
	return intrinsicShape{
		operands: operandsOf(PtrDef, name), overloads: name,
		format: "$" + name + " attr-dict `:` qualified(type($" + name + "))", example: "$op %p : !llvm.ptr",
	}
}

var pointerToPointer = intrinsicShape{
	operands: operandsOf(PtrDef, "ptr"), result: PtrDef, traits: mlir.Traits{mlir.SameTypes}, overloads: "ptr",
	format: "$ptr attr-dict `:` qualified(type($ptr))", example: "%q = $op %p : !llvm.ptr",
}

// The intrinsics on memory.
var (
	MemcpyDef       = blockWrite(copiedFrom, false).op("memcpy", "copies bytes between blocks that are equal or do not overlap.")
	MemmoveDef      = blockWrite(copiedFrom, false).op("memmove", "copies bytes between blocks that may overlap.")
	MemsetDef       = blockWrite(filledWith, false).op("memset", "fills a block with one byte.")
	MemcpyInlineDef = blockWrite(copiedFrom, true).op("memcpy.inline", "is a memcpy of constant length that never becomes a call.")
	MemsetInlineDef = blockWrite(filledWith, true).op("memset.inline", "is a memset of constant length that never becomes a call.")

	LifetimeStartDef = onPointer("ptr").op("lifetime.start", "marks where an alloca comes into use.")
	LifetimeEndDef   = onPointer("ptr").op("lifetime.end", "marks where an alloca goes out of use.")

	InvariantStartDef = intrinsicShape{
		operands: operandsOf(PtrDef, "ptr"), result: PtrIn(0), props: mlir.Props{needs("size", mlir.Int64)}, args: "size ptr", overloads: "ptr",
		format: "$size `,` $ptr attr-dict `:` qualified(type($ptr))", example: "%start = $op 8, %p : !llvm.ptr",
	}.op("invariant.start", "promises that some bytes stay as they are until the matching end.")
	InvariantEndDef = intrinsicShape{
		operands: mlir.Fields{{Name: "start", Is: PtrIn(0)}, {Name: "ptr", Is: PtrDef}},
		props:    mlir.Props{needs("size", mlir.Int64)}, args: "start size ptr", overloads: "ptr",
		format: "$start `,` $size `,` $ptr attr-dict `:` qualified(type($ptr))", example: "$op %start, 8, %p : !llvm.ptr",
	}.op("invariant.end", "ends the promise of an invariant.start.")
	LaunderInvariantGroupDef = pointerToPointer.op("launder.invariant.group", "gives the same address in a new invariant group.")
	StripInvariantGroupDef   = pointerToPointer.op("strip.invariant.group", "gives the same address in no invariant group.")

	NoAliasScopeDeclDef = intrinsicShape{
		props: mlir.Props{needs("scope", AliasScopeDef)}, format: "$scope attr-dict", example: "$op <" + exampleScope + ">",
	}.op("experimental.noalias.scope.decl", "marks where an alias scope begins, so that copies of the code get scopes of their own.")
	PrefetchDef = intrinsicShape{
		operands: operandsOf(PtrDef, "addr"), overloads: "addr",
		props:   mlir.Props{needs("rw", mlir.Int32), needs("hint", mlir.Int32), needs("cache", mlir.Int32)},
		example: `"$op"(%p) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()`,
	}.op("prefetch", "asks for an address to be brought into a cache.")
	PtrMaskDef = intrinsicShape{
		operands: mlir.Fields{{Name: "ptr", Is: ptrLike}, {Name: "mask", Is: ScalarOrVector(mlir.AnyInteger)}},
		result:   ptrLike, traits: mlir.Traits{mlir.Pure, mlir.SameTypeOf("ptr", "res")}, overloads: "ptr mask",
		format: "$ptr `,` $mask attr-dict `:` functional-type(operands, results)", example: "%q = $op %p, %mask : (!llvm.ptr, i64) -> !llvm.ptr",
	}.op("ptrmask", "clears the bits of an address that are clear in a mask.")
	ThreadLocalAddressDef = intrinsicShape{
		operands: operandsOf(PtrDef, "global"), result: AnyType, traits: mlir.Traits{mlir.Speculatable}, overloads: "global",
		example: `%p = "$op"(%global) : (!llvm.ptr) -> !llvm.ptr`,
	}.op("threadlocal.address", "gives the address of this thread's copy of a global.")

	StackSaveDef = intrinsicShape{
		result: AnyType, overloads: "res", format: "attr-dict `:` qualified(type($res))", example: "%top = $op : !llvm.ptr",
	}.op("stacksave", "gives the top of the stack.")
	StackRestoreDef = onPointer("ptr").op("stackrestore", "frees what was allocated on the stack since a stacksave.")

	VAStartDef = onPointer("arg_list").opCalling("vastart", "va_start", "points a list at the first variadic argument.")
	VAEndDef   = onPointer("arg_list").opCalling("vaend", "va_end", "releases a list of variadic arguments.")
	VACopyDef  = intrinsicShape{
		operands: operandsOf(PtrDef, "dest_list src_list"), overloads: "dest_list",
		format: "$src_list `to` $dest_list attr-dict `:` type(operands)", example: "$op %src to %dest : !llvm.ptr, !llvm.ptr",
	}.opCalling("vacopy", "va_copy", "copies a list of variadic arguments.")
)
