package patterns

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/dialects/pdl"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// A draft holds back the edits of a rewrite until its end or the next native call, so that none is made unless all are valid.
type draft struct {
	*attempt
	root    *mlir.Op
	builder *mlir.Builder
	// made has the ops of which the rewriter knows nothing yet.
	made     []edit
	removals []edit
	orphans  []*mlir.Value
}

// An edit is the op that a step of the rewrite makes or removes, and for a replacement the values.
type edit struct {
	step, op *mlir.Op
	values   []*mlir.Value
}

func (a *attempt) rewrite(root *mlir.Op) {
	d := &draft{attempt: a, root: root, builder: a.r.At(mlir.Before(root))}
	d.builder.OnInsert = nil
	end := a.op.Rewrite()
	if call := a.rewrites[end.Op()]; call != nil {
		call(a.r, append([]Entity{{Op: root}}, a.entities(end.ExternalArgs())...))
		return
	}
	ok := true
	for step := range end.BodyRegion().Ops() {
		ok = ok && d.run(step)
	}
	if !ok || !d.commit() {
		for _, each := range slices.Backward(d.made) {
			each.op.Erase()
		}
	}
	for ; len(d.orphans) > 0; d.orphans = d.orphans[1:] {
		if op := d.orphans[0].Op(); op != nil && !op.Erased() && mlir.IsDead(op) {
			d.orphans = append(d.orphans, op.Operands()...)
			a.r.Erase(op)
		}
	}
}

func isGone(e Entity) bool {
	return e.Op != nil && e.Op.Erased() || slices.ContainsFunc(e.Values, func(v *mlir.Value) bool { return v.Op() != nil && v.Op().Erased() })
}

func (d *draft) run(step *mlir.Op) bool {
	if d.rewrites[step] != nil && !d.commit() {
		return false
	}
	args := d.entities(step.Operands())
	if slices.ContainsFunc(args, isGone) {
		return d.refuse(step, "uses an op that is erased")
	}
	switch step.Def() {
	case pdl.OperationDef:
		return d.build((*pdl.OperationOp)(step))
	case pdl.ResultDef, pdl.ResultsDef:
		e, ok := pick(step, args[0].Op)
		d.bound[step.Result(0)] = e
		return ok || d.refuse(step, "asks for a result that '%s' does not have", args[0].Op.Name())
	case pdl.RangeDef:
		d.bound[step.Result(0)] = joined(args)
	case pdl.EraseDef:
		d.removals = append(d.removals, edit{step: step, op: args[0].Op})
	case pdl.ReplaceDef:
		values := joined(args[1:]).Values
		if (*pdl.ReplaceOp)(step).ReplOperation() != nil {
			values = args[1].Op.Results()
		}
		d.removals = append(d.removals, edit{step, args[0].Op, values})
	case pdl.ApplyNativeRewriteDef:
		results := d.rewrites[step](d.r, args)
		for i, v := range step.Results() {
			if i >= len(results) || !results[i].fits(v.Type()) {
				return d.refuse(step, "did not give result #%d", i)
			}
			d.bound[v] = results[i]
		}
	}
	return true
}

func joined(parts []Entity) (all Entity) {
	for _, part := range parts {
		all.Values, all.Types = append(all.Values, part.Values...), append(all.Types, part.Types...)
	}
	return all
}

func (d *draft) build(step *pdl.OperationOp) bool {
	name, _ := step.OpName()
	info, operands := d.r.Context().OpNamed(name), d.entities(step.OperandValues())
	parts := &mlir.Parts{Operands: joined(operands).Values, Results: joined(d.entities(step.TypeValues())).Types}
	statesSizes := slices.Contains(step.AttributeNames(), mlir.OperandSegmentSizes)
	if def := info.Def(); def != nil && len(def.Operands) == len(operands) && !statesSizes {
		parts.Operands = nil
		for _, group := range operands {
			parts.OperandGroups = append(parts.OperandGroups, group.Values)
		}
	}
	isUnknown := func(v *mlir.Value) bool {
		_, known := d.lookUp(v)
		return !known
	}
	if types := step.TypeValues(); len(types) == 0 || slices.ContainsFunc(types, isUnknown) {
		parts.Results = nil
		if old := step.Replaced(); old != nil {
			parts.Results = mlir.TypesOf(d.bound[old].Op.Results())
		}
	}
	var options []mlir.Option
	for i, attr := range d.entities(step.AttributeValues()) {
		options = append(options, mlir.With(step.AttributeNames()[i], attr.Attr))
	}
	if d.root.Erased() {
		d.builder.Point = d.r.Point
	}
	b := d.builder
	if block := b.Point.Block; block != nil && info.Has(mlir.Terminator) {
		// It is valid only as the last op, so it waits behind the one that it is to succeed.
		b = b.At(mlir.AtEnd(block))
	}
	op := b.Build(info, parts, options...)
	d.bound[step.Handle()], d.made = Entity{Op: op}, append(d.made, edit{step: step.Op(), op: op})
	if err := verify.Op(op); err != nil {
		return d.refuse(step.Op(), "would be invalid: %s", mlir.DiagnosticsOf(err, op)[0].Message)
	}
	return true
}

