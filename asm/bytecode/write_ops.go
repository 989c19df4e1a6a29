package bytecode

import (
	"encoding/binary"
	"slices"

	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
)

const (
	opsPerDraft = 8
	draftsAhead = 8
	// The size of a section comes first but is known last, so it always takes the same number of bytes.
	sectionSizeBytes = 5
)

func (e *encoder) topLevel() {
	if e.root.Erased() {
		e.failf("has been erased")
	}
	if len(e.root.Operands())+len(e.root.Results())+len(e.root.Successors()) > 0 {
		e.failf("cannot be the top of a file of bytecode, as it has operands, results or successors")
	}
	var postponed []nestedOp
	top := newDrafter(e.version)
	top.postponed = &postponed
	top.op(e.root)
	top.leave(gap{kind: endGap})

	e.ir = appendUint(e.ir, flagged(1, false))
	outer := filling{draft: &top.draft}
	e.fill(&outer)
	e.eachDraft(postponed, func(d *draft) {
		for inner := (filling{draft: d}); inner.next < len(d.gaps); {
			e.fill(&inner)
			e.fill(&outer)
		}
	})
}

// eachDraft drafts the regions of ops, a few ops at a time, and passes on the drafts in order.
func (e *encoder) eachDraft(ops []nestedOp, finish func(*draft)) {
	batches := slices.Collect(slices.Chunk(ops, opsPerDraft))
	drafters := make([]*drafter, min(e.ctx.Workers(), len(batches)))
	for i := range drafters {
		drafters[i] = newDrafter(e.version)
	}
	var drafts [draftsAhead]draft
	makeDraft := func(worker, i int) {
		d, spare := drafters[worker], &drafts[i%draftsAhead]
		d.draft = draft{bytes: spare.bytes[:0], gaps: spare.gaps[:0]}
		for _, each := range batches[i] {
			d.depth = each.depth
			d.isolatedRegions(each.op)
			d.leave(gap{kind: endGap})
		}
		*spare = d.draft
	}
	if len(drafters) > 1 {
		parallel.InOrder(len(drafters), len(batches), draftsAhead, makeDraft, func(i int) bool {
			finish(&drafts[i%draftsAhead])
			return true
		})
		return
	}
	for i := range batches {
		makeDraft(0, i)
		finish(&drafts[i%draftsAhead])
	}
}

// A filling is how far the encoder has come in a draft: its next gap, and its next byte.
type filling struct {
	*draft
	next, offset int
}

// fill writes a draft up to the next regions that it leaves to another, or to the end of those that it holds.
func (e *encoder) fill(f *filling) {
	const roomForMostOps = 256
	for {
		g := &f.gaps[f.next]
		e.ir = append(roomy(e.ir, roomForMostOps), f.bytes[f.offset:g.offset]...)
		f.next, f.offset = f.next+1, g.offset
		switch g.kind {
		case opGap:
			e.opHead(g.op, g.has)
		case argsGap:
			e.blockArgs(g.block.Args())
		case sectionStartGap:
			e.startSection()
		case sectionEndGap:
			e.endSection()
		case mistakeGap:
			e.current = g.op
			e.failf("%s", f.mistake)
		case postponedGap, endGap:
			return
		}
	}
}

func (e *encoder) opHead(op *mlir.Op, has byte) {
	e.poller.Poll()
	e.current = op
	name, attrs := e.named(op.Info()), op.Attrs()
	e.ir = appendUint(e.ir, name.number)
	hasAt := len(e.ir)
	e.ir = appendUint(append(e.ir, 0), e.locationNumber(op.Loc()))
	if e.version < propertiesSince {
		attrs = e.allAttrs(op, name.layout)
	}
	if attrs.Len() > 0 {
		has |= hasAttrs
		e.ir = appendUint(e.ir, e.number(&e.attrs, attrs))
	}
	if e.version >= propertiesSince {
		if number, ok := e.props(op, name); ok {
			has |= hasProps
			e.ir = appendUint(e.ir, number)
		}
	}
	if results := op.Results(); len(results) > 0 {
		has |= hasResults
		e.ir = appendCount(e.ir, len(results))
		for _, v := range results {
			e.ir = appendUint(e.ir, e.number(&e.types, v.Type()))
		}
	}
	e.ir[hasAt] = has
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
}

func (e *encoder) startSection() {
	if e.version >= regionSectionsSince {
		e.ir = append(append(e.ir, irSection), make([]byte, sectionSizeBytes)...)
		e.sections = append(e.sections, len(e.ir))
	}
}

func (e *encoder) endSection() {
	if e.version >= regionSectionsSince {
		start := e.sections[len(e.sections)-1]
		e.sections = e.sections[:len(e.sections)-1]
		var size [8]byte
		binary.LittleEndian.PutUint64(size[:], uint64((len(e.ir)-start)<<1|1)<<(sectionSizeBytes-1))
		copy(e.ir[start-sectionSizeBytes:start], size[:])
	}
}
