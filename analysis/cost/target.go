package cost

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// A Target describes a machine. To write one, change a copy of [Default] or of a built-in
// target. Its functions should ask the model for what they build on, so that they
// see what a later copy overrides.
type Target struct {
	Name string

	ScalarRegisters, VectorRegisters Registers
	// CacheLine is in bytes, or 0 if it is not known.
	CacheLine int
	// FlatSpace is the address space that reaches all others, or -1.
	FlatSpace int
	// DivergentBranches says that lanes which run together may branch apart.
	DivergentBranches bool

	// Legalize says how the machine holds a type.
	Legalize func(Type) Legal
	// LegalAddress reports whether a load or a store can compute an address itself.
	LegalAddress func(Addressing) bool
	// LegalImmediate reports whether an instruction can hold a constant operand.
	LegalImmediate func(opcode.Code, apint.Int) bool
	// FreeTruncation reports whether narrowing an integer takes no instruction.
	FreeTruncation func(from, to Type) bool
	// FreeSpaceCast reports whether moving an address to another space takes no instruction.
	FreeSpaceCast func(from, to int) bool
	// Variance tells the sources of divergence, and the values that are always uniform.
	Variance func(*mlir.Value) uniformity.Variance

	Arithmetic func(Model, Arithmetic) Cost
	Cast       func(Model, Cast) Cost
	Compare    func(Model, Compare) Cost
	Control    func(Model, Control) Cost
	Memory     func(Model, Memory) Cost
	Addressing func(Model, Addressing) Cost
	Immediate  func(Model, Immediate) Cost
	Lane       func(Model, Lane) Cost
	Shuffle    func(Model, Shuffle) Cost
	Call       func(Model, Call) Cost
	Intrinsic  func(Model, Intrinsic) Cost
	Reduction  func(Model, Reduction) Cost
}

// Registers is a number of registers of one width.
type Registers struct {
	Count, Bits int
}

// Default returns a plain machine with 64-bit scalars and 128-bit vectors, on which
// each legal operation costs 1.
func Default() Target {
	return Target{
		Name:            "generic",
		ScalarRegisters: Registers{16, 64},
		VectorRegisters: Registers{16, 128},
		FlatSpace:       -1,

		Legalize:       Splitter(64, 128, 128),
		LegalAddress:   func(a Addressing) bool { return len(a.Scales) == 0 && a.Offset == int64(int16(a.Offset)) },
		LegalImmediate: func(_ opcode.Code, n apint.Int) bool { return n.SignedBitLen() <= 16 },
		FreeTruncation: func(from, _ Type) bool { return !from.IsVector() },
		FreeSpaceCast:  func(from, to int) bool { return from == to },
		Variance:       func(*mlir.Value) uniformity.Variance { return uniformity.Uniform },

		Arithmetic: plainArithmetic,
		Cast:       plainCast,
		Compare:    func(m Model, q Compare) Cost { return m.Parts(q.Type) },
		Control:    func(m Model, _ Control) Cost { return m.ByKind(0, 1, 1) },
		Memory:     plainMemory,
		Addressing: plainAddressing,
		Immediate:  plainImmediate,
		Lane:       plainLane,
		Shuffle:    plainShuffle,
		Call:       func(_ Model, q Call) Cost { return Cost(q.Args + 1) },
		Intrinsic:  plainIntrinsic,
		Reduction:  plainReduction,
	}
}

// Splitter returns the usual way to make a type legal: widen it to a power of two and to at
// least the narrowest vector, then split what is wider than a register. Widths are in bits.
func Splitter(scalar, narrowestVector, widestVector int) func(Type) Legal {
	return func(t Type) Legal {
		t = t.Widened()
		switch {
		case t.Bits > scalar && t.Class == Float:
			return Legal{t.Lanes, t.Scalar()}
		case t.Bits > scalar:
			return Legal{t.Width() / scalar, t.Scalar().WithBits(scalar)}
		case !t.IsVector():
			return Legal{1, t}
		}
		width := min(max(t.Width(), narrowestVector), widestVector)
		return Legal{max(t.Width()/width, 1), t.WithLanes(max(width/t.Bits, 1))}
	}
}

// Parts returns the number of legal parts of t, as the cost of one instruction on each.
func (m Model) Parts(t Type) Cost { return Cost(m.Target.Legalize(t).Parts) }

// LaneByLane returns the cost of doing something to each lane of t: moving the lanes out of
// some operands of that type, the scalar cost for each, and moving them into the result.
func (m Model) LaneByLane(t Type, operands int, scalar Cost) Cost {
	if !t.IsVector() {
		return scalar
	}
	return Cost(operands)*m.Of(Lane{Type: t, Index: EveryLane}) + Cost(t.Lanes)*scalar + m.Of(Lane{Insert: true, Type: t, Index: EveryLane})
}

// Combine returns the cost of any operation of package opcode on operands of one type,
// of which nothing is known.
func (m Model) Combine(code opcode.Code, t Type, flags opcode.Flags) Cost {
	switch code {
	case opcode.ICmp, opcode.FCmp, opcode.Select:
		return m.Of(Compare{code, t, opcode.Equal})
	}
	if isOperator(code) {
		return m.Of(Arithmetic{Code: code, Type: t, Flags: flags})
	}
	if c, ok := m.beyondLLVM(code, t); ok {
		return c
	}
	return m.Of(Intrinsic{Code: code, Type: t, Flags: flags})
}

func isOperator(code opcode.Code) bool {
	switch code {
	case opcode.Add, opcode.Sub, opcode.Mul, opcode.SDiv, opcode.UDiv, opcode.SRem, opcode.URem,
		opcode.Shl, opcode.LShr, opcode.AShr, opcode.And, opcode.Or, opcode.Xor,
		opcode.FAdd, opcode.FSub, opcode.FMul, opcode.FDiv, opcode.FRem, opcode.FNeg:
		return true
	}
	return false
}

// Sequence returns the cost of some operations on one type, as [Model.Combine] does for one.
func (m Model) Sequence(t Type, codes ...opcode.Code) (total Cost) {
	for _, code := range codes {
		total += m.Combine(code, t, 0)
	}
	return total
}
