package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// An x86Call is a call of an intrinsic of SSE, AVX, FMA or AVX-512.
type x86Call struct {
	op *mlir.Op
	// name is the operation, such as "max" for llvm.x86.avx512.mask.max.sd.round, and details the words after it.
	name    string
	details []string
	// masked says that a vector and an integer among the last operands give what the lanes that are off hold, and which are on.
	masked bool
}

func x86CallOf(op *mlir.Op) (call x86Call, ok bool) {
	intrinsic, ok := mlir.As[*llvm.CallIntrinsicOp](op)
	if !ok {
		return call, false
	}
	words := strings.Split(intrinsic.Intrin(), ".")
	if len(words) < 4 || words[1] != "x86" {
		return call, false
	}
	if words = words[2:]; !strings.HasPrefix(words[0], "vcvt") {
		words = words[1:]
	}
	if call.masked = words[0] == "mask" && len(words) > 1; call.masked {
		words = words[1:]
	}
	call.op, call.name, call.details = op, words[0], words[1:]
	call.masked = call.masked || call.name == "rcp14" || call.name == "rsqrt14"
	return call, true
}

// onFirstLane reports whether the call computes only its first lane, and takes the others from its first operand.
func (c x86Call) onFirstLane() bool {
	return slices.Contains(c.details, "ss") || slices.Contains(c.details, "sd") || c.name == "cvtsd2ss" || c.name == "cvtss2sd"
}

// vectors returns the positions of the operands that have the type of the result.
func (c x86Call) vectors() (positions []int) {
	for i, v := range c.op.Operands() {
		if v.Type() == c.op.Result(0).Type() {
			positions = append(positions, i)
		}
	}
	return positions
}

type num = autodiff.Num

func ruleLike(name string) autodiff.Scalar {
	rule, _ := autodiff.MathRule(name)
	return rule
}

// laneRules has the derivatives of the operations that work lane by lane, as if they had no mask.
func laneRules() map[string]autodiff.Scalar {
	extremum := func(first opcode.Predicate) autodiff.Scalar {
		return autodiff.Binary(
			func(d, a, b, _ num) num { return d.If(a.Compare(first, b)) },
			func(d, a, b, _ num) num { return d.Unless(a.Compare(first, b)) })
	}
	sameSize := func(a, b num) num { return a.Apply(opcode.FAbs).Compare(opcode.Equal, b.Apply(opcode.FAbs)) }
	signed := func(d, a, y num) num { return d.Mul(d.Const(1).Apply(opcode.CopySign, a.Mul(y))) }
	alternating := func(d num, _ []num, _ num) num { return laneSet(d, 0xAAAAAAAA).Select(d, d.Neg()) }
	reciprocal := autodiff.Unary(func(d, _, y num) num { return d.Mul(y.Mul(y)).Neg() })
	sum, fma := ruleLike("fadd"), ruleLike("fma")
	return map[string]autodiff.Scalar{
		"add": sum, "sub": ruleLike("fsub"), "mul": ruleLike("fmul"), "div": ruleLike("fdiv"), "sqrt": ruleLike("sqrt"),
		"addsub": {sum[0], alternating}, "vfmadd": fma, "vfmaddsub": {fma[0], fma[1], alternating},
		"max": extremum(opcode.Greater), "min": extremum(opcode.Less),
		"rcp": reciprocal, "rcp14": reciprocal, "rsqrt": ruleLike("rsqrt"), "rsqrt14": ruleLike("rsqrt"),
		"getmant": ruleLike("significand"), "reduce": sum[:1],
		"scalef": {func(d num, x []num, _ num) num {
			return d.Mul(d.Sweep.Num(llvm.Floor(d.Sweep, x[1].Value)).Apply(opcode.Exp2))
		}, nil},
		"range": autodiff.Binary(
			func(d, a, _, y num) num { return signed(d, a, y).If(sameSize(a, y)) },
			func(d, a, b, y num) num { return signed(d, b, y).Unless(sameSize(a, y)) }),
		"round": {}, "rndscale": {}, "getexp": {}, "cmp": {},
	}
}

