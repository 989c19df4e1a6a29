package deriv

import (
	"math/bits"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

func (t *target) gepRule(*mlir.Op) autodiff.Rule {
	return autodiff.Linear{Operands: []int{0}, Offset: t.gepOffset, Between: gepBetween}
}

// gepBetween returns pointers if op adds the bytes from one to another.
func gepBetween(op *mlir.Op) (starts, ends []*mlir.Value) {
	gep := (*llvm.GEPOp)(op)
	if gep.ElemType() != mlir.I8 || len(op.Operands()) != 2 || opcode.Of(op.Operand(1)).Code != opcode.Sub {
		return nil, nil
	}
	x := op.Operand(1).Op().Operands()
	return pointersIn(x[1]), pointersIn(x[0])
}

// longestSearch bounds the values that are looked at for the sources of one.
const longestSearch = 64

// pointersIn returns the pointers that an integer may be the address of, or nil if it may be something else.
func pointersIn(address *mlir.Value) (pointers []*mlir.Value) {
	seen := map[*mlir.Value]bool{}
	for work := []*mlir.Value{address}; len(work) > 0; work = work[1:] {
		v := work[0]
		if seen[v] {
			continue
		}
		seen[v] = true
		switch passed := passedTo(v); {
		case opcode.Of(v).Code == opcode.PtrToInt:
			pointers = append(pointers, v.Op().Operand(0))
		case passed == nil || len(seen) > longestSearch:
			return nil
		default:
			work = append(work, passed...)
		}
	}
	return pointers
}

func (t *target) gepOffset(op *mlir.Op) (sum autodiff.Place) {
	gep := (*llvm.GEPOp)(op)
	elem := gep.ElemType()
	for i, index := range gep.Indices() {
		if fields, ok := elem.(*llvm.StructType); ok && i > 0 {
			offsets, _ := fields.Offsets(t.layout)
			sum, elem = sum.Plus(autodiff.Place{Offset: offsets[index.Const]}), fields.Elems()[index.Const]
			continue
		}
		if i > 0 {
			elem = elem.(interface{ Elem() mlir.Type }).Elem()
		}
		count := autodiff.Place{Offset: index.Const}
		if index.Value != nil && index.Value.IsArg() && elem == mlir.I8 {
			count = placeOfCounter(index.Value)
		} else if index.Value != nil {
			count = placeOf(index.Value, 0)
		}
		sum = sum.Plus(scale(count, t.sizeOf(elem)))
	}
	return sum
}

func scale(p autodiff.Place, factor int64) autodiff.Place {
	const limit = 1 << 24 // keeps products from overflowing
	if max(factor, -factor, p.Offset, -p.Offset, p.Stride) > limit {
		return autodiff.Place{Stride: max(1, factor&-factor%limit)}
	}
	return autodiff.Place{Offset: p.Offset * factor, Stride: p.Stride * max(factor, -factor)}
}

// placeOf returns what is known of an integer, as a constant plus a multiple of another.
func placeOf(v *mlir.Value, depth int) autodiff.Place {
	const deepest = 6
	if n, ok := mlir.ConstInt(v); ok && n.IsInt64() {
		return autodiff.Place{Offset: n.Int64()}
	}
	code := opcode.Of(v).Code
	if depth == deepest || code == "" {
		return autodiff.Place{Stride: 1}
	}
	left, right := placeOf(v.Op().Operand(0), depth+1), autodiff.Place{Stride: 1}
	if len(v.Op().Operands()) == 2 {
		right = placeOf(v.Op().Operand(1), depth+1)
	}
	switch constant := right.Stride == 0; {
	case code == opcode.SExt || code == opcode.ZExt:
		return left
	case code == opcode.Add || code == opcode.Or && opcode.Of(v).Flags&opcode.Disjoint != 0:
		return left.Plus(right)
	case code == opcode.Sub:
		return left.Plus(scale(right, -1))
	case code == opcode.Mul && constant:
		return scale(left, right.Offset)
	case code == opcode.Shl && constant && uint64(right.Offset) < 24:
		return scale(left, 1<<right.Offset)
	case code == opcode.And && constant:
		return autodiff.Place{Stride: 1 << min(bits.TrailingZeros64(uint64(right.Offset)), 24)}
	}
	return autodiff.Place{Stride: 1}
}

// placeOfCounter is placeOf for a block's argument that counts bytes, as an optimiser makes of a pointer that steps through records.
func placeOfCounter(counter *mlir.Value) autodiff.Place {
	var starts []autodiff.Place
	var steps autodiff.Place
	seen := map[*mlir.Value]bool{}
	for work := []*mlir.Value{counter}; len(work) > 0; work = work[1:] {
		v := work[0]
		if seen[v] {
			continue
		}
		seen[v] = true
		switch passed := passedTo(v); {
		case len(seen) > longestSearch:
			return autodiff.Place{Stride: 1}
		case passed != nil:
			work = append(work, passed...)
		case opcode.Of(v).Code == opcode.Add:
			step := placeOf(v.Op().Operand(1), 0)
			steps, work = steps.Plus(multiplesOf(step)), append(work, v.Op().Operand(0))
		default:
			starts = append(starts, placeOf(v, 0))
		}
	}
	if len(starts) == 0 {
		return autodiff.Place{Stride: 1}
	}
	for _, start := range starts[1:] {
		steps = steps.Plus(multiplesOf(start.Plus(scale(starts[0], -1))))
	}
	return starts[0].Plus(steps)
}

// multiplesOf returns a place that has each sum of numbers from p.
func multiplesOf(p autodiff.Place) autodiff.Place {
	return autodiff.Place{Stride: p.Stride}.Plus(autodiff.Place{Stride: max(p.Offset, -p.Offset)})
}

// passedTo returns the values that branches pass to a block's argument, or nil if they are not all known.
func passedTo(v *mlir.Value) (passed []*mlir.Value) {
	if !v.IsArg() {
		return nil
	}
	for edge := range v.Block().Edges() {
		args, _ := edge.From().Last().SuccessorArgs(edge.Index())
		if len(args) != len(v.Block().Args()) {
			return nil
		}
		passed = append(passed, args[v.Index()])
	}
	return passed
}
