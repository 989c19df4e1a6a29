// Package deriv answers requests for derivatives: the enzyme dialect's ops, and calls by Enzyme's convention for C.
//
// [Plugin] has the rules of all built-in dialects, so that it is all that package autodiff needs.
package deriv

import (
	"github.com/gomlir/gomlir/autodiff"
	affinederiv "github.com/gomlir/gomlir/dialects/affine/deriv"
	complexderiv "github.com/gomlir/gomlir/dialects/complex/deriv"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/enzyme/tape"
	funcsderiv "github.com/gomlir/gomlir/dialects/funcs/deriv"
	llvmderiv "github.com/gomlir/gomlir/dialects/llvm/deriv"
	mathderiv "github.com/gomlir/gomlir/dialects/math/deriv"
	"github.com/gomlir/gomlir/dialects/memref"
	memrefderiv "github.com/gomlir/gomlir/dialects/memref/deriv"
	scfderiv "github.com/gomlir/gomlir/dialects/scf/deriv"
	tensorderiv "github.com/gomlir/gomlir/dialects/tensor/deriv"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the rules of the built-in dialects.
var Plugin mlir.Plugin = mlir.Plugins{
	funcsderiv.Plugin, llvmderiv.Plugin, mathderiv.Plugin, memrefderiv.Plugin, scfderiv.Plugin, affinederiv.Plugin,
	complexderiv.Plugin, tensorderiv.Plugin,
	&mlir.Extension{Dialect: enzyme.Dialect, Attach: attach},
}

func attach(r *mlir.Registry) {
	for _, def := range []*mlir.TypeDef{enzyme.CacheDef, enzyme.GradientDef} {
		mlir.Attach(r, def, autodiff.KindFunc(func(mlir.Type) autodiff.Kind { return autodiff.Pointer }))
	}
	autodiff.Attach(r, enzyme.IgnoreDerivativesDef, autodiff.Inactive{})
	autodiff.Attach(r, enzyme.InitDef, autodiff.RuleFunc(func(op *mlir.Op, _ *autodiff.Module) autodiff.Rule {
		return autodiff.Allocate{
			Stack: !(*enzyme.InitOp)(op).Heap(), Fixed: true, Twin: twin,
			Release: func(s *autodiff.Sweep, _ *mlir.Op, storage *mlir.Value) { enzyme.Free(s, storage) },
		}
	}))
	autodiff.Attach(r, enzyme.FreeDef, autodiff.Free{})
	autodiff.Attach(r, enzyme.GetDef, autodiff.Load{Memory: cell{}})
	autodiff.Attach(r, enzyme.SetDef, autodiff.Store{Memory: cell{}, Value: 1})
	autodiff.Attach(r, enzyme.PopDef, autodiff.Load{Memory: stack{}, Consumes: true})
	autodiff.Attach(r, enzyme.PushDef, autodiff.Store{Memory: stack{}, Value: 1, Volatile: true})
	autodiff.Attach(r, enzyme.FillZeroDef, autodiff.Expand(func(_, op *mlir.Op) error {
		b, m := mlir.NewBuilder(op.Context()), op.Operand(0)
		b.Point, b.Loc = mlir.Before(op), op.Loc()
		zero := tape.Constant(b, mlir.ElemType(m.Type()), 0)
		tape.EachElement(b, m, func(b *mlir.Builder, indices []*mlir.Value) { memref.Store(b, zero, m, indices...) })
		op.Erase()
		return nil
	}))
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
