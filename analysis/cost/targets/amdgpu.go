package targets

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/shuffle"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/mlir/apint"
)

// GFX90A returns AMD's CDNA 2, the GPU of the MI200 series.
func GFX90A() cost.Target {
	return amdgpu{fast64: true, packedFloats: true, privateBits: 32, offsetBits: 12}.target("gfx90a", 64)
}

// GFX1100 returns AMD's RDNA 3, the GPU of the Radeon RX 7900.
func GFX1100() cost.Target {
	return amdgpu{privateBits: 128, offsetBits: 12}.target("gfx1100", 32)
}

type amdgpu struct {
	// fast64 runs doubles and 64-bit shifts at full rate, and packedFloats two floats at once.
	fast64, packedFloats bool
	// privateBits is the widest access to private memory, and offsetBits the widest offset in an instruction.
	privateBits, offsetBits int
}

// The address spaces.
const (
	flatSpace     = 0
	globalSpace   = 1
	regionSpace   = 2
	localSpace    = 3
	constantSpace = 4
	privateSpace  = 5
)

const widestTuple = 1024

func (g amdgpu) target(name string, vectorBits int) cost.Target {
	t := cost.Default()
	t.Name, t.FlatSpace, t.DivergentBranches, t.CacheLine = name, flatSpace, true, 128
	t.ScalarRegisters, t.VectorRegisters = cost.Registers{Count: 256, Bits: 32}, cost.Registers{Count: 256, Bits: vectorBits}
	t.Legalize, t.Variance = legalizeGPU, uniformity.Declared
	t.LegalAddress = func(a cost.Addressing) bool {
		bits := g.offsetBits
		if a.Space == localSpace || a.Space == regionSpace {
			bits = 16
		}
		return len(a.Scales) == 0 && a.Offset < 1<<bits && (a.Offset >= 0 || a.Space == globalSpace && a.Offset >= -1<<bits)
	}
	t.LegalImmediate = func(_ opcode.Code, n apint.Int) bool { return n.SignedBitLen() <= 32 }
	t.FreeTruncation = func(from, to cost.Type) bool {
		return to.Width()%32 == 0 || to.Bits == 8 && from.Bits == 16 || to.Bits == 16 && to.IsVector()
	}
	t.FreeSpaceCast = func(from, to int) bool {
		wide := func(space int) bool { return space == flatSpace || space == globalSpace || space == constantSpace }
		return from == to || wide(from) && wide(to)
	}
	t.Arithmetic, t.Intrinsic, t.Memory = g.arithmetic, g.intrinsic, g.memory
	t.Cast, t.Compare, t.Control, t.Lane, t.Shuffle, t.Reduction = castGPU, compareGPU, controlGPU, laneGPU, shuffleGPU, reductionGPU
	return t
}

// legalizeGPU gives each byte a register of its own, and charges wide tuples for the registers that they take up.
func legalizeGPU(t cost.Type) cost.Legal {
	wide := t.Widened()
	switch {
	case wide.Bits == 8:
		return cost.Legal{Parts: wide.Lanes, Type: wide.Scalar().WithBits(16)}
	case wide.Bits > 64:
		return cost.Legal{Parts: t.Lanes * wide.Bits / 64, Type: wide.Scalar().WithBits(64)}
	case wide.Bits > 16 && t.Width() <= 384:
		wide.Lanes = t.Lanes
	}
	legal := cost.Legal{Parts: partsOf(wide.Width(), widestTuple), Type: wide.WithLanes(min(wide.Lanes, widestTuple/wide.Bits))}
	if t.Width() > 256 {
		legal.Parts += partsOf(t.Width(), 256)
	}
	return legal
}

func quarterRate(m cost.Model) cost.Cost { return m.ByKind(4, 4, 2) }

func (g amdgpu) rate64(m cost.Model) cost.Cost {
	if g.fast64 {
		return 1
	}
	return quarterRate(m)
}

// issues returns the number of instructions for t. Two lanes of up to packedBits share one.
func issues(m cost.Model, t cost.Type, packedBits int) cost.Cost {
	legal := m.Target.Legalize(t)
	if legal.Type.Bits <= packedBits {
		return cost.Cost(legal.Parts * partsOf(legal.Type.Lanes, 2))
	}
	return cost.Cost(legal.Parts * legal.Type.Lanes)
}

func (g amdgpu) floatIssues(m cost.Model, t cost.Type) cost.Cost {
	if g.packedFloats {
		return issues(m, t, 32)
	}
	return issues(m, t, 16)
}

