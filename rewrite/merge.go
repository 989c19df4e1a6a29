package rewrite

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/mlir"
)

// mergeBlocks keeps one of several blocks that have the same successors and the same ops. Operands from
// outside in which they differ become arguments.
func (r *Rewriter) mergeBlocks(region *mlir.Region) {
	for !region.Empty() && !region.HasOneBlock() && r.mergeOnce(region) {
		continue
	}
	for op := range region.Ops() {
		for _, inner := range r.openRegions(op) {
			r.mergeBlocks(inner)
		}
	}
}

func (r *Rewriter) mergeOnce(region *mlir.Region) (merged bool) {
	var groups []*twins
	byShape := map[uint64][]*twins{}
	for b := region.Entry().Next(); b != nil; b = b.Next() {
		r.poller.Poll()
		if !mergeable(b) {
			continue
		}
		shape := shapeOf(b)
		if !slices.ContainsFunc(byShape[shape], func(t *twins) bool { return t.join(b) }) {
			t := &twins{blocks: []*mlir.Block{b}}
			groups, byShape[shape] = append(groups, t), append(byShape[shape], t)
		}
	}
	for _, t := range groups {
		// An earlier merge may have changed these blocks' branches.
		fresh := &twins{blocks: t.blocks[:1:1]}
		for _, b := range t.blocks[1:] {
			fresh.join(b)
		}
		merged = fresh.merge(r) || merged
	}
	return merged
}

// mergeable reports whether b has no nested blocks, and keeps its values to itself.
func mergeable(b *mlir.Block) bool {
	escapes := func(v *mlir.Value) bool {
		for user := range v.Users() {
			if user.Block() != b {
				return true
			}
		}
		return false
	}
	for op := range b.Ops() {
		if isUnmergeable(op) {
			return false
		}
		if slices.ContainsFunc(op.Results(), escapes) || slices.ContainsFunc(op.Regions(), func(r *mlir.Region) bool { return !r.Empty() }) {
			return false
		}
	}
	return !slices.ContainsFunc(b.Args(), escapes)
}

// Unmergeable is attached to an op or a dialect, to keep a block that holds such an op from being merged with its
// twins. That is for an op that needs constant operands, or depends on which GPU lanes run it together.
// If the function is not nil, it says which ops are meant.
type Unmergeable func(op *mlir.Op) bool

func isUnmergeable(op *mlir.Op) bool {
	test, ok := mlir.Attached[Unmergeable](op.Info())
	if dialect := op.Info().Dialect(); !ok && dialect != nil {
		test, ok = mlir.Attached[Unmergeable](dialect)
	}
	return ok && (test == nil || test(op))
}

func shapeOf(b *mlir.Block) (hash uint64) {
	const prime = 1099511628211
	for op := range b.Ops() {
		hash = (hash ^ op.HashHead()) * prime
	}
	for _, next := range b.Successors() {
		hash = (hash ^ uint64(next.ID())) * prime
	}
	return hash
}

// twins are blocks that can be merged into the first.
type twins struct {
	blocks []*mlir.Block
	// differing has the uses in the first block for which another has another value.
	differing map[*mlir.Use]bool
}

func (t *twins) join(b *mlir.Block) bool {
	first := t.blocks[0]
	if !mlir.HaveTypes(b.Args(), mlir.TypesOf(first.Args())) || !slices.Equal(b.Successors(), first.Successors()) {
		return false
	}
	var same mlir.Mapping
	same.SetAll(first.Args(), b.Args())
	var differing []*mlir.Use
	x, y := first.First(), b.First()
	for ; x != nil && y != nil; x, y = x.Next(), y.Next() {
		if !x.SameHead(y) {
			return false
		}
		for i, v := range x.Operands() {
			switch w := y.Operand(i); {
			case same.Value(v) == w:
			case v.Type() != w.Type() || !canPass(v, first) || !canPass(w, b) || mayMark(x) || mayMark(y):
				return false
			default:
				differing = append(differing, x.Use(i))
			}
		}
		same.SetAll(x.Results(), y.Results())
	}
	if x != nil || y != nil {
		return false
	}
	t.blocks = append(t.blocks, b)
	if t.differing == nil {
		t.differing = map[*mlir.Use]bool{}
	}
	for _, use := range differing {
		t.differing[use] = true
	}
	return true
}

// canPass reports whether branches to b can have v as an operand, which they cannot if they define it.
func canPass(v *mlir.Value, b *mlir.Block) bool {
	return v.Block() != b && (v.IsArg() || len(v.Op().Successors()) == 0)
}

