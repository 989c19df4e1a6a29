package llvmir

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A loopHintForm is the way in which LLVM IR states a hint about a loop.
type loopHintForm uint8

const (
	hintValue    loopHintForm = iota // the name and the value
	hintCount                        // the name and the value as an i32
	hintPresence                     // the name, if the value is true
	hintEnable                       // name.enable and the opposite of the value
	hintChoice                       // name.disable if the value is true, and otherwise name.enable
)

// exportedLoopHints gives each parameter of the loop attributes its name after "llvm.", in LLVM's order.
var exportedLoopHints = []struct {
	group, param, name string
	form               loopHintForm
}{
	{"", "disableNonforced", "loop.disable_nonforced", hintPresence},
	{"", "mustProgress", "loop.mustprogress", hintPresence},
	{"", "isVectorized", "loop.isvectorized", hintCount},
	{"vectorize", "disable", "loop.vectorize", hintEnable},
	{"vectorize", "predicateEnable", "loop.vectorize.predicate.enable", hintValue},
	{"vectorize", "scalableEnable", "loop.vectorize.scalable.enable", hintValue},
	{"vectorize", "width", "loop.vectorize.width", hintCount},
	{"vectorize", "followupVectorized", "loop.vectorize.followup_vectorized", hintValue},
	{"vectorize", "followupEpilogue", "loop.vectorize.followup_epilogue", hintValue},
	{"vectorize", "followupAll", "loop.vectorize.followup_all", hintValue},
	{"interleave", "count", "loop.interleave.count", hintCount},
	{"unroll", "disable", "loop.unroll", hintChoice},
	{"unroll", "count", "loop.unroll.count", hintCount},
	{"unroll", "runtimeDisable", "loop.unroll.runtime.disable", hintValue},
	{"unroll", "full", "loop.unroll.full", hintPresence},
	{"unroll", "followupUnrolled", "loop.unroll.followup_unrolled", hintValue},
	{"unroll", "followupRemainder", "loop.unroll.followup_remainder", hintValue},
	{"unroll", "followupAll", "loop.unroll.followup_all", hintValue},
	{"unrollAndJam", "disable", "loop.unroll_and_jam", hintChoice},
	{"unrollAndJam", "count", "loop.unroll_and_jam.count", hintCount},
	{"unrollAndJam", "followupOuter", "loop.unroll_and_jam.followup_outer", hintValue},
	{"unrollAndJam", "followupInner", "loop.unroll_and_jam.followup_inner", hintValue},
	{"unrollAndJam", "followupRemainderOuter", "loop.unroll_and_jam.followup_remainder_outer", hintValue},
	{"unrollAndJam", "followupRemainderInner", "loop.unroll_and_jam.followup_remainder_inner", hintValue},
	{"unrollAndJam", "followupAll", "loop.unroll_and_jam.followup_all", hintValue},
	{"licm", "disable", "licm.disable", hintPresence},
	{"licm", "versioningDisable", "loop.licm_versioning.disable", hintPresence},
	{"distribute", "disable", "loop.distribute", hintEnable},
	{"distribute", "followupCoincident", "loop.distribute.followup_coincident", hintValue},
	{"distribute", "followupSequential", "loop.distribute.followup_sequential", hintValue},
	{"distribute", "followupFallback", "loop.distribute.followup_fallback", hintValue},
	{"distribute", "followupAll", "loop.distribute.followup_all", hintValue},
	{"pipeline", "disable", "loop.pipeline.disable", hintValue},
	{"pipeline", "initiationinterval", "loop.pipeline.initiationinterval", hintCount},
	{"peeled", "count", "loop.peeled.count", hintCount},
	{"unswitch", "partialDisable", "loop.unswitch.partial.disable", hintPresence},
}

// paramNamed returns a parameter of a, or nil if a lacks it or is nil.
func paramNamed(a mlir.Attribute, name string) mlir.Attribute {
	if d, ok := a.(mlir.Defined); ok {
		if i := d.Info().ParamIndex(name); i >= 0 {
			return d.Param(i)
		}
	}
	return nil
}

// A loopKey is what the latches of one loop have in common.
type loopKey struct {
	annotation           *llvm.LoopAnnotationAttr
	properties, function string
}

// loopRef returns the node of the current instruction's loop, whose annotation may be nil.
func (x *Exporter) loopRef(annotation *llvm.LoopAnnotationAttr) string {
	properties := x.extras.loopProperties
	key := loopKey{annotation, strings.Join(properties, ","), x.fn.subprogram}
	x.extras.loopProperties = nil
	if x.meta.loops[key] == "" {
		if annotation != nil {
			properties = append(x.loopProperties(annotation), properties...)
		}
		x.meta.loops[key] = x.distinctTuple(properties...)
	}
	return x.meta.loops[key]
}

func (x *Exporter) loopProperties(loop *llvm.LoopAnnotationAttr) []string {
	var elems []string
	for _, name := range []string{"startLoc", "endLoc"} {
		if loc, ok := paramNamed(loop, name).(mlir.Location); ok {
			if at, ok := x.resolve(loc, "", ""); ok && x.locationNode(at).function == x.fn.subprogram {
				elems = append(elems, x.locationNode(at).ref)
			}
		}
	}
	for _, hint := range exportedLoopHints {
		holder := mlir.Attribute(loop)
		if hint.group != "" {
			holder = paramNamed(loop, hint.group)
		}
		value, name := paramNamed(holder, hint.param), `!"llvm.`+hint.name
		switch isTrue := mlir.BoolValue(value); {
		case value == nil, hint.form == hintPresence && !isTrue:
		case hint.form == hintValue:
			elems = append(elems, x.Tuple(name+`"`, x.node(value)))
		case hint.form == hintCount:
			elems = append(elems, x.Tuple(name+`"`, "i32 "+decimalText(llvm.IntValue(value.(*mlir.IntegerAttr), 32).Int64())))
		case hint.form == hintPresence:
			elems = append(elems, x.Tuple(name+`"`))
		case hint.form == hintEnable:
			elems = append(elems, x.Tuple(name+`.enable"`, x.node(mlir.BoolAttr(!isTrue))))
		case isTrue:
			elems = append(elems, x.Tuple(name+`.disable"`))
		default:
			elems = append(elems, x.Tuple(name+`.enable"`))
		}
	}
	if groups, _ := paramNamed(loop, "parallelAccesses").(*mlir.ArrayAttr); groups.Len() > 0 {
		elems = append(elems, x.Tuple(append([]string{`!"llvm.loop.parallel_accesses"`}, x.nodes(groups.Elems()...)...)...))
	}
	return elems
}
