// Package deriv lets package autodiff differentiate the LLVM dialect, as clang writes it for C.
// Derivatives have only LLVM ops, and keep their tape with malloc and free.
//
// It reads the globals by which C registers rules: see the manual's page on differentiation.
package deriv

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/facts"
	"github.com/gomlir/gomlir/dialects/llvm/slots"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the target and the rules.
var Plugin mlir.Plugin = mlir.Plugins{facts.Plugin, slots.Plugin, &mlir.Extension{Dialect: llvm.Dialect, Attach: attach}}

func attach(r *mlir.Registry) {
	autodiff.DefineTarget(r, llvm.FuncDef, func(m *autodiff.Module) autodiff.Target { return targetOf(m) })
	autodiff.DefineType(r, llvm.PtrDef, func(mlir.Type) autodiff.Kind { return autodiff.Pointer })
	for _, def := range []*mlir.TypeDef{llvm.StructDef, llvm.ArrayDef, llvm.TokenDef, llvm.MetadataTypeDef, llvm.TargetTypeDef} {
		autodiff.DefineType(r, def, kindOfParts)
	}
	for def, choose := range map[*mlir.OpDef]func(*target, *mlir.Op) autodiff.Rule{
		llvm.LoadDef: (*target).loadRule, llvm.StoreDef: (*target).storeRule, llvm.AtomicRMWDef: (*target).atomicRule,
		llvm.AllocaDef: (*target).allocaRule, llvm.AddressOfDef: (*target).globalRule, llvm.GEPDef: (*target).gepRule,
		llvm.MemcpyDef: (*target).copyRule, llvm.MemmoveDef: (*target).copyRule, llvm.MemsetDef: (*target).fillRule,
		llvm.CallIntrinsicDef: (*target).intrinsicRule, llvm.CmpXchgDef: (*target).atomicRule,
	} {
		autodiff.DefineFunc(r, func(m *autodiff.Module, op *mlir.Op) autodiff.Rule { return choose(targetOf(m), op) }, def)
	}
	attachLinear(r)
	autodiff.Define(r, autodiff.Inactive{},
		llvm.LifetimeStartDef, llvm.StackSaveDef, llvm.StackRestoreDef, llvm.PrefetchDef, llvm.TrapDef,
		llvm.DebugTrapDef, llvm.UBSanTrapDef, llvm.LandingpadDef)
	autodiff.Define(r, autodiff.Inactive{}, llvm.FrexpDef) // Prepare leaves only its exponent in use
	autodiff.Define(r, autodiff.Inactive{Writes: true}, llvm.FenceDef)
}

// partsOf returns the types of a struct's fields, or once that of an array's elements.
func partsOf(t mlir.Type) []mlir.Type {
	switch t := t.(type) {
	case *llvm.StructType:
		return t.Elems()
	case *llvm.ArrayType:
		return []mlir.Type{t.Elem()}
	}
	return nil
}

func kindOfParts(t mlir.Type) (kind autodiff.Kind) {
	for _, part := range partsOf(t) {
		kind |= autodiff.KindOf(part)
	}
	return kind
}
