package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// guessed marks each of the calls that stand for an indirect one.
const guessed = "autodiff.guessed"

// libraryCall starts the name of a function that makes a virtual call whose callee is in libstdc++, and is inactive.
const libraryCall = "library_call"

// callDirectly turns an indirect call into a choice among the functions whose addresses are taken.
// Any other callee is called as before if the call takes and returns only integers, and otherwise stops the program.
func (t *target) callDirectly(b *mlir.Builder, op *mlir.Op) {
	call, ok := mlir.As[*llvm.CallOp](op)
	if !ok {
		return
	}
	pointer, indirect := call.CallTarget().(*mlir.Value)
	if !indirect {
		return
	}
	callNamed := func(fn *llvm.FuncOp) []*mlir.Value {
		named := llvm.Call(b, fn, call.CallArgs(), mlir.With(mlir.ArgAttrsProp, op.Prop(mlir.ArgAttrsProp))).Op()
		named.SetAttrs(op.Attrs())
		return named.Results()
	}
	if known, ok := mlir.As[*llvm.AddressOfOp](pointer); ok {
		if fn, ok := mlir.As[*llvm.FuncOp](t.symbols.Lookup(known.GlobalName())); ok && t.fits(fn, call.CalleeType()) {
			replace(op, callNamed(fn)...)
		}
		return
	}
	candidates := t.linkage().taken[call.CalleeType()]
	if len(candidates) == 0 {
		// A table of virtual functions may have no destructor, where the type needs none.
		if destructor := llvm.NewFuncType(t.ctx, t.packed(nil), []mlir.Type{t.ptr}, false); call.CalleeType() == destructor {
			op.SetAttr(guessed, mlir.UnitValue)
		}
		if t.goesToLibrary(call) {
			replace(op, t.callLibrary(b, call))
		}
		return
	}
	op.SetAttr(guessed, mlir.UnitValue)
	block := op.Block()
	rest := block.Split(op)
	for _, v := range op.Results() {
		v.ReplaceUses(rest.AddArg(v.Type(), b.Loc))
	}
	for _, fn := range candidates {
		direct, next := t.ctx.NewBlock(), t.ctx.NewBlock()
		rest.Region().Insert(direct, rest)
		rest.Region().Insert(next, rest)
		b.Point = mlir.AtEnd(block)
		llvm.CondBr(b, llvm.ICmp(b, pointer, llvm.AddressOf(b, pointer.Type(), fn.SymName()), llvm.IntEQ), llvm.To(direct), llvm.To(next))
		b.Point, block = mlir.AtEnd(direct), next
		llvm.Br(b, rest, callNamed(fn)...)
	}
	b.Point = mlir.AtEnd(block)
	if t.goesToLibrary(call) {
		llvm.Br(b, rest, t.callLibrary(b, call))
		op.Erase()
		return
	}
	if slices.ContainsFunc(slices.Concat(call.CallArgs(), op.Results()), func(v *mlir.Value) bool { return autodiff.KindOf(v.Type()) != 0 }) {
		op.Erase()
		t.stop(b, autodiff.StopMessage(b.Loc, "this call goes to a function that is not in the module, and so has no derivative"))
		return
	}
	llvm.Br(b, rest, b.Insert(op).Results()...)
}

// fits reports whether a call of some type may name fn instead. C's "double ddot_();" declares a function
// with only variable arguments, and x86-64 passes those as it does fixed ones.
func (t *target) fits(fn *llvm.FuncOp, called *llvm.FuncType) bool {
	declared := fn.FunctionType()
	unprototyped := fn.Body().Empty() && declared.Variadic() && len(declared.Inputs()) == 0
	return declared == called || unprototyped && declared.Result() == called.Result() && strings.HasPrefix(t.triple(), "x86_64")
}

