package facts

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/pass/inline"
)

// modes are the target features that change how code is compiled, and do not just allow more instructions.
var modes = []string{"16bit-mode", "32bit-mode", "64bit-mode", "soft-float", "thumb-mode", "wavefrontsize32", "wavefrontsize64"}

// checkTarget wants the caller to have all that the callee is compiled for. Which features a processor or
// another feature implies is known only to LLVM, so this goes by what the attributes spell out.
func checkTarget(site *inline.Site) error {
	caller, callee := attrsOf(site)
	if cpu := callee["target-cpu"]; cpu != "" && cpu != caller["target-cpu"] {
		return fmt.Errorf("the callee is compiled for %s, and the caller is not", cpu)
	}
	if caller["target-cpu"] == callee["target-cpu"] && caller["target-features"] == callee["target-features"] {
		return nil
	}
	has, needs := caller.features(), callee.features()
	for _, name := range slices.Sorted(maps.Keys(needs)) {
		if on, stated := has[name]; !stated || on != needs[name] {
			return fmt.Errorf("the callee states the target feature %s, and the caller does not agree", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(has)) {
		_, stated := needs[name]
		if !stated && (!has[name] || len(needs) > 0 && slices.Contains(modes, name)) {
			return fmt.Errorf("the caller states the target feature %s, and the callee does not agree", name)
		}
	}
	if (len(has) > len(needs) || caller["target-cpu"] != callee["target-cpu"]) && bodyOf(site).passesVectors {
		return errors.New("the callee passes vectors to a function, and the caller's target features may change how")
	}
	return nil
}

// features says of each feature that the function mentions whether it is on.
func (s attrSet) features() map[string]bool {
	features := map[string]bool{}
	for feature := range strings.SplitSeq(s["target-features"], ",") {
		if feature != "" {
			features[feature[1:]] = feature[0] == '+'
		}
	}
	return features
}
