// Package llvmtogo tells package togo how to print the llvm dialect.
//
// A pointer is a number, and its memory is reached through package unsafe. That memory is Go's, and is kept alive until it
// is freed. Exceptions, inline assembly and the intrinsics of targets cannot be printed.
package llvmtogo

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
)

// Plugin prints the llvm dialect.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: llvm.Dialect, Attach: func(r *mlir.Registry) {
	togo.DefineType(r, llvm.PtrDef, pointerType)
	togo.DefineType(r, llvm.ArrayDef, func(p *togo.Printer, t *llvm.ArrayType) togo.Type { return p.ArrayType(t.Elem(), t.Len()) })
	togo.DefineType(r, llvm.StructDef, structType)
	mlir.Attach(r, llvm.StructDef, togo.Caster(cast))
	mlir.Attach(r, llvm.ArrayDef, togo.Caster(cast))
	togo.Define(r, constant)
	togo.Define(r, func(p *togo.Printer, op *mlir.Op) { p.Bind(op.Result(0), zero(p, op.Result(0).Type())...) },
		llvm.ZeroDef, llvm.UndefDef, llvm.PoisonDef, llvm.IsConstantDef, llvm.InvariantStartDef)
	togo.Define(r, func(p *togo.Printer, op *mlir.Op) { p.Bind(op.Result(0), p.Parts(op.Operand(0))...) },
		llvm.FreezeDef, llvm.ExpectDef, llvm.ExpectWithProbabilityDef, llvm.SSACopyDef, llvm.AnnotationDef, llvm.PtrAnnotationDef,
		llvm.LaunderInvariantGroupDef, llvm.StripInvariantGroupDef, llvm.ThreadLocalAddressDef)
	togo.Define(r, func(*togo.Printer, *mlir.Op) {},
		llvm.DbgDeclareDef, llvm.DbgValueDef, llvm.DbgLabelDef, llvm.VarAnnotationDef, llvm.VAEndDef, llvm.BlockTagDef, llvm.AssumeDef,
		llvm.FenceDef, llvm.LifetimeStartDef, llvm.LifetimeEndDef, llvm.InvariantEndDef, llvm.NoAliasScopeDeclDef, llvm.PrefetchDef,
		llvm.ComdatDef, llvm.ComdatSelectorDef, llvm.ModuleFlagsDef, llvm.LinkerOptionsDef)
	togo.Define(r, extractValue)
	togo.Define(r, insertValue)
	defineMemory(r)
	defineSymbols(r)
	defineControl(r)
	defineIntrinsics(r)
}}

func pointerType(p *togo.Printer, t *llvm.PtrType) togo.Type {
	if p.Width(t) != 64 || mlir.StringValue(p.Layout().Named("dlti.endianness")) == "big" {
		p.Failf("its pointers are not those of a little-endian machine of 64 bits")
	}
	return togo.Type{Name: p.Support("Pointer")}
}

func pointer(p *togo.Printer) mlir.Type { return llvm.Ptr(p.Context()) }

// structType declares an alias, so that functions whose types differ only in the names of structs have one type in Go.
func structType(p *togo.Printer, t *llvm.StructType) togo.Type {
	if t.Opaque() || t.ContainsItself() {
		p.Failf("%s has no size", mlir.Brief(t))
	}
	hint := "Struct"
	if t.Named() {
		hint = strings.TrimPrefix(t.Name(), "struct.")
	}
	name := p.Once(t, hint+"Type", func(name string) string {
		text := "type " + name + " = struct {\n"
		for i, field := range t.Elems() {
			text += p.Sprintf("F%d %s\n", i, field)
		}
		return text + "}"
	})
	return p.Aggregate(name, t.Elems(), func(i int) string { return fmt.Sprint(".F", i) })
}

// A member is a field of a struct or an element of an array or vector.
type member struct {
	t mlir.Type
	// offset counts bytes.
	offset int64
}

func layoutOf(p *togo.Printer, t mlir.Type) mlir.TypeLayout {
	layout, ok := p.Layout().Of(t)
	if !ok || layout.Scalable {
		p.Failf("%s has no size", mlir.Brief(t))
	}
	return layout
}

