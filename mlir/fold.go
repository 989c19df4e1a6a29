package mlir

import (
	"slices"

	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// A FoldResult is what an op simplifies to: a [*Value] that exists already, a
// constant [Attribute], [FoldResults] for an op with several results, or [InPlace].
// Nil means that the op does not fold.
type FoldResult interface {
	foldResult()
}

// FoldResults has a value or a constant for each result of an op.
type FoldResults []FoldResult

func (FoldResults) foldResult() {}

type inPlace struct{}

func (inPlace) foldResult() {}

// InPlace is the result of a fold that changed the op's own operands or attributes.
var InPlace FoldResult = inPlace{}

// A Folder is a view that can simplify its op without making others.
type Folder interface {
	// Fold is given the constant value of each operand, or nil where it is not known.
	Fold(consts []Attribute) FoldResult
}

// A TraitFolder is a trait that folds the ops that have it, where their own Fold
// method does not. It also lets a family of ops share one fold.
type TraitFolder interface {
	Trait
	Fold(op *Op, consts []Attribute) FoldResult
}

// A FoldFunc may be attached to an op's definition in place of a Fold method.
type FoldFunc func(op *Op, consts []Attribute) FoldResult

// Fold asks op's view and then its traits to simplify it, given the constant value
// of each operand or nil. It may change op, and then returns other than nil.
func Fold(op *Op, consts []Attribute) FoldResult {
	for i, constant := range consts {
		if constant != nil {
			consts[i] = foldable(constant, op.Operand(i))
		}
	}
	result := op.foldItself(consts)
	if v, ok := result.(*Value); ok && v == nil {
		result = nil
	} else if ok && v.op == op {
		result = InPlace
	} else if givesConstant(result) && op.usesWideIndex() {
		return nil
	} else if n, ok := result.(*IntegerAttr); ok && len(op.Results()) == 1 {
		result = wrappedIndex(n, op.Result(0))
	}
	if _, changed := result.(inPlace); result != nil && !changed {
		return result
	}
	if byTrait := op.foldByTraits(consts, result == nil); byTrait != nil {
		return byTrait
	}
	return result
}

func givesConstant(result FoldResult) bool {
	if results, ok := result.(FoldResults); ok {
		return slices.ContainsFunc(results, givesConstant)
	}
	_, ok := result.(Attribute)
	return ok
}

// usesWideIndex reports whether op computes with an index of more bits than the attributes that folds work on.
func (op *Op) usesWideIndex() bool {
	isIndex := func(v *Value) bool { return is[*IndexType](ElemType(v.typ)) }
	return (slices.ContainsFunc(op.results(), isIndex) || slices.ContainsFunc(op.operands(), isIndex)) &&
		!op.is(constantFlag) && IndexWidthAt(op) > IndexWidth
}

func (op *Op) foldItself(consts []Attribute) FoldResult {
	// An assertion to a fixed interface is cached, unlike the one in a generic function.
	folder, ok := op.View().(Folder)
	if !ok && op.info.extended {
		folder, ok = As[Folder](op)
	}
	if ok {
		return folder.Fold(consts)
	}
	if fold, ok := Attached[FoldFunc](op.info); ok {
		return fold(op, consts)
	}
	if op.is(constantFlag) {
		return op.Prop("value")
	}
	if op.info.semantics != nil {
		return op.info.semantics.Fold(op, consts)
	}
	return nil
}

// foldByTraits trusts consts only while the op is unchanged.
func (op *Op) foldByTraits(consts []Attribute, unchanged bool) FoldResult {
	if len(op.uses()) == 1 {
		if inner := op.operands()[0].op; inner != nil && inner != op && inner.info == op.info {
			if op.is(idempotentFlag) {
				return op.operands()[0]
			}
			if op.is(involutionFlag) {
				return inner.operands()[0]
			}
		}
	}
	if op.is(idempotentFlag) && len(op.uses()) == 2 && op.operands()[0] == op.operands()[1] {
		return op.operands()[0]
	}
	if !unchanged {
		consts = make([]Attribute, len(op.uses()))
	}
	for _, t := range op.info.traitFolders {
		if result := t.Fold(op, consts); result != nil {
			return result
		}
	}
	if op.is(commutativeFlag) && op.moveConstantsLast(consts) {
		return InPlace
	}
	return nil
}

func (op *Op) moveConstantsLast(consts []Attribute) bool {
	first := slices.IndexFunc(consts, func(a Attribute) bool { return a != nil })
	if first < 0 || !slices.Contains(consts[first:], nil) {
		return false
	}
	var sorted []*Value
	for _, constant := range []bool{false, true} {
		for i, v := range op.operands() {
			if consts[i] != nil == constant {
				sorted = append(sorted, v)
			}
		}
	}
	op.SetOperands(sorted...)
	return true
}

// ConstantOf returns the value of v if a [ConstantLike] op defines it, and otherwise nil.
// An index comes wrapped to the width that the data layout gives it, and extended by its sign.
func ConstantOf(v *Value) Attribute {
	if v == nil || v.op == nil || !v.op.is(constantFlag) {
		return nil
	}
	if i := v.op.info.constantProp; i >= 0 {
		return resized(v.op.PropAt(i), v)
	}
	a, _ := v.op.foldItself(nil).(Attribute)
	return resized(a, v)
}

// resized gives an integer the type of the value that it stands for, which in the LLVM dialect may be
// another. It is cut, or extended by its sign unless it is unsigned or an i1.
func resized(a Attribute, v *Value) Attribute {
	n, ok := a.(*IntegerAttr)
	if !ok {
		return a
	}
	from, _ := n.typ.(*IntegerType)
	to, ok := v.typ.(*IntegerType)
	if !ok {
		return wrappedIndex(n, v)
	}
	if from == to {
		return a
	}
	if from != nil && (from.Width() == 1 || from.Signedness() == Unsigned) {
		return v.Context().WideIntAttr(to, n.value.ZExt(to.Width()))
	}
	return v.Context().WideIntAttr(to, n.value.SExt(to.Width()))
}

// wrappedIndex returns the number that n means as the value of v. An attribute holds 64 bits, even where an index has fewer.
func wrappedIndex(n *IntegerAttr, v *Value) *IntegerAttr {
	const narrowest = 8
	if !is[*IndexType](v.typ) || n.value.SignedBitLen() <= narrowest || v.Block() == nil {
		return n
	}
	width := IndexWidthAt(v.Block().Parent())
	if width < 1 || n.value.SignedBitLen() <= width {
		return n
	}
	return v.Context().WideIntAttr(Index, n.value.Trunc(width).SExt(IndexWidth))
}

// foldable returns a constant as a fold may take it for v: nil, if it holds numbers of another type.
func foldable(a Attribute, v *Value) Attribute {
	switch a := a.(type) {
	case *IntegerAttr:
		return resized(a, v)
	case *FloatAttr:
		if is[*IntegerType](v.typ) {
			return nil
		}
	case *DenseAttr:
		if is[*VectorType](v.typ) && a.Type() != v.typ {
			return nil
		}
	}
	return a
}

func constantIn(x FoldResult) FoldResult {
	if v, ok := x.(*Value); ok {
		return foldable(ConstantOf(v), v)
	}
	return x
}

// ConstInt returns the integer that x is, or is a splat of. Here and in the
// functions that follow, x is an attribute or a value that may be a constant.
func ConstInt(x FoldResult) (apint.Int, bool) {
	switch a := constantIn(x).(type) {
	case *IntegerAttr:
		return a.value, true
	case *DenseAttr:
		if a.IsSplat() && (is[*IntegerType](a.elem) || a.elem == Type(Index)) {
			return a.Int(0), true
		}
	}
	return apint.Int{}, false
}

// ConstFloat returns the float that x is, or is a splat of.
func ConstFloat(x FoldResult) (apfloat.Float, bool) {
	switch a := constantIn(x).(type) {
	case *FloatAttr:
		return a.value, true
	case *DenseAttr:
		if a.IsSplat() && is[*FloatType](a.elem) {
			return a.Float(0), true
		}
	}
	return apfloat.Float{}, false
}

// IsInt reports whether x is the integer n, or a splat of it, whether its bits
// are read as signed or as unsigned.
func IsInt(x FoldResult, n int64) bool {
	v, ok := ConstInt(x)
	return ok && (v.IsInt64() && v.Int64() == n || n >= 0 && v.Width() < 64 && v.Uint64() == uint64(n))
}

// IsFloat reports whether x is exactly the float f, or a splat of it. The two
// zeros differ.
func IsFloat(x FoldResult, f float64) bool {
	v, ok := ConstFloat(x)
	return ok && v == apfloat.FromFloat64(v.Format(), f) && v.Float64() == f
}

// Materialize builds a constant of type t with the help of the dialect of the op
// that folded to it. It returns nil if that dialect cannot.
func (b *Builder) Materialize(folded *OpInfo, value Attribute, t Type) *Value {
	if d := folded.dialect; d != nil && d.def.Materialize != nil {
		if op := d.def.Materialize(b, value, t); op != nil {
			return op.Result(0)
		}
	}
	return nil
}
