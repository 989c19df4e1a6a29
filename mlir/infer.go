package mlir

import (
	"errors"
	"fmt"
	"slices"
)

// TypeRules is what a definition's constraints and traits say about inferring types.
type TypeRules struct {
	def     *OpDef
	rules   []TypeRule
	infer   func(*Parts) ([]Type, error)
	results []TypeRule
}

// A TypeRule gives the types of the slot To from the type of the slot From. A
// rule for an implied type has no From.
type TypeRule struct {
	From, To Slot
	one      func(*Context, Type) Type
	all      func(*Context, Type) []Type
}

// Apply appends to types those of To, given the type of From and how many values
// To has. It reports false if from gives none.
func (r *TypeRule) Apply(types []Type, ctx *Context, from Type, n int) ([]Type, bool) {
	if from == nil && r.From.Kind != NoSlot {
		return types, n == 0
	}
	if r.all != nil {
		return append(types, r.all(ctx, from)...), true
	}
	t := r.one(ctx, from)
	for range n {
		types = append(types, t)
	}
	return types, t != nil || n == 0
}

// TypeRules collects the definition's ways of inferring types.
func (d *OpDef) TypeRules() *TypeRules {
	t := &TypeRules{def: d}
	var values []Slot
	for kind, fields := range [...]Fields{OperandSlot: d.Operands, ResultSlot: d.Results} {
		for i := range fields {
			slot := Slot{SlotKind(kind), i}
			values = append(values, slot)
			if build := impliedBy(fields[i].Is); build != nil {
				t.rules = append(t.rules, TypeRule{To: slot, one: func(c *Context, _ Type) Type { return build(c) }})
			}
		}
	}
	for _, trait := range d.Traits.flatten() {
		switch trait := trait.(type) {
		case *Relation:
			t.rules = append(t.rules, TypeRule{d.slot(trait.From), d.slot(trait.To), trait.Derive, trait.DeriveAll})
		case *sameType:
			var slots []Slot
			for _, name := range trait.names {
				slots = append(slots, d.slot(name))
			}
			t.equate(slots)
		case *inferredBy:
			t.infer = trait.infer
		}
		switch trait {
		case SameTypes:
			t.equate(values)
		case SameOperandTypes:
			t.equate(values[:len(d.Operands)])
		}
	}
	t.results = t.Plan(func(s Slot) bool { return s.Kind == OperandSlot })
	return t
}

func (t *TypeRules) equate(slots []Slot) {
	for _, from := range slots {
		for _, to := range slots {
			if from != to {
				t.rules = append(t.rules, TypeRule{From: from, To: to, one: func(_ *Context, t Type) Type { return t }})
			}
		}
	}
}

// Plan returns rules that, applied in order, give the types of as many fields as
// can be inferred from the properties and from the fields that known accepts.
func (t *TypeRules) Plan(known func(Slot) bool) []TypeRule {
	var plan []TypeRule
	has := func(s Slot) bool {
		return s.Kind == NoSlot || s.Kind == PropSlot || known(s) || slices.ContainsFunc(plan, func(r TypeRule) bool { return r.To == s })
	}
	// A source that may be empty is the last resort.
	for _, desperate := range []bool{false, true} {
		for n := -1; n != len(plan); {
			n = len(plan)
			for _, r := range t.rules {
				uncounted := r.To.Kind == ResultSlot && t.def.Results[r.To.Index].Variable() && r.all == nil
				if has(r.From) && !has(r.To) && !uncounted && (desperate || !t.mayBeEmpty(r.From)) {
					plan = append(plan, r)
				}
			}
		}
	}
	return plan
}

func (t *TypeRules) mayBeEmpty(s Slot) bool {
	switch s.Kind {
	case OperandSlot:
		return t.def.Operands[s.Index].Variable()
	case ResultSlot:
		return t.def.Results[s.Index].Variable()
	case PropSlot:
		return t.def.Props[s.Index].Optional
	}
	return false
}

// Infers reports whether builders infer the types of result field i.
func (d *OpDef) Infers(i int) bool { return d.TypeRules().infers(i) }

func (t *TypeRules) infers(i int) bool {
	return t.infer != nil || slices.ContainsFunc(t.results, func(r TypeRule) bool { return r.To == Slot{ResultSlot, i} })
}

func (info *OpInfo) inferResults(p *Parts) (err error) {
	t := info.types
	groups := p.ResultGroups
	p.ResultGroups = nil
	if t.infer != nil && !slices.ContainsFunc(groups, func(g []Type) bool { return g != nil }) {
		if len(p.Operands) < info.operands.fields()-info.operands.variable() {
			return errors.New("has too few operands")
		}
		p.Results, err = t.infer(p)
		return err
	}
	if groups == nil {
		var room [2][]Type
		groups = append(room[:0], make([][]Type, len(info.def.Results))...)
	}
	for i := range t.results {
		rule := &t.results[i]
		if to := rule.To.Index; groups[to] == nil {
			var room []Type
			if len(groups) == 1 && rule.all == nil {
				room = p.inferred[:0]
			}
			var ok bool
			if groups[to], ok = rule.Apply(room, info.ctx, p.typeOf(rule.From, groups), 1); !ok {
				return fmt.Errorf("gives no way to infer the type of '%s'", info.def.Results[to].Name)
			}
		}
	}
	if i := info.results.sizesProp; i >= 0 {
		p.setPropAt(i, groupSizes(info.ctx, groups))
	}
	p.Results = groups[0]
	if len(groups) > 1 {
		p.Results = slices.Concat(groups...)
	}
	return nil
}

func (p *Parts) typeOf(s Slot, results [][]Type) Type {
	switch s.Kind {
	case OperandSlot:
		if values := p.OperandGroup(s.Index); len(values) > 0 && values[0] != nil {
			return values[0].typ
		}
	case ResultSlot:
		if types := results[s.Index]; len(types) > 0 {
			return types[0]
		}
	case PropSlot:
		return TypeOfAttr(p.propAt(s.Index))
	}
	return nil
}
