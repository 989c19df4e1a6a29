package lower_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

// These tests run functions on edge values in three ways: as they are, once lowered, and compiled by LLVM.

var everything = flag.Bool("everything", false, "run every form of each function in testdata/meaning, on many more inputs")

// forms returns the functions that a template stands for. Each line "// T,U: i8,i16 i32,i64" before
// it lists values for names, and "$T" is replaced by one of them.
func forms(template string) []string {
	all := []string{template}
	for _, line := range regexp.MustCompile(`(?m)^// ([A-Z,]+): (.*)$`).FindAllStringSubmatch(template, -1) {
		var next []string
		for _, text := range all {
			for _, choice := range strings.Fields(line[2]) {
				form := text
				for i, name := range strings.Split(line[1], ",") {
					form = strings.ReplaceAll(form, "$"+name, strings.Split(choice, ",")[i])
				}
				next = append(next, form)
			}
		}
		all = next
	}
	// In a value, "·" stands for a space and ";" for a comma.
	for i, text := range all {
		all[i] = strings.NewReplacer("·", " ", ";", ",").Replace(text[strings.Index(text, "func.func"):])
	}
	return all
}

func edgeInt(random *rand.Rand, width int) apint.Int {
	zero := apint.New(width, 0)
	near := []apint.Int{zero, zero, apint.MinSigned(width), apint.New(width, 1).Shl(random.UintN(uint(width)))}
	if i := random.IntN(len(near) + 1); i < len(near) {
		return near[i].Add(apint.New(width, random.Int64N(4)-random.Int64N(3)))
	}
	return apint.New(width, random.Int64()).Mul(apint.New(width, random.Int64()))
}

func edgeFloat(random *rand.Rand, f *apfloat.Format) apfloat.Float {
	negative := random.IntN(2) == 0
	switch random.IntN(8) {
	case 0:
		return []apfloat.Float{f.Zero(negative), f.Inf(negative), f.NaN(), f.Largest(negative), f.Smallest(negative)}[random.IntN(5)]
	case 1:
		return apfloat.FromFloat64(f, float64(random.IntN(9)-4)/2)
	case 2:
		if x := apfloat.FromBits(f, edgeInt(random, f.Width())); !x.IsNaN() {
			return x
		}
		return f.Zero(negative)
	case 3:
		return apfloat.FromFloat64(f, random.NormFloat64())
	}
	// Few digits make ties in narrower formats, and the exponents reach the ends of their ranges.
	digits := []int{1, 2, 3, 4, 5, 6, 9, 12, 25, 53}[random.IntN(10)]
	exponent := []int{0, 0, -8, 8, -17, 15, -24, -127, 127, -148}[random.IntN(10)] + random.IntN(7) - 3
	x := math.Ldexp(float64(1<<(digits-1)|random.Int64N(1<<(digits-1))), exponent-digits+1)
	if negative {
		x = -x
	}
	return apfloat.FromFloat64(f, x)
}

// edgeValue returns a constant for an argument. The attribute test.below keeps integers from 0 up to a bound.
func edgeValue(random *rand.Rand, ctx *mlir.Context, t mlir.Type, below int64, indexWidth int) mlir.Attribute {
	switch t := t.(type) {
	case mlir.ShapedType:
		elems := make([]mlir.Attribute, t.NumElements())
		for i := range elems {
			elems[i] = edgeValue(random, ctx, t.Elem(), below, indexWidth)
		}
		return ctx.DenseAttr(t, elems...)
	case *mlir.FloatType:
		return ctx.ExactFloatAttr(edgeFloat(random, t.Format()))
	}
	switch {
	case below > 0:
		return ctx.IntAttr(t, random.Int64N(below))
	case t == mlir.Index:
		return ctx.WideIntAttr(t, edgeInt(random, indexWidth).SExt(mlir.IndexWidth))
	}
	return ctx.WideIntAttr(t, edgeInt(random, mlir.BitWidth(t)))
}

// A trial is a function that calls another on constants, and prints the bits of each result on a line.
type trial struct {
	name, about, want string
	results           []mlir.Type
	// ulps is how far floats may be off, which the attribute test.ulps says.
	ulps int64
}

