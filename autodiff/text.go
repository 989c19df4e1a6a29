package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Text and files have no shadows. An active value may go there, as its digits or as its bytes, but must not come back.

// linkText follows floats into the state of a library, and out again.
func (p *program) linkText(n *node, rule Inactive) {
	hidden := &p.outside.hidden
	for _, v := range n.operands {
		if KindOf(v.Type())&rule.Records&Real != 0 {
			link(&p.of(v).activity, hidden)
		}
	}
	if rule.Records&Pointer != 0 {
		for _, o := range p.reach(n.operands) {
			p.read(hidden, []ref{{object: o}})
		}
	}
	if rule.Recalls {
		link(hidden, &n.through)
		for _, v := range n.op.Results() {
			link(&n.through, &p.of(v).activity)
		}
	}
}

func (p *program) refuseRecall(n *node) {
	if p.refuseInOwnWords(n) {
		return
	}
	p.failAt(n, "%s may read a number that was written out from an active value, whose derivative would be lost: "+
		"pass the value itself, or mark the caller with __enzyme_inactivefn", describe(n.op))
}

// visitText follows the bits of floats that are written out as integers, and read back.
func (l losses) visitText(n *node, rule Inactive) {
	for _, v := range n.operands {
		if rule.Records&Real == 0 || !isIntegral(v.Type()) {
			continue
		}
		if t := l.leftBehind(n, v); t != nil {
			l.addStain(l.recorded, stain{taint: *t})
		}
	}
	v, recorded := mlir.First(n.op.Results()), l.stains[l.recorded]
	switch {
	case v == nil || !isIntegral(v.Type()):
	case rule.Recalls && (l.outside.hidden.varied || recorded != nil):
		l.spoil(v, &taint{at: n})
	case rule.ParsesInteger && recorded != nil:
		l.spoil(v, &taint{at: n, doubtful: recorded.doubtful})
	}
}

const quoteMessage = "the bytes of an active float as text, which has no derivative: copy floats with memcpy, and keep them out of strings"

// checkText refuses the bytes of active floats that are copied as characters, and are then used as floats again.
func (p *program) checkText() {
	if !p.outside.hidden.varied && !slices.ContainsFunc(p.all, p.writesText) {
		return
	}
	p.textSources = map[*node]*mlir.Value{}
	for n := range p.accesses() {
		rule, _ := n.rule.(Inactive)
		from := p.floatSource(n)
		switch {
		case rule.Quotes && (p.quotesFloats(n, rule) || p.fillsFloats(n)), from != nil && isOnlyText(p.of(from).refs):
			p.failAt(n, "%s may move %s", describe(n.op), quoteMessage)
		case from != nil && isConstantOnlyAsText(p.of(from).refs):
			p.textSources[n] = from
		}
	}
}

// guardText tests a pointer to floats that may be the characters of a string instead.
func (s *Sweep) guardText(n *node) {
	if from := s.p.textSources[n]; from != nil && !s.p.RuntimeActivity {
		defer s.MoveTo(mlir.Before(n.op))()
		s.stopIfOwnShadow(from, "this moves "+quoteMessage)
	}
}

// writesText reports whether an op may make characters of varied memory.
func (p *program) writesText(n *node) bool {
	if rule, ok := n.rule.(Inactive); ok {
		return rule.Quotes && slices.ContainsFunc(n.operands, p.refersToVaried)
	}
	to := p.variedDestination(n)
	return to != nil && slices.ContainsFunc(p.of(to).refs, ref.isText)
}

// floatSource returns the pointer through which an op reads what is known to become useful floats, or nil.
func (p *program) floatSource(n *node) *mlir.Value {
	switch rule := n.rule.(type) {
	case Load:
		if v := n.op.Result(0); KindOf(v.Type()) == Real && !p.cargo.isBits(v) && p.of(v).useful {
			return n.op.Operand(rule.Ref)
		}
	case Copy:
		if to := n.op.Operand(rule.To); rule.From >= 0 && p.refersToUseful(to) && p.isFloatArray(to) {
			return n.op.Operand(rule.From)
		}
	}
	return nil
}

// quotesFloats reports whether an op may copy characters from varied to useful memory, of which one is known to be floats.
func (p *program) quotesFloats(n *node, rule Inactive) bool {
	pointers := slices.Clone(n.operands)
	if !rule.Writes { // the copy is its result
		pointers = append(pointers, n.op.Results()...)
	}
	for i, floats := range pointers {
		if !p.startsAtFloat(floats) {
			continue
		}
		others := slices.Concat(pointers[:i], pointers[i+1:])
		fed := slices.ContainsFunc(others, p.refersToVaried) || rule.Recalls && p.outside.hidden.varied
		if p.refersToUseful(floats) && fed || p.refersToVaried(floats) && slices.ContainsFunc(others, p.refersToUseful) {
			return true
		}
	}
	return false
}

