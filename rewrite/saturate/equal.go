package saturate

import (
	"maps"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A right rule only promises that its result refines what it matched. This file knows two reasons for the reverse. Either
// also keeps all terms of a class on the same leaves, so a term can be computed wherever another of its class was.

// leadsBack reports whether some rule turns the result of another into the very ops that it matched.
func (u *scope) leadsBack(result, matched *mlir.Value) bool {
	if result.Op() == nil {
		return false
	}
	for r := range u.config.Rules.Candidates(result.Op()) {
		if values, applies := u.sketch().Build(r, result.Op()); applies && len(values) == 1 && u.areSame(values[0], matched) {
			return true
		}
	}
	return false
}

func (u *scope) areSame(x, y *mlir.Value) bool {
	a, b := x.Op(), y.Op()
	if x == y || a == nil || b == nil || !a.SameHead(b) {
		return x == y
	}
	for i, operand := range a.Operands() {
		if !u.areSame(operand, b.Operand(i)) {
			return len(a.Operands()) == 2 && u.config.Rules.Commutes(a.Info()) &&
				u.areSame(a.Operand(0), b.Operand(1)) && u.areSame(a.Operand(1), b.Operand(0))
		}
	}
	return true
}

// keepsPoison reports whether the matched ops are poison only if a variable is, and the result always is then. Where neither
// is poison, a right rule makes them equal. Each variable must be used once, since each use of undef may differ.
func keepsPoison(matched, result *mlir.Value) bool {
	before, after := map[*mlir.Value]bool{}, map[*mlir.Value]bool{}
	if !isTreeOf(matched, isTotal, before) || !isTreeOf(result, passesPoisonOn, after) {
		return false
	}
	isOp := func(v *mlir.Value, _ bool) bool { return v.Op() != nil }
	maps.DeleteFunc(before, isOp)
	maps.DeleteFunc(after, isOp)
	return maps.Equal(before, after)
}

// isTreeOf reports whether all ops that compute v pass a test, and use no value twice but constants.
func isTreeOf(v *mlir.Value, test func(*mlir.Op) bool, seen map[*mlir.Value]bool) bool {
	op := v.Op()
	if op != nil && isNumber(op) {
		return true
	}
	if seen[v] || op != nil && !test(op) {
		return false
	}
	seen[v] = true
	for i := 0; op != nil && i < len(op.Operands()); i++ {
		if !isTreeOf(op.Operand(i), test, seen) {
			return false
		}
	}
	return true
}

// isTotal reports whether op gives one integer for all operands that are not poison. Floats are left out, as their NaNs may vary.
func isTotal(op *mlir.Op) bool {
	switch o := opcode.Declared(op); {
	case o.Flags != 0:
		return false
	case o.Code == opcode.Shl, o.Code == opcode.LShr, o.Code == opcode.AShr:
		amount, ok := mlir.ConstInt(op.Operand(1))
		return ok && amount.IsUint64() && amount.Uint64() < uint64(opcode.Width(op.Result(0)))
	case o.Code.Divides():
		return mlir.IsSpeculatable(op)
	default:
		return o.Code == opcode.Select || passesPoisonOn(op)
	}
}

// passesPoisonOn reports whether op works on integers, and has no value in a lane in which an operand is poison.
func passesPoisonOn(op *mlir.Op) bool {
	switch code := opcode.Declared(op).Code; code {
	case opcode.Add, opcode.Sub, opcode.Mul, opcode.And, opcode.Or, opcode.Xor, opcode.Shl, opcode.LShr, opcode.AShr,
		opcode.Abs, opcode.SMin, opcode.SMax, opcode.UMin, opcode.UMax, opcode.SAddSat, opcode.UAddSat, opcode.SSubSat, opcode.USubSat,
		opcode.CtPop, opcode.Ctlz, opcode.Cttz, opcode.BitReverse, opcode.ICmp, opcode.Trunc, opcode.ZExt, opcode.SExt:
		return true
	default:
		return code.Divides()
	}
}