// commit makes the edits so far, if they leave valid IR.
func (d *draft) commit() bool {
	var info dominance.Info
	// All that was matched through operands is defined before the root, and so before its users.
	mayBeLate := len(d.others) > 0 || len(d.constraints)+len(d.rewrites) > 0
	reaches := func(v *mlir.Value, user *mlir.Op) bool {
		return v.Op() != user && (!mayBeLate && v.Op() != d.root || info.ValueDominates(v, user))
	}
	for _, each := range d.made {
		if slices.ContainsFunc(each.op.Operands(), func(v *mlir.Value) bool { return !reaches(v, each.op) }) {
			return d.refuse(each.step, "would use a value before it is defined")
		}
	}
	for i, each := range d.removals {
		mayBeLate = mayBeLate || each.op != d.root
		if !d.mayRemove(each, d.removals[:i], reaches) {
			return false
		}
	}
	if !d.keepsTerminators() {
		return false
	}
	for _, each := range d.made {
		d.r.Insert(each.op)
	}
	for _, each := range d.removals {
		d.orphans = append(d.orphans, each.op.Operands()...)
		if each.step.Def() == pdl.EraseDef {
			d.r.Erase(each.op)
		} else {
			d.r.Replace(each.op, each.values...)
		}
	}
	d.made, d.removals = nil, nil
	return true
}

// keepsTerminators reports whether each block that gains or loses a terminator is left with one, which passes on the same types.
func (d *draft) keepsTerminators() bool {
	isRemoved := func(op *mlir.Op) bool {
		return slices.ContainsFunc(d.removals, func(e edit) bool { return e.op == op })
	}
	for _, each := range d.made {
		if !each.op.Has(mlir.Terminator) {
			continue
		}
		switch old := each.op.Prev(); {
		case old == nil || !isRemoved(old) || !old.MightHave(mlir.Terminator):
			return d.refuse(each.step, "would make a terminator without removing one")
		case old.Def() != nil && !mlir.HaveTypes(each.op.Operands(), mlir.TypesOf(old.Operands())):
			return d.refuse(each.step, "would pass on other types than '%s' does", old.Name())
		}
	}
	for _, each := range d.removals {
		block := each.op.Block()
		if !each.op.MightHave(mlir.Terminator) || block.Region().HasOneBlock() && block.Parent().MightHave(mlir.NoTerminator) {
			continue
		}
		last := block.Last()
		for last != nil && isRemoved(last) {
			last = last.Prev()
		}
		if last == nil || !last.MightHave(mlir.Terminator) {
			return d.refuse(each.step, "would leave a block without a terminator")
		}
	}
	return true
}

func (d *draft) mayRemove(e edit, earlier []edit, reaches func(*mlir.Value, *mlir.Op) bool) bool {
	isGone := func(op *mlir.Op) bool {
		return slices.ContainsFunc(earlier, func(e edit) bool { return op != nil && e.op.Contains(op) })
	}
	replaces := e.step.Def() == pdl.ReplaceDef
	switch want := mlir.TypesOf(e.op.Results()); {
	case isGone(e.op), slices.ContainsFunc(e.values, func(v *mlir.Value) bool { return v.Op() == e.op || isGone(v.Op()) }):
		return d.refuse(e.step, "needs an op that it has removed")
	case replaces && !mlir.HaveTypes(e.values, want):
		return d.refuse(e.step, "gives (%s), but the op gives (%s)", mlir.TypeList(mlir.TypesOf(e.values)), mlir.TypeList(want))
	}
	for i, result := range e.op.Results() {
		users := slices.Collect(result.Users())
		for _, each := range earlier {
			for j, v := range each.values {
				if v == result {
					users = slices.AppendSeq(users, each.op.Result(j).Users())
				}
			}
		}
		for _, user := range users {
			if !isGone(user) && (!replaces || !reaches(e.values[i], user)) {
				return d.refuse(e.step, "would leave '%s' without an operand", user.Name())
			}
		}
	}
	return true
}
