package arith

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// The casts without flags.
var (
	ExtUIDef  = cast("extui", opcode.ZExt, "widens an integer, filling with zeros.", "i8 to i32", fixedIntLike, fixedIntLike, widens)
	ExtSIDef  = cast("extsi", opcode.SExt, "widens an integer, filling with its sign.", "i8 to i32", fixedIntLike, fixedIntLike, widens)
	UIToFPDef = cast("uitofp", opcode.UIToFP, "gives the float nearest to an unsigned integer.",
		"i32 to f32", fixedIntLike, FloatLike, anyPair)
	SIToFPDef = cast("sitofp", opcode.SIToFP, "gives the float nearest to a signed integer.",
		"i32 to f32", fixedIntLike, FloatLike, anyPair)
	FPToUIDef = cast("fptoui", opcode.FPToUI, "rounds a float toward zero, to an unsigned integer.",
		"f32 to i32", FloatLike, fixedIntLike, anyPair)
	FPToSIDef = cast("fptosi", opcode.FPToSI, "rounds a float toward zero, to a signed integer.",
		"f32 to i32", FloatLike, fixedIntLike, anyPair)
	IndexCastDef = cast("index_cast", opcode.SExt, "converts between an index and a signed integer.",
		"index to i32", indexCastable, indexCastable, oneIsIndex)
	IndexCastUIDef = cast("index_castui", opcode.ZExt, "converts between an index and an unsigned integer.",
		"i32 to index", indexCastable, indexCastable, oneIsIndex)
	BitcastDef = cast("bitcast", opcode.Bitcast, "reads the bits of a number as another type of the same width.",
		"f32 to i32", bitcastable, bitcastable, sameWidth)
)

// The casts with flags.
var (
	TruncIDef = withFlags(cast("trunci", opcode.Trunc, "keeps the low bits of an integer.",
		"i32 to i8", fixedIntLike, fixedIntLike, narrows), overflowSyntax, overflowProp)
	ExtFDef = withFlags(cast("extf", opcode.FPExt, "converts a float to a wider type.",
		"f32 to f64", FloatLike, FloatLike, widens), FastMathSyntax, optionalFastMath)
	TruncFDef = withFlags(cast("truncf", opcode.FPTrunc, "rounds a float to a narrower type.",
		"f64 to f32", FloatLike, FloatLike, narrows), roundingSyntax, roundingProp, optionalFastMath)
)

// The casts of floats that share a scale.
var (
	ScalingExtFDef = scalingCast("scaling_extf", "widens a float and multiplies it by the power of two in a scale.",
		"f4E2M1FN, f8E8M0FNU to f32", widens, FastMathSyntax, optionalFastMath)
	ScalingTruncFDef = scalingCast("scaling_truncf", "divides a float by the power of two in a scale, and narrows it.",
		"f32, f8E8M0FNU to f4E2M1FN", narrows, roundingSyntax, roundingProp, optionalFastMath)
)

var (
	fixedIntLike  = like("a signless integer", mlir.IsSignless)
	indexCastable = mlir.AnyOf(IntLike, mlir.ShapedOf(mlir.AnyRankedMemRef, mlir.AnyOf(mlir.AnySignlessInteger, mlir.Index)))
	bitcastable   = mlir.AnyOf(fixedIntLike, FloatLike,
		mlir.ShapedOf(mlir.AnyRankedMemRef, mlir.AnyOf(mlir.AnySignlessInteger, mlir.AnyFloat)))

	optionalFastMath = mlir.Prop{Name: "fastmath", Is: FastMathDef, Optional: true}
	roundingProp     = mlir.Prop{Name: "roundingmode", Is: RoundingDef, Optional: true}
)

const roundingSyntax = "($roundingmode^)? " + FastMathSyntax

// A castRule says which pairs of element types a cast converts between.
type castRule struct {
	summary string
	allows  func(from, to mlir.Type) bool
}

var (
	widens     = &castRule{"the result must be wider", func(from, to mlir.Type) bool { return mlir.BitWidth(from) < mlir.BitWidth(to) }}
	narrows    = &castRule{"the result must be narrower", func(from, to mlir.Type) bool { return mlir.BitWidth(from) > mlir.BitWidth(to) }}
	sameWidth  = &castRule{"their widths differ", func(from, to mlir.Type) bool { return mlir.BitWidth(from) == mlir.BitWidth(to) }}
	oneIsIndex = &castRule{"exactly one must be index", func(from, to mlir.Type) bool { return (from == mlir.Index) != (to == mlir.Index) }}
	anyPair    = &castRule{"", func(_, _ mlir.Type) bool { return true }}
)

// Verify checks the types of the first operand and the result.
func (r *castRule) Verify(op *mlir.Op) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	problem := r.summary
	if !mlir.CompatibleShapes(from, to) || !slices.Equal(tensorShape(from), tensorShape(to)) {
		problem = "their shapes differ"
	} else if r.allows(mlir.ElemType(from), mlir.ElemType(to)) {
		return nil
	}
	return fmt.Errorf("cannot convert %s to %s: %s", mlir.Brief(from), mlir.Brief(to), problem)
}

// Fold drops a cast to the same type.
func (r *castRule) Fold(op *mlir.Op, _ []mlir.Attribute) mlir.FoldResult {
	if op.Operand(0).Type() == op.Result(0).Type() {
		return op.Operand(0)
	}
	return nil
}

func (r *castRule) String() string { return "Cast" }

func tensorShape(t mlir.Type) []int64 {
	if tensor, ok := t.(*mlir.TensorType); ok {
		return tensor.Shape()
	}
	return nil
}

func cast(name string, code opcode.Code, doc, example string, from, to mlir.TypeConstraint, rule *castRule) *mlir.OpDef {
	return withFlags(&mlir.OpDef{
		Name:     "arith." + name,
		Doc:      doc,
		Example:  "%r = arith." + name + " %a : " + example,
		Operands: mlir.Fields{{Name: "in", Is: from}},
		Results:  mlir.Fields{{Name: "out", Is: to}},
		Traits:   mlir.Traits{mlir.Pure, mlir.Elementwise, rule, code},
	}, "")
}

func withFlags(def *mlir.OpDef, syntax string, props ...mlir.Prop) *mlir.OpDef {
	def.Props = props
	def.Format = "$in " + syntax + " attr-dict `:` type($in) `to` type($out)"
	return def
}

func scalingCast(name, doc, example string, rule *castRule, syntax string, props ...mlir.Prop) *mlir.OpDef {
	return &mlir.OpDef{
		Name:     "arith." + name,
		Doc:      doc,
		Example:  "%r = arith." + name + " %a, %scale : " + example,
		Operands: mlir.Fields{{Name: "in", Is: FloatLike}, {Name: "scale", Is: FloatLike}},
		Results:  mlir.Fields{{Name: "out", Is: FloatLike}},
		Props:    props,
		Traits:   mlir.Traits{mlir.Pure, mlir.Elementwise, rule},
		Format:   "$in `,` $scale " + syntax + " attr-dict `:` type($in) `,` type($scale) `to` type($out)",
	}
}
