package support

import (
	"cmp"
	"slices"
	"sort"
	"unsafe"
)

// A Watch lists the memory from outside that one run uses, and tests at the end that it overlaps only as its shadows do.
type Watch struct {
	// adds says that the run changes all shadows, and not only those of what it writes.
	adds bool
	// reads and writes have what each place has last used.
	reads, writes [16]Extent
	uses          []Use
	// slots is a hash table of positions in uses, from 1. A map would take ten times as long.
	slots        []int
	spans, claim []Span
}

// An Extent is some bytes with their shadow. It keeps them alive, so that nothing else gets their addresses.
type Extent struct {
	memory, shadow unsafe.Pointer
	size           uintptr
}

// A Use is a place in the source that reads or writes an extent.
type Use struct {
	extent  Extent
	written bool
	place   string
	slot    int
}

// Differs reports whether a slice and its shadow are more than an extent.
func Differs[T any](last *Extent, items, shadow []T) bool {
	return last.memory != unsafe.Pointer(unsafe.SliceData(items)) || last.shadow != unsafe.Pointer(unsafe.SliceData(shadow)) ||
		last.size < uintptr(len(items))*unsafe.Sizeof(items[0])
}

// Note adds a use of a slice, and makes that the last one.
func Note[T any](w *Watch, last *Extent, items, shadow []T, written bool, place string) {
	size := uintptr(len(items)) * unsafe.Sizeof(items[0])
	*last = Extent{unsafe.Pointer(unsafe.SliceData(items)), unsafe.Pointer(unsafe.SliceData(shadow)), size}
	if size > 0 && shadow != nil {
		w.add(*last, written, place)
	}
}

// MapBytes returns a slice that stands for the entries of a map.
func MapBytes[M any](m M) []byte { return Around((*byte)(Word(m))) }

func (w *Watch) add(extent Extent, written bool, place string) {
	if 2*len(w.uses) >= len(w.slots) {
		w.grow()
	}
	mask := len(w.slots) - 1
	slot := int(uint64(uintptr(extent.memory))*0x9e3779b97f4a7c15>>33) & mask
	for ; w.slots[slot] != 0; slot = (slot + 1) & mask {
		use := &w.uses[w.slots[slot]-1]
		if known := &use.extent; known.memory == extent.memory && known.shadow == extent.shadow && use.written == written {
			if known.size < extent.size {
				known.size = extent.size
			}
			return
		}
	}
	w.uses = append(w.uses, Use{extent, written, place, slot})
	w.slots[slot] = len(w.uses)
}

func (w *Watch) grow() {
	size := 64
	for size <= len(w.slots) {
		size *= 2
	}
	old := w.uses
	w.uses, w.slots = make([]Use, 0, size/2), make([]int, size)
	for _, use := range old {
		w.add(use.extent, use.written, use.place)
	}
}

// A Span is the addresses of a use, or of its shadow.
type Span struct {
	start, end uintptr
	kind       SpanKind
	// exclusive says that only spans of the same kind may overlap this one.
	exclusive bool
	use       *Use
	// next is the position of the next claim of another kind.
	next int
}

// A SpanKind says whether a span is a shadow, and how far that lies from its memory.
type SpanKind struct {
	isShadow bool
	distance uintptr
}

// Reset panics if the derivative is wrong, and otherwise forgets the run.
func (w *Watch) Reset() {
	w.spans = w.spans[:0]
	for i := range w.uses {
		use := &w.uses[i]
		memory, shadow, size := uintptr(use.extent.memory), uintptr(use.extent.shadow), use.extent.size
		w.spans = append(w.spans, Span{memory, memory + size, SpanKind{false, shadow - memory}, use.written, use, 0})
		if shadow != memory {
			w.spans = append(w.spans, Span{shadow, shadow + size, SpanKind{true, shadow - memory}, use.written, use, 0})
		}
		w.slots[use.slot] = 0
	}
	w.check()
	if w.adds {
		for i := range w.spans {
			span := &w.spans[i]
			span.exclusive, span.kind.distance = span.kind.isShadow, 0
		}
		w.check()
	}
	clear(w.uses)
	clear(w.reads[:])
	clear(w.writes[:])
	w.uses, w.adds = w.uses[:0], false
}

// check panics if an exclusive span overlaps one of another kind.
func (w *Watch) check() {
	claims := w.claims()
	for i := range w.spans {
		span := &w.spans[i]
		first := sort.Search(len(claims), func(i int) bool { return claims[i].end > span.start })
		if first < len(claims) && claims[first].kind == span.kind {
			first = claims[first].next
		}
		if first < len(claims) && claims[first].start < span.end {
			panic(claims[first].clash(span))
		}
	}
}

// claims returns the exclusive spans in order, without what they have in common.
func (w *Watch) claims() []Span {
	w.claim = w.claim[:0]
	for i := range w.spans {
		if w.spans[i].exclusive {
			w.claim = append(w.claim, w.spans[i])
		}
	}
	slices.SortFunc(w.claim, func(a, b Span) int { return cmp.Compare(a.start, b.start) })
	claims, end := w.claim[:0], uintptr(0)
	for _, span := range w.claim {
		if span.start < end {
			span.start = end
		}
		if span.start < span.end {
			claims, end = append(claims, span), span.end
		}
	}
	for i := len(claims) - 1; i >= 0; i-- {
		claims[i].next = i + 1
		if i+1 < len(claims) && claims[i+1].kind == claims[i].kind {
			claims[i].next = claims[i+1].next
		}
	}
	return claims
}

// clash says what is wrong if an exclusive span overlaps another.
func (s *Span) clash(other *Span) string {
	if other.kind.isShadow && !s.kind.isShadow {
		s, other = other, s
	}
	start := s.use.place + ": error in a derivative: "
	switch {
	case other.kind.isShadow:
		return start + "the shadow of what is written here must not overlap that of other memory, used at " + other.use.place
	case s.kind.isShadow:
		return start + "the shadow of what is used here must not overlap the memory that is used at " + other.use.place
	}
	return start + "what is written here is also reached in another way, at " + other.use.place +
		": both must be in named parameters, with shadows that overlap in the same way"
}
