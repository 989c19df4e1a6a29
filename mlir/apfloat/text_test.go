package apfloat

import (
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/mlir/apint"
)

var samples = flag.Int("samples", 1000, "scales the number of random values in the tests of text")

// upstreamText returns what mlir-opt prints for each literal of a format.
func upstreamText(t *testing.T, f *Format, literals []string) []string {
	t.Helper()
	path, err := exec.LookPath("mlir-opt-22")
	if err != nil {
		t.Skip("mlir-opt-22 is not installed")
	}
	suffix := " : " + f.name
	cmd := exec.CommandContext(t.Context(), path)
	cmd.Stdin = strings.NewReader("module attributes {a.b = [" + strings.Join(literals, suffix+",\n") + suffix + "]} {}")
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%.1000s", out)
	_, list, _ := strings.Cut(string(out), "[")
	list, _, _ = strings.Cut(list, "]")
	texts := strings.Split(strings.ReplaceAll(list, suffix, ""), ", ")
	require.Len(t, texts, len(literals))
	return texts
}

func TestPrintingMatchesUpstream(t *testing.T) {
	for _, f := range Formats() {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			// mlir-opt takes some 20 ms over an exponent far beyond float64, so keep few.
			distant := 0
			values := slices.DeleteFunc(sample(f, 10**samples), func(x Float) bool {
				_, exp := x.decode()
				if !x.IsFinite() || x.IsZero() || max(exp, -exp) < 1200 {
					return false
				}
				distant++
				return distant%200 != 0
			})
			t.Log(len(values), "values")
			var patterns []string
			for _, x := range values {
				patterns = append(patterns, fmt.Sprintf("%#x", x.Bits().Big(false)))
			}
			for i, want := range upstreamText(t, f, patterns) {
				if got := values[i].String(); got != want {
					require.Equal(t, want, got, patterns[i])
				}
			}
		})
	}
}

// randomLiteral returns a literal at, or barely off, a point halfway between two
// values of f, or else one of random digits.
func randomLiteral(r *rand.Rand, f *Format) string {
	x := randomValue(r, f)
	if !x.IsFinite() || r.IntN(3) == 0 {
		exp := r.IntN((f.maxExp-f.minExp+f.precision)/3+3) + (f.minExp-f.precision)/3 - 1
		return fmt.Sprintf("%d.%de%d", r.IntN(20), r.Uint64()>>r.IntN(64), min(exp, f.maxExp*3/10+r.IntN(2)))
	}
	v, exp := x.exact()
	halfway := new(big.Float).SetInt(v.Add(v.Lsh(v, 1), big.NewInt(1)))
	return halfway.SetMantExp(halfway, exp-1).Text('e', []int{6, 16, 18, 40, 800}[r.IntN(5)])
}

func TestParsingMatchesUpstream(t *testing.T) {
	for _, f := range Formats() {
		if f.width > 64 {
			continue
		}
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(2, 3))
			literals := []string{"0.0", "-0.0", "1.0e300", "-1.0e300", "1.0e-300", "7.", "1.E+1"}
			for range *samples {
				literals = append(literals, randomLiteral(r, f))
			}
			for i, want := range upstreamText(t, f, literals) {
				x, ok := Parse(f, literals[i])
				require.True(t, ok, literals[i])
				require.Equal(t, want, x.String(), literals[i])
			}
		})
	}
}

func TestParseMatchesStrconv(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 5))
	for range 10 * *samples {
		text := randomLiteral(r, F64)
		want, _ := strconv.ParseFloat(text, 64)
		x, ok := Parse(F64, text)
		require.True(t, ok, text)
		require.Equal(t, fromFloat64(want), x, text)
	}
}

func TestWideLiteralsAreRoundedOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 7))
	for _, f := range []*Format{F80, F128} {
		for range 300 {
			text := randomLiteral(r, f)
			x, ok := Parse(f, text)
			require.True(t, ok, text)
			if x.IsNormal() && x.Abs() != f.SmallestNormal(false) {
				exact, _ := new(big.Rat).SetString(text)
				require.Zero(t, new(big.Float).SetPrec(uint(f.precision)).SetRat(exact).Cmp(bigFloat(x)), text)
			}
		}
	}
}

func TestTextReadsBack(t *testing.T) {
	decimal := regexp.MustCompile(`^-?\d+\.\d+([eE][-+]\d+)?$`)
	for _, f := range Formats() {
		for _, x := range sample(f, 1000) {
			text, hex := x.AppendText([]byte("="))
			literal := strings.TrimPrefix(string(text), "=")
			back, ok := Parse(f, literal)
			if hex {
				var pattern apint.Int
				pattern, ok = apint.ParseUnsigned(literal, f.width)
				back = FromBits(f, pattern)
			}
			if !ok || back != x || hex == decimal.MatchString(literal) {
				require.Failf(t, "text does not read back", "%s : %s for %x", literal, f, x.bits)
			}
		}
	}
}

