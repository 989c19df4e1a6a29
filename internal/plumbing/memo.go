// Package plumbing is what packages mlir and asm share, and their users do not need: the hooks by which the printer steers
// an mlir.Writer, and the cache in which it keeps what it compiles from a definition.
package plumbing

import (
	"slices"
	"sync/atomic"
)

// Memos caches one value of each type. A struct that embeds it can be given to [Memo], and gains no exported method.
type Memos struct{ all atomic.Pointer[[]any] }

func (m *Memos) memos() *Memos { return m }

// Memo returns the *T that owner has cached, calling build the first time.
// Goroutines that race may each call build, but all get the same result.
func Memo[T any](owner interface{ memos() *Memos }, build func() *T) *T {
	memos := &owner.memos().all
	var built *T
	for {
		old := memos.Load()
		var all []any
		if old != nil {
			all = *old
		}
		for _, each := range all {
			if found, ok := each.(*T); ok {
				return found
			}
		}
		if built == nil {
			built = build()
		}
		grown := append(slices.Clip(all), built)
		if memos.CompareAndSwap(old, &grown) {
			return built
		}
	}
}
