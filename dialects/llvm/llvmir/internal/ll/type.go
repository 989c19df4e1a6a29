package ll

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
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
	Pos   Pos      // of an identified Struct's definition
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

type typeKey struct {
	kind  TypeKind
	flag  bool
	n     uint64
	elem  *Type
	lists string
}

// A typeTable interns the types of a module.
type typeTable struct {
	keywords [X86AMX + 1]*Type
	ptr      *Type

	mu       sync.Mutex
	count    int
	interned map[typeKey]*Type
}

func (tt *typeTable) init() {
	for kind := range tt.keywords {
		tt.keywords[kind] = tt.add(Type{Kind: TypeKind(kind)})
	}
	tt.ptr = tt.add(Type{Kind: Pointer})
	tt.interned = map[typeKey]*Type{{kind: Pointer}: tt.ptr}
}

func (tt *typeTable) add(t Type) *Type {
	t.ID = tt.count
	tt.count++
	t.Elems = slices.Clone(t.Elems)
	return &t
}

// intern returns the one type equal to t. It keeps no reference to t.Elems.
func (p *parser) intern(t Type) *Type {
	lists := p.keyScratch[:0]
	if t.Kind == Target {
		lists = fmt.Appendf(lists, "%q%v", t.Name.Text, t.Ints)
	}
	for _, member := range t.Elems {
		lists = binary.AppendUvarint(lists, uint64(member.ID))
	}
	p.keyScratch = lists
	flag := t.Packed || t.Scalable || t.Variadic
	if found := p.knownTypes[typeKey{t.Kind, flag, t.N, t.Elem, string(lists)}]; found != nil {
		return found
	}
	key, table := typeKey{t.Kind, flag, t.N, t.Elem, string(lists)}, &p.module.types
	table.mu.Lock()
	defer table.mu.Unlock()
	found := table.interned[key]
	if found == nil {
		found = table.add(t)
		table.interned[key] = found
	}
	p.knownTypes[key] = found
	return found
}

func (p *parser) keywordType(kind TypeKind) *Type { return p.module.types.keywords[kind] }

func (p *parser) intType(width uint64) *Type {
	if width >= uint64(len(p.smallInts)) {
		return p.intern(Type{Kind: Integer, N: width})
	}
	if p.smallInts[width] == nil {
		p.smallInts[width] = p.intern(Type{Kind: Integer, N: width})
	}
	return p.smallInts[width]
}

func (p *parser) pointerType(space uint32) *Type {
	if space == 0 {
		return p.module.types.ptr
	}
	return p.intern(Type{Kind: Pointer, N: uint64(space)})
}

// shapedLike returns scalar, or a vector of it if model is a vector.
func (p *parser) shapedLike(model, scalar *Type) *Type {
	if model.Kind != Vector {
		return scalar
	}
	return p.intern(Type{Kind: Vector, N: model.N, Scalable: model.Scalable, Elem: scalar})
}

func (p *parser) typ() *Type {
	t := p.baseType()
	for suffixes := 0; ; suffixes++ {
		if suffixes > MaxNesting {
			Fail(p.pos, "nesting is deeper than the limit of %d", MaxNesting)
		}
		switch {
		case p.kind == '(':
			t = p.funcType(t)
		case p.kind == '*' || p.isWord("addrspace"):
			// Typed pointers are gone from LLVM, which still reads them as ptr.
			t = p.pointerType(p.addrSpace(0))
			p.want('*')
		default:
			return t
		}
	}
}

// dataType reads the type of a member or variable.
func (p *parser) dataType() *Type {
	pos, t := p.pos, p.typ()
	if !t.holdsData() {
		Fail(pos, "%v cannot be held in memory", t)
	}
	return t
}

// valueType reads a type that values can have.
func (p *parser) valueType() *Type {
	pos := p.pos
	t := p.typ()
	if t.Kind == Void || t.Kind == Func {
		Fail(pos, "no value has the type %v", t)
	}
	return t
}

func (p *parser) baseType() *Type {
	if p.kind == tokWord {
		return p.wordType()
	}
	if p.kind == tokLocal {
		return p.namedType()
	}
	p.enter()
	defer p.leave()
	switch {
	case p.got('['):
		n := p.unsigned(math.MaxInt64)
		p.wantWord("x")
		elem := p.dataType()
		p.want(']')
		return p.intern(Type{Kind: Array, N: n, Elem: elem})
	case p.kind == '{':
		return p.structType(false)
	case p.got('<'):
		if p.kind == '{' {
			return p.structType(true)
		}
		return p.vectorType()
	}
	p.expected("a type")
	return nil
}

func (p *parser) wordType() *Type {
	word := p.text
	if word[0] == 'i' && isDigits(word[1:]) {
		width, err := strconv.Atoi(word[1:])
		if err != nil || width < 1 || width > 1<<23 {
			Fail(p.pos, "an integer type has from 1 to %d bits", 1<<23)
		}
		p.next()
		return p.intType(uint64(width))
	}
	if p.gotWord("ptr") {
		return p.pointerType(p.addrSpace(0))
	}
	if p.gotWord("target") {
		return p.targetType()
	}
	kind := slices.Index(typeKeywords[:], word)
	if kind < 0 {
		p.expected("a type")
	}
	p.next()
	return p.keywordType(TypeKind(kind))
}

