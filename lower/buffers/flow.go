package buffers

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// A graph has the memrefs that each one leads to.
type graph map[*mlir.Value][]*mlir.Value

// reach returns the values that some lead to in any of the graphs, with those themselves.
func reach(start []*mlir.Value, graphs ...graph) map[*mlir.Value]bool {
	reached, pending := map[*mlir.Value]bool{}, slices.Clone(start)
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !reached[v] {
			reached[v] = true
			for _, g := range graphs {
				pending = append(pending, g[v]...)
			}
		}
	}
	return reached
}

// flows say which memrefs may be the same buffer, in the functions in one op.
type flows struct {
	// forward leads from a memref to those that may be it, within a function, and backward is the reverse.
	forward, backward graph
	// toCallers leads from a parameter to what calls pass for it, and toResults from what is returned to what calls give.
	// toReturns is the reverse of that.
	toCallers, toResults, toReturns graph
	// made has the results of allocations and calls, foreign the memrefs of any other origin.
	made, foreign []*mlir.Value
	// stored has the memrefs that are put in memory, or whose address outlives their block.
	freed, stored []*mlir.Value
	// resized has those that a memref.realloc frees.
	resized []*mlir.Value
	// addresses has the ops that give the address of a memref.
	addresses []*mlir.Op

	functions []*funcs.FuncOp
	calls     map[*funcs.FuncOp][]*funcs.CallOp
	callees   map[*mlir.Op]*funcs.FuncOp
	// named has the functions that are mentioned other than by a call.
	named map[*mlir.Op]bool
	// indirect has a junction for each type of function that is called by its address.
	indirect map[*mlir.FunctionType]*junction

	borrowed map[*mlir.Value]bool
	classes  map[*mlir.Value]*mlir.Value
}

func flowsIn(root *mlir.Op) *flows {
	f := &flows{
		forward: graph{}, backward: graph{}, toCallers: graph{}, toResults: graph{}, toReturns: graph{},
		calls: map[*funcs.FuncOp][]*funcs.CallOp{}, callees: map[*mlir.Op]*funcs.FuncOp{}, named: map[*mlir.Op]bool{},
		indirect: map[*mlir.FunctionType]*junction{}, classes: map[*mlir.Value]*mlir.Value{},
	}
	var symbols mlir.Symbols
	for op := range root.Walk() {
		// A pass on one function must not look into the others.
		if !mlir.Is[mlir.Function](root) {
			f.addReferences(&symbols, root, op)
		}
		f.add(op)
	}
	for _, fn := range f.functions {
		for _, call := range f.calls[fn] {
			f.connect(fn, call.Args(), call.Outputs())
		}
		if j := f.junctionTo(fn); j != nil {
			f.connect(fn, j.args, j.results)
		}
	}
	for _, op := range f.addresses {
		f.followAddress(op.Operand(0), op.Results(), map[*mlir.Op]bool{})
	}
	f.borrowed = reach(f.foreign, f.forward, f.toResults)
	f.disownStored()
	return f
}

// connect adds the flows of a call.
func (f *flows) connect(fn *funcs.FuncOp, args, results []*mlir.Value) {
	for i, parameter := range fn.Body().Args() {
		f.toCallers[parameter] = append(f.toCallers[parameter], args[i])
	}
	for _, ret := range returnsOf(fn) {
		for i, v := range ret.Operands() {
			f.toResults[v], f.toReturns[results[i]] = append(f.toResults[v], results[i]), append(f.toReturns[results[i]], v)
		}
	}
}

// disownStored leaves each buffer that is stored in memory to whoever loads it. It reports whether it has found a new one.
func (f *flows) disownStored() bool {
	escaped, known := reach(f.stored, f.backward, f.toCallers), len(f.foreign)
	f.made = slices.DeleteFunc(f.made, func(v *mlir.Value) bool {
		if escaped[v] {
			f.foreign = append(f.foreign, v)
		}
		return escaped[v]
	})
	if len(f.foreign) == known {
		return false
	}
	f.borrowed = reach(f.foreign, f.forward, f.toResults)
	return true
}

func (f *flows) addReferences(symbols *mlir.Symbols, root, op *mlir.Op) {
	for ref := range mlir.SymbolRefs(op) {
		fn, ok := mlir.As[*funcs.FuncOp](symbols.Resolve(op, ref))
		if !ok || !root.Contains(fn.Op()) || fn.Body().Empty() {
			continue
		}
		call, ok := mlir.As[*funcs.CallOp](op)
		if !ok || call.Callee() != ref.Root() {
			f.named[fn.Op()] = true
			continue
		}
		f.calls[fn], f.callees[op] = append(f.calls[fn], call), fn
	}
}

func returnsOf(fn *funcs.FuncOp) (returns []*mlir.Op) {
	for block := range fn.Body().Blocks() {
		if mlir.Is[*funcs.ReturnOp](block.Last()) {
			returns = append(returns, block.Last())
		}
	}
	return returns
}

func (f *flows) link(from, to *mlir.Value) {
	if isBuffer(from) && isBuffer(to) {
		f.forward[from], f.backward[to] = append(f.forward[from], to), append(f.backward[to], from)
		f.classes[f.classOf(to)] = f.classOf(from)
	}
}

