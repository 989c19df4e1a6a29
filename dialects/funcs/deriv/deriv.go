// Package deriv lets package autodiff differentiate func.func. Derivatives are made of
// the dialects arith, math, complex, cf and enzyme.
package deriv

import (
	"github.com/gomlir/gomlir/autodiff"
	arithfacts "github.com/gomlir/gomlir/dialects/arith/facts"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/enzyme/tape"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	mathfacts "github.com/gomlir/gomlir/dialects/math/facts"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the target to func.func.
var Plugin mlir.Plugin = mlir.Plugins{
	arithfacts.Plugin, mathfacts.Plugin, cf.Dialect, complex.Dialect, tensor.Dialect, tape.Plugin,
	&mlir.Extension{Dialect: funcs.Dialect, Attach: func(r *mlir.Registry) { autodiff.DefineTarget(r, funcs.FuncDef, NewTarget) }},
}

// NewTarget returns the target of func.func. Another kind of function can embed it, and bring its own Func and Return.
func NewTarget(m *autodiff.Module) autodiff.Target { return target{m} }

type target struct{ module *autodiff.Module }

func (t target) Prepare(fn *mlir.Op) error {
	t.callDirectly(fn)
	t.outlineBlocks(fn)
	return nil
}

func (t target) Callee(_ mlir.Call, name string) autodiff.Rule { return t.customRule(name) }

func (target) Finish(fn *mlir.Op) error {
	derivbuild.DropStandIns(fn)
	if err := tape.Promote(fn); err != nil {
		return err
	}
	if err := autodiff.Canonicalize(fn); err != nil || !addElementsInPlace(fn) {
		return err
	}
	return autodiff.Canonicalize(fn)
}

func (target) Func(b *mlir.Builder, _ *mlir.Op, name string, params []autodiff.Param, results []mlir.Type) *mlir.Op {
	var args []mlir.Type
	for _, p := range params {
		args = append(args, p.Type)
	}
	fn := funcs.Func(b, name, b.Context().FunctionType(args, results)).Op()
	mlir.SetVisibility(fn, mlir.Private)
	return fn
}

func (target) Call(b *mlir.Builder, fn *mlir.Op, args []*mlir.Value, results []mlir.Type) []*mlir.Value {
	name, _ := mlir.SymbolNameOf(fn)
	return funcs.Call(b, results, args, name).Outputs()
}

func (target) Return(b *mlir.Builder, values []*mlir.Value)                { funcs.Return(b, values) }
func (target) Branch(b *mlir.Builder, to *mlir.Block, args ...*mlir.Value) { cf.Br(b, to, args...) }

func (target) CondBranch(b *mlir.Builder, condition *mlir.Value, then, otherwise *mlir.Block) {
	cf.CondBr(b, condition, cf.To(then), cf.To(otherwise))
}

func (target) Cell(b *mlir.Builder, t mlir.Type) *mlir.Value {
	return enzyme.Init(b, enzyme.NewGradientType(b.Context(), t))
}

func (target) Get(b *mlir.Builder, cell *mlir.Value, _ mlir.Type) *mlir.Value {
	return enzyme.Get(b, cell)
}
func (target) Set(b *mlir.Builder, cell, value *mlir.Value) { enzyme.Set(b, cell, value) }

func (t target) StackType(elem mlir.Type) mlir.Type {
	return enzyme.NewCacheType(t.module.Symbols.Op().Context(), elem)
}

func (t target) Stack(b *mlir.Builder, elem mlir.Type) *mlir.Value {
	return enzyme.Init(b, t.StackType(elem))
}
func (target) Push(b *mlir.Builder, stack, value *mlir.Value) { enzyme.Push(b, stack, value) }
func (target) Pop(b *mlir.Builder, stack *mlir.Value, _ mlir.Type) *mlir.Value {
	return enzyme.Pop(b, stack)
}

// An enzyme.Cache grows and shrinks by itself.
func (target) Reserve(*mlir.Builder, *mlir.Value, mlir.Type, *mlir.Value) {}
func (target) Trim(*mlir.Builder, *mlir.Value)                            {}

// callDirectly turns the calls of constant functions into direct ones.
func (target) callDirectly(fn *mlir.Op) {
	b := mlir.NewBuilder(fn.Context())
	for call := range mlir.All[*funcs.CallIndirectOp](fn) {
		if callee, ok := mlir.As[*funcs.ConstantOp](call.Callee()); ok {
			b.Point, b.Loc = mlir.Before(call), call.Op().Loc()
			for i, v := range funcs.Call(b, mlir.TypesOf(call.Outputs()), call.Args(), callee.Value()).Outputs() {
				call.Outputs()[i].ReplaceUses(v)
			}
			call.Op().Erase()
		}
	}
}
