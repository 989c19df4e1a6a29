package llvm

import (
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/mlir"
)

// predicatedDefs lists the vector-predicated intrinsics. They act on the lanes that
// a mask selects among the first evl.
var predicatedDefs = sync.OnceValue(func() []*mlir.OpDef {
	return slices.Concat(
		predicatedArithmetic(intLanes, "lhs rhs", "add sub mul sdiv udiv srem urem ashr lshr shl or and xor smax smin umax umin"),
		predicatedArithmetic(floatLanes, "lhs rhs", "fadd fsub fmul fdiv frem"),
		predicatedArithmetic(floatLanes, "in", "fneg"),
		predicatedArithmetic(floatLanes, "a b c", "fmuladd fma"),
		predicatedReductions(intLanes, "add mul and or xor smax smin umax umin"),
		predicatedReductions(floatLanes, "fadd fmul fmax fmin"),
		predicatedCasts(intLanes, "i8", "trunc"),
		predicatedCasts(intLanes, "i64", "zext sext"),
		predicatedCasts(intLanes, "f32", "uitofp sitofp"),
		predicatedCasts(intLanes, "!llvm.ptr", "inttoptr"),
		predicatedCasts(floatLanes, "f16", "fptrunc"),
		predicatedCasts(floatLanes, "f64", "fpext"),
		predicatedCasts(floatLanes, "i32", "fptoui fptosi"),
		predicatedCasts(laneKind{PtrDef, "!llvm.ptr"}, "i64", "ptrtoint"),
		[]*mlir.OpDef{
			predicatedChoice.op("vp.select", "chooses each of the first evl lanes from one of two vectors."),
			predicatedChoice.op("vp.merge", "is like vp.select, but takes the lanes from evl on from the second vector."),
			predicated(mlir.Fields{dataPointer}, "!llvm.ptr", "vector<4xi32>", "res data").
				op("vp.load", "loads the active lanes of a vector."),
			predicated(mlir.Fields{laneValues, dataPointer}, "vector<4xi32>, !llvm.ptr", "", "value data").
				op("vp.store", "stores the active lanes of a vector."),
			predicated(mlir.Fields{dataPointer, columnStride}, "!llvm.ptr, i64", "vector<4xi32>", "res data stride").
				op("experimental.vp.strided.load", "loads the active lanes from addresses a stride apart."),
			predicated(mlir.Fields{laneValues, dataPointer, columnStride}, "vector<4xi32>, !llvm.ptr, i64", "", "value data stride").
				op("experimental.vp.strided.store", "stores the active lanes at addresses a stride apart."),
		},
	)
})

// A laneKind is a constraint on lanes, with a type that meets it.
type laneKind struct {
	is      mlir.TypeConstraint
	example string
}

func (k laneKind) exampleVector() string { return "vector<4x" + k.example + ">" }

var (
	intLanes     = laneKind{mlir.AnySignlessInteger, "i32"}
	floatLanes   = laneKind{AnyFloat, "f32"}
	vectorLength = mlir.Field{Name: "evl", Is: mlir.I32}
	// boundedByLength is not speculatable: a length beyond the lanes is undefined, as is a division by zero.
	boundedByLength = mlir.Traits{mlir.NoEffects}

	predicatedChoice = intrinsicShape{
		operands: mlir.Fields{
			{Name: "cond", Is: maskVector}, {Name: "true_val", Is: AnyVector}, {Name: "false_val", Is: AnyVector}, vectorLength,
		},
		result: AnyType, traits: boundedByLength, overloads: "true_val",
		example: `%r = "$op"(%cond, %a, %b, %evl) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>`,
	}
)

// predicated is the shape with a mask and a length after some operands. The types are the example's.
func predicated(operands mlir.Fields, operandTypes, resultType, overloads string) intrinsicShape {
	s := intrinsicShape{operands: append(operands, laneMask, vectorLength), overloads: overloads, example: `"$op"(`}
	for _, operand := range operands {
		s.example += "%" + operand.Name + ", "
	}
	s.example += "%mask, %evl) : (" + operandTypes + ", vector<4xi1>, i32) -> "
	if resultType == "" {
		s.example += "()"
	} else {
		s.result, s.example = AnyType, "%r = "+s.example+resultType
	}
	return s
}

func predicatedFamily(s intrinsicShape, prefix, names string) []*mlir.OpDef {
	s.traits = boundedByLength
	var defs []*mlir.OpDef
	for name := range strings.FieldsSeq(names) {
		defs = append(defs, s.op("vp."+prefix+name, "is "+prefix+name+" on the lanes that a mask selects among the first evl."))
	}
	return defs
}

func predicatedArithmetic(lanes laneKind, operandNames, names string) []*mlir.OpDef {
	operands, vector := operandsOf(VectorOf(lanes.is), operandNames), lanes.exampleVector()
	return predicatedFamily(predicated(operands, vector+strings.Repeat(", "+vector, len(operands)-1), vector, "res"), "", names)
}

func predicatedReductions(lanes laneKind, names string) []*mlir.OpDef {
	operands := mlir.Fields{{Name: "start", Is: lanes.is}, {Name: "val", Is: VectorOf(lanes.is)}}
	return predicatedFamily(predicated(operands, lanes.example+", "+lanes.exampleVector(), lanes.example, "val"), "reduce.", names)
}

func predicatedCasts(from laneKind, exampleTo, names string) []*mlir.OpDef {
	return predicatedFamily(predicated(operandsOf(VectorOf(from.is), "src"), from.exampleVector(), "vector<4x"+exampleTo+">", "res src"),
		"", names)
}
