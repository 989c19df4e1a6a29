package mlir_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/mlir"
)

func TestInterningWhileTablesGrow(t *testing.T) {
	const count = 20_000
	ctx := mlir.NewContext()
	var made [4][count]*mlir.IntegerAttr
	var group sync.WaitGroup
	for worker := range made {
		group.Go(func() {
			for i := range count {
				made[worker][i] = ctx.IntAttr(mlir.I32, int64(i-count/2))
			}
		})
	}
	group.Wait()
	ids := map[mlir.ID]bool{}
	for i, a := range made[0] {
		require.EqualValues(t, i-count/2, a.Int64())
		require.True(t, a == made[1][i] && a == made[2][i] && a == made[3][i], "%s was made twice", a)
		require.LessOrEqual(t, mlir.AttrID(a), mlir.ID(count))
		ids[mlir.AttrID(a)] = true
	}
	assert.Len(t, ids, count)
}

func TestWhatHasNoID(t *testing.T) {
	ctx := mlir.NewContext()
	file := ctx.FileLoc("f", 1, 2)
	for _, a := range []mlir.Attribute{mlir.I32, mlir.True, mlir.Location{}, file, ctx.RangeLoc("f", 1, 2, 3, 4)} {
		assert.Zero(t, mlir.AttrID(a), a)
	}
	assert.NotZero(t, mlir.AttrID(ctx.NameLoc("x", file)))
	assert.NotEqual(t, mlir.AttrID(ctx.NewDistinct(nil)), mlir.AttrID(ctx.NewDistinct(nil)))
}
