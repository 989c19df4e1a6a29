package rules

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// build makes the replacement and puts it in place. It reports false, having refused, if it cannot.
func (s *state) build() bool {
	if s.sketch != nil {
		s.builder = s.sketch.Builder.At(s.sketch.Builder.Point)
	} else {
		s.builder = s.r.At(mlir.Before(s.op))
	}
	s.made = nil
	s.builder.OnInsert = func(op *mlir.Op) { s.made = append(s.made, op) }
	values, ok := s.makeAll()
	ok = ok && (!s.cheaper || s.model == nil || s.isCheaper(values))
	if ok && s.sketch != nil {
		s.sketched = values
		return true
	}
	if ok && (s.writer == nil || s.writer.replace) {
		s.commit(values)
		return true
	}
	for _, op := range slices.Backward(s.made) {
		op.Erase()
	}
	return ok
}

func (s *state) makeAll() (all []*mlir.Value, ok bool) {
	results := s.op.Results()
	for _, t := range s.replacement {
		var hint mlir.Type
		if len(all) < len(results) {
			hint = results[len(all)].Type()
		}
		values, ok := s.makeValues(t, hint, s.op.Info())
		if !ok {
			return nil, false
		}
		all = append(all, values...)
	}
	if want := mlir.TypesOf(results); !mlir.HaveTypes(all, want) {
		return nil, s.refuse("the replacement gives (%s), but the op gives (%s)", mlir.TypeList(mlir.TypesOf(all)), mlir.TypeList(want))
	}
	for _, v := range results {
		if slices.Contains(all, v) || slices.ContainsFunc(s.made, func(op *mlir.Op) bool { return slices.Contains(op.Operands(), v) }) {
			return nil, s.refuse("the replacement uses the op that it replaces")
		}
	}
	return all, true
}

func (s *state) commit(values []*mlir.Value) {
	for _, op := range s.made {
		s.r.Insert(op)
	}
	orphans := slices.Clone(s.op.Operands())
	s.r.Replace(s.op, values...)
	for ; len(orphans) > 0; orphans = orphans[1:] {
		if op := orphans[0].Op(); op != nil && !op.Erased() && op.Unused() && s.removable(op) {
			orphans = append(orphans, op.Operands()...)
			s.r.Erase(op)
		}
	}
}

// makeValues gives the values for one term of a replacement. It may use the type that the place of the term
// suggests, which may be nil, and the op that stands there.
func (s *state) makeValues(t *Term, hint mlir.Type, user *mlir.OpInfo) ([]*mlir.Value, bool) {
	values, ok := s.makeUnnamed(t, hint, user)
	if ok && t.Alias != "" {
		s.regs[s.variables[t.Alias].register].value = values[0]
	}
	return values, ok
}

func (s *state) makeUnnamed(t *Term, hint mlir.Type, user *mlir.OpInfo) ([]*mlir.Value, bool) {
	switch {
	case t.Form == Op:
		return s.makeOp(t, hint)
	case t.Form == Rest:
		return s.regs[t.variable.register].list, true
	case t.isMatchedValue():
		return []*mlir.Value{s.regs[t.variable.register].value}, true
	}
	return s.makeConstant(t, hint, user)
}

// statedType returns the type after t's colon, or nil.
func (s *state) statedType(t *Term) mlir.Type {
	if t.Type == nil {
		return nil
	}
	d, _ := s.eval(t.Type)
	return mlir.Cast[mlir.Type](d.attr)
}

// knownType returns the type that the value of t will have whatever its place, or nil.
func (s *state) knownType(t *Term) mlir.Type {
	if t.Form == Variable && t.variable.made != nil {
		if v := s.regs[t.variable.register].value; v == nil || v.Op() != nil && v.Op().Erased() {
			return s.knownType(t.variable.made)
		}
	}
	if t.isMatchedValue() {
		return s.regs[t.variable.register].value.Type()
	}
	typ := s.statedType(t)
	if typ == nil && t.Form == Op {
		_, typ = s.inferTypes(t, nil)
	}
	return typ
}

