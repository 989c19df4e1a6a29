// Package describe gives tables of ops their opcodes.
package describe

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// Codes lists what the ops of a dialect compute.
type Codes []struct {
	Def  *mlir.OpDef
	Code opcode.Code
}

// A Style says where a dialect keeps the details of an operation.
type Style struct {
	// The names of properties. Predicates and kinds of overflow are numbered as in arith.
	Predicate, Overflow, FastMath string
	// FastMathBits has the meaning of each bit, the lowest first.
	FastMathBits []opcode.Flags
}

// Arith is the style of the dialects arith and math.
var Arith = Style{Predicate: "predicate", Overflow: "overflowFlags", FastMath: "fastmath", FastMathBits: []opcode.Flags{
	opcode.Reassociate, opcode.NoNaNs, opcode.NoInfs, opcode.NoSignedZeros, opcode.AllowReciprocal, opcode.AllowContract, opcode.Approximate,
}}

// LLVM is the style of the LLVM dialect.
var LLVM = Style{Predicate: "predicate", Overflow: "overflowFlags", FastMath: "fastmathFlags", FastMathBits: []opcode.Flags{
	opcode.NoNaNs, opcode.NoInfs, opcode.NoSignedZeros, opcode.AllowReciprocal, opcode.AllowContract, opcode.Approximate, opcode.Reassociate,
}}

const (
	less, equal, greater = opcode.Less, opcode.Equal, opcode.Greater
	unsigned, unordered  = opcode.Unsigned, opcode.Unordered
)

var (
	intPredicates = [...]opcode.Predicate{
		equal, less | greater, less, less | equal, greater, greater | equal,
		unsigned | less, unsigned | less | equal, unsigned | greater, unsigned | greater | equal,
	}
	floatPredicates = [...]opcode.Predicate{
		0, equal, greater, greater | equal, less, less | equal, less | greater, less | equal | greater,
		unordered | equal, unordered | greater, unordered | greater | equal, unordered | less, unordered | less | equal,
		unordered | less | greater, unordered, unordered | less | equal | greater,
	}
	overflowBits = []opcode.Flags{opcode.NoSignedWrap, opcode.NoUnsignedWrap}
)

// Attach describes the ops of a table.
func (s *Style) Attach(r *mlir.Registry, codes Codes) {
	for _, entry := range codes {
		opcode.Define(r, func(op *mlir.Op) opcode.Operation {
			described := opcode.Operation{Code: entry.Code, Flags: s.Flags(op)}
			switch entry.Code {
			case opcode.ICmp:
				described.Predicate = intPredicates[mlir.EnumValue(op.Prop(s.Predicate))]
			case opcode.FCmp:
				described.Predicate = floatPredicates[mlir.EnumValue(op.Prop(s.Predicate))]
			}
			return described
		}, entry.Def)
	}
}

// Flags returns what op promises.
func (s *Style) Flags(op *mlir.Op) opcode.Flags {
	return flags(op.Prop(s.Overflow), overflowBits) | flags(op.Prop(s.FastMath), s.FastMathBits)
}

func flags(prop mlir.Attribute, meanings []opcode.Flags) (set opcode.Flags) {
	for i, flag := range meanings {
		if prop != nil && mlir.EnumValue(prop)>>i&1 != 0 {
			set |= flag
		}
	}
	return set
}

// IndexCast describes a cast to or from index, which it takes to have 64 bits.
func IndexCast(r *mlir.Registry, def *mlir.OpDef, widening opcode.Code) {
	opcode.Define(r, func(op *mlir.Op) opcode.Operation {
		switch from, to := mlir.BitWidth(mlir.ElemType(op.Operand(0).Type())), mlir.BitWidth(mlir.ElemType(op.Result(0).Type())); {
		case from < to:
			return opcode.Operation{Code: widening}
		case from > to:
			return opcode.Operation{Code: opcode.Trunc}
		}
		return opcode.Operation{Code: opcode.Bitcast}
	}, def)
}
