package asm_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
)

func TestBuiltinsPrintAsUpstreamDoes(t *testing.T) {
	const path = "testdata/builtin.mlir"
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	for flags, options := range map[string]asm.PrintOptions{
		"":                        {},
		"--mlir-print-op-generic": {Generic: true},
		"--mlir-print-debuginfo":  {Locations: true},
		"--mlir-print-debuginfo --mlir-print-local-scope": {Locations: true, LocalScope: true},
		"--mlir-elide-elementsattrs-if-larger=2":          {ElideAbove: 2},
	} {
		want, err := exec.Command(oracle.Path(t, "mlir-opt"), append(strings.Fields(flags), "--allow-unregistered-dialect", path)...).Output()
		require.NoError(t, err)
		module, err := asm.Parse(testContext(), path, string(text))
		require.NoError(t, err)
		assert.Equal(t, strings.TrimSpace(string(want)), strings.TrimSpace(options.String(module)), flags)
	}
}

func manyFunctions(n int, attr func(i int) string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, `%%g%d = "d.func"() ({
^bb0(%%a: i32, %%b: !t.box<f32>):
  %%low, %%high = t.named #t.tile<size = %d> : i32
  %%0 = t.same %%a, %%low {note = %s} : i32
  %%1 = t.same %%0, %%high flags<a> : i32
  "d.return"(%%1, %%g%[1]d) : (i32, i1) -> ()
}) : () -> i1
`, i, i%3, attr(i))
	}
	return text.String()
}

func TestThreadsDoNotChangeTheText(t *testing.T) {
	text := manyFunctions(1000, func(i int) string {
		if i%100 == 0 {
			return fmt.Sprintf("distinct[%d]<>", 1000-i)
		}
		return fmt.Sprintf(`[affine_map<(d0) -> (d0 + %d)>, loc("n"("in.mlir":%d:6))]`, i*7%400+1, 7000-i*7%400)
	})
	for _, options := range []asm.PrintOptions{{}, {Generic: true}, {Locations: true}} {
		var printed []string
		for _, ctx := range []*mlir.Context{testContext(), testContext(mlir.SingleThreaded)} {
			module, err := asm.Parse(ctx, "in.mlir", text)
			require.NoError(t, err)
			printed = append(printed, options.String(module))
		}
		assert.Equal(t, printed[1], printed[0])
		assert.Contains(t, printed[0], "distinct[9]<>")
		assert.Contains(t, printed[0], "#map1 = affine_map<(d0) -> (d0 + 15)>")
	}
}

func TestStringNeverPanics(t *testing.T) {
	ctx := testContext()
	b := mlir.NewBuilder(ctx)
	stray := ctx.NewBlock(mlir.I1).Arg(0)
	invalid := b.Create(formatOps[1], mlir.Parts{Operands: []*mlir.Value{stray}, Exact: true})
	assert.Equal(t, `"t.same"(<<unknown value>>) <{flags = #t.flags<none>}> : (i1) -> ()`, invalid.String())
	assert.Equal(t, invalid.String()+"\n", asm.PrintOptions{}.String(invalid))
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestPrintReturnsTheWritersError(t *testing.T) {
	assert.EqualError(t, asm.Print(fullDisk{}, mlir.NewModule(mlir.NewBuilder(testContext()))), "disk full")
}

func BenchmarkRoundTrip(b *testing.B) {
	text := manyFunctions(5000, func(int) string { return "1" })
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		module, err := asm.Parse(testContext(), "in.mlir", text)
		require.NoError(b, err)
		require.NoError(b, asm.PrintOptions{AssumeValid: true}.Print(io.Discard, module))
	}
}
