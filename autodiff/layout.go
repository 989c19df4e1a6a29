package autodiff

import (
	"cmp"
	"math"
	"slices"
)

// Limits on the patterns of bytes that copies are worked out for.
const (
	shortCopy = 512
	maxPeriod = 1 << 16
)

// findLayouts works out what each untyped copy moves, and refuses copies of bytes that might be floats.
func (p *program) findLayouts() {
	p.traceTransfers()
	for n := range p.accesses() {
		t := n.transfer
		rule, isCopy := n.rule.(Copy)
		if t == nil && isCopy && rule.Untyped {
			t = &transfer{to: p.refs(n.op, rule.To), length: rule.Length}
		}
		if t == nil || !anyShadowed(t.to) {
			continue
		}
		layout, complete, ok := layoutOf(slices.Concat(t.to, t.from), t.length)
		// Bytes that nothing in between looks at matter only if they go from an argument to an argument.
		if !ok && isCopy || !complete && t.isFed() && t.feeds() {
			p.failAt(n, "cannot tell which of the bytes that %s writes are floats: copy them field by field, with their types", describe(n.op))
		}
		n.layout = layout
	}
}

func (t *transfer) isFed() bool {
	return slices.ContainsFunc(t.from, func(r ref) bool { return r.fed })
}
func (t *transfer) feeds() bool {
	return slices.ContainsFunc(t.to, func(r ref) bool { return r.feeds })
}

// traceTransfers finds the memory that lies on a chain of untyped copies from or to an argument with a shadow.
func (p *program) traceTransfers() {
	for _, o := range p.objects {
		o.fed, o.feeds = o.origin == duplicated, o.origin == duplicated
	}
	p.settle(func() {
		for _, order := range p.bothWays() {
			for _, n := range order {
				if t := n.transfer; t != nil {
					fed, feeds := t.isFed(), t.feeds()
					for _, r := range t.to {
						p.mark(&r.fed, fed)
					}
					for _, r := range t.from {
						p.mark(&r.feeds, feeds)
					}
				}
			}
		}
	})
}

// layoutOf returns the pattern of length bytes at refs, and whether every byte is known.
func layoutOf(refs []ref, length int64) (l Layout, complete, ok bool) {
	period := periodOf(refs)
	repeats := period > 0 && (length == 0 || length > shortCopy)
	if l.Size = length; repeats {
		l.Size = period
	}
	if l.Size == 0 || l.Size > maxPeriod {
		return Layout{Size: 1}, false, false
	}
	complete = true
	for offset := int64(0); offset < l.Size; {
		at := Place{Offset: offset}
		if repeats {
			at.Stride = l.Size
		}
		fact, known, agreed := factAt(refs, at)
		if !agreed {
			return Layout{Size: 1}, false, false
		}
		if complete = complete && known; fact.typ == nil || offset+fact.size > l.Size {
			offset++
			continue
		}
		l.Fields = append(l.Fields, Field{offset, fact.size, fact.typ})
		offset += fact.size
	}
	return l.shortest(), complete, true
}

// periodOf returns the distance at which the facts about refs repeat, or 0 if they do not.
func periodOf(refs []ref) int64 {
	period, uniform := int64(1), true
	var first *typeFact
	for _, r := range refs {
		for i, t := range r.types {
			if t.typ == nil {
				continue
			}
			if first == nil {
				first = &r.types[i]
			}
			uniform = uniform && t.typ == first.typ
			if stride := t.at.Stride; stride >= t.size && period <= maxPeriod {
				period *= stride / gcd(period, stride)
			}
		}
	}
	switch {
	case first == nil || period > 1:
		return period
	case uniform:
		return first.size
	}
	return 0
}

// factAt returns the float or pointer that starts at a distance from refs. Known says
// that there is any fact about that byte, and agreed that no two are at odds.
func factAt(refs []ref, distance Place) (best typeFact, known, agreed bool) {
	// An exact place says the most, and a short stride the least.
	precision := func(t typeFact) int64 { return cmp.Or(t.at.Stride, math.MaxInt64) }
	agreed = true
	for _, r := range refs {
		at := r.at.Plus(distance)
		for _, t := range r.types {
			known = known || t.at.overlaps(t.size, at, 1)
			if t.typ == nil || !t.at.overlaps(1, at, 1) {
				continue
			}
			switch {
			case best.typ == nil || precision(t) > precision(best):
				best, agreed = t, true
			case t.typ != best.typ && precision(t) == precision(best):
				agreed = false
			}
		}
	}
	return best, known, agreed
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
