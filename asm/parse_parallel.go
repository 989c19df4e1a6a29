package asm

import (
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
)

// A large module is read in chunks, on several goroutines. Where a chunk starts is a guess from the
// indentation, which is proved right when the chunk before it ends there. From the first chunk that was
// a wrong guess, has an error or shares a name with its surroundings, the file is read the usual way. So
// the IR and the error are the same as on one goroutine.

const chunkSize = 1 << 16

// A chunk is a run of ops that one goroutine reads.
type chunk struct {
	// The first op's name starts at offset start, and the next chunk's at end.
	start, end, line, lineStart int

	owner *Parser
	// turn is closed once the chunks before this one are accepted, and abandoned if one is not.
	turn, abandoned chan struct{}

	ops      *mlir.Block // nil if they cannot be used
	after    lex.Lexer
	cost     aliasCost
	lateLocs lateLocs
}

// opsInParallel may read ops into block, and reports whether it did. It tries once in a file.
func (p *Parser) opsInParallel(block *mlir.Block) bool {
	if p.triedChunks || p.depth > 1 || p.At("module") || p.At(`"builtin.module"`) {
		return false
	}
	p.triedChunks = true
	if p.spans != nil || p.ctx.Workers() < 2 || len(p.values.bound)+len(p.values.early) > 0 {
		return false
	}
	chunks, start := p.guessChunks(), p.tok.Start
	if len(chunks) < 2 {
		return false
	}
	abandoned := make(chan struct{})
	for i := range chunks {
		chunks[i].owner, chunks[i].turn, chunks[i].abandoned = p, make(chan struct{}), abandoned
	}
	close(chunks[0].turn)
	failed := make([]bool, p.ctx.Workers())
	worker := parallel.Own(len(failed), p.forker())
	parallel.InOrder(len(failed), len(chunks), len(chunks), func(w, i int) {
		if !failed[w] && !worker(w).readChunk(&chunks[i]) {
			failed[w] = true // no later chunk will be used
		}
	}, func(i int) bool {
		if !p.accept(&chunks[i], block) || i+1 == len(chunks) || p.tok.Start != chunks[i+1].start {
			close(abandoned)
			return false
		}
		close(chunks[i+1].turn)
		return true
	})
	return p.tok.Start > start
}

// guessChunks divides the text at lines that start with a name, indented as the next token is.
func (p *Parser) guessChunks() []chunk {
	indent := p.src[p.tok.LineStart:p.tok.Start]
	if strings.TrimLeft(indent, " \t") != "" {
		return nil
	}
	chunks := []chunk{{start: p.tok.Start, end: len(p.src), line: p.tok.Line, lineStart: p.tok.LineStart}}
	for at := p.tok.Start + chunkSize; at < len(p.src); {
		at = min(lex.LineEnd(p.src, at)+1, len(p.src))
		start := at + len(indent)
		if !strings.HasPrefix(p.src[at:], indent) && p.tok.ByteAt(at) != '\n' {
			break
		}
		if c := p.tok.ByteAt(start); p.tok.ByteAt(at) != '\n' && (c == '"' || lex.StartsKeyword.Has(c)) {
			last := &chunks[len(chunks)-1]
			last.end = start
			line := last.line + strings.Count(p.src[last.start:start], "\n")
			chunks = append(chunks, chunk{start: start, end: len(p.src), line: line, lineStart: at})
			at += chunkSize
		}
	}
	return chunks
}

// forker returns what makes parsers for parts of the region that p is in now. Any goroutine may call that.
func (p *Parser) forker() func() *Parser {
	model := Parser{
		src: p.src, file: p.file, ctx: p.ctx, depth: p.depth, poller: p.poller,
		aliases: p.aliases, cost: p.cost, defaultDialect: p.defaultDialect, triedChunks: true,
	}
	return func() *Parser {
		worker := new(model)
		worker.builder, worker.tok.OnFault = mlir.NewBuilder(worker.ctx), worker.reportFault
		worker.blocks.open()
		return worker
	}
}

// readChunk reports whether c can be used. If not, neither can p.
func (p *Parser) readChunk(c *chunk) (ok bool) {
	defer func() { ok = recover() == nil && ok }()
	p.chunk, p.tok = c, lex.Lexer{Src: p.src, OnFault: p.tok.OnFault, End: c.start, Line: c.line, LineStart: c.lineStart}
	p.cost.expanded = 0
	ops := p.ctx.NewBlock()
	for p.next(); p.tok.Start < c.end && (p.AtKeyword() || p.AtString()); {
		p.operation(ops)
		if len(p.blocks.hidden) > 0 {
			return false
		}
	}
	p.closeValues()
	c.ops, c.after, c.cost, c.lateLocs = ops, p.tok, p.cost, p.lateLocs
	p.values.all, p.lateLocs = nil, nil
	return true
}

// accept moves the ops of c to block and goes on after them, if they can be used.
func (p *Parser) accept(c *chunk, block *mlir.Block) bool {
	if c.ops == nil || c.ops.Empty() || p.cost.expanded+c.cost.expanded > p.maxExpansion() {
		return false
	}
	for op := range c.ops.Ops() {
		block.Append(op)
	}
	p.charge(aliasCost{expanded: c.cost.expanded})
	c.after.OnFault = p.tok.OnFault
	p.tok, p.lateLocs = c.after, append(p.lateLocs, c.lateLocs...)
	return true
}

// inTurn returns the parser of the whole file, once all text before p's has been read. What has effects
// beyond an op, such as declaring a resource, must come after it.
func (p *Parser) inTurn() *Parser {
	if p.drafting {
		panic(failure{})
	}
	if p.chunk == nil {
		return p
	}
	select {
	case <-p.chunk.turn:
	case <-p.chunk.abandoned:
		p.Failf("this chunk is not needed")
	}
	return p.chunk.owner
}
