package facts

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// copyByValue gives the body its own copy of each byval argument, unless it cannot tell that from the original.
// It reports whether it made one.
func copyByValue(site *inline.Site, callee *body) (copied bool) {
	for i, arg := range site.Args {
		attrs, param := mlir.ArgAttrs(site.Callee, i), site.Blocks[0].Arg(i)
		pointee, ok := attrs.Get("llvm.byval").(mlir.Type)
		if !ok {
			continue
		}
		layout, _ := layoutOf(site).Of(pointee)
		stated := mlir.IntValue(attrs.Get("llvm.align"))
		align := max(layout.Align, stated)
		if writesNothing(site.Callee, callee) && isOnlyRead(param) && (stated <= layout.Align || tryToAlign(site, arg, align)) {
			continue
		}
		entry, shared := frame(site)
		entry.Loc = arg.Loc()
		space := arg.Type().(*llvm.PtrType).AddressSpace()
		own := llvm.AllocaIn(entry, space, pointee, llvm.ConstantInt(entry, mlir.I64, 1), llvm.Align(align))
		b := site.Builder.At(site.Builder.Point)
		if !shared {
			b = entry
		}
		b.Loc = arg.Loc()
		llvm.Memcpy(b, own, arg, llvm.ConstantInt(b, mlir.I64, layout.Size()), false)
		site.Args[i], copied = own, true
	}
	return copied
}

// writesNothing reports whether a function that declares that it does not write through its arguments
// cannot write to the same memory in another way either.
func writesNothing(fn mlir.Function, facts *body) bool {
	effects, ok := fn.Op().Prop("memory_effects").(*llvm.MemoryEffectsAttr)
	readOnly := func(access llvm.ModRef) bool { return access == llvm.ModRefNone || access == llvm.ModRefRead }
	return ok && readOnly(effects.ArgMem()) && (!facts.writes || readOnly(effects.Other()) && readOnly(effects.ErrnoMem()))
}

// isOnlyRead reports whether nothing depends on the address in ptr but loads.
func isOnlyRead(ptr *mlir.Value) bool {
	for pending := []*mlir.Value{ptr}; len(pending) > 0; pending = pending[1:] {
		for user := range pending[0].Users() {
			if user.Def() == llvm.GEPDef {
				pending = append(pending, user.Result(0))
			} else if !slices.Contains([]*mlir.OpDef{llvm.LoadDef, llvm.DbgDeclareDef, llvm.DbgValueDef}, user.Def()) {
				return false
			}
		}
	}
	return true
}

// tryToAlign reports whether ptr is known to have an alignment. It raises that of an alloca, unless this
// would be the first reason to realign the stack.
func tryToAlign(site *inline.Site, ptr *mlir.Value, align int64) bool {
	if ptr.IsArg() {
		return ptr.Block().IsEntry() && mlir.IntValue(mlir.ArgAttrs(ptr.Block().Parent(), ptr.Index()).Get("llvm.align")) >= align
	}
	switch op := ptr.Op().View().(type) {
	case *llvm.AddressOfOp:
		global, ok := mlir.As[*llvm.GlobalOp](site.Symbols.Lookup(op, op.GlobalName()))
		return ok && mlir.IntValue(global.Op().Prop("alignment")) >= align
	case *llvm.AllocaOp:
		target := layoutOf(site)
		given, _ := op.Alignment()
		layout, _ := target.Of(op.ElemType())
		has, natural := cmp.Or(given, layout.Align), mlir.IntValue(target.Named("dlti.stack_alignment"))/8
		if has < align && (natural == 0 || align <= natural || has > natural) {
			op.SetAlignment(align)
			return true
		}
		return has >= align
	}
	return false
}
