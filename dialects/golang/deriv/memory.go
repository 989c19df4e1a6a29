package deriv

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
)

// twin makes the shadow of new memory. In reverse mode that comes from an arena, as does the memory itself if nobody else sees it.
// Shadows may, because [autodiff.Request.KeepShadows] leaves none with the caller.
func twin(s *autodiff.Sweep, op *mlir.Op, _ bool) *mlir.Value {
	made := op.Result(0)
	t, sizes := made.Type(), op.Operands()
	grows := mlir.Is[*golang.GrowOp](op)
	if grows {
		sizes = []*mlir.Value{
			golang.Eval(s, mlir.I64, op.Results(), "int64(len($0))"), golang.Eval(s, mlir.I64, op.Results(), "int64(cap($0))"),
		}
	}
	if request := s.Request(); request.Mode == autodiff.Forward || !request.KeepShadows || golang.IsMap(t) {
		if mlir.Is[*golang.NewOp](op) {
			return golang.New(s, t)
		}
		return golang.Make(s, t, sizes)
	}
	fromArena := func() *mlir.Value {
		arena := state(s, "gomlirArena["+golang.SpellElem(t)+"]")
		if len(sizes) == 0 {
			return call(s.Builder, t, "$0.New()", arena)
		}
		return call(s.Builder, t, "$0.Make($1, $2)", arena, sizes[0], sizes[1])
	}
	if !grows && s.IsPrivate(made) && s.Lane() == 0 {
		s.Replace(op, fromArena())
	}
	return fromArena()
}

// memory reaches the shadows of variables, and of the entries of maps.
type memory struct{}

// A cell is where a shadow lies.
type cell struct {
	s  *autodiff.Sweep
	op *mlir.Op
	// ref can always be read, but is the shadow only if present is nil or true.
	ref, present *mlir.Value
}

// locate finds the cell for the variable that op touches. If that lies in a table, create adds it there.
func locate(s *autodiff.Sweep, op *mlir.Op, shadow *mlir.Value, create bool) cell {
	primal := op.Operand(0)
	c := cell{s: s, op: op, ref: shadow}
	if !s.MayBeConstant(primal) {
		return c
	}
	own := s.Num(golang.Same(s, primal, shadow))
	if !s.MayBeAside(primal) {
		c.present = not(own).Value
		return c
	}
	if s.Request().Mode != autodiff.Forward && !golang.IsMap(primal.Type()) && create && guardOf(op) == nil {
		c.ref = call(s.Builder, primal.Type(), "$0.Shadow($1, $2)", tableFor(s, primal), primal, shadow)
		return c
	}
	// A tangent may be differentiated again, and so is made of ops that have rules.
	text := "$0.Find($1, $2, false)"
	if create {
		text = "$0.Find($1, $2, true)"
	}
	found := own.Select(s.Num(call(s.Builder, primal.Type(), text, tableFor(s, primal), own.Value, primal)), s.Num(shadow))
	missing := isNil(found)
	c.ref, c.present = missing.Select(s.Num(primal), found).Value, not(missing).Value
	return c
}

func tableFor(s *autodiff.Sweep, ref *mlir.Value) *mlir.Value {
	if !golang.IsMap(ref.Type()) {
		return state(s, "gomlirCells["+golang.SpellElem(ref.Type())+"]")
	}
	key, value := golang.SpellMap(ref.Type())
	return state(s, "gomlirMaps["+golang.Spell(ref.Type())+", "+key+", "+value+"]")
}

func not(x autodiff.Num) autodiff.Num { return x.Compare(opcode.Equal, x.Const(0)) }

func isNil(x autodiff.Num) autodiff.Num {
	return x.Sweep.Num(golang.Eval(x.Sweep, mlir.I1, []*mlir.Value{x.Value}, "$0 == nil"))
}

// only narrows the cell to where a condition holds, unless that is nil.
func (c cell) only(condition *mlir.Value) cell {
	switch {
	case c.present == nil:
		c.present = condition
	case condition != nil:
		c.present = c.s.Num(c.present).Apply(opcode.And, c.s.Num(condition)).Value
	}
	return c
}

// guardOf returns the guard of a store, or nil.
func guardOf(op *mlir.Op) *mlir.Value {
	if store, ok := mlir.As[interface{ Guard() *mlir.Value }](op); ok {
		return store.Guard()
	}
	return nil
}

func (c cell) entry() (key *mlir.Value, path, declared string) {
	return c.op.Operand(1), mlir.StringValue(c.op.Prop("path")), mlir.StringValue(c.op.Prop("declared"))
}

func (c cell) read(t mlir.Type) autodiff.Num {
	if !golang.IsMap(c.ref.Type()) {
		return c.s.Num(golang.Load(c.s, t, c.ref))
	}
	key, path, declared := c.entry()
	return c.s.Num(golang.Lookup(c.s, t, c.ref, key, path, declared))
}

// derivative reads a float's shadow, which is zero for a constant.
func (c cell) derivative(t mlir.Type) *mlir.Value {
	if c.present == nil {
		return c.read(t).Value
	}
	return c.read(t).If(c.s.Num(c.present)).Value
}

func (c cell) write(v *mlir.Value) {
	if !golang.IsMap(c.ref.Type()) {
		golang.Store(c.s, c.ref, v, c.present)
		return
	}
	key, path, declared := c.entry()
	golang.Update(c.s, c.ref, key, v, c.present, path, declared)
}

func (memory) Load(s *autodiff.Sweep, op *mlir.Op, ref *mlir.Value, t mlir.Type) *mlir.Value {
	c := locate(s, op, ref, false)
	if autodiff.KindOf(t) == autodiff.Real {
		return c.derivative(t)
	}
	shadow := c.read(t)
	if primal := mlir.First(op.Results()); primal != nil && s.MayBeConstant(primal) { // code that stays Go may have stored it
		return isNil(shadow).Select(s.Num(primal), shadow).Value
	}
	return shadow.Value
}

func (memory) Store(s *autodiff.Sweep, op *mlir.Op, ref, value *mlir.Value) {
	locate(s, op, ref, true).only(guardOf(op)).write(value)
}

func (memory) Take(s *autodiff.Sweep, op *mlir.Op, ref *mlir.Value, t mlir.Type) *mlir.Value {
	c := locate(s, op, ref, true).only(guardOf(op))
	adjoint := c.derivative(t)
	c.write(s.Zero(t))
	return adjoint
}

func (memory) Add(s *autodiff.Sweep, op *mlir.Op, ref, value *mlir.Value) {
	// With KeepShadows the forward sweep has put each variable that it writes into the table, and no other matters.
	complete, primal := s.Request().KeepShadows, op.Operand(0)
	if complete && s.MayBeAside(primal) && !golang.IsMap(ref.Type()) {
		term := golang.Convert("$3", golang.Spell(value.Type()), golang.SpellElem(ref.Type()))
		text := "if $0.MayHave($1) {\ngomlirAddTo($0.Find(true, $1, false), " + term + ")\n}"
		if s.MayHaveTwin(primal) {
			text = "if $1 != $2 {\n*$2 += " + term + "\n} else " + text
		}
		golang.Call(s, nil, []*mlir.Value{tableFor(s, primal), primal, ref, value}, golang.ConductQuiet, text)
		return
	}
	c := locate(s, op, ref, !complete)
	if golang.IsMap(ref.Type()) {
		c = c.only(not(isNil(s.Num(c.ref))).Value)
	}
	c.write(s.Sum(c.read(value.Type()).Value, value))
}
