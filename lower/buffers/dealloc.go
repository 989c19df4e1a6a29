package buffers

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/lower/internal/blockargs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// simplifyPass is buffer-deallocation-simplification.
var simplifyPass = pass.Patterns("buffer-deallocation-simplification",
	"takes the memrefs out of bufferization.dealloc whose buffers are known to be the same as others, or not to be.",
	rewrite.On("dealloc-known-retained", dropKnown), rewrite.On("dealloc-split", splitDealloc))

// lowerDeallocsPass is bufferization-lower-deallocations.
var lowerDeallocsPass = pass.Conversion("bufferization-lower-deallocations",
	"turns bufferization.dealloc into comparisons of addresses and memref.dealloc.",
	convert.Conversion{Patterns: convert.Plain(lowerDealloc), NoFolding: true})

// toMemRefPass is convert-bufferization-to-memref.
var toMemRefPass = pass.Conversion("convert-bufferization-to-memref",
	"turns bufferization.clone and bufferization.dealloc into memref ops.",
	convert.Conversion{
		Target:   convert.Target{Illegal: []mlir.Definition{bufferization.CloneDef, bufferization.DeallocDef}},
		Patterns: convert.Plain(lowerDealloc, lowerClone), NoFolding: true,
	})

// areApart reports whether two memrefs are known to lie in different buffers: one is new, and the other is too, or is older.
func areApart(a, b *mlir.Value) bool {
	a, b = rootOf(a), rootOf(b)
	isNewer := func(a, b *mlir.Value) bool {
		return isAllocation(a) && (isAllocation(b) || blockargs.Precedes(b, a.Op()))
	}
	return a != b && (isNewer(a, b) || isNewer(b, a))
}

func mayShare(v *mlir.Value) func(*mlir.Value) bool {
	return func(other *mlir.Value) bool { return !areApart(v, other) }
}

// An outcome gathers the results of a bufferization.dealloc from its parts.
type outcome struct {
	b        mlir.Creator
	retained []*mlir.Value
	owned    []*mlir.Value
}

func outcomeOf(b mlir.Creator, op *bufferization.DeallocOp) *outcome {
	return &outcome{b, op.Retained(), make([]*mlir.Value, len(op.Retained()))}
}

func (o *outcome) add(i int, flag *mlir.Value) {
	if o.owned[i] != nil {
		flag = arith.OrI(o.b, o.owned[i], flag)
	}
	o.owned[i] = flag
}

// free builds a deallocation that retains only the memrefs that may matter.
func (o *outcome) free(memrefs, conditions []*mlir.Value) {
	var retained []*mlir.Value
	var places []int
	for i, v := range o.retained {
		if slices.ContainsFunc(memrefs, mayShare(v)) {
			retained, places = append(retained, v), append(places, i)
		}
	}
	if len(memrefs) > 0 {
		for i, flag := range bufferization.Dealloc(o.b, memrefs, conditions, retained).UpdatedConditions() {
			o.add(places[i], flag)
		}
	}
}

func (o *outcome) results() []*mlir.Value {
	for i, flag := range o.owned {
		if flag == nil {
			o.owned[i] = truth(o.b, false)
		}
	}
	return o.owned
}

// without rebuilds op, if take deals with any of its memrefs or a retained one does not matter.
func without(r *rewrite.Rewriter, op *bufferization.DeallocOp, take func(o *outcome, i int) bool) {
	o := outcomeOf(r, op)
	var memrefs, conditions []*mlir.Value
	for i, v := range op.Memrefs() {
		if !take(o, i) {
			memrefs, conditions = append(memrefs, v), append(conditions, op.Conditions()[i])
		}
	}
	isIdle := func(v *mlir.Value) bool { return !slices.ContainsFunc(memrefs, mayShare(v)) }
	if len(memrefs) < len(op.Memrefs()) || slices.ContainsFunc(op.Retained(), isIdle) {
		o.free(memrefs, conditions)
		r.Replace(op, o.results()...)
	}
}

