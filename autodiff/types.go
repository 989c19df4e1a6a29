package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A typeFact says that a scalar of some type lies at a place in untyped memory.
type typeFact struct {
	at   Place
	size int64
	// typ is a float or a pointer, or nil for bytes that are known to be neither.
	typ mlir.Type
	form
}

// A form tells how a float came to be known in memory.
type form struct {
	// punned floats are loaded or stored as integers, and swapped ones have their bytes reversed.
	punned, swapped bool
	// doubtful floats may well be integers that lie next to floats.
	doubtful bool
}

// A transfer is a copy of untyped bytes. Its length is 0 if that varies.
type transfer struct {
	to, from []ref
	length   int64
}

// Facts cross this many copies at most, as a shifting copy would make new ones for ever.
const maxTransferRounds = 8

func (p *program) addType(o *object, t typeFact) {
	if !slices.ContainsFunc(o.types, func(known typeFact) bool {
		return known.typ == t.typ && known.size == t.size && known.form == t.form && known.at.join(t.at) == known.at
	}) {
		o.types, p.changed = append(o.types, t), true
	}
}

// addLayout notes a value's scalars. If whole is set, the bytes between them hold nothing that matters.
func (p *program) addLayout(refs []ref, l Layout, whole bool) {
	for _, r := range refs {
		for _, f := range l.Fields {
			p.addType(r.object, typeFact{at: r.at.Plus(Place{Offset: f.Offset}), size: f.Size, typ: f.Type})
		}
		if whole {
			p.addType(r.object, typeFact{at: r.at, size: l.Size})
		}
	}
}

// access returns the untyped memory that a load or a store touches, with its value.
func (p *program) access(n *node) (bytes Bytes, refs []ref, v *mlir.Value) {
	switch rule := n.rule.(type) {
	case Load:
		bytes, _ = rule.Memory.(Bytes)
		return bytes, p.refs(n.op, rule.Ref), n.op.Result(0)
	case Store:
		bytes, _ = rule.Memory.(Bytes)
		return bytes, p.refs(n.op, rule.Ref), n.op.Operand(rule.Value)
	}
	return nil, nil, nil
}

// findTypes works out which bytes of untyped memory are floats and pointers, and so which integers carry floats.
func (p *program) findTypes() {
	p.cargo = newCargo(p)
	var undecided []*node
	for n := range p.accesses() {
		n.transfer = p.transferOf(n)
		p.addArrayTypes(n)
		if bytes, _, v := p.access(n); bytes != nil && p.cargo.isOnlyMoved(v) {
			undecided = append(undecided, n)
		} else if bytes != nil {
			p.addAccess(n)
		}
	}
	if bytes, ok := p.root().target.(Bytes); ok {
		p.addPointees(bytes)
	}
	p.transferAll()
	p.cargo.findDisguises(undecided)
	for _, n := range undecided {
		p.addAccess(n)
	}
	p.transferAll()
	p.cargo.follow()
}

// addAccess notes what a load or a store tells of its memory.
func (p *program) addAccess(n *node) {
	bytes, refs, v := p.access(n)
	layout, declared := bytes.Layout(v.Type()), bytes.Declared(n.op)
	if KindOf(v.Type()) != 0 && !p.cargo.isBits(v) {
		p.addLayout(refs, layout, true)
		return
	}
	layout.Fields = nil
	if declared != nil {
		// A vector has the declared type of its elements.
		element := bytes.Layout(declared)
		for at := int64(0); len(element.Fields) == 1 && layout.Size%element.Size == 0 && at < layout.Size; at += element.Size {
			layout.Fields = append(layout.Fields, Field{at, element.Size, declared})
		}
	}
	p.addLayout(refs, layout, declared != nil || !p.isBlindCopy(v))
}

func (p *program) transferAll() {
	for range maxTransferRounds {
		p.changed = false
		for n := range p.accesses() {
			if t := n.transfer; t != nil {
				p.transferTypes(t.to, t.from, t.length)
				p.transferTypes(t.from, t.to, t.length)
			}
		}
		if !p.changed {
			return
		}
	}
}

func (p *program) addPointees(bytes Bytes) {
	for i, t := range p.Pointees {
		if t != nil && i < len(p.root().body().Args()) {
			for _, r := range p.of(p.root().body().Args()[i]).refs {
				layout := bytes.Layout(t)
				p.addLayout([]ref{{r.object, Place{Stride: layout.Size}}}, layout, true)
			}
		}
	}
}

// isBlindCopy reports whether v is an integer that is only loaded and stored, which says nothing of its type.
func (p *program) isBlindCopy(v *mlir.Value) bool {
	if n := p.nodes[v.Op()]; n != nil && KindOf(v.Type()) == 0 {
		_, loaded := n.rule.(Load)
		return loaded && p.onlyStored(v)
	}
	return false
}

func (p *program) transferOf(n *node) *transfer {
	if rule, ok := n.rule.(Copy); ok && rule.Untyped && rule.From >= 0 {
		return &transfer{p.refs(n.op, rule.To), p.refs(n.op, rule.From), rule.Length}
	}
	if _, ok := n.rule.(Store); ok {
		if bytes, to, v := p.access(n); bytes != nil && p.isBlindCopy(v) {
			_, from, _ := p.access(p.nodes[v.Op()])
			return &transfer{to, from, bytes.Layout(v.Type()).Size}
		}
	}
	return nil
}

func (p *program) transferTypes(to, from []ref, length int64) {
	for _, src := range from {
		for _, t := range src.types {
			within := t.at.from(src.at)
			if within.Offset < 0 || length > 0 && within.Offset >= length {
				continue
			}
			if length > 0 && within.Offset+within.Stride >= length {
				within.Stride = 0
			}
			if length > 0 && t.typ == nil {
				t.size = min(t.size, length-within.Offset)
			}
			for _, dst := range to {
				p.addType(dst.object, typeFact{dst.at.Plus(within), t.size, t.typ, t.form})
			}
		}
	}
}

func (t typeFact) isFloat() bool { return t.typ != nil && KindOf(t.typ) == Real }

// derivativeAt returns the type of the derivative that a load or a store moves, or nil if it moves none.
func (p *program) derivativeAt(n *node) mlir.Type {
	_, _, v := p.access(n)
	if t, ok := p.cargo.moved[n]; ok {
		return t
	}
	if KindOf(v.Type())&Real != 0 {
		return v.Type()
	}
	return nil
}
