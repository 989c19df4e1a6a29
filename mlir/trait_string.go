package mlir

import "strings"

// A trait with a String method is listed in its ops' reference.

func (t *hasParent) String() string { return "HasParent(" + strings.Join(t.names, ", ") + ")" }
func (t *sameType) String() string  { return "SameTypeOf(" + strings.Join(t.names, ", ") + ")" }
func (*castLike) String() string    { return "CastLike" }

// String names the trait and its terminator.
func (t ImplicitTerminator) String() string { return "ImplicitTerminator(" + t.Def.Name + ")" }

// String states the relation.
func (r *Relation) String() string { return "'" + r.To + "' is " + r.Summary }

// String says what the effect does.
func (e Effect) String() string { return e.Kind.String() + " memory" }

// String lists the kinds in the set, as in "reads and writes".
func (k EffectKind) String() string {
	var verbs []string
	for i, verb := range [...]string{"reads", "writes", "allocates", "frees"} {
		if k&(1<<i) != 0 {
			verbs = append(verbs, verb)
		}
	}
	return strings.Join(verbs, " and ")
}
