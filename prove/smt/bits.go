package smt

import "github.com/gomlir/gomlir/mlir/apint"

const (
	udiv Op = "bvudiv"
	sdiv Op = "bvsdiv"
	urem Op = "bvurem"
	srem Op = "bvsrem"
	shl  Op = "bvshl"
	lshr Op = "bvlshr"
	ashr Op = "bvashr"
	ult  Op = "bvult"
	slt  Op = "bvslt"
)

// Const returns a bit vector, which must have a bit at least.
func (b *Builder) Const(n apint.Int) *Term {
	return b.make(node{op: Const, sort: Sort{Width: n.Width()}, value: n})
}

// Int returns n in a number of bits.
func (b *Builder) Int(width int, n int64) *Term { return b.Const(apint.New(width, n)) }

// Int returns n in as many bits as x has.
func (x *Term) Int(n int64) *Term { return x.builder.Int(x.sort.Width, n) }

// Add returns the sum, which wraps.
func (x *Term) Add(y *Term) *Term { return x.binary(Add, y) }

// Sub returns the difference, which wraps.
func (x *Term) Sub(y *Term) *Term { return x.binary(Sub, y) }

// Mul returns the product, which wraps.
func (x *Term) Mul(y *Term) *Term { return x.binary(Mul, y) }

// Xor returns the bits in which x and y differ.
func (x *Term) Xor(y *Term) *Term { return x.binary(Xor, y) }

// Shl shifts toward the high bits.
func (x *Term) Shl(n *Term) *Term { return x.binary(shl, n) }

// Shr shifts toward the low bits.
func (x *Term) Shr(n *Term, signed bool) *Term { return x.binary(bySign(signed, ashr, lshr), n) }

// Div returns the quotient, rounded toward zero.
func (x *Term) Div(y *Term, signed bool) *Term { return x.binary(bySign(signed, sdiv, udiv), y) }

// Rem returns the remainder of [Term.Div].
func (x *Term) Rem(y *Term, signed bool) *Term { return x.binary(bySign(signed, srem, urem), y) }

func bySign(signed bool, ifSigned, otherwise Op) Op {
	if signed {
		return ifSigned
	}
	return otherwise
}

// folds has each op that makes a bit vector of two like it.
var folds = map[Op]func(x, y apint.Int) apint.Int{
	Add: apint.Int.Add, Sub: apint.Int.Sub, Mul: apint.Int.Mul, BitAnd: apint.Int.And, BitOr: apint.Int.Or, Xor: apint.Int.Xor,
	udiv: apint.Int.UDiv, sdiv: apint.Int.SDiv, urem: apint.Int.URem, srem: apint.Int.SRem,
	shl: shifted(apint.Int.Shl), lshr: shifted(apint.Int.LShr), ashr: shifted(apint.Int.AShr),
}

func shifted(shift func(apint.Int, uint) apint.Int) func(x, n apint.Int) apint.Int {
	return func(x, n apint.Int) apint.Int {
		if n.IsUint64() && n.Uint64() < uint64(x.Width()) {
			return shift(x, uint(n.Uint64()))
		}
		return shift(x, uint(x.Width()))
	}
}

func (x *Term) binary(op Op, y *Term) *Term {
	commutes := op == Add || op == Mul || op == BitAnd || op == BitOr || op == Xor
	if commutes && x.op == Const {
		x, y = y, x
	}
	if y.op == Const {
		if simpler := x.withConstant(op, y, commutes); simpler != nil {
			return simpler
		}
	}
	switch {
	case x == y && (op == BitAnd || op == BitOr):
		return x
	case x == y && (op == Sub || op == Xor):
		return x.Int(0)
	case op == Sub && x.op == Add && x.args[0] == y:
		return x.args[1]
	case op == Sub && x.op == Add && x.args[1] == y, op == Add && x.op == Sub && x.args[1] == y:
		return x.args[0]
	case op == Add && y.op == Sub && y.args[1] == x:
		return y.args[0]
	case commutes:
		return x.commuting(op, x.sort, y)
	}
	return x.builder.apply(op, x.sort, x, y)
}

// withConstant returns nil if it knows nothing simpler.
func (x *Term) withConstant(op Op, y *Term, commutes bool) *Term {
	divides := op == udiv || op == sdiv || op == urem || op == srem
	switch n := y.value; {
	case divides && n.IsZero():
		return nil
	case x.op == Const:
		return x.builder.Const(folds[op](x.value, n))
	case n.IsZero() && (op == Mul || op == BitAnd), n.IsAllOnes() && op == BitOr:
		return y
	case n.IsZero(), n.IsOne() && op == Mul, n.IsAllOnes() && op == BitAnd:
		return x
	case op == Sub:
		return x.Add(x.builder.Const(n.Neg()))
	case op == Mul && n.IsPowerOfTwo():
		return x.Shl(x.Int(int64(n.TrailingZeros())))
	case commutes && x.op == op && x.args[1].op == Const:
		return x.args[0].binary(op, x.args[1].binary(op, y))
	case x.isChoiceOfConstants():
		return x.args[0].Ite(x.args[1].binary(op, y), x.args[2].binary(op, y))
	}
	return nil
}

