package amdgputorocdl_test

import (
	"context"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/gomlir/gomlir/verify"
)

func Example() {
	streams := tool.Streams{Stdin: strings.NewReader("amdgpu.memory_counter_wait load(2) ds(0)"), Stdout: os.Stdout}
	standard.New("gomlir").Run(context.Background(), streams, "opt", "--convert-amdgpu-to-rocdl=chipset=gfx1200")
	// Output:
	// module {
	//   rocdl.s.wait.dscnt 0
	//   rocdl.s.wait.loadcnt 2
	// }
}

// modules returns the valid instances of the templates in ops.txt, each in a function of the values that it needs.
func modules(t *testing.T) (texts []string) {
	data, err := os.ReadFile("testdata/ops.txt")
	require.NoError(t, err)
	ctx := mlir.NewContext(standard.Plugins())
	for _, line := range irtest.Templates(string(data)) {
		before := len(texts)
		for _, op := range irtest.ExpandChoices(line) {
			body, err := asm.ParseFragment(ctx, "ops.txt", op)
			require.NoError(t, err)
			b := mlir.NewBuilder(ctx)
			results := body.Entry().Last().Results()
			funcs.Return(b.At(mlir.AtEnd(body.Entry())), results)
			fn := funcs.Func(b, "f", ctx.FunctionType(mlir.TypesOf(body.Args()), mlir.TypesOf(results)))
			fn.Body().TakeBlocks(body, nil)
			if verify.Op(fn) == nil {
				texts = append(texts, fn.Op().String())
			}
		}
		require.Greater(t, len(texts), before, line)
	}
	return texts
}

func lower(t *testing.T, text, flag string) string {
	var out strings.Builder
	standard.New("gomlir").Run(t.Context(), tool.Streams{Stdin: strings.NewReader(text), Stdout: &out}, "opt", flag, "--split-input-file")
	return out.String()
}

// Both tools must give the same text for each op on each chip, or both refuse it, except where MLIR is wrong.
func TestAgainstUpstream(t *testing.T) {
	inputs := modules(t)
	for _, chip := range []string{"gfx803", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1200", "gfx1250"} {
		t.Run(chip, func(t *testing.T) {
			flag := "--convert-amdgpu-to-rocdl=chipset=" + chip
			inputs := slices.DeleteFunc(slices.Clone(inputs), func(text string) bool {
				return crashesUpstream(text, chip) || wrongUpstream(text, chip)
			})
			want, _ := oracle.OptEach(t, inputs, flag)
			got := strings.Split(lower(t, strings.Join(inputs, "\n// -----\n"), flag), "// -----")
			require.Len(t, got, len(inputs))
			for i, input := range inputs {
				if strings.TrimSpace(got[i]) == "" && strings.Contains(input, "amdgpu.wmma") {
					continue // MLIR takes factors of any length.
				}
				assert.Equal(t, strings.TrimSpace(want[i]), strings.TrimSpace(got[i]), input)
			}
		})
	}
}

// crashesUpstream reports whether a module converts 8-bit floats of the format that its chip lacks.
func crashesUpstream(text, chip string) bool {
	converts := regexp.MustCompile(`ext_packed_fp8|packed_trunc|stoch_round`).MatchString(text)
	return converts && strings.Contains(text, "FNUZ") != (chip == "gfx942")
}

// upstreamFaults has, for some chips, the modules for which MLIR gives code that llc cannot compile, or that does something else.
var upstreamFaults = []struct{ chips, module *regexp.Regexp }{
	{regexp.MustCompile(`gfx`), regexp.MustCompile(`strided<\[\?, 2\]`)},
	{regexp.MustCompile(`gfx(8|9)`), regexp.MustCompile(`load\(17\) store`)},
	{regexp.MustCompile(`gfx1[01]`), regexp.MustCompile(`wait.* store|permlane_swap`)},
	{regexp.MustCompile(`gfx1200`), regexp.MustCompile(`wait.* tensor|permlane_swap`)},
	{regexp.MustCompile(`gfx1250`), regexp.MustCompile(`wait.* exp|permlane_swap \S+ 32|f4E2M1FN.*\n.*firstScaleByte\(1\)`)},
	{regexp.MustCompile(`gfx1`), regexp.MustCompile(`dpp .*(wave_|row_bcast)`)},
	{regexp.MustCompile(`gfx(908|90a|942|1100)`), regexp.MustCompile(`fadd.*xbf16> -> `)},
	{regexp.MustCompile(`gfx1030`), regexp.MustCompile(`fadd`)},
	{regexp.MustCompile(`gfx(908|1100|1200)`), regexp.MustCompile(`fmax`)},
	{regexp.MustCompile(`gfx9(42|50)`), regexp.MustCompile(`\.mfma .*: vector<2xbf16>|\.mfma (32x32x8|16x16x16) .*xi8>`)},
	{regexp.MustCompile(`gfx950`), regexp.MustCompile(`reducePrecision`)},
}

func wrongUpstream(text, chip string) bool {
	for _, fault := range upstreamFaults {
		if fault.chips.MatchString(chip) && fault.module.MatchString(text) {
			return true
		}
	}
	return false
}

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/*.mlir") }
