package vectortollvm

import (
	"errors"

	"github.com/gomlir/gomlir/dialects/vector/lowering"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// The options of [ToSCF].
var (
	fullUnroll    = pass.Bool("full-unroll", false, "write out each smaller transfer, in place of a loop over a buffer")
	targetRank    = pass.Int("target-rank", 1, "the highest rank of the transfers that remain")
	lowerTensors  = pass.Bool("lower-tensors", false, "also convert transfers from and to tensors")
	lowerScalable = pass.Bool("lower-scalable", false, "write a transposed scalable vector row by row, in a loop")
)

// ToSCF is convert-vector-to-scf. Its context needs [Plugin].
var ToSCF = &pass.Pass{
	Name:    "convert-vector-to-scf",
	Doc:     "turns transfers into loops over transfers of a lower rank, and prints of vectors into loops over their elements.",
	Options: pass.Options{fullUnroll, targetRank, lowerTensors, lowerScalable},
	Run:     runToSCF,
}

func runToSCF(r *pass.Run) error {
	options := lowering.SCFOptions{
		Rank: targetRank.Get(r), Unroll: fullUnroll.Get(r), Tensors: lowerTensors.Get(r), Scalable: lowerScalable.Get(r),
	}
	if options.Rank < 0 {
		return errors.New("needs a target-rank of at least 0")
	}
	patterns := append(lowering.TransferToSCF(options), printVector)
	_, err := r.Rewrite(rewrite.Driver{Patterns: patterns, BottomUp: true})
	return err
}
