package gradcheck

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// A derivative is a function with the signature that its request describes.
type derivative struct {
	autodiff.Request
	fn mlir.Function
}

// original returns the function itself, as the derivative by nothing.
func (s *subject) original() derivative {
	params, results := s.fn.Signature()
	none := []autodiff.Activity{autodiff.Const}
	return derivative{autodiff.Request{Args: slices.Repeat(none, len(params)), Results: slices.Repeat(none, len(results))}, s.fn}
}

// differentiate gives every buffer of floats a shadow, as derivatives may flow through one that is not in Wrt.
func (s *subject) differentiate(mode autodiff.Mode, width int) (derivative, error) {
	d, active := s.original(), autodiff.Active
	d.Mode, d.Width, d.Options = mode, width, s.Options
	if mode == autodiff.Forward {
		active = autodiff.Dup
	}
	d.Pointees = make([]mlir.Type, len(d.Args))
	for _, i := range s.Wrt {
		d.Args[i] = active
	}
	params, results := s.fn.Signature()
	for i, buffer := range s.buffers {
		if buffer != nil {
			d.Args[i] = autodiff.Dup
		}
		if buffer != nil && buffer != params[i] {
			d.Pointees[i] = buffer.Elem()
		}
	}
	for i, t := range results {
		if isReal(t) {
			d.Results[i] = active
		}
	}
	made, err := s.module.Differentiate(s.fn, d.Request)
	if err != nil {
		return d, err
	}
	fn := made.Func
	if mode == autodiff.Split {
		fn = s.joinSweeps(made, d.Request)
	}
	d.fn, _ = mlir.As[mlir.Function](fn)
	return d, verify.Op(s.module.Symbols.Op())
}

// joinSweeps builds the function that calls both sweeps of split mode.
func (s *subject) joinSweeps(made *autodiff.Derivative, r autodiff.Request) *mlir.Op {
	params, results := s.fn.Signature()
	args := spread(params, r.Args, r.Width, true, autodiff.Activity.HasShadow)
	seeds := spread(results, r.Results, r.Width, false, autodiff.Activity.HasAdjoint)
	gradients := spread(params, r.Args, r.Width, false, autodiff.Activity.HasAdjoint)
	var all []autodiff.Param
	for _, t := range slices.Concat(args, seeds) {
		all = append(all, autodiff.Param{Type: t, Of: -1})
	}
	target, b := s.module.Target(s.fn), mlir.NewBuilder(s.fn.Op().Context())
	b.Loc = s.fn.Op().Loc()
	fn := target.Func(b, s.fn.Op(), "both_sweeps", all, slices.Concat(results, gradients))
	s.module.Symbols.Insert(fn)
	entry := b.AddBlock(fn.Region(0), slices.Concat(args, seeds)...)
	b.Point = mlir.AtEnd(entry)
	var stacks []*mlir.Value
	for _, t := range made.Tape {
		stacks = append(stacks, target.Stack(b, t))
	}
	values := target.Call(b, made.Func, slices.Concat(entry.Args()[:len(args)], stacks), results)
	values = slices.Concat(values, target.Call(b, made.Backward, slices.Concat(entry.Args()[len(args):], stacks), gradients))
	for _, stack := range stacks {
		target.Trim(b, stack)
	}
	target.Return(b, values)
	return fn
}

// spread lists each type if itself is set, followed by one for each lane if it is wide.
func spread(types []mlir.Type, activities []autodiff.Activity, width int, itself bool,
	wide func(autodiff.Activity) bool,
) (list []mlir.Type) {
	for i, t := range types {
		if itself {
			list = append(list, t)
		}
		if wide(activities[i]) {
			list = append(list, slices.Repeat([]mlir.Type{t}, width)...)
		}
	}
	return list
}

// An outcome is what a run leaves. Shadows, which include the derivatives that are returned, are by lane and then by position.
type outcome struct {
	args, results             []interp.Typed
	argShadows, resultShadows [][]interp.Typed
	leaks                     []*interp.Allocation
}

// run calls a derivative on a new machine. Each lane is a tangent of the inputs, or in reverse a seed of the outputs.
func (s *subject) run(d derivative, point []float64, lanes ...[]float64) (*outcome, error) {
	m, o := s.newMachine(), new(outcome)
	for range lanes {
		o.argShadows = append(o.argShadows, make([]interp.Typed, len(d.Args)))
		o.resultShadows = append(o.resultShadows, make([]interp.Typed, len(d.Results)))
	}
	args, err := s.operands(m, d, o, point, lanes)
	if err != nil {
		return nil, err
	}
	returned, err := m.CallFunction(d.fn, args...)
	if err != nil {
		return nil, err
	}
	o.leaks = m.Leaks(returned...)
	o.distribute(d, returned, s.fn)
	return o, nil
}

func (s *subject) operands(m *interp.Machine, d derivative, o *outcome, point []float64, lanes [][]float64) (args []any, err error) {
	lanePlaces := s.outputs
	if d.Mode == autodiff.Forward {
		lanePlaces = s.inputs
	}
	for i, activity := range d.Args {
		var floats []float64
		if slices.Contains(s.Wrt, i) {
			floats = partOf(point, s.inputs, true, i)
		}
		arg, err := s.argument(m, i, floats)
		args, o.args = append(args, arg.value), append(o.args, arg.view)
		for lane := 0; lane < len(lanes) && activity.HasShadow() && err == nil; lane++ {
			arg, err = s.argument(m, i, partOf(lanes[lane], lanePlaces, true, i))
			args, o.argShadows[lane][i] = append(args, arg.value), arg.view
		}
		if err != nil {
			return nil, err
		}
	}
	for i, activity := range d.Results {
		for lane := 0; lane < len(lanes) && activity.HasAdjoint(); lane++ {
			seed := partOf(lanes[lane], lanePlaces, false, i)
			args = append(args, withFloats(s.results[i], &seed))
		}
	}
	return args, nil
}

// distribute sorts what a derivative of fn returned.
func (o *outcome) distribute(d derivative, returned []interp.Typed, fn mlir.Function) {
	params, results := fn.Signature()
	count := len(spread(results, d.Results, d.Width, true, autodiff.Activity.HasShadow)) +
		len(spread(params, d.Args, d.Width, false, autodiff.Activity.HasAdjoint))
	if len(returned) < count {
		returned, _ = returned[0].Elems() // a kind of function that returns several values as one
	}
	next := func() (first interp.Typed) {
		first, returned = returned[0], returned[1:]
		return first
	}
	for i, activity := range d.Results {
		o.results = append(o.results, next())
		for lane := 0; lane < d.Width && activity.HasShadow(); lane++ {
			o.resultShadows[lane][i] = next()
		}
	}
	for i, activity := range d.Args {
		for lane := 0; lane < d.Width && activity.HasAdjoint(); lane++ {
			o.argShadows[lane][i] = next()
		}
	}
}
