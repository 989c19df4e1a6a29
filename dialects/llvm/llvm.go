// Package llvm is the dialect that mirrors LLVM IR: its instructions, intrinsics,
// globals, types and metadata. Package llvmir translates between the two.
//
// The dialect differs from LLVM IR in three ways. Block arguments take the place
// of phi nodes. Constants and the addresses of globals are results of ops. Integers,
// floats and vectors have the builtin types.
//
// Each op has a builder of its name. Flags and optional properties are options:
//
//	field := llvm.GEP(b, pair, base, i, 1, llvm.InBounds)
//	value := llvm.Load(b, mlir.F64, field, llvm.Align(8))
//	twice := llvm.FAdd(b, value, value, llvm.FastMathFast)
package llvm

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen .

// Dialect is the llvm dialect.
var Dialect = &mlir.Dialect{
	Name: "llvm",
	Doc:  "mirrors LLVM IR: its instructions, intrinsics, globals, types and metadata.",
	Defs: definitions,

	Materialize:      materialize,
	VerifyAttr:       verifyOpAttr,
	VerifyArgAttr:    verifyArgAttr,
	VerifyResultAttr: verifyResultAttr,
	Attach:           attach,
}

func attach(r *mlir.Registry) {
	attachDirectives(r)
	attachEffects(r)
	attachBytecode(r)
	mlir.Attach(r, r.Dialect(), mlir.FoldFunc(foldArithmetic))
	mlir.Attach(r, r.Dialect(), rewrite.Unmergeable(unmergeable))
	mlir.Attach(r, r.Dialect(), mlir.LayoutReader(new(parsedLayouts).read))
}
