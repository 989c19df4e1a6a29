package llvmir

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// moduleAttrs converts the data layout, the triple and the assembly at the top of the file.
func (c *converter) moduleAttrs(module *mlir.Op) {
	m := c.module
	entries := c.layoutEntries()
	// Unless the layout says otherwise, LLVM prefers to align a struct to 8 bytes.
	structs := mlir.LayoutEntry{Key: llvm.NewStructType(c.ctx), Value: c.ctx.DenseInts(c.ctx.VectorType([]int64{2}, mlir.I64), 8, 64)}
	c.layout = mlir.NewDataLayout(append(entries, structs)...)
	var spec []*dlti.EntryAttr
	for _, e := range entries {
		if _, ofVectors := e.Key.(*mlir.VectorType); !ofVectors && e.Key != structs.Key {
			spec = append(spec, dlti.NewEntryAttr(c.ctx, e.Key, e.Value))
		}
	}
	if slices.ContainsFunc(strings.Split(m.DataLayout, "-"), lacksEntry) {
		module.SetAttr(llvm.DataLayoutAttrName, c.ctx.StringAttr(m.DataLayout))
	}
	var lines []mlir.Attribute
	for _, text := range m.Asm {
		for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' }) {
			lines = append(lines, c.ctx.StringAttr(line))
		}
	}
	module.SetAttr(dlti.SpecName, dlti.NewSpecAttr(c.ctx, spec))
	module.SetAttr("llvm.module_asm", c.ctx.ArrayAttr(lines...))
	module.SetAttr("llvm.target_triple", c.ctx.StringAttr(m.Triple))
}

// lacksEntry reports whether a dl_spec has no place for a part of a data-layout string.
func lacksEntry(spec string) bool {
	key, _, _ := strings.Cut(spec, ":")
	switch strings.TrimRight(key, "0123456789") {
	case "", "e", "E", "m", "n", "i", "p", "S", "P", "G", "A", "Fi", "Fn":
		return false
	case "f":
		return mlir.FloatTypeNamed(key) == nil
	}
	return true
}

func (c *converter) layoutEntries() []mlir.LayoutEntry {
	text, pos := c.module.DataLayout, c.module.DataLayoutPos
	entries, err := llvm.ParseDataLayout(c.ctx, text)
	if err != nil {
		ll.Fail(pos, "%v", err)
	}
	// The alignment of function pointers is an attribute of dlti. It keeps its place among the named entries.
	if before, after, ok := strings.Cut("-"+text, "-F"); ok {
		spec, _, _ := strings.Cut(after, "-")
		bits, _ := strconv.ParseInt(spec[1:], 10, 64)
		earlier, _ := llvm.ParseDataLayout(c.ctx, strings.TrimPrefix(before, "-"))
		named := func(e mlir.LayoutEntry) bool { return mlir.String.AcceptsAttr(e.Key) }
		at := slices.IndexFunc(entries, named) + len(earlier) - slices.IndexFunc(earlier, named)
		entries = slices.Insert(entries, at, mlir.LayoutEntry{
			Key: c.ctx.StringAttr(dlti.FunctionPointerAlignment), Value: dlti.NewFunctionPointerAlignmentAttr(c.ctx, bits, spec[0] == 'n'),
		})
	}
	return entries
}

func (c *converter) namedMetadata(module *mlir.Op) {
	var flags, libraries []mlir.Attribute
	var flagsPos ll.Pos
	var rest metadataTable
	for _, named := range c.module.Metadata {
		for _, n := range named.Nodes {
			kept, texts := false, c.stringsIn(n)
			switch name := named.Name; {
			case name == "llvm.dbg.cu":
				kept = true // with the original debug info
			case name == "llvm.module.flags":
				if flag := c.moduleFlag(n); flag != nil {
					flags, flagsPos, kept = append(flags, flag), named.Pos, true
				}
			case name == "llvm.linker.options" && texts != nil:
				c.atTop(n.Pos)
				c.set("options", c.ctx.ArrayAttr(texts...))
				c.emit(llvm.LinkerOptionsDef, nil)
				kept = true
			case name == "llvm.dependent-libraries" && texts != nil:
				libraries, kept = append(libraries, texts...), true
			case (name == "llvm.ident" || name == "llvm.commandline") && len(texts) == 1:
				if module.Attr(name) == nil {
					module.SetAttr(name, texts[0])
				}
				kept = module.Attr(name) == texts[0]
			}
			if !kept {
				c.keep(&rest, ll.Attachment{Kind: named.Name, Node: n, Pos: n.Pos})
			}
		}
	}
	module.SetAttr(llvm.MetadataAttrName, rest.attr(c.ctx))
	if libraries != nil {
		module.SetAttr("llvm.dependent_libraries", c.ctx.ArrayAttr(libraries...))
	}
	if flags != nil {
		c.atTop(flagsPos)
		c.set("flags", c.ctx.ArrayAttr(flags...))
		c.emit(llvm.ModuleFlagsDef, nil)
	}
}

