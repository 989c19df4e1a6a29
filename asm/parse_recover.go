package asm

import (
	"cmp"
	"math"
	"slices"

	"github.com/gomlir/gomlir/asm/internal/mlirtext"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// After an error, a parser with a recovery passes over the rest of the statement: the op, label or alias
// definition. It reports no error that may follow from an earlier one, even if that hides some that are real.

// unreadOp stands in the IR for an op that has an error, and defines each value that the text does not.
const unreadOp = "gomlir.unread"

// A recovery is the state of a parser that goes on after errors.
type recovery struct {
	errors mlir.Diagnostics
	// room is the number of further errors that may be found, whether they are shown or not.
	room int
	// latest is the place of the last syntax error.
	latest mlir.Position
	// muted says that further errors cannot be trusted, stopped that the rest is not to be read, and more
	// that an error was left out for lack of room.
	muted, stopped, more bool
	cancelled            error

	// unclosed is the number of '{' in the file less that of '}', but for those in text that was passed over.
	unclosed int
	// reached is the furthest offset that the statement has looked at, and reread sums how much of that is read again.
	reached, reread int

	// regions has those that the open statements have read, and afterRegion is just after the last of them.
	regions     []*mlir.Region
	afterRegion lex.Lexer

	// excused has the labels, aliases and dialects that need no further error for being unknown, and doubted the
	// values that need none for their type.
	excused map[string]bool
	doubted map[*mlir.Value]bool
}

// report notes a syntax error that the parser can go on from at once. Without a recovery it stops there.
func (p *Parser) report(d *mlir.Diagnostic) {
	r, at := p.recovery, d.Loc.End()
	// An error that is not after the last comes from the same text, or from an op with that error in it.
	p.addError(d, r != nil && len(r.errors) > 0 && comparePositions(at, r.latest) <= 0)
	if comparePositions(at, r.latest) > 0 {
		r.latest = at
	}
}

func comparePositions(a, b mlir.Position) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
}

// reportUndefined is [Parser.report] for a name that a region or the file has failed to define.
func (p *Parser) reportUndefined(d *mlir.Diagnostic) {
	p.addError(d, false)
	p.recovery.checkBraces()
}

func (p *Parser) addError(d *mlir.Diagnostic, follows bool) {
	r := p.recovery
	if r == nil {
		panic(failure{d})
	}
	if len(r.errors) == 0 {
		r.unclosed = mlirtext.UnclosedBraces(p.src)
		r.excused, r.doubted = map[string]bool{}, map[*mlir.Value]bool{}
	}
	switch shown := !r.muted && !follows; {
	case r.room == 0:
		r.more = r.more || shown
		r.muted, r.stopped = true, true
	case shown:
		r.errors = append(r.errors, d)
		fallthrough
	default:
		r.room--
	}
	r.muted = r.muted || hasNULs(p.src)
}

// checkBraces ends the reporting if a brace is missing somewhere, since ops may then be in the wrong regions.
func (r *recovery) checkBraces() { r.muted = r.muted || r.unclosed != 0 }

// failAtLimit stops with the error that the text is too large in some way, and gives up the rest of it.
func (p *Parser) failAtLimit(format string, args ...any) {
	p.report(mlir.Errorf(p.Loc(), format, args...))
	p.recovery.muted, p.recovery.stopped = true, true
	panic(failure{})
}

// failOnce is [Parser.FailAt] for the first mention of an unknown name. Later ones stop with no error.
func (p *Parser) failOnce(name string, describe func() *mlir.Diagnostic) {
	if !p.recovery.excuses(name) {
		p.report(describe())
		p.recovery.excused[name] = true
	}
	panic(failure{})
}

// A checkpoint is the state of a parser at the start of a statement.
type checkpoint struct {
	tok            lex.Lexer
	block          *mlir.Block
	last           *mlir.Op
	frame          *frame
	defaultDialect string
	cost           aliasCost
	depth          int32

	values, blockDepth, params, regions int
}

// statement calls read for one statement, which is an op of block unless that is nil. With a recovery, it
// returns at the next statement even if that fails.
func (p *Parser) statement(block *mlir.Block, read func()) {
	r := p.recovery
	if r == nil {
		read()
		return
	}
	c := checkpoint{
		p.tok, block, lastOp(block), p.frame, p.defaultDialect, p.cost, p.depth,
		len(p.values.bound), p.blocks.depth, len(p.paramStack), len(r.regions),
	}
	done := false
	defer func() {
		if !done {
			p.resume(&c, recover())
		}
	}()
	read()
	done, r.regions = true, r.regions[:c.regions]
}

func lastOp(b *mlir.Block) *mlir.Op {
	if b == nil {
		return nil
	}
	return b.Last()
}

