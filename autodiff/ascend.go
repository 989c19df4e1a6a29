package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// The reverse of a loop that only sums what it reads may take the iterations in any order. It takes them in the
// program's, so that vectors of adjoints start at the same addresses each time, and memory is read upwards.

// ascends reports whether the order of the iterations of a loop is of no consequence to its reverse.
func (s *schedule) ascends(l *loops.Loop) bool {
	if s.counters[l] == nil || s.finals[s.counters[l]] == nil || s.ways[s.counters[l]] != recomputed {
		return false
	}
	latch, blocks := l.Latches[0], slices.Collect(l.Blocks())
	if r := s.replayIn[l.Header]; r != nil && r.loop == l {
		return false
	}
	if len(blocks) != 2 || len(l.Header.Successors()) != 2 || len(s.steps[latch]) > 0 || len(s.pushes[latch])+len(s.pushes[l.Header]) > 0 {
		return false
	}
	if slices.ContainsFunc(s.steps[l.Header], func(each step) bool { return !each.node.onlyAddsToShadows() }) {
		return false
	}
	passed, _ := latch.Last().SuccessorArgs(0)
	sums := map[*mlir.Value]bool{}
	for i, arg := range l.Header.Args() {
		if s.p.hasAdjoint(arg) && !s.isSum(arg, passed[i]) {
			return false
		}
		sums[passed[i]] = sums[passed[i]] || s.p.hasAdjoint(arg)
	}
	// Anything else that is used afterwards would give the last iteration a part of its own.
	return !slices.ContainsFunc(valuesIn(l), func(v *mlir.Value) bool {
		usedAfter := slices.ContainsFunc(slices.Collect(v.Uses()), func(use *mlir.Use) bool { return !l.Contains(s.blockOf(use)) })
		neededAfter := slices.ContainsFunc(s.users[v], func(b *mlir.Block) bool { return b != l.Header })
		return v != s.counters[l] && neededAfter || s.handedOn[v] != nil || s.p.hasAdjoint(v) && usedAfter && !sums[v]
	})
}

func (n *node) onlyAddsToShadows() bool {
	_, linear := n.rule.(Linear)
	return linear || isScalar(n) || n.isPlainLoad()
}

// isSum reports whether next is arg plus some terms, and nothing else in the loop uses either or a partial sum.
func (s *schedule) isSum(arg, next *mlir.Value) bool {
	usesIn := func(v *mlir.Value) []*mlir.Use {
		return slices.DeleteFunc(slices.Collect(v.Uses()), func(use *mlir.Use) bool { return use.User().Block() != arg.Block() })
	}
	for v := arg; v != next; {
		uses := usesIn(v)
		if len(uses) != 1 {
			return false
		}
		code, i := opcode.Of(uses[0].User()).Code, uses[0].Index()
		if code != opcode.FAdd && (code != opcode.FSub || i != 0) && (code != opcode.FMA && code != opcode.FMulAdd || i != 2) {
			return false
		}
		v = uses[0].User().Result(0)
	}
	return len(usesIn(next)) == 0
}