func addTrial(random *rand.Rand, module *mlir.Op, fn *funcs.FuncOp, name string) trial {
	ctx := module.Context()
	index, _ := mlir.DataLayoutOf(module).Of(mlir.Index)
	made := trial{name: name, results: fn.FunctionType().Results(), ulps: mlir.IntValue(fn.Op().Attr("test.ulps"))}
	end := mlir.NewBuilder(ctx).At(mlir.AtEnd(module.Region(0).Entry()))
	funcs.Define(end, name, nil, func(b *mlir.Builder, _ []*mlir.Value) []*mlir.Value {
		var args []*mlir.Value
		for i, t := range fn.FunctionType().Inputs() {
			value := edgeValue(random, ctx, t, mlir.IntValue(mlir.ArgAttrs(fn, i).Get("test.below")), int(index.Bits))
			args, made.about = append(args, arith.Constant(b, value)), made.about+fmt.Sprintln("  on", value)
		}
		for _, v := range funcs.CallFunc(b, fn, args...) {
			if elem := mlir.ElemType(v.Type()); mlir.AnyFloat.Accepts(elem) {
				v = arith.Bitcast(b, ctx.WithElem(v.Type(), ctx.IntType(mlir.BitWidth(elem))), v)
			}
			vector.Print(b, v)
		}
		return nil
	})
	return made
}

func (tr trial) run(m *interp.Machine) (string, error) {
	var out strings.Builder
	m.Stdout, m.Limits.Steps = &out, 1e6
	_, err := m.Call(tr.name)
	return out.String(), err
}

// matches compares what was printed with what should be. The last lines have the results, in which all NaNs are the same.
func (tr trial) matches(got string) bool {
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(tr.want, "\n")
	if len(gotLines) != len(wantLines) {
		return false
	}
	number, first := regexp.MustCompile(`-?\d+`), len(wantLines)-1-len(tr.results)
	for i, want := range wantLines {
		if want == gotLines[i] {
			continue
		}
		if i < first || i >= first+len(tr.results) {
			return false
		}
		float, ok := mlir.ElemType(tr.results[i-first]).(*mlir.FloatType)
		same := func(a, b string) bool { return tr.near(float.Format(), a, b) }
		if !ok || !slices.EqualFunc(number.FindAllString(want, -1), number.FindAllString(gotLines[i], -1), same) {
			return false
		}
	}
	return true
}

func (tr trial) near(f *apfloat.Format, a, b string) bool {
	i, _ := new(big.Int).SetString(a, 10)
	j, _ := new(big.Int).SetString(b, 10)
	x, y := apfloat.FromBits(f, apint.FromBig(f.Width(), i)), apfloat.FromBits(f, apint.FromBig(f.Width(), j))
	if x.IsNaN() || y.IsNaN() {
		return x.IsNaN() && y.IsNaN()
	}
	return i.Sub(i, j).CmpAbs(big.NewInt(tr.ulps)) <= 0
}

// A suite is a module of functions, with the trials that are defined and give no poison.
type suite struct {
	module *mlir.Op
	trials []trial
}

func newSuite(t *testing.T, path, header string) suite {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	random, inputs := rand.New(rand.NewPCG(1, 2)), 5
	if *everything {
		inputs = 20
	}
	shared, templates, _ := strings.Cut(string(text), "// -----\n")
	var chosen []string
	for template := range strings.SplitSeq(templates, "\n\n") {
		all := forms(template)
		random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		if !*everything {
			all = all[:min(len(all), 3)]
		}
		chosen = append(chosen, all...)
	}
	for i, form := range chosen {
		shared += strings.Replace(form, "@f(", fmt.Sprintf("@f%d(", i), 1) + "\n"
	}
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), path, header+" {\n"+shared+"}")
	require.NoError(t, err)

	var all []trial
	symbols := mlir.NewSymbolTable(module)
	for i, form := range chosen {
		fn, _ := mlir.As[*funcs.FuncOp](symbols.Lookup(fmt.Sprint("f", i)))
		for j := range inputs {
			made := addTrial(random, module, fn, fmt.Sprintf("trial%d_%d", i, j))
			made.about = form + "\n" + made.about
			all = append(all, made)
		}
	}
	s, m := suite{module: module}, interp.New(module, libc.Library())
	for _, tr := range all {
		var failure *interp.Error
		tr.want, err = tr.run(m)
		if errors.As(err, &failure) {
			require.NotEqual(t, interp.Unsupported, failure.Fault, "%v in\n%s", err, tr.about)
		} else if !strings.Contains(tr.want, "poison") {
			s.trials = append(s.trials, tr)
		}
	}
	require.Greater(t, len(s.trials), len(all)/3, "too few inputs are defined")
	return s
}

