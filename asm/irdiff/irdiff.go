// Package irdiff compares the structure of two pieces of IR, and says which ops differ.
//
// Whatever only the text has does not count: the names of values and blocks, aliases, comments, and custom
// against generic form. The two may belong to different contexts.
package irdiff

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// Compare returns the changes that turn a into b, in their order, without regard to locations. There are
// none only if the two are equal.
func Compare(a, b mlir.OpLike) Changes { return Options{}.Compare(a, b) }

// Options change what counts as a difference.
type Options struct {
	// Locations makes those of ops and block arguments count.
	Locations bool
}

// Compare is [Compare] with options.
func (o Options) Compare(a, b mlir.OpLike) Changes { return o.compare(a.Op(), b.Op(), cancel.Poller{}) }

// CompareContext is [Options.Compare], but gives up with the cause once ctx is cancelled.
func (o Options) CompareContext(ctx context.Context, a, b mlir.OpLike) (_ Changes, err error) {
	defer cancel.Catch(&err)
	return o.compare(a.Op(), b.Op(), cancel.On(ctx)), nil
}

func (o Options) compare(a, b *mlir.Op, poller cancel.Poller) Changes {
	ids := map[string]id{}
	c := &comparison{a: newSide(o, ids, a, poller), b: newSide(o, ids, b, poller), poller: poller}
	c.pairOps(a, b)
	var changes Changes
	for _, change := range c.steps {
		poller.Poll()
		if change.Kind == Changed {
			change.Details = append(c.differences(change.A, change.B), change.Details...)
		}
		if change.Kind != Changed || change.Details != nil {
			changes = append(changes, change)
		}
	}
	return changes
}

// A Kind says what happened to an op.
type Kind uint8

// The kinds of change.
const (
	Changed Kind = iota
	Removed
	Added
)

func (k Kind) String() string { return [...]string{"changed", "removed", "added"}[k] }

// A Change is an op that differs in itself, or that only one side has. The ops in an op that is removed or
// added are not listed.
type Change struct {
	Kind Kind
	// A and B are the op on each side. On a side that lacks it, it is the op before the gap, or else the parent.
	A, B *mlir.Op
	// Details are phrases that say how a Changed op differs.
	Details []string
}

// Summary returns a line such as "changed arith.addi: operand #1".
func (c Change) Summary() string {
	op := c.A
	if c.Kind == Added {
		op = c.B
	}
	text := c.Kind.String() + " " + op.Name()
	if c.Details != nil {
		text += ": " + strings.Join(c.Details, "; ")
	}
	return text
}

// Changes lists changes.
type Changes []Change

// String returns a line for each change, with the locations of its ops.
func (cs Changes) String() string {
	var text strings.Builder
	for _, c := range cs {
		a, _ := c.A.Loc().Position()
		b, _ := c.B.Loc().Position()
		fmt.Fprintf(&text, "%s:%d %s:%d: %s\n", a.File, a.Line, b.File, b.Line, c.Summary())
	}
	return text.String()
}

// differences lists how two paired ops differ, apart from their regions.
func (c *comparison) differences(a, b *mlir.Op) (details []string) {
	note := func(format string, args ...any) { details = append(details, fmt.Sprintf(format, args...)) }
	if a.Name() != b.Name() {
		return []string{"becomes " + b.Name()}
	}
	if c.a.heads.Get(a) != c.b.heads.Get(b) {
		details = c.headDifferences(a, b)
	}
	if len(a.Operands()) != len(b.Operands()) {
		note("%d operands become %d", len(a.Operands()), len(b.Operands()))
	}
	for i, v := range a.Operands()[:min(len(a.Operands()), len(b.Operands()))] {
		if !c.sameValue(v, b.Operand(i)) {
			note("operand #%d", i)
		}
	}
	if !slices.EqualFunc(a.Successors(), b.Successors(), func(x, y *mlir.Block) bool { return x == y || c.blocks.Get(x) == y }) {
		note("successors")
	}
	if len(a.Regions()) != len(b.Regions()) {
		note("%d regions become %d", len(a.Regions()), len(b.Regions()))
	}
	if a == c.a.root && a.Parent() == nil && b.Parent() == nil && !slices.Equal(a.OpaqueResources(), b.OpaqueResources()) {
		note("the resources of the file")
	}
	return details
}

// sameValue pairs values from outside the compared ops when it first meets them.
func (c *comparison) sameValue(a, b *mlir.Value) bool {
	if c.values.Get(a) == nil && c.a.isFree(a) && c.b.isFree(b) && !c.b.taken[b] && c.a.attr(a.Type()) == c.b.attr(b.Type()) {
		c.values.Set(a, b)
		c.b.taken[b] = true
	}
	return c.values.Get(a) == b
}

func (c *comparison) headDifferences(a, b *mlir.Op) (details []string) {
	after, afterParts := map[string]mlir.Attribute{}, c.b.appendParts(nil, b)
	for _, part := range afterParts {
		after[part.label()] = part.Value
	}
	for _, part := range c.a.appendParts(nil, a) {
		switch now := after[part.label()]; {
		case now == nil:
			details = append(details, part.label()+" is gone")
		case c.a.attr(part.Value) != c.b.attr(now):
			details = append(details, part.label()+" "+mlir.Brief(part.Value)+" becomes "+mlir.Brief(now))
		}
		delete(after, part.label())
	}
	for _, part := range afterParts {
		if after[part.label()] != nil {
			details = append(details, part.label()+" "+mlir.Brief(part.Value)+" is new")
		}
	}
	return details
}
