package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// An integer may hold an address, or a part of one. Its shadow is then the same for the address of the shadow.
// A shadow of zero stands for the integer itself, so that memory which nobody has prepared is right for constants.

const addressBytes = 8

// An addressUse says how an integer is linked to pointers, by ops and calls but not through memory.
type addressUse uint8

const (
	// fromPointer integers are computed from a pointer, and toPointer ones are used to compute one.
	fromPointer addressUse = 1 << iota
	toPointer
	// toMemory integers are stored as they are, or after arithmetic that keeps an address an address.
	toMemory
)

func isIntegral(t mlir.Type) bool { return KindOf(t) == 0 }

// holdsWords reports whether t is an integer, or a vector or aggregate of them, that may have room for a whole address.
func holdsWords(t mlir.Type) bool {
	bits := mlir.BitWidth(mlir.ElemType(t))
	return isIntegral(t) && (bits >= 8*addressBytes || bits == 0)
}

// traceAddresses decides which flows between integers may carry addresses.
func (p *program) traceAddresses() {
	links := map[*facts][]addressLink{}
	var seeds []*facts
	seed := func(v *mlir.Value, use addressUse) {
		p.of(v).uses |= use
		seeds = append(seeds, p.of(v))
	}
	p.eachIntegerFlow(func(n *node, f *flow) {
		links[f.from] = append(links[f.from], addressLink{f.to, f.forwardUses(n)})
		links[f.to] = append(links[f.to], addressLink{f.from, f.backwardUses(n)})
	})
	for _, n := range p.all {
		if store, ok := n.rule.(Store); ok {
			seed(n.op.Operand(store.Value), toMemory)
		} else if code := opcode.Of(n.op).Code; code == opcode.PtrToInt || isAddressOf(n) {
			seed(n.op.Result(0), fromPointer)
		} else if code == opcode.IntToPtr {
			seed(n.op.Operand(0), toPointer)
		}
	}
	for ; len(seeds) > 0; seeds = seeds[1:] {
		for _, l := range links[seeds[0]] {
			if more := seeds[0].uses & l.passes &^ l.to.uses; more != 0 {
				l.to.uses, seeds = l.to.uses|more, append(seeds, l.to)
			}
		}
	}
	relative := slices.ContainsFunc(p.all, p.addsDistance)
	p.eachIntegerFlow(func(n *node, f *flow) {
		switch f.moves &^= Pointer; {
		case f.to.uses&toPointer != 0, f.from.uses&fromPointer != 0 && f.forwardUses(n) != 0:
			f.moves |= Pointer
		case f.backwardUses(n)&toMemory != 0 && (!isDistance(n.op) || relative && f.to.uses&toMemory != 0):
			f.moves |= Pointer
		}
	})
}

// addsDistance reports whether an op makes a pointer of an address and a word from memory, which may be how far it is to other memory.
func (p *program) addsDistance(n *node) bool {
	if opcode.Of(n.op).Code != opcode.Add || p.of(n.op.Result(0)).uses&(fromPointer|toPointer) != fromPointer|toPointer {
		return false
	}
	return slices.ContainsFunc(n.operands, func(v *mlir.Value) bool {
		source := p.nodes[v.Op()]
		if source == nil {
			return false
		}
		_, loaded := source.rule.(Load)
		return loaded
	})
}

// isAddressOf reports whether an op's rule derives an integer from a pointer.
func isAddressOf(n *node) bool {
	rule, ok := n.rule.(Linear)
	return ok && rule.Operands != nil && len(n.op.Results()) == 1 && isWord(n.op.Result(0).Type()) &&
		mlir.AnyMemRef.Accepts(n.op.Operand(0).Type())
}

type addressLink struct {
	to     *facts
	passes addressUse
}

// eachIntegerFlow visits the flows between integers through which an address may pass.
func (p *program) eachIntegerFlow(visit func(*node, *flow)) {
	for _, f := range p.functions {
		for _, n := range f.nodes {
			for i := range n.flows {
				if n.flows[i].integers {
					visit(n, &n.flows[i])
				}
			}
		}
	}
}

func (f *flow) forwardUses(n *node) addressUse {
	if isDistance(n.op) {
		return 0
	}
	return fromPointer
}

func (f *flow) backwardUses(n *node) addressUse {
	switch code := opcode.Of(n.op).Code; code {
	case opcode.Add, opcode.Sub, opcode.And, opcode.Or, opcode.Xor:
		if holdsWords(n.op.Result(0).Type()) {
			return toPointer | toMemory
		}
	default:
		if _, linear := n.rule.(Linear); linear || f.exact {
			return toPointer | toMemory
		}
	}
	return toPointer
}

func isDistance(op *mlir.Op) bool {
	return opcode.Of(op).Code == opcode.Sub && opcode.Of(op.Operand(1)).Code == opcode.PtrToInt
}

// mayBeAddress reports whether an operand of arithmetic on integers may be an address that the result is made from.
func mayBeAddress(op *mlir.Op, operand int) bool {
	switch opcode.Of(op).Code {
	case opcode.ICmp:
		return false
	case opcode.Shl, opcode.LShr, opcode.AShr, opcode.UDiv, opcode.SDiv, opcode.URem, opcode.SRem, opcode.SRemWrap:
		return operand == 0
	}
	return true
}

