package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/memslot"
)

// A target builds derivatives in one module.
type target struct {
	symbols *mlir.SymbolTable
	ctx     *mlir.Context
	layout  *mlir.DataLayout
	ptr     mlir.Type
	registry
}

func targetOf(m *autodiff.Module) *target {
	return autodiff.Shared(m, func() *target {
		module := m.Symbols.Op()
		t := &target{symbols: m.Symbols, ctx: module.Context(), layout: llvm.DataLayoutOf(module), ptr: llvm.Ptr(module.Context())}
		t.readRegistrations()
		return t
	})
}

// packed returns the type that a function with the given results returns.
func (t *target) packed(results []mlir.Type) mlir.Type {
	switch len(results) {
	case 0:
		return llvm.NewVoidType(t.ctx)
	case 1:
		return results[0]
	}
	return llvm.NewStructType(t.ctx, results...)
}

// Func keeps an argument's noalias, and gives it to a shadow that is the only one.
func (t *target) Func(b *mlir.Builder, like *mlir.Op, name string, params []autodiff.Param, results []mlir.Type) *mlir.Op {
	const noAlias = "llvm.noalias"
	var args []mlir.Type
	attrs := make([]*mlir.DictAttr, len(params))
	shadows := slices.DeleteFunc(slices.Clone(params), func(p autodiff.Param) bool { return !p.Shadow || autodiff.KindOf(p.Type) == autodiff.Real })
	for i, p := range params {
		if args = append(args, p.Type); p.Of >= 0 && mlir.ArgAttrs(like, p.Of).Get(noAlias) != nil && (!p.Shadow || len(shadows) == 1) {
			attrs[i] = t.ctx.DictWith(nil, noAlias, mlir.UnitValue)
		}
	}
	fn := llvm.Func(b, name, llvm.NewFuncType(t.ctx, t.packed(results), args, false), llvm.LinkageInternal, plainLoc(t.ctx, b.Loc)).Op()
	fn.SetProp(mlir.ArgAttrsProp, t.ctx.DictsAttr(attrs))
	for _, prop := range []string{"target_cpu", "tune_cpu", "target_features", "personality", "convergent", "denormal_fp_math", "denormal_fp_math_f32"} {
		fn.SetProp(prop, like.Prop(prop))
	}
	return fn
}

// plainLoc drops the debug scopes from a location, as they belong to another function.
func plainLoc(ctx *mlir.Context, loc mlir.Location) mlir.Location {
	if at, ok := loc.Position(); ok {
		return ctx.FileLoc(at.File, at.Line, at.Col)
	}
	return mlir.Location{}
}

func (t *target) Call(b *mlir.Builder, fn *mlir.Op, args []*mlir.Value, results []mlir.Type) []*mlir.Value {
	values := llvm.Call(b, (*llvm.FuncOp)(fn), args).Op().Results()
	if len(results) < 2 {
		return values
	}
	parts := make([]*mlir.Value, len(results))
	for i := range parts {
		parts[i] = llvm.ExtractValue(b, values[0], int64(i))
	}
	return parts
}

func (t *target) Return(b *mlir.Builder, values []*mlir.Value) {
	if len(values) > 1 {
		values = []*mlir.Value{aggregate(b, t.packed(mlir.TypesOf(values)), values...)}
	}
	llvm.Return(b, values...)
}

func aggregate(b *mlir.Builder, t mlir.Type, parts ...*mlir.Value) *mlir.Value {
	whole := llvm.Zero(b, t)
	for i, v := range parts {
		whole = llvm.InsertValue(b, whole, v, int64(i))
	}
	return whole
}

func (*target) Branch(b *mlir.Builder, to *mlir.Block, args ...*mlir.Value) { llvm.Br(b, to, args...) }

func (*target) CondBranch(b *mlir.Builder, condition *mlir.Value, then, otherwise *mlir.Block) {
	llvm.CondBr(b, condition, llvm.To(then), llvm.To(otherwise))
}

func (*target) Cell(b *mlir.Builder, t mlir.Type) *mlir.Value {
	return llvm.Alloca(b, t, llvm.ConstantInt(b, mlir.I32, 1))
}

