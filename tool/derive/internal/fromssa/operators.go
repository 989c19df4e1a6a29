package fromssa

import (
	"go/token"
	"go/types"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/mlir"
)

var vocabulary = opcode.In(arith.Dialect, math.Dialect)

// apply builds an operation whose result has the type of its last operand.
func (b *body) apply(code opcode.Code, args ...*mlir.Value) *mlir.Value {
	return vocabulary.Build(b, opcode.Operation{Code: code}, args[len(args)-1].Type(), args...)
}

func (b *body) cast(code opcode.Code, x *mlir.Value, to mlir.Type) *mlir.Value {
	if x.Type() == to {
		return x
	}
	return vocabulary.Build(b, opcode.Operation{Code: code}, to, x)
}

func isFloatLeaf(x *mlir.Value) bool { return x.Type() == mlir.F32 || x.Type() == mlir.F64 }

func (b *body) compare(predicate opcode.Predicate, x, y *mlir.Value) *mlir.Value {
	code := opcode.ICmp
	if isFloatLeaf(x) {
		code = opcode.FCmp
	}
	return vocabulary.Build(b, opcode.Operation{Code: code, Predicate: predicate}, mlir.I1, x, y)
}

func (b *body) not(x *mlir.Value) *mlir.Value { return b.apply(opcode.Xor, x, b.truth(true)) }

// resize converts between integers, or between floats.
func (b *body) resize(x *mlir.Value, to mlir.Type, unsigned bool) *mlir.Value {
	switch narrows := mlir.BitWidth(to) < mlir.BitWidth(x.Type()); {
	case isFloatLeaf(x) && narrows:
		return b.cast(opcode.FPTrunc, x, to)
	case isFloatLeaf(x):
		return b.cast(opcode.FPExt, x, to)
	case narrows:
		return b.cast(opcode.Trunc, x, to)
	case unsigned:
		return b.cast(opcode.ZExt, x, to)
	}
	return b.cast(opcode.SExt, x, to)
}

// codesOf returns what an operator is on floats, on signed integers and on unsigned ones.
func codesOf(operator token.Token) [3]opcode.Code {
	return map[token.Token][3]opcode.Code{
		token.ADD: {opcode.FAdd, opcode.Add, opcode.Add}, token.SUB: {opcode.FSub, opcode.Sub, opcode.Sub},
		token.MUL: {opcode.FMul, opcode.Mul, opcode.Mul}, token.QUO: {opcode.FDiv, opcode.SDiv, opcode.UDiv},
		token.REM: {"", opcode.SRemWrap, opcode.URem}, token.AND: {"", opcode.And, opcode.And},
		token.OR: {"", opcode.Or, opcode.Or}, token.XOR: {"", opcode.Xor, opcode.Xor},
		token.SHL: {"", opcode.Shl, opcode.Shl}, token.SHR: {"", opcode.AShr, opcode.LShr},
	}[operator]
}

func codeFor(t types.Type, codes [3]opcode.Code) opcode.Code {
	switch {
	case IsFloat(t):
		return codes[0]
	case isUnsigned(t):
		return codes[2]
	}
	return codes[1]
}

func (b *body) binary(operator token.Token, t, second types.Type, x, y value) value {
	predicate, orders := map[token.Token]opcode.Predicate{
		token.LSS: opcode.Less, token.LEQ: opcode.Less | opcode.Equal, token.GTR: opcode.Greater, token.GEQ: opcode.Greater | opcode.Equal,
	}[operator]
	switch {
	case operator == token.EQL:
		return value{b.equal(t, x, y)}
	case operator == token.NEQ:
		return value{b.not(b.equal(t, x, y))}
	case isString(t) && orders:
		return value{b.eval(mlir.I1, "$0 "+operator.String()+" $1", x[0], y[0])}
	case isString(t):
		return value{b.eval(x[0].Type(), "$0 + $1", x[0], y[0])}
	case orders && isUnsigned(t):
		return value{b.compare(predicate|opcode.Unsigned, x[0], y[0])}
	case orders:
		return value{b.compare(predicate, x[0], y[0])}
	case isComplex(t):
		return b.complexBinary(operator, x, y)
	case operator == token.AND_NOT:
		return value{b.apply(opcode.And, x[0], b.unary(token.XOR, t, y)[0])}
	case operator == token.SHL || operator == token.SHR:
		return value{b.shift(codeFor(t, codesOf(operator)), x[0], b.resize(y[0], mlir.I64, isUnsigned(second)))}
	}
	return value{b.apply(codeFor(t, codesOf(operator)), x[0], y[0])}
}

// shift is defined for any distance, as in Go.
func (b *body) shift(code opcode.Code, x, distance *mlir.Value) *mlir.Value {
	most := b.int(int64(mlir.BitWidth(x.Type()) - 1))
	shifted := b.apply(code, x, b.resize(b.apply(opcode.UMin, distance, most), x.Type(), true))
	if code == opcode.AShr {
		return shifted
	}
	return b.apply(opcode.Select, b.compare(opcode.Greater|opcode.Unsigned, distance, most), arith.ConstantInt(b, x.Type(), 0), shifted)
}

