package complextostandard_test

import (
	"flag"
	"fmt"
	gomath "math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower/complextostandard"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

var draws = flag.Int("draws", 300, "how many random operands each op gets")

// A subject is an op on one type, before and after a lowering.
type subject struct {
	name          string
	format        *apfloat.Format
	before, after *interp.Machine
}

func isBinary(name string) bool {
	return slices.Contains([]string{"mul", "div", "pow", "atan2", "add", "sub"}, name)
}

func newSubject(t *testing.T, name, flags string, format *apfloat.Format, lowering *pass.Pass) subject {
	op := fmt.Sprintf("%%r = complex.%s %%z fastmath<%s> : complex<T>", name, flags)
	if isBinary(name) {
		op = strings.Replace(op, "%z", "%z, %w", 1)
	}
	results := "\n%re = complex.re %r : complex<T>\n%im = complex.im %r : complex<T>\nreturn %re, %im : T, T"
	if name == "abs" || name == "angle" {
		results = "\nreturn %r, %r : T, T"
	}
	text := strings.ReplaceAll(`func.func @f(%a: T, %b: T, %c: T, %d: T) -> (T, T) {
		%z = complex.create %a, %b : complex<T>
		%w = complex.create %c, %d : complex<T>
		`+op+results+"}", "T", format.Name())
	machine := func(steps ...pass.Step) *interp.Machine {
		module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "op.mlir", text)
		require.NoError(t, err)
		require.NoError(t, pass.Apply(module, steps...))
		return interp.New(module)
	}
	return subject{name, format, machine(), machine(lowering)}
}

// run returns the parts of the result, or nil for poison.
func (s subject) run(t *testing.T, m *interp.Machine, x [4]float64) []float64 {
	value := func(i int) interp.Value { return interp.Float(apfloat.FromFloat64(s.format, x[i])) }
	results, err := m.Call("f", value(0), value(1), value(2), value(3))
	require.NoError(t, err)
	if results[0].Value.IsPoison() || results[1].Value.IsPoison() {
		return nil
	}
	return []float64{results[0].Value.Float(s.format).Float64(), results[1].Value.Float(s.format).Float64()}
}

// fault compares the lowered op with the interpreter's, which is correctly rounded.
func (s subject) fault(t *testing.T, x [4]float64) string {
	want, got := s.run(t, s.before, x), s.run(t, s.after, x)
	if want == nil || got != nil && s.agree(x, want, got, 0) && s.agree(x, want, got, 1) {
		return ""
	}
	return fmt.Sprintf("%s%v in %s is %v, not %v", s.name, x, s.format, got, want)
}

func (s subject) agree(x [4]float64, want, got []float64, part int) bool {
	largest := s.format.Largest(false).Float64()
	clamp := func(v float64) float64 { return min(max(v, -largest), largest) }
	w, g, size := clamp(want[part]), clamp(got[part]), gomath.Abs(clamp(want[part]))
	finite := !slices.ContainsFunc(x[:], func(v float64) bool { return gomath.IsNaN(v) || gomath.IsInf(v, 0) })
	infinite := func(z []float64) bool { return gomath.IsInf(z[0], 0) || gomath.IsInf(z[1], 0) }
	switch {
	case isBinary(s.name) && infinite(want) && infinite(got) && (!finite || s.name == "pow"):
		return true // to C, all infinities are one
	case gomath.IsNaN(w) || gomath.IsNaN(g):
		return gomath.IsNaN(w) && gomath.IsNaN(g)
	case !finite && gomath.IsNaN(want[1-part]):
		return gomath.Abs(want[part]) == gomath.Abs(got[part]) // C leaves the sign open
	case w == 0 && g == 0:
		// Of two operands, one may underflow beside the other, and then has no say in the sign.
		lost := isBinary(s.name) && slices.ContainsFunc(x[:], func(v float64) bool { return v != 0 && gomath.Abs(v) != 1.5 })
		return gomath.Signbit(w) == gomath.Signbit(g) || !finite && s.name != "sqrt" || lost || s.isVague(x)
	case w == g:
		return true
	case s.isVague(x):
		size = max(size, gomath.Abs(clamp(want[1-part])))
	}
	ulps := 8.0
	if s.name == "pow" {
		ulps *= 1 + gomath.Hypot(x[2], x[3])*min(4+gomath.Abs(gomath.Log(gomath.Hypot(x[0], x[1]))), 750)
	}
	return gomath.Abs(w-g) <= ulps*(gomath.Ldexp(size, 1-s.format.Precision())+s.format.Smallest(false).Float64())
}

