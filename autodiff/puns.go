package autodiff

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A union of a pointer and a float may be copied, or passed to a function, as a pointer. That has no derivative. Whether such a
// pointer is a float only a run can tell, which it does by its top bits, where the pointer is stored among floats again.

// addressBits is how many bits of an address may be set.
const addressBits = 48

// linkPuns gives a vertex to each pointer that is loaded from where floats may lie, and to all that it is moved into.
func (p *program) linkPuns() {
	p.puns = map[*facts]*activity{}
	var work []*facts
	vertex := func(f *facts) *activity {
		if p.puns[f] == nil {
			p.puns[f], work = new(activity), append(work, f)
		}
		return p.puns[f]
	}
	for n := range p.accesses() {
		if v, refs := p.punnedAt(n); refs != nil && v.Op() == n.op {
			p.read(vertex(p.of(v)), refs)
		}
	}
	if work == nil {
		return
	}
	moves, contents := map[*facts][]*facts{}, map[*object]*facts{}
	for _, n := range p.all {
		if v, refs := p.untypedPointer(n); v != nil {
			for _, r := range refs {
				if contents[r.object] == nil {
					contents[r.object] = new(facts)
				}
				from, to := p.of(v), contents[r.object]
				if v.Op() == n.op {
					from, to = to, from
				}
				moves[from] = append(moves[from], to)
			}
		}
		linear, isLinear := n.rule.(Linear)
		for _, f := range n.flows {
			if f.moves&Pointer != 0 && (f.exact || isLinear && linear.Offset == nil) {
				moves[f.from] = append(moves[f.from], f.to)
			}
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for _, to := range moves[work[0]] {
			link(p.puns[work[0]], vertex(to))
		}
	}
	for n := range p.accesses() {
		if v, refs := p.punnedAt(n); refs != nil && v.Op() != n.op && p.puns[p.of(v)] != nil {
			p.write(refs, p.puns[p.of(v)])
		}
	}
}

// untypedPointer returns the pointers that an op loads or stores, and where, unless the source program says that they are pointers.
func (p *program) untypedPointer(n *node) (*mlir.Value, []ref) {
	bytes, refs, v := p.access(n)
	if bytes == nil || KindOf(v.Type()) != Pointer || bytes.Declared(n.op) != nil {
		return nil, nil
	}
	return v, refs
}

// punnedAt is untypedPointer for the places that may have floats.
func (p *program) punnedAt(n *node) (v *mlir.Value, punned []ref) {
	v, refs := p.untypedPointer(n)
	p.poller.Poll()
	for _, r := range refs {
		found := false
		bytes, _, _ := p.access(n)
		for _, field := range bytes.Layout(v.Type()).Fields {
			at := ref{r.object, r.at.Plus(Place{Offset: field.Offset})}
			eachFact([]ref{at}, field.Size, func(_ *object, t typeFact) { found = found || t.isFloat() })
		}
		if found {
			punned = append(punned, r)
		}
	}
	return v, punned
}

// checkStoredAddress stops the program if the shadow of what it stores would be taken for something else.
func (s *Sweep) checkStoredAddress(n *node, v *mlir.Value) {
	isPlain := func(word Num) Num { return word.Apply(opcode.LShr, word.Const(addressBits)).isZero() }
	f := s.p.of(v)
	if _, punned := s.p.punnedAt(n); anyActive(punned) && s.p.puns[f] != nil && s.p.puns[f].varied {
		for _, pointer := range s.pointersIn(v) {
			s.StopIf(isPlain(pointer.Convert(opcode.PtrToInt, mlir.I64)).isZero().Value,
				"an active float may be copied here as a pointer, as in a union: put the float first in the union, or copy it as a float")
		}
	}
	if s.p.Mode != Forward && n.mix.Mixed() && f.shadowed && f.uses&fromPointer != 0 && isWord(v.Type()) {
		shadow := s.Num(s.address(v))
		s.StopIf(isPlain(shadow).Apply(opcode.Or, shadow.Compare(opcode.Equal, s.Num(v))).isZero().Value,
			"an address with a tag in its top bits shares memory with active floats: keep them apart, or use forward mode")
	}
}

// pointersIn returns a pointer, or the lanes of a vector of them.
func (s *Sweep) pointersIn(v *mlir.Value) (pointers []Num) {
	vector, ok := v.Type().(*mlir.VectorType)
	if !ok {
		if layout := s.f.target.(Bytes).Layout(v.Type()); len(layout.Fields) == 1 && layout.Fields[0].Type == v.Type() {
			return []Num{s.Num(v)}
		}
		return nil
	}
	for i := range int(vector.NumElements()) {
		pointers = append(pointers, s.Num(v).compute(opcode.Operation{Code: opcode.ExtractLane}, vector.Elem(), s.Num(s.count(i))))
	}
	return pointers
}

// checkCast refuses a float that is made of the address of memory with a shadow.
func (p *program) checkCast(n *node) {
	if opcode.Of(n.op).Code != opcode.Bitcast || KindOf(n.op.Result(0).Type()) != Real || n.op.Unused() {
		return
	}
	if from := n.op.Operand(0); opcode.Of(from).Code == opcode.PtrToInt && anyTwin(p.of(from).refs) {
		p.failAt(n, "%s makes a float of the address of active memory: keep addresses in pointers or integers", describe(n.op))
	}
}
