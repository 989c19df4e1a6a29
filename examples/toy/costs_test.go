package toy_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/cost/targets"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/mlir"
)

func TestEveryOpHasACost(t *testing.T) {
	ctx := mlir.NewContext(toy.Dialect)
	model := cost.Model{Target: new(targets.GFX90A())}
	for info := range ctx.Dialect("toy").Ops() {
		ops, err := asm.ParseFragment(ctx, info.Name(), info.Def().Example)
		require.NoError(t, err)
		for op := range ops.Walk() {
			assert.True(t, model.Op(op).Known(), op.Name())
		}
	}
}
