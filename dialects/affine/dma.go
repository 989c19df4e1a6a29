package affine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// The attributes that hold the maps of the DMA ops. They are not properties, because MLIR's are not.
const (
	fromMap = "src_map"
	toMap   = "dst_map"
	tagMap  = "tag_map"
)

// A Transfer is what affine.dma_start copies. Stride and PerStride are both nil or both set.
type Transfer struct {
	From, To, Tag            Place
	Count, Stride, PerStride *mlir.Value
}

func (p Place) operands() []*mlir.Value {
	return append([]*mlir.Value{p.Memref}, p.Indices.Operands...)
}

func (p Place) option(name string) mlir.Option {
	return mlir.With(name, p.Memref.Context().AffineMapAttr(p.Indices.Map))
}

// DMAStart builds the op affine.dma_start. See [DMAStartOp].
func DMAStart(b mlir.Creator, t Transfer) *DMAStartOp {
	operands := slices.Concat(t.From.operands(), t.To.operands(), t.Tag.operands(), mlir.Maybe(t.Count),
		mlir.Maybe(t.Stride), mlir.Maybe(t.PerStride))
	return (*DMAStartOp)(b.Create(DMAStartDef, mlir.Parts{Operands: operands}, t.From.option(fromMap),
		t.To.option(toMap), t.Tag.option(tagMap)))
}

// DMAWait builds the op affine.dma_wait. See [DMAWaitOp].
func DMAWait(b mlir.Creator, tag Place, count *mlir.Value) *DMAWaitOp {
	return (*DMAWaitOp)(b.Create(DMAWaitDef, mlir.Parts{Operands: append(tag.operands(), count)}, tag.option(tagMap)))
}

// takePlace splits a memref and the operands of the named map from the front of operands.
func takePlace(op *mlir.Op, name string, operands []*mlir.Value) (p Place, rest []*mlir.Value, err error) {
	m, ok := op.Attr(name).(*mlir.AffineMapAttr)
	if !ok {
		return p, nil, fmt.Errorf("needs an affine map as its attribute '%s'", name)
	}
	end := 1 + m.Map().Inputs()
	if len(operands) < end || !mlir.AnyRankedMemRef.Accepts(operands[0].Type()) {
		return p, nil, fmt.Errorf("needs a ranked memref and %d indices for '%s'", end-1, name)
	}
	return Place{operands[0], applied(m, operands[1:end])}, operands[end:], nil
}

func (op *DMAStartOp) transfer() (t Transfer, err error) {
	rest := op.Operands()
	for i, place := range []*Place{&t.From, &t.To, &t.Tag} {
		if *place, rest, err = takePlace(op.Op(), []string{fromMap, toMap, tagMap}[i], rest); err != nil {
			return t, err
		}
	}
	if len(rest) != 1 && len(rest) != 3 || !lists.All(rest, func(v *mlir.Value) bool { return mlir.Index.Accepts(v.Type()) }) {
		return t, errors.New("must end with a count, or with a count, a stride and a count per stride, all of type index")
	}
	t.Count = rest[0]
	if len(rest) == 3 {
		t.Stride, t.PerStride = rest[1], rest[2]
	}
	return t, nil
}

// Transfer returns what a valid op copies.
func (op *DMAStartOp) Transfer() Transfer {
	t, _ := op.transfer()
	return t
}

// Verify checks that the operands make a [Transfer].
func (op *DMAStartOp) Verify() error {
	t, err := op.transfer()
	return cmp.Or(err, verifyingScope(op.Op()).checkDims(slices.Concat(t.From.Indices.Operands, t.To.Indices.Operands,
		t.Tag.Indices.Operands)))
}

// Effects says that the op reads its source and its tag, and writes its destination.
func (op *DMAStartOp) Effects() []mlir.Effect {
	t := op.Transfer()
	return []mlir.Effect{
		{Kind: mlir.Reads, Value: t.From.Memref}, {Kind: mlir.Writes, Value: t.To.Memref}, {Kind: mlir.Reads, Value: t.Tag.Memref},
	}
}

// Fold looks through casts of the memrefs.
func (op *DMAStartOp) Fold([]mlir.Attribute) mlir.FoldResult {
	return shapeop.SkipMemRefCasts(op.Op(), nil)
}

// TagPlace returns the tag that a valid op waits on.
func (op *DMAWaitOp) TagPlace() Place {
	return Place{op.Tag(), applied(op.Op().Attr(tagMap), op.Indices())}
}

// Verify checks the indices.
func (op *DMAWaitOp) Verify() error {
	if _, _, err := takePlace(op.Op(), tagMap, op.Op().Operands()); err != nil {
		return err
	}
	return cmp.Or(op.TagPlace().Indices.checkCount(), verifyingScope(op.Op()).checkDims(op.Indices()))
}

// Fold looks through a cast of the tag.
func (op *DMAWaitOp) Fold([]mlir.Attribute) mlir.FoldResult {
	return shapeop.SkipMemRefCasts(op.Op(), nil)
}
