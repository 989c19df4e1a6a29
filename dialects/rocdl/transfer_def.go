package rocdl

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

var (
	fromGlobal = accessed("globalPtr", globalPtr, mlir.Reads)
	toShared   = accessed("ldsPtr", sharedPtr, mlir.Writes)

	sizedCopyArgs = []arg{toShared, immediate("size", mlir.I32), immediate("offset", mlir.I32), immediate("aux", mlir.I32)}

	fourWords  = lanes(4, mlir.I32).TypeConstraint
	eightWords = lanes(8, mlir.I32).TypeConstraint
)

const (
	sizedCopyFormat = "$globalPtr `,` $ldsPtr `,` $size `,` $offset `,` $aux attr-dict"
	bothPtrsFormat  = " attr-dict `:` qualified(type($globalPtr)) `,` qualified(type($ldsPtr))"
	transferWidths  = "b8 b32 b64 b128"
)

// LoadToLDSDef defines [LoadToLDSOp].
var LoadToLDSDef = shape{
	args: append([]arg{accessed("globalPtr", llvm.PtrDef, mlir.Reads)}, sizedCopyArgs...), props: aliasProps, overloads: "globalPtr",
	format: sizedCopyFormat + " `:` type($globalPtr)", example: "%from, %to, 4, 0, 0 : <1>",
}.op("load.to.lds", "copies some bytes for each lane into shared memory, lane after lane.")

var transferDefs = sync.OnceValue(func() []*mlir.OpDef {
	return slices.Concat(
		[]*mlir.OpDef{
			shape{
				args: append([]arg{fromGlobal}, sizedCopyArgs...), props: aliasProps, format: sizedCopyFormat, example: "%from, %to, 4, 0, 0",
			}.op("global.load.lds", "copies some bytes for each lane from global into shared memory."),
			shape{
				args: slices.Concat([]arg{accessed("rsrc", resourcePtr, mlir.Reads), toShared},
					[]arg{
						operand("size", mlir.I32), operand("voffset", mlir.I32), operand("soffset", mlir.I32), operand("offset", mlir.I32), operand("aux",
							mlir.I32),
					}),
				props: aliasProps, format: "operands attr-dict",
				prelude: zeroPrelude + "%four = llvm.mlir.constant(4 : i32) : i32\n", example: "%rsrc, %to, %four, %offset, %zero, %zero, %zero",
			}.op("raw.ptr.buffer.load.lds", "copies some bytes for each lane from a buffer into shared memory."),
			prefetch(1).op("global.prefetch", "brings global memory into a cache."),
			prefetch(0).op("flat.prefetch", "brings memory at a flat address into a cache."),
			tensorTransfer(2).op("tensor.load.to.lds.d2", "copies a tile of up to two dimensions into shared memory, asynchronously."),
			tensorTransfer(2).op("tensor.store.from.lds.d2", "copies a tile of up to two dimensions out of shared memory, asynchronously."),
			tensorTransfer(4).op("tensor.load.to.lds", "copies a tile of up to five dimensions into shared memory, asynchronously."),
			tensorTransfer(4).op("tensor.store.from.lds", "copies a tile of up to five dimensions out of shared memory, asynchronously."),
		},
		shape{
			args: []arg{fromGlobal, toShared, immediate("offset", mlir.I32), immediate("aux", mlir.I32)}, props: aliasProps,
			format: "$globalPtr `,` $ldsPtr `,` $offset `,` $aux" + bothPtrsFormat, example: "%from, %to, 0, 0 : !llvm.ptr<1>, !llvm.ptr<3>",
		}.ops("global.load.async.to.lds.*", transferWidths, "copies from global into shared memory, asynchronously."),
		shape{
			args:    []arg{fromGlobal, toShared, immediate("offset", mlir.I32), immediate("cpol", mlir.I32), operand("mask", mlir.I32)},
			props:   aliasProps,
			format:  "$globalPtr `,` $ldsPtr `,` $offset `,` $cpol `,` $mask" + bothPtrsFormat,
			example: "%from, %to, 0, 0, %mask : !llvm.ptr<1>, !llvm.ptr<3>",
		}.ops("cluster.load.async.to.lds.*", transferWidths,
			"copies from global memory into the shared memory of the workgroups in a mask, asynchronously."),
		transposingLoads("ds.read.", "tr4.b64 tr8.b64 tr6.b96 tr16.b64", 3),
		transposingLoads("ds.load.", "tr4.b64 tr8.b64 tr6.b96 tr16.b128", 3),
		transposingLoads("global.load.", "tr4.b64 tr.b64 tr6.b96 tr.b128", 1),
	)
})

func pointerText(space int64) string { return "!llvm.ptr<" + strconv.FormatInt(space, 10) + ">" }

func prefetch(space int64) shape {
	return shape{
		args: []arg{accessed("ptr", llvm.PtrIn(space), mlir.Reads), immediate("scope", mlir.I32)}, props: aliasProps,
		format: "$ptr `,` `scope` $scope attr-dict `:` qualified(type($ptr))", example: "%p, scope 0 : " + pointerText(space),
	}
}

func tensorTransfer(groups int) shape {
	args := []arg{operand("dgroup0", fourWords), operand("dgroup1", eightWords), operand("dgroup2", fourWords), operand("dgroup3", fourWords)}
	return shape{
		args: append(args[:groups], immediate("cachePolicy", mlir.I32)), props: aliasProps,
		format:  "attr-dict operands `cachepolicy` $cachePolicy `:` type($dgroup0) `,` type($dgroup1)",
		example: strings.Join([]string{"%g0", "%g1", "%g2", "%g3"}[:groups], ", ") + " cachepolicy 0 : vector<4xi32>, vector<8xi32>",
	}
}

// transposingLoads describes loads whose names end in the bits of an element and of the result.
func transposingLoads(prefix, names string, space int64) (defs []*mlir.OpDef) {
	pointerFormat := "qualified(type($ptr))"
	if prefix == "ds.read." {
		pointerFormat = "custom<ShortPtr>(type($ptr))"
	}
	for name := range strings.FieldsSeq(names) {
		result := "vector<2xi32>"
		switch {
		case name == "tr16.b64":
			result = "vector<4xf16>"
		case strings.HasSuffix(name, "b96"):
			result = "vector<3xi32>"
		case strings.HasSuffix(name, "b128"):
			result = "vector<8xf16>"
		}
		defs = append(defs, shape{
			args: []arg{accessed("ptr", llvm.PtrIn(space), mlir.Reads)}, result: llvm.AnyType, props: aliasProps, overloads: "res",
			format: "$ptr attr-dict `:` " + pointerFormat + " `->` type($res)", example: "%p : " + pointerText(space) + " -> " + result,
		}.op(prefix+name, "loads a tile of a matrix across the wavefront, transposed."))
	}
	return defs
}
