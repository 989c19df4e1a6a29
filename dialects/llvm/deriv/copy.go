package deriv

import (
	"fmt"
	"slices"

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
	return autodiff.Copy{
		From: 1, Untyped: true, Length: constantLength(op), Custom: autodiff.Custom{Forward: t.copyTangents, Reverse: t.copyBack},
	}
}

func (t *target) fillRule(op *mlir.Op) autodiff.Rule {
	return autodiff.Copy{
		From: -1, Untyped: true, Length: constantLength(op), Custom: autodiff.Custom{Forward: t.fillTangents, Reverse: t.fillBack},
	}
}

// A blockOp is a copy or a fill, as its derivative sees it.
type blockOp struct {
	*target
	s *autodiff.Sweep
	// to and from are the op's operands. They are the same for a fill.
	to, from *mlir.Value
	// active and constant are the bytes whose source has a shadow, and has none. One is zero, and nil if it always is.
	active, constant *mlir.Value
}

func (t *target) blockOf(s *autodiff.Sweep, op *mlir.Op, copies bool) blockOp {
	k := blockOp{target: t, s: s, to: op.Operand(0), from: op.Operand(0)}
	n := toI64(s.Builder, op.Operand(2))
	if op.Attr(reallocated) != nil && s.Active(op.Operand(1)) { // the shadow's block may have less to spare than the primal's
		n = llvm.UMin(s, n, t.usableSize(s.Builder, s.Shadow(op.Operand(1))))
	}
	k.constant, _ = splitLength(s, k.to, n)
	if copies {
		k.from = op.Operand(1)
		k.active, k.constant = splitLength(s, k.from, k.constant)
	}
	return k
}

// splitLength returns n and zero if ptr has a shadow, and otherwise zero and n. A length that is sure to be zero is nil.
func splitLength(s *autodiff.Sweep, ptr, n *mlir.Value) (withShadow, without *mlir.Value) {
	switch {
	case !s.MayBeConstant(ptr) || s.MayBeAside(ptr):
		return n, nil
	case !s.Active(ptr):
		return nil, n
	}
	constant, zero := same(s.Builder, s.Shadow(ptr), ptr), i64(s.Builder, 0)
	return llvm.Select(s, constant, zero, n), llvm.Select(s, constant, n, zero)
}

// A blockJob builds work on n bytes of two shadows.
type blockJob func(to, from spot, n *mlir.Value)

// on does a job on n bytes, unless n is nil. The source is looked for in the table only if withSource is set.
func (k blockOp) on(n *mlir.Value, withSource bool, job blockJob) {
	if n == nil {
		return
	}
	s, b := k.s, k.s.Builder
	to, from := spot{s.Shadow(k.to), s.Shadow(k.to)}, spot{s.Shadow(k.from), s.Shadow(k.from)}
	toAside, fromAside := s.MayBeAside(k.to), withSource && s.MayBeAside(k.from)
	if !toAside && !fromAside {
		job(to, from, n)
		return
	}
	first, second := window{k.table(s, shadowTable), to.ptr, k.to, n}, window{k.table(s, shadowTable), from.ptr, k.from, n}
	switch {
	case !fromAside:
		to.ptr = k.open(b, first)
		defer k.close(b, first, to.ptr, true)
	case !toAside:
		from.ptr = k.open(b, second)
		defer k.close(b, second, from.ptr, true)
	default: // ranges that overlap are opened as one
		gap := distance(b, k.to, k.from)
		span := llvm.Abs(b, mlir.I64, gap, false)
		overlap := llvm.And(b, llvm.And(b, same(b, to.ptr, k.to), same(b, from.ptr, k.from)), llvm.ICmp(b, span, n, llvm.IntULT))
		back := llvm.Select(b, overlap, llvm.SMin(b, gap, i64(b, 0)), i64(b, 0))
		first.shadow, first.primal = offsetBy(b, to.ptr, back), offsetBy(b, k.to, back)
		first.size, second.size = llvm.Select(b, overlap, llvm.Add(b, n, span), n), llvm.Select(b, overlap, i64(b, 0), n)
		both, alone := k.open(b, first), k.open(b, second)
		to.ptr = offsetBy(b, both, llvm.Sub(b, i64(b, 0), back))
		from.ptr = llvm.Select(b, overlap, offsetBy(b, to.ptr, gap), alone)
		defer k.close(b, first, both, true)
		defer k.close(b, second, alone, true)
	}
	job(to, from, n)
}

func (k blockOp) clear(to, _ spot, n *mlir.Value) { clearBytes(k.s.Builder, to.ptr, n) }

func (k blockOp) move(to, from spot, n *mlir.Value) { llvm.Memmove(k.s, to.ptr, from.ptr, n, false) }

func (t *target) fillTangents(s *autodiff.Sweep, op *mlir.Op) {
	k := t.blockOf(s, op, false)
	k.on(k.constant, false, k.clear)
}

func (t *target) copyTangents(s *autodiff.Sweep, op *mlir.Op) {
	k := t.blockOf(s, op, true)
	k.on(k.active, true, k.move)
	k.on(k.constant, false, k.clear)
	if s.ReachesCaller(k.to) {
		k.on(k.constant, false, k.fields(copyPointers))
	}
}

