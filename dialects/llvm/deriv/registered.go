package deriv

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A registry holds what the module's globals and annotations register.
type registry struct {
	// registered has the rules, by the name of the function.
	registered      map[string]autodiff.Rule
	inactiveGlobals map[string]bool
	// overrides lists the rules that differ from the derivative of their function's body.
	overrides []override
	// kept lists the functions that the header has kept from the optimiser.
	kept []*llvm.FuncOp
	// standIns has the functions that only call another.
	standIns map[standIn]*llvm.FuncOp
	faults   []error
}

// A registration is a global, or an annotated symbol, that says something about a symbol.
type registration struct {
	*target
	source *mlir.Op
	// entries has the symbol's address first.
	entries []*mlir.Value
}

// registrations lists what the name of a global may contain, with what the global must then hold.
var registrations = []struct {
	name, holds string
	read        func(registration) bool
}{
	{"__enzyme_inactivefn", "a function", registration.readInactive},
	{"__enzyme_inactivenoblockfn", "a function", registration.readInactive},
	{"__enzyme_inactive_global", "the address of a global", registration.readInactiveGlobal},
	{"__enzyme_register_derivative", "a function and its rule", registration.readDerivative},
	{"__enzyme_register_gradient", "a function and the two halves of its rule", registration.readGradient},
	{"__enzyme_function_like", "a function, and the name of one of the maths library with the same arguments", registration.readLike},
	{"__enzyme_allocation_like", `an allocator, its size's index, a string such as "0,-1" and a deallocator`, registration.readAllocator},
	// These only permit what the analysis finds out by itself.
	{"__enzyme_nofree", "an address", registration.hasSymbol},
	{"__enzyme_shouldrecompute", "an address", registration.hasSymbol},
}

// CheckRegistrations reports the module's registrations that are unknown or malformed.
func CheckRegistrations(m *autodiff.Module) error { return errors.Join(targetOf(m).faults...) }

// readRegistrations makes rules of the globals and annotations by which C registers them.
func (t *target) readRegistrations() {
	t.registry = registry{registered: map[string]autodiff.Rule{}, inactiveGlobals: map[string]bool{}, standIns: map[standIn]*llvm.FuncOp{}}
	for op := range t.symbols.Op().Region(0).Ops() {
		switch view := op.View().(type) {
		case *llvm.FuncOp:
			t.readAttributes(view)
		case *llvm.GlobalOp:
			if view.SymName() == "llvm.global.annotations" {
				t.readAnnotations(view)
			} else if isRegistration(view.SymName()) {
				t.readGlobal(view)
			}
		}
	}
}

// isRegistration leaves out what clang names after a function whose name has the prefix, such as its __func__.
func isRegistration(name string) bool {
	derived := slices.ContainsFunc([]string{"__func__.", "__FUNCTION__.", "__PRETTY_FUNCTION__.", "_ZGV"}, func(prefix string) bool {
		return strings.HasPrefix(name, prefix)
	})
	return strings.Contains(name, "__enzyme_") && !derived
}

func (t *target) readGlobal(global *llvm.GlobalOp) {
	r := registration{t, global.Op(), entriesOf(initialValue(global))}
	for _, kind := range registrations {
		if strings.Contains(global.SymName(), kind.name) {
			if !kind.read(r) {
				r.fail("@%s must be defined here, with a constant that holds %s", global.SymName(), kind.holds)
			}
			return
		}
	}
	r.fail("@%s is a registration that gomlir does not know: 'gomlir header' prints those that it does", global.SymName())
}

func (r registration) fail(format string, args ...any) {
	r.faults = append(r.faults, mlir.Errorf(r.source.Loc(), "%s", fmt.Sprintf(format, args...)))
}

func initialValue(global *llvm.GlobalOp) *mlir.Value {
	if global.Initializer().Empty() {
		return nil
	}
	return global.Initializer().Entry().Last().Operand(0)
}

