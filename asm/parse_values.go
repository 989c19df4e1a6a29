package asm

import (
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// An Operand is the name of a value, whose type is not known yet. See [Parser.Resolve].
type Operand struct {
	loc         mlir.Location
	slot, index int32
}

// Loc returns where the name stands.
func (o Operand) Loc() mlir.Location { return o.loc }

// A nameTable gives each name a slot that lasts for the file. The names that programs make, a stem and a
// running number, need no hashing.
type nameTable[T any] struct {
	pages []*[namesPerPage]named[T]
	count int32
	// A series has one more than the slot of each number. The usual two, without a stem and with the
	// printer's, come first.
	usual  [2][]int32
	stems  map[string]*[]int32
	others map[string]int32
	// lastSeries is that of lastStem.
	lastStem   string
	lastSeries *[]int32
}

const namesPerPage = 64

type named[T any] struct {
	name  string
	value T
}

func (t *nameTable[T]) at(slot int32) *named[T] {
	return &t.pages[uint32(slot)/namesPerPage][uint32(slot)%namesPerPage]
}

func (t *nameTable[T]) slot(name, usualStem string) int32 {
	const maxDigits = 7
	start, n, scale := len(name), 0, 1
	for ; start > 1 && len(name)-start < maxDigits && name[start-1]-'0' < 10; start-- {
		n, scale = n+scale*int(name[start-1]-'0'), 10*scale
	}
	var series *[]int32
	if start < len(name) && (name[start] != '0' || start == len(name)-1) {
		series = t.series(name[1:start], usualStem, n)
	}
	if series != nil && (*series)[n] != 0 {
		return (*series)[n] - 1
	}
	slot, known := t.others[name]
	if !known {
		slot = t.add(name)
	}
	if series != nil {
		(*series)[n] = slot + 1
	} else if !known {
		if t.others == nil {
			t.others = map[string]int32{}
		}
		t.others[name] = slot
	}
	return slot
}

// series returns that of a stem, with room for n, or nil if it would be mostly gaps.
func (t *nameTable[T]) series(stem, usualStem string, n int) *[]int32 {
	const maxGap = 32
	var series *[]int32
	switch stem {
	case "":
		series = &t.usual[0]
	case usualStem:
		series = &t.usual[1]
	default:
		if series = t.lastSeries; stem != t.lastStem {
			series = t.stems[stem]
		}
		if series == nil && n < maxGap {
			if series = new([]int32); t.stems == nil {
				t.stems = map[string]*[]int32{}
			}
			t.stems[stem] = series
		}
		if t.lastStem, t.lastSeries = stem, series; series == nil || n >= len(*series)+maxGap {
			return nil
		}
	}
	if n >= len(*series) {
		if n >= cap(*series) {
			*series = slices.Grow(*series, max(n+1-len(*series), len(*series)))
		}
		*series = (*series)[:n+1]
	}
	return series
}

func (t *nameTable[T]) add(name string) int32 {
	if t.count%namesPerPage == 0 {
		t.pages = append(t.pages, new([namesPerPage]named[T]))
	}
	t.at(t.count).name = name
	t.count++
	return t.count - 1
}

type valueScope struct {
	nameTable[[]*mlir.Value]
	// bound lists the slots that the open regions have defined.
	bound []int32
	// early holds the values that are used before their definition, by slot and result number.
	early   map[int32]map[int32]*earlyUse
	all     []*earlyUse
	holding *mlir.Block
}

// An earlyUse is a value that stands in for one that is not defined yet.
type earlyUse struct {
	Operand
	placeholder, defined *mlir.Value
	// With a recovery, scope is the isolated op around the last use, and again has the first use in each further one.
	scope mlir.Location
	again []mlir.Location
}

// AtOperand reports whether the name of a value is next.
func (p *Parser) AtOperand() bool { return p.tok.Kind == lex.Value }

// Operand reads %name or %name#n.
func (p *Parser) Operand() Operand {
	o := p.valueName()
	if p.tok.Kind == lex.Hash && lex.Digit.Has(p.src[p.tok.Start+1]) {
		index, err := strconv.ParseInt(p.text()[1:], 10, 32)
		if err != nil {
			p.Failf("the result number is too large")
		}
		o.index = int32(index)
		p.next()
	}
	if p.spans.wantsUses() {
		p.sawUse(o)
	}
	return o
}

func (p *Parser) valueName() Operand {
	loc := p.Loc()
	return Operand{loc: loc, slot: p.values.slot(p.take(lex.Value, "a value"), "arg")}
}

// Operands reads names of values with commas between them. There may be none.
func (p *Parser) Operands() []Operand { return p.appendOperands(nil) }

// OperandsIn is [Parser.Operands] between two brackets.
func (p *Parser) OperandsIn(open, closing string) []Operand {
	p.Expect(open)
	operands := p.Operands()
	p.Expect(closing)
	return operands
}

func (p *Parser) appendOperands(operands []Operand) []Operand {
	for more := p.AtOperand(); more; more = p.Accept(",") {
		operands = append(operands, p.Operand())
	}
	return operands
}

// Resolve returns the value that o names, which must have type t.
func (p *Parser) Resolve(o Operand, t mlir.Type) *mlir.Value {
	var v *mlir.Value
	switch values := p.values.at(o.slot).value; {
	case values == nil:
		v = p.placeholder(o, t)
	case int(o.index) >= len(values):
		return p.misuse(o, t, values[0], func() *mlir.Diagnostic { return mlir.Errorf(o.loc, "'%s' has no result #%d", p.nameOf(o), o.index) })
	default:
		v = values[o.index]
	}
	if v.Type() != t && !p.adoptType(v, t) {
		return p.misuse(o, t, v, func() *mlir.Diagnostic {
			return mlir.Errorf(o.loc, "'%s' has type %s, but is used as %s", p.nameOf(o), mlir.Brief(v.Type()), mlir.Brief(t)).
				Notef(v.Loc(), "it gets its type here")
		})
	}
	return v
}

// ResolveAll is [Parser.Resolve] for operands that all have type t.
func (p *Parser) ResolveAll(operands []Operand, t mlir.Type) []*mlir.Value {
	values := make([]*mlir.Value, len(operands))
	for i, o := range operands {
		values[i] = p.Resolve(o, t)
	}
	return values
}

// ResolveEach is [Parser.Resolve] for operands that each have their own type.
func (p *Parser) ResolveEach(operands []Operand, types []mlir.Type) []*mlir.Value {
	return p.appendResolved(nil, operands, types)
}

func (p *Parser) appendResolved(values []*mlir.Value, operands []Operand, types []mlir.Type) []*mlir.Value {
	if len(operands) != len(types) {
		loc := p.frame.loc
		if len(operands) > 0 {
			loc = operands[0].loc
		}
		p.FailAt(loc, "there are %d operands, but %d types for them", len(operands), len(types))
	}
	for i, o := range operands {
		values = append(values, p.Resolve(o, types[i]))
	}
	return values
}

func (p *Parser) nameOf(o Operand) string { return clip(p.values.at(o.slot).name) }

func (p *Parser) placeholder(o Operand, t mlir.Type) *mlir.Value {
	s := &p.values
	use := s.early[o.slot][o.index]
	if use == nil {
		use = &earlyUse{Operand: o, placeholder: p.newPlaceholder(t, o.loc)}
		if s.early[o.slot] == nil {
			s.early[o.slot] = map[int32]*earlyUse{}
		}
		s.early[o.slot][o.index], s.all = use, append(s.all, use)
	}
	if p.recovery != nil {
		p.noteEarlyUse(use, o.loc)
	}
	return use.placeholder
}

func (p *Parser) newPlaceholder(t mlir.Type, loc mlir.Location) *mlir.Value {
	s := &p.values
	if s.early == nil {
		s.early, s.holding = map[int32]map[int32]*earlyUse{}, p.ctx.NewBlock()
	}
	return s.holding.AddArg(t, loc)
}

// define gives a name to values, until the end of the region.
func (p *Parser) define(name Operand, values []*mlir.Value) {
	s := &p.values
	if before := s.at(name.slot).value; before != nil && !s.isExcused(before[0]) {
		panic(failure{mlir.Errorf(name.loc, "'%s' is already defined", p.nameOf(name)).Notef(before[0].Loc(), "it is defined here")})
	}
	s.at(name.slot).value, s.bound = values, push(s.bound, name.slot)
	if p.spans != nil {
		p.sawDefinition(name, values)
	}
	if len(s.early) == 0 || s.early[name.slot] == nil {
		return
	}
	for i, v := range values {
		use := s.early[name.slot][int32(i)]
		if use == nil {
			continue
		}
		if t := use.placeholder.Type(); t != v.Type() && !p.adoptType(v, t) {
			panic(failure{mlir.Errorf(name.loc, "'%s' has type %s, but was used as %s", p.nameOf(name), mlir.Brief(v.Type()), mlir.Brief(t)).
				Notef(use.loc, "it is used here")})
		}
		use.defined = v
		use.placeholder.ReplaceUses(v)
	}
	delete(s.early, name.slot)
}

// forget ends the names that were defined since bound had the given length.
func (s *valueScope) forget(length int) {
	for _, slot := range s.bound[length:] {
		s.at(slot).value = nil
	}
	s.bound = s.bound[:length]
}

// undefined returns the early uses that have no definition, in the order of the text.
func (s *valueScope) undefined() []*earlyUse {
	uses := slices.DeleteFunc(slices.Clone(s.all), func(use *earlyUse) bool { return use.defined != nil })
	slices.SortStableFunc(uses, func(a, b *earlyUse) int { return comparePositions(a.loc.End(), b.loc.End()) })
	return uses
}

func (s *valueScope) defineMissing(entry *mlir.Block) {
	for _, use := range s.undefined() {
		use.defined = entry.AddArg(use.placeholder.Type(), use.loc)
	}
}

func (p *Parser) closeValues() {
	for _, use := range p.values.undefined() {
		name := p.nameOf(use.Operand)
		if use.index > 0 {
			name += "#" + strconv.Itoa(int(use.index))
		}
		for _, loc := range append([]mlir.Location{use.loc}, use.again...) {
			if p.recovery == nil || !p.recovery.doubted[use.placeholder] {
				p.reportUndefined(mlir.Errorf(loc, "the value '%s' is not defined", name))
			}
		}
	}
	for _, use := range p.values.all {
		if use.defined != nil && use.defined != use.placeholder {
			use.placeholder.ReplaceUses(use.defined) // an op gets its operands only after its regions are read
		}
	}
}
