package autodiff

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// The parts of one function's derivative, as they are put together.
type parts struct {
	*Sweep
	// stacks and made have an entry for the forward sweep and one for the reverse sweep.
	stacks  [2][]*mlir.Value
	made    [2]*mlir.Op
	results [2][]mlir.Type
}

// assemble plans the tape, and moves the sweeps into new functions.
func (p *program) assemble() (*Derivative, error) {
	all := map[*function]*parts{}
	var active []*parts
	var schedules []*schedule
	for _, f := range p.functions {
		if f.active {
			all[f] = &parts{Sweep: f.sweep}
			active = append(active, all[f])
			if p.Mode != Forward {
				schedules = append(schedules, f.sweep.makePlan().schedule())
			}
		}
	}
	if p.faults != nil {
		return nil, p.faults
	}
	hidden := p.hidesValues()
	for i, s := range schedules {
		active[i].addStacks()
		s.restore(active[i].stacks[0], active[i].stacks[1])
		s.narrowAdjoints()
		if hidden {
			s.approximateForward()
		}
	}
	if p.faults != nil {
		return nil, p.faults
	}
	var made []*mlir.Op
	for _, each := range active {
		each.applyReplacements()
		each.makeFunctions()
		made = append(made, mlir.Maybe(each.made[0])...)
		made = append(made, mlir.Maybe(each.made[1])...)
		each.spread()
	}
	for _, each := range active {
		each.makeCalls(all)
	}
	if err := p.finish(made); err != nil {
		return nil, err
	}
	return &Derivative{active[0].made[0], active[0].made[1], p.tapeTypes(), p.overwrites}, nil
}

func (d *parts) addStacks() {
	entry, target := d.f.body().Entry(), d.f.target
	for _, t := range d.p.tapeTypes() {
		if d.f.split {
			d.stacks[0] = append(d.stacks[0], entry.AddArg(target.StackType(t), d.f.original.Loc()))
			d.stacks[1] = append(d.stacks[1], d.turn.AddArg(target.StackType(t), d.f.original.Loc()))
		} else {
			d.stacks[0] = append(d.stacks[0], target.Stack(d.atStart(entry), t))
			d.stacks[1] = d.stacks[0]
		}
	}
}

func (d *parts) applyReplacements() {
	for _, r := range d.replaced {
		for i, v := range r.values {
			r.op.Result(i).ReplaceUses(v)
		}
		r.op.Erase()
	}
}

func (d *parts) makeFunctions() {
	f, target := d.f, d.f.target
	end := func(i int, at *mlir.Op, values []*mlir.Value) {
		d.results[i] = mlir.TypesOf(values)
		target.Return(f.builderAt(mlir.Before(at), at.Loc()), values)
	}
	prefix := "forward_"
	switch {
	case d.p.Mode == Forward:
		end(0, d.result, d.result.Operands())
	case f.split:
		prefix = "augmented_"
		end(0, d.result, d.result.Operands())
		end(1, d.gradient, d.gradient.Operands())
	default:
		prefix = "gradient_"
		target.Branch(f.builderAt(mlir.Before(d.result), d.result.Loc()), d.turn)
		end(0, d.gradient, slices.Concat(d.result.Operands(), d.gradient.Operands()))
	}
	for _, op := range []*mlir.Op{d.result, d.gradient, d.zeroing} {
		if op != nil {
			op.Erase()
		}
	}
	name := prefix + f.name()
	if f == d.p.root() {
		name = cmp.Or(d.p.Name, name)
	}
	d.made[0] = d.newFunction(name, f.body().Entry(), d.params, d.results[0])
	if f.split && d.p.Mode != Forward {
		d.made[1] = d.newFunction("reverse_"+f.name(), d.turn, nil, d.results[1])
		for b := d.turn; b != nil; {
			next := b.Next()
			b.Detach()
			d.made[1].Region(0).Append(b)
			b = next
		}
	}
	d.made[0].Region(0).TakeBlocks(f.body(), nil)
}

func (d *parts) newFunction(name string, entry *mlir.Block, params []Param, results []mlir.Type) *mlir.Op {
	stacks := slices.Concat(d.stacks[0], d.stacks[1])
	for _, arg := range entry.Args()[len(params):] {
		params = append(params, Param{Type: arg.Type(), Of: -1, Stack: slices.Contains(stacks, arg)})
	}
	fn := d.f.target.Func(d.f.builderAt(mlir.Point{}, d.f.original.Loc()), d.f.op, name, params, results)
	d.p.module.Symbols.Insert(fn)
	return fn
}

func (d *parts) makeCalls(all map[*function]*parts) {
	for _, call := range d.calls {
		op, callee, i := call.placeholder, all[call.callee], 0
		if call.backward {
			i = 1
		}
		if call.stacks == nil {
			call.stacks = d.stacks[i]
		}
		b := d.f.builderAt(mlir.Before(op), op.Loc())
		for j, v := range callee.f.target.Call(b, callee.made[i], slices.Concat(op.Operands(), call.stacks), callee.results[i]) {
			op.Result(j).ReplaceUses(v)
		}
		op.Erase()
	}
}

// finish tidies the new functions, or removes them if a rule has built what is not valid.
func (p *program) finish(made []*mlir.Op) error {
	var errs []error
	for _, fn := range made {
		if err := verify.Op(fn); err != nil {
			errs = append(errs, mlir.Errorf(fn.Loc(), "a rule built an invalid derivative"), err)
		} else {
			errs = append(errs, p.targetOf(fn).Finish(fn))
			tidy(fn)
		}
	}
	err := errors.Join(errs...)
	if err == nil {
		return nil
	}
	for _, fn := range made {
		fn.Erase()
	}
	return mlir.DiagnosticsOf(err, p.root().original)
}
