package schedule

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/transform"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A handle is what a value of a schedule stands for: ops or parameters.
type handle struct {
	ops    []*mlir.Op
	params []mlir.Attribute
	// born is the time at which it was last known to be good.
	born int
	// consumer is the step that was given it to consume.
	consumer *mlir.Op
}

func (h *handle) len() int { return len(h.ops) + len(h.params) }

// append adds the entries of another handle from one position up to another.
func (h *handle) append(other *handle, from, to int) {
	if len(other.ops) > 0 {
		h.ops = append(h.ops, other.ops[from:to]...)
	} else {
		h.params = append(h.params, other.params[from:to]...)
	}
}

// check reports whether a value of type t may stand for h.
func (h *handle) check(t mlir.Type) error {
	for _, op := range h.ops {
		if transform.Param.Accepts(t) || transform.NamedOpDef.Accepts(t) && op.Name() != mlir.StringValue(t.(mlir.Defined).Param(0)) {
			return fmt.Errorf("has a handle of type %s for '%s'", t, op.Name())
		}
	}
	for _, param := range h.params {
		if transform.Handle.Accepts(t) || transform.ParamDef.Accepts(t) && mlir.TypeOfAttr(param) != t.(mlir.Defined).Param(0) {
			return fmt.Errorf("has a handle of type %s for %s", t, mlir.Brief(param))
		}
	}
	return nil
}

// A fate is what a step did to an op, which the handles from before that time must learn.
type fate struct {
	step *mlir.Op
	time int
	verb string
	// heir is the op that took its place. Without one, the handles are stale.
	heir *mlir.Op
}

// A tracker keeps handles true to the program.
type tracker struct {
	// clock counts the steps, of which step is the latest, and made counts the new ops.
	clock, made int
	// visits counts how often a step has looked at an op.
	visits int64
	step   *mlir.Op
	fates  map[*mlir.Op]fate
}

func (t *tracker) newHandle(ops []*mlir.Op, params []mlir.Attribute) *handle {
	return &handle{ops: ops, params: params, born: t.clock}
}

func (t *tracker) consume(h *handle) {
	h.consumer = t.step
	for _, target := range h.ops {
		if t.fates[target].time == t.clock {
			continue
		}
		for op := range target.Walk() {
			t.fates[op] = fate{step: t.step, time: t.clock, verb: "consumed"}
			t.visits++
		}
	}
}

// hear follows an op that is replaced with one of the same name.
func (t *tracker) hear(e rewrite.Event) {
	if e.Kind == rewrite.Inserted {
		t.made++
	}
	if e.Kind != rewrite.Replacing || len(e.Values) == 0 {
		return
	}
	f := fate{step: t.step, time: t.clock, verb: "replaced", heir: heirOf(e.Op, e.Values)}
	if old := t.fates[e.Op]; old.verb != "consumed" || old.time != t.clock {
		t.fates[e.Op] = f
	}
}

func heirOf(op *mlir.Op, values []*mlir.Value) (heir *mlir.Op) {
	for _, v := range values {
		if v == nil {
			continue
		}
		if cast, ok := mlir.As[*tensor.CastOp](v); ok && op.Def() != tensor.CastDef {
			v = cast.Source()
		}
		if v.IsArg() || v.Op().Name() != op.Name() || heir != nil && heir != v.Op() {
			return nil
		}
		heir = v.Op()
	}
	return heir
}

// refresh brings a handle up to date for a step that uses it. An op that was erased because nothing needed it drops out.
func (t *tracker) refresh(h *handle, user *mlir.Op) error {
	if h.consumer != nil {
		return stale(user, fate{step: h.consumer, verb: "consumed"}, nil)
	}
	ops := slices.Clone(h.ops)
	for i := range ops {
		for f := t.fates[ops[i]]; f.time > h.born; f = t.fates[ops[i]] {
			if f.heir == nil {
				return stale(user, f, ops[i])
			}
			ops[i] = f.heir
		}
	}
	h.ops = slices.DeleteFunc(ops, (*mlir.Op).Erased)
	return nil
}

func stale(user *mlir.Op, f fate, op *mlir.Op) error {
	what := "it"
	if op != nil {
		what = "its '" + op.Name() + "'"
	}
	return user.Errorf("uses a stale handle: '%s' has %s %s", f.step.Name(), f.verb, what).Notef(f.step.Loc(), "that step is here")
}
