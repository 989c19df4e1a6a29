// Package refused has functions that cannot be imported.
package refused

import "unsafe"

//gomlir:grad x
func Go(x float64) (y float64) {
	go func() { y = x }() // want a go statement
	return y
}

//gomlir:grad x
func Unsafe(x float64) float64 {
	return *(*float64)(unsafe.Pointer(&x)) // want package unsafe
}

//gomlir:grad x
func Recover(x float64) float64 {
	defer func() {
		_ = recover() // want recover
	}()
	return x
}

//gomlir:grad x
func Keys(x float64) (sum float64) {
	for key := range map[float64]bool{x: true} { // want the keys of a map
		sum += key
	}
	return sum
}

type (
	eight   struct{ a, b, c, d, e, f, g, h float64 }
	square  struct{ a, b, c, d, e, f, g, h eight }
	cube    struct{ a, b, c, d, e, f, g, h square }
	largest struct{ a, b, c, d, e, f, g, h cube }
	beyond  struct{ a, b largest }
)

//gomlir:grad p
func Copies(p, q *beyond) float64 {
	*q = *p // want more than 4096 fields
	return q.a.a.a.a.a
}
