package mlir

import "slices"

// A Trait is a fact about every op of a definition. Traits compare with ==.
//
// Declare one without parameters with [NewTrait], and one with parameters as a
// type of your own, which [TraitOf] finds. A trait may also be a [TraitFolder].
type Trait interface {
	// Verify checks the fact on an op whose operands, results, properties and
	// number of regions fit its definition.
	Verify(op *Op) error
}

// Traits lists traits. The list is itself a trait, which stands for its elements.
type Traits []Trait

// Verify checks each trait in turn.
func (ts Traits) Verify(op *Op) error {
	for _, t := range ts {
		if err := t.Verify(op); err != nil {
			return err
		}
	}
	return nil
}

func (ts Traits) flatten() (flat Traits) {
	for _, t := range ts {
		if group, ok := t.(Traits); ok {
			flat = append(flat, group.flatten()...)
		} else {
			flat = append(flat, t)
		}
	}
	return flat
}

// NewTrait returns a trait without parameters. Verify may be nil.
func NewTrait(name string, verify func(*Op) error) Trait { return &flagTrait{name, 0, verify} }

// traitFlags has a bit for each builtin trait that is asked about often.
type traitFlags uint32

const (
	terminatorFlag traitFlags = 1 << iota
	commutativeFlag
	constantFlag
	isolatedFlag
	symbolTableFlag
	symbolFlag
	noTerminatorFlag
	graphFlag
	returnFlag
	noEffectsFlag
	recursiveEffectsFlag
	speculatableFlag
	recursivelySpeculatableFlag
	idempotentFlag
	involutionFlag
	equalVariadicsFlag
	segmentedFlag
	namedResultsFlag
	optionalSymbolFlag
	functionFlag
)

type flagTrait struct {
	name   string
	flag   traitFlags
	verify func(*Op) error
}

func (t *flagTrait) String() string { return t.name }

// ChecksNothing lets the verifier pass over the trait.
func (t *flagTrait) ChecksNothing() bool { return t.verify == nil }

func (t *flagTrait) Verify(op *Op) error {
	if t.verify == nil {
		return nil
	}
	return t.verify(op)
}

// Has reports whether the op is known to have a trait, or all of a group.
func (op *Op) Has(t Trait) bool { return op.info.Has(t) }

// MightHave is [Op.Has], but true of an unregistered op.
func (op *Op) MightHave(t Trait) bool { return op.info.def == nil || op.info.Has(t) }

// Has reports whether the definition has a trait, or all of a group.
func (info *OpInfo) Has(t Trait) bool {
	switch t := t.(type) {
	case *flagTrait:
		if t.flag != 0 {
			return info.flags&t.flag != 0
		}
	case Traits:
		return !slices.ContainsFunc(t, func(each Trait) bool { return !info.Has(each) })
	}
	return slices.Contains(info.traits, t)
}

func (op *Op) is(flags traitFlags) bool { return op.info.flags&flags != 0 }

// TraitOf returns the op's first trait of Go type T.
func TraitOf[T any](op *Op) (T, bool) {
	for _, t := range op.info.traits {
		if found, ok := t.(T); ok {
			return found, true
		}
	}
	var none T
	return none, false
}
