package eval_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/tool/standard"
)

// The quick code for up to 64 bits must agree with exact arithmetic, which is what wider integers use.
func TestFlagsAgreeWithExactArithmetic(t *testing.T) {
	type checked func(x, y apint.Int) (apint.Int, bool)
	shift := func(apply func(apint.Int, uint) (apint.Int, bool)) checked {
		return func(x, n apint.Int) (apint.Int, bool) {
			if !n.IsUint64() || n.Uint64() >= uint64(x.Width()) {
				return x, true
			}
			return apply(x, uint(n.Uint64()))
		}
	}
	exact := func(apply func(apint.Int, uint) apint.Int) checked {
		return shift(func(x apint.Int, n uint) (apint.Int, bool) { return apply(x, n), apply(x, n).Shl(n) != x })
	}
	ctx := mlir.NewContext(standard.Plugins())
	for op, want := range map[string]checked{
		"addi %x, %y overflow<nsw>": apint.Int.SAddOverflow, "addi %x, %y overflow<nuw>": apint.Int.UAddOverflow,
		"subi %x, %y overflow<nsw>": apint.Int.SSubOverflow, "subi %x, %y overflow<nuw>": apint.Int.USubOverflow,
		"muli %x, %y overflow<nsw>": apint.Int.SMulOverflow, "muli %x, %y overflow<nuw>": apint.Int.UMulOverflow,
		"shli %x, %y overflow<nsw>": shift(apint.Int.SShlOverflow), "shli %x, %y overflow<nuw>": shift(apint.Int.UShlOverflow),
		"shrsi %x, %y exact": exact(apint.Int.AShr), "shrui %x, %y exact": exact(apint.Int.LShr),
	} {
		for _, width := range []int{1, 4, 33, 64, 65} {
			typ := ctx.IntType(width)
			module, err := asm.Parse(ctx, "test.mlir",
				fmt.Sprintf("func.func @f(%%x: %s, %%y: %[1]s) -> %[1]s {\n%%z = arith.%s : %[1]s\nreturn %%z : %[1]s\n}", typ, op))
			require.NoError(t, err)
			m := interp.New(module)
			for _, x := range edges(width) {
				for _, y := range edges(width) {
					results, err := m.Call("f", interp.WideInt(x), interp.WideInt(y))
					require.NoError(t, err)
					z, poison := want(x, y)
					if got := results[0].Value; got.IsPoison() != poison || !poison && got.WideInt(width) != z {
						t.Fatalf("%s : %s with %s and %s gives %s", op, typ, x, y, results[0])
					}
				}
			}
		}
	}
}

func edges(width int) (values []apint.Int) {
	for _, base := range []apint.Int{
		apint.New(width, 0), apint.MinSigned(width), apint.New(width, 1).Shl(uint(width / 2)), apint.New(width, int64(width)),
	} {
		for offset := range int64(5) {
			values = append(values, base.Add(apint.New(width, offset-2)))
		}
	}
	return values
}
