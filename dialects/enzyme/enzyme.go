// Package enzyme is the dialect in which derivatives are asked for, and in which
// they keep their tape.
//
// Package deriv under it has the pass that answers the requests, and package tape
// the passes that remove the other ops.
package enzyme

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the enzyme dialect.
var Dialect = &mlir.Dialect{
	Name:        "enzyme",
	Doc:         "asks for derivatives, and holds their tape.",
	Defs:        definitions,
	Requires:    []*mlir.Dialect{arith.Dialect},
	Materialize: arith.Materialize,
	VerifyAttr:  verifyAttr,
	Attach:      attachSyntax,
}

// The attributes by which a loop asks for checkpointing.
const (
	// EnableCheckpointing is true to recompute the loop's states, rather than keep them all.
	EnableCheckpointing = "enzyme.enable_checkpointing"
	// CheckpointPeriod is the number of states to keep. It defaults to about the root of the trip count.
	CheckpointPeriod = "enzyme.checkpoint_period"
	// BinomialCheckpointing chooses the binomial schedule over equal segments.
	BinomialCheckpointing = "enzyme.binomial_checkpointing"
)
