package apint_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/mlir/apint"
)

var widths = []int{0, 1, 2, 7, 8, 31, 32, 33, 63, 64, 65, 72, 127, 128, 129, 300}

func pow2(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// wrap is the model of an Int: v modulo 2^width, read as signed or unsigned.
func wrap(width int, v *big.Int, signed bool) *big.Int {
	v = new(big.Int).Mod(v, pow2(width))
	if signed && width > 0 && v.Bit(width-1) == 1 {
		v.Sub(v, pow2(width))
	}
	return v
}

// randomBig favours values near powers of two, where carries and representations change.
func randomBig(r *rand.Rand, width int) *big.Int {
	v := pow2([]int{0, 63, 64, max(width-1, 0), r.IntN(width + 1)}[r.IntN(5)])
	v.Add(v, big.NewInt(r.Int64N(3)-1))
	if r.IntN(3) == 0 {
		for range width/64 + 1 {
			v.Lsh(v, 64).Or(v, new(big.Int).SetUint64(r.Uint64()))
		}
	}
	if r.IntN(2) == 0 {
		v.Neg(v)
	}
	return v
}

func forEachPair(visit func(x, y apint.Int)) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, width := range widths {
		for range 300 {
			visit(apint.FromBig(width, randomBig(r, width)), apint.FromBig(width, randomBig(r, width)))
		}
	}
}

func TestRepresentation(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, width := range widths {
		for range 200 {
			v := randomBig(r, width)
			x, signed, unsigned := apint.FromBig(width, v), wrap(width, v, true), wrap(width, v, false)
			require.Equal(t, width, x.Width())
			require.Zero(t, signed.Cmp(x.Big(true)))
			require.Zero(t, unsigned.Cmp(x.Big(false)))
			require.Equal(t, signed.String(), x.String())
			require.Equal(t, "="+unsigned.String(), string(x.AppendDecimal([]byte("="), false)))
			require.Equal(t, wrap(64, signed, true).Int64(), x.Int64())
			require.Equal(t, wrap(64, unsigned, false).Uint64(), x.Uint64())
			require.Equal(t, signed.IsInt64(), x.IsInt64())
			require.Equal(t, unsigned.IsUint64(), x.IsUint64())
			require.Equal(t, signed.Sign() < 0, x.IsNegative())
			require.Equal(t, signed.Sign() == 0, x.IsZero())
			require.Equal(t, unsigned.String() == "1", x.IsOne())
			require.Equal(t, x == apint.MaxUnsigned(width), x.IsAllOnes())
			require.Equal(t, width > 0 && x == apint.MinSigned(width), x.IsMinSigned())
			require.Equal(t, width > 0 && x == apint.MaxSigned(width), x.IsMaxSigned())
			require.True(t, x.Equal(apint.FromBig(width, unsigned)))
			require.Equal(t, x.Hash(), apint.FromBig(width, signed).Hash())
			require.Equal(t, apint.FromBig(width, new(big.Int).Neg(v)), x.Neg())
			require.Equal(t, apint.FromBig(width, new(big.Int).Abs(signed)), x.Abs())

			bytes := unsigned.FillBytes(make([]byte, (width+7)/8))
			slices.Reverse(bytes)
			require.Equal(t, "="+string(bytes), string(x.AppendBytes([]byte("="))))
			if width%8 != 0 {
				bytes[len(bytes)-1] |= 0x80
			}
			require.Equal(t, x, apint.FromBytes(width, string(bytes)+"\xff"))

			to := widths[r.IntN(len(widths))]
			require.Equal(t, apint.FromBig(to, signed), x.SExt(to))
			require.Equal(t, apint.FromBig(to, unsigned), x.ZExt(to))
			require.Equal(t, apint.FromBig(min(to, width), v), x.Trunc(min(to, width)))
		}
	}
}

type (
	operation = func(x, y apint.Int) apint.Int
	model     = func(z, x, y *big.Int) *big.Int
)

func floorDiv(z, x, y *big.Int) *big.Int {
	quotient := new(big.Rat).SetFrac(x, y)
	return z.Div(quotient.Num(), quotient.Denom())
}

func ceilDiv(z, x, y *big.Int) *big.Int { return z.Neg(floorDiv(z, new(big.Int).Neg(x), y)) }

func lesser(_, x, y *big.Int) *big.Int  { return slices.MinFunc([]*big.Int{x, y}, (*big.Int).Cmp) }
func greater(_, x, y *big.Int) *big.Int { return slices.MaxFunc([]*big.Int{x, y}, (*big.Int).Cmp) }

