package inline

import (
	"reflect"

	"github.com/gomlir/gomlir/mlir"
)

// Rules says how the ops of one dialect take part in inlining. A nil function allows everything, or does
// nothing. Without rules, a dialect's calls are not inlined, nothing is inlined into its regions, and of
// its ops only those that are [mlir.Pure] are.
//
// Check, Stack and Adapt are called for every dialect that a call involves: those of the call, the caller and
// the callee, of the ops in the callee, and of the attributes of the callee and its arguments.
type Rules struct {
	// Call reports whether a call of this dialect may be replaced by the body of callee.
	Call func(call mlir.Call, callee mlir.Function) bool
	// Into reports whether the body of callee may stand in place of a call in a region of this dialect.
	Into func(call mlir.Call, callee mlir.Function) bool
	// Op reports whether an op of this dialect may be taken from its function to the place of a call.
	Op func(op *mlir.Op, call mlir.Call) bool
	// Check returns the reason for which a call must stay, or nil. The flag --why-not inline shows it.
	Check func(site *Site) error
	// Stack returns how many bytes this dialect would add to the caller's stack frame. It is asked after Check.
	Stack func(site *Site) int64
	// Serial reports whether an op of this dialect that is an [mlir.AllocationScope] runs its regions one at
	// a time, so that they can use memory in the frame around it. See [FrameOf].
	Serial func(op *mlir.Op) bool

	// Cast converts an argument or result of a call of this dialect whose type is not the callee's, or
	// returns nil if it cannot. It is first tried in a block that is then thrown away.
	Cast func(b *mlir.Builder, v *mlir.Value, to mlir.Type) *mlir.Value
	// Branch builds the jump that takes the place of a return in a function of this dialect. Without it,
	// only functions of one block are inlined.
	Branch func(b *mlir.Builder, to *mlir.Block, args []*mlir.Value)
	// Adapt edits the body once it is in the caller, and may change the caller's attributes.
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
	return rulesOfDialect(op.Op().Info().Dialect())
}

func rulesOfDialect(d *mlir.DialectInfo) *Rules {
	if d == nil {
		return nil
	}
	rules, _ := mlir.Attached[*Rules](d)
	return rules
}

// A Site is a call that is to be inlined.
type Site struct {
	Call   mlir.Call
	Callee mlir.Function
	// Caller is nil for a call that is in no function.
	Caller mlir.Function
	// Symbols serves for all sites of a run.
	Symbols *mlir.Symbols

	// Blocks are the body, put next to the call but not yet joined to it. They still end in returns, and the first has
	// the parameters as its arguments. This field and those below are set only for [Rules.Adapt].
	Blocks []*mlir.Block
	// Args will replace the parameters, and may be changed.
	Args []*mlir.Value
	// Builder stands between the call and the body, with the call's location.
	Builder *mlir.Builder

	facts facts
	// involved has the rules of the dialects that the call involves.
	involved []*Rules
}

func newSite(call mlir.Call, callee mlir.Function, symbols *mlir.Symbols, known facts) *Site {
	caller, _ := mlir.Enclosing[mlir.Function](call)
	return &Site{Call: call, Callee: callee, Caller: caller, Symbols: symbols, facts: known}
}

// facts holds one value of each type for each op.
type facts map[*mlir.Op]map[reflect.Type]any

// Fact returns what find says of a function or a symbol table, and keeps that for later sites until the
// function changes. Each kind of fact needs a type of its own.
func Fact[T any](site *Site, op mlir.OpLike, find func(*mlir.Op) T) T {
	known, kind := site.facts[op.Op()], reflect.TypeFor[T]()
	if fact, ok := known[kind].(T); ok {
		return fact
	}
	if known == nil {
		known = map[reflect.Type]any{}
		site.facts[op.Op()] = known
	}
	fact := find(op.Op())
	known[kind] = fact
	return fact
}
