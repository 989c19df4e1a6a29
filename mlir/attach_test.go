package mlir_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/mlir"
)

type alwaysValid struct{}

func (alwaysValid) Verify() error { return nil }

func TestAttachingWhatNothingWouldCallPanics(t *testing.T) {
	def := &mlir.OpDef{Name: "slip.op"}
	load := func(attach func(*mlir.Registry)) func() {
		dialect := &mlir.Dialect{Name: "slip", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: def}}}, Attach: attach}
		return func() { mlir.NewContext(dialect).Dialect("slip") }
	}
	verify := func(*mlir.Op) error { return nil }
	fold := func(*mlir.Op, []mlir.Attribute) *mlir.Value { return nil }
	assert.NotPanics(t, load(func(r *mlir.Registry) { mlir.Attach(r, def, mlir.VerifyFunc(verify)) }))
	assert.PanicsWithValue(t, "mlir: the func(*mlir.Op) error attached to 'slip.op' must be a mlir.VerifyFunc or mlir.FoldFunc",
		load(func(r *mlir.Registry) { mlir.Attach(r, def, verify) }))
	assert.Panics(t, load(func(r *mlir.Registry) { mlir.Attach(r, def, fold) }))
	assert.PanicsWithValue(t, "mlir: the adapter for 'slip.op' must return the interface that it implements, not mlir_test.alwaysValid",
		load(func(r *mlir.Registry) { mlir.Implement(r, def, func(*mlir.Op) alwaysValid { return alwaysValid{} }) }))
}
