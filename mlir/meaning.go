package mlir

// A Meaning says what the ops of a definition compute. It is one of their traits, or is attached
// to the definition. Package opcode has the meanings that gomlir's engines understand.
type Meaning interface {
	// Semantics is called once in each context that uses the definition.
	Semantics(info *OpInfo) Semantics
}

// Semantics is what follows from a [Meaning], for an op that has no fold of its own, or is no [Speculator].
type Semantics interface {
	Fold(op *Op, consts []Attribute) FoldResult
	Speculatable(op *Op) bool
}

// Semantics returns what the definition's [Meaning] gave, or nil.
func (info *OpInfo) Semantics() Semantics { return info.semantics }

func (info *OpInfo) findSemantics() Semantics {
	if meaning, ok := Attached[Meaning](info); ok {
		return meaning.Semantics(info)
	}
	for _, t := range info.traits {
		if meaning, ok := t.(Meaning); ok {
			return meaning.Semantics(info)
		}
	}
	return nil
}
