package saturate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/egraph"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// A head is what a label stands for: all of an op but its operands, or a value that the graph does not compute.
type head struct {
	// model is such an op, in the workshop.
	model *mlir.Op
	leaf  *mlir.Value
	typ   mlir.Type

	registered bool
	constant   mlir.Attribute
	// flags are those of an op that computes, which may be dropped.
	flags opcode.Flags
	// plain is the label of the same op without flags, once it is asked for.
	plain *egraph.Label
	// sample is a second model, whose operands change.
	sample *mlir.Op
}

// heads knows the labels of a graph, and has a workshop: a block apart from the program, in which folds, rules and
// costs are tried on ops like those that nodes stand for.
type heads struct {
	all    []*head
	byHash map[uint64][]egraph.Label

	workshop *mlir.Block
	// keeper builds before the fence, and sketcher after it, where all goes at the next [heads.sweep].
	keeper, sketcher *mlir.Builder
	fence            *mlir.Op
	blanks           map[blank]*mlir.Value
	standIns         map[egraph.ID]*mlir.Value
	// classes has the class that a value in the workshop stands for, if there is one.
	classes map[*mlir.Value]egraph.ID
}

// A blank is one of the values of a type of which nothing is known.
type blank struct {
	number int
	typ    mlir.Type
}

// openWorkshop makes it inside empty copies of the ops round the scope, which may have a data layout.
func (h *heads) openWorkshop(root *mlir.Op) {
	var around []*mlir.Op
	for op := root; op != nil; op = op.Parent() {
		around = append(around, op)
	}
	b := mlir.NewBuilder(root.Context())
	b.Loc = root.Loc()
	for _, op := range slices.Backward(around) {
		parts := &mlir.Parts{Props: slices.Clone(op.Props()), Attrs: op.Attrs(), Regions: []*mlir.Region{new(mlir.Region)}, Exact: true}
		shell := b.Build(op.Info(), parts)
		b.Point = mlir.AtEnd(b.AddBlock(shell.Region(0)))
	}
	h.workshop = mlir.NewModule(b).Body()
	h.sketcher = b.At(mlir.AtEnd(h.workshop))
	h.fence = mlir.UnrealizedCast(h.sketcher, nil).Op()
	h.keeper = b.At(mlir.Before(h.fence))
	h.byHash, h.blanks = map[uint64][]egraph.Label{}, map[blank]*mlir.Value{}
	h.standIns, h.classes = map[egraph.ID]*mlir.Value{}, map[*mlir.Value]egraph.ID{}
}

func (h *heads) sweep() {
	for op := h.workshop.Last(); op != h.fence; op = h.workshop.Last() {
		delete(h.classes, mlir.First(op.Results()))
		op.Erase()
	}
}

func (h *heads) blank(number int, t mlir.Type) *mlir.Value {
	key := blank{number, t}
	if h.blanks[key] == nil {
		h.blanks[key] = h.workshop.AddArg(t, h.keeper.Loc)
	}
	return h.blanks[key]
}

// standIn returns a value for a class: its constant, or else one of its type.
func (u *scope) standIn(class egraph.ID) *mlir.Value {
	class = u.graph.Find(class)
	if constant, ok := u.constantIn(class); ok {
		return u.all[constant].model.Result(0)
	}
	v := u.standIns[class]
	if v == nil {
		v = u.workshop.AddArg(u.headOf(class).typ, u.keeper.Loc)
		u.standIns[class], u.classes[v] = v, class
	}
	return v
}

func (u *scope) headOf(node egraph.ID) *head { return u.all[u.graph.Label(node)] }

func (u *scope) newLabel(h *head, symbol egraph.Symbol) egraph.Label {
	u.all = append(u.all, h)
	return u.graph.NewLabel(symbol)
}

func (u *scope) leafLabel(v *mlir.Value) egraph.Label {
	return u.newLabel(&head{leaf: v, typ: v.Type()}, egraph.Symbol{})
}

