package egraph

import (
	"math/bits"
	"slices"
)

// A table finds a node by its label and arguments. A node whose arguments change is entered again, and its old
// entry stays, to no effect, until the table is full.
type table struct {
	slots []slot
	used  int
	// recent has what was last found in a large table. It fits the processor's cache, and rules find the same nodes again and again.
	recent *[recentSlots]slot
}

const recentSlots = 1 << 13

// A slot has the key, so that a search reads memory in just one place.
type slot struct {
	key
	id ID
}

func (s *slot) has(k key) bool {
	return s.args[0] == k.args[0] && s.args[1] == k.args[1] && s.label == k.label
}

// A key has the arguments of a node, or a hash of them if there are more than two.
type key struct {
	label Label
	args  [2]ID
}

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return hi ^ lo
}

func (k key) hash() uint64 { return mix(uint64(k.args[0])<<32|uint64(k.label), uint64(k.args[1])) }

// keyOf returns the key for a label with the classes of some arguments.
func (g *Graph) keyOf(l Label, args []ID) key {
	k := key{label: l}
	switch s := &g.symbols[l]; {
	case len(args) != s.Arity:
		panic("egraph: the number of arguments is not the label's arity")
	case len(args) == 2:
		x, y := g.Find(args[0]), g.Find(args[1])
		if s.Commutative && x > y {
			x, y = y, x
		}
		k.args = [2]ID{x, y}
	case len(args) == 1:
		k.args[0] = g.Find(args[0])
	case len(args) > 2:
		return wideKey(l, args, g.Find)
	}
	return k
}

// storedKey returns the key for the arguments that a node has, whether or not they are still the roots of their classes.
func (g *Graph) storedKey(n *node) key {
	if args := g.argsOf(n); len(args) > 2 {
		return wideKey(n.label, args, func(id ID) ID { return id })
	}
	return key{n.label, n.args}
}

func wideKey(l Label, args []ID, class func(ID) ID) key {
	var h uint64
	for _, arg := range args {
		h = mix(h, uint64(class(arg)))
	}
	return key{l, [2]ID{ID(h), ID(h >> 32)}}
}

func (g *Graph) areEqual(a, b ID) bool { return g.Find(a) == g.Find(b) }

func (t *table) find(g *Graph, k key, args []ID) ID {
	hash, mask := k.hash(), uint64(len(t.slots)-1)
	var recent *slot
	if t.recent != nil && len(args) <= 2 {
		recent = &t.recent[hash%recentSlots]
		if recent.has(k) && recent.id != None {
			return recent.id
		}
	}
	for i := hash & mask; ; i = (i + 1) & mask {
		s := &t.slots[i]
		if s.id == None || s.has(k) && (len(args) <= 2 || slices.EqualFunc(g.Args(s.id), args, g.areEqual)) {
			if recent != nil {
				*recent = *s
			}
			return s.id
		}
	}
}

func (t *table) insert(g *Graph, k key, id ID) {
	if 5*t.used >= 3*len(t.slots) {
		t.refill(g)
	}
	t.put(slot{k, id})
}

// refill keeps the entries that a search can still find.
func (t *table) refill(g *Graph) {
	old := t.slots
	t.slots, t.used = make([]slot, max(64, 1<<bits.Len(uint(2*len(g.live))))), 0
	if t.recent == nil && len(t.slots) > 4*recentSlots {
		t.recent = new([recentSlots]slot)
	}
	for _, s := range old {
		if n := &g.nodes[s.id]; s.id != None && n.stamp != repeated && s.key == g.storedKey(n) {
			t.put(s)
		}
	}
}

func (t *table) put(s slot) {
	mask := uint64(len(t.slots) - 1)
	i := s.hash() & mask
	for t.slots[i].id != None {
		i = (i + 1) & mask
	}
	t.slots[i] = s
	t.used++
}
