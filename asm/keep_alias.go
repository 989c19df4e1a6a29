package asm

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// keptAliases are the aliases of a keeper's file that one printing defines.
type keptAliases struct {
	// hasPlain says that one stands for what the printer gives no alias, so that the text of a type depends on its op.
	hasPlain bool
	byName   map[string]*statement
	byValue  map[mlir.Attribute]*statement
	// endOfEarly is the offset after which the file has only locations. Nothing but an op's own may use those.
	endOfEarly int
}

// mentions yields what looks like the name of an alias in text.
func mentions(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(text); i++ {
			if text[i] == '#' || text[i] == '!' {
				if !yield(text[i:lex.InName.RunEnd(text, i+1)]) {
					return
				}
			}
		}
	}
}

// chooseAliases takes those that kept text mentions and, with names, all but locations that are not printed.
func (k *Keeper) chooseAliases(locations bool) keptAliases {
	chosen, wanted := keptAliases{byName: map[string]*statement{}, byValue: map[mlir.Attribute]*statement{}}, map[string]bool{}
	want := func(s *statement) {
		for name := range mentions(k.text[s.Start:s.End]) {
			wanted[name] = true
		}
	}
	if len(k.unknown) > 0 {
		for s := range k.file.all {
			if s.Verbatim && !s.op.Erased() {
				want(s)
			}
		}
	}
	for _, s := range slices.Backward(k.aliases) {
		if _, isLoc := s.value.(mlir.Location); wanted[s.name] || k.Names && (locations || !isLoc) {
			chosen.byName[s.name], chosen.byValue[s.value] = s, s
			chosen.hasPlain = chosen.hasPlain || mlir.IsPlain(s.value)
			want(s)
		}
	}
	for _, s := range k.file.children {
		if _, isLoc := s.value.(mlir.Location); !isLoc {
			chosen.endOfEarly = s.Start
		}
	}
	return chosen
}

// keptAlias returns the name for a. An op that was read has an alias for a plain type or attribute only if
// it was written with that, and a new one only for what is more than a scalar.
func (p *Printer) keptAlias(a mlir.Attribute) string {
	alias := p.keeping.byValue[a]
	if alias == nil || alias.Start > p.keeping.endOfEarly && !p.keeping.inOwnLoc {
		return ""
	}
	if !mlir.IsPlain(a) {
		return alias.name
	}
	if p.op == nil {
		return ""
	}
	if s := p.keeping.ops.Get(p.op); s != nil {
		return p.keeping.aliasesIn(s)[a]
	}
	switch a.(type) {
	case mlir.ShapedType, mlir.Defined, *mlir.OpaqueType, *mlir.OpaqueAttr:
		return alias.name
	}
	return ""
}

// needsNoAlias reports whether a has a kept alias, or is short and was written without one.
func (p *Printer) needsNoAlias(a mlir.Attribute, inOwnLoc bool) bool {
	switch a.(type) {
	case *mlir.AffineMapAttr, *mlir.IntegerSetAttr:
		if p.keeping.Names {
			return true
		}
	}
	alias := p.keeping.byValue[a]
	return alias != nil && (alias.Start <= p.keeping.endOfEarly || inOwnLoc)
}

// defines reports whether a kept alias has the name that the printer gives to its nth of a kind.
func (k keptAliases) defines(name string, n int) bool {
	if n > 0 {
		name += strconv.Itoa(n)
	}
	return k.byName[name] != nil
}

// aliasesIn returns the aliases that an op has outside its regions' ops.
func (k *keeping) aliasesIn(s *statement) map[mlir.Attribute]string {
	if found := k.mentionsOf[s]; found != nil {
		return found
	}
	found, start := map[mlir.Attribute]string{}, s.Start
	for i := 0; i <= len(s.children); i++ {
		end, next := s.End, s.End
		if i < len(s.children) {
			end, next = s.children[i].Start, s.children[i].End
		}
		for name := range mentions(k.text[start:end]) {
			if alias := k.byName[name]; alias != nil {
				found[alias.value] = name
			}
		}
		start = next
	}
	k.mentionsOf[s] = found
	return found
}

// keptDefinitions writes the aliases that go before the ops, or else the locations that ended the file.
func (p *Printer) keptDefinitions(atEnd bool) {
	k := p.keeping
	for _, s := range k.aliases {
		if k.byName[s.name] == nil || (s.Start > k.endOfEarly) != atEnd {
			continue
		}
		p.commentLines(s.above)
		p.verbatim(k.text[s.Start:s.End])
		p.trailingComment(s.after)
		p.Text("\n")
		p.flushIfFull()
	}
}

// verbatim writes text of the kept file. It gives its distinct attributes the numbers that the printer does,
// and has its resources printed.
func (p *Printer) verbatim(text string) {
	k := p.keeping
	mention := func(a mlir.Attribute) string {
		start := len(p.Buf)
		p.Unaliased(a, mlir.ElideType)
		written := string(p.Buf[start:])
		p.Buf = p.Buf[:start]
		return written
	}
	for _, after := range strings.Split(text, "dense_resource<")[1:] {
		name, _, _ := strings.Cut(after, ">")
		if r := k.resources[strings.Trim(name, `"`)]; r != nil {
			mention(k.ctx.ResourceAttr(k.ctx.TensorType(nil, mlir.I8, nil), r))
		}
	}
	for {
		before, after, found := strings.Cut(text, "distinct[")
		p.Text(before)
		if !found {
			return
		}
		digits, rest, _ := strings.Cut(after, "]<")
		id, err := strconv.ParseInt(digits, 10, 64)
		if text = after; err != nil {
			p.Text("distinct[")
			continue
		}
		if k.distinct[id] == nil {
			k.distinct[id] = k.ctx.NewDistinct(mlir.UnitIf(true))
		}
		number, _, _ := strings.Cut(mention(k.distinct[id]), "<")
		p.Text(number + "<")
		text = rest
	}
}
