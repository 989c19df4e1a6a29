// Package lower has the pipelines from any dialect to the LLVM dialect.
// The packages under it have the conversions that the built-in dialects give them.
package lower

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/cleanup"
)

// Optimize is the option of [ToLLVM] that adds the preparations that only make code faster.
var Optimize = pass.Bool("optimize", false, "fuse, tile and vectorize structured ops, by the costs of --target")

// ToLLVM is lower-to-llvm. It runs what the context's plugins give it: the passes
// of [pass.Prepare], and then the patterns of [tollvm.Extend].
var ToLLVM = &pass.Pass{
	Name:    "lower-to-llvm",
	Doc:     "converts everything to the LLVM dialect, in whatever order that takes, and fails if an op remains.",
	On:      mlir.ModuleDef.Name,
	Options: pass.Options{Optimize},
	Run: func(r *pass.Run) error {
		if Optimize.Get(r) {
			if err := r.Optimize(); err != nil {
				return err
			}
		}
		return convertAll(r, r.Op, tollvm.Pass)
	},
}

// convertAll prepares and converts a module until nothing is left to do, or it gets no further.
func convertAll(r *pass.Run, module *mlir.Op, conversion *pass.Pass, unwanted ...*pass.Pass) error {
	// A loop in a region of one block cannot become branches until a round has removed that region.
	for before := math.MaxInt; ; {
		if err := r.Prepare(unwanted...); err != nil {
			return err
		}
		if err := r.Apply(conversion, cleanup.ReconcileCasts); err != nil {
			return err
		}
		left, nested := remaining(module)
		switch {
		case left == nil:
			return nil
		case nested == 0 || nested >= before:
			return left.Errorf("has no lowering to the LLVM dialect%s", forTypes(left))
		}
		before = nested
	}
}

// remaining returns the first op that LLVM IR cannot hold, which is a cast only if
// there is no other, and the number of such ops that have regions.
func remaining(module *mlir.Op) (first *mlir.Op, nested int) {
	for op := range module.Walk() {
		if llvmir.Holds(op) || op.Def() == mlir.ModuleDef || op == module {
			continue
		}
		if first == nil || first.Def() == mlir.UnrealizedCastDef && op.Def() != mlir.UnrealizedCastDef {
			first = op
		}
		if len(op.Regions()) > 0 {
			nested++
		}
	}
	return first, nested
}

// forTypes names the first of op's types that cannot be converted, if there is one.
func forTypes(op *mlir.Op) string {
	types := tollvm.NewTypes(op)
	var last mlir.Type
	lacksCounterpart := func(t mlir.Type) bool {
		last = t
		return types.Of(t) == nil
	}
	takesOne := func(r *mlir.Region) bool {
		return slices.ContainsFunc(slices.Collect(r.Blocks()), func(b *mlir.Block) bool {
			return slices.ContainsFunc(mlir.TypesOf(b.Args()), lacksCounterpart)
		})
	}
	if !tollvm.HasType(lacksCounterpart)(op) && !slices.ContainsFunc(op.Regions(), takesOne) {
		return ""
	}
	return ", which has no counterpart of " + mlir.Brief(last)
}
