package stablehlotolinalg

import (
	gomath "math"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
)

// The generators are those of Salmon and others, "Parallel random numbers: as easy as 1, 2, 3". Keys, counters and results
// lie in the tensors as XLA has them, so a program draws the same bits here as there.

// threefry is Threefry-2x32 with 20 rounds. It takes 64 bits of key and of counter.
func threefry(key, counter val) []val {
	k0, k1 := key.halves()
	keys := [3]val{k0, k1, k0.xor(k1).xor(k0.constant(0x1BD11BDA))}
	x, y := counter.halves()
	x, y = x.add(k0), y.add(k1)
	for i := range 5 {
		for _, turn := range [2][4]int64{{13, 15, 26, 6}, {17, 29, 16, 24}}[i%2] {
			x = x.add(y)
			y = y.shl(y.constant(turn)).or(y.shr(y.constant(32 - turn))).xor(x)
		}
		x, y = x.add(keys[(i+1)%3]), y.add(keys[(i+2)%3]).add(y.constant(int64(i+1)))
	}
	return []val{x, y}
}

// philox is Philox-4x32 with 10 rounds. It takes 64 bits of key, and both halves of a counter of 128.
func philox(key, low, high val) []val {
	k0, k1 := key.halves()
	a, b := low.halves()
	c, d := high.halves()
	for range 10 {
		lowA, highA := a.resize(mlir.UI64).mul(key.constant(0xD2511F53)).halves()
		lowC, highC := c.resize(mlir.UI64).mul(key.constant(0xCD9E8D57)).halves()
		a, b, c, d = highC.xor(b).xor(k0), lowC, highA.xor(d).xor(k1), lowA
		k0, k1 = k0.add(k0.constant(0x9E3779B9)), k1.add(k1.constant(0xBB67AE85))
	}
	return []val{a, b, c, d}
}

// draw returns one of a generator's results as an element: a word, or for 64 bits a pair of those.
func draw(words []val, which val, elem mlir.Type) val {
	if stablehlo.Width(elem) == 64 {
		words = lists.Map(slices.Collect(slices.Chunk(words, 2)), func(pair []val) val { return pair[0].withHigh(pair[1]) })
	}
	word := words[0]
	for i, other := range words[1:] {
		word = which.equal(which.constant(int64(i+1))).choose(other, word)
	}
	return word.resize(word.l.bitsType(elem)).fromBits(elem)
}

func randomBits(l *lowering, op *stablehlo.RngBitGeneratorOp) []val {
	given := l.operand(op.InitialState())
	state := make([]val, given.shape()[0])
	for i := range state {
		state[i] = given.get(l.index(int64(i))).bits()
	}
	generate := philoxBits
	if op.RngAlgorithm() == stablehlo.GeneratorTHREEFRY {
		generate = threefryBits
	}
	output := generate(l, state, shaped.ShapeOf(op.Output()), shaped.ElemOf(op.Output()))
	return []val{given.with(tensor.FromElements(l, given.Type(), valuesOf(state))), output}
}

// philoxBits and threefryBits advance the state that they are given.
func philoxBits(l *lowering, state []val, shape []int64, elem mlir.Type) val {
	key, low, high := state[0], state[1], state[2%len(state)]
	advanced := func(by val) (val, val) {
		sum := low.add(by)
		return sum, high.add(sum.less(low).convert(mlir.UI64))
	}
	perCounter := int64(128 / max(32, stablehlo.Width(elem)))
	output := l.tabulate([]int64{rowmajor.Count(shape)}, elem, func(at []val) val {
		low, high := advanced(at[0].div(l.index(perCounter)).convert(mlir.UI64))
		return draw(philox(key, low, high), at[0].rem(l.index(perCounter)), elem)
	})
	nextLow, nextHigh := advanced(key.constant(ceilDiv(rowmajor.Count(shape), perCounter)))
	copy(state[1:], []val{nextLow, nextHigh})
	return output.reshape(shape...)
}

