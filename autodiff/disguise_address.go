package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// checkDisguisedAddresses refuses an address of active memory that is moved in floats and then used, as only integers are followed.
func (p *program) checkDisguisedAddresses() {
	carriers := map[*web]bool{}
	for _, n := range p.all {
		if v := mlir.First(n.op.Results()); p.cargo.webOf(v) != nil && p.takesAddress(n, v) {
			carriers[p.cargo.webOf(v)] = true
		}
	}
	// A cast between float types joins no webs.
	for grown := len(carriers) > 0; grown; {
		grown = false
		for _, n := range p.all {
			if opcode.Of(n.op).Code == opcode.Bitcast && carriers[p.cargo.webOf(n.op.Operand(0))] {
				if to := p.cargo.webOf(n.op.Result(0)); to != nil && !carriers[to] {
					carriers[to], grown = true, true
				}
			}
		}
	}
	for _, n := range p.all {
		if len(carriers) > 0 && carriers[p.cargo.webOf(p.usedAsAddress(n))] {
			p.failAt(n, "%s may move the address of active memory in floats: keep addresses in pointers or integers", describe(n.op))
		}
	}
}

// takesAddress reports whether an op puts the address of active memory into the floats v.
func (p *program) takesAddress(n *node, v *mlir.Value) bool {
	if opcode.Of(n.op).Code == opcode.Bitcast {
		from := p.of(n.op.Operand(0))
		return from.uses&fromPointer != 0 && anyInvolved(from.refs)
	}
	return slices.ContainsFunc(p.untypedAccess(n), func(r ref) bool {
		bytes, _, _ := p.access(n)
		holder := p.holder(r)
		isAddress := func(s *slot) bool {
			return s.at.Stride != 1 && s.at.overlaps(addressBytes, holder.at, bytes.Layout(v.Type()).Size) && anyInvolved(s.refs)
		}
		return slices.ContainsFunc(holder.slots, isAddress)
	})
}

// anyInvolved reports whether any of refs may be active, if it is also reached in a way that was not followed.
func anyInvolved(refs []ref) bool {
	return slices.ContainsFunc(refs, func(r ref) bool { return r.shadowed || r.varied || r.useful })
}

// untypedAccess returns the places, as far as they are exact, that a load or a store touches without being declared to be of floats.
func (p *program) untypedAccess(n *node) []ref {
	bytes, refs, _ := p.access(n)
	if bytes == nil || declaredKind(bytes, n.op) == Real {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(refs), func(r ref) bool { return r.at.Stride != 0 })
}

// usedAsAddress returns what an op casts on the way to a pointer, or the vector that it stores where a pointer lies, or nil.
func (p *program) usedAsAddress(n *node) *mlir.Value {
	if opcode.Of(n.op).Code == opcode.Bitcast && p.of(n.op.Result(0)).uses&toPointer != 0 && holdsWords(n.op.Result(0).Type()) {
		return n.op.Operand(0)
	}
	bytes, _, v := p.access(n)
	if _, stores := n.rule.(Store); !stores || bytes == nil || !mlir.AnyVector.Accepts(v.Type()) {
		return nil
	}
	if !p.mixAt(p.untypedAccess(n), bytes.Layout(v.Type()).Size).Addresses {
		return nil
	}
	return v
}
