package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
)

// A replay is a loop that the reverse sweep runs again, a segment at a time, from a stack of checkpoints.
// A checkpoint is an iteration's number, its carried values, and copies of the memory that may change.
type replay struct {
	*autodiff.Sweep
	loop *scf.ForOp
	// stable and changing are the values that the loop takes from around it.
	stable, changing []*mlir.Value
	// segment runs the iterations from one number up to another, and derivative is its derivative.
	segment, derivative *mlir.Op
	stacks              []*mlir.Value
}

func reverseWithCheckpoints(s *autodiff.Sweep, op *mlir.Op) func() {
	r := &replay{Sweep: s, loop: (*scf.ForOp)(op)}
	r.findInputs()
	if !r.canReplay() || !r.differentiateSegment() {
		return nil
	}
	memory := r.snapshot(s.At(mlir.Before(op)), r.changing)
	return func() { r.backward(slices.Concat(r.loop.Inits(), memory)) }
}

func (r *replay) findInputs() {
	r.stable = []*mlir.Value{r.loop.LowerBound(), r.loop.Step()}
	for op := range r.loop.Body().Walk() {
		for _, v := range op.Operands() {
			switch {
			case r.loop.Body().Contains(v.Region()) || slices.Contains(r.stable, v) || slices.Contains(r.changing, v):
			case autodiff.KindOf(v.Type())&autodiff.Pointer != 0 && r.MayChange(v):
				r.changing = append(r.changing, v)
			default:
				r.stable = append(r.stable, v)
			}
		}
	}
}

func (r *replay) canReplay() bool {
	refuse := func(why string) bool {
		r.Errorf("this loop cannot be checkpointed, as %s: remove %s", why, enzyme.EnableCheckpointing)
		return false
	}
	isMemory := func(v *mlir.Value) bool { return autodiff.KindOf(v.Type())&autodiff.Pointer != 0 }
	if slices.ContainsFunc(r.loop.Inits(), isMemory) {
		return refuse("it carries memory from one iteration to the next")
	}
	for _, v := range slices.Concat(r.stable, r.changing) {
		t, ok := v.Type().(*mlir.MemRefType)
		switch {
		case !isMemory(v):
		case !ok || autodiff.KindOf(t.Elem())&autodiff.Pointer != 0:
			return refuse("it uses memory other than memrefs of numbers")
		case r.Active(v) && r.MayBeConstant(v):
			return refuse("it uses memory that is active in some calls and constant in others")
		case !slices.Contains(r.changing, v):
		case !t.Ranked() || !t.IdentityLayout():
			return refuse("a memref that may change is unranked or has a layout")
		case slices.ContainsFunc(r.changing, func(other *mlir.Value) bool { return other != v && r.MayOverlap(v, other) }):
			return refuse("two memrefs that may change may overlap")
		}
	}
	if op := r.unrepeatable(r.loop.Op(), map[*mlir.Op]bool{}); op != nil {
		return refuse("'" + op.Name() + "' in it may not do the same when it runs again")
	}
	return true
}

// unrepeatable returns an op in root, or in a function that it calls, with effects that no checkpoint holds.
func (r *replay) unrepeatable(root *mlir.Op, seen map[*mlir.Op]bool) *mlir.Op {
	seen[root] = true
	symbol := func(op *mlir.Op) *mlir.Op {
		for ref := range mlir.SymbolRefs(op) {
			return r.Module().Symbols.Lookup(ref.Root())
		}
		return nil
	}
	for op := range root.Region(0).Walk() {
		switch {
		case mlir.Is[*memref.GetGlobalOp](op):
			if global, ok := mlir.As[*memref.GlobalOp](symbol(op)); !ok || !global.Constant() {
				return op
			}
		case mlir.Is[mlir.Call](op):
			callee := symbol(op)
			if callee == nil {
				return op
			}
			name, _ := mlir.SymbolNameOf(callee)
			if _, pure := autodiff.MathRule(name); callee.Region(0).Empty() && !pure || !seen[callee] && r.unrepeatable(callee, seen) != nil {
				return op
			}
		case len(op.Regions()) == 0 && !mlir.AllEffects(op, func(_ *mlir.Op, e mlir.Effect) bool { return e.Value != nil }):
			return op
		}
	}
	return nil
}

