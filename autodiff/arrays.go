package autodiff

import "github.com/gomlir/gomlir/mlir"

// An Array is an operand of a [Custom] op that refers to floats.
type Array struct {
	// Ref is the position of the operand.
	Ref  int
	Elem mlir.Type
	// Written says that the op may write the floats, as well as read them.
	Written bool
}

// arrays returns all the memory that an op touches, or nil if its rule does not say.
func (n *node) arrays() []Array {
	rule, _ := n.rule.(Custom)
	return rule.Arrays
}

// arrayRefs returns what an op's arrays refer to, and what those do that it writes.
func (p *program) arrayRefs(n *node) (all, written []ref) {
	for _, a := range n.arrays() {
		all = append(all, p.refs(n.op, a.Ref)...)
		if a.Written {
			written = append(written, p.refs(n.op, a.Ref)...)
		}
	}
	return all, written
}

// linkArrays lets the results of an op, and the arrays that it writes, depend on all its floats.
func (p *program) linkArrays(n *node) {
	all, written := p.arrayRefs(n)
	p.read(&n.through, all)
	p.write(written, &n.through)
	for _, v := range n.operands {
		if KindOf(v.Type()) == Real {
			link(&p.of(v).activity, &n.through)
		}
	}
	for _, v := range n.op.Results() {
		link(&n.through, &p.of(v).activity)
	}
}

// addArrayTypes notes what a loop over each of an op's arrays would tell of their memory.
func (p *program) addArrayTypes(n *node) {
	bytes, ok := n.in.target.(Bytes)
	if !ok {
		return
	}
	for _, a := range n.arrays() {
		layout := bytes.Layout(a.Elem)
		for _, r := range p.refs(n.op, a.Ref) {
			p.addLayout([]ref{{r.object, r.at.Plus(Place{Stride: layout.Size})}}, layout, true)
		}
	}
}

func (p *program) checkArrays(n *node) {
	all, _ := p.arrayRefs(n)
	for _, r := range all {
		if lacksShadow(r) || r.active() && r.aside && p.concurrent[p.root()] {
			p.failAt(n, "%s uses active memory that has no shadow: pass it as an argument with a shadow", describe(n.op))
		}
	}
}
