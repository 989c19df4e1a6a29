package llvmir

import (
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// hintProps maps the metadata that can be attached to an instruction to its property.
// Those that start with "llvm." are discardable attributes.
var hintProps = map[string]string{
	"tbaa": "tbaa", "alias.scope": "alias_scopes", "noalias": "noalias_scopes", "llvm.access.group": "access_groups",
	"llvm.loop": "loop_annotation", "prof": "branch_weights", "mmra": "llvm.mmra",
	"dereferenceable": "dereferenceable", "dereferenceable_or_null": "dereferenceable",
	"nontemporal": "nontemporal", "invariant.load": "invariant", "invariant.group": "invariantGroup",
	"noundef": "llvm.noundef", "nonnull": "llvm.nonnull", "align": "llvm.align", "range": "llvm.range",
}

// attach gives op the metadata of its instruction. The op is nil for a phi.
func (c *converter) attach(op *mlir.Op, in *ll.Instr) {
	var rest metadataTable
	for _, a := range in.Attachments {
		if a.Kind == "llvm.loop" && op != nil {
			c.keepLoopProperties(&rest, a)
		}
		switch {
		case a.Kind == "DIAssignID":
			c.noteAssignment(in, a.Node)
		case op != nil && c.attachHint(op, a):
		case op != nil && outlastsPasses(a.Kind, op):
			c.keep(&rest, a)
		case a.Kind != "llvm.loop" || op == nil || c.hint(a.Kind, a.Node) != nil:
			c.dropMetadata(a, "on "+in.Op.String())
		}
	}
	if rest != nil {
		op.SetAttr(llvm.MetadataAttrName, rest.attr(c.ctx))
	}
}

// outlastsPasses reports whether metadata stays true on op while passes that do not know it move, copy and inline the op.
func outlastsPasses(kind string, op *mlir.Op) bool {
	switch kind {
	case "tbaa", "tbaa.struct", "alias.scope", "noalias", "llvm.access.group", "llvm.mem.parallel_loop_access", "llvm.loop",
		"memprof", "callsite", "irr_loop", "nofree", "captures", "invariant.group", "invariant.load":
		return false
	case "prof":
		return !op.Has(mlir.Terminator)
	}
	return true
}

func (c *converter) attachHint(op *mlir.Op, a ll.Attachment) bool {
	name := hintProps[a.Kind]
	prop := op.Info().PropIndex(name)
	discardable := a.Kind == "mmra" || op.Def() == llvm.LoadDef && strings.HasPrefix(name, "llvm.")
	if prop < 0 && !discardable {
		return false
	}
	switch value := c.hint(a.Kind, a.Node); {
	case value == nil, a.Kind == "prof" && len(mlir.IntsValue(value)) != len(op.Successors()):
		return false
	case discardable:
		op.SetAttr(name, value)
	default:
		c.b.SetPropAt(op, prop, value)
	}
	return true
}

// hint converts a node that is attached as the given kind, or returns nil if it is not of that form.
func (c *converter) hint(kind string, n *ll.Node) mlir.Attribute {
	first := n.At(0).Int()
	switch kind {
	case "nontemporal", "invariant.load", "invariant.group", "noundef", "nonnull":
		return mlir.UnitValue
	case "align":
		if first != nil {
			return c.ctx.IntAttr(mlir.I64, first.Int())
		}
	case "dereferenceable", "dereferenceable_or_null":
		if first != nil {
			return llvm.NewDereferenceableAttr(c.ctx, first.Int(), kind != "dereferenceable")
		}
	case "range":
		if upper := n.At(1).Int(); len(n.Operands) == 2 && first != nil && upper != nil && first.Type == upper.Type {
			return c.ctx.DefinedAttr(llvm.ConstantRangeDef, c.number(first), c.number(upper))
		}
	case "prof":
		from := 1
		if n.At(1).Str() == "expected" {
			from++
		}
		if weights := intsIn(n, from); weights != nil && n.At(0).Str() == "branch_weights" {
			return c.ctx.IntsAttr(mlir.I32, weights...)
		}
	default:
		value, ok := c.knownHints[hintKey{kind, n}]
		if !ok {
			value = c.hints.graph(kind, n)
			c.knownHints[hintKey{kind, n}] = value
		}
		return value
	}
	return nil
}

// A hintImporter converts the hints whose nodes refer to others, each node once.
// Many goroutines may use it.
type hintImporter struct {
	ctx    *mlir.Context
	debug  *debugImporter
	losses *losses

	mu    sync.Mutex
	done  map[hintKey]mlir.Attribute
	plain map[*ll.Node]plainNode
	// unknown has the properties of each loop that its annotation has no place for.
	unknown map[*ll.Node][]*ll.Node
	depth   int
}

type hintKey struct {
	role string
	node *ll.Node
}

func (h *hintImporter) init(ctx *mlir.Context, debug *debugImporter, losses *losses) {
	h.ctx, h.debug, h.losses, h.done = ctx, debug, losses, map[hintKey]mlir.Attribute{}
	h.plain, h.unknown = map[*ll.Node]plainNode{}, map[*ll.Node][]*ll.Node{}
}

func (h *hintImporter) graph(kind string, n *ll.Node) mlir.Attribute {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.depth = 0
	return h.as(kind, ll.Operand{Node: n})
}

// as converts a tuple in some role. It returns nil if the operand is no tuple, is part of a cycle or has the wrong form.
func (h *hintImporter) as(role string, operand ll.Operand) mlir.Attribute {
	key := hintKey{role, operand.Tuple()}
	if attr, ok := h.done[key]; ok || key.node == nil {
		return attr
	}
	h.depth++
	if h.depth > maxMetadataDepth {
		ll.Fail(key.node.Pos, "metadata nests deeper than the limit of %d", maxMetadataDepth)
	}
	h.done[key] = nil
	attr := h.convert(role, key.node)
	if attr != nil && mlir.VerifyAttr(attr) != nil {
		attr = nil
	}
	h.depth--
	h.done[key] = attr
	return attr
}

func (h *hintImporter) convert(role string, n *ll.Node) mlir.Attribute {
	switch role {
	case "tbaa":
		return h.list(h.as("tbaa tag", ll.Operand{Node: n}))
	case "tbaa tag":
		return h.tbaaTag(n)
	case "tbaa type":
		return h.tbaaType(n)
	case "alias.scope", "noalias":
		return h.listOf("scope", n.Operands)
	case "scope":
		return h.ctx.DefinedAttr(llvm.AliasScopeDef, h.identity(n), h.as("domain", n.At(1)), h.text(n.At(2)))
	case "domain":
		return h.ctx.DefinedAttr(llvm.AliasScopeDomainDef, h.identity(n), h.text(n.At(1)))
	case "llvm.access.group":
		if len(n.Operands) == 0 {
			return h.listOf("group", []ll.Operand{{Node: n}})
		}
		return h.listOf("group", n.Operands)
	case "group":
		if n.Distinct && len(n.Operands) == 0 {
			return h.ctx.DefinedAttr(llvm.AccessGroupDef, h.ctx.NewDistinct(mlir.UnitValue))
		}
	case "mmra":
		if len(n.Operands) == 2 && n.At(0).IsString() {
			return h.ctx.DefinedAttr(llvm.MMRATagDef, h.text(n.At(0)), h.text(n.At(1)))
		}
		return h.listOf(role, n.Operands)
	case "llvm.loop":
		return h.loop(n)
	}
	return nil
}

func (h *hintImporter) list(elems ...mlir.Attribute) mlir.Attribute {
	if slices.Contains(elems, nil) {
		return nil
	}
	return h.ctx.ArrayAttr(elems...)
}

func (h *hintImporter) listOf(role string, operands []ll.Operand) mlir.Attribute {
	elems := make([]mlir.Attribute, len(operands))
	for i, operand := range operands {
		elems[i] = h.as(role, operand)
	}
	return h.list(elems...)
}

func (h *hintImporter) text(operand ll.Operand) mlir.Attribute {
	if !operand.IsString() {
		return nil
	}
	return h.ctx.StringAttr(operand.Str())
}

// identity returns the id of a node that starts with itself or with a name.
func (h *hintImporter) identity(n *ll.Node) mlir.Attribute {
	if n.At(0).Node == n {
		return h.ctx.NewDistinct(mlir.UnitValue)
	}
	return h.text(n.At(0))
}

func (h *hintImporter) tbaaTag(n *ll.Node) mlir.Attribute {
	if n.At(0).IsString() { // an old tag is just a scalar type
		scalar := h.as("tbaa type", ll.Operand{Node: n})
		return h.ctx.DefinedAttr(llvm.TBAATagDef, scalar, scalar, h.ctx.IntAttr(mlir.I64, 0))
	}
	numbers := intsIn(n, 2)
	if len(numbers) != 1 && len(numbers) != 2 {
		return nil
	}
	constant := mlir.BoolAttr(len(numbers) == 2 && numbers[1] != 0)
	return h.ctx.DefinedAttr(llvm.TBAATagDef, h.as("tbaa type", n.At(0)), h.as("tbaa type", n.At(1)),
		h.ctx.IntAttr(mlir.I64, numbers[0]), constant)
}

func (h *hintImporter) tbaaType(n *ll.Node) mlir.Attribute {
	id := h.text(n.At(0))
	if len(n.Operands) <= 1 {
		return h.ctx.DefinedAttr(llvm.TBAARootDef, id)
	}
	var members []mlir.Attribute
	for i := 1; i < len(n.Operands); i += 2 {
		member, offset := h.as("tbaa type", n.At(i)), n.At(i+1).Int()
		switch {
		case member == nil, offset == nil && len(n.Operands) > 2:
			return nil
		case offset == nil:
			members = append(members, llvm.NewTBAAMemberAttr(h.ctx, member, 0))
		default:
			members = append(members, llvm.NewTBAAMemberAttr(h.ctx, member, offset.Int()))
		}
	}
	return h.ctx.DefinedAttr(llvm.TBAATypeDescDef, id, h.list(members...))
}
