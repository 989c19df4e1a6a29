// Package mistyped does not compile, even with its derivative.
package mistyped

//gomlir:grad x
func F(x float64) float64 { return x }

var _, _ = FGrad(1)

var _, _ = FGrad(1, 2) // want too many arguments