func (*target) Get(b *mlir.Builder, cell *mlir.Value, t mlir.Type) *mlir.Value {
	return llvm.Load(b, t, cell)
}
func (*target) Set(b *mlir.Builder, cell, value *mlir.Value) { llvm.Store(b, value, cell) }

func (*target) Finish(fn *mlir.Op) error {
	removeProxies(fn)
	if err := pass.Apply(fn, memslot.Mem2Reg); err != nil {
		return err
	}
	return autodiff.Canonicalize(fn)
}

// callNamed calls a function of the C library, which it declares if need be.
func (t *target) callNamed(b *mlir.Builder, name string, result mlir.Type, args ...*mlir.Value) *mlir.Op {
	signature := llvm.NewFuncType(t.ctx, t.packed(mlir.Maybe(result)), mlir.TypesOf(args), false)
	fn, ok := mlir.As[*llvm.FuncOp](t.declare(name, signature))
	if ok && fn.FunctionType() == signature {
		return llvm.Call(b, fn, args).Op()
	}
	return llvm.CallIndirect(b, signature, llvm.AddressOf(b, t.ptr, name), args).Op()
}

func (t *target) declare(name string, signature *llvm.FuncType) *mlir.Op {
	if t.symbols.Lookup(name) == nil {
		t.symbols.Insert(llvm.Func(mlir.NewBuilder(t.ctx), name, signature))
	}
	return t.symbols.Lookup(name)
}

// helper returns the internal function of that name, which build fills in the first time.
func (t *target) helper(name string, args []mlir.Type, result mlir.Type, build func(b *mlir.Builder, args []*mlir.Value)) *llvm.FuncOp {
	if fn, ok := mlir.As[*llvm.FuncOp](t.symbols.Lookup(name)); ok {
		return fn
	}
	b := mlir.NewBuilder(t.ctx)
	b.Loc = t.ctx.NameLoc(name, mlir.Location{})
	fn := llvm.Func(b, name, llvm.NewFuncType(t.ctx, t.packed(mlir.Maybe(result)), args, false), llvm.LinkageInternal)
	t.symbols.Insert(fn)
	b.Point = mlir.AtEnd(b.AddBlock(fn.Body(), args...))
	build(b, fn.Body().Args())
	return fn
}

func i64(b *mlir.Builder, n int64) *mlir.Value { return llvm.ConstantInt(b, mlir.I64, n) }

func toI64(b *mlir.Builder, v *mlir.Value) *mlir.Value {
	if v.Type() == mlir.I64 {
		return v
	}
	return llvm.ZExt(b, mlir.I64, v)
}

func offsetBy(b *mlir.Builder, ptr, bytes *mlir.Value) *mlir.Value {
	return llvm.GEP(b, mlir.I8, ptr, bytes)
}

func clearBytes(b *mlir.Builder, ptr, n *mlir.Value) {
	llvm.Memset(b, ptr, llvm.ConstantInt(b, mlir.I8, 0), n, false)
}

// when builds code that runs only if a condition holds, and leaves b after it.
func when(b *mlir.Builder, condition *mlir.Value, then func()) {
	region := b.Point.Block.Region()
	body, rest := b.AddBlock(region), b.AddBlock(region)
	llvm.CondBr(b, condition, llvm.To(body), llvm.To(rest))
	b.Point = mlir.AtEnd(body)
	then()
	llvm.Br(b, rest)
	b.Point = mlir.AtEnd(rest)
}

// while builds a loop on one value, and leaves b after it.
func while(b *mlir.Builder, first *mlir.Value, test, next func(*mlir.Value) *mlir.Value) {
	region := b.Point.Block.Region()
	head, body, rest := b.AddBlock(region, first.Type()), b.AddBlock(region), b.AddBlock(region)
	llvm.Br(b, head, first)
	b.Point = mlir.AtEnd(head)
	llvm.CondBr(b, test(head.Arg(0)), llvm.To(body), llvm.To(rest))
	b.Point = mlir.AtEnd(body)
	llvm.Br(b, head, next(head.Arg(0)))
	b.Point = mlir.AtEnd(rest)
}
