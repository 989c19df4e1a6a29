package eval

import (
	"github.com/gomlir/gomlir/dialects/amdgpu/libcalls"
	gpueval "github.com/gomlir/gomlir/dialects/gpu/eval"
	"github.com/gomlir/gomlir/dialects/internal/devicelib"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Library returns the functions of the device library that a module declares: OpenCL's
// built-ins by their mangled names, and those of ocml and ockl behind them. It has the
// work-item functions, barriers and maths. A native_ or half_ function is as exact as the plain one.
func Library(module mlir.OpLike) interp.Library {
	library := interp.Library{}
	for fn := range mlir.All[mlir.Function](module) {
		symbol, _ := mlir.SymbolNameOf(fn)
		if external := externalNamed(devicelib.PlainName(symbol)); external != nil {
			library[symbol] = external
		}
	}
	return library
}

func externalNamed(name string) interp.External {
	switch name {
	case "barrier", "work_group_barrier":
		return func(f *interp.Frame, _ mlir.Function, _ []interp.Value) []interp.Value {
			meetWorkgroup(f)
			return nil
		}
	case "get_local_id":
		return alongAxis(localID, 0)
	case "get_group_id":
		return alongAxis(groupID, 0)
	case "get_global_id":
		return alongAxis(globalID, 0)
	case "get_local_size":
		return alongAxis(localSize, 1)
	case "get_num_groups":
		return alongAxis(groupCount, 1)
	case "get_global_size":
		return alongAxis(globalSize, 1)
	case "sincos":
		return sincos
	}
	if function, ok := libcalls.FunctionNamed(name); ok {
		return mathFunction(function).call
	}
	return nil
}

// alongAxis makes a work-item function, which gives a fixed number for an axis beyond z.
func alongAxis(get coordinate, beyond int64) interp.External {
	return func(f *interp.Frame, declared mlir.Function, args []interp.Value) []interp.Value {
		params, results := declared.Signature()
		if len(params) != 1 || len(results) != 1 || results[0] != mlir.I64 || args[0].IsPoison() {
			f.Failf(interp.Undefined, "must pass a work-item function an axis, and expect an i64")
		}
		if axis := args[0].Bits(); axis < 3 {
			return []interp.Value{interp.Int(64, get(gpueval.Current(f), int(axis)))}
		}
		return []interp.Value{interp.Int(64, beyond)}
	}
}
