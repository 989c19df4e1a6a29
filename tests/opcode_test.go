package tests

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/cost/targets"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff/gradcheck"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/canonicalize"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/gomlir/gomlir/verify"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// calcOp returns a context that has the op calc.op, of which nothing is said but its meaning.
func calcOp(meaning mlir.Trait, props ...mlir.Prop) *mlir.Context {
	def := &mlir.OpDef{
		Name:     "calc.op",
		Operands: mlir.Fields{{Name: "operands", Variadic: true}},
		Results:  mlir.Fields{{Name: "results", Variadic: true}},
		Props:    props,
		Traits:   mlir.Traits{mlir.Pure, meaning},
	}
	return mlir.NewContext(standard.Plugins(), &mlir.Dialect{
		Name: "calc", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: def}}}, Materialize: arith.Materialize,
	})
}

// calcModule parses a module in which T stands for a type.
func calcModule(t *testing.T, ctx *mlir.Context, text, typ string, passes ...pass.Step) *mlir.Op {
	t.Helper()
	module, err := asm.Parse(ctx, "calc.mlir", strings.ReplaceAll(text, "T", typ))
	require.NoError(t, err)
	require.NoError(t, pass.Apply(module, passes...))
	return module.Op()
}

func calcResults(t *testing.T, module *mlir.Op, name string, args ...any) string {
	t.Helper()
	results, err := interp.New(module, libc.Library()).Call(name, args...)
	require.NoError(t, err)
	return fmt.Sprint(results)
}

func findCalcOp(module *mlir.Op) *mlir.Op {
	for op := range module.Walk() {
		if op.Name() == "calc.op" {
			return op
		}
	}
	return nil
}

const calcBinary = `
func.func @f(%x: T, %y: T) -> T {
  %r = "calc.op"(%x, %y) : (T, T) -> T
  return %r : T
}`

const calcOfConstants = `
func.func @f() -> T {
  %x = arith.constant dense<[3.0, 6.0]> : T
  %y = arith.constant dense<[4.0, 8.0]> : T
  %r = "calc.op"(%x, %y) : (T, T) -> T
  return %r : T
}`

func TestOneLineGivesAnOpEveryEngine(t *testing.T) {
	length := func(_ *mlir.Op, x []*opcode.Term) *opcode.Term {
		squares := x[0].Apply(opcode.FMul, x[0]).Apply(opcode.FAdd, x[1].Apply(opcode.FMul, x[1]))
		return squares.Apply(opcode.Sqrt).Apply(opcode.FMul, x[0].Float(5))
	}
	for name, c := range map[string]struct {
		meaning                        mlir.Trait
		value, lanes, gradient, inLLVM string
		steps                          []opcode.Code
	}{
		"scalar": {opcode.FMul, "[12.0]", "dense<[1.200000e+01, 4.800000e+01]>", "[4.0 3.0]", "llvm.fmul", []opcode.Code{opcode.FMul}},
		"composite": {
			opcode.Expands(length), "[25.0]", "dense<[2.500000e+01, 5.000000e+01]>", "[3.0 4.0]", "llvm.intr.sqrt",
			[]opcode.Code{opcode.FMul, opcode.FMul, opcode.FAdd, opcode.Sqrt, opcode.FMul},
		},
	} {
		t.Run(name, func(t *testing.T) {
			ctx := calcOp(c.meaning)
			module := calcModule(t, ctx, calcBinary, "f64")
			assert.Equal(t, c.value, calcResults(t, module, "f", 3.0, 4.0))

			folded := calcModule(t, ctx, calcOfConstants, "vector<2xf64>", canonicalize.Pass)
			assert.Nil(t, findCalcOp(folded))
			assert.Contains(t, folded.String(), c.lanes)
			assert.Equal(t, calcResults(t, calcModule(t, ctx, calcOfConstants, "vector<2xf64>"), "f"), calcResults(t, folded, "f"))

			model := cost.Model{Target: new(targets.X86V3())}
			assert.Equal(t, model.Sequence(cost.TypeOf(mlir.F64), c.steps...), model.Op(findCalcOp(module)))

			derivative, err := gradcheck.Config{}.Gradient(mlir.NewSymbolTable(module).Lookup("f"), 3.0, 4.0)
			require.NoError(t, err)
			assert.Equal(t, c.gradient, fmt.Sprint(derivative.Gradient))

			lowered := calcModule(t, ctx, calcBinary, "f64", lower.ToLLVM)
			assert.Contains(t, lowered.String(), c.inLLVM)
			assert.Equal(t, c.value, calcResults(t, lowered, "f", 3.0, 4.0))
			assert.Nil(t, findCalcOp(calcModule(t, ctx, calcBinary, "vector<2x3xf32>", lower.ToLLVM)))
			assert.Nil(t, findCalcOp(calcModule(t, ctx, calcBinary, "tensor<2x3xf32>", lower.ToLLVM)))
		})
	}
}

