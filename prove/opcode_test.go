package prove_test

import (
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var rounds = flag.Int("rounds", 2, "how long the random tests are")

// A sample is an operation on constants, of which nil is poison.
type sample struct {
	opcode.Operation
	operands []*apint.Int
}

// A bench has the op calc.op, which computes what the sample at its attribute n does.
type bench struct {
	*rand.Rand
	ctx     *mlir.Context
	result  mlir.Type
	types   []mlir.Type
	samples []sample
}

func newBench() *bench {
	b := new(bench)
	def := &mlir.OpDef{
		Name:     "calc.op",
		Operands: mlir.Fields{{Name: "operands", Variadic: true}},
		Results:  mlir.Fields{{Name: "result"}},
		Traits:   mlir.Traits{mlir.Pure},
	}
	dialect := &mlir.Dialect{Name: "calc", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: def}}}}
	b.ctx = mlir.NewContext(standard.Plugins(), dialect, &mlir.Extension{Dialect: dialect, Attach: func(r *mlir.Registry) {
		opcode.Define(r, func(op *mlir.Op) opcode.Operation { return b.samples[mlir.IntValue(op.Attr("n"))].Operation }, def)
	}})
	return b
}

func pick[T any](b *bench, list ...T) T { return list[b.IntN(len(list))] }

// chooseTypes reports false for a code that works on other things than numbers.
func (b *bench) chooseTypes(code opcode.Code) bool {
	all := []mlir.Type{mlir.I1, b.ctx.IntType(5), mlir.I16, mlir.I32, mlir.I64, mlir.F16, mlir.BF16, mlir.F32, mlir.F64}
	for range 10_000 {
		b.result, b.types = pick(b, all...), nil
		for range code.Arity() {
			b.types = append(b.types, pick(b, b.result, pick(b, all...)))
		}
		from, to := mlir.BitWidth(b.types[0]), mlir.BitWidth(b.result)
		fits := map[opcode.Code]bool{
			opcode.Trunc: to < from, opcode.FPTrunc: to < from, opcode.ZExt: to > from, opcode.SExt: to > from, opcode.FPExt: to > from,
			opcode.Bitcast: to == from, opcode.BSwap: to%8 == 0,
			opcode.IPow: to < 8, // Wider powers take the solver too long.
		}
		fit, isPicky := fits[code]
		if _, ok := (opcode.Operation{Code: code}).On(b.result, b.types...); ok && (fit || !isPicky) {
			return true
		}
	}
	return false
}

func (b *bench) number(t mlir.Type) *apint.Int {
	width := mlir.BitWidth(t)
	n := apint.New(width, pick(b, 0, 1, -1, 2, 3, -7, int64(width), int64(width-1), b.Int64()>>b.IntN(64), b.Int64(), -b.Int64()))
	n = pick(b, n, n, n, n, apint.MinSigned(width), apint.MaxSigned(width))
	if float, ok := t.(*mlir.FloatType); ok && b.IntN(3) > 0 {
		x := pick(b, 0, 0.5, 1, 1.5, 2.5, 15.5, 16, 32768, 1<<31, 1<<63, 1e300*float64(b.IntN(2))*1e300, 40*b.Float64())
		n = apfloat.FromFloat64(float.Format(), pick(b, x, -x)).Bits()
	}
	if b.IntN(16) == 0 {
		return nil
	}
	return &n
}

func (b *bench) sample(code opcode.Code) sample {
	const wraps = opcode.NoSignedWrap | opcode.NoUnsignedWrap
	flags := map[opcode.Code]opcode.Flags{
		opcode.Add: wraps, opcode.Sub: wraps, opcode.Mul: wraps, opcode.Shl: wraps, opcode.Trunc: wraps, opcode.Or: opcode.Disjoint,
		opcode.SDiv: opcode.Exact, opcode.UDiv: opcode.Exact, opcode.LShr: opcode.Exact, opcode.AShr: opcode.Exact,
		opcode.ZExt: opcode.NonNegative, opcode.UIToFP: opcode.NonNegative,
		opcode.Abs: opcode.NoEdgeCase, opcode.Ctlz: opcode.NoEdgeCase, opcode.Cttz: opcode.NoEdgeCase,
	}[code]
	if mlir.AnyFloat.Accepts(b.types[len(b.types)-1]) && code != opcode.Bitcast {
		flags = opcode.NoNaNs | opcode.NoInfs
	}
	s := sample{Operation: opcode.Operation{Code: code, Flags: flags & opcode.Flags(b.Uint32())}}
	switch code {
	case opcode.ICmp:
		s.Predicate = opcode.Predicate(1+b.IntN(6)) | pick(b, 0, opcode.Unsigned)
	case opcode.FCmp:
		s.Predicate = opcode.Predicate(b.IntN(16))
	case opcode.FPTrunc:
		s.Rounding = pick(b, apfloat.NearestEven, apfloat.NearestAway, apfloat.TowardZero, apfloat.TowardPositive, apfloat.TowardNegative)
	}
	for _, t := range b.types {
		s.operands = append(s.operands, b.number(t))
	}
	return s
}

func constant(name string, t mlir.Type, n *apint.Int) string {
	switch {
	case n == nil:
		return fmt.Sprintf("%s = ub.poison : %s\n", name, t)
	case t == mlir.I1:
		return fmt.Sprintf("%s = arith.constant %t\n", name, !n.IsZero())
	}
	return fmt.Sprintf("%s = arith.constant %#x : %s\n", name, n.Big(false), t)
}

