package saturate

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
	"github.com/gomlir/gomlir/rewrite/egraph"
)

// simplify is the rule that every graph has. It refines a node by its fold, by the constant that it is known to be, by the same op
// on simpler operands, and by that without flags.
func (u *scope) simplify(m *egraph.Match) {
	node, l := m.Node(0), m.Label(0)
	args := u.graph.Args(node)
	if len(args) == 0 {
		return
	}
	refine := func(to egraph.ID, reason string) {
		if to != egraph.None {
			u.graph.Refine(node, to, reason)
		}
	}
	if folded, _, ok := u.fold(l, args); ok {
		refine(folded, "fold")
		return
	}
	if constant, ok := u.knownConstant(node); ok {
		refine(u.graph.Add(constant), "known-bits")
		return
	}
	simpler, shrinks := make([]egraph.ID, 0, 3), false
	for _, arg := range args {
		simplest, smaller := u.graph.Simplest(arg)
		simpler, shrinks = append(simpler, simplest), shrinks || smaller
	}
	plain := u.withoutFlags(l)
	if plain == l && !slices.Equal(simpler, args) || shrinks {
		lifted, _ := u.add(l, simpler)
		refine(lifted, "")
	} else if plain != l {
		stripped, _ := u.add(plain, simpler)
		refine(stripped, "drop-flags")
	}
}

// add returns a node, or what it folds to and whether that is equal to it. It returns None if the graph is full.
func (u *scope) add(l egraph.Label, args []egraph.ID) (node egraph.ID, equal bool) {
	if u.all[l].registered {
		if folded, equal, ok := u.fold(l, args); ok {
			return folded, equal
		}
	}
	return u.graph.Add(l, args...), true
}

// A foldKey has, for each operand, the label of its constant, or else -1 less the first operand that is equal to it.
type foldKey struct {
	label    egraph.Label
	operands [3]egraph.Label
}

// A folding is an operand, or if that is negative a constant.
type folding struct {
	operand      int
	constant     egraph.Label
	folds, equal bool
}

func (u *scope) fold(l egraph.Label, args []egraph.ID) (node egraph.ID, equal, folds bool) {
	key, promising := foldKey{label: l}, false
	if len(args) > len(key.operands) || !u.all[l].registered {
		return egraph.None, false, false
	}
	for i, arg := range args {
		constant, isConstant := u.constantIn(arg)
		first := 0
		for u.graph.Find(args[first]) != u.graph.Find(arg) {
			first++
		}
		key.operands[i], promising = egraph.Label(-1-first), promising || isConstant || first < i
		if isConstant {
			key.operands[i] = constant
		}
	}
	if !promising {
		return egraph.None, false, false
	}
	f, known := u.folds[key]
	if !known {
		f = u.tryFold(key, len(args))
		u.folds[key] = f
	}
	switch {
	case !f.folds:
		return egraph.None, false, false
	case f.operand >= 0:
		return args[f.operand], f.equal, true
	}
	return u.graph.Add(f.constant), f.equal, true
}

func (u *scope) tryFold(key foldKey, arity int) folding {
	defer u.sweep()
	h := u.all[key.label]
	operands := make([]*mlir.Value, arity)
	for i, l := range key.operands[:arity] {
		if l >= 0 {
			operands[i] = u.all[l].model.Result(0)
		} else {
			operands[i] = u.blank(int(-1-l), h.model.Operand(i).Type())
		}
	}
	// A fold may change its op, as in putting a constant last, and may then do more.
	const mostFolds = 3
	op := h.build(u.sketcher, operands)
	result := mlir.InPlace
	for i := 0; i < mostFolds && result == mlir.InPlace; i++ {
		var constants []mlir.Attribute
		for _, v := range op.Operands() {
			constants = append(constants, mlir.ConstantOf(v))
		}
		result = mlir.Fold(op, constants)
	}
	v, _ := result.(*mlir.Value)
	if a, ok := result.(mlir.Attribute); ok {
		v = u.sketcher.Materialize(op.Info(), a, h.typ)
	}
	f := folding{operand: slices.Index(operands, v)}
	if v == nil || v.Type() != h.typ || f.operand < 0 && (v.Op() == nil || !isNumber(v.Op())) {
		return f
	}
	if f.operand < 0 {
		f.constant = u.labelOf(v.Op())
	}
	f.folds, f.equal = true, keepsPoison(h.build(u.sketcher, operands).Result(0), v)
	return f
}

func (u *scope) knownConstant(node egraph.ID) (egraph.Label, bool) {
	h := u.headOf(node)
	if !h.registered {
		return 0, false
	}
	n, ok := u.facts().ofClass(u, node).Constant()
	if !ok {
		return 0, false
	}
	defer u.sweep()
	elem := mlir.ElemType(h.typ)
	a := constfold.Splat(h.model.Context(), h.typ, h.model.Context().WideIntAttr(elem, n.SExt(mlir.BitWidth(elem))))
	if a == nil {
		return 0, false
	}
	v := u.sketcher.Materialize(h.model.Info(), a, h.typ)
	if v == nil || !isNumber(v.Op()) {
		return 0, false
	}
	return u.labelOf(v.Op()), true
}

// withoutFlags returns the label of the op that is like another, but promises nothing.
func (u *scope) withoutFlags(l egraph.Label) egraph.Label {
	h := u.all[l]
	if h.flags == 0 {
		return l
	}
	if h.plain != nil {
		return *h.plain
	}
	flags := h.flags
	defer u.sweep()
	op := h.build(u.sketcher, nil)
	for i, p := range op.Info().Props() {
		value := op.PropAt(i)
		op.SetPropAt(i, op.Info().Default(i))
		if p.Required() && p.Kind().Storage == mlir.BoolStorage {
			op.SetPropAt(i, mlir.False)
		}
		if fewer := opcode.FlagsOf(op); fewer != flags && fewer&^flags == 0 {
			flags = fewer
		} else {
			op.SetPropAt(i, value)
		}
	}
	h.plain = new(u.labelOf(op))
	return *h.plain
}
