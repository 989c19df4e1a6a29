package rewrite

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Folded returns the simplest form of a value that has just been built, and erases
// its op if that is another value:
//
//	sum := r.Folded(arith.AddI(r, x, y))
func (r *Rewriter) Folded(v *mlir.Value) *mlir.Value {
	if v.Op() == nil {
		return v
	}
	index := v.Index()
	return r.FoldedResults(v.Op())[index]
}

// FoldedResults is [Rewriter.Folded] for all results of an op.
func (r *Rewriter) FoldedResults(op mlir.OpLike) []*mlir.Value {
	for {
		switch r.fold(op.Op()) {
		case notFolded:
			return op.Op().Results()
		case foldedAway:
			return slices.Clone(r.folded)
		case foldedInPlace:
		}
	}
}

// Fold simplifies op by [mlir.Fold], building the constants that it needs, and
// reports whether it changed or replaced op.
func (r *Rewriter) Fold(op mlir.OpLike) bool { return r.fold(op.Op()) != notFolded }

type foldOutcome uint8

const (
	notFolded foldOutcome = iota
	foldedInPlace
	foldedAway // The replacements are in Rewriter.folded.
)

func (r *Rewriter) fold(op *mlir.Op) foldOutcome {
	if op.Def() == nil || op.Has(mlir.ConstantLike) {
		return notFolded
	}
	r.consts = r.consts[:0]
	for _, v := range op.Operands() {
		r.consts = append(r.consts, mlir.ConstantOf(v))
	}
	var results mlir.FoldResults
	switch result := mlir.Fold(op, r.consts).(type) {
	case nil:
		return notFolded
	case mlir.FoldResults:
		results = result
	case *mlir.Value, mlir.Attribute:
		results = mlir.FoldResults{result}
	default:
		r.touched(Modified, op)
		return foldedInPlace
	}
	if !r.materialize(op, results) {
		return notFolded
	}
	r.Replace(op, r.folded...)
	return foldedAway
}

// materialize sets r.folded to a value for each result of a fold. It builds
// constants unannounced at first, so that a failure leaves no trace.
func (r *Rewriter) materialize(op *mlir.Op, results mlir.FoldResults) bool {
	if len(results) != len(op.Results()) {
		return false
	}
	saved, last := *r.Builder, op.Prev()
	r.StandAt(op)
	r.OnInsert = nil
	r.folded = r.folded[:0]
	for i, result := range results {
		v, _ := result.(*mlir.Value)
		if value, ok := result.(mlir.Attribute); ok {
			v = r.Materialize(op.Info(), value, op.Result(i).Type())
		}
		if v == nil || v.Op() == op {
			break
		}
		r.folded = append(r.folded, v)
	}
	*r.Builder = saved

	if len(r.folded) < len(results) {
		for op.Prev() != last {
			op.Prev().Erase()
		}
		return false
	}
	if op.Prev() != last {
		built := op.Block().First()
		if last != nil {
			built = last.Next()
		}
		for ; built != op; built = built.Next() {
			r.touched(Inserted, built)
		}
	}
	return true
}
