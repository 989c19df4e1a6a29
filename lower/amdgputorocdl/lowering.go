package amdgputorocdl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// A lowering is a rewriter that knows its chip.
type lowering struct {
	*convert.Rewriter
	chip chipset.Version
}

// on makes a pattern of a function that either replaces its op, or builds nothing and says why.
func on[T mlir.OpLike](chip chipset.Version, def *mlir.OpDef, lower func(l lowering, op, in T) error) *convert.Pattern {
	name := strings.NewReplacer(".", "-", "_", "-").Replace(def.Name) + "-to-rocdl"
	return convert.On(name, func(r *convert.Rewriter, op, in T) {
		l := lowering{r, chip}
		err := l.checkTypes(op.Op())
		if err == nil {
			err = lower(l, op, in)
		}
		if err != nil {
			r.Decline(err.Error())
		}
	}).For(def)
}

func (l lowering) checkTypes(op *mlir.Op) error {
	for _, v := range slices.Concat(op.Operands(), op.Results()) {
		if lanes, ok := v.Type().(*mlir.VectorType); ok && (lanes.Rank() != 1 || lanes.Scalable()) {
			return fmt.Errorf("only vectors of one fixed dimension can be lowered, not %s", lanes)
		}
		if tollvm.TypesOf(l.Rewriter).Of(v.Type()) == nil {
			return fmt.Errorf("the LLVM dialect has no type for %s", mlir.Brief(v.Type()))
		}
	}
	return nil
}

// has reports whether there is a rocdl op of a name, and the chip has its instruction.
func (l lowering) has(name string) bool {
	return rocdl.Lookup(l.Context(), name) != nil && l.require(name, name) == nil
}

// require returns an error unless the chip has the instruction of a rocdl op.
func (l lowering) require(name, what string) error { return l.chip.Require(chipset.Needs(name), what) }

func (l lowering) lacks(what string) error { return fmt.Errorf("%s has no %s", l.chip, what) }

func (l lowering) i32(n int64) *mlir.Value { return llvm.ConstantInt(l, mlir.I32, n) }

func (l lowering) i64(n int64) *mlir.Value { return llvm.ConstantInt(l, mlir.I64, n) }

func (l lowering) row(n int64, elem mlir.Type) *mlir.VectorType {
	return l.Context().VectorType([]int64{n}, elem)
}

func wordsType(ctx *mlir.Context, n int64) mlir.Type { return ctx.VectorType([]int64{n}, mlir.I32) }

// bitcast builds nothing if v has the type already.
func (l lowering) bitcast(t mlir.Type, v *mlir.Value) *mlir.Value {
	if v.Type() == t {
		return v
	}
	return llvm.Bitcast(l, t, v)
}

// asInt reads the bits of v as one integer.
func (l lowering) asInt(v *mlir.Value) *mlir.Value {
	return l.bitcast(l.Context().IntType(int(bitsOf(v.Type()))), v)
}

// asWords reads the bits of v as one i32 or as a vector of them, after zeros have filled the last.
func (l lowering) asWords(v *mlir.Value) *mlir.Value {
	count := (bitsOf(v.Type()) + 31) / 32
	if bitsOf(v.Type())%32 != 0 {
		v = llvm.ZExt(l, l.Context().IntType(int(32*count)), l.asInt(v))
	}
	if count == 1 {
		return l.bitcast(mlir.I32, v)
	}
	return l.bitcast(l.row(count, mlir.I32), v)
}

// intrinsic builds the rocdl op of a name and returns its result.
func (l lowering) intrinsic(name string, result mlir.Type, operands []*mlir.Value, options ...mlir.Option) *mlir.Value {
	return mlir.First(rocdl.Build(l, rocdl.Lookup(l.Context(), name), result, operands, options...).Results())
}

// replace gives op's result a value that has its bits.
func (l lowering) replace(op mlir.OpLike, v *mlir.Value) error {
	l.Replace(op, l.bitcast(l.Type(op.Op().Result(0).Type()), v))
	return nil
}

// element builds the pointer to an element of a memref, given as it was and as it is converted.
func (l lowering) element(memref, descriptor *mlir.Value, indices []*mlir.Value) *mlir.Value {
	return tollvm.TypesOf(l.Rewriter).Element(l, shaped.MemRefOf(memref), descriptor, indices, llvm.GEPMayWrap)
}

// checkIndices covers what the dialect's verifiers, like upstream's, leave open.
func checkIndices(memref *mlir.Value, indices []*mlir.Value) error {
	if rank := shaped.MemRefOf(memref).Rank(); rank != len(indices) {
		return fmt.Errorf("it has %d indices for a memref of rank %d", len(indices), rank)
	}
	return nil
}

func bitsOf(t mlir.Type) int64 { return shaped.Lanes(t) * int64(mlir.BitWidth(mlir.ElemType(t))) }

func flag(name string, value bool) mlir.Option { return mlir.With(name, mlir.BoolAttr(value)) }