func (f *flows) linkAll(from, to []*mlir.Value) {
	to = buffersAmong(to)
	for _, source := range buffersAmong(from) {
		for _, target := range to {
			f.link(source, target)
		}
	}
}

// classOf returns the same value for all memrefs that flow into each other, in either direction.
func (f *flows) classOf(v *mlir.Value) *mlir.Value {
	for next := f.classes[v]; next != nil && next != v; next = f.classes[v] {
		f.classes[v] = cmp.Or(f.classes[next], next)
		v = next
	}
	return v
}

// edgesFrom returns the ways on from an op with regions, or from a terminator in one, if they pass on each of its memrefs.
func edgesFrom(owner, from *mlir.Op) ([]mlir.RegionEdge, bool) {
	branch, ok := mlir.As[mlir.RegionBranch](owner)
	if !ok {
		return nil, false
	}
	edges := branch.RegionEdges(from, nil)
	passes := func(e mlir.RegionEdge) bool {
		return e.End-e.Start == len(e.Inputs) && (e.To != nil || len(e.Inputs) == len(owner.Results()))
	}
	return edges, !slices.ContainsFunc(edges, func(e mlir.RegionEdge) bool { return !passes(e) })
}

func (f *flows) add(op *mlir.Op) {
	if fn, ok := mlir.As[*funcs.FuncOp](op); ok && !fn.Body().Empty() {
		f.functions = append(f.functions, fn)
	}
	if store, ok := mlir.As[valueStore](op); ok && isBuffer(store.Value()) {
		f.stored = append(f.stored, store.Value())
	}
	switch view := op.View().(type) {
	case *funcs.CallIndirectOp:
		f.addIndirect(view)
	case *memref.ReallocOp:
		f.resized = append(f.resized, view.Source())
	}
	if givesAddress(op) {
		f.addresses = append(f.addresses, op)
	}
	f.freed = append(f.freed, freedBy(op)...)
	results := buffersAmong(op.Results())
	switch {
	case len(op.Successors()) > 0:
		for i, next := range op.Successors() {
			if args, ok := op.SuccessorArgs(i); ok && len(args) == len(next.Args()) {
				f.linkEach(args, next.Args())
			} else {
				f.linkAll(op.Operands(), next.Args())
			}
		}
	case op.Has(mlir.Terminator):
		if !f.addEdges(op.Parent(), op) {
			f.linkAll(op.Operands(), op.Parent().Results())
		}
	case len(op.Regions()) > 0 && f.addEdges(op, op):
	case len(results) == 1 && isAllocation(results[0]) || mlir.Is[mlir.Call](op):
		f.made = append(f.made, results...)
	case op.Def() == memref.LoadDef || op.Def() == affine.LoadDef:
		f.foreign = append(f.foreign, results...)
	default:
		for _, region := range op.Regions() {
			if !region.Empty() {
				results = append(results, buffersAmong(region.Args())...)
			}
		}
		f.linkAll(op.Operands(), results)
		if len(results) > 0 && viewed(results[0]) == nil && op.Def() != arith.SelectDef {
			f.foreign = append(f.foreign, results...)
		}
	}
}

func (f *flows) linkEach(from, to []*mlir.Value) {
	for i, v := range from {
		f.link(v, to[i])
	}
}

func (f *flows) addEdges(owner, from *mlir.Op) bool {
	edges, ok := edgesFrom(owner, from)
	for _, e := range edges {
		if ok {
			f.linkEach(from.Operands()[e.Start:e.End], e.Inputs)
		}
	}
	return ok
}

// A valueStore puts a value in memory.
type valueStore interface {
	Value() *mlir.Value
	Memref() *mlir.Value
}

// freedBy leaves out memref.realloc, which ownershipPass may expand.
func freedBy(op *mlir.Op) (freed []*mlir.Value) {
	if dealloc, ok := mlir.As[*bufferization.DeallocOp](op); ok {
		return dealloc.Memrefs()
	}
	effects, _ := mlir.AppendEffects(nil, op)
	for _, e := range effects {
		if e.Kind&mlir.Frees != 0 && e.Value != nil && op.Def() != memref.ReallocDef {
			freed = append(freed, e.Value)
		}
	}
	return freed
}

// mayLend reports whether a result of fn may be a buffer that is not its to give, or the same as another result.
// It does not ask about the memrefs for which skip holds.
func (f *flows) mayLend(fn *funcs.FuncOp, skip map[*mlir.Value]bool) bool {
	for _, ret := range returnsOf(fn) {
		seen := map[*mlir.Value]bool{}
		for _, v := range buffersAmong(ret.Operands()) {
			if f.borrowed[v] || seen[f.classOf(v)] && !skip[v] {
				return true
			}
			seen[f.classOf(v)] = true
		}
	}
	return false
}

// isInternal reports whether all uses of fn are calls that the pass sees.
func (f *flows) isInternal(fn *funcs.FuncOp, root *mlir.Op) bool {
	return fn.Op() != root && fn.Op().IsInternal(root) && !f.named[fn.Op()]
}

func buffersAmong(values []*mlir.Value) []*mlir.Value { return lists.Filter(values, isBuffer) }
