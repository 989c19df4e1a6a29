package deriv

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// libstdc++ links the nodes of lists and trees in functions that it does not inline. These are models of them.

// containerModel returns the model of such a function, or nil.
func (t *target) containerModel(name string, op *mlir.Op) body {
	type model struct {
		args  int
		build func(l linker, x []*mlir.Value) *mlir.Value
	}
	const list, tree = "_ZNSt8__detail15_List_node_base", "St18_Rb_tree_node_base"
	m, ok := map[string]model{
		list + "7_M_hookEPS0_":                                    {2, linker.hook},
		list + "9_M_unhookEv":                                     {1, linker.unhook},
		list + "11_M_transferEPS0_S1_":                            {3, linker.transfer},
		list + "10_M_reverseEv":                                   {1, linker.reverse},
		list + "4swapERS0_S1_":                                    {2, linker.swap},
		"_ZSt18_Rb_tree_incrementP" + tree:                        {1, linker.increment},
		"_ZSt18_Rb_tree_decrementP" + tree:                        {1, linker.decrement},
		"_ZSt29_Rb_tree_insert_and_rebalancebP" + tree + "S0_RS_": {4, linker.insert},
		"_ZSt28_Rb_tree_rebalance_for_eraseP" + tree + "RS_":      {2, linker.erase},
	}[strings.Replace(name, "PK"+tree, "P"+tree, 1)]
	if !ok || m.args != len(op.Operands()) {
		return nil
	}
	return func(b *mlir.Builder, args []*mlir.Value) *mlir.Value { return m.build(linker{t, b}, args) }
}

// A linker builds work on nodes.
type linker struct {
	*target
	b *mlir.Builder
}

// A link is the offset of a pointer in a node.
type link int

const (
	next     link = 0
	previous link = 8
)

func (l linker) follow(node *mlir.Value, by link) *mlir.Value {
	return llvm.Load(l.b, l.ptr, llvm.GEP(l.b, mlir.I8, node, int(by)))
}

func (l linker) set(node *mlir.Value, by link, to *mlir.Value) {
	llvm.Store(l.b, to, llvm.GEP(l.b, mlir.I8, node, int(by)))
}

func (l linker) join(first, second *mlir.Value) {
	l.set(first, next, second)
	l.set(second, previous, first)
}

// hook puts a node before another.
func (l linker) hook(x []*mlir.Value) *mlir.Value {
	l.join(l.follow(x[1], previous), x[0])
	l.join(x[0], x[1])
	return nil
}

func (l linker) unhook(x []*mlir.Value) *mlir.Value {
	l.join(l.follow(x[0], previous), l.follow(x[0], next))
	return nil
}

// transfer moves the nodes from first up to end, so that they come before a place.
func (l linker) transfer(x []*mlir.Value) *mlir.Value {
	place, first, end := x[0], x[1], x[2]
	when(l.b, differ(l.b, place, end), func() {
		last := l.follow(end, previous)
		l.join(l.follow(first, previous), end)
		l.join(l.follow(place, previous), first)
		l.join(last, place)
	})
	return nil
}

func (l linker) reverse(x []*mlir.Value) *mlir.Value {
	turn := func(node *mlir.Value) *mlir.Value {
		after := l.follow(node, next)
		l.set(node, next, l.follow(node, previous))
		l.set(node, previous, after)
		return after
	}
	while(l.b, turn(x[0]), func(node *mlir.Value) *mlir.Value { return differ(l.b, node, x[0]) }, turn)
	return nil
}

// swap exchanges the nodes of two lists.
func (l linker) swap(x []*mlir.Value) *mlir.Value {
	var first, last [2]*mlir.Value
	for i, head := range x {
		first[i], last[i] = l.follow(head, next), l.follow(head, previous)
	}
	for i, head := range x {
		either(l.b, same(l.b, first[1-i], x[1-i]), func() { l.join(head, head) }, func() {
			l.join(head, first[1-i])
			l.join(last[1-i], head)
		})
	}
	return nil
}

// A node of a red-black tree starts with its colour. The tree's header is a red node whose parent is the root, and
// whose children are the first node and the last. The root's parent is the header.
const (
	parent link = 8
	left   link = 16
	right  link = 24

	red, black = 0, 1
)

