package tollvm

import (
	"slices"
	"sync"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Types converts types to those of the LLVM dialect, for one run of a conversion.
// Its fields may be set until it is first used.
type Types struct {
	// IndexWidth is the width of the integer that index becomes.
	IndexWidth int
	// BarePointers passes each memref to and from functions as one pointer. See [Types.Signature].
	BarePointers bool
	// AddressSpace, if set, is asked first for the number of a memref's memory space.
	AddressSpace func(space mlir.Attribute) (int64, bool)
	// MathNames, if set, gives the names for f32 and f64 of a function such as erf, in place of those in C's library.
	MathNames func(function opcode.Code) (forF32, forF64 string)

	root               *mlir.Op
	ctx                *mlir.Context
	layout             *mlir.DataLayout
	known, knownFields typeLists
	// mu guards the scopes and what is in them.
	mu     sync.Mutex
	scopes map[*mlir.Op]*scope
	err    error
}

// typeLists remembers a list for each type, for many goroutines.
type typeLists struct{ lists sync.Map }

func (l *typeLists) of(t mlir.Type, find func(mlir.Type) []mlir.Type) []mlir.Type {
	list, ok := l.lists.Load(t)
	if !ok {
		list, _ = l.lists.LoadOrStore(t, slices.Clip(find(t)))
	}
	return list.([]mlir.Type)
}

// NewTypes returns the converter for root and the ops in it, which follows the data layout there.
func NewTypes(root mlir.OpLike) *Types {
	t := &Types{root: root.Op(), ctx: root.Op().Context(), layout: mlir.DataLayoutOf(root)}
	index, _ := t.layout.Of(mlir.Index)
	t.IndexWidth = int(index.Bits)
	return t
}

// TypesOf returns the converter of a conversion to the LLVM dialect.
func TypesOf(r *convert.Rewriter) *Types { return r.Types.(*Types) }

// Layout returns the data layout at the root of the conversion.
func (t *Types) Layout() *mlir.DataLayout { return t.layout }

// Index returns the integer type that index becomes.
func (t *Types) Index() *mlir.IntegerType { return t.ctx.IntType(t.IndexWidth) }

// ConstantIndex builds a constant of the type that index becomes.
func (t *Types) ConstantIndex(b mlir.Creator, n int64) *mlir.Value {
	return llvm.Constant(b, t.Index(), t.ctx.IntAttr(mlir.Index, n))
}

// Constant returns the value of a constant with its indices as wide as index becomes.
func (t *Types) Constant(value mlir.Attribute) mlir.Attribute {
	dense, ok := value.(*mlir.DenseAttr)
	if !ok || t.IndexWidth == mlir.IndexWidth || mlir.ElemType(dense.Type()) != mlir.Index {
		return value
	}
	numbers := make([]int64, 1)
	if !dense.IsSplat() {
		numbers = make([]int64, dense.Len())
	}
	for i := range numbers {
		numbers[i] = dense.Int(i).Int64()
	}
	return t.ctx.DenseInts(t.ctx.WithElem(dense.Type(), t.Index()).(mlir.ShapedType), numbers...)
}

type typeRule func(*Types, mlir.Type) mlir.Type

// DefineType says what the types of a definition become. The rule returns nil for one that it cannot convert.
func DefineType[T mlir.Type](r *mlir.Registry, def *mlir.TypeDef, rule func(types *Types, t T) mlir.Type) {
	mlir.Attach(r, def, typeRule(func(types *Types, t mlir.Type) mlir.Type { return rule(types, t.(T)) }))
}

// Convert returns [Types.Of] as a list.
func (t *Types) Convert(from mlir.Type) ([]mlir.Type, bool) {
	list := t.known.of(from, func(from mlir.Type) []mlir.Type { return mlir.Maybe(t.convert(from)) })
	return list, len(list) > 0
}

// Of returns what a type becomes, or nil if it has no counterpart.
func (t *Types) Of(from mlir.Type) mlir.Type {
	if list, ok := t.Convert(from); ok {
		return list[0]
	}
	return nil
}

func (t *Types) convert(from mlir.Type) mlir.Type {
	if llvm.IsCompatible(from) {
		return from
	}
	switch from := from.(type) {
	case *mlir.IndexType:
		return t.Index()
	case *mlir.IntegerType:
		return t.ctx.IntType(from.Width())
	case *mlir.FloatType:
		if from.Width() <= 8 {
			return t.ctx.IntType(from.Width())
		}
	case *mlir.ComplexType:
		return t.structOf(from.Elem(), from.Elem())
	case *mlir.FunctionType:
		return llvm.Ptr(t.ctx)
	case *mlir.VectorType:
		return t.vector(from)
	case *mlir.MemRefType:
		return t.descriptorType(from)
	case mlir.Defined:
		if rule, ok := mlir.Attached[typeRule](from.Info()); ok {
			return rule(t, from.(mlir.Type))
		}
	}
	return nil
}

// structOf returns the struct of what the types become, or nil if one has no counterpart.
func (t *Types) structOf(fields ...mlir.Type) mlir.Type {
	converted := make([]mlir.Type, len(fields))
	for i, field := range fields {
		if converted[i] = t.Of(field); converted[i] == nil {
			return nil
		}
	}
	return llvm.NewStructType(t.ctx, converted...)
}

// vector returns nested arrays of vectors of the last dimension.
func (t *Types) vector(from *mlir.VectorType) mlir.Type {
	elem, last := t.Of(from.Elem()), from.Rank()-1
	switch {
	case elem == nil:
		return nil
	case last < 0:
		return t.ctx.VectorType([]int64{1}, elem)
	case from.Scalable() && slices.Contains(from.ScalableDims()[:last], true):
		return nil
	}
	var to mlir.Type = t.ctx.ScalableVectorType(from.Shape()[last:], []bool{from.Scalable()}, elem)
	for _, size := range slices.Backward(from.Shape()[:last]) {
		to = llvm.NewArrayType(t.ctx, size, to)
	}
	return to
}

// Pointer returns the type of pointers into a memref, or nil if its memory space has no number.
func (t *Types) Pointer(memref *mlir.MemRefType) mlir.Type {
	space := memref.Space()
	if space == nil {
		return llvm.Ptr(t.ctx)
	}
	if t.AddressSpace != nil {
		if n, ok := t.AddressSpace(space); ok {
			return llvm.NewPtrType(t.ctx, n)
		}
	}
	if n, ok := space.(*mlir.IntegerAttr); ok {
		return llvm.NewPtrType(t.ctx, n.Int64())
	}
	return nil
}

// Materialize builds a memref's descriptor from the arguments that the memref was passed as.
func (t *Types) Materialize(b *mlir.Builder, cast convert.Cast) []*mlir.Value {
	original := cast.Original
	if cast.Source {
		original = cast.Types[0]
	}
	memref, ok := original.(*mlir.MemRefType)
	if !ok || t.Of(memref) == nil || !cast.Source && !slices.Equal(cast.Types, []mlir.Type{t.Of(memref)}) {
		return nil
	}
	var descriptor *mlir.Value
	switch {
	case mlir.HaveTypes(cast.Inputs, t.fields(memref)):
		descriptor = t.Pack(b, memref, cast.Inputs)
	case isBare(memref) && mlir.HaveTypes(cast.Inputs, []mlir.Type{t.Pointer(memref)}):
		descriptor = t.StaticDescriptor(b, memref, cast.Inputs[0], cast.Inputs[0]).Value
	default:
		return nil
	}
	if cast.Source {
		return mlir.UnrealizedCast(b, cast.Types, descriptor).Outputs()
	}
	return []*mlir.Value{descriptor}
}

// HasType returns the test of whether an op has a type that matches: among its operands and results, or in
// its signature if it is a function.
func HasType(matches func(mlir.Type) bool) func(*mlir.Op) bool {
	valueMatches := func(v *mlir.Value) bool { return matches(v.Type()) }
	return func(op *mlir.Op) bool {
		if len(op.Regions()) > 0 {
			if fn, ok := mlir.As[mlir.Function](op); ok {
				args, results := fn.Signature()
				return slices.ContainsFunc(args, matches) || slices.ContainsFunc(results, matches)
			}
		}
		return slices.ContainsFunc(op.Operands(), valueMatches) || slices.ContainsFunc(op.Results(), valueMatches)
	}
}
