package gputorocdl

import (
	gomath "math"
	"strings"

	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

var (
	workitemIDs   = [...]*mlir.OpDef{rocdl.WorkitemIDXDef, rocdl.WorkitemIDYDef, rocdl.WorkitemIDZDef}
	workgroupIDs  = [...]*mlir.OpDef{rocdl.WorkgroupIDXDef, rocdl.WorkgroupIDYDef, rocdl.WorkgroupIDZDef}
	workgroupDims = [...]*mlir.OpDef{rocdl.WorkgroupDimXDef, rocdl.WorkgroupDimYDef, rocdl.WorkgroupDimZDef}
	gridDims      = [...]*mlir.OpDef{rocdl.GridDimXDef, rocdl.GridDimYDef, rocdl.GridDimZDef}
)

// A grid builds positions and sizes, as values of type i32, in place of one op.
type grid struct {
	*convert.Rewriter
	op *mlir.Op
}

func (g grid) constant(n int64) *mlir.Value { return llvm.ConstantInt(g, mlir.I32, n) }

// known returns a size that the enclosing function states, or 0.
func (g grid) known(attr string, axis int) int64 {
	if fn, ok := mlir.Enclosing[mlir.Function](g.op); ok {
		if sizes := mlir.IntsValue(fn.Op().Attr(attr)); sizes != nil {
			return sizes[axis]
		}
	}
	return 0
}

// id reads a register that is below a limit, if that is positive.
func (g grid) id(def *mlir.OpDef, limit int64) *mlir.Value {
	id := rocdl.Build(g, def, mlir.I32, nil)
	ctx := g.Context()
	if limit > 0 && limit <= gomath.MaxUint32 {
		id.SetProp("range", llvm.NewConstantRangeAttr(ctx, ctx.IntAttr(mlir.I32, 0), ctx.IntAttr(mlir.I32, limit)))
	}
	return id.Result(0)
}

func (g grid) size(def *mlir.OpDef, known int64) *mlir.Value {
	if known > 0 {
		return g.constant(known)
	}
	return llvm.Trunc(g, mlir.I32, rocdl.Build(g, def, mlir.I64, nil).Result(0))
}

func (g grid) threadID(axis int) *mlir.Value {
	return g.id(workitemIDs[axis], g.known(knownBlockSize, axis))
}
func (g grid) blockID(axis int) *mlir.Value {
	return g.id(workgroupIDs[axis], g.known(knownGridSize, axis))
}
func (g grid) blockDim(axis int) *mlir.Value {
	return g.size(workgroupDims[axis], g.known(knownBlockSize, axis))
}
func (g grid) gridDim(axis int) *mlir.Value {
	return g.size(gridDims[axis], g.known(knownGridSize, axis))
}

// globalID works at the width of index, which the product may need.
func (g grid) globalID(axis int) *mlir.Value {
	return llvm.Add(g, llvm.Mul(g, g.index(g.blockID(axis)), g.index(g.blockDim(axis))), g.index(g.threadID(axis)))
}

func (g grid) index(v *mlir.Value) *mlir.Value {
	return tollvm.Resize(g, tollvm.TypesOf(g.Rewriter).Index(), v, false)
}

func (g grid) lane() *mlir.Value {
	all := g.constant(-1)
	return rocdl.MbcntHi(g, all, rocdl.MbcntLo(g, all, g.constant(0)))
}

// flat builds the position of the work-item among all of its block, and their number.
func (g grid) flat() (id, count *mlir.Value) {
	id, count = g.threadID(0), g.blockDim(0)
	for _, axis := range []int{1, 2} {
		id, count = llvm.Add(g, id, llvm.Mul(g, g.threadID(axis), count)), llvm.Mul(g, count, g.blockDim(axis))
	}
	return id, count
}

func query(def *mlir.OpDef, build func(g grid, axis int) *mlir.Value) *convert.Pattern {
	return convert.On(strings.TrimSuffix(tollvm.PatternName(def), "llvm")+"rocdl", func(r *convert.Rewriter, op, _ *mlir.Op) {
		g := grid{r, op}
		r.Replace(op, g.index(build(g, int(mlir.EnumValue(op.Prop("dimension"))))))
	}).For(def)
}

// lanes is left to LLVM, which folds it, so that the code suits wavefronts of either size.
func (g grid) lanes() *mlir.Value { return rocdl.WavefrontSize(g, mlir.I32) }

// wavefronts builds how many whole wavefronts a number of work-items fills.
func (g grid) wavefronts(items *mlir.Value) *mlir.Value {
	return llvm.LShr(g, items, llvm.Cttz(g, g.lanes(), true))
}

func idPatterns() []*convert.Pattern {
	return []*convert.Pattern{
		query(gpu.ThreadIDDef, grid.threadID), query(gpu.BlockIDDef, grid.blockID), query(gpu.GlobalIDDef, grid.globalID),
		query(gpu.BlockDimDef, grid.blockDim), query(gpu.GridDimDef, grid.gridDim),
		query(gpu.LaneIDDef, func(g grid, _ int) *mlir.Value { return g.lane() }),
		query(gpu.SubgroupSizeDef, func(g grid, _ int) *mlir.Value { return g.lanes() }),
		query(gpu.SubgroupIDDef, func(g grid, _ int) *mlir.Value {
			id, _ := g.flat()
			return g.wavefronts(id)
		}),
		query(gpu.NumSubgroupsDef, func(g grid, _ int) *mlir.Value {
			_, count := g.flat()
			return llvm.Add(g, g.wavefronts(llvm.Sub(g, count, g.constant(1))), g.constant(1))
		}),
	}
}