// Each code that a built-in op has must serve another dialect's op too, and give one value folded, run and lowered.
func TestEveryCodeServesAnotherDialect(t *testing.T) {
	builtin, codes := mlir.NewContext(standard.Plugins()), map[opcode.Code]bool{}
	for _, dialect := range []string{"arith", "math", "llvm"} {
		for info := range builtin.Dialect(dialect).Ops() {
			codes[opcode.CodeOf(info.Def())] = true
		}
	}
	served := 0
	for code := range codes {
		for typ, constants := range map[mlir.Type][]string{mlir.I16: {"-77", "5", "3"}, mlir.F64: {"0.75", "-2.5", "8.0"}} {
			types := slices.Repeat([]mlir.Type{typ}, code.Arity())
			if _, ok := (opcode.Operation{Code: code}).On(typ, types...); !ok || code == opcode.Trunc || strings.HasSuffix(string(code), "ext") ||
				code == opcode.FPTrunc {
				continue
			}
			served++
			names := strings.Join([]string{"%0", "%1", "%2"}[:len(types)], ", ")
			signature := "(T" + strings.Repeat(", T", len(types)-1) + ") -> T"
			ctx, text := calcOp(code), "func.func @f() -> T {\n"
			for i := range types {
				text += fmt.Sprintf("%%%d = arith.constant %s : T\n", i, constants[i])
			}
			text += fmt.Sprintf(`%%r = "calc.op"(%s) : %s return %%r : T }`, names, signature)
			want := calcResults(t, calcModule(t, ctx, text, typ.String()), "f")
			folded := calcModule(t, ctx, text, typ.String(), canonicalize.Pass)
			assert.Nil(t, findCalcOp(folded), code)
			assert.Equal(t, want, calcResults(t, folded, "f"), code)

			// A call keeps the operands from being folded.
			text = strings.Replace(text, `"calc.op"`, "func.call @g", 1) + fmt.Sprintf(
				`func.func @g(%s: T) -> T { %%r = "calc.op"(%s) : %s return %%r : T }`, strings.ReplaceAll(names, ",", ": T,"), names, signature)
			if code != opcode.Expm1 && code != opcode.Log1p && code != opcode.Rsqrt { // These are lowered to within a rounding error.
				assert.Equal(t, want, calcResults(t, calcModule(t, ctx, text, typ.String(), lower.ToLLVM), "f"), code)
			}
		}
	}
	assert.Greater(t, served, 80)
}

func TestFlagsAndPredicatesComeFromProperties(t *testing.T) {
	const add = `func.func @f(%x: T, %y: T) -> T {
	  %r = "calc.op"(%x, %y) <{wrap = #arith.overflow<nsw>}> : (T, T) -> T
	  return %r : T
	}`
	ctx := calcOp(opcode.Add, mlir.Prop{Name: "wrap", Is: arith.OverflowDef})
	assert.Equal(t, "[poison]", calcResults(t, calcModule(t, ctx, add, "i8"), "f", 100, 100))
	assert.Contains(t, calcModule(t, ctx, add, "i8", lower.ToLLVM).String(), "llvm.add %arg0, %arg1 overflow<nsw>")

	const compare = `func.func @f(%x: T, %y: T) -> i1 {
	  %r = "calc.op"(%x, %y) <{how = 1}> : (T, T) -> i1
	  return %r : i1
	}`
	ctx = calcOp(opcode.ICmp, mlir.Prop{Name: "how", Is: &mlir.EnumDef{Cases: mlir.Numbered("slt", "ult")}})
	assert.Equal(t, "[true]", calcResults(t, calcModule(t, ctx, compare, "i8"), "f", 1, -1))
	assert.Contains(t, calcModule(t, ctx, compare, "i8", lower.ToLLVM).String(), `llvm.icmp "ult"`)
}

func TestWhatDividesIsNotSpeculated(t *testing.T) {
	by := func(divisor func(x []*opcode.Term) *opcode.Term) mlir.Trait {
		return opcode.Expands(func(_ *mlir.Op, x []*opcode.Term) *opcode.Term { return x[0].Apply(opcode.SFloorDiv, divisor(x)) })
	}
	for meaning, want := range map[mlir.Trait]bool{
		opcode.Mul: true, opcode.UDiv: false,
		by(func(x []*opcode.Term) *opcode.Term { return x[0].Int(7) }):  true,
		by(func(x []*opcode.Term) *opcode.Term { return x[0].Int(-1) }): false,
		by(func(x []*opcode.Term) *opcode.Term { return x[1] }):         false,
	} {
		assert.Equal(t, want, mlir.IsSpeculatable(findCalcOp(calcModule(t, calcOp(meaning), calcBinary, "i32"))))
	}
}

