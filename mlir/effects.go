package mlir

// EffectKind is a set of things that an op does to memory.
type EffectKind uint8

// The kinds of effect.
const (
	Reads EffectKind = 1 << iota
	Writes
	Allocates
	Frees
)

// An Effect is something that an op does to memory. As a [Trait], it is an effect
// of every op of a definition.
type Effect struct {
	Kind EffectKind
	// Value refers to the memory. If it is nil, any memory may be affected.
	Value *Value
}

// Verify accepts every op.
func (Effect) Verify(*Op) error { return nil }

// Effectful is a view whose effects depend on the op. It overrides what the
// definition says.
type Effectful interface {
	Effects() []Effect
}

// A Speculator is a view that knows whether its op may run where it would not
// have: that is, whether it always ends and never has undefined behaviour. Ops
// in its regions must be speculatable too.
type Speculator interface {
	Speculatable() bool
}

// Traits about effects. An op that declares none, here or on its fields, may do anything.
var (
	// NoEffects touches no memory.
	NoEffects Trait = &flagTrait{"NoEffects", noEffectsFlag, nil}
	// RecursiveEffects has the effects of the ops in its regions, beside those it declares.
	RecursiveEffects Trait = &flagTrait{"RecursiveEffects", recursiveEffectsFlag, nil}
	// Speculatable always ends and never has undefined behaviour.
	Speculatable Trait = &flagTrait{"Speculatable", speculatableFlag, nil}
	// RecursivelySpeculatable is speculatable if the ops in its regions are.
	RecursivelySpeculatable Trait = &flagTrait{"RecursivelySpeculatable", recursivelySpeculatableFlag, nil}
	// Pure has no effects and is speculatable, so it may be removed, merged and moved.
	Pure Trait = Traits{NoEffects, Speculatable}
)

// AppendEffects appends op's own effects to list, without those of the ops in its
// regions. It reports false if they are unknown.
func AppendEffects(list []Effect, op *Op) ([]Effect, bool) {
	if op.is(noEffectsFlag) {
		return list, true
	}
	if e, ok := As[Effectful](op); ok {
		return append(list, e.Effects()...), true
	}
	known := op.info.fieldEffects || op.is(recursiveEffectsFlag)
	for _, t := range op.info.traits {
		if e, ok := t.(Effect); ok {
			list, known = append(list, e), true
		}
	}
	if op.info.fieldEffects {
		list = appendFieldEffects(list, op.Def().Operands, op.OperandGroup)
		list = appendFieldEffects(list, op.Def().Results, op.ResultGroup)
	}
	return list, known
}

func appendFieldEffects(list []Effect, fields Fields, group func(int) []*Value) []Effect {
	for i := range fields {
		if kind := fields[i].Effects; kind != 0 {
			for _, v := range group(i) {
				list = append(list, Effect{kind, v})
			}
		}
	}
	return list
}

// AllEffects reports whether the effects of op, with those of its regions if it has
// [RecursiveEffects], are known and all pass test. Test is also given the op that has the effect.
func AllEffects(op *Op, test func(*Op, Effect) bool) bool {
	if op.is(noEffectsFlag) {
		return true
	}
	var room [4]Effect
	effects, known := AppendEffects(room[:0], op)
	for _, e := range effects {
		known = known && test(op, e)
	}
	return known && (!op.is(recursiveEffectsFlag) || op.allChildren(func(child *Op) bool { return AllEffects(child, test) }))
}

func (op *Op) allChildren(test func(*Op) bool) bool {
	for _, r := range op.Regions() {
		for child := range r.Ops() {
			if !test(child) {
				return false
			}
		}
	}
	return true
}

// IsEffectFree reports whether op is known to touch no memory.
func IsEffectFree(op *Op) bool { return AllEffects(op, func(*Op, Effect) bool { return false }) }

// IsSpeculatable reports whether op is known to end, and to have no undefined behaviour.
func IsSpeculatable(op *Op) bool {
	if s, ok := As[Speculator](op); ok {
		return s.Speculatable() && op.allChildren(IsSpeculatable)
	}
	if op.info.semantics != nil {
		return op.info.semantics.Speculatable(op) && op.allChildren(IsSpeculatable)
	}
	return op.is(speculatableFlag) || op.is(recursivelySpeculatableFlag) && op.allChildren(IsSpeculatable)
}

// IsRemovable reports whether op could be erased if its results were unused: it is
// no terminator or symbol, and does no more than read memory and allocate its results.
func IsRemovable(op *Op) bool {
	if op.MightHave(Terminator) || op.is(symbolFlag|optionalSymbolFlag) {
		return false
	}
	// In a deep nest, an effect is mostly found on the nearest level.
	mayGo := func(child *Op) bool { return len(child.Regions()) > 0 || AllEffects(child, goesUnnoticed) }
	return (!op.is(recursiveEffectsFlag) || op.is(noEffectsFlag) || op.allChildren(mayGo)) && AllEffects(op, goesUnnoticed)
}

func goesUnnoticed(owner *Op, e Effect) bool {
	return e.Kind == Reads || e.Value.Op() == owner && (e.Kind&Allocates != 0 || owner.allocates(e.Value))
}

func (op *Op) allocates(v *Value) bool {
	effects, _ := AppendEffects(nil, op)
	for _, e := range effects {
		if e.Value == v && e.Kind&Allocates != 0 {
			return true
		}
	}
	return false
}

// IsDead reports whether op is unused and removable.
func IsDead(op *Op) bool { return op.Unused() && IsRemovable(op) }
