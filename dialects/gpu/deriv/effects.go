package deriv

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
)

// mayHoldFloats reports whether a memref's elements are no integers, or are bytes, which may be viewed as floats.
func mayHoldFloats(t mlir.Type) bool {
	elem := mlir.ElemType(t)
	return autodiff.KindOf(elem) != 0 || elem == mlir.I8
}

// carries returns the ways in which derivatives may pass between a kernel and the memory behind one of its inputs.
func carries(launch *mlir.Op, m *mlir.Value) mlir.EffectKind {
	switch elem := mlir.ElemType(m.Type()); {
	case autodiff.KindOf(elem)&autodiff.Pointer != 0:
		return anyEffect // a tracer does not follow what is loaded
	case elem == mlir.I1:
		return 0
	}
	return effectsOn(launch, m)
}

// effectsOn returns what a kernel may do with memory through one of its inputs.
func effectsOn(launch *mlir.Op, m *mlir.Value) mlir.EffectKind {
	t := tracer{seen: map[*mlir.Value]bool{}}
	named, ok := mlir.As[*gpu.LaunchFuncOp](launch)
	if !ok {
		t.follow(m, launch)
		return t.kinds
	}
	t.enter(bodyOf(launch), named.KernelOperands(), m)
	return t.kinds
}

// A tracer gathers the effects on memory through a value, its views and the functions that get them.
type tracer struct {
	kinds   mlir.EffectKind
	seen    map[*mlir.Value]bool
	symbols mlir.Symbols
}

const anyEffect = mlir.Reads | mlir.Writes

// enter follows m into a function that gets some arguments.
func (t *tracer) enter(fn *mlir.Op, args []*mlir.Value, m *mlir.Value) {
	if fn == nil || len(fn.Regions()) == 0 || len(fn.Region(0).Args()) < len(args) {
		t.kinds |= anyEffect
		return
	}
	for i, arg := range args {
		if arg == m {
			t.follow(fn.Region(0).Args()[i], fn)
		}
	}
}

// follow looks at the uses of m within an op.
func (t *tracer) follow(m *mlir.Value, within *mlir.Op) {
	if t.seen[m] {
		return
	}
	t.seen[m] = true
	for user := range m.Users() {
		if user == within || !within.Contains(user) {
			continue
		}
		if call, ok := mlir.As[mlir.Call](user); ok {
			var callee *mlir.Op
			if ref, ok := call.CallTarget().(*mlir.SymbolRefAttr); ok {
				callee = t.symbols.Table(mlir.NearestSymbolTable(user)).Lookup(ref.Root())
			}
			t.enter(callee, call.CallArgs(), m)
		} else if escapes(m, user) || !t.addEffects(user, m) {
			t.kinds |= anyEffect
		}
		for _, view := range user.Results() {
			if autodiff.KindOf(view.Type())&autodiff.Pointer != 0 {
				t.follow(view, within)
			}
		}
	}
}

// escapes reports whether an op passes m on in a way that a tracer does not follow.
func escapes(m *mlir.Value, user *mlir.Op) bool {
	return user.Has(mlir.Terminator) || len(user.Regions()) > 0 || user.Def() == memref.ExtractAlignedPointerAsIndexDef ||
		user.Def() == memref.StoreDef && user.Operand(0) == m
}

// addEffects reports whether the effects of an op are known.
func (t *tracer) addEffects(op *mlir.Op, m *mlir.Value) bool {
	return mlir.AllEffects(op, func(_ *mlir.Op, e mlir.Effect) bool {
		if e.Value == m || e.Value == nil {
			t.kinds |= e.Kind
		}
		return true
	})
}
