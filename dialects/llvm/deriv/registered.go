package deriv

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A registry holds what the module's globals register.
type registry struct {
	// registered has the rules, by the name of the function.
	registered      map[string]autodiff.Rule
	inactiveGlobals map[string]bool
}

// readRegistrations makes rules of the globals by which C registers them.
func (t *target) readRegistrations() {
	t.registered, t.inactiveGlobals = map[string]autodiff.Rule{}, map[string]bool{}
	for op := range t.symbols.Op().Region(0).Ops() {
		global, ok := mlir.As[*llvm.GlobalOp](op)
		if !ok || !strings.Contains(global.SymName(), "__enzyme_") {
			continue
		}
		name, entries := global.SymName(), entriesOf(global)
		symbol := func(i int) string {
			if i < len(entries) {
				if address, ok := mlir.As[*llvm.AddressOfOp](entries[i]); ok {
					return address.GlobalName()
				}
			}
			return ""
		}
		custom, _ := t.registered[symbol(0)].(autodiff.Custom)
		switch {
		case strings.Contains(name, "__enzyme_inactivefn"):
			t.registered[symbol(0)] = autodiff.Inactive{Writes: true}
		case strings.Contains(name, "__enzyme_inactive_global"):
			t.inactiveGlobals[symbol(0)] = true
		case strings.Contains(name, "__enzyme_register_derivative"):
			custom.Forward = registration{t, global, symbol(1), ""}.forward
			t.registered[symbol(0)] = custom
		case strings.Contains(name, "__enzyme_register_gradient"):
			custom.Reverse = registration{t, global, symbol(1), symbol(2)}.reverse
			t.registered[symbol(0)] = custom
		case strings.Contains(name, "__enzyme_allocation_like") && len(entries) == 4:
			t.registerAllocator(registration{t, global, symbol(0), symbol(3)}, integerIn(entries[1]), t.textOf(symbol(2)))
		}
	}
}

// entriesOf returns the elements that a global's initializer gives it. One that is zero may be nil.
func entriesOf(global *llvm.GlobalOp) (entries []*mlir.Value) {
	if global.Initializer().Empty() {
		return nil
	}
	whole := global.Initializer().Entry().Last().Operand(0)
	if partsOf(whole.Type()) == nil {
		return []*mlir.Value{whole}
	}
	const most = 4
	for insert, ok := mlir.As[*llvm.InsertValueOp](whole); ok; insert, ok = mlir.As[*llvm.InsertValueOp](insert.Container()) {
		if i := int(insert.Position()[0]); i < most {
			entries = append(entries, make([]*mlir.Value, max(0, i+1-len(entries)))...)
			entries[i] = cmp.Or(entries[i], insert.Value())
		}
	}
	return entries
}

func integerIn(v *mlir.Value) int {
	if cast, ok := mlir.As[*llvm.IntToPtrOp](v); ok {
		v = cast.Op().Operand(0)
	}
	if v == nil {
		return 0
	}
	return int(mlir.IntValue(mlir.ConstantOf(v)))
}

func (t *target) textOf(name string) string {
	if global, ok := mlir.As[*llvm.GlobalOp](t.symbols.Lookup(name)); ok {
		return strings.TrimRight(mlir.StringValue(global.Value()), "\x00")
	}
	return ""
}

// A registration is a global that names one or two functions.
type registration struct {
	*target
	global        *llvm.GlobalOp
	first, second string
}

// call calls a registered function, or reports that it does not take the arguments.
func (r registration) call(s *autodiff.Sweep, name string, args []*mlir.Value) *mlir.Op {
	fn, ok := mlir.As[*llvm.FuncOp](r.symbols.Lookup(name))
	if !ok || !mlir.HaveTypes(args, fn.FunctionType().Inputs()) {
		s.Report(mlir.Errorf(s.Loc, "the rule that @%s registers must be a function of %s", r.global.SymName(), mlir.TypeList(mlir.TypesOf(args))).
			Notef(r.global.Op().Loc(), "it is registered here"))
		return nil
	}
	return llvm.Call(s, fn, args).Op()
}

