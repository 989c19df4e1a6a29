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
	first, end *instruction
	cost       int64
	// leaves says that the block's last op has no successors, and exit holds the slots of its operands.
	leaves bool
	exit   []Slot
}

// An instruction runs the op at a position of code.ops: by its shortcut where that applies, and otherwise by its step.
type instruction struct {
	shortcut
	step Step
	pc   int32
	next *instruction
	// ends is set in place of step and next in the instruction after the last op of a block.
	ends *block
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
	for b := range region.Blocks() {
		c.blocks[b] = new(block)
	}
	for b := range region.Blocks() {
		c.fill(c.blocks[b], b)
	}
	return &Region{Args: c.Slots(region.Args()), entry: c.blocks[region.Entry()], scoped: region.Parent().Has(mlir.AllocationScope)}
}

func (c *Compiler) fill(prepared *block, b *mlir.Block) {
	prepared.cost = 1
	size := 1
	for range b.Ops() {
		size++
	}
	list := make([]instruction, 0, size)
	for op := range b.Ops() {
		c.Machine().poller.Poll()
		pc := int32(len(c.code.ops))
		c.code.ops = append(c.code.ops, op)
		if probe := c.Machine().Probe; probe != nil {
			if step := probe(op); step != nil {
				list = append(list, instruction{step: step, pc: pc})
			}
		}
		if in := c.prepare(pc); in.step != nil {
			list = append(list, in)
		}
		if op.Next() != nil {
			prepared.cost++
		}
	}
	prepared.link(append(list, instruction{ends: prepared}))
	prepared.leaves = len(b.Successors()) == 0
	if end := b.Terminator(); prepared.leaves && end != nil {
		prepared.exit = c.Slots(end.Operands())
	}
}

func (b *block) link(list []instruction) {
	for i := range len(list) - 1 {
		list[i].next = &list[i+1]
		list[i].fuse(&list[i+1].shortcut)
	}
	b.first, b.end = &list[0], &list[len(list)-1]
}

// maxNesting keeps the regions that are running within Go's stack.
const maxNesting = 1 << 20

// Run runs the region, whose Args must be set, and returns the slots of the operands of the terminator that left it.
func (r *Region) Run(f *Frame) []Slot { return r.run(f, nil) }

// run may go on with further rounds, if the region is the body of a loop.
func (r *Region) run(f *Frame, loop *progress) []Slot {
	t, pc, stack := f.thread, f.pc, len(f.thread.stack)
	t.nesting++
	if t.nesting > maxNesting {
		f.Failf(OverLimit, "is within more than %d regions", maxNesting)
	}
	f.Spend(r.entry.cost)
	in := r.entry.first
	for {
		if in.kind != noShortcut {
			in = f.takeShortcuts(in, loop)
		}
		if in.ends == nil {
			f.pc = in.pc
			in.step(f)
			in = in.next
			continue
		}
		if in.ends.leaves {
			break
		}
		f.Spend(f.next.cost)
		in = f.next.first
	}
	if r.scoped && len(t.stack) > stack {
		f.ReleaseStack(stack)
	}
	t.nesting--
	f.pc = pc
	return in.ends.exit
}

// An Edge is a successor of a terminator, with the values that are passed to it.
type Edge struct {
	block    *block
	to, from []Slot
	// moves has the pairs of to and from, for a shortcut.
	moves []move
}

type move struct{ to, from Slot }

// Edge prepares successor i of op.
func (c *Compiler) Edge(op mlir.OpLike, i int) *Edge {
	dest := op.Op().Successor(i)
	args, _ := op.Op().SuccessorArgs(i)
	if len(args) != len(dest.Args()) {
		c.Failf(Unsupported, "does not say what it passes to successor #%d", i)
	}
	return &Edge{block: c.blocks[dest], to: c.Slots(dest.Args()), from: c.Slots(args)}
}

// Jump makes the run go on along an edge when the current step, a terminator's, returns.
func (f *Frame) Jump(e *Edge) {
	f.next = e.block
	if len(e.to) > 0 {
		f.Move(e.to, e.from)
	}
}
