package asm

import (
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/internal/parallel"
)

// Debug information is a long run of definitions of aliases, most of which use only those from far above. So goroutines
// draft them ahead, a stretch of lines each, and pass over any that needs what is not known yet or that has an error.
// The file's parser takes the drafts in order, and reads the rest itself.

const (
	stretchSize = 1 << 14
	// fewestStretches is how many are worth starting goroutines for.
	fewestStretches = 8
)

// A stretch is a run of lines that starts with a definition.
type stretch struct{ start, end, line int }

// A draft is the definition at an offset.
type draft struct {
	alias
	start int
	// charged is the expansion that it adds to the file's.
	charged int64
	after   lex.Lexer
}

// aliasesInParallel may read definitions of aliases, and reports whether it did.
func (p *Parser) aliasesInParallel() bool {
	if p.tok.Start < p.draftsFrom || p.tok.Start != p.tok.LineStart || p.spans != nil || p.piece != nil || p.ctx.Workers() < 2 {
		return false
	}
	stretches := p.guessStretches()
	p.draftsFrom = p.tok.Start + stretchSize*(len(stretches)+1)
	if len(stretches) < fewestStretches {
		return false
	}
	workers := min(p.ctx.Workers(), fewestStretches)
	worker, drafts := parallel.Own(workers, p.forker()), make([][]draft, workers+1)
	parallel.InOrder(workers, len(stretches), len(drafts), func(w, i int) {
		drafts[i%len(drafts)] = worker(w).appendDrafts(drafts[i%len(drafts)][:0], stretches[i])
	}, func(i int) bool {
		p.acceptDrafts(drafts[i%len(drafts)], stretches[i].end)
		return p.atAliasDefinition()
	})
	return true
}

// guessStretches divides the text for as long as the lines that it looks at start as definitions do.
func (p *Parser) guessStretches() (stretches []stretch) {
	for start, line := p.tok.Start, p.tok.Line; ; {
		end := lex.LineEnd(p.src, min(start+stretchSize, len(p.src))) + 1
		if !startsDefinition(p.tok.ByteAt(end)) {
			return stretches
		}
		stretches = append(stretches, stretch{start, end, line})
		start, line = end, line+strings.Count(p.src[start:end], "\n")
	}
}

func startsDefinition(c byte) bool { return c == '#' || c == '!' }

func (p *Parser) appendDrafts(drafts []draft, s stretch) []draft {
	for start, line := s.start, s.line; start < s.end; line++ {
		end := lex.LineEnd(p.src, start)
		if text := p.src[start:end]; text != "" && startsDefinition(text[0]) && p.seemsReady(text[1:]) {
			p.tok = lex.Lexer{Src: p.src, OnFault: p.tok.OnFault, End: start, Line: line, LineStart: start}
			if d, ok := p.draft(); ok {
				drafts = append(drafts, d)
			}
		}
		start = end + 1
	}
	return drafts
}

// seemsReady reports whether the aliases that a line seems to use are known. Failing at one would take far longer.
func (p *Parser) seemsReady(line string) bool {
	for at := 0; ; {
		n := strings.IndexByte(line[at:], '#')
		if n < 0 {
			return !strings.Contains(line, "[") || !strings.Contains(line, "distinct[")
		}
		start := at + n
		at = lex.InName.RunEnd(line, start+1)
		if name := line[start:at]; strings.IndexByte(name, '.') < 0 && p.aliases.get(name).value == nil {
			return false
		}
	}
}

func (p *Parser) draft() (d draft, ok bool) {
	defer func() {
		if !ok {
			_ = recover() // the file's parser will meet the same fault
			p.restore(&checkpoint{defaultDialect: "builtin", blockDepth: p.blocks.depth})
		}
	}()
	p.drafting, p.cost = true, aliasCost{}
	p.next()
	d.start = p.tok.Start
	d.alias = p.definedAlias()
	d.charged, d.after = p.cost.expanded, p.tok
	return d, true
}

// acceptDrafts goes through the definitions that start before an offset.
func (p *Parser) acceptDrafts(drafts []draft, end int) {
	for p.tok.Start < end && p.atAliasDefinition() {
		p.poller.Poll()
		for len(drafts) > 0 && drafts[0].start < p.tok.Start {
			drafts = drafts[1:]
		}
		if len(drafts) == 0 || !p.acceptDraft(&drafts[0]) {
			p.statement(nil, func() { p.aliasDefinition(false) })
		}
	}
}

func (p *Parser) acceptDraft(d *draft) bool {
	name := p.text()
	if d.start != p.tok.Start || p.cost.expanded+d.charged > p.maxExpansion() || p.aliases.get(name).value != nil {
		return false
	}
	p.cost.expanded += d.charged
	p.aliases.set(name, d.alias)
	d.after.OnFault = p.tok.OnFault
	p.tok = d.after
	return true
}