// Less says whether x is below y.
func (x *Term) Less(y *Term, signed bool) *Term {
	switch {
	case x == y, !signed && y.op == Const && y.value.IsZero():
		return x.builder.Bool(false)
	case x.op == Const && y.op == Const && signed:
		return x.builder.Bool(x.value.SCmp(y.value) < 0)
	case x.op == Const && y.op == Const:
		return x.builder.Bool(x.value.UCmp(y.value) < 0)
	}
	return x.builder.apply(bySign(signed, slt, ult), Sort{}, x, y)
}

// AtMost says whether x is below y or the same.
func (x *Term) AtMost(y *Term, signed bool) *Term { return y.Less(x, signed).Not() }

// IsZero says whether no bit is set.
func (x *Term) IsZero() *Term { return x.Eq(x.Int(0)) }

// Bit says whether a bit is set.
func (x *Term) Bit(i int) *Term { return x.Extract(i, 1).Eq(x.builder.Int(1, 1)) }

// IsNegative says whether the highest bit is set.
func (x *Term) IsNegative() *Term { return x.Bit(x.Width() - 1) }

// Extract returns a number of bits, from the lowest one given.
func (x *Term) Extract(lowest, width int) *Term {
	switch {
	case width == x.Width():
		return x
	case x.op == Const:
		return x.builder.Const(x.value.LShr(uint(lowest)).Trunc(width))
	case x.op == Extract:
		return x.args[0].Extract(x.index+lowest, width)
	case x.op == Concat && lowest+width <= x.args[1].Width():
		return x.args[1].Extract(lowest, width)
	case x.op == Concat && lowest >= x.args[1].Width():
		return x.args[0].Extract(lowest-x.args[1].Width(), width)
	case x.op == SExt && lowest+width <= x.args[0].Width():
		return x.args[0].Extract(lowest, width)
	case x.isChoiceOfConstants():
		return x.args[0].Ite(x.args[1].Extract(lowest, width), x.args[2].Extract(lowest, width))
	}
	return x.builder.make(node{op: Extract, sort: Sort{Width: width}, args: [3]*Term{x}, index: lowest})
}

// Concat returns the bits of x above those of low.
func (x *Term) Concat(low *Term) *Term {
	width := x.Width() + low.Width()
	switch {
	case x.op == Const && low.op == Const:
		return x.builder.Const(x.value.ZExt(width).Shl(uint(low.Width())).Or(low.value.ZExt(width)))
	case x.op == Extract && low.op == Extract && x.args[0] == low.args[0] && x.index == low.index+low.Width():
		return x.args[0].Extract(low.index, width)
	case x.op == Ite && low.op == Ite && x.args[0] == low.args[0] && x.args[1].op == Extract:
		// The bytes of a value that one of two stores wrote.
		return x.args[0].Ite(x.args[1].Concat(low.args[1]), x.args[2].Concat(low.args[2]))
	}
	return x.builder.apply(Concat, Sort{Width: width}, x, low)
}

// ZExt widens x with zeros, or cuts it.
func (x *Term) ZExt(width int) *Term {
	if width <= x.Width() {
		return x.Extract(0, width)
	}
	return x.builder.Int(width-x.Width(), 0).Concat(x)
}

// SExt widens x with copies of its sign, or cuts it.
func (x *Term) SExt(width int) *Term {
	switch {
	case width <= x.Width():
		return x.Extract(0, width)
	case x.op == Const:
		return x.builder.Const(x.value.SExt(width))
	}
	return x.builder.apply(SExt, Sort{Width: width}, x)
}

// Resize is [Term.SExt] if signed, and otherwise [Term.ZExt].
func (x *Term) Resize(width int, signed bool) *Term {
	if signed {
		return x.SExt(width)
	}
	return x.ZExt(width)
}

// TrailingZeros returns how many of the lowest bits are sure to be zero.
func (x *Term) TrailingZeros() int { return x.zeros }

func (x *Term) countZeros() int {
	switch p, q := x.args[0], x.args[1]; {
	case x.op == Const && x.Width() > 0:
		return x.value.TrailingZeros()
	case x.op == Add || x.op == Sub:
		return min(p.zeros, q.zeros)
	case x.op == Mul:
		return min(p.zeros+q.zeros, x.Width())
	case x.op == shl && q.op == Const && q.value.BitLen() < 16:
		return min(p.zeros+int(q.value.Uint64()), x.Width())
	case x.op == Ite:
		return min(q.zeros, x.args[2].zeros)
	}
	return 0
}

// SplitConstant returns a term and a number whose sum is x, which has 64 bits.
func (x *Term) SplitConstant() (*Term, int64) {
	switch {
	case x.op == Const:
		return x.Int(0), x.value.Int64()
	case x.op == Add && x.args[1].op == Const:
		return x.args[0], x.args[1].value.Int64()
	}
	return x, 0
}
