// Package cost estimates what ops cost on a machine.
//
// A [Target] answers questions such as [Arithmetic] and [Shuffle], which know no dialect.
// An op turns itself into such questions: by its opcode, or by being [Priced]. A [Model]
// brings the two together. Package targets has the built-in machines.
package cost

import (
	"math"
	"strconv"
)

// A Cost is a figure on a scale where the cheapest real instruction is 1. One that is
// computed from an unknown cost is unknown too, and is neither less nor more than another.
type Cost float64

// Unknown returns the cost of something that cannot be estimated.
func Unknown() Cost { return Cost(math.NaN()) }

// Known reports whether c is a figure.
func (c Cost) Known() bool { return !math.IsNaN(float64(c)) }

func (c Cost) String() string {
	if !c.Known() {
		return "unknown"
	}
	return strconv.FormatFloat(float64(c), 'f', -1, 64)
}

// A Kind says what a cost measures.
type Kind uint8

// The kinds of cost.
const (
	Throughput Kind = iota // the reciprocal of how many can start in a cycle
	Latency                // cycles until the result is ready
	Size                   // the amount of code
)

func (k Kind) String() string { return [...]string{"throughput", "latency", "size"}[k] }

// A Model measures one kind of cost on one target.
type Model struct {
	Target *Target
	Kind   Kind
}

// Of returns the target's answer to a question.
func (m Model) Of(q Query) Cost { return q.ask(m) }

// ByKind returns the one of three figures that the model measures.
func (m Model) ByKind(throughput, latency, size Cost) Cost {
	return [...]Cost{throughput, latency, size}[m.Kind]
}
