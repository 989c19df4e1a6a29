package facts

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/ranges"
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/mlir"
)

func attachRanges(r *mlir.Registry) {
	for entry := range index.Dialect.Defs.AllOps() {
		if opcode.CodeOf(entry.Def) != "" {
			ranges.Define(r, atEitherWidth, entry.Def)
		}
	}
}

// atEitherWidth returns a fact whose low half holds if an index of 64 bits is lowered to 32, as the dialect's folds do.
func atEitherWidth(v *mlir.Value, known ranges.Known) ranges.Fact {
	const narrow = 32
	resize := func(code opcode.Code, f ranges.Fact, width int) ranges.Fact {
		return ranges.Transfer(opcode.Operation{Code: code}, width, f)
	}
	lowered := func(v *mlir.Value, f ranges.Fact) ranges.Fact {
		if v.Type() != mlir.Index || f.Width() != mlir.IndexWidth {
			return f
		}
		return resize(opcode.Trunc, f, narrow)
	}
	var operands, halves []ranges.Fact
	for _, operand := range v.Op().Operands() {
		f := known.Of(operand)
		operands, halves = append(operands, f), append(halves, lowered(operand, f))
	}
	o := opcode.Declared(v.Op())
	whole := ranges.Transfer(o, known.Width(v), operands...)
	half := lowered(v, whole)
	if other := ranges.Transfer(o, half.Width(), halves...); half.Join(other) != half {
		return whole.Join(resize(opcode.SExt, other, whole.Width()))
	}
	return whole
}
