package togo

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// changesType returns how to write a code whose result has another type than its operands, or nil.
func changesType(code opcode.Code) func(site) Expr {
	switch code {
	case opcode.ICmp:
		return site.compareIntegers
	case opcode.FCmp:
		return site.compareFloats
	case opcode.Trunc, opcode.ZExt, opcode.SExt, opcode.PtrToInt, opcode.IntToPtr, opcode.AddrSpaceCast:
		return site.resize
	case opcode.FPExt, opcode.FPTrunc:
		return site.convertFloat
	case opcode.SIToFP, opcode.UIToFP:
		return site.toFloat
	case opcode.FPToSI, opcode.FPToUI:
		return site.toInteger
	case opcode.Bitcast:
		return site.bitcast
	}
	return nil
}

func (s site) resize() Expr {
	from, to, x := s.integerOf(s.types[0]), s.integerOf(s.result), s.args[0]
	isSigned := s.Code == opcode.SExt || to.width <= from.width
	switch {
	case from.name == to.name && from.width == to.width:
		return x
	case from.width == 0 || to.width == 0:
		return s.zero(s.result)
	case from.isWide() && !to.isWide():
		return s.wrap(to, s.Sprintf("%s.low()", x), false)
	case from.isWide() && isSigned:
		return s.Pure("%s.wrap(%d)", x, to.width)
	case from.isWide():
		return s.Pure("%s.unsigned(%d)", x, from.width)
	case to.isWide() && isSigned:
		return s.Pure("%s(int64(%s))", s.Support("wideOf"), s.asSigned(from, x))
	case to.isWide():
		return s.Pure("%s(int64(%s)).unsigned(%d)", s.Support("wideOf"), s.asSigned(from, x), from.width)
	case to.size < from.size && !to.isBool() && s.fn.isTangled:
		return s.Pure("%s(%s)", s.Support("apart"), s.wrap(to, x.Text, false))
	case to.width <= from.width && !from.isBool():
		return s.wrap(to, x.Text, false)
	case isSigned:
		return s.wrap(to, s.asSigned(from, x), false)
	case from.isBool():
		return s.Pure("%s(%s(%s))", to.name, s.Support("bit"), x)
	}
	return s.Pure("%s(%s)", to.name, s.asUnsigned(from, x))
}

func (s site) convertFloat() Expr {
	if s.types[0] == s.result {
		return s.args[0]
	}
	return s.narrow(s.result, s.widen(s.types[0], s.args[0]).Text, s.Rounding)
}

func (s site) toFloat() Expr {
	n, x := s.integerOf(s.types[0]), s.args[0]
	if n.isWide() {
		if s.Code == opcode.UIToFP {
			x = s.Pure("%s.unsigned(%d)", x, n.width)
		}
		return s.narrow(s.result, s.Sprintf("%s.float(%t)", x, s.result != mlir.F64), apfloat.NearestEven)
	}
	number := s.asSigned(n, x)
	if s.Code == opcode.UIToFP {
		number = s.asUnsigned(n, x)
	}
	switch {
	case s.result == mlir.F64 || s.result == mlir.F32:
		return s.Pure("%s(%s)", s.result, number)
	case n.width > 53:
		return s.narrow(s.result, s.Sprintf("%s(%s)", s.Support("floatToOdd"), number), apfloat.NearestEven)
	}
	return s.narrow(s.result, "float64("+number+")", apfloat.NearestEven)
}

func (s site) toInteger() Expr {
	n, x := s.integerOf(s.result), s.args[0]
	if s.types[0] != mlir.F32 || n.isWide() {
		x = s.widen(s.types[0], x)
	}
	switch {
	case n.isWide():
		return s.Pure("%s(%s).wrap(%d)", s.Support("wideOfFloat"), x, n.width)
	case s.Code == opcode.FPToUI:
		return s.wrap(n, s.Sprintf("u%s(%s)", n.signedName(), x), false)
	}
	return s.wrap(n, s.Sprintf("%s(%s)", n.signedName(), x), true)
}

// bitcast goes by way of the unsigned integer of the same width.
func (s site) bitcast() Expr {
	from, to, x := s.types[0], s.result, s.args[0]
	bits := s.bitsType(from)
	switch {
	case from == to:
		return x
	case from == mlir.F32 || from == mlir.F64:
		return s.Convert(opcode.Bitcast, s.Pure("%s.Float%dbits(%s)", s.Import("math"), s.Width(from), x), bits, to)
	case mlir.AnyFloat.Accepts(from):
		return s.Convert(opcode.Bitcast, s.Pure("%s(%s)", bits, x), bits, to)
	case to == mlir.F32 || to == mlir.F64:
		return s.Pure("%s.Float%dfrombits(%s)", s.Import("math"), s.Width(to), s.Convert(opcode.Bitcast, x, from, bits))
	case mlir.AnyFloat.Accepts(to):
		return s.Pure("%s(%s)", to, s.Convert(opcode.Bitcast, x, from, bits))
	}
	return s.resize()
}

// Reinterpret returns the scalars of one type that have the bits of some of another. The first has the lowest bits.
func (p *Printer) Reinterpret(lanes []Expr, from, to mlir.Type) (result []Expr) {
	source, target := p.Width(from), p.Width(to)
	if source == target {
		for _, lane := range lanes {
			result = append(result, p.Convert(opcode.Bitcast, lane, from, to))
		}
		return result
	}
	narrow, wide := p.Context().IntType(source), p.Context().IntType(target)
	for start := 0; start < len(lanes)*source; start += target {
		sum := p.zero(wide)
		for i := start / source; i*source < start+target; i++ {
			piece, place := p.Convert(opcode.Bitcast, lanes[i], from, narrow), int64(i*source-start)
			if place < 0 {
				piece = p.Apply(opcode.LShr, narrow, piece, p.Int(narrow, -place))
			}
			piece = p.Convert(opcode.ZExt, piece, narrow, wide)
			if place > 0 {
				piece = p.Apply(opcode.Shl, wide, piece, p.Int(wide, place))
			}
			sum = p.Apply(opcode.Or, wide, sum, piece)
		}
		result = append(result, p.Convert(opcode.Bitcast, sum, wide, to))
	}
	return result
}