// entriesOf returns the elements of a constant, or the constant if it has none. One that is zero may be nil.
func entriesOf(whole *mlir.Value) (entries []*mlir.Value) {
	if whole == nil || partsOf(whole.Type()) == nil {
		return mlir.Maybe(whole)
	}
	const most = 1 << 20
	for insert, ok := mlir.As[*llvm.InsertValueOp](whole); ok; insert, ok = mlir.As[*llvm.InsertValueOp](insert.Container()) {
		i := int(min(insert.Position()[0], most))
		entries = append(entries, make([]*mlir.Value, max(0, i+1-len(entries)))...)
		if entries[i] == nil {
			entries[i] = insert.Value()
		}
	}
	return entries
}

// symbol returns the symbol that entry i is the address of, or nil.
func (r registration) symbol(i int) *mlir.Op {
	if i >= len(r.entries) {
		return nil
	}
	v := r.entries[i]
	if cast, ok := mlir.As[*llvm.AddrSpaceCastOp](v); ok {
		v = cast.Op().Operand(0)
	}
	if address, ok := mlir.As[*llvm.AddressOfOp](v); ok {
		return r.symbols.Lookup(address.GlobalName())
	}
	return nil
}

func (r registration) function(i int) *llvm.FuncOp {
	fn, _ := mlir.As[*llvm.FuncOp](r.symbol(i))
	return fn
}

func (r registration) text(i int) string {
	if global, ok := mlir.As[*llvm.GlobalOp](r.symbol(i)); ok {
		return strings.TrimRight(mlir.StringValue(global.Value()), "\x00")
	}
	return ""
}

func (r registration) hasSymbol() bool { return r.symbol(0) != nil }

// register gives a function a rule for the modes that it serves.
func (r registration) register(fn *llvm.FuncOp, rule autodiff.Rule, modes ...autodiff.Mode) {
	r.registered[fn.SymName()] = rule
	r.overrides = append(r.overrides, override{fn, r.source, modes})
}

var allModes = []autodiff.Mode{autodiff.Forward, autodiff.Reverse, autodiff.Split}

func (r registration) readInactive() bool {
	if r.function(0) != nil {
		r.register(r.function(0), autodiff.Inactive{Writes: true}, allModes...)
	}
	return r.function(0) != nil
}

func (r registration) readInactiveGlobal() bool {
	global, ok := mlir.As[*llvm.GlobalOp](r.symbol(0))
	if ok {
		r.inactiveGlobals[global.SymName()] = true
	}
	return ok
}

func (r registration) readDerivative() bool {
	if r.function(0) == nil || r.function(1) == nil {
		return false
	}
	custom, _ := r.registered[r.function(0).SymName()].(autodiff.Custom)
	custom.Forward = r.forward
	r.register(r.function(0), custom, autodiff.Forward)
	return true
}

func (r registration) readGradient() bool {
	if r.function(0) == nil || r.function(1) == nil || r.function(2) == nil {
		return false
	}
	custom, _ := r.registered[r.function(0).SymName()].(autodiff.Custom)
	custom.Reverse = r.reverse
	r.register(r.function(0), custom, autodiff.Reverse, autodiff.Split)
	return true
}

// theBlock stands for the memory among the arguments of a deallocator.
const theBlock = -1

func (r registration) readAllocator() bool {
	allocate, release := r.function(0), r.function(3)
	if allocate == nil || release == nil || allocate.FunctionType().Result() != r.ptr {
		return false
	}
	params, size := allocate.FunctionType().Inputs(), integerIn(r.entries[1])
	var positions []int
	for field := range strings.SplitSeq(r.text(2), ",") {
		position, err := strconv.Atoi(strings.TrimSpace(field))
		if err != nil || position < theBlock || position >= len(params) {
			return false
		}
		positions = append(positions, position)
	}
	if size < 0 || size >= len(params) || !mlir.AnyInteger.Accepts(params[size]) || len(positions) != len(release.FunctionType().Inputs()) {
		return false
	}
	r.registered[allocate.SymName()] = allocator(size, func(s *autodiff.Sweep, op *mlir.Op, block *mlir.Value) {
		var args []*mlir.Value
		for _, i := range positions {
			args = append(args, append([]*mlir.Value{block}, op.Operands()...)[i-theBlock])
		}
		r.call(s, release, args)
	})
	if block := slices.Index(positions, theBlock); block >= 0 {
		r.registered[release.SymName()] = autodiff.Free{Ref: block}
	}
	return true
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
