package asm

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
)

// A trailingLoc is the loc(...) after an op or an argument.
type trailingLoc struct {
	loc mlir.Location
	// late names an alias that is not defined yet. Then loc is where it stands.
	late    string
	written bool
}

// A lateLoc is an op or argument that waits for the alias of its location. Until then, it is
// located at the alias.
type lateLoc struct {
	alias string
	owner located
}

// lateLocs is a list in pages, so that a long one is never copied.
type lateLocs [][]lateLoc

func (l *lateLocs) add(late lateLoc) {
	const pageSize = 127 // leaves room for the allocator's header
	if n := len(*l); n == 0 || len((*l)[n-1]) == pageSize {
		*l = append(*l, make([]lateLoc, 0, pageSize))
	}
	page := &(*l)[len(*l)-1]
	*page = append(*page, late)
}

type located interface {
	Loc() mlir.Location
	SetLoc(mlir.Location)
}

func (p *Parser) trailingLoc() (t trailingLoc) {
	if t.written = p.Accept("loc"); !t.written {
		return t
	}
	p.Expect("(")
	if p.tok.Kind == lex.Hash && p.atAlias() {
		t.loc, t.late = p.Loc(), p.text()
		if p.spans != nil {
			p.seeAlias()
		}
		p.next()
	} else {
		t.loc = p.location()
	}
	p.Expect(")")
	return t
}

func (p *Parser) setLoc(owner located, t trailingLoc) {
	if p.piece != nil {
		owner = new(unusedLoc)
	}
	owner.SetLoc(t.loc)
	if t.late != "" {
		p.lateLocs.add(lateLoc{t.late, owner})
	}
}

func (p *Parser) resolveLateLocs() {
	const pagesPerWorker = 64
	wrong := make([][]lateLoc, len(p.lateLocs))
	parallel.Each(min(p.ctx.Workers(), len(p.lateLocs)/pagesPerWorker), len(p.lateLocs), func(_, page int) {
		for _, l := range p.lateLocs[page] {
			if loc, ok := p.aliases.get(l.alias).value.(mlir.Location); ok {
				l.owner.SetLoc(loc)
			} else {
				wrong[page] = append(wrong[page], l)
			}
		}
	})
	for _, l := range slices.Concat(wrong...) {
		if p.recovery.excuses(l.alias) || p.recovery != nil && p.recovery.muted {
			continue
		}
		if a := p.aliases.get(l.alias).value; a != nil {
			p.reportUndefined(notALocation(a, l.owner.Loc()))
		} else {
			p.reportUndefined(p.undefinedAlias(l.alias, l.owner.Loc()))
		}
		p.recovery.excused[l.alias] = true
	}
}

func notALocation(a mlir.Attribute, at mlir.Location) *mlir.Diagnostic {
	return mlir.Errorf(at, "expected a location, found %s", mlir.Brief(a))
}

func (p *Parser) asLocation(a mlir.Attribute, at mlir.Location) mlir.Location {
	loc, ok := a.(mlir.Location)
	if !ok {
		panic(failure{notALocation(a, at)})
	}
	return loc
}

// location reads what stands inside loc(...).
func (p *Parser) location() (loc mlir.Location) {
	p.nest()
	switch at := p.Loc(); {
	case p.tok.Kind == lex.Hash:
		loc = p.asLocation(p.dialectAttr(nil), at)
	case p.AtString():
		loc = p.fileOrNameLoc()
	case p.Accept("callsite"):
		p.Expect("(")
		callee := p.location()
		p.Expect("at")
		loc = p.ctx.CallSiteLoc(callee, p.location())
		p.Expect(")")
	case p.Accept("fused"):
		var metadata mlir.Attribute
		if p.Accept("<") {
			metadata = p.Attr()
			p.Expect(">")
		}
		parts := make([]mlir.Location, 0, 4)
		p.List("[", "]", func() { parts = append(parts, p.location()) })
		loc = p.ctx.FusedLoc(metadata, parts...)
	case !p.Accept("unknown"):
		p.Expected("a location")
	}
	p.depth--
	return loc
}

func (p *Parser) fileOrNameLoc() mlir.Location {
	name := p.Quoted()
	if !p.Accept(":") {
		var child mlir.Location
		if p.Accept("(") {
			child = p.location()
			p.Expect(")")
		}
		return p.ctx.NameLoc(name, child)
	}
	line := p.coordinate()
	if !p.Accept(":") {
		return p.fileLoc(name).At(line, 0)
	}
	col := p.coordinate()
	if !p.Accept("to") {
		return p.fileLoc(name).At(line, col)
	}
	endLine := line
	if !p.At(":") {
		endLine = p.coordinate()
	}
	p.Expect(":")
	return p.ctx.RangeLoc(name, line, col, endLine, p.coordinate())
}

// fileLoc returns some position in the named file, which is mostly the one named last.
func (p *Parser) fileLoc(name string) mlir.Location {
	if p.lastFile.Kind() != mlir.FileLoc || p.lastFileName != name {
		p.lastFile, p.lastFileName = p.ctx.FileLoc(name, 0, 0), name
	}
	return p.lastFile
}

func (p *Parser) coordinate() int {
	loc, n := p.Loc(), p.Int()
	if n < 0 || n > math.MaxUint32 {
		p.FailAt(loc, "a line or column must fit in 32 bits")
	}
	return int(n)
}
