package tollvm

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/constfold"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// ByOpcode returns the pattern that lowers an op by its opcode or its expansion. [Pass] uses it for such an op if that has no other.
func ByOpcode(def *mlir.OpDef) *convert.Pattern {
	return convert.On(PatternName(def), lowerByOpcode).For(def)
}

func defaultPattern(info *mlir.OpInfo) *convert.Pattern {
	if info.Semantics() == nil {
		return nil
	}
	return ByOpcode(info.Def())
}

func lowerByOpcode(r *convert.Rewriter, op, in *mlir.Op) {
	o := opcode.Declared(op)
	if opcode.IsComposite(op) || needsFormula(o.Code) {
		lowerFormula(r, op, in)
		return
	}
	if len(op.Results()) != 1 || len(op.Operands()) == 0 {
		r.Decline("it does not have one result and an operand")
		return
	}
	t := r.Type(op.Result(0).Type())
	if t == nil {
		return
	}
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	s := step{Rewriter: r, Operation: o, attrs: op.Attrs(), original: op.Operands()}
	if mlir.ElemType(from) == mlir.Index || mlir.ElemType(to) == mlir.Index {
		s.resizes = o.Code == opcode.SExt || o.Code == opcode.ZExt
	}
	switch types := TypesOf(r); {
	case (s.resizes || o.Code == opcode.Bitcast) && t == in.Operand(0).Type() &&
		mlir.BitWidth(types.Of(mlir.ElemType(from))) == mlir.BitWidth(types.Of(mlir.ElemType(to))):
		r.Replace(op, in.Operand(0))
	case o.Code == opcode.Select && from == mlir.I1 && o.Code.Accepts(to, mlir.TypesOf(op.Operands())...):
		r.Replace(op, s.create(o.Code, t, in.Operands()...))
	case mlir.AnyMemRef.Accepts(to):
		r.Decline("the elements of a memref cannot change their width")
	case !haveOneShape(op):
		r.Decline("its operands and result differ in shape")
	case s.isPossible(op, to, mlir.TypesOf(op.Operands())):
		ReplaceRows(r, op, in, func(types []mlir.Type, x []*mlir.Value) []*mlir.Value { return []*mlir.Value{s.build(types[0], x)} })
	}
}

// needsFormula reports whether LLVM lacks an operation that has a formula.
func needsFormula(code opcode.Code) bool {
	return code == opcode.SCeilDiv || code == opcode.UCeilDiv || code == opcode.SFloorDiv
}

func haveOneShape(op *mlir.Op) bool {
	shape := func(v *mlir.Value) mlir.Type { return op.Context().WithElem(v.Type(), mlir.I1) }
	return !slices.ContainsFunc(op.Operands(), func(v *mlir.Value) bool {
		return v.Type() != op.Result(0).Type() && shape(v) != shape(op.Result(0))
	})
}

func lowerFormula(r *convert.Rewriter, op, in *mlir.Op) {
	formula, err := opcode.Expand(op, TypesOf(r).Index())
	if err != nil {
		r.Decline(err.Error())
		return
	}
	for _, t := range formula.Steps {
		s := step{Rewriter: r, Operation: t.Operation}
		if t.Constant != nil && !keepsFloat(r, t.Type) || t.Constant == nil && !s.isPossible(op, t.Type, t.ArgTypes()) {
			return
		}
	}
	ReplaceRows(r, op, in, func(types []mlir.Type, operands []*mlir.Value) []*mlir.Value {
		s := step{Rewriter: r}
		return opcode.Run(formula, operands, func(t *opcode.Term, x []*mlir.Value) *mlir.Value {
			row := r.Context().WithElem(types[0], TypesOf(r).Of(t.Type))
			if t.Constant != nil {
				return llvm.Constant(r, row, constfold.Splat(r.Context(), row, t.Constant))
			}
			s.Operation = t.Operation
			return s.build(row, x)
		})
	})
}

// A step builds one operation in the LLVM dialect.
type step struct {
	*convert.Rewriter
	opcode.Operation
	// attrs and original are the attributes and the unconverted operands of the op, if the step is all that it does.
	attrs    *mlir.DictAttr
	original []*mlir.Value
	// resizes says that an extension is from or to an index, and so may also cut.
	resizes bool
	// lastPart is the op that last took a complex number apart.
	lastPart *mlir.Op
}

var vocabulary = opcode.In(llvm.Dialect)

// isPossible reports whether the step can be built for the given types, as a part of op, and declines if not.
func (s *step) isPossible(op *mlir.Op, result mlir.Type, operands []mlir.Type) bool {
	types := TypesOf(s.Rewriter)
	if !s.Code.Accepts(result, operands...) {
		// A type of a dialect's own may become one that the code accepts.
		converted := make([]mlir.Type, len(operands))
		for i, t := range operands {
			converted[i] = types.Of(mlir.ElemType(t))
		}
		if !s.Code.Accepts(types.Of(mlir.ElemType(result)), converted...) {
			s.Decline(fmt.Sprintf("there is no '%s' from %v to %s", s.Code, operands, result))
			return false
		}
	}
	width := mlir.BitWidth(types.Of(mlir.ElemType(result)))
	switch s.Code {
	case opcode.Select, opcode.Bitcast, opcode.Real, opcode.Imaginary, opcode.Complex:
		return true
	case opcode.Shuffle, opcode.ExtractLane, opcode.InsertLane:
		s.Decline("it does not work element by element")
		return false
	case opcode.FPTrunc:
		if s.Rounding != apfloat.NearestEven && mlir.ElemType(result) == mlir.F80 {
			s.Decline("LLVM rounds to f80 only to the nearest")
			return false
		}
	case opcode.IPow:
		if width > maxPowerBits {
			s.Decline("its exponent has too many bits to unroll")
			return false
		}
	case opcode.Asinh, opcode.Acosh, opcode.Atanh, opcode.Cbrt, opcode.Erf, opcode.Erfc, opcode.Ldexp:
		if !CanScalarize(s.Rewriter, op) || s.Code != opcode.Ldexp && !hasLibrary(s.Rewriter, result) {
			return false
		}
	}
	return keepsFloat(s.Rewriter, operands[0]) && keepsFloat(s.Rewriter, result)
}

