package llvmir

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// keywordProps maps the unit properties of functions and calls to LLVM's attributes.
var keywordProps = map[string]string{
	"convergent": "convergent", "no_unwind": "nounwind", "will_return": "willreturn", "optimize_none": "optnone",
	"no_inline": "noinline", "always_inline": "alwaysinline", "inline_hint": "inlinehint",
}

// quotedProps maps properties of functions to the keys of LLVM's string attributes.
var quotedProps = map[string]string{
	"arm_streaming": "aarch64_pstate_sm_enabled", "arm_locally_streaming": "aarch64_pstate_sm_body",
	"arm_streaming_compatible": "aarch64_pstate_sm_compatible", "arm_new_za": "aarch64_new_za", "arm_in_za": "aarch64_in_za",
	"arm_out_za": "aarch64_out_za", "arm_inout_za": "aarch64_inout_za", "arm_preserves_za": "aarch64_preserves_za",
	"target_cpu": "target-cpu", "tune_cpu": "tune-cpu", "target_features": "target-features", "frame_pointer": "frame-pointer",
	"reciprocal_estimates": "reciprocal-estimates", "prefer_vector_width": "prefer-vector-width",
	"no_infs_fp_math": "no-infs-fp-math", "no_nans_fp_math": "no-nans-fp-math", "no_signed_zeros_fp_math": "no-signed-zeros-fp-math",
	"denormal_fp_math": "denormal-fp-math", "denormal_fp_math_f32": "denormal-fp-math-f32", "fp_contract": "fp-contract",
	"instrument_function_entry": "instrument-function-entry", "instrument_function_exit": "instrument-function-exit",
}

// cconvKeywords names the common conventions. The others go by their numbers.
var cconvKeywords = map[llvm.CConv]string{
	llvm.CConvFast: "fastcc", llvm.CConvCold: "coldcc", llvm.CConvTail: "tailcc", llvm.CConvSwift: "swiftcc",
	llvm.CConvAMDGPUKernel: "amdgpu_kernel", llvm.CConvPTXKernel: "ptx_kernel", llvm.CConvPTXDevice: "ptx_device",
	llvm.CConvSPIRKernel: "spir_kernel", llvm.CConvSPIRFunc: "spir_func",
}

func (x *Exporter) putCConv(cconv llvm.CConv) {
	if cconv != llvm.CConvC {
		x.put(" ", cmp.Or(cconvKeywords[cconv], "cc "+decimalText(int64(cconv))))
	}
}

func (x *Exporter) putAttrGroup(attrs []string) {
	if len(attrs) > 0 {
		x.put(" #")
		x.putInt(int64(x.attrGroups.add(strings.Join(attrs, " "))))
	}
}

// putFuncAttrs writes the attributes that have been set, those with keywords first.
func (x *Exporter) putFuncAttrs() {
	attrs := slices.Sorted(maps.Values(x.extras.funcAttrs))
	firstKeyword, _ := slices.BinarySearch(attrs, "a")
	x.putAttrGroup(slices.Concat(attrs[firstKeyword:], attrs[:firstKeyword]))
	clear(x.extras.funcAttrs)
}

func (x *Exporter) setFuncProps(fn *mlir.Op) {
	set := x.extras.funcAttrs
	for i, value := range fn.Props() {
		name := fn.Info().Props()[i].Name
		switch {
		case value == nil:
		case keywordProps[name] != "":
			set[keywordProps[name]] = keywordProps[name]
		case quotedProps[name] != "":
			x.SetFuncAttr(quotedProps[name], funcPropText(value))
		case name == "memory_effects":
			set["memory"] = memoryText(value.(*llvm.MemoryEffectsAttr))
		case name == "uwtable_kind" && llvm.UWTable(mlir.EnumValue(value)) != llvm.UWTableNone:
			set["uwtable"] = x.numberedAttr("uwtable", mlir.EnumValue(value))
		case name == "vscale_range":
			bounds := value.(*llvm.VScaleRangeAttr)
			set[name] = x.numberedAttr(name, uint64(bounds.MinRange().Int64()<<32|bounds.MaxRange().Int64()))
		}
	}
}

func funcPropText(value mlir.Attribute) string {
	switch value := value.(type) {
	case *mlir.IntegerAttr:
		return strconv.FormatBool(value == mlir.True)
	case *llvm.TargetFeaturesAttr:
		return strings.Join(value.Features(), ",")
	case mlir.Defined:
		return llvm.FramePointer(mlir.EnumValue(value)).String()
	}
	return mlir.StringValue(value)
}

