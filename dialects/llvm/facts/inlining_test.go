package facts_test

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestInliningFiles(t *testing.T) { tooltest.RunPasses(t, "testdata/inlining/*.mlir") }

// A pair is a module in which @caller calls @callee. Each field is a piece of its text.
type pair struct {
	linkage, callee, caller string
	param, body             string
	call, callAttrs         string
	module                  string
}

func (p pair) String() string {
	return fmt.Sprintf(`
		llvm.func @vectors(vector<8xf32>)
		llvm.func @setjmp() attributes {passthrough = ["returns_twice"]}
		llvm.func @barrier() attributes {passthrough = ["noduplicate"]}
		llvm.func %s @callee(%%p: !llvm.ptr {%s}) attributes {%s} {
		  %s
		  llvm.return
		}
		llvm.func @caller(%%p: !llvm.ptr) attributes {%s} {
		  llvm.call %s {%s} : (!llvm.ptr) -> ()
		  llvm.return
		}
		%s`, p.linkage, p.param, p.callee, p.body, p.caller, cmp.Or(p.call, "@callee(%p)"), p.callAttrs, p.module)
}

func through(entries string) string { return "passthrough = [" + entries + "]" }

func features(list string) string { return "target_features = #llvm.target_features<[" + list + "]>" }

const (
	interposition = `llvm.module_flags [#llvm.mlir.module_flag<error, "SemanticInterposition", 1 : i32>]`
	passVector    = "%v = llvm.load %p : !llvm.ptr -> vector<8xf32> llvm.call @vectors(%v) : (vector<8xf32>) -> ()"
)

func TestCallsThatStay(t *testing.T) {
	for _, c := range []struct {
		pair
		reason string
	}{
		{pair{linkage: "weak"}, "linker may replace"},
		{pair{linkage: "linkonce"}, "linker may replace"},
		{pair{module: interposition}, "linker may replace"},
		{pair{linkage: "fastcc"}, "calling conventions"},
		{pair{callAttrs: "no_inline"}, "call is marked no_inline"},
		{pair{call: `@callee(%p) ["deopt"(%p : !llvm.ptr)]`}, "operand bundles"},
		{pair{callAttrs: `llvm.passthrough = ["returns_twice"]`}, "call has the attribute returns_twice"},
		{pair{callAttrs: "arg_attrs = [{llvm.byval = i32}]"}, "passed by value"},
		{pair{param: "llvm.inalloca = i32"}, "llvm.inalloca"},
		{pair{param: "llvm.preallocated = i32"}, "llvm.preallocated"},
		{pair{param: "llvm.byval = !llvm.array<100000 x i8>"}, "stack frame would grow"},

		{pair{callee: features(`"+avx"`)}, "target feature avx"},
		{pair{callee: through(`["target-features", "+sse,+avx"]`), caller: features(`"+sse"`)}, "target feature avx"},
		{pair{callee: features(`"+sse"`), caller: features(`"+sse", "-sse2"`)}, "target feature sse2"},
		{pair{callee: features(`"+neon"`), caller: features(`"+neon", "+thumb-mode"`)}, "target feature thumb-mode"},
		{pair{callee: `target_cpu = "haswell"`, caller: `target_cpu = "x86-64"`}, "compiled for haswell"},
		{pair{caller: features(`"+avx"`), body: passVector}, "passes vectors"},

		{pair{callee: through(`"naked"`)}, "attribute naked"},
		{pair{callee: through(`"presplitcoroutine"`)}, "attribute presplitcoroutine"},
		{pair{callee: through(`"strictfp"`)}, "attribute strictfp"},
		{pair{caller: through(`"strictfp"`)}, "attribute strictfp"},
		{pair{caller: through(`"sanitize_address"`)}, "attribute sanitize_address"},
		{pair{callee: through(`"null_pointer_is_valid"`)}, "attribute null_pointer_is_valid"},
		{pair{callee: through(`"no-builtin-memset"`)}, "attribute no-builtin-memset"},
		{pair{callee: `garbageCollector = "ocaml"`, caller: `garbageCollector = "erlang"`}, "attribute gc"},
		{pair{callee: "arm_streaming"}, "attribute aarch64_pstate_sm_enabled"},
		{pair{callee: "arm_new_za", caller: "arm_new_za"}, "attribute aarch64_new_za"},
		{pair{callee: `instrument_function_entry = "enter"`}, "attribute instrument-function-entry"},
		{pair{callee: through(`"ssp"`)}, "stack protector"},
		{pair{caller: `denormal_fp_math_f32 = "preserve-sign,preserve-sign"`}, "denormal"},
		{pair{caller: "no_inline, optimize_none"}, "optimize_none"},

		{pair{body: "llvm.call @setjmp() : () -> ()"}, "attribute returns_twice"},
		{pair{body: `llvm.call %p() {llvm.passthrough = ["returns_twice"]} : !llvm.ptr, () -> ()`}, "attribute returns_twice"},
		{pair{body: "llvm.call @barrier() : () -> ()"}, "attribute noduplicate"},
		{pair{body: "llvm.intr.vastart %p : !llvm.ptr"}, "llvm.intr.vastart"},
		{pair{body: "llvm.blocktag <id = 0>"}, "llvm.blocktag"},
		{pair{body: `llvm.call_intrinsic "llvm.localescape"() : () -> ()`}, "llvm.localescape"},
		{pair{body: `%t = llvm.call_intrinsic "llvm.experimental.convergence.anchor"() : () -> !llvm.token`}, "convergence.anchor"},
		{pair{body: `%r = llvm.call_intrinsic "llvm.addressofreturnaddress.p0"() : () -> !llvm.ptr`}, "llvm.addressofreturnaddress"},
		{pair{
			linkage: "tailcc", call: "tailcc tail @callee(%p)", body: "llvm.call tailcc tail %p() : !llvm.ptr, () -> ()",
		}, "must be tail calls"},
	} {
		out, log := tooltest.Opt(t, c.String(), "--inline", "--why-not=inline")
		assert.Equal(t, 2, strings.Count(out, "@callee"), c.String())
		assert.Regexp(t, "'inline' did not apply to 'llvm.call': .*"+c.reason, log, c.String())
	}
}

