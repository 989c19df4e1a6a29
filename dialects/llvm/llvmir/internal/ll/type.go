package ll

import (
	"fmt"
	"strings"
)

// A TypeKind says which sort of type a [Type] is.
type TypeKind uint8

// The kinds of type. Those up to X86AMX are keywords.
const (
	Void TypeKind = iota
	Half
	BFloat
	Float
	Double
	X86FP80
	FP128
	PPCFP128
	Label
	Metadata
	Token
	X86AMX
	Integer
	Pointer
	Array
	Vector
	Struct
	Func
	Target
)

var typeKeywords = [...]string{
	"void", "half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128", "label", "metadata", "token", "x86_amx",
}

// A Type is an LLVM type. Within a module, equal types are the same pointer.
type Type struct {
	Kind     TypeKind
	Packed   bool // Struct
	Opaque   bool // Struct
	Scalable bool // Vector
	Variadic bool // Func
	ID       int  // dense within the module
	// N is an Integer's width, a Pointer's address space, or the length of an Array or Vector.
	N uint64
	// Elem is the element of an Array or Vector, or the result of a Func.
	Elem *Type
	// Elems holds a Struct's fields, or the parameters of a Func or Target.
	Elems []*Type
	Ints  []uint32 // Target
	Name  Name     // a Target or an identified Struct
	pos   Pos      // of an identified Struct's definition
}

// IsIdentified reports whether t is a struct that goes by a name or number.
func (t *Type) IsIdentified() bool { return t.Kind == Struct && t.Name != Name{} }

// IsFloat reports whether t is a scalar floating-point type.
func (t *Type) IsFloat() bool { return Half <= t.Kind && t.Kind <= PPCFP128 }

// Scalar returns the element type of a vector, and any other type as it is.
func (t *Type) Scalar() *Type {
	if t.Kind == Vector {
		return t.Elem
	}
	return t
}

// Bits returns the width of an integer or floating-point type, or else 0.
func (t *Type) Bits() int {
	switch t.Kind {
	case Integer:
		return int(t.N)
	case Half, BFloat:
		return 16
	case Float:
		return 32
	case Double:
		return 64
	case X86FP80:
		return 80
	case FP128, PPCFP128:
		return 128
	}
	return 0
}

// Len returns the number of members of a struct, array or vector, or else 0.
func (t *Type) Len() uint64 {
	if t.Kind == Struct {
		return uint64(len(t.Elems))
	}
	if t.Kind == Array || t.Kind == Vector {
		return t.N
	}
	return 0
}

// Member returns the type of member i, which must be below t.Len().
func (t *Type) Member(i uint64) *Type {
	if t.Kind == Struct {
		return t.Elems[i]
	}
	return t.Elem
}

// holdsData reports whether t can be the type of a member or variable.
func (t *Type) holdsData() bool {
	return t.Kind != Void && t.Kind != Label && t.Kind != Metadata && t.Kind != Func && t.Kind != Token
}

// String spells t for a message, leaving out what is nested deeply or comes late.
func (t *Type) String() string { return t.spell(4) }

func (t *Type) spell(depth int) string {
	if depth == 0 {
		return "..."
	}
	var members []string
	for _, member := range t.Elems[:min(len(t.Elems), 8)] {
		members = append(members, member.spell(depth-1))
	}
	if t.Variadic || len(members) < len(t.Elems) {
		members = append(members, "...")
	}
	list := strings.Join(members, ", ")
	switch {
	case t.Kind <= X86AMX:
		return typeKeywords[t.Kind]
	case t.Kind == Integer:
		return fmt.Sprint("i", t.N)
	case t.Kind == Pointer && t.N == 0:
		return "ptr"
	case t.Kind == Pointer:
		return fmt.Sprintf("ptr addrspace(%d)", t.N)
	case t.Kind == Array:
		return fmt.Sprintf("[%d x %s]", t.N, t.Elem.spell(depth-1))
	case t.Scalable:
		return fmt.Sprintf("<vscale x %d x %s>", t.N, t.Elem.spell(depth-1))
	case t.Kind == Vector:
		return fmt.Sprintf("<%d x %s>", t.N, t.Elem.spell(depth-1))
	case t.Kind == Func:
		return t.Elem.spell(depth-1) + " (" + list + ")"
	case t.Kind == Target:
		return fmt.Sprintf("target(%q)", clip(t.Name.Text))
	case t.Name.Text != "":
		return "%" + t.Name.String()
	case t.Packed:
		return "<{ " + list + " }>"
	}
	return "{ " + list + " }"
}