// lanesOn returns the low bits of an integer as the conditions for the lanes of a vector type.
func lanesOn(b *mlir.Builder, bits *mlir.Value, t mlir.Type) *mlir.Value {
	return llvm.Bitcast(b, b.Context().WithElem(t, mlir.I1), resize(b, bits, b.Context().IntType(int(laneCount(t)))))
}

func laneSet(like num, bits int64) num {
	s := like.Sweep
	return s.Num(lanesOn(s.Builder, i64(s.Builder, bits), like.Value.Type()))
}

// x86Rule returns the rule of an intrinsic that is not expanded, or nil.
func x86Rule(op *mlir.Op) autodiff.Rule {
	c, ok := x86CallOf(op)
	switch {
	case !ok:
		return nil
	case returnsNothing(op):
		if slices.Contains(strings.Fields("lfence mfence sfence pause clflush vzeroupper vzeroall"), c.name) {
			return autodiff.Inactive{}
		}
		return nil
	case autodiff.KindOf(op.Result(0).Type()) == 0:
		return c.integerRule()
	}
	plain, known := laneRules()[c.name]
	if !known || !mlir.AnyVector.Accepts(op.Result(0).Type()) || len(c.vectors()) < max(len(plain), 1) {
		return nil
	}
	return c.withLanes(plain)
}

// integerRule serves comparisons and conversions to integers, which are flat.
func (c x86Call) integerRule() autodiff.Rule {
	flat := func(prefix string) bool { return strings.HasPrefix(c.name, prefix) }
	if slices.ContainsFunc(strings.Fields("cmp comi ucomi vcomi movmsk pmovmskb vtest ptest fpclass"), flat) {
		return autodiff.Inactive{}
	}
	if (flat("cvt") || flat("vcvt")) && !strings.HasSuffix(c.name, "ph") && !strings.HasSuffix(c.name, "bf16") {
		return autodiff.Scalar{}
	}
	return nil
}

// withLanes confines a rule to the lanes that the call computes, and passes the derivatives of the others on.
func (c x86Call) withLanes(plain autodiff.Scalar) autodiff.Rule {
	vectors, first := c.vectors(), 0
	fallback := vectors[len(vectors)-1]
	if !c.masked && !c.onFirstLane() {
		return plain
	}
	if c.masked && (fallback+1 == len(c.op.Operands()) || len(vectors) <= len(plain)) {
		return nil
	}
	if c.masked && c.onFirstLane() && len(plain) == 1 {
		first = 1
	}
	on := func(d num, x []num) num {
		if !c.masked {
			return laneSet(d, -1)
		}
		return d.Sweep.Num(lanesOn(d.Sweep.Builder, x[fallback+1].Value, d.Value.Type()))
	}
	rule := make(autodiff.Scalar, fallback+1)
	for i, partial := range plain {
		if partial != nil {
			rule[first+i] = func(d num, x []num, y num) num { return partial(d, x[first:], y).If(on(d, x)) }
		}
	}
	if c.masked {
		rule[fallback] = func(d num, x []num, _ num) num { return d.Unless(on(d, x)) }
	}
	for i, partial := range rule {
		if c.onFirstLane() && (partial != nil || i == 0) {
			rule[i] = firstLaneOf(partial, i == 0)
		}
	}
	return rule
}

// firstLaneOf confines a partial, which may be nil, to the first lane. With passes set, the other lanes are the operand's own.
func firstLaneOf(partial autodiff.Partial, passes bool) autodiff.Partial {
	return func(d num, x []num, y num) num {
		first, others := d.Const(0), d.Const(0)
		if partial != nil {
			first = partial(d, x, y)
		}
		if passes {
			others = d
		}
		return laneSet(d, 1).Select(first, others)
	}
}
