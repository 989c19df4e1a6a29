package rules

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// A symbol is a number that ops compute.
type symbol struct {
	// The datum says whether it is an integer or a float, and of what format. It is the number itself if that is known.
	datum
	known bool
	// scalar is the value of a float that is not known.
	scalar *mlir.Value

	// An integer lies between least and most. It is built on demand: low gives as many of its lowest bits as are asked for,
	// so that a product that ends in a constant of 32 bits is a product of 32 bits.
	least, most *big.Int
	low         func(width int) *mlir.Value

	// These have type i1. Where an integer is clipped, it is out of its bounds and only its lowest exactBits are right.
	// Where a number is vague, nothing of it is.
	defined, clipped, vague *mlir.Value
	// free says that it depends on the rest of the program.
	free bool
}

// exactBits is the furthest that an unknown amount shifts a number to the left.
const exactBits = 128

// width returns the bits that hold all values of an integer, as signed.
func (x *symbol) width() int {
	magnitude := func(n *big.Int) int {
		if n.Sign() < 0 {
			return new(big.Int).Not(n).BitLen()
		}
		return n.BitLen()
	}
	return max(magnitude(x.least), magnitude(x.most)) + 1
}

// commonWidth returns the bits that hold both integers, and whether they need a sign.
func commonWidth(x, y *symbol) (width int, signed bool) {
	width = max(x.width(), y.width())
	if x.least.Sign() < 0 || y.least.Sign() < 0 {
		return width, true
	}
	return max(width-1, 1), false
}

func (w *writer) inexact(x *symbol) *mlir.Value { return w.or(x.vague, x.clipped) }

// inexactIn says where the lowest bits of x are not right.
func (w *writer) inexactIn(x *symbol, width int) *mlir.Value {
	if width > exactBits {
		return w.inexact(x)
	}
	return x.vague
}

// lift returns the symbol for a known number.
func (w *writer) lift(d datum) *symbol {
	ctx := w.state.ctx
	return &symbol{
		datum: d, known: true, least: d.integer, most: d.integer, defined: w.yes, clipped: w.no, vague: w.no,
		low: func(width int) *mlir.Value {
			return w.constant(ctx.WideIntAttr(ctx.IntType(width), apint.FromBig(width, d.integer)))
		},
	}
}

func (w *writer) undefined() *symbol {
	x := w.lift(integer(0))
	x.defined = w.no
	return x
}

// derived returns an integer that needs all bits of its operands, of which the caller sets the bounds and bits.
func (w *writer) derived(operands ...*symbol) *symbol {
	z := &symbol{datum: integer(0), defined: w.yes, clipped: w.no, vague: w.no}
	for _, x := range operands {
		z.like, z.free = cmp.Or(z.like, x.like), z.free || x.free
		z.defined, z.vague = w.and(z.defined, x.defined), w.or(z.vague, w.inexact(x))
	}
	return z
}

// setBits makes z the integer in v, with the bounds of v's type.
func (w *writer) setBits(z *symbol, v *mlir.Value, signed bool) *symbol {
	own, extend := widthOf(v.Type()), opcode.ZExt
	z.least, z.most = new(big.Int), apint.MaxUnsigned(own).Big(false)
	if signed {
		z.least, z.most, extend = apint.MinSigned(own).Big(true), apint.MaxSigned(own).Big(true), opcode.SExt
	}
	z.low = func(width int) *mlir.Value {
		switch t := w.state.ctx.IntType(width); {
		case width < own:
			return w.compute(opcode.Trunc, t, v)
		case width > own:
			return w.compute(extend, t, v)
		}
		return v
	}
	return z
}

// setLow gives z the bounds of some numbers, and a way to build its lowest bits. Each width is built once.
func (w *writer) setLow(z *symbol, low func(width int) *mlir.Value, bounds ...*big.Int) *symbol {
	z.least, z.most = slices.MinFunc(bounds, (*big.Int).Cmp), slices.MaxFunc(bounds, (*big.Int).Cmp)
	if z.width() > 2*maxBits {
		w.giveUp("its numbers are too large")
		return w.undefined()
	}
	built := map[int]*mlir.Value{}
	z.low = func(width int) *mlir.Value {
		if built[width] == nil {
			built[width] = low(width)
		}
		return built[width]
	}
	return z
}

