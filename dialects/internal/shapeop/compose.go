package shapeop

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Patterns returns the patterns that make one reshape of two. Each shortens a chain.
func (d Reshapes) Patterns(dialect string) []*rewrite.Pattern {
	pair := func(name string, outer, inner *mlir.OpDef, compose func(r *rewrite.Rewriter, op, inner *Reshape) *mlir.Value) *rewrite.Pattern {
		return rewrite.On(dialect+"-"+name, func(r *rewrite.Rewriter, op *mlir.Op) {
			second := (*Reshape)(op)
			if first := second.after(inner); first != nil && plain(first.From()) && plain(first.To()) && plain(second.To()) {
				if v := compose(r, second, first); v != nil {
					r.Replace(op, v)
				}
			}
		}).For(outer)
	}
	return []*rewrite.Pattern{
		pair("collapse-of-collapse", d.Collapse, d.Collapse, func(r *rewrite.Rewriter, op, inner *Reshape) *mlir.Value {
			return d.BuildCollapse(r, op.To(), inner.Source(), nest(op.Groups(), inner.Groups()))
		}),
		pair("expand-of-expand", d.Expand, d.Expand, func(r *rewrite.Rewriter, op, inner *Reshape) *mlir.Value {
			return d.BuildExpand(r, op.To(), inner.Source(), nest(inner.Groups(), op.Groups()), op.Sizes())
		}),
		pair("collapse-of-expand", d.Collapse, d.Expand, d.collapseOfExpand),
		pair("expand-of-collapse", d.Expand, d.Collapse, d.expandOfCollapse),
	}
}

func plain(t mlir.Type) bool {
	memref, ok := t.(*mlir.MemRefType)
	return !ok || memref.IdentityLayout()
}

// nest returns the groups that collapse as fine and then coarse do.
func nest(coarse, fine shaped.Groups) shaped.Groups {
	groups := make(shaped.Groups, len(coarse))
	for i, group := range coarse {
		for _, dim := range group {
			groups[i] = append(groups[i], fine[dim]...)
		}
	}
	return groups
}

// unnest is the inverse of nest: it gathers the groups of fine into those of whole, if they fit.
func unnest(whole, fine shaped.Groups) (shaped.Groups, bool) {
	groups, next := make(shaped.Groups, len(whole)), 0
	for i, group := range whole {
		missing := len(group)
		for ; missing > 0; next++ {
			groups[i], missing = append(groups[i], next), missing-len(fine[next])
		}
		if missing < 0 {
			return nil, false
		}
	}
	return groups, true
}

func (d Reshapes) collapseOfExpand(r *rewrite.Rewriter, op, inner *Reshape) *mlir.Value {
	from, to := inner.From(), op.To()
	if from.Rank() > to.Rank() {
		if groups, ok := unnest(op.Groups(), inner.Groups()); ok && groups.Check(from.Shape(), to.Shape()) == nil {
			return d.BuildCollapse(r, to, inner.Source(), groups)
		}
		return nil
	}
	groups, ok := unnest(inner.Groups(), op.Groups())
	if !ok || from == to || groups.Check(to.Shape(), from.Shape()) != nil {
		return nil
	}
	if from.Rank() == to.Rank() {
		return r.Create(d.Cast, mlir.Parts{Results: []mlir.Type{to}, Operands: []*mlir.Value{inner.Source()}}).Result(0)
	}
	var sizes shaped.Indices
	for _, group := range op.Groups() {
		sizes = append(sizes, product(r, inner.Sizes()[group[0]:][:len(group)]))
	}
	return d.BuildExpand(r, to, inner.Source(), groups, sizes)
}

func product(b mlir.Creator, factors shaped.Indices) shaped.Index {
	var unknown *mlir.Value
	known := int64(1)
	for _, factor := range factors {
		if n, ok := factor.Const(); ok {
			known *= n
		} else if unknown == nil {
			unknown = factor.Value
		} else {
			unknown = arith.MulI(b, unknown, factor.Value)
		}
	}
	if unknown == nil {
		return shaped.Index{N: known}
	}
	if known != 1 {
		unknown = arith.MulI(b, unknown, arith.ConstantIndex(b, known))
	}
	return shaped.Index{Value: unknown}
}

func (d Reshapes) expandOfCollapse(r *rewrite.Rewriter, op, inner *Reshape) *mlir.Value {
	from, to := inner.From(), op.To()
	if from.Rank() > to.Rank() {
		if groups, ok := regroup(inner.Groups(), op.Groups(), from.Shape(), to.Shape()); ok {
			return d.BuildCollapse(r, to, inner.Source(), groups)
		}
	} else if from.Rank() < to.Rank() {
		if groups, ok := regroup(op.Groups(), inner.Groups(), to.Shape(), from.Shape()); ok {
			return d.BuildExpand(r, to, inner.Source(), groups, op.Sizes())
		}
	}
	return nil
}

// regroup returns the groups that collapse long to short, given how both collapse to a third shape.
func regroup(longGroups, shortGroups shaped.Groups, long, short []int64) (groups shaped.Groups, ok bool) {
	if len(longGroups) == 0 {
		return groupsBetween(long, short, 0)
	}
	for i, group := range longGroups {
		from, to := sizesOf(group, long), sizesOf(shortGroups[i], short)
		if !countDecides(from) && !countDecides(to) {
			return nil, false
		}
		part, ok := groupsBetween(from, to, group[0])
		if !ok {
			return nil, false
		}
		groups = append(groups, part...)
	}
	return groups, true
}

// groupsBetween returns the groups, numbered from first, that collapse long to short. It reports false
// if there are none, or several that differ in more than where dimensions of size 1 go.
func groupsBetween(long, short []int64, first int) (shaped.Groups, bool) {
	ends, ok := earliestEnds(long, short)
	backLong, backShort := slices.Clone(long), slices.Clone(short)
	slices.Reverse(backLong)
	slices.Reverse(backShort)
	backEnds, backOK := earliestEnds(backLong, backShort)
	if !ok || !backOK {
		return nil, false
	}
	groups, start := make(shaped.Groups, len(short)), 0
	for i, end := range ends {
		if i < len(ends)-1 {
			latest := len(long) - backEnds[len(ends)-2-i]
			if slices.ContainsFunc(long[end:max(end, latest)], func(size int64) bool { return size != 1 }) {
				return nil, false
			}
		}
		for ; start < end; start++ {
			groups[i] = append(groups[i], first+start)
		}
	}
	return groups, true
}

// earliestEnds cuts long into runs that collapse to the sizes of short, each ending as early as it can.
func earliestEnds(long, short []int64) ([]int, bool) {
	ends := make([]int, len(short))
	hopeless := map[[2]int]bool{}
	var cut func(start, i int) bool
	cut = func(start, i int) bool {
		if i == len(short) || hopeless[[2]int{start, i}] {
			return i == len(short) && start == len(long)
		}
		size := int64(1)
		for ends[i] = start + 1; ends[i] <= len(long); ends[i]++ {
			if next := long[ends[i]-1]; size == mlir.Dynamic || next == mlir.Dynamic {
				size = mlir.Dynamic
			} else {
				size *= next
			}
			if size == short[i] && cut(ends[i], i+1) {
				return true
			}
		}
		hopeless[[2]int{start, i}] = true
		return false
	}
	return ends, cut(0, 0)
}
