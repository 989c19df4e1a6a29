// Package misspelt has faulty directives.
package misspelt

//gomlir:grad y // want has no parameter y
func A(x float64) float64 { return x }

//gomlir:grad // want needs the names
func B(x float64) float64 { return x }

//gomlir:gradient x // want is no directive
func C(x float64) float64 { return x }

// gomlir:grad x // want no space after
func D(x float64) float64 { return x }

//gomlir:grad x // want right above a function

func E(x float64) float64 { return x }

//gomlir:grad n // want n has no derivative
func F(n int) float64 { return float64(n) }

//gomlir:grad x // want first result is a float
func G(x float64) {}

//gomlir:grad x // want a generic function
func H[T ~float64](x T) T { return x }

//gomlir:grad x // want IGrad, which is declared already
func I(x float64) float64 { return x }

func IGrad() {}