func (w *writer) setFloat(z *symbol, v *mlir.Value) *symbol {
	z.integer, z.float, z.scalar = nil, new(v.Type().(*mlir.FloatType).Format().Largest(false)), v
	return z
}

// read returns an element of a value of the given type as a number.
func (w *writer) read(element *mlir.Value, like mlir.Type) *symbol {
	z := w.derived()
	z.like = like
	if mlir.AnyFloat.Accepts(element.Type()) {
		return w.setFloat(z, element)
	}
	return w.setBits(z, w.bits(element), readsSigned(like))
}

// number states a term that is a number, a constant or a condition.
func (w *writer) number(t *Term) *symbol {
	z := w.numberAsComputed(t)
	// Whether it has a value was decided by numbers that may not be the real ones.
	z.defined = w.or(z.defined, z.vague)
	if z.free {
		z.defined = w.yes
	}
	return z
}

func (w *writer) numberAsComputed(t *Term) *symbol {
	switch {
	case !w.state.isOpen(t):
		if d, ok := w.state.eval(t); ok && d.isNumber() {
			d, _ = d.number()
			return w.lift(d)
		}
		return w.undefined()
	case t.kind == constantKind:
		return w.unknownConstant(w.value(t))
	case t.kind == boolKind:
		p := w.truth(t)
		z := w.read(p.yes, mlir.I1)
		z.defined, z.vague = w.or(p.yes, p.no), w.and(p.yes, p.no)
		return z
	case t.Name == "uses":
		z := w.read(w.yes, mlir.I1)
		z.like, z.free = nil, true
		return z
	}
	x := w.number(t.Args[0])
	switch t.Name {
	case "unsigned":
		return w.unsigned(x)
	case "log2":
		return w.log2(w.unsigned(x))
	case "popcount":
		return w.count(opcode.CtPop, x)
	case "ctz":
		return w.count(opcode.Cttz, x)
	case "clz":
		return w.count(opcode.Ctlz, x)
	case "~":
		return w.arithmetic("^", x, w.lift(integer(-1)))
	case "abs":
		if x.scalar != nil {
			return w.setFloat(w.derived(x), w.compute(opcode.FAbs, x.scalar.Type(), x.scalar))
		}
		return w.pick(opcode.Less, x, w.negate(x))
	case "min":
		return w.pick(opcode.Greater, x, w.number(t.Args[1]))
	case "max":
		return w.pick(opcode.Less, x, w.number(t.Args[1]))
	}
	switch _, isOperator := codes[t.Name]; {
	case !isOperator:
		w.giveUp("'%s' has no meaning in proofs", t)
		return w.undefined()
	case len(t.Args) == 1:
		return w.negate(x)
	}
	return w.arithmetic(t.Name, x, w.number(t.Args[1]))
}

// unknownConstant reads a constant as a number, which a vector is only if it is a splat.
func (w *writer) unknownConstant(v *mlir.Value) *symbol {
	lanes := w.lanes(v)
	if lanes == nil {
		return w.undefined()
	}
	z := w.read(lanes[0], v.Type())
	for _, lane := range lanes[1:] {
		z.defined = w.and(z.defined, w.sameBits(lane, lanes[0]))
	}
	return z
}

// float returns a number in a format.
func (w *writer) float(x *symbol, format *apfloat.Format) *mlir.Value {
	switch t := mlir.FloatTypeOf(format); {
	case x.known:
		return w.constant(w.state.ctx.ExactFloatAttr(x.floatIn(format)))
	case x.float == nil:
		return w.compute(opcode.SIToFP, t, x.low(x.width()))
	case x.float.Format() == format:
		return x.scalar
	case widthOf(x.scalar.Type()) < widthOf(t):
		return w.compute(opcode.FPExt, t, x.scalar)
	default:
		return w.compute(opcode.FPTrunc, t, x.scalar)
	}
}

