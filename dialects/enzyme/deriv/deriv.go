// Package deriv answers requests for derivatives: the enzyme dialect's ops, and calls by Enzyme's convention for C.
//
// [Plugin] has the rules of all built-in dialects, so that it is all that package autodiff needs.
package deriv

import (
	"errors"

	"github.com/gomlir/gomlir/autodiff"
	affinederiv "github.com/gomlir/gomlir/dialects/affine/deriv"
	amdgpuderiv "github.com/gomlir/gomlir/dialects/amdgpu/deriv"
	complexderiv "github.com/gomlir/gomlir/dialects/complex/deriv"
	"github.com/gomlir/gomlir/dialects/enzyme"
	funcsderiv "github.com/gomlir/gomlir/dialects/funcs/deriv"
	gpuderiv "github.com/gomlir/gomlir/dialects/gpu/deriv"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	llvmderiv "github.com/gomlir/gomlir/dialects/llvm/deriv"
	mathderiv "github.com/gomlir/gomlir/dialects/math/deriv"
	memrefderiv "github.com/gomlir/gomlir/dialects/memref/deriv"
	scfderiv "github.com/gomlir/gomlir/dialects/scf/deriv"
	tensorderiv "github.com/gomlir/gomlir/dialects/tensor/deriv"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
	"github.com/gomlir/gomlir/rewrite"
)

// Plugin attaches the rules of the built-in dialects.
var Plugin mlir.Plugin = mlir.Plugins{
	funcsderiv.Plugin, llvmderiv.Plugin, mathderiv.Plugin, memrefderiv.Plugin, scfderiv.Plugin, affinederiv.Plugin,
	complexderiv.Plugin, tensorderiv.Plugin, gpuderiv.Plugin, amdgpuderiv.Plugin,
	&mlir.Extension{Dialect: enzyme.Dialect, Attach: attach}, inlining.For(enzyme.Dialect),
}

// inlining keeps the calls that a custom rule is for. Otherwise it allows no more than for a dialect without rules.
var inlining = inline.Rules{
	Into: func(mlir.Call, mlir.Function) bool { return false },
	Op:   func(op *mlir.Op, _ mlir.Call) bool { return op.Has(mlir.NoEffects) },
	Check: func(site *inline.Site) error {
		if enzyme.RuleNames(site.Callee) != nil {
			return errors.New("the callee has a custom rule, which --enzyme has yet to apply")
		}
		return nil
	},
}

func attach(r *mlir.Registry) {
	for _, def := range []*mlir.TypeDef{enzyme.CacheDef, enzyme.GradientDef} {
		autodiff.DefineType(r, def, func(mlir.Type) autodiff.Kind { return autodiff.Pointer })
	}
	autodiff.Define(r, autodiff.Inactive{}, enzyme.IgnoreDerivativesDef)
	autodiff.DefineFunc(r, func(_ *autodiff.Module, op *enzyme.InitOp) autodiff.Rule {
		return autodiff.Allocate{
			Stack: !op.Heap(), Fixed: true, Twin: twin,
			Release: func(s *autodiff.Sweep, _ *mlir.Op, storage *mlir.Value) { enzyme.Free(s, storage) },
		}
	})
	autodiff.Define(r, autodiff.Free{}, enzyme.FreeDef)
	autodiff.Define(r, autodiff.Load{Memory: cell{}}, enzyme.GetDef)
	autodiff.Define(r, autodiff.Store{Memory: cell{}, Value: 1}, enzyme.SetDef)
	autodiff.Define(r, autodiff.Load{Memory: stack{}, Consumes: true}, enzyme.PopDef)
	autodiff.Define(r, autodiff.Store{Memory: stack{}, Value: 1, Pushes: true}, enzyme.PushDef)
	autodiff.Define(r, autodiff.Unary(func(d, _, _ autodiff.Num) autodiff.Num { return d }), enzyme.DumpDef)
	autodiff.DefineExpansion(r, lowerAccess, accesses...)
	autodiff.DefineExpansion(r, func(r *rewrite.Rewriter, op *enzyme.FillZeroOp) error {
		derivbuild.FillZero(r.Builder, op.Op().Operand(0))
		r.Erase(op)
		return nil
	})
}

func twin(s *autodiff.Sweep, op *mlir.Op, lasting bool) *mlir.Value {
	storage := enzyme.Init(s, op.Result(0).Type(), mlir.With("heap", mlir.UnitIf(lasting)))
	if t, ok := storage.Type().(*enzyme.GradientType); ok && autodiff.KindOf(t.Elem()) == autodiff.Real {
		enzyme.Set(s, storage, s.Zero(t.Elem()))
	}
	return storage
}

type cell struct{}

func (cell) Load(s *autodiff.Sweep, _ *mlir.Op, ref *mlir.Value, _ mlir.Type) *mlir.Value {
	return enzyme.Get(s, ref)
}
func (cell) Store(s *autodiff.Sweep, _ *mlir.Op, ref, v *mlir.Value) { enzyme.Set(s, ref, v) }
func (cell) Add(s *autodiff.Sweep, _ *mlir.Op, ref, v *mlir.Value) {
	enzyme.Set(s, ref, s.Sum(enzyme.Get(s, ref), v))
}

func (cell) Take(s *autodiff.Sweep, _ *mlir.Op, ref *mlir.Value, t mlir.Type) *mlir.Value {
	d := enzyme.Get(s, ref)
	enzyme.Set(s, ref, s.Zero(t))
	return d
}

// In a stack's shadow, the reverse of a pop is a push, and that of a push is a pop.
type stack struct{}

func (stack) Load(s *autodiff.Sweep, _ *mlir.Op, ref *mlir.Value, _ mlir.Type) *mlir.Value {
	return enzyme.Pop(s, ref)
}
func (stack) Take(s *autodiff.Sweep, _ *mlir.Op, ref *mlir.Value, _ mlir.Type) *mlir.Value {
	return enzyme.Pop(s, ref)
}
func (stack) Store(s *autodiff.Sweep, _ *mlir.Op, ref, v *mlir.Value) { enzyme.Push(s, ref, v) }
func (stack) Add(s *autodiff.Sweep, _ *mlir.Op, ref, v *mlir.Value)   { enzyme.Push(s, ref, v) }
