package mlir

import (
	"strings"
	"sync"
	"sync/atomic"
)

const shardBits = 4

// An interner is a hash set in shards. Only adding to one takes its lock.
type interner [1 << shardBits]struct {
	table atomic.Pointer[internTable]
	_     [56]byte // keeps writers off the readers' cache line
	mu    sync.Mutex
	used  int
	_     [48]byte
}

// An internTable is replaced when it is two thirds full. An attribute is stored before its slot, and
// neither changes after that.
type internTable struct {
	// A slot has the low half of a hash in its low half, and above that one more than a position in pages.
	slots []uint64 // atomic, once others can see the table
	pages []*[attrsPerPage]Attribute
}

const attrsPerPage = 32

type internable interface {
	Attribute
	identify(ID)
}

// intern returns the context's T that has the given hash and matches, making it
// if there is none. Neither function may use the context. Create must copy its strings, as one
// may be a part of a file's text, which the context would then keep alive.
func intern[T internable](c *Context, sum uint64, matches func(T) bool, create func() T) T {
	shard := &c.interned[sum>>(64-shardBits)]
	if table := shard.table.Load(); table != nil {
		if found, free := probe(table, uint32(sum), matches); free == nil {
			return found
		}
	}
	shard.mu.Lock()
	defer shard.mu.Unlock()
	table := shard.table.Load()
	if table == nil || 3*shard.used >= 2*len(table.slots) {
		table = table.regrown()
		shard.table.Store(table)
	}
	found, free := probe(table, uint32(sum), matches)
	if free != nil {
		found = create()
		found.identify(ID(c.attrIDs.Add(1)))
		page := &table.pages[shard.used/attrsPerPage]
		if *page == nil {
			*page = new([attrsPerPage]Attribute)
		}
		(*page)[shard.used%attrsPerPage] = found
		shard.used++
		atomic.StoreUint64(free, uint64(shard.used)<<32|uint64(uint32(sum)))
	}
	return found
}

func ownStrings(list []string) []string {
	copies := make([]string, len(list))
	for i, s := range list {
		copies[i] = strings.Clone(s)
	}
	return copies
}

// probe returns the match, or else the slot where it would be.
func probe[T internable](t *internTable, hash uint32, matches func(T) bool) (found T, free *uint64) {
	for i := hash; ; i++ {
		place := &t.slots[i&uint32(len(t.slots)-1)]
		slot := atomic.LoadUint64(place)
		if slot == 0 {
			return found, place
		}
		n := slot>>32 - 1
		if uint32(slot) == hash {
			if candidate, ok := t.pages[n/attrsPerPage][n%attrsPerPage].(T); ok && matches(candidate) {
				return candidate, nil
			}
		}
	}
}

// regrown returns a larger copy of t, which may be nil.
func (t *internTable) regrown() *internTable {
	if t == nil {
		t = new(internTable)
	}
	size := max(attrsPerPage, 2*len(t.slots))
	grown := &internTable{make([]uint64, size), make([]*[attrsPerPage]Attribute, size/attrsPerPage)}
	copy(grown.pages, t.pages)
	for _, slot := range t.slots {
		if slot != 0 {
			i := int(slot) & (size - 1)
			for grown.slots[i] != 0 {
				i = (i + 1) & (size - 1)
			}
			grown.slots[i] = slot
		}
	}
	return grown
}
