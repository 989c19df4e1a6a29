package derive

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/derive/internal/fromssa"
	"github.com/gomlir/gomlir/tool/derive/internal/source"
)

// A request is for one derivative of a function: a gradient, a tangent, or the gradient of a tangent.
type request struct {
	fn   *types.Func
	name string
	at   mlir.Location
	// by and along name the parameters of the gradient and of the tangent.
	by, along []string
}

func (r *request) order() int { return min(len(r.by), 1) + min(len(r.along), 1) }

// renew finds the function again, after its package has been checked anew.
func (r *request) renew(program *source.Program) {
	for name, object := range program.Root.Info.Defs {
		if fn, ok := object.(*types.Func); ok && name.Pos() == r.fn.Pos() {
			r.fn = fn
		}
	}
}

// paramsOf returns a function's receiver and parameters.
func paramsOf(fn *types.Func) []*types.Var {
	return append(mlir.Maybe(fn.Signature().Recv()), slices.Collect(fn.Signature().Params().Variables())...)
}

func requestsIn(program *source.Program) (requests []*request, err error) {
	marks, faults := program.Marks(program.Root)
	speller := fromssa.NewSpeller(program)
	for _, marked := range marks {
		add := func(suffix string, at token.Pos, by, along []string) {
			r := &request{fn: marked.Func, name: marked.Func.Name() + suffix, at: program.Locate(at), by: by, along: along}
			if fault := r.check(speller); fault != "" {
				faults = append(faults, mlir.Errorf(r.at, "%s", fault))
			}
			requests = append(requests, r)
		}
		if marked.Grad == nil && marked.Tangent == nil {
			continue
		}
		if strings.Contains(marked.Func.String(), "invalid type") && program.Faults != nil {
			return nil, program.Faults
		}
		before := len(faults)
		if marked.Grad != nil {
			add("Grad", marked.Grad.Pos, marked.Grad.Args, nil)
		}
		if marked.Tangent != nil {
			add("Tangent", marked.Tangent.Pos, nil, marked.Tangent.Args)
		}
		if marked.Grad != nil && marked.Tangent != nil && len(faults) == before {
			add("HVP", marked.Tangent.Pos, marked.Grad.Args, marked.Tangent.Args)
		}
	}
	switch {
	case faults != nil:
		return nil, faults
	case requests == nil:
		return nil, errNothing
	}
	return requests, nil
}

// check returns what is wrong with the request, or "".
func (r *request) check(s *fromssa.Speller) string {
	signature, params := r.fn.Signature(), paramsOf(r.fn)
	existing := r.fn.Pkg().Scope().Lookup(r.name)
	if signature.Recv() != nil {
		existing, _, _ = types.LookupFieldOrMethod(signature.Recv().Type(), true, r.fn.Pkg(), r.name)
	}
	switch {
	case signature.TypeParams().Len()+signature.RecvTypeParams().Len() > 0:
		return "a generic function has no one derivative: put the directive on a function that calls an instance of it"
	case r.by != nil && (signature.Results().Len() == 0 || !fromssa.IsFloat(signature.Results().At(0).Type())):
		return "a gradient needs a function whose first result is a float"
	case existing != nil:
		return "the derivative would be " + r.name + ", which is declared already"
	case !s.Nameable(signature):
		return "a parameter or a result has a type that the package does not import"
	}
	for _, name := range slices.Concat(r.by, r.along) {
		i := slices.IndexFunc(params, func(param *types.Var) bool { return param.Name() == name })
		if i < 0 || name == "_" {
			return r.fn.Name() + " has no parameter " + name
		}
		switch t := params[i].Type(); {
		case !isDifferentiable(s, t):
			return name + " has no derivative, as it is no float, and no slice, array, struct, map or pointer with floats"
		case slices.Contains(r.by, name) && holds(t, isNumber) && holds(t, func(t types.Type) bool { return refersToFloats(s, t) }):
			return name + " both holds floats and refers to others, so its gradient can be neither returned nor added: pass a pointer to it"
		}
	}
	return ""
}

func isDifferentiable(s *fromssa.Speller, t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Interface, *types.Signature, *types.Chan:
		return false
	}
	return s.HasFloats(t)
}

func isNumber(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&(types.IsFloat|types.IsComplex) != 0
}

func refersToFloats(s *fromssa.Speller, t types.Type) bool { return !isNumber(t) && s.HasFloats(t) }

// holds reports whether a test is true of t, or if that is a struct or an array, of a part of it.
func holds(t types.Type, test func(types.Type) bool) bool {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return holds(t.Elem(), test)
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(field *types.Var) bool { return holds(field.Type(), test) })
	}
	return test(t)
}
