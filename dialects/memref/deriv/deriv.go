// Package deriv has the derivatives of the memref dialect, and of vector.load and vector.store.
package deriv

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Plugin attaches the rules.
var Plugin mlir.Plugin = mlir.Plugins{
	enzyme.Dialect, scf.Dialect,
	&mlir.Extension{Dialect: memref.Dialect, Attach: attach},
	&mlir.Extension{Dialect: vector.Dialect, Attach: func(r *mlir.Registry) {
		autodiff.Define(r, autodiff.Load{Memory: elements{0}}, vector.LoadDef)
		autodiff.Define(r, autodiff.Store{Memory: elements{1}, Ref: 1}, vector.StoreDef)
	}},
}

func attach(r *mlir.Registry) {
	autodiff.Define(r, autodiff.Load{Memory: elements{0}}, memref.LoadDef)
	autodiff.DefineFunc(r, storeRule, memref.StoreDef)
	attachAtomics(r)
	autodiff.DefineExpansion(r, func(r *rewrite.Rewriter, op *memref.DistinctObjectsOp) error {
		r.Replace(op, op.Memrefs()...)
		return nil
	})
	autodiff.Define(r, autodiff.Copy{To: 1, Custom: autodiff.Custom{Forward: copyTangents, Reverse: copyBack}}, memref.CopyDef)
	autodiff.Define(r, autodiff.Allocate{Twin: twin, Release: release}, memref.AllocDef)
	autodiff.DefineFunc(r, func(_ *autodiff.Module, op *mlir.Op) autodiff.Rule {
		return autodiff.Allocate{Stack: true, Fixed: op.Block().IsEntry() && mlir.Is[mlir.Function](op.Parent()), Twin: twin, Release: release}
	}, memref.AllocaDef)
	autodiff.Define(r, autodiff.Control{Reverse: reverseScope}, memref.AllocaScopeDef)
	autodiff.DefineExpansion(r, expandRealloc, memref.ReallocDef)
	autodiff.Define(r, autodiff.Free{}, memref.DeallocDef)
	autodiff.DefineFunc(r, globalRule, memref.GetGlobalDef)
	autodiff.DefineFunc(r, viewRule,
		memref.CastDef, memref.MemorySpaceCastDef, memref.AssumeAlignmentDef, memref.SubViewDef, memref.ReinterpretCastDef, memref.ReshapeDef,
		memref.CollapseShapeDef, memref.ExpandShapeDef, memref.TransposeDef, memref.ViewDef, memref.ExtractStridedMetadataDef)
	autodiff.Define(r, autodiff.Inactive{}, memref.DimDef, memref.RankDef, memref.PrefetchDef)
	autodiff.Define(r, autodiff.Linear{Operands: []int{0}}, memref.ExtractAlignedPointerAsIndexDef)
}

// reverseScope needs no scope of its own, as shadows that outlast the forward sweep are on the heap.
func reverseScope(s *autodiff.Sweep, op *mlir.Op) func() {
	return func() {
		body := op.Region(0).Entry()
		s.Pass(op.Results(), body.Last().Operands())
		s.Block(body)
	}
}

