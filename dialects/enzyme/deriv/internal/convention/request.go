package convention

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/internal/cabi"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A request is what a site asks of one function.
type request struct {
	autodiff.Request
	*site
	flags
	fn     *llvm.FuncOp
	layout cabi.Layout
	module *autodiff.Module
	// unread says that nothing looks at what the request returns.
	unread bool
	// inputs has the arguments of the derivative, up to the seeds.
	inputs []input
	seeds  []operand
	// tape is what the second of two sweeps takes last.
	tape *mlir.Value
}

// An input is an argument of the derivative: an operand, or else zeroed memory that the request provides.
type input struct {
	operand
	memory *output
	// of is the position of the function's argument that this is, or is a shadow of.
	of int
}

// A reading is a way to pass the memory through which a function returns a large struct.
type reading uint8

const (
	// spelt passes it and its shadows as those of any pointer.
	spelt reading = iota
	// shadowOnly passes the shadows, which hold the seeds.
	shadowOnly
	// implied passes nothing: the request returns what it wants of them.
	implied
)

func (c *Calls) readRequest(s *site, fn *llvm.FuncOp) (*request, error) {
	f, words, err := takeFlags(s.words)
	if err != nil {
		return nil, err
	}
	r := request{site: s, flags: f, fn: fn, layout: c.layout, module: c.module, unread: s.declared == nil || !c.isResultRead(s)}
	r.Mode, r.StrongZero, r.RuntimeActivity = s.kind.mode(), f.has(strongZero), f.has(runtimeActivity)
	if r.Width, err = c.widthOf(s, f); err != nil {
		return nil, err
	}
	if fn.FunctionType().Variadic() {
		return nil, fmt.Errorf("is for @%s, which is variadic: wrap a call of it in another function", fn.SymName())
	}
	usual, others := spelt, []reading(nil)
	switch {
	case cabi.Pointee(fn, 0, cabi.StructReturn) == nil:
	case r.Mode == autodiff.Forward || f.has(constReturn):
		usual, others = implied, []reading{spelt}
	default:
		usual, others = shadowOnly, []reading{spelt}
	}
	for _, way := range others {
		if attempt := r; attempt.read(words, way) == nil {
			return &attempt, nil
		}
	}
	return &r, r.read(words, usual)
}

func (c *Calls) widthOf(s *site, f flags) (int, error) {
	if !f.has(width) {
		return 1, nil
	}
	n, ok := mlir.ConstInt(c.traceOf(s.op).source(f[width]))
	if !ok || n.Int64() < 1 || n.Int64() > autodiff.MaxWidth {
		return 0, fmt.Errorf("needs a constant between 1 and %d after %s", autodiff.MaxWidth, width)
	}
	return int(n.Int64()), nil
}

func (r *request) read(words queue, way reading) error {
	primals, shadows := &words, &words
	split := slices.IndexFunc(words, func(w word) bool { return w.marker == interleave })
	if split >= 0 {
		before, after := words[:split], words[split+1:]
		primals, shadows = &before, &after
	}
	if way != spelt {
		if err := r.readStructResult(shadows, way); err != nil {
			return err
		}
	}
	var last marker
	for params, _ := r.fn.Signature(); len(r.Args) < len(params); {
		a := r.argumentAt(len(r.Args))
		if err := a.readMarkers(primals, slices.Collect(maps.Keys(activities))...); err != nil {
			return err
		}
		// With the shadows apart, a marker holds until the next one, since it may be for a struct of several parts.
		if split >= 0 && a.marker == "" && autodiff.KindOf(a.types[0]) != 0 && operands[last] == nil {
			a.marker = last
		}
		if err := r.readArgument(a, primals, shadows); err != nil {
			return err
		}
		last = a.marker
	}
	if err := r.chooseResult(); err != nil {
		return err
	}
	rest := *shadows
	if split >= 0 {
		rest = slices.Concat(*primals, rest)
	}
	return r.readRest(slices.DeleteFunc(slices.Clone(rest), func(w word) bool { return w.marker == constMarker }))
}

func (r *request) argumentAt(i int) *argument {
	params, _ := r.fn.Signature()
	return &argument{fn: r.fn, layout: r.layout, first: i, types: params[i : i+1]}
}

