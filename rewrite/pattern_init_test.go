package rewrite_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

type lateOp mlir.Op

func (op *lateOp) Op() *mlir.Op  { return (*mlir.Op)(op) }
func (*lateOp) Def() *mlir.OpDef { return lateDef }

var (
	earlyPattern = rewrite.On("early", func(*rewrite.Rewriter, *lateOp) {})
	lateDef      = func() *mlir.OpDef { return &mlir.OpDef{Name: "late.op", Doc: earlyPattern.Name()} }()
)

func TestPatternMayBeInitializedBeforeItsDefinition(t *testing.T) {
	ctx := mlir.NewContext(&mlir.Dialect{Name: "late", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: lateDef}}}})
	assert.True(t, earlyPattern.AppliesTo(ctx.OpInfo(lateDef)))
	assert.False(t, earlyPattern.AppliesTo(ctx.OpInfo(mlir.UnrealizedCastDef)))
}