func TestBinaryOperations(t *testing.T) {
	for name, c := range map[string]struct {
		signed, unsigned operation
		model            model
		divides          bool
	}{
		"add":   {apint.Int.Add, apint.Int.Add, (*big.Int).Add, false},
		"sub":   {apint.Int.Sub, apint.Int.Sub, (*big.Int).Sub, false},
		"mul":   {apint.Int.Mul, apint.Int.Mul, (*big.Int).Mul, false},
		"and":   {apint.Int.And, apint.Int.And, (*big.Int).And, false},
		"or":    {apint.Int.Or, apint.Int.Or, (*big.Int).Or, false},
		"xor":   {apint.Int.Xor, apint.Int.Xor, (*big.Int).Xor, false},
		"min":   {apint.Int.SMin, apint.Int.UMin, lesser, false},
		"max":   {apint.Int.SMax, apint.Int.UMax, greater, false},
		"div":   {apint.Int.SDiv, apint.Int.UDiv, (*big.Int).Quo, true},
		"rem":   {apint.Int.SRem, apint.Int.URem, (*big.Int).Rem, true},
		"floor": {apint.Int.SFloorDiv, apint.Int.UDiv, floorDiv, true},
		"ceil":  {apint.Int.SCeilDiv, apint.Int.UCeilDiv, ceilDiv, true},
	} {
		forEachPair(func(x, y apint.Int) {
			if c.divides && y.IsZero() {
				return
			}
			for signed, op := range map[bool]operation{true: c.signed, false: c.unsigned} {
				want := apint.FromBig(x.Width(), c.model(new(big.Int), x.Big(signed), y.Big(signed)))
				require.Equal(t, want, op(x, y), "%s %v, %v: i%d, signed %v", name, x, y, x.Width(), signed)
			}
		})
	}
}

func TestCompareAndMulHigh(t *testing.T) {
	forEachPair(func(x, y apint.Int) {
		require.Equal(t, x.Big(true).Cmp(y.Big(true)), x.SCmp(y))
		require.Equal(t, x.Big(false).Cmp(y.Big(false)), x.UCmp(y))
		for signed, got := range map[bool]apint.Int{true: x.SMulHigh(y), false: x.UMulHigh(y)} {
			product := new(big.Int).Mul(x.Big(signed), y.Big(signed))
			require.Equal(t, apint.FromBig(x.Width(), product.Rsh(product, uint(x.Width()))), got)
		}
	})
}

func TestOverflowAndSaturation(t *testing.T) {
	forEachPair(func(x, y apint.Int) {
		width, n := x.Width(), uint(y.Uint64()%uint64(x.Width()+2))
		shl := func(z, x, _ *big.Int) *big.Int { return z.Lsh(x, n) }
		for i, c := range []struct {
			signed    bool
			model     model
			checked   func(apint.Int) (apint.Int, bool)
			saturated apint.Int
		}{
			{true, (*big.Int).Add, x.SAddOverflow, x.SAddSat(y)},
			{false, (*big.Int).Add, x.UAddOverflow, x.UAddSat(y)},
			{true, (*big.Int).Sub, x.SSubOverflow, x.SSubSat(y)},
			{false, (*big.Int).Sub, x.USubOverflow, x.USubSat(y)},
			{true, (*big.Int).Mul, x.SMulOverflow, x.SMulSat(y)},
			{false, (*big.Int).Mul, x.UMulOverflow, x.UMulSat(y)},
			{true, shl, func(apint.Int) (apint.Int, bool) { return x.SShlOverflow(n) }, x.SShlSat(n)},
			{false, shl, func(apint.Int) (apint.Int, bool) { return x.UShlOverflow(n) }, x.UShlSat(n)},
		} {
			least, limit := new(big.Int), pow2(width)
			if c.signed && width > 0 {
				limit = pow2(width - 1)
				least.Neg(limit)
			}
			exact := c.model(new(big.Int), x.Big(c.signed), y.Big(c.signed))
			clamped := greater(nil, least, lesser(nil, exact, limit.Sub(limit, big.NewInt(1))))
			wrapped, overflow := c.checked(y)
			require.Equal(t, apint.FromBig(width, exact), wrapped, "case %d: %v, %v", i, x, y)
			require.Equal(t, clamped.Cmp(exact) != 0, overflow, "case %d: %v, %v", i, x, y)
			require.Equal(t, apint.FromBig(width, clamped), c.saturated, "case %d: %v, %v", i, x, y)
		}
	})
}

