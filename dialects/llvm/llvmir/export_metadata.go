package llvmir

import (
	"maps"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A metadataList holds the numbered nodes. Each is known by its reference, such as "!7".
type metadataList struct {
	text   []byte
	count  int64
	byAttr map[mlir.Attribute]string
	byText map[string]string
	loops  map[loopKey]string
	named  map[string][]string
	flags  map[string]bool // the keys of the module flags
}

func newMetadataList() metadataList {
	return metadataList{
		byAttr: map[mlir.Attribute]string{}, byText: map[string]string{}, named: map[string][]string{}, flags: map[string]bool{},
		loops: map[loopKey]string{},
	}
}

// reserve returns a reference whose node is yet to be defined, and so may refer to itself.
func (m *metadataList) reserve() string {
	m.count++
	return "!" + decimalText(m.count-1)
}

func (m *metadataList) define(ref, node string) string {
	m.text = append(append(append(append(m.text, ref...), " = "...), node...), '\n')
	return ref
}

// intern returns one reference for all nodes with the same text.
func (m *metadataList) intern(node string) string {
	ref, ok := m.byText[node]
	if !ok {
		ref = m.define(m.reserve(), node)
		m.byText[node] = ref
	}
	return ref
}

func tupleText(elems ...string) string { return "!{" + strings.Join(elems, ", ") + "}" }

// Tuple returns the reference to the metadata node with the given elements, such as "i32 1".
func (x *Exporter) Tuple(elems ...string) string { return x.meta.intern(tupleText(elems...)) }

// distinctTuple returns a node that is unique because it starts with itself.
func (x *Exporter) distinctTuple(elems ...string) string {
	ref := x.meta.reserve()
	return x.meta.define(ref, "distinct "+tupleText(append([]string{ref}, elems...)...))
}

func (x *Exporter) addNamed(name, node string) { x.meta.named[name] = append(x.meta.named[name], node) }

func (x *Exporter) putNamedMetadata() {
	x.put("\n")
	for _, name := range slices.Sorted(maps.Keys(x.meta.named)) {
		x.put("!", name, " = ", tupleText(x.meta.named[name]...), "\n")
	}
	x.put("\n")
}

func int32Texts(numbers []int64) []string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = "i32 " + decimalText(n)
	}
	return texts
}

// node returns the text that stands for an attribute in metadata.
func (x *Exporter) node(a mlir.Attribute) string {
	if a == nil {
		return "null"
	}
	ref, ok := x.meta.byAttr[a]
	if !ok {
		x.poller.Poll()
		ref = x.newNode(a)
		x.meta.byAttr[a] = ref
	}
	return ref
}

// nodes returns the texts of those attributes that are present.
func (x *Exporter) nodes(attrs ...mlir.Attribute) (refs []string) {
	for _, a := range attrs {
		if a != nil {
			refs = append(refs, x.node(a))
		}
	}
	return refs
}

func (x *Exporter) newNode(a mlir.Attribute) string {
	switch a := a.(type) {
	case *mlir.StringAttr:
		return "!" + quotedText(a.Text())
	case *mlir.IntegerAttr, *mlir.FloatAttr:
		return x.immediate(a)
	case *mlir.SymbolRefAttr:
		return x.address(a.Leaf())
	case *mlir.ArrayAttr:
		return x.Tuple(x.nodes(a.Elems()...)...)
	case *mlir.UnitAttr:
		return "null"
	case *mlir.DictAttr:
		return x.typedLiteral(a)
	case *mlir.DistinctAttr:
		return x.distinctNode(a)
	case *llvm.AccessGroupAttr:
		return x.meta.define(x.meta.reserve(), "distinct !{}")
	case *llvm.AliasScopeAttr, *llvm.AliasScopeDomainAttr:
		params := a.(mlir.Defined).Params()
		if mlir.String.AcceptsAttr(params[0]) {
			return x.Tuple(x.nodes(params...)...)
		}
		return x.distinctTuple(x.nodes(params[1:]...)...)
	case *llvm.TBAARootAttr:
		if a.Param(0) == nil {
			return x.distinctTuple()
		}
		return x.Tuple(x.node(a.Param(0)))
	case *llvm.TBAATypeDescAttr:
		elems := x.nodes(a.Param(0))
		for _, member := range a.Members() {
			elems = append(elems, x.nodes(member.Params()...)...)
		}
		return x.Tuple(elems...)
	case *llvm.TBAATagAttr:
		x.checkTBAATag(a)
		elems := x.nodes(a.Params()[:3]...)
		if a.Constant() {
			elems = append(elems, "i64 1")
		}
		return x.Tuple(elems...)
	case *llvm.MMRATagAttr:
		return x.Tuple(x.nodes(a.Params()...)...)
	case *llvm.LoopAnnotationAttr:
		return x.distinctTuple(x.loopProperties(a)...)
	case *llvm.CGProfileEntryAttr:
		return x.Tuple(x.node(a.Param(0)), x.node(a.Param(1)), x.node(a.Param(2)))
	case *llvm.ProfileSummaryAttr:
		return x.profileNode(a)
	case mlir.Defined:
		return x.debugNode(a)
	}
	x.failf("has %s where LLVM IR needs metadata", mlir.Brief(a))
	return ""
}

