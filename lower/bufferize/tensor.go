package bufferize

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
)

func always[T any](T, int) bool { return true }

func attachTensor(r *mlir.Registry) {
	Define(r, Rule[*tensor.EmptyOp]{Build: func(s *State, op *tensor.EmptyOp) { s.newBlank(op.Result(), op.DynamicSizes()) }})
	Define(r, Rule[*tensor.FromElementsOp]{Build: fromElements})
	Define(r, Rule[*tensor.DimOp]{Ignores: always[*tensor.DimOp], Build: func(s *State, op *tensor.DimOp) {
		op.Result().ReplaceUses(memref.Dim(s, s.Read(op.Source()), op.Index()))
	}})
	Define(r, Rule[*tensor.RankOp]{Ignores: always[*tensor.RankOp], Build: func(s *State, op *tensor.RankOp) {
		op.Result().ReplaceUses(memref.Rank(s, s.Read(op.Tensor())))
	}})
	Define(r, Rule[*tensor.ExtractOp]{Build: func(s *State, op *tensor.ExtractOp) {
		op.Result().ReplaceUses(memref.Load(s, s.Read(op.Tensor()), op.Indices()...))
	}})
	Define(r, Rule[*tensor.InsertOp]{Build: func(s *State, op *tensor.InsertOp) {
		memref.Store(s, op.Scalar(), s.Update(1, op.Result()), op.Indices()...)
	}})
	Define(r, Rule[*tensor.CastOp]{Build: cast})
	Define(r, Rule[*tensor.CollapseShapeOp]{Build: collapseShape})
	Define(r, Rule[*tensor.ExpandShapeOp]{Build: expandShape})
	Define(r, Rule[*tensor.ReshapeOp]{Build: reshape})
	Define(r, Rule[*tensor.ExtractSliceOp]{Build: extractSlice})
	Define(r, Rule[*tensor.InsertSliceOp]{Build: insertSlice})
	// The scf.forall.in_parallel around does the work.
	Define(r, Rule[*tensor.ParallelInsertSliceOp]{})
}

func attachArith(r *mlir.Registry) {
	becomesGlobal := func(op *arith.ConstantOp) bool { return shaped.IsTensor(op.Op().Result(0)) }
	Define(r, Rule[*arith.ConstantOp]{Build: constant, usesModule: becomesGlobal})
}

func attachVector(r *mlir.Registry) {
	Define(r, Rule[*mlir.Op]{Build: func(s *State, op *mlir.Op) { s.sameOp(op, 0, 0) }}, vector.TransferReadDef, vector.GatherDef)
	Define(r, Rule[*mlir.Op]{Build: func(s *State, op *mlir.Op) { s.sameOp(op, 1, 2) }}, vector.TransferWriteDef)
	Define(r, Rule[*mlir.Op]{Build: func(s *State, op *mlir.Op) { s.sameOp(op, 0, 1) }}, vector.ScatterDef)
}

func (s *State) newBlank(result *mlir.Value, sizes []*mlir.Value) {
	s.New(result, sizes...)
	s.tensors.Get(result).blank = true
}

// poison may have any sizes.
func poison(s *State, op *ub.PoisonOp) {
	var sizes []*mlir.Value
	for _, n := range linalg.Shape(op.Result()) {
		if n == mlir.Dynamic {
			sizes = append(sizes, arith.ConstantIndex(s, 0))
		}
	}
	s.newBlank(op.Result(), sizes)
}

// A global is the memref.global of a constant, in one symbol table.
type global struct {
	table *mlir.Op
	value mlir.Attribute
}

func constant(s *State, op *arith.ConstantOp) {
	t := s.tensors.Get(op.Op().Result(0))
	key, typ := global{mlir.NearestSymbolTable(op), op.Value()}, memrefFor(s.Context(), t.typ, nil)
	name, ok := s.globals[key]
	if !ok {
		name = "__constant_" + strings.TrimSuffix(strings.TrimPrefix(t.typ.String(), "tensor<"), ">")
		symbols := s.symbols.Table(key.table)
		symbol := memref.Global(s.At(mlir.Point{}), name, typ, mlir.With("initial_value", op.Value()), mlir.With("constant", mlir.UnitIf(true)),
			mlir.With("sym_visibility", s.Context().StringAttr("private"))).Op()
		s.align(symbol)
		name = symbols.Insert(symbol)
		symbol.Move(mlir.AtStart(symbol.Block()))
		s.globals[key] = name
	}
	s.borrow(t, memref.GetGlobal(s, typ, name), false)
}

func fromElements(s *State, op *tensor.FromElementsOp) {
	buffer, elements := s.New(op.Result()), op.Elements()
	indices := map[int64]*mlir.Value{}
	for position := range rowmajor.Positions(linalg.Shape(buffer)) {
		var at []*mlir.Value
		for _, n := range position {
			if indices[n] == nil {
				indices[n] = arith.ConstantIndex(s, n)
			}
			at = append(at, indices[n])
		}
		memref.Store(s, elements[0], buffer, at...)
		elements = elements[1:]
	}
}

