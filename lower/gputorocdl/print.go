package gputorocdl

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

func printPatterns(runtime Runtime) []*convert.Pattern {
	if runtime == UnknownRuntime {
		return nil
	}
	return []*convert.Pattern{convert.On("gpu-printf-to-rocdl", func(r *convert.Rewriter, op, in *gpu.PrintfOp) {
		if slices.ContainsFunc(in.Args(), func(v *mlir.Value) bool { return mlir.BitWidth(v.Type()) > 64 }) || !tollvm.KeepsFloats(r, op) {
			return
		}
		format, args := tollvm.TypesOf(r).GlobalString(r, "printf_format", op.Format()), slices.Clone(in.Args())
		for i, v := range args {
			if mlir.AnyFloat.Accepts(v.Type()) && v.Type() != mlir.F64 {
				args[i] = llvm.FPExt(r, mlir.F64, v)
			}
		}
		if runtime == HIP {
			printByHostcall(r, format, len(op.Format())+1, args)
		} else {
			printByBuffer(r, format, args)
		}
		r.Erase(op)
	})}
}

// printByBuffer calls OpenCL's printf, which LLVM expands. That wants the format in constant memory.
func printByBuffer(r *convert.Rewriter, format *mlir.Value, args []*mlir.Value) {
	constant := llvm.NewPtrType(r.Context(), rocdl.ConstantSpace)
	t := llvm.NewFuncType(r.Context(), mlir.I32, []mlir.Type{constant}, true)
	tollvm.TypesOf(r).Declare(r, "printf", t)
	llvm.CallSymbol(r, t, "printf", append([]*mlir.Value{llvm.AddrSpaceCast(r, constant, format)}, args...))
}

// printByHostcall sends the format, and then the arguments as 64 bits each, seven to a message.
func printByHostcall(r *convert.Rewriter, format *mlir.Value, length int, args []*mlir.Value) {
	const perMessage = 7
	types, zero := tollvm.TypesOf(r), llvm.ConstantInt(r, mlir.I64, 0)
	isLast := func() *mlir.Value { return llvm.ConstantInt(r, mlir.I32, int64(1-min(len(args), 1))) }
	message := types.Call(r, "__ockl_printf_begin", mlir.I64, zero)
	message = types.Call(r, "__ockl_printf_append_string_n", mlir.I64, message, format,
		llvm.ConstantInt(r, mlir.I64, int64(length)), isLast())
	for chunk := range slices.Chunk(args, perMessage) {
		words := slices.Repeat([]*mlir.Value{zero}, perMessage)
		for i, v := range chunk {
			if v.Type() == mlir.F64 {
				v = llvm.Bitcast(r, mlir.I64, v)
			}
			words[i] = tollvm.Resize(r, mlir.I64, v, false)
		}
		args = args[len(chunk):]
		header := []*mlir.Value{message, llvm.ConstantInt(r, mlir.I32, int64(len(chunk)))}
		message = types.Call(r, "__ockl_printf_append_args", mlir.I64, append(append(header, words...), isLast())...)
	}
}