// threefryBits puts the two words of a counter next to each other in the first even dimension, or else in the greatest.
func threefryBits(l *lowering, state []val, shape []int64, elem mlir.Type) val {
	sizes, perCounter := shape, int64(64/max(32, stablehlo.Width(elem)))
	if len(shape) == 0 {
		sizes = []int64{1}
	}
	paired := slices.IndexFunc(sizes, func(size int64) bool { return size%2 == 0 })
	if paired < 0 {
		paired = slices.Index(sizes, slices.Max(sizes))
	}
	counters := slices.Clone(sizes)
	counters[paired] = ceilDiv(sizes[paired], perCounter)
	output := l.tabulate(sizes, elem, func(at []val) val {
		which, counter := at[paired].rem(l.index(perCounter)), l.index(0)
		at[paired] = at[paired].div(l.index(perCounter))
		for dim, i := range at {
			counter = counter.mul(l.index(counters[dim])).add(i)
		}
		return draw(threefry(state[0], state[1].add(counter.convert(mlir.UI64))), which, elem)
	})
	state[1] = state[1].add(state[1].constant(rowmajor.Count(counters)))
	return output.reshape(shape...)
}

// countDraws builds how often any stablehlo.rng has run before, which it keeps in a global. With one count for all,
// a program draws the same numbers however its ops are copied or inlined.
func countDraws(b *mlir.Builder, counter string) *mlir.Value {
	cell := memref.GetGlobal(b, counterType(b.Context()), counter)
	draws := memref.Load(b, cell)
	memref.Store(b, arith.AddI(b, draws, arith.ConstantInt(b, mlir.I64, 1)), cell)
	return draws
}

func counterType(ctx *mlir.Context) *mlir.MemRefType { return ctx.MemRefType(nil, mlir.I64, nil, nil) }

// addCounter adds the global for countDraws to a symbol table, and returns its name.
func addCounter(b *mlir.Builder, table *mlir.Op) string {
	ctx := b.Context()
	global := memref.Global(b.At(mlir.Point{}), "rng_draws", counterType(ctx),
		mlir.With("initial_value", ctx.DenseInts(ctx.TensorType(nil, mlir.I64, nil), 0)))
	mlir.SetVisibility(global, mlir.Private)
	return mlir.NewSymbolTable(table).Insert(global)
}

func random(l *lowering, op *stablehlo.RngOp) val {
	a, b, shape := l.operand(op.A()).scalar(), l.operand(op.B()).scalar(), shaped.ShapeOf(op.Result())
	draws := val{l.draws(op.Op()), l, mlir.UI64}
	return l.tabulate([]int64{rowmajor.Count(shape)}, a.elem, func(at []val) val {
		words := philox(draws.constant(0), at[0].convert(mlir.UI64), draws)
		first, second := words[0].withHigh(words[1]), words[2].withHigh(words[3])
		if !a.is(stablehlo.Floating) {
			least := a.resize(mlir.UI64)
			return least.add(first.rem(b.resize(mlir.UI64).sub(least).max(least.constant(1)))).resize(a.elem)
		}
		fraction := func(bits val) val {
			return bits.shr(bits.constant(11)).convert(mlir.F64).mul(l.float(mlir.F64, 0x1p-53))
		}
		u, wideA, wideB := fraction(first), a.convert(mlir.F64), b.convert(mlir.F64)
		if op.RngDistribution() == stablehlo.DistributionNORMAL {
			radius := u.neg().apply(math.Log1pDef).mul(u.constant(-2)).apply(math.SqrtDef)
			normal := radius.mul(fraction(second).mul(l.float(mlir.F64, 2*gomath.Pi)).apply(math.CosDef))
			return wideA.add(wideB.mul(normal)).convert(a.elem)
		}
		// Rounding may reach b, which the range leaves out.
		x := wideA.add(wideB.sub(wideA).mul(u)).convert(a.elem)
		return x.less(b).choose(x, a)
	}).reshape(shape...)
}
