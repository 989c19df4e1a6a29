package targets

import (
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir/apint"
)

//go:generate go run ./internal/measure

// X86V3 returns x86-64-v3: a processor with AVX2, FMA and BMI2.
func X86V3() cost.Target {
	t := cost.Default()
	t.Name, t.CacheLine = "x86-64-v3", 64
	t.VectorRegisters = cost.Registers{Count: 16, Bits: ymm}
	t.Legalize = cost.Splitter(64, xmm, ymm)
	t.LegalAddress = func(a cost.Addressing) bool {
		return a.Offset == int64(int32(a.Offset)) &&
			(len(a.Scales) == 0 || len(a.Scales) == 1 && slices.Contains([]int64{1, 2, 4, 8}, a.Scales[0]))
	}
	t.LegalImmediate = func(_ opcode.Code, n apint.Int) bool { return n.SignedBitLen() <= 32 }
	const firstSegment = 256
	t.FreeSpaceCast = func(from, to int) bool { return from == to || max(from, to) < firstSegment }
	t.Arithmetic, t.Compare, t.Intrinsic, t.Reduction = arithmeticX86, compareX86, intrinsicX86, reductionX86
	t.Cast, t.Memory, t.Lane, t.Shuffle = castX86, memoryX86, laneX86, shuffleX86
	return t
}

// The widths of vector registers.
const (
	xmm = 128
	ymm = 256
)

// sizeIndex numbers the widths 8, 16, 32, 64 and so on.
func sizeIndex(width int) int { return max(bits.Len(uint(width-1))-3, 0) }

// A form is an operation, perhaps with a right operand that is one constant in all lanes.
type form struct {
	code     opcode.Code
	constant bool
}

// A row has an operation's cost for lanes of 8, 16, 32 and 64 bits: as a scalar, in
// an xmm register and in a ymm register. It has 0 where there is no such instruction.
type row [4][3]uint8

// sameCost leads from an operation to the one that stands for it in the tables.
var sameCost = map[opcode.Code]opcode.Code{
	opcode.Sub: opcode.Add, opcode.Or: opcode.And, opcode.Xor: opcode.And, opcode.FSub: opcode.FAdd, opcode.FShr: opcode.FShl,
	opcode.SMax: opcode.SMin, opcode.UMax: opcode.UMin, opcode.MaxNum: opcode.MinNum, opcode.Maximum: opcode.Minimum,
	opcode.Ceil: opcode.Floor, opcode.FTrunc: opcode.Floor, opcode.Rint: opcode.Floor, opcode.NearbyInt: opcode.Floor,
	opcode.RoundEven: opcode.Floor, opcode.FMA: opcode.Floor, opcode.FMulAdd: opcode.Floor,
}

func tableCode(code opcode.Code) opcode.Code {
	if same, ok := sameCost[code]; ok {
		return same
	}
	return code
}

// lookUp returns the cost of all parts of t, or 0.
func lookUp(m cost.Model, code opcode.Code, constant bool, t cost.Type) cost.Cost {
	legal := m.Target.Legalize(t)
	if legal.Type.Bits > 64 {
		return 0
	}
	each := x86Tables()[m.Kind][form{tableCode(code), constant}][sizeIndex(legal.Type.Bits)][min(legal.Type.Width()/xmm, 2)]
	return cost.Cost(legal.Parts * int(each))
}

func arithmeticX86(m cost.Model, q cost.Arithmetic) cost.Cost {
	t, splat := q.Type, q.Right.Has(cost.Constant|cost.Uniform)
	if q.Code == opcode.Mul && t.Bits == 8 && t.IsVector() && t.Lanes <= 8 {
		wide := t.WithBits(16)
		return m.Of(cost.Cast{Code: opcode.ZExt, From: t, To: wide}) + m.Combine(opcode.Mul, wide, 0) +
			m.Of(cost.Cast{Code: opcode.Trunc, From: wide, To: t})
	}
	if q.Right.Has(cost.PowerOfTwo) {
		if c, ok := byPowerOfTwo(m, q); ok {
			return c
		}
	}
	if c := lookUp(m, q.Code, true, t); c > 0 && splat {
		return c
	}
	if c := lookUp(m, q.Code, false, t); c > 0 {
		return c
	}
	legal := m.Target.Legalize(t)
	switch {
	case m.Kind != cost.Throughput || t.Bits > 64:
		return plain.Arithmetic(m, cost.Arithmetic{Code: q.Code, Type: t.Scalar()})
	case q.Code == opcode.FRem:
		return m.LaneByLane(t, q.Variables(), 2+when(t.Bits > 16, 2))
	case t.Class == cost.Int && t.IsVector():
		// Dividing lane by lane also spills registers, so it is made to look as bad as it is.
		const penalty = 20
		return cost.Cost(penalty*legal.Parts*legal.Type.Lanes) * m.Combine(q.Code, t.Scalar(), 0)
	case q.Code == opcode.SRem || q.Code == opcode.URem:
		return m.Sequence(t, opcode.UDiv, opcode.Mul, opcode.Sub)
	}
	return m.Parts(t)
}

