package bufferize

import (
	"iter"
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
)

// A storage is one allocation, with the tensors that lie in it.
type storage struct {
	root    *mlir.Value
	tensors []*tensorValue
	// owner frees it after the op last, or is nil if the storage is borrowed or has been handed on.
	owner *scope
	last  *mlir.Op
	// round is the innermost block that may run many times for each time that the storage is made, or nil if it must not be written.
	round *mlir.Block
	// borrowed says that it was made elsewhere, so that others may look at it afterwards.
	borrowed bool
	// lent says that ops use it whose use cannot be followed. It then stays as it is, to the end of its owner.
	lent bool
}

// A tensorValue is what is known of a tensor.
type tensorValue struct {
	typ *mlir.TensorType
	// readings are in order. Those that have passed are dropped.
	readings []reading

	placement
	// blank says that the elements are unspecified.
	blank bool
}

// A placement says where a tensor lies.
type placement struct {
	buffer  *mlir.Value
	storage *storage
	// window is nil if the buffer is all of the storage.
	window *window
	// shared is the argument of an scf.forall that the tensor is or lies in.
	shared *tensorValue
}

// A window is the slice of another tensor that one lies in.
type window struct {
	of    *tensorValue
	slice shaped.Slice
	// buffer shows just the slice.
	buffer *mlir.Value
}

func (t *tensorValue) put(p placement) {
	t.placement = p
	p.storage.tensors = append(p.storage.tensors, t)
}

// own makes a buffer the storage of t, to be freed by the current block.
func (s *State) own(t *tensorValue, buffer *mlir.Value) {
	st := &storage{root: buffer, round: s.scope.round}
	s.scope.adopt(st)
	t.put(placement{buffer: buffer, storage: st})
}

// borrow makes a buffer that is freed elsewhere the storage of t.
func (s *State) borrow(t *tensorValue, buffer *mlir.Value, writable bool) {
	st := &storage{root: buffer, borrowed: true}
	if writable {
		st.round = s.scope.round
	}
	t.put(placement{buffer: buffer, storage: st})
}

// readingsAfter yields the readings of the storage that may come after the op with the given number, which is the current one or in it.
func (s *State) readingsAfter(st *storage, number int) iter.Seq2[*tensorValue, reading] {
	now := s.spans.Get(s.scope.op).first
	return func(yield func(*tensorValue, reading) bool) {
		// Only the tensors that are looked at are pruned, as most callers stop at the first reading.
		for i := len(st.tensors) - 1; i >= 0; i-- {
			t := st.tensors[i]
			for len(t.readings) > 0 && s.spans.Get(t.readings[0].op).first <= now {
				t.readings = t.readings[1:]
			}
			if last := len(st.tensors) - 1; len(t.readings) == 0 {
				st.tensors[i] = st.tensors[last]
				st.tensors = st.tensors[:last]
			}
			for _, r := range slices.Backward(t.readings) {
				at := s.spans.Get(r.op).first
				if at <= number {
					break
				}
				if !s.scope.excludes(at) && !yield(t, r) {
					return
				}
			}
		}
	}
}

func (s *State) isReadAfter(st *storage, number int) bool {
	for range s.readingsAfter(st, number) {
		return true
	}
	return false
}

// mayOverwrite reports whether the current op may write to the buffer of its operand i.
func (s *State) mayOverwrite(i int) bool {
	op := s.scope.op
	t := s.tensors.Get(op.Operand(i))
	if t.storage.round != s.scope.round || t.storage.lent || t.repeatsElements() || AlwaysCopy.Get(s.run) {
		return false
	}
	for j, v := range op.Operands() {
		other := s.tensors.Get(v)
		if j == i || other == nil || other.storage != t.storage || slices.Contains(s.scope.copied, j) {
			continue
		}
		if other.buffer != t.buffer || !s.ruleFor(op).InStep(op, j, i) {
			return false
		}
	}
	// A thread may write only to the part of a shared tensor that it goes on to insert.
	isOwnPart := t.shared == nil
	for read, r := range s.readingsAfter(t.storage, s.spans.Get(op).first) {
		if !t.isReplacedBy(read, r) {
			return false
		}
		isOwnPart = isOwnPart || read == t.shared && r.op.Def() == tensor.ParallelInsertSliceDef
	}
	return isOwnPart
}

// spentInput returns an operand whose buffer can take the one result of the current op in place of operand i's, or nil.
func (s *State) spentInput(i int) *tensorValue {
	op := s.scope.op
	rule, init := s.ruleFor(op), s.tensors.Get(op.Operand(i))
	if len(op.Results()) != 1 || !rule.Ignores(op, i) {
		return nil
	}
	for j, v := range op.Operands() {
		t := s.tensors.Get(v)
		if j != i && t != nil && t.typ == init.typ && t.storage.owner == s.scope && t.window == nil &&
			rule.InStep(op, j, i) && s.mayOverwrite(j) {
			s.Read(v)
			return t
		}
	}
	return nil
}

// repeatsElements reports whether a stride may be 0.
func (t *tensorValue) repeatsElements() bool {
	for w := t.window; w != nil; w = w.of.window {
		for _, stride := range w.slice.Strides {
			if n, _ := stride.Const(); n == 0 {
				return true
			}
		}
	}
	return false
}

// isReplacedBy reports whether a reading of another tensor inserts into the very slice that t lies in, and so needs none of t's elements.
func (t *tensorValue) isReplacedBy(other *tensorValue, r reading) bool {
	insert, ok := mlir.As[insertion](r.op)
	if !ok || r.operand != 1 {
		return false
	}
	for w := t.window; w != nil; w = w.of.window {
		if w.of == other && w.slice.Equal(insert.Slice()) {
			return true
		}
	}
	return false
}

// take returns a buffer with the elements of v and the identity layout, which the current op then owns.
func (s *State) take(v *mlir.Value) *mlir.Value {
	t := s.tensors.Get(v)
	buffer, st := s.Read(v), t.storage
	if st.owner == s.scope && t.window == nil && t.shared == nil && !st.lent && !s.isReadAfter(st, s.spans.Get(s.scope.op).first) {
		st.owner, st.round = nil, nil
		return buffer
	}
	return s.duplicate(buffer, !t.blank)
}
