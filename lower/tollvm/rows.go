package tollvm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// MaxUnrolled is the most rows or elements of one vector that a lowering writes out one by one.
const MaxUnrolled = 1 << 16

// RowsOf returns the shape of the nested arrays that a vector has become, and the type of the
// vectors in them. Any other type is its own one row.
func RowsOf(t mlir.Type) (shape []int64, row mlir.Type) {
	for {
		array, ok := t.(*llvm.ArrayType)
		if !ok {
			return shape, t
		}
		shape, t = append(shape, array.Len()), array.Elem()
	}
}

// BuildRows builds a value of a converted type from the row that build gives for each position.
func BuildRows(b mlir.Creator, t mlir.Type, build func(position []int64) *mlir.Value) *mlir.Value {
	shape, _ := RowsOf(t)
	if len(shape) == 0 {
		return build(nil)
	}
	whole := llvm.Poison(b, t)
	for position := range rowmajor.Positions(shape) {
		whole = llvm.InsertValue(b, whole, build(position), position...)
	}
	return whole
}

// RowAt builds the part of a converted vector at a position, which may be empty.
func RowAt(b mlir.Creator, v *mlir.Value, position []int64) *mlir.Value {
	if len(position) == 0 {
		return v
	}
	return llvm.ExtractValue(b, v, position...)
}

// RowsAt is [RowAt] for each of the values.
func RowsAt(b mlir.Creator, values []*mlir.Value, position []int64) []*mlir.Value {
	rows := make([]*mlir.Value, len(values))
	for i, v := range values {
		rows[i] = RowAt(b, v, position)
	}
	return rows
}

// CanUnroll reports whether the vectors among the operands and results of op have at most
// [MaxUnrolled] rows each, and declines if not.
func CanUnroll(r *convert.Rewriter, op mlir.OpLike) bool {
	return !DeclinesVector(r, op, "a vector has too many rows to unroll", func(t *mlir.VectorType) bool {
		return t.Rank() > 1 && t.NumElements()/t.Shape()[t.Rank()-1] > MaxUnrolled
	})
}

// CanScalarize is [CanUnroll] for the elements of the vectors, whose number must be fixed.
func CanScalarize(r *convert.Rewriter, op mlir.OpLike) bool {
	return !DeclinesVector(r, op, "a vector is scalable, or has too many elements to unroll", func(t *mlir.VectorType) bool {
		return t.Scalable() || t.NumElements() > MaxUnrolled
	})
}

// A Check reports whether a pattern can convert op, and declines if not.
type Check func(r *convert.Rewriter, op mlir.OpLike) bool

// A RowFunc builds a scalar or a vector of rank 1, of type t, from such parts of the operands of op.
type RowFunc func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, operands []*mlir.Value) *mlir.Value

// Elementwise returns the pattern for ops of one result that computes each of its rows from those
// of the operands. It declines floats that LLVM lacks, and ops that fail a further check.
func Elementwise(def *mlir.OpDef, build RowFunc, checks ...Check) *convert.Pattern {
	checks = append([]Check{KeepsFloats}, checks...)
	return convert.On(PatternName(def), func(r *convert.Rewriter, op, in *mlir.Op) {
		if r.Type(op.Result(0).Type()) != nil && !slices.ContainsFunc(checks, func(passes Check) bool { return !passes(r, op) }) {
			ReplaceRows(r, op, in, func(types []mlir.Type, x []*mlir.Value) []*mlir.Value {
				return []*mlir.Value{build(r, op, types[0], x)}
			})
		}
	}).For(def)
}

