package autodiff

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff/internal/bitflow"
	"github.com/gomlir/gomlir/mlir"
)

// Limits on the patterns of bytes that copies are worked out for.
const (
	shortCopy = 512
	maxPeriod = 1 << 12
)

// A Mix is what may lie in some bytes of untyped memory, such as a union or a pool.
type Mix struct {
	// Floats has each type of float once.
	Floats    []mlir.Type
	Addresses bool
}

// Mixed reports whether only a run can tell what the bytes hold.
func (m Mix) Mixed() bool { return len(m.Floats) > 1 || len(m.Floats) == 1 && m.Addresses }

// Mix returns what may lie in the bytes that a load, a store, an untyped [Copy] or an op with arrays touches.
// For a copy it is the zero value if [Sweep.Layout] is exact.
func (s *Sweep) Mix() Mix { return s.node.mix }

// Tagged reports whether a run must note the type of each adjoint that is added to the shadow of
// what v refers to, as a copy with several types of float in its [Mix] may come to it.
func (s *Sweep) Tagged(v *mlir.Value) bool {
	return slices.ContainsFunc(s.p.of(v).refs, func(r ref) bool { return r.tagged })
}

func (t typeFact) isPointer() bool { return t.typ != nil && KindOf(t.typ) == Pointer }

// eachFact visits the facts about length bytes at refs, with their places relative to those. A length of 0 stands for any.
func eachFact(refs []ref, length int64, visit func(*object, typeFact)) {
	for _, r := range refs {
		for _, t := range r.types {
			if t.at = t.at.from(r.at); t.at.overlaps(t.size, Place{}, cmp.Or(length, 1<<62)) {
				visit(r.object, t)
			}
		}
	}
}

// mixAt returns what may lie in length bytes at refs. Floats count only where they may have derivatives.
func (p *program) mixAt(refs []ref, length int64) (m Mix) {
	eachFact(refs, length, func(o *object, t typeFact) {
		if m.Addresses = m.Addresses || t.isPointer(); t.isFloat() && o.active() && !slices.Contains(m.Floats, t.typ) {
			m.Floats = append(m.Floats, t.typ)
		}
	})
	slices.SortFunc(m.Floats, func(a, b mlir.Type) int { return cmp.Compare(a.String(), b.String()) })
	return m
}

// findLayouts works out what each access to untyped memory moves, and refuses copies of bytes that might be floats.
func (p *program) findLayouts() {
	p.traceTransfers()
	reused := p.reusesForeignMemory()
	for n := range p.accesses() {
		mixAt := func(refs []ref, length int64) Mix {
			m := p.mixAt(refs, length)
			m.Addresses = m.Addresses || reused && slices.ContainsFunc(refs, func(r ref) bool { return r.origin > duplicated })
			return m
		}
		if arrays, _ := p.arrayRefs(n); anyShadowed(arrays) {
			n.mix = mixAt(arrays, 0)
		}
		bytes, refs, v := p.access(n)
		if bytes != nil && anyShadowed(refs) {
			n.mix = mixAt(refs, bytes.Layout(v.Type()).Size)
			if t := p.derivativeAt(n); t != nil && KindOf(t) == 0 {
				p.tag(refs, n.mix)
			}
		}
		t := n.transfer
		if rule, ok := n.rule.(Copy); ok && rule.Untyped && t == nil {
			t = &transfer{to: p.refs(n.op, rule.To), length: rule.Length}
		}
		if t != nil && anyShadowed(t.to) {
			p.findLayout(n, t)
		}
	}
}

// reusesForeignMemory reports whether shadows of pointers are stored in foreign memory, where floats may lie at another time.
func (p *program) reusesForeignMemory() bool {
	return slices.ContainsFunc(p.object(site{origin: unknown}, nil).slots, func(s *slot) bool {
		return slices.ContainsFunc(s.refs, func(r ref) bool { return r.shadowed && !r.aside })
	})
}