func (s *state) makeConstant(t *Term, hint mlir.Type, user *mlir.OpInfo) ([]*mlir.Value, bool) {
	if s.isOpen(t) {
		v, ok := s.writer.newConstant(t, cmp.Or(s.statedType(t), hint))
		return mlir.Maybe(v), ok
	}
	d, ok := s.eval(t)
	if !ok {
		return nil, false
	}
	typ := cmp.Or(s.statedType(t), hint, d.like)
	if typ == nil && d.attr != nil {
		typ = mlir.TypeOfAttr(d.attr)
	}
	if typ == nil {
		return nil, s.refuseUntyped(t)
	}
	var v *mlir.Value
	if a := d.toConstant(s.ctx, typ); a != nil {
		v = s.materialize(user, a, typ)
	}
	return mlir.Maybe(v), v != nil || s.refuse("'%s' cannot be a constant of type %s", t, typ)
}

func (s *state) refuseUntyped(t *Term) bool {
	return s.refuse("the type of '%s' cannot be inferred; state it, as in '%[1]s : i32'", t)
}

// materialize asks for a constant from the dialect of its user, then from those of the match.
func (s *state) materialize(user *mlir.OpInfo, a mlir.Attribute, t mlir.Type) *mlir.Value {
	candidates := []*mlir.OpInfo{user, s.op.Info()}
	for _, d := range s.regs {
		if d.value.Op() != nil {
			candidates = append(candidates, d.value.Op().Info())
		}
	}
	return materialize(s.builder, a, t, candidates...)
}

func materialize(b *mlir.Builder, a mlir.Attribute, t mlir.Type, preferred ...*mlir.OpInfo) *mlir.Value {
	for _, info := range preferred {
		if v := b.Materialize(info, a, t); v != nil {
			return v
		}
	}
	return b.MaterializeAny(a, t)
}

// inferTypes returns the type of each operand, and then that of the result, as far as the definition's
// rules derive them from those that are known.
func (s *state) inferTypes(m *Term, result mlir.Type) ([]mlir.Type, mlir.Type) {
	types := make([]mlir.Type, len(m.Args))
	known := make(slotTypes, 0, 8)
	for i, operand := range m.Args {
		types[i] = s.knownType(operand)
		known = known.with(mlir.Slot{Kind: mlir.OperandSlot, Index: operandField(m.Op, i)}, types[i])
	}
	if m.Op.Def() == nil {
		// Nothing is known of an unregistered op, so a constant is taken to be like its neighbours.
		return slices.Repeat([]mlir.Type{cmp.Or(cmp.Or(types...), result)}, len(types)), nil
	}
	resultSlot := mlir.Slot{Kind: mlir.ResultSlot, Index: max(m.Result, 0)}
	for _, guess := range []mlir.Type{nil, result} {
		known = known.with(resultSlot, cmp.Or(known.of(resultSlot), guess))
		for _, rule := range m.typeRules.Plan(func(slot mlir.Slot) bool { return known.of(slot) != nil }) {
			if derived, ok := rule.Apply(nil, s.ctx, known.of(rule.From), 1); ok && len(derived) == 1 {
				known = known.with(rule.To, derived[0])
			}
		}
	}
	for i := range types {
		if field := operandField(m.Op, i); types[i] == nil && field >= 0 {
			types[i] = known.of(mlir.Slot{Kind: mlir.OperandSlot, Index: field})
		}
	}
	return types, known.of(resultSlot)
}

// slotTypes has the types of a few fields of an op. Of two entries for one field, the later counts.
type slotTypes []slotType

type slotType struct {
	slot mlir.Slot
	typ  mlir.Type
}

func (list slotTypes) with(slot mlir.Slot, t mlir.Type) slotTypes {
	if t == nil {
		return list
	}
	return append(list, slotType{slot, t})
}

