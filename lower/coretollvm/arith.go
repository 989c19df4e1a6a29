package coretollvm

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/internal/lazy"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Arith gives convert-to-llvm the patterns for arith.
var Arith = lazy.Extend(arith.Dialect, arithPatterns)

// ArithPass is convert-arith-to-llvm.
var ArithPass = lazy.Pass("convert-arith-to-llvm", "converts arithmetic on scalars and vectors to the LLVM dialect.", arithPatterns)

func arithPatterns() []*convert.Pattern {
	return append([]*convert.Pattern{
		Direct(arith.AddIDef, llvm.AddDef), Direct(arith.SubIDef, llvm.SubDef), Direct(arith.MulIDef, llvm.MulDef),
		Direct(arith.DivSIDef, llvm.SDivDef), Direct(arith.DivUIDef, llvm.UDivDef),
		Remainder(arith.RemSIDef), Direct(arith.RemUIDef, llvm.URemDef),
		Direct(arith.AndIDef, llvm.AndDef), Direct(arith.OrIDef, llvm.OrDef), Direct(arith.XOrIDef, llvm.XorDef),
		Direct(arith.ShLIDef, llvm.ShlDef), Direct(arith.ShRSIDef, llvm.AShrDef), Direct(arith.ShRUIDef, llvm.LShrDef),
		Direct(arith.MaxSIDef, llvm.SMaxDef), Direct(arith.MaxUIDef, llvm.UMaxDef),
		Direct(arith.MinSIDef, llvm.SMinDef), Direct(arith.MinUIDef, llvm.UMinDef),

		Direct(arith.AddFDef, llvm.FAddDef), Direct(arith.SubFDef, llvm.FSubDef), Direct(arith.MulFDef, llvm.FMulDef),
		Direct(arith.DivFDef, llvm.FDivDef), Direct(arith.RemFDef, llvm.FRemDef), Direct(arith.NegFDef, llvm.FNegDef),
		Direct(arith.MaximumFDef, llvm.MaximumDef), Direct(arith.MaxNumFDef, llvm.MaxNumDef),
		Direct(arith.MinimumFDef, llvm.MinimumDef), Direct(arith.MinNumFDef, llvm.MinNumDef),

		Direct(arith.ExtSIDef, llvm.SExtDef), Direct(arith.ExtUIDef, llvm.ZExtDef), Direct(arith.TruncIDef, llvm.TruncDef),
		Direct(arith.SIToFPDef, llvm.SIToFPDef), Direct(arith.UIToFPDef, llvm.UIToFPDef),
		Direct(arith.FPToSIDef, llvm.FPToSIDef), Direct(arith.FPToUIDef, llvm.FPToUIDef), Direct(arith.ExtFDef, llvm.FPExtDef),
		lowerTruncF, keepBits, lowerBitcast, indexCast(arith.IndexCastDef, true), indexCast(arith.IndexCastUIDef, false),

		lowerArithConstant, lowerCmpI, lowerCmpF, lowerSelect,
		lowerAddWithCarry, lowerFullProduct,
	}, convert.Plain(expandCeilDivS, expandCeilDivU, expandFloorDivS, expandF80Extreme)...)
}

// Direct returns the pattern that makes an elementwise op of any dialect the LLVM op with the
// same operands, and the same flags and attributes.
func Direct(from, to *mlir.OpDef) *convert.Pattern {
	return tollvm.Elementwise(from, func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, operands []*mlir.Value) *mlir.Value {
		return Create(r, op, to, t, operands...)
	})
}

// Create builds an LLVM op with a result of type t, and with the flags and attributes of op.
func Create(b mlir.Creator, op *mlir.Op, def *mlir.OpDef, t mlir.Type, operands ...*mlir.Value) *mlir.Value {
	return b.Create(def, mlir.Parts{Operands: operands, Results: []mlir.Type{t}, Attrs: op.Attrs()}, flagsOf{op}).Result(0)
}

type flagsOf struct{ op *mlir.Op }

func (f flagsOf) Apply(p *mlir.Parts) {
	if flags := f.op.Prop("fastmath"); flags != nil && p.Info().PropIndex("fastmathFlags") >= 0 {
		FastMath(f.op).Apply(p)
	} else if flags != nil { // The casts of floats have no flags, and MLIR keeps the old ones as they are.
		p.Attrs = p.Context().DictWith(p.Attrs, "fastmath", flags)
	}
	if flags := arith.OverflowOf(f.op); flags != 0 {
		llvm.Overflow(flags).Apply(p)
	}
	if f.op.Prop("isExact") != nil {
		llvm.Exact.Apply(p)
	}
}

// FastMath returns [arith.FastMathOf] as the flags of the LLVM dialect.
func FastMath(op mlir.OpLike) llvm.FastMath {
	// The two lists are in one order, except that LLVM's has reassoc last.
	flags := arith.FastMathOf(op)
	converted := llvm.FastMath(flags >> 1)
	if flags.Has(arith.FastMathReassoc) {
		converted |= llvm.FastMathReassoc
	}
	return converted
}

var lowerArithConstant = convert.On("arith-constant-to-llvm", func(r *convert.Rewriter, op, _ *arith.ConstantOp) {
	if mlir.AnyRankedMemRef.Accepts(op.Result().Type()) {
		r.Decline("a constant memref has no storage: use memref.global")
	} else if t := r.Type(op.Result().Type()); t != nil {
		constant := llvm.Constant(r, t, tollvm.TypesOf(r).Constant(op.Value()))
		constant.Op().SetAttrs(op.Op().Attrs())
		r.Replace(op, constant)
	}
})

var lowerCmpI = tollvm.Elementwise(arith.CmpIDef, func(r *convert.Rewriter, op *mlir.Op, _ mlir.Type, x []*mlir.Value) *mlir.Value {
	return llvm.ICmp(r, x[0], x[1], llvm.IntPredicate((*arith.CmpIOp)(op).Predicate()))
})

var lowerCmpF = tollvm.Elementwise(arith.CmpFDef, func(r *convert.Rewriter, op *mlir.Op, _ mlir.Type, x []*mlir.Value) *mlir.Value {
	return llvm.FCmp(r, x[0], x[1], llvm.FloatPredicate((*arith.CmpFOp)(op).Predicate()), FastMath(op))
})

var lowerSelect = convert.On("arith-select-to-llvm", func(r *convert.Rewriter, op, in *arith.SelectOp) {
	if op.Condition().Type() != mlir.I1 {
		moveBits(r, op.Op(), in.Op(), llvm.SelectDef)
	} else if t := r.Type(op.Result().Type()); t != nil {
		r.Replace(op, Create(r, op.Op(), llvm.SelectDef, t, in.Op().Operands()...))
	}
})

// moveBits is [Direct] for an op that does not compute, and so suits floats that have become integers.
func moveBits(r *convert.Rewriter, op, in *mlir.Op, def *mlir.OpDef) {
	t := r.Type(op.Result(0).Type())
	if t == nil || !tollvm.CanUnroll(r, op) {
		return
	}
	_, row := tollvm.RowsOf(t)
	r.Replace(op, tollvm.BuildRows(r, t, func(position []int64) *mlir.Value {
		return Create(r, op, def, row, tollvm.RowsAt(r, in.Operands(), position)...)
	}))
}
