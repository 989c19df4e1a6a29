package derive

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/golang/deriv"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/derive/internal/fromssa"
)

// A wrapper is the function that users call. It converts between their types and those of a derivative in IR.
type wrapper struct {
	*request
	*fromssa.Speller
	names map[string]bool

	// params and results are its own. A receiver is the first parameter.
	params, results []variable
	// args are those of the derivative, and outputs is where its results go.
	args     []string
	outputs  []variable
	memories []memory
	// overwrites and appendsTo say what the function may do to each of its parameters.
	overwrites, appendsTo []bool
	// forward and reverse are the two ways to differentiate, in that order. One that is not taken has no Args.
	forward, reverse autodiff.Request
}

type variable struct {
	name string
	typ  types.Type
}

// plan works out the wrapper for a request.
func (r *request) plan(s *fromssa.Speller) *wrapper {
	w := &wrapper{request: r, Speller: s, names: map[string]bool{}}
	w.reverse = autodiff.Request{
		Mode: autodiff.Reverse, KeepShadows: true, GuardDropped: true, Options: autodiff.Options{NoRematerialize: true, TimeFirst: true},
	}
	for _, param := range paramsOf(r.fn) {
		w.names[param.Name()] = true
	}
	var gradients, returned []variable
	for _, param := range paramsOf(r.fn) {
		if result := w.addParam(param); result.name != "" {
			gradients = append(gradients, result)
			if fromssa.IsFloat(result.typ) {
				returned = append(returned, result)
			}
		}
	}
	w.addResults()
	if r.by != nil {
		w.outputs = append(w.outputs, returned...)
		w.results = slices.Insert(w.results, 1, gradients...)
	}
	return w
}

// fresh returns a variable with a name that no other has.
func (w *wrapper) fresh(name string, t types.Type) variable {
	for w.names[name] || w.fn.Pkg().Scope().Lookup(name) != nil {
		name += "_"
	}
	w.names[name] = true
	return variable{name, t}
}

// addParam adds a parameter with its shadows. If its gradient is a result instead, it returns that.
func (w *wrapper) addParam(param *types.Var) (result variable) {
	x := variable{param.Name(), param.Type()}
	if x.name == "" || x.name == "_" {
		x = w.fresh("unnamed", x.typ)
	}
	tangentName, gradientName := "d"+x.name, "d"+x.name
	if w.order() == 2 {
		tangentName, gradientName = "v"+x.name, "h"+x.name
	}
	w.params, w.args = append(w.params, x), append(w.args, w.ToIR(x.typ, x.name))
	w.note(x, itself)
	along, activity := slices.Contains(w.along, x.name), autodiff.Const
	direction := ""
	if along {
		direction = w.addShadow(x, tangentName, tangent)
	}
	switch {
	case !slices.Contains(w.by, x.name):
	case fromssa.IsFloat(x.typ):
		result, activity = w.fresh(gradientName, x.typ), autodiff.Active
	case holds(x.typ, isNumber):
		result, activity = w.fresh(gradientName, x.typ), autodiff.Dup
		w.args = append(w.args, "&"+result.name)
	default:
		activity, w.args = autodiff.Dup, append(w.args, w.addShadow(x, gradientName, gradient))
	}
	w.reverse.Args = append(w.reverse.Args, activity)
	if along {
		w.args = append(w.args, direction)
		w.forward.Args, w.reverse.Args = append(w.forward.Args, autodiff.Dup), append(w.reverse.Args, autodiff.Const)
	} else {
		w.forward.Args = append(w.forward.Args, autodiff.Const)
	}
	return result
}

// addShadow adds a parameter like x, and returns it as an argument.
func (w *wrapper) addShadow(x variable, name string, r role) string {
	shadow := w.fresh(name, x.typ)
	w.params = append(w.params, shadow)
	w.note(shadow, r)
	return w.ToIR(x.typ, shadow.name)
}

