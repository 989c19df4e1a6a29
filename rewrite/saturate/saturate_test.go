package saturate_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/llvm/facts"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/rules"
	"github.com/gomlir/gomlir/rewrite/saturate"
	"github.com/gomlir/gomlir/verify"
)

func run(t testing.TB, text, program string, config saturate.Config, options ...rules.Option) (*mlir.Op, []saturate.Report) {
	t.Helper()
	root := irtest.ParseValid(t, program, facts.Plugin)
	var err error
	config.Rules, err = rules.Parse(root.Context(), "r.rules", text, options...)
	require.NoError(t, err)
	reports, err := saturate.New(config).Run(t.Context(), root)
	require.NoError(t, err)
	require.NoError(t, verify.Op(root))
	return root, reports
}
