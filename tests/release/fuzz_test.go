package release

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

// FuzzDialects spoils a stored module of any dialect, in either form. It must be refused cleanly, or print
// as text that reads back. Only the generic form must give the same IR: custom syntax may simplify, as in MLIR.
func FuzzDialects(f *testing.F) {
	var modules []string
	for _, name := range stored(f, "text/*") {
		modules = append(modules, strings.Split(read(f, name), separator)...)
	}
	for i := 0; i < len(modules); i += 50 {
		f.Add(uint(i), irtest.SeedEdits)
	}
	plugins, generic := standard.Plugins(), asm.PrintOptions{Generic: true}
	parse := func(text string) (*mlir.Op, error) {
		return asm.Parse(mlir.NewContext(plugins, mlir.AllowUnregistered), "in.mlir", text)
	}
	f.Fuzz(func(t *testing.T, choice uint, edits []byte) {
		text := irtest.EditWords(modules[choice%uint(len(modules))], edits)
		module, err := parse(text)
		if err != nil {
			require.Regexp(t, `:\d+:\d+: error: `, err.Error(), text)
			require.NotRegexp(t, `runtime error|panic|cannot read this`, err.Error(), text)
			return
		}
		again, err := parse(generic.String(module))
		require.NoError(t, err, text)
		require.Equal(t, generic.String(module), generic.String(again), text)

		var printed strings.Builder
		require.NoError(t, asm.Print(&printed, module), text)
		_, err = parse(printed.String())
		require.NoError(t, err, text)
	})
}
