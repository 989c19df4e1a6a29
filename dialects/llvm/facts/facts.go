// Package facts tells the analyses, the cost model and the inliner about the ops of the LLVM dialect.
package facts

import (
	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/saturate"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{
	&mlir.Extension{Dialect: llvm.Dialect, Attach: attach},
	&mlir.Extension{Dialect: llvm.Dialect, Attach: attachCosts},
	inlining,
}

func attach(r *mlir.Registry) {
	mlir.Attach(r, llvm.CondBrDef, opcode.TwoWay{})
	mlir.Attach(r, llvm.FreezeDef, saturate.Pinned{})
	attachMemory(r)
	attachLinking(r)
	mlir.Implement(r, llvm.FuncDef, func(op *mlir.Op) dataflow.Copier { return function{op} })
}

type function struct{ op *mlir.Op }

func (f function) CopiesArg(i int) bool { return mlir.ArgAttrs(f.op, i).Get("llvm.byval") != nil }
