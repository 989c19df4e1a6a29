// Package deriv has the derivatives of the memref dialect.
package deriv

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the rules.
var Plugin mlir.Plugin = mlir.Plugins{enzyme.Dialect, scf.Dialect, &mlir.Extension{Dialect: memref.Dialect, Attach: attach}}

func attach(r *mlir.Registry) {
	autodiff.Attach(r, memref.LoadDef, autodiff.Load{Memory: elements{0}})
	autodiff.Attach(r, memref.StoreDef, autodiff.Store{Memory: elements{1}, Ref: 1})
	autodiff.Attach(r, memref.AtomicRMWDef, autodiff.RuleFunc(atomicRule))
	autodiff.Attach(r, memref.CopyDef, autodiff.Copy{To: 1, Custom: autodiff.Custom{Forward: copyTangents, Reverse: copyBack}})
	autodiff.Attach(r, memref.AllocDef, autodiff.Allocate{Twin: twin, Release: release})
	autodiff.Attach(r, memref.AllocaDef, autodiff.RuleFunc(func(op *mlir.Op, _ *autodiff.Module) autodiff.Rule {
		return autodiff.Allocate{Stack: true, Fixed: op.Block().IsEntry() && mlir.Is[mlir.Function](op.Parent()), Twin: twin, Release: release}
	}))
	autodiff.Attach(r, memref.AllocaScopeDef, autodiff.Control{Reverse: reverseScope})
	autodiff.Attach(r, memref.ReallocDef, autodiff.Expand(expandRealloc))
	autodiff.Attach(r, memref.DeallocDef, autodiff.Free{})
	autodiff.Attach(r, memref.GetGlobalDef, autodiff.RuleFunc(globalRule))
	for _, view := range []*mlir.OpDef{
		memref.CastDef, memref.MemorySpaceCastDef, memref.AssumeAlignmentDef, memref.SubViewDef, memref.ReinterpretCastDef, memref.ReshapeDef,
		memref.CollapseShapeDef, memref.ExpandShapeDef, memref.TransposeDef, memref.ViewDef, memref.ExtractStridedMetadataDef,
	} {
		autodiff.Attach(r, view, autodiff.RuleFunc(viewRule))
	}
	for _, def := range []*mlir.OpDef{memref.DimDef, memref.RankDef, memref.PrefetchDef} {
		autodiff.Attach(r, def, autodiff.Inactive{})
	}
	autodiff.Attach(r, memref.ExtractAlignedPointerAsIndexDef, autodiff.Linear{Operands: []int{0}})
}

// reverseScope needs no scope of its own, as shadows that outlast the forward sweep are on the heap.
func reverseScope(s *autodiff.Sweep, op *mlir.Op) func() {
	return func() {
		body := op.Region(0).Entry()
		s.Pass(op.Results(), body.Last().Operands())
		s.Block(body)
	}
}

func viewRule(op *mlir.Op, _ *autodiff.Module) autodiff.Rule {
	if op.Def() == memref.ExtractStridedMetadataDef { // its other results are no addresses
		return autodiff.Linear{}
	}
	return autodiff.Linear{Operands: []int{0}}
}

func atomicRule(op *mlir.Op, _ *autodiff.Module) autodiff.Rule {
	if autodiff.KindOf(op.Result(0).Type()) == 0 || (*memref.AtomicRMWOp)(op).Kind() == arith.RMWAddF {
		return autodiff.Store{Memory: elements{1}, Ref: 1, Adds: true}
	}
	return nil
}

func twin(s *autodiff.Sweep, op *mlir.Op, lasting bool) *mlir.Value {
	def := memref.AllocaDef
	if lasting {
		def = memref.AllocDef
	}
	m := s.Create(def, mlir.Parts{Operands: op.Operands(), Results: mlir.TypesOf(op.Results()), Props: op.Props()}).Result(0)
	if autodiff.KindOf(mlir.ElemType(m.Type())) != autodiff.Pointer {
		enzyme.FillZero(s, m)
	}
	return m
}

func release(s *autodiff.Sweep, _ *mlir.Op, m *mlir.Value) { memref.Dealloc(s, m) }

func globalRule(op *mlir.Op, m *autodiff.Module) autodiff.Rule {
	global, ok := mlir.As[*memref.GlobalOp](m.Symbols.Lookup((*memref.GetGlobalOp)(op).Name()))
	if !ok {
		return nil
	}
	return autodiff.Global{
		Symbol: global.Op(), Constant: global.Constant(),
		Shadow: func(s *autodiff.Sweep, op *mlir.Op) *mlir.Value {
			name := s.ShadowName(global.SymName())
			if m.Symbols.Lookup(name) == nil {
				shadow := memref.Global(mlir.NewBuilder(s.Context()), name, op.Result(0).Type(), mlir.With("initial_value", mlir.UnitValue), s.Loc)
				mlir.SetVisibility(shadow, mlir.Private)
				m.Symbols.Insert(shadow)
			}
			return memref.GetGlobal(s, op.Result(0).Type(), name)
		},
		Clear: func(s *autodiff.Sweep, _ *mlir.Op, shadow *mlir.Value) { enzyme.FillZero(s, shadow) },
	}
}
