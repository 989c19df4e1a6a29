package checker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A Watcher checks each rewrite as it is made, and stops the driver at the first that is wrong. It keeps a copy of the
// IR. Under a pass manager it also finds the edits that no rewriter announces, and counts those that a pass makes in one
// function as one rewrite.
//
// The IR's context should have [Dialect]. Without it, only whole functions can be compared.
type Watcher struct {
	Config

	mirror *mirror
	judge  judge
	ledger ledger
	// passes are those that are running, the outermost first.
	passes []openPass
	// suspects are the ops that were edited since the last check.
	suspects suspects
	// depth counts the attempts that are running, and applied the rewrites that the outermost holds so far.
	depth, applied int
	// number is that of the last rewrite that was announced, as in a trace.
	number int
	guilty error
}

type openPass struct {
	name string
	root *mlir.Op
}

// A cause is what made a change.
type cause struct {
	// rule names the rule or the pass. For a rule, op is what it was tried on.
	rule string
	op   *mlir.Op
	// number is that of the last announced rewrite, and count the number of rewrites in the change.
	number, count int
}

func (c cause) String() string {
	if c.op == nil {
		return fmt.Sprintf("pass '%s'", c.rule)
	}
	return fmt.Sprintf("rewrite #%d, '%s' on '%s',", c.number, c.rule, c.op.Name())
}

// Hear notes edits, and checks them when their rewrite ends.
func (w *Watcher) Hear(e rewrite.Event) {
	switch e.Kind {
	case rewrite.Started:
		if w.depth == 0 {
			w.catchUp(e.Op)
		}
	case rewrite.Trying:
		if w.depth == 0 && (w.mirror == nil || len(w.suspects.ops) > 0) {
			w.attach(e.Op)
			w.checkUnannounced()
		}
		w.depth++
	case rewrite.Applied, rewrite.Declined:
		w.depth--
		if e.Kind == rewrite.Applied {
			w.number++
			w.applied++
		}
		if w.depth == 0 && w.applied > 0 {
			w.check(cause{rule: e.Rule, op: e.Op, number: w.number, count: w.applied})
			w.applied = 0
		}
	case rewrite.Moved:
		w.suspects.addMoved(e.Op)
	case rewrite.Inserted, rewrite.Modified, rewrite.Erasing:
		w.suspects.add(e.Op)
	case rewrite.BlockInserted, rewrite.BlockMoved, rewrite.BlockModified, rewrite.BlockErasing:
		w.suspectBlock(e.Block)
	case rewrite.Replacing:
	}
}

// suspectBlock suspects the op that a block is in, and the one that it was in.
func (w *Watcher) suspectBlock(b *mlir.Block) {
	w.suspects.add(b.Parent())
	if w.mirror != nil {
		if twin := w.mirror.twinBlock(b); twin != nil {
			w.suspects.add(w.mirror.origins.Get(twin.Parent()))
		}
	}
}

// Allow returns an error with a counterexample if the last rewrite was wrong.
func (w *Watcher) Allow(rewrite.Event) error {
	err := w.guilty
	w.guilty = nil
	return err
}

// BeforePass makes the watcher a [rewrite.Auditor].
func (w *Watcher) BeforePass(name string, root *mlir.Op) error {
	if w.depth == 0 {
		w.catchUp(root)
	}
	if w.guilty == nil {
		w.passes = append(w.passes, openPass{name, root})
	}
	return w.Allow(rewrite.Event{})
}

// AfterPass checks what the pass has edited unannounced, and the rewrites whose functions could not be run in between.
func (w *Watcher) AfterPass(failed bool) error {
	if failed {
		w.mirror, w.suspects, w.depth, w.applied = nil, suspects{}, 0, 0
	} else if w.depth == 0 {
		w.catchUp(w.passes[len(w.passes)-1].root)
		w.guilty = cmp.Or(w.guilty, w.ledger.retry(&w.judge, w.mirror.live, w.number))
	}
	w.passes = w.passes[:len(w.passes)-1]
	return w.Allow(rewrite.Event{})
}

