package patterns

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gomlir/gomlir/dialects/pdl"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// An attempt is one try of a program on an op.
type attempt struct {
	*program
	r     *rewrite.Rewriter
	bound map[*mlir.Value]Entity
	// guesses counts the users that were tried for any of the other ops but the first.
	guesses int
}

// maxGuesses bounds a search whose time could grow as a power of the number of users.
const maxGuesses = 10_000

func (p *program) apply(r *rewrite.Rewriter, op *mlir.Op) {
	a := &attempt{program: p, r: r, bound: map[*mlir.Value]Entity{}}
	if rules.IsGoverned(op) {
		r.Decline("the op around it changes what it computes")
	} else if a.bind(p.root.Handle(), Entity{Op: op}) && a.matchOthers(p.others) {
		a.rewrite(op)
	}
}

// refuse says why the pattern does not apply, and returns false.
func (a *attempt) refuse(at *mlir.Op, format string, args ...any) bool {
	if a.r.Listening() {
		a.r.Decline(fmt.Sprintf("'%s' at %s ", at.Name(), placeOf(at)) + fmt.Sprintf(format, args...))
	}
	return false
}

func placeOf(op *mlir.Op) string {
	if at, ok := op.Loc().Position(); ok {
		return fmt.Sprintf("%s:%d:%d", at.File, at.Line, at.Col)
	}
	return "an unknown place"
}

// bind makes a value of the pattern stand for something, if that is as its op describes.
func (a *attempt) bind(v *mlir.Value, e Entity) bool {
	op := v.Op()
	if known, ok := a.lookUp(v); ok {
		return known.equals(e) || a.refuse(op, "stands for something else")
	}
	if !e.fits(v.Type()) {
		return a.refuse(op, "has nothing to match")
	}
	a.bound[v] = e
	switch op.Def() {
	case pdl.OperationDef:
		return a.bindOp((*pdl.OperationOp)(op), e.Op)
	case pdl.OperandDef, pdl.OperandsDef:
		return len(op.Operands()) == 0 || a.bind(op.Operand(0), Entity{Types: mlir.TypesOf(e.Values)})
	case pdl.AttributeDef:
		return len(op.Operands()) == 0 || a.bind(op.Operand(0), Entity{Types: mlir.Maybe(mlir.TypeOfAttr(e.Attr))})
	case pdl.ResultDef, pdl.ResultsDef:
		if len(e.Values) == 0 || e.Values[0].Op() == nil {
			return a.refuse(op, "does not match: the operand is no result")
		}
		picked, ok := pick(op, e.Values[0].Op())
		return (ok && picked.equals(e) || a.refuse(op, "does not match: the operands are other results")) &&
			a.bind(op.Operand(0), Entity{Op: e.Values[0].Op()})
	}
	return true
}

// lookUp returns what a value stands for, if that is settled.
func (a *attempt) lookUp(v *mlir.Value) (Entity, bool) {
	if e, ok := a.bound[v]; ok {
		return e, true
	}
	if e := given(v.Op()); e != nil {
		return *e, true
	}
	if picksResults(v.Op()) {
		if parent, ok := a.bound[v.Op().Operand(0)]; ok {
			return pick(v.Op(), parent.Op)
		}
	}
	return Entity{}, false
}

// pick returns the results of an op that a pdl.result or pdl.results asks for.
func pick(picker, op *mlir.Op) (e Entity, ok bool) {
	results, groups, index := op.Results(), resultGroups(op), int(mlir.IntValue(picker.PropAt(0)))
	switch {
	case picker.PropAt(0) == nil:
		e.Values = results
	case index < 0:
		return e, false
	case picker.Def() == pdl.ResultsDef && groups != nil:
		if index >= len(groups) {
			return e, false
		}
		e.Values = groups[index]
	case isRange(picker.Result(0)) && index <= len(results):
		// Without fields, a range is all that follows.
		e.Values = results[index:]
	case index < len(results):
		e.Values = results[index : index+1]
	default:
		return e, false
	}
	return e, e.fits(picker.Result(0).Type())
}

func isRange(v *mlir.Value) bool { return pdl.RangeTypeDef.Accepts(v.Type()) }

// segments cuts values as an attribute of sizes says. It returns nil if there is no such attribute.
func segments(op *mlir.Op, name string, values []*mlir.Value) (groups [][]*mlir.Value) {
	if !mlir.I32Array.AcceptsAttr(op.Attr(name)) {
		return nil
	}
	for _, size := range mlir.IntsValue(op.Attr(name)) {
		if size < 0 || size > int64(len(values)) {
			return nil
		}
		groups, values = append(groups, values[:size]), values[size:]
	}
	return groups
}

