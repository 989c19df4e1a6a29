package release

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/gomlir/gomlir/verify"
)

var generic = asm.PrintOptions{Generic: true}

// FuzzDialects spoils a stored module of any dialect, in either form.
func FuzzDialects(f *testing.F) {
	var modules []string
	for _, name := range stored(f, "text/*") {
		modules = append(modules, strings.Split(read(f, name), separator)...)
	}
	for i := 0; i < len(modules); i += 50 {
		f.Add(uint(i), irtest.SeedEdits)
	}
	plugins := standard.Plugins()
	f.Fuzz(func(t *testing.T, choice uint, edits []byte) {
		survives(t, plugins, irtest.EditWords(modules[choice%uint(len(modules))], edits))
	})
}

// FuzzExamples changes the bytes and the words of the examples, in either form, of the dialects for tensor programs and their rewriting.
func FuzzExamples(f *testing.F) {
	plugins := standard.Plugins()
	ctx := mlir.NewContext(plugins, mlir.AllowUnregistered)
	for _, name := range []string{"bufferization", "chlo", "linalg", "pdl", "quant", "stablehlo", "transform"} {
		for _, text := range examples(f, ctx, ctx.Dialect(name)) {
			module, err := asm.Parse(ctx, "example", text)
			require.NoError(f, err)
			f.Add(text, irtest.SeedEdits)
			f.Add(generic.String(module), irtest.SeedEdits)
		}
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte) { survives(t, plugins, irtest.EditWords(text, edits)) })
}

// survives checks that a text is refused cleanly, or else reads back from each form and stays valid when it is canonicalized.
// The custom form need not give the same IR: it may simplify, as in MLIR.
func survives(t testing.TB, plugins mlir.Plugins, text string) {
	newContext := func() *mlir.Context { return mlir.NewContext(plugins, mlir.AllowUnregistered) }
	module, err := asm.Parse(newContext(), "in.mlir", text)
	if err != nil {
		require.Regexp(t, `error: `, err.Error(), text)
		require.NotRegexp(t, `runtime error|panic|cannot read this`, err.Error(), text)
		if !strings.Contains(text, "loc") {
			require.Regexp(t, `:\d+:\d+: error: `, err.Error(), text)
		}
		return
	}
	want := generic.String(module)
	again, err := asm.Parse(newContext(), "generic.mlir", want)
	require.NoError(t, err, text)
	require.Equal(t, want, generic.String(again), text)

	var custom, encoded strings.Builder
	require.NoError(t, asm.Print(&custom, module), text)
	_, err = asm.Parse(newContext(), "custom.mlir", custom.String())
	require.NoError(t, err, text)

	if bytecode.Write(&encoded, module) == nil { // Some names of ops have no encoding.
		again, err = bytecode.Read(newContext(), "in.mlirbc", encoded.String())
		require.NoError(t, err, text)
		require.Equal(t, want, generic.String(again), text)
	}
	require.NoError(t, rewrite.Canonicalize(module), text)
	require.NoError(t, verify.Op(module), text)
}