func (b *body) complexBinary(operator token.Token, x, y value) value {
	if operator == token.ADD || operator == token.SUB {
		return value{b.apply(codesOf(operator)[0], x[0], y[0]), b.apply(codesOf(operator)[0], x[1], y[1])}
	}
	// Go multiplies and divides in double precision.
	part := x[0].Type()
	wide := func(v *mlir.Value) *mlir.Value { return b.resize(v, mlir.F64, false) }
	p, q, r, s := wide(x[0]), wide(x[1]), wide(y[0]), wide(y[1])
	mul := func(u, v *mlir.Value) *mlir.Value { return b.apply(opcode.FMul, u, v) }
	var result value
	if operator == token.MUL {
		result = value{b.apply(opcode.FSub, mul(p, r), mul(q, s)), b.apply(opcode.FAdd, mul(p, s), mul(q, r))}
	} else {
		// Smith's method divides by the larger part of the divisor.
		divide := func(p, q, r, s *mlir.Value) value {
			ratio := b.apply(opcode.FDiv, s, r)
			scale := b.apply(opcode.FAdd, r, mul(ratio, s))
			return value{
				b.apply(opcode.FDiv, b.apply(opcode.FAdd, p, mul(q, ratio)), scale),
				b.apply(opcode.FDiv, b.apply(opcode.FSub, q, mul(p, ratio)), scale),
			}
		}
		result = b.either(b.compare(opcode.Greater|opcode.Equal, b.apply(opcode.FAbs, r), b.apply(opcode.FAbs, s)),
			func() value { return divide(p, q, r, s) },
			func() value { return divide(q, b.apply(opcode.FNeg, p), s, b.apply(opcode.FNeg, r)) })
	}
	return value{b.resize(result[0], part, false), b.resize(result[1], part, false)}
}

func (b *body) equal(t types.Type, x, y value) *mlir.Value {
	switch {
	case b.isLarge(t):
		return b.observe(mlir.I1, "*$0 == *$1", x[0], y[0])
	case isAggregate(t):
		list, all := members(t), b.truth(true)
		for i, part := range b.split(list, x) {
			all = b.apply(opcode.And, all, b.equal(list[i], part, b.split(list, y)[i]))
		}
		return all
	case basicInfo(t)&(types.IsNumeric|types.IsBoolean) != 0:
		return b.compare(opcode.Equal, x[0], y[0])
	case !isString(t) && mlir.Is[*golang.ZeroOp](y[0]):
		return b.isNil(x[0])
	case !isString(t) && mlir.Is[*golang.ZeroOp](x[0]):
		return b.isNil(y[0])
	}
	return b.eval(mlir.I1, "$0 == $1", x[0], y[0])
}

func (b *body) isNil(x *mlir.Value) *mlir.Value { return b.eval(mlir.I1, "$0 == nil", x) }

// unary takes the type of the result.
func (b *body) unary(operator token.Token, t types.Type, x value) (result value) {
	switch {
	case operator == token.MUL:
		return b.load(t, x[0])
	case operator == token.ARROW:
		panic(refusal("a channel"))
	case operator == token.NOT:
		return value{b.not(x[0])}
	case operator == token.XOR:
		return value{b.apply(opcode.Xor, x[0], arith.ConstantInt(b, x[0].Type(), -1))}
	case isInteger(t):
		return value{b.apply(opcode.Sub, b.zero(t)[0], x[0])}
	}
	for _, part := range x {
		result = append(result, b.apply(opcode.FNeg, part))
	}
	return result
}

func (b *body) convert(from, to types.Type, x value) value {
	switch {
	case isComplex(from):
		return value{b.resize(x[0], b.irType(partOf(to)), false), b.resize(x[1], b.irType(partOf(to)), false)}
	case IsFloat(from) && IsFloat(to), isInteger(from) && isInteger(to):
		return value{b.resize(x[0], b.irType(to), isUnsigned(from))}
	case isInteger(from) && IsFloat(to):
		return value{b.cast(codeFor(from, [3]opcode.Code{"", opcode.SIToFP, opcode.UIToFP}), x[0], b.irType(to))}
	case IsFloat(from):
		return value{b.cast(codeFor(to, [3]opcode.Code{"", opcode.FPToSI, opcode.FPToUI}), x[0], b.irType(to))}
	case isUnsafePointer(to) && is[*types.Pointer](from):
		return value{b.recast(x[0], b.irType(to), true)}
	case isUnsafePointer(to), isUnsafePointer(from) && !isInteger(to):
		panic(refusal("a pointer that is made with package unsafe"))
	}
	// What is left has strings on one side, or is an address as a number.
	return b.native(native{
		conduct: golang.ConductQuiet, params: []types.Type{from.Underlying()}, results: []types.Type{to.Underlying()},
		text: func(args []string) string {
			if isInteger(from) {
				return "string(rune(" + args[0] + "))"
			}
			return b.Spell(to.Underlying()) + "(" + args[0] + ")"
		},
	}, []value{x})
}