// stringsIn returns the elements of a tuple of strings, and nil for any other node.
func (c *converter) stringsIn(n *ll.Node) []mlir.Attribute {
	var texts []mlir.Attribute
	for _, operand := range n.Operands {
		if !operand.IsString() || n.Kind != "" {
			return nil
		}
		texts = append(texts, c.ctx.StringAttr(operand.Str()))
	}
	return texts
}

// moduleFlag returns nil for a flag that would not be exported as it is. The linker compares even the types of numbers.
func (c *converter) moduleFlag(n *ll.Node) mlir.Attribute {
	behavior, key, payload := n.At(0).Int(), n.At(1), n.At(2)
	if len(n.Operands) != 3 || behavior == nil || !llvm.ModFlagBehaviorDef.Valid(behavior.Bits) || !key.IsString() {
		ll.Fail(n.Pos, "a module flag must be a behaviour from 1 to 8, a key and a value")
	}
	var value mlir.Attribute
	switch number := payload.Int(); {
	case key.Str() == "CG Profile":
		value = c.callProfile(payload.Tuple())
	case key.Str() == "ProfileSummary":
		value = c.profileSummary(payload.Tuple())
	case payload.IsString():
		value = c.ctx.StringAttr(payload.Str())
	case number != nil && (number.Type.N == 32 || number.Type.N == 64 && number.Int() != int64(int32(number.Int()))):
		value = c.number(number)
	}
	if value == nil {
		return nil
	}
	return llvm.NewModuleFlagAttr(c.ctx, llvm.ModFlagBehavior(behavior.Bits), key.Str(), value)
}

func (c *converter) callProfile(list *ll.Node) mlir.Attribute {
	if list == nil {
		return nil
	}
	function := func(o ll.Operand) string {
		if v := o.Value(); v != nil && v.Kind == ll.Address {
			return c.symbolName(v.Global)
		}
		return ""
	}
	var entries []mlir.Attribute
	for _, operand := range list.Operands {
		edge := operand.Tuple()
		if edge == nil || edge.At(2).Int() == nil {
			return nil
		}
		entries = append(entries, llvm.NewCGProfileEntryAttr(c.ctx, function(edge.At(0)), function(edge.At(1)), int64(edge.At(2).Int().Bits)))
	}
	return c.ctx.ArrayAttr(entries...)
}

// profileSummaryKeys names the parameters of a profile summary as LLVM does.
var profileSummaryKeys = []string{
	"ProfileFormat", "TotalCount", "MaxCount", "MaxInternalCount", "MaxFunctionCount", "NumCounts", "NumFunctions",
	"IsPartialProfile", "PartialProfileRatio", "DetailedSummary",
}

func (c *converter) profileSummary(list *ll.Node) mlir.Attribute {
	if list == nil {
		return nil
	}
	params := make([]mlir.Attribute, len(profileSummaryKeys))
	for _, operand := range list.Operands {
		pair := operand.Tuple()
		if pair == nil || !slices.Contains(profileSummaryKeys, pair.At(0).Str()) {
			return nil
		}
		params[slices.Index(profileSummaryKeys, pair.At(0).Str())] = c.profileField(pair.At(1))
	}
	if summary := c.ctx.DefinedAttr(llvm.ProfileSummaryDef, params...); mlir.VerifyAttr(summary) == nil {
		return summary
	}
	return nil
}

func (c *converter) profileField(field ll.Operand) mlir.Attribute {
	if format, ok := llvm.ProfileFormatDef.Lookup(field.Str()); ok {
		return llvm.ProfileFormat(format).Attr(c.ctx)
	}
	switch v := field.Value(); {
	case field.Int() != nil:
		return c.ctx.IntAttr(mlir.UI64, int64(v.Bits))
	case v != nil:
		return c.constantAttr(v)
	case field.Tuple() == nil:
		return nil
	}
	var cuts []mlir.Attribute
	for _, operand := range field.Node.Operands {
		n := intsIn(operand.Tuple(), 0)
		if len(n) != 3 {
			return nil
		}
		cuts = append(cuts, llvm.NewProfileSummaryDetailedAttr(c.ctx, n[0], n[1], n[2]))
	}
	return c.ctx.ArrayAttr(cuts...)
}

// intsIn returns the elements of a tuple from a position on, or nil unless all are integers.
func intsIn(n *ll.Node, from int) []int64 {
	var ints []int64
	for i := from; n != nil && i < len(n.Operands); i++ {
		v := n.Operands[i].Int()
		if v == nil {
			return nil
		}
		ints = append(ints, v.Int())
	}
	return ints
}
