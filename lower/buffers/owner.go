package buffers

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// An owner adds the deallocations of a plan.
type owner struct {
	*plan
	*mlir.Builder
	run *pass.Run
	err error
	// flags says, for the arguments of blocks, whether the block owns them.
	flags map[*mlir.Value]*mlir.Value
	// renamed has the results of the ops that have got flags, with those that take their place once the plan is done with.
	renamed [][2]*mlir.Value
	stale   []*mlir.Op
}

// A holding is a buffer that a block owns if the flag is true.
type holding struct{ buffer, flag *mlir.Value }

func (o *owner) failf(op *mlir.Op, format string, args ...any) {
	if o.err == nil {
		o.err = op.Errorf(format, args...)
	}
}

func (o *owner) isTracked(v *mlir.Value) bool { return o.tracked[v] }

func flagTypes(values []*mlir.Value) []mlir.Type {
	return slices.Repeat([]mlir.Type{mlir.I1}, len(buffersAmong(values)))
}

func (o *owner) function(fn *funcs.FuncOp) {
	o.region(fn.Body(), func(end *mlir.Op, held []holding) {
		if end.Def() != funcs.ReturnDef {
			o.leave(end, held)
			return
		}
		flags := o.release(held, buffersAmong(end.Operands()))
		for i, v := range buffersAmong(end.Operands()) {
			if !o.borrowed[v] {
				flags[i] = truth(o, true)
			} else if o.manual[v] {
				o.failf(end, "may return either a borrowed buffer or one that the program frees elsewhere")
			}
		}
		if o.lending[fn] {
			end.SetOperands(slices.Concat(end.Operands(), flags)...)
		} else {
			o.returnOwned(end, flags)
		}
	})
	if args, results := fn.Signature(); o.lending[fn] {
		attrs := attrsOf(fn, len(results), mlir.ResultAttrs)
		flags := slices.DeleteFunc(slices.Clone(results), func(t mlir.Type) bool { return !mlir.AnyMemRef.Accepts(t) })
		fn.SetSignature(args, slices.Concat(results, slices.Repeat([]mlir.Type{mlir.I1}, len(flags))))
		setAttrs(fn, "res_attrs", append(attrs, make([]*mlir.DictAttr, len(flags))...))
	}
}

// returnOwned copies each result that the function may not own, or that is also an earlier one.
func (o *owner) returnOwned(ret *mlir.Op, flags []*mlir.Value) {
	var earlier []*mlir.Value
	for i, v := range slices.Clone(ret.Operands()) {
		if !isBuffer(v) {
			continue
		}
		flag := flags[0]
		flags = flags[1:]
		for _, other := range earlier {
			if o.classOf(other) == o.classOf(v) && !o.manual[v] {
				flag = arith.AndI(o, flag, arith.CmpI(o, address(o, other), address(o, v), arith.IntNE))
			}
		}
		earlier = append(earlier, v)
		if mlir.ConstantOf(flag) == mlir.True {
			continue
		}
		same := func(*mlir.Builder) []*mlir.Value { return []*mlir.Value{v} }
		copied := func(b *mlir.Builder) []*mlir.Value { return []*mlir.Value{bufferization.Clone(b, v.Type(), v)} }
		ret.SetOperand(i, scf.BuildIf(o.Builder, flag, same, copied).Outputs()[0])
	}
}

// region visits each block. It calls exit, with the builder before it, for each terminator without successors.
func (o *owner) region(region *mlir.Region, exit func(end *mlir.Op, held []holding)) {
	blocks, flagged := slices.Collect(region.Blocks()), map[*mlir.Block][]int{}
	unknown := unknownBranch(region)
	for _, block := range blocks {
		for i, arg := range slices.Clone(block.Args()) {
			if !block.IsEntry() && unknown == nil && o.tracked[arg] {
				flagged[block], o.flags[arg] = append(flagged[block], i), block.AddArg(mlir.I1, arg.Loc())
			}
		}
	}
	for _, block := range blocks {
		held, end := o.holdings(block), block.Terminator()
		switch {
		case end == nil:
			o.Point, o.Loc = mlir.AtEnd(block), block.Parent().Loc()
			o.release(held, nil)
		case len(end.Successors()) == 0:
			o.StandAt(end)
			exit(end, held)
		case unknown == nil:
			o.branch(end, held, flagged)
		case len(held) > 0:
			o.failf(unknown, "does not say what it passes to its successors, so buffers cannot be followed")
		}
	}
}