func (g amdgpu) floatOp(m cost.Model, t cost.Type) cost.Cost {
	if t.Bits > 32 {
		return g.floatIssues(m, t) * g.rate64(m)
	}
	return g.floatIssues(m, t)
}

func (g amdgpu) arithmetic(m cost.Model, q cost.Arithmetic) cost.Cost {
	t := q.Type
	n, wide := issues(m, t, 16), t.Bits > 32
	switch q.Code {
	case opcode.Add, opcode.Sub, opcode.And, opcode.Or, opcode.Xor:
		return n * (1 + when(wide, 1))
	case opcode.Shl, opcode.LShr, opcode.AShr:
		return n * max(1, when(wide, g.rate64(m)))
	case opcode.Mul:
		return n * max(quarterRate(m), when(wide, 4*quarterRate(m)+4))
	case opcode.FAdd, opcode.FSub, opcode.FMul:
		return g.floatOp(m, t)
	case opcode.FNeg:
		return 0 // a modifier of the instruction that uses it
	case opcode.FDiv, opcode.FRem:
		return issues(m, t, 0) * g.division(m, q)
	}
	switch {
	case m.Kind != cost.Throughput:
		return 4
	case t.Bits <= 8:
		return n
	case t.Bits > 16 && (q.Code == opcode.SRem || q.Code == opcode.URem):
		return cost.Cost(t.Lanes) * m.Sequence(t.Scalar(), opcode.UDiv, opcode.Mul, opcode.Sub)
	}
	return m.LaneByLane(t, q.Variables(), m.Parts(t.Scalar()))
}

// division counts the instructions of a reciprocal and its refinement.
func (g amdgpu) division(m cost.Model, q cost.Arithmetic) cost.Cost {
	switch {
	case q.Type.Bits > 32:
		return 7*g.rate64(m) + quarterRate(m) + 3*2
	case q.Type.Bits <= 16:
		return 4 + 2*quarterRate(m)
	case q.Flags&opcode.Approximate != 0:
		return 1 + quarterRate(m)
	}
	return 10 + quarterRate(m)
}

// call is the cost of a function that the hardware lacks.
const call = 10

// laneCosts has the cost for one half, float and double of the functions that take each lane alone.
var laneCosts = map[opcode.Code][3]cost.Cost{
	opcode.Sqrt: {1, 2, 2}, opcode.Rint: {2, 2, 2}, opcode.NearbyInt: {2, 2, 2}, opcode.MinNum: {2, 2, 2}, opcode.MaxNum: {2, 2, 2},
	opcode.Floor: {1, 1, 1}, opcode.Ceil: {1, 1, 1}, opcode.FTrunc: {1, 1, 1}, opcode.RoundEven: {1, 1, 1}, opcode.Pow: {1, 1, 1},
	opcode.Exp2: {1, 2, call}, opcode.Log2: {1, 2, call}, opcode.Exp: {2, 2, call}, opcode.Exp10: {2, 2, call},
	opcode.Log: {2, 2, call}, opcode.Log10: {2, 2, call}, opcode.Sin: {2, 2, 1}, opcode.Cos: {2, 2, 1},
	opcode.Tan: {1, call, call}, opcode.Minimum: {call, call, call}, opcode.Maximum: {call, call, call},
}

func (g amdgpu) intrinsic(m cost.Model, q cost.Intrinsic) cost.Cost {
	t := q.Type
	lanes, short := issues(m, t.Scalar(), 0)*cost.Cost(t.Lanes), t.Bits == 16
	if t.Bits <= 8 {
		lanes = m.Parts(t)
	}
	switch q.Code {
	case opcode.FAbs:
		return 0 // a modifier, like negation
	case opcode.FMA, opcode.FMulAdd:
		return g.floatOp(m, t)
	case opcode.Round:
		return g.floatIssues(m, t) * quarterRate(m)
	case opcode.CopySign:
		return g.floatIssues(m, t) / m.Parts(t)
	case opcode.Abs:
		return 2 * m.Combine(opcode.Sub, t, 0)
	case opcode.SAddSat, opcode.UAddSat, opcode.SSubSat, opcode.USubSat:
		if short && t.Lanes <= 4 {
			return 1
		}
		return m.Combine(opcode.Add, t, 0) * (1 + when(t.Bits > 32, 1))
	case opcode.SMin, opcode.SMax, opcode.UMin, opcode.UMax:
		if short {
			return m.Parts(t) * (1 + when(t.Lanes > 2, 1))
		}
		return lanes * (1 + when(t.IsVector() || t.Bits > 32, 1))
	case opcode.CtPop, opcode.BitReverse, opcode.BSwap, opcode.Ctlz, opcode.Cttz:
		if short {
			return m.LaneByLane(t, 1, 1)
		}
		return lanes * (1 + when(t.IsVector() && (t.Bits <= 8 || q.Code == opcode.Ctlz || q.Code == opcode.Cttz), 1))
	case opcode.MinNum, opcode.MaxNum:
		if short && t.Lanes <= 4 {
			return 2
		}
	}
	if each, ok := laneCosts[q.Code]; ok {
		scalar := each[min(t.Bits/32, 2)]
		if scalar == call && m.Kind == cost.Size {
			scalar = 1
		}
		return m.LaneByLane(t, q.Variables(), scalar)
	}
	return plain.Intrinsic(m, q)
}