func (t *target) registerAllocator(r registration, size int, indices string) {
	var positions []int
	for field := range strings.SplitSeq(indices, ",") {
		position, err := strconv.Atoi(strings.TrimSpace(field))
		if err != nil {
			position = -2
		}
		positions = append(positions, position)
	}
	rule := allocator(size, func(s *autodiff.Sweep, op *mlir.Op, block *mlir.Value) {
		var args []*mlir.Value
		for _, i := range positions {
			if i < -1 || i >= len(op.Operands()) {
				s.Errorf("@%s gives the deallocator the arguments %q, but each must be -1 or one of the allocator's", r.global.SymName(), indices)
				return
			}
			args = append(args, append([]*mlir.Value{block}, op.Operands()...)[i+1])
		}
		r.call(s, r.second, args)
	})
	if fn, ok := mlir.As[*llvm.FuncOp](t.symbols.Lookup(r.first)); ok && size >= 0 && size < len(fn.FunctionType().Inputs()) && fn.FunctionType().Result() == t.ptr {
		t.registered[r.first] = rule
	}
	if block := slices.Index(positions, -1); block >= 0 {
		if fn, ok := mlir.As[*llvm.FuncOp](t.symbols.Lookup(r.second)); ok && block < len(fn.FunctionType().Inputs()) {
			t.registered[r.second] = autodiff.Free{Ref: block}
		}
	}
}

// withShadows returns a call's arguments, each of the given kinds followed by its shadow.
func withShadows(s *autodiff.Sweep, op *mlir.Op, kinds autodiff.Kind) (args []*mlir.Value) {
	if s.Request().Width > 1 {
		s.Errorf("a rule that is registered from C serves only a width of 1")
	}
	for _, v := range op.Operands() {
		if args = append(args, v); autodiff.KindOf(v.Type())&kinds != 0 {
			args = append(args, s.Shadow(v))
		}
	}
	return args
}

// returned returns the values in a rule's result, if they have the given types.
func (r registration) returned(s *autodiff.Sweep, call *mlir.Op, types ...mlir.Type) ([]*mlir.Value, bool) {
	results := call.Results()
	if len(results) == 1 && len(types) > 1 && slices.Equal(partsOf(results[0].Type()), types) {
		whole := results[0]
		results = nil
		for i := range types {
			results = append(results, llvm.ExtractValue(s, whole, int64(i)))
		}
	}
	return results, mlir.HaveTypes(results, types)
}

// forward calls a rule in place of the function. A rule returns the result and its tangent, or only the tangent.
func (r registration) forward(s *autodiff.Sweep, op *mlir.Op) {
	call := r.call(s, r.first, withShadows(s, op, autodiff.Real|autodiff.Pointer))
	if call == nil {
		return
	}
	if len(op.Results()) == 0 {
		s.Replace(op)
		return
	}
	y := op.Result(0)
	if both, ok := r.returned(s, call, y.Type(), y.Type()); ok {
		s.Replace(op, both[0])
		s.SetShadow(y, both[1])
	} else if tangent, ok := r.returned(s, call, y.Type()); ok && !slices.ContainsFunc(op.Operands(), isPointer) {
		s.SetShadow(y, tangent[0])
	} else {
		s.Errorf("the rule @%s must return a struct of the result and its tangent", r.first)
	}
}

func isPointer(v *mlir.Value) bool { return autodiff.KindOf(v.Type())&autodiff.Pointer != 0 }

// reverse calls a rule's two halves. The first returns the tape, or a struct of the tape and the result. The second
// takes the result's adjoint and the tape last, and returns the derivatives by the floats among the arguments.
func (r registration) reverse(s *autodiff.Sweep, op *mlir.Op) func() {
	args := withShadows(s, op, autodiff.Pointer)
	call := r.call(s, r.first, args)
	if call == nil {
		return nil
	}
	made, ok := r.returned(s, call, append([]mlir.Type{r.ptr}, mlir.TypesOf(op.Results())...)...)
	switch {
	case ok && !slices.ContainsFunc(op.Results(), isPointer):
		s.Replace(op, made[1:]...)
	case len(op.Results())+len(call.Results()) == 0:
		s.Replace(op)
	default:
		s.Errorf("the rule @%s must return the tape, or a struct of the tape and a result that is no pointer", r.first)
		return nil
	}
	return func() {
		for _, y := range op.Results() {
			if autodiff.KindOf(y.Type()) == autodiff.Real {
				args = append(args, s.Adjoint(y))
			}
		}
		back := r.call(s, r.second, append(args, made[:min(len(made), 1)]...))
		floats := slices.DeleteFunc(slices.Clone(op.Operands()), func(v *mlir.Value) bool { return autodiff.KindOf(v.Type()) != autodiff.Real })
		if back == nil || len(floats) == 0 {
			return
		}
		adjoints, ok := r.returned(s, back, mlir.TypesOf(floats)...)
		if !ok {
			s.Errorf("the rule @%s must return the derivatives %s", r.second, mlir.TypeList(mlir.TypesOf(floats)))
			return
		}
		for i, v := range floats {
			s.Accumulate(v, adjoints[i])
		}
	}
}