// ReplaceRows replaces op, whose stand-in is in. Build makes a row of each result, in the given types, from one of each operand.
// It declines if the results do not convert, or have too many rows.
func ReplaceRows(r *convert.Rewriter, op, in *mlir.Op, build func(types []mlir.Type, operands []*mlir.Value) []*mlir.Value) {
	wholes, rowTypes := make([]mlir.Type, len(op.Results())), make([]mlir.Type, len(op.Results()))
	for i, v := range op.Results() {
		wholes[i] = r.Type(v.Type())
		if wholes[i] == nil {
			return
		}
		_, rowTypes[i] = RowsOf(wholes[i])
	}
	if wholes[0] == rowTypes[0] {
		r.Replace(op, build(rowTypes, slices.Clone(in.Operands()))...)
		return
	}
	if !CanUnroll(r, op) {
		return
	}
	var rows [][]*mlir.Value
	results := make([]*mlir.Value, len(wholes))
	for i, t := range wholes {
		n := 0
		results[i] = BuildRows(r, t, func(position []int64) *mlir.Value {
			if i == 0 {
				rows = append(rows, build(rowTypes, RowsAt(r, in.Operands(), position)))
			}
			n++
			return rows[n-1][i]
		})
	}
	r.Replace(op, results...)
}

// Scalarized is [Elementwise] for a function that takes and gives only scalars.
func Scalarized(def *mlir.OpDef, build RowFunc, checks ...Check) *convert.Pattern {
	return Elementwise(def, func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, operands []*mlir.Value) *mlir.Value {
		return byLane(r, t, operands, func(t mlir.Type, x []*mlir.Value) *mlir.Value { return build(r, op, t, x) })
	}, append([]Check{CanScalarize}, checks...)...)
}

// byLane builds a row of type t from what build makes of each lane of the operands.
func byLane(b mlir.Creator, t mlir.Type, operands []*mlir.Value, build func(t mlir.Type, x []*mlir.Value) *mlir.Value) *mlir.Value {
	row, ok := t.(*mlir.VectorType)
	if !ok {
		return build(t, operands)
	}
	result := llvm.Poison(b, row)
	for i := range row.NumElements() {
		lane, scalars := llvm.ConstantInt(b, mlir.I64, i), make([]*mlir.Value, len(operands))
		for j, v := range operands {
			scalars[j] = llvm.ExtractElement(b, v, lane)
		}
		result = llvm.InsertElement(b, result, build(row.Elem(), scalars), lane)
	}
	return result
}

// PatternName returns the usual name of the pattern for an op, such as "arith-addi-to-llvm".
func PatternName(def *mlir.OpDef) string {
	return strings.ReplaceAll(strings.ReplaceAll(def.Name, ".", "-"), "_", "-") + "-to-llvm"
}

// KeepsFloats reports whether LLVM can compute with all the floats that op takes and gives, and declines if not.
func KeepsFloats(r *convert.Rewriter, op mlir.OpLike) bool {
	lacks := func(v *mlir.Value) bool { return !keepsFloat(r, v.Type()) }
	return !slices.ContainsFunc(op.Op().Operands(), lacks) && !slices.ContainsFunc(op.Op().Results(), lacks)
}

func keepsFloat(r *convert.Rewriter, t mlir.Type) bool {
	if elem := mlir.ElemType(t); mlir.AnyFloat.Accepts(elem) && TypesOf(r).Of(elem) != elem {
		r.Decline("LLVM has no arithmetic on " + elem.String())
		return false
	}
	return true
}

// Resize builds an integer, or a vector of integers, of type t from one of any width.
func Resize(b mlir.Creator, t mlir.Type, v *mlir.Value, signed bool) *mlir.Value {
	switch from, to := mlir.BitWidth(mlir.ElemType(v.Type())), mlir.BitWidth(mlir.ElemType(t)); {
	case from == to:
		return v
	case from > to:
		return llvm.Trunc(b, t, v)
	case signed:
		return llvm.SExt(b, t, v)
	}
	return llvm.ZExt(b, t, v)
}

// DeclinesVector declines an op for a reason, and reports true, if it takes or gives a vector that passes a test.
func DeclinesVector(r *convert.Rewriter, op mlir.OpLike, reason string, test func(*mlir.VectorType) bool) bool {
	for _, v := range slices.Concat(op.Op().Operands(), op.Op().Results()) {
		if t, ok := v.Type().(*mlir.VectorType); ok && test(t) {
			r.Decline(reason)
			return true
		}
	}
	return false
}