func (w *wrapper) addResults() {
	for i, result := range slices.Collect(w.fn.Signature().Results().Variables()) {
		name := result.Name()
		switch {
		case i == 0:
			name = "value"
		case result.Type() == types.Universe.Lookup("error").Type():
			name = "err"
		case name == "" || name == "_":
			name = fmt.Sprint("result", i+1)
		}
		y := w.fresh(name, result.Type())
		w.results = append(w.results, y)
		forward, reverse := autodiff.Const, []autodiff.Activity{autodiff.Const}
		switch {
		case w.by == nil && isDifferentiable(w.Speller, y.typ):
			forward, w.results = autodiff.Dup, append(w.results, w.fresh("d"+y.name, y.typ))
		case i == 0 && w.order() == 2:
			forward, reverse = autodiff.Dup, append(reverse, autodiff.ActiveNoNeed)
		case i == 0:
			reverse[0] = autodiff.Active
		}
		w.forward.Results, w.reverse.Results = append(w.forward.Results, forward), append(w.reverse.Results, reverse...)
	}
	w.outputs = slices.Clone(w.results)
}

func (w *wrapper) differentiate(module *autodiff.Module, fn *mlir.Op) (*mlir.Op, error) {
	var steps []autodiff.Request
	if w.along != nil {
		steps = append(steps, w.forward)
	}
	if w.by != nil {
		steps = append(steps, w.reverse)
	}
	for i, step := range steps {
		name, _ := mlir.SymbolNameOf(fn)
		step.Name = name + map[autodiff.Mode]string{autodiff.Forward: "_tangent", autodiff.Reverse: "_gradient"}[step.Mode]
		derivative, err := module.Differentiate(fn, step)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			w.overwrites = derivative.Overwrites
		}
		fn = derivative.Func
	}
	if w.by == nil {
		return fn, nil
	}
	return fn, seedWithOne(fn)
}

// seedWithOne makes a constant of a gradient's last parameter.
func seedWithOne(gradient *mlir.Op) error {
	fn, _ := mlir.As[*funcs.FuncOp](gradient)
	entry, b := fn.Body().Entry(), mlir.NewBuilder(gradient.Context())
	seed := entry.Arg(len(entry.Args()) - 1)
	b.Point, b.Loc = mlir.AtStart(entry), gradient.Loc()
	seed.ReplaceUses(arith.ConstantFloat(b, seed.Type(), 1))
	entry.EraseArgs(func(arg *mlir.Value) bool { return arg == seed })
	fn.SetFunctionType(b.Context().FunctionType(mlir.TypesOf(entry.Args()), fn.FunctionType().Results()))
	return deriv.Simplify(gradient)
}

// list declares variables, naming a type once for neighbours that share it.
func (w *wrapper) list(variables []variable) string {
	var texts []string
	for i, v := range variables {
		if texts = append(texts, v.name); i+1 == len(variables) || !types.Identical(v.typ, variables[i+1].typ) {
			texts[i] += " " + w.Spell(v.typ)
		}
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

func (w *wrapper) signature() string {
	if w.fn.Signature().Recv() != nil {
		return "func " + w.list(w.params[:1]) + " " + w.name + w.list(w.params[1:]) + " " + w.list(w.results)
	}
	return "func " + w.name + w.list(w.params) + " " + w.list(w.results)
}

func (w *wrapper) doc() string {
	by, along := strings.Join(w.by, ", "), strings.Join(w.along, ", ")
	const added = "\n// It adds to each shadow that it is given, and returns the rest."
	switch {
	case w.along == nil:
		return fmt.Sprintf("// %s computes %s and its gradient by %s.", w.name, w.fn.Name(), by) + added
	case w.by == nil:
		return fmt.Sprintf("// %s computes %s and its derivative in a direction of %s.", w.name, w.fn.Name(), along)
	}
	return fmt.Sprintf("// %s computes %s and the derivative, in a direction of %s, of its gradient by %s.",
		w.name, w.fn.Name(), along, by) + added
}

// text returns the wrapper's declaration, given the symbol of the derivative.
func (w *wrapper) text(derivative string) string {
	call := derivative + "(" + strings.Join(w.args, ", ") + ")"
	var temporaries, results []string
	converted := map[string]string{}
	for i, output := range w.outputs {
		temporaries = append(temporaries, w.fresh(fmt.Sprint("r", i), nil).name)
		converted[output.name] = w.FromIR(output.typ, temporaries[i])
	}
	for _, result := range w.results {
		if text, ok := converted[result.name]; ok {
			result.name = text
		}
		results = append(results, result.name)
	}
	if temporaries != nil {
		call = strings.Join(temporaries, ", ") + " := " + call + "\nreturn " + strings.Join(results, ", ")
	}
	lines := append(w.memoryChecks(), call)
	return fmt.Sprintf("%s\n%s {\n%s\n}", w.doc(), w.signature(), strings.Join(lines, "\n"))
}
