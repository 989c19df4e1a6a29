package mlir

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Traits about an op's place and its regions. Package verify checks what they
// mean for the ops around and inside.
var (
	// Terminator ends a block.
	Terminator Trait = &flagTrait{"Terminator", terminatorFlag, verifyTerminator}
	// ReturnLike is a terminator that hands all its operands to the enclosing op.
	ReturnLike Trait = &flagTrait{"ReturnLike", returnFlag, nil}
	// IsolatedFromAbove has regions that use no value from outside.
	IsolatedFromAbove Trait = &flagTrait{"IsolatedFromAbove", isolatedFlag, nil}
	// NoTerminator has regions whose one block needs no terminator.
	NoTerminator Trait = &flagTrait{"NoTerminator", noTerminatorFlag, nil}
	// GraphRegions has regions of one block, in which a use may precede its definition.
	GraphRegions Trait = &flagTrait{"GraphRegions", graphFlag, nil}
	// NoRegionArgs has regions whose entry blocks take no arguments.
	NoRegionArgs = NewTrait("NoRegionArgs", verifyNoRegionArgs)
	// AllocationScope frees, when it ends, the stack memory allocated inside it.
	AllocationScope = NewTrait("AllocationScope", nil)
	// AffineScope has regions whose top-level values are affine symbols.
	AffineScope = NewTrait("AffineScope", nil)
)

// Traits about how an op is stored and printed.
var (
	// EqualVariadics has variable fields of equal length, and so records no sizes.
	EqualVariadics Trait = &flagTrait{"EqualVariadics", equalVariadicsFlag, nil}
	// SegmentedOperands records the sizes of its operand fields even if it need not.
	SegmentedOperands Trait = &flagTrait{"SegmentedOperands", segmentedFlag, nil}
	// NamedResults is printed with its results named after their fields.
	NamedResults Trait = &flagTrait{"NamedResults", namedResultsFlag, nil}
)

// Traits about what an op computes, which [Fold] uses.
var (
	// ConstantLike has no operands and one result: what its view's Fold method
	// returns, or else its property "value".
	ConstantLike Trait = &flagTrait{"ConstantLike", constantFlag, nil}
	// Commutative gives the same result for any order of its operands.
	Commutative Trait = &flagTrait{"Commutative", commutativeFlag, nil}
	// Idempotent has f(f(x)) = f(x), or with two operands f(x, x) = x.
	Idempotent Trait = &flagTrait{"Idempotent", idempotentFlag, nil}
	// Involution has f(f(x)) = x.
	Involution Trait = &flagTrait{"Involution", involutionFlag, nil}
)

// Traits about the types of all operands and results. See also [SameTypeOf] and [Relation].
var (
	// SameTypes has operands and results of one type.
	SameTypes = agreement("SameTypes", "the same type", true, sameTypes)
	// SameOperandTypes has operands of one type.
	SameOperandTypes = agreement("SameOperandTypes", "the same type", false, sameTypes)
	// SameShapes has operands and results of compatible shapes.
	SameShapes = agreement("SameShapes", "the same shape", true, CompatibleShapes)
	// SameOperandShapes has operands of compatible shapes.
	SameOperandShapes = agreement("SameOperandShapes", "the same shape", false, CompatibleShapes)
	// SameElemTypes has operands and results of one element type.
	SameElemTypes = agreement("SameElemTypes", "the same element type", true, sameElems)
	// SameOperandElemTypes has operands of one element type.
	SameOperandElemTypes = agreement("SameOperandElemTypes", "the same element type", false, sameElems)
	// Elementwise applies to each element of vectors or tensors of one shape, with
	// scalar operands repeated.
	Elementwise = NewTrait("Elementwise", verifyElementwise)
)

func sameTypes(a, b Type) bool { return a == b }
func sameElems(a, b Type) bool { return ElemType(a) == ElemType(b) }