// nodeOrList returns the only element of a list, or else the list.
func (x *Exporter) nodeOrList(list *mlir.ArrayAttr) string {
	if list.Len() == 1 {
		return x.node(list.At(0))
	}
	return x.node(list)
}

func (x *Exporter) mmraNode(tags mlir.Attribute) string {
	if !mlir.AnyAttrOf(llvm.MMRATagDef, mlir.ArrayOf(llvm.MMRATagDef)).AcceptsAttr(tags) {
		x.failf("needs one #llvm.mmra_tag or an array of them as 'llvm.mmra'")
	}
	if list, ok := tags.(*mlir.ArrayAttr); ok {
		return x.nodeOrList(list)
	}
	return x.node(tags)
}

// propAttachments maps the properties that become metadata to their kinds.
var propAttachments = map[string]string{
	"tbaa": "tbaa", "alias_scopes": "alias.scope", "noalias_scopes": "noalias", "access_groups": "llvm.access.group",
	"nontemporal": "nontemporal", "invariant": "invariant.load", "invariantGroup": "invariant.group",
	"dereferenceable": "dereferenceable", "branch_weights": "prof", "loop_annotation": "llvm.loop",
}

func (x *Exporter) attachProps(op *mlir.Op) {
	for i, value := range op.Props() {
		switch value.(type) {
		case *mlir.ArrayAttr, *mlir.UnitAttr, *mlir.DenseArrayAttr, *llvm.DereferenceableAttr, *llvm.LoopAnnotationAttr:
			if kind := propAttachments[op.Info().Props()[i].Name]; kind != "" {
				x.attachProp(kind, value)
			}
		}
	}
}

func (x *Exporter) attachProp(kind string, value mlir.Attribute) {
	switch value := value.(type) {
	case *mlir.UnitAttr:
		if kind == "nontemporal" {
			x.Attach(kind, x.Tuple("i32 1"))
		} else {
			x.Attach(kind, x.Tuple())
		}
	case *mlir.DenseArrayAttr:
		if value.Len() > 0 {
			x.Attach(kind, x.Tuple(append([]string{`!"branch_weights"`}, int32Texts(value.Ints())...)...))
		}
	case *llvm.DereferenceableAttr:
		if value.MayBeNull() {
			kind += "_or_null"
		}
		x.Attach(kind, x.Tuple(x.node(value.Param(0))))
	case *mlir.ArrayAttr:
		switch {
		case value.Len() == 0:
		case kind == "tbaa" && value.Len() > 1:
			x.warnf("loses its TBAA tags, since LLVM IR has room for only one")
		case kind == "tbaa" || kind == "llvm.access.group":
			x.Attach(kind, x.nodeOrList(value))
		default:
			x.Attach(kind, x.node(value))
		}
	case *llvm.LoopAnnotationAttr:
		x.Attach(kind, x.loopRef(value))
	}
}

func (x *Exporter) addModuleFlags(op *llvm.ModuleFlagsOp) {
	for _, flag := range mlir.ListValue(op.Flags(), mlir.Cast[*llvm.ModuleFlagAttr]) {
		var value string
		switch payload := flag.Value().(type) {
		case *mlir.IntegerAttr:
			value = "i32 " + decimalText(payload.Int64())
			if payload.Int64() != int64(int32(payload.Int64())) {
				value = x.node(payload)
			}
		case *mlir.ArrayAttr:
			value = x.meta.define(x.meta.reserve(), "distinct "+tupleText(x.nodes(payload.Elems()...)...))
		default:
			value = x.node(payload)
		}
		x.checkModuleFlag(flag)
		x.addModuleFlag(flag.Behavior(), flag.Key(), value)
	}
}

func (x *Exporter) addModuleFlag(behavior llvm.ModFlagBehavior, key, value string) {
	if x.meta.flags[key] && behavior != llvm.ModFlagBehaviorRequire {
		x.failf("repeats the module flag %q", key)
	}
	x.meta.flags[key] = true
	x.addNamed("llvm.module.flags", x.Tuple("i32 "+decimalText(int64(behavior)), "!"+quotedText(key), value))
}

func (x *Exporter) profileNode(summary *llvm.ProfileSummaryAttr) string {
	entries := []string{x.Tuple(`!"ProfileFormat"`, "!"+quotedText(summary.Format().String()))}
	for i, key := range []string{
		"TotalCount", "MaxCount", "MaxInternalCount", "MaxFunctionCount", "NumCounts", "NumFunctions", "IsPartialProfile", "PartialProfileRatio",
	} {
		if value := summary.Param(i + 1); value != nil {
			entries = append(entries, x.Tuple("!"+quotedText(key), x.node(value)))
		}
	}
	var rows []string
	for _, row := range summary.DetailedSummary() {
		rows = append(rows, x.Tuple("i64 "+decimalText(row.CutOff()), "i64 "+decimalText(row.MinCount()), "i64 "+decimalText(row.NumCounts())))
	}
	return x.Tuple(append(entries, x.Tuple(`!"DetailedSummary"`, x.Tuple(rows...)))...)
}
