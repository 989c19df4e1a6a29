package ruletext

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// A maker gives the values for one expression of a replacement.
type maker struct {
	// make may use the type that the place of the expression suggests, which may be nil, and the op that
	// stands there. It reports false, having refused, if it cannot.
	make func(s *state, hint mlir.Type, user *mlir.OpInfo) ([]*mlir.Value, bool)
	// knows, if set, returns the type that the value will have whatever the hint, or nil.
	knows func(*state) mlir.Type
}

func (m maker) knownType(s *state) mlir.Type {
	if m.knows == nil {
		return nil
	}
	return m.knows(s)
}

// replacement compiles what follows the arrow.
func (c *compiler) replacement(t *term) func(*state) bool {
	root := c.rule.root.info
	parts := []*term{t}
	if t.Tuple && len(t.Elements) != 1 {
		parts = terms(t.Elements)
	}
	makers := make([]maker, len(parts))
	count, counted := len(parts), true
	for i, part := range parts {
		if part == t && t.isOp() && t.Result == "" {
			info := c.opInfo(t)
			count, counted = resultCount(info)
			c.checkScalars(t, resultConstraint(info, 0), resultConstraint(root, 0))
			makers[i] = c.makeOp(t, info, allResults)
		} else {
			makers[i], counted = c.makeValue(part, resultConstraint(root, i)), counted && !part.Spread
		}
	}
	if n, fixed := resultCount(root); fixed && counted && n != count {
		c.fail(t.start, "the number of values is %d, but that of the results of '%s' is %d", count, root.Name(), n)
	}
	return func(s *state) bool {
		s.builder, s.made = s.r.At(mlir.Before(s.op)), nil
		s.builder.OnInsert = func(op *mlir.Op) { s.made = append(s.made, op) }
		values, ok := s.makeAll(makers)
		if ok && (!s.cheaper || s.model == nil || s.isCheaper(values)) {
			s.commit(values)
			return true
		}
		for _, op := range slices.Backward(s.made) {
			op.Erase()
		}
		return false
	}
}

