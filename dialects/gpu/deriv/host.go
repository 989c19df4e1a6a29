package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// The host may be unable to read a device's memory, and so works on copies of its shadows.

func attachHost(r *mlir.Registry) {
	autodiff.DefineType(r, gpu.TokenDef, func(mlir.Type) autodiff.Kind { return 0 })
	autodiff.DefineExpansion(r, func(r *rewrite.Rewriter, op *mlir.Op) error {
		synchronize(r, op)
		return nil
	}, gpu.AllocDef, gpu.DeallocDef, gpu.MemcpyDef, gpu.MemsetDef)
	autodiff.Define(r, autodiff.Inactive{}, gpu.WaitDef, gpu.SetDefaultDeviceDef)
	autodiff.Define(r, autodiff.Allocate{Twin: twin, Release: func(s *autodiff.Sweep, _ *mlir.Op, m *mlir.Value) { free(s.Builder, m) }},
		gpu.AllocDef)
	autodiff.Define(r, autodiff.Free{}, gpu.DeallocDef)
	autodiff.Define(r, autodiff.Copy{From: 1, Custom: autodiff.Custom{Forward: copyTangents, Reverse: copyBack}}, gpu.MemcpyDef)
	autodiff.Define(r, autodiff.Store{Memory: filled{}, Value: 1, Volatile: true}, gpu.MemsetDef)
	// A shadow is registered along with its memory, and stays so for the reverse sweep.
	autodiff.Define(r, autodiff.Custom{Forward: register, TakesConstant: true, Reverse: func(s *autodiff.Sweep, op *mlir.Op) func() {
		if op.Def() == gpu.HostUnregisterDef {
			s.Errorf("the reverse sweep needs this memory to stay registered: move '%s' out of the function", op.Name())
		}
		register(s, op)
		return nil
	}}, gpu.HostRegisterDef, gpu.HostUnregisterDef)
}

// synchronize has an op wait for its dependencies first, and be done when the host goes on. It returns the op that does so.
func synchronize(r *rewrite.Rewriter, op *mlir.Op) *mlir.Op {
	groups, results := make([][]*mlir.Value, len(op.Def().Operands)), mlir.TypesOf(op.Results())
	for i := range groups[1:] {
		groups[i+1] = op.OperandGroup(i + 1)
	}
	var token mlir.Type
	if last := len(results) - 1; last >= 0 && gpu.TokenDef.Accepts(results[last]) {
		token, results = results[last], results[:last]
	}
	if dependencies := op.OperandGroup(0); len(dependencies) > 0 {
		gpu.Wait(r, nil, dependencies)
	} else if token == nil {
		return op
	}
	plain := r.Create(op.Def(), mlir.Parts{
		OperandGroups: groups, Results: results, Props: op.Props(), Attrs: op.Attrs(), Regions: op.Regions(),
	})
	values := plain.Results()
	if token != nil {
		values = append(slices.Clone(values), gpu.Wait(r, token, nil).AsyncToken())
	}
	r.Replace(op, values...)
	return plain
}

func register(s *autodiff.Sweep, op *mlir.Op) {
	if isShadowed(s, op.Operand(0)) {
		shadow := s.Shadow(op.Operand(0))
		s.Clone(op, nil).SetOperand(0, shadow)
	}
}

// isShadowed reports whether memory has a shadow, and refuses memory for which only a run can tell.
func isShadowed(s *autodiff.Sweep, m *mlir.Value) bool {
	if s.Active(m) && s.MayBeConstant(m) {
		s.Errorf("this uses memory that is active in some calls and constant in others, which is not supported on a device")
	}
	return s.Active(m)
}

func holdsReals(m *mlir.Value) bool { return autodiff.KindOf(mlir.ElemType(m.Type())) == autodiff.Real }

func twin(s *autodiff.Sweep, op *mlir.Op, _ bool) *mlir.Value {
	m := s.Clone(op, nil).Result(0)
	if autodiff.KindOf(mlir.ElemType(m.Type())) != autodiff.Pointer {
		zero(s.Builder, m)
	}
	return m
}