func (u *scope) labelOf(op *mlir.Op) egraph.Label {
	if u.workshop == nil {
		u.openWorkshop(u.root)
	}
	hash, types := op.HashHead(), mlir.TypesOf(op.Operands())
	for _, l := range u.byHash[hash] {
		if model := u.all[l].model; model.SameHead(op) && mlir.HaveTypes(model.Operands(), types) {
			return l
		}
	}
	h := &head{model: u.keeper.Clone(op, nil), typ: op.Result(0).Type(), constant: mlir.ConstantOf(op.Result(0))}
	h.registered = op.Def() != nil
	if isArithmetic(op) {
		h.flags = opcode.FlagsOf(op)
	}
	for i, t := range types {
		h.model.SetOperand(i, u.blank(i, t))
	}
	symbol := egraph.Symbol{
		Kind: u.kinds[shape{op.Info(), len(types)}], Arity: len(types),
		Commutative: len(types) == 2 && types[0] == types[1] && u.config.Rules.Commutes(op.Info()),
	}
	if h.constant != nil {
		symbol.Kind = constantKind
	}
	l := u.newLabel(h, symbol)
	u.byHash[hash] = append(u.byHash[hash], l)
	return l
}

func (h *head) build(b *mlir.Builder, operands []*mlir.Value) *mlir.Op {
	op := b.Clone(h.model, nil)
	for i, v := range operands {
		op.SetOperand(i, v)
	}
	return op
}

// sampleOf returns an op like a node that is no leaf, on stand-ins. It is valid until the next call.
func (u *scope) sampleOf(node egraph.ID) *mlir.Op {
	h := u.headOf(node)
	if h.sample == nil {
		h.sample = u.keeper.Clone(h.model, nil)
	}
	for i, arg := range u.graph.Args(node) {
		h.sample.SetOperand(i, u.standIn(arg))
	}
	if op := h.sample; op.Has(mlir.Commutative) && len(op.Operands()) == 2 && constantComesFirst(op.Operands()) {
		op.SetOperands(op.Operand(1), op.Operand(0))
	}
	return h.sample
}

func constantComesFirst(pair []*mlir.Value) bool {
	return pair[0].Type() == pair[1].Type() && mlir.ConstantOf(pair[0]) != nil && mlir.ConstantOf(pair[1]) == nil
}

func (u *scope) cost(node egraph.ID) float64 {
	switch h := u.headOf(node); {
	case h.leaf != nil, u.config.Cost == nil && h.constant != nil:
		return 0
	case u.config.Cost == nil:
		return 1
	}
	// Sums of these must stay finite.
	const most = 1e100
	if cost := u.config.Cost(u.sampleOf(node)); !math.IsNaN(cost) {
		return min(max(cost, 0), most)
	}
	return most
}

func isArithmetic(op *mlir.Op) bool { return opcode.Declared(op).Code != "" || opcode.IsComposite(op) }

// isNumber reports whether op is a constant of builtin attributes. One of a dialect may be poison or undef.
func isNumber(op *mlir.Op) bool {
	if !op.Has(mlir.ConstantLike) || len(op.Results()) != 1 || len(op.Operands()) > 0 {
		return false
	}
	switch mlir.ConstantOf(op.Result(0)).(type) {
	case *mlir.IntegerAttr, *mlir.FloatAttr, *mlir.DenseAttr, *mlir.ArrayAttr, *mlir.StringAttr:
		return true
	}
	return false
}

// isMovable reports whether op can be a node.
func (s *Saturator) isMovable(op *mlir.Op) bool {
	switch {
	case len(op.Results()) != 1, len(op.Regions()) > 0, len(op.Successors()) > 0, rules.IsGoverned(op):
		return false
	case op.Def() == nil:
		return s.config.Rules.DeclaresPure(op.Name())
	case op.Has(mlir.ConstantLike):
		return isNumber(op)
	}
	// An op without operands may depend on where it stands, as linalg.index does.
	return (s.named[op.Info()] || isArithmetic(op)) && len(op.Operands()) > 0 && mlir.IsEffectFree(op) && mlir.IsRemovable(op)
}

func (u *scope) describe(l egraph.Label) string {
	h := u.all[l]
	switch {
	case h.constant != nil:
		return mlir.Brief(h.constant)
	case h.leaf != nil && h.leaf.IsArg():
		return fmt.Sprintf("argument %d : %s", h.leaf.Index(), mlir.Brief(h.typ))
	case h.leaf != nil:
		return fmt.Sprintf("result %d of %s : %s", h.leaf.Index(), h.leaf.Op().Name(), mlir.Brief(h.typ))
	}
	words, info := []string{h.model.Name()}, h.model.Info()
	for i, p := range info.Props() {
		switch value := h.model.PropAt(i); {
		case value == nil, value == info.Default(i):
		case p.Kind().Enum != nil:
			words = append(words, p.Kind().Enum.Text(mlir.EnumValue(value)))
		default:
			words = append(words, p.Name+"="+mlir.Brief(value))
		}
	}
	return strings.Join(words, " ")
}
