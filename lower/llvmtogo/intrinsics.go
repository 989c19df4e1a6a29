package llvmtogo

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/togo"
)

// A laneRule gives the members of an op's result for one lane of its operands. T is the type of the first operand's lanes,
// and result that of the last member's.
type laneRule func(p *togo.Printer, t, result mlir.Type, x []togo.Expr) []togo.Expr

func defineIntrinsics(r *mlir.Registry) {
	for def, rule := range map[*mlir.OpDef]laneRule{
		llvm.SAddWithOverflowDef: saturating(opcode.Add, opcode.SAddSat), llvm.UAddWithOverflowDef: saturating(opcode.Add, opcode.UAddSat),
		llvm.SSubWithOverflowDef: saturating(opcode.Sub, opcode.SSubSat), llvm.USubWithOverflowDef: saturating(opcode.Sub, opcode.USubSat),
		llvm.SMulWithOverflowDef: overflowingProduct(opcode.SExt), llvm.UMulWithOverflowDef: overflowingProduct(opcode.ZExt),
		llvm.SShlSatDef: saturatingShift(opcode.AShr), llvm.UShlSatDef: saturatingShift(opcode.LShr),
		llvm.SCmpDef: threeWay(0), llvm.UCmpDef: threeWay(opcode.Unsigned),
		llvm.LRoundDef: toInteger(opcode.Round), llvm.LLRoundDef: toInteger(opcode.Round),
		llvm.LRintDef: toInteger(opcode.Rint), llvm.LLRintDef: toInteger(opcode.Rint),
		llvm.SinCosDef: sinCos, llvm.FrexpDef: frexp,
	} {
		togo.Define(r, func(p *togo.Printer, op *mlir.Op) { byLanes(p, op, rule) }, def)
	}
	togo.Define(r, isFPClass)
	for _, each := range llvm.Reducers {
		togo.Define(r, func(p *togo.Printer, op *mlir.Op) { reduce(p, op, each.Code) }, each.Def)
	}
	togo.Define(r, maskedLoad, llvm.MaskedLoadDef, llvm.MaskedGatherDef, llvm.MaskedExpandLoadDef)
	togo.Define(r, maskedStore, llvm.MaskedStoreDef, llvm.MaskedScatterDef, llvm.MaskedCompressStoreDef)
	togo.Define(r, stepVector)
}

func byLanes(p *togo.Printer, op *mlir.Op, rule laneRule) {
	n, operands, types := p.NumParts(op.Operand(0).Type()), p.Parts(op.Operands()...), scalarTypes(p, op.Result(0).Type())
	parts := make([]togo.Expr, len(types))
	for lane := range n {
		var x []togo.Expr
		for i := lane; i < len(operands); i += n {
			x = append(x, operands[i])
		}
		results := rule(p, mlir.ElemType(op.Operand(0).Type()), types[len(types)-1], x)
		if len(results)*n != len(parts) {
			p.Failf("its result does not have the shape of its operand")
		}
		for i, result := range results {
			parts[i*n+lane] = result
		}
	}
	p.Bind(op.Result(0), parts...)
}

const differs = opcode.Less | opcode.Greater

// saturating finds an overflow by comparing with the operation that saturates.
func saturating(wrapping, limited opcode.Code) laneRule {
	return func(p *togo.Printer, t, _ mlir.Type, x []togo.Expr) []togo.Expr {
		result := p.Apply(wrapping, t, x...)
		return []togo.Expr{result, p.Compare(differs, t, result, p.Apply(limited, t, x...))}
	}
}

func overflowingProduct(extend opcode.Code) laneRule {
	return func(p *togo.Printer, t, _ mlir.Type, x []togo.Expr) []togo.Expr {
		low := p.Apply(opcode.Mul, t, x...)
		switch {
		case t == mlir.I64 && extend == opcode.ZExt:
			return []togo.Expr{low, p.Pure("%s(%s) != 0", p.Support("highProductUnsigned"), x)}
		case t == mlir.I64:
			return []togo.Expr{low, p.Pure("%s(%s) != %s>>63", p.Support("highProduct"), x, low)}
		}
		wide := p.Context().IntType(2 * p.Width(t))
		full := p.Apply(opcode.Mul, wide, p.Convert(extend, x[0], t, wide), p.Convert(extend, x[1], t, wide))
		return []togo.Expr{low, p.Compare(differs, wide, full, p.Convert(extend, low, t, wide))}
	}
}

func saturatingShift(back opcode.Code) laneRule {
	return func(p *togo.Printer, t, _ mlir.Type, x []togo.Expr) []togo.Expr {
		shifted, limit := p.Apply(opcode.Shl, t, x...), p.Int(t, -1)
		if width := p.Width(t); back == opcode.AShr {
			limit = p.Apply(opcode.Xor, t, p.Apply(opcode.AShr, t, x[0], p.Int(t, int64(width-1))), p.Bits(t, apint.MaxSigned(width)))
		}
		return []togo.Expr{choose(p, p.Compare(opcode.Equal, t, p.Apply(back, t, shifted, x[1]), x[0]), shifted, limit)}
	}
}