// create builds the LLVM op that has a code, with the step's flags and attributes.
func (s *step) create(code opcode.Code, t mlir.Type, x ...*mlir.Value) *mlir.Value {
	o := s.Operation
	o.Code = code
	return s.Create(vocabulary.Def(code, t, x[0].Type()), mlir.Parts{Operands: x, Results: []mlir.Type{t}, Attrs: s.attrs}, o).Result(0)
}

// build returns the result, of type t, for operands that are scalars or vectors of rank 1.
func (s *step) build(t mlir.Type, x []*mlir.Value) *mlir.Value {
	if s.resizes {
		return Resize(s, t, x[0], s.Code == opcode.SExt)
	}
	switch s.Code {
	case opcode.ICmp, opcode.FCmp, opcode.Abs, opcode.Ctlz, opcode.Cttz: // MLIR drops their attributes.
		return vocabulary.Build(s, s.Operation, t, x...)
	case opcode.SRemWrap:
		return s.remainder(t, x[0], x[1])
	case opcode.IPow:
		return integerPower(s, t, x[0], x[1])
	case opcode.FPTrunc:
		if s.Rounding != apfloat.NearestEven {
			return truncate(s, t, x[0], s.Rounding)
		}
		if RoundsTwice(s.Operation, t, x[0].Type()) {
			return narrowFloat(s, t, x[0])
		}
	case opcode.SIToFP, opcode.UIToFP:
		if RoundsTwice(s.Operation, t, x[0].Type()) {
			return IntToBF16(s, t, x[0], s.Code == opcode.SIToFP)
		}
	case opcode.FMA:
		if RoundsTwice(s.Operation, t, x[0].Type()) {
			return HalfFMA(s, x[0], x[1], x[2])
		}
	case opcode.Maximum, opcode.Minimum:
		if mlir.ElemType(t) == mlir.F80 { // LLVM cannot compile these.
			return s.spelledOut(t, x)
		}
	case opcode.IsNaN:
		return llvm.IsFPClass(s, t, x[0], classNaN)
	case opcode.IsInf:
		return llvm.IsFPClass(s, t, x[0], classInf)
	case opcode.IsNormal:
		return llvm.IsFPClass(s, t, x[0], classNormal)
	case opcode.IsFinite:
		return llvm.IsFPClass(s, t, x[0], classFinite)
	case opcode.Rsqrt:
		return s.create(opcode.FDiv, t, llvm.ConstantFloat(s, t, 1), s.create(opcode.Sqrt, t, x[0]))
	case opcode.Expm1:
		return s.expm1(t, x[0])
	case opcode.Log1p:
		return s.log1p(t, x[0])
	case opcode.PowI:
		return s.floatPower(t, x[0], x[1])
	case opcode.Ldexp:
		return byLane(s, t, x, func(t mlir.Type, x []*mlir.Value) *mlir.Value { return s.create(s.Code, t, x...) })
	case opcode.Asinh, opcode.Acosh, opcode.Atanh, opcode.Cbrt, opcode.Erf, opcode.Erfc:
		forF32, forF64 := string(s.Code)+"f", string(s.Code)
		if names := TypesOf(s.Rewriter).MathNames; names != nil {
			forF32, forF64 = names(s.Code)
		}
		return byLane(s, t, x, func(t mlir.Type, x []*mlir.Value) *mlir.Value { return callLibrary(s.Rewriter, forF32, forF64, t, x) })
	case opcode.Real, opcode.Imaginary:
		return s.part(x[0])
	case opcode.Complex:
		return s.join(t, x[0], x[1])
	}
	return s.create(s.Code, t, x...)
}

// The sets of classes that llvm.is.fpclass tests for.
const (
	classNaN    = 0b0000000011
	classInf    = 0b1000000100
	classNormal = 0b0100001000
	classFinite = 0b0111111000
)

func (s *step) part(z *mlir.Value) *mlir.Value {
	position := int64(0)
	if s.Code == opcode.Imaginary {
		position = 1
	}
	part := llvm.ExtractValue(s, z, position)
	s.lastPart = part.Op()
	return part
}

// join puts the empty struct where MLIR does: before the arithmetic.
func (s *step) join(t mlir.Type, re, im *mlir.Value) *mlir.Value {
	b := s.Builder
	if s.lastPart != nil {
		b = b.At(mlir.After(s.lastPart))
	}
	return llvm.InsertValue(s, llvm.InsertValue(s, llvm.Poison(b, t), re, 0), im, 1)
}
