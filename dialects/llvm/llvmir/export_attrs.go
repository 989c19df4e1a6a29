package llvmir

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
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
	if len(x.extras.funcAttrs) == 0 {
		return
	}
	x.checkFuncAttrs()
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
			x.checkQuotedAttr(quotedProps[name], funcPropText(value))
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
