package enzyme

import "github.com/gomlir/gomlir/mlir"

// MostSteps is the most that [Progress] takes. Its products overflow for more.
const MostSteps = 1 << 31

// Progress returns what enzyme.binomial_progress does: the number of steps to advance, by
// Griewank's schedule. The budget counts the checkpoint that the steps start from, and is at least 1.
func Progress(steps, budget int64) int64 {
	if budget = min(budget, steps); budget <= 1 {
		return max(steps-1, 0)
	}
	// reach is the number of steps that the budget reverses if none is run more than repeats times.
	reach, repeats := int64(1), int64(0)
	for float64(reach)*float64(budget+repeats+1)/float64(repeats+1) < float64(steps) {
		repeats++
		reach = reach * (budget + repeats) / repeats
	}
	return min(reach, steps-reach*budget/(budget+repeats))
}

// Fold computes the result of constant operands.
func (op *BinomialProgressOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	steps, known := mlir.ConstInt(consts[0])
	budget, alsoKnown := mlir.ConstInt(consts[1])
	if !known || !alsoKnown || steps.Int64() > MostSteps {
		return nil
	}
	return op.Op().Context().IntAttr(op.Advance().Type(), Progress(steps.Int64(), budget.Int64()))
}
