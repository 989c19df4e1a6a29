package llvm

import "github.com/gomlir/gomlir/mlir"

// The hints for a loop, which go on the branch back to its header.
var (
	LoopAnnotationDef = sharedRecord("loop_annotation", "holds all the hints for a loop.",
		"unroll = <disable = true>, mustProgress = true",
		loopFlag("disableNonforced"), mayHave("vectorize", LoopVectorizeDef), mayHave("interleave", LoopInterleaveDef),
		mayHave("unroll", LoopUnrollDef), mayHave("unrollAndJam", LoopUnrollAndJamDef), mayHave("licm", LoopLICMDef),
		mayHave("distribute", LoopDistributeDef), mayHave("pipeline", LoopPipelineDef), mayHave("peeled", LoopPeeledDef),
		mayHave("unswitch", LoopUnswitchDef), loopFlag("mustProgress"), loopFlag("isVectorized"),
		mayHave("startLoc", fusedLocation), mayHave("endLoc", fusedLocation), mayHave("parallelAccesses", mlir.ListOf(AccessGroupDef)))
	LoopVectorizeDef = sharedRecord("loop_vectorize", "guides the vectorizer.", "disable = false, width = 8 : i32",
		loopFlag("disable"), loopFlag("predicateEnable"), loopFlag("scalableEnable"), loopCount("width"),
		loopFollowup("Vectorized"), loopFollowup("Epilogue"), loopFollowup("All"))
	LoopInterleaveDef = sharedRecord("loop_interleave", "says how many iterations to interleave.", "count = 2 : i32",
		needs("count", mlir.AnyIntegerAttr))
	LoopUnrollDef = sharedRecord("loop_unroll", "guides unrolling.", "count = 4 : i32, followupAll = <mustProgress = true>",
		loopFlag("disable"), loopCount("count"), loopFlag("runtimeDisable"), loopFlag("full"),
		loopFollowup("Unrolled"), loopFollowup("Remainder"), loopFollowup("All"))
	LoopUnrollAndJamDef = sharedRecord("loop_unroll_and_jam", "guides unrolling an outer loop and fusing the inner ones.", "count = 2 : i32",
		loopFlag("disable"), loopCount("count"), loopFollowup("Outer"), loopFollowup("Inner"),
		loopFollowup("RemainderOuter"), loopFollowup("RemainderInner"), loopFollowup("All"))
	LoopLICMDef = sharedRecord("loop_licm", "guides the hoisting of invariant code.", "disable = true",
		loopFlag("disable"), loopFlag("versioningDisable"))
	LoopDistributeDef = sharedRecord("loop_distribute", "guides splitting a loop into several.", "disable = false",
		loopFlag("disable"), loopFollowup("Coincident"), loopFollowup("Sequential"), loopFollowup("Fallback"), loopFollowup("All"))
	LoopPipelineDef = sharedRecord("loop_pipeline", "guides software pipelining.", "initiationinterval = 2 : i32",
		loopFlag("disable"), loopCount("initiationinterval"))
	LoopPeeledDef   = sharedRecord("loop_peeled", "says how many iterations have been peeled off.", "count = 1 : i32", loopCount("count"))
	LoopUnswitchDef = sharedRecord("loop_unswitch", "guides unswitching.", "partialDisable = true", loopFlag("partialDisable"))
)

var fusedLocation = mlir.AttrWhere(mlir.AnyAttr, "a fused location", func(a mlir.Attribute) bool {
	loc, ok := a.(mlir.Location)
	return ok && loc.Kind() == mlir.FusedLoc
})

func loopFlag(name string) mlir.Prop  { return mayHave(name, mlir.Bool) }
func loopCount(name string) mlir.Prop { return mayHave(name, mlir.AnyIntegerAttr) }

// loopFollowup is the hints for a loop that a transformation leaves behind.
func loopFollowup(loop string) mlir.Prop { return mayHave("followup"+loop, laterLoopAnnotation{}) }

// laterLoopAnnotation is LoopAnnotationDef, for the definitions that it is made of.
type laterLoopAnnotation struct{}

func (laterLoopAnnotation) AcceptsAttr(a mlir.Attribute) bool {
	return LoopAnnotationDef.AcceptsAttr(a)
}
func (laterLoopAnnotation) Describe() string    { return LoopAnnotationDef.Describe() }
func (laterLoopAnnotation) Kind() mlir.AttrKind { return LoopAnnotationDef.Kind() }