func (w *writer) compare(p opcode.Predicate, x, y *symbol) *mlir.Value {
	if x.float != nil || y.float != nil {
		format := floatFormat(x.datum, y.datum)
		return w.test(opcode.FCmp, p, w.float(x, format), w.float(y, format))
	}
	var possible opcode.Predicate
	if x.least.Cmp(y.most) < 0 {
		possible |= opcode.Less
	}
	if x.most.Cmp(y.least) > 0 {
		possible |= opcode.Greater
	}
	if x.least.Cmp(y.most) <= 0 && x.most.Cmp(y.least) >= 0 {
		possible |= opcode.Equal
	}
	if possible&p == 0 || possible&p == possible {
		return w.constant(mlir.BoolAttr(possible&p != 0))
	}
	width, signed := commonWidth(x, y)
	if !signed && p != opcode.Equal {
		p |= opcode.Unsigned
	}
	return w.test(opcode.ICmp, p, x.low(width), y.low(width))
}

func (w *writer) between(x, least, most *symbol) *mlir.Value {
	return w.and(w.compare(opcode.Greater|opcode.Equal, x, least), w.compare(opcode.Less|opcode.Equal, x, most))
}

func (w *writer) atMost(x *symbol, most int) *mlir.Value {
	return w.between(x, w.lift(integer(0)), w.lift(integer(most)))
}

// pick gives y if x compares so with it, and otherwise x.
func (w *writer) pick(p opcode.Predicate, x, y *symbol) *symbol {
	z, second := w.derived(x, y), w.compare(p, x, y)
	if x.float == nil && y.float == nil {
		low := func(width int) *mlir.Value { return w.choose(second, y.low(width), x.low(width)) }
		return w.setLow(z, low, x.least, x.most, y.least, y.most)
	}
	if x.scalar == nil || y.scalar == nil || x.scalar.Type() != y.scalar.Type() {
		w.giveUp("it chooses between numbers of different formats")
		return w.undefined()
	}
	return w.setFloat(z, w.choose(second, y.scalar, x.scalar))
}

func (w *writer) negate(x *symbol) *symbol {
	if x.scalar != nil {
		return w.setFloat(w.derived(x), w.compute(opcode.FNeg, x.scalar.Type(), x.scalar))
	}
	return w.arithmetic("-", w.lift(integer(0)), x)
}

func (w *writer) unsigned(x *symbol) *symbol {
	switch {
	case x.float != nil:
		return w.undefined()
	case x.like == nil:
		return x
	}
	z := w.derived(x)
	z.vague = w.inexactIn(x, widthOf(x.like))
	return w.setBits(z, x.low(widthOf(x.like)), false)
}

func (w *writer) log2(x *symbol) *symbol {
	width := max(x.most.BitLen(), 1)
	bits, top := x.low(width), w.lift(integer(width-1))
	z := w.derived(x)
	z.defined = w.and(z.defined, w.compare(opcode.Greater, x, w.lift(integer(0))))
	w.setBits(z, w.compute(opcode.Sub, bits.Type(), top.low(width), w.compute(opcode.Ctlz, bits.Type(), bits)), false)
	z.most = top.most
	return z
}

func (w *writer) count(code opcode.Code, x *symbol) *symbol {
	if x.float != nil {
		return w.undefined()
	}
	width := x.countedBits()
	z, bits := w.derived(x), x.low(width)
	z.vague = w.inexactIn(x, width)
	w.setBits(z, w.compute(code, bits.Type(), bits), false)
	z.most = big.NewInt(int64(width))
	return z
}

