package llvm

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// DynamicIndex marks, among a GEP's raw constant indices, the place of the next operand.
const DynamicIndex = math.MinInt32

// inlineIndexBits is the signed width of the constants that a GEP holds in place of operands.
const inlineIndexBits = 29

// A GEPArg is an index or an option of [GEP]: an int, int32, int64, *mlir.Value,
// [GEPIndex] or [mlir.Option].
type GEPArg any

// A GEPIndex is one index of a GEP: a value, or if that is nil a constant.
type GEPIndex struct {
	Value *mlir.Value
	Const int64
}

// GEP builds the op llvm.getelementptr and returns its result. See [GEPOp].
// A constant value that selects a field of a struct becomes a static index.
//
//	field := llvm.GEP(b, pair, base, i, 1, llvm.InBounds)
func GEP(b mlir.Creator, elem mlir.Type, base *mlir.Value, args ...GEPArg) *mlir.Value {
	indices := make([]GEPIndex, 0, len(args))
	var options []mlir.Option
	for _, arg := range args {
		switch arg := arg.(type) {
		case int:
			indices = append(indices, GEPIndex{Const: int64(arg)})
		case int32:
			indices = append(indices, GEPIndex{Const: int64(arg)})
		case int64:
			indices = append(indices, GEPIndex{Const: arg})
		case *mlir.Value:
			indices = append(indices, GEPIndex{Value: arg})
		case GEPIndex:
			indices = append(indices, arg)
		case mlir.Option:
			options = append(options, arg)
		default:
			panic(fmt.Sprintf("llvm.GEP: a %T is neither an index nor an option", arg))
		}
	}
	return GEPOf(b, elem, base, indices, options...)
}

// GEPOf is [GEP] for a list of indices.
func GEPOf(b mlir.Creator, elem mlir.Type, base *mlir.Value, indices []GEPIndex, options ...mlir.Option) *mlir.Value {
	ctx, result, reached := b.Context(), base.Type(), elem
	operands, raw := append(make([]*mlir.Value, 0, 1+len(indices)), base), make([]int64, len(indices))
	for i, index := range indices {
		if i > 0 {
			if is[*StructType](reached) && index.Value != nil {
				if n, ok := mlir.ConstInt(index.Value); ok && fitsInline(n) {
					index = GEPIndex{Const: n.Int64()}
				}
			}
			reached = indexedType(reached, index)
		}
		if index.Value == nil && !fitsInline(apint.New(64, index.Const)) {
			index.Value = ConstantInt(b, mlir.I64, index.Const)
		}
		raw[i] = index.Const
		if index.Value != nil {
			raw[i], operands = DynamicIndex, append(operands, index.Value)
			if lanes, ok := index.Value.Type().(*mlir.VectorType); ok {
				result = ctx.WithElem(lanes, mlir.ElemType(result))
			}
		}
	}
	return b.Create(GEPDef, mlir.Parts{
		Operands: operands, Results: []mlir.Type{result}, Props: []mlir.Attribute{ctx.IntsAttr(mlir.I32, raw...), elem},
	}, options...).Result(0)
}

func fitsInline(n apint.Int) bool { return n.SignedBitLen() <= inlineIndexBits }

// indexedType returns the part of t that index selects, or nil if there is none.
func indexedType(t mlir.Type, index GEPIndex) mlir.Type {
	switch t := t.(type) {
	case *ArrayType:
		return t.Elem()
	case *mlir.VectorType:
		return t.Elem()
	case *StructType:
		if index.Value == nil && 0 <= index.Const && index.Const < int64(len(t.Elems())) {
			return t.Elems()[index.Const]
		}
	}
	return nil
}

// Indices yields each index with its position.
func (op *GEPOp) Indices() iter.Seq2[int, GEPIndex] {
	return func(yield func(int, GEPIndex) bool) {
		dynamic := op.DynamicIndices()
		for i, raw := range op.RawConstantIndices() {
			index := GEPIndex{Const: raw}
			if raw == DynamicIndex {
				index, dynamic = GEPIndex{Value: dynamic[0]}, dynamic[1:]
			}
			if !yield(i, index) {
				return
			}
		}
	}
}

// ResultElemType returns the type of what the result points to.
func (op *GEPOp) ResultElemType() mlir.Type {
	reached := op.ElemType()
	for i, index := range op.Indices() {
		if i > 0 {
			reached = indexedType(reached, index)
		}
	}
	return reached
}

// ViewSource returns the base.
func (op *GEPOp) ViewSource() *mlir.Value { return op.Base() }

// Verify checks the indices against the operands and the element type.
func (op *GEPOp) Verify() error {
	places := 0
	for _, raw := range op.RawConstantIndices() {
		if raw == DynamicIndex {
			places++
		}
	}
	if n := len(op.DynamicIndices()); n != places {
		return fmt.Errorf("has %d dynamic indices, but 'rawConstantIndices' has places for %d", n, places)
	}
	if op.NoWrapFlags() == GEPInBoundsBit {
		return errors.New("cannot have 'inbounds_flag' alone; use 'inbounds'")
	}
	reached := op.ElemType()
	for i, index := range op.Indices() {
		if i == 0 {
			continue
		}
		switch part := indexedType(reached, index); {
		case part != nil:
			reached = part
		case !is[*StructType](reached):
			return fmt.Errorf("index %d steps into %s, which cannot be indexed", i, mlir.Brief(reached))
		case index.Value != nil:
			return fmt.Errorf("index %d selects a field of a struct, so it must be constant", i)
		default:
			return fmt.Errorf("index %d is out of bounds in %s", i, mlir.Brief(reached))
		}
	}
	return nil
}

// Fold removes a GEP of the one index zero, and makes constant indices static.
func (op *GEPOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	raw, operands, consts := op.RawConstantIndices(), op.Op().Operands(), consts[1:]
	if len(raw) == 1 && op.Base().Type() == op.Res().Type() {
		if raw[0] == 0 || len(consts) == 1 && is[*mlir.IntegerAttr](consts[0]) && mlir.IsInt(consts[0], 0) {
			return op.Base()
		}
	}
	if !slices.ContainsFunc(consts, is[*mlir.IntegerAttr]) {
		return nil
	}
	raw, kept := slices.Clone(raw), []*mlir.Value{op.Base()}
	for i, index := range op.Indices() {
		if index.Value == nil {
			continue
		}
		if n, ok := scalarInt(index.Value.Type(), consts[0]); ok && fitsInline(n) {
			raw[i] = n.Int64()
		} else {
			kept = append(kept, index.Value)
		}
		consts = consts[1:]
	}
	if len(kept) == len(operands) {
		return nil
	}
	op.Op().SetOperands(kept...)
	op.SetRawConstantIndices(raw)
	return mlir.InPlace
}
