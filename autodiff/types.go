package autodiff

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A typeFact says that a scalar of some type lies at a place in untyped memory.
type typeFact struct {
	at   Place
	size int64
	// typ is a float or a pointer, or nil for bytes that are known to be neither.
	typ mlir.Type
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
		return known.typ == t.typ && known.size == t.size && known.at.join(t.at) == known.at
	}) {
		o.types, p.changed = append(o.types, t), true
	}
}

// addLayout notes a value's scalars. If whole is set, the bytes between them hold nothing that matters.
func (p *program) addLayout(refs []ref, l Layout, whole bool) {
	for _, r := range refs {
		for _, f := range l.Fields {
			p.addType(r.object, typeFact{r.at.Plus(Place{Offset: f.Offset}), f.Size, f.Type})
		}
		if whole {
			p.addType(r.object, typeFact{r.at, l.Size, nil})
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
	for n := range p.accesses() {
		n.transfer = p.transferOf(n)
		bytes, refs, v := p.access(n)
		if bytes == nil {
			continue
		}
		layout := bytes.Layout(v.Type())
		if declared := bytes.Declared(n.op); declared != nil && KindOf(v.Type()) == 0 && bytes.Layout(declared).Size == layout.Size {
			p.addLayout(refs, bytes.Layout(declared), true)
		} else {
			p.addLayout(refs, layout, !p.isBlindCopy(v))
		}
	}
	if bytes, ok := p.root().target.(Bytes); ok {
		p.addPointees(bytes)
	}
	for range maxTransferRounds {
		for n := range p.accesses() {
			if t := n.transfer; t != nil {
				p.transferTypes(t.to, t.from, t.length)
				p.transferTypes(t.from, t.to, t.length)
			}
		}
	}
	p.findCarriers()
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
				p.addType(dst.object, typeFact{dst.at.Plus(within), t.size, t.typ})
			}
		}
	}
}

func (t typeFact) isFloat() bool { return t.typ != nil && KindOf(t.typ) == Real }

// floatsIn returns the type of the derivative of an integer of type t and the given
// size at refs: a float, a vector of them, t itself if it is part of one, or nil.
func (p *program) floatsIn(refs []ref, t mlir.Type, size int64) mlir.Type {
	var found *typeFact
	for _, r := range refs {
		for i, fact := range r.types {
			if fact.isFloat() && fact.at.overlaps(fact.size, r.at, size) {
				if found != nil && found.typ != fact.typ {
					return t
				}
				found = &r.types[i]
			}
		}
	}
	switch {
	case found == nil:
		return nil
	case found.size == size:
		return found.typ
	case size%found.size == 0 && 8*found.size == int64(mlir.BitWidth(found.typ)):
		return p.ctx.VectorType([]int64{size / found.size}, found.typ)
	}
	return t
}

// derivativeAt returns the type of the derivative that a load or a store moves, or nil if it moves none.
func (p *program) derivativeAt(n *node) mlir.Type {
	bytes, refs, v := p.access(n)
	switch kind := KindOf(v.Type()); {
	case kind&Real != 0:
		return v.Type()
	case kind != 0 || bytes == nil || isInteger(n, bytes, v):
		return nil
	}
	return p.floatsIn(refs, v.Type(), bytes.Layout(v.Type()).Size)
}

// isInteger reports whether what an op loads or stores is a true integer, though floats may seem to lie there:
// an index into an array in a struct has no known bounds, and so covers the struct's other fields too.
func isInteger(n *node, bytes Bytes, v *mlir.Value) (counted bool) {
	for user := range v.Users() {
		switch opcode.Of(user).Code {
		case opcode.Bitcast:
			return false
		case opcode.Add, opcode.Sub, opcode.Mul:
			counted = v.Op() == n.op
		}
	}
	declared := bytes.Declared(n.op)
	return counted || declared != nil && KindOf(declared) == 0 && opcode.Of(v).Code != opcode.Bitcast
}

func (p *program) findCarriers() {
	for v, f := range p.values {
		if KindOf(v.Type())&Real != 0 {
			f.carries = v.Type()
		}
	}
	for n := range p.accesses() {
		if _, _, v := p.access(n); v != nil && p.of(v).carries == nil && mlir.ConstantOf(v) == nil {
			p.of(v).carries = p.derivativeAt(n)
		}
	}
	p.settle(func() {
		for _, order := range p.bothWays() {
			for _, n := range order {
				for _, f := range n.flows {
					if f.exact && (f.to.carries == nil) != (f.from.carries == nil) {
						t := cmp.Or(f.from.carries, f.to.carries)
						f.from.carries, f.to.carries, p.changed = t, t, true
					}
				}
			}
		}
	})
}
