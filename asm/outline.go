package asm

import (
	"context"
	"slices"
	"sync"

	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// An Outline is the text of a file without some pieces, such as its functions, each of which is then read on its own
// with the file's aliases. Package live builds on it.
//
// Both are read for an editor: errors do not end the reading, ops in unknown syntax are passed over, nothing is
// verified, and each op is located where its name stands, whatever location is written after it.
type Outline struct {
	Reading

	ctx     *mlir.Context
	aliases *aliasTable
	// later has the offsets of the aliases that are defined after an op, apart from locations.
	later map[string]int
	// excused has the names that statements with errors may have defined.
	excused map[string]bool
	// readers has parsers that are done, for their caches.
	readers sync.Pool
}

// A Reading is what was made of an [Outline] or of one of its pieces.
type Reading struct {
	// Root is a module with the ops, or nil if the text is not MLIR at all.
	Root *mlir.Op
	// Failed says that there were errors. Errors leaves out those that follow from one in the outline.
	Failed bool
	Errors mlir.Diagnostics
	// Unknown has the ops that stand for those in unknown syntax, and Unread those that stand for ops with errors.
	Unknown, Unread []*mlir.Op
}

// piecemeal is the state of a parser that reads an outline or a piece.
type piecemeal struct {
	Reading
	outline *Outline
	// offset is that of the piece in the outline, or negative for the outline itself.
	offset int
	echoes []*mlir.Diagnostic
}

const mostErrorsInPiece = 100

// ParseOutline reads an outline, whose text is as [Decode] returns it, into a context that allows unregistered
// ops. The listener may be nil. The only error is the cause of a cancellation.
func ParseOutline(ctx context.Context, ir *mlir.Context, name, text string, listener func(Span)) (*Outline, error) {
	o := &Outline{ctx: ir, later: map[string]int{}}
	p := newParser(ir, name, text, 1)
	o.Reading = p.readPiecemeal(ctx, &piecemeal{outline: o, offset: -1}, listener)
	o.aliases, o.excused = p.aliases, p.recovery.excused
	return o, context.Cause(ctx)
}

// ParsePiece reads ops that were left out of the outline at an offset, and that use none of its values. Many
// goroutines may call it at once. It is otherwise like [ParseOutline].
func (o *Outline) ParsePiece(ctx context.Context, offset int, name, text string, listener func(Span)) (Reading, error) {
	p := newParser(o.ctx, name, text, 1)
	p.aliases = o.aliases
	if listener == nil && len(o.later) == 0 { // a cache hides the aliases in what it has
		if done, ok := o.readers.Get().(*Parser); ok {
			p.builder, p.defined, p.dicts, p.freeFrames = done.builder, done.defined, done.dicts, done.freeFrames
			p.ops, p.shortOps, p.recentOps = done.ops, done.shortOps, done.recentOps
			if !done.piece.Failed { // or names may still be open
				done.values.forget(0)
				p.values.nameTable, p.values.bound = done.values.nameTable, done.values.bound
				p.blocks.nameTable, p.blocks.hidden = done.blocks.nameTable, done.blocks.hidden
			}
		}
		defer o.readers.Put(p)
	}
	return p.readPiecemeal(ctx, &piecemeal{outline: o, offset: offset}, listener), context.Cause(ctx)
}

func (p *Parser) readPiecemeal(ctx context.Context, piece *piecemeal, listener func(Span)) Reading {
	p.piece, p.poller, p.recovery, p.wild = piece, cancel.On(ctx), &recovery{room: mostErrorsInPiece}, unknownType(p.ctx)
	if listener != nil {
		p.addListener(listener)
	}
	root, err := run(p, func(p *Parser) *mlir.Op { return p.wholeFile(false) })
	piece.Root, piece.Failed = root, err != nil
	piece.Errors = slices.DeleteFunc(mlir.DiagnosticsOf(err, nil), func(d *mlir.Diagnostic) bool { return slices.Contains(piece.echoes, d) })
	return piece.Reading
}

// defineAlias comes before the definition of an alias at an offset takes effect.
func (m *piecemeal) defineAlias(p *Parser, offset int, name string, value mlir.Attribute, afterOp bool) {
	if m.offset >= 0 {
		p.Failf("an alias must be defined outside all ops")
	}
	if _, isLoc := value.(mlir.Location); afterOp && !isLoc {
		m.outline.later[name] = offset
	}
}

// hides reports whether an alias is defined only after the piece. It may be called on nil.
func (m *piecemeal) hides(name string) bool {
	return m != nil && m.offset >= 0 && m.outline.later[name] > m.offset
}

// An unusedLoc takes a written location in the place of its owner, so that its alias is still checked.
type unusedLoc struct{ loc mlir.Location }

func (u *unusedLoc) Loc() mlir.Location       { return u.loc }
func (u *unusedLoc) SetLoc(loc mlir.Location) { u.loc = loc }
