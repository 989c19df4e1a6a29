package egraph

import "slices"

// An index lists the nodes by class, as they were at the last rebuild. Rules search it while they change the graph.
type index struct {
	// classes has the root of each class, and numbers the place of each root in that list.
	classes []ID
	numbers []int32
	// The nodes of class i are members[starts[i]:starts[i+1]].
	starts  []int32
	members []member
	// kinds has the places in members of the nodes of each kind, the oldest first, or with smallFirst those of small classes.
	kinds      [][]int32
	smallFirst bool
	// changes is Graph.changes at that time.
	changes int
}

// A member is a copy of a node, so that those of a class lie together in memory.
type member struct {
	id    ID
	kind  Kind
	label Label
	args  [2]ID
	stamp int32
}

func resized[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

func (x *index) build(g *Graph) {
	x.changes, x.classes, x.starts = g.changes, x.classes[:0], append(x.starts[:0], 0)
	x.numbers = resized(x.numbers, len(g.nodes))
	for id := ID(1); int(id) < len(g.nodes); id++ {
		if g.parents[id] == id {
			x.numbers[id] = int32(len(x.classes))
			x.classes, x.starts = append(x.classes, id), append(x.starts, 0)
		}
	}
	for _, id := range g.live {
		n := &g.nodes[id]
		if class := g.Find(id); n.class != class {
			n.class, n.stamp = class, g.clock
		}
		x.starts[x.numbers[n.class]]++
	}
	for i := range x.classes {
		x.starts[i+1] += x.starts[i]
	}
	// Each class is filled from its end, which leaves its start in starts.
	x.members = resized(x.members, len(g.live))
	for _, id := range slices.Backward(g.live) {
		n := &g.nodes[id]
		at := &x.starts[x.numbers[n.class]]
		*at--
		x.members[*at] = member{id, g.symbols[n.label].Kind, n.label, n.args, n.stamp}
	}
	for kind := range x.kinds {
		x.kinds[kind] = x.kinds[kind][:0]
	}
	order := make([]uint64, len(x.members))
	for i, m := range x.members {
		rank := int32(m.id)
		if x.smallFirst {
			rank = g.sizes[g.nodes[m.id].class]
		}
		order[i] = uint64(rank)<<32 | uint64(i)
	}
	slices.Sort(order)
	for _, key := range order {
		kind := x.members[uint32(key)].kind
		for int(kind) >= len(x.kinds) {
			x.kinds = append(x.kinds, nil)
		}
		x.kinds[kind] = append(x.kinds[kind], int32(key))
	}
}

func (x *index) of(class ID) []member {
	i := x.numbers[class]
	return x.members[x.starts[i]:x.starts[i+1]]
}
