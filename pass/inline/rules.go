package inline

import "github.com/gomlir/gomlir/mlir"

// Rules says how the ops of one dialect take part in inlining. A nil function allows everything, or does
// nothing. Without rules, a dialect's calls are not inlined, nothing is inlined into its regions, and of
// its ops only those that are [mlir.Pure] are.
type Rules struct {
	// Call reports whether a call of this dialect may be replaced by the body of callee.
	Call func(call mlir.Call, callee mlir.Function) bool
	// Into reports whether the body of callee may stand in place of a call in a region of this dialect.
	Into func(call mlir.Call, callee mlir.Function) bool
	// Op reports whether an op of this dialect may be taken from its function to the place of a call.
	Op func(op *mlir.Op, call mlir.Call) bool

	// Branch builds the jump that takes the place of a return in a function of this dialect. Without it,
	// only functions of one block are inlined.
	Branch func(b *mlir.Builder, to *mlir.Block, args []*mlir.Value)
	// Adapt edits the body of a function of this dialect, once it is in the caller.
	Adapt func(site *Site)
	// Arrive edits an inlined op of this dialect in place, once it uses the values of the caller.
	Arrive func(op *mlir.Op)
}

// For returns the plugin that gives a dialect these rules. The zero Rules suit most dialects.
func (r Rules) For(d *mlir.Dialect) mlir.Plugin {
	return &mlir.Extension{Dialect: d, Attach: func(registry *mlir.Registry) { mlir.Attach(registry, d, &r) }}
}

func rulesOf(op mlir.OpLike) *Rules {
	if op.Op().Def() == nil {
		return nil
	}
	rules, _ := mlir.Attached[*Rules](op.Op().Info().Dialect())
	return rules
}

// A Site is a call whose callee's body has been put next to it, but is not yet joined to it.
type Site struct {
	Call   mlir.Call
	Callee mlir.Function
	// Blocks are the body. They still end in returns, and the first has the parameters as its arguments.
	Blocks []*mlir.Block
	// Args will replace the parameters, and may be changed.
	Args []*mlir.Value
	// Builder stands between the call and the body, with the call's location.
	Builder *mlir.Builder
}
