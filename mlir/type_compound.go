package mlir

import (
	"slices"

	"github.com/gomlir/gomlir/internal/plumbing"
)

// A ComplexType is a pair of integers or floats, such as complex<f32>.
type ComplexType struct {
	typeNode
	elem Type
}

// ComplexType returns the type of complex numbers with parts of type elem.
func (c *Context) ComplexType(elem Type) *ComplexType {
	n := newNode(seedComplex, elem)
	return intern(c, n.sum, func(t *ComplexType) bool { return t.elem == elem },
		func() *ComplexType { return &ComplexType{typeNode{n}, elem} })
}

// Elem returns the type of each part.
func (t *ComplexType) Elem() Type     { return t.elem }
func (t *ComplexType) String() string { return attrString(t) }

// A TupleType is a fixed list of types, such as tuple<i32, f32>.
type TupleType struct {
	typeNode
	elems []Type
}

// TupleType returns the tuple of the given types.
func (c *Context) TupleType(elems ...Type) *TupleType {
	n := newNode(seedTuple, elems...)
	n.indirect = n.indirect || len(elems) > plumbing.LongTuple
	return intern(c, n.sum, func(t *TupleType) bool { return slices.Equal(t.elems, elems) },
		func() *TupleType { return &TupleType{typeNode{n}, own(elems)} })
}

// Elems returns the tuple's types. The slice belongs to the tuple.
func (t *TupleType) Elems() []Type  { return t.elems }
func (t *TupleType) String() string { return attrString(t) }

// A FunctionType maps inputs to results, as in (i32, i32) -> i1.
type FunctionType struct {
	typeNode
	inputs, results []Type
}

// FunctionType returns the type of functions from inputs to results.
func (c *Context) FunctionType(inputs, results []Type) *FunctionType {
	n := newNode(seedFunction, inputs...)
	for _, t := range results {
		n.add(t)
	}
	return intern(c, n.sum, func(t *FunctionType) bool {
		return slices.Equal(t.inputs, inputs) && slices.Equal(t.results, results)
	}, func() *FunctionType { return &FunctionType{typeNode{n}, own(inputs), own(results)} })
}

// Inputs returns the types of the arguments. The slice belongs to the type.
func (t *FunctionType) Inputs() []Type { return t.inputs }

// Results returns the types of the results. The slice belongs to the type.
func (t *FunctionType) Results() []Type { return t.results }
func (t *FunctionType) String() string  { return attrString(t) }

// own returns a copy of list that appending to cannot change.
func own[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return append(make([]T, 0, len(list)), list...)
}
