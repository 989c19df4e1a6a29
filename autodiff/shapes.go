package autodiff

import "github.com/gomlir/gomlir/mlir"

// Shapes is a [Target] for tensors whose sizes are known only at run time. Its Constant has no elements for such a
// type, and stands for a zero of any size. Its Compute must accept that in an addition.
type Shapes interface {
	// Filled builds a tensor of the type and the sizes of like, with value for each element.
	Filled(b *mlir.Builder, like *mlir.Value, value float64) *mlir.Value
	// Fitted returns d, or if that has no elements a zero with the sizes of like.
	Fitted(b *mlir.Builder, d, like *mlir.Value) *mlir.Value
}

// shapesFor returns the target if v is a tensor whose type does not tell its sizes, and otherwise nil.
func (s *Sweep) shapesFor(v *mlir.Value) Shapes {
	t, ok := v.Type().(*mlir.TensorType)
	if !ok || t.Static() {
		return nil
	}
	shapes, ok := s.f.target.(Shapes)
	if !ok || !t.Ranked() {
		s.Errorf("a derivative cannot have the type %s here: cast the tensor to a static shape", mlir.Brief(t))
		return nil
	}
	return shapes
}

// constantLike builds a number with the type and the sizes of v.
func (s *Sweep) constantLike(v *mlir.Value, value float64) *mlir.Value {
	if shapes := s.shapesFor(v); shapes != nil {
		return shapes.Filled(s.Builder, v, value)
	}
	return s.f.target.Constant(s.Builder, v.Type(), value)
}

// fitted gives the sizes of v to its derivative d, which may be a zero that has none.
func (s *Sweep) fitted(d, v *mlir.Value) *mlir.Value {
	if shapes := s.shapesFor(v); shapes != nil {
		return shapes.Fitted(s.Builder, d, v)
	}
	return d
}
