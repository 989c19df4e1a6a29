package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A blasRule gives a formula its arrays and their shadows.
type blasRule struct {
	blasLibrary
	blasRoutine
	name string
	// names has the parameter for each of the call's operands, and operands lists those that are arrays.
	names    []string
	operands []autodiff.Array
}

// outline calls a new function that build fills in, since a rule may add no blocks.
// Its parameters are the values from outside that it uses.
func (t *target) outline(s *autodiff.Sweep, job string, build func(b *mlir.Builder) []*mlir.Value) []*mlir.Value {
	b := mlir.NewBuilder(t.ctx)
	b.Loc = s.Loc
	fn := llvm.Func(b, helperPrefix+job, llvm.NewFuncType(t.ctx, t.packed(nil), nil, false), llvm.LinkageInternal)
	t.symbols.Insert(fn)
	entry := b.AddBlock(fn.Body())
	b.Point = mlir.AtEnd(entry)
	results := build(b)
	t.Return(b, results)
	var args []*mlir.Value
	for op := range fn.Body().Walk() {
		for i, v := range op.Operands() {
			if v.Region() == fn.Body() {
				continue
			}
			if !slices.Contains(args, v) {
				args = append(args, v)
				entry.AddArg(v.Type(), b.Loc)
			}
			op.SetOperand(i, entry.Arg(slices.Index(args, v)))
		}
	}
	fn.SetFunctionType(llvm.NewFuncType(t.ctx, t.packed(mlir.TypesOf(results)), mlir.TypesOf(args), false))
	return t.Call(s.Builder, fn.Op(), args, mlir.TypesOf(results))
}

// decode returns a call's arguments and arrays for use in the function that b builds.
func (r blasRule) decode(b *mlir.Builder, op *mlir.Op) (c blasCall, arrays []array) {
	c = blasCall{r.blasLibrary, b, map[string]*mlir.Value{}}
	for i, param := range r.names {
		c.args[param] = op.Operand(i)
	}
	if r.arrays != nil {
		return c, r.arrays(c)
	}
	for _, operand := range r.operands {
		arrays = append(arrays, c.vector(r.names[operand.Ref], c.size("n")))
	}
	return c, arrays
}

// scalar returns the argument for a parameter, or nil.
func (r blasRule) scalar(op *mlir.Op, param string) *mlir.Value {
	if i := slices.Index(r.names, param); i >= 0 {
		return op.Operand(i)
	}
	return nil
}

// dualOf gives v, which may be nil, a derivative if it is active. That starts as what first builds in the sweep, or else as zero.
func dualOf(s *autodiff.Sweep, c blasCall, v *mlir.Value, first func(*mlir.Value) *mlir.Value) dual {
	if v == nil || !s.Active(v) {
		return dual{value: v}
	}
	d := c.variable(c.b, c.float(0))
	if first != nil {
		d.set(first(v))
	}
	return dual{v, &d}
}

func (r blasRule) forward(s *autodiff.Sweep, op *mlir.Op) {
	if r.written > 0 {
		defer s.MoveTo(mlir.Before(op))()
	}
	y := mlir.First(op.Results())
	tangents := r.outline(s, r.name+"_tangent", func(b *mlir.Builder) []*mlir.Value {
		c, arrays := r.decode(b, op)
		d := &blasDerivative{blasCall: c, op: op, values: arrays, result: dualOf(s, c, y, nil)}
		d.alpha, d.beta = dualOf(s, c, r.scalar(op, "alpha"), s.Shadow), dualOf(s, c, r.scalar(op, "beta"), s.Shadow)
		r.withShadows(s, d, arrays, r.formula.tangent)
		if y == nil {
			return nil
		}
		return []*mlir.Value{d.result.d.get()}
	})
	if y != nil {
		s.SetShadow(y, tangents[0])
	}
}

