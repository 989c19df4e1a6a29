// Package solids has much that other packages cannot name.
package solids

import (
	"math"

	"cases/solids/internal/units"
)

var weights = []float64{0.5, 0.25, 2}

// A Solid has a volume.
type Solid interface{ Volume(scale float64) float64 }

type ball struct{ radius float64 }

func (b ball) Volume(scale float64) float64 { return math.Pow(b.radius*scale, 3) }

type cube struct{ side float64 }

func (c *cube) Volume(scale float64) float64 { return c.side * c.side * c.side * scale }

// Ball and Cube return types that are not exported.
func Ball(radius float64) Solid { return ball{radius} }
func Cube(side float64) Solid   { return &cube{side} }

type layer struct {
	depth float64
	box   units.Box
}

// Layers is exported, but its elements are not.
type Layers []layer

// A Stack has layers.
type Stack struct {
	Layers Layers
	count  int
}

// Add puts a layer on top.
func (s *Stack) Add(depth float64) {
	s.count++
	s.Layers = append(s.Layers, layer{depth, units.Box{Sides: []units.Length{units.Length(depth) * units.Inch, 2}}})
}

// Weigh adds up the layers.
func (s Stack) Weigh() (sum float64) {
	for i, l := range s.Layers {
		sum += weights[i%len(weights)] * l.depth * float64(l.box.Sides[0]*l.box.Sides[1])
	}
	return sum * float64(s.count)
}
