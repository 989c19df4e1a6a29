// Package opaque has derivatives that would get lost.
package opaque

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"sync/atomic"
)

func relay(x float64) float64 {
	pipe := make(chan float64, 1) // want a channel
	pipe <- x
	return <-pipe
}

//gomlir:grad x
func Relayed(x float64) float64 { return relay(x) }

//gomlir:grad x
func NotRelayed(x float64) float64 { return relay(2) * x }

//gomlir:tangent x
func Text(x float64) float64 {
	y, _ := strconv.ParseFloat(fmt.Sprint(x), 64) // want strconv.ParseFloat
	return y
}

func flip(bits uint64) uint64 { return bits ^ 1<<63 }

//gomlir:grad x
func Bits(x float64) float64 {
	return math.Float64frombits(flip(math.Float64bits(x))) // want math.Float64frombits
}

//gomlir:grad x
func JSON(x []float64) (y float64) {
	text, _ := json.Marshal(x[0]) // want json.Marshal
	_ = json.Unmarshal(text, &y)  // want json.Unmarshal
	return y
}

var held atomic.Value

//gomlir:grad x
func Held(x float64) float64 {
	held.Store(x)                // want Store
	return held.Load().(float64) // want Load
}

//gomlir:grad x
func Unknown(x float64, f func(float64, float64) float64) float64 {
	return f(x, x) // want a function that this package does not know
}

//gomlir:grad x
func Closure(x float64, f func(float64) float64) float64 {
	return f(x) // want may go to the closure at opaque.go
}

func scaled(k float64) float64 { return Closure(1, func(v float64) float64 { return k * v }) }

type layer interface{ apply(float64) float64 }

type gain float64

func (g gain) apply(v float64) float64 { return float64(g) * v }

//gomlir:grad layers
func Boxed(layers []layer) float64 {
	return layers[0].apply(2) // want a pointer receiver
}

//gomlir:rule traceGrad
func trace(m [][]float64) float64 { return m[0][0] }

func traceGrad(m [][]float64) float64 { return trace(m) }

//gomlir:grad m
func Uncovered(m [][]float64) float64 {
	return trace(m) // want the rule of trace covers
}

//gomlir:grad x
func Nested(x float64) float64 {
	_, dx := NotRelayedGrad(x) // want NotRelayedGrad
	return dx
}

//gomlir:grad x
func Neighbour(x float32) float32 {
	return math.Nextafter32(x, 2) // want math.Nextafter32
}
