package bytecode

import (
	"encoding/binary"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// places numbers the ops, blocks and values of a file.
type places struct {
	// opNumbers counts from 1, and orders the ops within an isolated op as the file has them.
	opNumbers    mlir.Table[*mlir.Op, uint32]
	numOps       uint32
	blockNumbers mlir.Table[*mlir.Block, uint32]
	valuePlaces  mlir.Table[*mlir.Value, valuePlace]
	// scopes has an entry for each region, after an unused one: the scope that it is in while it is open, and otherwise 0.
	scopes []uint32
	// scope is the number of the enclosing isolated op, and numValues counts the values of its open regions.
	scope, numValues uint32
	depth            int
}

type valuePlace struct{ region, number uint32 }

func (e *encoder) topLevel() {
	if e.root.Erased() {
		e.failf("has been erased")
	}
	if len(e.root.Operands())+len(e.root.Results())+len(e.root.Successors()) > 0 {
		e.failf("cannot be the top of a file of bytecode, as it has operands, results or successors")
	}
	e.scopes = []uint32{0}
	e.ir = appendUint(e.ir, flagged(1, false))
	e.op(e.root)
}

func (e *encoder) isIsolated(op *mlir.Op) bool {
	return op == e.root || op.Info().Has(mlir.IsolatedFromAbove)
}

func (e *encoder) op(op *mlir.Op) {
	const roomForMostOps = 256
	e.poller.Poll()
	e.current = op
	name, attrs := e.named(op.Info()), op.Attrs()
	e.ir = appendUint(roomy(e.ir, roomForMostOps), name.number)
	hasAt := len(e.ir)
	e.ir = appendUint(append(e.ir, 0), e.locationNumber(op.Loc()))
	var has byte
	if e.version < propertiesSince {
		attrs = e.allAttrs(op, name.layout)
	}
	if attrs.Len() > 0 {
		has |= hasAttrs
		e.ir = appendUint(e.ir, e.number(&e.attrs, attrs))
	}
	if e.version >= propertiesSince {
		if number, ok := e.props(op, name.layout); ok {
			has |= hasProps
			e.ir = appendUint(e.ir, number)
		}
	}
	has |= e.results(op) | e.operands(op) | e.successors(op)
	if e.useOrders(op.Results()) {
		has |= hasUseOrders
	}
	if len(op.Regions()) > 0 {
		has |= hasRegions
		e.regions(op)
	}
	e.ir[hasAt] = has
}

func (e *encoder) results(op *mlir.Op) (has byte) {
	results := op.Results()
	if len(results) == 0 {
		return 0
	}
	e.ir = appendCount(e.ir, len(results))
	for _, v := range results {
		e.ir = appendUint(e.ir, e.number(&e.types, v.Type()))
	}
	return hasResults
}

func (e *encoder) operands(op *mlir.Op) (has byte) {
	operands := op.Operands()
	if len(operands) == 0 {
		return 0
	}
	e.ir = appendCount(e.ir, len(operands))
	for i, v := range operands {
		place := e.valuePlaces.Get(v)
		if e.scopes[place.region] != e.scope {
			e.failf("cannot be written, as operand #%d is defined out of its reach", i)
		}
		e.ir = appendUint(e.ir, uint64(place.number))
	}
	return hasOperands
}

func (e *encoder) successors(op *mlir.Op) (has byte) {
	successors := op.Successors()
	if len(successors) == 0 {
		return 0
	}
	e.ir = appendCount(e.ir, len(successors))
	for i, block := range successors {
		if block.Region() != op.ParentRegion() {
			e.failf("cannot be written, as successor #%d is in another region", i)
		}
		e.ir = appendUint(e.ir, uint64(e.blockNumbers.Get(block)))
	}
	return hasSuccessors
}

func (e *encoder) regions(op *mlir.Op) {
	// The size of a section comes first but is known last, so it always takes the same number of bytes.
	const sizeBytes = 5
	e.depth++
	if e.depth > asm.MaxNesting {
		e.failf("is nested more than %d deep", asm.MaxNesting)
	}
	isolated := e.isIsolated(op)
	inSection := isolated && e.version >= regionSectionsSince
	e.ir = appendUint(e.ir, flagged(uint64(len(op.Regions())), isolated))
	if inSection {
		e.ir = append(append(e.ir, irSection), make([]byte, sizeBytes)...)
	}
	start, scope, numValues := len(e.ir), e.scope, e.numValues
	if isolated {
		e.scope, e.numValues = uint32(len(e.scopes)), 0
		e.numberOps(op)
	}
	for _, r := range op.Regions() {
		e.region(r)
	}
	e.scope, e.numValues = scope, numValues
	if inSection {
		var size [8]byte
		binary.LittleEndian.PutUint64(size[:], uint64((len(e.ir)-start)<<1|1)<<(sizeBytes-1))
		copy(e.ir[start-sizeBytes:start], size[:])
	}
	e.depth--
}

func (e *encoder) numberOps(parent *mlir.Op) {
	for _, r := range parent.Regions() {
		for op := range r.Ops() {
			e.numOps++
			e.opNumbers.Set(op, e.numOps)
			if len(op.Regions()) > 0 && !e.isIsolated(op) {
				e.numberOps(op)
			}
		}
	}
}

func (e *encoder) region(r *mlir.Region) {
	id, firstValue := uint32(len(e.scopes)), e.numValues
	e.scopes = append(e.scopes, e.scope)
	var numOps []int
	for block := range r.Blocks() {
		e.blockNumbers.Set(block, uint32(len(numOps)))
		e.numberValues(block.Args(), id)
		n := 0
		for op := range block.Ops() {
			e.numberValues(op.Results(), id)
			n++
		}
		numOps = append(numOps, n)
	}
	e.ir = appendCount(e.ir, len(numOps))
	if len(numOps) > 0 {
		e.ir = appendUint(e.ir, uint64(e.numValues-firstValue))
	}
	for block := range r.Blocks() {
		e.block(block, numOps[0])
		numOps = numOps[1:]
	}
	e.scopes[id], e.numValues = 0, firstValue
}

func (e *encoder) numberValues(values []*mlir.Value, region uint32) {
	for _, v := range values {
		e.valuePlaces.Set(v, valuePlace{region, e.numValues})
		e.numValues++
	}
}

func (e *encoder) block(block *mlir.Block, numOps int) {
	args := block.Args()
	e.ir = appendUint(e.ir, flagged(uint64(numOps), len(args) > 0))
	if len(args) > 0 {
		e.blockArgs(args)
	}
	for op := range block.Ops() {
		e.op(op)
	}
}

func (e *encoder) blockArgs(args []*mlir.Value) {
	e.ir = appendCount(e.ir, len(args))
	for _, v := range args {
		hasLoc := v.Loc().Kind() != mlir.UnknownLoc || e.version < optionalArgLocsSince
		e.ir = appendUint(e.ir, e.flaggedSince(optionalArgLocsSince, e.number(&e.types, v.Type()), hasLoc))
		if hasLoc {
			e.ir = appendUint(e.ir, e.locationNumber(v.Loc()))
		}
	}
	if e.version < useOrdersSince {
		return
	}
	hasAt := len(e.ir)
	e.ir = append(e.ir, 0)
	if e.useOrders(args) {
		e.ir[hasAt] = hasUseOrders
	}
}
