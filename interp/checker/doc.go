// Package checker finds wrong rewrites, by running code before and after them on the interpreter.
//
// A [Watcher] checks each rewrite of a run, on the ops that it touches. [Config.Rule] checks a text
// rule on its own, on all values of narrow types and on samples of wide ones.
//
// The new code must give the same results, leave the same in memory, print the same and make the same calls
// of external functions. It may do anything where the old code had undefined behaviour, give any value for
// poison, and use the freedom that the fast-math flags of the rewritten ops give. Passing is evidence, not proof.
package checker

import (
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
)

// A Config says how code is run. The zero value is ready.
type Config struct {
	// Seed chooses the inputs that are not boundary values.
	Seed uint64
	// Libraries define external functions. A call of any other is recorded, and returns arbitrary values.
	Libraries []interp.Library
	// Types, if set, are those that the variables of a rule are given, in place of the usual list.
	Types []mlir.Type
	// Prover, unless it is nil, is asked for proofs.
	Prover *prove.Prover
	// ProveFirst spares a rule all but a few runs for the types at which it is soon proved. That suits a search among many rules.
	ProveFirst bool
}
