package affine

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// IsSymbol reports whether v may be a symbol: an index that does not change within the affine scope, such as a
// function, that defines it.
func IsSymbol(v *mlir.Value) bool { return scopeOf(v).isSymbol(v) }

// IsDim reports whether v may be a dimension: a symbol, the counter of an affine loop, or an affine function of those.
func IsDim(v *mlir.Value) bool { return scopeOf(v).isDim(v) }

// A scope decides what is a dimension or a symbol in the region of an op with [mlir.AffineScope].
type scope struct {
	region *mlir.Region
	// lenient gives unregistered ops the benefit of the doubt, as a verifier must.
	lenient bool
	// speculatableOnly follows no op that may be undefined.
	speculatableOnly bool
	dims, symbols    map[*mlir.Value]bool
}

func scopeOf(v *mlir.Value) *scope { return &scope{region: enclosingScope(v.Region())} }

func enclosingScope(r *mlir.Region) *mlir.Region {
	for r != nil && r.Parent() != nil && !r.Parent().Has(mlir.AffineScope) {
		r = r.Parent().ParentRegion()
	}
	return r
}

func verifyingScope(op *mlir.Op) *scope {
	return &scope{region: enclosingScope(op.ParentRegion()), lenient: true}
}

// mostTraced bounds the values that one question follows, so that checking a long chain takes linear time.
// Beyond it a verifier believes the op, and a pattern assumes nothing.
const mostTraced = 256

// remember keeps chains of ops that share operands from taking exponential time, and cycles from taking forever.
func (s *scope) remember(known *map[*mlir.Value]bool, v *mlir.Value, decide func() bool) bool {
	answer, ok := (*known)[v]
	if !ok && len(*known) >= mostTraced {
		return s.lenient
	}
	if !ok {
		if *known == nil {
			*known = map[*mlir.Value]bool{}
		}
		(*known)[v] = false
		answer = decide()
		(*known)[v] = answer
	}
	return answer
}

// outside reports whether v is defined before any loop of the scope starts.
func (s *scope) outside(v *mlir.Value) bool {
	home := v.Region()
	return home == nil || home.Parent() == nil || s.region != nil && home.Contains(s.region) || s.lenient && home.Parent().Def() == nil
}

func (s *scope) isSymbol(v *mlir.Value) bool {
	if v.Type() != mlir.Type(mlir.Index) {
		return false
	}
	op := v.Op()
	if s.outside(v) || op != nil && (op.Has(mlir.ConstantLike) || s.lenient && op.Def() == nil && lists.All(op.Operands(), s.outside)) {
		return true
	}
	return op != nil && s.remember(&s.symbols, v, func() bool {
		return s.onlyComputes(op) && lists.All(op.Operands(), s.isSymbol) || s.isFixedSize(op)
	})
}

// onlyComputes reports whether op gives symbols if its operands are symbols. It may be undefined for some
// operands, as a division is, since it is never moved on that account.
func (s *scope) onlyComputes(op *mlir.Op) bool {
	neverSpeculatable := len(op.Regions()) > 0 && !mlir.Is[mlir.Speculator](op) && !op.Has(mlir.RecursivelySpeculatable)
	if s.speculatableOnly || neverSpeculatable {
		return mlir.IsEffectFree(op) && mlir.IsSpeculatable(op)
	}
	return mlir.IsEffectFree(op)
}

// isFixedSize reports whether op gives the size of a memref or tensor, and that size is a symbol.
func (s *scope) isFixedSize(op *mlir.Op) bool {
	if op.Def() != memref.DimDef && op.Name() != "tensor.dim" || len(op.Operands()) != 2 {
		return false
	}
	source := op.Operand(0)
	if s.outside(source) {
		return true
	}
	if cast, ok := mlir.As[*memref.CastOp](source); ok {
		source = cast.Source()
	}
	t, isMemRef := source.Type().(*mlir.MemRefType)
	if !isMemRef || source.IsArg() {
		return false
	}
	var sizes []*mlir.Value
	switch maker := source.Op().View().(type) {
	case *memref.AllocOp:
		sizes = maker.DynamicSizes()
	case *memref.ViewOp:
		sizes = maker.Sizes()
	case *memref.SubViewOp:
		sizes = maker.Sizes()
	default:
		return false
	}
	dim, ok := shapeop.DimIndex(t, mlir.ConstantOf(op.Operand(1)))
	if !ok {
		return false
	}
	size := shaped.Join(t.Shape(), sizes)[dim]
	return size.Value == nil || s.isSymbol(size.Value)
}

func (s *scope) isDim(v *mlir.Value) bool {
	if v.IsArg() {
		owner := v.Block().Parent()
		return mlir.Is[*ForOp](owner) && v.Index() == 0 || mlir.Is[*ParallelOp](owner) || s.isSymbol(v)
	}
	switch op := v.Op(); op.Def() {
	case ApplyDef, LinearizeIndexDef, DelinearizeIndexDef:
		return s.outside(v) || s.remember(&s.dims, v, func() bool { return lists.All(op.Operands(), s.isDim) })
	default:
		return s.isSymbol(v)
	}
}

// check checks the number of a's operands, and that each may be the dimension or symbol that it is used as.
func (s *scope) check(a Applied) error {
	if err := a.checkCount(); err != nil {
		return err
	}
	for i, v := range a.symbols() {
		if !s.isSymbol(v) {
			return fmt.Errorf("cannot use a value that may change within the affine scope as symbol %d", i)
		}
	}
	return s.checkDims(a.dims())
}

func (s *scope) checkDims(values []*mlir.Value) error {
	for i, v := range values {
		if !s.isDim(v) {
			return fmt.Errorf("needs an affine function of loop counters and symbols as dimension %d", i)
		}
	}
	return nil
}
