package bufferization

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

func attach(r *mlir.Registry) {
	rewrite.DefineCanonical(r, staticAllocTensor, dimOfAllocTensor, dimOfToTensor, bufferOfCast, bufferOfTensor, usesOfBuffer, simplerDealloc)
}

var staticAllocTensor = rewrite.On("bufferization-static-alloc-tensor", func(r *rewrite.Rewriter, op *AllocTensorOp) {
	t := op.Result().Type().(*mlir.TensorType)
	sizes, changed := shaped.Join(t.Shape(), op.DynamicSizes()).FoldedSizes()
	if !changed {
		return
	}
	known := AllocTensor(r, r.Context().TensorType(sizes.Static(), t.Elem(), t.Encoding()), sizes.Values(), nil, op.SizeHint(),
		mlir.With("memory_space", op.MemorySpace()))
	r.Replace(op, tensor.Cast(r, t, known))
})

// forUsers runs edit before each op of type T that uses v as its first operand.
func forUsers[T mlir.View](r *rewrite.Rewriter, v *mlir.Value, edit func(user T)) {
	for _, user := range slices.Collect(v.Users()) {
		if view, ok := mlir.As[T](user); ok && !user.Erased() && user.Operand(0) == v {
			r.StandAt(user)
			edit(view)
		}
	}
}

var dimOfAllocTensor = rewrite.On("bufferization-dim-of-alloc-tensor", func(r *rewrite.Rewriter, op *AllocTensorOp) {
	t := shapeop.TypeOf(op.Result())
	forUsers(r, op.Result(), func(dim *tensor.DimOp) {
		if op.Copy() != nil {
			r.SetOperand(dim, 0, op.Copy())
		} else if i, ok := shapeop.DimIndex(t, mlir.ConstantOf(dim.Index())); ok {
			r.Replace(dim, arith.IndexValue(r, shaped.Join(t.Shape(), op.DynamicSizes())[i]))
		}
	})
})

var dimOfToTensor = rewrite.On("bufferization-dim-of-to-tensor", func(r *rewrite.Rewriter, op *ToTensorOp) {
	forUsers(r, op.Result(), func(dim *tensor.DimOp) { r.Replace(dim, memref.Dim(r, op.Buffer(), dim.Index())) })
})

var bufferOfCast = rewrite.On("bufferization-buffer-of-cast", func(r *rewrite.Rewriter, op *ToBufferOp) {
	source, to := tensor.BeforeCast(op.Tensor()), op.Buffer().Type().(*mlir.MemRefType)
	if source == nil {
		return
	}
	if t := r.Context().MemRefType(shapeop.TypeOf(source).Shape(), to.Elem(), to.Layout(), to.Space()); memref.CanCast(t, to) {
		r.Replace(op, memref.Cast(r, to, ToBuffer(r, t, source, mlir.With("read_only", mlir.UnitIf(op.ReadOnly())))))
	}
})

// bufferOfTensor is the fold of to_buffer, for a type that says less than that of the first buffer.
var bufferOfTensor = rewrite.On("bufferization-buffer-of-tensor", func(r *rewrite.Rewriter, op *ToBufferOp) {
	if buffer := op.original(); buffer != nil && Forgets(buffer.Type(), op.Buffer().Type()) {
		r.Replace(op, memref.Cast(r, op.Buffer().Type(), buffer))
	}
})

// Forgets reports whether every memref of one type is of another too, so that a cast between them cannot go wrong.
func Forgets(from, to mlir.Type) bool {
	source, dest := from.(*mlir.MemRefType), to.(*mlir.MemRefType)
	if from == to || !source.Ranked() || !memref.CanCast(source, dest) {
		return from == to
	}
	if !dest.Ranked() {
		return true
	}
	if dest.IdentityLayout() {
		return source.IdentityLayout() && shapeop.Refines(source.Shape(), dest.Shape())
	}
	have, haveOffset, known := source.Strides()
	want, wantOffset, strided := dest.Strides()
	return known && strided && shapeop.Refines(slices.Concat(source.Shape(), have, []int64{haveOffset}),
		slices.Concat(dest.Shape(), want, []int64{wantOffset}))
}

// usesOfBuffer asks the tensor for a size, and for an element if nothing can have written to the buffer.
var usesOfBuffer = rewrite.On("bufferization-uses-of-buffer", func(r *rewrite.Rewriter, op *ToBufferOp) {
	forUsers(r, op.Buffer(), func(dim *memref.DimOp) { r.Replace(dim, tensor.Dim(r, op.Tensor(), dim.Index())) })
	isOther := func(user *mlir.Op) bool { return user.Def() != memref.LoadDef }
	if op.ReadOnly() || !slices.ContainsFunc(slices.Collect(op.Buffer().Users()), isOther) {
		forUsers(r, op.Buffer(), func(load *memref.LoadOp) { r.Replace(load, tensor.Extract(r, op.Tensor(), load.Indices()...)) })
	}
})

// simplerDealloc leaves out the memrefs that are never freed, and lists each of the others once.
var simplerDealloc = rewrite.On("bufferization-simpler-dealloc", func(r *rewrite.Rewriter, op *DeallocOp) {
	var memrefs, conditions, retained []*mlir.Value
	for i, v := range op.Memrefs() {
		condition := op.Conditions()[i]
		switch seen := slices.Index(memrefs, v); {
		case mlir.IsInt(condition, 0):
		case seen < 0:
			memrefs, conditions = append(memrefs, v), append(conditions, condition)
		case conditions[seen] != condition:
			conditions[seen] = arith.OrI(r, conditions[seen], condition)
		}
	}
	retained = lists.AppendNew(retained, op.Retained()...)
	if len(memrefs) > 0 && len(memrefs) == len(op.Memrefs()) && len(retained) == len(op.Retained()) {
		return
	}
	var simpler *DeallocOp
	if len(memrefs) > 0 {
		simpler = Dealloc(r, memrefs, conditions, retained)
	}
	spared := make([]*mlir.Value, len(op.Retained()))
	for i, v := range op.Retained() {
		if simpler == nil {
			spared[i] = arith.ConstantInt(r, mlir.I1, 0)
		} else {
			spared[i] = simpler.UpdatedConditions()[slices.Index(retained, v)]
		}
	}
	r.Replace(op, spared...)
})
