package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
)

// A kernel is what one work-item of a launch does, as a function.
type kernel struct {
	module *autodiff.Module
	// fn takes the IDs and sizes of a gpu.launch, the workgroup buffers, the inputs, and then any dynamic shared memory.
	fn      *mlir.Op
	ids     int
	buffers []mlir.Type
	// inputs are values of the host.
	inputs  []*mlir.Value
	dynamic mlir.Type
}

// launchIDs is the number of IDs and sizes that the body of a gpu.launch takes.
const launchIDs = 12

func outlineLaunch(m *autodiff.Module, op *gpu.LaunchOp) *kernel {
	workgroup, private := op.Buffers()
	k := &kernel{module: m, ids: launchIDs, buffers: mlir.TypesOf(workgroup), inputs: derivbuild.Captured(op.Body())}
	k.fn = derivbuild.Outline(m.Symbols, "kernel", op.Body(), k.inputs, nil)
	k.finishOutline(k.fn.Region(0).Args()[k.ids+len(workgroup):][:len(private)])
	return k
}

func outlineFunc(m *autodiff.Module, fn *gpu.FuncOp, inputs []*mlir.Value) *kernel {
	workgroup, private := fn.Buffers()
	k := &kernel{module: m, buffers: mlir.TypesOf(workgroup), inputs: slices.Clone(inputs)}
	name, _ := mlir.SymbolNameOf(fn)
	k.fn = derivbuild.Outline(m.Symbols, name+"_body", fn.Body(), nil, nil)
	entry := k.fn.Region(0).Entry()
	late := slices.Clone(entry.Args()[len(inputs):][:len(workgroup)])
	for i, buffer := range late {
		buffer.ReplaceUses(entry.InsertArg(i, buffer.Type(), buffer.Loc()))
	}
	entry.EraseArgs(func(v *mlir.Value) bool { return slices.Contains(late, v) })
	k.finishOutline(entry.Args()[len(entry.Args())-len(private):])
	return k
}

// finishOutline makes the function's own the memory that no other work-item has, and an argument the memory that the launch sizes.
func (k *kernel) finishOutline(private []*mlir.Value) {
	entry := k.fn.Region(0).Entry()
	body, b := entry.Next(), mlir.NewBuilder(k.fn.Context())
	for op := range body.Ops() {
		if op.Def() == gpu.AllReduceDef || op.Def() == gpu.SubgroupReduceDef { // all work-items reach the first block
			op.SetProp("uniform", mlir.UnitValue)
		}
	}
	b.Point, b.Loc = mlir.AtStart(entry), k.fn.Loc()
	allocatePrivate(b, slices.Clone(private))
	var dynamic *mlir.Value
	for op := range mlir.All[*gpu.DynamicSharedMemoryOp](k.fn) {
		if dynamic == nil {
			k.dynamic = op.Result().Type()
			dynamic = entry.AddArg(k.dynamic, op.Op().Loc())
		}
		op.Result().ReplaceUses(dynamic)
		op.Op().Erase()
	}
	(*funcs.FuncOp)(k.fn).SetSignature(mlir.TypesOf(entry.Args()), nil)
}

// A derivedKernel is the derivative of a kernel's function, with what it needs of a launch.
type derivedKernel struct {
	*kernel
	request    autodiff.Request
	derivative *mlir.Op
}

// differentiate returns nil if it has reported why it cannot.
func (k *kernel) differentiate(s *autodiff.Sweep) *derivedKernel {
	r := s.Request()
	r.Kernel, r.Name, r.Pointees, r.RuntimeActivity, r.Results = true, "", nil, false, nil
	if r.Mode == autodiff.Split {
		r.Mode = autodiff.Reverse
	}
	r.Args = slices.Repeat([]autodiff.Activity{autodiff.Const}, k.ids)
	for _, t := range k.buffers {
		r.Args = append(r.Args, autodiff.Const)
		if mayHoldFloats(t) {
			r.Args[len(r.Args)-1] = autodiff.Dup
		}
	}
	for _, v := range k.inputs {
		r.Args = append(r.Args, activityOf(s, v))
	}
	if k.dynamic != nil {
		r.Args = append(r.Args, autodiff.Dup)
	}
	d, err := k.module.Differentiate(k.fn, r)
	if err != nil {
		s.Report(err)
		return nil
	}
	if r.Mode == autodiff.Reverse { // the launch itself has printed already
		for op := range mlir.All[*gpu.PrintfOp](d.Func) {
			op.Op().Erase()
		}
	}
	return &derivedKernel{k, r, d.Func}
}

