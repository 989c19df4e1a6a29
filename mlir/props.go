package mlir

import "slices"

// A propPool lets ops with equal properties share one list of them. An op may have
// dozens, nearly all absent, and a large program has few different lists.
type propPool struct {
	fresh slab[Attribute]
	// recent is made only once the pool has been asked for many lists.
	recent *[1 << 12]pooledProps
	asked  int
	merged []Attribute
}

type pooledProps struct {
	info  *OpInfo
	props []Attribute
}

const poolAfter = 1024

// list returns the given properties, with initial values for the missing ones, and
// reports whether other ops may have the same list.
func (p *propPool) list(info *OpInfo, given []Attribute) (props []Attribute, shared bool) {
	const worthSharing = 2
	if len(info.initial) < worthSharing {
		return mergeProps(p.fresh.take(len(info.initial)), info.initial, given), false
	}
	if p.recent == nil {
		if p.asked++; p.asked < poolAfter {
			return mergeProps(p.fresh.take(len(info.initial)), info.initial, given), false
		}
		p.recent = new([1 << 12]pooledProps)
	}
	p.merged = mergeProps(slices.Grow(p.merged[:0], len(info.initial))[:len(info.initial)], info.initial, given)
	sum := info.seed
	for _, a := range p.merged {
		if a != nil {
			sum = mix(sum, a.head().sum)
		}
	}
	slot := &p.recent[sum%uint64(len(p.recent))]
	if slot.info != info || !slices.Equal(slot.props, p.merged) {
		*slot = pooledProps{info, p.fresh.take(len(p.merged))}
		copy(slot.props, p.merged)
	}
	return slot.props, true
}

func mergeProps(props, initial, given []Attribute) []Attribute {
	for i, a := range initial {
		if i < len(given) && given[i] != nil {
			a = given[i]
		}
		props[i] = a
	}
	return props
}

// storeProp is the only way to write to an op's properties.
func (op *Op) storeProp(i int, value Attribute) {
	if op.props[i] == value {
		return
	}
	if op.sharesProps {
		op.props, op.sharesProps = slices.Clone(op.props), false
	}
	op.props[i] = value
}
