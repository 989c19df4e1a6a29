package convention

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A marker is the name of a global that says something about a request, or about its next argument.
type marker string

const markerPrefix = "enzyme_"

// The markers of an argument.
const (
	constMarker    marker = "enzyme_const"
	dup            marker = "enzyme_dup"
	dupNoNeed      marker = "enzyme_dupnoneed"
	out            marker = "enzyme_out"
	dupStrided     marker = "enzyme_dupv"
	noNeedStrided  marker = "enzyme_dupnoneedv"
	byReference    marker = "enzyme_byref"
	notOverwritten marker = "enzyme_not_overwritten"
	scalar         marker = "enzyme_scalar"
	vector         marker = "enzyme_vector"
	buffer         marker = "enzyme_buffer"
	interleave     marker = "enzyme_interleave"
)

// The markers of a whole request, which may stand anywhere in it.
const (
	width           marker = "enzyme_width"
	primalReturn    marker = "enzyme_primal_return"
	noReturn        marker = "enzyme_noret"
	constReturn     marker = "enzyme_const_return"
	activeReturn    marker = "enzyme_active_return"
	dupReturn       marker = "enzyme_dup_return"
	runtimeActivity marker = "enzyme_runtime_activity"
	strongZero      marker = "enzyme_strong_zero"
	noFree          marker = "enzyme_nofree"
	allocated       marker = "enzyme_allocated"
	tapeMarker      marker = "enzyme_tape"
)

var (
	activities = map[marker]autodiff.Activity{
		constMarker: autodiff.Const, out: autodiff.Active,
		dup: autodiff.Dup, dupStrided: autodiff.Dup, dupNoNeed: autodiff.DupNoNeed, noNeedStrided: autodiff.DupNoNeed,
	}
	argumentMarkers = append(slices.Collect(maps.Keys(activities)), byReference, notOverwritten, scalar, vector, buffer, interleave)
	requestMarkers  = []marker{
		width, primalReturn, noReturn, constReturn, activeReturn, dupReturn, runtimeActivity, strongZero, noFree, allocated, tapeMarker,
	}
	// operands says what follows the markers that take a value.
	operands = map[marker]mlir.TypeConstraint{
		width: mlir.AnyInteger, allocated: mlir.AnyInteger, tapeMarker: llvm.PtrDef,
		dupStrided: mlir.AnyInteger, noNeedStrided: mlir.AnyInteger, byReference: mlir.AnyInteger, buffer: mlir.AnyInteger,
	}
	contradictions = [][2]marker{
		{primalReturn, noReturn}, {constReturn, activeReturn}, {constReturn, dupReturn}, {activeReturn, dupReturn},
	}
)

func (m marker) isKnown() bool {
	return slices.Contains(argumentMarkers, m) || slices.Contains(requestMarkers, m)
}

// flags has the markers of a whole request, each with the value that it takes, if any.
type flags map[marker]*mlir.Value

func (f flags) has(m marker) bool {
	_, ok := f[m]
	return ok
}

// takeFlags returns the markers of the whole request, and the other words. Among those, a marker has the value that it takes.
func takeFlags(words []word) (flags, []word, error) {
	f := flags{}
	var rest []word
	for ; len(words) > 0; words = words[1:] {
		w := words[0]
		if operand := operands[w.marker]; operand != nil {
			if words = words[1:]; len(words) == 0 || words[0].marker != "" || !operand.Accepts(words[0].value.Type()) {
				return nil, nil, fmt.Errorf("needs %s after %s", operandName(w.marker), w.marker)
			}
			w.value = words[0].value
		}
		switch {
		case !slices.Contains(requestMarkers, w.marker):
			rest = append(rest, w)
		case f.has(w.marker) && operands[w.marker] != nil:
			return nil, nil, fmt.Errorf("has %s twice", w.marker)
		default:
			f[w.marker] = w.value
		}
	}
	for _, pair := range contradictions {
		if f.has(pair[0]) && f.has(pair[1]) {
			return nil, nil, fmt.Errorf("has both %s and %s", pair[0], pair[1])
		}
	}
	return f, rest, nil
}

func operandName(m marker) string {
	if m == tapeMarker {
		return "a pointer"
	}
	return "an integer"
}
