package cost

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/shuffle"
)

// The functions here are those of the default target.

// Variables returns how many of the two operands are not constant.
func (q Arithmetic) Variables() (n int) {
	for _, operand := range []Operand{q.Left, q.Right} {
		if !operand.Has(Constant) {
			n++
		}
	}
	return n
}

// Variables returns how many operands of its type the operation has, without the known ones.
func (q Intrinsic) Variables() int {
	if q.Code == opcode.PowI || q.Code == opcode.Ldexp {
		return max(1-q.Known, 0)
	}
	return max(max(q.Code.Arity(), 1)-q.Known, 0)
}

func plainArithmetic(m Model, q Arithmetic) Cost {
	switch q.Code {
	case opcode.SDiv, opcode.UDiv, opcode.SRem, opcode.URem, opcode.FDiv, opcode.FRem:
		return m.LaneByLane(q.Type, q.Variables(), 4*m.Parts(q.Type.Scalar()))
	}
	if q.Type.Class == Float {
		return m.Parts(q.Type) * m.ByKind(1, 3, 1)
	}
	return m.Parts(q.Type)
}

func plainCast(m Model, q Cast) Cost {
	switch q.Code {
	case opcode.Trunc:
		if m.Target.FreeTruncation(q.From, q.To) {
			return 0
		}
	case opcode.AddrSpaceCast:
		if m.Target.FreeSpaceCast(q.From.Space, q.To.Space) {
			return 0
		}
	case opcode.Bitcast, opcode.PtrToInt, opcode.IntToPtr:
		// Nothing moves unless integers and floats are in different registers.
		if q.From.IsVector() && q.To.IsVector() || q.From.Lanes == q.To.Lanes && (q.From.Class == Float) == (q.To.Class == Float) {
			return 0
		}
	}
	return max(m.Parts(q.From), m.Parts(q.To))
}

func plainMemory(m Model, q Memory) Cost {
	whole := q
	whole.Pattern = Contiguous
	switch q.Pattern {
	case Masked, Scattered:
		whole.Type = q.Type.Scalar()
		total := Cost(q.Type.Lanes)*(m.Of(whole)+m.Of(Control{Successors: 2})) +
			m.Of(Lane{Insert: !q.Store, Type: q.Type, Index: EveryLane}) + m.Of(Lane{Type: Type{Int, 1, q.Type.Lanes, 0}, Index: EveryLane})
		if q.Pattern == Scattered {
			total += m.Of(Lane{Type: Type{Pointer, 64, q.Type.Lanes, q.Space}, Index: EveryLane})
		}
		return total
	case Interleaved:
		if q.Factor < 1 || q.Type.Lanes%q.Factor != 0 {
			return Unknown()
		}
		total := m.Of(whole)
		for member := range q.Factor {
			total += m.Of(Shuffle{q.Type, strided(member, q.Factor, q.Type.Lanes/q.Factor)})
		}
		return total
	}
	if m.Kind == Latency && !q.Store {
		return 4
	}
	return m.Parts(q.Type)
}

func strided(first, stride, n int) []int64 {
	mask := make([]int64, n)
	for i := range mask {
		mask[i] = int64(first + i*stride)
	}
	return mask
}

func plainAddressing(m Model, q Addressing) Cost {
	if m.Target.LegalAddress(q) {
		return 0
	}
	return 1
}

func plainImmediate(m Model, q Immediate) Cost {
	if q.Value.IsZero() || q.Code != "" && m.Target.LegalImmediate(q.Code, q.Value) {
		return 0
	}
	return Cost((q.Value.SignedBitLen() + 31) / 32)
}

func plainLane(m Model, q Lane) (total Cost) {
	if q.Index != EveryLane {
		return m.Parts(q.Type.Scalar())
	}
	for q.Index = 0; q.Index < q.Type.Lanes; q.Index++ {
		total += m.Of(q)
	}
	return total
}

func plainShuffle(m Model, q Shuffle) Cost {
	result := q.Type.WithLanes(len(q.Mask))
	switch p := shuffle.Classify(q.Mask, q.Type.Lanes); {
	case p.Kind == shuffle.Identity, p.Kind == shuffle.ExtractSubvector && p.Start%m.Target.Legalize(q.Type).Type.Lanes == 0:
		return 0
	case p.Kind == shuffle.Broadcast:
		return 1
	case p.Kind == shuffle.PermuteOne || p.Kind == shuffle.PermuteTwo:
		return m.Parts(result) * m.Parts(q.Type)
	}
	return m.Parts(result)
}

// libraryCall is the cost of a function such as exp.
const libraryCall = 10

func plainIntrinsic(m Model, q Intrinsic) Cost {
	t := q.Type
	switch q.Code {
	case opcode.FShl, opcode.FShr:
		return m.Sequence(t, opcode.And, opcode.Sub, opcode.Shl, opcode.LShr, opcode.Or, opcode.ICmp, opcode.Select)
	case opcode.SMin, opcode.SMax, opcode.UMin, opcode.UMax:
		return m.Sequence(t, opcode.ICmp, opcode.Select)
	case opcode.Abs, opcode.SAddSat, opcode.UAddSat, opcode.SSubSat, opcode.USubSat:
		return m.Sequence(t, opcode.Sub, opcode.ICmp, opcode.Select)
	case opcode.FMulAdd:
		return m.Sequence(t, opcode.FMul, opcode.FAdd)
	case opcode.Exp, opcode.Exp2, opcode.Exp10, opcode.Log, opcode.Log2, opcode.Log10, opcode.Pow, opcode.PowI, opcode.Sin, opcode.Cos,
		opcode.Tan, opcode.Asin, opcode.Acos, opcode.Atan, opcode.Atan2, opcode.Sinh, opcode.Cosh, opcode.Tanh:
		if t.IsVector() {
			return m.LaneByLane(t, q.Variables(), m.Of(Intrinsic{Code: q.Code, Type: t.Scalar(), Flags: q.Flags}))
		}
		return m.ByKind(libraryCall, libraryCall, 1)
	case opcode.CtPop, opcode.Ctlz, opcode.Cttz, opcode.BitReverse, opcode.BSwap, opcode.FAbs, opcode.CopySign, opcode.FMA,
		opcode.MinNum, opcode.MaxNum, opcode.Minimum, opcode.Maximum, opcode.Sqrt,
		opcode.Floor, opcode.Ceil, opcode.FTrunc, opcode.Rint, opcode.NearbyInt, opcode.Round, opcode.RoundEven:
		return m.Parts(t)
	}
	return Unknown()
}

// Ordered reports whether the lanes must be combined one after another.
func (q Reduction) Ordered() bool {
	return (q.Code == opcode.FAdd || q.Code == opcode.FMul) && q.Flags&opcode.Reassociate == 0
}

// plainReduction halves the vector until it is legal, and then works within it.
func plainReduction(m Model, q Reduction) (total Cost) {
	if q.Ordered() {
		return m.Of(Lane{Type: q.Type, Index: EveryLane}) + Cost(q.Type.Lanes)*m.Combine(q.Code, q.Type.Scalar(), q.Flags)
	}
	t, legal := q.Type.WithLanes(q.Type.Widened().Lanes), m.Target.Legalize(q.Type).Type
	for alive := t.Lanes / 2; alive > 0; alive /= 2 {
		mask := strided(alive, 1, alive)
		for t.Lanes <= legal.Lanes && len(mask) < t.Lanes {
			mask = append(mask, -1)
		}
		total += m.Of(Shuffle{t, mask})
		t.Lanes = len(mask)
		total += m.Combine(q.Code, t, q.Flags)
	}
	return total + m.Of(Lane{Type: t})
}
