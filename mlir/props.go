package mlir

import "slices"

// A propPool lets ops with equal properties share one list of them. An op may have
// dozens, nearly all absent, and a large program has few different lists.
type propPool struct {
	fresh slab[Attribute]
	// recent is made only once the pool has been asked for many lists.
	recent *[1 << 12]pooledProps
	asked  int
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
		p.asked++
		if p.asked < poolAfter {
			return mergeProps(p.fresh.take(len(info.initial)), info.initial, given), false
		}
		p.recent = new([1 << 12]pooledProps)
	}
	sum := info.seed
	for _, a := range given {
		if a != nil {
			sum = mix(sum, a.head().sum)
		}
	}
	slot := &p.recent[sum%uint64(len(p.recent))]
	if slot.info != info || !isMerged(slot.props, info.initial, given) {
		*slot = pooledProps{info, mergeProps(p.fresh.take(len(info.initial)), info.initial, given)}
	}
	return slot.props, true
}

// isMerged reports whether props is what mergeProps would give.
func isMerged(props, initial, given []Attribute) bool {
	for i, a := range initial {
		if i < len(given) && given[i] != nil {
			a = given[i]
		}
		if (a != nil || props[i] != nil) && a != props[i] { // most are absent, and comparing takes a call
			return false
		}
	}
	return true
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
	if op.props()[i] == value {
		return
	}
	if op.sharesProps {
		op.setProps(slices.Clone(op.props()), false)
	}
	op.props()[i] = value
}