func (p *program) tag(refs []ref, m Mix) {
	for _, r := range refs {
		r.tagged = r.tagged || len(m.Floats) > 1 && r.active() && p.Mode != Forward
	}
}

func (p *program) findLayout(n *node, t *transfer) {
	refs := slices.Concat(t.to, t.from)
	layout, exact := layoutOf(refs, t.length)
	// Bytes that nothing in between looks at matter only if they come from outside and go there again.
	blind := t.isFed() && t.feeds() && !isKnown(refs, t.length, layout)
	_, isCopy := n.rule.(Copy)
	guessed := blind && isCopy && (!t.isFedBy(duplicated) || !t.feedsTo(duplicated))
	if blind && !guessed && (p.Mode != Forward || !isCopy) {
		p.failAt(n, "cannot tell which of the bytes that %s writes are floats: copy them field by field, with their types", describe(n.op))
	}
	if !isCopy {
		return
	}
	if n.layout = layout; exact && !guessed {
		return
	}
	n.mix = p.mixAt(refs, t.length)
	if guessed {
		n.mix = p.mixOfAll()
	}
	if n.mix.Addresses = true; len(n.mix.Floats) == 0 {
		n.mix = Mix{}
	}
	if len(t.from) > 0 {
		p.tag(refs, n.mix)
	}
	if p.Mode != Forward && splitsFloat(refs, t.length) {
		p.failAt(n, "%s writes only a part of an active float: copy whole floats", describe(n.op))
	}
}

// mixOfAll returns the types of the floats in all active memory.
func (p *program) mixOfAll() Mix {
	var all []ref
	for _, o := range p.objects {
		all = append(all, ref{o, anywhere})
	}
	return p.mixAt(all, 0)
}

// splitsFloat reports whether a copy surely starts or ends inside an active float.
func splitsFloat(refs []ref, length int64) (splits bool) {
	eachFact(refs, length, func(o *object, t typeFact) {
		cut := t.at.Offset < 0 || length > 0 && t.at.Offset+t.size > length
		splits = splits || t.isFloat() && o.active() && t.at.Stride == 0 && cut &&
			!slices.ContainsFunc(refs, func(r ref) bool { return r.isRecord() })
	})
	return splits
}

// Sources are a set of origins, with a bit for each.
type sources uint8

func (t *transfer) isFed() bool { return t.sources() != 0 }
func (t *transfer) feeds() bool { return t.sinks() != 0 }

func (t *transfer) isFedBy(o origin) bool { return t.sources()&(1<<o) != 0 }
func (t *transfer) feedsTo(o origin) bool { return t.sinks()&(1<<o) != 0 }

func (t *transfer) sources() (all sources) {
	for _, r := range t.from {
		all |= r.fed
	}
	return all
}

func (t *transfer) sinks() (all sources) {
	for _, r := range t.to {
		all |= r.feeds
	}
	return all
}

// traceTransfers finds the memory that lies on a chain of untyped copies from or to active memory outside.
func (p *program) traceTransfers() {
	for _, o := range p.objects {
		if o.origin >= duplicated && o.active() {
			o.fed, o.feeds = 1<<o.origin, 1<<o.origin
		}
	}
	p.settle(func() {
		for _, order := range p.bothWays() {
			for _, n := range order {
				if t := n.transfer; t != nil {
					fed, feeds := t.sources(), t.sinks()
					for _, r := range t.to {
						r.fed, p.changed = r.fed|fed, p.changed || fed&^r.fed != 0
					}
					for _, r := range t.from {
						r.feeds, p.changed = r.feeds|feeds, p.changed || feeds&^r.feeds != 0
					}
				}
			}
		}
	})
}

// isKnown reports whether there is a fact about each of length bytes at refs, or about each in one period of their layout.
func isKnown(refs []ref, length int64, l Layout) bool {
	if length == 0 || length > shortCopy {
		length = l.Size
	}
	known := make([]bool, length)
	eachFact(refs, length, func(_ *object, t typeFact) {
		for i := range length {
			known[i] = known[i] || t.at.overlaps(t.size, Place{Offset: i}, 1)
		}
	})
	return !slices.Contains(known, false)
}