// readStructResult provides the memory through which the function returns its result.
func (r *request) readStructResult(shadows *queue, way reading) error {
	t, activity := cabi.Pointee(r.fn, 0, cabi.StructReturn), autodiff.Dup
	wanted := r.has(primalReturn) || r.kind == augment && !r.has(noReturn)
	r.inputs = []input{{memory: &output{typ: t, wanted: wanted}}}
	switch {
	case r.has(constReturn):
		activity = autodiff.Const
	case way == implied:
		for range r.Width {
			r.inputs = append(r.inputs, input{memory: &output{typ: t, wanted: true}})
		}
	default:
		lanes, err := r.argumentAt(0).takeLanes(shadows, r.Width)
		if err != nil {
			return fmt.Errorf("needs a pointer to the seed of the struct that @%s returns, before the arguments", r.fn.SymName())
		}
		for _, lane := range lanes {
			r.inputs = append(r.inputs, input{operand: lane[0]})
		}
	}
	r.Args, r.Pointees = []autodiff.Activity{activity}, []mlir.Type{t}
	return nil
}

// activityOf returns what an argument's marker says, or else what is usual for its types.
func (r *request) activityOf(a *argument) autodiff.Activity {
	if activity, ok := activities[a.marker]; ok {
		return activity
	}
	var holds autodiff.Kind
	for _, t := range a.types {
		holds |= autodiff.KindOf(t)
	}
	switch {
	case holds == 0:
		return autodiff.Const
	case holds&autodiff.Pointer != 0 || r.Mode == autodiff.Forward:
		return autodiff.Dup
	}
	return autodiff.Active
}

func (r *request) readArgument(a *argument, primals, shadows *queue) error {
	inRow := 1
	if primals == shadows && r.activityOf(a).HasShadow() {
		inRow += a.valuesFor(r.Width)
		if a.referenced == 0 && a.mayStartComplex(*primals) {
			return fmt.Errorf("may pass a _Complex double for %s and the next, whose shadow looks like two more arguments: "+
				"put all shadows after %s, or pass a pointer", a, interleave)
		}
	}
	if !a.widen(*primals, inRow) {
		return fmt.Errorf("may pass one struct or two for %s and the next: put %s before each struct", a, dup)
	}
	activity, held := r.activityOf(a), r.pointeeOf(a, *primals)
	given, direct := *primals, len(a.types) == 1 && a.referenced == 0
	primal, err := a.take(primals)
	var lanes [][]operand
	if err == nil && activity.HasShadow() {
		if err := r.checkShadow(a, *shadows); err != nil {
			return err
		}
		if direct && len(*shadows) > 0 {
			r.noteExtent(given[0].value, (*shadows)[0].value)
		}
		lanes, err = a.takeLanes(shadows, r.Width)
	}
	switch {
	case errors.Is(err, errTooFew) && activity.HasShadow():
		return fmt.Errorf("needs %d values for %s, which is %s", 1+a.valuesFor(r.Width), a, activity)
	case errors.Is(err, errTooFew):
		return fmt.Errorf("needs a value for %s, which is %s", a, activity)
	case err != nil:
		return err
	}
	for i, t := range a.types {
		r.addParam(a, t, activity, primal[i], func(lane int) operand { return lanes[lane][i] })
		r.Pointees = append(r.Pointees, held)
	}
	return nil
}

// checkShadow refuses a shadow whose derivatives the caller could not read.
func (r *request) checkShadow(a *argument, shadows queue) error {
	if r.Mode == autodiff.Forward || len(shadows) == 0 || autodiff.KindOf(cmp.Or(shadows[0].copied, a.types[0]))&autodiff.Real == 0 {
		return nil
	}
	if r.Mode == autodiff.Reverse && shadows[0].copied != nil && autodiff.KindOf(shadows[0].copied)&autodiff.Pointer != 0 {
		return nil // the derivatives that matter may be those behind its pointers
	}
	return fmt.Errorf("passes a shadow by value for %s, so its derivative would be lost: mark it %s, or pass a pointer", a, out)
}

func (r *request) addParam(a *argument, t mlir.Type, activity autodiff.Activity, primal operand, shadow func(lane int) operand) {
	of := len(r.Args)
	r.inputs = append(r.inputs, input{operand: primal, of: of})
	switch {
	case autodiff.KindOf(t) == 0 && (activity.HasShadow() || len(a.types) > 1): // an integer's shadow is a copy
		activity = autodiff.Const
	case activity.HasShadow():
		for lane := range r.Width {
			r.inputs = append(r.inputs, input{operand: shadow(lane), of: of})
		}
	case activity == autodiff.Active && r.Mode == autodiff.Reverse && a.copied() != nil && autodiff.KindOf(a.copied()) == autodiff.Real:
		activity = autodiff.Dup
		for range r.Width {
			r.inputs = append(r.inputs, input{memory: &output{typ: a.copied(), wanted: true}, of: of})
		}
	}
	r.Args = append(r.Args, activity)
}

