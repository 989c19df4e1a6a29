package linalg

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

var scalarOps = opcode.In(arith.Dialect, math.Dialect)

// A step is a node of a [Scalar] once the types are known: an op, or without a def an argument of the body.
type step struct {
	def      *mlir.OpDef
	typ      mlir.Type
	prop     mlir.Attribute
	args     []*step
	position int
	// built is the step's value, once it has one.
	built *mlir.Value
}

// A recipe turns a [Scalar] into steps, for one op.
type recipe struct {
	ctx      *mlir.Context
	types    []mlir.Type
	unsigned bool
	err      error
}

// ownScalar returns the body that ops of a definition with the given properties have, or nil if they spell theirs out.
func ownScalar(def *mlir.OpDef, prop func(name string) mlir.Attribute) *Scalar {
	switch row := RowOf(def); {
	case row != nil:
		return row.Body
	case def == ContractDef:
		return multiplyAdd
	case def == TransposeDef || def == BroadcastDef:
		return firstInput
	case def == ElementwiseDef && KindDef.AcceptsAttr(prop("kind")):
		return elementFunctions()[mlir.EnumValue(prop("kind"))].body
	}
	return nil
}

// arity returns the number of inputs of an op that has an [ownScalar].
func arity(def *mlir.OpDef, prop func(name string) mlir.Attribute) int {
	switch row := RowOf(def); {
	case row != nil:
		return max(1, strings.Count(row.Maps, ",")+strings.Count(row.Maps, "->"))
	case def == ContractDef:
		return 2
	case def == ElementwiseDef:
		return elementFunctions()[mlir.EnumValue(prop("kind"))].arity
	}
	return 1
}

// ownSteps returns the last step of the body that an op of the given kind, properties and element types has.
func ownSteps(info *mlir.OpInfo, prop func(name string) mlir.Attribute, types []mlir.Type) (*step, error) {
	scalar := ownScalar(info.Def(), prop)
	if scalar == nil {
		return nil, errors.New("needs a kind, such as #linalg.elementwise_kind<add>")
	}
	if want := arity(info.Def(), prop) + 1; len(types) != want {
		return nil, fmt.Errorf("takes %d operands with its output, not %d", want, len(types))
	}
	r := recipe{ctx: info.Context(), types: types}
	if info.PropIndex(castProp.Name) >= 0 {
		cast := prop(castProp.Name)
		r.unsigned = TypeFnDef.AcceptsAttr(cast) && TypeFn(mlir.EnumValue(cast)) == TypeFnCastUnsigned
	}
	last := r.resolve(scalar)
	return last, r.err
}

func (r *recipe) resolve(x *Scalar) *step {
	t := cmp.Or(x.typ, r.types[len(r.types)-1])
	switch x.form {
	case operandForm:
		return &step{typ: r.types[x.position], position: x.position}
	case loopForm:
		return &step{def: IndexDef, typ: mlir.Index, prop: r.ctx.IntAttr(mlir.I64, int64(x.position))}
	case constantForm:
		return r.constant(t, x.number)
	case convertedForm, unsignedForm:
		return r.convert(r.resolve(x.args[0]), t, r.unsigned || x.form == unsignedForm)
	}
	return r.apply(x.function, lists.Map(x.args, r.resolve))
}

func (r *recipe) constant(t mlir.Type, number float64) *step {
	s := &step{def: arith.ConstantDef, typ: t}
	if float, ok := t.(*mlir.FloatType); ok {
		s.prop = r.ctx.FloatAttr(float, number)
	} else if mlir.AnyInteger.Accepts(t) {
		s.prop = r.ctx.IntAttr(t, int64(number))
	}
	return s
}

func (r *recipe) apply(f *Function, args []*step) *step {
	s := &step{typ: args[len(args)-1].typ, args: args}
	var code opcode.Code
	switch {
	case s.typ == mlir.I1:
		code = f.Bool
	case mlir.AnyInteger.Accepts(s.typ):
		code = f.Int
	case mlir.AnyFloat.Accepts(s.typ):
		code = f.Float
	case mlir.AnyComplex.Accepts(s.typ):
		s.def = f.Complex
	}
	if s.def == nil {
		s.def = scalarOps.Def(cmp.Or(code, f.Any), s.typ, args[0].typ)
	}
	if s.def == nil && r.err == nil {
		r.err = fmt.Errorf("cannot compute on elements of type %s", mlir.Brief(s.typ))
	}
	return s
}

func (r *recipe) convert(x *step, to mlir.Type, unsigned bool) *step {
	if x.typ == to {
		return x
	}
	if pair, ok := to.(*mlir.ComplexType); ok {
		part := pair.Elem()
		re, im := x, r.constant(part, 0)
		if from, ok := x.typ.(*mlir.ComplexType); ok {
			re, im = &step{def: complex.ReDef, typ: from.Elem(), args: []*step{x}}, &step{def: complex.ImDef, typ: from.Elem(), args: []*step{x}}
		}
		return &step{def: complex.CreateDef, typ: to, args: []*step{r.convert(re, part, unsigned), r.convert(im, part, unsigned)}}
	}
	def := arith.IndexCastDef
	if x.typ != mlir.Index || !mlir.AnyInteger.Accepts(to) {
		def = scalarOps.Def(conversion(x.typ, to, unsigned), to, x.typ)
	}
	if def == nil && r.err == nil {
		r.err = fmt.Errorf("cannot convert elements of type %s to %s", mlir.Brief(x.typ), mlir.Brief(to))
	}
	return &step{def: def, typ: to, args: []*step{x}}
}

