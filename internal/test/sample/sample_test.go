package sample

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/internal/test/sample/other"
	"github.com/gomlir/gomlir/mlir"
)

type values = []*mlir.Value

func start() (b *mlir.Builder, x, y, z *mlir.Value) {
	b = mlir.NewBuilder(mlir.NewContext(Dialect))
	block := b.Context().NewBlock()
	return b, block.AddArg(mlir.I32, b.Loc), block.AddArg(mlir.I32, b.Loc), block.AddArg(mlir.I32, b.Loc)
}

func TestInferredResultAndEnumOption(t *testing.T) {
	b, x, y, _ := start()
	sum := Add(b, x, y, other.ModeRead|other.ModeWrite)
	op, _ := mlir.As[*AddOp](sum)
	assert.Same(t, mlir.I32, sum.Type())
	assert.Same(t, y, op.B())
	assert.Equal(t, "read|write", op.Mode().String())
	assert.True(t, op.Mode().Has(other.ModeWrite))
	assert.Equal(t, "by hand", op.Sum())
}

func TestGroups(t *testing.T) {
	b, x, y, z := start()
	first, second := b.Context().NewBlock(), b.Context().NewBlock()
	op := Groups(b, []mlir.Type{mlir.I8, mlir.I16}, nil, nil, values{x, y}, z, []values{{y}, {x, z}}, first, []*mlir.Block{second}, 2)
	assert.Nil(t, op.Mask())
	assert.Equal(t, values{x, y}, op.Args())
	assert.Same(t, z, op.Range())
	assert.Equal(t, []values{{y}, {x, z}}, op.CaseArgs())
	assert.Len(t, op.Results(), 2)
	assert.Same(t, mlir.I1, op.Ok().Type())
	assert.Nil(t, op.Token())
	assert.Same(t, first, op.Default())
	assert.Equal(t, []*mlir.Block{second}, op.Cases())
	assert.Len(t, op.Handlers(), 2)
	assert.False(t, op.Weak())
	op.SetWeak(true)
	assert.True(t, op.Weak())
}

func TestProps(t *testing.T) {
	b, _, _, _ := start()
	op := Props(b, mlir.True, nil, true, 1.5, "f", []Side{Side2d, SideFarRHS})
	assert.Same(t, mlir.True, op.OpField())
	assert.True(t, op.Op().Prop("type") == nil)
	assert.Equal(t, []any{true, 1.5, "f", []Side{2, 1}}, []any{op.Flag(), op.Scale(), op.Callee(), op.Sides()})
	_, present := op.Width()
	assert.False(t, present)
	op.SetWidth(7)
	assert.Equal(t, "7 : i32", op.Op().Prop("width").String())
	op.SetTag(other.NewTagAttr(b.Context(), 3))
	assert.EqualValues(t, 3, op.Tag().ID())
}

func TestListedOpsAreRegisteredOnce(t *testing.T) {
	var names []string
	for info := range mlir.NewContext(Dialect).Dialect("sample").Ops() {
		names = append(names, info.Name())
	}
	assert.Equal(t, []string{"sample.add", "sample.groups", "sample.props", "sample.plain", "sample.late"}, names)
}

func TestTypesAndAttributes(t *testing.T) {
	ctx := mlir.NewContext(Dialect)
	ptr := NewPtrType(ctx, mlir.F32, "")
	_, named := ptr.Name()
	assert.False(t, named)

	record := NewRecordAttr(ctx, RecordAttrParams{Name: "r", Tags: []*other.TagAttr{other.NewTagAttr(ctx, 1)}, Ptr: ptr})
	assert.Nil(t, record.Param(2))
	fields := record.Fields()
	assert.Same(t, record, NewRecordAttr(ctx, fields))
	fields.ParamsField = []mlir.Type{ptr}
	assert.Equal(t, fields.ParamsField, NewRecordAttr(ctx, fields).ParamsField())
}
