package deriv

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A sine reduces a huge angle by Payne and Hanek's method: it multiplies the digits of the float by those of 2/π in integers,
// and scales the remainder back by this constant. No rule for bits can follow that, but the remainder moves with the angle's size.
const quarterTurnPerUnit = math.Pi / 2 / (1 << 62)

// reducedAngle marks the sum 0 * |angle| + remainder, whose derivative is that of |angle|.
const reducedAngle = "autodiff.reduced_angle"

func reductionRule(_ *autodiff.Module, op *llvm.FMulAddOp) autodiff.Rule {
	if op.Op().Attr(reducedAngle) == nil {
		return nil
	}
	return ruleLike("fadd")[:1]
}

func markReduction(b *mlir.Builder, op *mlir.Op) {
	if op.Def() != llvm.FMulDef || !mlir.IsFloat(op.Operand(1), quarterTurnPerUnit) || opcode.Of(op.Operand(0)).Code != opcode.SIToFP {
		return
	}
	remainder := op.Result(0)
	uses, angles := slices.Collect(remainder.Uses()), digitsBehind(op.Operand(0).Op().Operand(0))
	t := remainder.Type()
	if len(angles) != 1 || mlir.ElemType(t) != mlir.F64 || angles[0].Type() != b.Context().WithElem(t, mlir.I32) {
		return
	}
	b.Point = mlir.After(op)
	size := llvm.FAbs(b, llvm.FPExt(b, t, llvm.Bitcast(b, b.Context().WithElem(t, mlir.F32), angles[0])))
	marked := llvm.FMulAdd(b, size, llvm.ConstantFloat(b, t, 0), remainder, mlir.With(reducedAngle, mlir.UnitValue))
	for _, use := range uses {
		use.Set(marked)
	}
}

// digitsBehind returns the bits of the floats whose fractions an integer is computed from, as far as a short search finds them.
func digitsBehind(n *mlir.Value) (floats []*mlir.Value) {
	const most, fraction = 128, 1<<23 - 1
	seen := []*mlir.Value{n}
	for i := 0; i < min(len(seen), most); i++ {
		switch v, code := seen[i], opcode.Of(seen[i]).Code; {
		case code == opcode.And && mlir.IsInt(v.Op().Operand(1), fraction):
			floats = append(floats, v.Op().Operand(0))
		case code != "":
			for _, operand := range v.Op().Operands() {
				if !slices.Contains(seen, operand) {
					seen = append(seen, operand)
				}
			}
		}
	}
	return floats
}
