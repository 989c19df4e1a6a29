package stablehlotolinalg

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// A subscript is an expression in the counters of a nest.
type subscript = affinemap.Expr

// A nest collects the loops of a linalg.generic, the outermost first.
type nest struct{ sizes []int64 }

func (n *nest) loop(size int64) subscript {
	n.sizes = append(n.sizes, size)
	return affinemap.Dim(len(n.sizes) - 1)
}

func (n *nest) loops(sizes []int64) []subscript { return lists.Map(sizes, n.loop) }

// loopIfNeeded adds no loop of a single step.
func (n *nest) loopIfNeeded(size int64) subscript {
	if size == 1 {
		return affinemap.Const(0)
	}
	return n.loop(size)
}

func scaled(e subscript, factor int64) subscript { return e.Mul(affinemap.Const(factor)) }

// An access is a tensor with the element that a nest takes at each point.
type access struct {
	val
	at []subscript
}

func accesses(tensors []val, at []subscript) []access {
	return lists.Map(tensors, func(x val) access { return access{x, at} })
}

func (a access) follows(loop int) bool { return slices.ContainsFunc(a.at, affinemap.Dim(loop).Equal) }

// run builds the linalg.generic that updates inits. Body gets an element of each input and init.
func (l *lowering) run(n *nest, inputs, inits []access, body func(x []val) []val) []val {
	tensorOf := func(a access) val { return a.tensor() }
	if slices.Contains(n.sizes, 0) {
		return lists.Map(inits, tensorOf)
	}
	iterators, given := linalg.Parallel(len(n.sizes)), len(inputs)
	var unsized access
	var sizes []int64
	for loop, size := range n.sizes {
		if inits[0].follows(loop) {
			continue
		}
		iterators[loop] = linalg.IteratorReduction
		if !slices.ContainsFunc(inputs, func(a access) bool { return a.follows(loop) }) {
			unsized.at, sizes = append(unsized.at, affinemap.Dim(loop)), append(sizes, size)
		}
	}
	if sizes != nil {
		// An operand that is not read gives those loops their sizes.
		unsized.val = l.empty(sizes, inits[0].elem)
		inputs = append(slices.Clip(inputs), unsized)
	}
	all := slices.Concat(inputs, inits)
	operands := lists.Map(all, tensorOf)
	maps := lists.Map(all, func(a access) affinemap.Map { return affinemap.Map{Dims: len(n.sizes), Results: a.at} })
	op := linalg.Generic(l.Builder, valuesOf(operands[:len(inputs)]), valuesOf(operands[len(inputs):]), maps, iterators,
		func(b *mlir.Builder, elements []*mlir.Value) []*mlir.Value {
			defer l.enter(b)()
			return valuesOf(body(slices.Delete(like(operands, elements), given, len(inputs))))
		})
	return like(operands[len(inputs):], op.Op().Results())
}

// counter builds the value of a loop's counter or of a constant, directly in the body of a nest.
func (l *lowering) counter(e subscript) val {
	if loop, ok := e.AsDim(); ok {
		return l.val(linalg.Index(l, int64(loop)))
	}
	n, _ := e.AsConst()
	return l.index(n)
}

// compute builds a tensor with an element for each point, at which the loops at are all.
func (l *lowering) compute(n *nest, elem mlir.Type, at []subscript, inputs []access, element func(x []val) val) val {
	if len(at) == 0 && !slices.ContainsFunc(inputs, func(a access) bool { return len(a.at) > 0 }) {
		return element(lists.Map(inputs, func(a access) val { return a.scalar() }))
	}
	return l.run(n, inputs, []access{{l.empty(n.sizes, elem), at}}, func(x []val) []val { return []val{element(x[:len(inputs)])} })[0]
}