func threeWay(sign opcode.Predicate) laneRule {
	return func(p *togo.Printer, t, result mlir.Type, x []togo.Expr) []togo.Expr {
		holds := func(order opcode.Predicate) togo.Expr {
			return p.Convert(opcode.ZExt, p.Compare(order|sign, t, x[0], x[1]), mlir.I1, result)
		}
		return []togo.Expr{p.Apply(opcode.Sub, result, holds(opcode.Greater), holds(opcode.Less))}
	}
}

func toInteger(rounding opcode.Code) laneRule {
	return func(p *togo.Printer, t, result mlir.Type, x []togo.Expr) []togo.Expr {
		return []togo.Expr{p.Convert(opcode.FPToSI, p.Apply(rounding, t, x...), t, result)}
	}
}

func sinCos(p *togo.Printer, t, _ mlir.Type, x []togo.Expr) []togo.Expr {
	return []togo.Expr{p.Apply(opcode.Sin, t, x...), p.Apply(opcode.Cos, t, x...)}
}

func frexp(p *togo.Printer, t, result mlir.Type, x []togo.Expr) []togo.Expr {
	fraction, exponent := togo.Expr{Text: p.Local("fraction")}, togo.Expr{Text: p.Local("exponent")}
	p.Linef("%s, %s := %s.Frexp(%s)", fraction, exponent, p.Import("math"), p.Convert(opcode.FPExt, x[0], t, mlir.F64))
	exponent = p.Convert(opcode.SExt, p.Pure("int64(%s)", exponent), mlir.I64, result)
	return []togo.Expr{p.Convert(opcode.FPTrunc, fraction, mlir.F64, t), exponent}
}

func isFPClass(p *togo.Printer, op *llvm.IsFPClassOp) {
	byLanes(p, op.Op(), func(p *togo.Printer, t, _ mlir.Type, x []togo.Expr) []togo.Expr {
		format := mlir.Cast[*mlir.FloatType](t).Format()
		bits := p.Context().IntType(format.Width())
		word := p.Convert(opcode.ZExt, p.Convert(opcode.Bitcast, x[0], t, bits), bits, mlir.I64)
		return []togo.Expr{p.Pure("%s(%s, %d, %d)&%#x != 0", p.Support("floatClass"), word, format.Width(), format.Precision()-1, op.Bit()&0x3ff)}
	})
}

// reduce combines in order the start value, if there is one, and the lanes.
func reduce(p *togo.Printer, op *mlir.Op, code opcode.Code) {
	lanes := p.Parts(op.Operands()...)
	for _, lane := range lanes[1:] {
		lanes[0] = p.Apply(code, op.Result(0).Type(), lanes[0], lane)
	}
	p.Bind(op.Result(0), lanes[0])
}

func stepVector(p *togo.Printer, op *llvm.StepVectorOp) {
	lanes := zero(p, op.Res().Type())
	for i := range lanes {
		lanes[i] = p.Int(mlir.ElemType(op.Res().Type()), int64(i))
	}
	p.Bind(op.Res(), lanes...)
}

// activeLanes writes, for each lane that a mask selects, what access does with the address of its memory.
func activeLanes(p *togo.Printer, op *mlir.Op, elem mlir.Type, address, mask *mlir.Value, access func(lane int, address togo.Expr)) {
	addresses, stride := p.Parts(address), layoutOf(p, elem).Stride()
	isPacked := op.Def() == llvm.MaskedExpandLoadDef || op.Def() == llvm.MaskedCompressStoreDef
	next := p.Var("next", addresses[0])
	for i, on := range p.Parts(mask) {
		p.Linef("if %s {", on)
		switch {
		case mlir.AnyVector.Accepts(address.Type()):
			access(i, addresses[i])
		case isPacked:
			access(i, next)
			p.Linef("%s += %d", next, stride)
		default:
			access(i, after(p, addresses[0], int64(i)*stride))
		}
		p.Linef("}")
	}
}

func maskedLoad(p *togo.Printer, op *mlir.Op) {
	p.Variables(op.Results(), op.Operands()[2:]...)
	lanes, elem := p.Parts(op.Result(0)), mlir.ElemType(op.Result(0).Type())
	activeLanes(p, op, elem, op.Operand(0), op.Operand(1), func(i int, address togo.Expr) {
		p.AssignParts(lanes[i:i+1], load(p, elem, address))
	})
}

func maskedStore(p *togo.Printer, op *mlir.Op) {
	lanes, elem := p.Parts(op.Operand(0)), mlir.ElemType(op.Operand(0).Type())
	activeLanes(p, op, elem, op.Operand(1), op.Operand(2), func(i int, address togo.Expr) {
		store(p, elem, address, slices.Clone(lanes[i:i+1]))
	})
}
