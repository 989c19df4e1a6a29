package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/memslot"
)

// A target builds derivatives in one module.
type target struct {
	module  *autodiff.Module
	symbols *mlir.SymbolTable
	ctx     *mlir.Context
	layout  *mlir.DataLayout
	ptr     mlir.Type
	registry
	linked *linkage
	// throwers is that of the request at work.
	throwers *throwers
}

func targetOf(m *autodiff.Module) *target {
	return autodiff.Shared(m, func() *target {
		module := m.Symbols.Op()
		t := &target{module: m, symbols: m.Symbols, ctx: module.Context(), layout: llvm.DataLayoutOf(module), ptr: llvm.Ptr(module.Context())}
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

// Func keeps an argument's noalias, and gives it to a shadow that is the only one, and to a stack, whose top can then stay in a register.
func (t *target) Func(b *mlir.Builder, like *mlir.Op, name string, params []autodiff.Param, results []mlir.Type) *mlir.Op {
	const noAlias = "llvm.noalias"
	var args []mlir.Type
	attrs := make([]*mlir.DictAttr, len(params))
	shadows := slices.DeleteFunc(slices.Clone(params), func(p autodiff.Param) bool {
		return !p.Shadow || autodiff.KindOf(p.Type) == autodiff.Real
	})
	for i, p := range params {
		args = append(args, p.Type)
		if p.Stack || p.Of >= 0 && mlir.ArgAttrs(like, p.Of).Get(noAlias) != nil && (!p.Shadow || len(shadows) == 1) {
			attrs[i] = t.ctx.DictWith(nil, noAlias, mlir.UnitValue)
		}
	}
	fn := llvm.Func(b, name, llvm.NewFuncType(t.ctx, t.packed(results), args, false), llvm.LinkageInternal, plainLoc(t.ctx, b.Loc)).Op()
	fn.SetProp(mlir.ArgAttrsProp, t.ctx.DictsAttr(attrs))
	for _, prop := range lastingProps {
		fn.SetProp(prop, like.Prop(prop))
	}
	if kept := slices.DeleteFunc(slices.Clone(llvm.Passthrough(like)), isPromise); len(kept) > 0 {
		fn.SetProp("passthrough", t.ctx.ArrayAttr(kept...))
	}
	return fn
}

// What says how to compile a function holds for its derivative too. The attributes are patterns of LLVM's names.
var (
	lastingProps = []string{
		"target_cpu", "tune_cpu", "target_features", "personality", "convergent", "denormal_fp_math", "denormal_fp_math_f32",
		"fp_contract", "reciprocal_estimates", "frame_pointer", "uwtable_kind", "vscale_range",
	}
	lastingAttrs = []string{
		"strictfp", "null_pointer_is_valid", "nobuiltin", "no-builtin*", "target-abi", "use-soft-float", "noimplicitfloat", "noredzone",
		"no-jump-tables", "prefer-vector-width", "stackrealign", "optsize", "minsize", "amdgpu-ieee", "amdgpu-dx10-clamp",
		"probe-stack", "stack-probe-size", "split-stack", "ssp*", "stack-protector-*", "safestack", "shadowcallstack",
		"sanitize_*", "nosanitize_*", "disable_sanitizer_instrumentation", "speculative_load_hardening", "zero-call-used-regs",
		"sign-return-address*", "branch-target-enforcement", "branch-protection-*", "guarded-control-stack", "ptrauth-*",
	}
)

// isPromise reports whether an attribute may tell what a function does, as nofree does, and so need not hold for its derivative.
func isPromise(attr mlir.Attribute) bool {
	name, _ := llvm.SplitAttr(attr)
	return !slices.ContainsFunc(lastingAttrs, func(pattern string) bool {
		start, open := strings.CutSuffix(pattern, "*")
		return name == start || open && strings.HasPrefix(name, start)
	})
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

func (t *target) Cell(b *mlir.Builder, typ mlir.Type) *mlir.Value {
	return llvm.AllocaIn(b, t.stackSpace(), typ, llvm.ConstantInt(b, mlir.I32, 1))
}

func (*target) Get(b *mlir.Builder, cell *mlir.Value, t mlir.Type) *mlir.Value {
	return llvm.Load(b, t, cell)
}
func (*target) Set(b *mlir.Builder, cell, value *mlir.Value) { llvm.Store(b, value, cell) }

func (t *target) Finish(fn *mlir.Op) error {
	t.linked = nil
	removeProxies(fn)
	t.finishUnwinding(fn)
	dropLifetimes(fn)
	if err := pass.Apply(fn, memslot.Mem2Reg); err != nil {
		return err
	}
	t.regroup(fn)
	t.keepScalar(fn)
	t.prefetchTape(fn)
	t.skipRareCalls(fn)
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

func (t *target) triple() string { return mlir.StringValue(t.symbols.Op().Attr("llvm.target_triple")) }
