package lsp

import (
	"context"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/live"
	"github.com/gomlir/gomlir/mlir"
)

// A local is the definition of a name for values or for a block.
type local struct {
	live.Range
	name string
	// visible is the region in which the name has this meaning.
	visible live.Range
	values  []*mlir.Value
}

// locals are the values and blocks of a function, or of the text outside functions.
type locals struct {
	live.Scope
	text   string
	all    []*local
	byName map[string][]*local
	// parsed has, by its offset, each definition and each use that the parser has resolved.
	parsed map[int]*local
}

func (p *part) localsAt(ctx context.Context, offset int) (*locals, error) {
	scope, err := p.ScopeAt(ctx, offset)
	if err != nil {
		return nil, err
	}
	ls := &locals{Scope: scope, text: p.text, byName: map[string][]*local{}, parsed: map[int]*local{}}
	ofValue, ofBlock, regions := map[*mlir.Value]*local{}, map[*mlir.Block]*local{}, map[*mlir.Region]live.Range{}
	var open []*local // those whose region has not ended
	for _, s := range scope.Spans {
		r := live.Range{Start: s.Start, End: s.End}
		switch {
		case s.Kind == asm.RegionSpan:
			regions[s.Region] = r
			for len(open) > 0 && open[len(open)-1].Start > s.Start {
				open[len(open)-1].visible, open = r, open[:len(open)-1]
			}
		case s.Defines:
			l := &local{Range: r, name: p.text[s.Start:s.End], visible: whole(p.text), values: s.Values}
			open, ls.all, ls.byName[l.name], ls.parsed[s.Start] = append(open, l), append(ls.all, l), append(ls.byName[l.name], l), l
			for _, v := range s.Values {
				ofValue[v] = l
			}
			ofBlock[s.Block] = l
		}
	}
	for v, l := range ofValue {
		if r, ok := regions[v.Region()]; ok { // Arguments may be named before their region.
			l.visible = r
		}
	}
	for _, s := range scope.Spans {
		if s.Kind == asm.BlockSpan && !s.Defines {
			ls.parsed[s.Start] = ofBlock[s.Block]
		} else if s.Kind == asm.ValueSpan && !s.Defines && len(s.Values) > 0 {
			ls.parsed[s.Start] = ofValue[s.Values[0]]
		}
	}
	return ls, nil
}

// resolve returns what a name at an offset means, or nil.
func (ls *locals) resolve(name string, offset int) (found *local) {
	if l := ls.parsed[offset]; l != nil && l.name == name {
		return l
	}
	for _, l := range ls.byName[name] {
		if l.visible.Holds(offset) && (found == nil || l.visible.Start > found.visible.Start) {
			found = l
		}
	}
	return found
}

func (ls *locals) occurrences(ctx context.Context, at token) (o occurrences) {
	meant := ls.resolve(at.text, at.Start)
	if meant == nil {
		return o
	}
	o.definition = &meant.Range
	var all []token
	for _, r := range ls.Ranges {
		all = slices.AppendSeq(all, filter(tokensIn(ctx, ls.text, r), func(t token) bool {
			return t.text == at.text && ls.resolve(t.text, t.Start) == meant
		}))
	}
	o.all = slices.Values(all)
	o.isTaken = func(name string) bool {
		for _, l := range ls.byName[name] {
			if l.visible == meant.visible || at.role == valueName && (l.visible.Holds(meant.visible.Start) || meant.visible.Holds(l.Start)) {
				return true
			}
		}
		// Unknown syntax may define names too.
		for t := range tokensIn(ctx, ls.text, meant.visible) {
			if t.text == name && ls.resolve(name, t.Start) == nil {
				return true
			}
		}
		return false
	}
	return o
}

// opAt returns the innermost op that was read at an offset, and the span of its name. The op is nil if there is none.
func opAt(scope live.Scope, offset int) (op *mlir.Op, name live.Range) {
	for i, s := range scope.Spans {
		if (s.Kind != asm.OpSpan && s.Kind != asm.UnreadSpan) || s.Start > offset || s.End < offset {
			continue
		}
		if i > 0 && scope.Spans[i-1].Kind == asm.OpNameSpan {
			name = live.Range{Start: scope.Spans[i-1].Start, End: scope.Spans[i-1].End}
		}
		return s.Op, name
	}
	return nil, name
}