// resume reports what a statement panicked with, and moves on to the next.
func (p *Parser) resume(c *checkpoint, recovered any) {
	r, strayBrace := p.recovery, c.tok.Text() == "}"
	if cause := cancel.Cause(recovered); cause != nil {
		r.cancelled, r.muted, r.stopped = cause, true, true
	}
	r.muted = r.muted || strayBrace && len(r.errors) > 0
	if d := p.errorOf(recovered); d != nil && p.tok.Kind != lex.Invalid { // the lexer has reported such a token
		p.report(d)
	}
	r.muted, r.reached = r.muted || strayBrace, max(r.reached, p.tok.End)
	p.restore(c)

	built, from := lastOp(c.block) != c.last, c.tok
	if built {
		from = p.tok
	} else if len(r.regions) > c.regions {
		from = r.afterRegion
	}
	if c.last != nil && r.doubted != nil && !c.tok.StartsLine() { // This may be the rest of that op, such as a type that lacks its ':'.
		for _, result := range c.last.Results() {
			r.doubted[result] = true
		}
	}
	p.passOver(c, from)
	if c.block != nil {
		p.standIn(c, built)
	}
	r.regions = r.regions[:c.regions]
}

func (p *Parser) restore(c *checkpoint) {
	if p.blocks.depth != c.blockDepth { // it failed at the arguments of a region
		p.values.forget(c.values)
	}
	p.frame, p.defaultDialect, p.cost, p.depth = c.frame, c.defaultDialect, c.cost, c.depth
	p.blocks.depth, p.paramStack, p.entries = c.blockDepth, p.paramStack[:c.params], p.entries[:0]
	p.inDefined, p.inAlias, p.recursion = 0, false, recursion{}
}

// passOver moves to the end of a statement, looking for it from a token in it. It excuses what that may define.
func (p *Parser) passOver(c *checkpoint, from lex.Lexer) {
	const rereadings = 8 // of the file, after which it is given up so that time stays linear
	r := p.recovery
	if r.stopped || r.reread > rereadings*len(p.src) {
		r.muted, r.stopped = true, true
		p.tok.Jump(len(p.src))
		return
	}
	faulty := mlirtext.Faulty{Start: c.tok.Start, Indent: c.tok.Start - c.tok.LineStart, Unclosed: r.unclosed, IsOp: p.isShortOp}
	if c.tok.Kind == lex.Block {
		faulty.Indent = math.MaxInt // the ops of a block are no part of its label
	}
	var values []string
	p.tok = faulty.End(from, func(l *lex.Lexer, inBraces bool) {
		if l.Kind == lex.Value && !inBraces {
			values = append(values, l.Text())
		} else if l.Kind == lex.Block || l.Kind == lex.Hash || l.Kind == lex.Bang {
			r.excused[l.Text()] = true
		}
	})
	r.unclosed, r.reread, r.reached = faulty.Unclosed, r.reread+max(r.reached-p.tok.Start, 0), 0
	r.checkBraces()
	if p.spans != nil {
		p.spans.dropAfter(p.tok.PrevEnd)
	}
	p.excuseResults(c.tok)
	for _, name := range values {
		p.excuseValue(name)
	}
}

// standIn puts an op in the place of one that failed, with the regions that were read of it.
func (p *Parser) standIn(c *checkpoint, built bool) {
	kind := OpSpan
	if !built {
		kind, p.builder.Point = UnreadSpan, mlir.AtEnd(c.block)
		regions := slices.DeleteFunc(p.recovery.regions[c.regions:], func(r *mlir.Region) bool { return r.Parent() != nil })
		p.builder.Build(p.ctx.OpNamed(unreadOp), &mlir.Parts{Loc: p.locOf(&c.tok), Regions: slices.Clone(regions)})
		if p.piece != nil {
			p.piece.Unread = append(p.piece.Unread, c.block.Last())
		}
	}
	if p.spans != nil {
		p.sawOp(kind, c.tok.Start, -1, c.block.Last())
	}
}

// The methods below may be called on nil.

func (r *recovery) excuses(name string) bool { return r != nil && r.excused[name] }

func (r *recovery) failed() bool { return r != nil && (len(r.errors) > 0 || r.cancelled != nil) }

// cause returns why the reading was cancelled, if it was.
func (r *recovery) cause() error {
	if r == nil {
		return nil
	}
	return r.cancelled
}

// sorted returns the error that a parser without a recovery stops at, and then the others in the order of the text.
func (r *recovery) sorted() mlir.Diagnostics {
	if r == nil || len(r.errors) == 0 {
		return nil
	}
	slices.SortStableFunc(r.errors[1:], func(a, b *mlir.Diagnostic) int { return comparePositions(a.Loc.End(), b.Loc.End()) })
	if last := r.errors[len(r.errors)-1]; r.more {
		_ = last.Notef(last.Loc, "there are more errors, but only %d are reported", len(r.errors))
	}
	return r.errors
}
