// Package convert lowers IR from some dialects and types to others.
//
// A [Conversion] has a [Target], which says what may remain, and patterns. Each pattern is given the op
// as it is, and a stand-in whose operands have been converted to the new [Types]:
//
//	var lowerSquare = convert.On("toy-square-to-llvm", func(r *convert.Rewriter, op, in *toy.SquareOp) {
//		r.Replace(op, llvm.FMul(r, in.Input(), in.Input()))
//	})
//
// Every edit is made at once, and none is undone: a pattern must check all it needs before it builds.
// Where a converted value meets an op that is not converted, or the other way round, the driver puts an
// unrealized cast. At the end it removes those that cancel out, and offers the rest to the [Materializer].
package convert
