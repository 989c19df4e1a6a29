package interp

import (
	"fmt"
	"reflect"

	"github.com/gomlir/gomlir/mlir"
)

// An External stands for a function that a module declares but does not define.
// It is given the declaration, and returns values of its result types. The frame is the caller's.
type External func(f *Frame, declared mlir.Function, args []Value) []Value

// A Library holds externals by name.
type Library map[string]External

func (f *Frame) callExternal(fn *Function, args []Value) []Value {
	name, _ := mlir.SymbolNameOf(fn.op)
	external := f.machine.externals[name]
	if external == nil {
		f.Failf(Unsupported, "calls @%s, which has no body and is in no library", name)
	}
	results := external(f, fn.op, args)
	if len(results) < len(fn.results) {
		f.Failf(Undefined, "expects %d results of @%s, which has %d", len(fn.results), name, len(results))
	}
	return results[:len(fn.results)]
}

// Register makes a Go function the external of a name. See [Func].
func (m *Machine) Register(name string, function any) { m.externals[name] = Func(function) }

// Func returns the external that calls a Go function, and panics if it is given anything else.
//
// Parameters may be Go numbers and bools; a string for a pointer to text; a slice of numbers for a memref,
// vector or tensor, or for all the memory from a pointer on; or a [Value] or [Typed]. What the function writes
// to a slice is copied back to memory. Results may be what [Machine.Call] takes, and a last one may be an error.
func Func(function any) External {
	fn := reflect.ValueOf(function)
	signature := fn.Type()
	if signature.Kind() != reflect.Func || signature.IsVariadic() {
		panic(fmt.Sprintf("interp: an external must be a function with a fixed number of parameters, not %T", function))
	}
	return func(f *Frame, declared mlir.Function, args []Value) []Value {
		params, results := declared.Signature()
		if len(params) != signature.NumIn() {
			f.Failf(BadCall, "passes %d arguments to a Go %s", len(params), signature)
		}
		in := make([]reflect.Value, len(params))
		for i, t := range params {
			in[i] = f.toGo(t, args[i], signature.In(i))
		}
		out := f.withoutError(fn.Call(in))
		for i, t := range params {
			f.storeSlice(t, args[i], in[i])
		}
		values := make([]Value, min(len(out), len(results)))
		for i := range values {
			var err error
			if values[i], err = f.fromGo(results[i], out[i].Interface()); err != nil {
				f.Failf(BadCall, "result #%d of a Go %s: %v", i, signature, err)
			}
		}
		return values
	}
}

func (f *Frame) withoutError(out []reflect.Value) []reflect.Value {
	last := len(out) - 1
	if last < 0 || out[last].Type() != reflect.TypeFor[error]() {
		return out
	}
	if !out[last].IsNil() {
		f.Failf(Aborted, "failed: %v", out[last].Interface())
	}
	return out[:last]
}
