// Package dominance tells which blocks, ops and values lie on every path to a
// point, or on every path from it.
//
// An [Info] answers for ops at any depth of nesting. A [Tree] holds the detail
// for the blocks of one region.
package dominance

import "github.com/gomlir/gomlir/mlir"

// An Info answers questions about dominance, and builds a region's tree when it
// first needs it. Its zero value is ready. One goroutine may use it at a time.
//
// Ops may be added, moved and erased freely. After a change to a region's blocks
// or edges, call [Info.Invalidate].
type Info struct {
	trees, postTrees map[*mlir.Region]*Tree
}

// Tree returns the dominator tree of r.
func (d *Info) Tree(r *mlir.Region) *Tree { return cached(&d.trees, r, false) }

// PostTree returns the post-dominator tree of r.
func (d *Info) PostTree(r *mlir.Region) *Tree { return cached(&d.postTrees, r, true) }

func cached(trees *map[*mlir.Region]*Tree, r *mlir.Region, post bool) *Tree {
	t := (*trees)[r]
	if t == nil {
		if *trees == nil {
			*trees = map[*mlir.Region]*Tree{}
		}
		t = (&Tree{post: post}).build(r)
		(*trees)[r] = t
	}
	return t
}

// Invalidate forgets the trees of r.
func (d *Info) Invalidate(r *mlir.Region) {
	delete(d.trees, r)
	delete(d.postTrees, r)
}

// IsGraph reports whether the order of ops in r means nothing, so that each
// dominates all. That is assumed of a single block in an unregistered op.
func IsGraph(r *mlir.Region) bool {
	return r != nil && r.HasOneBlock() && r.Parent() != nil && r.Parent().MightHave(mlir.GraphRegions)
}

// Reachable reports whether the entry of its region reaches b.
func (d *Info) Reachable(b *mlir.Block) bool {
	return b.Region() == nil || b.IsEntry() || d.Tree(b.Region()).Contains(b)
}

// Dominates reports whether a is b or properly dominates it.
func (d *Info) Dominates(a, b *mlir.Op) bool { return a == b || d.ProperlyDominates(a, b) }

// ProperlyDominates reports whether a starts before b on every path to b. An op
// properly dominates those nested in it, and in a graph region itself.
func (d *Info) ProperlyDominates(a, b *mlir.Op) bool {
	return d.precedes(a, b, false) || a != b && a.Contains(b)
}

// ValueDominates reports whether v is defined on every path to user, so that user
// may have it as an operand. It does not consider isolation.
func (d *Info) ValueDominates(v *mlir.Value, user *mlir.Op) bool {
	if v.IsArg() {
		return user.Block() != nil && d.BlockDominates(v.Block(), user.Block())
	}
	return d.precedes(v.Op(), user, false)
}

// BlockDominates reports whether every path to b enters a. A block dominates
// itself and those nested in it.
func (d *Info) BlockDominates(a, b *mlir.Block) bool { return d.covers(a, b, false) }

// PostDominates reports whether a is b or properly post-dominates it.
func (d *Info) PostDominates(a, b *mlir.Op) bool { return a == b || d.ProperlyPostDominates(a, b) }

// ProperlyPostDominates reports whether a ends after b on every path from b out
// of a's region.
func (d *Info) ProperlyPostDominates(a, b *mlir.Op) bool {
	return d.precedes(a, b, true) || a != b && a.Contains(b)
}

// BlockPostDominates reports whether every path from b out of a's region passes through a.
func (d *Info) BlockPostDominates(a, b *mlir.Block) bool { return d.covers(a, b, true) }

// precedes compares a with the op of its region that is or holds b.
func (d *Info) precedes(a, b *mlir.Op, post bool) bool {
	home := a.Block()
	if home == nil {
		return false
	}
	for b != nil && (b.Block() == nil || !siblings(home, b.Block())) {
		b = b.Parent()
	}
	switch {
	case b == nil:
		return false
	case b.Block() != home:
		return d.covers(home, b.Block(), post)
	case post:
		a, b = b, a
	}
	return a.IsBefore(b) || IsGraph(home.Region())
}

func siblings(a, b *mlir.Block) bool { return a == b || a.Region() != nil && a.Region() == b.Region() }

func (d *Info) covers(a, b *mlir.Block, post bool) bool {
	for !siblings(a, b) {
		if b.Parent() == nil || b.Parent().Block() == nil {
			return false
		}
		b = b.Parent().Block()
	}
	if post {
		return a == b || d.PostTree(a.Region()).Dominates(a, b)
	}
	return a == b || a.IsEntry() || d.Tree(a.Region()).Dominates(a, b)
}