func (t *target) copyBack(s *autodiff.Sweep, op *mlir.Op) func() {
	k := t.blockOf(s, op, true)
	if s.Request().AtomicAdd && s.MayBeAside(k.from) {
		s.Errorf("threads may not copy from active memory that comes from outside without a shadow: pass it as an argument with a shadow")
	}
	k.on(k.active, true, k.fields(copyOthers))
	if s.ReachesCaller(k.to) {
		k.on(k.constant, false, k.fields(copyPointers))
	} else {
		k.on(k.constant, false, k.fields(clearPointers))
	}
	return func() {
		k.on(k.active, true, k.fields(moveAdjoints))
		k.on(k.constant, false, k.fields(clearFloats))
	}
}

func (t *target) fillBack(s *autodiff.Sweep, op *mlir.Op) func() {
	k := t.blockOf(s, op, false)
	k.on(k.constant, false, k.fields(clearPointers))
	return func() { k.on(k.constant, false, k.fields(clearFloats)) }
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
		at += f.Size
		if f.Type != nil && autodiff.KindOf(f.Type) == autodiff.Pointer {
			pieces = append(pieces, f)
		}
	}
	return pieces
}

// fields returns a job as it is done for the op's layout.
func (k blockOp) fields(job fieldJob) blockJob {
	s, layout := k.s, k.s.Layout()
	floats, pointers := len(fieldsOf(layout, autodiff.Real)) > 0, len(fieldsOf(layout, autodiff.Pointer)) > 0
	switch {
	case s.Mix().Mixed():
		return k.loosely(job)
	case job == copyOthers && !floats:
		return k.move
	case job == clearPointers && !floats && !s.ReachesCaller(k.to), job == clearFloats && floats && !pointers:
		return k.clear
	}
	pieces := job.pieces(k.ctx, layout)
	if len(pieces) == 0 {
		return func(_, _ spot, _ *mlir.Value) {}
	}
	return k.helped(job, layout, func(m mixer, to, from spot, n *mlir.Value) {
		loop := fieldLoop{m, job, layout.Size, pieces, to, from, n}
		if job != moveAdjoints && job != copyOthers {
			loop.run(false)
			return
		}
		// The ranges may overlap. A copy starts from the end that it is about to overwrite, and its reverse from the other.
		above := llvm.ICmp(m.b, addressOf(m.b, to.ptr), addressOf(m.b, from.ptr), llvm.IntUGT)
		either(m.b, above, func() { loop.run(job == copyOthers) }, func() { loop.run(job != copyOthers) })
	})
}

func (k blockOp) loosely(job fieldJob) blockJob {
	s := k.s
	for _, t := range s.Mix().Floats {
		if t != mlir.F32 && t != mlir.F64 || len(s.Mix().Floats) > 1 && !k.hosted() {
			s.Errorf("cannot tell which of the bytes that this copy writes are floats of type %s: copy them field by field, with their types", t)
		}
	}
	whole := !s.ReachesCaller(k.to)
	return k.helped(job, autodiff.Layout{Size: map[bool]int64{true: 1}[whole]}, func(m mixer, to, from spot, n *mlir.Value) {
		c := (looseCopy{m, to, from, n, whole})
		if job == moveAdjoints || job == clearFloats {
			c.adjoints(job == moveAdjoints)
		} else {
			c.addresses(job != clearPointers)
		}
	})
}

// helped returns a job that calls a function, which build fills in.
func (k blockOp) helped(job fieldJob, layout autodiff.Layout, build func(m mixer, to, from spot, n *mlir.Value)) blockJob {
	return func(to, from spot, n *mlir.Value) {
		m := k.mixerFor(k.s)
		if job == moveAdjoints {
			m = k.mixerFor(k.s, k.from)
		}
		args := append([]*mlir.Value{to.ptr, to.key, from.ptr, from.key, n}, mlir.Maybe(m.types)...)
		name := fmt.Sprint(job, "_", digest(fmt.Sprint(layout, m)))
		k.callHelper(k.s.Builder, name, nil, args, func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
			m.b, m.types = b, mlir.First(args[5:])
			build(m, spot{args[0], args[1]}, spot{args[2], args[3]}, args[4])
			return nil
		})
	}
}

type fieldLoop struct {
	mixer
	job      fieldJob
	period   int64
	pieces   []autodiff.Field
	to, from spot
	n        *mlir.Value
}

func (l fieldLoop) run(downwards bool) {
	b, pieces, whole := l.b, slices.Clone(l.pieces), l.pieces[0].Size == l.period
	period, count := i64(b, l.period), l.n
	if !whole {
		count = llvm.Add(b, count, i64(b, l.period-1))
	}
	count = llvm.UDiv(b, count, period)
	if downwards {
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
	to, from := l.to.plus(l.b, at), l.from.plus(l.b, at)
	switch l.job {
	case copyPointers, copyOthers:
		l.store(llvm.Load(l.b, t, from.ptr, llvm.Align(1)), to.ptr)
	case clearFloats, clearPointers:
		l.store(l.Constant(l.b, t, 0), to.ptr)
	case moveAdjoints:
		l.add(from, l.take(to, t), nil)
	}
}