func activityOf(s *autodiff.Sweep, v *mlir.Value) autodiff.Activity {
	switch kind := autodiff.KindOf(v.Type()); {
	case kind == 0 || !s.Active(v):
		return autodiff.Const
	case kind == autodiff.Pointer && isShadowed(s, v), s.Request().Mode == autodiff.Forward:
		return autodiff.Dup
	case !mlir.AnyFloat.Accepts(v.Type()):
		s.Errorf("the work-items share an active value of type %s, whose adjoint they cannot add to atomically: pass it in memory",
			mlir.Brief(v.Type()))
	}
	return autodiff.Active
}

func (d *derivedKernel) activity(input int) autodiff.Activity {
	return d.request.Args[d.ids+len(d.buffers)+input]
}

// allBuffers returns the types of the workgroup buffers, each followed by its shadows.
func (d *derivedKernel) allBuffers() (types []mlir.Type) {
	for i, t := range d.buffers {
		types = append(types, t)
		if d.request.Args[d.ids+i].HasShadow() {
			types = append(types, slices.Repeat([]mlir.Type{t}, d.request.Width)...)
		}
	}
	return types
}

// sharedAlignment is what each part of dynamic shared memory is aligned to.
const sharedAlignment = 16

// A device is what a work-item has of a derivative's launch.
type device struct {
	ids, buffers []*mlir.Value
	// inputs has each followed by its shadows, and sums has the memory in which the adjoints of the active ones are summed.
	inputs, sums []*mlir.Value
	// part is the bytes of dynamic shared memory that the original and each of its shadows have, or nil.
	part *mlir.Value
}

// run builds what a work-item does.
func (d *derivedKernel) run(b *mlir.Builder, on device) {
	var shadows, parts []*mlir.Value
	rest := on.buffers
	for i := range d.buffers {
		rest = rest[1:]
		if d.request.Args[d.ids+i].HasShadow() {
			shadows, rest = append(shadows, rest[:d.request.Width]...), rest[d.request.Width:]
		}
	}
	if d.dynamic != nil {
		whole := gpu.DynamicSharedMemory(b, d.dynamic)
		for i := range int64(d.request.Width) + 1 {
			parts = append(parts, memref.View(b, d.dynamic, whole, arith.MulI(b, on.part, arith.ConstantIndex(b, i)), []*mlir.Value{on.part}))
		}
		shadows = append(shadows, parts[1:]...)
	}
	clearTogether(b, shadows)
	_, results := (*funcs.FuncOp)(d.derivative).Signature()
	for i, adjoint := range d.module.Target(d.fn).Call(b, d.derivative, slices.Concat(on.ids, on.buffers, on.inputs, parts), results) {
		memref.AtomicRMW(b, adjoint, on.sums[i], nil, arith.RMWAddF)
	}
}

// clearTogether has the work-items of a block zero some of its memory, and wait until that is done.
func clearTogether(b *mlir.Builder, buffers []*mlir.Value) {
	if len(buffers) == 0 {
		return
	}
	position, count := flatPosition(b)
	for _, m := range buffers {
		sizes, total := make([]*mlir.Value, typeOf(m).Rank()), arith.ConstantIndex(b, 1)
		for dim := range sizes {
			sizes[dim] = memref.Dim(b, m, arith.ConstantIndex(b, int64(dim)))
			total = arith.MulI(b, total, sizes[dim])
		}
		scf.BuildFor(b, position, total, count, nil, func(b *mlir.Builder, flat *mlir.Value, _ []*mlir.Value) []*mlir.Value {
			at := make([]*mlir.Value, len(sizes))
			for dim, size := range slices.Backward(sizes) {
				at[dim], flat = arith.RemUI(b, flat, size), arith.DivUI(b, flat, size)
			}
			memref.Store(b, derivbuild.Constant(b, typeOf(m).Elem(), 0), m, at...)
			return nil
		})
	}
	gpu.Barrier(b)
}