// layoutOf returns the pattern of length bytes at refs. If facts are at odds, it is not exact and has no fields.
func layoutOf(refs []ref, length int64) (l Layout, exact bool) {
	var facts []typeFact
	seen := map[typeFact]bool{}
	eachFact(refs, length, func(o *object, t typeFact) {
		if (t.isPointer() || t.isFloat() && o.active()) && !seen[t] {
			seen[t], facts = true, append(facts, t)
		}
	})
	none := Layout{Size: 1}
	repeats := length == 0 || length > shortCopy
	if l.Size = length; repeats {
		l.Size = periodOf(facts)
	}
	if len(facts) == 0 || l.Size == 0 {
		return none, len(facts) == 0
	}
	for _, t := range facts {
		if repeats && t.at.Stride == 0 {
			t.at.Offset %= l.Size
		}
		if t.at.Offset < 0 || t.at.Stride != 0 && (t.at.Stride < t.size || t.at.Offset+t.size > t.at.Stride) {
			return none, false
		}
		for at := t.at.Offset; at < l.Size; at += cmp.Or(t.at.Stride, l.Size) {
			l.Fields = append(l.Fields, Field{at, t.size, t.typ})
		}
	}
	slices.SortStableFunc(l.Fields, func(a, b Field) int { return cmp.Compare(a.Offset, b.Offset) })
	l.Fields = slices.Compact(l.Fields)
	var end int64
	for _, f := range l.Fields {
		if f.Offset < end || f.Offset+f.Size > l.Size {
			return none, false
		}
		end = f.Offset + f.Size
	}
	return l.shortest(), true
}

// periodOf returns the distance at which facts repeat, or 0 if they do not.
func periodOf(facts []typeFact) int64 {
	period := int64(1)
	for _, t := range facts {
		if stride := t.at.Stride; stride != 0 && period <= maxPeriod {
			period *= stride / gcd(period, stride)
		}
	}
	switch {
	case len(facts) == 0 || period > maxPeriod:
		return 0
	case period > 1:
		return period
	case slices.ContainsFunc(facts, func(t typeFact) bool { return t.typ != facts[0].typ }):
		return 0
	}
	return facts[0].size
}

// shortest returns l with one field, if it is that field over and over.
func (l Layout) shortest() Layout {
	if len(l.Fields) == 0 {
		return Layout{Size: 1}
	}
	first := l.Fields[0]
	if int64(len(l.Fields))*first.Size == l.Size && !slices.ContainsFunc(l.Fields, func(f Field) bool { return f.Type != first.Type }) {
		return Layout{first.Size, l.Fields[:1]}
	}
	return l
}

// isRecord reports whether an object may hold more than floats.
func (o *object) isRecord() bool {
	floats := slices.DeleteFunc(slices.Clone(o.types), func(t typeFact) bool { return !t.isFloat() })
	return len(floats) == 0 || slices.ContainsFunc(o.types, func(t typeFact) bool {
		return t.isPointer() || t.typ == nil && !slices.ContainsFunc(floats, func(f typeFact) bool { return f.at.overlaps(f.size, t.at, t.size) })
	})
}

// PartsMessage is what a derivative stops with when it would have to add two adjoints of which it has only some bytes.
const PartsMessage = "an active float is copied in parts, or without its type, and is also used otherwise: copy whole floats, or use memcpy"

// checkParts stops the program if neither of two integers that stand for adjoints is zero.
func (s *Sweep) checkParts(a, b *mlir.Value) {
	if _, ok := s.f.target.(Stopper); !ok || bitflow.Width(a.Type()) == 0 {
		return
	}
	whole := s.Context().IntType(bitflow.Width(a.Type()))
	x, y := s.Num(a).Convert(opcode.Bitcast, whole), s.Num(b).Convert(opcode.Bitcast, whole)
	s.StopIf(x.isZero().Apply(opcode.Or, y.isZero()).isZero().Value, PartsMessage)
}
