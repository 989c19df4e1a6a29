package stablehlo

import (
	"fmt"
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/mlir"
)

// A site is an op that is being verified or built, as the rule for its types sees it. The methods that
// find a mistake do not return, so a rule reads like the list of its constraints.
type site struct {
	ctx      *mlir.Context
	operands []*mlir.Value
	props    interface {
		Prop(name string) mlir.Attribute
		Info() *mlir.OpInfo
	}
	// op is nil while the op is being built.
	op *mlir.Op
}

func siteOf(op *mlir.Op) *site { return &site{op.Context(), op.Operands(), op, op} }

type mistake struct{ error }

func catchMistake(err *error) {
	switch r := recover().(type) {
	case nil:
	case mistake:
		*err = r.error
	default:
		panic(r)
	}
}

// checked is the trait of an op whose result types must be given.
func checked(rule func(*site)) mlir.Trait {
	return mlir.NewTrait("Constraints", func(op *mlir.Op) (err error) {
		defer catchMistake(&err)
		rule(siteOf(op))
		return nil
	})
}

// inferred is the trait of an op whose rule gives the result types. An op's own may know more or fewer of the sizes.
func inferred(rule func(*site) []mlir.Type) mlir.Trait {
	infer := func(p *mlir.Parts) (types []mlir.Type, err error) {
		defer catchMistake(&err)
		return rule(&site{p.Context(), p.Operands, p, nil}), nil
	}
	return mlir.Traits{
		checked(func(s *site) { s.gives(rule(s)...) }),
		mlir.InferredBy(func(p *mlir.Parts) ([]mlir.Type, error) {
			types, err := infer(p)
			if err != nil && len(p.Operands) > 0 {
				// With a result that looks right, the verifier reports the cause.
				return slices.Repeat([]mlir.Type{p.Operands[0].Type()}, len(p.Info().Def().Results)), nil
			}
			return types, err
		}),
	}
}

// pure is inferred for an op with one result and no effects.
func pure(rule func(*site) mlir.Type) mlir.Traits {
	return mlir.Traits{mlir.Pure, inferred(func(s *site) []mlir.Type { return []mlir.Type{rule(s)} })}
}

func (s *site) failf(format string, args ...any) { panic(mistake{fmt.Errorf(format, args...)}) }

func (s *site) need(holds bool, format string, args ...any) {
	if !holds {
		s.failf("needs "+format, args...)
	}
}

// gives checks the op's results.
func (s *site) gives(want ...mlir.Type) {
	got := s.op.Results()
	if !slices.EqualFunc(got, want, func(v *mlir.Value, t mlir.Type) bool { return compatible(v.Type(), t) }) {
		s.failf("gives (%s), not (%s)", mlir.TypeList(want), mlir.TypeList(mlir.TypesOf(got)))
	}
}

func (s *site) tensor(v *mlir.Value) *mlir.TensorType {
	t, ok := v.Type().(*mlir.TensorType)
	if !ok || !t.Ranked() {
		s.failf("needs a ranked tensor, not %s", mlir.Brief(v.Type()))
	}
	count := 1.0
	for _, size := range t.Shape() {
		count *= float64(max(size, 1))
	}
	if count >= 1<<62 {
		s.failf("needs fewer than 2^62 elements, not %s", mlir.Brief(t))
	}
	return t
}

func (s *site) operand(i int) *mlir.TensorType {
	if i >= len(s.operands) {
		s.failf("needs more than %d operands", len(s.operands))
	}
	return s.tensor(s.operands[i])
}

func (s *site) result(i int) *mlir.TensorType { return s.tensor(s.op.Result(i)) }
func (s *site) shape(i int) []int64           { return s.operand(i).Shape() }
func (s *site) elem(i int) mlir.Type          { return s.operand(i).Elem() }
func (s *site) int(name string) int64         { return mlir.IntValue(s.props.Prop(name)) }
func (s *site) ints(name string) []int64      { return mlir.IntsValue(s.props.Prop(name)) }

// chosenElem returns the element type of a result that may have any, and has the usual one if it is inferred.
func (s *site) chosenElem(usual mlir.Type) mlir.Type {
	if s.op == nil {
		return usual
	}
	return s.result(0).Elem()
}

func (s *site) typed(shape []int64, elem mlir.Type) mlir.Type {
	return s.ctx.TensorType(shape, elem, nil)
}

// perDim returns a property that has a number for each of so many dimensions.
func (s *site) perDim(name string, rank int) []int64 {
	numbers := s.ints(name)
	s.need(len(numbers) == rank, "%d numbers in '%s', not %d", rank, name, len(numbers))
	return numbers
}

// dim returns a property that names one of so many dimensions.
func (s *site) dim(name string, rank int) int64 {
	dim := s.int(name)
	s.distinct("'"+name+"'", rank, []int64{dim})
	return dim
}

// distinct checks that the lists together name no dimension twice, and none that a rank lacks.
func (s *site) distinct(what string, rank int, lists ...[]int64) {
	seen := make([]bool, rank)
	for _, dim := range slices.Concat(lists...) {
		s.need(dim >= 0 && dim < int64(rank), "%s to be within the rank %d, but has %d", what, rank, dim)
		s.need(!seen[dim], "%s to name no dimension twice, but repeats %d", what, dim)
		seen[dim] = true
	}
}

// scalar checks that an operand has rank 0.
func (s *site) scalar(what string, i int) {
	s.need(len(s.shape(i)) == 0, "%s of rank 0, not %s", what, s.operand(i))
}

