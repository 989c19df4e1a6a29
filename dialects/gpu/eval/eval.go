// Package eval gives the gpu dialect its semantics for package interp, on a simulated grid.
// Host and device share one memory, and async ops run at once.
//
// Other dialects' ops for work-items build on [Grid] and [WorkItem].
package eval

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: gpu.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	interp.Define(r, launchFunc)
	interp.Define(r, launch)
	interp.Define(r, func(c *interp.Compiler, op *gpu.FuncOp) interp.Step { return buffers(c, op) })
	interp.Define(r, dynamicSharedMemory)
	interp.Define(r, printf)
	interp.Define(r, numeric.Nothing, gpu.ReturnDef, gpu.TerminatorDef, gpu.WaitDef, gpu.HostRegisterDef,
		gpu.HostUnregisterDef, gpu.SetDefaultDeviceDef)
	attachIDs(r)
	attachCollectives(r)
	attachHost(r)
}

// sizes returns the function that reads the grid of a launch, whose operands follow its dependencies.
func sizes(c *interp.Compiler, op *mlir.Op, cluster, sharedBytes *mlir.Value) func(*interp.Frame) Grid {
	if cluster != nil {
		c.Failf(interp.Unsupported, "has clusters, which the simulated grid lacks")
	}
	operands := op.Operands()[len(op.OperandGroup(0)):][:6]
	slots, width, bytes := c.Slots(operands), c.Width(operands[0].Type()), c.Slots(mlir.Maybe(sharedBytes))
	return func(f *interp.Frame) Grid {
		n := append(f.Ints(f.Ints(nil, slots, width), bytes, 32), 0)
		return Grid{Blocks: [3]int64(n[:3]), Threads: [3]int64(n[3:6]), SharedBytes: n[6]}
	}
}

func launchFunc(c *interp.Compiler, op *gpu.LaunchFuncOp) interp.Step {
	module, _ := mlir.Enclosing[*mlir.ModuleOp](op)
	kernel, ok := mlir.As[mlir.Function](new(mlir.Symbols).Resolve(module, op.Kernel()))
	if !ok {
		c.Failf(interp.Unsupported, "launches '%s', whose code is not here", op.Kernel())
	}
	if args, _ := kernel.Signature(); !mlir.HaveTypes(op.KernelOperands(), args) {
		c.Failf(interp.Unsupported, "passes other types than its kernel takes")
	}
	grid := sizes(c, op.Op(), op.ClusterSizeX(), op.DynamicSharedMemorySize())
	args := c.Slots(op.KernelOperands())
	address := c.Address(kernel.Op())
	return func(f *interp.Frame) {
		grid(f).Run(f, func(f *interp.Frame) { f.Call(f.Callee(address), f.Gather(args)...) })
	}
}

func launch(c *interp.Compiler, op *gpu.LaunchOp) interp.Step {
	grid, body, allocate := sizes(c, op.Op(), op.ClusterSizeX(), op.DynamicSharedMemorySize()), c.Region(op.Body()), buffers(c, op)
	return func(f *interp.Frame) {
		grid(f).Run(f, func(f *interp.Frame) {
			w := Current(f)
			for i, n := range slices.Concat(w.BlockID[:], w.ThreadID[:], w.Blocks[:], w.Threads[:]) {
				f.Set(body.Args[i], interp.Bits(uint64(n)))
			}
			allocate(f)
			body.Run(f)
		})
	}
}

type buffered interface {
	Buffers() (workgroup, private []*mlir.Value)
}

func buffers(c *interp.Compiler, op buffered) interp.Step {
	workgroup, private := op.Buffers()
	all := slices.Concat(workgroup, private)
	if slices.ContainsFunc(all, func(v *mlir.Value) bool { return !typeOf(v).Static() }) {
		c.Failf(interp.Unsupported, "has a buffer of unknown size")
	}
	slots := c.Slots(all)
	return func(f *interp.Frame) {
		for i, v := range all {
			t := typeOf(v)
			if i < len(workgroup) {
				f.Set(slots[i], Current(f).shared(f, v, t, t.Shape()))
			} else {
				f.Set(slots[i], interp.Box(f.NewMemRef(t, t.Shape(), interp.Stack, 0)))
			}
		}
	}
}

func typeOf(v *mlir.Value) *mlir.MemRefType { return v.Type().(*mlir.MemRefType) }

func dynamicSharedMemory(c *interp.Compiler, op *gpu.DynamicSharedMemoryOp) interp.Step {
	result := c.Slot(op.Result())
	return func(f *interp.Frame) {
		w := Current(f)
		f.Set(result, w.shared(f, nil, typeOf(op.Result()), []int64{w.SharedBytes}))
	}
}

func printf(c *interp.Compiler, op *gpu.PrintfOp) interp.Step {
	slots := c.Slots(op.Args())
	return func(f *interp.Frame) {
		args := make([]interp.Value, len(slots))
		for i, v := range op.Args() {
			args[i] = f.Decide(slots[i])
			if t, ok := v.Type().(*mlir.FloatType); ok {
				args[i] = interp.Float64(args[i].Float(t.Format()).Float64())
			}
		}
		f.Print(libc.Format(f, op.Format(), args...))
	}
}

func attachIDs(r *mlir.Registry) {
	query := func(def *mlir.OpDef, get func(w *WorkItem, axis uint64) int64) {
		interp.Define(r, func(c *interp.Compiler, op *mlir.Op) interp.Step {
			result, axis := c.Slot(op.Result(0)), mlir.EnumValue(op.Prop("dimension"))
			return func(f *interp.Frame) { f.Set(result, interp.Bits(uint64(get(Current(f), axis)))) }
		}, def)
	}
	query(gpu.ThreadIDDef, func(w *WorkItem, axis uint64) int64 { return w.ThreadID[axis] })
	query(gpu.BlockIDDef, func(w *WorkItem, axis uint64) int64 { return w.BlockID[axis] })
	query(gpu.BlockDimDef, func(w *WorkItem, axis uint64) int64 { return w.Threads[axis] })
	query(gpu.GridDimDef, func(w *WorkItem, axis uint64) int64 { return w.Blocks[axis] })
	query(gpu.GlobalIDDef, func(w *WorkItem, axis uint64) int64 { return w.BlockID[axis]*w.Threads[axis] + w.ThreadID[axis] })
	query(gpu.LaneIDDef, func(w *WorkItem, _ uint64) int64 { return int64(w.Lane()) })
	query(gpu.SubgroupIDDef, func(w *WorkItem, _ uint64) int64 { return int64(w.flat / SubgroupSize) })
	query(gpu.SubgroupSizeDef, func(*WorkItem, uint64) int64 { return SubgroupSize })
	query(gpu.NumSubgroupsDef, func(w *WorkItem, _ uint64) int64 { return int64(w.block.size+SubgroupSize-1) / SubgroupSize })
}
