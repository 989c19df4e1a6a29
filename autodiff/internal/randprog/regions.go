package randprog

import (
	"slices"
)

// last writes statements, and returns the last float that they make.
func (w *writer) last(s *scope) string {
	w.block(s, func() {})
	return s.floats[len(s.floats)-1]
}

// bounded adds a float of any size to the scope, by way of its sine.
func (w *writer) bounded(s *scope, v string) {
	s.floats = append(s.floats, w.define("math.sin %s : f64", v))
}

func (w *writer) parallel(s *scope) {
	inner, result, i, j := s.inner(), w.name(), w.name(), w.name()
	inner.indices = append(inner.indices, i, j)
	w.line("%s = scf.parallel (%s, %s) = (%%c0, %%c1) to (%s, %%c3) step (%%c1, %%c1) init (%s) -> f64 {",
		result, i, j, w.position(s), w.pick(s.floats))
	x, y := w.name(), w.name()
	w.line("scf.reduce(%s : f64) {\n^bb0(%s: f64, %s: f64):", w.last(inner), x, y)
	w.line("scf.reduce.return %s : f64\n}\n}", w.define("arith.%s %s, %s : f64", w.pick([]string{"addf", "mulf"}), x, y))
	w.bounded(s, result)
}

func (w *writer) forall(s *scope) {
	inner, i := s.inner(), w.name()
	inner.indices = append(inner.indices, i)
	if w.IntN(2) == 0 {
		w.line("scf.forall (%s) in (%s) {", i, w.position(s))
		w.last(inner)
		w.line("}")
		return
	}
	result, shared := w.name(), w.name()
	w.line("%s = scf.forall (%s) in (%d) shared_outs(%s = %s) -> %s {", result, i, 1+w.IntN(bufferSize), shared, w.row(s), row)
	inner.floats = append(inner.floats, w.define("tensor.extract %s[%s] : %s", shared, i, row))
	part := w.define("tensor.splat %s : tensor<1xf64>", w.last(inner))
	w.line("scf.forall.in_parallel {\ntensor.parallel_insert_slice %s into %s[%s] [1] [1] : tensor<1xf64> into %s\n}\n}",
		part, shared, i, row)
	w.element(s, result)
}

// region writes an scf.execute_region with one block or many.
func (w *writer) region(s *scope) {
	inner := s.inner()
	w.line("%s = scf.execute_region -> (%s) {", list(w.receive(s)), carriedTypes)
	if w.IntN(2) == 0 {
		w.tangle(inner)
	}
	w.line("scf.yield %s : %s\n}", w.body(inner), carriedTypes)
}

// manyCases writes a cf.switch whose cases pass constants and other floats to one block.
func (w *writer) manyCases(s *scope) {
	result, cases := w.name(), 11+w.IntN(8)
	w.line("%s = scf.execute_region -> f64 {", result)
	w.line("cf.switch %s : i32, [default: ^exit(%s : f64)", w.define("arith.index_cast %s : index to i32", w.pick(s.indices)),
		w.pick(s.floats))
	for i := range cases {
		w.line(", %d: ^case%[1]d", i)
	}
	w.line("]")
	for i := range cases {
		w.line("^case%d:", i)
		v := w.pick(s.floats)
		if w.IntN(3) > 0 {
			v = w.define("arith.constant %.3f : f64", w.Float64())
		}
		w.line("cf.br ^exit(%s : f64)", v)
	}
	w.line("^exit(%s: f64):\nscf.yield %[1]s : f64\n}", w.name())
	s.floats = append(s.floats, result)
}

func (w *writer) stackScope(s *scope) {
	inner, result := s.inner(), w.name()
	w.line("%s = memref.alloca_scope -> f64 {", result)
	w.line("memref.alloca_scope.return %s : f64\n}", w.last(inner))
	s.floats = append(s.floats, result)
}

// affineAccess uses a constant index, which is affine anywhere.
func (w *writer) affineAccess(s *scope) {
	w.affineAt(s, w.define("arith.constant %d : index", w.IntN(bufferSize)))
}

// affineAt reads and writes memory by an affine index below Size.
func (w *writer) affineAt(s *scope, i string) {
	const pair = "vector<2xf64>"
	switch w.IntN(4) {
	case 0:
		both := w.define("affine.vector_load %s[%s floordiv 2] : %s, %s", w.pick(s.buffers), i, buffer, pair)
		w.line("affine.vector_store %s, %s[%s mod 2] : %s, %s", w.define("math.sin %s : %s", both, pair), w.pick(s.buffers), i, buffer, pair)
	case 1:
		high, low := w.name(), w.name()
		w.line("%s, %s = affine.delinearize_index %s into (2, 2) : index, index", high, low, i)
		s.indices = append(s.indices, w.define("affine.linearize_index [%s, %s] by (2, 2) : index", low, high),
			w.define("affine.%s affine_map<(i) -> (i, 1)>(%s)", w.pick([]string{"min", "max"}), i))
		w.line("affine.prefetch %s[%s], read, locality<3>, data : %s", w.pick(s.buffers), i, buffer)
	}
	next := w.define("affine.apply affine_map<(i) -> ((i + 1) mod 3)>(%s)", i)
	s.floats = append(s.floats, w.define("affine.load %s[2 - %s] : %s", w.pick(s.buffers), i, buffer))
	w.blend(s)
	w.line("affine.store %s, %s[%s] : %s", w.pick(s.floats), w.pick(s.buffers), next, buffer)
}

func (w *writer) affineFor(s *scope) {
	inner, i, inits := s.inner(), w.name(), w.carry(s, s.buffers)
	inner.indices = append(inner.indices, i)
	w.line("%s = affine.for %s = %d to %d step %d iter_args(%s) -> (%s) {",
		list(w.receive(s)), i, w.IntN(2), 1+w.IntN(bufferSize), 1+w.IntN(2), pairs(w.receive(inner), " = ", inits), carriedTypes)
	w.affineAt(inner, i)
	w.line("affine.yield %s : %s\n}", w.body(inner), carriedTypes)
}

func (w *writer) affineIf(s *scope) {
	outer, i := s.inner(), w.define("arith.constant %d : index", w.IntN(bufferSize))
	w.line("%s = affine.if affine_set<(i) : (i - 1 >= 0)>(%s) -> (%s)", list(w.receive(s)), i, carriedTypes)
	for _, head := range []string{"{", "else {"} {
		w.line("%s", head)
		w.line("affine.yield %s : %s\n}", w.body(&scope{
			slices.Clone(outer.floats), slices.Clone(outer.indices), slices.Clone(outer.buffers), outer.depth,
		}), carriedTypes)
	}
}

func (w *writer) affineParallel(s *scope) {
	inner, result, i := s.inner(), w.name(), w.name()
	inner.indices = append(inner.indices, i)
	w.line("%s = affine.parallel (%s) = (0) to (%d) reduce (%q) -> f64 {",
		result, i, 1+w.IntN(bufferSize), w.pick([]string{"addf", "mulf", "maximumf"}))
	w.affineAt(inner, i)
	w.line("affine.yield %s : f64\n}", w.last(inner))
	w.bounded(s, result)
}
