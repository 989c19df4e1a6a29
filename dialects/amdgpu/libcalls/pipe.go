package libcalls

import (
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// pipeArgs gives the number of arguments of each pipe function. The last two are a packet's size and alignment.
var pipeArgs = map[string]int{"__read_pipe_2": 4, "__write_pipe_2": 4, "__read_pipe_4": 6, "__write_pipe_4": 6}

// pipePattern calls the variant of a pipe function that is made for one size of packet.
func (lib *library) pipePattern() *rewrite.Pattern {
	return rewrite.On("pipe-of-known-size", func(r *rewrite.Rewriter, op *llvm.CallOp) {
		symbol, _ := op.Callee()
		args, kept := op.CallArgs(), pipeArgs[symbol]-2
		if kept < 0 || len(args) != kept+2 {
			return
		}
		callee := lib.function(op.Op(), symbol)
		if callee == nil || !callee.Body().Empty() || callee.FunctionType().Variadic() || isNoBuiltin(op, callee) {
			r.Decline("the callee is defined here, variadic or nobuiltin")
			return
		}
		size, constant := mlir.ConstInt(args[kept])
		if !constant || size.Int64() <= 0 || !mlir.IsInt(args[kept+1], size.Int64()) {
			r.Decline("the size and the alignment are not one constant")
			return
		}
		symbol += "_" + strconv.FormatInt(size.Int64(), 10)
		t := llvm.NewFuncType(r.Context(), callee.FunctionType().Result(), mlir.TypesOf(args[:kept]), false)
		if fn := lib.function(op.Op(), symbol); lib.symbols.Lookup(op, symbol) != nil && (fn == nil || fn.FunctionType() != t) {
			r.Decline("the variant's name is taken by something else")
			return
		}
		variant := lib.declare(r, op.Op(), symbol, t, callee.CConv())
		r.Modify(op, func() {
			op.SetCallee(symbol)
			op.SetCConv(variant.CConv())
			op.Op().SetOperandGroup(0, slices.Clone(args[:kept])...)
			if attrs := op.ArgAttrs(); attrs.Len() > kept {
				op.SetArgAttrs(r.Context().ArrayAttr(attrs.Elems()[:kept]...))
			}
		})
	})
}
