package autodiff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

// scalarVariants are both modes, and each over each.
var scalarVariants = variantsNamed("plain", "over-forward", "over-reverse")

// pointsFor returns values of x, y and z on several of an op's pieces, within its domain.
func pointsFor(op string) [][3]float64 {
	within := func(names string) bool {
		for name := range strings.FieldsSeq(names) {
			if strings.Contains(op, name) {
				return true
			}
		}
		return false
	}
	switch {
	case within("acosh"):
		return [][3]float64{{1.7, 0, 0}}
	case within("sqrt log pow"):
		return [][3]float64{{0.6, 1.3, 0}, {2.4, -0.7, 0}}
	case within("asin acos atanh"):
		return [][3]float64{{0.6, 0, 0}, {-0.3, 0, 0}}
	case within("clampf"):
		return [][3]float64{{0.6, -1, 1}, {-1.3, -1, 1}, {2.4, -1, 1}}
	}
	return [][3]float64{{0.6, 1.3, -0.4}, {-2.4, 0.7, 0.9}, {3.3, -1.4, 1.8}}
}

// checkScalar checks the ops that compute %r from %x, %y and %z, which have the type T. The rest of the module comes first.
func checkScalar(t *testing.T, ctx *mlir.Context, kind, rest, ops, typ string, passes ...pass.Step) {
	t.Helper()
	text := fmt.Sprintf("%s\n%s.func @f(%%x: T, %%y: T, %%z: T) -> T {\n%s\n%[2]s.return %%r : T\n}", rest, kind, ops)
	for i, v := range scalarVariants {
		points := pointsFor(ops)
		if i > 0 && typ != "f64" {
			break
		} else if i > 0 || typ != "f64" {
			points = points[len(points)/2:][:1]
		}
		for _, at := range points {
			fn, args := functionIn(t, ctx, strings.ReplaceAll(text, "T", typ), "f", passes), []any{at[0], at[1], at[2]}
			if strings.HasPrefix(typ, "vector") {
				for i, x := range at {
					args[i] = []float64{x, 0.97 * x}
				}
			}
			v.config.Wrt = nil
			assert.NoError(t, v.check(fn, args), "%s on %s at %v, %s", ops, typ, at, v.name)
		}
	}
}

// spelled returns each name in the place of NAME in a template.
func spelled(template, names string) (ops []string) {
	for name := range strings.FieldsSeq(names) {
		ops = append(ops, strings.ReplaceAll(template, "NAME", name))
	}
	return ops
}

func TestArithAndMathRules(t *testing.T) {
	t.Parallel()
	ctx := mlir.NewContext(standard.Plugins())
	for _, group := range [][]string{
		spelled("%r = arith.NAME %x, %y : T", "addf subf mulf divf remf maximumf minimumf maxnumf minnumf"),
		spelled("%r = math.NAME %x, %y : T", "atan2 copysign powf"),
		spelled("%r = math.NAME %x : T", `absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor
			log log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc`),
		{
			"%r = arith.negf %x : T", "%r = math.fma %x, %y, %z : T", "%r = math.clampf %x to [%y, %z] : T",
			"%s, %c = math.sincos %x : T\n%p = arith.mulf %s, %y : T\n%r = arith.addf %p, %c : T",
		},
	} {
		for _, ops := range group {
			for _, typ := range []string{"f64", "f32", "vector<2xf64>"} {
				checkScalar(t, ctx, "func", "", ops, typ)
			}
		}
	}
	for _, ops := range []string{
		"%n = arith.constant -3 : i32\n%r = math.fpowi %x, %n : T, i32",
		"%n = arith.constant 0 : i32\n%r = math.fpowi %x, %n : T, i32",
		"%c = arith.cmpf olt, %x, %y : T\n%r = arith.select %c, %y, %z : T",
		"%s = arith.truncf %x : T to f32\n%p = arith.mulf %s, %s : f32\n%r = arith.extf %p : f32 to T",
		"%n = arith.fptosi %x : T to i32\n%w = arith.sitofp %n : i32 to T\n%r = arith.mulf %w, %y : T",
		"%n = arith.bitcast %x : T to i64\n%w = arith.bitcast %n : i64 to T\n%r = arith.mulf %w, %x : T",
	} {
		checkScalar(t, ctx, "func", "", ops, "f64")
		checkScalar(t, ctx, "func", "", ops, "f64", lower.ToLLVM)
	}
}

