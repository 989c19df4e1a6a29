package deriv

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// callDirectly turns an indirect call into a choice among the functions whose addresses are taken.
// Any other callee is called as before if the call takes and returns only integers, and otherwise traps.
func (t *target) callDirectly(b *mlir.Builder, op *mlir.Op) {
	call, ok := mlir.As[*llvm.CallOp](op)
	if !ok {
		return
	}
	pointer, indirect := call.CallTarget().(*mlir.Value)
	candidates := t.addressTaken(pointer, call.CalleeType())
	if !indirect || len(candidates) == 0 {
		return
	}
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
		llvm.Br(b, rest, llvm.Call(b, fn, call.CallArgs(), mlir.With(mlir.ArgAttrsProp, op.Prop(mlir.ArgAttrsProp))).Op().Results()...)
	}
	b.Point = mlir.AtEnd(block)
	if slices.ContainsFunc(slices.Concat(call.CallArgs(), op.Results()), func(v *mlir.Value) bool { return autodiff.KindOf(v.Type()) != 0 }) {
		op.Erase()
		llvm.Trap(b)
		llvm.Unreachable(b)
		return
	}
	llvm.Br(b, rest, b.Insert(op).Results()...)
}

// addressTaken returns the functions of a type that a pointer may lead to. The address in a request
// for a derivative, or in a registration, goes nowhere else.
func (t *target) addressTaken(pointer *mlir.Value, signature *llvm.FuncType) (functions []*llvm.FuncOp) {
	if pointer == nil {
		return nil
	}
	addresses := mlir.All[*llvm.AddressOfOp](t.symbols.Op())
	if known, ok := mlir.As[*llvm.AddressOfOp](pointer); ok {
		addresses = slices.Values([]*llvm.AddressOfOp{known})
	}
	for address := range addresses {
		fn, ok := mlir.As[*llvm.FuncOp](t.symbols.Lookup(address.GlobalName()))
		holder, _ := mlir.SymbolNameOf(address.Op().Parent())
		if ok && fn.FunctionType() == signature && !slices.Contains(functions, fn) && !strings.Contains(holder, "__enzyme_") && !t.onlyRequested(address.Res()) {
			functions = append(functions, fn)
		}
	}
	return functions
}

func (t *target) onlyRequested(address *mlir.Value) bool {
	for use := range address.Uses() {
		if !strings.Contains(t.libraryName(use.User()), "__enzyme_") || use.Index() > 1 || use.Index() == 1 && mlir.ArgAttrs(use.User(), 0).Get("llvm.sret") == nil {
			return false
		}
	}
	return true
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
	replace(op, llvm.Call(b, t.withoutEllipsis(callee, mlir.TypesOf(args)), args).Op().Results()...)
}

func (t *target) withoutEllipsis(callee *llvm.FuncOp, args []mlir.Type) *llvm.FuncOp {
	// A va_list says how far the registers for integers and for floats are used up, and then where the rest is.
	const integersUsed, floatsUsed = 48, 176
	return t.helper(callee.SymName()+".spread", args, callee.FunctionType().Result(), func(b *mlir.Builder, args []*mlir.Value) {
		body, area := b.Point.Block.Region(), args[len(args)-1]
		b.CloneRegion(callee.Body(), body, nil, nil)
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

// sorter returns a function that does what qsort does for elements of a size, by Shell's method.
func (t *target) sorter(size int64) *llvm.FuncOp {
	return t.helper(fmt.Sprint("__autodiff_sort_", size), []mlir.Type{t.ptr, mlir.I64, t.ptr}, nil, func(b *mlir.Builder, args []*mlir.Value) {
		base, count, compare := args[0], args[1], args[2]
		elem := llvm.NewArrayType(t.ctx, size, mlir.I8)
		spare, zero, one := t.Cell(b, elem), i64(b, 0), i64(b, 1)
		at := func(i *mlir.Value) *mlir.Value { return llvm.GEP(b, elem, base, i) }
		below := func(limit *mlir.Value) func(*mlir.Value) *mlir.Value {
			return func(i *mlir.Value) *mlir.Value { return llvm.ICmp(b, i, limit, llvm.IntSLT) }
		}
		sink := func(i, gap *mlir.Value) {
			while(b, i, func(j *mlir.Value) *mlir.Value { return llvm.ICmp(b, j, gap, llvm.IntSGE) }, func(j *mlir.Value) *mlir.Value {
				left, right := at(llvm.Sub(b, j, gap)), at(j)
				order := llvm.CallIndirect(b, llvm.NewFuncType(t.ctx, mlir.I32, []mlir.Type{t.ptr, t.ptr}, false), compare, []*mlir.Value{left, right})
				swap := llvm.ICmp(b, order.Result(), llvm.ConstantInt(b, mlir.I32, 0), llvm.IntSGT)
				when(b, swap, func() {
					for _, move := range [][2]*mlir.Value{{spare, left}, {left, right}, {right, spare}} {
						llvm.Memcpy(b, move[0], move[1], i64(b, size), false)
					}
				})
				return llvm.Select(b, swap, llvm.Sub(b, j, gap), zero)
			})
		}
		// Each gap is 5/11 of the one before, but the last is 1.
		while(b, count, func(last *mlir.Value) *mlir.Value { return llvm.ICmp(b, last, one, llvm.IntSGT) }, func(last *mlir.Value) *mlir.Value {
			gap := llvm.UMax(b, llvm.UDiv(b, llvm.Mul(b, last, i64(b, 5)), i64(b, 11)), one)
			while(b, gap, below(count), func(i *mlir.Value) *mlir.Value {
				sink(i, gap)
				return llvm.Add(b, i, one)
			})
			return gap
		})
		llvm.Return(b)
	})
}