func castGPU(m cost.Model, q cost.Cast) cost.Cost {
	from, to := q.From, q.To
	lanes := cost.Cost(to.Lanes)
	switch q.Code {
	case opcode.Bitcast, opcode.PtrToInt, opcode.IntToPtr, opcode.AddrSpaceCast:
		return min(plain.Cast(m, q), lanes)
	case opcode.Trunc:
		if m.Target.FreeTruncation(from, to) {
			return 0
		}
	case opcode.ZExt:
		if from.Bits >= 8 && to.Bits >= 32 {
			return 0
		}
	case opcode.SIToFP, opcode.UIToFP:
		if from.Bits >= 16 && to.Bits == 32 && to.Lanes <= 4 {
			return 1
		}
	}
	// Bytes are in registers of their own, so no lane has to be moved.
	unpacked := from.Bits <= 8 || to.Bits <= 8 && (from.Class == cost.Int || from.Bits == 16)
	switch {
	case from.Bits <= 8 && to.Bits <= 8:
		return m.Parts(to)
	case unpacked && to.Widened().Lanes == to.Lanes:
		return lanes
	}
	return m.LaneByLane(to, 1, 1)
}

func compareGPU(m cost.Model, q cost.Compare) cost.Cost {
	return m.LaneByLane(q.Type, 0, m.Parts(q.Type.Scalar()))
}

// controlGPU charges for saving and restoring the mask of active lanes.
func controlGPU(m cost.Model, q cost.Control) cost.Cost {
	conditional := m.ByKind(7, 7, 5)
	switch {
	case q.Switch || q.Successors > 2:
		return cost.Cost(q.Successors) * (conditional + 1)
	case q.Successors == 2:
		return conditional
	case q.Successors == 1:
		return m.ByKind(4, 4, 1)
	}
	return m.ByKind(10, 10, 1)
}

func (g amdgpu) memory(m cost.Model, q cost.Memory) cost.Cost {
	widest := widestTuple
	switch {
	case q.Pattern != cost.Contiguous || m.Kind == cost.Latency && !q.Store:
		return plain.Memory(m, q)
	case q.Type.Bits != 8:
	case q.Space == privateSpace:
		widest = g.privateBits
	case q.Space == globalSpace || q.Space == constantSpace:
		widest = 512
	default:
		widest = 128
	}
	return cost.Cost(partsOf(q.Type.Width(), widest))
}

// laneGPU finds a lane of 32 bits or more in a register of its own.
func laneGPU(m cost.Model, q cost.Lane) cost.Cost {
	switch {
	case q.Index == cost.EveryLane:
		return plain.Lane(m, q)
	case q.Type.Bits >= 32:
		return when(q.Index == cost.VariableLane, 2)
	}
	return when(q.Type.Bits != 16 || q.Index != 0, 1)
}

func shuffleGPU(_ cost.Model, q cost.Shuffle) cost.Cost {
	bits := q.Type.Widened().Bits
	switch kind := shuffle.Classify(q.Mask, q.Type.Lanes).Kind; {
	case bits >= 32:
		return 0
	case bits == 16 && q.Type.Lanes == 2 && (kind == shuffle.Broadcast || kind == shuffle.Reverse || kind == shuffle.PermuteOne):
		return 0 // Packed instructions choose the halves of their operands.
	case kind == shuffle.Broadcast:
		return 1
	}
	return eachRegister(q, 32/bits, func(_ []int64, sources int) cost.Cost { return cost.Cost(max(sources-1, 1)) })
}

func reductionGPU(m cost.Model, q cost.Reduction) cost.Cost {
	if q.Type.Bits != 16 || q.Ordered() {
		return plain.Reduction(m, q)
	}
	switch q.Code {
	case opcode.Add, opcode.Mul, opcode.And, opcode.Or, opcode.Xor, opcode.FAdd, opcode.FMul:
		return m.Parts(q.Type)
	}
	return 2 * m.Parts(q.Type)
}
