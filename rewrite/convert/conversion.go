package convert

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A Conversion visits each op that is not legal, definitions before their uses. It folds the op or applies
// the first pattern that will, and then does the same for the ops that this made.
type Conversion struct {
	Target Target
	// Types converts the operands that patterns see. Without it, they see what each operand was last replaced by.
	Types Types
	// TypeRule serves in place of Types.
	TypeRule TypeRule
	Patterns []*Pattern
	// Goal, if set, adds the patterns that dialects gave to [Define] for it.
	Goal Goal
	// Default, if set, returns the pattern for a kind of op that has no other, or nil.
	Default func(*mlir.OpInfo) *Pattern
	// Full fails on every op that is not legal in the end, the root included. Otherwise only [Illegal]
	// ops fail.
	Full bool
	// NoFolding tries patterns alone.
	NoFolding bool
	// ShareCasts gives all uses of a value one cast to its converted types, where each would get its own.
	ShareCasts bool
	// Parallel lets many goroutines convert the bodies of a long run of functions, after the functions themselves. The rest of
	// the conversion must be fit for that, as the patterns of [DefineLocal] are. It does nothing with a Watcher, or if the context
	// has other patterns for the Goal.
	Parallel bool
	// Watcher, if set, hears of every attempt and edit, and may forbid attempts.
	Watcher rewrite.Watcher
}

// Run converts root and the ops in it. It stops at the first op that must be converted and cannot be,
// and then leaves the IR converted in part.
func (c *Conversion) Run(ctx context.Context, root mlir.OpLike) (err error) {
	ir, types := root.Op().Context(), c.Types
	if c.TypeRule != nil {
		if types != nil {
			return mlir.Errorf(root.Op().Loc(), "a conversion takes Types or a TypeRule, not both")
		}
		types = c.TypeRule.In(ir)
	}
	if err := checkMaterializer(types); err != nil {
		return mlir.Errorf(root.Op().Loc(), "%v", err)
	}
	ctx, leave := cancel.Enter(ctx, root.Op())
	defer leave()
	defer cancel.Catch(&err)
	d := c.newDriver(ctx, ir, types)
	if c.Watcher != nil {
		c.Watcher.Hear(rewrite.Event{Kind: rewrite.Started, Op: root.Op(), Patterns: d.patternNames})
	}
	defer func() { parallel.Blame(recover(), d.running.rule, d.running.op) }()
	if runs := c.divide(root.Op()); runs != nil {
		err = d.legalizeRuns(ctx, root.Op(), runs)
	} else {
		err = d.legalizeAll(d.appendOps(nil, root.Op()))
	}
	if err != nil {
		return err
	}
	d.r.mendBranches()
	d.r.casts.finish(types, d.poller)
	return d.r.Stopped()
}

func (c *Conversion) newDriver(ctx context.Context, ir *mlir.Context, types Types) *driver {
	d := &driver{Conversion: c, poller: cancel.On(ctx), patterns: map[*mlir.OpInfo][]*Pattern{}}
	d.r = &Rewriter{Rewriter: rewrite.NewRewriter(ir), Types: types, casts: casts{builder: mlir.NewBuilder(ir), share: c.ShareCasts}}
	d.r.adaptor.builder = mlir.NewBuilder(ir)
	d.r.CancelOn(ctx)
	d.r.Watch(rewrite.Listener(d.hear))
	d.r.Watch(c.Watcher)
	return d
}

type driver struct {
	*Conversion
	r        *Rewriter
	poller   cancel.Poller
	patterns map[*mlir.OpInfo][]*Pattern
	// After the pending products of the causes, made has the ops that the running attempt has inserted. Reason is why it declined.
	made    []*mlir.Op
	pending int
	reason  string
	running attempt
	tried   bool
	// causes are the attempts whose products are being converted, outermost first.
	causes  []attempt
	visited mlir.Table[*mlir.Block, int32]
}

type attempt struct {
	rule string
	op   *mlir.Op
}

func (d *driver) hear(e rewrite.Event) {
	switch e.Kind {
	case rewrite.Trying:
		d.running, d.tried = attempt{e.Rule, e.Op}, true
	case rewrite.Inserted:
		d.made = append(d.made, e.Op)
	case rewrite.Applied, rewrite.Declined:
		d.running, d.reason = attempt{}, e.Reason
	}
}

func (d *driver) appendOps(ops []*mlir.Op, op *mlir.Op) []*mlir.Op {
	d.poller.Poll()
	ops = append(ops, op)
	if len(op.Regions()) == 0 || d.Target.Of(op) == Opaque {
		return ops
	}
	for _, region := range op.Regions() {
		for _, b := range d.depthFirst(region) {
			for inner := range b.Ops() {
				ops = d.appendOps(ops, inner)
			}
		}
	}
	return ops
}

// depthFirst returns the blocks that the entry reaches, each after its dominators, and then the others.
func (d *driver) depthFirst(region *mlir.Region) (order []*mlir.Block) {
	if region.Entry() == region.Last() {
		return mlir.Maybe(region.Entry())
	}
	d.visited.Clear()
	search := graph.Search[*mlir.Block]{Successors: (*mlir.Block).Successors, Mark: d.visited.At}
	for root := range region.Blocks() {
		if !search.Visited(root) {
			for b := range search.Preorder(root) {
				order = append(order, b)
			}
		}
	}
	return order
}

// maxDepth limits how often the product of a pattern is converted in turn.
const maxDepth = 256

