// Package reduction recognises a ladder of shuffles that combines all lanes of a vector.
//
// A ladder ends by extracting lane 0. Above that, each of its log2(n) levels halves
// the lanes that are alive, with the same operation.
package reduction

import (
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/shuffle"
	"github.com/gomlir/gomlir/mlir"
)

// A Shape says which lanes a level combines.
type Shape uint8

// The shapes.
const (
	Splitting Shape = iota // the lower half with the upper
	Pairwise               // each even lane with the next
)

// A Ladder is a reduction that is spelt out.
type Ladder struct {
	// Code is Add, Mul, And, Or, Xor, FAdd, FMul, SMin, SMax, UMin, UMax, MinNum or MaxNum.
	Code opcode.Code
	// Flags are those that all levels have.
	Flags opcode.Flags
	Shape Shape
	// Input is the vector that is reduced.
	Input *mlir.Value
	// Ops are the shuffles and operations of the levels, each before those that it uses.
	Ops []*mlir.Op
}

// Match returns the ladder that ends in root, if regrouping it cannot change its result
// or its flags allow that.
func Match(root mlir.OpLike) (Ladder, bool) {
	op := root.Op()
	if opcode.Of(op).Code != opcode.ExtractLane || !mlir.IsInt(op.Operand(1), 0) {
		return Ladder{}, false
	}
	t, ok := op.Operand(0).Type().(*mlir.VectorType)
	if !ok || t.Scalable() || t.Rank() != 1 || t.NumElements() < 2 || bits.OnesCount64(uint64(t.NumElements())) != 1 {
		return Ladder{}, false
	}
	for _, shape := range []Shape{Splitting, Pairwise} {
		l := Ladder{Shape: shape, Flags: opcode.Fast, Input: op.Operand(0)}
		alive := int64(1)
		for alive < t.NumElements() && l.climb(alive) {
			alive *= 2
		}
		if alive == t.NumElements() {
			return l, true
		}
	}
	return Ladder{}, false
}

// Unshared returns the ops of the ladder that nothing else needs, each before those that it uses.
func (l Ladder) Unshared(root mlir.OpLike) (ops []*mlir.Op) {
next:
	for _, op := range l.Ops {
		for user := range op.Result(0).Users() {
			if user != root.Op() && !slices.Contains(ops, user) {
				continue next
			}
		}
		ops = append(ops, op)
	}
	return ops
}

// climb takes in the level that computes Input and keeps k lanes alive.
func (l *Ladder) climb(k int64) bool {
	step, x, y := l.combination(l.Input)
	needs := opcode.Flags(0)
	switch step.Code {
	case opcode.FAdd, opcode.FMul:
		needs = opcode.Reassociate
	case opcode.MinNum, opcode.MaxNum:
		needs = opcode.NoNaNs | opcode.NoSignedZeros
	}
	if step.Code == "" || l.Code != "" && l.Code != step.Code || step.Flags&needs != needs {
		return false
	}
	l.Code, l.Flags = step.Code, l.Flags&step.Flags
	return l.halves(x, y, k) || l.halves(y, x, k)
}

func (l *Ladder) halves(low, high *mlir.Value, k int64) bool {
	first, stride := k, int64(1)
	if l.Shape == Pairwise {
		first, stride = 1, 2
	}
	source := picked(high, first, stride, k)
	switch {
	case source == nil:
		return false
	case low == source && (l.Shape == Splitting || k == 1):
	case l.Shape == Pairwise && picked(low, 0, 2, k) == source:
		l.Ops = append(l.Ops, low.Op())
	default:
		return false
	}
	l.Ops, l.Input = append(l.Ops, high.Op()), source
	return true
}

// picked returns the vector of which v holds k evenly spaced lanes and then poison, or nil.
func picked(v *mlir.Value, first, stride, k int64) *mlir.Value {
	view, ok := mlir.As[shuffle.Masked](v)
	if !ok || opcode.Of(v).Code != opcode.Shuffle || v.Op().Operand(0).Type() != v.Type() {
		return nil
	}
	mask := view.Mask()
	side := max(mask[0], 0) / int64(len(mask))
	for i, index := range mask {
		if i := int64(i); i < k && index != side*int64(len(mask))+first+i*stride || i >= k && index >= 0 {
			return nil
		}
	}
	return v.Op().Operand(int(side))
}

// combination returns the associative operation that computes v, and its operands.
func (l *Ladder) combination(v *mlir.Value) (step opcode.Operation, x, y *mlir.Value) {
	switch step = opcode.Of(v); step.Code {
	case opcode.Add, opcode.Mul, opcode.And, opcode.Or, opcode.Xor, opcode.FAdd, opcode.FMul,
		opcode.SMin, opcode.SMax, opcode.UMin, opcode.UMax, opcode.MinNum, opcode.MaxNum:
		l.Ops = append(l.Ops, v.Op())
		return step, v.Op().Operand(0), v.Op().Operand(1)
	case opcode.Select:
		condition, x, y := v.Op().Operand(0), v.Op().Operand(1), v.Op().Operand(2)
		compare := opcode.Of(condition)
		if compare.Code != opcode.ICmp && compare.Code != opcode.FCmp {
			break
		}
		if compared := condition.Op().Operands(); compared[0] == y && compared[1] == x {
			compare.Predicate = compare.Predicate.Swapped()
		} else if compared[0] != x || compared[1] != y {
			break
		}
		if mlir.BitWidth(mlir.ElemType(v.Type())) > 0 {
			l.Ops = append(l.Ops, v.Op(), condition.Op())
			return opcode.Operation{Code: extreme(compare), Flags: step.Flags & compare.Flags}, x, y
		}
	}
	return opcode.Operation{}, nil, nil
}

// extreme names the operation that picks its first operand where a comparison holds.
func extreme(compare opcode.Operation) opcode.Code {
	least, greatest := opcode.SMin, opcode.SMax
	if compare.Code == opcode.FCmp {
		least, greatest = opcode.MinNum, opcode.MaxNum
	} else if compare.Predicate&opcode.Unsigned != 0 {
		least, greatest = opcode.UMin, opcode.UMax
	}
	switch compare.Predicate & (opcode.Less | opcode.Greater) {
	case opcode.Less:
		return least
	case opcode.Greater:
		return greatest
	}
	return ""
}