// sameElems checks that some operands have one element type, and returns it.
func (s *site) sameElems(operands ...*mlir.Value) mlir.Type {
	elem := s.tensor(operands[0]).Elem()
	for _, v := range operands[1:] {
		other := s.tensor(v).Elem()
		s.need(compatibleElems(elem, other), "operands of one element type, not %s and %s", elem, other)
	}
	return elem
}

// sameShapes checks that some operands have one shape, and returns all that they know of it.
func (s *site) sameShapes(operands ...*mlir.Value) []int64 {
	s.need(len(operands) > 0, "at least one input")
	shape := s.tensor(operands[0]).Shape()
	for _, v := range operands[1:] {
		other := s.tensor(v).Shape()
		if slices.Equal(shape, other) {
			continue
		}
		s.need(compatibleShapes(shape, other), "operands of one shape, not %s and %s", operands[0].Type(), v.Type())
		shape = slices.Clone(shape)
		for dim := range shape {
			shape[dim] = max(shape[dim], other[dim]) // mlir.Dynamic is negative.
		}
	}
	return shape
}

// sameTypes is both of those.
func (s *site) sameTypes(operands ...*mlir.Value) mlir.Type {
	shape, elem := s.sameShapes(operands...), s.sameElems(operands...)
	if first := s.tensor(operands[0]); slices.Equal(shape, first.Shape()) {
		return first
	}
	return s.typed(shape, elem)
}

// linear returns size*factor + offset, for a size that may be dynamic.
func (s *site) linear(size, factor, offset int64) int64 {
	if size == mlir.Dynamic {
		return size
	}
	s.need(math.Abs(float64(size)*float64(factor))+math.Abs(float64(offset)) < 1<<62, "sizes below 2^62")
	return size*factor + offset
}

// region checks that a region takes and returns the given types.
func (s *site) region(i int, args, results []mlir.Type) {
	block, name := s.op.Region(i).Entry(), s.regionName(i)
	if got := mlir.TypesOf(block.Args()); !slices.EqualFunc(got, args, compatible) {
		s.failf("needs '%s' to take (%s), not (%s)", name, mlir.TypeList(args), mlir.TypeList(got))
	}
	if got := s.returned(i); !slices.EqualFunc(got, results, compatible) {
		s.failf("needs '%s' to return (%s), not (%s)", name, mlir.TypeList(results), mlir.TypeList(got))
	}
}

func (s *site) regionName(i int) string {
	regions := s.op.Def().Regions
	return regions[min(i, len(regions)-1)].Name
}

func (s *site) returned(i int) []mlir.Type {
	last := s.op.Region(i).Entry().Last()
	s.need(last != nil && last.Def() == ReturnDef, "'%s' to end in 'stablehlo.return'", s.regionName(i))
	return mlir.TypesOf(last.Operands())
}

// combiner checks a region that combines two elements of each input, perhaps in wider types, and returns those types.
func (s *site) combiner(i int, inputs []*mlir.Value) []mlir.Type {
	elems, scalars := make([]mlir.Type, len(inputs)), make([]mlir.Type, len(inputs))
	for n, v := range inputs {
		elems[n] = s.tensor(v).Elem()
		if s.op != nil && n < len(s.op.Region(i).Args()) {
			wide := s.tensor(s.op.Region(i).Args()[n]).Elem()
			s.need(promotable(elems[n], wide), "'%s' to work on %s or a wider type of its kind, not on %s", s.regionName(i), elems[n], wide)
			elems[n] = wide
		}
		scalars[n] = s.typed(nil, elems[n])
	}
	if s.op != nil {
		s.region(i, slices.Concat(scalars, scalars), scalars)
	}
	return elems
}

// withElems returns a type of one shape for each element type.
func (s *site) withElems(shape []int64, elems []mlir.Type) (types []mlir.Type) {
	for _, elem := range elems {
		types = append(types, s.typed(shape, elem))
	}
	return types
}

func compatibleShapes(a, b []int64) bool { return slices.EqualFunc(a, b, shapeop.Agree) }

// compatibleElems lets quantized types differ in their scales and zero points, and stand for the floats that they express.
func compatibleElems(a, b mlir.Type) bool {
	x, isQuantized := a.(*quant.UniformType)
	y, isAlso := b.(*quant.UniformType)
	switch {
	case isQuantized && isAlso:
		return x.Storage() == y.Storage() && x.Expressed() == y.Expressed()
	case isQuantized:
		return x.Expressed() == b
	case isAlso:
		return a == y.Expressed()
	}
	return a == b
}

// compatible reports whether two types can be those of one value.
func compatible(a, b mlir.Type) bool {
	if a == b {
		return true
	}
	switch a := a.(type) {
	case *mlir.TensorType:
		b, ok := b.(*mlir.TensorType)
		return ok && mlir.CompatibleShapes(a, b) && compatibleElems(a.Elem(), b.Elem())
	case *mlir.TupleType:
		b, ok := b.(*mlir.TupleType)
		return ok && slices.EqualFunc(a.Elems(), b.Elems(), compatible)
	}
	return false
}

func promotable(from, to mlir.Type) bool {
	kinds := KindOf(from) | KindOf(to)
	return compatibleElems(from, to) || (KindOf(from) == KindOf(to) || kinds == integer) && Width(from) <= Width(to)
}

// Width returns the number of bits in an element type that is not quantized.
func Width(elem mlir.Type) int {
	if c, ok := elem.(*mlir.ComplexType); ok {
		return 2 * mlir.BitWidth(c.Elem())
	}
	return mlir.BitWidth(elem)
}

// partOf returns the type of the parts of a complex number, and any other type itself.
func partOf(elem mlir.Type) mlir.Type {
	if c, ok := elem.(*mlir.ComplexType); ok {
		return c.Elem()
	}
	return elem
}
