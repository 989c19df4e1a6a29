package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/memslot"
)

// Hints about the original that need not hold once it has a reverse sweep.
var (
	staleOps = []*mlir.OpDef{
		llvm.DbgDeclareDef, llvm.DbgValueDef, llvm.DbgLabelDef, llvm.LifetimeEndDef,
		llvm.NoAliasScopeDeclDef, llvm.AssumeDef,
	}
	staleProps = []string{"alias_scopes", "noalias_scopes", "access_groups", "loop_annotation", "TailCallKind"}
)

// Prepare replaces what has no rule of its own with ops that have.
func (t *target) Prepare(fn *mlir.Op) error {
	if t.sizeOf(t.ptr) != 8 {
		return fn.Errorf("cannot be differentiated, as its pointers do not have 64 bits")
	}
	b := mlir.NewBuilder(t.ctx)
	b.Point, b.Loc = mlir.AtStart(fn.Region(0).Entry()), plainLoc(t.ctx, fn.Loc())
	t.copyByValue(b, fn)
	t.rewriteAll(b, fn, t.dropHints, t.resolveAlias, t.callDirectly, t.useModel, t.expand, t.expandMath, t.expandComplex, t.expandVariadic)
	t.rewriteAll(b, fn, t.passScalarsByValue)
	t.rewriteAll(b, fn, expandAssembly)
	if err := pass.Apply(fn, memslot.Mem2Reg); err != nil {
		return err
	}
	t.rewriteAll(b, fn, t.separateStore, t.separateLoad)
	t.rewriteAll(b, fn, t.expandX86, t.expandMasked, expandLaneMoves, t.reloadAddress, markReduction, t.addProxies)
	if t.unpack(b, fn) {
		return pass.Apply(fn, memslot.Mem2Reg)
	}
	return nil
}

// rewriteAll applies each rewrite to all the ops of a function, with the builder before the op.
func (t *target) rewriteAll(b *mlir.Builder, fn *mlir.Op, rewrites ...func(*mlir.Builder, *mlir.Op)) {
	for _, rewrite := range rewrites {
		for _, op := range slices.Collect(fn.Region(0).Walk()) {
			if !op.Erased() {
				b.Point, b.Loc = mlir.Before(op), plainLoc(t.ctx, op.Loc())
				rewrite(b, op)
			}
		}
	}
}

// copyByValue makes the copy that byval stands for, so that the shadow is copied too.
func (t *target) copyByValue(b *mlir.Builder, fn *mlir.Op) {
	for i, arg := range fn.Region(0).Args() {
		if typ, ok := mlir.ArgAttrs(fn, i).Get("llvm.byval").(mlir.Type); ok {
			own := t.Cell(b, typ)
			own.Op().SetProp("alignment", mlir.ArgAttrs(fn, i).Get("llvm.align"))
			arg.ReplaceUses(own)
			llvm.Memcpy(b, own, arg, i64(b, t.sizeOf(typ)), false)
		}
	}
}

func (t *target) dropHints(b *mlir.Builder, op *mlir.Op) {
	if slices.Contains(staleOps, op.Def()) {
		op.Erase()
		return
	}
	op.SetLoc(b.Loc)
	for _, name := range staleProps {
		if op.Def() != nil && op.Prop(name) != nil {
			op.SetProp(name, nil)
		}
	}
}

// libraryName returns the name of the intrinsic, or of the function without a body or a registered rule, that op calls.
func (t *target) libraryName(op *mlir.Op) string {
	if call, ok := mlir.As[*llvm.CallIntrinsicOp](op); ok {
		return call.Intrin()
	}
	if call, ok := mlir.As[*llvm.CallOp](op); ok {
		name, _ := call.Callee()
		if fn, ok := mlir.As[*llvm.FuncOp](t.symbols.Lookup(name)); ok && fn.Body().Empty() && t.registered[name] == nil {
			return name
		}
	}
	return ""
}

func (t *target) expand(b *mlir.Builder, op *mlir.Op) {
	x := op.Operands()
	switch rmw, _ := mlir.As[*llvm.AtomicRMWOp](op); {
	case op.Def() == llvm.ThreadLocalAddressDef && t.hosted(): // the shadow is no global
		replace(op, x[0])
	case op.Def() == llvm.MemcpyInlineDef:
		llvm.Memcpy(b, x[0], x[1], i64(b, mlir.IntValue(op.Prop("len"))), false)
		replace(op)
	case op.Def() == llvm.MemsetInlineDef:
		llvm.Memset(b, x[0], x[1], i64(b, mlir.IntValue(op.Prop("len"))), false)
		replace(op)
	case rmw != nil && rmw.BinOp() == llvm.RMWFSub:
		op.SetOperand(1, llvm.FNeg(b, x[1]))
		op.SetProp("bin_op", llvm.RMWFAdd.Attr(t.ctx))
	case op.Def() == llvm.LoadDef && partCount(op.Result(0).Type()) > 0:
		replace(op, t.loadParts(b, op.Result(0).Type(), x[0]))
	case op.Def() == llvm.StoreDef && partCount(x[0].Type()) > 0:
		t.storeParts(b, x[0], x[1])
		replace(op)
	}
}

// partCount returns the number of parts of an aggregate that mixes floats and pointers, or may have floats in integers, and otherwise 0.
func partCount(t mlir.Type) int64 {
	if autodiff.KindOf(t) != autodiff.Real|autodiff.Pointer && !mayPack(t) {
		return 0
	}
	return fieldCount(t)
}

func (t *target) loadParts(b *mlir.Builder, typ mlir.Type, ptr *mlir.Value) *mlir.Value {
	if partCount(typ) == 0 {
		return llvm.Load(b, typ, ptr, llvm.Align(1))
	}
	var parts []*mlir.Value
	for i := range partCount(typ) {
		part, _ := llvm.ElemAt(typ, i)
		parts = append(parts, t.loadParts(b, part, llvm.GEP(b, typ, ptr, 0, i)))
	}
	return aggregate(b, typ, parts...)
}

func (t *target) storeParts(b *mlir.Builder, v, ptr *mlir.Value) {
	if partCount(v.Type()) == 0 {
		llvm.Store(b, v, ptr, llvm.Align(1))
	}
	for i := range partCount(v.Type()) {
		t.storeParts(b, llvm.ExtractValue(b, v, i), llvm.GEP(b, v.Type(), ptr, 0, i))
	}
}
