package eval

import (
	"github.com/gomlir/gomlir/dialects/amdgpu/kernargs"
	gpueval "github.com/gomlir/gomlir/dialects/gpu/eval"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// A coordinate is a number that a work-item has along each axis.
type coordinate func(w *gpueval.WorkItem, axis int) int64

func localID(w *gpueval.WorkItem, axis int) int64    { return w.ThreadID[axis] }
func groupID(w *gpueval.WorkItem, axis int) int64    { return w.BlockID[axis] }
func localSize(w *gpueval.WorkItem, axis int) int64  { return w.Threads[axis] }
func groupCount(w *gpueval.WorkItem, axis int) int64 { return w.Blocks[axis] }
func globalSize(w *gpueval.WorkItem, axis int) int64 { return w.Blocks[axis] * w.Threads[axis] }
func globalID(w *gpueval.WorkItem, axis int) int64 {
	return w.BlockID[axis]*w.Threads[axis] + w.ThreadID[axis]
}

func query(get coordinate, axis int) intrinsic {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		result, width := c.Slot(op.Result(0)), min(c.Width(op.Result(0).Type()), 64)
		return func(f *interp.Frame) { f.Set(result, interp.Int(width, get(gpueval.Current(f), axis))) }
	}
}

func barrier(*interp.Compiler, *mlir.Op) interp.Step { return meetWorkgroup }

func waveBarrier(*interp.Compiler, *mlir.Op) interp.Step {
	return func(f *interp.Frame) { gpueval.Current(f).MeetSubgroup(f, interp.Value{}) }
}

func meetWorkgroup(f *interp.Frame) { gpueval.Current(f).MeetBlock(f, interp.Value{}) }

// kernargSegment lays out, as the runtime would, the arguments that the kernel was called with.
// The implicit arguments after them are poison.
func kernargSegment(c *interp.Compiler, op *mlir.Op) interp.Step {
	kernel, ok := mlir.Enclosing[*llvm.FuncOp](op)
	if !ok || kernel.CConv() != llvm.CConvAMDGPUKernel && kernel.Op().Attr(rocdl.KernelAttrName) == nil {
		c.Failf(interp.Unsupported, "asks for the kernarg segment outside a kernel")
	}
	segment, err := kernargs.Layout(kernel)
	if err != nil {
		c.Failf(interp.Unsupported, "%v", err)
	}
	args, result := c.Slots(kernel.Args()), c.Slot(op.Result(0))
	return func(f *interp.Frame) {
		base := f.Allocate(interp.Request{Storage: interp.Stack, Size: segment.Size, Align: max(segment.Align, 16)})
		end := int64(0)
		for i, place := range segment.Args {
			to := base.Offset(place.Offset)
			if mlir.ArgAttrs(kernel, i).Get("llvm.byref") != nil {
				f.Copy(to, f.Get(args[i]), place.Size)
			} else if codec := f.Codec(kernel.Args()[i].Type()); codec.Size <= place.Size {
				codec.Store(f, to, f.Get(args[i]))
			} else {
				f.Failf(interp.Unsupported, "needs the module to have the data layout of AMDGPU, for argument #%d", i)
			}
			end = place.Offset + place.Size
		}
		// A small argument is read as part of a whole word, so padding stays zero.
		if implicit := (end + 3) &^ 3; implicit < segment.Size {
			f.Fill(base.Offset(implicit), interp.Poison, segment.Size-implicit)
		}
		f.Set(result, base)
	}
}