func TestCallsThatGo(t *testing.T) {
	for _, c := range []struct {
		pair
		attrs string // of the caller afterwards
	}{
		{pair{linkage: "linkonce_odr"}, ""},
		{pair{callee: "dso_local", module: interposition}, ""},
		{pair{linkage: "internal", module: interposition}, ""},
		{pair{callee: features(`"+sse"`), caller: features(`"+sse", "+avx"`)}, features(`"+sse", "+avx"`)},
		{pair{callee: features(`"+avx"`), caller: features(`"+avx"`), body: passVector}, features(`"+avx"`)},
		{pair{callee: through(`"strictfp"`), caller: through(`"strictfp"`)}, through(`"strictfp"`)},
		{pair{caller: through(`"null_pointer_is_valid"`)}, through(`"null_pointer_is_valid"`)},
		{pair{callee: `denormal_fp_math = "ieee,ieee"`}, ""},
		{pair{callee: `denormal_fp_math = "dynamic"`, caller: `denormal_fp_math = "positive-zero"`}, `denormal_fp_math = "positive-zero"`},
		{pair{callee: "always_inline", caller: "no_inline, optimize_none"}, "no_inline, optimize_none"},

		{pair{callee: "no_infs_fp_math = true", caller: "no_infs_fp_math = true, no_nans_fp_math = true"}, "no_infs_fp_math = true"},
		{pair{callee: "no_nans_fp_math = false", caller: "no_nans_fp_math = true"}, ""},
		{pair{caller: through(`"mustprogress", "cold", ["unsafe-fp-math", "true"]`)}, through(`"cold"`)},
		{pair{callee: through(`"sspreq"`), caller: through(`"ssp"`)}, through(`"sspreq"`)},
		{
			pair{callee: through(`["min-legal-vector-width", "512"]`), caller: through(`["min-legal-vector-width", "64"]`)},
			through(`["min-legal-vector-width", "512"]`),
		},
		{pair{caller: through(`["min-legal-vector-width", "0"]`)}, ""},
	} {
		out, _ := tooltest.Opt(t, c.String(), "--inline")
		assert.NotContains(t, out, "call @callee", c.String())
		if c.attrs != "" {
			c.attrs = "attributes {" + c.attrs + "} "
		}
		assert.Contains(t, out, "@caller(%arg0: !llvm.ptr) "+c.attrs+"{\n")
	}
}

func TestTheLinkerStillReplacesAWeakFunction(t *testing.T) {
	const text = `
		func.func @hook() -> i32 attributes {llvm.linkage = #llvm.linkage<weak>} {
		  %one = arith.constant 1 : i32
		  return %one : i32
		}
		func.func @main() -> i32 {
		  %v = call @hook() : () -> i32
		  return %v : i32
		}`
	dir := t.TempDir()
	strong, program := filepath.Join(dir, "strong.c"), filepath.Join(dir, "program")
	require.NoError(t, os.WriteFile(strong, []byte("int hook(void) { return 2; }"), 0o600))
	for _, flags := range [][]string{{"--lower-to-llvm"}, {"--inline", "--lower-to-llvm"}} {
		lowered, _ := tooltest.Opt(t, text, flags...)
		oracle.Run(t, "clang", tooltest.Export(t, lowered, standard.Plugins()), "-w", strong, "-x", "ir", "-", "-o", program)
		assert.EqualError(t, exec.CommandContext(t.Context(), program).Run(), "exit status 2")
	}
}
