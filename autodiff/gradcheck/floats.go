package gradcheck

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// floatsOf lists the floats in a value or a memref.
func floatsOf(t interp.Typed) (floats []float64) {
	if mlir.AnyFloat.Accepts(t.Type) {
		return []float64{t.Float()}
	}
	elems, _ := t.Elems()
	for _, elem := range elems {
		floats = append(floats, floatsOf(elem)...)
	}
	return floats
}

// withFloats returns a value like t, or for a memref its elements, with floats taken off a list and then zeros.
func withFloats(t interp.Typed, floats *[]float64) interp.Value {
	if float, ok := t.Type.(*mlir.FloatType); ok {
		var x float64
		if len(*floats) > 0 {
			x, *floats = (*floats)[0], (*floats)[1:]
		}
		return interp.Float(apfloat.FromFloat64(float.Format(), x))
	}
	elems, ok := t.Elems()
	if !ok {
		return t.Value
	}
	values := make([]interp.Value, len(elems))
	for i, elem := range elems {
		values[i] = withFloats(elem, floats)
	}
	if mlir.AnyTensor.Accepts(t.Type) {
		return interp.Tensor(t.Shape(), values)
	}
	return interp.Aggregate(values...)
}

// bufferType returns the type of the memory that an argument is, or points to, if that holds floats.
func bufferType(ctx *mlir.Context, param mlir.Type, arg any) *mlir.MemRefType {
	t, isMemRef := param.(*mlir.MemRefType)
	if !isMemRef && autodiff.KindOf(param) == autodiff.Pointer {
		switch arg := arg.(type) {
		case []float64:
			t = ctx.MemRefType([]int64{int64(len(arg))}, mlir.F64, nil, nil)
		case []float32:
			t = ctx.MemRefType([]int64{int64(len(arg))}, mlir.F32, nil, nil)
		case mlir.ElementsAttr:
			t = ctx.MemRefType(arg.Shaped().Shape(), arg.Shaped().Elem(), nil, nil)
		}
	}
	if t == nil || !isReal(t.Elem()) {
		return nil
	}
	return t
}

// An operand is what a function is passed, and a view of that in which a pointer is a memref.
type operand struct {
	value interp.Value
	view  interp.Typed
}

// argument makes argument i in memory of its own. Unless floats is nil, they replace those that it has.
func (s *subject) argument(m *interp.Machine, i int, floats []float64) (operand, error) {
	params, _ := s.fn.Signature()
	v, err := m.Value(params[i], s.args[i])
	if err != nil {
		return operand{}, s.fn.Op().Errorf("argument #%d: %v", i, err)
	}
	view, buffer := m.Typed(params[i], v), s.buffers[i]
	if buffer != nil && buffer != params[i] {
		view = m.Typed(buffer, interp.Box(&interp.MemRef{Base: v, Sizes: buffer.Shape(), Strides: rowmajor.Strides(buffer.Shape())}))
	}
	if floats == nil {
		return operand{v, view}, nil
	}
	changed := withFloats(view, &floats)
	memory, ok := interp.Unbox[*interp.MemRef](view.Value)
	if !ok {
		return operand{changed, m.Typed(params[i], changed)}, nil
	}
	return operand{v, view}, m.Do(func(f *interp.Frame) { memory.Store(f, f.Codec(buffer.Elem()), changed) })
}
