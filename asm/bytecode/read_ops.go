package bytecode

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
)

// A decoder reads a part of a file on one goroutine.
type decoder struct {
	*file
	cursor
	// cost is that of the attribute being read, or else of all that the ops have used.
	cost       cost
	aliased    int64 // the length of the attributes that are printed once
	unfinished int32 // attributes that wait for the one being read
	sources    [16]knownFile

	builder     *mlir.Builder
	parts       mlir.Parts
	recentProps []knownProps
	splits      map[splitKey]split
	depth       int
	// values and blocks are stacks, with a stretch for each open region. What is not yet defined is nil, or stands in for a value.
	values   []*mlir.Value
	blocks   []*mlir.Block
	open     openRegion
	standIns *mlir.Block
	// unclaimed is how many more regions, blocks and values the bytes could hold, at one byte each.
	unclaimed int
	orders    []useOrder

	// jobs gathers the isolated ops of up to largestJob bytes, to be read later.
	jobs       []job
	largestJob int
}

// An openRegion has positions in the stacks of a decoder.
type openRegion struct {
	region *mlir.Region
	// firstValue is that of the enclosing isolated op, from which values are counted.
	firstValue, nextValue, firstBlock int
}

// A job is the regions of an op that is isolated from above.
type job struct {
	op    *mlir.Op
	body  cursor
	depth int
	cost  cost
}

func (f *file) newDecoder() *decoder { return &decoder{file: f, builder: mlir.NewBuilder(f.ctx)} }

// topLevel reads the ops of the file into a new block.
func (d *decoder) topLevel(body cursor) *mlir.Block {
	const fewestJobs, smallestShared = 4, 64 << 10
	d.cursor, d.cost, d.unclaimed = body, cost{}, body.left()
	if body.left() >= smallestShared {
		d.largestJob = body.left() / fewestJobs
	}
	block := d.builder.AddBlock(new(mlir.Region))
	d.block(block)
	d.expectEnd("the ops")
	jobs := d.jobs
	d.largestJob = 0
	d.applyUseOrders()
	total := d.cost

	workers := []*decoder{d}
	for len(workers) < min(d.ctx.Workers(), len(jobs)) {
		workers = append(workers, d.newDecoder())
	}
	parallel.Each(len(workers), len(jobs), func(w, i int) { workers[w].run(&jobs[i]) })
	for _, j := range jobs {
		total.add(j.cost)
		d.at = j.body.at
		d.checkCost(total)
	}
	return block
}

func (d *decoder) run(j *job) {
	d.cursor, d.cost, d.depth, d.unclaimed = j.body, cost{}, j.depth, j.body.left()
	d.regions(j.op, true)
	d.expectEnd("the regions of an op")
	d.applyUseOrders()
	j.cost = d.cost
}

// claim checks that n more regions, blocks or values can follow.
func (d *decoder) claim(n uint64) int {
	if n > uint64(min(d.unclaimed, d.left())) {
		d.failf("%d regions, blocks or values cannot fit in the bytes that are left", n)
	}
	d.unclaimed -= int(n)
	return int(n)
}

func (d *decoder) block(block *mlir.Block) {
	numOps, hasArgs := d.flagged()
	if hasArgs {
		d.blockArgs(block)
	}
	for range d.fitting(numOps) {
		d.op(block)
	}
}

func (d *decoder) blockArgs(block *mlir.Block) {
	for range d.count() {
		i, hasLoc := d.flaggedSince(&d.cursor, optionalArgLocsSince)
		t, loc := d.typeAt(i), mlir.Location{}
		if hasLoc || d.version < optionalArgLocsSince {
			loc = d.location()
		}
		d.define(block.AddArg(t, loc))
	}
	if d.version >= useOrdersSince && d.bool() {
		d.useOrders(block.Args())
	}
}