// after returns a copy of the module that has been through a pipeline.
func (s suite) after(t *testing.T, pipeline string) *mlir.Op {
	passes, err := opt.Passes.Parse(pipeline)
	require.NoError(t, err)
	module := mlir.NewBuilder(s.module.Context()).Clone(s.module, new(mlir.Mapping))
	require.NoError(t, pass.Apply(module, passes...))
	return module
}

// compare reports the first trial of each function that differs.
func (s suite) compare(t *testing.T, way string, run func(i int) (string, error)) {
	reported := map[string]bool{}
	for i, tr := range s.trials {
		function, _, _ := strings.Cut(tr.name, "_")
		if got, err := run(i); (err != nil || !tr.matches(got)) && !reported[function] {
			reported[function] = true
			t.Errorf("%s, %sgives\n%sinstead of\n%s%v", way, tr.about, got, tr.want, err)
		}
	}
}

func (s suite) interpret(t *testing.T, pipeline string) *mlir.Op {
	module := s.after(t, pipeline)
	m := interp.New(module, libc.Library())
	s.compare(t, "after "+pipeline, func(i int) (string, error) { return s.trials[i].run(m) })
	return module
}

func (s suite) compile(t *testing.T, lowered *mlir.Op) {
	var ir strings.Builder
	require.NoError(t, llvmir.Export(&ir, lowered))
	ir.WriteString("@end = constant [2 x i8] c\"#\\00\"\ndeclare i32 @puts(ptr)\ndefine i32 @main() {\n")
	for _, tr := range s.trials {
		fmt.Fprintf(&ir, "call void @%s()\ncall i32 @puts(ptr @end)\n", tr.name)
	}
	ir.WriteString("ret i32 0\n}\n")
	outputs := strings.Split(runLLI(t, ir.String()), "#\n")
	s.compare(t, "compiled", func(i int) (string, error) { return outputs[i], nil })
}

func runLLI(t *testing.T, ir string) string {
	runtime := filepath.Join(strings.TrimSpace(oracle.Run(t, "llvm-config", "", "--libdir")), "libmlir_c_runner_utils.so")
	// Where the processor can round to bf16, LLVM lets it, although it takes subnormal values for zero.
	return oracle.Run(t, "lli", ir, "--dlopen="+runtime, "-mattr=-avx512bf16,-avxneconvert")
}

// alsoAfter has, for each file, further passes that must keep its meaning, alone and before lower-to-llvm.
var alsoAfter = map[string][]string{
	"arith":   {"arith-expand{include-bf16 include-f4e2m1 include-f8e8m0}"},
	"math":    {"convert-math-to-libm", "convert-math-to-llvm,lower-to-llvm"},
	"control": {"lower-affine,convert-scf-to-cf{partial}"},
	"memory":  {"expand-realloc,expand-strided-copy,expand-strided-metadata", "expand-strided-copy,convert-to-llvm,lower-to-llvm"},
	"vector":  {"convert-vector-to-scf", "convert-vector-to-scf{full-unroll}", "convert-vector-to-scf{target-rank=0}"},
}

func TestLoweringKeepsValues(t *testing.T) {
	for name, pipelines := range alsoAfter {
		t.Run(name, func(t *testing.T) {
			s := newSuite(t, "testdata/meaning/"+name+".mlir", "module")
			for _, pipeline := range pipelines {
				s.interpret(t, pipeline)
				s.interpret(t, pipeline+",lower-to-llvm")
			}
			s.compile(t, s.interpret(t, "lower-to-llvm"))
		})
		t.Run(name+" with a narrow index", func(t *testing.T) {
			s := newSuite(t, "testdata/meaning/"+name+".mlir", "module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>}")
			lowered := s.interpret(t, "lower-to-llvm")
			if *everything {
				s.compile(t, lowered)
			}
		})
	}
}
