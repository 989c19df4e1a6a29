package coretollvm

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// UB gives convert-to-llvm the patterns for ub.
var UB = tollvm.ExtendLocally(ub.Dialect, ubPatterns)

// UBPass is convert-ub-to-llvm.
var UBPass = tollvm.NewPass("convert-ub-to-llvm", "converts poison and unreachable code to the LLVM dialect.", ubPatterns)

func ubPatterns() []*convert.Pattern { return []*convert.Pattern{lowerPoison, lowerUnreachable} }

var lowerPoison = convert.On("ub-poison-to-llvm", func(r *convert.Rewriter, op, _ *ub.PoisonOp) {
	if !ub.PoisonAttrDef.AcceptsAttr(op.Value()) {
		r.Decline("its value is not #ub.poison")
	} else if t := r.Type(op.Result().Type()); t != nil {
		r.Replace(op, llvm.Poison(r, t))
	}
})

var lowerUnreachable = convert.On("ub-unreachable-to-llvm", func(r *convert.Rewriter, op, _ *ub.UnreachableOp) {
	r.ReplaceWithOp(op, llvm.Unreachable(r))
})
