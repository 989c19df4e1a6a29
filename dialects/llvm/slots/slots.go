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

// fixedType keeps to the entry block: an alloca elsewhere grows the stack each time. The type must be
// one that LLVM ops can carry, which that of a byval argument need not be.
func (a *alloca) fixedType() mlir.Type {
	if !a.view().Op().Block().IsEntry() || !llvm.IsCompatible(a.view().ElemType()) {
		return nil
	}
	return a.view().ElemType()
}

// A usage says in what ways the ops that use a slot's own address treat it as bytes.
type usage struct {
	filled, copiedIn, copiedOut bool
	// reinterpreted says that a load or store has another type than the slot.
	reinterpreted bool
}

func (a *alloca) usage() (u usage) {
	for use := range a.view().Res().Uses() {
		view, _ := mlir.As[memslot.Access](use.User())
		switch view := view.(type) {
		case fill:
			u.filled = true
		case blockCopy:
			u.copiedIn, u.copiedOut = u.copiedIn || use.Index() == 0, u.copiedOut || use.Index() == 1
		case *transfer:
			v, _ := view.value()
			u.reinterpreted = u.reinterpreted || v.Type() != a.view().ElemType()
		}
	}
	return u
}

// SlotType keeps a slot into which bytes are copied that are then used as anything but its type. A value
// cannot stand for them: it has no padding, and one byte of poison spoils it all.
func (a *alloca) SlotType() mlir.Type {
	t := a.fixedType()
	if u := a.usage(); u.copiedIn && (u.copiedOut || u.reinterpreted) && t != mlir.Type(mlir.I8) {
		return nil
	}
	return t
}

func (a *alloca) Initial(b *mlir.Builder) *mlir.Value { return llvm.Undef(b, a.view().ElemType()) }

// AggregateType keeps a slot whose padding is written and copied out. It may hold another member of a C union.
func (a *alloca) AggregateType() mlir.Type {
	t := a.fixedType()
	array, isArray := t.(*llvm.ArrayType)
	splits := is[*llvm.StructType](t) || isArray && array.Len() <= maxArrayParts
	if !splits || !mlir.IsInt(a.view().ArraySize(), 1) {
		return nil
	}
	if u := a.usage(); (u.filled || u.copiedIn) && u.copiedOut && hasPadding(llvm.DataLayoutOf(a.view()), t) {
		return nil
	}
	return t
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
	if first := b.Point.Before; first != nil && first.Def() == llvm.LandingpadDef {
		b.Point = mlir.After(first)
	}
	llvm.DbgValue(b, value, (*llvm.DbgDeclareOp)(d.op).VarInfo(), mlir.With("locationExpr", d.op.Prop("locationExpr")))
}

func (debugVariable) Detach(b *mlir.Builder, use *mlir.Use) {
	use.Set(llvm.Undef(b, use.Value().Type(), use.Value().Loc()))
}