func (w *writer) arithmetic(operator string, x, y *symbol) *symbol {
	code, z := codes[operator], w.derived(x, y)
	switch {
	case x.float == nil && y.float == nil:
	case code.float == "":
		return w.undefined()
	default:
		format := floatFormat(x.datum, y.datum)
		return w.setFloat(z, w.compute(code.float, mlir.FloatTypeOf(format), w.float(x, format), w.float(y, format)))
	}
	switch code.integer {
	case opcode.SDiv, opcode.SRem:
		return w.divide(z, code.integer, x, y)
	case opcode.Shl:
		return w.shiftLeft(z, x, y)
	case opcode.AShr:
		width := x.width()
		amount := w.choose(w.atMost(y, width-1), y.low(width), w.lift(integer(width-1)).low(width))
		z.defined = w.and(z.defined, w.atMost(y, maxBits))
		w.setBits(z, w.compute(opcode.AShr, amount.Type(), x.low(width), amount), true)
		return w.setLow(z, z.low, x.least, x.most, new(big.Int))
	}
	// The lowest bits of the other operations depend only on those of their operands.
	z.vague, z.clipped = w.or(x.vague, y.vague), w.or(x.clipped, y.clipped)
	low := func(width int) *mlir.Value {
		return w.compute(code.integer, w.state.ctx.IntType(width), x.low(width), y.low(width))
	}
	return w.setLow(z, low, w.extremes(operator, x, y)...)
}

// extremes returns numbers between which a sum, a difference, a product or a bitwise result lies.
func (w *writer) extremes(operator string, x, y *symbol) (list []*big.Int) {
	if codes[operator].float == "" {
		width, signed := commonWidth(x, y)
		if signed {
			return []*big.Int{apint.MinSigned(width).Big(true), apint.MaxSigned(width).Big(true)}
		}
		return []*big.Int{new(big.Int), apint.MaxUnsigned(width).Big(false)}
	}
	for _, a := range []*big.Int{x.least, x.most} {
		for _, b := range []*big.Int{y.least, y.most} {
			corner, err := arithmetic(w.state.ctx, operator, datum{integer: a}, datum{integer: b})
			if err != nil {
				w.giveUp("its numbers are too large")
				return []*big.Int{a}
			}
			list = append(list, corner.integer)
		}
	}
	return list
}

func (w *writer) divide(z *symbol, code opcode.Code, x, y *symbol) *symbol {
	width, signed := commonWidth(x, y)
	switch {
	case signed:
		width++ // The lowest number divided by -1 needs it.
	case code == opcode.SDiv:
		code = opcode.UDiv
	default:
		code = opcode.URem
	}
	nonZero := w.not(w.compare(opcode.Equal, y, w.lift(integer(0))))
	z.defined = w.and(z.defined, nonZero)
	// The op must not be undefined where the number has no value or is vague: the rule may not need it there.
	safe := w.and(z.defined, w.not(z.vague))
	divisor := w.choose(safe, y.low(width), w.lift(integer(1)).low(width))
	return w.setBits(z, w.compute(code, divisor.Type(), x.low(width), divisor), signed)
}

func (w *writer) shiftLeft(z, x, amount *symbol) *symbol {
	furthest := exactBits
	if n := amount.most; n.Sign() >= 0 && n.Cmp(big.NewInt(maxBits)) <= 0 && (amount.known || n.Int64() < 2*exactBits) {
		furthest = int(n.Int64())
	}
	z.defined = w.and(z.defined, w.atMost(amount, maxBits))
	z.vague = w.or(x.vague, w.inexact(amount))
	z.clipped = w.or(x.clipped, w.compare(opcode.Greater, amount, w.lift(integer(furthest))))
	low := func(width int) *mlir.Value {
		shifted := w.compute(opcode.Shl, w.state.ctx.IntType(width), x.low(width), amount.low(width))
		return w.choose(w.atMost(amount, width-1), shifted, w.lift(integer(0)).low(width))
	}
	return w.setLow(z, low, x.least, x.most, new(big.Int).Lsh(x.least, uint(furthest)), new(big.Int).Lsh(x.most, uint(furthest)))
}