// byPowerOfTwo prices the shifts and masks that replace a product, quotient or remainder.
func byPowerOfTwo(m cost.Model, q cost.Arithmetic) (cost.Cost, bool) {
	with := func(code opcode.Code) cost.Cost {
		return m.Of(cost.Arithmetic{Code: code, Type: q.Type, Right: q.Right &^ cost.PowerOfTwo})
	}
	switch q.Code {
	case opcode.Mul:
		return with(opcode.Shl), true
	case opcode.UDiv:
		return with(opcode.LShr), true
	case opcode.URem:
		return with(opcode.And), true
	case opcode.SDiv, opcode.SRem:
		return 2*with(opcode.AShr) + with(opcode.LShr) + with(opcode.Add) + when(q.Code == opcode.SRem, with(opcode.Mul)+with(opcode.Sub)), true
	}
	return 0, false
}

func compareX86(m cost.Model, q cost.Compare) cost.Cost {
	t := q.Type
	if q.Code == opcode.Select && t.Class == cost.Float {
		q.Code = floatSelect
	}
	base := max(lookUp(m, q.Code, false, t), m.Parts(t))
	if q.Code != opcode.ICmp || !t.IsVector() {
		return base
	}
	// Vectors compare only for equal and for signed greater. The rest takes a negation, or flipped signs.
	var extra cost.Cost
	order := q.Predicate &^ opcode.Unsigned
	switch strict, unsigned := order == opcode.Less || order == opcode.Greater, order != q.Predicate; {
	case order == opcode.Equal, strict && !unsigned:
	case strict:
		extra = 2
	case unsigned && t.Bits > 32:
		extra = 3
	default:
		extra = 1
	}
	return base + extra*m.Parts(t)
}

// floatSelect is the tables' name for a select between floats.
const floatSelect opcode.Code = "select.float"

func intrinsicX86(m cost.Model, q cost.Intrinsic) cost.Cost {
	t := q.Type
	if c := lookUp(m, q.Code, false, t); c > 0 {
		// LLVM charges twice for an operation that needs no expansion, but has to be split.
		return c + when(tableCode(q.Code) == opcode.Floor && m.Parts(t) > 1, c)
	}
	if t.Class != cost.Float || t.Bits > 16 || q.Code == opcode.FMulAdd && t.IsVector() {
		return plain.Intrinsic(m, q)
	}
	// Each half goes through a float, where the operation is legal.
	return m.LaneByLane(t, q.Variables(), min(plain.Intrinsic(m, cost.Intrinsic{Code: q.Code, Type: t.Scalar()}), 1))
}

func reductionX86(m cost.Model, q cost.Reduction) cost.Cost {
	t := q.Type
	if q.Ordered() || t != t.Widened() || !t.IsVector() || t.Bits > 64 {
		return plain.Reduction(m, q)
	}
	if q.Code == opcode.Mul && t.Bits == 8 {
		wide := t.WithBits(16)
		return m.Of(cost.Cast{Code: opcode.ZExt, From: t, To: wide}) + m.Of(cost.Reduction{Code: q.Code, Type: wide})
	}
	var total cost.Cost
	if legal := m.Target.Legalize(t); legal.Parts > 1 {
		t = legal.Type
		total = cost.Cost(legal.Parts-1) * m.Combine(q.Code, t, q.Flags)
	}
	levels := bits.Len(uint(t.Lanes)) - 1
	if special := horizontalX86[tableCode(q.Code)][sizeIndex(t.Bits)]; levels <= len(special) && special[levels-1] > 0 {
		return total + cost.Cost(special[levels-1])
	}
	t.Lanes = min(t.Lanes, xmm/t.Bits)
	return total + cost.Cost(levels)*(1+m.Combine(q.Code, t, q.Flags)) + m.Of(cost.Lane{Type: t})
}

// horizontalX86 has the reductions that instructions such as psadbw and phminposuw
// shorten, by the width of a lane and then for 2, 4, 8 and more lanes.
var horizontalX86 = map[opcode.Code][4][]uint8{
	opcode.Add:  {{2, 2, 2, 3, 4}, {2, 3, 4, 5}, {2, 3, 5}, {1, 3}},
	opcode.FAdd: {2: {2, 3, 4}, 3: {2, 3}},
	opcode.SMin: {{0, 0, 0, 6, 8}, {0, 0, 4, 6}},
	opcode.UMin: {{0, 0, 0, 6, 8}, {5, 7, 4, 6}},
}
