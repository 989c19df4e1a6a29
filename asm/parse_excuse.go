package asm

import (
	"slices"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// A name that a failed statement may have defined is bound to a placeholder that is doubted: it may be used as any
// type, and defined again.

// excuseResults excuses the names that the failed statement at l starts with.
func (p *Parser) excuseResults(l lex.Lexer) {
	l.OnFault = nil
	if l.Kind == lex.Keyword || l.Kind == lex.Integer { // it may be a name that lacks its sigil
		p.excuseValue("%" + l.Text())
		for _, sigil := range []string{"^", "#", "!"} {
			p.recovery.excused[sigil+l.Text()] = true
		}
	}
	for ; l.Start < p.tok.Start && (l.Kind == lex.Value || l.Kind == lex.Integer || l.Text() == "," || l.Text() == ":"); l.Next() {
		if l.Kind != lex.Value {
			continue
		}
		name := Operand{loc: p.locOf(&l), slot: p.values.slot(l.Text(), "arg")}
		isNew := p.values.at(name.slot).value == nil
		values := p.excuseValue(l.Text())
		for _, v := range values {
			p.recovery.doubted[v] = true
		}
		if isNew && p.spans != nil {
			p.sawDefinition(name, values)
		}
	}
}

// excuseValue returns the values of a name, which it binds if need be. Its uses so far need no definition.
func (p *Parser) excuseValue(name string) []*mlir.Value {
	s := &p.values
	slot := s.slot(name, "arg")
	if s.at(slot).value == nil {
		v := p.newPlaceholder(mlir.None, p.file)
		s.at(slot).value, s.bound, p.recovery.doubted[v] = []*mlir.Value{v}, append(s.bound, slot), true
	}
	for _, use := range s.early[slot] {
		use.defined = use.placeholder
	}
	delete(s.early, slot)
	return s.at(slot).value
}

// isExcused reports whether a name that is bound to v may be defined again.
func (s *valueScope) isExcused(v *mlir.Value) bool { return s.holding != nil && v.Block() == s.holding }

// misuse stops with the error that o does not fit its value v. If v is doubted, it returns a placeholder instead.
func (p *Parser) misuse(o Operand, t mlir.Type, v *mlir.Value, describe func() *mlir.Diagnostic) *mlir.Value {
	if r := p.recovery; r == nil || !r.doubted[v] {
		p.report(describe())
		r.doubted[v] = true
		panic(failure{})
	}
	return p.newPlaceholder(t, o.loc)
}

// noteEarlyUse keeps the first use in each op that is isolated from above, since each lacks a definition of its own.
func (p *Parser) noteEarlyUse(use *earlyUse, at mlir.Location) {
	f := p.frame
	for f.outer != nil && (f == p.frame || f.op == nil || !f.op.Has(mlir.IsolatedFromAbove)) {
		f = f.outer
	}
	if at != use.loc && f.loc != use.scope && f.op != nil && f.op.Has(mlir.IsolatedFromAbove) {
		use.again = append(use.again, at)
	}
	use.scope = f.loc
}

// definePlaceholders gives each operand that still has no definition an op that stands for one.
func (p *Parser) definePlaceholders() {
	if p.values.holding == nil {
		return
	}
	for _, v := range p.values.holding.Args() {
		for _, use := range slices.Collect(v.Uses()) {
			p.builder.Point = mlir.Before(use.User())
			use.Set(p.builder.Build(p.ctx.OpNamed(unreadOp), &mlir.Parts{Loc: use.User().Loc(), Results: []mlir.Type{v.Type()}}).Result(0))
		}
	}
}