func TestParseEdges(t *testing.T) {
	zeros := strings.Repeat("0", 1_000_000)
	const halfwayAboveOne = "1.00000000000000011102230246251565404236316680908203125"
	for _, c := range []struct {
		format     *Format
		text, want string
	}{
		{F32, "1.0e999999999999", "0x7F800000"},
		{F128, "-1.0e99999999999999999999999", "0xFFFF0000000000000000000000000000"},
		{F80, "-1.0e-999999999999", "-0.000000e+00"},
		{F64, "0.0e999999999999", "0.000000e+00"},
		{F64, "1" + zeros + ".0e-1000000", "1.000000e+00"},
		{F128, "0." + zeros + "25e1000001", "2.500000e+00"},
		{F64, halfwayAboveOne + zeros, "1.000000e+00"},
		{F64, halfwayAboveOne + zeros + "1", "1.0000000000000002"},
		{F128, "0.1", "1.000000e-01"},
		{F80, "1.0e4000", "1.000000e+4000"},
		{F32, "16777217.0", "0x4B800000"},
		{F4E2M1FN, "1.0e300", "6.000000e+00"},
		{F8E4M3FN, "-1.0e300", "0xFF"},
		{F8E5M2FNUZ, "-0.0", "0.000000e+00"},
		{F8E8M0FNU, "0.0", "5.877470e-39"},
	} {
		x, ok := Parse(c.format, c.text)
		require.True(t, ok, "%.40s", c.text)
		assert.Equal(t, c.want, x.String(), "%.40s", c.text)
	}
	for _, text := range []string{"", "-", ".5", "+1.0", "--1.0", "1.0e", "1.0e+", "1.0f", "1.0x1", "1..0", "inf", "0x10", "1.0e1.0"} {
		_, ok := Parse(F32, text)
		assert.False(t, ok, text)
	}
	for f, text := range map[*Format]string{F8E8M0FNU: "-1.0", F4E2M1FN: "1.0e999"} {
		_, ok := Parse(f, text)
		assert.False(t, ok, text)
	}
}

func TestPowersOfFiveAreWithinTheirBound(t *testing.T) {
	for i, p := range powersOfFive() {
		n := i + minPow5
		exact := new(big.Int).Lsh(bigPow5(max(n, 0)), uint(max(-p.exp, 0)))
		exact.Rsh(exact, uint(max(p.exp, 0))).Quo(exact, bigPow5(max(-n, 0)))
		shortfall := exact.Sub(exact, p.significand.big())
		require.True(t, shortfall.Sign() >= 0 && shortfall.BitLen() < 15, "5^%d is %v too low", n, shortfall)
	}
}

func TestCommonTextDoesNotAllocate(t *testing.T) {
	buffer := make([]byte, 0, 64)
	for _, f := range []*Format{F16, F32, F64} {
		for _, text := range []string{"-4.189457e+01", "0.5", "1.0e10", "0.12345678901234567", "1.5e-300"} {
			assert.Zero(t, testing.AllocsPerRun(10, func() {
				x, _ := Parse(f, text)
				x.AppendText(buffer)
			}), "%s : %s", text, f)
		}
	}
}

func BenchmarkText(b *testing.B) {
	r := rand.New(rand.NewPCG(8, 9))
	for _, f := range []*Format{F32, F64} {
		var texts [4096]string
		var values [len(texts)]Float
		for i := range texts {
			texts[i] = fmt.Sprintf("%.6e", math.FMA(r.Float64(), 200, -100))
			values[i], _ = Parse(f, texts[i])
		}
		b.Run("Parse/"+f.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				Parse(f, texts[i%len(texts)])
			}
		})
		b.Run("AppendText/"+f.name, func(b *testing.B) {
			var buffer []byte
			for i := 0; b.Loop(); i++ {
				buffer, _ = values[i%len(values)].AppendText(buffer[:0])
			}
		})
	}
}

func TestCommonValuesPrintAsAnyOther(t *testing.T) {
	r := rand.New(rand.NewPCG(10, 11))
	common := 0
	for range 200 * *samples {
		v := math.Ldexp(float64(r.Int64N(2<<r.IntN(55))), -r.IntN(64))
		if r.IntN(2) == 0 {
			v = float64(r.Uint64N(wordPowersOfTen[r.IntN(8)])+1) / exactPowersOfTen[r.IntN(10)]
		}
		x := FromFloat64([]*Format{F32, F64}[r.IntN(2)], v).signed(r.IntN(2) == 0)
		x.bits.lo += uint64(r.IntN(3)-1) * uint64(count(v != 0))
		got, ok := x.appendCommon(nil)
		if want, _ := x.appendGeneral(nil); ok && string(got) != string(want) {
			require.Equal(t, string(want), string(got), "%x : %s", x.bits.lo, x.format)
		}
		common += count(ok)
	}
	assert.Greater(t, common, 50**samples)
}