func cast(s *State, op *tensor.CastOp) {
	buffer := s.Read(op.Source())
	// A buffer keeps its rank until it is passed, so that it can be copied.
	if t := s.tensors.Get(op.Result()).typ; t.Ranked() && !shaped.MemRefOf(buffer).Ranked() {
		buffer = s.cast(buffer, anyStrides(s.Context(), t))
	} else if t.Ranked() {
		buffer = s.withShape(buffer, linalg.Shape(op.Result()))
	}
	s.view(op.Result(), s.tensors.Get(op.Source()), buffer)
}

// withShape casts a buffer to a type that says more or less of its sizes.
func (s *State) withShape(buffer *mlir.Value, shape []int64) *mlir.Value {
	t := shaped.MemRefOf(buffer)
	return s.cast(buffer, s.Context().MemRefType(shape, t.Elem(), t.Layout(), t.Space()))
}

// ones returns the only shape of a rank that a memref of rank 0 can be reshaped to or from.
func ones(rank int) []int64 { return slices.Repeat([]int64{1}, rank) }

// contiguous returns v, or a copy of it if its elements may not lie together.
func (s *State) contiguous(v *mlir.Value) *tensorValue {
	if shaped.MemRefOf(s.Read(v)).IdentityLayout() {
		return s.tensors.Get(v)
	}
	return s.temporary(v)
}

func collapseShape(s *State, op *tensor.CollapseShapeOp) {
	source := s.contiguous(op.Src())
	buffer := source.buffer
	if len(op.Groups()) == 0 {
		buffer = s.withShape(buffer, ones(linalg.Rank(buffer)))
	}
	s.view(op.Result(), source, memref.CollapseShape(s, buffer, op.Groups()))
}

func expandShape(s *State, op *tensor.ExpandShapeOp) {
	sizes, shape := op.Sizes(), linalg.Shape(op.Result())
	if len(op.Groups()) == 0 {
		shape = ones(len(shape))
	}
	// The type may know sizes that are operands, or not know some that are numbers.
	for dim, n := range shape {
		if n == mlir.Dynamic {
			sizes[dim] = shaped.Index{Value: arith.IndexValue(s, sizes[dim])}
		} else {
			sizes[dim] = shaped.Index{N: n}
		}
	}
	expanded := memref.ExpandShape(s, s.Read(op.Src()), op.Groups(), sizes)
	s.view(op.Result(), s.tensors.Get(op.Src()), s.withShape(expanded, linalg.Shape(op.Result())))
}

func reshape(s *State, op *tensor.ReshapeOp) {
	source, t := s.contiguous(op.Source()), s.tensors.Get(op.Result()).typ
	typ := s.Context().MemRefType(t.Shape(), t.Elem(), nil, shaped.MemRefOf(source.buffer).Space())
	s.view(op.Result(), source, memref.Reshape(s, typ, source.buffer, s.contiguous(op.Shape()).buffer))
}

// subView returns a slice of a buffer, without the dimensions that shape lacks.
func (s *State) subView(buffer *mlir.Value, slice shaped.Slice, shape []int64) *mlir.Value {
	return memref.SubView(s, buffer, slice, droppedDims(slice, shape)...)
}

func droppedDims(slice shaped.Slice, shape []int64) (drop []int) {
	dropped, _ := shaped.Dropped(slice.Sizes.Static(), shape)
	for dim, gone := range dropped {
		if gone {
			drop = append(drop, dim)
		}
	}
	return drop
}

func extractSlice(s *State, op *tensor.ExtractSliceOp) {
	source, result := s.tensors.Get(op.Source()), s.tensors.Get(op.Result())
	s.view(op.Result(), source, s.subView(s.Read(op.Source()), op.Slice(), result.typ.Shape()))
	result.window = &window{source, op.Slice(), result.buffer}
}

type insertion interface {
	mlir.OpLike
	Source() *mlir.Value
	Dest() *mlir.Value
	Slice() shaped.Slice
}

// isInPlace reports whether the source already lies where it is to go.
func (s *State) isInPlace(op insertion) bool {
	source := s.tensors.Get(op.Source())
	w := source.window
	return w != nil && w.of == s.tensors.Get(op.Dest()) && w.buffer == source.buffer && w.slice.Equal(op.Slice())
}

func insertSlice(s *State, op *tensor.InsertSliceOp) {
	source, inPlace := s.Read(op.Source()), s.isInPlace(op)
	if inPlace {
		s.scope.copied = append(s.scope.copied, 0)
	}
	dest := s.Update(1, op.Result())
	if !inPlace || dest != s.Read(op.Dest()) {
		memref.Copy(s, source, s.subView(dest, op.Slice(), shaped.MemRefOf(source).Shape()))
	}
}
