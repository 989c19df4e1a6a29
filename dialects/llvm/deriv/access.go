package deriv

import (
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// The target is the [autodiff.Bytes] of loads, stores and atomic additions.

func isOrdered(op *mlir.Op) bool {
	return op.Prop("volatile_") != nil || mlir.EnumValue(op.Prop("ordering")) != 0
}

func (t *target) loadRule(op *mlir.Op) autodiff.Rule {
	return autodiff.Load{Memory: t, Volatile: isOrdered(op)}
}

func (t *target) storeRule(op *mlir.Op) autodiff.Rule {
	return autodiff.Store{Memory: t, Ref: 1, Volatile: isOrdered(op)}
}

func (t *target) atomicRule(op *mlir.Op) autodiff.Rule {
	if isExchange(op) {
		return autodiff.Inactive{}
	}
	kind := (*llvm.AtomicRMWOp)(op).BinOp()
	if kind == llvm.RMWFAdd || autodiff.KindOf(op.Result(0).Type()) == 0 {
		return autodiff.Store{Memory: t, Value: 1, Adds: true}
	}
	return nil
}

// accessed returns the address and the type of what an op loads or stores.
func accessed(op *mlir.Op) (*mlir.Value, mlir.Type) {
	if op.Def() == llvm.StoreDef {
		return op.Operand(1), op.Operand(0).Type()
	}
	return op.Operand(0), op.Result(0).Type()
}

// like returns what an access of type t to a shadow keeps of the original.
func like(op *mlir.Op, t mlir.Type) []mlir.Option {
	options := []mlir.Option{mlir.With("alignment", op.Prop("alignment"))}
	if _, own := accessed(op); own == t {
		options = append(options, mlir.With("tbaa", op.Prop("tbaa")))
	}
	return options
}

// sinkBytes is the size of the global that takes what is meant for the shadow of constant memory.
const sinkBytes = 1024

// writable returns ref, or a place of no consequence where ref is not a shadow.
func (t *target) writable(s *autodiff.Sweep, op *mlir.Op, ref *mlir.Value) *mlir.Value {
	const name = "__autodiff_sink"
	primal, typ := accessed(op)
	if !s.MayBeConstant(primal) {
		return ref
	}
	if ref.Type() != t.ptr || t.sizeOf(typ) > sinkBytes {
		s.Errorf("'%s' may reach active or constant memory, which is supported only for small values in address space 0", op.Name())
		return ref
	}
	if t.symbols.Lookup(name) == nil {
		t.zeroGlobal(name, llvm.NewArrayType(t.ctx, sinkBytes, mlir.I8), llvm.Align(64))
	}
	return llvm.Select(s, llvm.ICmp(s, ref, primal, llvm.IntEQ), llvm.AddressOf(s, t.ptr, name), ref)
}

// unlessConstant returns a derivative that was read through ref, or zero where ref is not a shadow.
func unlessConstant(s *autodiff.Sweep, op *mlir.Op, ref, d *mlir.Value) *mlir.Value {
	primal, _ := accessed(op)
	if !s.MayBeConstant(primal) || autodiff.KindOf(d.Type()) == autodiff.Pointer {
		return d
	}
	return llvm.Select(s, llvm.ICmp(s, ref, primal, llvm.IntEQ), s.Zero(d.Type()), d)
}

func (t *target) Load(s *autodiff.Sweep, op *mlir.Op, ref *mlir.Value, typ mlir.Type) *mlir.Value {
	return unlessConstant(s, op, ref, llvm.Load(s, typ, ref, append(like(op, typ), mlir.With("dereferenceable", op.Prop("dereferenceable")))...))
}

func (t *target) Store(s *autodiff.Sweep, op *mlir.Op, ref, value *mlir.Value) {
	llvm.Store(s, value, t.writable(s, op, ref), like(op, value.Type())...)
}

func (t *target) Take(s *autodiff.Sweep, op *mlir.Op, ref *mlir.Value, typ mlir.Type) *mlir.Value {
	d := t.Load(s, op, ref, typ)
	t.Store(s, op, ref, s.Zero(typ))
	return d
}

func (t *target) Add(s *autodiff.Sweep, op *mlir.Op, ref, value *mlir.Value) {
	ref = t.writable(s, op, ref)
	options := like(op, value.Type())
	if !s.Request().AtomicAdd && mlir.EnumValue(op.Prop("ordering")) == 0 {
		llvm.Store(s, s.Sum(llvm.Load(s, value.Type(), ref, options...), value), ref, options...)
		return
	}
	switch typ := value.Type().(type) {
	case *mlir.FloatType:
		llvm.AtomicRMW(s, ref, value, llvm.RMWFAdd, llvm.Monotonic, options...)
	case *mlir.VectorType:
		for i := range typ.NumElements() {
			lane := llvm.ExtractElement(s, value, i64(s.Builder, i))
			llvm.AtomicRMW(s, llvm.GEP(s, typ.Elem(), ref, i), lane, llvm.RMWFAdd, llvm.Monotonic)
		}
	default:
		s.Errorf("%s cannot be added to memory atomically", mlir.Brief(typ))
	}
}

// Declared goes by the name that clang gives a scalar type for alias analysis.
func (t *target) Declared(op *mlir.Op) mlir.Type {
	tags := mlir.Cast[*mlir.ArrayAttr](op.Prop("tbaa")).Elems()
	if len(tags) != 1 || mlir.Cast[*llvm.TBAATagAttr](tags[0]) == nil {
		return nil
	}
	switch name := tags[0].(*llvm.TBAATagAttr).AccessType().ID(); {
	case name == "double":
		return mlir.F64
	case name == "float":
		return mlir.F32
	case name == "int" || name == "long" || name == "long long" || name == "short" || name == "_Bool" || name == "bool":
		_, own := accessed(op)
		return own
	case strings.HasSuffix(name, " pointer") || strings.HasPrefix(name, "p1 "):
		return t.ptr
	}
	return nil
}

func (t *target) sizeOf(typ mlir.Type) int64 {
	layout, _ := t.layout.Of(typ)
	align := max(layout.Align, 1)
	return ((layout.Bits+7)/8 + align - 1) / align * align
}

// maxFields bounds the layout of one type. A larger one is taken to hold nothing that is known.
const maxFields = 1 << 12

func (t *target) Layout(typ mlir.Type) autodiff.Layout {
	if array, ok := typ.(*llvm.ArrayType); ok && t.sizeOf(typ) > sinkBytes {
		return t.Layout(array.Elem())
	}
	l := autodiff.Layout{Size: t.sizeOf(typ)}
	if l.Fields = t.appendFields(nil, typ, 0); len(l.Fields) > maxFields {
		return autodiff.Layout{}
	}
	return l
}

func (t *target) appendFields(fields []autodiff.Field, typ mlir.Type, at int64) []autodiff.Field {
	repeat := func(elem mlir.Type, n int64) []autodiff.Field {
		for i := int64(0); i < n && len(fields) <= maxFields; i++ {
			fields = t.appendFields(fields, elem, at+i*t.sizeOf(elem))
		}
		return fields
	}
	if autodiff.KindOf(typ) == 0 {
		return fields
	}
	switch typ := typ.(type) {
	case *llvm.StructType:
		offsets, _ := typ.Offsets(t.layout)
		for i, offset := range offsets {
			fields = t.appendFields(fields, typ.Elems()[i], at+offset)
		}
		return fields
	case *llvm.ArrayType:
		return repeat(typ.Elem(), typ.Len())
	case *mlir.VectorType:
		return repeat(typ.Elem(), typ.Shape()[0])
	}
	return append(fields, autodiff.Field{Offset: at, Size: t.sizeOf(typ), Type: typ})
}