// attach makes sure that the mirror is of the IR that op is in.
func (w *Watcher) attach(op *mlir.Op) {
	root := top(op)
	if w.mirror == nil || w.mirror.live != root {
		w.mirror, w.suspects = newMirror(root), suspects{}
		w.ledger.turnPage()
	}
	if w.judge.ir != root.Context() {
		w.judge = judge{ir: root.Context(), known: map[string]finding{}, timeouts: map[string]int{}}
	}
	w.judge.Config, w.judge.ctx = w.Config, root.Context().Cancellation(op)
	if w.judge.ctx == nil {
		w.judge.ctx = context.Background()
	}
}

// catchUp finds what has been edited in op unannounced.
func (w *Watcher) catchUp(op *mlir.Op) {
	if len(w.passes) == 0 {
		w.mirror = nil // Between runs, the IR is the caller's to edit.
	}
	known := w.mirror
	w.attach(op)
	if w.mirror == known {
		w.mirror.search(op, &w.suspects)
		w.checkUnannounced()
	}
}

func (w *Watcher) checkUnannounced() {
	if len(w.suspects.ops) > 0 {
		name := "outside any rule"
		if len(w.passes) > 0 {
			name = w.passes[len(w.passes)-1].name
		}
		w.check(cause{rule: name, number: w.number, count: 1})
	}
}

// check checks the edits of the suspects, and brings the mirror up to date.
func (w *Watcher) check(by cause) {
	c := w.mirror.diff(w.suspects)
	w.suspects = suspects{}
	r := &review{judge: &w.judge, ledger: &w.ledger, program: program{before: c.root, after: c.live}}
	var entries []entry
	for _, p := range c.parts() {
		entries = append(entries, r.part(p))
	}
	for _, op := range c.relabeled {
		entries = append(entries, r.relabeled(op, c.twin(op)))
	}
	if by.op != nil {
		entries = []entry{worst(entries)}
	}
	for _, e := range entries {
		w.ledger.enter(e, by)
		if wrong, ok := errors.AsType[wrongError](e.why); ok && w.guilty == nil {
			w.guilty = mlir.Errorf(cmp.Or(by.op, e.site, e.symbol).Loc(), "%s %v", by, wrong)
		}
	}
	if !w.mirror.follow(c) {
		w.mirror = newMirror(c.live)
	}
}

// worst returns the entry that decides a rewrite which has edited several symbols.
func worst(entries []entry) entry {
	if len(entries) == 0 {
		return entry{finding: finding{status: proved}}
	}
	e := slices.MinFunc(entries, func(a, b entry) int { return cmp.Compare(a.status, b.status) })
	open := slices.DeleteFunc(slices.Clone(entries), func(other entry) bool { return other.status != unchecked })
	e.waits = e.waits && len(open) == 1
	return e
}

// A Tally counts rewrites by how they were checked.
type Tally struct {
	// Proved rewrites are right for every input. Tested ones were reached by inputs, and agreed on all that were tried.
	Proved, Tested, Unchecked, Wrong int
}

// String returns a line such as "3 of 4 rewrites passed the check: 2 proved, 1 tested, 1 unchecked".
func (t Tally) String() string {
	text := fmt.Sprintf("%d of %d rewrites passed the check: %d proved, %d tested, %d unchecked",
		t.Proved+t.Tested, t.Proved+t.Tested+t.Unchecked+t.Wrong, t.Proved, t.Tested, t.Unchecked)
	if t.Wrong > 0 {
		text += fmt.Sprintf(", %d wrong", t.Wrong)
	}
	return text
}

// Tally returns the counts of all rewrites so far.
func (w *Watcher) Tally() Tally { return w.ledger.tally }

// Unchecked returns a warning for each function with rewrites that could not be checked.
func (w *Watcher) Unchecked() mlir.Diagnostics { return w.ledger.warnings() }