// dropKnown takes out each memref that is retained for sure, and of which it is known by which.
func dropKnown(r *rewrite.Rewriter, op *bufferization.DeallocOp) {
	without(r, op, func(o *outcome, i int) bool {
		var same []int
		for j, v := range op.Retained() {
			if rootOf(v) == rootOf(op.Memrefs()[i]) {
				same = append(same, j)
			} else if !areApart(v, op.Memrefs()[i]) {
				return false
			}
		}
		for _, j := range same {
			o.add(j, op.Conditions()[i])
		}
		return len(same) > 0
	})
}

// splitDealloc gives an op of its own to each memref that shares its buffer with no other that may be freed.
func splitDealloc(r *rewrite.Rewriter, op *bufferization.DeallocOp) {
	memrefs := op.Memrefs()
	without(r, op, func(o *outcome, i int) bool {
		if len(memrefs) == 1 || slices.ContainsFunc(slices.Concat(memrefs[:i], memrefs[i+1:]), mayShare(memrefs[i])) {
			return false
		}
		o.free(memrefs[i:][:1], op.Conditions()[i:][:1])
		return true
	})
}

// address builds the number by which the buffer of v is told from others.
func address(b mlir.Creator, v *mlir.Value) *mlir.Value {
	return memref.ExtractAlignedPointerAsIndex(b, rootOf(v))
}

var lowerDealloc = rewrite.On("dealloc-to-memref", func(r *rewrite.Rewriter, op *bufferization.DeallocOp) {
	addresses := map[*mlir.Value]*mlir.Value{}
	equal := func(pair ...*mlir.Value) *mlir.Value {
		for _, v := range pair {
			if addresses[v] == nil {
				addresses[v] = address(r, v)
			}
		}
		return arith.CmpI(r, addresses[pair[0]], addresses[pair[1]], arith.IntEQ)
	}
	o, frees := outcomeOf(r, op), slices.Clone(op.Conditions())
	unless := func(i int, spared *mlir.Value) {
		frees[i] = arith.AndI(r, frees[i], arith.XOrI(r, spared, truth(r, true)))
	}
	for i, v := range op.Memrefs() {
		for j, retained := range op.Retained() {
			same := equal(v, retained)
			o.add(j, arith.AndI(r, same, op.Conditions()[i]))
			unless(i, same)
		}
		for j, earlier := range op.Memrefs()[:i] {
			unless(i, arith.AndI(r, equal(v, earlier), op.Conditions()[j]))
		}
	}
	for i, v := range op.Memrefs() {
		scf.BuildIf(r.Builder, frees[i], func(b *mlir.Builder) []*mlir.Value {
			memref.Dealloc(b, v)
			return nil
		}, nil)
	}
	r.Replace(op, o.results()...)
})

var lowerClone = rewrite.On("clone-to-memref", func(r *rewrite.Rewriter, op *bufferization.CloneOp) {
	t := op.Output().Type().(*mlir.MemRefType)
	if !t.Ranked() || !op.Input().Type().(*mlir.MemRefType).Ranked() || !bufferization.Forgets(plain(r.Context(), t), t) {
		r.Decline("a new buffer cannot have its layout, or its rank is unknown")
		return
	}
	var sizes []*mlir.Value
	for dim, n := range t.Shape() {
		if n == mlir.Dynamic {
			sizes = append(sizes, memref.Dim(r, op.Input(), arith.ConstantIndex(r, int64(dim))))
		}
	}
	twin := memref.Alloc(r, plain(r.Context(), t), sizes...)
	memref.Copy(r, op.Input(), twin)
	r.Replace(op, memref.CastTo(r, t, twin))
})

// plain returns t with the identity layout.
func plain(ctx *mlir.Context, t *mlir.MemRefType) *mlir.MemRefType {
	return ctx.MemRefType(t.Shape(), t.Elem(), nil, t.Space())
}
