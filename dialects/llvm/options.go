package llvm

import "github.com/gomlir/gomlir/mlir"

// Options that set a flag on the ops that have it. An op that lacks it panics.
var (
	// Exact makes the result of a division or right shift poison if bits are lost.
	Exact mlir.Option = flagOption("isExact")
	// Disjoint makes the result of an or poison if both operands have one bit.
	Disjoint mlir.Option = flagOption("isDisjoint")
	// NonNeg makes the result of zext or uitofp poison if the operand is negative.
	NonNeg mlir.Option = flagOption("nonNeg")
	// Volatile keeps an access from being removed, merged or reordered.
	Volatile mlir.Option = flagOption("volatile_")
	// Nontemporal says that the memory need not be cached.
	Nontemporal mlir.Option = flagOption("nontemporal")
	// Invariant says that the memory that a load reads never changes.
	Invariant mlir.Option = flagOption("invariant")
	// Weak lets a cmpxchg fail even if memory holds the expected value.
	Weak mlir.Option = flagOption("weak")
	// Immutable makes a global constant.
	Immutable mlir.Option = flagOption("constant")
)

type flagOption string

func (name flagOption) Apply(p *mlir.Parts) { p.SetProp(string(name), mlir.UnitValue) }

type optionFunc func(*mlir.Parts)

func (f optionFunc) Apply(p *mlir.Parts) { f(p) }

// Align is the option that sets the alignment, in bytes, of an access, allocation, global or function.
func Align(bytes int64) mlir.Option {
	return optionFunc(func(p *mlir.Parts) { p.SetProp("alignment", p.Context().IntAttr(mlir.I64, bytes)) })
}

// SyncScope is the option that limits an atomic op to the threads of a scope, such as "agent".
func SyncScope(name string) mlir.Option {
	return optionFunc(func(p *mlir.Parts) { p.SetProp("syncscope", p.Context().StringAttr(name)) })
}

// Weights is the option that says how often each successor of a branch is taken, relative to the others.
func Weights(weights ...int64) mlir.Option {
	return optionFunc(func(p *mlir.Parts) { p.SetProp("branch_weights", p.Context().IntsAttr(mlir.I32, weights...)) })
}

// Initial is the option that gives a global its first value.
func Initial(value mlir.Attribute) mlir.Option { return mlir.With("value", value) }

// Vararg is the option that states the type of a variadic callee. It does nothing for another type.
func Vararg(callee *FuncType) mlir.Option {
	return optionFunc(func(p *mlir.Parts) {
		if callee.Variadic() {
			p.SetProp("var_callee_type", callee)
		}
	})
}
