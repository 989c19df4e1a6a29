package deriv

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// Masked accesses are taken apart into a load or a store for each lane. A lane that is off goes to a spare variable, so there is no branch.

// An addresser returns the address of a lane, given whether that is on. It is asked for each lane in turn.
type addresser func(lane int64, on *mlir.Value) *mlir.Value

func consecutive(b *mlir.Builder, base, like *mlir.Value) addresser {
	return func(lane int64, _ *mlir.Value) *mlir.Value {
		return llvm.GEP(b, mlir.ElemType(like.Type()), base, lane)
	}
}

// packedFrom gives the lanes that are on consecutive addresses.
func packedFrom(b *mlir.Builder, next, like *mlir.Value) addresser {
	return func(_ int64, on *mlir.Value) *mlir.Value {
		at := next
		next = llvm.GEP(b, mlir.ElemType(like.Type()), at, toI64(b, on))
		return at
	}
}

// scattered takes the addresses from a vector. One that is computed from a single base is computed lane by lane.
func scattered(b *mlir.Builder, addresses *mlir.Value) addresser {
	return func(lane int64, _ *mlir.Value) *mlir.Value {
		gep, ok := mlir.As[*llvm.GEPOp](addresses)
		if !ok {
			return llvm.ExtractElement(b, addresses, i64(b, lane))
		}
		operands := make([]*mlir.Value, len(gep.Op().Operands()))
		for i, v := range gep.Op().Operands() {
			operands[i] = v
			if mlir.AnyVector.Accepts(v.Type()) {
				operands[i] = llvm.ExtractElement(b, v, i64(b, lane))
			}
		}
		single := b.Clone(gep.Op(), nil)
		single.SetOperands(operands...)
		single.Result(0).SetType(mlir.ElemType(addresses.Type()))
		return single.Result(0)
	}
}

// laneAddresses yields, for each lane of a mask, its condition and the address to access.
func (t *target) laneAddresses(b *mlir.Builder, op *mlir.Op, mask *mlir.Value, elem mlir.Type,
	at addresser, access func(on, ptr *mlir.Value),
) {
	spare := t.Cell(b.At(mlir.AtStart(op.ParentRegion().Entry())), elem)
	for lane, on := range lanesOf(b, mask) {
		ptr, other := at(int64(lane), on), spare
		if ptr.Type() != spare.Type() {
			other = llvm.AddrSpaceCast(b, ptr.Type(), spare)
		}
		access(on, llvm.Select(b, on, ptr, other))
	}
}

// loadLanes returns a vector like fallback. Lanes beyond those of the mask are zero.
func (t *target) loadLanes(b *mlir.Builder, op *mlir.Op, mask, fallback *mlir.Value, at addresser) *mlir.Value {
	elem, others := mlir.ElemType(fallback.Type()), lanesOf(b, fallback)
	var lanes []*mlir.Value
	t.laneAddresses(b, op, mask, elem, at, func(on, ptr *mlir.Value) {
		lanes = append(lanes, llvm.Select(b, on, llvm.Load(b, elem, ptr, llvm.Align(1)), others[len(lanes)]))
	})
	return vectorOf(b, fallback.Type(), lanes...)
}

// storeLanes takes the place of op.
func (t *target) storeLanes(b *mlir.Builder, op *mlir.Op, mask, value *mlir.Value, at addresser) {
	lanes := lanesOf(b, value)
	t.laneAddresses(b, op, mask, mlir.ElemType(value.Type()), at, func(_, ptr *mlir.Value) {
		llvm.Store(b, lanes[0], ptr, llvm.Align(1))
		lanes = lanes[1:]
	})
	op.Erase()
}

func (t *target) expandMasked(b *mlir.Builder, op *mlir.Op) {
	x := op.Operands()
	switch def := op.Def(); def {
	case llvm.MaskedLoadDef, llvm.MaskedGatherDef, llvm.MaskedExpandLoadDef:
		if !isFixedVector(x[1].Type()) {
			return
		}
		fallback := llvm.Zero(b, op.Result(0).Type())
		if len(x) > 2 && mlir.ConstantOf(x[2]) != llvm.NewPoisonAttr(t.ctx) {
			fallback = x[2]
		}
		replace(op, t.loadLanes(b, op, x[1], fallback, addresserOf(b, def, x[0], fallback)))
	case llvm.MaskedStoreDef, llvm.MaskedScatterDef, llvm.MaskedCompressStoreDef:
		if isFixedVector(x[2].Type()) {
			t.storeLanes(b, op, x[2], x[0], addresserOf(b, def, x[1], x[0]))
		}
	}
}

func addresserOf(b *mlir.Builder, def *mlir.OpDef, address, like *mlir.Value) addresser {
	switch def {
	case llvm.MaskedGatherDef, llvm.MaskedScatterDef:
		return scattered(b, address)
	case llvm.MaskedExpandLoadDef, llvm.MaskedCompressStoreDef:
		return packedFrom(b, address, like)
	}
	return consecutive(b, address, like)
}
