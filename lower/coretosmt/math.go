package coretosmt

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
)

// Math gives the math dialect its meaning.
var Math mlir.Plugin = &mlir.Extension{Dialect: math.Dialect, Attach: func(r *mlir.Registry) { prove.Define(r, clamp, math.ClampFDef) }}

// clamp gives poison for an empty range, which the op's expansion cannot say.
func clamp(e *prove.Encoder, op *mlir.Op) {
	e.Expand(op)
	t, least, most := mlir.ElemType(op.Result(0).Type()), e.Get(op.Operand(1)), e.Get(op.Operand(2))
	isAbove := opcode.Operation{Code: opcode.FCmp, Predicate: opcode.Greater}
	var result prove.Value
	for i, l := range e.Get(op.Result(0)) {
		isEmpty := e.Compute(isAbove, mlir.I1, []mlir.Type{t, t}, least[i:i+1], most[i:i+1])
		result = append(result, l.PoisonIf(isEmpty[0].Bits.Bit(0)))
	}
	e.Set(op.Result(0), result)
}
