package mlir

// An ID is a small number that identifies an op, a value or a block among those
// of its kind in one context. IDs depend on timing, so they must not reach output.
type ID uint32

const pageBits = 6

// A Table holds a fact about each of many ops, values or blocks, faster than a
// map does. A missing entry is the zero V. The zero Table is empty, and many
// goroutines may read one that none writes.
type Table[K interface{ ID() ID }, V any] struct {
	slots []tableSlot[V]
	used  int
	last  tableSlot[V] // that At gave out
	spare []*[1 << pageBits]V
}

type tableSlot[V any] struct {
	number ID
	page   *[1 << pageBits]V
}

// Get returns the entry for key.
func (t *Table[K, V]) Get(key K) V {
	if len(t.slots) > 0 {
		id := key.ID()
		if page := t.slot(id >> pageBits).page; page != nil {
			return page[id%(1<<pageBits)]
		}
	}
	var zero V
	return zero
}

// Set sets the entry for key.
func (t *Table[K, V]) Set(key K, value V) { *t.At(key) = value }

// At returns the address of the entry for key, which stays valid until [Table.Clear].
func (t *Table[K, V]) At(key K) *V {
	id := key.ID()
	if t.last.page == nil || t.last.number != id>>pageBits {
		t.last = t.page(id >> pageBits)
	}
	return &t.last.page[id%(1<<pageBits)]
}

// Clear empties the table. It keeps the memory of a small one, for the next of many functions.
func (t *Table[K, V]) Clear() {
	const mostKept = 128
	if len(t.slots) > mostKept {
		*t = Table[K, V]{}
	}
	for _, slot := range t.slots {
		if slot.page != nil {
			clear(slot.page[:])
			t.spare = append(t.spare, slot.page)
		}
	}
	clear(t.slots)
	t.used, t.last = 0, tableSlot[V]{}
}

func (t *Table[K, V]) page(number ID) tableSlot[V] {
	if 2*t.used >= len(t.slots) {
		t.grow()
	}
	slot := t.slot(number)
	if slot.page == nil {
		*slot = tableSlot[V]{number, t.newPage()}
		t.used++
	}
	return *slot
}

func (t *Table[K, V]) newPage() *[1 << pageBits]V {
	if len(t.spare) == 0 {
		return new([1 << pageBits]V)
	}
	page := t.spare[len(t.spare)-1]
	t.spare = t.spare[:len(t.spare)-1]
	return page
}

func (t *Table[K, V]) slot(number ID) *tableSlot[V] {
	const scatter = 0x9E3779B97F4A7C15
	for i := int(uint64(number) * scatter >> 40); ; i++ {
		if slot := &t.slots[i&(len(t.slots)-1)]; slot.page == nil || slot.number == number {
			return slot
		}
	}
}

func (t *Table[K, V]) grow() {
	old := t.slots
	t.slots = make([]tableSlot[V], max(8, 2*len(old)))
	for _, slot := range old {
		if slot.page != nil {
			*t.slot(slot.number) = slot
		}
	}
}
