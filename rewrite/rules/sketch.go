package rules

import (
	"iter"

	"github.com/gomlir/gomlir/analysis/ranges"
	"github.com/gomlir/gomlir/mlir"
)

// A Sketch tries rules for an engine that keeps both sides, and chooses between them later. To it each value has one use,
// and every replacement is cheaper.
type Sketch struct {
	// Builder makes the new ops.
	Builder *mlir.Builder
	// Facts says what is known of an integer.
	Facts func(*mlir.Value) ranges.Fact
}

// Build builds a rule's replacement for op, and leaves op as it is. If the rule does not apply, it has built nothing.
func (k *Sketch) Build(r *Rule, op *mlir.Op) (values []*mlir.Value, applies bool) {
	if op.Info() != r.match.Op {
		return nil, false
	}
	s := r.newState(nil, op, nil)
	s.sketch = k
	applies = s.run(0)
	return s.sketched, applies
}

// ReadsValues reports whether the rule asks more of a value that is not a constant than its type: a fact, what a
// Go function says, or whether it is another value.
func (r *Rule) ReadsValues() bool {
	return r.uses(func(t *Term) bool { return readsProgram(t) && t.Name != "uses" })
}

// Candidates yields all rules that match op in their order, and some that do not.
func (f *File) Candidates(op *mlir.Op) iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		for _, i := range f.candidates(nil, op) {
			if !yield(f.rules[i]) {
				return
			}
		}
	}
}
