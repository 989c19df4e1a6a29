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

// elements is the memory of an op whose memref is at the given position, and is followed by its indices.
type elements struct{ position int }

func (e elements) split(op *mlir.Op) (primal *mlir.Value, indices []*mlir.Value) {
	return op.Operand(e.position), op.Operands()[e.position+1:]
}

// load reads an element, or as vector.load does a run of them.
func load(s *autodiff.Sweep, m *mlir.Value, indices []*mlir.Value, t mlir.Type) *mlir.Value {
	if t != mlir.ElemType(m.Type()) && mlir.AnyVector.Accepts(t) {
		return vector.Load(s, t, m, indices)
	}
	return memref.Load(s, m, indices...)
}

func store(s *autodiff.Sweep, value, m *mlir.Value, indices []*mlir.Value) {
	if t := value.Type(); t != mlir.ElemType(m.Type()) && mlir.AnyVector.Accepts(t) {
		vector.Store(s, value, m, indices)
	} else {
		memref.Store(s, value, m, indices...)
	}
}

// ifShadowed runs build where shadow really is one, and otherwise gives zero.
func ifShadowed(s *autodiff.Sweep, primal, shadow *mlir.Value, t mlir.Type, build func() *mlir.Value) *mlir.Value {
	if !s.MayBeConstant(primal) {
		return build()
	}
	distinct := arith.CmpI(s, memref.ExtractAlignedPointerAsIndex(s, primal), memref.ExtractAlignedPointerAsIndex(s, shadow), arith.IntNE)
	var otherwise func(*mlir.Builder) []*mlir.Value
	if t != nil {
		zero := s.Zero(t)
		otherwise = func(*mlir.Builder) []*mlir.Value { return []*mlir.Value{zero} }
	}
	return mlir.First(scf.BuildIf(s.Builder, distinct, func(b *mlir.Builder) []*mlir.Value {
		defer s.MoveTo(b.Point)()
		return mlir.Maybe(build())
	}, otherwise).Outputs())
}

func (e elements) Load(s *autodiff.Sweep, op *mlir.Op, ref *mlir.Value, t mlir.Type) *mlir.Value {
	primal, indices := e.split(op)
	read := func() *mlir.Value { return load(s, ref, indices, t) }
	if autodiff.KindOf(t) == autodiff.Pointer {
		return read()
	}
	return ifShadowed(s, primal, ref, t, read)
}

func (e elements) Store(s *autodiff.Sweep, op *mlir.Op, ref, value *mlir.Value) {
	primal, indices := e.split(op)
	ifShadowed(s, primal, ref, nil, func() *mlir.Value {
		store(s, value, ref, indices)
		return nil
	})
}

func (e elements) Take(s *autodiff.Sweep, op *mlir.Op, ref *mlir.Value, t mlir.Type) *mlir.Value {
	primal, indices := e.split(op)
	return ifShadowed(s, primal, ref, t, func() *mlir.Value {
		d := load(s, ref, indices, t)
		store(s, s.Zero(t), ref, indices)
		return d
	})
}

func (e elements) Add(s *autodiff.Sweep, op *mlir.Op, ref, value *mlir.Value) {
	primal, indices := e.split(op)
	ifShadowed(s, primal, ref, nil, func() *mlir.Value {
		add(s, value, ref, indices, op.Def() == memref.AtomicRMWDef && isSum(op))
		return nil
	})
}

func add(s *autodiff.Sweep, value, m *mlir.Value, indices []*mlir.Value, atomic bool) {
	switch {
	case !atomic && !s.Request().AtomicAdd:
		store(s, s.Sum(load(s, m, indices, value.Type()), value), m, indices)
	case mlir.AnyFloat.Accepts(value.Type()):
		memref.AtomicRMW(s, value, m, indices, arith.RMWAddF)
	default:
		s.Errorf("%s cannot be added to memory atomically", mlir.Brief(value.Type()))
	}
}

// unlessShadowed runs build where shadow is only the primal.
func unlessShadowed(s *autodiff.Sweep, primal, shadow *mlir.Value, build func()) {
	if !s.MayBeConstant(primal) {
		return
	}
	same := arith.CmpI(s, memref.ExtractAlignedPointerAsIndex(s, primal), memref.ExtractAlignedPointerAsIndex(s, shadow), arith.IntEQ)
	scf.BuildIf(s.Builder, same, func(b *mlir.Builder) []*mlir.Value {
		defer s.MoveTo(b.Point)()
		build()
		return nil
	}, nil)
}

func holdsReals(m *mlir.Value) bool { return autodiff.KindOf(mlir.ElemType(m.Type())) == autodiff.Real }

func copyTangents(s *autodiff.Sweep, op *mlir.Op) {
	from, to := op.Operand(0), op.Operand(1)
	source, target := s.Shadow(from), s.Shadow(to)
	ifShadowed(s, to, target, nil, func() *mlir.Value {
		memref.Copy(s, source, target)
		if holdsReals(to) {
			unlessShadowed(s, from, source, func() { enzyme.FillZero(s, target) })
		}
		return nil
	})
}

func copyBack(s *autodiff.Sweep, op *mlir.Op) func() {
	from, to := op.Operand(0), op.Operand(1)
	if !holdsReals(to) {
		copyTangents(s, op)
		return nil
	}
	if !mlir.AnyRankedMemRef.Accepts(from.Type()) || !mlir.AnyRankedMemRef.Accepts(to.Type()) {
		s.Errorf("'%s' needs ranked memrefs in reverse mode", op.Name())
		return nil
	}
	source, target := s.Shadow(from), s.Shadow(to)
	return func() {
		ifShadowed(s, to, target, nil, func() *mlir.Value {
			derivbuild.EachElement(s.Builder, target, func(b *mlir.Builder, indices []*mlir.Value) {
				defer s.MoveTo(b.Point)()
				d := memref.Load(s, target, indices...)
				memref.Store(s, s.Zero(d.Type()), target, indices...)
				if s.Active(from) {
					ifShadowed(s, from, source, nil, func() *mlir.Value {
						add(s, d, source, indices, false)
						return nil
					})
				}
			})
			return nil
		})
	}
}

func expandRealloc(r *rewrite.Rewriter, op *mlir.Op) error {
	old, zero := op.Operand(0), arith.ConstantIndex(r, 0)
	grown := memref.Alloc(r, op.Result(0).Type().(*mlir.MemRefType), op.Operands()[1:]...)
	kept := arith.MinUI(r, memref.Dim(r, old, zero), memref.Dim(r, grown, zero))
	scf.BuildFor(r.Builder, zero, kept, arith.ConstantIndex(r, 1), nil, func(b *mlir.Builder, i *mlir.Value, _ []*mlir.Value) []*mlir.Value {
		memref.Store(b, memref.Load(b, old, i), grown, i)
		return nil
	})
	memref.Dealloc(r, old)
	r.Replace(op, grown)
	return nil
}