func agreement(name, what string, withResults bool, agree func(a, b Type) bool) Trait {
	return NewTrait(name, func(op *Op) error {
		who, groups := "operands", [2][]*Value{op.operands()}
		if withResults {
			who, groups[1] = "operands and results", op.results()
		}
		var first Type
		for _, values := range groups {
			for _, v := range values {
				if first == nil {
					first = v.typ
				} else if v.typ != first && !agree(first, v.typ) {
					return fmt.Errorf("needs all %s to have %s, not %s and %s", who, what, Brief(first), Brief(v.typ))
				}
			}
		}
		return nil
	})
}

func verifyTerminator(op *Op) error {
	if op.owner == nil || op.owner.block.last != op {
		return errors.New("must be the last op of its block")
	}
	return nil
}

func verifyNoRegionArgs(op *Op) error {
	for i, r := range op.Regions() {
		if len(r.Args()) > 0 {
			return fmt.Errorf("region #%d must have no arguments", i)
		}
	}
	return nil
}

func verifyElementwise(op *Op) error {
	mapped := func(v *Value) bool { return is[*VectorType](v.typ) || is[*TensorType](v.typ) }
	i := slices.IndexFunc(op.operands(), mapped)
	if i < 0 {
		if slices.ContainsFunc(op.results(), mapped) {
			return errors.New("has a vector or tensor result, so it needs such an operand")
		}
		return nil
	}
	first := op.operands()[i].typ
	if slices.ContainsFunc(op.results(), func(v *Value) bool { return !mapped(v) }) {
		return errors.New("has a vector or tensor operand, so its results cannot be scalars")
	}
	for _, values := range [...][]*Value{op.operands(), op.results()} {
		for _, v := range values {
			if mapped(v) && (is[*VectorType](v.typ) != is[*VectorType](first) || isRanked[ShapedType](v.typ) != isRanked[ShapedType](first) ||
				!CompatibleShapes(first, v.typ)) {
				return fmt.Errorf("needs its vectors or tensors to be of one kind and shape, not %s and %s", Brief(first), Brief(v.typ))
			}
		}
	}
	return nil
}

// HasParent is the trait of an op that stands directly in one of the named ops.
func HasParent(names ...string) Trait { return &hasParent{names} }

type hasParent struct{ names []string }

func (t *hasParent) Verify(op *Op) error {
	if parent := op.Parent(); parent != nil && slices.Contains(t.names, parent.Name()) {
		return nil
	}
	return fmt.Errorf("must stand directly in '%s'", strings.Join(t.names, "' or '"))
}

// ImplicitTerminator is the trait of an op whose regions have at most one block,
// which ends in an op of the given definition. Formats leave that op out where it
// has no operands and no attributes.
type ImplicitTerminator struct{ Def *OpDef }

// Verify checks each region's last op.
func (t ImplicitTerminator) Verify(op *Op) error {
	for i, r := range op.Regions() {
		if !r.Empty() && (!r.HasOneBlock() || r.first.last == nil || r.first.last.Name() != t.Def.Name) {
			return fmt.Errorf("region #%d must be one block that ends in '%s'", i, t.Def.Name)
		}
	}
	return nil
}

// EnsureTerminator gives r a block if it has none, and ends its last block with a
// new op of the given definition unless it ends in a terminator.
func (b *Builder) EnsureTerminator(r *Region, def *OpDef) {
	if r.Empty() {
		b.AddBlock(r)
	}
	if last := r.last.last; last == nil || !last.Has(Terminator) {
		b.At(AtEnd(r.last)).Create(def, Parts{})
	}
}

// CastLike is the trait of an op that converts its one operand to the type of its
// one result, for the pairs of types that allowed accepts. A cast to the same type folds away.
func CastLike(allowed func(from, to Type) bool) Trait { return &castLike{allowed} }

type castLike struct{ allowed func(from, to Type) bool }

func (t *castLike) Verify(op *Op) error {
	if from, to := op.operands()[0].typ, op.results()[0].typ; !t.allowed(from, to) {
		return fmt.Errorf("cannot convert %s to %s", Brief(from), Brief(to))
	}
	return nil
}

func (*castLike) Fold(op *Op, _ []Attribute) FoldResult {
	if op.operands()[0].typ == op.results()[0].typ {
		return op.operands()[0]
	}
	return nil
}
