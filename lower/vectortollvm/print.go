package vectortollvm

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Printing calls the functions of MLIR's runtime library, libmlir_c_runner_utils, which take one number each.

func printPatterns() []*convert.Pattern { return []*convert.Pattern{on(lowerPrint, onHost)} }

func onHost(r *convert.Rewriter, op mlir.OpLike) bool {
	for outer := op.Op(); outer != nil; outer = outer.Parent() {
		if outer.Def() == gpu.ModuleDef {
			r.Decline("it is lowered only for CPUs")
			return false
		}
	}
	return true
}

var punctuationPrinters = map[vector.Punctuation]string{
	vector.PunctuationNewline: "printNewline", vector.PunctuationComma: "printComma",
	vector.PunctuationOpen: "printOpen", vector.PunctuationClose: "printClose",
}

func lowerPrint(r *convert.Rewriter, op, in *vector.PrintOp) {
	types := tollvm.TypesOf(r)
	if op.Source() != nil && !printNumber(r, op.Source().Type(), in.Source()) {
		r.Decline("the runtime library cannot print " + mlir.Brief(op.Source().Type()))
		return
	}
	if text := op.StringLiteral(); text != nil {
		for i, part := range strings.Split(text.Text(), "\x00") {
			if i > 0 {
				types.Call(r, "putchar", nil, llvm.ConstantInt(r, mlir.I32, 0))
			}
			types.Call(r, "printString", nil, types.GlobalString(r, "vector_print_str", part))
		}
	} else if name := punctuationPrinters[op.Punctuation()]; name != "" {
		types.Call(r, name, nil)
	}
	r.Erase(op)
}

// printNumber builds the call that prints what a value of type t has become, and reports false if there is none.
func printNumber(r *convert.Rewriter, t mlir.Type, x *mlir.Value) bool {
	types := tollvm.TypesOf(r)
	switch {
	case t == mlir.F64:
		types.Call(r, "printF64", nil, x)
	case t == mlir.F32:
		types.Call(r, "printF32", nil, x)
	case t == mlir.F16 || t == mlir.BF16:
		types.Call(r, "printF32", nil, llvm.FPExt(r, mlir.F32, x))
	case t != mlir.Index && !mlir.AnyInteger.Accepts(t) || mlir.BitWidth(x.Type()) > 64:
		return false
	case t == mlir.Index || isUnsigned(t):
		types.Call(r, "printU64", nil, tollvm.Resize(r, mlir.I64, x, false))
	default:
		types.Call(r, "printI64", nil, tollvm.Resize(r, mlir.I64, x, mlir.BitWidth(t) > 1))
	}
	return true
}

func isUnsigned(t mlir.Type) bool {
	integer, ok := t.(*mlir.IntegerType)
	return ok && integer.Signedness() == mlir.Unsigned
}
