package llvmir

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// maxMetadataSize bounds the operands of a node, counting those of a shared node each time, as its text does.
const maxMetadataSize = 1 << 22

// A plainNode is metadata that the dialect has no attribute for, as builtin attributes.
type plainNode struct {
	attr mlir.Attribute // nil if there is none, and while the node is being converted
	size int
}

// plainMetadata converts metadata whatever it means: a tuple to an array, which a distinct attribute wraps if
// the tuple is distinct, null to unit, and a global to its symbol. It returns nil for a cycle through several
// nodes, a constant expression or a local value.
func (c *converter) plainMetadata(operand ll.Operand) mlir.Attribute {
	c.hints.mu.Lock()
	defer c.hints.mu.Unlock()
	return c.plainOperand(operand, 0).attr
}

func (c *converter) plainOperand(operand ll.Operand, depth int) plainNode {
	switch v := operand.Value(); {
	case operand.IsNull():
		return plainNode{mlir.UnitValue, 1}
	case operand.IsString():
		return plainNode{c.ctx.StringAttr(operand.Str()), 1}
	case v != nil && (v.Kind == ll.Number || v.Kind == ll.Address):
		return plainNode{c.literal(v), 1}
	case v != nil:
		return plainNode{c.typedLiteral(v), 1}
	case operand.Tuple() == nil:
		return plainNode{c.debug.root(operand.Node, mlir.AnyAttr), 1}
	}
	node, ok := c.hints.plain[operand.Node]
	if !ok && depth < ll.MaxNesting {
		c.hints.plain[operand.Node] = plainNode{}
		node = c.plainTuple(operand.Node, depth)
		c.hints.plain[operand.Node] = node
	}
	return node
}

func (c *converter) plainTuple(n *ll.Node, depth int) plainNode {
	c.poller.Poll()
	elems, size, distinct := make([]mlir.Attribute, len(n.Operands)), 1, n.Distinct
	for i, operand := range n.Operands {
		if operand.Node == n {
			elems[i], distinct = c.ctx.DictWith(nil, selfKey, mlir.UnitValue), true
			continue
		}
		elem := c.plainOperand(operand, depth+1)
		elems[i], size = elem.attr, size+elem.size
		if elem.attr == nil || size > maxMetadataSize {
			return plainNode{}
		}
	}
	if distinct {
		return plainNode{c.ctx.NewDistinct(c.ctx.ArrayAttr(elems...)), size}
	}
	return plainNode{c.ctx.ArrayAttr(elems...), size}
}

// typedLiteral returns a dictionary of a constant's type and its literal, or nil.
func (c *converter) typedLiteral(v *ll.Value) mlir.Attribute {
	value := c.literal(v)
	if value == nil {
		return nil
	}
	return c.ctx.DictAttr(mlir.NamedAttr{Name: constantTypeKey, Value: c.typ(v.Type)}, mlir.NamedAttr{Name: constantValueKey, Value: value})
}

// literal returns one attribute for a constant that is made of numbers and addresses, or else nil.
func (c *converter) literal(v *ll.Value) mlir.Attribute {
	switch v.Kind {
	case ll.Zero:
		return llvm.NewZeroAttr(c.ctx)
	case ll.Undef:
		return llvm.NewUndefAttr(c.ctx)
	case ll.Poison:
		return llvm.NewPoisonAttr(c.ctx)
	case ll.Address:
		return c.symbolRef(v.Global)
	case ll.Aggregate:
		parts := make([]mlir.Attribute, len(v.Elems))
		for i, elem := range v.Elems {
			parts[i] = c.literal(elem)
		}
		return c.hints.list(parts...)
	}
	return c.constantAttr(v)
}

// A metadataTable gathers nodes by their kind, for the attribute llvm.metadata.
type metadataTable map[string][]mlir.Attribute

// keep adds a node to a table. What is not known to be a hint must not be lost.
func (c *converter) keep(table *metadataTable, a ll.Attachment) {
	node := c.plainMetadata(ll.Operand{Node: a.Node})
	if node == nil {
		c.dropMetadata(a, "with a cycle, a constant expression or too many operands")
		return
	}
	if *table == nil {
		*table = metadataTable{}
	}
	(*table)[a.Kind] = append((*table)[a.Kind], node)
}

// pureHints lists the kinds of metadata without which a program computes, links and loads as before.
// Those in hintProps are hints too.
var pureHints = []string{
	"tbaa.struct", "fpmath", "unpredictable", "irr_loop", "callees", "callback", "annotation", "memprof", "callsite", "srcloc",
	"llvm.mem.parallel_loop_access", "noalias.addrspace", "nofree", "captures", "heapallocsite", "DIAssignID", "amdgpu.uniform",
}

// dropMetadata warns of a hint, and refuses anything else.
func (c *converter) dropMetadata(a ll.Attachment, where string) {
	what := "!" + ll.Printable(a.Kind) + " " + where
	if hintProps[a.Kind] == "" && !slices.Contains(pureHints, a.Kind) {
		unsupported(a.Pos, what)
	}
	c.losses.add(lostMetadata, a.Pos, what)
}

func (t metadataTable) attr(ctx *mlir.Context) mlir.Attribute {
	if t == nil {
		return nil
	}
	entries := make([]mlir.NamedAttr, 0, len(t))
	for kind, nodes := range t {
		entries = append(entries, mlir.NamedAttr{Name: kind, Value: ctx.ArrayAttr(nodes...)})
	}
	return ctx.DictAttr(entries...)
}