func (p *parser) namedType() *Type {
	m, name := p.module, nameOf(p.text)
	t := m.namedTypes[name]
	if t == nil {
		if p.body != nil {
			Fail(p.pos, "type %%%v is not defined", name)
		}
		t = m.types.add(Type{Kind: Struct, Name: name, Opaque: true})
		m.namedTypes[name] = t
		m.undefinedTypes[t] = p.pos
	}
	p.next()
	return t
}

func (p *parser) vectorType() *Type {
	t := Type{Kind: Vector}
	if t.Scalable = p.gotWord("vscale"); t.Scalable {
		p.wantWord("x")
	}
	pos := p.pos
	t.N = p.unsigned(math.MaxUint32)
	p.wantWord("x")
	t.Elem = p.typ()
	if t.N == 0 || t.Elem.Bits() == 0 && t.Elem.Kind != Pointer && t.Elem.Kind != Target {
		Fail(pos, "a vector holds one or more integers, floats or pointers")
	}
	p.want('>')
	return p.intern(t)
}

// structType reads from the '{' on.
func (p *parser) structType(packed bool) *Type {
	start := len(p.typeStack)
	p.want('{')
	for first := true; p.more(first, '}'); first = false {
		field := p.dataType()
		p.typeStack = append(p.typeStack, field)
	}
	if packed {
		p.want('>')
	}
	return p.internWithMembers(Type{Kind: Struct, Packed: packed}, start)
}

// internWithMembers interns t with the members that it pops off the type stack.
func (p *parser) internWithMembers(t Type, start int) *Type {
	t.Elems, p.typeStack = p.typeStack[start:], p.typeStack[:start]
	return p.intern(t)
}

func (p *parser) checkResult(pos Pos, t *Type) {
	if t.Kind == Func || t.Kind == Label || t.Kind == Metadata {
		Fail(pos, "a function cannot return %v", t)
	}
}

func (p *parser) funcType(result *Type) *Type {
	p.checkResult(p.pos, result)
	p.enter()
	defer p.leave()
	t, start := Type{Kind: Func, Elem: result}, len(p.typeStack)
	p.want('(')
	for first := true; p.more(first, ')'); first = false {
		if t.Variadic = p.got(tokEllipsis); t.Variadic {
			p.want(')')
			break
		}
		param := p.valueType()
		p.typeStack = append(p.typeStack, param)
	}
	return p.internWithMembers(t, start)
}

func (p *parser) targetType() *Type {
	p.enter()
	defer p.leave()
	p.want('(')
	t, start := Type{Kind: Target, Name: Name{Text: p.str()}}, len(p.typeStack)
	for p.more(false, ')') {
		if p.kind == tokNumber || t.Ints != nil {
			t.Ints = append(t.Ints, uint32(p.unsigned(math.MaxUint32)))
		} else {
			param := p.typ()
			p.typeStack = append(p.typeStack, param)
		}
	}
	return p.internWithMembers(t, start)
}

// typeDefinition reads "%name = type ...".
func (p *parser) typeDefinition() {
	m, pos, name := p.module, p.pos, nameOf(p.text)
	t := m.namedTypes[name]
	if _, undefined := m.undefinedTypes[t]; t != nil && !undefined {
		Fail(pos, "type %%%v is defined twice", name)
	}
	p.next()
	p.want('=')
	p.wantWord("type")
	body, literal := &Type{Kind: Struct, Opaque: true}, p.kind != tokLocal
	if !p.gotWord("opaque") {
		body = p.typ()
	}
	t = m.namedTypes[name]
	if body.Kind != Struct || !literal {
		if t != nil {
			Fail(pos, "%%%v is used before its definition, which only a struct can be", name)
		}
		m.namedTypes[name] = body
		return
	}
	if t == nil {
		t = m.types.add(Type{Kind: Struct, Name: name})
		m.namedTypes[name] = t
	}
	delete(m.undefinedTypes, t)
	t.Elems, t.Packed, t.Opaque, t.Pos = body.Elems, body.Packed, body.Opaque, pos
	m.structs = append(m.structs, t)
}

// checkStructs refuses structs that contain themselves or nest too deeply, so
// that callers can recurse over types.
func (m *Module) checkStructs() {
	const open = -1
	heights := make([]int, m.types.count)
	var visit func(t *Type, pos Pos, depth int) int
	visit = func(t *Type, pos Pos, depth int) int {
		if heights[t.ID] == open {
			Fail(pos, "type %v contains itself", t)
		}
		if depth+heights[t.ID] > MaxNesting {
			Fail(pos, "nesting is deeper than the limit of %d", MaxNesting)
		}
		if heights[t.ID] == 0 {
			heights[t.ID] = open
			height := 0
			if t.Elem != nil {
				height = visit(t.Elem, pos, depth+1)
			}
			for _, member := range t.Elems {
				height = max(height, visit(member, pos, depth+1))
			}
			heights[t.ID] = height + 1
		}
		return heights[t.ID]
	}
	for _, t := range m.structs {
		visit(t, t.Pos, 0)
	}
}