// addressOffset returns how far arithmetic on integers moves an address in one of its operands.
func addressOffset(op *mlir.Op, operand int) Place {
	if opcode.Of(op).Code == opcode.Add {
		if n, ok := mlir.ConstInt(op.Operand(1 - operand)); ok && n.IsInt64() && max(n.Int64(), -n.Int64()) < 1<<24 {
			return Place{Offset: n.Int64()}
		}
	}
	return anywhere
}

// declaredKind returns what the source program says that an access touches. Without a word from it, that may be anything.
func declaredKind(memory Memory, op *mlir.Op) Kind {
	if bytes, ok := memory.(Bytes); ok && bytes.Declared(op) != nil {
		return KindOf(bytes.Declared(op))
	}
	return Real | Pointer
}

// mayLoadAddress reports whether a load of something that is no pointer may give an address that matters.
func (p *program) mayLoadAddress(n *node, memory Memory, v *mlir.Value) bool {
	uses, declared := p.of(v).uses, declaredKind(memory, n.op)
	switch {
	case !isIntegral(v.Type()) || declared == Real:
		return false
	case uses&toPointer != 0:
		return true
	}
	return uses&toMemory != 0 && (declared != 0 || holdsWords(v.Type()))
}

// pointAtStrays has each pointer that is made of an integer of no known source refer to unknown memory.
func (p *program) pointAtStrays() {
	for _, n := range p.all {
		if opcode.Of(n.op).Code == opcode.IntToPtr && len(p.of(n.op.Result(0)).refs) == 0 && mlir.ConstantOf(n.op.Operand(0)) == nil {
			p.pointAt(n.op.Result(0), p.object(site{value: n.op.Result(0), origin: unknown}, nil))
			p.strays = append(p.strays, n)
		}
	}
}

// dropDoubtful forgets the memory that integers from outside might refer to, if nothing uses them as addresses.
func (p *program) dropDoubtful() {
	drop := func(f *facts) {
		f.refs, f.positions, f.readers = slices.DeleteFunc(f.refs, func(r ref) bool { return r.doubtful }), nil, nil
	}
	for v, f := range p.values {
		if KindOf(v.Type())&Pointer != 0 {
			for _, r := range f.refs {
				r.doubtful = false
			}
		}
	}
	for _, f := range p.values {
		drop(f)
	}
	for _, o := range p.objects {
		for _, s := range o.slots {
			drop(&s.facts)
		}
		o.slots, o.readers = slices.DeleteFunc(o.slots, func(s *slot) bool { return len(s.refs) == 0 }), nil
	}
	p.objects = slices.DeleteFunc(p.objects, func(o *object) bool { return o.doubtful })
}

// noteAddresses records that the integers which hold addresses lie in memory as pointers do.
func (p *program) noteAddresses() {
	for n := range p.accesses() {
		bytes, refs, v := p.access(n)
		if bytes == nil || !holdsWords(v.Type()) || len(p.of(v).refs) == 0 {
			continue
		}
		layout := Layout{Size: bytes.Layout(v.Type()).Size}
		for at := int64(0); at+addressBytes <= layout.Size; at += addressBytes {
			layout.Fields = append(layout.Fields, Field{at, addressBytes, addressOperand(n).Type()})
		}
		p.addLayout(refs, layout, false)
	}
}

// addressOperand returns the operand that says where a load or a store goes.
func addressOperand(n *node) *mlir.Value {
	if rule, ok := n.rule.(Load); ok {
		return n.op.Operand(rule.Ref)
	}
	return n.op.Operand(n.rule.(Store).Ref)
}

// address returns the shadow of an integer as a number to compute with.
func (s *Sweep) address(v *mlir.Value) *mlir.Value {
	if !s.p.of(v).shadowed {
		return v
	}
	shadow := s.Num(s.Shadow(v)).Convert(opcode.Bitcast, v.Type())
	if mlir.BitWidth(mlir.ElemType(v.Type())) == 0 { // an aggregate
		return shadow.Value
	}
	return shadow.isZero().Select(s.Num(v), shadow).Value
}

// addressArithmetic does to the shadows of addresses what an op does to them.
func (s *Sweep) addressArithmetic(op *mlir.Op) {
	operands := slices.Clone(op.Operands())
	for i, v := range operands {
		if mayBeAddress(op, i) {
			operands[i] = s.address(v)
		}
	}
	twin := s.Clone(op, nil)
	twin.SetOperands(operands...)
	for i, v := range op.Results() {
		s.SetShadow(v, twin.Result(i))
	}
}

// addressOrZero returns the shadow of an integer as memory holds it.
func (s *Sweep) addressOrZero(v *mlir.Value) *mlir.Value {
	if !s.p.of(v).shadowed {
		return s.Zero(v.Type())
	}
	return s.Num(s.Shadow(v)).Convert(opcode.Bitcast, v.Type()).Value
}

// onlyStored reports whether v is used only as the value of stores, as far as the derivative goes.
func (p *program) onlyStored(v *mlir.Value) bool {
	for use := range v.Uses() {
		n := p.nodes[use.User()]
		if n == nil {
			return false
		}
		if store, ok := n.rule.(Store); !ok || store.Value != use.Index() {
			return false
		}
	}
	return true
}
