package interp

// takeShortcuts runs instructions by their shortcuts, and returns the first that has none or needs its step.
// The shortcuts stand in one loop because a call would cost more than most of them do.
func (f *Frame) takeShortcuts(in *instruction, loop *progress) *instruction {
	slots := f.slots
	for {
		x, y := slots[in.x], slots[in.y]
		if x.more == poison || y.more == poison {
			return in
		}
		// The cases that compute a number leave it in z, and say in ok whether it holds.
		var z uint64
		var ok bool
		switch in.kind {
		case comparesAndBranches:
			x.bits = in.integers.compare(x.bits, y.bits)
			in = in.give(slots, Bits(x.bits))
			fallthrough
		case branches:
			edge := in.otherwise
			if x.bits&1 != 0 {
				edge = in.then
			}
			if !f.machine.afford(edge.block.cost) {
				return in
			}
			in = edge.follow(slots)
			continue
		case repeats:
			if loop.Count == 1 || len(f.thread.stack) != loop.stack || !f.machine.afford(loop.Cost+in.then.block.cost) {
				return in
			}
			loop.advance()
			first := in.then.follow(slots)
			slots[in.x].bits, in = loop.Start&loop.mask, first
			continue

		case offsets:
			in = in.give(slots, in.moved(x, in.distance(y)))
			continue
		case offsetsAndAccesses:
			x = in.moved(x, in.distance(y))
			in = in.give(slots, x)
			fallthrough
		case accesses:
			switch in.indexing {
			case byValues:
				m, isMemRef := Unbox[*MemRef](x)
				if !isMemRef || y.bits >= uint64(m.Sizes[0]) {
					return in
				}
				offset := m.Offset + int64(y.bits)*m.Strides[0]
				for dim := 1; dim < len(in.terms); dim++ {
					index := slots[in.terms[dim].slot]
					if index.more == poison || index.bits >= uint64(m.Sizes[dim]) {
						return in
					}
					offset += int64(index.bits) * m.Strides[dim]
				}
				x = m.Base.Offset(offset * in.stride)
			case bySums:
				x = in.element(x, slots)
			}
			if x.more == nil {
				return in
			}
			a := x.more.allocation
			if a == nil || !a.holds(x.bits, int64(in.size)) || a.poison != nil {
				return in
			}
			if in.writes {
				stored := slots[in.z]
				if a.readOnly || stored.more == poison {
					return in
				}
				writeWord(a.data, x.bits-a.address, int(in.size), stored.bits)
				in = in.next
				continue
			}
			z, ok = readWord(a.data, x.bits-a.address, int(in.size)), true
			if in.isPointer {
				in = in.give(slots, f.machine.PointerAt(z))
				continue
			}
		case offsetsBySum:
			bytes, small := in.sum(slots)
			if !small {
				return in
			}
			in = in.give(slots, in.moved(x, bytes))
			continue
		case copies:
			in = in.give(slots, x)
			continue
		case extracts:
			in = in.give(slots, x.Elem(int(in.offset)))
			continue
		case selects:
			in = in.give(slots, choose(x, y, slots[in.z]))
			continue

		case givesSum:
			z, ok = in.sum(slots)
		case resizes:
			z, ok = x.bits, x.bits < in.integers.sign
		case addsIntegers:
			z, ok = in.integers.addPlainly(x.bits, y.bits)
		case multipliesIntegers:
			z, ok = in.integers.multiplyPlainly(x.bits, y.bits)
		case comparesIntegers:
			z, ok = in.integers.compare(x.bits, y.bits), true
		case addsF32:
			z, ok = number32(x.Float32() + y.Float32())
		case addsF64:
			z, ok = number64(x.Float64() + y.Float64())
		case multipliesF32:
			z, ok = number32(x.Float32() * y.Float32())
		case multipliesF64:
			z, ok = number64(x.Float64() * y.Float64())
		}
		if !ok {
			if in.native == nil || slots[in.z].more == poison {
				return in
			}
			if z, ok = in.native(x.bits, y.bits, slots[in.z].bits); !ok {
				return in
			}
		}
		in = in.give(slots, Bits(z))
	}
}

// give sets the result, and returns the next instruction.
func (in *instruction) give(slots []Value, result Value) *instruction {
	slots[in.result].become(result)
	return in.next
}

// become sets a slot, and spares the collector a pointer that stays the same, as it does from one round of a loop to the next.
func (v *Value) become(w Value) {
	v.bits = w.bits
	if v.more != w.more {
		v.more = w.more
	}
}

// afford is [Frame.Spend], but reports false and spends nothing if that needs a checkpoint.
func (m *Machine) afford(steps int64) bool {
	if m.steps+steps > m.budget {
		return false
	}
	m.steps += steps
	return true
}

// follow passes the values, and returns the instruction that the edge leads to.
func (e *Edge) follow(slots []Value) *instruction {
	for _, move := range e.moves {
		slots[move.to].become(slots[move.from])
	}
	return e.block.first
}

// distance returns the number of bytes that a pointer moves for an index.
func (s *shortcut) distance(index Value) uint64 {
	return uint64(s.integers.signed(index.bits)*s.stride + s.offset)
}

func (s *shortcut) moved(pointer Value, bytes uint64) Value {
	return Value{(pointer.bits + bytes) & s.integers.mask, pointer.more}
}

// in reports false unless the term's integer is small.
func (t *term) in(slots []Value) (uint64, bool) {
	v := slots[t.slot]
	return v.bits*t.factor + t.constant, v.more != poison && v.bits < t.limit
}

func (s *shortcut) sum(slots []Value) (total uint64, ok bool) {
	for i := range s.terms {
		n, small := s.terms[i].in(slots)
		if !small {
			return 0, false
		}
		total += n
	}
	return total, true
}

// element is [MemRef.At] for the shortcut's indices, but gives null instead of failing.
func (s *shortcut) element(memref Value, slots []Value) Value {
	m, ok := Unbox[*MemRef](memref)
	if !ok {
		return Value{}
	}
	offset, index := m.Offset, uint64(0)
	for i := range s.terms {
		t := &s.terms[i]
		n, small := t.in(slots)
		if !small {
			return Value{}
		}
		index += n
		if t.ends {
			if index >= uint64(m.Sizes[t.dim]) {
				return Value{}
			}
			offset, index = offset+int64(index)*m.Strides[t.dim], 0
		}
	}
	return m.Base.Offset(offset * s.stride)
}
