package asm

import (
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

func (p *Parser) next() { p.tok.Next() }

func (p *Parser) text() string { return p.tok.Text() }

// locOf returns the location of the token that l is at.
func (p *Parser) locOf(l *lex.Lexer) mlir.Location { return p.file.At(l.Line, l.Start-l.LineStart+1) }

// locAfterPrevious returns the place just after the token before the next.
func (p *Parser) locAfterPrevious() mlir.Location {
	return p.file.At(p.tok.PrevLine, p.tok.PrevEnd-strings.LastIndexByte(p.src[:p.tok.PrevEnd], '\n'))
}

// errorFor returns the error of a fault that is not before the next token.
func (p *Parser) errorFor(f lex.Fault) *mlir.Diagnostic {
	line, start := p.tok.LineOf(f.Offset)
	return mlir.Errorf(p.file.At(line, f.Offset-start+1), "%s", f.Message)
}

func (p *Parser) reportFault(f lex.Fault) { p.report(p.errorFor(f)) }

// endOf returns the end that [lex.StringEnd] or [lex.BracketEnd] found, unless it found a fault.
func (p *Parser) endOf(end int, fault *lex.Fault) int {
	if r := p.recovery; r != nil {
		r.reached = max(r.reached, end)
	}
	if fault != nil {
		panic(failure{p.errorFor(*fault)})
	}
	return end
}
