package llvm_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestExamples(t *testing.T) {
	// MLIR 22 lacks llvm.callbr, whose syntax testdata/ops/callbr.mlir has.
	shared, defs := *llvm.Dialect, *llvm.Dialect.Defs
	defs.Ops = slices.DeleteFunc(slices.Clone(defs.Ops), func(op mlir.OpEntry) bool { return op.Def == llvm.CallBrDef })
	shared.Defs = &defs
	mlirtest.Checker{
		Upstream: true,
		Surround: func(def *mlir.OpDef) string {
			if strings.Contains(def.Example, "@") || def == llvm.LandingpadDef {
				return tooltest.LLVMExample(t, def) + tooltest.LLVMSymbols
			}
			return tooltest.LLVMExample(t, def)
		},
	}.Check(t, &shared)
}

func TestFiles(t *testing.T) {
	mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/ops/*.mlir")
}

// Each module with an expected error is one that upstream refuses too.
func TestUpstreamRefuses(t *testing.T) {
	paths, err := filepath.Glob("testdata/ops/invalid*.mlir")
	require.NoError(t, err)
	var modules []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		modules = append(modules, strings.Split(string(text), "// -----")...)
	}
	require.NotEmpty(t, modules)
	outputs, _ := oracle.OptEach(t, modules)
	for i, module := range modules {
		assert.Equal(t, strings.Contains(module, "Upstream accepts this"), outputs[i] != "", module)
	}
}

func TestFoldsAsUpstream(t *testing.T) {
	text, err := os.ReadFile("testdata/ops/fold.mlir")
	require.NoError(t, err)
	module, err := asm.Parse(mlir.NewContext(llvm.Dialect), "fold.mlir", string(text))
	require.NoError(t, err)
	require.NoError(t, rewrite.Canonicalize(module))
	assert.Equal(t, strings.TrimSpace(oracle.Run(t, "mlir-opt", string(text), "--canonicalize")), strings.TrimSpace(module.String()))
}
