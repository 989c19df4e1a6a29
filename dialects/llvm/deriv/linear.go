package deriv

import (
	"maps"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

func attachLinear(r *mlir.Registry) {
	first, both := []int{0}, []int{0, 1}
	for def, rule := range map[*mlir.OpDef]autodiff.Linear{
		llvm.ExtractValueDef:  {Operands: first, Transpose: transposeExtract},
		llvm.InsertValueDef:   {Operands: both, Transpose: transposeInsert},
		llvm.ShuffleVectorDef: {Operands: both, Transpose: transposeShuffle},
		llvm.ReduceFAddDef:    {Operands: both, Transpose: transposeSum},
		llvm.FreezeDef: {
			Operands: first, Transpose: func(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) { s.Accumulate(op.Operand(0), d) },
		},
		llvm.PtrMaskDef:            {Operands: first, Offset: func(*mlir.Op) autodiff.Place { return autodiff.Place{Stride: 1} }},
		llvm.ThreadLocalAddressDef: {Operands: first},
	} {
		autodiff.Define(r, rule, def)
	}
	autodiff.DefineFunc(r, asmRule)
	autodiff.DefineFunc(r, reductionRule)
	autodiff.DefineExpansion(r, unrollReduction, slices.Collect(maps.Keys(reducedBy))...)
}

func transposeExtract(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) {
	whole := op.Operand(0)
	s.Accumulate(whole, llvm.InsertValue(s, s.Zero(whole.Type()), d, (*llvm.ExtractValueOp)(op).Position()...))
}

func transposeInsert(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) {
	insert := (*llvm.InsertValueOp)(op)
	s.Accumulate(insert.Value(), llvm.ExtractValue(s, d, insert.Position()...))
	s.Accumulate(insert.Container(), llvm.InsertValue(s, d, s.Zero(insert.Value().Type()), insert.Position()...))
}

func transposeShuffle(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) {
	t := op.Operand(0).Type().(*mlir.VectorType)
	if t.Scalable() {
		s.Errorf("'%s' of scalable vectors has no rule for reverse mode", op.Name())
		return
	}
	for i, from := range (*llvm.ShuffleVectorOp)(op).Mask() {
		if lanes := t.NumElements(); from >= 0 && s.Active(op.Operand(int(from/lanes))) {
			lane := llvm.ExtractElement(s, d, i64(s.Builder, int64(i)))
			s.Accumulate(op.Operand(int(from/lanes)), llvm.InsertElement(s, s.Zero(t), lane, i64(s.Builder, from%lanes)))
		}
	}
}

func transposeSum(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) {
	t := op.Operand(1).Type().(*mlir.VectorType)
	lane := llvm.InsertElement(s, s.Zero(t), d, i64(s.Builder, 0))
	s.Accumulate(op.Operand(0), d)
	s.Accumulate(op.Operand(1), llvm.ShuffleVector(s, lane, lane, make([]int64, t.Shape()[0])...))
}

var reducedBy = map[*mlir.OpDef]*mlir.OpDef{
	llvm.ReduceFMaxDef: llvm.MaxNumDef, llvm.ReduceFMinDef: llvm.MinNumDef, llvm.ReduceFMaximumDef: llvm.MaximumDef,
	llvm.ReduceFMinimumDef: llvm.MinimumDef, llvm.ReduceFMulDef: llvm.FMulDef,
	llvm.ReduceSMaxDef: llvm.SMaxDef, llvm.ReduceSMinDef: llvm.SMinDef, llvm.ReduceUMaxDef: llvm.UMaxDef, llvm.ReduceUMinDef: llvm.UMinDef,
}

// unrollReduction combines a vector's lanes one by one.
func unrollReduction(r *rewrite.Rewriter, op *mlir.Op) error {
	vector := op.Operand(len(op.Operands()) - 1)
	t, ok := vector.Type().(*mlir.VectorType)
	if !ok || t.Scalable() {
		return nil
	}
	result := mlir.First(op.Operands()[:len(op.Operands())-1])
	for i := range t.NumElements() {
		lane := llvm.ExtractElement(r, vector, i64(r.Builder, i))
		if result != nil {
			lane = r.Create(reducedBy[op.Def()], mlir.Parts{Operands: []*mlir.Value{result, lane}}).Result(0)
		}
		result = lane
	}
	r.Replace(op, result)
	return nil
}

func replace(op *mlir.Op, values ...*mlir.Value) {
	for i, v := range op.Results() {
		v.ReplaceUses(values[i])
	}
	op.Erase()
}
