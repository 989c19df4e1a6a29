// Package slots lets the passes mem2reg and sroa work on llvm.alloca.
package slots

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/memslot"
)

// Plugin attaches the interfaces of package memslot to the LLVM dialect.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: llvm.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	mlir.Implement(r, llvm.AllocaDef, func(op *mlir.Op) memslot.Promotable { return (*alloca)(op) })
	mlir.Implement(r, llvm.AllocaDef, func(op *mlir.Op) memslot.Splittable { return (*alloca)(op) })

	attachAccess(r, func(op *mlir.Op) fullAccess { return (*transfer)(op) }, llvm.LoadDef, llvm.StoreDef)
	attachAccess(r, func(op *mlir.Op) fullAccess { return fill{block{op}} }, llvm.MemsetDef, llvm.MemsetInlineDef)
	attachAccess(r, func(op *mlir.Op) fullAccess { return blockCopy{block{op}} }, llvm.MemcpyDef, llvm.MemcpyInlineDef, llvm.MemmoveDef)

	mlir.Implement(r, llvm.GEPDef, func(op *mlir.Op) memslot.Marker { return (*gep)(op) })
	mlir.Implement(r, llvm.GEPDef, func(op *mlir.Op) memslot.PartAccess { return (*gep)(op) })
	mlir.Implement(r, llvm.GEPDef, func(op *mlir.Op) memslot.Bounded { return (*gep)(op) })
	for _, def := range []*mlir.OpDef{
		llvm.BitcastDef, llvm.AddrSpaceCastDef, llvm.LifetimeStartDef, llvm.LifetimeEndDef, llvm.InvariantStartDef,
		llvm.InvariantEndDef, llvm.LaunderInvariantGroupDef, llvm.StripInvariantGroupDef, llvm.DbgDeclareDef,
	} {
		mlir.Implement(r, def, func(*mlir.Op) memslot.Marker { return marker{} })
	}
	mlir.Implement(r, llvm.DbgDeclareDef, func(op *mlir.Op) memslot.Observer { return debugVariable{op} })
	mlir.Implement(r, llvm.DbgValueDef, func(op *mlir.Op) memslot.Detachable { return debugVariable{op} })
}

type fullAccess interface {
	memslot.Access
	memslot.PartAccess
	memslot.Bounded
}

func attachAccess(r *mlir.Registry, view func(*mlir.Op) fullAccess, defs ...*mlir.OpDef) {
	for _, def := range defs {
		mlir.Implement(r, def, func(op *mlir.Op) memslot.Access { return view(op) })
		mlir.Implement(r, def, func(op *mlir.Op) memslot.PartAccess { return view(op) })
		mlir.Implement(r, def, func(op *mlir.Op) memslot.Bounded { return view(op) })
	}
}

// maxArrayParts is the length of the longest array that is worth splitting.
const maxArrayParts = 16

type alloca llvm.AllocaOp

func (a *alloca) view() *llvm.AllocaOp { return (*llvm.AllocaOp)(a) }

// SlotType keeps to the entry block: an alloca elsewhere grows the stack each time. The type must be
// one that LLVM ops can carry, which that of a byval argument need not be.
func (a *alloca) SlotType() mlir.Type {
	if !a.view().Op().Block().IsEntry() || !llvm.IsCompatible(a.view().ElemType()) {
		return nil
	}
	return a.view().ElemType()
}

func (a *alloca) Initial(b *mlir.Builder) *mlir.Value { return llvm.Undef(b, a.view().ElemType()) }

func (a *alloca) AggregateType() mlir.Type {
	t := a.SlotType()
	array, isArray := t.(*llvm.ArrayType)
	if _, isStruct := t.(*llvm.StructType); (isStruct || isArray && array.Len() <= maxArrayParts) && mlir.IsInt(a.view().ArraySize(), 1) {
		return t
	}
	return nil
}

func (a *alloca) AllocatePart(b *mlir.Builder, part int) *mlir.Value {
	whole := a.view()
	t, _ := llvm.ElemAt(whole.ElemType(), int64(part))
	return b.Create(llvm.AllocaDef, mlir.Parts{Operands: whole.Op().Operands(), Results: []mlir.Type{whole.Res().Type()}},
		mlir.With("elem_type", t)).Result(0)
}

type marker struct{}

func (marker) Removable() bool { return true }

type debugVariable struct{ op *mlir.Op }

func (d debugVariable) Observe(b *mlir.Builder, value *mlir.Value) {
	llvm.DbgValue(b, value, (*llvm.DbgDeclareOp)(d.op).VarInfo(), mlir.With("locationExpr", d.op.Prop("locationExpr")))
}

func (debugVariable) Detach(b *mlir.Builder, use *mlir.Use) {
	use.Set(llvm.Undef(b, use.Value().Type(), use.Value().Loc()))
}