func TestLLVMRules(t *testing.T) {
	t.Parallel()
	ctx := mlir.NewContext(standard.Plugins())
	for _, group := range [][]string{
		spelled("%r = llvm.NAME %x, %y : T", "fadd fsub fmul fdiv frem"),
		spelled("%r = llvm.NAME %x : T", "fneg freeze"),
		spelled("%r = llvm.intr.NAME(%x) : (T) -> T", `acos asin atan ceil cos cosh exp exp10 exp2 fabs floor log log10 log2
			nearbyint rint round roundeven sin sinh sqrt tan tanh trunc`),
		spelled("%r = llvm.intr.NAME(%x, %y) : (T, T) -> T", "atan2 copysign maximum maxnum minimum minnum pow"),
		spelled("%r = llvm.intr.NAME(%x, %y, %z) : (T, T, T) -> T", "fma fmuladd"),
		{"%n = llvm.mlir.constant(3 : i32) : i32\n%r = llvm.intr.powi(%x, %n) : (T, i32) -> T"},
	} {
		for _, ops := range group {
			for _, typ := range []string{"f64", "f32", "vector<2xf64>"} {
				checkScalar(t, ctx, "llvm", "", ops, typ)
			}
		}
	}
	const (
		second = "%s = llvm.extractvalue %both[0] : !llvm.struct<(T, ELSE)>\n%r = llvm.fmul %s, %y : T"
		pair   = `%u = llvm.mlir.poison : vector<2xT>
			%i = llvm.mlir.constant(0 : i32) : i32
			%j = llvm.mlir.constant(1 : i32) : i32
			%h = llvm.insertelement %x, %u[%i : i32] : vector<2xT>
			%v = llvm.insertelement %y, %h[%j : i32] : vector<2xT>
			`
	)
	for _, group := range [][]string{
		spelled(pair+"%r = llvm.intr.vector.reduce.NAME(%v) : (vector<2xT>) -> T", "fmax fmin fmaximum fminimum"),
		spelled(pair+`%r = "llvm.intr.vector.reduce.NAME"(%z, %v) : (T, vector<2xT>) -> T`, "fadd fmul"),
		{
			pair + "%w = llvm.shufflevector %v, %h [1, 2] : vector<2xT>\n%p = llvm.fdiv %v, %w : vector<2xT>\n" +
				"%r = llvm.extractelement %p[%j : i32] : vector<2xT>",
			"%n = llvm.mlir.constant(3 : i32) : i32\n%r = llvm.intr.ldexp(%x, %n) : (T, i32) -> T",
			"%both = llvm.intr.frexp(%x) : (T) -> !llvm.struct<(T, i32)>\n" + strings.ReplaceAll(second, "ELSE", "i32"),
			"%both = llvm.intr.sincos(%x) : (T) -> !llvm.struct<(T, T)>\n" + strings.ReplaceAll(second, "ELSE", "T"),
			"%u = llvm.mlir.poison : !llvm.struct<(T, T)>\n%h = llvm.insertvalue %z, %u[1] : !llvm.struct<(T, T)>\n" +
				"%both = llvm.insertvalue %x, %h[0] : !llvm.struct<(T, T)>\n" + strings.ReplaceAll(second, "ELSE", "T"),
		},
	} {
		for _, ops := range group {
			checkScalar(t, ctx, "llvm", "", ops, "f64")
		}
	}
}

func TestLibraryRules(t *testing.T) {
	t.Parallel()
	ctx := mlir.NewContext(standard.Plugins())
	const (
		cell = "%one = llvm.mlir.constant(1 : i32) : i32\n%p = llvm.alloca %one x T : (i32) -> !llvm.ptr\n" +
			"%q = llvm.alloca %one x T : (i32) -> !llvm.ptr\n"
		stored = "\n%w = llvm.load %p : !llvm.ptr -> T\n%r = llvm.intr.fma(%s, %y, %w) : (T, T, T) -> T"
	)
	for _, c := range []struct{ names, signature, before, args, after string }{
		{names: `acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp10 exp2 expm1 fabs floor lgamma log log10 log1p
			log2 logb nearbyint rint round roundeven sin sinh sqrt tan tanh tgamma trunc`, signature: "(T) -> T", args: "%x"},
		{names: "atan2 copysign fdim fmax fmin fmod hypot pow remainder", signature: "(T, T) -> T", args: "%x, %y"},
		{names: "sinpi cospi tanpi asinpi acospi atanpi j0 j1 rsqrt", signature: "(T) -> T", args: "%x"},
		{names: "atan2pi fmaximum fminimum_num nextafter powr", signature: "(T, T) -> T", args: "%x, %y"},
		{names: "pown rootn", signature: "(T, i32) -> T", before: "%n = llvm.mlir.constant(3 : i32) : i32\n", args: "%x, %n"},
		{names: "remquo", signature: "(T, T, !llvm.ptr) -> T", before: cell, args: "%x, %y, %p"},
		{names: "fma", signature: "(T, T, T) -> T", args: "%x, %y, %z"},
		{names: "ldexp scalbn", signature: "(T, i32) -> T", before: "%n = llvm.mlir.constant(3 : i32) : i32\n", args: "%x, %n"},
		{names: "frexp", signature: "(T, !llvm.ptr) -> T", before: cell, args: "%x, %p"},
		{names: "modf", signature: "(T, !llvm.ptr) -> T", before: cell, args: "%x, %p", after: stored},
		{names: "sincos", signature: "(T, !llvm.ptr, !llvm.ptr) -> ()", before: cell, args: "%x, %p, %q",
			after: "\n%s = llvm.load %q : !llvm.ptr -> T" + stored},
		{names: "lround llround lrint llrint", signature: "(T) -> i64", args: "%x",
			after: "\n%w = llvm.sitofp %s : i64 to T\n%r = llvm.fmul %w, %x : T"},
	} {
		result := "%s = "
		if c.after == "" {
			result = "%r = "
		} else if strings.HasSuffix(c.signature, "()") {
			result = ""
		}
		for name := range strings.FieldsSeq(c.names) {
			for suffix, typ := range map[string]string{"": "f64", "f": "f32"} {
				call := fmt.Sprintf("%s%sllvm.call @%s%s(%s) : %s%s", c.before, result, name, suffix, c.args, c.signature, c.after)
				checkScalar(t, ctx, "llvm", "llvm.func @"+name+suffix+strings.TrimSuffix(c.signature, " -> ()"), call, typ)
			}
		}
	}
}
