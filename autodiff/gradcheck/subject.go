package gradcheck

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
)

// A subject is a function, in a private copy of its module, as a map from one list of floats to another.
type subject struct {
	Config
	module *autodiff.Module
	fn     mlir.Function
	args   []any
	// buffers has the type of the memory behind each argument, or nil unless that holds floats.
	buffers []*mlir.MemRefType
	// inputs names the floats of the arguments in Wrt, and point has them.
	inputs []place
	point  []float64
	// outputs names the floats of the results and then of the buffers, and value has them after a run at point.
	outputs []place
	value   []float64
	// results and leaks are those of that run too.
	results []interp.Typed
	leaks   int
}

// A place is one float of an argument or a result.
type place struct {
	isArg, alone      bool
	position, element int
}

func (p place) String() string {
	text := fmt.Sprint("result #", p.position)
	if p.isArg {
		text = fmt.Sprint("%arg", p.position)
	}
	if p.alone {
		return text
	}
	return fmt.Sprintf("%s[%d]", text, p.element)
}

func placesIn(t interp.Typed, isArg bool, position int) (places []place) {
	for i := range floatsOf(t) {
		places = append(places, place{isArg, mlir.AnyFloat.Accepts(t.Type), position, i})
	}
	return places
}

func isReal(t mlir.Type) bool { return autodiff.KindOf(t) == autodiff.Real }

func newSubject(c Config, fn mlir.OpLike, args []any) (*subject, error) {
	table := fn.Op().Parent()
	if !mlir.Is[mlir.Function](fn) || table == nil || !table.Has(mlir.HasSymbolTable) {
		return nil, fn.Op().Errorf("is not a function in a module")
	}
	module, err := autodiff.NewModule(mlir.NewBuilder(table.Context()).Clone(table, nil))
	if err != nil {
		return nil, err
	}
	s := &subject{Config: c, module: module, args: args}
	name, _ := mlir.SymbolNameOf(fn)
	s.fn, _ = mlir.As[mlir.Function](module.Symbols.Lookup(name))
	if err := s.findInputs(); err != nil {
		return nil, err
	}
	run, err := s.run(s.original(), s.point)
	if err != nil {
		return nil, err
	}
	for i, t := range run.results {
		if isReal(t.Type) {
			s.outputs = append(s.outputs, placesIn(t, false, i)...)
		}
	}
	for i, t := range run.args {
		if s.buffers[i] != nil {
			s.outputs = append(s.outputs, placesIn(t, true, i)...)
		}
	}
	s.value, s.results, s.leaks = s.outputsOf(run.results, run.args), run.results, len(run.leaks)
	return s, nil
}

func (s *subject) findInputs() error {
	params, _ := s.fn.Signature()
	if len(params) != len(s.args) {
		return s.fn.Op().Errorf("takes %d arguments, not %d", len(params), len(s.args))
	}
	var withFloats []int
	for i, t := range params {
		s.buffers = append(s.buffers, bufferType(s.fn.Op().Context(), t, s.args[i]))
		if isReal(t) || s.buffers[i] != nil {
			withFloats = append(withFloats, i)
		}
	}
	if s.Wrt == nil {
		s.Wrt = withFloats
	}
	if len(s.Wrt) == 0 {
		return s.fn.Op().Errorf("has no argument with floats to differentiate by")
	}
	m := s.newMachine()
	for n, i := range s.Wrt {
		switch {
		case i < 0 || i >= len(params):
			return s.fn.Op().Errorf("has no argument #%d to differentiate by", i)
		case !slices.Contains(withFloats, i):
			return s.fn.Op().Errorf("cannot be differentiated by argument #%d, of type %s, which holds no floats", i, mlir.Brief(params[i]))
		case slices.Contains(s.Wrt[:n], i):
			return s.fn.Op().Errorf("cannot be differentiated by argument #%d twice", i)
		}
		arg, err := s.argument(m, i, nil)
		if err != nil {
			return err
		}
		s.inputs, s.point = append(s.inputs, placesIn(arg.view, true, i)...), append(s.point, floatsOf(arg.view)...)
	}
	return nil
}

func (s *subject) newMachine() *interp.Machine {
	m := interp.New(s.module.Symbols.Op(), append([]interp.Library{libc.Library()}, s.Libraries...)...)
	if s.Limits != nil {
		m.Limits = *s.Limits
	}
	return m
}

// outputsOf lists the floats of the results and the buffers, or of their shadows.
func (s *subject) outputsOf(results, args []interp.Typed) (floats []float64) {
	for _, t := range results {
		if t.Type != nil && isReal(t.Type) {
			floats = append(floats, floatsOf(t)...)
		}
	}
	for i, t := range args {
		if s.buffers[i] != nil {
			floats = append(floats, floatsOf(t)...)
		}
	}
	return floats
}

// inputsOf lists the floats of the shadows of the arguments in Wrt.
func (s *subject) inputsOf(args []interp.Typed) (floats []float64) {
	for _, i := range s.Wrt {
		floats = append(floats, floatsOf(args[i])...)
	}
	return floats
}

// partOf returns the entries of a list, with the given places, that belong to one argument or result. It is never nil.
func partOf(list []float64, places []place, isArg bool, position int) []float64 {
	part := []float64{}
	for i, at := range places {
		if at.isArg == isArg && at.position == position {
			part = append(part, list[i])
		}
	}
	return part
}
