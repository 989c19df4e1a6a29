package mlir

// The functions here convert between attributes and plain Go values, as generated views do.

// BoolValue reports whether a is [True].
func BoolValue(a Attribute) bool { return a == Attribute(True) }

// IntValue returns the value of an integer attribute, as [IntegerAttr.Int64] does, and 0 for any other.
func IntValue(a Attribute) int64 {
	if n, ok := a.(*IntegerAttr); ok {
		return n.Int64()
	}
	return 0
}

// FloatValue returns the value of a float attribute, rounded to a float64, and 0 for any other.
func FloatValue(a Attribute) float64 {
	if f, ok := a.(*FloatAttr); ok {
		return f.value.Float64()
	}
	return 0
}

// StringValue returns the text of a string attribute, or the last name of a
// symbol reference, and "" for any other.
func StringValue(a Attribute) string {
	switch a := a.(type) {
	case *StringAttr:
		return a.text
	case *SymbolRefAttr:
		return a.Leaf()
	}
	return ""
}

// IntsValue returns the elements of a dense array of integers, or else nil. The slice belongs
// to the attribute.
func IntsValue(a Attribute) []int64 {
	if array, ok := a.(*DenseArrayAttr); ok {
		return array.ints
	}
	return nil
}

// TypesValue returns the elements of an array of types, or else nil. The slice belongs to the attribute.
func TypesValue(a Attribute) []Type {
	if array, ok := a.(*ArrayAttr); ok {
		return array.types
	}
	return nil
}

// ListValue returns the elements of an array, each converted by unbox.
func ListValue[T any](a Attribute, unbox func(Attribute) T) []T {
	array, _ := a.(*ArrayAttr)
	if array.Len() == 0 {
		return nil
	}
	list := make([]T, array.Len())
	for i, e := range array.elems {
		list[i] = unbox(e)
	}
	return list
}

// ListAttr returns the array of the list's elements, each converted by box.
func ListAttr[T any](ctx *Context, list []T, box func(T) Attribute) *ArrayAttr {
	elems := make([]Attribute, len(list))
	for i, e := range list {
		elems[i] = box(e)
	}
	return ctx.ArrayAttr(elems...)
}

// Cast returns a as a T, or nil if it is none.
func Cast[T Attribute](a Attribute) T {
	t, _ := a.(T)
	return t
}

// OrNil returns a as an Attribute, which is nil if a is a nil pointer.
func OrNil[T interface {
	comparable
	Attribute
}](a T) Attribute {
	var zero T
	if a == zero {
		return nil
	}
	return a
}

// UnitIf returns the unit attribute if present is true, and otherwise nil.
func UnitIf(present bool) Attribute {
	if present {
		return UnitValue
	}
	return nil
}
