package eval

import (
	"github.com/gomlir/gomlir/dialects/amdgpu/libcalls"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// A mathFunction is applied to each lane.
type mathFunction libcalls.Function

func (m mathFunction) call(f *interp.Frame, declared mlir.Function, args []interp.Value) []interp.Value {
	params, results := declared.Signature()
	if len(params) != m.Arity || len(results) != 1 {
		f.Failf(interp.Undefined, "calls a function of the library that needs %d arguments and a result", m.Arity)
	}
	return []interp.Value{m.onLanes(f, results[0], params, args)}
}

// instructions has the function that each of the chip's instructions approximates. Here they are as exact as the library.
var instructions = map[string]string{
	"rcp": "recip", "rsq": "rsqrt", "sqrt": "sqrt", "exp2": "exp2", "log": "log2", "sin": "sinpi", "cos": "cospi",
}

func instruction(name string) intrinsic {
	function, _ := libcalls.FunctionNamed(name)
	ofHalfTurns := function.Apply
	if name == "sinpi" || name == "cospi" { // the instructions count in whole turns
		function.Apply = func(x []apfloat.Float) apfloat.Float {
			return ofHalfTurns([]apfloat.Float{numeric.Rounded(x[0].Scale(1, apfloat.NearestEven))})
		}
	}
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		operands, result, params := c.Slots(op.Operands()), c.Slot(op.Result(0)), mlir.TypesOf(op.Operands())
		return func(f *interp.Frame) {
			f.Set(result, mathFunction(function).onLanes(f, op.Result(0).Type(), params, f.Gather(operands)))
		}
	}
}

// sincos returns the sine, and stores the cosine.
func sincos(f *interp.Frame, declared mlir.Function, args []interp.Value) []interp.Value {
	params, results := declared.Signature()
	if len(params) != 2 || len(results) != 1 {
		f.Failf(interp.Undefined, "calls a sincos that needs 2 arguments and a result")
	}
	sin, _ := libcalls.FunctionNamed("sin")
	cos, _ := libcalls.FunctionNamed("cos")
	f.Codec(results[0]).Store(f, args[1], mathFunction(cos).onLanes(f, results[0], params[:1], args))
	return []interp.Value{mathFunction(sin).onLanes(f, results[0], params[:1], args)}
}

func (m mathFunction) onLanes(f *interp.Frame, result mlir.Type, params []mlir.Type, args []interp.Value) interp.Value {
	float, ok := mlir.ElemType(result).(*mlir.FloatType)
	if !ok {
		f.Failf(interp.Unsupported, "calls a function of the library for %s, which is no float", mlir.Brief(result))
	}
	lane := func(i int) interp.Value {
		x := make([]apfloat.Float, len(params))
		for j, t := range params {
			arg := args[j].Elem(i)
			if arg.IsPoison() {
				return interp.Poison
			}
			switch elem := mlir.ElemType(t); {
			case (elem == mlir.I32) != (j == 1 && m.TakesInteger) || elem != mlir.I32 && elem != float:
				f.Failf(interp.Undefined, "calls a function of the library with an argument of type %s", mlir.Brief(t))
			case elem == float:
				x[j] = arg.Float(float.Format())
			default:
				x[j] = apfloat.FromFloat64(apfloat.F64, float64(arg.Int(32)))
			}
		}
		return interp.Float(m.Apply(x))
	}
	row, ok := result.(*mlir.VectorType)
	if !ok {
		return lane(0)
	}
	lanes := f.NewElems(row.NumElements())
	for i := range lanes {
		lanes[i] = lane(i)
	}
	return interp.Aggregate(lanes...)
}