func zero(b *mlir.Builder, m *mlir.Value) {
	gpu.Memset(b, nil, nil, m, derivbuild.Constant(b, mlir.ElemType(m.Type()), 0))
}

func free(b *mlir.Builder, m *mlir.Value) { gpu.Dealloc(b, nil, nil, m) }

// toHost builds a copy of a memref in the host's memory.
func toHost(b *mlir.Builder, m *mlir.Value) *mlir.Value {
	t := typeOf(m)
	own := memref.Alloc(b, b.Context().MemRefType(t.Shape(), t.Elem(), nil, nil), linalg.Sizes(b, m).Values()...)
	gpu.Memcpy(b, nil, nil, own, m)
	return own
}

func copyTangents(s *autodiff.Sweep, op *mlir.Op) {
	switch to, from := op.Operand(0), op.Operand(1); {
	case !isShadowed(s, to):
	case isShadowed(s, from) || !holdsReals(to):
		gpu.Memcpy(s, nil, nil, s.Shadow(to), s.Shadow(from))
	default:
		zero(s.Builder, s.Shadow(to))
	}
}

func copyBack(s *autodiff.Sweep, op *mlir.Op) func() {
	to, from := op.Operand(0), op.Operand(1)
	if !holdsReals(to) || !isShadowed(s, to) {
		copyTangents(s, op)
		return nil
	}
	target, source, active := s.Shadow(to), s.Shadow(from), isShadowed(s, from)
	return func() {
		terms := toHost(s.Builder, target)
		if active {
			sums := toHost(s.Builder, source)
			derivbuild.EachElement(s.Builder, sums, func(b *mlir.Builder, at []*mlir.Value) {
				defer s.MoveTo(b.Point)()
				memref.Store(s, s.Sum(memref.Load(s, sums, at...), memref.Load(s, terms, at...)), sums, at...)
			})
			gpu.Memcpy(s, nil, nil, source, sums)
			memref.Dealloc(s, sums)
		}
		// The destination may be the host's memory, which gpu.memset does not reach.
		enzyme.FillZero(s, terms)
		gpu.Memcpy(s, nil, nil, target, terms)
		memref.Dealloc(s, terms)
	}
}

// filled is the memory of gpu.memset, which stores one value in each element.
type filled struct{}

func (filled) Store(s *autodiff.Sweep, op *mlir.Op, ref, value *mlir.Value) {
	if isShadowed(s, op.Operand(0)) {
		gpu.Memset(s, nil, nil, ref, value)
	}
}

func (f filled) Take(s *autodiff.Sweep, op *mlir.Op, ref *mlir.Value, t mlir.Type) *mlir.Value {
	defer f.Store(s, op, ref, s.Zero(t))
	if !s.Active(op.Operand(1)) {
		return s.Zero(t)
	}
	return f.Load(s, op, ref, t)
}

// Load sums the elements.
func (filled) Load(s *autodiff.Sweep, _ *mlir.Op, ref *mlir.Value, t mlir.Type) *mlir.Value {
	terms, total := toHost(s.Builder, ref), memref.Alloc(s, s.Context().MemRefType(nil, t, nil, nil))
	defer memref.Dealloc(s, total)
	defer memref.Dealloc(s, terms)
	memref.Store(s, s.Zero(t), total)
	derivbuild.EachElement(s.Builder, terms, func(b *mlir.Builder, at []*mlir.Value) {
		defer s.MoveTo(b.Point)()
		memref.Store(s, s.Sum(memref.Load(s, total), memref.Load(s, terms, at...)), total)
	})
	return memref.Load(s, total)
}

func (filled) Add(s *autodiff.Sweep, op *mlir.Op, _, _ *mlir.Value) {
	s.Errorf("'%s' reads nothing, so no adjoint can be added through it", op.Name())
}
