// Package lower has the pipeline from any of gomlir's dialects to the LLVM dialect.
// The packages under it have the conversions that it is made of.
package lower

import (
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/affine/lowering"
	"github.com/gomlir/gomlir/dialects/arith"
	mlircomplex "github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/enzyme/tape"
	mlirmath "github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/lower/complextostandard"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/lower/expandmemref"
	"github.com/gomlir/gomlir/lower/scftocf"
	"github.com/gomlir/gomlir/lower/tensortollvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/lower/vectortollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/reconcile"
)

// ToLLVM is lower-to-llvm.
var ToLLVM = &pass.Pass{
	Name: "lower-to-llvm",
	Doc:  "converts everything to the LLVM dialect, in whatever order that takes, and fails if an op remains.",
	On:   mlir.ModuleDef.Name,
	Run:  runToLLVM,
}

func runToLLVM(r *pass.Run) error {
	// The tape becomes memrefs, which need preparing in their turn.
	if dialectsIn(r.Op)[enzyme.Dialect] {
		if err := r.Apply(tape.RemoveUnnecessary, tape.ToMemRef); err != nil {
			return err
		}
	}
	if err := r.Apply(preparations(r.Op)...); err != nil {
		return err
	}
	return convertAll(r, r.Op, tollvm.Pass)
}

// convertAll runs a conversion until nothing in the module is left to it, or it gets no further.
func convertAll(r *pass.Run, module *mlir.Op, conversion *pass.Pass) error {
	// A loop in a region of one block, such as memref.alloca_scope's, must wait until that region is gone.
	for before := math.MaxInt; ; {
		err := r.Apply(scftocf.Pass.With(scftocf.WideSwitch.Is(true), scftocf.Partial.Is(true)), conversion, reconcile.Pass)
		left, nested := remaining(module)
		switch {
		case err != nil || left == nil:
			return err
		case nested == 0 || nested >= before:
			return left.Errorf("has no lowering to the LLVM dialect%s", forTypes(left))
		}
		before = nested
	}
}

// preparations returns the passes that the dialects in a module need before convert-to-llvm.
func preparations(module *mlir.Op) (steps pass.Pipeline) {
	used, ops, tensors, smallFloats := dialectsIn(module), map[*mlir.OpDef]bool{}, false, false
	for op := range module.Walk() {
		types := typesOf(op)
		ops[op.Def()] = true
		tensors = tensors || slices.ContainsFunc(types, mlir.AnyTensor.Accepts)
		smallFloats = smallFloats || slices.ContainsFunc(types, hasSmallFloats)
	}
	add := func(needed bool, passes ...pass.Step) {
		if needed {
			steps = append(steps, passes...)
		}
	}
	add(tensors, tensortollvm.Pass)
	add(used[mlircomplex.Dialect], complextostandard.Pass)
	add(ops[vector.PrintDef], vectortollvm.Prints)
	add(smallFloats || ops[arith.ScalingExtFDef] || ops[arith.ScalingTruncFDef], coretollvm.SmallFloats)
	add(ops[memref.ReallocDef], expandmemref.Realloc)
	add(ops[memref.CopyDef] || ops[memref.ReallocDef], expandmemref.Copies)
	add(used[memref.Dialect], expandmemref.StridedMetadata)
	add(used[memref.Dialect] || used[affine.Dialect], lowering.Wrapping)
	add(used[mlircomplex.Dialect] || used[mlirmath.Dialect], coretollvm.RemainingMath)
	return steps
}

func dialectsIn(module *mlir.Op) map[*mlir.Dialect]bool {
	used := map[*mlir.Dialect]bool{}
	for op := range module.Walk() {
		if dialect := op.Info().Dialect(); dialect != nil {
			used[dialect.Def()] = true
		}
	}
	return used
}

func typesOf(op *mlir.Op) []mlir.Type {
	if fn, ok := mlir.As[mlir.Function](op); ok {
		return slices.Concat(fn.Signature())
	}
	return append(mlir.TypesOf(op.Operands()), mlir.TypesOf(op.Results())...)
}

func hasSmallFloats(t mlir.Type) bool {
	elem, ok := mlir.ElemType(t).(*mlir.FloatType)
	return ok && elem.Width() <= 8
}

// remaining returns the first op that LLVM IR cannot hold, which is a cast only if
// there is no other, and the number of such ops that have regions.
func remaining(module *mlir.Op) (first *mlir.Op, nested int) {
	for op := range module.Walk() {
		if dialect, _, _ := strings.Cut(op.Name(), "."); dialect == "llvm" || dialect == "rocdl" || op.Def() == mlir.ModuleDef || op == module {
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

func forTypes(op *mlir.Op) string {
	types := tollvm.NewTypes(op)
	for _, t := range typesOf(op) {
		if types.Of(t) == nil {
			return ", which has no counterpart of " + mlir.Brief(t)
		}
	}
	return ""
}
