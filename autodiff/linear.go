package autodiff

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// ruleByCode returns the rule of an op that package opcode describes, or nil.
func ruleByCode(op *mlir.Op) Rule {
	switch code := opcode.Of(op).Code; code {
	case "", opcode.Trunc:
		return nil
	case opcode.Select:
		return Linear{Operands: []int{1, 2}, Apply: applySelect, Transpose: transposeSelect}
	case opcode.FPExt:
		return Linear{Transpose: transposeCast(opcode.FPTrunc)}
	case opcode.FPTrunc:
		return Linear{Transpose: transposeCast(opcode.FPExt)}
	case opcode.Bitcast:
		return Linear{Operands: []int{0}, Apply: applyBitcast, Transpose: transposeCast(opcode.Bitcast)}
	case opcode.PtrToInt, opcode.IntToPtr, opcode.AddrSpaceCast:
		return Linear{Operands: []int{0}}
	case opcode.ExtractLane:
		return Linear{Operands: []int{0}, Transpose: transposeExtract}
	case opcode.InsertLane:
		return Linear{Operands: []int{0, 1}, Transpose: transposeInsert}
	default:
		if roundsByAdding(op) {
			return Scalar{}
		}
		if rule, ok := functions()[code]; ok {
			return rule
		}
	}
	return nil
}

func applySelect(s *Sweep, op *mlir.Op) *mlir.Value {
	return chooseShadow(s, s.Num(op.Operand(0)), op.Operand(1), op.Operand(2), op.Result(0))
}

// chooseShadow selects in the type of the result, whose lanes are those of the condition.
func chooseShadow(s *Sweep, condition Num, then, otherwise, result *mlir.Value) *mlir.Value {
	shadow := func(v *mlir.Value) Num { return s.Num(s.shadowLike(v, result)).Convert(opcode.Bitcast, result.Type()) }
	return condition.Select(shadow(then), shadow(otherwise)).Convert(opcode.Bitcast, s.shadowType(result)).Value
}

func transposeSelect(s *Sweep, op *mlir.Op, d *mlir.Value) {
	s.Accumulate(op.Operand(1), s.Num(d).If(s.Num(op.Operand(0))).Value)
	s.Accumulate(op.Operand(2), s.Num(d).Unless(s.Num(op.Operand(0))).Value)
}

func applyBitcast(s *Sweep, op *mlir.Op) *mlir.Value {
	return s.Num(s.Shadow(op.Operand(0))).Convert(opcode.Bitcast, s.shadowType(op.Result(0))).Value
}

func transposeCast(inverse opcode.Code) func(*Sweep, *mlir.Op, *mlir.Value) {
	return func(s *Sweep, op *mlir.Op, d *mlir.Value) {
		s.Accumulate(op.Operand(0), s.Num(d).Convert(inverse, s.shadowType(op.Operand(0))).Value)
	}
}

func transposeExtract(s *Sweep, op *mlir.Op, d *mlir.Value) {
	vector, lane := op.Operand(0), op.Operand(1)
	s.Accumulate(vector, s.compute(opcode.Operation{Code: opcode.InsertLane}, vector.Type(), s.Zero(vector.Type()), d, lane))
}

func transposeInsert(s *Sweep, op *mlir.Op, d *mlir.Value) {
	vector, value, lane := op.Operand(0), op.Operand(1), op.Operand(2)
	s.Accumulate(value, s.compute(opcode.Operation{Code: opcode.ExtractLane}, value.Type(), d, lane))
	s.Accumulate(vector, s.compute(opcode.Operation{Code: opcode.InsertLane}, vector.Type(), d, s.Zero(value.Type()), lane))
}

// data returns the positions of the operands that hold data.
func (l Linear) data(op *mlir.Op) []int {
	positions := l.Operands
	for i, v := range op.Operands() {
		if l.Operands == nil && KindOf(v.Type()) != 0 {
			positions = append(positions, i)
		}
	}
	return positions
}
