package llvmir

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// functionHeader makes a function without its body and its debug info.
func (c *converter) functionHeader(g *ll.Global) *mlir.Op {
	c.atTop(g.Pos)
	c.setFunctionData(prefixAttr, g.Prefix)
	c.setFunctionData(prologueAttr, g.Prologue)
	if int64(g.Type.N) != mlir.IntValue(c.layout.Named(dlti.ProgramMemorySpace)) {
		c.setExtra(addrSpaceAttr, c.ctx.IntAttr(mlir.I32, int64(g.Type.N)))
	}
	c.setLinkage(g)
	c.set("function_type", c.typ(g.ValueType))
	c.setCallingConv(g.CallingConv, g.Pos)
	c.setString("garbageCollector", g.GC)
	if p := g.Personality; p != nil {
		if p.Kind != ll.Address {
			unsupported(p.Pos, "a personality that is not a symbol")
		}
		c.set("personality", c.symbolRef(p.Global))
	}
	c.set(mlir.ArgAttrsProp, c.ctx.DictsAttr(c.paramDictList(g.ParamAttrs)))
	c.set(mlir.ResultAttrsProp, c.ctx.DictsAttr([]*mlir.DictAttr{c.paramDict(g.ResultAttrs)}))
	c.setFunctionAttrs(g)
	var rest metadataTable
	for _, a := range g.Attachments {
		if a.Kind != "dbg" && !c.setFunctionMetadata(a) {
			c.keep(&rest, a)
		}
	}
	c.setExtra(llvm.MetadataAttrName, rest.attr(c.ctx))
	return c.emit(llvm.FuncDef, nil)
}

// setFunctionData keeps the bytes that stand before a function's entry, or at it.
func (c *converter) setFunctionData(name string, data *ll.Value) {
	if data == nil {
		return
	}
	literal := c.typedLiteral(data)
	if literal == nil {
		unsupported(data.Pos, "prefix or prologue data with a constant expression")
	}
	c.setExtra(name, literal)
}

// cconvNames holds the calling conventions that the dialect does not name by adding "cc".
var cconvNames = map[string]string{
	"ghccc": "cc_10", "aarch64_vector_pcs": "aarch64_vectorcallcc", "aarch64_sve_vector_pcs": "aarch64_sve_vectorcallcc",
}

func (c *converter) setCallingConv(keyword string, pos ll.Pos) {
	if keyword == "" {
		return
	}
	value, err := strconv.ParseUint(strings.TrimPrefix(keyword, "cc"), 10, 64)
	ok := err == nil && llvm.CConvDef.Valid(value)
	stem := strings.TrimSuffix(strings.Replace(keyword, "_cc(", "_", 1), ")") // riscv_vls_cc(32) is riscv_vls_32cc
	for _, name := range [...]string{keyword, stem + "cc", cconvNames[keyword]} {
		if !ok {
			value, ok = llvm.CConvDef.Lookup(name)
		}
	}
	if !ok {
		unsupported(pos, "the calling convention "+keyword)
	}
	c.set("CConv", c.ctx.EnumAttr(llvm.CConvDef, value))
}

func (c *converter) setFunctionMetadata(a ll.Attachment) bool {
	n := a.Node
	switch a.Kind {
	case "prof":
		if count := intsIn(n, 1); len(count) == 1 && n.At(0).Str() == "function_entry_count" {
			c.set("function_entry_count", c.ctx.IntAttr(mlir.I64, count[0]))
			return true
		}
	case "reqd_work_group_size", "work_group_size_hint":
		if sizes := intsIn(n, 0); sizes != nil {
			c.set(a.Kind, c.ctx.IntsAttr(mlir.I32, sizes...))
			return true
		}
	case "intel_reqd_sub_group_size":
		if size := intsIn(n, 0); len(size) == 1 {
			c.set(a.Kind, c.ctx.IntAttr(mlir.I32, size[0]))
			return true
		}
	case "vec_type_hint":
		if sample, signed := n.At(0).Value(), intsIn(n, 1); sample != nil && len(signed) == 1 {
			c.set(a.Kind, llvm.NewVecTypeHintAttr(c.ctx, c.typ(sample.Type), signed[0] != 0))
			return true
		}
	}
	return false
}

