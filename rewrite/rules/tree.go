package rules

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A tree finds the rules that may match an op, in a time that depends on the op rather than on their number. Each rule is
// a path, with a branch for each part of its pattern, from left to right. What the tree leaves open, the rule's steps decide.
type tree struct {
	// rules has the positions of those whose paths end here.
	rules              []int
	anything, constant *tree
	integers           map[int64]*tree
	ops                map[opShape]*tree
}

// An opShape is what a branch asks of an op.
type opShape struct {
	info *mlir.OpInfo
	// operands is anyOperands if their number is open, and the path then passes over them.
	operands int
	// predicate is the value of the op's [predicateOf], or nil for any.
	predicate mlir.Attribute
}

const anyOperands = -1

// longestPath bounds the branches for one rule, and with them the orders of commutative ops that a search tries.
const longestPath = 16

func branch[K comparable](branches *map[K]*tree, key K) *tree {
	if *branches == nil {
		*branches = map[K]*tree{}
	}
	if (*branches)[key] == nil {
		(*branches)[key] = new(tree)
	}
	return (*branches)[key]
}

func grown(t **tree) *tree {
	if *t == nil {
		*t = new(tree)
	}
	return *t
}

func (t *tree) add(pattern *Term, position int) {
	pending := []*Term{pattern}
	for depth := 0; depth < longestPath && len(pending) > 0; depth++ {
		m := pending[0]
		pending = pending[1:]
		switch {
		case m.Form == Op:
			shape := shapeOf(m)
			t = branch(&t.ops, shape)
			if shape.operands != anyOperands {
				pending = slices.Concat(m.Args, pending)
			}
		case m.Form == Literal && m.fixed.integer != nil && m.fixed.integer.IsInt64():
			t = branch(&t.integers, m.fixed.integer.Int64())
		case m.Form == Literal, m.Form == Constant:
			t = grown(&t.constant)
		default:
			t = grown(&t.anything)
		}
	}
	t.rules = append(t.rules, position)
}

func shapeOf(m *Term) opShape {
	shape := opShape{info: m.Op, operands: len(m.Args)}
	if n := len(m.Args); n > 0 && m.Args[n-1].Form == Rest {
		shape.operands = anyOperands
	}
	if i := predicateOf(m.Op); i >= 0 {
		prop := m.Op.Props()[i]
		if said := m.property(prop.Name); said != nil && said.Form == Literal {
			shape.predicate = said.fixed.toProperty(m.Op.Context(), prop.Is)
		}
	}
	return shape
}

// predicateOf returns the index of the property that must be one of several cases, as that of a comparison is, or -1.
func predicateOf(info *mlir.OpInfo) int {
	for i := range info.Props() {
		if p := &info.Props()[i]; p.Required() && p.Kind().Enum != nil && !p.Kind().Enum.Flags {
			return i
		}
	}
	return -1
}

// A descent is one search of a file's tree.
type descent struct {
	file  *File
	found []int
}

// pendingValues is a list of the values that the next branches are about.
type pendingValues struct {
	values []*mlir.Value
	then   *pendingValues
}

// candidates is the [rewrite.Index] of the file's rules.
func (f *File) candidates(positions []int, op *mlir.Op) []int {
	d := descent{file: f, found: positions}
	d.op(&f.tree, op, nil)
	found := d.found[len(positions):]
	slices.Sort(found)
	return d.found[:len(positions)+len(slices.Compact(found))]
}

func (d *descent) next(t *tree, pending *pendingValues) {
	if t == nil {
		return
	}
	d.found = append(d.found, t.rules...)
	for pending != nil && len(pending.values) == 0 {
		pending = pending.then
	}
	if pending == nil {
		return
	}
	v, rest := pending.values[0], pendingValues{pending.values[1:], pending.then}
	d.next(t.anything, &rest)
	if v.Op() == nil {
		return
	}
	d.op(t, v.Op(), &rest)
	if t.constant == nil && t.integers == nil || !v.Op().Has(mlir.ConstantLike) {
		return
	}
	d.next(t.constant, &rest)
	n, isInteger := mlir.ConstInt(v)
	if !isInteger || n.Width() > 64 {
		for _, each := range t.integers {
			d.next(each, &rest)
		}
		return
	}
	d.next(t.integers[n.Int64()], &rest)
	if n.IsNegative() && n.Width() < 64 {
		d.next(t.integers[int64(n.Uint64())], &rest)
	}
}

func (d *descent) op(t *tree, op *mlir.Op, rest *pendingValues) {
	if t.ops == nil {
		return
	}
	d.operands(t, op, nil, rest)
	if i := predicateOf(op.Info()); i >= 0 && op.PropAt(i) != nil {
		d.operands(t, op, op.PropAt(i), rest)
	}
}

func (d *descent) operands(t *tree, op *mlir.Op, predicate mlir.Attribute, rest *pendingValues) {
	operands := op.Operands()
	d.next(t.ops[opShape{op.Info(), anyOperands, predicate}], rest)
	below := t.ops[opShape{op.Info(), len(operands), predicate}]
	d.next(below, &pendingValues{operands, rest})
	if below != nil && len(operands) == 2 && d.file.Commutes(op.Info()) {
		d.next(below, &pendingValues{operands[1:], &pendingValues{operands[:1], rest}})
	}
}
