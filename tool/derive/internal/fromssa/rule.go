package fromssa

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/derive/internal/source"
)

func isFloatSlice(t types.Type) bool { return is[*types.Slice](t) && IsFloat(elemOf(t)) }

// ruleOf returns the function that a directive names. That must be what //gomlir:grad would give for all of fn's floats and
// slices of floats.
func (l *library) ruleOf(marked *source.Marked) (*ssa.Function, *mlir.Diagnostic) {
	fn, name, at := marked.Func, marked.Rule.Args[0], l.Locate(marked.Rule.Pos)
	signature := fn.Signature()
	if signature.Results().Len() != 1 || !IsFloat(signature.Results().At(0).Type()) {
		return nil, mlir.Errorf(at, "a function with a rule must return one float")
	} else if signature.TypeParams().Len()+signature.RecvTypeParams().Len() > 0 {
		return nil, mlir.Errorf(at, "a generic function can have no rule: give one to a function that calls it")
	}
	unnamed := func(t types.Type) *types.Var { return types.NewParam(token.NoPos, nil, "", t) }
	params, results := []*types.Var{}, []*types.Var{unnamed(signature.Results().At(0).Type())}
	for _, t := range partsOf(signature.Params()) {
		if params = append(params, unnamed(t)); isFloatSlice(t) {
			params = append(params, unnamed(t))
		} else if IsFloat(t) {
			results = append(results, unnamed(t))
		}
	}
	wanted := types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), types.NewTuple(results...), false)
	object := fn.Pkg().Scope().Lookup(name)
	if receiver := signature.Recv(); receiver != nil {
		object, _, _ = types.LookupFieldOrMethod(receiver.Type(), false, fn.Pkg(), name)
	}
	rule, _ := object.(*types.Func)
	if rule == nil || !types.Identical(rule.Signature(), wanted) ||
		signature.Recv() != nil && !types.Identical(rule.Signature().Recv().Type(), signature.Recv().Type()) {
		return nil, mlir.Errorf(at, "the rule %s must be declared as %s is, with the type %s", name, fn.Name(),
			types.TypeString(wanted, types.RelativeTo(fn.Pkg())))
	}
	return l.ssa.FuncValue(rule), nil
}

// applyRule calls the rule in place of fn, and has the value depend on each argument by the slope that it gives.
// The rule is imported at a lower order, as its own derivatives are the next higher ones of fn.
func (b *body) applyRule(fn *ssa.Function, args []value) value {
	rule, params := b.rules[declared(fn)], paramTypes(fn)
	var inputs []value
	var others value
	slopes := map[int]*mlir.Value{}
	first := len(params) - fn.Signature.Params().Len()
	for i, t := range params {
		inputs = append(inputs, args[i])
		if i >= first && isFloatSlice(t) {
			n := b.length(args[i][0])
			slopes[i] = golang.Make(b, b.irType(t), value{n, n})
			inputs = append(inputs, value{slopes[i]})
		} else if b.HasFloats(t) && (i < first || !IsFloat(t)) {
			others = append(others, args[i]...)
		}
	}
	results := b.callAt(b.order-1, rule, inputs)
	y, results := golang.Detach(b, results[0]), results[1:]
	depend := func(y, x, slope *mlir.Value) *mlir.Value {
		return golang.Depend(b, y, b.resize(x, y.Type(), false), b.resize(slope, y.Type(), false))
	}
	for i, t := range params {
		if x := mlir.First(args[i]); i >= first && IsFloat(t) {
			y, results = depend(y, x, results[0]), results[1:]
		} else if slopes[i] != nil {
			at := func(slice, j *mlir.Value) *mlir.Value { return b.load(elemOf(t), b.element(elemOf(t), slice, j))[0] }
			y = b.while(value{b.int(0), y},
				func(v value) *mlir.Value { return b.compare(opcode.Less, v[0], b.length(x)) },
				func(v value) value {
					return value{b.apply(opcode.Add, v[0], b.int(1)), depend(v[1], at(x, v[0]), at(slopes[i], v[0]))}
				})[1]
		}
	}
	if others != nil { // this is refused if it is active
		guard := golang.Call(b, []mlir.Type{y.Type()}, others, golang.ConductOpaque, golang.Spell(y.Type())+"(0)")
		guard.SetWhy("the rule of " + fn.Name() + " covers floats and slices of floats, but a derivative may come through another parameter")
		y = depend(y, guard.Outputs()[0], guard.Outputs()[0])
	}
	return value{y}
}
