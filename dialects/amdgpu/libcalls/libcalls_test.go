package libcalls_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/amdgpu/libcalls"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/facts"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

func ExampleBuiltin_Mangle() {
	pair := libcalls.Param{Elem: mlir.F32, Lanes: 2}
	out := libcalls.Param{Elem: mlir.F32, Lanes: 2, Pointer: true, Space: 5}
	fmt.Println(libcalls.Builtin{Name: "sincos", Params: []libcalls.Param{pair, out}}.Mangle())
	// Output: _Z6sincosDv2_fPU3AS5S_
}

func TestMangledNames(t *testing.T) {
	for _, symbol := range []string{"_Z3powDv2_dS_", "_Z4pownDv3_fDv3_i", "_Z4fminDv4_ff", "_Z10native_sinf", "_Z3fmaDhDhDh", "_Z6sincosfPf"} {
		b, ok := libcalls.Demangle(symbol)
		require.True(t, ok, symbol)
		assert.Equal(t, symbol, b.Mangle())
	}
	b, _ := libcalls.Demangle("_Z6sincosfPU3AS0f")
	assert.Equal(t, "_Z6sincosfPf", b.Mangle())
	for _, symbol := range []string{
		"sin", "_Z", "_Z3sin", "_Z9sinf", "_Z3sinS_", "_Z3sinDv5_f", "_Z3sinDv2f", "_Z3sinPU9AS", "_Z3sinPU1A",
		"_Z3sinx", "_Z99999999999999999999f",
	} {
		_, ok := libcalls.Demangle(symbol)
		assert.False(t, ok, symbol)
	}
}

var (
	callee  = regexp.MustCompile(`(\S+|<\d+ x \w+>) (@_Z\w+)\((.*?)\)( noinline| nobuiltin)?(;|$)`)
	operand = regexp.MustCompile(`(<\d+ x \w+>|ptr addrspace\(5\)|\w+) (<.*?>|[^,]+)`)
)

// result runs a pass on a function whose instructions are LLVM IR with semicolons between them.
// It returns what the last instruction computes, as a term.
func result(t *testing.T, step pass.Step, body, attrs string) string {
	t.Helper()
	declared, returned := map[string]bool{}, ""
	var ir strings.Builder
	for _, call := range callee.FindAllStringSubmatch(body, -1) {
		returned = call[1]
		if !declared[call[2]] {
			fmt.Fprintf(&ir, "declare %s %s(%s)\n", call[1], call[2], operand.ReplaceAllString(call[3], "$1"))
		}
		declared[call[2]] = true
	}
	fmt.Fprintf(&ir, "define %s @f(float %%x, float %%y, i32 %%n, double %%d, <2 x float> %%v, ptr addrspace(5) %%p) %s {\n"+
		"%s\nret %[1]s %%r\n}",
		returned, attrs, strings.ReplaceAll(body, ";", "\n"))
	module, err := llvmir.Import(mlir.NewContext(llvmir.Imported, facts.Plugin), "f.ll", ir.String())
	require.NoError(t, err, ir.String())
	require.NoError(t, pass.Apply(module, step))
	return term(mlir.NewSymbolTable(module).Lookup("f").Region(0).Entry().Last().Operand(0))
}

func term(v *mlir.Value) string {
	if v.IsArg() {
		return []string{"x", "y", "n", "d", "v", "p"}[v.Index()]
	}
	if f, ok := mlir.ConstFloat(v); ok {
		return fmt.Sprintf("%.4g", f.Float64())
	}
	if n, ok := mlir.ConstInt(v); ok {
		return fmt.Sprint(n.Int64())
	}
	name := strings.TrimPrefix(strings.TrimPrefix(v.Op().Name(), "llvm."), "intr.")
	if call, ok := mlir.As[*llvm.CallOp](v); ok {
		symbol, _ := call.Callee()
		b, _ := libcalls.Demangle(symbol)
		name = "@" + b.Name
	}
	var operands []string
	for _, operand := range v.Op().Operands() {
		operands = append(operands, term(operand))
	}
	return name + "(" + strings.Join(operands, " ") + ")"
}

