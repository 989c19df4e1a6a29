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
	// integers is sorted, and ofIntegers has the branch for each.
	integers   []int64
	ofIntegers []*tree
	ops        []opBranch
}

// An opBranch is for ops of one shape.
type opBranch struct {
	opShape
	tree *tree
}

type opShape struct {
	info *mlir.OpInfo
	// operands is anyOperands if their number is open, and the path then passes over them.
	operands int
	commutes bool
	// predicate, unless it is nil, is the value of the property with that index.
	predicate      mlir.Attribute
	predicateIndex int
}

const anyOperands = -1

// longestPath bounds the branches for one rule, and with them the orders of commutative ops that a search tries.
const longestPath = 16

func (t *tree) opBranch(shape opShape) *tree {
	i := slices.IndexFunc(t.ops, func(b opBranch) bool { return b.opShape == shape })
	if i < 0 {
		i, t.ops = len(t.ops), append(t.ops, opBranch{shape, new(tree)})
	}
	return t.ops[i].tree
}

func (t *tree) integerBranch(n int64) *tree {
	i, found := slices.BinarySearch(t.integers, n)
	if !found {
		t.integers, t.ofIntegers = slices.Insert(t.integers, i, n), slices.Insert(t.ofIntegers, i, new(tree))
	}
	return t.ofIntegers[i]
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
			if len(pending)+len(m.Args) > len(descent{}.pending) {
				shape.operands = anyOperands
			}
			t = t.opBranch(shape)
			if shape.operands != anyOperands {
				pending = slices.Concat(m.Args, pending)
			}
		case m.Form == Literal && m.fixed.integer != nil && m.fixed.integer.IsInt64():
			t = t.integerBranch(m.fixed.integer.Int64())
		case m.Form == Literal, m.Form == Constant:
			t = grown(&t.constant)
		default:
			t = grown(&t.anything)
		}
	}
	t.rules = append(t.rules, position)
}

func shapeOf(m *Term) opShape {
	shape := opShape{info: m.Op, operands: len(m.Args), commutes: m.Commutes}
	if n := len(m.Args); n > 0 && m.Args[n-1].Form == Rest {
		shape.operands = anyOperands
	}
	if i := predicateOf(m.Op); i >= 0 {
		prop := m.Op.Props()[i]
		if said := m.property(prop.Name); said != nil && said.Form == Literal {
			shape.predicateIndex = i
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

// A descent is one search of a tree.
type descent struct {
	found []int
	// pending has the values that the next branches are about, the first last. Each branch takes one, and an op adds its operands.
	pending [2 * longestPath]*mlir.Value
}

// candidates is the [rewrite.Index] of the file's rules.
func (f *File) candidates(positions []int, op *mlir.Op) []int {
	root := f.trees[op.Info()]
	if root == nil {
		return positions
	}
	d := descent{found: positions}
	d.op(root, op, 0)
	found := d.found[len(positions):]
	slices.Sort(found)
	return d.found[:len(positions)+len(slices.Compact(found))]
}

// next goes on from t with n pending values.
func (d *descent) next(t *tree, n int) {
	d.found = append(d.found, t.rules...)
	if n == 0 {
		return
	}
	n--
	v := d.pending[n]
	if t.anything != nil {
		d.next(t.anything, n)
	}
	if op := v.Op(); op != nil {
		d.op(t, op, n)
		if (t.constant != nil || t.integers != nil) && op.Has(mlir.ConstantLike) {
			d.constant(t, v, n)
		}
	}
	d.pending[n] = v
}

func (d *descent) constant(t *tree, v *mlir.Value, n int) {
	if t.constant != nil {
		d.next(t.constant, n)
	}
	if t.integers == nil {
		return
	}
	number, isInteger := mlir.ConstInt(v)
	if !isInteger || number.Width() > 64 {
		for _, each := range t.ofIntegers {
			d.next(each, n)
		}
		return
	}
	if i, found := slices.BinarySearch(t.integers, number.Int64()); found {
		d.next(t.ofIntegers[i], n)
	}
	if !number.IsNegative() {
		return
	}
	if i, found := slices.BinarySearch(t.integers, int64(number.Uint64())); found {
		d.next(t.ofIntegers[i], n)
	}
}

func (d *descent) op(t *tree, op *mlir.Op, n int) {
	info, operands := op.Info(), op.Operands()
	for i := range t.ops {
		switch b := &t.ops[i]; {
		case b.info != info, b.predicate != nil && b.predicate != op.PropAt(b.predicateIndex):
		case b.operands == anyOperands:
			d.next(b.tree, n)
		case b.operands == len(operands):
			for j, v := range operands {
				d.pending[n+len(operands)-1-j] = v
			}
			d.next(b.tree, n+len(operands))
			if b.commutes {
				d.pending[n], d.pending[n+1] = operands[0], operands[1]
				d.next(b.tree, n+2)
			}
		}
	}
}