func (d *driver) legalizeAll(ops []*mlir.Op) error {
	for _, op := range ops {
		if err := d.legalize(op); err != nil {
			return err
		}
	}
	return nil
}

func (d *driver) legalize(op *mlir.Op) error {
	d.poller.Poll()
	if op.Erased() {
		return nil
	}
	legality := d.Target.Of(op)
	if legality == Legal || legality == Opaque {
		return nil
	}
	if len(d.causes) == maxDepth {
		return d.endless(op)
	}
	if !d.NoFolding && op.Block() != nil && d.try(func() bool { return d.r.Attempt(rewrite.FoldRule, op, func() { d.r.Fold(op) }) }) {
		return d.legalizeProducts(attempt{rewrite.FoldRule, op})
	}
	var refusals []refusal
	for _, p := range d.patternsOf(op) {
		switch {
		case p.accepts != nil && !p.accepts(op):
		case slices.Contains(d.causes, attempt{p.Name(), op}):
			refusals = append(refusals, refusal{p.Name(), "it has changed the op already, without making it legal"})
		case d.try(func() bool { return d.apply(p, op) }):
			return d.legalizeProducts(attempt{p.Name(), op})
		case !d.tried:
			return d.r.Stopped() // An op that the watcher holds back is no failure.
		default:
			refusals = append(refusals, refusal{p.Name(), cmp.Or(d.reason, "it gave no reason")})
		}
	}
	if err := d.r.Stopped(); err != nil || legality == Unknown && !d.Full {
		return err
	}
	return d.failure(op, refusals)
}

func (d *driver) patternsOf(op *mlir.Op) []*Pattern {
	patterns, known := d.patterns[op.Info()]
	if !known {
		patterns = d.patternsFor(op.Info())
		d.patterns[op.Info()] = patterns
	}
	return patterns
}

func (d *driver) patternNames(op *mlir.Op) (names []string) {
	for _, p := range d.patternsOf(op) {
		names = append(names, p.Name())
	}
	return names
}

func (d *driver) try(attempt func() bool) bool {
	d.made, d.reason, d.tried = d.made[:d.pending], "", false
	defer d.r.casts.dropUnused(len(d.r.casts.all))
	return attempt()
}

func (d *driver) legalizeProducts(cause attempt) error {
	outer, products := d.pending, d.made[d.pending:]
	d.causes, d.pending = append(d.causes, cause), len(d.made)
	if err := d.legalize(cause.op); err != nil {
		return err
	}
	if err := d.legalizeAll(products); err != nil {
		return err
	}
	d.causes, d.pending = d.causes[:len(d.causes)-1], outer
	return nil
}

func (d *driver) apply(p *Pattern, op *mlir.Op) bool {
	r := d.r
	if p.convert == nil {
		return r.Try(p.plain, op)
	}
	return r.Attempt(p.Name(), op, func() {
		if in := r.adapt(op); in != nil {
			r.Point, r.Loc = mlir.Point{Block: op.Block(), Before: op}, op.Loc()
			p.convert(r, op, in)
		}
	})
}

// An adaptor has the memory that [Rewriter.adapt] uses again for each op.
type adaptor struct {
	// builder makes only ops that are soon dropped, so nothing keeps their slabs alive.
	builder  *mlir.Builder
	parts    mlir.Parts
	original []*mlir.Value
}

// adapt converts the operands of op, and returns an op outside the IR that has them, or nil.
func (r *Rewriter) adapt(op *mlir.Op) *mlir.Op {
	a := &r.adaptor
	a.original, r.operands = append(a.original[:0], op.Operands()...), r.operands[:0]
	a.parts = mlir.Parts{Operands: append(a.parts.Operands[:0], a.original...), Props: storedProps(op), Attrs: op.Attrs(), Exact: true}
	for i := range a.original {
		values, ok := r.valuesFor(a.original[i : i+1 : i+1])
		if !ok {
			return nil
		}
		r.operands = append(r.operands, values)
		if len(values) == 1 {
			a.parts.Operands[i] = values[0]
		}
	}
	a.builder.Loc = op.Loc()
	in := a.builder.Build(op.Info(), &a.parts)
	in.DropReferences()
	return in
}

func storedProps(op *mlir.Op) []mlir.Attribute {
	if op.Def() == nil {
		return []mlir.Attribute{op.OpaqueProps()}
	}
	return op.Props()
}

type refusal struct{ pattern, reason string }

func (d *driver) failure(op *mlir.Op, refusals []refusal) error {
	err := mlir.Errorf(op.Loc(), "cannot convert '%s'", op.Name())
	if len(refusals) == 0 {
		err.Message += ": no pattern is for this op"
	}
	for _, r := range refusals {
		err = err.Notef(op.Loc(), "pattern '%s' did not apply: %s", r.pattern, r.reason)
	}
	for _, cause := range slices.Backward(d.causes) {
		if cause.op != op {
			err = err.Notef(cause.op.Loc(), "it comes from '%s' on '%s'", cause.rule, cause.op.Name())
		}
	}
	return err
}

func (d *driver) endless(op *mlir.Op) error {
	var rules []string
	for _, cause := range d.causes[maxDepth/2:] {
		rules = append(rules, cause.rule)
	}
	slices.Sort(rules)
	return mlir.Errorf(op.Loc(), "converting '%s' does not end; these rules keep making ops that are not legal: %s",
		op.Name(), strings.Join(slices.Compact(rules), ", "))
}
