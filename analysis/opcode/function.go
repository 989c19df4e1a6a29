package opcode

import (
	"maps"
	"sync"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// An Outcome says whether an operation has a value.
type Outcome uint8

// The outcomes. The last two are undefined behaviour.
const (
	Defined Outcome = iota
	Poison
	DividesByZero
	Overflows
)

// A Function is an operation on scalars of known types. It takes and gives floats as their bits.
type Function struct {
	site
	row *row
}

// A site is what a value depends on beside the operands.
type site struct {
	// from is the format of the operands that are floats, and to that of the result if it is one.
	from, to  *apfloat.Format
	width     int32
	flags     Flags
	predicate Predicate
	rounding  apfloat.RoundingMode
}

// A row says what a code computes.
type row struct {
	// signature has a letter for each operand, and one for the result. Equal letters are equal types: i and j are
	// integers, f and g floats, b is i1, c a complex number of the float f, and a and z are anything.
	signature string
	// value is nil for an operation on other things than numbers.
	value value
}

type value func(s site, x, y, z apint.Int) (apint.Int, Outcome)

func (r *row) arity() int { return len(r.signature) - 1 }

var rows = sync.OnceValue(func() map[Code]*row {
	table := map[Code]*row{
		Select:  {"baaa", choose},
		Bitcast: {"az", reinterpret},

		PtrToInt: {signature: "ai"}, IntToPtr: {signature: "ia"}, AddrSpaceCast: {signature: "az"},
		ExtractLane: {signature: "aia"}, InsertLane: {signature: "aaia"}, Shuffle: {signature: "aaa"},
		Real: {signature: "cf"}, Imaginary: {signature: "cf"}, Complex: {signature: "ffc"},
	}
	maps.Copy(table, integerRows())
	maps.Copy(table, floatRows())
	return table
})

func choose(_ site, condition, x, y apint.Int) (apint.Int, Outcome) {
	if condition.IsZero() {
		return y, Defined
	}
	return x, Defined
}

func reinterpret(s site, x, _, _ apint.Int) (apint.Int, Outcome) {
	return poisonIf(x.Width() != int(s.width), x)
}

func poisonIf(spoilt bool, x apint.Int) (apint.Int, Outcome) {
	if spoilt {
		return x, Poison
	}
	return x, Defined
}

// Arity returns the number of operands that code takes, or 0 if it is none of this package's.
func (code Code) Arity() int {
	if r := rows()[code]; r != nil {
		return r.arity()
	}
	return 0
}

// Accepts reports whether code can make a result of that type from such operands. Of shaped types only the elements count.
func (code Code) Accepts(result mlir.Type, operands ...mlir.Type) bool {
	return rows()[code].accepts(result, operands)
}

func (r *row) accepts(result mlir.Type, operands []mlir.Type) bool {
	if r == nil || len(operands) != r.arity() {
		return false
	}
	if integer, ok := result.(*mlir.IntegerType); ok && r.signature == "iii" && isBoth(integer, operands) {
		return true // the usual case, and a tenth of a fold's time by the way below
	}
	var types [4]mlir.Type
	for i, letter := range []byte(r.signature) {
		t := result
		if i < len(operands) {
			t = operands[i]
		}
		t = mlir.ElemType(t)
		if !isOfClass(t, letter) {
			return false
		}
		if whole, ok := t.(*mlir.ComplexType); ok && letter == 'c' {
			t = whole.Elem()
		}
		types[i] = t
		for j, earlier := range []byte(r.signature[:i]) {
			if types[j] != t && (earlier == letter || earlier == 'c' || letter == 'c') {
				return false
			}
		}
	}
	return true
}

func isBoth(t *mlir.IntegerType, operands []mlir.Type) bool {
	first, _ := operands[0].(*mlir.IntegerType)
	second, _ := operands[1].(*mlir.IntegerType)
	return first == t && second == t
}

func isOfClass(t mlir.Type, letter byte) bool {
	switch t.(type) {
	case *mlir.IntegerType, *mlir.IndexType:
		return letter == 'i' || letter == 'j' || letter == 'b' && t == mlir.I1 || letter == 'a' || letter == 'z'
	case *mlir.FloatType:
		return letter == 'f' || letter == 'g' || letter == 'a' || letter == 'z'
	case *mlir.ComplexType:
		return letter == 'c' || letter == 'a' || letter == 'z'
	}
	return letter == 'a' || letter == 'z'
}

// On returns the operation for the elements of the given types, among which an index has 64 bits. It reports
// false if the code does not accept them, or works on pointers, lanes or complex numbers.
func (o Operation) On(result mlir.Type, operands ...mlir.Type) (Function, bool) {
	return rows()[o.Code].on(o, result, operands)
}

func (r *row) on(o Operation, result mlir.Type, operands []mlir.Type) (Function, bool) {
	if !r.accepts(result, operands) || r.value == nil {
		return Function{}, false
	}
	to := mlir.ElemType(result)
	at := site{mlir.FloatFormat(operands[0]), mlir.FloatFormat(to), int32(mlir.BitWidth(to)), o.Flags, o.Predicate, o.Rounding}
	return Function{at, r}, true
}

// At returns the result for some operands, and ignores those that the operation does not take. A quotient
// that [Overflows] comes wrapped.
//
// Poison among the operands is the caller's business. It makes the result poison, except that a [Select] ignores the
// value that it does not choose, and that a division is undefined if it could be so for some number in the poison's place.
func (f *Function) At(x, y, z apint.Int) (apint.Int, Outcome) {
	result, outcome := f.row.value(f.site, x, y, z)
	if f.flags&(NoNaNs|NoInfs) == 0 || outcome != Defined {
		return result, outcome
	}
	forbidden := f.to != nil && f.flags.Forbid(apfloat.FromBits(f.to, result))
	for i, operand := range [...]apint.Int{x, y, z} {
		if i < f.row.arity() && f.row.signature[i] == 'f' {
			forbidden = forbidden || f.flags.Forbid(apfloat.FromBits(f.from, operand))
		}
	}
	return poisonIf(forbidden, result)
}
