package mlir

import "iter"

// Children yields the types and attributes directly inside a. It leaves out the
// types of numbers, and what [DefinedType.Bind] added.
func Children(a Attribute) iter.Seq[Attribute] {
	return func(yield func(Attribute) bool) {
		more := true
		eachChild(a, func(child Attribute) {
			more = more && (child == nil || yield(child))
		})
	}
}

func eachChild(a Attribute, visit func(Attribute)) {
	switch a := a.(type) {
	case *ArrayAttr:
		visitAll(a.elems, visit)
	case *DictAttr:
		for _, e := range a.entries {
			visit(e.Value)
		}
	case Defined:
		visitAll(a.Params(), visit)
	case *DistinctAttr:
		visit(a.referenced)
	case Location:
		visit(a.Metadata())
		visitAll(a.Children(), visit)
	case *ComplexType:
		visit(a.elem)
	case *TupleType:
		visitAll(a.elems, visit)
	case *FunctionType:
		visitAll(a.inputs, visit)
		visitAll(a.results, visit)
	case *VectorType:
		visit(a.elem)
	case *TensorType:
		visitAll([]Attribute{a.elem, a.encoding}, visit)
	case *MemRefType:
		visitAll([]Attribute{a.elem, a.layout, a.space}, visit)
	}
}

func visitAll[A Attribute](list []A, visit func(Attribute)) {
	for _, a := range list {
		visit(a)
	}
}

func hasChildren(a Attribute) (found bool) {
	eachChild(a, func(Attribute) { found = true })
	return found
}

// WalkAttr yields a and everything inside it, parents first. An attribute that has
// children is entered only once, however often it occurs.
func WalkAttr(a Attribute) iter.Seq[Attribute] {
	return func(yield func(Attribute) bool) {
		var seen map[Attribute]bool
		var walk func(Attribute) bool
		walk = func(a Attribute) bool {
			if !yield(a) {
				return false
			}
			for child := range Children(a) {
				if hasChildren(child) {
					if seen[child] {
						continue
					}
					if seen == nil {
						seen = map[Attribute]bool{}
					}
					seen[child] = true
				}
				if !walk(child) {
					return false
				}
			}
			return true
		}
		walk(a)
	}
}

// Replacer returns a function that rewrites an attribute and all inside it.
// Wherever replace returns other than nil, that is the replacement and is not
// entered. Results are remembered, so replace sees each attribute once. A
// distinct attribute keeps its contents.
func (c *Context) Replacer(replace func(Attribute) Attribute) func(Attribute) Attribute {
	done := map[Attribute]Attribute{}
	var rewrite func(Attribute) Attribute
	rewrite = func(a Attribute) Attribute {
		result, ok := done[a]
		if !ok && a != nil {
			if result = replace(a); result == nil {
				result = c.mapChildren(a, rewrite)
			}
			done[a] = result
		}
		return result
	}
	return rewrite
}

// mapChildren rebuilds a with each child passed through f, which must accept nil
// if a has optional children.
func (c *Context) mapChildren(a Attribute, f func(Attribute) Attribute) Attribute {
	switch a := a.(type) {
	case *ArrayAttr:
		return c.ArrayAttr(mapAll(a.elems, f)...)
	case *DictAttr:
		entries := own(a.entries)
		for i := range entries {
			entries[i].Value = f(entries[i].Value)
		}
		return c.DictAttr(entries...)
	case Defined:
		return a.Info().Make(mapAll(a.Params(), f)...)
	case Location:
		if len(a.Children()) == 0 {
			return a
		}
		key := a.data.locKey
		key.metadata = f(key.metadata)
		return c.location(key, mapAll(a.Children(), f)...)
	case *ComplexType:
		return c.ComplexType(f(a.elem).(Type))
	case *TupleType:
		return c.TupleType(mapAll(a.elems, f)...)
	case *FunctionType:
		return c.FunctionType(mapAll(a.inputs, f), mapAll(a.results, f))
	case *VectorType:
		return c.WithElem(a, f(a.elem).(Type))
	case *TensorType:
		return c.tensorType(a.shape, f(a.elem).(Type), a.unranked, f(a.encoding))
	case *MemRefType:
		return c.memRefType(a.shape, f(a.elem).(Type), a.unranked, f(a.layout), f(a.space))
	}
	return a
}

func mapAll[A Attribute](list []A, f func(Attribute) Attribute) []A {
	mapped := make([]A, len(list))
	for i, a := range list {
		mapped[i] = Cast[A](f(a))
	}
	return mapped
}
