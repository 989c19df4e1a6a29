package rocdl

import (
	"slices"
	"sync"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

const readsAndWrites = mlir.Reads | mlir.Writes

var (
	resourcePtr = llvm.PtrIn(8)
	offsetArgs  = []arg{operand("offset", mlir.I32), operand("soffset", mlir.I32), operand("aux", mlir.I32)}
	storedValue = operand("vdata", llvm.AnyType)
	swapped     = []arg{operand("src", llvm.AnyType), operand("cmp", llvm.AnyType)}
	swapTraits  = mlir.Traits{mlir.SameTypeOf("res", "src", "cmp")}

	// The older ops take the resource as four words. Their verifiers accept any types.
	resourceWords = operand("rsrc",
		mlir.Implied(llvm.AnyType, func(ctx *mlir.Context) mlir.Type { return ctx.VectorType([]int64{4}, mlir.I32) }))
	looseWord = mlir.Implied(llvm.AnyType, func(*mlir.Context) mlir.Type { return mlir.I32 })
	wordsArgs = []arg{resourceWords, operand("offset", looseWord), operand("soffset", looseWord), operand("aux", looseWord)}
)

func resourceArgs(effects mlir.EffectKind) []arg {
	return append([]arg{accessed("rsrc", resourcePtr, effects)}, offsetArgs...)
}

func bufferLoad(address []arg, props mlir.Props) shape {
	return shape{
		args: address, result: llvm.AnyType, props: props, overloads: "res",
		format: "operands" + resultFormat, prelude: zeroPrelude, example: "%rsrc, %offset, %zero, %zero : vector<4xf32>",
	}
}

func bufferStore(address []arg, props mlir.Props, exampleType string) shape {
	return shape{
		args: append([]arg{storedValue}, address...), props: props, overloads: "vdata",
		format: "operands attr-dict `:` type($vdata)", prelude: zeroPrelude, example: "%x, %rsrc, %offset, %zero, %zero : " + exampleType,
	}
}

var bufferAtomics = map[string]struct{ verb, exampleType string }{
	"fadd": {"adds a float to", "f32"}, "fmax": {"takes the greater of a float and", "f32"},
	"smax": {"takes the greater of a signed integer and", "i32"}, "umin": {"takes the lesser of an unsigned integer and", "i32"},
}

func bufferAtomic(prefix, kind string, address []arg, props mlir.Props) *mlir.OpDef {
	s := bufferStore(address, props, bufferAtomics[kind].exampleType)
	s.discards = "vdata"
	return s.op(prefix+kind, bufferAtomics[kind].verb+" the one in a buffer, atomically.")
}

func resourceAtomic(kind string) *mlir.OpDef {
	return bufferAtomic("raw.ptr.buffer.atomic.", kind, resourceArgs(readsAndWrites), aliasProps)
}

func wordsAtomic(kind string) *mlir.OpDef {
	return bufferAtomic("raw.buffer.atomic.", kind, wordsArgs, nil)
}

// The ops on buffers. An access outside a buffer reads zero and writes nothing.
var (
	MakeBufferRsrcDef = shape{
		args:   []arg{operand("base", llvm.PtrDef), operand("stride", mlir.I16), operand("numRecords", mlir.I64), operand("flags", mlir.I32)},
		result: llvm.PtrDef, traits: pure, overloads: "res base",
		format: "operands attr-dict `:` type($base) `to` type($res)", example: "%base, %stride, %size, %flags : !llvm.ptr to !llvm.ptr<8>",
	}.op("make.buffer.rsrc", "makes the resource that describes a buffer.")

	RawPtrBufferLoadDef = bufferLoad(resourceArgs(mlir.Reads), aliasProps).op("raw.ptr.buffer.load",
		"reads from a buffer at an offset in bytes.")
	RawPtrBufferStoreDef = bufferStore(resourceArgs(mlir.Writes), aliasProps, "f32").op("raw.ptr.buffer.store",
		"writes to a buffer at an offset in bytes.")
	RawPtrBufferAtomicFAddDef    = resourceAtomic("fadd")
	RawPtrBufferAtomicFMaxDef    = resourceAtomic("fmax")
	RawPtrBufferAtomicSMaxDef    = resourceAtomic("smax")
	RawPtrBufferAtomicUMinDef    = resourceAtomic("umin")
	RawPtrBufferAtomicCmpSwapDef = shape{
		args: slices.Concat(swapped, resourceArgs(readsAndWrites)), result: llvm.AnyType, props: aliasProps, traits: swapTraits, overloads: "res",
		format: "operands" + resultFormat, prelude: zeroPrelude, example: "%new, %expected, %rsrc, %offset, %zero, %zero : i32",
	}.op("raw.ptr.buffer.atomic.cmpswap", "writes to a buffer if that holds an expected value, and is what it held.")

	olderBufferDefs = sync.OnceValue(func() []*mlir.OpDef {
		return []*mlir.OpDef{
			bufferLoad(wordsArgs, nil).op("raw.buffer.load", "reads from a buffer whose resource is four words."),
			bufferStore(wordsArgs, nil, "f32").op("raw.buffer.store", "writes to a buffer whose resource is four words."),
			wordsAtomic("fadd"), wordsAtomic("fmax"), wordsAtomic("smax"), wordsAtomic("umin"),
			shape{
				args: slices.Concat(swapped, []arg{operand("rsrc", llvm.AnyType)}, offsetArgs), result: llvm.AnyType,
				traits: swapTraits, overloads: "src",
				format:  "attr-dict `(` operands `)` `:` type($res) `,` type($rsrc)",
				prelude: zeroPrelude, example: "(%new, %expected, %rsrc, %offset, %zero, %zero) : i32, vector<4xi32>",
			}.op("raw.buffer.atomic.cmpswap", "compares and swaps in a buffer whose resource is four words."),
		}
	})
)