// reverse serves all lanes at once, so that they share the copies of what is overwritten.
func (r blasRule) reverse(s *autodiff.Sweep, op *mlir.Op) func() {
	if s.Lane() > 0 {
		return nil
	}
	copies := r.keep(s, op)
	return func() {
		for range s.Lanes() {
			r.adjoints(s, op, copies)
		}
		for _, ptr := range copies {
			if ptr != nil {
				r.free(s, op, ptr)
			}
		}
	}
}

// reads reports whether the derivative of a call reads its array i.
func (r blasRule) reads(s *autodiff.Sweep, op *mlir.Op, i int) bool {
	isActive := func(param string) bool { return r.scalar(op, param) != nil && s.Active(r.scalar(op, param)) }
	var shadowed []bool
	for _, operand := range r.operands {
		shadowed = append(shadowed, s.Active(op.Operand(operand.Ref)))
	}
	return r.formula.needs(i, shadowed, isActive("alpha"), isActive("beta"))
}

// keep copies, before the call, the arrays that the reverse sweep needs and would not find again. It returns nil for the others.
func (r blasRule) keep(s *autodiff.Sweep, op *mlir.Op) []*mlir.Value {
	defer s.MoveTo(mlir.Before(op))()
	copies := make([]*mlir.Value, len(r.operands))
	for i, operand := range r.operands {
		changes := operand.Written || r.overlaps || s.MayChange(op.Operand(operand.Ref))
		if changes && r.reads(s, op, i) {
			copies[i] = r.outline(s, r.name+"_keep", func(b *mlir.Builder) []*mlir.Value {
				c, arrays := r.decode(b, op)
				return []*mlir.Value{c.snapshot(arrays[i], operand.Written).ptr}
			})[0]
		}
		if r.moves && operand.Written {
			c, arrays := r.decode(s.Builder, op)
			s.StopIf(llvm.And(s, isNull(c.b, arrays[i].stride), below(c.b, c.size("n"))(i64(c.b, 1))),
				"this call of BLAS writes one element several times, as its increment is zero")
		}
	}
	return copies
}

func (r blasRule) adjoints(s *autodiff.Sweep, op *mlir.Op, copies []*mlir.Value) {
	var scalars []*mlir.Value
	adjoints := r.outline(s, r.name+"_adjoint", func(b *mlir.Builder) (adjoints []*mlir.Value) {
		c, arrays := r.decode(b, op)
		d := &blasDerivative{blasCall: c, op: op, values: slices.Clone(arrays), result: dualOf(s, c, mlir.First(op.Results()), s.Adjoint)}
		d.alpha, d.beta = dualOf(s, c, r.scalar(op, "alpha"), nil), dualOf(s, c, r.scalar(op, "beta"), nil)
		for i, ptr := range copies {
			if ptr != nil {
				d.values[i] = c.denseAt(ptr, arrays[i])
			}
		}
		r.withShadows(s, d, arrays, r.formula.adjoint)
		for _, x := range []dual{d.alpha, d.beta} {
			if x.d != nil {
				scalars, adjoints = append(scalars, x.value), append(adjoints, x.d.get())
			}
		}
		return adjoints
	})
	for i, v := range scalars {
		s.Accumulate(v, adjoints[i])
	}
}