// holdings visits the ops of a block, and returns what it may own at its end.
func (o *owner) holdings(block *mlir.Block) (held []holding) {
	for _, arg := range block.Args() {
		if flag := o.flags[arg]; flag != nil && o.tracked[arg] {
			held = append(held, holding{arg, flag})
		}
	}
	for _, op := range slices.Collect(block.Ops()) {
		o.run.Poll()
		o.checkView(op)
		switch {
		case mlir.Is[mlir.Function](op):
		case len(op.Regions()) > 0:
			held = append(held, o.nested(op)...)
		case o.lending[o.callees[op]]:
			held = append(held, slices.DeleteFunc(o.withFlags(op), func(h holding) bool { return !o.managed[h.buffer] })...)
		default:
			for _, v := range op.Results() {
				if o.managed[v] {
					o.StandAt(op)
					held = append(held, holding{v, truth(o, true)})
				}
			}
		}
	}
	return held
}

// checkView refuses a memref.view that is passed on. Buffers are told apart by their addresses, and it has another than its source.
func (o *owner) checkView(op *mlir.Op) {
	if op.Def() == memref.ViewDef && o.losesTrackOf(op.Result(0)) {
		o.failf(op, "is passed through control flow, after which its buffer cannot be recognized")
	}
}

func (o *owner) losesTrackOf(view *mlir.Value) bool {
	if o.tracked[view] {
		for v := range reach([]*mlir.Value{view}, o.forward) {
			if viewed(v) == nil {
				return true
			}
		}
	}
	if !o.borrowed[view] {
		return false
	}
	// A caller may get it as a view of its own buffer, and pass it on.
	var lent []*mlir.Value
	for v := range reach([]*mlir.Value{view}, o.forward, o.toResults) {
		if o.tracked[v] && o.callees[v.Op()] != nil && slices.ContainsFunc(o.backward[v], func(from *mlir.Value) bool {
			return from.Op() != v.Op() && o.tracked[from]
		}) {
			lent = append(lent, v)
		}
	}
	for v := range reach(lent, o.forward) {
		for user := range v.Users() {
			if user.Has(mlir.Terminator) {
				return true
			}
		}
	}
	return false
}

// nested visits the regions of op, and returns its results that may be owned. What it takes from outside stays with its owner.
func (o *owner) nested(op *mlir.Op) []holding {
	entry, known := edgesFrom(op, op)
	passes := known && slices.ContainsFunc(op.Results(), o.isTracked)
	for _, region := range op.Regions() {
		passes = passes || known && slices.ContainsFunc(region.Args(), o.isTracked)
	}
	exit := o.leave
	if passes {
		exit = o.addFlags(op, entry)
	}
	for _, region := range op.Regions() {
		o.region(region, exit)
	}
	if !passes {
		return nil
	}
	return slices.DeleteFunc(o.withFlags(op), func(h holding) bool { return !o.tracked[h.buffer] })
}

// addFlags adds a flag for each memref that op passes to its regions, and returns what does that for their terminators.
func (o *owner) addFlags(op *mlir.Op, entry []mlir.RegionEdge) func(end *mlir.Op, held []holding) {
	passed := map[*mlir.Op][]*mlir.Value{}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if end := block.Terminator(); end != nil && len(end.Successors()) == 0 {
				edges, known := edgesFrom(op, end)
				if !known || len(edges) > 0 && edges[0].End != len(end.Operands()) {
					o.failf(end, "passes on memrefs in a way that cannot be followed")
				} else if len(edges) > 0 {
					passed[end] = buffersAmong(end.Operands()[edges[0].Start:])
				}
			}
		}
	}
	o.StandAt(op)
	if len(entry) > 0 {
		appendOperands(op, o.release(nil, buffersAmong(op.Operands()[entry[0].Start:entry[0].End])))
	}
	for _, region := range op.Regions() {
		for _, arg := range buffersAmong(region.Args()) {
			o.flags[arg] = region.Entry().AddArg(mlir.I1, arg.Loc())
		}
	}
	return func(end *mlir.Op, held []holding) { appendOperands(end, o.release(held, passed[end])) }
}

