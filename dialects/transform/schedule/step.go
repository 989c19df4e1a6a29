package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/transform"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// A Step is one run of an op of a schedule. It edits the program through its rewriter, within [Step.Each].
type Step struct {
	*rewrite.Rewriter
	// Op is the op of the schedule.
	Op *mlir.Op

	in      *interpreter
	handles frame
	// position is that of the target that Each is at.
	position int
}

// Ops returns the ops that an operand of the step stands for.
func (s *Step) Ops(operand *mlir.Value) []*mlir.Op { return s.handles[operand].ops }

// Params returns the parameters that an operand of the step stands for.
func (s *Step) Params(operand *mlir.Value) []mlir.Attribute { return s.handles[operand].params }

// Give adds ops to what result i of the step stands for. It leaves out each that is nil.
func (s *Step) Give(i int, ops ...*mlir.Op) {
	h := s.handles[s.Op.Result(i)]
	for _, op := range ops {
		h.ops = append(h.ops, mlir.Maybe(op)...)
	}
}

// GiveParams is [Step.Give] for parameters.
func (s *Step) GiveParams(i int, params ...mlir.Attribute) {
	h := s.handles[s.Op.Result(i)]
	h.params = append(h.params, params...)
}

// Each calls f for each op of the first operand, until it fails. Each call is a rewrite that has the step's name.
func (s *Step) Each(f func(target *mlir.Op) error) error {
	return s.eachOf(s.Ops(s.Op.Operand(0)), f)
}

func (s *Step) eachOf(targets []*mlir.Op, f func(target *mlir.Op) error) error {
	for s.position = range targets {
		target := targets[s.position]
		if target.Erased() {
			return fmt.Errorf("has already erased its '%s': the handle has that twice, or an op that it was in", target.Name())
		}
		if err := s.reach(target); err != nil {
			return err
		}
		var err error = &halt{isFinal: true}
		s.Attempt(s.Op.Name(), target, func() {
			if target.Block() != nil {
				s.StandAt(target)
			}
			if err = f(target); err != nil {
				s.Decline(err.Error())
			}
		})
		if err != nil {
			return s.failureAt(target, err)
		}
		if err := s.afford(0); err != nil {
			return err
		}
	}
	return nil
}

func (s *Step) failureAt(target *mlir.Op, err error) error {
	if _, ok := errors.AsType[*halt](err); ok {
		return err
	}
	return s.Op.Errorf("does not apply to '%s': %v", target.Name(), err).Notef(target.Loc(), "that op is here")
}

// eachOp returns the action that calls f for each target.
func eachOp(f func(s *Step, target *mlir.Op) error) Action {
	return func(s *Step) error { return s.Each(func(target *mlir.Op) error { return f(s, target) }) }
}

// each is [eachOp] for targets that must be a T. The noun says what that is.
func each[T any](noun string, f func(s *Step, target T) error) Action {
	return eachOp(func(s *Step, op *mlir.Op) error {
		target, ok := mlir.As[T](op)
		if !ok {
			return errors.New("it is no " + noun)
		}
		return f(s, target)
	})
}

// within calls f, which may edit by other means than the step's rewriter, for each target. Its failure ends the schedule.
func (s *Step) within(f func(target *mlir.Op) error) error {
	for _, target := range s.Ops(s.Op.Operand(0)) {
		if target.Erased() {
			continue
		}
		if err := s.visit(visitsToStart + sizeOf(target)); err != nil {
			return err
		}
		// The step shows in a trace as a heading, before the rewrites that it is made of.
		if !s.Attempt(s.Op.Name(), target, func() { s.Modify(target, func() {}) }) {
			return &halt{isFinal: true}
		}
		err := f(target)
		s.in.resume()
		s.Rewriter = s.in.rewriter
		if _, ok := errors.AsType[*halt](err); ok {
			return err
		}
		if err != nil {
			return final(slices.Concat(mlir.DiagnosticsOf(err, target), mlir.Diagnostics{s.Op.Errorf("has failed on '%s'", target.Name())}))
		}
		if err := s.afford(0); err != nil {
			return err
		}
	}
	return nil
}

// drive runs a driver on what is in target.
func (s *Step) drive(target *mlir.Op, d rewrite.Driver) error {
	// Constants would be hoisted out of a target that is not isolated, where the driver does not look.
	d.KeepConstants = d.KeepConstants || !target.Has(mlir.IsolatedFromAbove)
	d.Watcher = rewrite.Watchers(s.in.run.Watcher(), meter{s})
	_, err := d.Run(s.in.run.Context(), target)
	return cmp.Or(s.afford(0), err)
}