// withShadows finds the shadows of a call's arrays and applies a formula. BLAS cannot work on a shadow that lies in a table,
// that may hold other things than its adjoints, or that other threads add to. It then works on a scratch array, as it does
// for a routine that moves floats between arrays that may overlap.
func (r blasRule) withShadows(s *autodiff.Sweep, d *blasDerivative, arrays []array, apply func(*blasDerivative)) {
	reverse, always := s.Request().Mode != autodiff.Forward, llvm.ConstantInt(d.b, mlir.I1, 1)
	var finish []func()
	for i, a := range arrays {
		written, shadow := r.operands[i].Written, shadowArray{array: a}
		shadow.ptr = s.Shadow(a.ptr)
		if !s.MayBeConstant(a.ptr) || s.MayBeAside(a.ptr) {
			shadow.exists = always
		} else if s.Active(a.ptr) {
			shadow.exists = differ(d.b, shadow.ptr, a.ptr)
		}
		careful := s.MayBeAside(a.ptr) || reverse && (s.Mix().Mixed() || s.Tagged(a.ptr) || s.Request().AtomicAdd && !written)
		if r.moves || careful && shadow.exists != nil {
			staged := stagedShadow{d.blasCall, s, a, shadow, d.scratch(a)}
			staged.fill(written)
			finish = append(finish, func() { staged.flush(written) })
			shadow.array = staged.dense
		}
		if r.moves {
			shadow.exists = always
		}
		d.shadows = append(d.shadows, shadow)
	}
	if s.Request().StrongZero {
		r.requireFinite(s, d)
	}
	apply(d)
	for _, flush := range finish {
		flush()
	}
}

// requireFinite stops the program at a factor that a zero derivative would have to win over, which in BLAS it does not.
func (r blasRule) requireFinite(s *autodiff.Sweep, d *blasDerivative) {
	check := func(x *mlir.Value) {
		r.StopIf(d.b, not(d.b, d.isFinite(x)), autodiff.StopMessage(s.Loc, "enzyme_strong_zero needs the inputs of BLAS to be finite"))
	}
	for _, x := range slices.Concat(mlir.Maybe(d.alpha.value), mlir.Maybe(d.beta.value)) {
		check(x)
	}
	for i, a := range d.values {
		if r.reads(s, d.op, i) && (!r.operands[i].Written || s.Request().Mode != autodiff.Forward) {
			d.each(func(at ...*mlir.Value) { check(llvm.Load(d.b, r.elem, at[0])) }, a)
		}
	}
}

// A stagedShadow is a shadow for which a scratch array stands in.
type stagedShadow struct {
	blasCall
	s      *autodiff.Sweep
	primal array
	shadow shadowArray
	dense  array
}

// visit builds a loop over the floats of the shadow, wherever they lie, and those of the scratch array.
func (g stagedShadow) visit(do func(m mixer, at spot, dense *mlir.Value)) {
	if g.shadow.exists == nil {
		return
	}
	m := g.mixerFor(g.s, g.primal.ptr)
	m.b = g.b
	when(g.b, g.shadow.exists, func() {
		g.each(func(at ...*mlir.Value) {
			place := spot{at[0], at[0]}
			if g.s.MayBeAside(g.primal.ptr) {
				w := window{g.table(g.s, shadowTable), at[0], at[1], i64(g.b, g.sizeOf(g.elem))}
				place.ptr = g.open(g.b, w)
				defer g.close(g.b, w, place.ptr, true)
			}
			do(m, place, at[2])
		}, g.shadow.array, g.primal, g.dense)
	})
}

// fill copies the tangents, or takes the adjoints of an array that is written.
func (g stagedShadow) fill(written bool) {
	if g.s.Request().Mode == autodiff.Forward {
		g.visit(func(_ mixer, at spot, dense *mlir.Value) { llvm.Store(g.b, llvm.Load(g.b, g.elem, at.ptr), dense) })
	} else if written {
		g.visit(func(m mixer, at spot, dense *mlir.Value) { llvm.Store(g.b, m.take(at, g.elem), dense) })
	}
}

// flush adds the adjoints to the shadow, or copies back the tangents of an array that is written.
func (g stagedShadow) flush(written bool) {
	if g.s.Request().Mode != autodiff.Forward {
		g.visit(func(m mixer, at spot, dense *mlir.Value) { m.add(at, llvm.Load(g.b, g.elem, dense), nil) })
	} else if written {
		g.visit(func(m mixer, at spot, dense *mlir.Value) { m.store(llvm.Load(g.b, g.elem, dense), at.ptr) })
	}
	g.discard(g.dense)
}
