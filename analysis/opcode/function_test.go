package opcode_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/stretchr/testify/require"
)

// binaryOp returns an op that computes code on two unknown values.
func binaryOp(code opcode.Code, typeIn func(*mlir.Context) mlir.Type) *mlir.Op {
	def := &mlir.OpDef{
		Name: "calc.op", Operands: mlir.Fields{{Name: "a"}, {Name: "b"}}, Results: mlir.Fields{{Name: "c"}},
		Traits: mlir.Traits{mlir.SameTypes, code},
	}
	ctx := mlir.NewContext(&mlir.Dialect{Name: "calc", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: def}}}})
	return mlir.NewBuilder(ctx).Create(def, mlir.Parts{Operands: ctx.NewBlock(typeIn(ctx), typeIn(ctx)).Args()})
}

// forAllPairs calls check with the value of an op for each two numbers on which it has one.
func forAllPairs(t *testing.T, codes []opcode.Code, check func(op *mlir.Op, x, y, want apint.Int)) {
	var integers, floats []apint.Int
	for n := range int64(16) {
		integers = append(integers, apint.New(4, n))
	}
	for _, x := range []float64{0, 1, 2.5, math.Inf(1)} {
		floats = append(floats, apfloat.FromFloat64(apfloat.F32, x).Bits(), apfloat.FromFloat64(apfloat.F32, x).Neg().Bits())
	}
	floats = append(floats, apfloat.F32.NaN().Bits())
	for _, code := range codes {
		op, numbers := binaryOp(code, func(ctx *mlir.Context) mlir.Type { return ctx.IntType(4) }), integers
		if code.Accepts(mlir.F32, mlir.F32, mlir.F32) {
			op, numbers = binaryOp(code, func(*mlir.Context) mlir.Type { return mlir.F32 }), floats
		}
		f, ok := opcode.Of(op).On(op.Result(0).Type(), mlir.TypesOf(op.Operands())...)
		require.True(t, ok, code)
		for _, x := range numbers {
			for _, y := range numbers {
				if want, outcome := f.At(x, y, apint.Int{}); outcome == opcode.Defined {
					check(op, x, y, want)
				}
			}
		}
	}
}

func requireSame(t *testing.T, op *mlir.Op, x, y, want, got apint.Int) {
	isNaN := func(bits apint.Int) bool { return bits.Width() == 32 && apfloat.FromBits(apfloat.F32, bits).IsNaN() }
	code := opcode.Of(op).Code
	// These two may give either zero.
	eitherZero := (code == opcode.MaxNum || code == opcode.MinNum) && x.Or(y).Shl(1).IsZero()
	require.True(t, want == got || isNaN(want) && isNaN(got) || eitherZero, "%s of %s and %s is %s, not %s", code, x, y, want, got)
}

var withFormula = []opcode.Code{
	opcode.SCeilDiv, opcode.UCeilDiv, opcode.SFloorDiv, opcode.SMax, opcode.SMin, opcode.UMax, opcode.UMin,
	opcode.Maximum, opcode.Minimum, opcode.MaxNum, opcode.MinNum,
}

func TestFormulasGiveTheValue(t *testing.T) {
	forAllPairs(t, withFormula, func(op *mlir.Op, x, y, want apint.Int) {
		formula, err := opcode.Expand(op, mlir.Index)
		require.NoError(t, err)
		got := opcode.Run(formula, []apint.Int{x, y}, func(term *opcode.Term, args []apint.Int) apint.Int {
			if n, ok := mlir.ConstInt(term.Constant); ok {
				return n
			}
			f, _ := term.Operation.On(term.Type, term.ArgTypes()...)
			args = append(args, apint.Int{}, apint.Int{})
			n, outcome := f.At(args[0], args[1], args[2])
			require.Equal(t, opcode.Defined, outcome)
			return n
		})
		requireSame(t, op, x, y, want, got[0])
	})
}

func TestShortcutsGiveTheValue(t *testing.T) {
	taken := 0
	forAllPairs(t, append([]opcode.Code{
		opcode.Add, opcode.Sub, opcode.Mul, opcode.Shl, opcode.LShr, opcode.AShr, opcode.SDiv, opcode.UDiv, opcode.SRem, opcode.URem,
		opcode.SRemWrap, opcode.And, opcode.Or, opcode.Xor, opcode.FAdd, opcode.FSub, opcode.FMul, opcode.FDiv,
	}, withFormula...), func(op *mlir.Op, x, y, want apint.Int) {
		ctx, operands := op.Context(), slices.Clone(op.Operands())
		var right mlir.Attribute = ctx.WideIntAttr(ctx.IntType(y.Width()), y)
		if op.Result(0).Type() == mlir.F32 {
			right = ctx.ExactFloatAttr(apfloat.FromBits(apfloat.F32, y))
		}
		if x == y {
			op.SetOperand(1, operands[0])
			defer op.SetOperands(operands...)
		}
		got := x
		switch folded := opcode.Fold(op, []mlir.Attribute{nil, right}); folded {
		case nil:
			return
		case operands[0]:
		case operands[1]:
			got = y
		default:
			got, _ = mlir.ConstInt(folded)
		}
		taken++
		requireSame(t, op, x, y, want, got)
	})
	require.Greater(t, taken, 500)
}

func ExampleOperation_On() {
	for _, flags := range []opcode.Flags{0, opcode.NoSignedWrap} {
		add, _ := opcode.Operation{Code: opcode.Add, Flags: flags}.On(mlir.I8, mlir.I8, mlir.I8)
		sum, outcome := add.At(apint.New(8, 100), apint.New(8, 100), apint.Int{})
		fmt.Println(sum, outcome == opcode.Poison)
	}
	// Output:
	// -56 false
	// -56 true
}