func (d *decoder) op(block *mlir.Block) {
	d.poller.Poll()
	name := element(&d.cursor, d.opNames, d.uint(), "op name")
	has, p := d.byte(), &d.parts
	p.Loc, p.Exact = d.location(), true
	p.Attrs, p.Props, p.Regions = nil, p.Props[:0], nil
	p.Results, p.Operands, p.Successors = p.Results[:0], p.Operands[:0], p.Successors[:0]
	if has&hasAttrs != 0 {
		p.Attrs = as[*mlir.DictAttr](d, d.attr(), "a dictionary")
	}
	if has&hasProps != 0 {
		d.props(name)
	}
	if p.Attrs != nil && len(name.info.Props()) > 0 {
		p.Attrs = d.takeProps(name.info, p.Attrs)
	}
	if has&hasResults != 0 {
		for range d.count() {
			p.Results = append(p.Results, d.typ())
		}
	}
	if has&hasOperands != 0 {
		for range d.count() {
			p.Operands = append(p.Operands, d.operand())
		}
	}
	if has&hasSuccessors != 0 {
		for range d.count() {
			p.Successors = append(p.Successors, d.blockAt(d.uint()))
		}
	}
	d.finishOp(block, name.info, has)
}

// finishOp reads what follows an op's successors, and builds it.
func (d *decoder) finishOp(block *mlir.Block, info *mlir.OpInfo, has byte) {
	var orders []useOrder
	if has&hasUseOrders != 0 && d.version >= useOrdersSince {
		orders = d.readUseOrders(len(d.parts.Results))
	}
	var isolated bool
	if has&hasRegions != 0 {
		var n uint64
		n, isolated = d.flagged()
		d.parts.Regions = make([]*mlir.Region, d.claim(n))
	}
	d.builder.Point = mlir.AtEnd(block)
	op := d.builder.Build(info, &d.parts)
	for _, v := range op.Results() {
		d.define(v)
	}
	if orders != nil {
		d.keepUseOrders(orders, op.Results())
	}
	if len(op.Regions()) == 0 {
		return
	}
	d.checkCost(d.cost)
	if !isolated || d.version < regionSectionsSince {
		d.regions(op, isolated)
		return
	}
	body := d.sectionOf(irSection)
	if body.left() < d.largestJob {
		d.jobs = append(roomy(d.jobs, 1), job{op: op, body: body, depth: d.depth})
		return
	}
	outer := d.cursor
	d.cursor = body
	d.regions(op, true)
	d.expectEnd("the regions of an op")
	d.cursor = outer
}

func (d *decoder) regions(op *mlir.Op, isolated bool) {
	outer := d.open
	d.depth++
	if d.depth > asm.MaxNesting {
		d.failNested()
	}
	if isolated {
		d.open.firstValue = len(d.values)
	}
	for _, r := range op.Regions() {
		d.region(r)
	}
	d.depth--
	d.open = outer
}

func (d *decoder) region(r *mlir.Region) {
	numBlocks := d.claim(d.uint())
	if numBlocks == 0 {
		return
	}
	numValues, firstValue, firstBlock := d.claim(d.uint()), len(d.values), len(d.blocks)
	d.open.region, d.open.nextValue, d.open.firstBlock = r, firstValue, firstBlock
	d.values = append(d.values, make([]*mlir.Value, numValues)...)
	d.blocks = append(d.blocks, make([]*mlir.Block, numBlocks)...)
	for i := range uint64(numBlocks) {
		block := d.blockAt(i)
		r.Append(block) // A branch to it may have put it there too early.
		d.block(block)
	}
	if d.open.nextValue < len(d.values) {
		d.failf("a region defines %d values, not the %d announced", d.open.nextValue-firstValue, numValues)
	}
	d.values, d.blocks = d.values[:firstValue], d.blocks[:firstBlock]
}

func (d *decoder) blockAt(i uint64) *mlir.Block {
	block := element(&d.cursor, d.blocks[d.open.firstBlock:], i, "block")
	if *block == nil {
		*block = d.builder.AddBlock(d.open.region)
	}
	return *block
}

func (d *decoder) operand() *mlir.Value {
	v := element(&d.cursor, d.values[d.open.firstValue:], d.uint(), "value")
	if *v == nil {
		if d.standIns == nil {
			d.standIns = d.ctx.NewBlock()
		}
		*v = d.standIns.AddArg(mlir.None, mlir.Location{})
	}
	return *v
}

func (d *decoder) define(v *mlir.Value) {
	if d.open.nextValue == len(d.values) {
		d.failf("a region defines more values than it announced")
	}
	if standIn := d.values[d.open.nextValue]; standIn != nil {
		setUses(v, slices.Collect(standIn.Uses()))
	}
	d.values[d.open.nextValue] = v
	d.open.nextValue++
}
