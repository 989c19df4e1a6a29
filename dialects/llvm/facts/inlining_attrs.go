package facts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Attributes of functions, by their names in LLVM IR. A name that ends in * stands for all that start so.
var (
	// ownFrameAttrs forbid inlining.
	ownFrameAttrs = []string{"noduplicate", "presplitcoroutine", "returns_twice"}
	// ownEntryAttrs forbid it too, as they are about how the function is entered and left.
	ownEntryAttrs = []string{
		"naked", "noinline", "instrument-function-entry", "instrument-function-exit", "aarch64_new_*", "aarch64_pstate_sm_body",
	}
	// matchingAttrs must be the same in caller and callee.
	matchingAttrs = []string{
		"strictfp", "fp-contract", "reciprocal-estimates", "use-soft-float", "noprofile", "use-sample-profile",
		"sanitize_*", "nosanitize_*", "disable_sanitizer_instrumentation", "safestack", "shadowcallstack",
		"sign-return-address*", "branch-protection-pauth-lr", "aarch64_*", "amdgpu-ieee", "amdgpu-dx10-clamp", "amdgpu-unsafe-fp-atomics",
	}
	// bindingAttrs of the callee restrict how its code is compiled, so the caller must have them too.
	bindingAttrs = []string{
		"gc", "null_pointer_is_valid", "noimplicitfloat", "noredzone", "no-jump-tables", "no-builtin*", "speculative_load_hardening",
		"probe-stack", "stack-probe-size", "split-stack", "zero-call-used-regs",
	}
	// licences let LLVM assume something of all code in a function, so the caller keeps only those that the callee has too.
	licences = []string{
		"mustprogress", "no-infs-fp-math", "no-nans-fp-math", "no-signed-zeros-fp-math", "approx-func-fp-math", "unsafe-fp-math",
		"less-precise-fpmad", "no-trapping-math",
	}
	// protectors are the levels of stack protection, the weakest first.
	protectors = []string{"ssp", "sspstrong", "sspreq"}
)

const vectorWidth = "min-legal-vector-width"

// attrProps maps those attributes that are not in passthrough to their properties.
var attrProps = map[string]string{
	"alwaysinline": "always_inline", "optnone": "optimize_none", "gc": "garbageCollector", "target-cpu": "target_cpu",
	"no-infs-fp-math": "no_infs_fp_math", "no-nans-fp-math": "no_nans_fp_math", "no-signed-zeros-fp-math": "no_signed_zeros_fp_math",
	"denormal-fp-math": "denormal_fp_math", "denormal-fp-math-f32": "denormal_fp_math_f32", "fp-contract": "fp_contract",
	"reciprocal-estimates": "reciprocal_estimates", "target-features": "target_features",
	"instrument-function-entry": "instrument_function_entry", "instrument-function-exit": "instrument_function_exit",

	"aarch64_in_za": "arm_in_za", "aarch64_inout_za": "arm_inout_za", "aarch64_new_za": "arm_new_za", "aarch64_out_za": "arm_out_za",
	"aarch64_preserves_za": "arm_preserves_za", "aarch64_pstate_sm_body": "arm_locally_streaming",
	"aarch64_pstate_sm_compatible": "arm_streaming_compatible", "aarch64_pstate_sm_enabled": "arm_streaming",
}

// An attrSet has the attributes of a function and their values, as LLVM IR writes them.
type attrSet map[string]string

func (s attrSet) has(name string) bool {
	_, ok := s[name]
	return ok
}

func (s attrSet) grants(name string) bool { return s.has(name) && s[name] != "false" }

// find returns the first name in the set, by the alphabet, that is in the list and passes test.
func (s attrSet) find(list []string, test func(name string) bool) (first string) {
	for name := range s {
		listed := func(entry string) bool {
			start, open := strings.CutSuffix(entry, "*")
			return name == start || open && strings.HasPrefix(name, start)
		}
		if (first == "" || name < first) && test(name) && slices.ContainsFunc(list, listed) {
			first = name
		}
	}
	return first
}

// attrsOf returns the attributes of the two functions. A func.func has them as discardable ones until it is lowered.
func attrsOf(site *inline.Site) (caller, callee attrSet) {
	if site.Caller != nil {
		caller = inline.Fact(site, site.Caller, readAttrs)
	}
	return caller, inline.Fact(site, site.Callee, readAttrs)
}