// runPasses runs passes on target.
func (s *Step) runPasses(target *mlir.Op, steps ...pass.Step) error {
	// The tracker does not hear a pass.
	before := sizeOf(target)
	defer func() {
		s.in.visits += int64(before)
		s.in.made += max(sizeOf(target)-before, 0)
	}()
	if target == s.in.run.Op {
		return s.in.run.Apply(steps...)
	}
	if !target.Has(mlir.IsolatedFromAbove) {
		return errors.New("a pass runs only on an op that is isolated from above, such as a function")
	}
	return s.in.run.Parallel([]*mlir.Op{target}, func(r *pass.Run) error { return r.Apply(steps...) })
}

func (s *Step) flag(name string) bool {
	value := s.Op.Prop(name)
	return value != nil && value != mlir.False
}

func (s *Step) number(name string) int64 { return mlir.IntValue(s.Op.Prop(name)) }

func (s *Step) numbers(name string) []int64 { return transform.Numbers(s.Op, name) }

func (s *Step) text(name string) string { return mlir.StringValue(s.Op.Prop(name)) }

// word returns the case of an enum property.
func (s *Step) word(name string) string {
	info := s.Op.Info()
	return info.Props()[info.PropIndex(name)].Is.(*mlir.EnumDef).Text(mlir.EnumValue(s.Op.Prop(name)))
}

// sizes returns, for the current target, the list that a property and a group of operands hold together.
// A handle has an entry for each target, or one for all.
func (s *Step) sizes(target *mlir.Op, name string, group int) (sizes shaped.Indices, err error) {
	if slices.Contains(s.numbers("scalable_sizes"), 1) || slices.Contains(s.numbers("scalable_sizes"), -1) {
		return nil, errors.New("scalable sizes are not supported")
	}
	sizes = shaped.Join(s.numbers(name), s.Op.OperandGroup(group))
	for i, size := range sizes {
		if size.Value != nil {
			if sizes[i], err = s.sizeFor(target, size.Value); err != nil {
				return nil, err
			}
		}
	}
	return sizes, nil
}

func (s *Step) sizeFor(target *mlir.Op, operand *mlir.Value) (shaped.Index, error) {
	h, targets := s.handles[operand], len(s.Ops(s.Op.Operand(0)))
	if h.len() != 1 && h.len() != targets {
		return shaped.Index{}, fmt.Errorf("a handle has %d sizes for %d ops", h.len(), targets)
	}
	return h.size(s.position%h.len(), target)
}

// allSizes returns each entry of a handle as a size.
func (s *Step) allSizes(target *mlir.Op, operand *mlir.Value) (sizes shaped.Indices, err error) {
	h := s.handles[operand]
	sizes = make(shaped.Indices, h.len())
	for i := range sizes {
		if sizes[i], err = h.size(i, target); err != nil {
			return nil, err
		}
	}
	return sizes, nil
}

// size returns entry i as a number, or as a value that target can use.
func (h *handle) size(i int, target *mlir.Op) (shaped.Index, error) {
	if len(h.ops) == 0 {
		if n, ok := h.params[i].(*mlir.IntegerAttr); ok && n.Int64() >= 0 {
			return shaped.Index{N: n.Int64()}, nil
		}
		return shaped.Index{}, fmt.Errorf("%s is no size", mlir.Brief(h.params[i]))
	}
	op := h.ops[i]
	if op.Erased() || len(op.Results()) != 1 || op.Result(0).Type() != mlir.Index {
		return shaped.Index{}, fmt.Errorf("'%s' does not give one index, so it is no size", op.Name())
	}
	size := shaped.Index{Value: op.Result(0)}.Folded()
	if user := op.Block().Ancestor(target); size.Value != nil && (user == nil || !op.IsBefore(user)) {
		return size, fmt.Errorf("the size that '%s' gives is not computed before it", op.Name())
	}
	return size, nil
}

// constants is [Step.sizes] for a list that must be known.
func (s *Step) constants(target *mlir.Op, name string, group int) ([]int64, error) {
	sizes, err := s.sizes(target, name, group)
	if err == nil && len(sizes.Values()) > 0 {
		err = errors.New("the step needs constants, not values that are computed")
	}
	return sizes.Static(), err
}

// only returns the one op of operand i.
func (s *Step) only(i int) (*mlir.Op, error) {
	if ops := s.Ops(s.Op.Operand(i)); len(ops) != 1 {
		return nil, fmt.Errorf("needs one op in operand %d, not %d", i, len(ops))
	}
	return s.Ops(s.Op.Operand(i))[0], nil
}
