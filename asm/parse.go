package asm

import (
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
	// NoVerify leaves the IR unverified.
	NoVerify bool
	// NoImplicitModule wants exactly one top-level op, and returns it as it is.
	NoImplicitModule bool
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
	root, err := run(ctx, name, Decode(text), max(o.FirstLine, 1), func(p *Parser) *mlir.Op {
		p.poller = cancel.On(o.Context)
		if o.Listener != nil {
			p.addListener(o.Listener)
		}
		if o.Keep != nil {
			o.Keep.listenTo(p)
		}
		root := p.wholeFile(o.NoImplicitModule)
		if o.Keep != nil {
			o.Keep.finish(p, root)
		}
		return root
	})
	if err == nil && !o.NoVerify {
		err = verify.OpContext(o.Context, root)
	}
	if err != nil {
		return nil, err
	}
	return root, nil
}

// ParseFragment reads ops that may use values and blocks that they do not define,
// as a definition's example does, and does not verify them. Such values become
// arguments of the region's first block, and such blocks are added, empty.
func ParseFragment(ctx *mlir.Context, name, text string) (*mlir.Region, error) {
	return run(ctx, name, Decode(text), 1, func(p *Parser) *mlir.Region {
		region := new(mlir.Region)
		p.topLevel(p.builder.AddBlock(region), true)
		return region
	})
}

// ParseType reads text that is one type.
func ParseType(ctx *mlir.Context, text string) (mlir.Type, error) {
	return run(ctx, "<type>", text, 1, (*Parser).Type)
}

// ParseAttr reads text that is one attribute.
func ParseAttr(ctx *mlir.Context, text string) (mlir.Attribute, error) {
	return run(ctx, "<attribute>", text, 1, (*Parser).Attr)
}

// run has read consume all of text, and turns a failure into an error.
func run[T any](ctx *mlir.Context, name, text string, line int, read func(*Parser) T) (result T, err error) {
	p := &Parser{ctx: ctx, builder: mlir.NewBuilder(ctx), defaultDialect: "builtin", poller: cancel.On(ctx.Cancellation(nil))}
	p.src, p.file, p.tok = text, ctx.FileLoc(name, line, 1), lex.Lexer{Src: text, Line: line, OnFault: p.failOn}
	defer func() {
		var none T
		r := recover()
		if cause := cancel.Cause(r); cause != nil {
			result, err = none, cause
		} else if r != nil {
			f, ok := r.(failure)
			if !ok {
				f.Diagnostic = mlir.Errorf(p.Loc(), "cannot read this: %v", r) // a hook's fault, but bad input set it off
			}
			if strings.Contains(text[:min(len(text), 2)], "\x00") {
				f.Diagnostic = f.Notef(p.file, "the text has NUL bytes; save it as UTF-8, or as UTF-16 with a byte-order mark")
			}
			result, err = none, mlir.Diagnostics{f.Diagnostic}
		}
	}()
	if IsBytecode(text) {
		p.Failf("this is MLIR bytecode, and gomlir reads only text: convert it with 'mlir-opt FILE -o FILE.mlir'")
	}
	p.next()
	result = read(p)
	if p.tok.Kind != lex.End {
		p.Expected("the end of the input")
	}
	return result, nil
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
	p.triedChunks = fragment
	scope := p.blocks.open()
	for p.tok.Kind != lex.End {
		p.poller.Poll()
		switch {
		case p.tok.Kind == lex.Hash || p.tok.Kind == lex.Bang:
			p.aliasDefinition()
		case p.At("{-#"):
			p.fileMetadata()
		case p.tok.Kind == lex.Block && fragment:
			block = p.blockHeader(region)
		case !p.opsInParallel(block):
			p.operation(block)
		}
	}
	if fragment {
		p.blocks.defineMissing(region)
		p.values.defineMissing(region.Entry())
	}
	p.closeBlocks(scope)
	p.closeValues()
	p.resolveLateLocs()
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
	if asItIs {
		loc := p.file
		if only != nil {
			loc = only.Next().Loc()
		}
		p.FailAt(loc, "without an implicit module, the text must have exactly one top-level op")
	}
	p.builder.Point = mlir.Point{}
	return p.builder.Create(mlir.ModuleDef, mlir.Parts{Regions: []*mlir.Region{block.Region()}, Loc: p.file.At(0, 0)})
}