// functionProps maps attributes of functions to the properties that hold them as they are:
// as presence, truth or text.
var functionProps = map[string]string{
	"alwaysinline": "always_inline", "convergent": "convergent", "inlinehint": "inline_hint", "noinline": "no_inline",
	"nounwind": "no_unwind", "optnone": "optimize_none", "willreturn": "will_return",

	"aarch64_in_za": "arm_in_za", "aarch64_inout_za": "arm_inout_za", "aarch64_new_za": "arm_new_za", "aarch64_out_za": "arm_out_za",
	"aarch64_preserves_za": "arm_preserves_za", "aarch64_pstate_sm_body": "arm_locally_streaming",
	"aarch64_pstate_sm_compatible": "arm_streaming_compatible", "aarch64_pstate_sm_enabled": "arm_streaming",

	"no-infs-fp-math": "no_infs_fp_math", "no-nans-fp-math": "no_nans_fp_math", "no-signed-zeros-fp-math": "no_signed_zeros_fp_math",

	"denormal-fp-math": "denormal_fp_math", "denormal-fp-math-f32": "denormal_fp_math_f32", "fp-contract": "fp_contract",
	"instrument-function-entry": "instrument_function_entry", "instrument-function-exit": "instrument_function_exit",
	"prefer-vector-width": "prefer_vector_width", "reciprocal-estimates": "reciprocal_estimates",
	"target-cpu": "target_cpu", "tune-cpu": "tune_cpu",
}

// alsoPassedThrough lists the attributes that upstream keeps both in a property and in passthrough.
var alsoPassedThrough = []string{"prefer-vector-width", "reciprocal-estimates", "target-cpu"}

func (c *converter) setFunctionAttrs(g *ll.Global) {
	var rest []ll.Attr
	for _, a := range g.Attrs.All() {
		if a.Name == "mustprogress" && g.IsIntrinsic() {
			continue // LLVM infers it, and takes it off again as it reads the text
		}
		if !c.setFunctionAttr(&a) || slices.Contains(alsoPassedThrough, a.Name) {
			rest = append(rest, a)
		}
	}
	c.set("memory_effects", c.memoryEffectsAttr(memoryEffectsOf(g.Attrs)))
	c.set("passthrough", c.passthrough(rest))
}

func (c *converter) setFunctionAttr(a *ll.Attr) bool {
	checkQuoted(a)
	if name := functionProps[a.Name]; name != "" {
		info := c.ctx.OpInfo(llvm.FuncDef)
		switch info.Props()[info.PropIndex(name)].Kind().Storage {
		case mlir.UnitStorage:
			c.setIf(name, true)
		case mlir.BoolStorage:
			c.set(name, mlir.BoolAttr(a.Value == "true"))
		default:
			c.set(name, c.ctx.StringAttr(a.Value))
		}
		return true
	}
	switch {
	case a.Name == "frame-pointer":
		c.setEnum("frame_pointer", llvm.FramePointerDef, a.Value, a.Pos)
	case a.Name == "target-features":
		features := llvm.NewTargetFeaturesAttr(c.ctx, strings.FieldsFunc(a.Value, func(r rune) bool { return r == ',' }))
		if mlir.VerifyAttr(features) != nil {
			return false
		}
		c.set("target_features", features)
	case a.Quoted:
		return false
	case a.Name == "align":
		c.setAlignment(a.Number())
	case a.Name == "uwtable":
		c.setEnum("uwtable_kind", llvm.UWTableDef, cmp.Or(strings.TrimSpace(a.Value), "async"), a.Pos)
	case a.Name == "vscale_range":
		bounds := attrNumbers(a)
		c.set(a.Name, llvm.NewVScaleRangeAttr(c.ctx, c.ctx.IntAttr(mlir.I32, int64(bounds[0])),
			c.ctx.IntAttr(mlir.I32, int64(bounds[len(bounds)-1]))))
	default:
		return isMemoryAttr(a)
	}
	return true
}
