package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/mlir"
)

// customs holds the functions that are made for the ops enzyme.custom_reverse_rule in a module.
type customs struct {
	// parts has a function for each part of a rule, and callers one that calls each function with a rule.
	parts, callers map[*mlir.Op]*mlir.Op
}

func (t target) customs() *customs {
	return autodiff.Shared(t.module, func() *customs { return &customs{map[*mlir.Op]*mlir.Op{}, map[*mlir.Op]*mlir.Op{}} })
}

// Enter has a function's rule hold even where that is the function to differentiate.
func (t target) Enter(fn *mlir.Op, _ autodiff.Mode) (*mlir.Op, error) {
	callee, ok := mlir.As[*funcs.FuncOp](fn)
	if !ok || enzyme.RuleNames(fn) == nil {
		return fn, nil
	}
	callers := t.customs().callers
	if callers[fn] == nil {
		b := mlir.NewBuilder(fn.Context())
		b.Loc = fn.Loc()
		params, results := callee.Signature()
		caller := funcs.Func(b, callee.SymName()+"_call", callee.FunctionType()).Op()
		mlir.SetVisibility(caller, mlir.Private)
		t.module.Symbols.Insert(caller)
		b.Point = mlir.AtEnd(b.AddBlock(caller.Region(0), params...))
		t.Return(b, t.Call(b, fn, caller.Region(0).Args(), results))
		callers[fn] = caller
	}
	return callers[fn], nil
}

// customRule returns the rule that a function's attribute enzyme.custom_rule gives it, or nil.
func (t target) customRule(name string) autodiff.Rule {
	fn := t.module.Symbols.Lookup(name)
	if fn == nil || enzyme.RuleNames(fn) == nil {
		return nil
	}
	return autodiff.Custom{Reverse: func(s *autodiff.Sweep, call *mlir.Op) func() {
		rule := t.chooseRule(s, call, enzyme.RuleNames(fn))
		switch {
		case rule == nil:
			s.Errorf("none of the rules that @%s names is an enzyme.custom_reverse_rule of its type for what is active in this call", name)
		case s.Request().Width > 1:
			s.Errorf("an enzyme.custom_reverse_rule serves only a width of 1")
		default:
			return t.applyRule(s, call, rule)
		}
		return nil
	}}
}

// chooseRule returns the rule that differentiates all that is active in a call and the least else, or nil.
func (t target) chooseRule(s *autodiff.Sweep, call *mlir.Op, names []string) (best *enzyme.RuleOp) {
	values := slices.Concat(call.Operands(), call.Results())
	signature := s.Context().FunctionType(mlir.TypesOf(call.Operands()), mlir.TypesOf(call.Results()))
	least := len(values) + 1
	for _, name := range names {
		rule, ok := mlir.As[*enzyme.RuleOp](t.module.Symbols.Lookup(name))
		if !ok || rule.FunctionType() != signature {
			continue
		}
		request, count, serves := enzyme.RequestOf(rule), 0, true
		for i, activity := range slices.Concat(request.Args, request.Results) {
			if activity.HasAdjoint() || activity.HasShadow() {
				count++
			} else if s.Active(values[i]) {
				serves = false
			}
		}
		if serves && count < least {
			best, least = rule, count
		}
	}
	return best
}

func (t target) applyRule(s *autodiff.Sweep, call *mlir.Op, rule *enzyme.RuleOp) (backward func()) {
	request := enzyme.RequestOf(rule)
	primal, reverse := rule.Parts()
	var copies mlir.Mapping
	var stacks, args []*mlir.Value
	for op := range rule.Body().Ops() {
		if len(op.Results()) == 0 {
			continue
		}
		if init, ok := mlir.As[*enzyme.InitOp](s.Clone(op, &copies)); ok {
			init.SetHeap(true)
			stacks = append(stacks, init.Storage())
		}
	}
	for i, v := range call.Operands() {
		args = append(args, v)
		if request.Args[i].HasShadow() {
			args = append(args, s.Shadow(v))
		}
	}
	s.Replace(call, t.callPart(s, rule, primal.Op(), args, &copies)...)
	return func() {
		var seeds []*mlir.Value
		for i, v := range call.Results() {
			if request.Results[i].HasAdjoint() {
				seeds = append(seeds, s.Adjoint(v))
			}
		}
		adjoints := t.callPart(s, rule, reverse.Op(), seeds, &copies)
		for i, v := range call.Operands() {
			if request.Args[i].HasAdjoint() {
				s.Accumulate(v, adjoints[0])
				adjoints = adjoints[1:]
			}
		}
		for _, stack := range stacks {
			enzyme.Free(s, stack)
		}
	}
}

// callPart calls a part of a rule, which also takes the copies of what it uses from the rule's body.
func (t target) callPart(s *autodiff.Sweep, rule *enzyme.RuleOp, part *mlir.Op, args []*mlir.Value, copies *mlir.Mapping) []*mlir.Value {
	shared, parts := derivbuild.Captured(part.Region(0)), t.customs().parts
	results := part.Prop("function_type").(*mlir.FunctionType).Results()
	if parts[part] == nil {
		suffix := map[*mlir.OpDef]string{enzyme.RulePrimalDef: "_primal", enzyme.RuleReverseDef: "_reverse"}[part.Def()]
		parts[part] = derivbuild.Outline(t.module.Symbols, rule.SymName()+suffix, part.Region(0), shared, results)
	}
	for _, v := range shared {
		args = append(args, copies.Value(v))
	}
	return t.Call(s.Builder, parts[part], args, results)
}
