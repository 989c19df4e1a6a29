package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff/internal/bitflow"
	"github.com/gomlir/gomlir/mlir"
)

// A value of a float type need not hold such floats: SIMD code moves two floats as one double, and keeps masks in floats.
// Such a value is in disguise, and is followed as an integer is.

// A web is a set of values of one float type that are moved into each other.
type web struct {
	parent *web
	// computed says that some member is the operand or the result of arithmetic, loaded that one comes
	// from memory, and retyped that one is cast to or from another float type.
	computed, loaded, retyped bool
	// own and foreign say that the memory of some member has floats of its type, and of another.
	own, foreign bool
}

func (w *web) root() *web {
	for w.parent != nil {
		if w.parent.parent != nil {
			w.parent = w.parent.parent
		}
		w = w.parent
	}
	return w
}

func isFloats(v *mlir.Value) bool {
	return mlir.AnyFloat.Accepts(mlir.ElemType(v.Type())) && bitflow.Width(v.Type()) > 0
}

// webOf returns the web of a float that is no constant, and otherwise nil.
func (c *cargo) webOf(v *mlir.Value) *web {
	if v == nil || !isFloats(v) || mlir.ConstantOf(v) != nil {
		return nil
	}
	h := c.holder(v)
	if h.web == nil {
		h.web = new(web)
	}
	return h.web.root()
}

// onlyMoves reports whether an op does nothing to the floats that it takes and gives but to move their bits.
func (c *cargo) onlyMoves(n *node) bool {
	switch rule := n.rule.(type) {
	case Load, Store:
		store, _ := rule.(Store)
		bytes, _, _ := c.access(n)
		return bytes != nil && !store.Adds && !usesStack(n)
	case Linear:
		return slices.Contains([]opcode.Code{opcode.Select, opcode.Bitcast, opcode.Shuffle, opcode.ExtractLane, opcode.InsertLane},
			opcode.Of(n.op).Code)
	case nil:
		return n.callee != nil || n.op.Has(mlir.Terminator) && !mlir.Is[mlir.Call](n.op) && (n.in != c.root() || len(n.op.Successors()) > 0)
	}
	return false
}

func usesStack(n *node) bool {
	load, _ := n.rule.(Load)
	store, _ := n.rule.(Store)
	return load.Consumes || store.Pushes
}

func (c *cargo) findWebs() {
	for n := range c.everyNode() {
		for _, f := range n.flows {
			a, b := c.webOf(c.valueOf(f.from)), c.webOf(c.valueOf(f.to))
			if a != nil && b != nil && a != b && c.onlyMoves(n) && mlir.ElemType(c.valueOf(f.from).Type()) == mlir.ElemType(c.valueOf(f.to).Type()) {
				a.parent = b
			}
		}
	}
	for n := range c.everyNode() {
		_, loads := n.rule.(Load)
		computes := !c.onlyMoves(n)
		retypes := opcode.Of(n.op).Code == opcode.Bitcast && isFloats(n.op.Operand(0)) && isFloats(n.op.Result(0)) &&
			mlir.ElemType(n.op.Operand(0).Type()) != mlir.ElemType(n.op.Result(0).Type())
		for _, values := range [][]*mlir.Value{n.operands, n.op.Results()} {
			for _, v := range values {
				if w := c.webOf(v); w != nil {
					w.computed, w.loaded, w.retyped = w.computed || computes, w.loaded || loads, w.retyped || retypes
				}
			}
		}
	}
	for _, arg := range c.root().args {
		if w := c.webOf(arg); w != nil {
			w.computed = true
		}
	}
}

// isOnlyMoved reports whether v has a float type, but nothing shows that it holds such floats.
func (c *cargo) isOnlyMoved(v *mlir.Value) bool {
	w := c.webOf(v)
	return w != nil && !w.computed
}

// findDisguises looks at the memory of the loads and stores of floats that are only moved.
func (c *cargo) findDisguises(accesses []*node) {
	for _, n := range accesses {
		_, _, v := c.access(n)
		w := c.webOf(v)
		for f := range c.floatsAt(n) {
			own := f.Type == mlir.ElemType(v.Type())
			w.own, w.foreign = w.own || own, w.foreign || !own
		}
	}
}

// isBits reports whether v is an integer, or a float in disguise.
func (c *cargo) isBits(v *mlir.Value) bool {
	if w := c.webOf(v); w != nil {
		return !w.computed && (w.retyped || !w.loaded || w.foreign && !w.own)
	}
	return KindOf(v.Type()) == 0 && bitflow.Width(v.Type()) > 0
}
