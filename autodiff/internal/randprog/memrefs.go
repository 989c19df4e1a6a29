package randprog

import "fmt"

// view adds to the scope another name for a buffer, which it gets through views of other types.
func (w *writer) view(s *scope) {
	const column, anySize, anyLayout = "memref<3x1xf64>", "memref<?xf64>", "memref<3xf64, strided<[?], offset: ?>>"
	m := w.pick(s.buffers)
	whole := func(v, t string) string {
		return w.define("memref.reinterpret_cast %s to offset: [0], sizes: [3], strides: [1] : %s to %s", v, t, buffer)
	}
	switch w.IntN(8) {
	case 0:
		upright := w.define("memref.expand_shape %s [[0, 1]] output_shape [3, 1] : %s into %s", m, buffer, column)
		const turned = "memref<1x3xf64, strided<[1, 1]>>"
		flat := w.define("memref.transpose %s (i, j) -> (j, i) : %s to %s", upright, column, turned)
		s.floats = append(s.floats, w.define("memref.load %s[%%c0, %s] : %s", flat, w.position(s), turned))
		m = w.define("memref.collapse_shape %s [[0, 1]] : %s into %s", upright, column, buffer)
	case 1:
		const one = "memref<1xf64, strided<[1], offset: ?>>"
		part := w.define("memref.subview %s[%s] [1] [1] : %s to %s", m, w.position(s), buffer, one)
		s.floats = append(s.floats, w.define("memref.load %s[%%c0] : %s", part, one))
		w.line("memref.store %s, %s[%%c0] : %s", w.pick(s.floats), part, one)
	case 2:
		vague := w.define("memref.cast %s : %s to %s", m, buffer, anySize)
		s.indices = append(s.indices, w.define("memref.dim %s, %%c0 : %s", vague, anySize), w.define("memref.rank %s : %s", vague, anySize))
		m = whole(vague, anySize)
	case 3:
		base := w.name()
		w.line("%s, %s, %s, %s = memref.extract_strided_metadata %s : %s -> memref<f64>, index, index, index",
			base, w.name(), w.name(), w.name(), w.define("memref.cast %s : %s to %s", m, buffer, anyLayout), anyLayout)
		m = whole(base, "memref<f64>")
	case 4:
		shape := w.define("memref.alloca() : memref<1xindex>")
		w.line("memref.store %%c3, %s[%%c0] : memref<1xindex>", shape)
		m = w.define("memref.reshape %s(%s) : (%s, memref<1xindex>) -> %[3]s", m, shape, buffer)
	case 5:
		const elsewhere = "memref<3xf64, 1>"
		moved := w.define("memref.memory_space_cast %s : %s to %s", m, buffer, elsewhere)
		m = w.define("memref.memory_space_cast %s : %s to %s", moved, elsewhere, buffer)
	case 6:
		w.line("memref.prefetch %s[%%c0], read, locality<3>, data : %s", m, buffer)
		m = w.define("memref.distinct_objects %s : %s", w.define("memref.assume_alignment %s, 8 : %s", m, buffer), buffer)
	default:
		const bytes = "memref<32xi8>"
		raw := w.define("memref.alloc() {alignment = 8} : %s", bytes)
		typed := w.define("memref.view %s[%s][] : %s to %s", raw, w.define("arith.constant 8 : index"), bytes, buffer)
		w.line("memref.copy %s, %s : %s to %[3]s", m, typed, buffer)
		w.update(&scope{floats: s.floats, indices: s.indices, buffers: []string{typed}})
		w.line("memref.copy %s, %s : %s to %[3]s\nmemref.dealloc %s : %s", typed, m, buffer, raw, bytes)
	}
	s.buffers = append(s.buffers, m)
}

// atomic updates an element atomically, and then brings it back within bounds.
func (w *writer) atomic(s *scope) {
	place := fmt.Sprintf("%s[%s]", w.pick(s.buffers), w.position(s))
	v, before := w.define("math.cos %s : f64", w.pick(s.floats)), w.name()
	if kind := w.pick([]string{"addf", "mulf", "maximumf", "minnumf", "assign", ""}); kind != "" {
		w.line("%s = memref.atomic_rmw %s %s, %s : (f64, %s) -> f64", before, kind, v, place, buffer)
	} else {
		old := w.name()
		w.line("%s = memref.generic_atomic_rmw %s : %s {\n^bb0(%s: f64):", before, place, buffer, old)
		w.line("memref.atomic_yield %s : f64\n}", w.define("arith.mulf %s, %s : f64", old, v))
	}
	w.bounded(s, w.define("memref.load %s : %s", place, buffer))
	w.line("memref.store %s, %s : %s", s.floats[len(s.floats)-1], place, buffer)
	s.floats = append(s.floats, before)
}

// resize takes a buffer's elements through memory that grows.
func (w *writer) resize(s *scope) {
	const larger = "memref<5xf64>"
	small := w.define("memref.alloc() : %s", buffer)
	w.line("memref.copy %s, %s : %s to %[3]s", w.pick(s.buffers), small, buffer)
	large := w.define("memref.realloc %s : %s to %s", small, buffer, larger)
	s.floats = append(s.floats, w.define("memref.load %s[%s] : %s", large, w.position(s), larger))
	w.line("memref.dealloc %s : %s", large, larger)
}
