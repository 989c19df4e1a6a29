package asm

import (
	"cmp"
	"context"
	"strings"

	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// Parse reads and verifies the text of a file, whose name goes into locations.
// Unless the text is one module, its ops are put into a new one. An error is an
// [mlir.Diagnostics].
func Parse(ctx *mlir.Context, name, text string) (*mlir.Op, error) {
	return ParseOptions{}.Parse(ctx, name, text)
}

// ParseOptions changes how text is read.
type ParseOptions struct {
	// FirstLine is the number of the text's first line, if it is not 1.
	FirstLine int
	// Decoded says that the text has been through [Decode] already.
	Decoded bool
	// NoVerify leaves the IR unverified.
	NoVerify bool
	// NoImplicitModule wants exactly one top-level op, and returns it as it is.
	NoImplicitModule bool
	// MaxErrors, if it is more than 1, lets the parser go on after a syntax error until it has found that many. With the
	// errors it then returns the IR that it has, unverified, in which the unregistered op gomlir.unread stands for
	// each op that it could not read and each definition that is missing. It reports no error that may follow from
	// another, and so none after one that a missing brace may have caused.
	MaxErrors int
	// Keep, if set, is filled with what it asks for.
	Keep *Keeper
	// Listener, if set, is told where each op, name, type and attribute stands. The text is then read on one goroutine.
	Listener func(Span)
	// Context, if set, cancels the reading in place of what [mlir.Context.CancelOn] gave. The error is then the cause.
	Context context.Context
}

// Parse is [Parse] with options.
func (o ParseOptions) Parse(ctx *mlir.Context, name, text string) (*mlir.Op, error) {
	if o.Context == nil {
		o.Context = ctx.Cancellation(nil)
	}
	if !o.Decoded {
		text = Decode(text)
	}
	p := newParser(ctx, name, text, max(o.FirstLine, 1))
	p.poller = cancel.On(o.Context)
	if o.MaxErrors > 1 {
		p.recovery = &recovery{room: o.MaxErrors}
	}
	if o.Listener != nil {
		p.addListener(o.Listener)
	}
	if o.Keep != nil {
		o.Keep.listenTo(p)
	}
	root, err := run(p, func(p *Parser) *mlir.Op {
		root := p.wholeFile(o.NoImplicitModule)
		if o.Keep != nil && !p.recovery.failed() {
			o.Keep.finish(p, root)
		}
		return root
	})
	if err != nil {
		return root, err
	}
	if !o.NoVerify {
		if err := verify.OpContext(o.Context, root); err != nil {
			return nil, err
		}
	}
	return root, nil
}

// ParseFragment reads ops that may use values and blocks that they do not define,
// as a definition's example does, and does not verify them. Such values become
// arguments of the region's first block, and such blocks are added, empty.
func ParseFragment(ctx *mlir.Context, name, text string) (*mlir.Region, error) {
	return run(newParser(ctx, name, Decode(text), 1), func(p *Parser) *mlir.Region {
		region := new(mlir.Region)
		p.topLevel(p.builder.AddBlock(region), true)
		return region
	})
}

// ParseType reads text that is one type.
func ParseType(ctx *mlir.Context, text string) (mlir.Type, error) {
	return run(newParser(ctx, "<type>", text, 1), (*Parser).Type)
}

// ParseAttr reads text that is one attribute.
func ParseAttr(ctx *mlir.Context, text string) (mlir.Attribute, error) {
	return run(newParser(ctx, "<attribute>", text, 1), (*Parser).Attr)
}

func newParser(ctx *mlir.Context, name, text string, line int) *Parser {
	p := &Parser{ctx: ctx, builder: mlir.NewBuilder(ctx), defaultDialect: "builtin", poller: cancel.On(ctx.Cancellation(nil))}
	p.aliases = new(aliasTable)
	p.src, p.file, p.tok = text, ctx.FileLoc(name, line, 1), lex.Lexer{Src: text, Line: line, OnFault: p.reportFault}
	return p
}

// run has read consume all of p's text, and turns a failure into an error.
func run[T any](p *Parser, read func(*Parser) T) (result T, err error) {
	defer func() {
		var none T
		r := recover()
		if cause := cmp.Or(cancel.Cause(r), p.recovery.cause()); cause != nil {
			result, err = none, cause
			return
		}
		errors := p.recovery.sorted()
		if r != nil {
			result, errors = none, append(errors, mlir.Maybe(p.errorOf(r))...)
		}
		if len(errors) > 0 && hasNULs(p.src) {
			_ = errors[0].Notef(p.file, "the text has NUL bytes; save it as UTF-8, or as UTF-16 with a byte-order mark")
		}
		err = errors.Err()
	}()
	if IsBytecode(p.src) {
		p.Failf("this is MLIR bytecode, not text: read it with package asm/bytecode, or convert it with 'gomlir opt'")
	}
	p.next()
	result = read(p)
	if p.tok.Kind != lex.End {
		p.Expected("the end of the input")
	}
	return result, nil
}

// hasNULs reports whether a text starts as UTF-16 without a byte-order mark does.
func hasNULs(text string) bool { return strings.Contains(text[:min(len(text), 2)], "\x00") }

// errorOf returns the error that a panic stands for, or nil if it has been reported.
func (p *Parser) errorOf(recovered any) *mlir.Diagnostic {
	if f, ok := recovered.(failure); ok {
		return f.Diagnostic
	}
	return mlir.Errorf(p.Loc(), "cannot read this: %v", recovered) // a hook's fault, but bad input set it off
}

func (p *Parser) wholeFile(noImplicitModule bool) *mlir.Op {
	block := p.ctx.NewBlock()
	new(mlir.Region).Append(block)
	p.topLevel(block, false)
	root := p.root(block, noImplicitModule)
	if len(p.opaqueResources) > 0 {
		root.SetOpaqueResources(p.opaqueResources)
	}
	return root
}

func (p *Parser) topLevel(block *mlir.Block, fragment bool) {
	region := block.Region()
	p.triedChunks = fragment || p.piece != nil
	scope := p.blocks.open()
	for p.tok.Kind != lex.End {
		p.poller.Poll()
		switch {
		case p.atAliasDefinition():
			if !p.aliasesInParallel() {
				p.statement(nil, func() { p.aliasDefinition(!block.Empty()) })
			}
		case p.At("{-#"):
			p.statement(nil, p.fileMetadata)
		case p.tok.Kind == lex.Block && fragment:
			p.blockHeader(region)
			block = region.Last()
		case !p.opsInParallel(block):
			p.statement(block, func() { p.operation(block) })
		}
	}
	if fragment {
		p.blocks.defineMissing(region)
		p.values.defineMissing(region.Entry())
	}
	p.closeBlocks(scope, region)
	p.closeValues()
	p.resolveLateLocs()
	if p.recovery.failed() {
		p.definePlaceholders()
	}
	if p.spans != nil {
		p.spans.finish()
	}
}

func (p *Parser) root(block *mlir.Block, asItIs bool) *mlir.Op {
	only := block.First()
	if only != nil && only == block.Last() && (asItIs || only.Def() == mlir.ModuleDef) {
		only.Detach()
		return only
	}
	if asItIs && !p.recovery.failed() {
		loc := p.file
		if only != nil {
			loc = only.Next().Loc()
		}
		p.report(mlir.Errorf(loc, "without an implicit module, the text must have exactly one top-level op"))
	}
	p.builder.Point = mlir.Point{}
	return p.builder.Create(mlir.ModuleDef, mlir.Parts{Regions: []*mlir.Region{block.Region()}, Loc: p.file.At(0, 0)})
}
