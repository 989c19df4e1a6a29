package mlir

import "slices"

// Memo returns the *T that is cached with a record, calling build the first time.
// As for [Attach], the type is the key. Goroutines that race may each call build,
// but all get the same result.
func Memo[T any](r Record, build func() *T) *T {
	memos := &r.attached().memos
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
