package bytecode

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// A draft is the part of some ops' encoding that refers to none of the file's tables, so that any goroutine can make it.
type draft struct {
	bytes []byte
	gaps  []gap
	// mistake is what the first mistakeGap stands for.
	mistake string
}

// A gap is a place in a draft that the encoder fills.
type gap struct {
	offset int
	kind   gapKind
	// has gives the parts of an op that the draft knows of.
	has   byte
	op    *mlir.Op
	block *mlir.Block
}

type gapKind uint8

const (
	opGap           gapKind = iota // what comes before an op's operands
	argsGap                        // a block's arguments
	sectionStartGap                // the header of the section that holds the regions of an isolated op
	sectionEndGap
	postponedGap // the regions of an op, which are in another draft
	endGap       // the end of such regions
	mistakeGap
)

// A drafter numbers ops, blocks and values, and drafts what refers to them.
type drafter struct {
	draft
	version int
	// postponed, if it is not nil, takes the functions and other isolated ops whose regions are left to other drafts.
	postponed *[]nestedOp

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

type nestedOp struct {
	op    *mlir.Op
	depth int
}

type valuePlace struct{ region, number uint32 }

func newDrafter(version int) *drafter { return &drafter{version: version, scopes: []uint32{0}} }

func (d *drafter) leave(g gap) {
	g.offset = len(d.bytes)
	d.gaps = append(d.gaps, g)
}

// refuse leaves it to the encoder to fail, so that the error does not depend on which goroutine is first.
func (d *drafter) refuse(op *mlir.Op, format string, args ...any) {
	if d.mistake == "" {
		d.mistake = fmt.Sprintf(format, args...)
		d.leave(gap{kind: mistakeGap, op: op})
	}
}

func (d *drafter) op(op *mlir.Op) {
	head := len(d.gaps)
	d.leave(gap{kind: opGap, op: op})
	has := d.operands(op) | d.successors(op)
	if d.useOrders(op.Results()) {
		has |= hasUseOrders
	}
	if len(op.Regions()) > 0 {
		has |= hasRegions
		d.regions(op)
	}
	d.gaps[head].has = has
}

func (d *drafter) operands(op *mlir.Op) (has byte) {
	operands := op.Operands()
	if len(operands) == 0 {
		return 0
	}
	d.bytes = appendCount(d.bytes, len(operands))
	for i, v := range operands {
		place := d.valuePlaces.Get(v)
		if d.scopes[place.region] != d.scope {
			d.refuse(op, "cannot be written, as operand #%d is defined out of its reach", i)
		}
		d.bytes = appendUint(d.bytes, uint64(place.number))
	}
	return hasOperands
}

func (d *drafter) successors(op *mlir.Op) (has byte) {
	successors := op.Successors()
	if len(successors) == 0 {
		return 0
	}
	d.bytes = appendCount(d.bytes, len(successors))
	for i, block := range successors {
		if block.Region() != op.ParentRegion() {
			d.refuse(op, "cannot be written, as successor #%d is in another region", i)
		}
		d.bytes = appendUint(d.bytes, uint64(d.blockNumbers.Get(block)))
	}
	return hasSuccessors
}

func (d *drafter) regions(op *mlir.Op) {
	isRoot := d.depth == 0
	isolated := isRoot || op.Info().Has(mlir.IsolatedFromAbove)
	d.bytes = appendUint(d.bytes, flagged(uint64(len(op.Regions())), isolated))
	switch {
	case d.depth >= asm.MaxNesting:
		d.refuse(op, "is nested more than %d deep", asm.MaxNesting)
	case !isolated:
		d.eachRegion(op)
	case d.postponed != nil && !isRoot && !op.Info().Has(mlir.HasSymbolTable):
		*d.postponed = append(*d.postponed, nestedOp{op, d.depth})
		d.leave(gap{kind: postponedGap})
	default:
		d.isolatedRegions(op)
	}
}

func (d *drafter) isolatedRegions(op *mlir.Op) {
	scope, numValues := d.scope, d.numValues
	d.scope, d.numValues = uint32(len(d.scopes)), 0
	d.numberOps(op)
	d.leave(gap{kind: sectionStartGap})
	d.eachRegion(op)
	d.leave(gap{kind: sectionEndGap})
	d.scope, d.numValues = scope, numValues
}

func (d *drafter) numberOps(parent *mlir.Op) {
	for _, r := range parent.Regions() {
		for op := range r.Ops() {
			d.numOps++
			d.opNumbers.Set(op, d.numOps)
			if len(op.Regions()) > 0 && !op.Info().Has(mlir.IsolatedFromAbove) {
				d.numberOps(op)
			}
		}
	}
}

func (d *drafter) eachRegion(op *mlir.Op) {
	d.depth++
	for _, r := range op.Regions() {
		d.region(r)
	}
	d.depth--
}

func (d *drafter) region(r *mlir.Region) {
	id, firstValue := uint32(len(d.scopes)), d.numValues
	d.scopes = append(d.scopes, d.scope)
	numOps := make([]int, 0, 8)
	for block := range r.Blocks() {
		d.blockNumbers.Set(block, uint32(len(numOps)))
		d.numberValues(block.Args(), id)
		n := 0
		for op := range block.Ops() {
			d.numberValues(op.Results(), id)
			n++
		}
		numOps = append(numOps, n)
	}
	d.bytes = appendCount(d.bytes, len(numOps))
	if len(numOps) > 0 {
		d.bytes = appendUint(d.bytes, uint64(d.numValues-firstValue))
	}
	for block := range r.Blocks() {
		d.block(block, numOps[0])
		numOps = numOps[1:]
	}
	d.scopes[id], d.numValues = 0, firstValue
}

func (d *drafter) numberValues(values []*mlir.Value, region uint32) {
	for _, v := range values {
		d.valuePlaces.Set(v, valuePlace{region, d.numValues})
		d.numValues++
	}
}

func (d *drafter) block(block *mlir.Block, numOps int) {
	args := block.Args()
	d.bytes = appendUint(d.bytes, flagged(uint64(numOps), len(args) > 0))
	if len(args) > 0 {
		d.leave(gap{kind: argsGap, block: block})
	}
	if len(args) > 0 && d.version >= useOrdersSince {
		hasAt := len(d.bytes)
		d.bytes = append(d.bytes, 0)
		if d.useOrders(args) {
			d.bytes[hasAt] = hasUseOrders
		}
	}
	for op := range block.Ops() {
		d.op(op)
	}
}
