package tooltest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
)

// Export returns the LLVM IR for the text of a module.
func Export(t *testing.T, text string, plugins ...mlir.Plugin) string {
	t.Helper()
	module, err := asm.Parse(mlir.NewContext(llvm.Dialect, dlti.Dialect, mlir.Plugins(plugins)), "<stdin>", text)
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, llvmir.Export(&out, module))
	return out.String()
}

// CompareExport checks that LLVM reads the same module from gomlir's export as from mlir-translate's.
func CompareExport(t *testing.T, text string, plugins ...mlir.Plugin) {
	t.Helper()
	ours := Export(t, text, plugins...)
	assert.Equal(t, normalize(t, oracle.Run(t, "mlir-translate", text, "--mlir-to-llvmir")), normalize(t, ours))
}

var (
	comment     = regexp.MustCompile(`(?m)^;.*\n| +; preds.*`)
	entity      = regexp.MustCompile(`(?m)^define (?s:.*?)^}|^.+`)
	numbered    = regexp.MustCompile(`^(?:attributes )?([#!]\d+) = (.*)`)
	reference   = regexp.MustCompile(`[#!]\d+`)
	phiOperands = regexp.MustCompile(`\[ [^\]]*, %\d+ \](?:, \[ [^\]]*, %\d+ \])+`)
)

// normalize has LLVM print a module, then takes out what depends on the order in which it was built.
func normalize(t *testing.T, ir string) string {
	ir = comment.ReplaceAllString(oracle.Run(t, "opt", ir, "-S", "-passes=strip-nondebug"), "")
	ir = phiOperands.ReplaceAllStringFunc(ir, func(list string) string {
		return strings.Join(slices.Sorted(strings.SplitSeq(strings.Trim(list, "[ ]"), " ], [ ")), "; ")
	})
	var roots []string
	definitions := map[string]string{}
	for _, text := range entity.FindAllString(ir, -1) {
		if match := numbered.FindStringSubmatch(text); match != nil {
			definitions[match[1]] = match[2]
		} else {
			roots = append(roots, text)
		}
	}
	slices.Sort(roots)
	renamed := map[string]string{}
	for i := 0; i < len(roots); i++ {
		text := reference.ReplaceAllStringFunc(roots[i], func(ref string) string {
			if ref[0] == '#' {
				return definitions[ref]
			}
			if renamed[ref] == "" {
				renamed[ref] = "!" + strconv.Itoa(len(renamed))
				roots = append(roots, ref+" = "+definitions[ref])
			}
			return renamed[ref]
		})
		roots[i] = text
	}
	return strings.Join(roots, "\n")
}
