package autodiff

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/mlir"
)

// An origin says where memory comes from.
type origin uint8

const (
	allocated origin = iota
	global
	// duplicated and constant memory is reached from an argument with or without a shadow.
	duplicated
	constant
	// unknown memory is reached from a global, or comes from an op that is not understood.
	unknown
)

// An object stands for all the memory that comes from one place in the program.
type object struct {
	origin origin
	// node makes or names the memory. It is nil for what comes from outside.
	node *node
	// argument is the argument of the root that refers to the memory, or nil.
	argument *mlir.Value
	// restricted says that the memory is reached in no other way.
	restricted bool
	// doubtful says that the memory is there only if an integer that comes from outside is an address.
	doubtful bool
	slots    []*slot
	// imports has a bit for each origin from which the memory may hold pointers that no store shows.
	imports uint8
	// readers are the steps of the pointer analysis that use slots and imports.
	readers []*task
	types   []typeFact

	activity
	// shadowed says that the memory has a shadow, and aside that this lies in a table, by the memory's own addresses.
	shadowed, aside bool
	// tagged says that a run must tell which type of float each adjoint in the shadow has.
	tagged bool
	// fed and feeds say that untyped copies may lead here from active memory outside, and back.
	fed, feeds sources
	// handedOut says that the caller may get hold of the shadow.
	handedOut bool
	// freedAlike says that the shadow is freed because the memory is, not because the derivative ends.
	freedAlike bool
	// lent says that an op which is not understood may keep, free or return the memory.
	lent bool
	// escapes says that the memory may be used after the function returns.
	escapes bool
	// kept says that the memory is freed only by the reverse sweep.
	kept bool
}

// A site is what an object is made for: an op, a value, or the place that a pointer is read from.
type site struct {
	op     *mlir.Op
	value  *mlir.Value
	holder ref
	origin origin
}

// A ref is a place in an object.
type ref struct {
	*object
	at Place
}

// A slot is a place where pointers are stored.
type slot struct {
	at Place
	// typ is the type of those pointers, if the target is [Typed].
	typ mlir.Type
	facts
}

func (p *program) object(at site, n *node) *object {
	o := p.sites[at]
	if o == nil {
		o = &object{origin: at.origin, node: n}
		switch at.origin {
		case global:
			o.imports = 1 << unknown
		case duplicated, constant, unknown:
			o.imports = 1 << at.origin
		}
		p.sites[at], p.objects = o, append(p.objects, o)
	}
	return o
}

// maxSlots bounds the places that are told apart in one object, as a copy that shifts memory makes new ones for ever.
const maxSlots = 64

func (o *object) slot(at Place, t mlir.Type) *facts {
	find := func() int { return slices.IndexFunc(o.slots, func(s *slot) bool { return s.at == at && s.typ == t }) }
	if len(o.slots) >= maxSlots && find() < 0 {
		at = at.join(Place{Stride: addressBytes})
	}
	if find() < 0 {
		o.slots = append(o.slots, &slot{at: at, typ: t})
	}
	return &o.slots[find()].facts
}

// holder returns the object that has the slots for r. What comes from outside may overlap, and so shares them.
func (p *program) holder(r ref) ref {
	switch {
	case r.origin == duplicated:
		return ref{p.object(site{origin: duplicated}, nil), anywhere}
	case r.isForeign():
		return ref{p.object(site{origin: unknown}, nil), anywhere}
	}
	return r
}

// isForeign reports whether the memory may be reached through pointers that the function does not make or get a shadow for.
func (o *object) isForeign() bool {
	if o.origin == global {
		rule := o.node.rule.(Global)
		return !rule.Constant && rule.Exposure <= Linked
	}
	return o.origin > duplicated
}

// isText reports whether a rule says that the memory has no shadow at all, as it holds neither derivatives nor pointers.
func (o *object) isText() bool { return o.origin == global && o.node.rule.(Global).Shadow == nil }

func (o *object) isHeap() bool { return o.origin == allocated && !o.node.rule.(Allocate).Stack }

// reach returns the objects that values refer to, directly or through pointers in memory.
func (p *program) reach(values []*mlir.Value) []*object {
	var first []ref
	for _, v := range values {
		first = append(first, p.of(v).refs...)
	}
	return p.reachFrom(first)
}

func (p *program) reachFrom(first []ref) (objects []*object) {
	seen, opened := map[*object]bool{}, map[*object]bool{}
	add := func(refs []ref) {
		for _, r := range refs {
			if !seen[r.object] {
				seen[r.object], objects = true, append(objects, r.object)
			}
		}
	}
	add(first)
	for i := 0; i < len(objects); i++ {
		if holder := p.holder(ref{object: objects[i]}).object; !opened[holder] {
			opened[holder] = true
			for _, s := range holder.slots {
				add(s.refs)
			}
		}
	}
	return objects
}

func isRestricted(fn *mlir.Op, arg int) bool {
	for _, attr := range mlir.ArgAttrs(fn, arg).Entries() {
		prefix, _, _ := strings.Cut(attr.Name, ".")
		if d := fn.Context().Dialect(prefix); d != nil {
			if name, _ := mlir.Attached[alias.Restrict](d); string(name) == attr.Name {
				return true
			}
		}
	}
	return false
}
