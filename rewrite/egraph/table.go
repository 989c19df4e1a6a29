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
}

// A slot has a part of the hash, so that a search seldom reads a node other than the one that it wants.
type slot struct {
	id   ID
	hash uint32
}

func (g *Graph) hash(n *node) uint32 {
	mix := func(a, b uint64) uint64 {
		hi, lo := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
		return hi ^ lo
	}
	if g.symbols[n.label].Arity <= 2 {
		return uint32(mix(uint64(n.args[0])<<32|uint64(n.label), uint64(n.args[1])))
	}
	h := uint64(n.label)
	for _, arg := range g.argsOf(n) {
		h = mix(h, uint64(arg))
	}
	return uint32(h)
}

func (t *table) find(g *Graph, n *node, except ID) ID {
	if t.used == 0 {
		return None
	}
	hash, mask := g.hash(n), uint32(len(t.slots)-1)
	for i := hash & mask; ; i = (i + 1) & mask {
		s := t.slots[i]
		if s.id == None {
			return None
		}
		if s.hash != hash || s.id == except {
			continue
		}
		if other := &g.nodes[s.id]; other.label == n.label && (other.args == n.args || slices.Equal(g.argsOf(other), g.argsOf(n))) {
			return s.id
		}
	}
}

func (t *table) insert(g *Graph, id ID) {
	if 3*t.used >= 2*len(t.slots) {
		t.refill(g)
	}
	t.put(slot{id, g.hash(&g.nodes[id])})
}

func (t *table) refill(g *Graph) {
	size := max(64, 1<<bits.Len(uint(2*len(g.live))))
	if size == len(t.slots) {
		clear(t.slots)
	} else {
		t.slots = make([]slot, size)
	}
	t.used = 0
	for _, id := range g.live {
		if n := &g.nodes[id]; n.stamp != repeated {
			t.put(slot{id, g.hash(n)})
		}
	}
}

func (t *table) put(s slot) {
	mask := uint32(len(t.slots) - 1)
	i := s.hash & mask
	for t.slots[i].id != None {
		i = (i + 1) & mask
	}
	t.slots[i] = s
	t.used++
}
