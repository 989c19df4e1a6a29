package support

import (
	"reflect"
	"runtime"
	"strings"
	"unsafe"
)

// Word returns the address that a map or a function is.
func Word[T any](v T) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&v)) }

// Code returns the address of a function's code.
func Code[F any](f F) uintptr {
	if Word(f) == nil {
		return 0
	}
	return *(*uintptr)(Word(f))
}

// Captured returns the one pointer that a closure has captured.
func Captured[P, F any](f F) (captured P) {
	if Word(f) == nil {
		return captured
	}
	return *(*P)(unsafe.Add(Word(f), unsafe.Sizeof(uintptr(0))))
}

// Cast returns v as another type with the same layout.
func Cast[To, From any](v From) To { return *(*To)(unsafe.Pointer(&v)) }

// Ref returns the address of a copy.
func Ref[T any](v T) *T { return &v }

// Value keeps the compiler from taking v for a constant.
func Value[T any](v T) T { return v }

// Is reports whether v holds a T.
func Is[T any](v any) bool {
	_, ok := v.(T)
	return ok
}

// As returns the T that v holds, or zero.
func As[T any](v any) T {
	t, _ := v.(T)
	return t
}

// Adopt returns v as a T, if it has the type of another package that T has the layout of.
func Adopt[T any](v any, path, name string) any {
	t := reflect.TypeOf(v)
	if t == nil || t.String() != name || t.PkgPath() != path && (t.Kind() != reflect.Pointer || t.Elem().PkgPath() != path) {
		return v
	}
	box := reflect.New(t)
	box.Elem().Set(reflect.ValueOf(v))
	return *(*T)(box.UnsafePointer())
}

// Literal reports whether a function is the literal that starts on a line of a file.
func Literal[F any](f F, file string, line int) bool {
	code := Code(f)
	if code == 0 {
		return false
	}
	path, start := runtime.FuncForPC(code).FileLine(code)
	return start == line && strings.HasSuffix(path, file)
}

// Has reports whether a map has a key.
func Has[K comparable, V any](m map[K]V, key K) bool {
	_, ok := m[key]
	return ok
}

// Keys returns the keys of a map.
func Keys[K comparable, V any](m map[K]V) []K {
	keys := make([]K, 0, len(m))
	for key := range m {
		keys = append(keys, key)
	}
	return keys
}
