package irtest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// Context returns a context with arith, cf, func, memref and scf, which allows unregistered ops.
func Context(plugins ...mlir.Plugin) *mlir.Context {
	return mlir.NewContext(arith.Dialect, cf.Dialect, funcs.Dialect, memref.Dialect, scf.Dialect,
		mlir.AllowUnregistered, mlir.Plugins(plugins))
}

// ParseValid reads the valid file "in.mlir" in a new [Context].
func ParseValid(t testing.TB, text string, plugins ...mlir.Plugin) *mlir.Op {
	t.Helper()
	root, err := asm.Parse(Context(plugins...), "in.mlir", text)
	require.NoError(t, err)
	return root
}

// Expect fails the test unless root is valid and prints as want does.
func Expect(t testing.TB, root *mlir.Op, want string) {
	t.Helper()
	require.NoError(t, verify.Op(root))
	wanted, err := asm.Parse(root.Context(), "want.mlir", want)
	require.NoError(t, err)
	require.Equal(t, wanted.String(), root.String())
}
