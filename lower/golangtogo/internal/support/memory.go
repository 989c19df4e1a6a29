// Package support has the declarations that printed code of the dialect go may copy.
package support

import (
	"sync"
	"unsafe"
)

// A Pool keeps the memory of derivatives from one run to the next.
type Pool[T any] struct{ pool sync.Pool }

// Get returns a T that no other run has.
func (p *Pool[T]) Get() *T {
	if kept, ok := p.pool.Get().(*T); ok {
		return kept
	}
	return new(T)
}

// Put hands back what Get returned.
func (p *Pool[T]) Put(kept *T) { p.pool.Put(kept) }

// An Arena has memory that lasts for one run.
type Arena[T any] struct {
	items []T
	used  int64
}

// Make is the built-in function.
func (a *Arena[T]) Make(length, capacity int64) []T {
	if a.items == nil || capacity > int64(len(a.items))-a.used {
		a.items, a.used = make([]T, 2*int64(len(a.items))+capacity), 0
	}
	made := a.items[a.used:][:capacity:capacity]
	a.used += capacity
	clear(made)
	return made[:length]
}

// New is the built-in function.
func (a *Arena[T]) New() *T {
	if a.used == int64(len(a.items)) {
		a.items, a.used = make([]T, 2*len(a.items)+1), 0
	}
	var zero T
	made := &a.items[a.used]
	*made = zero
	a.used++
	return made
}

// Reset frees all.
func (a *Arena[T]) Reset() { a.used = 0 }

// A Cells has the shadows of variables that came without one, by their addresses.
type Cells[T any] struct {
	pages map[uintptr]*Page[T]
	spare []*Page[T]
	// used has a flag for each 512 bytes of addresses, which repeat.
	used   [4096]bool
	recent [256]struct {
		number uintptr
		page   *Page[T]
	}
}

// A Page has the shadows of neighbours. It keeps those alive, so that nothing else gets their addresses.
type Page[T any] struct {
	owners  [64]*T
	shadows [64]T
}

// Find returns the shadow of a variable, or nil. If create is set, it makes one that is missing.
func (c *Cells[T]) Find(wanted bool, p *T, create bool) *T {
	if !wanted {
		return nil
	}
	at := uintptr(unsafe.Pointer(p)) / unsafe.Sizeof(*p)
	number := at/64 + 1
	recent := &c.recent[number%256]
	if recent.number != number {
		recent.number, recent.page = number, c.pages[number]
	}
	if create {
		if recent.page == nil {
			recent.page = c.add(number)
		}
		if recent.page.owners[at%64] == nil {
			recent.page.owners[at%64], c.used[uintptr(unsafe.Pointer(p))/512%4096] = p, true
		}
	}
	if recent.page == nil || recent.page.owners[at%64] != p {
		return nil
	}
	return &recent.page.shadows[at%64]
}

// MayHave is a quick test, which most variables without a shadow fail.
func (c *Cells[T]) MayHave(p *T) bool { return c.used[uintptr(unsafe.Pointer(p))/512%4096] }

// Shadow returns the shadow that a variable came with, or else the one here.
func (c *Cells[T]) Shadow(p, given *T) *T {
	if p != given {
		return given
	}
	return c.Find(true, p, true)
}

// AddTo adds to a shadow, unless that is nil.
func AddTo[T ~float32 | ~float64](shadow *T, term T) {
	if shadow != nil {
		*shadow += term
	}
}

func (c *Cells[T]) add(number uintptr) *Page[T] {
	if c.pages == nil {
		c.pages = map[uintptr]*Page[T]{}
	}
	if len(c.spare) == 0 {
		c.spare = append(c.spare, new(Page[T]))
	}
	c.pages[number], c.spare = c.spare[len(c.spare)-1], c.spare[:len(c.spare)-1]
	return c.pages[number]
}

// Reset drops all shadows.
func (c *Cells[T]) Reset() {
	for _, page := range c.pages {
		*page = Page[T]{}
		c.spare = append(c.spare, page)
	}
	clear(c.pages)
	clear(c.recent[:])
	clear(c.used[:])
}

// A Maps has the shadows of maps that came without one.
type Maps[M ~map[K]V, K comparable, V any] struct{ shadows map[unsafe.Pointer]M }

// Find returns the shadow of a map, or nil. If create is set, it makes one that is missing.
func (c *Maps[M, K, V]) Find(wanted bool, m M, create bool) M {
	if !wanted {
		return nil
	}
	at := Word(m)
	if create && c.shadows[at] == nil {
		if c.shadows == nil {
			c.shadows = map[unsafe.Pointer]M{}
		}
		c.shadows[at] = M{}
	}
	return c.shadows[at]
}

// Reset drops all shadows.
func (c *Maps[M, K, V]) Reset() { clear(c.shadows) }
