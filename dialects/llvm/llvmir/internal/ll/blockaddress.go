package ll

import (
	"cmp"
	"slices"
	"strings"
)

type addressedBlock struct {
	function *Global
	label    Name
	pos      Pos
}

// numberAddressedBlocks fills in every function's BlockTags, so that bodies can
// be read in any order. The numbers are LLVM's: it counts a function's blocks
// as it first meets them, starting with those addressed ahead of the function.
func (m *Module) numberAddressedBlocks() {
	r := m.NewBodyReader()
	for _, g := range m.Globals {
		if strings.Contains(m.src[g.bodyStart:g.bodyEnd], "blockaddress") {
			r.read(g)
		}
	}
	byFunction := map[*Global][]addressedBlock{}
	for _, use := range m.addressedBlocks {
		g := use.function
		if g.BodySize() == 0 {
			Fail(use.pos, "@%v has no blocks", g.Name)
		}
		byFunction[g] = append(byFunction[g], use)
		if int(use.pos) < g.bodyStart {
			g.earlyBlocks = append(g.earlyBlocks, use.label)
		}
	}
	for _, g := range m.Globals {
		if byFunction[g] == nil {
			continue
		}
		slices.SortFunc(g.earlyBlocks, compareLabels)
		g.BlockTags = map[Name]int{}
		for _, use := range byFunction[g] {
			g.BlockTags[use.label] = -1
		}
		r.earlyPos = byFunction[g][0].pos
		for _, block := range r.read(g).Blocks {
			if _, addressed := g.BlockTags[block.Name]; addressed {
				g.BlockTags[block.Name] = block.mention
			}
		}
		for _, use := range byFunction[g] {
			if g.BlockTags[use.label] < 0 {
				Fail(use.pos, "@%v has no block %%%v", g.Name, use.label)
			}
		}
	}
}

// compareLabels puts numbers first, in their order, and then names.
func compareLabels(a, b Name) int {
	switch {
	case a.Numbered && b.Numbered:
		return cmp.Or(len(a.Text)-len(b.Text), strings.Compare(a.Text, b.Text))
	case a.Numbered:
		return -1
	case b.Numbered:
		return 1
	}
	return strings.Compare(a.Text, b.Text)
}
