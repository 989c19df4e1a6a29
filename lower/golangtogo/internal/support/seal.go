package support

import (
	"math"
	"reflect"
)

// A Seal finds out whether calls that a derivative does not follow change the floats of the parameters with shadows.
type Seal struct {
	// covered has each parameter with its shadow.
	covered [][2]reflect.Value
	// place is that of the first call since the seal was closed, or empty while it is open.
	place       string
	before, sum uint64
	seen        map[Visit]bool
	// floats remembers the answers of ReachesFloats.
	floats map[reflect.Type]bool
}

// A Visit is a reference that a seal has followed.
type Visit struct {
	typ            reflect.Type
	memory, shadow uintptr
	length         int
}

// Cover adds a parameter.
func (s *Seal) Cover(parameter, shadow any) {
	s.covered = append(s.covered, [2]reflect.Value{reflect.ValueOf(parameter), reflect.ValueOf(shadow)})
}

// Close comes before a call.
func (s *Seal) Close(place string) {
	if s.place == "" {
		s.place, s.before = place, s.digest()
	}
}

// Open panics if anything has changed since the seal was closed.
func (s *Seal) Open() {
	if s.place != "" && s.digest() != s.before {
		panic(s.place + ": error in a derivative: a call that is not followed, here or later, must not change a named parameter")
	}
	s.place = ""
}

// Reset opens the seal, and forgets the run.
func (s *Seal) Reset() {
	s.Open()
	clear(s.covered)
	s.covered = s.covered[:0]
}

func (s *Seal) digest() uint64 {
	if s.seen == nil {
		s.seen, s.floats = map[Visit]bool{}, map[reflect.Type]bool{}
	}
	s.sum = 0
	for _, pair := range s.covered {
		s.walk(pair[0], pair[1])
	}
	clear(s.seen)
	return s.sum
}

// add counts some bits with their address, so that the order of a walk does not matter.
func (s *Seal) add(v reflect.Value, content uint64) {
	const odd = 0x9e3779b97f4a7c15
	if v.CanAddr() {
		content += uint64(v.UnsafeAddr()) * odd
	}
	content = (content ^ content>>32) * odd
	s.sum += (content ^ content>>29) * odd
}

// walk adds what a value holds, and what it refers to wherever its shadow refers to something else.
func (s *Seal) walk(v, shadow reflect.Value) {
	if v.IsValid() && (!shadow.IsValid() || shadow.Type() != v.Type()) {
		shadow = v
	}
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		s.add(v, math.Float64bits(v.Float()))
	case reflect.Complex64, reflect.Complex128:
		s.add(v, math.Float64bits(real(v.Complex()))+3*math.Float64bits(imag(v.Complex())))
	case reflect.Struct:
		for i := range v.NumField() {
			s.walk(v.Field(i), shadow.Field(i))
		}
	case reflect.Array:
		s.walkElements(v, shadow)
	case reflect.Interface:
		s.walk(v.Elem(), shadow.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if !shadow.IsNil() && shadow.Pointer() != v.Pointer() && s.matters(v.Type()) {
			s.follow(v, shadow)
		}
	}
}

func (s *Seal) walkElements(v, shadow reflect.Value) {
	for i := 0; i < v.Len() && i < shadow.Len(); i++ {
		s.walk(v.Index(i), shadow.Index(i))
	}
}

func (s *Seal) follow(v, shadow reflect.Value) {
	s.add(v, uint64(v.Pointer()))
	visit := Visit{typ: v.Type(), memory: v.Pointer(), shadow: shadow.Pointer()}
	if v.Kind() == reflect.Slice {
		visit.length = v.Len()
	}
	if s.seen[visit] {
		return
	}
	s.seen[visit] = true
	switch v.Kind() {
	case reflect.Pointer:
		s.walk(v.Elem(), shadow.Elem())
	case reflect.Slice:
		s.walkElements(v, shadow)
	default:
		for entry := v.MapRange(); entry.Next(); {
			s.walk(entry.Value(), shadow.MapIndex(entry.Key()))
		}
	}
}

func (s *Seal) matters(t reflect.Type) bool {
	reaches, known := s.floats[t]
	if !known {
		reaches = ReachesFloats(t, map[reflect.Type]bool{})
		s.floats[t] = reaches
	}
	return reaches
}

// ReachesFloats reports whether a value of type t may lead to floats, other than by way of the types that are seen.
func ReachesFloats(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Float32, reflect.Float64, reflect.Complex64, reflect.Complex128, reflect.Interface:
		return true
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return ReachesFloats(t.Elem(), seen)
	case reflect.Struct:
		for i := range t.NumField() {
			if ReachesFloats(t.Field(i).Type, seen) {
				return true
			}
		}
	}
	return false
}