func (list slotTypes) of(slot mlir.Slot) mlir.Type {
	for _, each := range slices.Backward(list) {
		if each.slot == slot {
			return each.typ
		}
	}
	return nil
}

func (s *state) makeOp(m *Term, hint mlir.Type) ([]*mlir.Value, bool) {
	stated := s.statedType(m)
	hints, _ := s.inferTypes(m, cmp.Or(stated, hint))
	var operands []*mlir.Value
	for i, operand := range m.Args {
		values, ok := s.makeValues(operand, hints[i], m.Op)
		if !ok {
			return nil, false
		}
		operands = append(operands, values...)
	}
	props := make([]mlir.NamedAttr, len(m.Props))
	for i, p := range m.Props {
		if s.isOpen(p.Value) {
			s.writer.giveUp("the property '%s' is not known", p.Name)
			return nil, false
		}
		d, ok := s.eval(p.Value)
		if !ok {
			return nil, false
		}
		props[i] = mlir.NamedAttr{Name: p.Name, Value: d.toProperty(s.ctx, propConstraint(m.Op, p.Name))}
	}
	parts, inferred := assemble(m.Op, operands, props)
	switch {
	case stated != nil && len(parts.Results) <= 1:
		parts.Results = []mlir.Type{stated}
	case inferred:
	case m.Result == AllResults:
		parts.Results = mlir.TypesOf(s.op.Results())
	case hint != nil:
		parts.Results = slices.Repeat([]mlir.Type{hint}, m.Result+1)
	case m.Op.Def() == nil && len(operands) > 0:
		parts.Results = slices.Repeat([]mlir.Type{operands[0].Type()}, m.Result+1)
	default:
		return nil, s.refuseUntyped(m)
	}
	op := s.builder.Build(m.Op, parts)
	if err := verify.Op(op); err != nil {
		return nil, s.refuse("'%s' would be invalid: %s", m, mlir.DiagnosticsOf(err, op)[0].Message)
	}
	if m.Result == AllResults {
		return op.Results(), true
	}
	if m.Result >= len(op.Results()) {
		return nil, s.refuse("'%s' has no result %d", m, m.Result)
	}
	return op.Results()[m.Result : m.Result+1], true
}

// assemble returns the parts of an op, and whether its result types are settled. Of several fields of
// variable length, the first gets all operands that the fixed ones leave.
func assemble(info *mlir.OpInfo, operands []*mlir.Value, props []mlir.NamedAttr) (parts *mlir.Parts, inferred bool) {
	parts = &mlir.Parts{Operands: operands, Exact: true}
	_ = info.Complete(parts) // It cannot fail on exact parts, and lets options be applied.
	if def := info.Def(); def != nil {
		groups, spare := make([][]*mlir.Value, len(def.Operands)), len(operands)
		for _, field := range def.Operands {
			if !field.Variable() {
				spare--
			}
		}
		for i, field := range def.Operands {
			n := 1
			if field.Variable() {
				n, spare = max(spare, 0), 0
			}
			n = min(n, len(operands))
			groups[i], operands = operands[:n], operands[n:]
			if field.Segments != "" {
				parts.SetProp(field.Segments, info.Context().IntsAttr(mlir.I32, mlir.Maybe(int64(n))...))
			}
		}
		if len(operands) == 0 && !slices.ContainsFunc(props, func(p mlir.NamedAttr) bool { return p.Name == mlir.OperandSegmentSizes }) {
			parts.OperandGroups = groups
		}
	}
	for _, p := range props {
		mlir.With(p.Name, p.Value).Apply(parts)
	}
	parts.Exact = false
	inferred = info.Complete(parts) == nil && info.Def() != nil
	if n, fixed := resultCount(info); inferred && len(parts.Results) < n {
		inferred, parts.Results = false, nil
	} else if !fixed && len(parts.Results) == 0 {
		inferred = false
	}
	parts.Exact = true
	return parts, inferred
}
