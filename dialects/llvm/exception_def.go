package llvm

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// The ops that handle exceptions.
var (
	InvokeDef = &mlir.OpDef{
		Name:    "llvm.invoke",
		Doc:     "calls as llvm.call does, then goes to one block if the callee returns and to another if it throws.",
		Example: "llvm.invoke @mayThrow(%x) to ^done unwind ^caught : (i32) -> ()",
		Operands: mlir.Fields{
			calleeOperands,
			{Name: "normalDestOperands", Is: AnyType, Variadic: true}, {Name: "unwindDestOperands", Is: AnyType, Variadic: true},
			bundleOperands,
		},
		Results:    callResult,
		Props:      slices.Concat(calleeProps, mlir.Props{weightsProp}),
		Successors: mlir.Successors{{Name: "normalDest", Args: "normalDestOperands"}, {Name: "unwindDest", Args: "unwindDestOperands"}},
		Traits:     mlir.Traits{mlir.Terminator},
	}
	LandingpadDef = &mlir.OpDef{
		Name: "llvm.landingpad",
		Doc: "starts the block that an exception arrives in, and is that exception. " +
			"A clause of array type is a filter, and any other names a type to catch.",
		Example:  "%e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>",
		Operands: mlir.Fields{{Name: "clauses", Is: AnyType, Variadic: true}},
		Results:  anyResult,
		Props:    unitProps("cleanup"),
	}
	ResumeDef = &mlir.OpDef{
		Name:     "llvm.resume",
		Doc:      "hands an exception on to the caller.",
		Example:  "llvm.resume %e : !llvm.struct<(ptr, i32)>",
		Operands: mlir.Fields{{Name: "value", Is: AnyType}},
		Traits:   mlir.Traits{mlir.Terminator},
		Format:   "$value attr-dict `:` type($value)",
	}
)