func memberOf(p *togo.Printer, t mlir.Type, i int64) member {
	if fields, ok := t.(*llvm.StructType); ok {
		offsets, _ := fields.Offsets(p.Layout())
		return member{fields.Elems()[i], offsets[i]}
	}
	elem := t.(interface{ Elem() mlir.Type }).Elem()
	return member{elem, i * layoutOf(p, elem).Stride()}
}

// numMembers returns how many members a struct or an array has, or false for any other type.
func numMembers(t mlir.Type) (int64, bool) {
	switch t := t.(type) {
	case *llvm.StructType:
		return int64(len(t.Elems())), true
	case *llvm.ArrayType:
		return t.Len(), true
	}
	return 0, false
}

// scalarTypes returns the type of each part of a value.
func scalarTypes(p *togo.Printer, t mlir.Type) (types []mlir.Type) {
	parts := p.NumParts(t)
	n, isAggregate := numMembers(t)
	if !isAggregate {
		return slices.Repeat([]mlir.Type{mlir.ElemType(t)}, parts)
	}
	for i := range n {
		types = append(types, scalarTypes(p, memberOf(p, t, i).t)...)
	}
	return types
}

// zero is [togo.Printer.Zero] with constants, which fold.
func zero(p *togo.Printer, t mlir.Type) (parts []togo.Expr) {
	for _, scalar := range scalarTypes(p, t) {
		parts = append(parts, p.Int(scalar, 0))
	}
	return parts
}

func constant(p *togo.Printer, op *llvm.ConstantOp) {
	p.Bind(op.Res(), constantParts(p, op.Value(), op.Res().Type())...)
}

func constantParts(p *togo.Printer, value mlir.Attribute, t mlir.Type) (parts []togo.Expr) {
	types := scalarTypes(p, t)
	switch value := value.(type) {
	case *mlir.StringAttr:
		for i, c := range []byte(value.Text()) {
			parts = append(parts, p.Int(types[i], int64(c)))
		}
	case *mlir.ArrayAttr:
		for i, each := range value.Elems() {
			parts = append(parts, constantParts(p, each, memberOf(p, t, int64(i)).t)...)
		}
	case mlir.ElementsAttr:
		dense := p.Dense(value)
		for i := range dense.Len() {
			if both, isComplex := dense.At(p.Context(), i).(*mlir.ArrayAttr); isComplex {
				parts = append(parts, p.Constant(both, dense.Shaped().Elem())...)
			} else {
				parts = append(parts, p.Constant(dense.At(p.Context(), i), types[i])...)
			}
		}
	case *mlir.SymbolRefAttr:
		return []togo.Expr{addressOfSymbol(p, p.Resolve(value))}
	default:
		if isBlank(value) {
			return zero(p, t)
		}
		return p.Constant(value, t)
	}
	return parts
}

// isBlank reports whether zeros will do for a constant.
func isBlank(value mlir.Attribute) bool {
	return llvm.ZeroAttrDef.AcceptsAttr(value) || llvm.UndefAttrDef.AcceptsAttr(value) || llvm.PoisonAttrDef.AcceptsAttr(value)
}

// partsAt returns those parts of an aggregate that are at a position.
func partsAt(p *togo.Printer, t mlir.Type, parts []togo.Expr, position []int64) []togo.Expr {
	for _, i := range position {
		inner := memberOf(p, t, i).t
		if fields, ok := t.(*llvm.StructType); ok {
			for _, before := range fields.Elems()[:i] {
				parts = parts[p.NumParts(before):]
			}
		} else {
			parts = parts[int(i)*p.NumParts(inner):]
		}
		t = inner
	}
	return parts[:p.NumParts(t)]
}

func extractValue(p *togo.Printer, op *llvm.ExtractValueOp) {
	p.Bind(op.Res(), partsAt(p, op.Container().Type(), p.Parts(op.Container()), op.Position())...)
}

func insertValue(p *togo.Printer, op *llvm.InsertValueOp) {
	parts := p.Parts(op.Container())
	copy(partsAt(p, op.Res().Type(), parts, op.Position()), p.Parts(op.Value()))
	p.Bind(op.Res(), parts...)
}