func appendOperands(op *mlir.Op, values []*mlir.Value) {
	if last := len(op.Def().Operands) - 1; len(values) > 0 {
		op.SetOperandGroup(last, slices.Concat(op.OperandGroup(last), values)...)
	}
}

// leave frees all that a block holds, before a terminator that passes on no flags.
func (o *owner) leave(end *mlir.Op, held []holding) {
	for _, v := range buffersAmong(end.Operands()) {
		if o.tracked[v] && slices.ContainsFunc(held, func(h holding) bool { return o.classOf(h.buffer) == o.classOf(v) }) {
			o.failf(end, "passes on a new buffer in a way that cannot be followed")
		}
	}
	for _, region := range end.Regions() {
		for op := range region.Walk() {
			if slices.ContainsFunc(op.Operands(), o.isTracked) && len(held) > 0 {
				o.failf(op, "uses a buffer in a terminator, before which it must be freed")
			}
		}
	}
	o.release(held, nil)
}

// withFlags builds op again with a further result for each of its memrefs.
func (o *owner) withFlags(op *mlir.Op) (held []holding) {
	o.StandAt(op)
	grown := o.Build(op.Info(), &mlir.Parts{
		Operands: op.Operands(), Results: append(mlir.TypesOf(op.Results()), flagTypes(op.Results())...),
		Props: op.Props(), Attrs: op.Attrs(), Regions: op.Regions(), Exact: true,
	})
	for i, v := range op.Results() {
		o.renamed = append(o.renamed, [2]*mlir.Value{v, grown.Result(i)})
		if isBuffer(v) {
			held = append(held, holding{v, grown.Result(len(op.Results()) + len(held))})
		}
	}
	o.stale = append(o.stale, op)
	return held
}

func (o *owner) finish() {
	for _, pair := range o.renamed {
		pair[0].ReplaceUses(pair[1])
	}
	for _, op := range o.stale {
		op.Erase()
	}
}

// branch frees, on the way to each successor, what that does not get.
func (o *owner) branch(op *mlir.Op, held []holding, flagged map[*mlir.Block][]int) {
	for i, next := range slices.Clone(op.Successors()) {
		args, _ := op.SuccessorArgs(i)
		args = slices.Clone(args)
		var passed []*mlir.Value
		for _, k := range flagged[next] {
			passed = append(passed, args[k])
		}
		o.StandAt(op)
		if len(held) == 0 || len(op.Successors()) == 1 {
			op.SetSuccessorArgs(i, append(args, o.release(held, passed)...)...)
			continue
		}
		way := o.AddBlock(op.ParentRegion())
		o.Point = mlir.AtEnd(way)
		cf.Br(o, next, append(args, o.release(held, passed)...)...)
		op.SetSuccessorArgs(i)
		op.SetSuccessor(i, way)
	}
}

// release builds the deallocation of what is held, but for the buffers of some memrefs. It returns whether each of those was owned.
func (o *owner) release(held []holding, retained []*mlir.Value) []*mlir.Value {
	// Only the results of one op, or the arguments of the block, can be one buffer that is owned twice.
	type origin struct {
		op    *mlir.Op
		class *mlir.Value
	}
	var origins []origin
	bases, flags := map[origin][]*mlir.Value{}, map[origin][]*mlir.Value{}
	for _, h := range held {
		from := origin{h.buffer.Op(), o.classOf(h.buffer)}
		if bases[from] == nil {
			origins = append(origins, from)
		}
		bases[from], flags[from] = append(bases[from], baseOf(o, h.buffer)), append(flags[from], h.flag)
	}
	roots, places := map[*mlir.Value][]*mlir.Value{}, map[*mlir.Value][]int{}
	for i, v := range retained {
		class := o.classOf(v)
		roots[class], places[class] = append(roots[class], rootOf(v)), append(places[class], i)
	}
	owned := outcome{b: o, owned: make([]*mlir.Value, len(retained))}
	for _, from := range origins {
		for i, flag := range bufferization.Dealloc(o, bases[from], flags[from], roots[from.class]).UpdatedConditions() {
			owned.add(places[from.class][i], flag)
		}
	}
	return owned.results()
}
