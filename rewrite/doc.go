// Package rewrite changes IR by patterns.
//
// A [Pattern] is a named function that looks at one op and edits through a
// [Rewriter], or returns without having done so:
//
//	var addZero = rewrite.On("add-zero", func(r *rewrite.Rewriter, op *toy.AddOp) {
//		if mlir.IsInt(op.RHS(), 0) {
//			r.Replace(op, op.LHS())
//		}
//	})
//
// [Apply] runs patterns and folds until nothing changes. A dialect hands the
// patterns that always improve its ops to [DefineCanonical], and the canonicalize pass
// finds them there. A [Listener] hears of every attempt and every edit.
package rewrite
