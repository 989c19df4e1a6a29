package facts

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

const (
	scopesProp   = "alias_scopes"
	noAliasProp  = "noalias_scopes"
	groupsProp   = "access_groups"
	declaredProp = "scope"
)

func hasProp(op *mlir.Op, name string) bool { return op.Info().PropIndex(name) >= 0 }

func extend(op *mlir.Op, prop string, more ...mlir.Attribute) {
	if len(more) > 0 && hasProp(op, prop) {
		op.SetProp(prop, op.Context().ArrayAttr(slices.Concat(elems(op, prop), more)...))
	}
}

func elems(op *mlir.Op, prop string) []mlir.Attribute {
	return mlir.Cast[*mlir.ArrayAttr](op.Prop(prop)).Elems()
}

// renewScopes gives the body scopes of its own, since what they say holds within one call only.
func renewScopes(site *inline.Site) {
	ctx := site.Builder.Context()
	var renew func(mlir.Attribute) mlir.Attribute
	renew = ctx.Replacer(func(a mlir.Attribute) mlir.Attribute {
		switch a := a.(type) {
		case *llvm.AliasScopeDomainAttr:
			return a.Info().Make(ctx.NewDistinct(mlir.UnitValue), a.Param(1))
		case *llvm.AliasScopeAttr:
			return a.Info().Make(ctx.NewDistinct(mlir.UnitValue), renew(a.Domain()), a.Param(2))
		}
		return nil
	})
	for op := range inlined(site) {
		for _, prop := range [...]string{scopesProp, noAliasProp, declaredProp} {
			if a := op.Prop(prop); a != nil && (prop != declaredProp || op.Def() == llvm.NoAliasScopeDeclDef) {
				op.SetProp(prop, renew(a))
			}
		}
	}
}

// maxInherited bounds the lists of scopes, which would otherwise grow at each step of a chain of calls.
const maxInherited = 64

// inheritFromCall says of each access in the body what was said of the call. The rounds of a parallel
// loop are no longer independent if they come to share the callee's stack memory.
func inheritFromCall(site *inline.Site, usesStack bool) {
	for _, prop := range [...]string{scopesProp, noAliasProp, groupsProp} {
		more := elems(site.Call.Op(), prop)
		if len(more) == 0 || len(more) > maxInherited || prop == groupsProp && usesStack {
			continue
		}
		for op := range inlined(site) {
			extend(op, prop, more...)
		}
	}
}

// scopeParameters keeps the promise of each noalias parameter as a scope. An access is outside the scopes
// of the parameters that it is known not to be based on, and inside the others if it is based on nothing else.
// A call may be based on any parameter whose address gets out.
func scopeParameters(site *inline.Site) {
	if site.Callee.Op().Def() != llvm.FuncDef {
		return
	}
	ctx := site.Builder.Context()
	var params []*mlir.Value
	var scopes []*llvm.AliasScopeAttr
	var domain *llvm.AliasScopeDomainAttr
	for i, param := range site.Blocks[0].Args() {
		if attrs := mlir.ArgAttrs(site.Callee, i); attrs.Get("llvm.noalias") == nil || attrs.Get("llvm.byval") != nil {
			continue
		}
		if domain == nil {
			name, _ := mlir.SymbolNameOf(site.Callee)
			domain = llvm.NewAliasScopeDomainAttr(ctx, ctx.NewDistinct(mlir.UnitValue), name)
		}
		scope := llvm.NewAliasScopeAttr(ctx, ctx.NewDistinct(mlir.UnitValue), domain, "")
		llvm.NoAliasScopeDecl(site.Builder.At(mlir.Before(site.Call)), scope)
		params, scopes = append(params, param), append(scopes, scope)
	}
	if params == nil {
		return
	}
	var addresses alias.Info
	for op := range inlined(site) {
		if !hasProp(op, scopesProp) {
			continue
		}
		bases, known := basesOf(accessed(op), site.Blocks[0])
		if !known {
			continue
		}
		var inside, outside []mlir.Attribute
		for i, param := range params {
			if slices.Contains(bases, param) {
				inside = append(inside, scopes[i])
			} else if !runsOtherCode(op) || !addresses.Captured(param) {
				outside = append(outside, scopes[i])
			}
		}
		extend(op, noAliasProp, outside...)
		if len(inside) == len(bases) && !runsOtherCode(op) {
			extend(op, scopesProp, inside...)
		}
	}
}

// runsOtherCode reports whether op may touch more memory than its operands point to.
func runsOtherCode(op *mlir.Op) bool {
	return mlir.Is[mlir.Call](op) || op.Def() == llvm.CallIntrinsicDef || op.Def() == llvm.InlineAsmDef
}

func accessed(op *mlir.Op) []*mlir.Value {
	switch view := op.View().(type) {
	case *llvm.StoreOp:
		return []*mlir.Value{view.Addr()}
	case *llvm.AtomicRMWOp, *llvm.CmpXchgOp:
		return op.Operands()[:1]
	}
	return slices.DeleteFunc(slices.Clone(op.Operands()), func(v *mlir.Value) bool {
		_, isPointer := mlir.ElemType(v.Type()).(*llvm.PtrType)
		return !isPointer
	})
}

// basesOf returns the parameters, allocas and globals that the pointers are derived from. It reports false
// if one may come from elsewhere.
func basesOf(pointers []*mlir.Value, entry *mlir.Block) (bases []*mlir.Value, known bool) {
	seen := map[*mlir.Value]bool{}
	for pending := slices.Clone(pointers); len(pending) > 0; pending = pending[1:] {
		v := pending[0]
		if seen[v] {
			continue
		}
		seen[v] = true
		switch {
		case v.IsArg() && v.Block() == entry, mlir.Is[*llvm.AllocaOp](v), mlir.ConstantOf(v) != nil:
			bases = append(bases, v)
		default:
			from, ok := sources(v)
			if !ok {
				return nil, false
			}
			pending = append(pending, from...)
		}
	}
	return bases, true
}

// sources returns the values that v may be, or be an offset from.
func sources(v *mlir.Value) (from []*mlir.Value, known bool) {
	if view, ok := mlir.As[mlir.ViewLike](v); ok && v.Index() == 0 {
		return []*mlir.Value{view.ViewSource()}, true
	}
	if choice, ok := mlir.As[*llvm.SelectOp](v); ok {
		return []*mlir.Value{choice.TrueValue(), choice.FalseValue()}, true
	}
	uses, known := dataflow.Sources(v)
	return lists.Map(uses, (*mlir.Use).Value), known
}