// other returns the opposite child.
func (side link) other() link { return left + right - side }

func (l linker) colour(node *mlir.Value) *mlir.Value { return llvm.Load(l.b, mlir.I32, node) }

func (l linker) paint(node *mlir.Value, colour int64) {
	llvm.Store(l.b, llvm.ConstantInt(l.b, mlir.I32, colour), node)
}

// isRed takes a missing node for black.
func (l linker) isRed(node *mlir.Value) *mlir.Value {
	answer := l.variable(l.b, notNull(l.b)(node))
	when(l.b, answer.get(), func() { answer.set(isNull(l.b, l.colour(node))) })
	return answer.get()
}

// bySide builds code once for each side, so that every link has a fixed offset, and runs that for the left if a condition holds.
func (l linker) bySide(isLeft *mlir.Value, do func(side link)) {
	either(l.b, isLeft, func() { do(left) }, func() { do(right) })
}

func (l linker) outermost(node *mlir.Value, side link) *mlir.Value {
	return while(l.b, node, func(node *mlir.Value) *mlir.Value { return notNull(l.b)(l.follow(node, side)) },
		func(node *mlir.Value) *mlir.Value { return l.follow(node, side) })
}

// neighbour returns the node beside one, or the header if there is none on that side.
func (l linker) neighbour(node *mlir.Value, side link) *mlir.Value {
	b := l.b
	when(b, notNull(b)(l.follow(node, side)), func() { leave(b, l.outermost(l.follow(node, side), side.other())) })
	top := while(b, node, func(node *mlir.Value) *mlir.Value {
		above := l.follow(node, parent)
		return llvm.And(b, same(b, l.follow(above, side), node), differ(b, l.follow(above, parent), node))
	}, func(node *mlir.Value) *mlir.Value { return l.follow(node, parent) })
	return l.follow(top, parent)
}

func (l linker) increment(x []*mlir.Value) *mlir.Value { return l.neighbour(x[0], right) }

func (l linker) decrement(x []*mlir.Value) *mlir.Value {
	b, node := l.b, x[0]
	when(b, l.isRed(node), func() { returnIf(b, same(b, l.follow(l.follow(node, parent), parent), node), l.follow(node, right)) })
	return l.neighbour(node, left)
}

// replaceChild has the parent of a node take another, which may be missing, in its place.
func (l linker) replaceChild(header, node, other *mlir.Value) {
	b, above := l.b, l.follow(node, parent)
	either(b, same(b, above, header), func() { l.set(header, parent, other) }, func() {
		l.bySide(same(b, l.follow(above, left), node), func(side link) { l.set(above, side, other) })
	})
	when(b, notNull(b)(other), func() { l.set(other, parent, above) })
}

func (l linker) adopt(node *mlir.Value, side link, child *mlir.Value) {
	l.set(node, side, child)
	when(l.b, notNull(l.b)(child), func() { l.set(child, parent, node) })
}

// rotate moves a node down to one side, below its child from the other.
func (l linker) rotate(header, node *mlir.Value, side link) {
	name := map[link]string{left: "rotate_left", right: "rotate_right"}[side]
	l.callHelper(l.b, name, nil, []*mlir.Value{header, node}, func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
		l, header, node := linker{l.target, b}, args[0], args[1]
		risen := l.follow(node, side.other())
		l.adopt(node, side.other(), l.follow(risen, side))
		l.replaceChild(header, node, risen)
		l.adopt(risen, side, node)
		return nil
	})
}

// insert takes whether the new node goes to the left, that node, its parent and the header.
func (l linker) insert(x []*mlir.Value) *mlir.Value {
	b, node, above, header := l.b, x[1], x[2], x[3]
	l.set(node, parent, above)
	l.set(node, left, llvm.Zero(b, l.ptr))
	l.set(node, right, llvm.Zero(b, l.ptr))
	l.paint(node, red)
	either(b, same(b, above, header), func() {
		for _, by := range []link{parent, left, right} {
			l.set(header, by, node)
		}
	}, func() {
		l.bySide(x[0], func(side link) {
			l.set(above, side, node)
			when(b, same(b, l.follow(header, side), above), func() { l.set(header, side, node) })
		})
	})
	at := l.variable(b, node)
	repeat(b, func() *mlir.Value {
		above := l.follow(at.get(), parent)
		return llvm.And(b, differ(b, above, header), l.isRed(above))
	}, func() {
		grand := l.follow(l.follow(at.get(), parent), parent)
		l.bySide(same(b, l.follow(grand, left), l.follow(at.get(), parent)), func(side link) { l.mendRed(header, grand, at, side) })
	})
	l.paint(l.follow(header, parent), black)
	return nil
}

