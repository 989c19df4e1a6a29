package stablehlotolinalg_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff/gradcheck"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/stablehlotolinalg"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/gomlir/gomlir/verify"
)

// A case in testdata/*.txt is an op without "stablehlo.", then " -> " and its result types, and on the next line "= " and its
// results, or "~ " if they are rounded. In the op, `2xi32 [1, 2]` is an operand, and @add.f32 or @LT.f32 a region with one op.
// The derivatives by operands of f64 are checked too.
var (
	casePattern    = regexp.MustCompile(`(?m)^([^#\n].*) -> (.*)\n([=~]) (.*)$`)
	operandPattern = regexp.MustCompile("`(\\S+) ([^`]*)`")
	regionPattern  = regexp.MustCompile(`@(\w+)\.(\w+)`)
	numberPattern  = regexp.MustCompile(`-?\d+(\.\d*)?(e[-+]?\d+)?`)
	floatBits      = strings.NewReplacer("-nan", "0xFFC00000", "nan", "0x7FC00000", "-inf", "0xFF800000", "inf", "0x7F800000")
)

func region(macro string) string {
	parts := regionPattern.FindStringSubmatch(macro)
	op, t := parts[1], "tensor<"+parts[2]+">"
	body := fmt.Sprintf("%s %%a, %%b : %s stablehlo.return %%c : %[2]s", op, t)
	if strings.ToUpper(op) == op {
		direction, order, _ := strings.Cut(op, "_")
		body = fmt.Sprintf("compare %s, %%a, %%b %s : (%s, %[3]s) -> tensor<i1> stablehlo.return %%c : tensor<i1>",
			direction, strings.TrimSuffix(", "+order, ", "), t)
	}
	return fmt.Sprintf("{ ^bb0(%%a: %s, %%b: %[1]s): %%c = stablehlo.%s }", t, body)
}

type example struct {
	text  string
	args  []any
	slope bool
}

func exampleOf(t *testing.T, ctx *mlir.Context, op, results string) (e example) {
	var params, types, returned []string
	op = operandPattern.ReplaceAllStringFunc(regionPattern.ReplaceAllStringFunc(op, region), func(operand string) string {
		parts, name := operandPattern.FindStringSubmatch(operand), "%x"+strconv.Itoa(len(params))
		params, types = append(params, name+": tensor<"+parts[1]+">"), append(types, "tensor<"+parts[1]+">")
		value, err := asm.ParseAttr(ctx, "dense<"+floatBits.Replace(parts[2])+"> : tensor<"+parts[1]+">")
		require.NoError(t, err)
		e.args, e.slope = append(e.args, value), e.slope || strings.HasSuffix(parts[1], "f64") && strings.Contains(results, "f64")
		return name
	})
	for i := range strings.Count(results, ",") + 1 {
		returned = append(returned, "%r#"+strconv.Itoa(i))
	}
	results = "tensor<" + strings.ReplaceAll(results, ", ", ">, tensor<") + ">"
	if quoted, isGeneric := strings.CutPrefix(op, `"`); !isGeneric {
		op = "stablehlo." + op
	} else if !strings.HasPrefix(quoted, "chlo.") {
		op = `"stablehlo.` + quoted
	}
	e.text = fmt.Sprintf("func.func @main(%s) -> (%s) {\n%%r:%d = %s : (%s) -> (%[2]s)\nreturn %[6]s : %[2]s\n}",
		strings.Join(params, ", "), results, len(returned), op, strings.Join(types, ", "), strings.Join(returned, ", "))
	return e
}

func call(t *testing.T, module *mlir.Op, name string, args ...any) string {
	results, err := interp.New(module, libc.Library()).Call(name, args...)
	require.NoError(t, err)
	var texts []string
	for _, result := range results {
		texts = append(texts, result.String())
	}
	return strings.Join(texts, ", ")
}

func assertNear(t *testing.T, want, got string) {
	require.Equal(t, numberPattern.ReplaceAllString(want, "#"), numberPattern.ReplaceAllString(got, "#"), got)
	gotNumbers := numberPattern.FindAllString(got, -1)
	for i, text := range numberPattern.FindAllString(want, -1) {
		a, _ := strconv.ParseFloat(text, 64)
		b, _ := strconv.ParseFloat(gotNumbers[i], 64)
		assert.InDelta(t, a, b, 1e-4, got)
	}
}

// defineFlat adds @flat, which gives each element of what @main gives, since LLVM has no tensors.
func defineFlat(module *mlir.Op, args []any) {
	body := module.Region(0).Entry()
	funcs.Define(mlir.NewBuilder(module.Context()).At(mlir.AtEnd(body)), "flat", nil, func(b *mlir.Builder, _ []*mlir.Value) []*mlir.Value {
		var inputs, elements []*mlir.Value
		for _, arg := range args {
			inputs = append(inputs, stablehlo.Constant(b, arg.(mlir.Attribute)))
		}
		for _, v := range funcs.CallFunc(b, (*funcs.FuncOp)(body.First()), inputs...) {
			if elem, ok := mlir.ElemType(v.Type()).(*mlir.IntegerType); ok && !mlir.IsSignless(elem) {
				v = tensor.Bitcast(b, b.Context().WithElem(v.Type(), b.Context().IntType(elem.Width())), v)
			}
			for at := range rowmajor.Positions(v.Type().(*mlir.TensorType).Shape()) {
				var indices []*mlir.Value
				for _, i := range at {
					indices = append(indices, arith.ConstantIndex(b, i))
				}
				elements = append(elements, tensor.Extract(b, v, indices...))
			}
		}
		return elements
	})
}

func TestOpsComputeWhatTheyShould(t *testing.T) {
	ctx := mlir.NewContext(standard.Plugins())
	files, _ := filepath.Glob("testdata/*.txt")
	var lowered []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		cases := casePattern.FindAllStringSubmatch(string(text), -1)
		require.Len(t, cases, strings.Count(string(text), "\n= ")+strings.Count(string(text), "\n~ "))
		for _, c := range cases {
			t.Run(regexp.MustCompile(`[\w.]+`).FindString(c[1]), func(t *testing.T) {
				t.Log(c[1])
				lowered = append(lowered, checkExample(t, ctx, exampleOf(t, ctx, c[1], c[2]), c[4], c[3] == "="))
			})
		}
	}
	t.Run("upstream", func(t *testing.T) {
		outputs, stderr := oracle.OptEach(t, lowered)
		assert.False(t, slices.Contains(outputs, ""), stderr)
	})
}

// checkExample runs an example as it is, as linalg and as LLVM, and returns its text as linalg.
func checkExample(t *testing.T, ctx *mlir.Context, e example, want string, exact bool) string {
	module, err := asm.Parse(ctx, "case.mlir", e.text)
	require.NoError(t, err)
	got := call(t, module, "main", e.args...)
	if exact {
		assert.Equal(t, want, got)
	} else {
		assertNear(t, want, got)
	}
	if e.slope {
		assert.NoError(t, gradcheck.Config{}.Check(module.Region(0).Entry().First(), e.args...))
	}
	defineFlat(module, e.args)
	require.NoError(t, verify.Op(module))
	elements := call(t, module, "flat")
	require.NoError(t, pass.Apply(module, stablehlotolinalg.Pass))
	assert.Equal(t, got, call(t, module, "main", e.args...))
	text := module.String()
	require.NoError(t, pass.Apply(module, lower.ToLLVM))
	unnested := strings.NewReplacer("[", "", "]", "").Replace
	assertNear(t, unnested(elements), unnested(call(t, module, "flat")))
	return text
}