// pointeeOf returns the type of the variable that an argument is the address of, or nil.
func (r *request) pointeeOf(a *argument, q queue) mlir.Type {
	if t := a.copied(); t != nil && autodiff.KindOf(t) != 0 {
		return t
	}
	if len(q) == 0 || q[0].copied != nil || a.referenced > 0 || len(a.types) > 1 {
		return nil
	}
	if alloca, ok := mlir.As[*llvm.AllocaOp](q[0].value); ok && autodiff.KindOf(alloca.ElemType()) != 0 {
		return alloca.ElemType()
	}
	return nil
}

// chooseResult gives the function's result its activity. Both of two sweeps must come to the same, whatever they return.
func (r *request) chooseResult() error {
	r.Results = []autodiff.Activity{}
	_, results := r.fn.Signature()
	for _, t := range results {
		needed, holds := r.has(primalReturn) || r.Mode == autodiff.Split, autodiff.KindOf(t)
		with, without := autodiff.Const, autodiff.ConstNoNeed
		switch {
		case r.has(constReturn) || holds == 0:
		case r.Mode == autodiff.Forward && holds == autodiff.Pointer && r.unread && !r.has(dupReturn):
		case r.has(activeReturn) || holds&autodiff.Real != 0 && r.Mode != autodiff.Forward && !r.has(dupReturn):
			with, without = autodiff.Active, autodiff.ActiveNoNeed
		case r.has(dupReturn) || r.Mode == autodiff.Split || r.Mode == autodiff.Forward && r.declared != nil:
			with, without = autodiff.Dup, autodiff.DupNoNeed
		}
		if !needed {
			with = without
		}
		r.Results = append(r.Results, with)
	}
	_, err := r.Complete(r.fn.Signature())
	if err != nil {
		return fmt.Errorf("does not fit @%s: %w", r.fn.SymName(), err)
	}
	return nil
}

// readRest reads what follows the arguments: the seeds and the tape of a second sweep.
func (r *request) readRest(rest queue) error {
	if i := slices.IndexFunc(rest, func(w word) bool { return w.marker != "" }); i >= 0 {
		return fmt.Errorf("has %s after the last argument of @%s", rest[i].marker, r.fn.SymName())
	}
	if (r.kind == backward || r.kind == splitTangent) && !r.has(tapeMarker) {
		if len(rest) == 0 || rest[len(rest)-1].copied != nil || !llvm.PtrDef.Accepts(rest[len(rest)-1].value.Type()) {
			return errors.New("needs the tape as its last argument")
		}
		r.tape, rest = rest[len(rest)-1].value, rest[:len(rest)-1]
	}
	if _, results := r.fn.Signature(); len(results) == 1 && r.Results[0].HasAdjoint() && r.kind != augment {
		given := r.kind == backward && len(rest) > 0
		for range r.Width {
			seed, err := r.readSeed(&rest, results[0], given)
			if err != nil {
				return err
			}
			r.seeds = append(r.seeds, seed)
		}
	}
	if len(rest) > 0 {
		return fmt.Errorf("has %d more arguments than @%s takes with these activities: %v", len(rest), r.fn.SymName(), r.Args)
	}
	return nil
}

// readSeed reads a seed of type t, whose fields may come one by one. If none is given, it is 1.
func (r *request) readSeed(q *queue, t mlir.Type, given bool) (operand, error) {
	if !given {
		return func(b *mlir.Builder) *mlir.Value { return r.layout.Filled(b, t, 1) }, nil
	}
	a := argument{fn: r.fn, layout: r.layout, first: len(r.Args), types: []mlir.Type{t}}
	fields, spread := t.(*llvm.StructType)
	spread = spread && len(*q) > 0 && (*q)[0].value.Type() != t
	if spread {
		a.types = fields.Elems()
	}
	parts, err := a.take(q)
	switch {
	case err != nil:
		return nil, fmt.Errorf("needs %d seeds of type %s after the arguments of @%s, or none", r.Width, mlir.Brief(t), r.fn.SymName())
	case !spread:
		return parts[0], nil
	}
	return func(b *mlir.Builder) *mlir.Value {
		whole := llvm.Zero(b, t)
		for i, part := range parts {
			whole = llvm.InsertValue(b, whole, part(b), int64(i))
		}
		return whole
	}, nil
}
