package memref

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Alloc builds the op memref.alloc, given a size for each dynamic dimension of t and then a value for
// each symbol of its layout, and returns its result. See [AllocOp].
func Alloc(b mlir.Creator, t *mlir.MemRefType, sizes ...*mlir.Value) *mlir.Value {
	return allocate(b, AllocDef, t, sizes).Result(0)
}

// Alloca is [Alloc] for the op memref.alloca. See [AllocaOp].
func Alloca(b mlir.Creator, t *mlir.MemRefType, sizes ...*mlir.Value) *mlir.Value {
	return allocate(b, AllocaDef, t, sizes).Result(0)
}

func allocate(b mlir.Creator, def *mlir.OpDef, t *mlir.MemRefType, operands []*mlir.Value, options ...mlir.Option) *mlir.Op {
	n := min(t.NumDynamic(), len(operands))
	return b.Create(def, mlir.Parts{Results: []mlir.Type{t}, OperandGroups: [][]*mlir.Value{operands[:n], operands[n:]}}, options...)
}

// Verify checks that the operands fill in the type.
func (op *AllocOp) Verify() error {
	return checkAllocation(op.Result(), op.DynamicSizes(), op.Symbols())
}

// Verify checks that the operands fill in the type, and that something will free the memory.
func (op *AllocaOp) Verify() error {
	for scope := op.Op().Parent(); scope != nil; scope = scope.Parent() {
		if scope.MightHave(mlir.AllocationScope) {
			return checkAllocation(op.Result(), op.DynamicSizes(), op.Symbols())
		}
	}
	return errors.New("must be inside an allocation scope, such as a function")
}

func checkAllocation(result *mlir.Value, sizes, symbols []*mlir.Value) error {
	if t := typeOf(result); t.Layout() != nil || len(symbols) > 0 {
		m, known := t.LayoutMap()
		if m.IsIdentity() {
			m.Symbols = 0
		}
		if known && m.Symbols != len(symbols) {
			return fmt.Errorf("needs %d symbols for the layout of %s, not %d", m.Symbols, mlir.Brief(t), len(symbols))
		}
	}
	return shapeop.CheckSizes(result, sizes)
}

// Verify checks that only the size changes.
func (op *ReallocOp) Verify() error {
	from, to := op.Source(), op.Result()
	return cmp.Or(checkNoLayout(from, to), checkSameSpace(from, to), shapeop.CheckSameElem(from, to),
		shapeop.CheckSizes(to, mlir.Maybe(op.Size())))
}

var staticAlloc = rewrite.On("memref-static-alloc", func(r *rewrite.Rewriter, op *mlir.Op) {
	old := op.Result(0)
	if sizes, ok := shaped.Join(typeOf(old).Shape(), op.OperandGroup(0)).FoldedSizes(); ok {
		operands := slices.Concat(sizes.Values(), op.OperandGroup(1))
		replaceCasting(r, op,
			allocate(r, op.Def(), withShape(old, sizes.Static()), operands, mlir.With("alignment", op.Prop("alignment"))).Result(0))
	}
}).For(AllocDef, AllocaDef)

// deadAlloc removes memory that is only stored to and freed. Of a reallocation, the freeing of its source remains.
var deadAlloc = rewrite.On("memref-dead-alloc", func(r *rewrite.Rewriter, op *mlir.Op) {
	memory := op.Result(0)
	for user := range memory.Users() {
		if store, ok := mlir.As[*StoreOp](user); ok && store.Value() == memory || !ok && user.Def() != DeallocDef {
			return
		}
	}
	for _, user := range slices.Collect(memory.Users()) {
		r.Erase(user)
	}
	if realloc, ok := mlir.As[*ReallocOp](op); ok {
		Dealloc(r, realloc.Source())
	}
	r.Erase(op)
}).For(AllocDef, AllocaDef, ReallocDef)
