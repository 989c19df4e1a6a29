package affine

import (
	"cmp"
	"fmt"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
)

// A Place is an element of a memref, at the indices that a map gives.
type Place struct {
	Memref  *mlir.Value
	Indices Applied
}

// An Access is an op that loads, stores or prefetches.
type Access interface {
	mlir.OpLike
	// Place returns the element that is accessed, or the first of them.
	Place() Place
}

// Load builds the op affine.load and returns its result. See [LoadOp].
func Load(b mlir.Creator, memref *mlir.Value, indices Applied) *mlir.Value {
	return withMap(b, LoadDef, nil, indices, memref).Result(0)
}

// VectorLoad builds the op affine.vector_load and returns its result. See [VectorLoadOp].
func VectorLoad(b mlir.Creator, t *mlir.VectorType, memref *mlir.Value, indices Applied) *mlir.Value {
	return withMap(b, VectorLoadDef, t, indices, memref).Result(0)
}

// Store builds the op affine.store. See [StoreOp].
func Store(b mlir.Creator, value, memref *mlir.Value, indices Applied) *StoreOp {
	return (*StoreOp)(withMap(b, StoreDef, nil, indices, value, memref))
}

// VectorStore builds the op affine.vector_store. See [VectorStoreOp].
func VectorStore(b mlir.Creator, value, memref *mlir.Value, indices Applied) *VectorStoreOp {
	return (*VectorStoreOp)(withMap(b, VectorStoreDef, nil, indices, value, memref))
}

// Place returns the element that is read.
func (op *LoadOp) Place() Place { return Place{op.Memref(), mapOf(op.Op())} }

// Place returns the first element that is read.
func (op *VectorLoadOp) Place() Place { return Place{op.Memref(), mapOf(op.Op())} }

// Place returns the element that is written.
func (op *StoreOp) Place() Place { return Place{op.Memref(), mapOf(op.Op())} }

// Place returns the first element that is written.
func (op *VectorStoreOp) Place() Place { return Place{op.Memref(), mapOf(op.Op())} }

// Place returns the element that is fetched.
func (op *PrefetchOp) Place() Place { return Place{op.Memref(), mapOf(op.Op())} }

func (p Place) checkRank() error {
	if t, n := shapeop.TypeOf(p.Memref), len(p.Indices.Map.Results); n != t.Rank() {
		return fmt.Errorf("needs %d indices for %s, not %d", t.Rank(), mlir.Brief(t), n)
	}
	return p.Indices.checkCount()
}

func checkAccess(op Access) error {
	return cmp.Or(op.Place().checkRank(), verifyingScope(op.Op()).check(op.Place().Indices))
}

func checkVector(vector, memref *mlir.Value) error {
	if got, want := mlir.ElemType(vector.Type()), mlir.ElemType(memref.Type()); got != want {
		return fmt.Errorf("needs a vector of %s, not of %s", mlir.Brief(want), mlir.Brief(got))
	}
	return nil
}

// Verify checks the indices.
func (op *LoadOp) Verify() error { return checkAccess(op) }

// Verify checks the indices.
func (op *StoreOp) Verify() error { return checkAccess(op) }

// Verify checks the indices and the element type.
func (op *VectorLoadOp) Verify() error {
	return cmp.Or(checkAccess(op), checkVector(op.Result(), op.Memref()))
}

// Verify checks the indices and the element type.
func (op *VectorStoreOp) Verify() error {
	return cmp.Or(checkAccess(op), checkVector(op.Value(), op.Memref()))
}

// Verify checks the indices, of which symbols too may be dimensions.
func (op *PrefetchOp) Verify() error {
	return cmp.Or(op.Place().checkRank(), verifyingScope(op.Op()).checkDims(op.Indices()))
}

// Fold looks through a cast of the memref.
func (op *StoreOp) Fold([]mlir.Attribute) mlir.FoldResult {
	return shapeop.SkipMemRefCasts(op.Op(), op.Value())
}

// Fold looks through a cast of the memref.
func (op *PrefetchOp) Fold([]mlir.Attribute) mlir.FoldResult {
	return shapeop.SkipMemRefCasts(op.Op(), nil)
}

// Fold looks through a cast of the memref, and reads a constant global.
func (op *LoadOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if result := shapeop.SkipMemRefCasts(op.Op(), nil); result != nil {
		return result
	}
	elems, ctx := constantElements(op.Memref()), op.Op().Context()
	if elems == nil || elems.Len() == 0 {
		return nil
	}
	if elems.IsSplat() {
		return elems.At(ctx, 0)
	}
	var indices []mlir.Attribute
	for _, e := range op.Map().Map().Results {
		n, ok := e.AsConst()
		if !ok {
			return nil
		}
		indices = append(indices, ctx.IntAttr(mlir.Index, n))
	}
	if at, ok := shapeop.Position(shapeop.TypeOf(op.Memref()), indices); ok {
		return elems.At(ctx, at)
	}
	return nil
}

func constantElements(v *mlir.Value) *mlir.DenseAttr {
	get, ok := mlir.As[*memref.GetGlobalOp](v)
	if !ok {
		return nil
	}
	if global, ok := mlir.As[*memref.GlobalOp](new(mlir.Symbols).Lookup(get, get.Name())); ok && global.Constant() {
		return mlir.Cast[*mlir.DenseAttr](global.InitialValue())
	}
	return nil
}
