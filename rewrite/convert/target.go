package convert

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Legality says whether an op may remain after a conversion.
type Legality uint8

// The legalities.
const (
	// Unknown ops are converted if they can be. Only a full conversion fails on one that cannot.
	Unknown Legality = iota
	// Legal ops are left alone.
	Legal
	// Illegal ops must be converted.
	Illegal
	// Opaque ops are legal, and so is everything in them.
	Opaque
)

// LegalIf returns Legal or Illegal.
func LegalIf(legal bool) Legality {
	if legal {
		return Legal
	}
	return Illegal
}

// A Target gives each op its [Legality]. Check is asked first, then the lists for the op's definition,
// then the lists for its dialect.
type Target struct {
	// Check, if set, decides for the ops for which it returns other than Unknown.
	Check func(*mlir.Op) Legality
	// Legal and Illegal list dialects and the definitions of ops.
	Legal, Illegal []mlir.Definition
	// Others is the legality of the remaining ops.
	Others Legality
}

// Of returns the legality of op.
func (t *Target) Of(op *mlir.Op) Legality {
	if t.Check != nil {
		if l := t.Check(op); l != Unknown {
			return l
		}
	}
	if op.Def() != nil {
		for _, def := range [...]mlir.Definition{op.Def(), op.Info().Dialect().Def()} {
			if slices.Contains(t.Illegal, def) {
				return Illegal
			}
			if slices.Contains(t.Legal, def) {
				return Legal
			}
		}
	}
	return t.Others
}
