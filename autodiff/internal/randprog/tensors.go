package randprog

const (
	row      = "tensor<3xf64>"
	sizeless = "tensor<?xf64>"
)

// row writes a tensor of floats from the scope.
func (w *writer) row(s *scope) string {
	switch w.IntN(4) {
	case 0:
		return w.define("tensor.splat %s : %s", w.pick(s.floats), row)
	case 1:
		result, i := w.name(), w.name()
		w.line("%s = tensor.generate {\n^bb0(%s: index):", result, i)
		first := w.define("arith.cmpi eq, %s, %%c0 : index", i)
		w.line("tensor.yield %s : f64\n} : %s", w.define("arith.select %s, %s, %s : f64", first, w.pick(s.floats), w.pick(s.floats)), row)
		return result
	case 2:
		t := w.define("tensor.empty() : %s", row)
		for i := range bufferSize {
			t = w.define("tensor.insert %s into %s[%%c%d] : %s", w.pick(s.floats), t, i, row)
		}
		return t
	}
	return w.define("tensor.from_elements %s, %s, %s : %s", w.pick(s.floats), w.pick(s.floats), w.pick(s.floats), row)
}

func (w *writer) element(s *scope, t string) {
	s.floats = append(s.floats, w.define("tensor.extract %s[%s] : %s", t, w.position(s), row))
}

// tensors takes some floats through a chain of ops on tensors.
func (w *writer) tensors(s *scope) {
	t := w.row(s)
	for range 1 + w.IntN(3) {
		steps := []func(*scope, string) string{w.reshaped, w.sliced, w.picked, w.dynamic, w.dynamic}
		t = steps[w.IntN(len(steps))](s, t)
	}
	w.element(s, t)
	w.element(s, t)
	w.blend(s)
}

func (w *writer) reshaped(_ *scope, t string) string {
	const column = "tensor<3x1xf64>"
	if w.IntN(3) == 0 {
		return w.define("tensor.bitcast %s : %s to %[2]s", t, row)
	}
	t = w.define("tensor.expand_shape %s [[0, 1]] output_shape [3, 1] : %s into %s", t, row, column)
	if w.IntN(2) == 0 {
		return w.define("tensor.collapse_shape %s [[0, 1]] : %s into %s", t, column, row)
	}
	shape := w.define("tensor.from_elements %%c3 : tensor<1xindex>")
	return w.define("tensor.reshape %s(%s) : (%s, tensor<1xindex>) -> %s", t, shape, column, row)
}

func (w *writer) sliced(s *scope, t string) string {
	const pair, twice = "tensor<2xf64>", "tensor<6xf64>"
	if w.IntN(2) == 0 {
		part := w.define("tensor.extract_slice %s[0] [2] [2] : %s to %s", t, row, pair)
		return w.define("tensor.insert_slice %s into %s[%d] [2] [1] : %s into %s", part, w.row(s), w.IntN(2), pair, row)
	}
	both := w.define("tensor.concat dim(0) %s, %s : (%s, %[3]s) -> %s", t, w.row(s), row, twice)
	return w.define("tensor.extract_slice %s[%s] [3] [1] : %s to %s", both, w.position(s), twice, row)
}

func (w *writer) picked(s *scope, t string) string {
	const places, parts = "tensor<2x1xindex>", "tensor<2x1xf64>"
	from := w.define("tensor.from_elements %s, %s : %s", w.position(s), w.position(s), places)
	taken := w.define("tensor.gather %s[%s] gather_dims([0]) : (%s, %s) -> %s", t, from, row, places, parts)
	to := w.define("tensor.from_elements %%c2, %%c%d : %s", w.IntN(2), places)
	return w.define("tensor.scatter %s into %s[%s] scatter_dims([0]) unique : (%s, %s, %s) -> %[5]s", taken, w.row(s), to, parts, row, places)
}

// dynamic works on a part of t whose size, which may be zero, is known only at run time, and then pads that.
func (w *writer) dynamic(s *scope, t string) string {
	size := w.position(s)
	part := w.define("tensor.extract_slice %s[0] [%s] [1] : %s to %s", t, size, row, sizeless)
	factor := w.define("tensor.splat %s[%s] : %s", w.pick(s.floats), size, sizeless)
	result, carried := w.name(), w.name()
	w.line("%s = scf.for %s = %%c0 to %s step %%c1 iter_args(%s = %s) -> %s {", result, w.name(), w.position(s), carried, part, sizeless)
	product := w.define("arith.mulf %s, %s : %s", w.pick([]string{carried, part}), factor, sizeless)
	w.line("scf.yield %s : %s\n}", w.define("math.tanh %s : %[2]s", product, sizeless), sizeless)
	s.indices = append(s.indices, w.define("tensor.rank %s : %s", result, sizeless))
	rest, padded := w.define("arith.subi %%c3, %s : index", w.define("tensor.dim %s, %%c0 : %s", result, sizeless)), w.name()
	w.line("%s = tensor.pad %s low[%s] high[0] {\n^bb0(%s: index):\ntensor.yield %s : f64\n} : %s to %[6]s",
		padded, result, rest, w.name(), w.pick(s.floats), sizeless)
	return w.define("tensor.cast %s : %s to %s", padded, sizeless, row)
}