func viewRule(_ *autodiff.Module, op *mlir.Op) autodiff.Rule {
	if op.Def() == memref.ExtractStridedMetadataDef { // its other results are no addresses
		return autodiff.Linear{}
	}
	return autodiff.Linear{Operands: []int{0}}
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

func globalRule(m *autodiff.Module, op *mlir.Op) autodiff.Rule {
	global, ok := mlir.As[*memref.GlobalOp](m.Symbols.Lookup((*memref.GetGlobalOp)(op).Name()))
	if !ok {
		return nil
	}
	// Work-items must all see one shadow.
	isShared := func(s *autodiff.Sweep) bool { return s.Request().Kernel || derivbuild.IsWorkgroup(global.Type()) }
	return autodiff.Global{
		Symbol: global.Op(), Constant: global.Constant(),
		Shadow: func(s *autodiff.Sweep, _ *mlir.Op) *mlir.Value {
			switch {
			case isShared(s):
				return staticShadow(s, global, global.SymName(), nil)
			case s.HandsOut(global.Op()):
				return lastingShadow(s, global)
			}
			return runShadow(s, global)
		},
		Clear: func(s *autodiff.Sweep, _ *mlir.Op, shadow *mlir.Value) {
			if isShared(s) || s.HandsOut(global.Op()) && zerosFor(global) == nil {
				enzyme.FillZero(s, shadow)
			}
		},
		Holds: func(s *autodiff.Sweep, m *mlir.Value, _ autodiff.Span) *mlir.Value { return holds(s, global, m) },
	}
}

// holds builds whether a memref of floats is a view of a global.
func holds(s *autodiff.Sweep, global *memref.GlobalOp, m *mlir.Value) *mlir.Value {
	elem := mlir.ElemType(global.Type())
	if _, ok := m.Type().(*mlir.MemRefType); !ok || mlir.ElemType(m.Type()) != elem || autodiff.KindOf(elem) != autodiff.Real {
		return nil
	}
	whole := memref.GetGlobal(s, global.Type(), global.SymName())
	return arith.CmpI(s, memref.ExtractAlignedPointerAsIndex(s, m), memref.ExtractAlignedPointerAsIndex(s, whole), arith.IntEQ)
}

// runShadow returns the shadow that a global has for one run of the derivative.
func runShadow(s *autodiff.Sweep, global *memref.GlobalOp) *mlir.Value {
	return s.PerRun("@"+global.SymName(), func(s *autodiff.Sweep) *mlir.Value {
		parts := mlir.Parts{OperandGroups: [][]*mlir.Value{nil, nil}, Results: []mlir.Type{global.Type()}}
		shadow := s.Create(memref.AllocDef, parts, mlir.With("alignment", global.Op().Prop("alignment"))).Result(0)
		enzyme.FillZero(s, shadow)
		return shadow
	}, func(s *autodiff.Sweep, shadow *mlir.Value) { memref.Dealloc(s, shadow) })
}

// lastingShadow returns the shadow of a global that the caller gets. All runs share that, so it must stay zero.
func lastingShadow(s *autodiff.Sweep, global *memref.GlobalOp) *mlir.Value {
	if s.Varies(global.Op()) {
		s.Errorf("the caller gets the global @%s with active values in it, whose shadow all runs would share: "+
			"pass that memory as an argument with a shadow, or allocate it in the function", global.SymName())
	}
	if s.Request().Mode != autodiff.Forward { // the caller writes seeds there, which nothing reads
		return staticShadow(s, global, global.SymName()+".seeds", zerosFor(global))
	}
	return staticShadow(s, global, global.SymName()+".zero", zerosFor(global))
}

// zerosFor returns an initial value of zeros for a global, or nil if its elements can have none.
func zerosFor(global *memref.GlobalOp) mlir.Attribute {
	ctx, t := global.Op().Context(), global.Type().(*mlir.MemRefType)
	if mlir.AnyVector.Accepts(t.Elem()) || mlir.AnyMemRef.Accepts(t.Elem()) {
		return nil
	}
	zeros, ok := mlir.ConstantOf(derivbuild.Constant(mlir.NewBuilder(ctx), ctx.TensorType(t.Shape(), t.Elem(), nil), 0)).(*mlir.DenseAttr)
	if !ok {
		return nil
	}
	return zeros
}

// staticShadow returns a global like another, whose initial value may be nil.
func staticShadow(s *autodiff.Sweep, global *memref.GlobalOp, stem string, initial mlir.Attribute) *mlir.Value {
	name, symbols := s.ShadowName(stem), s.Module().Symbols
	if symbols.Lookup(name) == nil {
		if initial == nil {
			initial = mlir.UnitValue
		}
		shadow := memref.Global(mlir.NewBuilder(s.Context()), name, global.Type(), mlir.With("initial_value", initial), s.Loc)
		mlir.SetVisibility(shadow, mlir.Private)
		symbols.Insert(shadow)
	}
	return memref.GetGlobal(s, global.Type(), name)
}