// differentiateSegment builds the function (from, to, carried..., changing..., stable...) -> carried, and its derivative.
func (r *replay) differentiateSegment() bool {
	loop, target, counter := r.loop, r.Target(), r.loop.Step().Type()
	inputs := slices.Concat(loop.Inits(), r.changing, r.stable)
	params, request := []autodiff.Param{{Type: counter, Of: -1}, {Type: counter, Of: -1}}, r.Request()
	request.Mode, request.Name, request.Pointees = autodiff.Reverse, "", nil
	request.Args, request.Results = []autodiff.Activity{autodiff.Const, autodiff.Const}, []autodiff.Activity{}
	for i, v := range inputs {
		params, request.Args = append(params, autodiff.Param{Type: v.Type(), Of: -1}), append(request.Args, r.activity(i, v))
		if i < len(loop.Inits()) {
			request.Results = append(request.Results, autodiff.ConstNoNeed)
			if r.activity(i, v) == autodiff.Active {
				request.Results[i] = autodiff.ActiveNoNeed
			}
		}
	}
	fn, _ := mlir.Enclosing[mlir.Function](loop)
	name, _ := mlir.SymbolNameOf(fn)
	b := mlir.NewBuilder(r.Context())
	b.Loc = r.Loc
	r.segment = target.Func(b, fn.Op(), name+"_segment", params, mlir.TypesOf(loop.Inits()))
	r.Module().Symbols.Insert(r.segment)
	entry := b.AddBlock(r.segment.Region(0), append([]mlir.Type{counter, counter}, mlir.TypesOf(inputs)...)...)
	var copies mlir.Mapping
	carried := entry.Args()[2 : 2+len(loop.Inits())]
	copies.SetAll(inputs[len(carried):], entry.Args()[2+len(carried):])
	b.Point = mlir.AtEnd(entry)
	target.Return(b, scf.BuildFor(b, entry.Arg(0), entry.Arg(1), arith.ConstantInt(b, counter, 1), carried,
		func(b *mlir.Builder, i *mlir.Value, carried []*mlir.Value) []*mlir.Value {
			copies.Set(loop.Counter(), counterAt(b, copies.Value(loop.LowerBound()), copies.Value(loop.Step()), i))
			copies.SetAll(loop.Carried(), carried)
			for op := loop.Body().Entry().First(); op.Next() != nil; op = op.Next() {
				b.Clone(op, &copies)
			}
			return copies.Values(yielded(loop.Body()))
		}).Outputs())
	d, err := r.Module().Differentiate(r.segment, request)
	if err != nil {
		r.Report(err)
		return false
	}
	r.derivative = d.Func
	return true
}

// activity returns that of input i of the segment.
func (r *replay) activity(i int, v *mlir.Value) autodiff.Activity {
	active := r.Active(v)
	if i < len(r.loop.Inits()) {
		active = r.Active(r.loop.Carried()[i]) || r.Active(r.loop.Outputs()[i])
	}
	switch kind := autodiff.KindOf(v.Type()); {
	case !active || kind == 0:
		return autodiff.Const
	case kind == autodiff.Pointer:
		return autodiff.Dup
	}
	return autodiff.Active
}

func (r *replay) snapshot(b *mlir.Builder, memory []*mlir.Value) (copies []*mlir.Value) {
	for _, m := range memory {
		t := m.Type().(*mlir.MemRefType)
		var sizes []*mlir.Value
		for i, size := range t.Shape() {
			if size == mlir.Dynamic {
				sizes = append(sizes, memref.Dim(b, m, arith.ConstantIndex(b, int64(i))))
			}
		}
		copies = append(copies, memref.Alloc(b, t, sizes...))
		memref.Copy(b, m, copies[len(copies)-1])
	}
	return copies
}

// schedule returns the length of the segments that are reversed at once, and how to find the next checkpoint.
func (r *replay) schedule(count *mlir.Value) (leaf *mlir.Value, advance func(left, kept *mlir.Value) *mlir.Value) {
	t := count.Type()
	one, budget := arith.ConstantInt(r, t, 1), (*mlir.Value)(nil)
	if period, ok := r.loop.Op().Attr(enzyme.CheckpointPeriod).(*mlir.IntegerAttr); ok {
		budget = arith.ConstantInt(r, t, period.Int64())
	} else if t == mlir.Index {
		budget = arith.IndexCast(r, t, arith.FPToUI(r, mlir.I64, math.Sqrt(r, arith.UIToFP(r, mlir.F64, arith.IndexCast(r, mlir.I64, count)))))
	} else {
		budget = arith.FPToUI(r, t, math.Sqrt(r, arith.UIToFP(r, mlir.F64, count)))
	}
	budget = arith.MaxSI(r, budget, one)
	if binomial := r.loop.Op().Attr(enzyme.BinomialCheckpointing); binomial != nil && binomial != mlir.False {
		return one, func(left, kept *mlir.Value) *mlir.Value {
			return enzyme.BinomialProgress(r, left, arith.SubI(r, budget, kept))
		}
	}
	leaf = arith.CeilDivUI(r, count, budget)
	return leaf, func(_, _ *mlir.Value) *mlir.Value { return leaf }
}

