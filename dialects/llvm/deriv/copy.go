package deriv

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

func constantLength(op *mlir.Op) int64 {
	if n, ok := mlir.ConstInt(op.Operand(2)); ok {
		return max(n.Int64(), 0)
	}
	return 0
}

// copyRule serves memcpy and memmove, as intrinsics and as calls.
func (t *target) copyRule(op *mlir.Op) autodiff.Rule {
	return autodiff.Copy{From: 1, Untyped: true, Length: constantLength(op), Custom: autodiff.Custom{Forward: t.copyTangents, Reverse: t.copyBack}}
}

func (t *target) fillRule(op *mlir.Op) autodiff.Rule {
	return autodiff.Copy{From: -1, Untyped: true, Length: constantLength(op), Custom: autodiff.Custom{
		Forward: func(s *autodiff.Sweep, op *mlir.Op) {
			clearBytes(s.Builder, s.Shadow(op.Operand(0)), t.shadowLength(s, op))
		},
		Reverse: t.fillBack,
	}}
}

// shadowLength returns how many bytes of the destination's shadow an op covers: none, if that is no shadow.
func (t *target) shadowLength(s *autodiff.Sweep, op *mlir.Op) *mlir.Value {
	n := toI64(s.Builder, op.Operand(2))
	if op.Attr(reallocated) != nil && s.Active(op.Operand(1)) { // the shadow's block may have less to spare than the primal's
		n = llvm.UMin(s, n, t.usableSize(s.Builder, s.Shadow(op.Operand(1))))
	}
	with, _ := splitLength(s, op.Operand(0), n)
	return with
}

// splitLength returns n and zero if ptr has a shadow, and otherwise zero and n. A length that is sure to be zero is nil.
func splitLength(s *autodiff.Sweep, ptr, n *mlir.Value) (withShadow, without *mlir.Value) {
	switch {
	case !s.MayBeConstant(ptr):
		return n, nil
	case !s.Active(ptr):
		return nil, n
	}
	same, zero := llvm.ICmp(s, s.Shadow(ptr), ptr, llvm.IntEQ), i64(s.Builder, 0)
	return llvm.Select(s, same, zero, n), llvm.Select(s, same, n, zero)
}

func (t *target) copyTangents(s *autodiff.Sweep, op *mlir.Op) {
	to, from := s.Shadow(op.Operand(0)), op.Operand(1)
	active, constant := splitLength(s, from, t.shadowLength(s, op))
	if active != nil {
		llvm.Memmove(s, to, s.Shadow(from), active, false)
	}
	if constant != nil {
		clearBytes(s.Builder, to, constant)
		t.eachField(s, copyPointers, s.Layout(), to, from, constant)
	}
}

func (t *target) copyBack(s *autodiff.Sweep, op *mlir.Op) func() {
	to, from, layout := s.Shadow(op.Operand(0)), s.Shadow(op.Operand(1)), s.Layout()
	active, constant := splitLength(s, op.Operand(1), t.shadowLength(s, op))
	t.eachField(s, copyOthers, layout, to, from, active)
	t.eachField(s, copyPointers, layout, to, from, constant)
	return func() {
		t.eachField(s, moveAdjoints, layout, to, from, active)
		t.clearAdjoints(s, layout, to, constant)
	}
}

func (t *target) fillBack(s *autodiff.Sweep, op *mlir.Op) func() {
	to, n, layout := s.Shadow(op.Operand(0)), t.shadowLength(s, op), s.Layout()
	t.eachField(s, clearPointers, layout, to, to, n)
	return func() { t.clearAdjoints(s, layout, to, n) }
}

func (t *target) clearAdjoints(s *autodiff.Sweep, layout autodiff.Layout, ptr, n *mlir.Value) {
	if n != nil && len(fieldsOf(layout, autodiff.Pointer)) == 0 {
		clearBytes(s.Builder, ptr, n)
	} else {
		t.eachField(s, clearFloats, layout, ptr, ptr, n)
	}
}

// A fieldJob is something to do to some of the fields in a range of memory.
type fieldJob string

const (
	// moveAdjoints adds the destination's floats to the source's, and clears them.
	moveAdjoints  fieldJob = "move_adjoints"
	clearFloats   fieldJob = "clear_floats"
	clearPointers fieldJob = "clear_pointers"
	copyPointers  fieldJob = "copy_pointers"
	// copyOthers copies all that is no float.
	copyOthers fieldJob = "copy_others"
)

func fieldsOf(l autodiff.Layout, kind autodiff.Kind) []autodiff.Field {
	return slices.DeleteFunc(slices.Clone(l.Fields), func(f autodiff.Field) bool { return autodiff.KindOf(f.Type) != kind })
}