func readAttrs(fn *mlir.Op) attrSet {
	set := attrSet{}
	for _, entry := range llvm.Passthrough(fn) {
		name, value := llvm.SplitAttr(entry)
		set[name] = value
	}
	for name, prop := range attrProps {
		switch value := fn.Attr(prop).(type) {
		case nil:
		case *mlir.IntegerAttr:
			set[name] = strconv.FormatBool(!value.Value().IsZero())
		case *mlir.StringAttr:
			set[name] = value.Text()
		case *llvm.TargetFeaturesAttr:
			set[name] = strings.Join(value.Features(), ",")
		default:
			set[name] = ""
		}
	}
	return set
}

func checkAttrs(site *inline.Site) error {
	caller, callee := attrsOf(site)
	always := func(string) bool { return true }
	differs := func(name string) bool { return caller.has(name) != callee.has(name) || caller[name] != callee[name] }
	if name := cmp.Or(callee.find(ownFrameAttrs, always), callee.find(ownEntryAttrs, always)); name != "" {
		return fmt.Errorf("the callee has the attribute %s", name)
	}
	name := cmp.Or(callee.find(matchingAttrs, differs), caller.find(matchingAttrs, differs), callee.find(bindingAttrs, differs))
	if name != "" {
		return fmt.Errorf("the caller and the callee differ in the attribute %s", name)
	}
	switch {
	case caller.has("naked"):
		return errors.New("the caller is naked")
	case caller.has("optnone") && !callee.has("alwaysinline") && site.Call.Op().Prop("always_inline") == nil:
		return errors.New("the caller is marked optimize_none")
	case callee.protection() >= 0 && caller.protection() < 0:
		return errors.New("the callee has a stack protector, and the caller has none")
	case !sameDenormals(caller, callee):
		return errors.New("the caller and the callee treat denormal numbers differently")
	}
	return nil
}

// protection returns the position of the function's level in protectors, or -1.
func (s attrSet) protection() int {
	for level, name := range slices.Backward(protectors) {
		if s.has(name) {
			return level
		}
	}
	return -1
}

func sameDenormals(caller, callee attrSet) bool {
	theirs := caller.denormals()
	for i, mode := range callee.denormals() {
		if mode != theirs[i] && mode != "dynamic" {
			return false
		}
	}
	return true
}

// denormals returns the modes for results and for inputs, in general and then for f32.
func (s attrSet) denormals() [4]string {
	general := cmp.Or(s["denormal-fp-math"], "ieee")
	out, in, _ := strings.Cut(general, ",")
	out32, in32, _ := strings.Cut(cmp.Or(s["denormal-fp-math-f32"], general), ",")
	return [...]string{out, cmp.Or(in, out), out32, cmp.Or(in32, out32)}
}

// mergeAttrs makes the caller's attributes true of its new code too.
func mergeAttrs(site *inline.Site) {
	caller, callee := attrsOf(site)
	for _, name := range licences {
		if caller.grants(name) && !callee.grants(name) {
			dropAttr(site.Caller.Op(), name)
		}
	}
	if own, needed := caller.protection(), callee.protection(); own < needed {
		dropAttr(site.Caller.Op(), protectors[own])
		addAttr(site.Caller.Op(), site.Builder.Context().StringAttr(protectors[needed]))
	}
	// Without the attribute, vectors of any width are legal.
	own, _ := strconv.Atoi(caller[vectorWidth])
	if needed, err := strconv.Atoi(callee[vectorWidth]); caller.has(vectorWidth) && (err != nil || own < needed) {
		dropAttr(site.Caller.Op(), vectorWidth)
		ctx := site.Builder.Context()
		if err == nil {
			addAttr(site.Caller.Op(), ctx.ArrayAttr(ctx.StringAttr(vectorWidth), ctx.StringAttr(callee[vectorWidth])))
		}
	}
}

func addAttr(fn *mlir.Op, entry mlir.Attribute) {
	fn.SetAttr("passthrough", fn.Context().ArrayAttr(append(slices.Clone(llvm.Passthrough(fn)), entry)...))
}

func dropAttr(fn *mlir.Op, name string) {
	if prop, ok := attrProps[name]; ok {
		fn.SetAttr(prop, nil)
	}
	kept := slices.DeleteFunc(slices.Clone(llvm.Passthrough(fn)), func(entry mlir.Attribute) bool {
		key, _ := llvm.SplitAttr(entry)
		return key == name
	})
	fn.SetAttr("passthrough", nil)
	if len(kept) > 0 {
		fn.SetAttr("passthrough", fn.Context().ArrayAttr(kept...))
	}
}
