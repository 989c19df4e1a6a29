package buffers

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/lower/expandmemref"
	"github.com/gomlir/gomlir/lower/internal/blockargs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// ownershipPass is ownership-based-buffer-deallocation.
//
// Each block frees, at its end, the buffers that it owns and does not pass on. With each memref that it does pass on goes
// a flag that says whether the receiver now owns it.
var ownershipPass = &pass.Pass{
	Name:    "ownership-based-buffer-deallocation",
	Doc:     "adds a bufferization.dealloc to each block that may own a buffer that nothing frees.",
	Options: pass.Options{privateOwnership},
	Run:     runOwnership,
}

// A plan says which buffers the pass frees.
type plan struct {
	*flows
	// managed has the new buffers that the program does not free, and tracked the memrefs that may be those.
	// The memrefs that may be any other new buffer are manual.
	managed, tracked, manual map[*mlir.Value]bool
	// doomed has the memrefs that the program may free, itself or in a callee.
	doomed map[*mlir.Value]bool
	// lending has the functions that get a flag for each memref that they return.
	lending map[*funcs.FuncOp]bool
}

func planFor(root *mlir.Op) *plan {
	p := &plan{flows: flowsIn(root), lending: map[*funcs.FuncOp]bool{}}
	p.classify()
	// What a call lends may be one of its arguments or other results, and so may make its caller lend.
	for grew := true; grew; {
		grew = false
		for _, fn := range p.functions {
			if p.lending[fn] || !p.mayLend(fn, p.leftToProgram(fn)) {
				continue
			}
			p.lending[fn], grew = true, true
			for _, call := range p.calls[fn] {
				p.linkAll(slices.Concat(call.Args(), call.Outputs()), call.Outputs())
			}
		}
		grew = p.disownStored() || grew
	}
	p.classify()
	return p
}

// leftToProgram returns the manual memrefs if the callers of fn free all its results, so that the pass need not tell those apart.
func (p *plan) leftToProgram(fn *funcs.FuncOp) map[*mlir.Value]bool {
	for _, call := range p.calls[fn] {
		if slices.ContainsFunc(buffersAmong(call.Outputs()), func(v *mlir.Value) bool { return !p.doomed[v] }) {
			return nil
		}
	}
	return p.manual
}

func (p *plan) classify() {
	p.doomed = reach(slices.Concat(p.freed, p.resized), p.backward, p.toCallers)
	var manual, managed []*mlir.Value
	for _, v := range p.made {
		if p.doomed[v] {
			manual = append(manual, v)
		} else {
			managed = append(managed, v)
		}
	}
	p.manual, p.tracked = reach(manual, p.forward), reach(managed, p.forward)
	p.managed = reach(managed)
}

func runOwnership(r *pass.Run) error {
	expandReallocs(r)
	p := planFor(r.Op)
	if p.takeOver(r.Op) {
		p = planFor(r.Op)
	}
	if p.prepare(r) {
		p = planFor(r.Op)
	}
	o := &owner{plan: p, Builder: mlir.NewBuilder(r.Op.Context()), run: r, flags: map[*mlir.Value]*mlir.Value{}}
	for _, fn := range p.functions {
		// A copy would hide later writes from the caller, or the caller's from others.
		if j := p.junctionTo(fn); j != nil && p.lending[fn] {
			return j.first.Op().Errorf("may call @%s, which may return a buffer that is not new: only a direct call can tell who owns it",
				fn.SymName())
		}
		// Others expect new buffers of the function.
		p.lending[fn] = p.lending[fn] && p.isInternal(fn, r.Op)
	}
	for _, fn := range p.functions {
		o.function(fn)
	}
	o.finish()
	return o.err
}

// expandReallocs makes the reallocations of buffers that the program does not free leave the old buffer to its owner.
func expandReallocs(r *pass.Run) {
	reallocs := slices.Collect(mlir.All[*memref.ReallocOp](r.Op))
	if len(reallocs) == 0 {
		return
	}
	f := planFor(r.Op).flows
	for _, op := range reallocs {
		f.link(op.Source(), op.Result())
	}
	freed, pattern := reach(slices.Concat(f.freed, f.stored), f.backward, f.toCallers, f.toReturns), expandmemref.ExpandRealloc(false)
	for _, op := range slices.DeleteFunc(reallocs, func(op *memref.ReallocOp) bool { return freed[op.Source()] }) {
		r.Rewriter().Try(pattern, op)
	}
}

// prepare has branches pass on each buffer that a later block uses, so that it always belongs to one block. The callers of a public
// function that lends get a private twin of it, which need not copy. It reports whether anything has changed.
func (p *plan) prepare(r *pass.Run) (changed bool) {
	for op := range r.Op.Walk() {
		for _, region := range op.Regions() {
			if region.Empty() || region.HasOneBlock() || unknownBranch(region) != nil {
				continue
			}
			for _, v := range blockargs.Values(region) {
				r.Poll()
				if p.tracked[v] {
					blockargs.PassOn(v)
					changed = true
				}
			}
		}
	}
	var symbols mlir.Symbols
	var twins []*funcs.FuncOp
	for _, fn := range p.functions {
		if p.lending[fn] && !p.isInternal(fn, r.Op) && len(p.calls[fn]) > 0 {
			twins = append(twins, fn)
		}
	}
	for _, fn := range twins {
		table, name := symbols.Table(fn.Op().Parent()), fn.SymName()+"_lending"
		for table.Lookup(name) != nil {
			name += "_"
		}
		for _, call := range p.calls[fn] {
			call.SetCallee(name)
		}
	}
	for _, fn := range twins {
		twin := mlir.NewBuilder(r.Op.Context()).At(mlir.After(fn)).Clone(fn, nil)
		twin.SetProp("sym_name", r.Op.Context().StringAttr(p.calls[fn][0].Callee()))
		mlir.SetVisibility(twin, mlir.Private)
	}
	return changed || len(twins) > 0
}

// unknownBranch returns a branch of the region that does not say what it passes to its successors, or nil.
func unknownBranch(region *mlir.Region) *mlir.Op {
	for block := range region.Blocks() {
		for i, next := range block.Successors() {
			if args, ok := block.Last().SuccessorArgs(i); !ok || len(args) != len(next.Args()) {
				return block.Last()
			}
		}
	}
	return nil
}