// binary returns the bits of x as text, the model of the bit operations.
func binary(x apint.Int) string {
	return new(big.Int).Add(x.Big(false), pow2(x.Width())).Text(2)[1:]
}

func TestBitOperations(t *testing.T) {
	forEachPair(func(x, y apint.Int) {
		width, text := x.Width(), binary(x)
		n := uint(y.Uint64() % uint64(width+3))
		require.Equal(t, apint.FromBig(width, new(big.Int).Lsh(x.Big(true), n)), x.Shl(n))
		require.Equal(t, apint.FromBig(width, new(big.Int).Rsh(x.Big(true), n)), x.AShr(n))
		require.Equal(t, apint.FromBig(width, new(big.Int).Rsh(x.Big(false), n)), x.LShr(n))
		require.Equal(t, apint.FromBig(width, new(big.Int).Not(x.Big(true))), x.Not())
		require.True(t, x.Shl(1<<31).IsZero())
		require.Equal(t, x.Big(false).Bit(int(n)) == 1, x.Bit(int(n)))
		require.Equal(t, strings.Count(text, "1"), x.OnesCount())
		require.Equal(t, strings.Count(text, "1") == 1, x.IsPowerOfTwo())
		require.Equal(t, width-len(strings.TrimLeft(text, "0")), x.LeadingZeros())
		require.Equal(t, width-len(strings.TrimRight(text, "0")), x.TrailingZeros())

		turn, joined := int(n)%max(width, 1), text+binary(y)
		require.Equal(t, joined[turn:][:width], binary(x.FunnelShl(y, n)))
		require.Equal(t, joined[width-turn:][:width], binary(x.FunnelShr(y, n)))
		if width > 0 {
			require.Equal(t, len(strings.TrimLeft(text, text[:1]))+1, x.SignedBitLen())
		}

		reversed := []byte(text)
		slices.Reverse(reversed)
		require.Equal(t, string(reversed), binary(x.Reverse()))
		if width%8 == 0 {
			bytes := x.AppendBytes(nil)
			slices.Reverse(bytes)
			require.Equal(t, apint.FromBytes(width, string(bytes)), x.ReverseBytes())
		}
	})
}

func TestParseUnsigned(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, width := range append(widths, 20000) {
		for range 60 {
			v := randomBig(r, width)
			v.Abs(v).Rsh(v, uint(r.IntN(2)*64))
			for _, format := range []string{"%d", "000%d", "0x%x", "0x00%X"} {
				x, ok := apint.ParseUnsigned(fmt.Sprintf(format, v), width)
				require.Equal(t, v.BitLen() <= width, ok, "%v in i%d", v, width)
				if ok {
					require.Equal(t, apint.FromBig(width, v), x)
				}
			}
		}
	}
	long := strings.Repeat("9", 30)
	for _, text := range []string{"", "0x", "-1", "+1", "1_0", "1a", "0xg", "0X1", " 1", "0x@", long + "a", long + "_1"} {
		_, ok := apint.ParseUnsigned(text, 512)
		assert.False(t, ok, text)
	}
	_, ok := apint.ParseUnsigned(strings.Repeat("9", 5_000_000), 128)
	assert.False(t, ok)
	x, ok := apint.ParseUnsigned(strings.Repeat("0", 5_000_000)+"7", 3)
	assert.True(t, ok)
	assert.EqualValues(t, 7, x.Uint64())
}

func TestMisusePanics(t *testing.T) {
	assert.PanicsWithError(t, "apint: operands have widths 8 and 9", func() { apint.New(8, 1).Add(apint.New(9, 1)) })
	assert.Panics(t, func() { apint.New(-1, 0) })
	assert.Panics(t, func() { apint.New(apint.MaxWidth+1, 0) })
	assert.Panics(t, func() { apint.New(128, 1).UDiv(apint.New(128, 0)) })
	assert.Panics(t, func() { apint.New(12, 1).ReverseBytes() })
}

func TestNarrowAndSmallValuesDoNotAllocate(t *testing.T) {
	buffer := make([]byte, 0, 64)
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		x, _ := apint.ParseUnsigned("18446744073709551615", 64)
		y := apint.FromBytes(64, "\x01\x02\x03\x04\x05\x06\x07\x88")
		x = x.SMulSat(y).SCeilDiv(y).FunnelShl(y, 3).Not().Reverse().Trunc(17).SExt(apint.MaxWidth)
		x.AppendDecimal(y.AppendBytes(buffer), true)
	}))
}
