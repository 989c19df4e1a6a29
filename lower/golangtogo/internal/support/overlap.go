package support

import "unsafe"

// Inside reports whether a starts within b.
func Inside[T any](a, b []T) bool { return Distance(a, b) < uintptr(len(b))*unsafe.Sizeof(a[0]) }

// Distance returns the bytes by which a starts after b, which wrap around.
func Distance[T any](a, b []T) uintptr {
	return uintptr(unsafe.Pointer(unsafe.SliceData(a))) - uintptr(unsafe.Pointer(unsafe.SliceData(b)))
}

// Shares reports whether two slices have an element in common.
func Shares[T any](a, b []T) bool { return len(a) > 0 && len(b) > 0 && (Inside(a, b) || Inside(b, a)) }

// Around returns a slice whose element is a variable, or none for nil.
func Around[T any](p *T) []T {
	if p == nil {
		return nil
	}
	return unsafe.Slice(p, 1)
}

// Widen returns a copy of a slice with a larger capacity.
func Widen[T any](items []T, capacity int) []T { return append(make([]T, 0, capacity), items...) }

// CheckShadow panics unless a slice can be the shadow of another.
func CheckShadow[T any](name string, values, shadow []T) {
	if len(shadow) != len(values) || Shares(values, shadow) {
		panic(name + " must be a separate slice of the same length")
	}
}

// CheckMap panics unless a map can be the shadow of another.
func CheckMap[M ~map[K]V, K comparable, V any](name string, values, shadow M) {
	if values != nil && (shadow == nil || Word(values) == Word(shadow)) {
		panic(name + " must be a separate map")
	}
}

// CheckApart panics if two slices overlap.
func CheckApart[T any](names string, a, b []T) {
	if Shares(a, b) {
		panic(names + " must not overlap")
	}
}

// CheckAlike panics unless two shadows overlap just as their slices do.
func CheckAlike[T any](message string, a, b, shadowOfA, shadowOfB []T) {
	if (Shares(a, b) || Shares(shadowOfA, shadowOfB)) && Distance(a, b) != Distance(shadowOfA, shadowOfB) {
		panic(message)
	}
}
