// Package autodiff differentiates functions, in forward and in reverse mode.
//
// [Differentiate] turns a function into its derivative. The engine knows no op by
// name: it learns of each from a [Rule], and builds code through a [Target]. The
// packages dialects/*/deriv attach those for the built-in dialects.
//
// A scalar op's rule is its partial derivatives, and serves both modes:
//
//	autodiff.Define(r, autodiff.Unary(func(d, x, _ autodiff.Num) autodiff.Num {
//		return d.Mul(x).Scale(2)
//	}), SquareDef)
//
// An op that package opcode describes, such as a multiplication, needs no rule.
//
// A value is active if it both depends on an active argument and reaches an active
// result. Its shadow is its tangent in forward mode; a pointer's shadow points to
// memory of the same shape that holds derivatives. In reverse mode an active value
// has an adjoint, and the values that the reverse sweep needs are either kept on a
// tape or computed again.
package autodiff
