package llvmir

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// A loopHint says where a property of an LLVM loop goes: to a parameter of the
// annotation, or with a group to a parameter of that parameter.
type loopHint struct {
	group, param string
	// negated is set where LLVM says "enable" and the dialect "disable".
	negated bool
}

// loopHints goes by a property's name without "llvm." or "llvm.loop.".
var loopHints = map[string]loopHint{
	"disable_nonforced": {param: "disableNonforced"},
	"mustprogress":      {param: "mustProgress"},
	"isvectorized":      {param: "isVectorized"},
	"parallel_accesses": {param: "parallelAccesses"},

	"vectorize.enable":              {"vectorize", "disable", true},
	"vectorize.predicate.enable":    {"vectorize", "predicateEnable", false},
	"vectorize.scalable.enable":     {"vectorize", "scalableEnable", false},
	"vectorize.width":               {"vectorize", "width", false},
	"vectorize.followup_vectorized": {"vectorize", "followupVectorized", false},
	"vectorize.followup_epilogue":   {"vectorize", "followupEpilogue", false},
	"vectorize.followup_all":        {"vectorize", "followupAll", false},
	"interleave.count":              {"interleave", "count", false},

	"unroll.enable":             {"unroll", "disable", true},
	"unroll.disable":            {"unroll", "disable", false},
	"unroll.count":              {"unroll", "count", false},
	"unroll.runtime.disable":    {"unroll", "runtimeDisable", false},
	"unroll.full":               {"unroll", "full", false},
	"unroll.followup_unrolled":  {"unroll", "followupUnrolled", false},
	"unroll.followup_remainder": {"unroll", "followupRemainder", false},
	"unroll.followup_all":       {"unroll", "followupAll", false},

	"unroll_and_jam.enable":                   {"unrollAndJam", "disable", true},
	"unroll_and_jam.disable":                  {"unrollAndJam", "disable", false},
	"unroll_and_jam.count":                    {"unrollAndJam", "count", false},
	"unroll_and_jam.followup_outer":           {"unrollAndJam", "followupOuter", false},
	"unroll_and_jam.followup_inner":           {"unrollAndJam", "followupInner", false},
	"unroll_and_jam.followup_remainder_outer": {"unrollAndJam", "followupRemainderOuter", false},
	"unroll_and_jam.followup_remainder_inner": {"unrollAndJam", "followupRemainderInner", false},
	"unroll_and_jam.followup_all":             {"unrollAndJam", "followupAll", false},

	"distribute.enable":              {"distribute", "disable", true},
	"distribute.followup_coincident": {"distribute", "followupCoincident", false},
	"distribute.followup_sequential": {"distribute", "followupSequential", false},
	"distribute.followup_fallback":   {"distribute", "followupFallback", false},
	"distribute.followup_all":        {"distribute", "followupAll", false},

	"licm.disable":                {"licm", "disable", false},
	"licm_versioning.disable":     {"licm", "versioningDisable", false},
	"pipeline.disable":            {"pipeline", "disable", false},
	"pipeline.initiationinterval": {"pipeline", "initiationinterval", false},
	"peeled.count":                {"peeled", "count", false},
	"unswitch.partial.disable":    {"unswitch", "partialDisable", false},
}

func paramIndex(def *mlir.AttrDef, name string) int {
	return slices.IndexFunc(def.Params, func(p mlir.Prop) bool { return p.Name == name })
}

// loop converts a loop's node, or a followup: an optional first element that
// is the node itself, up to two locations, and properties.
func (h *hintImporter) loop(n *ll.Node) mlir.Attribute {
	def := llvm.LoopAnnotationDef
	params, ends := make([]mlir.Attribute, len(def.Params)), []string{"startLoc", "endLoc"}
	for i, operand := range n.Operands {
		switch property := operand.Node; {
		case property == n, i == 0 && operand.IsString():
		case property != nil && property.Kind == "DILocation" && len(ends) > 0:
			if loc := h.debug.location(property); loc.Kind() == mlir.FusedLoc {
				params[paramIndex(def, ends[0])] = loc
			} else {
				h.losses.add(lostDebugInfo, property.Pos, "the extent of an inlined loop")
			}
			ends = ends[1:]
		case property == nil:
			return nil
		case h.setLoopHint(params, property):
		case h.depth == 1:
			h.unknown[n] = append(h.unknown[n], property)
		default:
			h.losses.add(lostMetadata, property.Pos, "the followup hint "+property.At(0).Text)
		}
	}
	if !slices.ContainsFunc(params, func(a mlir.Attribute) bool { return a != nil }) {
		return nil
	}
	return h.ctx.DefinedAttr(def, params...)
}

// keepLoopProperties keeps those properties of a loop that its annotation has no place for.
func (c *converter) keepLoopProperties(table *metadataTable, a ll.Attachment) {
	c.hint(a.Kind, a.Node)
	c.hints.mu.Lock()
	properties := c.hints.unknown[a.Node]
	c.hints.mu.Unlock()
	for _, a.Node = range properties {
		c.keep(table, a)
	}
}

func (h *hintImporter) setLoopHint(params []mlir.Attribute, property *ll.Node) bool {
	hint, ok := loopHints[strings.TrimPrefix(strings.TrimPrefix(property.At(0).Str(), "llvm."), "loop.")]
	if !ok {
		return false
	}
	def := llvm.LoopAnnotationDef
	if hint.group == "" {
		return h.setLoopParam(def, params, hint, property)
	}
	slot := paramIndex(def, hint.group)
	group := def.Params[slot].Kind().Def
	members := make([]mlir.Attribute, len(group.Params))
	if known, ok := params[slot].(mlir.Defined); ok {
		copy(members, known.Params())
	}
	if ok = h.setLoopParam(group, members, hint, property); ok {
		params[slot] = h.ctx.DefinedAttr(group, members...)
	}
	return ok
}

func (h *hintImporter) setLoopParam(def *mlir.AttrDef, params []mlir.Attribute, hint loopHint, property *ll.Node) bool {
	i, number := paramIndex(def, hint.param), property.At(1).Int()
	var value mlir.Attribute
	switch def.Params[i].Kind().Storage {
	case mlir.BoolStorage:
		if number != nil || len(property.Operands) == 1 {
			value = mlir.BoolAttr((number == nil || number.Bits != 0) != hint.negated)
		}
	case mlir.ListStorage:
		value = h.listOf("group", property.Operands[1:])
	case mlir.DefinedStorage:
		// A followup either refers to a loop's node or lists the properties itself.
		followup := property.At(1)
		if followup.Node == nil || followup.Node.At(0).Node != followup.Node {
			followup.Node = property
		}
		value = h.as("llvm.loop", followup)
	default:
		if number != nil {
			value = h.ctx.IntAttr(mlir.I32, number.Int())
		}
	}
	if value != nil {
		params[i] = value
	}
	return value != nil
}
