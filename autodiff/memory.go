package autodiff

import (
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/mlir"
)

func (s *Sweep) load(n *node, rule Load) {
	op, v := n.op, n.op.Result(0)
	if !s.p.hasShadow(op.Operand(rule.Ref)) {
		return
	}
	if s.p.typed != nil && isPointer(v) && !s.MayHaveTwin(v) { // it is its own shadow
		return
	}
	shadow, derivative := s.Shadow(op.Operand(rule.Ref)), s.p.derivativeAt(n)
	isMirrored := s.p.Mode == Forward && derivative != nil || KindOf(v.Type())&Pointer != 0 || derivative == nil && isWord(v.Type())
	if s.p.hasShadow(v) || rule.Consumes && isMirrored {
		first := s.Point.Before.Prev()
		loaded := rule.Memory.Load(s, op, shadow, s.shadowType(v))
		s.SetShadow(v, loaded)
		for each := first.Next(); each != s.Point.Before; each = each.Next() {
			s.twins[each] = n
		}
		s.guardLoaded(v, s.p.refs(op, rule.Ref))
		s.guardShared(v, s.p.refs(op, rule.Ref))
	}
	if s.p.Mode != Forward && derivative != nil && (s.p.hasAdjoint(v) || rule.Consumes) {
		s.later(func() {
			if d := s.take(v); d != nil || rule.Consumes {
				rule.Memory.Add(s, op, shadow, s.orZero(d, derivative))
			}
		})
	}
}

func (s *Sweep) orZero(d *mlir.Value, t mlir.Type) *mlir.Value {
	if d == nil {
		return s.Zero(t)
	}
	return d
}

func (s *Sweep) store(n *node, rule Store) {
	op := n.op
	ref, v := op.Operand(rule.Ref), op.Operand(rule.Value)
	shadow, derivative := s.Shadow(ref), s.p.derivativeAt(n)
	_, untyped := rule.Memory.(Bytes)
	// Any word may be an address, or take the place of one.
	address := isIntegral(v.Type()) && (s.p.of(v).shadowed || n.mix.Addresses && holdsWords(v.Type()))
	s.checkStoredAddress(n, v)
	switch {
	case rule.Adds && derivative != nil:
		s.addToMemory(op, rule, shadow)
	case rule.Adds:
	case isPointer(v) && s.p.Mode != Forward && KindOf(v.Type())&Real != 0:
		s.Errorf("%s writes floats and pointers at once, which reverse mode does not support: write them one by one", describe(op))
	case isPointer(v):
		if s.keepsShadow(ref) {
			s.putBackLater(op, rule, shadow, rule.Memory.Load(s, op, shadow, v.Type()))
		}
		rule.Memory.Store(s, op, shadow, s.Shadow(v))
	case derivative == nil && (untyped && s.ReachesCaller(ref) || rule.Pushes && isWord(v.Type())):
		// The caller's shadow has copies of integers. So has that of a stack, where another word may be an address.
		rule.Memory.Store(s, op, shadow, s.address(v))
	case derivative == nil:
		if address {
			rule.Memory.Store(s, op, shadow, s.addressOrZero(v))
		}
	case s.p.Mode == Forward:
		rule.Memory.Store(s, op, shadow, s.fitted(s.orZero(s.shadows[laned{v, s.lane}], derivative), v))
	default:
		if address {
			rule.Memory.Store(s, op, shadow, s.addressOrZero(v))
		}
		if s.keepsShadow(ref) {
			s.putBackLater(op, rule, shadow, rule.Memory.Take(s, op, shadow, derivative))
		} else if s.p.KeepShadows && s.MayBeAside(ref) {
			rule.Memory.Store(s, op, shadow, s.Zero(derivative))
		}
		s.later(func() {
			t := derivative
			if s.p.hasAdjoint(v) {
				t = s.shadowType(v)
			}
			s.Accumulate(v, rule.Memory.Take(s, op, shadow, t))
		})
	}
}

// keepsShadow reports whether a store through ref must set aside what the shadow holds. See [Request.KeepShadows].
func (s *Sweep) keepsShadow(ref *mlir.Value) bool {
	return s.p.KeepShadows && s.p.Mode != Forward && slices.ContainsFunc(s.p.of(ref).refs, isCallers)
}

func (s *Sweep) putBackLater(op *mlir.Op, rule Store, shadow, held *mlir.Value) {
	s.later(func() { rule.Memory.Store(s, op, shadow, held) })
}

func (s *Sweep) addToMemory(op *mlir.Op, rule Store, shadow *mlir.Value) {
	v, before := op.Operand(rule.Value), mlir.First(op.Results())
	if s.p.Mode == Forward {
		if before != nil && s.p.hasShadow(before) {
			s.SetShadow(before, rule.Memory.Load(s, op, shadow, v.Type()))
		}
		if s.p.hasShadow(v) {
			rule.Memory.Add(s, op, shadow, s.Shadow(v))
		}
		return
	}
	s.later(func() {
		if s.p.hasAdjoint(v) {
			s.Accumulate(v, rule.Memory.Load(s, op, shadow, v.Type()))
		}
		if before != nil && s.p.hasAdjoint(before) {
			rule.Memory.Add(s, op, shadow, s.Adjoint(before))
		}
	})
}

