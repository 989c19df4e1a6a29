package eval

import (
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// The simulated device.
const (
	// SubgroupSize is the number of lanes in a subgroup, as on AMD's data-center GPUs.
	SubgroupSize = 64
	// maxBlockSize is the most work-items that a block may have.
	maxBlockSize = 1024
)

// A Grid is the sizes of a launch, along x, y and z.
type Grid struct {
	Blocks, Threads [3]int64
	// SharedBytes is the size of gpu.dynamic_shared_memory.
	SharedBytes int64
}

// A WorkItem is one thread of a launch.
type WorkItem struct {
	Grid
	BlockID, ThreadID [3]int64
	// flat is the position among all work-items of the block, with x changing fastest.
	flat int

	block, subgroup *team
	memory          map[*mlir.Value]interp.Value
	offer           interp.Value
	meeting         *Meeting
}

// Current returns the work-item that a frame runs for. It fails outside a launch.
func Current(f *interp.Frame) *WorkItem {
	item, ok := interp.Local[*WorkItem](f)
	if !ok {
		f.Failf(interp.Unsupported, "runs outside a kernel's launch")
	}
	return item
}

// Lane returns the position of the work-item in its subgroup.
func (w *WorkItem) Lane() int { return w.flat % SubgroupSize }

// Run runs body for each work-item. Blocks run one after another, and the work-items of one
// take turns in order, each until it ends or has to wait for others.
func (g Grid) Run(f *interp.Frame, body func(*interp.Frame)) {
	size := f.Product(g.Threads[:]...)
	if size < 1 || size > maxBlockSize || f.Product(g.Blocks[:]...) < 1 || g.SharedBytes < 0 {
		f.Failf(interp.Undefined, "launches %v blocks of %v work-items, but needs at least one block of 1 to %d",
			g.Blocks, g.Threads, maxBlockSize)
	}
	for zyx := range rowmajor.Positions([]int64{g.Blocks[2], g.Blocks[1], g.Blocks[0]}) {
		g.runBlock(f, [3]int64{zyx[2], zyx[1], zyx[0]}, int(size), body)
	}
}

func (g Grid) runBlock(f *interp.Frame, id [3]int64, size int, body func(*interp.Frame)) {
	block := &team{size: size, running: size}
	subgroups := make([]team, (size+SubgroupSize-1)/SubgroupSize)
	memory := map[*mlir.Value]interp.Value{}
	for i := range subgroups {
		subgroups[i] = team{size: SubgroupSize, running: min(SubgroupSize, size-i*SubgroupSize)}
	}
	f.Fork(size, func(f *interp.Frame, i int) {
		n := int64(i)
		item := &WorkItem{
			Grid: g, BlockID: id, ThreadID: [3]int64{n % g.Threads[0], n / g.Threads[0] % g.Threads[1], n / g.Threads[0] / g.Threads[1]}, flat: i,
			block: block, subgroup: &subgroups[i/SubgroupSize], memory: memory,
		}
		interp.SetLocal(f, item)
		body(f)
		item.stop()
	})
	for _, buffer := range memory {
		m, _ := interp.Unbox[*interp.MemRef](buffer)
		f.Free(m.Base)
	}
}

// shared returns the memref in workgroup memory that a value stands for in this block.
func (w *WorkItem) shared(f *interp.Frame, key *mlir.Value, t *mlir.MemRefType, sizes []int64) interp.Value {
	const align = 16
	if _, ok := w.memory[key]; !ok {
		w.memory[key] = interp.Box(f.NewMemRef(t, sizes, interp.Heap, align))
	}
	return w.memory[key]
}

// A team is the work-items of a block or of a subgroup.
type team struct {
	// running counts those that have neither ended nor wait, for this team or another.
	size, running int
	waiting       []*WorkItem
	at            *mlir.Op
}

// A Meeting has what the work-items of a block or subgroup brought to one op, by their positions in it.
type Meeting struct {
	Values []interp.Value
	// Active is false for those that have ended, or are elsewhere.
	Active []bool

	reduced *interp.Value
}

// MeetBlock waits until every work-item of the block has ended or has reached the same op.
func (w *WorkItem) MeetBlock(f *interp.Frame, v interp.Value) *Meeting { return w.meet(f, w.block, v) }

// MeetSubgroup waits until every lane has ended, has reached the same op, or waits for the block.
func (w *WorkItem) MeetSubgroup(f *interp.Frame, v interp.Value) *Meeting {
	return w.meet(f, w.subgroup, v)
}

func (w *WorkItem) meet(f *interp.Frame, t *team, v interp.Value) *Meeting {
	if len(t.waiting) > 0 && t.at != f.Op() {
		fault := interp.Undefined
		if t == w.subgroup { // Hardware would run one side of the branch after the other.
			fault = interp.Unsupported
		}
		f.Failf(fault, "is reached by some work-items while others wait at '%s' at %s", t.at.Name(), t.at.Loc())
	}
	t.at, t.waiting, w.offer, w.meeting = f.Op(), append(t.waiting, w), v, nil
	for w.stop(); w.meeting == nil; {
		f.Barrier()
	}
	return w.meeting
}

// stop notes that the work-item has ended or waits, and lets others go on if it was the last to run.
func (w *WorkItem) stop() {
	w.subgroup.running--
	w.block.running--
	w.subgroup.release()
	w.block.release()
}

func (t *team) release() {
	if t.running > 0 || len(t.waiting) == 0 {
		return
	}
	m := &Meeting{Values: make([]interp.Value, t.size), Active: make([]bool, t.size)}
	for _, w := range t.waiting {
		m.Values[w.flat%t.size], m.Active[w.flat%t.size], w.meeting = w.offer, true, m
		w.subgroup.running++
		w.block.running++
	}
	t.waiting = nil
}
