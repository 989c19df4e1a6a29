package asm

import (
	"maps"
	"strconv"
	"sync"
	"sync/atomic"
)

// An aliasTable has the aliases that a file has defined. Printers number them, as in #loc1 and #loc2, and
// there can be millions, so those are kept by number. Many goroutines may read it while one adds to it.
type aliasTable struct {
	locs aliasSeries
	// series has those of the first few other stems. It is replaced, never changed.
	series atomic.Pointer[map[string]*aliasSeries]

	mu     sync.RWMutex
	others map[string]alias
}

// An aliasSeries has the aliases of one stem, in pages. An alias is there once its chain is not 0.
type aliasSeries struct {
	pages atomic.Pointer[[]atomic.Pointer[aliasPage]]
}

type aliasPage [aliasesPerPage]alias

const aliasesPerPage = 63 // leaves room for the allocator's header

func (s *aliasSeries) list() []atomic.Pointer[aliasPage] {
	if pages := s.pages.Load(); pages != nil {
		return *pages
	}
	return nil
}

func (s *aliasSeries) at(n int) alias {
	if pages, i := s.list(), n/aliasesPerPage; i < len(pages) {
		if page := pages[i].Load(); page != nil && atomic.LoadInt32(&page[n%aliasesPerPage].chain) != 0 {
			return page[n%aliasesPerPage]
		}
	}
	return alias{}
}

func (s *aliasSeries) set(n int, a alias) {
	pages, i := s.list(), n/aliasesPerPage
	if i >= len(pages) {
		grown := make([]atomic.Pointer[aliasPage], 2*i+1)
		for j := range pages {
			grown[j].Store(pages[j].Load())
		}
		s.pages.Store(&grown)
		pages = grown
	}
	if pages[i].Load() == nil {
		pages[i].Store(new(aliasPage))
	}
	place := &pages[i].Load()[n%aliasesPerPage]
	place.value, place.expanded, place.deepest = a.value, a.expanded, a.deepest
	atomic.StoreInt32(&place.chain, a.chain)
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

func (t *aliasTable) stems() map[string]*aliasSeries {
	if series := t.series.Load(); series != nil {
		return *series
	}
	return nil
}

// get returns the alias of a name, which has no value if there is none.
func (t *aliasTable) get(name string) alias {
	stem, n := splitNumber(name)
	if stem == "#loc" {
		return t.locs.at(n)
	}
	if s := t.stems()[stem]; s != nil {
		if a := s.at(n); a.value != nil {
			return a
		}
	}
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.others[name]
}

// set defines a name that has no alias yet.
func (t *aliasTable) set(name string, a alias) {
	stem, n := splitNumber(name)
	if stem == "#loc" { // these come in any order
		t.locs.set(n, a)
	} else if s := t.seriesFor(stem); s != nil && n/aliasesPerPage <= len(s.list()) {
		s.set(n, a)
	} else {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.others == nil {
			t.others = map[string]alias{}
		}
		t.others[name] = a
	}
}

// seriesFor returns nil if there are too many stems to start another series.
func (t *aliasTable) seriesFor(stem string) *aliasSeries {
	const mostStems = 64
	stems := t.stems()
	s := stems[stem]
	if s == nil && len(stems) < mostStems {
		s = new(aliasSeries)
		more := map[string]*aliasSeries{stem: s}
		maps.Copy(more, stems)
		t.series.Store(&more)
	}
	return s
}

// names yields those of the aliases, but for numbered locations. Nothing may be added meanwhile.
func (t *aliasTable) names(yield func(string) bool) {
	for name := range t.others {
		if !yield(name) {
			return
		}
	}
	for stem, s := range t.stems() {
		if s.at(0).value != nil && !yield(stem) {
			return
		}
		for n := 1; n < len(s.list())*aliasesPerPage; n++ {
			if s.at(n).value != nil && !yield(stem+strconv.Itoa(n)) {
				return
			}
		}
	}
}