func TestTypesThatDoNotFitACodeAreNotRun(t *testing.T) {
	for _, c := range []struct {
		code   opcode.Code
		result string
		from   []string
	}{
		{opcode.Add, "i32", []string{"vector<2xi32>", "vector<2xi32>"}},
		{opcode.Add, "vector<3xi32>", []string{"vector<2xi32>", "vector<2xi32>"}},
		{opcode.Add, "tensor<2xi32>", []string{"vector<2xi32>", "vector<2xi32>"}},
		{opcode.FAdd, "f32", []string{"f32", "vector<2xf32>"}},
		{opcode.Select, "f64", []string{"f64", "f64", "f64"}},
		{opcode.Select, "i32", []string{"i1", "f32", "f32"}},
		{opcode.Bitcast, "f64", []string{"i8"}},
		{opcode.Bitcast, "i32", []string{"vector<2xi32>"}},
		{opcode.Bitcast, "memref<2xi32>", []string{"f64"}},
		{opcode.Real, "f16", []string{"f64"}},
		{opcode.IntToPtr, "f32", []string{"i32"}},
	} {
		var text strings.Builder
		for i, typ := range c.from {
			fmt.Fprintf(&text, "%%%d = ub.poison : %s\n", i, typ)
		}
		operands := strings.Join([]string{"%0", "%1", "%2"}[:len(c.from)], ", ")
		fmt.Fprintf(&text, `%%r = "calc.op"(%s) : (%s) -> T return %%r : T`, operands, strings.Join(c.from, ", "))
		_, err := interp.New(calcModule(t, calcOp(c.code), "func.func @f() -> T {"+text.String()+"}", c.result)).Call("f")
		assert.ErrorContains(t, err, fmt.Sprintf("has no '%s' from %v to %s", c.code, c.from, c.result))
	}
}

func TestLoweringAvoidsWhatLLVMCannotCompile(t *testing.T) {
	for _, c := range []struct{ op, typ, avoided, want string }{
		{"arith.maximumf %x, %y : T", "f80", "llvm.intr.maximum", "[3.000000e+00]"},
		{"math.clampf %y to [%x, %x] : T", "f80", "llvm.intr.m", "[1.500000e+00]"},
		{"math.fpowi %x, %n : T, i32", "bf16", "f64 to bf16", "[2.25]"},
	} {
		text := "func.func @f(%x: T, %y: T, %n: i32) -> T { %r = " + c.op + " return %r : T }"
		lowered := calcModule(t, mlir.NewContext(standard.Plugins()), text, c.typ, lower.ToLLVM)
		assert.NotContains(t, lowered.String(), c.avoided)
		assert.Equal(t, c.want, calcResults(t, lowered, "f", 1.5, 3.0, 2))
	}
}

func TestAMeaningThatDoesNotFitIsReported(t *testing.T) {
	for meaning, want := range map[mlir.Trait]string{
		opcode.Sqrt: "is defined to compute 'sqrt', which has 1 operand and one result",
		opcode.ICmp: "is defined to compute 'icmp', but no property is an enum of its predicates",
	} {
		module, err := asm.Parse(calcOp(meaning), "calc.mlir", strings.ReplaceAll(calcBinary, "T", "i1"))
		if err == nil {
			err = verify.Op(module)
		}
		require.ErrorContains(t, err, want)
	}
	for meaning, want := range map[mlir.Trait]string{
		opcode.FAdd: "'fadd' from [i32 i32] to i32",
		opcode.Expands(func(_ *mlir.Op, x []*opcode.Term) *opcode.Term { return x[0].Apply(opcode.Exp) }):          "applies 'exp' to [i32]",
		opcode.Expands(func(_ *mlir.Op, x []*opcode.Term) *opcode.Term { return x[0].Compare(opcode.Less, x[1]) }): "the types of its results",
	} {
		module := calcModule(t, calcOp(meaning), calcBinary, "i32", canonicalize.Pass)
		_, err := interp.New(module).Call("f", 1, 2)
		require.ErrorContains(t, err, want)
		require.ErrorContains(t, pass.Apply(module, lower.ToLLVM), "'calc.op' op has no lowering to the LLVM dialect")
	}
}

func TestOneLineGivesAnOpProofs(t *testing.T) {
	solver, err := smt.Find(oracle.Path(t, "z3"))
	require.NoError(t, err)
	prover := &prove.Prover{Solver: solver}
	defer prover.Close()
	larger := func(_ *mlir.Op, x []*opcode.Term) *opcode.Term {
		return x[0].Compare(opcode.Less, x[1]).Select(x[1], x[0])
	}
	for _, meaning := range []mlir.Trait{opcode.SMax, opcode.Expands(larger)} {
		ctx := calcOp(meaning)
		function := func(text string) mlir.Function {
			fn, _ := mlir.As[mlir.Function](mlir.NewSymbolTable(calcModule(t, ctx, text, "vector<2xi32>")).Lookup("f"))
			return fn
		}
		for name, want := range map[string]prove.Outcome{"arith.maxsi": prove.Proved, "arith.maxui": prove.Wrong} {
			q := prove.Query{Before: function(calcBinary), After: function(strings.Replace(calcBinary, "calc.op", name, 1))}
			verdict := prover.Check(t.Context(), q)
			assert.Equal(t, want, verdict.Outcome, "%s: %s", name, verdict.Reason)
		}
	}
}