// isVague reports whether the error of a part is relative to the other part, as that of a difference of near terms is.
func (s subject) isVague(x [4]float64) bool {
	near := func(u, v float64) bool { return gomath.Abs(u-v) < 2 }
	logs := func(i, j int) float64 { return gomath.Log2(gomath.Abs(x[i])) + gomath.Log2(gomath.Abs(x[j])) }
	subnormal := func(v float64) bool { return apfloat.FromFloat64(s.format, v).IsSubnormal() }
	switch {
	case (s.name == "div" || s.name == "rsqrt") && slices.ContainsFunc(x[:], subnormal):
		return true
	case s.name == "div":
		return near(logs(0, 2), logs(1, 3)) || near(logs(1, 2), logs(0, 3))
	}
	return slices.Contains([]string{"log", "log1p", "expm1", "pow", "atan2"}, s.name)
}

// operands returns zeros, infinities and NaN, the ends of the range and of exp's domain in all combinations, and then random numbers.
func (s subject) operands() (list [][4]float64) {
	f := s.format
	overflow := gomath.Log(2) * float64(f.MaxExponent()+1)
	edges := []float64{0, 1.5, gomath.Inf(1), f.Largest(false).Float64(), f.Smallest(false).Float64()}
	if !isBinary(s.name) {
		edges = append(edges, 1, 0.3, f.SmallestNormal(false).Float64(), overflow+0.3, overflow/2+3, 2*overflow+3, 3*overflow)
	} else if s.name != "div" && s.name != "atan2" {
		edges = edges[:2]
	}
	for _, v := range edges {
		edges = append(edges, -v)
	}
	edges = append(edges, gomath.NaN())
	n, count := len(edges), len(edges)*len(edges)
	if isBinary(s.name) {
		count *= count
	}
	for i := range count {
		list = append(list, [4]float64{edges[i%n], edges[i/n%n], edges[i/n/n%n], edges[i/n/n/n]})
	}
	rng := rand.New(rand.NewPCG(1, 2))
	anyExponent := func() int { return rng.IntN(2*f.MaxExponent()+f.Precision()) - f.MaxExponent() - f.Precision() }
	for range *draws {
		var x [4]float64
		common := anyExponent()
		for i := range x {
			exponent := rng.IntN(16) - 8
			switch {
			case s.name == "atan2" && rng.IntN(4) > 0:
				exponent = common - rng.IntN(f.MaxExponent()/3)
			case rng.IntN(2) == 0 && (s.name != "pow" || i < 2):
				exponent = anyExponent()
			}
			x[i] = apfloat.FromFloat64(f, gomath.Ldexp(4*rng.Float64()-2, exponent)).Float64()
		}
		list = append(list, x)
		if s.name == "atan2" {
			list = append(list, s.nearCuts(x)...)
		}
	}
	return list
}

// nearCuts returns operands of atan2 like x that lie within a rounding of each branch cut, and of a pole.
func (s subject) nearCuts(x [4]float64) [][4]float64 {
	round := func(v float64) float64 { return apfloat.FromFloat64(s.format, v).Float64() }
	return [][4]float64{
		{x[0], x[1], x[2], round(-x[0] / x[1] * x[2])},
		{x[0], x[1], x[2], round(-x[0] / x[2] * x[1])},
		{x[0], x[1], x[1], round(-x[0] * 1.0000002)},
	}
}

func TestValuesOnTheWholeRange(t *testing.T) {
	for lowering, names := range map[*pass.Pass]string{
		complextostandard.Pass: "abs angle sign sqrt rsqrt exp expm1 log log1p sin cos tan tanh mul div pow atan2",
		coretollvm.ComplexPass: "abs mul div",
	} {
		for name := range strings.FieldsSeq(names) {
			for _, use := range []struct {
				format *apfloat.Format
				flags  string
			}{{apfloat.F64, "none"}, {apfloat.F32, "none"}, {apfloat.F32, "nnan,ninf"}, {apfloat.F16, "ninf"}} {
				s := newSubject(t, name, use.flags, use.format, lowering)
				var faults []string
				for _, x := range s.operands() {
					if fault := s.fault(t, x); fault != "" {
						faults = append(faults, fault)
					}
				}
				if len(faults) > 0 {
					first := strings.Join(faults[:min(len(faults), 5)], "\n")
					t.Errorf("%s, %s: %d faults:\n%s", lowering.Name, use.flags, len(faults), first)
				}
			}
		}
	}
}
