package rewrite

import "github.com/gomlir/gomlir/mlir"

// A Listener hears of what a [Rewriter] does. It must not change the IR, and
// should ignore kinds of event that it does not know.
type Listener func(Event)

// An Event is one step of a rewrite. Edits come between a [Trying] event and the
// [Applied] event of the same rule.
type Event struct {
	Kind EventKind
	// Rule is the name of the pattern that is running, or one of [FoldRule],
	// [DeadOpRule], [ConstantsRule] and [RegionsRule].
	Rule string
	// Op is the op that is tried or edited. In an Applied event it may be erased.
	Op *mlir.Op
	// Block is the block that is edited.
	Block *mlir.Block
	// Values take the place of Op's results in a Replacing event. They are valid
	// until the listener returns.
	Values []*mlir.Value
	// Reason is what the pattern gave to [Rewriter.Decline], in a Declined event.
	Reason string
	// Patterns, in a Started event, returns the names of the patterns that the driver has for an op.
	Patterns func(*mlir.Op) []string
}

// The names of the rules that are part of the driver.
const (
	FoldRule      = "fold"
	DeadOpRule    = "erase-dead-op"
	ConstantsRule = "unique-constants"
	RegionsRule   = "simplify-regions"
)

// EventKind says what an [Event] is about. A kind that ends in -ing comes before
// its edit, and one that ends in -ed after it.
type EventKind uint8

// The kinds of event.
const (
	// Trying starts an attempt of a rule on an op, which Applied or Declined ends.
	Trying EventKind = iota
	Applied
	Declined

	Inserted
	Moved
	Modified
	Replacing
	// Erasing comes for the ops nested in an erased op too, and for those first.
	Erasing

	// BlockInserted also comes for a block that was split off. Only a [Driver], which visits
	// the ops in it again, follows that with Moved for each.
	BlockInserted
	BlockMoved
	// BlockModified means that the block's arguments changed.
	BlockModified
	BlockErasing

	// Started comes before all else from a driver, whose root is the Op. The IR may have changed
	// unannounced since the last event.
	Started
)

func (k EventKind) String() string {
	return [...]string{
		"trying", "applied", "declined", "inserted", "moved", "modified", "replacing", "erasing",
		"block inserted", "block moved", "block modified", "block erasing", "started",
	}[k]
}

// Listening reports whether the rewriter has a listener. A pattern may ask before
// it spends time on the wording of a reason.
func (r *Rewriter) Listening() bool { return len(r.listeners) > 0 }

// Decline records why the running pattern does not apply. The pattern must still
// return by itself.
func (r *Rewriter) Decline(reason string) { r.reason = reason }

func (r *Rewriter) tell(e Event) {
	e.Rule = r.rule
	for _, l := range r.listeners {
		l(e)
	}
}

// Attempt runs edit as one try of the named rule on op, unless the watcher forbids it, and reports
// whether it edited anything. It is for drivers, and for passes that want their steps traced.
func (r *Rewriter) Attempt(rule string, op *mlir.Op, edit func()) bool {
	r.poller.Poll()
	if r.watcher != nil && !r.allowed(Trying, rule, op) {
		return false
	}
	outerRule, outerSubject, edits := r.rule, r.subject, r.edits
	r.rule, r.subject, r.reason = rule, op, ""
	if r.Listening() {
		r.tell(Event{Kind: Trying, Op: op})
	}
	edit()
	applied := r.edits != edits
	switch {
	case !r.Listening():
	case applied:
		r.tell(Event{Kind: Applied, Op: op})
		if r.watcher != nil {
			r.allowed(Applied, rule, op)
		}
	default:
		r.tell(Event{Kind: Declined, Op: op, Reason: r.reason})
	}
	r.rule, r.subject = outerRule, outerSubject
	return applied
}

// touched records an edit that leaves op in place and worth another visit.
func (r *Rewriter) touched(kind EventKind, op *mlir.Op) {
	r.poller.Poll()
	r.edits++
	if r.Listening() {
		r.tell(Event{Kind: kind, Op: op})
	}
	if r.work != nil {
		r.work.add(op)
	}
}

func (r *Rewriter) touchedBlock(kind EventKind, b *mlir.Block) {
	r.edits++
	if r.Listening() {
		r.tell(Event{Kind: kind, Block: b})
	}
}
