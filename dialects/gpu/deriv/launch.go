package deriv

import (
	"iter"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// In forward mode the derivative of a kernel is launched in its place. In reverse mode the forward sweep launches the
// kernel as it is. The reverse sweep launches a derivative with both sweeps, on memory as it was before the first launch.

func attachLaunches(r *mlir.Registry) {
	autodiff.DefineExpansion(r, prepareLaunch, gpu.LaunchDef, gpu.LaunchFuncDef)
	rule := autodiff.Custom{Forward: launchTangents, Reverse: launchAdjoints, TakesConstant: true, Carries: carries}
	autodiff.Define(r, rule, gpu.LaunchDef, gpu.LaunchFuncDef)
}

// The groups of a launch's operands.
const (
	firstSizeGroup   = 1
	clusterGroup     = 7
	sharedBytesGroup = 10
)

// bodyOf returns the op whose region the work-items run, or nil if that is not here.
func bodyOf(launch *mlir.Op) *mlir.Op {
	named, ok := mlir.As[*gpu.LaunchFuncOp](launch)
	if !ok {
		return launch
	}
	module, _ := mlir.Enclosing[*mlir.ModuleOp](launch)
	return new(mlir.Symbols).Resolve(module, named.Kernel())
}

// prepareLaunch leaves a launch that shows in its operands, or in what it captures, all the memory that it uses.
func prepareLaunch(r *rewrite.Rewriter, op *mlir.Op) error {
	if synchronize(r, op) != op {
		return nil // the new op is expanded in turn
	}
	for _, global := range slices.Collect(mlir.All[*memref.GetGlobalOp](op)) {
		if !derivbuild.IsWorkgroup(global.Op().Result(0).Type()) {
			r.Move(global, mlir.Before(op))
		}
	}
	body := bodyOf(op)
	if body == nil || len(body.Regions()) == 0 {
		return nil
	}
	var symbols mlir.Symbols
	for inner := range deviceOps(body) {
		get, ok := mlir.As[*memref.GetGlobalOp](inner)
		if !ok || derivbuild.IsWorkgroup(inner.Result(0).Type()) {
			continue
		}
		if global, ok := mlir.As[*memref.GlobalOp](symbols.Table(mlir.NearestSymbolTable(inner)).Lookup(get.Name())); !ok || !global.Constant() {
			return mlir.Errorf(inner.Loc(), "a derivative cannot follow what launches leave in the global @%s: pass it to the kernel", get.Name()).
				Notef(op.Loc(), "the kernel is launched here")
		}
	}
	return nil
}

// deviceOps yields the ops in a kernel's body and in the functions that it calls.
func deviceOps(body *mlir.Op) iter.Seq[*mlir.Op] {
	return func(yield func(*mlir.Op) bool) {
		var symbols mlir.Symbols
		seen := map[*mlir.Op]bool{body: true}
		for work := []*mlir.Op{body}; len(work) > 0; work = work[1:] {
			for op := range work[0].Region(0).Walk() {
				if !yield(op) {
					return
				}
				for ref := range mlir.SymbolRefs(op) {
					if fn := symbols.Table(mlir.NearestSymbolTable(body)).Lookup(ref.Root()); fn != nil && mlir.Is[mlir.Function](fn) && !seen[fn] {
						seen[fn], work = true, append(work, fn)
					}
				}
			}
		}
	}
}

// deviceModules has the module for each gpu.module that has got derivatives.
type deviceModules map[*mlir.Op]*autodiff.Module

// kernelOf returns nil if it has reported why the launch has no derivative.
func kernelOf(s *autodiff.Sweep, op *mlir.Op) *kernel {
	named, isNamed := mlir.As[*gpu.LaunchFuncOp](op)
	if len(op.OperandGroup(clusterGroup)) > 0 || isNamed && named.AsyncObject() != nil {
		s.Errorf("a launch with clusters or on a stream cannot be differentiated")
		return nil
	}
	if !isNamed {
		return outlineLaunch(s.Module(), (*gpu.LaunchOp)(op))
	}
	fn, ok := mlir.As[*gpu.FuncOp](bodyOf(op))
	if !ok {
		s.Errorf("the launch of %s is active, but that is no gpu.func: differentiate before lowering, or ask inside the kernel", named.Kernel())
		return nil
	}
	modules, holder := *autodiff.Shared(s.Module(), func() *deviceModules { return &deviceModules{} }), fn.Op().Parent()
	if modules[holder] == nil {
		modules[holder], _ = autodiff.NewModule(holder)
	}
	return outlineFunc(modules[holder], fn, named.KernelOperands())
}

func launchTangents(s *autodiff.Sweep, op *mlir.Op) {
	if s.Lane() > 0 {
		return
	}
	k := kernelOf(s, op)
	if k == nil {
		return
	}
	defer k.fn.Erase()
	if d := k.differentiate(s); d != nil {
		d.launch(s, op, k.inputs)
		s.Replace(op)
	}
}

func launchAdjoints(s *autodiff.Sweep, op *mlir.Op) func() {
	if s.Lane() > 0 {
		return nil
	}
	k := kernelOf(s, op)
	if k == nil {
		return nil
	}
	d := k.differentiate(s)
	if d == nil || !canRunAgain(s, k) {
		k.fn.Erase()
		return nil
	}
	snapshots := takeSnapshots(s, op, k)
	k.fn.Erase()
	return func() {
		withSnapshots(s.Builder, snapshots, k.inputs, func(inputs []*mlir.Value) { d.launch(s, op, inputs) })
	}
}

// launch builds a launch of the derivative on the grid of op, with the given values for the kernel's inputs.
func (d *derivedKernel) launch(s *autodiff.Sweep, op *mlir.Op, inputs []*mlir.Value) {
	var on device
	for i, v := range d.inputs {
		on.inputs = append(on.inputs, inputs[i])
		for range s.Lanes() {
			switch d.activity(i) {
			case autodiff.Dup:
				on.inputs = append(on.inputs, s.Shadow(v))
			case autodiff.Active:
				on.sums = append(on.sums, gpu.Alloc(s, s.Context().MemRefType(nil, v.Type(), nil, nil), nil, nil, nil, nil).Memref())
				zero(s.Builder, on.sums[len(on.sums)-1])
			}
		}
	}
	groups := make([][]*mlir.Value, len(op.Def().Operands))
	for i := firstSizeGroup; i <= sharedBytesGroup; i++ {
		groups[i] = op.OperandGroup(i)
	}
	if d.dynamic != nil {
		groups[sharedBytesGroup], on.part = d.sharedBytes(s.Builder, mlir.First(groups[sharedBytesGroup]))
	}
	if named, ok := mlir.As[*gpu.LaunchFuncOp](op); ok {
		d.launchFunc(s.Builder, named, groups, on)
	} else {
		d.launchRegion(s.Builder, groups, on)
	}
	for i, v := range d.inputs {
		for range s.Lanes() {
			if d.activity(i) == autodiff.Active {
				sum := toHost(s.Builder, on.sums[0])
				s.Accumulate(v, memref.Load(s, sum))
				memref.Dealloc(s, sum)
				free(s.Builder, on.sums[0])
				on.sums = on.sums[1:]
			}
		}
	}
}

// sharedBytes builds the size of dynamic shared memory with room for its shadows, and as an index that of each part.
func (d *derivedKernel) sharedBytes(b *mlir.Builder, original *mlir.Value) (total []*mlir.Value, part *mlir.Value) {
	number := func(n int) *mlir.Value { return arith.ConstantInt(b, mlir.I32, int64(n)) }
	if original == nil {
		original = number(0)
	}
	part = arith.AndI(b, arith.AddI(b, original, number(sharedAlignment-1)), number(-sharedAlignment))
	return []*mlir.Value{arith.MulI(b, part, number(d.request.Width+1))}, arith.IndexCast(b, mlir.Index, part)
}

func (d *derivedKernel) bufferCount(b *mlir.Builder) mlir.Option {
	return mlir.With(gpu.WorkgroupCountAttrName, b.Context().IntAttr(mlir.I64, int64(len(d.allBuffers()))))
}

func (d *derivedKernel) launchRegion(b *mlir.Builder, groups [][]*mlir.Value, on device) {
	launch := b.Create(gpu.LaunchDef, mlir.Parts{OperandGroups: groups, NumRegions: 1}, d.bufferCount(b))
	body := b.AddBlock(launch.Region(0), append(slices.Repeat([]mlir.Type{mlir.Index}, launchIDs), d.allBuffers()...)...)
	on.ids, on.buffers = body.Args()[:launchIDs], body.Args()[launchIDs:]
	inside := b.At(mlir.AtEnd(body))
	d.run(inside, on)
	gpu.Terminator(inside)
}

func (d *derivedKernel) launchFunc(b *mlir.Builder, original *gpu.LaunchFuncOp, groups [][]*mlir.Value, on device) {
	ctx, operands, like := b.Context(), slices.Concat(on.inputs, on.sums, mlir.Maybe(on.part)), bodyOf(original.Op())
	name, _ := mlir.SymbolNameOf(like)
	prefix := map[autodiff.Mode]string{autodiff.Forward: "forward_", autodiff.Reverse: "gradient_"}[d.request.Mode]
	inside := mlir.NewBuilder(ctx)
	inside.Loc = like.Loc()
	fn := gpu.Func(inside, ctx.FunctionType(mlir.TypesOf(operands), nil), d.bufferCount(b),
		mlir.With(mlir.SymbolNameProp, ctx.StringAttr(prefix+name)), mlir.With(gpu.KernelAttrName, mlir.UnitValue),
		mlir.With("known_block_size", like.Prop("known_block_size")), mlir.With("known_grid_size", like.Prop("known_grid_size")))
	d.module.Symbols.Insert(fn)
	body := inside.AddBlock(fn.Body(), append(mlir.TypesOf(operands), d.allBuffers()...)...)
	args := body.Args()
	own := device{inputs: args[:len(on.inputs)], sums: args[len(on.inputs):][:len(on.sums)], buffers: args[len(operands):]}
	if on.part != nil {
		own.part = args[len(operands)-1]
	}
	inside.Point = mlir.AtEnd(body)
	d.run(inside, own)
	gpu.Return(inside, nil)

	name, _ = mlir.SymbolNameOf(fn)
	groups[sharedBytesGroup+1] = operands
	b.Create(gpu.LaunchFuncDef, mlir.Parts{OperandGroups: groups}, mlir.With("kernel", ctx.SymbolRefAttr(original.Kernel().Root(), name)))
}
