package targets

import (
	"math/bits"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/shuffle"
)

func memoryX86(m cost.Model, q cost.Memory) cost.Cost {
	t := q.Type
	if q.Pattern == cost.Masked && (t.Bits == 32 || t.Bits == 64) && t.IsVector() {
		return m.Parts(t) * (2 + when(q.Store, 6))
	}
	if q.Pattern != cost.Contiguous || !t.IsVector() || t.Bits < 8 {
		return plain.Memory(m, q)
	}
	if m.Kind != cost.Throughput {
		return m.ByKind(0, 1+when(!q.Store, 3), 1)
	}
	// What fills no register is moved in pieces, unless a wider load cannot fault.
	const register = ymm / 8
	bytes := t.Width() / 8
	rest := uint(bytes % register)
	if !q.Store && q.Align >= t.Widened().Width()/8 || rest == 0 {
		return m.Parts(t)
	}
	pieces, small := bits.OnesCount(rest), bits.OnesCount(rest%4)
	return cost.Cost(bytes/register + 2*pieces - 1 + small)
}

func laneX86(m cost.Model, q cost.Lane) cost.Cost {
	legal := m.Target.Legalize(q.Type).Type
	if !legal.IsVector() {
		return 0
	}
	perHalf, float := xmm/legal.Bits, q.Type.Class == cost.Float
	switch q.Index {
	case cost.VariableLane:
		// It goes through the stack, where a load need not wait for a cache.
		if m.Kind == cost.Latency {
			m.Kind = cost.Size
		}
		total := m.Of(cost.Memory{Store: true, Type: q.Type}) + m.Of(cost.Memory{Store: q.Insert, Type: q.Type.Scalar()})
		return total + when(q.Insert, m.Of(cost.Memory{Type: q.Type}))
	case cost.EveryLane:
		// Each upper half is moved once, and the first float of a half is in place already.
		halves := partsOf(q.Type.Lanes, perHalf)
		return cost.Cost(q.Type.Lanes+halves/2) - when(float, cost.Cost(halves)) + when(q.Insert && halves%2 == 0 && q.Type.Lanes%perHalf != 0, 1)
	}
	upper := q.Index%legal.Lanes >= perHalf
	if q.Insert {
		return 1 + when(float && legal.Bits == 16, 2) + when(upper, 2)
	}
	return when(!float || q.Index%perHalf != 0, 1) + when(upper, 1)
}

// shufflesX86 has the cost of a shuffle within xmm and within ymm registers, for lanes of 8, 16, 32 and 64 bits.
var shufflesX86 = map[shuffle.Kind][2][4]cost.Cost{
	shuffle.Broadcast:  {{1, 1, 1, 1}, {1, 1, 1, 1}},
	shuffle.Select:     {{1, 1, 1, 1}, {1, 1, 1, 1}},
	shuffle.Reverse:    {{1, 1, 1, 1}, {2, 2, 2, 1}},
	shuffle.Splice:     {{1, 1, 1, 1}, {2, 2, 2, 2}},
	shuffle.Transpose:  {{3, 3, 2, 1}, {2, 2, 2, 2}},
	shuffle.PermuteOne: {{1, 1, 1, 1}, {4, 4, 1, 1}},
	shuffle.PermuteTwo: {{3, 3, 2, 1}, {7, 7, 3, 3}},
}

func shuffleX86(m cost.Model, q cost.Shuffle) cost.Cost {
	result := q.Type.WithLanes(max(len(q.Mask), q.Type.Lanes))
	legal := m.Target.Legalize(result)
	if !legal.Type.IsVector() {
		return 0
	}
	within := func(kind shuffle.Kind) cost.Cost {
		figures, ok := shufflesX86[kind]
		if !ok {
			figures = shufflesX86[shuffle.PermuteTwo]
		}
		return figures[min(legal.Type.Width()/ymm, 1)][sizeIndex(legal.Type.Bits)]
	}
	p := shuffle.Classify(q.Mask, q.Type.Lanes)
	if p.Kind == shuffle.Concatenate {
		p = shuffle.Pattern{Kind: shuffle.InsertSubvector, Start: q.Type.Lanes, Len: q.Type.Lanes}
	}
	// A half of a ymm register moves in one instruction, and so does a pair of floats.
	piece := p.Len * legal.Type.Bits
	movable := piece == xmm || piece == 64 && q.Type.Class == cost.Float && legal.Type.Bits == 32
	switch {
	case p.Kind == shuffle.Identity:
		return 0
	case p.Kind == shuffle.Broadcast:
		return 1
	case p.Kind == shuffle.ExtractSubvector && p.Start%p.Len == 0:
		return when(p.Start%legal.Type.Lanes != 0, 1)
	case p.Kind == shuffle.InsertSubvector && movable && p.Start%p.Len == 0:
		return 1
	case legal.Parts == 1:
		return within(p.Kind)
	}
	return eachRegister(q, legal.Type.Lanes, func(mask []int64, sources int) cost.Cost {
		if sources > 2 {
			return cost.Cost(sources-1) * within(shuffle.PermuteTwo)
		}
		return within(shuffle.Classify(mask, legal.Type.Lanes).Kind)
	})
}
