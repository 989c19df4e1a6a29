package eval

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// An Intrinsic prepares an llvm.call_intrinsic, whose operands and results nothing has checked.
type Intrinsic = func(c *interp.Compiler, op *mlir.Op) interp.Step

type intrinsicLookup func(name string) Intrinsic

// DefineIntrinsics adds to the intrinsics that llvm.call_intrinsic can run. The registry is the llvm
// dialect's. Lookup gets a name without the types of its overloads, and returns nil for one that is not its own.
func DefineIntrinsics(r *mlir.Registry, lookup func(name string) Intrinsic) {
	mlir.Attach(r, llvm.CallIntrinsicDef, intrinsicLookup(lookup))
	interp.Define(r, callIntrinsic)
}

func callIntrinsic(c *interp.Compiler, op *llvm.CallIntrinsicOp) interp.Step {
	for name := op.Intrin(); strings.Contains(name, "."); name = name[:strings.LastIndexByte(name, '.')] {
		for lookup := range mlir.AllAttached[intrinsicLookup](op.Op().Info()) {
			if prepare := lookup(name); prepare != nil {
				return prepare(c, op.Op())
			}
		}
		// The type of an overload ends in a digit.
		if last := name[len(name)-1]; last < '0' || last > '9' {
			break
		}
	}
	c.Failf(interp.Unsupported, "calls %s, which has no semantics for the interpreter", op.Intrin())
	return nil
}
