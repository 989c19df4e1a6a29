package interp_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// edges returns the bits of the numbers of a type at which arithmetic changes its ways.
func edges(t mlir.Type) (list []uint64) {
	for _, x := range []float64{0, 5e-324, 1e-45, 0.1, 0.5, 1, 3, 127.5, 128, 256, 1 << 31, 1 << 63, 3e38, 1e308, math.Inf(1), math.NaN()} {
		switch t {
		case mlir.F32:
			list = append(list, interp.Float32(float32(x)).Bits(), interp.Float32(float32(-x)).Bits())
		case mlir.F64:
			list = append(list, math.Float64bits(x), math.Float64bits(-x))
		}
	}
	if list != nil {
		return list
	}
	width := mlir.BitWidth(t)
	for _, n := range []int64{0, 1, 2, 6, 128, 1<<53 + 1<<29 + 1, int64(width), 1 << (width / 2), 1 << (width - 1), 1<<(width-1) - 1} {
		list = append(list, interp.Int(width, n).Bits(), interp.Int(width, -n).Bits())
	}
	return list
}

// A family is ops of the llvm dialect. In the form, the op's name stands for OP, each suffix for FLAGS and each type for T.
type family struct {
	names, form, result string
	suffixes, types     []string
}

var (
	integerTypes = []string{"i1", "i8", "i33", "i64"}
	floatTypes   = []string{"f32", "f64"}
	noFlags      = []string{""}
	wrapFlags    = []string{"", "overflow<nsw>", "overflow<nuw>"}
	mathFlags    = []string{"", "{fastmathFlags = #llvm.fastmath<nnan>}", "{fastmathFlags = #llvm.fastmath<ninf>}"}
)

var nativeFamilies = []family{
	{"add sub mul shl", "OP %x, %y FLAGS : T", "T", wrapFlags, integerTypes},
	{"sdiv udiv lshr ashr", "OP FLAGS %x, %y : T", "T", []string{"", "exact"}, integerTypes},
	{"or", "OP FLAGS %x, %y : T", "T", []string{"", "disjoint"}, integerTypes},
	{"and xor srem urem", "OP %x, %y : T", "T", noFlags, integerTypes},
	{"intr.smin intr.smax intr.umin intr.umax", "OP(%x, %y) : (T, T) -> T", "T", noFlags, integerTypes},
	{"icmp", `OP "FLAGS" %x, %y : T`, "i1", strings.Fields("eq ne slt sle sgt sge ult ule ugt uge"), integerTypes},
	{"trunc", "OP %x FLAGS : T to i8", "i8", wrapFlags, integerTypes[2:]},
	{"zext", "OP FLAGS %x : T to i40", "i40", []string{"", "nneg"}, integerTypes[:3]},
	{"sext", "OP %x : T to i40", "i40", noFlags, integerTypes[:3]},
	{"sitofp", "OP %x : T to f32", "f32", noFlags, integerTypes},
	{"sitofp uitofp", "OP %x : T to f64", "f64", noFlags, integerTypes},
	{"uitofp", "OP FLAGS %x : T to f32", "f32", []string{"", "nneg"}, integerTypes},
	{"fadd fsub fmul fdiv", "OP %x, %y FLAGS : T", "T", mathFlags, floatTypes},
	{"fneg", "OP %x FLAGS : T", "T", mathFlags, floatTypes},
	{"intr.fabs intr.sqrt", "OP(%x) FLAGS : (T) -> T", "T", mathFlags, floatTypes},
	{"intr.minnum intr.maxnum intr.minimum intr.maximum", "OP(%x, %y) FLAGS : (T, T) -> T", "T", mathFlags, floatTypes},
	{"intr.fmuladd", "OP(%x, %x, %y) FLAGS : (T, T, T) -> T", "T", mathFlags, floatTypes},
	{"fcmp", `OP "FLAGS" %x, %y : T`, "i1", strings.Fields("_false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno _true"), floatTypes},
	{"fcmp", `OP "olt" %x, %y FLAGS : T`, "i1", mathFlags, floatTypes},
	{"fptosi fptoui", "OP %x : T to i8", "i8", noFlags, floatTypes},
	{"fptosi fptoui", "OP %x : T to i64", "i64", noFlags, floatTypes},
	{"fpext", "OP %x : T to f64", "f64", noFlags, floatTypes[:1]},
	{"fptrunc", "OP %x : T to f32", "f32", noFlags, floatTypes[1:]},
}

func TestHostArithmeticIsExact(t *testing.T) {
	var text strings.Builder
	for _, f := range nativeFamilies {
		for name := range strings.FieldsSeq(f.names) {
			for _, suffix := range f.suffixes {
				for _, typ := range f.types {
					function := fmt.Sprintf("func.func @f%d(%%x: T, %%y: T) -> %s { %%r = %s  return %%r : %[2]s }\n", text.Len(), f.result, f.form)
					text.WriteString(strings.NewReplacer("OP", "llvm."+name, "FLAGS", suffix, "T", typ).Replace(function))
				}
			}
		}
	}
	module := tooltest.Parse(t, text.String())
	m := interp.New(module)
	for op := range module.Region(0).Ops() {
		fn, _ := mlir.As[mlir.Function](op)
		compareWithOpcode(t, m, fn)
	}
}

func compareWithOpcode(t *testing.T, m *interp.Machine, fn mlir.Function) {
	op := fn.Op().Region(0).Entry().First()
	typ := op.Operand(0).Type()
	exact, ok := opcode.Declared(op).On(op.Result(0).Type(), mlir.TypesOf(op.Operands())...)
	require.True(t, ok)
	seconds := edges(typ)
	if len(op.Operands()) == 1 {
		seconds = seconds[:1]
	}
	for _, x := range edges(typ) {
		for _, y := range seconds {
			a, b := apint.NewUnsigned(mlir.BitWidth(typ), x), apint.NewUnsigned(mlir.BitWidth(typ), y)
			want, outcome := exact.At(a, b, b)
			if len(op.Operands()) == 3 {
				want, outcome = exact.At(a, a, b)
			}
			results, err := m.CallFunction(fn, interp.Bits(x), interp.Bits(y))
			agrees := err != nil
			switch outcome {
			case opcode.Defined:
				agrees = err == nil && results[0].Value == interp.WideInt(want)
			case opcode.Poison:
				agrees = err == nil && results[0].Value.IsPoison()
			}
			if !agrees {
				t.Fatalf("%v of %#x and %#x gives %v, %v; want %v with the outcome %d", op, x, y, results, err, want, outcome)
			}
		}
	}
}
