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