// goesToLibrary reports whether an indirect call is the one in std::endl, or that of what() on an exception.
func (t *target) goesToLibrary(call *llvm.CallOp) bool {
	switch call.CalleeType() {
	case llvm.NewFuncType(t.ctx, mlir.I8, []mlir.Type{t.ptr, mlir.I8}, false):
		return t.symbols.Lookup("_ZNKSt5ctypeIcE13_M_widen_initEv") != nil
	case llvm.NewFuncType(t.ctx, t.ptr, []mlir.Type{t.ptr}, false):
		caught := []*mlir.Value{call.CallArgs()[0]}
		if load, ok := mlir.As[*llvm.LoadOp](caught[0]); ok {
			for store := range load.Op().Operand(0).Users() {
				caught = append(caught, mlir.Maybe(mlir.First(store.Operands()))...)
			}
		}
		return slices.ContainsFunc(caught, func(v *mlir.Value) bool { return v.Op() != nil && t.libraryName(v.Op()) == "__cxa_begin_catch" })
	}
	return false
}

func (t *target) callLibrary(b *mlir.Builder, call *llvm.CallOp) *mlir.Value {
	op, signature := call.Op(), call.CalleeType()
	return t.callInlined(b, libraryCall, signature.Result(), op.Operands(), func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
		return llvm.CallIndirect(b, signature, args[0], args[1:], mlir.With(mlir.ArgAttrsProp, op.Prop(mlir.ArgAttrsProp))).Result()
	})
}

// expandVariadic has a call pass its variable arguments in memory, to a copy of the callee whose va_list starts there.
// It knows the va_list of x86-64 outside Windows.
func (t *target) expandVariadic(b *mlir.Builder, op *mlir.Op) {
	call, ok := mlir.As[*llvm.CallOp](op)
	if !ok || !strings.HasPrefix(t.triple(), "x86_64") || strings.Contains(t.triple(), "windows") {
		return
	}
	name, _ := call.Callee()
	callee, ok := mlir.As[*llvm.FuncOp](t.symbols.Lookup(name))
	if !ok || !callee.FunctionType().Variadic() || callee.Body().Empty() || t.registered[name] != nil {
		return
	}
	const slot = 8
	fixed := len(callee.FunctionType().Inputs())
	extra := call.CallArgs()[fixed:]
	for i, v := range extra {
		if t.sizeOf(v.Type()) > slot || mlir.ArgAttrs(op, fixed+i).Get("llvm.byval") != nil {
			return
		}
	}
	area := t.Cell(b.At(mlir.AtStart(op.ParentRegion().Entry())), llvm.NewArrayType(t.ctx, int64(len(extra)), mlir.I64))
	for i, v := range extra {
		llvm.Store(b, v, llvm.GEP(b, mlir.I64, area, i))
	}
	args := append(slices.Clone(call.CallArgs()[:fixed]), area)
	spread := llvm.Call(b, t.withoutEllipsis(callee, mlir.TypesOf(args)), args).Op()
	spread.SetAttrs(op.Attrs())
	replace(op, spread.Results()...)
}

func (t *target) withoutEllipsis(callee *llvm.FuncOp, args []mlir.Type) *llvm.FuncOp {
	// A va_list says how far the registers for integers and for floats are used up, and then where the rest is.
	const integersUsed, floatsUsed = 48, 176
	return t.helper(callee.SymName()+".spread", args, callee.FunctionType().Result(), func(b *mlir.Builder, args []*mlir.Value) {
		body, area := b.Point.Block.Region(), args[len(args)-1]
		b.CloneRegion(callee.Body(), body, nil, nil)
		body.Parent().SetProp("personality", callee.Op().Prop("personality"))
		llvm.Br(b, body.Entry().Next(), args[:len(args)-1]...)
		for _, op := range slices.Collect(body.Walk()) {
			b.Point, b.Loc = mlir.Before(op), plainLoc(t.ctx, op.Loc())
			switch op.Def() {
			case llvm.VAStartDef:
				list := op.Operand(0)
				llvm.Store(b, llvm.ConstantInt(b, mlir.I32, integersUsed), list)
				llvm.Store(b, llvm.ConstantInt(b, mlir.I32, floatsUsed), llvm.GEP(b, mlir.I32, list, 1))
				llvm.Store(b, area, llvm.GEP(b, t.ptr, list, 1))
				llvm.Store(b, area, llvm.GEP(b, t.ptr, list, 2))
				op.Erase()
			case llvm.VACopyDef:
				llvm.Memcpy(b, op.Operand(0), op.Operand(1), i64(b, 24), false)
				op.Erase()
			case llvm.VAEndDef:
				op.Erase()
			default:
				t.dropHints(b, op)
			}
		}
	})
}
