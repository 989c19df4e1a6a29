package asm

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// An aliasGroup is the aliases that are defined together, in the order that they were found. None is a part of another,
// so each joins its group once its parts have given it its depth.
type aliasGroup struct {
	groupKey
	entries []*aliasEntry
	// The name of an entry is first if its number is 0, and otherwise later and the number. Numbers start at base.
	first, later string
	base         int32
}

type groupKey struct {
	depth int32
	sigil byte // '!' sorts first
	stem  string
}

func (g *aliasGroup) add(e *aliasEntry) {
	e.group, e.index, g.entries = g, int32(len(g.entries)), push(g.entries, e)
}

type aliasGroups struct {
	all map[groupKey]*aliasGroup
	// locations has those of them by depth.
	locations []*aliasGroup
	// stems has what became of each name that was asked for.
	stems map[string]string
}

// named returns the group for an entry whose [AliasName] is given.
func (gs *aliasGroups) named(name string, e *aliasEntry) *aliasGroup {
	if gs.all == nil {
		gs.all, gs.stems = map[groupKey]*aliasGroup{}, map[string]string{}
	}
	key := groupKey{e.depth, '#', gs.stems[name]}
	if key.stem == "" {
		key.stem = sanitize(name, "$_-")
		gs.stems[name] = key.stem
	}
	if _, ok := e.value.(mlir.Type); ok {
		key.sigil = '!'
	}
	g := gs.all[key]
	if g == nil {
		g = &aliasGroup{groupKey: key}
		gs.all[key] = g
	}
	return g
}

func (gs *aliasGroups) ofLocation(e *aliasEntry) *aliasGroup {
	for int(e.depth) >= len(gs.locations) {
		gs.locations = append(gs.locations, nil)
	}
	if gs.locations[e.depth] == nil {
		gs.locations[e.depth] = gs.named("loc", e)
	}
	return gs.locations[e.depth]
}

// number gives the entries their whole names, and returns them in the order of their definitions.
func (gs *aliasGroups) number(kept *keeping) []*aliasEntry {
	sorted := slices.SortedFunc(maps.Values(gs.all), func(a, b *aliasGroup) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.sigil, b.sigil), strings.Compare(a.stem, b.stem))
	})
	counts, lists := map[string]int{}, make([][]*aliasEntry, len(sorted))
	for i, g := range sorted {
		g.number(counts, kept)
		lists[i], g.entries = g.entries, nil
	}
	return slices.Concat(lists...)
}

// number goes on from the counts of the groups before g.
func (g *aliasGroup) number(counts map[string]int, kept *keeping) {
	name := g.stem
	if lex.Digit.Has(name[len(name)-1]) {
		name += "_"
	}
	g.first, g.later = string(g.sigil)+g.stem, string(g.sigil)+name
	if kept == nil {
		g.base = int32(counts[name])
		counts[name] += len(g.entries)
		return
	}
	for _, e := range g.entries {
		for kept.defines(g.later, counts[name]) {
			counts[name]++
		}
		e.index = int32(counts[name])
		counts[name]++
	}
}
