package ll

import (
	"encoding/binary"
	"fmt"
	"slices"
	"sync"
)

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