// fillsFloats reports whether an op may put characters in an array of useful floats: as its first operand, or out of a string.
func (p *program) fillsFloats(n *node) bool {
	isFilled := func(v *mlir.Value) bool { return p.refersToUseful(v) && p.isFloatArray(v) }
	ofString := len(n.operands) > 0 && p.refersOnlyTo(n.operands[0], func(r ref) bool { return r.pointsToItself() })
	return len(n.operands) > 0 && isFilled(n.operands[0]) || ofString && slices.ContainsFunc(n.operands, isFilled)
}

func (p *program) refersToVaried(v *mlir.Value) bool {
	return slices.ContainsFunc(p.of(v).refs, func(r ref) bool { return r.varied })
}

func (p *program) refersToUseful(v *mlir.Value) bool {
	return slices.ContainsFunc(p.of(v).refs, func(r ref) bool { return r.useful })
}

// isOnlyText reports whether refs are the characters of a string. A short string has them in itself, and points there.
func isOnlyText(refs []ref) bool {
	isOther := func(r ref) bool { return !r.isText() && (r.origin != allocated || !r.pointsToItself()) }
	return slices.ContainsFunc(refs, ref.isText) && !slices.ContainsFunc(refs, isOther)
}

// isConstantOnlyAsText reports whether refs may be the characters of a string, and otherwise have shadows elsewhere.
func isConstantOnlyAsText(refs []ref) bool {
	isOther := func(r ref) bool { return !r.isText() && (!r.shadowed || r.aside) }
	return slices.ContainsFunc(refs, ref.isText) && !slices.ContainsFunc(refs, isOther)
}

func (o *object) pointsToItself() bool {
	return slices.ContainsFunc(o.slots, func(s *slot) bool {
		return slices.ContainsFunc(s.refs, func(r ref) bool { return r.object == o })
	})
}

// startsAtFloat reports whether a float is known to lie where a pointer points. A place with a stride
// does not tell, as an array of floats in a record seems to cover the name before it.
func (p *program) startsAtFloat(pointer *mlir.Value) bool {
	return p.isFloatArray(pointer) || p.refersOnlyTo(pointer, func(r ref) bool {
		isFloat := func(t typeFact) bool { return t.at == r.at && t.isFloat() && !t.doubtful }
		isAddress := func(t typeFact) bool { return t.at == r.at && t.isPointer() }
		return r.at.Stride == 0 && slices.ContainsFunc(r.types, isFloat) && !slices.ContainsFunc(r.types, isAddress)
	})
}

// isFloatArray reports whether a pointer refers to floats that are no member of a union.
func (p *program) isFloatArray(pointer *mlir.Value) bool {
	bytes, untyped := p.root().target.(Bytes)
	return untyped && (p.isIndexedAsFloats(pointer) || p.refersOnlyTo(pointer, func(r ref) bool {
		return r.origin == allocated && mlir.Cast[*mlir.FloatType](bytes.Declared(r.node.op)) != nil
	}))
}

func (p *program) refersOnlyTo(pointer *mlir.Value, holds func(ref) bool) bool {
	refs := p.of(pointer).refs
	return KindOf(pointer.Type()) == Pointer && len(refs) > 0 && !slices.ContainsFunc(refs, func(r ref) bool { return !holds(r) })
}

// isIndexedAsFloats reports whether floats are loaded or stored at a pointer plus a multiple of their size.
// If a constant is also added to it, that may lead to the array in a record.
func (p *program) isIndexedAsFloats(pointer *mlir.Value) (indexed bool) {
	for step := range pointer.Users() {
		rule, _ := p.ruleAt(step).(Linear)
		if rule.Offset == nil {
			continue
		}
		offset := rule.Offset(step)
		if offset.Offset != 0 {
			return false
		}
		for user := range step.Result(0).Users() {
			if n := p.nodes[user]; n != nil {
				bytes, _, v := p.access(n)
				indexed = indexed || bytes != nil && KindOf(v.Type()) == Real && offset.Stride == bytes.Layout(mlir.ElemType(v.Type())).Size
			}
		}
	}
	return indexed
}

func (p *program) ruleAt(op *mlir.Op) Rule {
	if n := p.nodes[op]; n != nil {
		return n.rule
	}
	return nil
}