// mendRed deals with a red node whose red parent is on one side of grand.
func (l linker) mendRed(header, grand *mlir.Value, at variable, side link) {
	b, above, uncle := l.b, l.follow(grand, side), l.follow(grand, side.other())
	l.paint(grand, red)
	either(b, l.isRed(uncle), func() {
		l.paint(above, black)
		l.paint(uncle, black)
		at.set(grand)
	}, func() {
		when(b, same(b, at.get(), l.follow(above, side.other())), func() {
			l.rotate(header, above, side)
			at.set(above)
		})
		l.paint(l.follow(grand, side), black)
		l.rotate(header, grand, side.other())
	})
}

// erase takes a node out of the tree of a header, and returns it.
func (l linker) erase(x []*mlir.Value) *mlir.Value {
	b, node, header := l.b, x[0], x[1]
	for _, side := range []link{left, right} {
		when(b, same(b, l.follow(header, side), node), func() {
			inner := l.follow(node, side.other())
			either(b, isNull(b, inner), func() { l.set(header, side, l.follow(node, parent)) }, func() {
				l.set(header, side, l.outermost(inner, side))
			})
		})
	}
	// A node with two children gives its place and colour to the next one, whose own place is then the one that is lost.
	lost := l.variable(b, node)
	when(b, llvm.And(b, notNull(b)(l.follow(node, left)), notNull(b)(l.follow(node, right))), func() {
		lost.set(l.outermost(l.follow(node, right), left))
	})
	gone := lost.get()
	child := llvm.Select(b, isNull(b, l.follow(gone, left)), l.follow(gone, right), l.follow(gone, left))
	wasRed, above := l.isRed(gone), l.follow(gone, parent)
	l.replaceChild(header, gone, child)
	when(b, differ(b, gone, node), func() {
		l.replaceChild(header, node, gone)
		l.adopt(gone, left, l.follow(node, left))
		l.adopt(gone, right, l.follow(node, right))
		llvm.Store(b, l.colour(node), gone)
	})
	returnIf(b, wasRed, node)
	short, over := l.variable(b, child), l.variable(b, llvm.Select(b, same(b, above, node), gone, above))
	repeat(b, func() *mlir.Value { return llvm.And(b, differ(b, over.get(), header), not(b, l.isRed(short.get()))) }, func() {
		l.bySide(same(b, l.follow(over.get(), left), short.get()), func(side link) { l.mendShort(header, short, over, side) })
	})
	when(b, notNull(b)(short.get()), func() { l.paint(short.get(), black) })
	return node
}

// mendShort deals with a subtree, on one side of the node over it, whose paths lack a black node.
func (l linker) mendShort(header *mlir.Value, short, over variable, side link) {
	b, above, far := l.b, over.get(), side.other()
	when(b, l.isRed(l.follow(above, far)), func() {
		l.paint(l.follow(above, far), black)
		l.paint(above, red)
		l.rotate(header, above, side)
	})
	sibling := l.follow(above, far)
	either(b, llvm.Or(b, l.isRed(l.follow(sibling, left)), l.isRed(l.follow(sibling, right))), func() {
		when(b, not(b, l.isRed(l.follow(sibling, far))), func() { l.rotate(header, sibling, far) })
		top := l.follow(above, far)
		llvm.Store(b, l.colour(above), top)
		l.paint(above, black)
		l.paint(l.follow(top, far), black)
		l.rotate(header, above, side)
		short.set(l.follow(header, parent))
		over.set(header)
	}, func() {
		l.paint(sibling, red)
		short.set(above)
		over.set(l.follow(above, parent))
	})
}