// backward reverses the loop from its first state. Its own loop carries (more, end, kept, checkpoint...),
// where the iterations from end on are reversed already, and kept checkpoints are on the stacks.
func (r *replay) backward(first []*mlir.Value) {
	count := tripCount(r.Builder, r.loop)
	zero, one := arith.ConstantInt(r, count.Type(), 0), arith.ConstantInt(r, count.Type(), 1)
	leaf, advance := r.schedule(count)
	checkpoint := append([]*mlir.Value{zero}, first...)
	for _, v := range checkpoint {
		r.stacks = append(r.stacks, r.Stack(v.Type()))
	}
	r.Relay(r.loop.Carried(), r.loop.Outputs())
	r.Pass(r.loop.Outputs(), r.loop.Carried())
	yes, no := arith.ConstantInt(r, mlir.I1, 1), arith.ConstantInt(r, mlir.I1, 0)
	scf.BuildWhile(r.Builder, append([]*mlir.Value{yes, count, zero}, checkpoint...),
		func(_ *mlir.Builder, state []*mlir.Value) *mlir.Value { return state[0] },
		func(b *mlir.Builder, state []*mlir.Value) []*mlir.Value {
			end, kept, at := state[1], state[2], state[3:]
			left := arith.SubI(b, end, at[0])
			return scf.BuildIf(b, arith.CmpI(b, left, leaf, arith.IntULE), func(b *mlir.Builder) []*mlir.Value {
				defer r.MoveTo(b.Point)()
				r.reverseSegment(at, end)
				return scf.BuildIf(b, arith.CmpI(b, kept, zero, arith.IntEQ),
					func(*mlir.Builder) []*mlir.Value { return append([]*mlir.Value{no, end, kept}, at...) },
					func(b *mlir.Builder) []*mlir.Value {
						return append([]*mlir.Value{yes, at[0], arith.SubI(b, kept, one)}, r.pop(b)...)
					},
				).Outputs()
			}, func(b *mlir.Builder) []*mlir.Value {
				defer r.MoveTo(b.Point)()
				next := r.advance(at, arith.AddI(b, at[0], advance(left, kept)))
				return append([]*mlir.Value{yes, end, arith.AddI(b, kept, one)}, next...)
			}).Outputs()
		})
	r.Pass(r.loop.Carried(), r.loop.Inits())
}

// advance keeps a checkpoint, and returns that of a later iteration.
func (r *replay) advance(from []*mlir.Value, to *mlir.Value) []*mlir.Value {
	for i, v := range from {
		enzyme.Push(r, r.stacks[i], v)
	}
	carried := from[1 : 1+len(r.loop.Inits())]
	memory := r.snapshot(r.Builder, from[1+len(carried):])
	next := r.Target().Call(r.Builder, r.segment, slices.Concat([]*mlir.Value{from[0], to}, carried, memory, r.stable), mlir.TypesOf(carried))
	return slices.Concat([]*mlir.Value{to}, next, memory)
}

func (r *replay) pop(b *mlir.Builder) (checkpoint []*mlir.Value) {
	for _, stack := range r.stacks {
		checkpoint = append(checkpoint, enzyme.Pop(b, stack))
	}
	return checkpoint
}

// reverseSegment reverses the iterations from a checkpoint up to end, and frees the checkpoint.
func (r *replay) reverseSegment(from []*mlir.Value, end *mlir.Value) {
	args, values := []*mlir.Value{from[0], end}, slices.Concat(from[1:], r.stable)
	var seeds, receivers []*mlir.Value
	for i, v := range slices.Concat(r.loop.Carried(), r.changing, r.stable) {
		args = append(args, values[i])
		for range r.Lanes() {
			switch r.activity(i, v) {
			case autodiff.Dup:
				args = append(args, r.Shadow(v))
			case autodiff.Active:
				receivers = append(receivers, v)
				if i < len(r.loop.Inits()) {
					seeds = append(seeds, r.Adjoint(v))
				}
			}
		}
	}
	adjoints := r.Target().Call(r.Builder, r.derivative, append(args, seeds...), mlir.TypesOf(receivers))
	for i := 0; i < len(receivers); i += r.Request().Width {
		for lane := range r.Lanes() {
			r.Accumulate(receivers[i], adjoints[i+lane])
		}
	}
	for _, m := range from[1+len(r.loop.Inits()):] {
		memref.Dealloc(r, m)
	}
}