// conversion returns the code that turns one type of number into another, or "".
func conversion(from, to mlir.Type, unsigned bool) opcode.Code {
	bySign := func(ifSigned, ifUnsigned opcode.Code) opcode.Code {
		if unsigned {
			return ifUnsigned
		}
		return ifSigned
	}
	isInt, isFloat := mlir.AnyInteger.Accepts, mlir.AnyFloat.Accepts
	switch {
	case isInt(from) && isFloat(to):
		return bySign(opcode.SIToFP, opcode.UIToFP)
	case isFloat(from) && isInt(to):
		return bySign(opcode.FPToSI, opcode.FPToUI)
	case isInt(from) && isInt(to) && mlir.BitWidth(from) < mlir.BitWidth(to):
		return bySign(opcode.SExt, opcode.ZExt)
	case isInt(from) && isInt(to) && mlir.BitWidth(from) > mlir.BitWidth(to):
		return opcode.Trunc
	case isFloat(from) && isFloat(to) && mlir.BitWidth(from) < mlir.BitWidth(to):
		return opcode.FPExt
	case isFloat(from) && isFloat(to) && mlir.BitWidth(from) > mlir.BitWidth(to):
		return opcode.FPTrunc
	}
	return ""
}

// build makes the step at the end of a body, after those that it needs.
func (s *step) build(b *mlir.Builder) *mlir.Value {
	if s.def == nil {
		return b.Point.Block.Arg(s.position)
	}
	if s.built != nil {
		return s.built
	}
	if s.def == complex.CreateDef {
		// MLIR takes both parts of a number before it converts either.
		for _, part := range s.args {
			for _, taken := range part.args {
				taken.build(b)
			}
		}
	}
	operands := make([]*mlir.Value, len(s.args))
	for i, arg := range s.args {
		operands[i] = arg.build(b)
	}
	s.built = b.Create(s.def, mlir.Parts{Operands: operands, Results: []mlir.Type{s.typ}, Props: mlir.Maybe(s.prop)}).Result(0)
	return s.built
}

// gives reports whether v, in the given body, is what the step computes.
func (s *step) gives(v *mlir.Value, body *mlir.Block) bool {
	op := v.Op()
	switch {
	case s.def == nil:
		return v == body.Arg(s.position)
	case op == nil || v.Type() != s.typ:
		return false
	case mlir.ConstantOf(v) != nil:
		return mlir.ConstantOf(v) == s.constant(v.Context())
	case op.Def() != s.def || op.Block() != body || opcode.FlagsOf(op) != 0 || opcode.RoundingOf(op) != 0:
		return false
	case s.def == IndexDef:
		return op.PropAt(0) == s.prop
	}
	fits := func(arg *step, operand *mlir.Value) bool { return arg.gives(operand, body) }
	return slices.EqualFunc(s.args, op.Operands(), fits) ||
		op.Has(mlir.Commutative) && len(s.args) == 2 && fits(s.args[0], op.Operand(1)) && fits(s.args[1], op.Operand(0))
}

// constant returns the value of a constant step, or of an integer one that has been converted. Otherwise it returns nil.
func (s *step) constant(ctx *mlir.Context) mlir.Attribute {
	if s.def == arith.ConstantDef {
		return s.prop
	}
	if len(s.args) == 1 {
		if n, ok := s.args[0].constant(ctx).(*mlir.IntegerAttr); ok {
			return (&recipe{ctx: ctx}).constant(s.typ, float64(n.Int64())).prop
		}
	}
	return nil
}

// ownRegion builds the body that an op of the given kind, properties and operands has.
func ownRegion(b *mlir.Builder, info *mlir.OpInfo, prop func(name string) mlir.Attribute, operands []*mlir.Value) (*mlir.Region, error) {
	types := lists.Map(operands, ElemType)
	last, err := ownSteps(info, prop, types)
	region := new(mlir.Region)
	if err == nil {
		inside := b.At(mlir.AtEnd(b.AddBlock(region, types...)))
		Yield(inside, []*mlir.Value{last.build(inside)})
	}
	return region, err
}

// HasOwnBody reports whether a named op has the body that its name and properties stand for. Only the generic form
// can give it another, and only that form can write it.
func HasOwnBody(op *mlir.Op) bool { return BodyIsThatOf((*structured)(op), op.Info(), op.Prop) }

// BodyIsThatOf reports whether op computes each element as would a named op of the given kind, whose properties prop returns.
func BodyIsThatOf(op Structured, named *mlir.OpInfo, prop func(name string) mlir.Attribute) bool {
	last, err := ownSteps(named, prop, lists.Map(op.Op().Operands(), ElemType))
	body := op.Body()
	if err != nil || body == nil || len(body.Args()) != len(op.Op().Operands()) || body.Empty() || len(body.Last().Operands()) != 1 {
		return false
	}
	for inner := range body.Ops() {
		if !mlir.IsEffectFree(inner) && inner.Def() != IndexDef {
			return false
		}
	}
	return last.gives(body.Last().Operand(0), body)
}