// setPassthrough sets attributes that are given as "name" or ["name", "value"].
func (x *Exporter) setPassthrough(list *mlir.ArrayAttr) {
	for _, entry := range list.Elems() {
		name, value := entry, mlir.Attribute(nil)
		if pair, ok := entry.(*mlir.ArrayAttr); ok && pair.Len() == 2 {
			name, value = pair.At(0), pair.At(1)
		}
		if !mlir.String.AcceptsAttr(name) || value != nil && !mlir.String.AcceptsAttr(value) {
			x.failf("has the attribute %s, which is neither a string nor a pair of strings", mlir.Brief(entry))
		}
		key, text := mlir.StringValue(name), mlir.StringValue(value)
		isKeyword, takesArgs := ll.AttrKeyword(key)
		number, err := strconv.ParseUint(text, 0, 64)
		switch {
		case !isKeyword:
			x.SetFuncAttr(key, text)
		case takesArgs && err == nil:
			x.extras.funcAttrs[key] = x.numberedAttr(key, number)
		case takesArgs:
			x.failf("needs a number for the attribute '%s'", key)
		case text != "":
			x.failf("gives a value to the attribute '%s', which takes none", key)
		default:
			x.extras.funcAttrs[key] = key
		}
	}
}

// numberedAttr spells an attribute whose arguments LLVM packs into one number.
func (x *Exporter) numberedAttr(key string, n uint64) string {
	switch key {
	case "alignstack":
		return fmt.Sprintf("alignstack=%d", n)
	case "uwtable":
		return "uwtable(" + llvm.UWTable(min(max(n, 1), 2)).String() + ")"
	case "vscale_range":
		return fmt.Sprintf("vscale_range(%d,%d)", n>>32, uint32(n))
	case "allocsize":
		if uint32(n) == math.MaxUint32 {
			return fmt.Sprintf("allocsize(%d)", n>>32)
		}
		return fmt.Sprintf("allocsize(%d,%d)", n>>32, uint32(n))
	case "allockind":
		var kinds []string
		for bit, kind := range []string{"alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"} {
			if n>>bit&1 != 0 {
				kinds = append(kinds, kind)
			}
		}
		return `allockind("` + strings.Join(kinds, ",") + `")`
	case "memory":
		at := func(place int) llvm.ModRef { return llvm.ModRef(n >> (2 * place) & 3) }
		return memoryText(llvm.NewMemoryEffectsAttr(x.ctx, llvm.MemoryEffectsAttrParams{
			ArgMem: at(0), InaccessibleMem: at(1), ErrnoMem: at(2), Other: at(3), TargetMem0: at(4), TargetMem1: at(5),
		}))
	}
	x.failf("has the attribute '%s', which is not one of a function", key)
	return ""
}

func memoryText(effects *llvm.MemoryEffectsAttr) string {
	text := "memory(" + effects.Other().String()
	for i, place := range []string{"argmem", "inaccessiblemem", "errnomem", "target_mem0", "target_mem1"} {
		if access := llvm.ModRef(mlir.EnumValue(effects.Param(i + 1))); access != effects.Other() {
			text += ", " + place + ": " + access.String()
		}
	}
	return text + ")"
}

// putParamAttrs writes the attributes of an argument or result, each after a space.
func (x *Exporter) putParamAttrs(attrs *mlir.DictAttr) {
	if attrs.Len() == 0 {
		return
	}
	text, ok := x.paramAttrs[attrs]
	if !ok {
		text = x.capture(func() { x.spellParamAttrs(attrs) })
		x.paramAttrs[attrs] = text
	}
	x.put(text)
}

func (x *Exporter) spellParamAttrs(attrs *mlir.DictAttr) {
	rest := attrs
	for known := range llvm.ParamAttrs() {
		value := attrs.Get(known.Name)
		if value == nil {
			continue
		}
		if !known.Value.AcceptsAttr(value) {
			x.failf("needs %s as '%s'", known.Value.Describe(), known.Name)
		}
		rest = x.ctx.DictWith(rest, known.Name, nil)
		switch value := value.(type) {
		case mlir.Type:
			x.put(" ", known.Keyword, "(", x.Type(value), ")")
		case *llvm.ConstantRangeAttr:
			lower, upper := value.Lower().Value(), value.Upper().Value()
			x.out = fmt.Appendf(x.out, " range(i%d %s, %s)", lower.Width(), lower.AppendDecimal(nil, true), upper.AppendDecimal(nil, true))
		case *mlir.IntegerAttr:
			if known.Keyword == "align" {
				x.putAlign(" ", value.Int64())
			} else {
				x.putIf(value.Int64() != 0, " ", known.Keyword, "(", decimalText(value.Int64()), ")")
			}
		default:
			x.put(" ", known.Keyword)
		}
	}
	for _, attr := range rest.Entries() {
		if strings.HasPrefix(attr.Name, "llvm.") {
			x.warnf("has '%s' on an argument or result, which LLVM IR has no place for", attr.Name)
		}
	}
}
