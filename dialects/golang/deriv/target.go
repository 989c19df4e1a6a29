package deriv

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
)

// A target is that of func.func, with the types of Go.
type target struct {
	autodiff.Target
	// watched counts the calls of Watch.
	watched int
}

func (t *target) Constant(b *mlir.Builder, typ mlir.Type, value float64) *mlir.Value {
	if golang.ValueDef.Accepts(typ) || golang.RefDef.Accepts(typ) {
		return golang.Zero(b, typ)
	}
	return t.Target.Constant(b, typ, value)
}

func (t *target) Compute(b *mlir.Builder, op opcode.Operation, typ mlir.Type, args ...*mlir.Value) *mlir.Value {
	for function, code := range libraryNames {
		if code == op.Code {
			return golang.Math(b, args, function)
		}
	}
	return t.Target.Compute(b, op, typ, args...)
}

func (*target) Prepare(*mlir.Op) error                 { return nil }
func (*target) Callee(mlir.Call, string) autodiff.Rule { return nil }
func (*target) Finish(fn *mlir.Op) error               { return Simplify(fn) }

// call builds quiet code with one result.
func call(b *mlir.Builder, result mlir.Type, text string, args ...*mlir.Value) *mlir.Value {
	return golang.Call(b, []mlir.Type{result}, args, golang.ConductQuiet, text).Outputs()[0]
}

// state returns a helper of some type that lasts for one run. In forward mode that is a new one, since the reverse sweep
// of a second derivative would use it after its release.
func state(s *autodiff.Sweep, spelling string) *mlir.Value {
	t := golang.NewValueType(s.Context(), "*"+spelling)
	if s.Request().Mode == autodiff.Forward {
		return s.PerRun(spelling, func(s *autodiff.Sweep) *mlir.Value { return call(s.Builder, t, "new("+spelling+")") }, nil)
	}
	return s.PerRun(spelling,
		func(s *autodiff.Sweep) *mlir.Value { return golang.Acquire(s, t) },
		func(s *autodiff.Sweep, pooled *mlir.Value) { golang.Release(s, pooled) })
}

// HasTables implements [autodiff.Tables].
func (*target) HasTables() bool { return true }

// LeadsToFloats implements [autodiff.Typed].
func (*target) LeadsToFloats(t mlir.Type) bool {
	ref, ok := t.(*golang.RefType)
	return ok && ref.Floats()
}

// Sight implements [autodiff.Linker].
func (*target) Sight(op *mlir.Op) autodiff.Sight {
	if call, ok := mlir.As[*golang.CallOp](op); ok && call.Conduct() == golang.ConductGuessed {
		return autodiff.Guessed
	}
	return autodiff.SeesAll
}

// Separate implements [autodiff.Linker]. What is worth a copy has been inlined.
func (*target) Separate(mlir.Call, *mlir.Op) bool { return false }

// IsOwnShadow implements [autodiff.Comparer].
func (*target) IsOwnShadow(b *mlir.Builder, pointer, shadow *mlir.Value) *mlir.Value {
	text := ""
	switch {
	case isPointer(pointer):
		text = "$0 != nil && $0 == $1"
	case isSlice(pointer):
		text = "gomlirShares($0, $1)"
	case golang.IsMap(pointer.Type()):
		text = "$0 != nil && gomlirWord($0) == gomlirWord($1)"
	default:
		return nil
	}
	return golang.Eval(b, mlir.I1, []*mlir.Value{pointer, shadow}, text)
}
