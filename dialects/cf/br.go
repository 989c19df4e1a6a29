package cf

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A Target is a block to go to, with the values for its arguments.
type Target struct {
	Block *mlir.Block
	Args  []*mlir.Value
}

// To returns the target that passes args to block.
func To(block *mlir.Block, args ...*mlir.Value) Target { return Target{block, args} }

func (t Target) equal(u Target) bool { return t.Block == u.Block && slices.Equal(t.Args, u.Args) }

// Br builds a branch to dest. See [BrOp].
func Br(b mlir.Creator, dest *mlir.Block, args ...*mlir.Value) *BrOp {
	return (*BrOp)(b.Create(BrDef, mlir.Parts{Operands: args, Successors: []*mlir.Block{dest}}))
}

// SuccessorFor returns 0, the only way to go.
func (op *BrOp) SuccessorFor([]mlir.Attribute) int { return 0 }

func replaceWithBr(r *rewrite.Rewriter, op mlir.OpLike, t Target) {
	r.ReplaceWithOp(op, Br(r, t.Block, t.Args...))
}

var mergeBlocks = rewrite.On("cf-br-merge-blocks", func(r *rewrite.Rewriter, op *BrOp) {
	from, dest, args := op.Op().Block(), op.Dest(), slices.Clone(op.Args())
	// In unreachable code, a block may be passed its own arguments.
	if dest == from || dest.OnlyEdge() == nil ||
		slices.ContainsFunc(args, func(v *mlir.Value) bool { return v.IsArg() && v.Block() == dest }) {
		return
	}
	r.Erase(op)
	r.MergeBlocks(dest, from, args...)
})

var brPassThrough = rewrite.On("cf-br-pass-through", func(r *rewrite.Rewriter, op *BrOp) {
	if next, ok := To(op.Dest(), op.Args()...).skipForwarder(); ok {
		replaceWithBr(r, op, next)
	}
})

// skipForwarder returns where t leads if its block does nothing but branch on, and otherwise t.
func (t Target) skipForwarder() (Target, bool) {
	br, ok := mlir.As[*BrOp](t.Block.First())
	if !ok || !onlyForwardsArgs(t.Block) || branchesForever(t.Block) {
		return t, false
	}
	args := slices.Clone(br.Args())
	for i, v := range args {
		if v.IsArg() && v.Block() == t.Block {
			args[i] = t.Args[v.Index()]
		}
	}
	return To(br.Dest(), args...), true
}

func onlyForwardsArgs(b *mlir.Block) bool {
	for _, arg := range b.Args() {
		for user := range arg.Users() {
			if user != b.Last() {
				return false
			}
		}
	}
	return true
}

// branchesForever reports whether following cf.br from b leads into a cycle, by Brent's method. Only a cycle of
// blocks that do nothing else would be skipped without end. MLIR leaves the others too, but the search for them stops early.
func branchesForever(b *mlir.Block) bool {
	const nearby = 64
	mark := b
	for steps := 1; ; steps++ {
		br, ok := mlir.As[*BrOp](b.Last())
		if !ok || steps > nearby && b.First() != b.Last() {
			return false
		}
		b = br.Dest()
		if b == mark {
			return true
		}
		if steps&(steps-1) == 0 {
			mark = b
		}
	}
}
