package gputorocdl

import (
	"cmp"

	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

func collectivePatterns(chip chipset.Version) []*convert.Pattern {
	return []*convert.Pattern{
		lowerBarrier, lowerShuffle, lowerRotate, lowerBroadcast, convert.On("gpu-all-reduce-to-rocdl", sharedArrays{}.lowerAllReduce),
		convert.On("gpu-subgroup-reduce-to-rocdl", func(r *convert.Rewriter, op, in *gpu.SubgroupReduceOp) {
			lowerSubgroupReduce(r, op, in, chip.LanesAt(op))
		}),
	}
}

var lowerBarrier = convert.On("gpu-barrier-to-rocdl", func(r *convert.Rewriter, op, _ *gpu.BarrierOp) {
	r.ReplaceWithOp(op, rocdl.Barrier(r))
})

const (
	wordBits = 32
	maxWords = 1024
)

// bitsOf returns the size of a number or a row of numbers. It declines and returns 0 for other and very large types.
func bitsOf(r *convert.Rewriter, t mlir.Type) int64 {
	bits := int64(mlir.BitWidth(mlir.ElemType(t)))
	if row, ok := t.(*mlir.VectorType); ok && !row.Scalable() {
		bits *= min(row.NumElements(), maxWords*wordBits+1)
	} else if ok {
		bits = 0
	}
	if bits == 0 || bits > maxWords*wordBits {
		r.Decline("it moves something other than numbers of at most 4096 bytes")
		return 0
	}
	return bits
}

// byWords builds a value like v from what move gives for each of its words.
func (g grid) byWords(v *mlir.Value, move func(word *mlir.Value) *mlir.Value) *mlir.Value {
	ctx, bits := g.Context(), bitsOf(g.Rewriter, v.Type())
	n := (bits + wordBits - 1) / wordBits
	exact, padded := ctx.IntType(int(bits)), ctx.IntType(int(n*wordBits))
	words := tollvm.Resize(g, padded, g.bitcast(exact, v), false)
	if n == 1 {
		words = move(words)
	} else {
		words = g.bitcast(ctx.VectorType([]int64{n}, mlir.I32), words)
		for i := range n {
			position := g.constant(i)
			words = llvm.InsertElement(g, words, move(llvm.ExtractElement(g, words, position)), position)
		}
	}
	return g.bitcast(v.Type(), tollvm.Resize(g, exact, g.bitcast(padded, words), false))
}

func (g grid) bitcast(t mlir.Type, v *mlir.Value) *mlir.Value {
	if v.Type() == t {
		return v
	}
	return llvm.Bitcast(g, t, v)
}

// fromLane builds v as another lane has it.
func (g grid) fromLane(v, lane *mlir.Value) *mlir.Value {
	address := llvm.Shl(g, lane, g.constant(2))
	return g.byWords(v, func(word *mlir.Value) *mlir.Value { return rocdl.DSBpermute(g, address, word) })
}

var lowerShuffle = convert.On("gpu-shuffle-to-rocdl", func(r *convert.Rewriter, op, in *gpu.ShuffleOp) {
	if bitsOf(r, in.Value().Type()) == 0 {
		return
	}
	g := grid{r, op.Op()}
	lane, source := g.lane(), in.Offset()
	switch op.Mode() {
	case gpu.ShuffleModeXor:
		source = llvm.Xor(r, lane, source)
	case gpu.ShuffleModeDown:
		source = llvm.Add(r, lane, source)
	case gpu.ShuffleModeUp:
		source = llvm.Sub(r, lane, source)
	case gpu.ShuffleModeIdx:
	}
	// As in MLIR, lanes beyond the first width form further groups of that size.
	end := llvm.Add(r, llvm.Sub(r, lane, llvm.URem(r, lane, in.Width())), in.Width())
	valid := llvm.ICmp(r, source, end, llvm.IntULT)
	r.Replace(op, g.fromLane(in.Value(), llvm.Select(r, valid, source, lane)), valid)
})

var lowerRotate = convert.On("gpu-rotate-to-rocdl", func(r *convert.Rewriter, op, in *gpu.RotateOp) {
	g := (grid{r, op.Op()})
	if bitsOf(r, in.Value().Type()) > 0 {
		lane, width := g.lane(), g.constant(op.Width())
		source := llvm.URem(r, llvm.Add(r, lane, g.constant(op.Offset())), width)
		r.Replace(op, g.fromLane(in.Value(), source), llvm.ICmp(r, lane, width, llvm.IntULT))
	}
})

var lowerBroadcast = convert.On("gpu-subgroup-broadcast-to-rocdl", func(r *convert.Rewriter, op, in *gpu.SubgroupBroadcastOp) {
	if bitsOf(r, in.Src().Type()) > 0 {
		r.Replace(op, grid{r, op.Op()}.byWords(in.Src(), func(word *mlir.Value) *mlir.Value {
			if in.Lane() == nil {
				return rocdl.ReadFirstLane(r, word)
			}
			return rocdl.ReadLane(r, word, in.Lane())
		}))
	}
})

var combiners = [...]*mlir.OpDef{
	gpu.ReductionAdd: llvm.AddDef, gpu.ReductionMul: llvm.MulDef,
	gpu.ReductionAnd: llvm.AndDef, gpu.ReductionOr: llvm.OrDef, gpu.ReductionXor: llvm.XorDef,
	gpu.ReductionMinui: llvm.UMinDef, gpu.ReductionMaxui: llvm.UMaxDef, gpu.ReductionMinsi: llvm.SMinDef, gpu.ReductionMaxsi: llvm.SMaxDef,
	gpu.ReductionMinnumf: llvm.MinNumDef, gpu.ReductionMaxnumf: llvm.MaxNumDef,
	gpu.ReductionMinimumf: llvm.MinimumDef, gpu.ReductionMaximumf: llvm.MaximumDef,
}

// combine builds one step of the reduction that the op names.
func (g grid) combine(x, y *mlir.Value) *mlir.Value {
	def := combiners[mlir.EnumValue(g.op.Prop("op"))]
	if onFloats := mlir.AnyFloat.Accepts(mlir.ElemType(x.Type())); onFloats && def == llvm.AddDef {
		def = llvm.FAddDef
	} else if onFloats && def == llvm.MulDef {
		def = llvm.FMulDef
	}
	return g.Create(def, mlir.Parts{Operands: []*mlir.Value{x, y}, Results: []mlir.Type{x.Type()}}).Result(0)
}

// isUniform reports whether all work-items run a reduction together, as they do at the start of a kernel.
func isUniform(op *mlir.Op) bool {
	return op.Prop("uniform") != nil || op.Block().IsEntry() && gpu.IsKernel(op.Parent())
}

// lowerSubgroupReduce combines the values of lanes ever further apart. A block's last wavefront may lack its upper
// lanes, so only the first lane of a cluster is sure to see all values.
func lowerSubgroupReduce(r *convert.Rewriter, op, in *gpu.SubgroupReduceOp, lanes int64) {
	const maxLanes = 64
	size, clustered := op.ClusterSize()
	stride := op.ClusterStride()
	if !isUniform(op.Op()) || size < 0 || stride < 0 || size*stride > lanes {
		r.Decline("it is not uniform, or its clusters do not fit a wavefront")
		return
	}
	if bitsOf(r, in.Value().Type()) == 0 || !tollvm.KeepsFloats(r, op) {
		return
	}
	if !clustered {
		size = maxLanes
	}
	g := grid{r, op.Op()}
	lane, v := g.lane(), in.Value()
	active := llvm.Trunc(r, mlir.I32, llvm.CtPop(r, rocdl.Ballot(r, mlir.I64, llvm.ConstantInt(r, mlir.I1, 1))))
	for distance := stride; distance < size*stride; distance *= 2 {
		partner := llvm.Xor(r, lane, g.constant(distance))
		paired := llvm.ICmp(r, partner, active, llvm.IntULT)
		if distance == maxLanes/2 {
			// This lets LLVM drop the step where wavefronts have 32 lanes.
			paired = llvm.And(r, paired, llvm.ICmp(r, g.lanes(), g.constant(maxLanes), llvm.IntEQ))
		}
		v = llvm.Select(r, paired, g.combine(v, g.fromLane(v, partner)), v)
	}
	r.Replace(op, g.fromLane(v, llvm.And(r, lane, g.constant(^((size-1)*stride)))))
}

// sharedArrays has the name of a global of each type. Reductions take turns with it, since each ends at a barrier.
type sharedArrays map[mlir.Type]string

func (a sharedArrays) address(r *convert.Rewriter, t mlir.Type) *mlir.Value {
	if name, ok := a[t]; ok {
		return llvm.AddressOf(r, llvm.NewPtrType(r.Context(), rocdl.SharedSpace), name)
	}
	address := tollvm.TypesOf(r).GlobalBuffer(r, "__all_reduce", t, llvm.LinkageInternal, rocdl.SharedSpace)
	a[t] = (*llvm.AddressOfOp)(address.Op()).GlobalName()
	return address
}

// lowerAllReduce folds an array in workgroup memory in half until one value is left.
func (a sharedArrays) lowerAllReduce(r *convert.Rewriter, op, in *gpu.AllReduceOp) {
	if !isUniform(op.Op()) || !op.Body().Empty() {
		r.Decline("it is not uniform, or has a body")
		return
	}
	if !tollvm.KeepsFloats(r, op) {
		return
	}
	g, v, t := grid{r, op.Op()}, in.Value(), in.Value().Type()
	length := min(cmp.Or(g.known(knownBlockSize, 0)*g.known(knownBlockSize, 1)*g.known(knownBlockSize, 2), maxItems), maxItems)
	array := a.address(r, llvm.NewArrayType(r.Context(), max(length, 1), t))
	id, count := g.flat()
	own := llvm.GEP(r, t, array, id)
	llvm.Store(r, v, own)
	rocdl.Barrier(r)
	for half := int64(maxItems / 2); half > 0; half /= 2 {
		if half >= length {
			continue
		}
		partner := llvm.Add(r, id, g.constant(half))
		paired := llvm.And(r, llvm.ICmp(r, id, g.constant(half), llvm.IntULT), llvm.ICmp(r, partner, count, llvm.IntULT))
		v = llvm.Select(r, paired, g.combine(v, llvm.Load(r, t, llvm.GEP(r, t, array, llvm.Select(r, paired, partner, id)))), v)
		rocdl.Barrier(r)
		llvm.Store(r, v, own)
		rocdl.Barrier(r)
	}
	result := llvm.Load(r, t, array)
	rocdl.Barrier(r)
	r.Replace(op, result)
}
