// Package inlining lets the functions of the LLVM dialect be inlined.
package inlining

import (
	"iter"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin inlines llvm.call. It moves fixed allocas to the caller's entry, copies byval arguments, turns
// noalias parameters into alias scopes, and hands the call's own scopes and access groups on.
var Plugin = inline.Rules{
	Call: canInline,
	Op: func(op *mlir.Op, _ mlir.Call) bool {
		return op.Def() != llvm.VAStartDef && op.Def() != llvm.BlockTagDef
	},
	Branch: func(b *mlir.Builder, to *mlir.Block, args []*mlir.Value) { llvm.Br(b, to, args...) },
	Adapt: func(site *inline.Site) {
		copyByValue(site)
		scopeAllocas(site)
		renewScopes(site)
		scopeParameters(site)
		inheritFromCall(site)
		relocateLoops(site)
	},
}.For(llvm.Dialect)

func canInline(call mlir.Call, callee mlir.Function) bool {
	fn, ok := mlir.As[*llvm.FuncOp](callee)
	if !ok || call.Op().Def() != llvm.CallDef || call.Op().Prop("no_inline") != nil || fn.NoInline() || fn.FunctionType().Variadic() {
		return false
	}
	if _, unwinds := fn.Personality(); unwinds || slices.ContainsFunc(fn.Passthrough().Elems(), needsOwnFrame) {
		return false
	}
	return !slices.ContainsFunc(fn.Args(), func(arg *mlir.Value) bool { return mlir.ArgAttrs(fn, arg.Index()).Get("llvm.inalloca") != nil })
}

func needsOwnFrame(a mlir.Attribute) bool {
	name, ok := a.(*mlir.StringAttr)
	return ok && slices.Contains([]string{"noduplicate", "presplitcoroutine", "returns_twice", "strictfp"}, mlir.StringValue(name))
}

// inlined yields the ops of the body at any depth.
func inlined(site *inline.Site) iter.Seq[*mlir.Op] {
	return func(yield func(*mlir.Op) bool) {
		for _, b := range site.Blocks {
			for op := range b.Walk() {
				if !yield(op) {
					return
				}
			}
		}
	}
}

// relocateLoops marks the source ranges of loops as inlined, if the caller has debug information.
func relocateLoops(site *inline.Site) {
	caller, ok := mlir.Enclosing[mlir.Function](site.Call)
	if !ok {
		return
	}
	subprogram, ok := caller.Op().Loc().Metadata().(*llvm.DISubprogramAttr)
	if !ok {
		return
	}
	ctx := site.Builder.Context()
	relocate := ctx.Replacer(func(a mlir.Attribute) mlir.Attribute {
		if loc, ok := a.(mlir.Location); ok {
			return ctx.FusedLoc(subprogram, ctx.CallSiteLoc(loc, site.Call.Op().Loc()))
		}
		return nil
	})
	for op := range inlined(site) {
		if len(op.Successors()) > 0 {
			op.RewriteAttrs(func(a mlir.Attribute) mlir.Attribute {
				if _, ok := a.(*llvm.LoopAnnotationAttr); ok {
					return relocate(a)
				}
				return a
			})
		}
	}
}
