package asm

import "strconv"

// An aliasTable has the aliases that a file has defined. Printers number them, as in #loc1 and #loc2, and
// there can be millions, so those are kept by number.
type aliasTable struct {
	locs   aliasSeries
	series map[string]*aliasSeries
	others map[string]alias
	aliasCost
}

// An aliasSeries has the aliases of one stem, in pages.
type aliasSeries []*[aliasesPerPage]alias

const aliasesPerPage = 63 // leaves room for the allocator's header

func (s aliasSeries) at(n int) alias {
	if page := n / aliasesPerPage; page < len(s) && s[page] != nil {
		return s[page][n%aliasesPerPage]
	}
	return alias{}
}

func (s *aliasSeries) set(n int, a alias) {
	page := n / aliasesPerPage
	for page >= len(*s) {
		*s = append(*s, nil)
	}
	if (*s)[page] == nil {
		(*s)[page] = new([aliasesPerPage]alias)
	}
	(*s)[page][n%aliasesPerPage] = a
}

// splitNumber takes a number without leading zeros off the end of a name. It gives 0 if there is none.
func splitNumber(name string) (stem string, n int) {
	const maxDigits = 7
	start, scale := len(name), 1
	for ; start > 1 && len(name)-start < maxDigits && name[start-1]-'0' < 10; start-- {
		n, scale = n+scale*int(name[start-1]-'0'), 10*scale
	}
	if n == 0 || name[start] == '0' {
		return name, 0
	}
	return name[:start], n
}

// get returns the alias of a name, which has no value if there is none.
func (t *aliasTable) get(name string) alias {
	stem, n := splitNumber(name)
	if stem == "#loc" {
		return t.locs.at(n)
	}
	if s := t.series[stem]; s != nil {
		if a := s.at(n); a.value != nil {
			return a
		}
	}
	return t.others[name]
}

func (t *aliasTable) set(name string, a alias) {
	const worthSeries = 32
	if t.others == nil {
		t.others, t.series = map[string]alias{}, map[string]*aliasSeries{}
	}
	stem, n := splitNumber(name)
	switch s := t.series[stem]; {
	case stem == "#loc": // these come in any order
		t.locs.set(n, a)
	case s != nil && n/aliasesPerPage <= len(*s):
		s.set(n, a)
	default:
		t.others[name] = a
		if s == nil && n == worthSeries {
			t.series[stem] = new(aliasSeries)
		}
	}
}

// names yields those of the aliases, but for numbered locations.
func (t *aliasTable) names(yield func(string) bool) {
	for name := range t.others {
		if !yield(name) {
			return
		}
	}
	for stem, s := range t.series {
		for n := 1; n < len(*s)*aliasesPerPage; n++ {
			if s.at(n).value != nil && !yield(stem+strconv.Itoa(n)) {
				return
			}
		}
	}
}
