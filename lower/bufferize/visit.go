package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// visitRegions visits the regions of an op that has no rule for them. Their arguments stay tensors.
func (s *State) visitRegions(op *mlir.Op) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			s.visit(&scope{block: block, round: block}, func() { s.enterAll(block.Args()) })
		}
	}
}

// visitPart visits a region of an op that has a rule. The arguments of the entry block get their buffers from enter.
func (s *State) visitPart(region *mlir.Region, enter func(args []*mlir.Value)) {
	later := s.enterAll
	if !region.Empty() && s.followed.Get(region.Entry()) {
		later = s.receive
	}
	for _, block := range slices.Collect(region.Blocks()) {
		s.visit(&scope{block: block, round: block}, func() { enter(block.Args()) })
		enter = later
	}
}

// visit converts the ops of a block, after start has given its arguments their buffers, and frees what it still owns.
func (s *State) visit(sc *scope, start func()) {
	outer, point, loc := s.scope, s.Point, s.Loc
	sc.outer, s.scope, s.Point, s.Loc = outer, sc, mlir.AtStart(sc.block), sc.block.Parent().Loc()
	ops := slices.Collect(sc.block.Ops())
	start()
	for _, op := range ops {
		s.run.Poll()
		sc.op, sc.copied = op, nil
		s.StandAt(op)
		s.convert(op)
	}
	for _, st := range slices.Backward(sc.owned) {
		switch {
		case st.owner != sc:
		case st.root.Unused() && mlir.Is[*memref.AllocOp](st.root) && st.root.Block() == sc.block:
			s.spare = append(s.spare, st.root.Op())
		case deallocates.Get(s.run):
			s.Point, s.Loc = sc.endOf(st), st.root.Loc()
			memref.Dealloc(s, st.root)
		}
	}
	s.scope, s.Point, s.Loc = outer, point, loc
}

// endOf returns the point from which a storage is not needed.
func (sc *scope) endOf(st *storage) mlir.Point {
	switch end := sc.block.Terminator(); {
	case st.lent || st.last != nil && st.last == end:
		return mlir.Point{Block: sc.block, Before: end}
	case st.last == nil:
		return mlir.AtStart(sc.block)
	}
	return mlir.After(st.last)
}

func (s *State) convert(op *mlir.Op) {
	hadTensors := slices.ContainsFunc(op.Operands(), s.wasTensor) || slices.ContainsFunc(op.Results(), s.wasTensor)
	switch rule := s.ruleFor(op); {
	case rule != nil && rule.keeps:
		rule.Build(s, op)
	case rule != nil && hadTensors:
		s.replaced = append(s.replaced, op)
		rule.Build(s, op)
	default:
		s.leaveAll(op)
		s.visitRegions(op)
		s.Point = mlir.After(op)
		s.enterAll(op.Results())
	}
}

// leaveAll gives an op without a rule tensors again.
func (s *State) leaveAll(op *mlir.Op) {
	for i, v := range op.Operands() {
		t := s.tensors.Get(v)
		if t == nil || t.buffer == s.entered.Get(v) {
			continue
		}
		buffer := s.lend(v)
		if !t.typ.Ranked() {
			buffer = s.cast(buffer, s.Context().UnrankedMemRefType(t.typ.Elem(), shaped.MemRefOf(buffer).Space()))
		}
		op.SetOperand(i, bufferization.ToTensor(s, t.typ, buffer))
	}
}

// lend returns a buffer with the elements of v that lasts to the end of the current block.
func (s *State) lend(v *mlir.Value) *mlir.Value {
	t := s.tensors.Get(v)
	if t.storage.owner != s.scope && (t.storage.owner != nil || t.storage.round != nil) {
		t = s.temporary(v)
	}
	t.storage.lent = true
	return t.buffer
}

// enterAll gives buffers to the values that stay tensors.
func (s *State) enterAll(values []*mlir.Value) {
	for _, v := range values {
		if t := s.tensors.Get(v); t != nil {
			buffer := bufferization.ToBuffer(s, anyStrides(s.Context(), t.typ), v, mlir.With("read_only", mlir.UnitIf(true)))
			s.borrow(t, buffer, false)
			s.entered.Set(v, buffer)
			s.spare = append(s.spare, buffer.Op())
		}
	}
}

func (s *State) finish() {
	for _, op := range s.replaced {
		op.DropReferences()
	}
	for _, op := range s.replaced {
		op.Erase()
	}
	for _, block := range s.shared {
		block.EraseArgs(shaped.IsTensor)
	}
	for _, op := range s.spare {
		if op.Unused() {
			op.Erase()
		}
	}
}