// zip computes element by element. Its operands have one rank, or are scalars, and repeat where they have the size 1.
func (l *lowering) zip(elem mlir.Type, element func(x []val) val, operands ...val) val {
	var shape []int64
	for _, x := range operands {
		for dim, size := range x.shape() {
			if dim == len(shape) {
				shape = append(shape, size)
			} else if size != 1 {
				shape[dim] = size
			}
		}
	}
	var n nest
	at := n.loops(shape)
	return l.compute(&n, elem, at, lists.Map(operands, func(x val) access { return x.spread(&n, at[:len(x.shape())]) }), element)
}

// spread lets each dimension of x follow a loop, unless it has the size 1 and that has another.
func (x val) spread(n *nest, at []subscript) access {
	at = slices.Clone(at)
	for dim, size := range x.shape() {
		if loop, _ := at[dim].AsDim(); size != n.sizes[loop] {
			at[dim] = affinemap.Const(0)
		}
	}
	return access{x, at}
}

// each is zip for a function of one element.
func (x val) each(elem mlir.Type, f func(val) val) val {
	return x.l.zip(elem, func(x []val) val { return f(x[0]) }, x)
}

// converted converts each element.
func (x val) converted(elem mlir.Type) val {
	if x.elem == elem {
		return x
	}
	return x.each(elem, func(x val) val { return x.convert(elem) })
}

// tabulate builds a tensor from the indices of each element.
func (l *lowering) tabulate(shape []int64, elem mlir.Type, element func(at []val) val) val {
	var n nest
	at := n.loops(shape)
	return l.compute(&n, elem, at, nil, func([]val) val { return element(lists.Map(at, l.counter)) })
}

func (l *lowering) empty(shape []int64, elem mlir.Type) val {
	return val{tensor.Empty(l, l.Context().TensorType(shape, l.signless(elem), nil), nil), l, elem}
}

func (l *lowering) fill(shape []int64, x val) val {
	if len(shape) == 0 {
		return x
	}
	return x.with(linalg.Fill(l.Builder, x.scalar().Value, l.empty(shape, x.elem).Value))
}

func (l *lowering) zeros(shape []int64, elem mlir.Type) val { return l.fill(shape, l.integer(elem, 0)) }

// scalar returns the element of a tensor of rank 0, and any other value itself.
func (x val) scalar() val {
	if x.isTensor() && len(x.shape()) == 0 {
		return x.get()
	}
	return x
}

// tensor makes a tensor of a scalar.
func (x val) tensor() val {
	if x.isTensor() {
		return x
	}
	return x.with(tensor.FromElements(x.l, x.Context().TensorType(nil, x.Type(), nil), []*mlir.Value{x.Value}))
}

func (x val) get(at ...val) val {
	if !x.isTensor() {
		return x
	}
	return x.with(tensor.Extract(x.l, x.Value, valuesOf(at)...))
}

func (x val) set(at []val, element val) val {
	if !x.isTensor() {
		return element
	}
	return x.with(tensor.Insert(x.l, element.Value, x.Value, valuesOf(at)...))
}

// repeat builds a loop of so many steps that carries values.
func (l *lowering) repeat(count val, inits []val, step func(i val, carried []val) []val) []val {
	return like(inits, scf.BuildFor(l.Builder, l.index(0).Value, count.Value, l.index(1).Value, valuesOf(inits),
		func(b *mlir.Builder, i *mlir.Value, carried []*mlir.Value) []*mlir.Value {
			defer l.enter(b)()
			return valuesOf(step(l.val(i), like(inits, carried)))
		}).Outputs())
}

// branch builds a choice that runs only one side.
func (x val) branch(then, otherwise func() []val) (results []val) {
	side := func(build func() []val) func(*mlir.Builder) []*mlir.Value {
		return func(b *mlir.Builder) []*mlir.Value {
			defer x.l.enter(b)()
			results = build()
			return valuesOf(results)
		}
	}
	choice := scf.BuildIf(x.l.Builder, x.Value, side(then), side(otherwise))
	return like(results, choice.Outputs())
}
