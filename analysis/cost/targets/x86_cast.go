package targets

import (
	"math/bits"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
)

type conversion struct {
	code     opcode.Code
	from, to int // the widths of the lanes
}

// signedForm leads to the conversion that stands for an unsigned one which the table lacks.
var signedForm = map[opcode.Code]opcode.Code{opcode.ZExt: opcode.SExt, opcode.FPToUI: opcode.FPToSI, opcode.UIToFP: opcode.SIToFP}

func castX86(m cost.Model, q cost.Cast) cost.Cost {
	from, to := q.From.Widened(), q.To.Widened()
	key := conversion{q.Code, from.Bits, to.Bits}
	if q.From.Bits == 1 {
		key.from = 1
	} else if q.To.Bits == 1 {
		key.to = 1
	}
	figures := conversionsX86()[key]
	if figures == nil {
		key.code = signedForm[q.Code]
		figures = conversionsX86()[key]
	}
	switch size := bits.Len(uint(from.Lanes)) - 1; {
	case figures == nil:
		return plain.Cast(m, q)
	case m.Kind != cost.Throughput:
		// LLVM tells only whether a conversion is free.
		return min(cost.Cost(figures[min(size, len(figures)-1)]), 1)
	case key == conversion{opcode.FPTrunc, 64, 16} && from.Lanes > 2:
		// Rounding twice would be wrong, so each lane takes a call.
		return cost.Cost(q.From.Lanes*int(figures[0])) + m.Of(cost.Lane{Type: q.From, Index: cost.EveryLane}) +
			m.Of(cost.Lane{Insert: true, Type: q.To, Index: cost.EveryLane})
	case size < len(figures):
		return cost.Cost(figures[size])
	}
	// Two halves, and an instruction to split or join them if only one side is in parts.
	half := m.Of(cost.Cast{Code: q.Code, From: q.From.WithLanes(from.Lanes / 2), To: q.To.WithLanes(to.Lanes / 2)})
	return 2*half + when(m.Parts(from) == 1 || m.Parts(to) == 1, 1)
}