// module has @before, which computes some samples, and @after, which has the given body. If symbolic is true, the operands
// are arguments that @assume fixes, so that it is the solver that computes.
func (b *bench) module(t *testing.T, chosen []int, symbolic bool, after string) *mlir.Op {
	t.Helper()
	var params, results []string
	var body, assume strings.Builder
	for _, i := range chosen {
		var names []string
		for j, n := range b.samples[i].operands {
			name := fmt.Sprintf("%%x%d_%d", i, j)
			names = append(names, name)
			if !symbolic || n == nil {
				body.WriteString(constant(name, b.types[j], n))
				continue
			}
			bits := b.ctx.IntType(n.Width())
			fmt.Fprintf(&assume, "%s%sb = arith.bitcast %[2]s : %s to %s\n%[2]se = arith.cmpi eq, %[2]sb, %[2]sc : %[4]s\n",
				constant(name+"c", bits, n), name, b.types[j], bits)
			fmt.Fprintf(&assume, "%%all%d = arith.andi %%all%d, %se : i1\n", len(params)+1, len(params), name)
			params = append(params, name+": "+b.types[j].String())
		}
		fmt.Fprintf(&body, "%%r%d = \"calc.op\"(%s) {n = %[1]d} : (%[3]s) -> %s\n", i, strings.Join(names, ", "), mlir.TypeList(b.types), b.result)
		results = append(results, fmt.Sprint("%r", i))
	}
	types := mlir.TypeList(slices.Repeat([]mlir.Type{b.result}, len(chosen)))
	ending := fmt.Sprintf("return %s : %s", strings.Join(results, ", "), types)
	if after == "" {
		after = "ub.unreachable"
	} else {
		after += ending
	}
	module, err := asm.Parse(b.ctx, "calc.mlir", fmt.Sprintf(`func.func @before(%s) -> (%s) { %s %s }
		func.func @after(%[1]s) -> (%s) { %[5]s }
		func.func @assume(%[1]s) -> i1 { %%all0 = arith.constant true %[6]s return %%all%d : i1 }`,
		strings.Join(params, ", "), types, &body, ending, after, &assume, len(params)))
	require.NoError(t, err)
	return module
}

// interpret returns the samples that are defined, with the text of their results, and those that are not.
func (b *bench) interpret(t *testing.T) (defined []int, results string, undefined []int) {
	t.Helper()
	for i := range b.samples {
		values, err := interp.New(b.module(t, []int{i}, false, "")).Call("before")
		if stop, ok := errors.AsType[*interp.Error](err); ok && stop.Fault == interp.Undefined {
			undefined = append(undefined, i)
			continue
		}
		require.NoError(t, err)
		var n *apint.Int
		if v := values[0].Value; !v.IsPoison() {
			n = new(v.WideInt(mlir.BitWidth(b.result)))
		}
		defined, results = append(defined, i), results+constant(fmt.Sprint("%r", i), b.result, n)
	}
	return defined, results, undefined
}

var (
	// approximated has the codes that are unknown functions to the solver, and free those that may give one of several results.
	approximated = strings.Fields(`frem exp exp2 exp10 expm1 log log2 log10 log1p pow powi sin cos tan asin acos atan atan2
		sinh cosh tanh asinh acosh atanh erf erfc cbrt rsqrt ldexp`)
	free = []opcode.Code{opcode.FMulAdd, opcode.MinNum, opcode.MaxNum}
)

func TestEachOpcodeMeansWhatTheInterpreterComputes(t *testing.T) {
	p, b, codes := newProver(t), newBench(), map[opcode.Code]bool{}
	for _, dialect := range []string{"arith", "index", "math", "llvm"} {
		for info := range b.ctx.Dialect(dialect).Ops() {
			codes[opcode.CodeOf(info.Def())] = true
		}
	}
	tried := 0
	for _, code := range slices.Sorted(maps.Keys(codes))[1:] {
		b.Rand = rand.New(rand.NewPCG(1, uint64(crc32.ChecksumIEEE([]byte(code)))))
		for round := 0; round < *rounds && b.chooseTypes(code); round++ {
			tried++
			b.samples = nil
			for range 16 {
				b.samples = append(b.samples, b.sample(code))
			}
			b.check(t, p, code)
		}
	}
	assert.GreaterOrEqual(t, tried, 100**rounds)
}

func (b *bench) check(t *testing.T, p *prove.Prover, code opcode.Code) {
	t.Helper()
	defined, results, undefined := b.interpret(t)
	for _, symbolic := range []bool{false, true} {
		if symbolic && slices.Contains(approximated, string(code)) {
			continue
		}
		for _, i := range undefined[:min(len(undefined), *rounds)] {
			module := b.module(t, []int{i}, symbolic, "")
			assert.Equal(t, "proved ", summary(p.Check(t.Context(), queryIn(module))), "%s must be undefined:\n%s", code, module)
		}
		if defined == nil {
			continue
		}
		module := b.module(t, defined, symbolic, results)
		q := queryIn(module)
		assert.Equal(t, "proved ", summary(p.Check(t.Context(), q)), "%s must allow the interpreter's results:\n%s", code, module)
		if !slices.Contains(free, code) {
			q.Before, q.After = q.After, q.Before
			assert.Regexp(t, "^proved|payload of a NaN", summary(p.Check(t.Context(), q)), "%s must allow no others:\n%s", code, module)
		}
	}
}