func (a *attempt) bindOp(want *pdl.OperationOp, op *mlir.Op) bool {
	if name, ok := want.OpName(); ok && name != op.Name() {
		return a.refuse(want.Op(), "does not match: the op is '%s'", op.Name())
	}
	operands := share(want.OperandValues(), op.Operands(), func() [][]*mlir.Value { return operandGroups(op) })
	results := share(want.TypeValues(), op.Results(), func() [][]*mlir.Value { return resultGroups(op) })
	if operands == nil || results == nil {
		return a.refuse(want.Op(), "does not match: the op has %d operands and %d results", len(op.Operands()), len(op.Results()))
	}
	for i, name := range want.AttributeNames() {
		if !a.bind(want.AttributeValues()[i], Entity{Attr: op.Attr(name)}) {
			return false
		}
	}
	for i, v := range want.OperandValues() {
		if !a.bind(v, Entity{Values: slices.Clone(operands[i])}) {
			return false
		}
	}
	for i, v := range want.TypeValues() {
		if !a.bind(v, Entity{Types: mlir.TypesOf(results[i])}) {
			return false
		}
	}
	return true
}

func operandGroups(op *mlir.Op) (groups [][]*mlir.Value) {
	if op.Def() == nil {
		return segments(op, mlir.OperandSegmentSizes, op.Operands())
	}
	for i := range op.Def().Operands {
		groups = append(groups, op.OperandGroup(i))
	}
	return groups
}

func resultGroups(op *mlir.Op) (groups [][]*mlir.Value) {
	if op.Def() == nil {
		return segments(op, mlir.ResultSegmentSizes, op.Results())
	}
	for i := range op.Def().Results {
		groups = append(groups, op.ResultGroup(i))
	}
	return groups
}

// share returns the values for each handle, or nil. One range takes what the other handles leave, and several go by the op's fields.
func share(handles, values []*mlir.Value, fields func() [][]*mlir.Value) [][]*mlir.Value {
	ranges := 0
	for _, handle := range handles {
		if isRange(handle) {
			ranges++
		}
	}
	if ranges > 0 && len(handles) > 1 {
		if groups := fields(); len(groups) == len(handles) {
			return groups
		}
	}
	spare := len(values) - len(handles) + ranges
	if ranges > 1 || spare < 0 || spare > 0 && ranges == 0 {
		return nil
	}
	shares := make([][]*mlir.Value, len(handles))
	for i, handle := range handles {
		n := 1
		if isRange(handle) {
			n = spare
		}
		shares[i], values = values[:n], values[n:]
	}
	return shares
}

// matchOthers tries each user for the next op, until all are found and the constraints hold.
func (a *attempt) matchOthers(others []upward) bool {
	if len(others) == 0 {
		return a.constrain()
	}
	next, before := others[0], a.bound
	if e, ok := a.lookUp(next.operand); ok && len(e.Values) > 0 {
		for user := range e.Values[0].Users() {
			if len(others) < len(a.others) {
				a.guesses++
			}
			if a.guesses > maxGuesses {
				return a.refuse(next.op.Op(), "is not found among the first %d users", maxGuesses)
			}
			a.bound = maps.Clone(before)
			if a.bind(next.op.Handle(), Entity{Op: user}) && a.matchOthers(others[1:]) {
				return true
			}
		}
	}
	return a.refuse(next.op.Op(), "matches no user")
}

func (a *attempt) constrain() bool {
	for _, op := range a.matcher {
		call := a.constraints[op]
		if call == nil {
			if _, ok := a.lookUp(op.Result(0)); !ok {
				return a.refuse(op, "has nothing to match")
			}
			continue
		}
		results, holds := call(a.entities(op.Operands()))
		if holds == (*pdl.ApplyNativeConstraintOp)(op).IsNegated() {
			return a.refuse(op, "does not hold")
		}
		if len(results) < len(op.Results()) {
			return a.refuse(op, "gave %d results", len(results))
		}
		for i, v := range op.Results() {
			if !a.bind(v, results[i]) {
				return false
			}
		}
	}
	return true
}

func (a *attempt) entities(handles []*mlir.Value) []Entity {
	list := make([]Entity, len(handles))
	for i, v := range handles {
		list[i], _ = a.lookUp(v)
	}
	return list
}
