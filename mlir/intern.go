package mlir

import (
	"hash/maphash"
	"math/bits"
	"sync"
)

// node is what every interned attribute starts with.
type node struct {
	sum      uint64
	indirect bool // see IsPlain
	refers   bool // to a symbol, at any depth
}

func (n *node) head() node { return *n }
func (*node) foldResult()  {}

// typeNode is node for a builtin type.
type typeNode struct{ node }

func (*typeNode) isType() {}

// newNode combines seed with the children, which may be nil.
func newNode[A Attribute](seed uint64, children ...A) node {
	n := node{sum: mix(seed, uint64(len(children)))}
	for _, child := range children {
		n.add(child)
	}
	return n
}

func (n *node) add(child Attribute) {
	var h node
	if child != nil {
		h = child.head()
	}
	n.sum, n.indirect, n.refers = mix(n.sum, h.sum), n.indirect || h.indirect, n.refers || h.refers
}

// Seeds keep the hashes of different kinds of attribute apart.
const (
	seedInteger uint64 = iota + 1
	seedFloat
	seedIndex
	seedNone
	seedComplex
	seedTuple
	seedFunction
	seedShaped
	seedOpaque
	seedUnit
	seedString
	seedArray
	seedDict
	seedSymbol
	seedDense
	seedSparse
	seedAffine
	seedStrided
	seedDistinct
	seedLocation
)

var stringSeed = maphash.MakeSeed()

func hashString(s string) uint64 { return maphash.String(stringSeed, s) }
func hashBytes(b []byte) uint64  { return maphash.Bytes(stringSeed, b) }

func hashInts(sum uint64, ints []int64) uint64 {
	for _, n := range ints {
		sum = mix(sum, uint64(n))
	}
	return sum
}

func mix(a, b uint64) uint64 {
	const odd = 0x9E3779B97F4A7C15
	high, low := bits.Mul64(bits.RotateLeft64(a, 23)*odd+b, odd)
	return high ^ low + 1
}

const shardBits = 4

// An interner is a hash set in shards, each with a lock of its own.
type interner [1 << shardBits]struct {
	mu    sync.Mutex
	slots []internSlot
	used  int
	_     [24]byte // a cache line for each shard
}

type internSlot struct {
	sum  uint64
	attr Attribute
}

// intern returns the context's T that has the given hash and matches, making it
// if there is none. Neither function may use the context.
func intern[T Attribute](c *Context, sum uint64, matches func(T) bool, create func() T) T {
	shard := &c.interned[sum>>(64-shardBits)]
	shard.mu.Lock()
	if 3*shard.used >= 2*len(shard.slots) {
		shard.slots = regrown(shard.slots)
	}
	for i := sum; ; i++ {
		slot := &shard.slots[i&uint64(len(shard.slots)-1)]
		if slot.attr == nil {
			made := create()
			*slot = internSlot{sum, made}
			shard.used++
			shard.mu.Unlock()
			return made
		}
		if slot.sum == sum {
			if found, ok := slot.attr.(T); ok && matches(found) {
				shard.mu.Unlock()
				return found
			}
		}
	}
}

func regrown(old []internSlot) []internSlot {
	slots := make([]internSlot, max(8, 2*len(old)))
	mask := uint64(len(slots) - 1)
	for _, slot := range old {
		if slot.attr != nil {
			i := slot.sum & mask
			for slots[i].attr != nil {
				i = (i + 1) & mask
			}
			slots[i] = slot
		}
	}
	return slots
}
