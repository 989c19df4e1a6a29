// Package llvmir translates between the llvm dialect and the text of LLVM IR, in pure Go.
//
// [Export] writes text that LLVM 22 reads, and [Import] reads what clang writes. What
// the other side cannot say is an error, or for a mere hint a warning.
//
// An op of another dialect is exported if it has the trait [llvm.Intrinsic], or if
// [ExportOp] gave it a translation. [ExportAttrs] does the same for a dialect's
// discardable attributes.
package llvmir