func TestSimplify(t *testing.T) {
	const finite = "%r = call nnan ninf afn "
	prelink := libcalls.Simplify.With(libcalls.Prelink.Is(true))
	for _, test := range []struct{ body, attrs, want, wantPrelink string }{
		{body: "%r = call float @_Z3sinf(float -0.0)", want: "-0"},
		{body: "%r = call half @_Z3logDh(half 0xH4170)", want: "1"},
		{body: "%r = call <2 x half> @_Z3cosDv2_Dh(<2 x half> zeroinitializer)", want: "1"},
		{body: "%r = call float @_Z3sinf(float 0.5)", want: "@sin(0.5)"},
		{body: "%r = call float @_Z3sinf(float 0.0) nobuiltin", want: "@sin(0)"},
		{body: "%r = call double @_Z3sinf(double 0.0)", want: "@sin(0)"},
		{body: "%r = call fast double @_Z5atanhd(double 0.5)", want: "0.5493"},
		{body: "%r = call fast float @_Z5rootnfi(float -8.0, i32 3)", want: "-2"},

		{body: "%r = call float @_Z11native_sqrtf(float %x)", want: "sqrt(x)"},
		{body: "%r = call float @_Z4sqrtf(float %x) noinline", want: "@sqrt(x)"},
		{body: "%r = call float @_Z4sqrtf(float %x)", attrs: "strictfp", want: "@sqrt(x)"},
		{body: "%r = call float @_Z4fabsf(float %x)", attrs: "strictfp", want: "fabs(x)"},
		{body: "%r = call float @_Z3expf(float %x)", want: "@exp(x)"},
		{body: "%r = call nsz float @_Z3expf(float %x)", want: "exp(x)"},
		{body: "%r = call nsz float @_Z3expf(float %x)", attrs: "minsize", want: "@exp(x)"},
		{body: "%r = call fast double @_Z3expd(double %d)", want: "@exp(d)"},
		{body: "%r = call <2 x float> @_Z4fminDv2_ff(<2 x float> %v, float %x)",
			want: "minnum(v shufflevector(insertelement(mlir.poison() x 0) mlir.poison()))"},

		{body: "%r = call float @_Z3powff(float %x, float -1.0)", want: "fdiv(1 x)"},
		{body: "%r = call float @_Z4powrff(float %x, float 2.0)", want: "@powr(x 2)"},
		{body: "%r = call nnan ninf nsz float @_Z4powrff(float %x, float 2.0)", want: "fmul(x x)"},
		{body: "%r = call float @_Z3powff(float %x, float 0.5)", want: "@pow(x 0.5)"},
		{body: "%r = call nnan ninf nsz float @_Z3powff(float %x, float -0.5)", want: "@pow(x -0.5)", wantPrelink: "@rsqrt(x)"},
		{body: "%r = call float @_Z3powff(float 3.0, float %y)", want: "@pow(3 y)", wantPrelink: "@powr(3 y)"},
		{body: "%r = call float @_Z3powff(float %x, float 5.0)", want: "@pow(x 5)", wantPrelink: "@pown(x 5)"},
		{body: "%r = call double @_Z3powdd(double %d, double 1.0e10)", want: "@pow(d 1e+10)"},
		{body: "%e = sitofp i32 %n to float;%r = call float @_Z3powff(float %x, float %e)", want: "@pow(x sitofp(n))"},
		{
			body: "%e = sitofp i32 %n to double;%r = call double @_Z3powdd(double %d, double %e)",
			want: "@pow(d sitofp(n))", wantPrelink: "@pown(d fptosi(sitofp(n)))",
		},
		{
			body: "%a = call float @_Z4fabsf(float %x);%r = call float @_Z3powff(float %a, float 2.5)",
			want: "@pow(fabs(x) 2.5)", wantPrelink: "@powr(fabs(x) 2.5)",
		},
		{body: finite + "float @_Z4pownfi(float %x, i32 -3)", want: "fdiv(1 fmul(x fmul(x x)))"},
		{body: finite + "float @_Z4powrff(float 8.0, float %y)", want: "exp2(fmul(y 3))"},
		{body: finite + "double @_Z4powrdd(double %d, double %d)", want: "@powr(d d)", wantPrelink: "@exp2(fmul(d @log2(d)))"},
		{
			body: finite + "float @_Z4pownfi(float %x, i32 13)",
			want: "bitcast(or(bitcast(exp2(fmul(sitofp(13) log2(fabs(x))))) and(bitcast(x) shl(13 31))))",
		},
		{body: "%r = call afn float @_Z4powrff(float %x, float %y)", want: "select(fcmp(x 0) NaN exp2(fmul(y log2(fabs(x)))))"},

		{body: "%r = call float @_Z5rootnfi(float %x, i32 2)", want: "@rootn(x 2)"},
		{body: "%r = call nnan ninf nsz float @_Z5rootnfi(float %x, i32 -2)", want: "fdiv(1 sqrt(x))"},
		{body: "%r = call float @_Z5rootnfi(float %x, i32 3)", want: "@rootn(x 3)", wantPrelink: "@cbrt(x)"},

		{body: "%s = call float @_Z3sinf(float %x);%r = call float @_Z3cosf(float %x)", want: "@cos(x)", wantPrelink: "load(alloca(1))"},
		{body: "%c = call float @_Z3cosf(float %x);%r = call float @_Z3sinf(float %x)", want: "@sin(x)", wantPrelink: "@sincos(x alloca(1))"},
		{body: "%c = call float @_Z10native_cosf(float %x);%r = call float @_Z3sinf(float %x)", want: "@sin(x)"},
	} {
		if test.wantPrelink == "" {
			test.wantPrelink = test.want
		}
		assert.Equal(t, test.want, result(t, libcalls.Simplify, test.body, test.attrs), test.body)
		assert.Equal(t, test.wantPrelink, result(t, prelink, test.body, test.attrs), test.body)
	}
}

func TestUseNative(t *testing.T) {
	const sincos = "%r = call float @_Z6sincosfPU3AS5f(float %x, ptr addrspace(5) %p)"
	for _, test := range []struct{ functions, body, want string }{
		{"all", "%r = call float @_Z3sinf(float %x)", "@native_sin(x)"},
		{"cos", "%r = call float @_Z3sinf(float %x)", "@sin(x)"},
		{"", "%r = call float @_Z3sinf(float %x)", "@sin(x)"},
		{"all", "%r = call double @_Z3sind(double %d)", "@sin(d)"},
		{"all", "%r = call float @_Z4tanhf(float %x)", "@tanh(x)"},
		{"sincos sin cos", sincos, "@native_sin(x)"},
		{"sincos sin", sincos, "@sincos(x p)"},
	} {
		step := libcalls.UseNative.With(libcalls.Prelink.Is(true), libcalls.Functions.Is(strings.Fields(test.functions)))
		assert.Equal(t, test.want, result(t, step, test.body, ""), test)
	}
}

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/*.mlir") }
