package mlir_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/mlir"
)

func TestChangingAnOpLeavesOthersWithEqualProperties(t *testing.T) {
	s := newSketch()
	on, target := s.constant(0), s.ctx.NewBlock()
	none, one := s.ctx.IntsAttr(mlir.I32), s.ctx.IntsAttr(mlir.I32, 0)
	var ops []*mlir.Op
	for range 3000 { // enough for the builder to share their lists
		parts := mlir.Parts{OperandGroups: [][]*mlir.Value{{on}, nil, nil}, Successors: []*mlir.Block{target}}
		ops = append(ops, s.Create(switchDef, parts, mlir.With("sizes", none)))
	}
	for i := 0; i < len(ops); i += 3 {
		ops[i].SetProp("sizes", one)
		ops[i+1].SetOperandGroup(1, on)
	}
	for i, op := range ops {
		require.Equal(t, i%3 == 0, op.Prop("sizes") == mlir.Attribute(one), i)
		require.Equal(t, i%3 == 1, mlir.IntsValue(op.Prop(mlir.OperandSegmentSizes))[1] == 1, i)
	}
}