// pieces returns the fields that a job works on. Bytes of unknown type count as integers.
func (job fieldJob) pieces(ctx *mlir.Context, l autodiff.Layout) (pieces []autodiff.Field) {
	switch job {
	case moveAdjoints, clearFloats:
		return fieldsOf(l, autodiff.Real)
	case clearPointers, copyPointers:
		return fieldsOf(l, autodiff.Pointer)
	}
	var at int64
	for _, f := range append(slices.Clone(l.Fields), autodiff.Field{Offset: l.Size}) {
		for ; at < f.Offset; at += pieces[len(pieces)-1].Size {
			size := int64(8)
			for at%size != 0 || at+size > f.Offset {
				size /= 2
			}
			pieces = append(pieces, autodiff.Field{Offset: at, Size: size, Type: ctx.IntType(int(8 * size))})
		}
		if at += f.Size; f.Type != nil && autodiff.KindOf(f.Type) == autodiff.Pointer {
			pieces = append(pieces, f)
		}
	}
	return pieces
}

// eachField does a job on n bytes, unless n is nil.
func (t *target) eachField(s *autodiff.Sweep, job fieldJob, layout autodiff.Layout, to, from, n *mlir.Value) {
	pieces := job.pieces(t.ctx, layout)
	if n == nil || len(pieces) == 0 {
		return
	}
	if job == copyOthers && len(fieldsOf(layout, autodiff.Real)) == 0 {
		llvm.Memmove(s, to, from, n, false)
		return
	}
	atomic := job == moveAdjoints && s.Request().AtomicAdd
	args := []*mlir.Value{to, from, n}
	name := fmt.Sprintf("__autodiff_%s_%s", job, digest(fmt.Sprint(layout, mlir.TypesOf(args), atomic)))
	llvm.Call(s, t.helper(name, mlir.TypesOf(args), nil, func(b *mlir.Builder, args []*mlir.Value) {
		loop := fieldLoop{t, b, job, layout.Size, pieces, atomic, args[0], args[1], args[2]}
		if job == moveAdjoints || job == copyOthers {
			// The ranges may overlap. A copy starts from the end that it is about to overwrite, and its reverse from the other.
			above := llvm.ICmp(b, llvm.PtrToInt(b, mlir.I64, loop.to), llvm.PtrToInt(b, mlir.I64, loop.from), llvm.IntUGT)
			when(b, above, func() { loop.run(job == copyOthers) })
			when(b, llvm.Xor(b, above, llvm.ConstantInt(b, mlir.I1, 1)), func() { loop.run(job != copyOthers) })
		} else {
			loop.run(false)
		}
		llvm.Return(b)
	}), args)
}

type fieldLoop struct {
	*target
	b           *mlir.Builder
	job         fieldJob
	period      int64
	pieces      []autodiff.Field
	atomic      bool
	to, from, n *mlir.Value
}

func (l fieldLoop) run(downwards bool) {
	b, pieces, whole := l.b, slices.Clone(l.pieces), l.pieces[0].Size == l.period
	period, count := i64(b, l.period), l.n
	if !whole {
		count = llvm.Add(b, count, i64(b, l.period-1))
	}
	if count = llvm.UDiv(b, count, period); downwards {
		slices.Reverse(pieces)
	}
	while(b, i64(b, 0), func(i *mlir.Value) *mlir.Value { return llvm.ICmp(b, i, count, llvm.IntULT) }, func(i *mlir.Value) *mlir.Value {
		next := llvm.Add(b, i, i64(b, 1))
		if downwards {
			i = llvm.Sub(b, count, next)
		}
		for _, piece := range pieces {
			at := llvm.Add(b, llvm.Mul(b, i, period), i64(b, piece.Offset))
			if whole {
				l.do(piece.Type, at)
			} else {
				when(b, llvm.ICmp(b, llvm.Add(b, at, i64(b, piece.Size)), l.n, llvm.IntULE), func() { l.do(piece.Type, at) })
			}
		}
		return next
	})
}

func (l fieldLoop) do(t mlir.Type, at *mlir.Value) {
	b, unaligned := l.b, llvm.Align(1)
	to, from := offsetBy(b, l.to, at), offsetBy(b, l.from, at)
	switch l.job {
	case copyPointers, copyOthers:
		llvm.Store(b, llvm.Load(b, t, from, unaligned), to, unaligned)
	case clearFloats, clearPointers:
		llvm.Store(b, l.Constant(b, t, 0), to, unaligned)
	case moveAdjoints:
		d := llvm.Load(b, t, to, unaligned)
		if llvm.Store(b, l.Constant(b, t, 0), to, unaligned); l.atomic {
			llvm.AtomicRMW(b, from, d, llvm.RMWFAdd, llvm.Monotonic)
		} else {
			llvm.Store(b, l.Compute(b, opcode.Operation{Code: opcode.FAdd}, t, llvm.Load(b, t, from, unaligned), d), from, unaligned)
		}
	}
}
