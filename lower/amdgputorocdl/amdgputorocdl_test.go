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
	"github.com/gomlir/gomlir/internal/oracle"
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

// A choice in a template is written {a|b}, or {name=a|b} to be repeated as {name}.
var choice = regexp.MustCompile(`\{(?:(\w+)=)?([^{}]*\|[^{}]*)\}`)

// expand returns the template with each combination of its choices.
func expand(template string) (texts []string) {
	at := choice.FindStringSubmatchIndex(template)
	if at == nil {
		return []string{template}
	}
	for option := range strings.SplitSeq(template[at[4]:at[5]], "|") {
		text := template[:at[0]] + option + template[at[1]:]
		if at[2] >= 0 {
			text = strings.ReplaceAll(text, "{"+template[at[2]:at[3]]+"}", option)
		}
		texts = append(texts, expand(text)...)
	}
	return texts
}

// modules returns the valid instances of the templates in ops.txt, each in a function of the values that it needs.
func modules(t *testing.T) (texts []string) {
	data, err := os.ReadFile("testdata/ops.txt")
	require.NoError(t, err)
	ctx := mlir.NewContext(standard.Plugins())
	for line := range strings.Lines(string(data)) {
		if !strings.Contains(line, "amdgpu.") {
			continue
		}
		before := len(texts)
		for _, op := range expand(line) {
			body, err := asm.ParseFragment(ctx, "ops.txt", op)
			require.NoError(t, err)
			b := mlir.NewBuilder(ctx)
			results := body.Entry().Last().Results()
			funcs.Return(b.At(mlir.AtEnd(body.Entry())), results)
			fn := funcs.Func(b, "f", ctx.FunctionType(mlir.TypesOf(body.Args()), mlir.TypesOf(results)))
			if fn.Body().TakeBlocks(body, nil); verify.Op(fn) == nil {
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

// Both tools must give the same text for each op on each chip, or both refuse it.
func TestAgainstUpstream(t *testing.T) {
	inputs := modules(t)
	for _, chip := range []string{"gfx803", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1200", "gfx1250"} {
		t.Run(chip, func(t *testing.T) {
			flag := "--convert-amdgpu-to-rocdl=chipset=" + chip
			inputs := slices.DeleteFunc(slices.Clone(inputs), func(text string) bool { return crashesUpstream(text, chip) })
			want, _ := oracle.OptEach(t, inputs, flag)
			got := strings.Split(lower(t, strings.Join(inputs, "\n// -----\n"), flag), "// -----")
			require.Len(t, got, len(inputs))
			for i, input := range inputs {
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

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/*.mlir") }
