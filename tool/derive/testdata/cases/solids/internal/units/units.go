// Package units cannot be imported by the package that is differentiated.
package units

// A Length is in metres.
type Length float64

// Inch is a variable that only a link can reach.
var Inch Length = 0.0254

// A Box has sides.
type Box struct{ Sides []Length }
