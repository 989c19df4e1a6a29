package deriv

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

func (a *answerer) callee(op *mlir.Op) *mlir.Op {
	return a.Symbols.Lookup(mlir.StringValue(op.Prop("fn")))
}

// checkCallee refuses what the verifier lets pass: a request for an unregistered op.
func (a *answerer) checkCallee(op *mlir.Op) error {
	if name, ok := op.Prop("fn").(*mlir.SymbolRefAttr); ok && !mlir.Is[mlir.Function](a.callee(op)) {
		return fmt.Errorf("refers to %s, which is no function that gomlir can read", name)
	}
	return nil
}

func signatureOf(fn *mlir.Op) (args, results []mlir.Type) {
	function, _ := mlir.As[mlir.Function](fn)
	return function.Signature()
}

// An output is one result of a request, or with wide set one for each lane.
type output struct {
	typ  mlir.Type
	wide bool
}

type outputs []output

// types returns those of the values that a derivative returns for the outputs.
func (list outputs) types(width int) (types []mlir.Type) {
	for _, out := range list {
		types = append(types, out.typ)
		if out.wide {
			types = append(types, slices.Repeat([]mlir.Type{out.typ}, width-1)...)
		}
	}
	return types
}

// outputsOf returns what a derivative returns for the function's results, and then for its arguments: see [autodiff.Request].
func outputsOf(fn *mlir.Op, r autodiff.Request) (results, derivatives outputs) {
	params, returned := signatureOf(fn)
	for i, t := range returned {
		if r.Results[i].Needed() {
			results = append(results, output{t, false})
		}
		if r.Results[i].HasShadow() {
			results = append(results, output{t, true})
		}
	}
	for i, t := range params {
		if r.Args[i].HasAdjoint() {
			derivatives = append(derivatives, output{t, true})
		}
	}
	return results, derivatives
}

func (a *answerer) answerCall(r *rewrite.Rewriter, op *mlir.Op) error {
	return a.callDerivative(r, op, a.callee(op), enzyme.RequestOf(op), op.Operands())
}

// callDerivative replaces a request with a call, taking its wide inputs apart and putting its wide outputs together.
func (a *answerer) callDerivative(r *rewrite.Rewriter, op, fn *mlir.Op, request autodiff.Request, inputs []*mlir.Value) error {
	d, err := a.derivativeFor(op, fn, request)
	if err != nil {
		return err
	}
	lanes := laneSet{Builder: r.Builder, width: request.Width}
	results, derivatives := outputsOf(fn, request)
	all := slices.Concat(results, derivatives)
	values := a.Target(fn).Call(r.Builder, d.Func, lanes.splitInputs(request, inputs), all.types(request.Width))
	lanes.copyBack()
	r.Replace(op, lanes.joinOutputs(all, values, op.Results())...)
	return nil
}

// answerRegion moves a request's region into a function, which takes what the region captures as constants.
func (a *answerer) answerRegion(r *rewrite.Rewriter, op *mlir.Op) error {
	holder, ok := mlir.Enclosing[mlir.Function](op)
	if !ok || a.Target(holder) == nil {
		return errors.New("must be in a function that can be differentiated")
	}
	body, target, request := op.Region(0), a.Target(holder), enzyme.RequestOf(op)
	var captured []*mlir.Value
	for inner := range body.Walk() {
		for _, v := range inner.Operands() {
			if !body.Contains(v.Region()) && !slices.Contains(captured, v) {
				captured = append(captured, v)
			}
		}
	}
	var params []autodiff.Param
	for _, v := range slices.Concat(captured, body.Args()) {
		params = append(params, autodiff.Param{Type: v.Type(), Of: -1})
	}
	b := mlir.NewBuilder(op.Context())
	b.Loc = op.Loc()
	name, _ := mlir.SymbolNameOf(holder)
	results := mlir.TypesOf(enzyme.Yields(body)[0].Operands())
	fn := target.Func(b, holder.Op(), name+"_region", params, results)
	if _, returned := signatureOf(fn); len(returned) != len(results) {
		return errors.New("may yield only one value in this kind of function")
	}
	a.Symbols.Insert(fn)
	var copies mlir.Mapping
	entry := b.AddBlock(fn.Region(0), mlir.TypesOf(slices.Concat(captured, body.Args()))...)
	copies.SetAll(captured, entry.Args()[:len(captured)])
	b.CloneRegion(body, fn.Region(0), nil, &copies)
	target.Branch(b.At(mlir.AtEnd(entry)), entry.Next(), entry.Args()[len(captured):]...)
	for _, yield := range enzyme.Yields(fn.Region(0)) {
		target.Return(b.At(mlir.Before(yield)), yield.Operands())
		yield.Erase()
	}
	request.Args = append(slices.Repeat([]autodiff.Activity{autodiff.Const}, len(captured)), request.Args...)
	err := a.callDerivative(r, op, fn, request, slices.Concat(captured, op.Operands()))
	fn.Erase()
	return err
}

// answerJacobian makes one reverse sweep, with a lane for each active result.
func (a *answerer) answerJacobian(r *rewrite.Rewriter, op *mlir.Op) error {
	fn, request := a.callee(op), enzyme.RequestOf(op)
	_, results := signatureOf(fn)
	var active []mlir.Type
	for i, activity := range request.Results {
		request.Results[i] = autodiff.ConstNoNeed
		if activity.HasAdjoint() {
			request.Results[i], active = autodiff.ActiveNoNeed, append(active, results[i])
		}
	}
	request.Width = max(len(active), 1)
	d, err := a.derivativeFor(op, fn, request)
	if err != nil {
		return err
	}
	args, target := slices.Clone(op.Operands()), a.Target(fn)
	for i, t := range active {
		for lane := range active {
			args = append(args, target.Constant(r.Builder, t, map[bool]float64{true: 1}[lane == i]))
		}
	}
	_, derivatives := outputsOf(fn, request)
	byArgs := target.Call(r.Builder, d.Func, args, derivatives.types(request.Width))
	var byResults []*mlir.Value
	for lane := range active {
		for i := lane; i < len(byArgs); i += len(active) {
			byResults = append(byResults, byArgs[i])
		}
	}
	r.Replace(op, byResults...)
	return nil
}