func (s *Sweep) allocate(op *mlir.Op, rule Allocate) {
	o := s.p.of(op.Result(0)).refs[0].object
	if o.aside {
		rule.Aside(s, op)
		return
	}
	if s.p.Mode == Forward {
		s.SetShadow(op.Result(0), rule.Twin(s, op, !rule.Stack))
		return
	}
	lasting := !o.livesInFrame()
	var made []*mlir.Op
	s.OnInsert = func(op *mlir.Op) { made = append(made, op) }
	shadow := rule.Twin(s, op, lasting)
	s.OnInsert = nil
	s.SetShadow(op.Result(0), shadow)
	if lasting && (rule.Stack || !s.p.KeepAllocations && !o.handedOut && !o.freedAlike) {
		s.releaseLater(op, rule, shadow)
		if !s.p.NoRematerialize && (s.f.split || s.f.repeats(op.Block())) {
			s.rebuilt[shadow] = made
		}
	}
}

func (s *Sweep) releaseLater(op *mlir.Op, rule Allocate, memory *mlir.Value) {
	s.p.released[memory] = true
	s.later(func() { rule.Release(s, op, memory) })
}

func (s *Sweep) global(op *mlir.Op, rule Global) {
	if !s.MayBeAside(op.Result(0)) {
		s.SetShadow(op.Result(0), rule.Shadow(s, op))
	}
}

// MayBeAside reports whether v may refer to memory whose shadow lies in a table. Its shadow is then v itself. See [Tables].
func (s *Sweep) MayBeAside(v *mlir.Value) bool {
	return slices.ContainsFunc(s.p.of(v).refs, func(r ref) bool { return r.aside && r.shadowed })
}

// MayHaveTwin reports whether the shadow of a pointer may be another than the pointer itself.
func (s *Sweep) MayHaveTwin(v *mlir.Value) bool { return anyTwin(s.p.of(v).refs) }

// ReachesCaller reports whether the caller may see the shadow of what v refers to.
func (s *Sweep) ReachesCaller(v *mlir.Value) bool {
	return slices.ContainsFunc(s.p.of(v).refs, func(r ref) bool { return r.origin == duplicated || r.origin == allocated && r.handedOut })
}

// IsPrivate reports whether v refers only to memory that the function allocates, and that nothing uses once the derivative ends.
func (s *Sweep) IsPrivate(v *mlir.Value) bool {
	return !slices.ContainsFunc(s.p.of(v).refs, func(r ref) bool { return !r.isPrivate() })
}

// keepOrUndo does what the reverse sweep needs for the primal's memory, active or not.
func (s *Sweep) keepOrUndo(n *node) {
	op := n.op
	switch rule := n.rule.(type) {
	case Allocate:
		ref := op.Result(0)
		if !s.p.of(ref).refs[0].kept {
			return
		}
		if rule.Stack {
			s.Point = mlir.Before(op)
			s.Replace(op, rule.Twin(s, op, true))
		}
		s.releaseLater(op, rule, ref)
	case Free:
		if refs := s.p.refs(op, rule.Ref); len(refs) > 0 && refs[0].kept {
			s.Replace(op)
		}
	case Store:
		s.noteUndoable(n, rule)
	}
}

// ShadowName returns the name for the shadow of a global in the current lane. It is none that the
// function uses already, as it does the shadows of an earlier derivative if it is one itself.
func (s *Sweep) ShadowName(symbol string) string {
	name := symbol + ".shadow" + strconv.Itoa(s.lane)
	for s.p.sites[site{op: s.p.module.Symbols.Lookup(name), origin: global}] != nil {
		name += "_"
	}
	return name
}

// HandsOut reports whether the caller may get hold of the shadow of a global, which must then outlast the run.
func (s *Sweep) HandsOut(symbol *mlir.Op) bool {
	o := s.p.sites[site{op: symbol, origin: global}]
	return o != nil && o.handedOut
}

// Varies reports whether a global may hold values that depend on an active argument.
func (s *Sweep) Varies(symbol *mlir.Op) bool {
	o := s.p.sites[site{op: symbol, origin: global}]
	return o != nil && o.varied
}

// clearGlobals zeroes the shadows of global variables, which an earlier derivative may have used.
func (s *Sweep) clearGlobals() {
	s.Point = mlir.AtStart(s.f.body().Entry())
	for _, o := range s.p.objects {
		for range s.Lanes() {
			if o.origin == global && o.shadowed && !o.aside && o.node.rule.(Global).Clear != nil {
				rule := o.node.rule.(Global)
				rule.Clear(s, o.node.op, rule.Shadow(s, o.node.op))
			}
		}
	}
}
