package facts

import (
	"iter"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// inlining inlines llvm.call where LLVM would allow it. It moves fixed allocas to the caller's entry, copies byval
// arguments, weakens tail calls, turns noalias parameters into alias scopes, hands the call's own scopes and access
// groups on, and merges the callee's attributes into the caller's. It also looks after the dialect's ops and
// attributes in functions of other dialects.
var inlining = inline.Rules{
	Check:  check,
	Stack:  stackGain,
	Branch: func(b *mlir.Builder, to *mlir.Block, args []*mlir.Value) { llvm.Br(b, to, args...) },
	Adapt: func(site *inline.Site) {
		callee := bodyOf(site)
		renewScopes(site)
		scopeParameters(site)
		copied := copyByValue(site, callee)
		scopeAllocas(site)
		weakenTailCalls(site, copied)
		inheritFromCall(site, copied || callee.allocates)
		relocateLoops(site)
		mergeAttrs(site)
	},
}.For(llvm.Dialect)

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