func (s *state) makeAll(makers []maker) (all []*mlir.Value, ok bool) {
	results := s.op.Results()
	for _, m := range makers {
		var hint mlir.Type
		if len(all) < len(results) {
			hint = results[len(all)].Type()
		}
		values, ok := m.make(s, hint, s.op.Info())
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

func (c *compiler) makeValue(t *term, wanted mlir.TypeConstraint) maker {
	if t.Alias != "" {
		c.fail(t.start, "only what a rule matches can be given a name")
	}
	if t.isOp() {
		info := c.opInfo(t)
		index := c.resultIndex(t, info)
		c.checkScalars(t, resultConstraint(info, index), wanted)
		return c.makeOp(t, info, index)
	}
	if t.Spread {
		v := c.variable(t, t.Name)
		if v.kind != listKind {
			c.fail(t.start, "'%s' is %s, not %s", t.Name, v.kind, listKind)
		}
		return maker{make: func(s *state, _ mlir.Type, _ *mlir.OpInfo) ([]*mlir.Value, bool) {
			return s.regs[v.register].list, true
		}}
	}
	f := c.compute(t, valueKind, numberKind, boolKind)
	if f.kind == valueKind || f.kind == constantKind && t.Type == nil {
		if t.Type != nil {
			c.fail(t.start, "'%s' has its type already", c.source(t))
		}
		c.checkScalars(t, c.variables[t.Name+t.Constant].values, wanted)
		value := func(s *state) *mlir.Value {
			d, _ := f.eval(s)
			return d.value
		}
		return maker{
			func(s *state, _ mlir.Type, _ *mlir.OpInfo) ([]*mlir.Value, bool) {
				return []*mlir.Value{value(s)}, true
			},
			func(s *state) mlir.Type { return value(s).Type() },
		}
	}
	if f.fixed != nil {
		c.checkLiteral(t, *f.fixed, wanted)
	}
	return c.makeConstant(t, f)
}

// statedType returns the function for the type after t's colon, which gives nil if there is none.
func (c *compiler) statedType(t *term) func(*state) mlir.Type {
	if t.Type == nil {
		return func(*state) mlir.Type { return nil }
	}
	f := c.compute(t.Type.term(), typeKind)
	return func(s *state) mlir.Type {
		d, _ := f.eval(s)
		return mlir.Cast[mlir.Type](d.attr)
	}
}

func (c *compiler) makeConstant(t *term, f formula) maker {
	stated, text := c.statedType(t), c.source(t)
	return maker{func(s *state, hint mlir.Type, user *mlir.OpInfo) ([]*mlir.Value, bool) {
		d, ok := f.eval(s)
		if !ok {
			return nil, false
		}
		typ := cmp.Or(stated(s), hint, d.like)
		if typ == nil && d.attr != nil {
			typ = mlir.TypeOfAttr(d.attr)
		}
		if typ == nil {
			return nil, s.refuse("the type of '%s' cannot be inferred; state it, as in '%[1]s : i32'", text)
		}
		var v *mlir.Value
		if a := d.toConstant(s.ctx, typ); a != nil {
			v = s.materialize(user, a, typ)
		}
		return mlir.Maybe(v), v != nil || s.refuse("'%s' cannot be a constant of type %s", text, typ)
	}, stated}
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

const allResults = -1

// An opMaker builds one op of a replacement.
type opMaker struct {
	info *mlir.OpInfo
	// result is the one that is wanted, or allResults for the op that takes the root's place.
	result   int
	operands []maker
	names    []string
	props    []formula
	stated   func(*state) mlir.Type
	text     string
}

func (c *compiler) makeOp(t *term, info *mlir.OpInfo, result int) maker {
	m := &opMaker{info: info, result: result, stated: c.statedType(t), text: c.source(t)}
	for i, arg := range terms(t.Args) {
		m.operands = append(m.operands, c.makeValue(arg, operandConstraint(info, i)))
	}
	for _, p := range t.Props {
		m.names, m.props = append(m.names, p.Name), append(m.props, c.property(p, propConstraint(info, p.Name)))
	}
	if def := info.Def(); def != nil {
		if len(def.Regions)+len(def.Successors) > 0 {
			c.fail(t.start, "a rule cannot build '%s', which has regions or successors", def.Name)
		}
		for _, p := range def.Props {
			if p.Required() && !slices.Contains(m.names, p.Name) && !holdsSegments(def, p.Name) {
				c.fail(t.start, "'%s' needs the property '%s', as in %[1]s{%[2]s = ...}(...)", def.Name, p.Name)
			}
		}
	}
	return maker{m.make, m.knownType}
}

func holdsSegments(def *mlir.OpDef, prop string) bool {
	return slices.ContainsFunc(def.Operands, func(f mlir.Field) bool { return f.Segments == prop })
}

// inferTypes returns the type of each operand, and then that of the result, as far as the definition's
// rules derive them from those that are known.
func (m *opMaker) inferTypes(s *state, result mlir.Type) ([]mlir.Type, mlir.Type) {
	types := make([]mlir.Type, len(m.operands))
	known := map[mlir.Slot]mlir.Type{}
	for i, operand := range m.operands {
		if types[i] = operand.knownType(s); types[i] != nil {
			known[mlir.Slot{Kind: mlir.OperandSlot, Index: operandField(m.info, i)}] = types[i]
		}
	}
	if m.info.Def() == nil {
		// Nothing is known of an unregistered op, so a constant is taken to be like its neighbours.
		return slices.Repeat([]mlir.Type{cmp.Or(cmp.Or(types...), result)}, len(types)), nil
	}
	resultSlot := mlir.Slot{Kind: mlir.ResultSlot, Index: max(m.result, 0)}
	for _, guess := range []mlir.Type{nil, result} {
		known[resultSlot] = cmp.Or(known[resultSlot], guess)
		for _, rule := range m.info.Def().TypeRules().Plan(func(slot mlir.Slot) bool { return known[slot] != nil }) {
			if derived, ok := rule.Apply(nil, s.ctx, known[rule.From], 1); ok && len(derived) == 1 {
				known[rule.To] = derived[0]
			}
		}
	}
	for i := range types {
		if field := operandField(m.info, i); types[i] == nil && field >= 0 {
			types[i] = known[mlir.Slot{Kind: mlir.OperandSlot, Index: field}]
		}
	}
	return types, known[resultSlot]
}

func (m *opMaker) knownType(s *state) mlir.Type {
	if t := m.stated(s); t != nil {
		return t
	}
	_, t := m.inferTypes(s, nil)
	return t
}

func (m *opMaker) make(s *state, hint mlir.Type, _ *mlir.OpInfo) ([]*mlir.Value, bool) {
	stated := m.stated(s)
	hints, _ := m.inferTypes(s, cmp.Or(stated, hint))
	var operands []*mlir.Value
	for i, operand := range m.operands {
		values, ok := operand.make(s, hints[i], m.info)
		if !ok {
			return nil, false
		}
		operands = append(operands, values...)
	}
	props := make([]mlir.NamedAttr, len(m.props))
	for i, f := range m.props {
		d, ok := f.eval(s)
		if !ok {
			return nil, false
		}
		props[i] = mlir.NamedAttr{Name: m.names[i], Value: d.toProperty(s.ctx, propConstraint(m.info, m.names[i]))}
	}
	parts, inferred := assemble(m.info, operands, props)
	switch {
	case stated != nil && len(parts.Results) <= 1:
		parts.Results = []mlir.Type{stated}
	case inferred:
	case m.result == allResults:
		parts.Results = mlir.TypesOf(s.op.Results())
	case hint != nil:
		parts.Results = slices.Repeat([]mlir.Type{hint}, m.result+1)
	case m.info.Def() == nil && len(operands) > 0:
		parts.Results = slices.Repeat([]mlir.Type{operands[0].Type()}, m.result+1)
	default:
		return nil, s.refuse("the type of '%s' cannot be inferred; state it, as in '%[1]s : i32'", m.text)
	}
	op := s.builder.Build(m.info, parts)
	if err := verify.Op(op); err != nil {
		return nil, s.refuse("'%s' would be invalid: %s", m.text, mlir.DiagnosticsOf(err, op)[0].Message)
	}
	if m.result == allResults {
		return op.Results(), true
	}
	if m.result >= len(op.Results()) {
		return nil, s.refuse("'%s' has no result %d", m.text, m.result)
	}
	return op.Results()[m.result : m.result+1], true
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
