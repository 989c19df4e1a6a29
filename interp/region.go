package interp

import "github.com/gomlir/gomlir/mlir"

// A Region is a region that is ready to run in the frame of its function.
type Region struct {
	// Args are the slots of the entry block's arguments.
	Args  []Slot
	entry *block
	// scoped says that what the region allocates on the stack ends with it.
	scoped bool
}

type block struct {
	steps []located
	cost  int64
	// leaves says that the block's last op has no successors, and exit holds the slots of its operands.
	leaves bool
	exit   []Slot
}

type located struct {
	run Step
	pc  int32
}

// Region prepares a region. It returns nil for an empty one.
func (c *Compiler) Region(region *mlir.Region) *Region {
	if region.Empty() {
		return nil
	}
	if c.open[region] {
		c.Failf(Undefined, "is defined in terms of itself")
	}
	c.open[region] = true
	defer delete(c.open, region)
	first := len(c.code.blocks)
	for b := range region.Blocks() {
		c.blocks[b], c.code.blocks = int32(len(c.code.blocks)), append(c.code.blocks, new(block))
	}
	for b := range region.Blocks() {
		c.fill(c.code.blocks[c.blocks[b]], b)
	}
	return &Region{Args: c.Slots(region.Args()), entry: c.code.blocks[first], scoped: region.Parent().Has(mlir.AllocationScope)}
}

func (c *Compiler) fill(prepared *block, b *mlir.Block) {
	prepared.cost = 1
	for op := range b.Ops() {
		c.Machine().poller.Poll()
		pc := int32(len(c.code.ops))
		c.code.ops = append(c.code.ops, op)
		if probe := c.Machine().Probe; probe != nil {
			if step := probe(op); step != nil {
				prepared.steps = append(prepared.steps, located{step, pc})
			}
		}
		if step := c.step(pc); step != nil {
			prepared.steps = append(prepared.steps, located{step, pc})
		}
		if op.Next() != nil {
			prepared.cost++
		}
	}
	prepared.leaves = len(b.Successors()) == 0
	if end := b.Terminator(); prepared.leaves && end != nil {
		prepared.exit = c.Slots(end.Operands())
	}
}

// maxNesting keeps the regions that are running within Go's stack.
const maxNesting = 1 << 20

// Run runs the region, whose Args must be set, and returns the slots of the operands of the terminator that left it.
func (r *Region) Run(f *Frame) []Slot {
	t, pc, stack := f.thread, f.pc, len(f.thread.stack)
	t.nesting++
	if t.nesting > maxNesting {
		f.Failf(OverLimit, "is within more than %d regions", maxNesting)
	}
	b := r.entry
	for ; ; b = f.code.blocks[f.next] {
		f.Spend(b.cost)
		for _, step := range b.steps {
			f.pc = step.pc
			step.run(f)
		}
		if b.leaves {
			break
		}
	}
	if r.scoped && len(t.stack) > stack {
		f.ReleaseStack(stack)
	}
	t.nesting--
	f.pc = pc
	return b.exit
}

// An Edge is a successor of a terminator, with the values that are passed to it.
type Edge struct {
	block    int32
	to, from []Slot
}

// Edge prepares successor i of op.
func (c *Compiler) Edge(op mlir.OpLike, i int) *Edge {
	dest := op.Op().Successor(i)
	args, _ := op.Op().SuccessorArgs(i)
	if len(args) != len(dest.Args()) {
		c.Failf(Unsupported, "does not say what it passes to successor #%d", i)
	}
	return &Edge{c.blocks[dest], c.Slots(dest.Args()), c.Slots(args)}
}

// Jump makes the run go on along an edge when the current step, a terminator's, returns.
func (f *Frame) Jump(e *Edge) {
	f.next = e.block
	if len(e.to) > 0 {
		f.Move(e.to, e.from)
	}
}
