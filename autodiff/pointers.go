package autodiff

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/analysis/opcode"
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
	// restricted says that the memory is reached in no other way.
	restricted bool
	slots      []*slot
	// imports has a bit for each origin from which the memory may hold pointers that no store shows.
	imports uint8
	types   []typeFact

	varied, useful, shadowed bool
	// fed and feeds say that untyped copies may lead here from the memory of an argument with a shadow, and back.
	fed, feeds bool
	// handedOut says that the caller may get hold of the shadow.
	handedOut bool
	// aside says that the shadow lies in a table, by the memory's own addresses.
	aside bool
	// lent says that an op which is not understood may keep, free or return the memory.
	lent bool
	// escapes says that the memory may be used after the function returns.
	escapes bool
	// kept says that the memory is freed only by the reverse sweep.
	kept bool
}

type site struct {
	key    any // an op or a value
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
	facts
}

func (p *program) object(key any, from origin, n *node) *object {
	o := p.sites[site{key, from}]
	if o == nil {
		o = &object{origin: from, node: n}
		switch from {
		case global:
			o.imports = 1 << unknown
		case duplicated, constant, unknown:
			o.imports = 1 << from
		}
		p.sites[site{key, from}], p.objects, p.changed = o, append(p.objects, o), true
	}
	return o
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

func (p Place) normal() Place {
	if p.Stride != 0 {
		p.Offset = (p.Offset%p.Stride + p.Stride) % p.Stride
	}
	return p
}

// Plus returns the place that is the sum of two.
func (p Place) Plus(q Place) Place {
	return Place{p.Offset + q.Offset, gcd(p.Stride, q.Stride)}.normal()
}

func (p Place) join(q Place) Place {
	return Place{p.Offset, gcd(gcd(p.Stride, q.Stride), p.Offset-q.Offset)}.normal()
}

// from returns where p lies relative to q.
func (p Place) from(q Place) Place { return p.Plus(Place{-q.Offset, q.Stride}) }

// overlaps reports whether size bytes at p may share any with otherSize bytes at q.
func (p Place) overlaps(size int64, q Place, otherSize int64) bool {
	d := p.from(q)
	if d.Stride == 0 {
		return -size < d.Offset && d.Offset < otherSize
	}
	return d.Offset < otherSize || d.Stride-d.Offset < size
}

func (p *program) addRef(to *facts, r ref) {
	i := slices.IndexFunc(to.refs, func(known ref) bool { return known.object == r.object })
	if i < 0 {
		to.refs, p.changed = append(to.refs, r), true
	} else if joined := to.refs[i].at.join(r.at); joined != to.refs[i].at {
		to.refs[i].at, p.changed = joined, true
	}
}

func (p *program) addRefs(to *facts, refs []ref, offset Place) {
	for _, r := range refs {
		p.addRef(to, ref{r.object, r.at.Plus(offset)})
	}
}

func (o *object) slot(at Place) *facts {
	for _, s := range o.slots {
		if s.at == at {
			return &s.facts
		}
	}
	o.slots = append(o.slots, &slot{at: at})
	return o.slot(at)
}

// holder returns the object that has the slots for o. What comes from outside may overlap, and so shares them.
func (p *program) holder(r ref) ref {
	if r.origin > global {
		return ref{p.object(nil, r.origin, nil), anywhere}
	}
	return r
}

var anywhere = Place{Stride: 1}

// findPointers works out what each value may refer to.
func (p *program) findPointers() {
	root := p.root()
	for i, arg := range root.body().Args() {
		if KindOf(arg.Type())&Pointer != 0 {
			from := constant
			if p.Args[i].HasShadow() {
				from = duplicated
			}
			o := p.object(arg, from, nil)
			o.restricted = isRestricted(root.original, i)
			p.addRef(p.of(arg), ref{object: o})
		}
	}
	p.settle(func() {
		for _, n := range p.all {
			if n.touchesMemory {
				p.movePointers(n)
			}
			for _, f := range n.flows {
				if f.moves&Pointer != 0 {
					p.addRefs(f.to, f.from.refs, f.offset)
				}
			}
		}
	})
}

func (p *program) refs(op *mlir.Op, operand int) []ref { return p.of(op.Operand(operand)).refs }

func (p *program) movePointers(n *node) {
	op := n.op
	switch rule := n.rule.(type) {
	case Allocate:
		p.addRef(p.of(op.Result(0)), ref{object: p.object(op, allocated, n)})
	case Global:
		p.addRef(p.of(op.Result(0)), ref{object: p.object(rule.Symbol, global, n)})
	case Load:
		p.loadPointers(op.Result(0), p.refs(op, rule.Ref))
	case Store:
		for _, r := range p.refs(op, rule.Ref) {
			if stored, r := p.refs(op, rule.Value), p.holder(r); len(stored) > 0 {
				p.addRefs(r.slot(r.at), stored, Place{})
			}
		}
	case Copy:
		if rule.From >= 0 {
			p.copyPointers(p.refs(op, rule.To), p.refs(op, rule.From))
		}
	case Free:
	default:
		p.leakPointers(n)
	}
}

func (p *program) loadPointers(v *mlir.Value, from []ref) {
	isPointer := KindOf(v.Type())&Pointer != 0 || becomesPointer(v)
	if !isPointer && !isWord(v.Type()) {
		return
	}
	for _, r := range from {
		holder := p.holder(r)
		for _, s := range holder.slots {
			if vague := s.at.Stride == 1; s.at.overlaps(1, holder.at, pointerSpan(v.Type())) && (isPointer || !vague || p.onlyStored(v)) {
				p.addRefs(p.of(v), s.refs, Place{})
			}
		}
		for from := duplicated; isPointer && from <= unknown; from++ {
			if r.imports&(1<<from) != 0 {
				p.addRef(p.of(v), ref{object: p.object(v, from, nil)})
			}
		}
	}
}

func (p *program) copyPointers(to, from []ref) {
	for _, dst := range to {
		for _, src := range from {
			dst := p.holder(dst)
			for _, s := range p.holder(src).slots {
				p.addRefs(dst.slot(anywhere), s.refs, Place{})
			}
			if dst.imports|src.imports != dst.imports {
				dst.imports, p.changed = dst.imports|src.imports, true
			}
		}
	}
}

// leakPointers assumes that an op may return, or store, pointers to anywhere.
func (p *program) leakPointers(n *node) {
	_, custom := n.rule.(Custom)
	for _, result := range n.op.Results() {
		if KindOf(result.Type())&Pointer == 0 {
			continue
		}
		if custom {
			p.addRef(p.of(result), ref{object: p.object(result, duplicated, nil)})
			continue
		}
		p.addRef(p.of(result), ref{object: p.object(result, unknown, nil)})
		for _, v := range n.operands {
			if n.rule == nil {
				p.addRefs(p.of(result), p.of(v).refs, anywhere)
			}
		}
	}
	if p.mayWrite(n) {
		for _, v := range n.operands {
			for _, r := range p.of(v).refs {
				if r.imports&(1<<unknown) == 0 && r.origin == allocated {
					r.imports, p.changed = r.imports|1<<unknown, true
				}
			}
		}
	}
}

// reach returns the objects that values refer to, directly or through pointers in memory.
func (p *program) reach(values []*mlir.Value) (objects []*object) {
	seen := map[*object]bool{}
	add := func(refs []ref) {
		for _, r := range refs {
			if !seen[r.object] {
				seen[r.object], objects = true, append(objects, r.object)
			}
		}
	}
	for _, v := range values {
		add(p.of(v).refs)
	}
	for i := 0; i < len(objects); i++ {
		for _, s := range p.holder(ref{object: objects[i]}).slots {
			add(s.refs)
		}
	}
	return objects
}

func becomesPointer(v *mlir.Value) bool {
	for user := range v.Users() {
		if isWord(v.Type()) && opcode.Of(user).Code == opcode.IntToPtr {
			return true
		}
	}
	return false
}

// onlyStored reports whether v is used only as the value of stores.
func (p *program) onlyStored(v *mlir.Value) bool {
	for use := range v.Uses() {
		n := p.nodes[use.User()]
		if n == nil {
			return false
		}
		if store, ok := n.rule.(Store); !ok || store.Value != use.Index() {
			return false
		}
	}
	return true
}

// pointerSpan returns how far from a load's address the pointers that it reads may start.
func pointerSpan(t mlir.Type) int64 {
	if d, ok := t.(mlir.Defined); isWord(t) || ok && len(d.Params()) == 1 {
		return 1
	}
	return 1 << 30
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
