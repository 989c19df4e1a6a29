package cost

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir/apint"
)

// A Query is one of the questions in this package, for [Model.Of].
type Query interface {
	ask(Model) Cost
}

// An Operand is what is known of a value.
type Operand uint8

// The facts about an operand.
const (
	Constant   Operand = 1 << iota
	Uniform            // all lanes are equal
	PowerOfTwo         // in each lane
)

// Has reports whether all the facts hold.
func (o Operand) Has(facts Operand) bool { return o&facts == facts }

// Arithmetic asks about an integer or float operator.
type Arithmetic struct {
	Code        opcode.Code
	Type        Type
	Flags       opcode.Flags
	Left, Right Operand
}

// Cast asks about a conversion.
type Cast struct {
	Code     opcode.Code
	From, To Type
}

// Compare asks about a comparison of values of a type, or a select between them.
type Compare struct {
	Code      opcode.Code
	Type      Type
	Predicate opcode.Predicate
}

// Control asks about a terminator, by its number of successors: a return has none.
type Control struct {
	Successors int
	// Switch says that an integer chooses among them.
	Switch bool
}

// A Pattern says which memory the lanes of an access touch.
type Pattern uint8

// The patterns.
const (
	Contiguous  Pattern = iota
	Masked              // contiguous, but only some lanes
	Scattered           // an address for each lane: a gather or a scatter
	Interleaved         // contiguous, with the lanes dealt out to several vectors in turn
)

// Memory asks about a load or a store.
type Memory struct {
	Store bool
	Type  Type
	// Align is in bytes. It is that of a lane if 0.
	Align, Space int
	Pattern      Pattern
	// Factor is the number of vectors that an interleaved access serves. Type holds them all.
	Factor int
}

// Addressing asks about computing an address: a base, plus Offset, plus an index times each scale.
type Addressing struct {
	Offset int64
	Scales []int64
	Space  int
}

// Immediate asks about putting a constant into a register, or if Code is set, about
// using it as an operand of that operation.
type Immediate struct {
	Value apint.Int
	Code  opcode.Code
}

// Special values of [Lane.Index].
const (
	VariableLane = -1 // one that is not known
	EveryLane    = -2 // each in turn
)

// Lane asks about moving a scalar out of a vector, or into it.
type Lane struct {
	Insert bool
	Type   Type
	Index  int
}

// Shuffle asks about picking lanes from two vectors of a type. See package shuffle.
type Shuffle struct {
	Type Type
	Mask []int64
}

// Call asks about calling a function, without what that does.
type Call struct {
	Args int
}

// Intrinsic asks about an operation that is no operator, such as a square root.
type Intrinsic struct {
	Code  opcode.Code
	Type  Type
	Flags opcode.Flags
	// Known is the number of operands that are constant, or repeat another.
	Known int
}

// Reduction asks about combining the lanes of a vector. FAdd and FMul go lane by
// lane unless they may reassociate.
type Reduction struct {
	Code  opcode.Code
	Type  Type
	Flags opcode.Flags
}

// answer keeps types of class Other from a target.
func answer[Q any](m Model, hook func(Model, Q) Cost, q Q, types ...Type) Cost {
	for _, t := range types {
		if t.Class == Other {
			return Unknown()
		}
	}
	if hook == nil {
		return Unknown()
	}
	return hook(m, q)
}

func (q Arithmetic) ask(m Model) Cost { return answer(m, m.Target.Arithmetic, q, q.Type) }
func (q Cast) ask(m Model) Cost       { return answer(m, m.Target.Cast, q, q.From, q.To) }
func (q Compare) ask(m Model) Cost    { return answer(m, m.Target.Compare, q, q.Type) }
func (q Control) ask(m Model) Cost    { return answer(m, m.Target.Control, q) }
func (q Memory) ask(m Model) Cost     { return answer(m, m.Target.Memory, q, q.Type) }
func (q Addressing) ask(m Model) Cost { return answer(m, m.Target.Addressing, q) }
func (q Immediate) ask(m Model) Cost  { return answer(m, m.Target.Immediate, q) }
func (q Lane) ask(m Model) Cost       { return answer(m, m.Target.Lane, q, q.Type) }
func (q Shuffle) ask(m Model) Cost    { return answer(m, m.Target.Shuffle, q, q.Type) }
func (q Call) ask(m Model) Cost       { return answer(m, m.Target.Call, q) }
func (q Intrinsic) ask(m Model) Cost  { return answer(m, m.Target.Intrinsic, q, q.Type) }
func (q Reduction) ask(m Model) Cost  { return answer(m, m.Target.Reduction, q, q.Type) }
