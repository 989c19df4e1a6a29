// Package deriv lets package autodiff differentiate a func.func that is made of the dialect go.
//
// Its plugin takes the place of that of package funcs/deriv. A gradient takes the memory that only it sees from pools.
package deriv

import (
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	arithfacts "github.com/gomlir/gomlir/dialects/arith/facts"
	cffacts "github.com/gomlir/gomlir/dialects/cf/facts"
	"github.com/gomlir/gomlir/dialects/enzyme/tape"
	"github.com/gomlir/gomlir/dialects/funcs"
	funcsderiv "github.com/gomlir/gomlir/dialects/funcs/deriv"
	funcsfacts "github.com/gomlir/gomlir/dialects/funcs/facts"
	"github.com/gomlir/gomlir/dialects/golang"
	mathfacts "github.com/gomlir/gomlir/dialects/math/facts"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin attaches the rules to the dialect, and the target to func.func.
var Plugin mlir.Plugin = mlir.Plugins{
	arithfacts.Plugin, cffacts.Plugin, funcsfacts.Plugin, mathfacts.Plugin, tape.Plugin,
	inline.Rules{}.For(golang.Dialect),
	&mlir.Extension{Dialect: golang.Dialect, Attach: attach},
	&mlir.Extension{Dialect: funcs.Dialect, Attach: func(r *mlir.Registry) {
		autodiff.DefineTarget(r, funcs.FuncDef, func(m *autodiff.Module) autodiff.Target {
			return &target{Target: funcsderiv.NewTarget(m)}
		})
	}},
}

func attach(r *mlir.Registry) {
	autodiff.DefineType(r, golang.ValueDef, func(*golang.ValueType) autodiff.Kind { return 0 })
	autodiff.DefineType(r, golang.RefDef, func(*golang.RefType) autodiff.Kind { return autodiff.Pointer })

	autodiff.Define(r, autodiff.Scalar{}, golang.DetachDef)
	autodiff.Define(r, autodiff.Scalar{
		func(d autodiff.Num, _ []autodiff.Num, _ autodiff.Num) autodiff.Num { return d },
		func(d autodiff.Num, x []autodiff.Num, _ autodiff.Num) autodiff.Num { return d.Mul(x[2]) },
	}, golang.DependDef)
	autodiff.DefineFunc(r, func(_ *autodiff.Module, op *golang.MathOp) autodiff.Rule { return mathRule(op.Function()) })
	autodiff.DefineFunc(r, callRule)
	autodiff.Define(r, autodiff.Inactive{}, golang.GlobalDef, golang.AcquireDef, golang.ReleaseDef)

	autodiff.Define(r, autodiff.Allocate{Twin: twin, Release: func(*autodiff.Sweep, *mlir.Op, *mlir.Value) {}},
		golang.NewDef, golang.MakeDef, golang.GrowDef)
	autodiff.Define(r, autodiff.Linear{Offset: offset}, golang.FieldDef, golang.IndexDef, golang.ViewDef)
	autodiff.Define(r, autodiff.Load{Memory: memory{}}, golang.LoadDef, golang.LookupDef)
	autodiff.Define(r, autodiff.Store{Memory: memory{}, Value: 1}, golang.StoreDef)
	autodiff.Define(r, autodiff.Store{Memory: memory{}, Value: 2}, golang.UpdateDef)
	autodiff.Define(r, autodiff.Linear{Apply: wrapShadow}, golang.WrapDef)
	autodiff.Define(r, autodiff.Linear{Apply: unwrapShadow}, golang.UnwrapDef)
}

func callRule(_ *autodiff.Module, op *golang.CallOp) autodiff.Rule {
	switch op.Conduct() {
	case golang.ConductQuiet:
		return autodiff.Inactive{}
	case golang.ConductWrites:
		return autodiff.Inactive{Writes: true}
	case golang.ConductPrints:
		return autodiff.Inactive{Records: autodiff.Real | autodiff.Pointer}
	case golang.ConductParses:
		return autodiff.Inactive{Recalls: true}
	}
	return nil
}

func offset(op *mlir.Op) autodiff.Place {
	if field, ok := mlir.As[*golang.FieldOp](op); ok {
		return autodiff.Place{Offset: field.Offset()}
	}
	return autodiff.Place{Stride: mlir.IntValue(op.Prop("stride"))}
}

// The shadow of an interface with a boxed value holds a pointer to the box's shadow, as adjoints must be added to that.

func pointerTag(boxed mlir.Type) string { return golang.Spell(boxed) }

func wrapShadow(s *autodiff.Sweep, op *mlir.Op) *mlir.Value {
	wrap, _ := mlir.As[*golang.WrapOp](op)
	payload := s.Shadow(op.Operand(0))
	if wrap.Boxed() {
		return golang.Wrap(s, op.Result(0).Type(), []*mlir.Value{payload}, pointerTag(payload.Type()), "any($0)")
	}
	return golang.Wrap(s, op.Result(0).Type(), []*mlir.Value{payload}, wrap.Tag(), wrap.Text())
}

func unwrapShadow(s *autodiff.Sweep, op *mlir.Op) *mlir.Value {
	unwrap, _ := mlir.As[*golang.UnwrapOp](op)
	wrapper, box := s.Shadow(unwrap.Wrapper()), op.Result(0)
	if !unwrap.Boxed() {
		return golang.Unwrap(s, box.Type(), wrapper, unwrap.Tag(), unwrap.Text())
	}
	if unwrap.Given() && s.ReachesCaller(unwrap.Wrapper()) && s.MayBeOutside(unwrap.Wrapper()) {
		s.Errorf("an interface in a parameter with a shadow may hold a value with floats, to whose shadow nothing can be added: " +
			"give its methods a pointer receiver")
	}
	tag := pointerTag(box.Type())
	hasShadow := golang.Holds(s, wrapper, tag, "gomlirIs["+tag+"]($0)")
	shadow := golang.Unwrap(s, box.Type(), wrapper, tag, "gomlirAs["+tag+"]($0)")
	return s.Num(hasShadow).Select(s.Num(shadow), s.Num(box)).Value
}

// libraryNames has C's name for each function of package math that has a derivative, and no op in the dialect math.
var libraryNames = map[string]opcode.Code{
	"Dim": "fdim", "Gamma": "tgamma", "Hypot": "hypot", "J0": "j0", "J1": "j1", "Jn": "jn", "Ldexp": opcode.Ldexp, "Lgamma": "lgamma",
	"Logb": "logb", "Max": "fmax", "Min": "fmin", "Mod": "fmod", "Nextafter": "nextafter", "Remainder": "remainder",
	"Y0": "y0", "Y1": "y1", "Yn": "yn",
}

// HasRule reports whether go.math has a derivative for a function.
func HasRule(function string) bool { return mathRule(function) != nil }

func mathRule(function string) autodiff.Rule {
	if function == "Erfinv" || function == "Erfcinv" {
		halfRootPi := map[string]float64{"Erfinv": 1, "Erfcinv": -1}[function] * 0.886226925452758013649
		return autodiff.Unary(func(d, _, y autodiff.Num) autodiff.Num { return d.Mul(y.Mul(y).Apply(opcode.Exp)).Scale(halfRootPi) })
	}
	if rule, ok := autodiff.MathRule(string(libraryNames[function])); ok {
		return rule
	}
	return nil
}

// Refusal implements [autodiff.Refuser].
func (*target) Refusal(op *mlir.Op) string { return mlir.StringValue(op.Prop("why")) }

// StopIf implements [autodiff.Stopper].
func (*target) StopIf(b *mlir.Builder, condition *mlir.Value, message string) {
	message, _, _ = strings.Cut(message, ", or ask for enzyme") // which Go has no way to
	golang.Call(b, nil, []*mlir.Value{condition}, golang.ConductQuiet, "if $0 {\npanic("+golang.Quote(message)+")\n}")
}