// mayMark reports whether op may say something of an allocation itself, as LLVM's lifetime markers do. Such an
// op must name the allocation, and no argument that holds its address.
func mayMark(op *mlir.Op) bool {
	return len(op.Operands()) == 1 && len(op.Results()) == 0 && !op.Has(mlir.Terminator) && alias.IsAllocation(op.Operand(0))
}

func (t *twins) merge(r *Rewriter) bool {
	if len(t.blocks) == 1 || len(t.differing) > 0 && slices.ContainsFunc(t.blocks, func(b *mlir.Block) bool { return !canGainArgs(b) }) {
		return false
	}
	first := t.blocks[0]
	ops := make([]*mlir.Op, len(t.blocks))
	for i, b := range t.blocks {
		ops[i] = b.First()
	}
	var columns [][]*mlir.Value // for each new argument, its value in each block
	for oldArgs := len(first.Args()); ops[0] != nil; {
		for i, v := range ops[0].Operands() {
			if !t.differing[ops[0].Use(i)] {
				continue
			}
			column := make([]*mlir.Value, len(ops))
			for j, op := range ops {
				column[j] = op.Operand(i)
			}
			n := slices.IndexFunc(columns, func(known []*mlir.Value) bool { return slices.Equal(known, column) })
			if n < 0 {
				n, columns = len(columns), append(columns, column)
				r.AddArg(first, v.Type(), v.Loc())
			}
			r.SetOperand(ops[0], i, first.Arg(oldArgs+n))
		}
		for j, op := range ops {
			ops[j] = op.Next()
		}
	}
	for j, b := range t.blocks {
		for edge := range b.Edges() {
			branch, i := edge.Branch(), edge.Index()
			if len(columns) > 0 {
				passed, _ := branch.SuccessorArgs(i)
				for _, column := range columns {
					passed = append(passed, column[j])
				}
				branch.SetSuccessorArgs(i, passed...)
			}
			if b != first {
				branch.SetSuccessor(i, first)
			}
			r.touched(Modified, branch)
		}
	}
	for _, b := range t.blocks[1:] {
		r.EraseBlock(b)
	}
	return true
}

// canGainArgs reports whether operands in b may become its arguments. Those of an affine map may only directly
// in an affine scope, since elsewhere an argument is neither a dimension nor a symbol.
func canGainArgs(b *mlir.Block) bool {
	if parent := b.Parent(); parent != nil && !parent.Has(mlir.AffineScope) {
		for op := range b.Ops() {
			if hasAffineMap(op) {
				return false
			}
		}
	}
	return editableEdges(b)
}

func hasAffineMap(op *mlir.Op) bool {
	isMap := func(a mlir.Attribute) bool { return mlir.Cast[*mlir.AffineMapAttr](a) != nil }
	return slices.ContainsFunc(op.Props(), isMap) ||
		slices.ContainsFunc(op.Attrs().Entries(), func(entry mlir.NamedAttr) bool { return isMap(entry.Value) })
}

// editableEdges reports whether every branch to b declares what it passes.
func editableEdges(b *mlir.Block) bool {
	for edge := range b.Edges() {
		if passed, ok := edge.Branch().SuccessorArgs(edge.Index()); !ok || len(passed) != len(b.Args()) {
			return false
		}
	}
	return true
}

// dropRedundantArgs replaces a block argument by the value that all branches pass to it.
func (r *Rewriter) dropRedundantArgs(region *mlir.Region) {
	for b := range region.Blocks() {
		if len(b.Args()) > 0 && b.HasPredecessors() && editableEdges(b) {
			drop := make([]bool, len(b.Args()))
			for i, arg := range b.Args() {
				if v := onlyValue(arg); v != nil {
					r.ReplaceUses(arg, v)
					drop[i] = true
				}
			}
			dropped := func(arg *mlir.Value) bool { return drop[arg.Index()] }
			if slices.Contains(drop, true) {
				r.stopPassing(b, dropped)
				r.EraseArgs(b, dropped)
			}
		}
		for op := range b.Ops() {
			for _, inner := range r.openRegions(op) {
				r.dropRedundantArgs(inner)
			}
		}
	}
}

func onlyValue(arg *mlir.Value) (only *mlir.Value) {
	for edge := range arg.Block().Edges() {
		passed, _ := edge.Branch().SuccessorArgs(edge.Index())
		v := passed[arg.Index()]
		if v == arg || only != nil && v != only {
			return nil
		}
		only = v
	}
	return only
}
