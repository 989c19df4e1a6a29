// Llvm builds a function with a GEP, a switch, an atomic and a call with a bundle, and prints its LLVM IR.
package main

import (
	"log"
	"os"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/mlir"
)

func main() {
	if err := llvmir.Export(os.Stdout, build()); err != nil {
		log.Fatal(err)
	}
}

// build returns a module with the function
//
//	struct entry { int32_t kind; int64_t hits; };
//	int64_t visit(struct entry *table, int64_t i);
//
// which counts a hit on an entry of kind 1, reports one of kind 2 and skips any other.
func build() *mlir.ModuleOp {
	ctx := mlir.NewContext(llvm.Dialect)
	b := mlir.NewBuilder(ctx)
	module := mlir.NewModule(b)
	b = b.At(mlir.AtEnd(module.Body()))

	entry := llvm.NamedStructType(ctx, "entry")
	entry.SetBody(false, mlir.I32, mlir.I64)
	report := llvm.Func(b, "report", llvm.NewFuncType(ctx, nil, []mlir.Type{mlir.I64}, false))
	visit := llvm.Func(b, "visit", llvm.NewFuncType(ctx, mlir.I64, []mlir.Type{llvm.Ptr(ctx), mlir.I64}, false))

	b = visit.Define(b)
	table, i := visit.Args()[0], visit.Args()[1]
	counted, reported, done := b.AddBlock(visit.Body()), b.AddBlock(visit.Body()), b.AddBlock(visit.Body(), mlir.I64)

	zero := llvm.ConstantInt(b, mlir.I64, 0)
	kind := llvm.Load(b, mlir.I32, llvm.GEP(b, entry, table, i, 0, llvm.InBounds), llvm.Align(4))
	llvm.Switch(b, kind, llvm.To(done, zero), []llvm.Case{{Value: 1, Target: llvm.To(counted)}, {Value: 2, Target: llvm.To(reported)}})

	b = b.At(mlir.AtEnd(counted))
	hits := llvm.GEP(b, entry, table, i, 1, llvm.InBounds)
	llvm.Br(b, done, llvm.AtomicRMW(b, hits, llvm.ConstantInt(b, mlir.I64, 1), llvm.RMWAdd, llvm.Monotonic))

	b = b.At(mlir.AtEnd(reported))
	llvm.Call(b, report, []*mlir.Value{i}, llvm.WithBundle("origin", table))
	llvm.Br(b, done, zero)

	llvm.Return(b.At(mlir.AtEnd(done)), done.Arg(0))
	return module
}
